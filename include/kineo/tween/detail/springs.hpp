// How a spring takes over from another, and how one is given a new target where it lies.
#pragma once

#include <kineo/tween/detail/runner.hpp>

namespace kineo::detail::tweening {

/// Whether a spring is doing just what is asked for. Starting afresh on every tick would round the way that is left
/// each time, and never quite land.
KINEO_DETAIL_INLINE bool goesOn(const Node& node, const SpringFactors& now, const Parts& from, const Parts& to) {
    return to == node.to() && from == node.extra->spring.valueAt(now, node.from(), to, {});
}

/// Works out how long a spring lasts, which is at least `least`. It has no lane.
inline void measureSpring(Node& node, FineTime least) {
    const FineTime time = node.span.timeAt(node.place);
    node.span.length = greater(node.extra->spring.restingTime(node.from(), node.to()), least);
    node.place = node.span.moved({}, time);
    node.set(Unmeasured, false);
}

template <class Lazy> struct Springs {
    Runner<Lazy>& runner;
    NodeList aimed{}; ///< They may have a new target.

    /// Gives a new target to the entity's spring on this route, if nothing but the target would differ in a new one.
    /// Returns that spring, or null.
    KINEO_DETAIL_INLINE Node* aim(const Request& request, const Route& route, const SpringOptions& options) {
        const Entity entity = request.entity;
        if (request.toKind != Given || !allFinite(request.ends[1].parts) || !route.writes() || route.missing(entity))
            return nullptr;
        Node* node = runner.listOf(entity).current;
        while (node && (node->adds() || (node->route != &route && !route.overlaps(*node->route)))) node = node->older;
        if (!node || node->kind != Springing || node->phase != Moving || node->is(~Unmeasured) || node->parent ||
            node->speed != 1 || node->loop != None || node->heard() || node->entity != entity || node->route != &route)
            return nullptr;
        Extra& extra = node->edit();
        if (extra.spring.period != options.period || extra.spring.damping != options.damping ||
            extra.group != options.group)
            return nullptr;
        extra.spring.aim = request.ends[1].parts;
        node->set(Aimed);
        return aimed.emplace_back(node);
    }

    /// Before anything moves, each spring that has a new target starts again from its property, at the speed it has.
    void takeAims() {
        for (Node* node : aimed) {
            if (node->is(Aimed) && node->live()) takeAim(*node);
        }
        aimed.clear();
    }

    KINEO_DETAIL_INLINE void takeAim(Node& node) {
        node.set(Aimed, false);
        Spring& spring = node.spring();
        const bool inLane = node.batch && !node.batch->key.scalar;
        if (!inLane) spring.now = spring.after(placeOf(node).elapsed);
        const Parts now = runner.painter.routes.read(*node.route, node.entity).parts;
        if (goesOn(node, spring.now, now, spring.aim)) return;
        if (!inLane) lift(node);
        Parts &from = node.from(), &to = node.to();
        spring.velocity = spring.velocityAt(spring.now, from, to);
        from = now;
        to = spring.aim;
        node.place = {};
        node.span.length = fineTime(spring.period) / 8; // it is measured only if it keeps this target for longer
        node.set(Unmeasured);
        if (!inLane) return runner.place(node);
        Block& block = blockOf(node);
        const Index lane = node.lane % laneCount;
        block.along[lane] = 0;
        block.limit[lane] = block.length[lane] = static_cast<double>(node.span.length);
        block.ends[lane] = {from, to};
    }

    /// Gives a spring that begins the place and the speed of the parts that it shares with an older one, as that was
    /// `ago`. Returns whether the older has no parts left, and is to be cancelled. If it has, those that it lost rest
    /// on the new target.
    bool takeOver(Node& node, Node& old, FineTime ago) {
        Spring &spring = node.spring(), &oldSpring = old.spring();
        Parts &from = node.from(), &to = node.to(), &oldFrom = old.from(), &oldTo = old.to();
        lift(old);
        const FineTime time = lesser(greater(old.place.elapsed - ago, 0), old.span.length);
        const SpringFactors now = oldSpring.after(time);
        const bool alike =
            node.route == old.route && spring.period == oldSpring.period && spring.damping == oldSpring.damping;
        if (alike && !node.is(Stays) && goesOn(old, now, from, to)) {
            from = oldFrom;
            node.place.elapsed += time;
            spring.velocity = oldSpring.velocity;
            return true;
        }
        const Parts value = oldSpring.valueAt(now, oldFrom, oldTo, {}),
                    velocity = oldSpring.velocityAt(now, oldFrom, oldTo);
        unsigned taken = 0;
        for (unsigned oldPart = 0; oldPart < old.route->count; ++oldPart) {
            const unsigned part = node.route->partLike(old.route->parts[oldPart]);
            if (part == node.route->count) continue;
            if (velocity[oldPart] != 0) spring.velocity[part] = velocity[oldPart];
            if (velocity[oldPart] != 0 && ago != 0) from[part] = value[oldPart];
            oldFrom[oldPart] = oldTo[oldPart] = to[part];
            oldSpring.velocity[oldPart] = 0;
            ++taken;
        }
        runner.place(old);
        return taken == old.route->count;
    }
};

} // namespace kineo::detail::tweening
