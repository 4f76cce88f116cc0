// The one walk through `Parent` components, for whatever an entity inherits.
//
// A rule says what that is, with two calls that return its value for an entity:
//
//     rule.root(entity, cause)                for an entity that follows no parent
//     rule.child(parentValue, entity, link)   for one that does; `link` is its `Parent`
//
// Neither may add or remove components. `root` may be called more than once for an entity. A rule may also
// have `prepare(link)`, which is called a little ahead of `child`, to ask for memory.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/ecs/detail/scan.hpp>
#include <kineo/ecs/detail/world.hpp>
#include <kineo/scene/parent.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace kineo::detail {

inline constexpr std::size_t maxDepth = maxParentDepth;

/// Why an entity follows no parent.
enum class RootCause : std::uint8_t { NoParent, ParentGone, Cycle, TooDeep };

/// The value of one entity, in time that grows with its depth.
auto foldAncestors(World& world, Entity entity, auto&& rule) {
    const Components<Parent> parents = world.pool<Parent>();
    std::array<Entity, maxDepth + 1> path; // from the entity upwards
    std::size_t top = 0;
    path[0] = entity;
    RootCause cause = RootCause::NoParent;
    while (cause == RootCause::NoParent) {
        const auto* link = parents.find(path[top]);
        if (!link || link->entity == Entity{}) break;
        if (!world.valid(link->entity)) {
            cause = RootCause::ParentGone;
        } else if (top == maxDepth) {
            cause = RootCause::TooDeep;
        } else {
            path[++top] = link->entity;
        }
    }
    if (cause == RootCause::TooDeep) {
        // If the path came round to an entity that it had passed, it ends at the first member of that cycle.
        std::size_t lap = 1;
        while (lap <= maxDepth && path[maxDepth - lap] != path[maxDepth]) ++lap;
        if (lap <= maxDepth) cause = RootCause::Cycle;
        for (top = 0; cause == RootCause::Cycle && path[top] != path[top + lap];) ++top;
    }
    auto value = rule.root(path[top], cause);
    while (top-- > 0) value = rule.child(value, path[top], *parents.find(path[top]));
    return value;
}

/// The values of all the entities that have a `Parent`, in time that grows with their number alone. They equal those of
/// `foldAncestors`. It keeps its memory from one run to the next.
template <class Value> class AncestorPass {
public:
    template <class Rule> void run(World& world, Rule&& rule) {
        Run<Rule> run{*this, world, rule};
        const std::size_t count = run.parents.size();
        values_.resize(count + 1);
        depths_.assign(count + 1, unvisited);
        depths_[run.rootPlace] = 0;
        for (std::size_t place = 0; place < count; ++place) {
            if constexpr (requires { rule.prepare(run.parents.at(place)); }) {
                if (place + lookAhead < count) rule.prepare(run.parents.at(place + lookAhead));
            }
            if (depths_[place] == unvisited) run.resolve(place);
        }
    }

    /// By an entity's place in the pool of `Parent`, as that was at the last run.
    const Value& operator[](std::size_t place) const { return values_[place]; }

private:
    static constexpr std::uint16_t unvisited = UINT16_MAX, waiting = UINT16_MAX - 1;

    template <class Rule> struct Run {

        static constexpr Entity none{};

        AncestorPass& pass;
        World& world;
        Rule& rule;
        const Components<Parent> parents = world.pool<Parent>();

        /// Siblings are often neighbours in the pool, so the value of the last root is kept, past those of the
        /// children. Reading it as any parent's saves a branch that is hard to predict.
        const std::size_t rootPlace = parents.size();
        Entity lastRoot = none;

        /// Climbs until it meets a value that is known, and then settles each entity on the way back down.
        KINEO_DETAIL_INLINE void resolve(std::size_t place) {
            for (;;) {
                const Entity parent = parents.at(place).entity;
                const std::size_t above = smaller(parents.placeOf(parent), rootPlace);
                const bool newRoot = (above == rootPlace) & ((parent != lastRoot) | (parent == none));
                const std::uint16_t depth = pass.depths_[above];
                if (depth >= waiting) [[unlikely]] {
                    pass.depths_[place] = waiting;
                    pass.climbed_.push_back(place);
                    place = above;
                    if (pass.depths_[above] == unvisited) continue; // not `depth`, since it may be its own parent
                    breakCycle(above);
                } else if (!newRoot || meetRoot(place, parent)) {
                    follow(place, pass.values_[above], depth);
                }
                if (pass.climbed_.empty()) return;
                place = pass.climbed_.back();
                pass.climbed_.pop_back();
            }
        }

        /// For a parent that has no `Parent` itself. If there is none to follow, this settles the child.
        bool meetRoot(std::size_t place, Entity parent) {
            if (parent == none) return standAlone(place, RootCause::NoParent, 0);
            if (!world.valid(parent)) return standAlone(place, RootCause::ParentGone, 0);
            lastRoot = parent;
            pass.values_[rootPlace] = rule.root(parent, RootCause::NoParent);
            return true;
        }

        KINEO_DETAIL_INLINE void follow(std::size_t place, const Value& parentValue, std::size_t parentDepth) {
            if (parentDepth >= maxDepth) {
                standAlone(place, RootCause::TooDeep, maxDepth + 1);
            } else {
                pass.values_[place] = rule.child(parentValue, parents.entityAt(place), parents.at(place));
                pass.depths_[place] = static_cast<std::uint16_t>(parentDepth + 1);
            }
        }

        /// The cycle is the end of the climb, from `first` on. Its length counts as the depth of its members.
        void breakCycle(std::size_t first) {
            std::size_t length = 1;
            while (pass.climbed_[pass.climbed_.size() - length] != first) ++length;
            for (std::size_t left = length; left > 0; --left, pass.climbed_.pop_back()) {
                const bool tooLong = length > maxDepth;
                standAlone(pass.climbed_.back(), tooLong ? RootCause::TooDeep : RootCause::Cycle,
                           tooLong ? maxDepth + 1 : length);
            }
        }

        /// Returns false, to pass on.
        KINEO_DETAIL_NOINLINE bool standAlone(std::size_t place, RootCause cause, std::size_t depth) {
            pass.values_[place] = rule.root(parents.entityAt(place), cause);
            pass.depths_[place] = static_cast<std::uint16_t>(depth);
            return false;
        }
    };

    std::vector<Value> values_;
    std::vector<std::uint16_t> depths_; ///< The links from each entity to its root, or `unvisited` or `waiting`.
    std::vector<std::size_t> climbed_;  ///< The places that wait for their parent's value.
};

} // namespace kineo::detail
