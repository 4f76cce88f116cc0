// How a spring takes over from another, and how one is given a new target where it lies.
#pragma once

#include <kineo/tween/detail/runner.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

template <class Lazy> class Springs {
public:
    Springs(Tree<Lazy>& tree, Routes<Lazy>& routes, Runner<Lazy>& runner) : tree_{tree}, routes_{routes}, runner_{runner} {}

    std::vector<Index> aimed; ///< They may have a new target.

    /// Gives a new target to the entity's spring on this slot, if nothing but the target would differ in a new one.
    /// Returns that spring, or `none`.
    KINEO_DETAIL_INLINE Index aim(Entity entity, Slot slot, const Parts& target, const SpringOptions& options) {
        const auto apart = [&](const Node& other) {
            return other.adds() || (other.slot != slot && !routes_[slot].overlaps(routes_[other.slot]));
        };
        Index index = runner_.lists.newest(entity);
        while (index != none && apart(tree_[index])) index = tree_[index].older;
        if (index == none) return none;
        Node& node = tree_[index];
        Extra& extra = tree_.extras[node.extra];
        const bool plain = node.kind == Kind::Spring && node.phase == Phase::Moving && !node.is(~Unmeasured) &&
                           node.parent == none && node.speed == 1 && node.loop == LoopMode::None && !extra.onComplete &&
                           extra.notice.empty();
        if (!plain || node.entity != entity || node.slot != slot || extra.spring.period != options.period ||
            extra.spring.damping != options.damping || extra.group != options.group)
            return none;
        extra.spring.aim = target;
        node.set(Aimed);
        aimed.push_back(index);
        return index;
    }

    /// Before anything moves, each spring that has a new target starts again from its property, at the speed it has.
    void takeAims() {
        for (const Index index : aimed) {
            Node& node = tree_[index];
            if (!node.is(Aimed) || !node.live()) continue;
            node.set(Aimed, false);
            Spring& spring = tree_.extras[node.extra].spring;
            if (!runner_.inSpringLane(node)) spring.now = spring.after(timeOf(index, 0));
            const Route& route = routes_[node.slot];
            void* const owner = route.direct ? route.find(node.entity) : nullptr;
            const Parts from = owner ? route.get(owner) : routes_.read(route, node.entity).parts;
            if (goesOn(node, spring.now, from, spring.aim)) continue;
            spring.velocity = spring.velocityAt(spring.now, node.from, node.to);
            const bool inLane = runner_.inSpringLane(node) && node.passes == 1;
            if (!inLane) runner_.lift(index);
            node.from = from;
            node.to = spring.aim;
            node.place = {};
            node.length = fineTime(spring.period) / 8; // it is measured only if it keeps this target for longer
            node.set(Unmeasured);
            inLane ? runner_.restartSpring(node) : runner_.place(index);
        }
        aimed.clear();
    }

    /// Works out how long a spring lasts, which is at least `least`. It has no lane.
    void measure(Index index, FineTime least) {
        Node& node = tree_[index];
        const FineTime time = node.span().timeAt(node.place);
        node.length = std::max<FineTime>(tree_.peek(index).spring.restingTime(node.from, node.to), least);
        node.place = node.span().moved({}, time);
        node.set(Unmeasured, false);
    }

    /// Gives a spring that begins the velocity of the parts that it shares with an older one, as that was `ago`. Returns
    /// whether the older has no parts left, and is to be cancelled. If it has, those that it lost rest on the new target.
    bool takeOver(Index index, Index older, FineTime ago) {
        Node &node = tree_[index], &old = tree_[older];
        Spring &spring = tree_.extra(index).spring, &oldSpring = tree_.extra(older).spring;
        const FineTime time = timeOf(older, ago);
        const SpringFactors now = oldSpring.after(time);
        const bool alike = node.slot == old.slot && spring.period == oldSpring.period && spring.damping == oldSpring.damping;
        if (alike && !node.is(Stays) && goesOn(old, now, node.from, node.to)) {
            node.from = old.from;
            node.place.elapsed += time;
            spring.velocity = oldSpring.velocity;
            return true;
        }
        const Parts velocity = oldSpring.velocityAt(now, old.from, old.to);
        const Route &route = routes_[node.slot], &oldRoute = routes_[old.slot];
        bool anyLeft = false;
        runner_.lift(older);
        for (std::size_t oldPart = 0; oldPart < oldRoute.count; ++oldPart) {
            const std::size_t part = route.partLike(oldRoute.parts[oldPart]);
            anyLeft = anyLeft || part == route.count;
            if (part == route.count) continue;
            if (velocity[oldPart] != 0) spring.velocity[part] = velocity[oldPart];
            old.from[oldPart] = old.to[oldPart] = node.to[part];
            oldSpring.velocity[oldPart] = 0;
        }
        runner_.place(older);
        return !anyLeft;
    }

private:
    FineTime timeOf(Index index, FineTime ago) const {
        return std::clamp<FineTime>(runner_.placeOf(index).elapsed - ago, 0, tree_[index].length);
    }

    /// Whether a spring is doing just what is asked for. Starting afresh on every tick would round the way that is
    /// left each time, and never quite land.
    KINEO_DETAIL_INLINE bool goesOn(const Node& node, const SpringFactors& now, const Parts& from, const Parts& to) const {
        return to == node.to && from == tree_.extras[node.extra].spring.valueAt(now, node.from, node.to, {});
    }

    Tree<Lazy>& tree_;
    Routes<Lazy>& routes_;
    Runner<Lazy>& runner_;
};

} // namespace kineo::detail::tweening
