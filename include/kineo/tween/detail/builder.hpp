// Makes single tweens. It checks their input, and reports what is wrong with it.
#pragma once

#include <kineo/tween/detail/request.hpp>
#include <kineo/tween/detail/springs.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::detail::tweening {

/// Why a tween must be refused, or nothing. `route` is that of its property.
template <class Lazy>
std::string faultOf(const Request& request, const Route& route, Time duration, const TweenOptions& options,
                    const Routes<Lazy>& routes) {
    const PropertyKey& key = request.property.key;
    if (key.form == Form::Member && !route.type)
        return "its component is not declared; call tweens.declare<Value, Component>()";
    if (key.form != Form::None && !route.type)
        return key.form == Form::Target ? "the TweenTarget is unknown" : routes.table.unknown(key.name());
    const auto valid = [&](const AnyValue& end, EndKind kind) {
        return kind != EndKind::NotFinite && kind < EndKind::Read && (!route.type || route.type->finite(end));
    };
    if (!valid(request.ends[0], request.fromKind) || !valid(request.ends[1], request.toKind)) return badValue;
    if (request.fromKind == EndKind::Shortest) return "`shortest` is for `to`, not for `from`";
    if (options.overlap == Overlap::Add && !route.type->addable) return "Overlap::Add needs a type that has operator+";
    if (const char* fault = timingFault(duration, options)) return fault;
    const Route::Part* const missing = route.missing(request.entity);
    if (!missing) return {};
    if (!routes.context.world.valid(request.entity)) return "it needs an entity that exists";
    return std::string{"it needs a component that is missing: "}.append(missing->pool->name);
}

/// Makes a node the single tween that was asked for, which has no fault.
inline void fill(Node& node, const Request& request, const Route& route, Time duration, const TweenOptions& options) {
    node.entity = request.entity;
    node.route = &route;
    node.property = route.property;
    node.ends = request.ends;
    node.fromKind = request.fromKind;
    node.toKind = request.toKind;
    node.span = {fineTime(duration), passesOf(options.loop, options.loopCount)};
    node.place.elapsed = -fineTime(options.delay);
    node.speed = isFinite(options.speed) ? options.speed : 0;
    node.rate = rateOf(node.speed);
    node.loop = options.loop;
    node.overlap = options.overlap;
    node.easing = options.easing;
    if (node.adds() || (node.toKind != EndKind::Given && !node.reads())) resolveEnds(node, {});
}

