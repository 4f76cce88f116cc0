// The one walk through `Parent` components, for whatever an entity inherits.
//
// A rule says what that is, with two calls:
//
//     rule.root(entity, cause)            returns the value of an entity that follows no parent
//     rule.descend(value, entity, link)   turns a parent's value into its child's; `link` is the child's `Parent`
//
// Neither may add or remove components. `root` may be called more than once for an entity.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/ecs/detail/world.hpp>
#include <kineo/scene/parent.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

namespace kineo::detail {

inline constexpr std::size_t maxDepth = maxParentDepth;

/// Why an entity follows no parent.
enum class RootCause : std::uint8_t { NoParent, ParentGone, Cycle, TooDeep };

/// The value of one entity, in time that grows with its depth.
auto foldAncestors(World& world, Components<Parent> parents, Entity entity, auto&& rule) {
    std::array<Entity, maxDepth + 1> path; // from the entity upwards
    std::array<const Parent*, maxDepth + 1> links;
    std::size_t top = 0;
    path[0] = entity;
    RootCause cause = RootCause::NoParent;
    while (cause == RootCause::NoParent) {
        const Parent* link = links[top] = parents.find(path[top]);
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
    while (top-- > 0) rule.descend(value, path[top], *links[top]);
    return value;
}

/// The values of all the entities that have a `Parent`, in time that grows with their number alone. They equal those of
/// `foldAncestors`. It keeps its memory from one run to the next.
template <class Value> class AncestorPass {
public:
    /// It may leave out those for which `spares(entity, link)` is true.
    template <class Rule> void run(World& world, Rule&& rule, auto... spares) {
        Run<Rule> run{*this, world, rule};
        values_.resize(run.count + 1);
        depths_.assign(run.count + 1, unvisited);
        depths_.back() = 0;
        for (std::size_t place = 0; place < run.count; ++place) {
            if (!(spares(run.parents.entityAt(place), run.parents.at(place)) || ...) && depths_[place] == unvisited)
                run.climb(place, 0);
        }
    }

    /// By an entity's place in the pool of `Parent`, as that was at the last run.
    const Value& operator[](std::size_t place) const { return values_[place]; }

private:
    static constexpr std::uint16_t unvisited = UINT16_MAX;

    template <class Rule> struct Run {
        AncestorPass& pass;
        World& world;
        Rule& rule;
        const Components<Parent> parents = world.pool<Parent>();
        const std::size_t count = parents.size();

        /// Siblings are often neighbours in the pool, so the value of the last root is kept, past those of the
        /// children. Reading it as any parent's saves a branch that is hard to predict.
        Entity lastRoot{};

        /// `climbed` counts the descendants that wait for this value. What has no parent to follow, or lies in or below
        /// a cycle or a chain that is too long, is left to `foldAncestors`.
        KINEO_DETAIL_INLINE void settle(std::size_t place, std::size_t climbed) {
            const Parent& link = parents.at(place);
            const std::size_t above = smaller(parents.placeOf(link.entity), count);
            std::uint16_t* const depths = pass.depths_.data();
            depths[place] = maxDepth;
            if (depths[above] == unvisited && climbed < maxDepth) climb(above, climbed + 1);
            if ((above == count) & ((link.entity != lastRoot) | (link.entity == Entity{}))) {
                if (!world.valid(link.entity)) return depths[place] = 0, fold(place);
                ::new (&pass.values_[count])
                    Value(rule.root(lastRoot = link.entity, RootCause::NoParent)); // with no copy
            }
            if (depths[above] >= maxDepth) return fold(place);
            rule.descend(pass.values_[place] = pass.values_[above], parents.entityAt(place), link);
            depths[place] = depths[above] + 1;
        }

        KINEO_DETAIL_NOINLINE void climb(std::size_t place, std::size_t climbed) { settle(place, climbed); }

        KINEO_DETAIL_NOINLINE void fold(std::size_t place) {
            pass.values_[place] = foldAncestors(world, parents, parents.entityAt(place), rule);
        }
    };

    std::vector<Value> values_;
    std::vector<std::uint16_t> depths_; ///< The links from each entity to its root, up to `maxDepth`, or `unvisited`.
};

} // namespace kineo::detail
