// Makes single tweens. It checks their input, and reports what is wrong with it.
#pragma once

#include <kineo/tween/detail/request.hpp>
#include <kineo/tween/detail/springs.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::detail::tweening {

/// Why a tween must be refused, or nothing. `route` is that of its property.
template <class Lazy>
KINEO_DETAIL_INLINE std::string faultOf(const Request& request, const Route& route, Time duration,
                                        const TweenOptions& options, const Routes<Lazy>& routes) {
    const PropertyKey& key = request.property.key;
    if (key.form == ByMember && !route.type)
        return "its component is not declared; call tweens.declare<Value, Component>()";
    if (key.form != Nothing && !route.type)
        return key.form == ByTarget ? "the TweenTarget is unknown" : routes.table.unknown(key.name());
    const auto valid = [&](const AnyValue& end, EndKind kind) {
        return kind != NotFinite && kind < Read && (!route.type || route.type->finite(end));
    };
    if (!valid(request.ends[0], request.fromKind) || !valid(request.ends[1], request.toKind)) return badValue;
    if (request.fromKind == Shortest) return "`shortest` is for `to`, not for `from`";
    if (options.overlap == Add && route.type && !route.type->addable) return "Add needs a type that has operator+";
    if (const char* fault = timingFault(duration, options)) return fault;
    const Route::Part* const missing = route.missing(request.entity);
    if (!missing) return {};
    if (!routes.context.world.valid(request.entity)) return "it needs an entity that exists";
    return std::string{"it needs a component that is missing: "}.append(missing->pool->name);
}

/// The same for what only its kind needs, or null.
inline const char* faultOf(const Request& request, const TweenOptions& options, const Motion& motion) {
    if (motion.spring) return Spring{motion.spring->period, motion.spring->damping}.fault();
    if (motion.path) return !motion.path->valid() ? badPath : isFinite(motion.facingAngle) ? nullptr : badValue;
    if (motion.kind == Shaking && (request.toKind == Current || request.toKind == Shortest))
        return "the strength cannot be `current` or `shortest`";
    if (!motion.callback) return motion.shake.swings < 1 ? "it needs at least one swing" : nullptr;
    if (options.overlap != Cover) return "it has no property to share, so leave `overlap` out";
    if (readsProperty(request.fromKind, request.toKind) && request.fromKind != NotFinite)
        return "there is no current value to read";
    return *motion.callback ? nullptr : "the callback is empty";
}
template <class Lazy> struct Builder {
    Nodes<Lazy>& nodes;
    Routes<Lazy>& routes;
    Runner<Lazy>& runner;
    Springs<Lazy>& springs;

    /// Returns the node, or null if it is refused. A shake and a spring go from `current` to their strength or target.
    KINEO_DETAIL_INLINE Node* add(Request& request, Time duration, const TweenOptions& options, const Motion& motion) {
        const Route* route = &routes.of(request.property);
        if (Node* aimed = motion.spring ? springs.aim(request, *route, *motion.spring) : nullptr) return aimed;
        const char* const fault = faultOf(request, options, motion);
        if (const std::string problem = fault ? fault : faultOf(request, *route, duration, options, routes);
            !problem.empty())
            return refuse(motion.call, problem, request.entity);

        if (motion.kind == Shaking) route = shownRoute(*route, request);
        Node& node = nodes.add(motion.kind, Opening);
        runner.context.guard([&] { node.fill(request, *route, duration, options); });
        if (motion.kind != Plain || motion.callback || options.delay != Time{} || !options.group.empty()) {
            Extra& extra = node.edit();
            extra.delay = fineTime(options.delay);
            extra.group = options.group;
            extra.shake = {std::min<unsigned>(static_cast<unsigned>(motion.shake.swings), mostSwings),
                           motion.shake.seed, motion.punch};
            extra.facingAngle = motion.facingAngle;
            if (motion.path) extra.path = shapeOf(*motion.path);
            if (motion.callback) extra.onValue = share(std::move(*motion.callback));
            if (motion.spring) {
                (extra.spring = {motion.spring->period, motion.spring->damping}).findRates();
                node.span.length = extra.spring.longest(); // until it begins
            }
        }
        runner.admit(node);
        runner.opening.push_back(&node);
        if (const char* warning = timingWarning(options)) refuse(motion.call, warning, request.entity);
        return &node;
    }

    /// A spring that was given a new target where it lies is about to join a composition, and may have to wait there.
    /// So it becomes the new spring that was asked for, and a copy carries on its motion until then.
    void split(Node& node) {
        if (!node.is(Aimed)) return;
        lift(node);
        node.set(Aimed, false);
        Node& copy = nodes.add(Springing, Moving);
        const Index index = copy.index;
        copy = node;
        copy.index = index;
        copy.serial = nodes.lastSerial;
        copy.newer = copy.older = nullptr;
        runner.admit(copy);
        runner.place(copy);
        Spring& spring = node.spring();
        spring.velocity = {};
        node.to() = spring.aim;
        node.fromKind = Current;
        node.place = {};
        node.span.length = spring.longest();
        node.phase = Opening;
        node.set(Unmeasured, false);
        runner.place(node);
    }

    /// Returns null.
    KINEO_DETAIL_NOINLINE Node* refuse(const char* call, std::string_view problem, Entity entity = {}) {
        const std::string message = std::string{call}.append(": ").append(problem);
        entity == Entity{} ? runner.context.report(message) : runner.context.reportOn(entity, message);
        return nullptr;
    }

    /// A shake of a `Transform`'s place, turn or scale goes to the entity's `VisualOffset`, which is added if need be.
    const Route* shownRoute(const Route& route, Request& request) {
        constexpr unsigned scale = offsetof(Transform, scale), rotation = offsetof(Transform, rotation);
        const unsigned at = route.parts[0].offset;
        if (!route.direct || !route.type->floats || route.parts[0].pool->type != typeId<Transform>() ||
            at == offsetof(Vec3, z))
            return &route;
        const unsigned place = at == rotation ? offsetOf<VisualOffset>(&VisualOffset::rotation)
                               : at < scale   ? at
                                              : at - scale + offsetOf<VisualOffset>(&VisualOffset::scale);
        request.ends[1].parts[2] = 0;
        runner.context.guard([&] { runner.context.template pool<VisualOffset>().obtain(request.entity); });
        return &routes.of({{typeId<VisualOffset>(), place, ByMember}, route.count == 1 ? 1U : 2U});
    }
};

} // namespace kineo::detail::tweening