/// Each call returns the new node, or null if it is refused.
template <class Lazy> struct Builder {
    Nodes<Lazy>& nodes;
    Routes<Lazy>& routes;
    Runner<Lazy>& runner;
    Springs<Lazy>& springs;

    /// `fault` is one that the caller has found already.
    Node* add(const char* call, Request& request, Time duration, const TweenOptions& options, Kind kind = Kind::Single,
              const char* fault = nullptr) {
        const Route* route = &routes.of(request.property);
        if (const std::string problem = fault ? fault : faultOf(request, *route, duration, options, routes);
            !problem.empty())
            return refuse(call, problem, request.entity);
        if (kind == Kind::Shake) route = &shownRoute(*route, request);
        Node& node = nodes.add({.kind = kind, .phase = Opening});
        runner.context.guard([&] { fill(node, request, *route, duration, options); });
        if (options.delay != Time{} || !options.group.empty()) {
            node.extra.edit().delay = fineTime(options.delay);
            node.extra.edit().group = options.group;
        }
        runner.admit(node);
        runner.opening.push_back(&node);
        if (const char* warning = timingWarning(options)) refuse(call, warning, request.entity);
        return &node;
    }

    Node* value(Request& request, Time duration, ValueCallback callback, const TweenOptions& options) {
        const char* fault = callback ? nullptr : "the callback is empty";
        if (readsProperty(request.fromKind, request.toKind) && request.fromKind != EndKind::NotFinite)
            fault = "there is no current value to read";
        if (options.overlap != Overlap::Cover) fault = "it has no property to share, so leave `overlap` out";
        Node* const node = add("tweens.value", request, duration, options, Kind::Single, fault);
        if (node) node->extra.edit().onValue = std::make_shared<const ValueCallback>(std::move(callback));
        return node;
    }

    Node* delay(Time duration, TweenOptions options) {
        Request nothing{{}, TweenValue<float>{}, {}, {}};
        options.overlap = Overlap::Cover;
        return add("tweens.delay", nothing, duration, options);
    }

    /// The request goes from `current` to the strength.
    Node* shake(Request& request, Time duration, ShakeOptions pattern, bool punch, TweenOptions options) {
        const char* fault = pattern.swings < 1 ? "it needs at least one swing" : nullptr;
        if (request.toKind == EndKind::Current || request.toKind == EndKind::Shortest)
            fault = "the strength cannot be `current` or `shortest`";
        Node* const node = add(punch ? "tweens.punch" : "tweens.shake", request, duration, options, Kind::Shake, fault);
        if (node) node->extra.edit().shake = {static_cast<unsigned>(pattern.swings), pattern.seed, punch};
        return node;
    }

    /// The request goes from `current` to the target.
    KINEO_DETAIL_INLINE Node* spring(Request& request, const SpringOptions& options) {
        const Route& route = routes.of(request.property);
        const Parts& target = request.ends[1].parts;
        const bool sound = request.toKind == EndKind::Given &&
                           isFinite(target[0] + target[1] + target[2] + target[3]) && route.writes() &&
                           !route.missing(request.entity);
        if (Node* aimed = sound ? springs.aim(request.entity, route, target, options) : nullptr) return aimed;

        Spring spring{options.period, options.damping};
        Node* const node = add("tweens.spring", request, {}, {.group = options.group}, Kind::Spring, spring.fault());
        if (!node) return nullptr;
        spring.findRates();
        node->extra.edit().spring = spring;
        node->span.length = spring.longest(); // until it begins
        return node;
    }

    Node* along(Entity entity, const std::shared_ptr<const PathShape>& path, Time duration, const TweenOptions& options,
                PathOptions facing) {
        Request request{entity,
                        TweenValue{path ? path->points.front() : Vec2{}},
                        {path ? path->points.back() : Vec2{}},
                        {{0, 0, facing.face ? Form::FacingPath : Form::Path}, 3}};
        Node* const node = add("tweens.along", request, duration, options, Kind::Path,
                               !path                    ? badPath
                               : isFinite(facing.angle) ? nullptr
                                                        : badValue);
        if (!node) return nullptr;
        node->extra.edit().path = path;
        node->extra.edit().facingAngle = facing.angle;
        return node;
    }

    /// A spring that was given a new target where it lies is about to join a composition, and may have to wait there.
    /// So it becomes the new spring that was asked for, and a copy carries on its motion until then.
    void split(Node& node) {
        if (!node.is(Aimed)) return;
        lift(node);
        node.set(Aimed, false);
        Node& copy = nodes.add(node);
        copy.route = node.route;
        runner.admit(copy);
        runner.place(copy);
        Spring& spring = node.extra.edit().spring;
        spring.velocity = {};
        node.ends[1].parts = spring.aim;
        node.fromKind = EndKind::Current;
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
    const Route& shownRoute(const Route& route, Request& request) {
        constexpr unsigned scale = offsetof(Transform, scale), rotation = offsetof(Transform, rotation);
        const unsigned at = route.parts[0].offset;
        if (!route.direct || !route.type->floats || route.parts[0].pool->type != typeId<Transform>() ||
            at == offsetof(Vec3, z))
            return route;
        const unsigned place = at == rotation ? offsetOf<VisualOffset>(&VisualOffset::rotation)
                               : at < scale   ? at
                                              : at - scale + offsetOf<VisualOffset>(&VisualOffset::scale);
        request.ends[1].parts[2] = 0;
        runner.context.guard([&] { runner.context.template pool<VisualOffset>().obtain(request.entity); });
        return routes.of({{typeId<VisualOffset>(), place, Form::Member}, route.count == 1 ? 1U : 2U});
    }
};

} // namespace kineo::detail::tweening
