// How a spring takes over from another.
#pragma once

#include <kineo/tween/detail/runner.hpp>

namespace kineo::detail::tweening {

/// Gives a spring that begins the place and the speed of the parts that it shares with an older one, as that was
/// `ago`. Returns whether the older has no parts left, and is to be cancelled. If it has, those that it lost rest
/// on the new target. It takes the older one's lane away.
inline bool takeOver(Node& node, Node& old, FineTime ago) {
    Spring &spring = node.spring(), &oldSpring = old.spring();
    Parts &from = node.from(), &to = node.to(), &oldFrom = old.from(), &oldTo = old.to();
    lift(old);
    const FineTime time = smaller(larger(old.place.elapsed - ago, 0), old.length);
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

    return taken == old.route->count;
}

} // namespace kineo::detail::tweening
