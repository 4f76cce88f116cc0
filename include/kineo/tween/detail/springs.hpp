// How a spring takes over from another, and how one is given a new target where it lies.
#pragma once

#include <kineo/tween/detail/runner.hpp>

#include <utility>

namespace kineo::detail::tweening {

template <class Lazy> struct Springs {
    Runner<Lazy>& runner;
    NodeList aimed{}; ///< They may have a new target.

    /// Gives a new target to the entity's spring on this route, if nothing but the target would differ in a new one.
    /// Returns that spring, or null.
    KINEO_DETAIL_INLINE Node* aim(const Request& request, const Route& route, const SpringOptions& options) {
        const Entity entity = request.entity;
        if (request.toKind != Given || !route.writes() || route.missing(entity)) return nullptr;
        Node* node = runner.nodes.of(entity).current;
        while (node && (node->adds() || (node->route != &route && !route.overlaps(*node->route)))) node = node->older;
        if (!node || node->kind != Springing || node->phase != Moving || !node->untouched() || node->parent ||
            node->speed != 1 || node->loop != None || node->heard() || node->entity != entity || node->route != &route)
            return nullptr;
        Spring& spring = node->spring();
        if (spring.period != options.period || spring.damping != options.damping || node->group != options.group)
            return nullptr;
        spring.aim = request.ends[1].parts;
        node->aimed = true;
        return aimed.emplace_back(node);
    }

    /// Before anything moves, each spring that has a new target starts again from its property, at the speed it has.
    void takeAims() {
        for (Node* node : aimed) {
            if (std::exchange(node->aimed, false) && node->live()) takeAim(*node, node->spring());
        }
        aimed.clear();
    }

    KINEO_DETAIL_INLINE void takeAim(Node& node, Spring& spring) {
        if (!node.batch || node.batch->scalar) spring.goTo(placeOf(node).elapsed);
        const Parts now = runner.painter.routes.read(*node.route, node.entity).parts;
        Parts &from = node.from(), &to = node.to();
        // Starting afresh on every tick would round the way that is left each time, and never quite land.
        if (spring.aim == to && now == spring.value(from, to)) return;
        spring.velocity = spring.speed(from, to);
        from = now;
        to = spring.aim;
        node.place = {};
        node.length = fineTime(spring.period) / 8; // it is measured only if it keeps this target for longer
        node.unmeasured = true;
        if (!node.batch) return;
        const auto [block, lane] = laneOf(node);
        block.along[lane] = 0;
        block.limit[lane] = block.length[lane] = wide(node.length);
    }

    /// Gives a spring that begins the place and the speed of the parts that it shares with an older one, as that was
    /// `ago`. Returns whether the older has no parts left, and is to be cancelled. If it has, those that it lost rest
    /// on the new target.
    bool takeOver(Node& node, Node& old, FineTime ago) {
        Spring &spring = node.spring(), &oldSpring = old.spring();
        Parts &from = node.from(), &to = node.to(), &oldFrom = old.from(), &oldTo = old.to();
        lift(old);
        const FineTime time = lesser(greater(old.place.elapsed - ago, 0), old.length);
        oldSpring.goTo(time);
        const Parts value = oldSpring.value(oldFrom, oldTo), velocity = oldSpring.speed(oldFrom, oldTo);
        if (node.route == old.route && spring.period == oldSpring.period && spring.damping == oldSpring.damping &&
            !node.stays && to == oldTo && from == value) { // it goes on as it was
            from = oldFrom;
            node.place.elapsed += time;
            spring.velocity = oldSpring.velocity;
            return true;
        }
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
