// Makes single tweens, or gives a spring a new target where it lies. It checks their input, and reports what is wrong
// with it.
#pragma once

#include <kineo/tween/detail/request.hpp>
#include <kineo/tween/detail/runner.hpp>

#include <cstddef>
#include <string>
#include <utility>

namespace kineo::detail::tweening {

template <class Lazy> struct Builder {
    BasicContext<Lazy>& context;
    Nodes<Lazy>& nodes;
    Routes<Lazy>& routes;
    Runner<Lazy>& runner;
    NodeList aimed{};      ///< These springs may have a new target.
    std::string wording{}; ///< Of the last fault that is no literal.

    /// Returns the node, or null if it is refused.
    KINEO_DETAIL_NOINLINE KINEO_DETAIL_FLATTEN Node* add(const char* call, const Request& request, Time duration,
                                                         const TweenOptions& options, Kind kind, const Motion& motion) {
        const Route& route = routes.of(request.property);
        const SpringOptions* const spring = motion.springOptions;
        if (Node* same = spring ? aim(request, route, *spring) : nullptr) return same;
        const bool special = kind != Plain || motion.onValue || request.property.form == OfTimeScale;
        const char* fault = special ? faultOf(request, options, kind, motion) : nullptr;
        if (!fault) fault = faultOf(request, route, duration, options);
        if (fault && !(fault == wording.c_str() && addLook(route, request.entity)))
            return refuse(call, fault, request.entity);

        Node& node = nodes.add(kind, Opening);
        context.guard([&] { node.fill(request, route, duration, options); });
        if (special) addMotion(node, motion);
        runner.admit(node);
        runner.opening.push_back(&node);
        if (const char* warning = timingWarning(options)) refuse(call, warning, request.entity);
        return &node;
    }

    KINEO_DETAIL_NOINLINE void addMotion(Node& node, const Motion& motion) {
        Extra& extra = node.edit();
        extra.Motion::operator=(motion);
        extra.shake.swings = smaller(motion.shake.swings, mostSwings);
        if (node.kind == Shaking) showOnly(node);
        if (const SpringOptions* spring = motion.springOptions) {
            (extra.spring = {spring->period, spring->damping}).findRates();
            node.length = extra.spring.longest(); // until it begins
        }
    }

    /// Why a tween must be refused, or null. `route` is that of its property.
    KINEO_DETAIL_INLINE const char* faultOf(const Request& request, const Route& route, Time duration,
                                            const TweenOptions& options) {
        const Form form = route.type ? Nothing : request.property.form; // of one that leads nowhere
        if (form == ByMember) return "its component is not declared; call tweens.declare<Value, Component>()";
        if (form == OfTimeScale) return "it needs a time system, such as that of Systems";
        if (form == ByTarget) return "the TweenTarget is unknown";
        if (form == ByName) return lackOf(request, route);
        if (request.fromKind >= NotFinite || request.toKind >= NotFinite) return badValue;
        if (request.fromKind == Shortest) return "`shortest` is for `to`, not for `from`";
        if (options.overlap == Add && route.type && !route.type->addable) return "Add needs a type that has operator+";
        if (const char* fault = timingFault(duration, options)) return fault;
        return route.missing(request.entity) ? lackOf(request, route) : nullptr;
    }

    /// Words the lack of a named property, of the entity or of its component.
    KINEO_DETAIL_NOINLINE const char* lackOf(const Request& request, const Route& route) {
        if (!route.type) return (wording = routes.table.unknown(request.property.name())).c_str();
        if (!context.world.valid(request.entity)) return "it needs an entity that exists";
        return (wording = "it needs a component that is missing: ")
            .append(route.missing(request.entity)->pool->name)
            .c_str();
    }

    /// The same for what only its kind needs. A plain one has a callback, or moves a time scale.
    static const char* faultOf(const Request& request, const TweenOptions& options, Kind kind, const Motion& motion) {
        if (kind == Springing) return Spring{motion.springOptions->period, motion.springOptions->damping}.fault();
        if (kind == OnPath)
            return !motion.path.valid()           ? "the path needs 2 to 65536 points, none of them NaN or infinite"
                   : isFinite(motion.facingAngle) ? nullptr
                                                  : badValue;
        if (kind == Shaking && (request.toKind == Current || request.toKind == Shortest))
            return "the strength cannot be `current` or `shortest`";
        if (kind == Shaking) return motion.shake.swings < 1 ? "it needs at least one swing" : nullptr;
        if (request.property.form == OfTimeScale) {
            const bool negative = (request.fromKind == Given && request.ends[0].parts[0] < 0) ||
                                  (request.toKind == Given && request.ends[1].parts[0] < 0);
            return negative                 ? "a scale is negative"
                   : options.overlap == Add ? "a scale cannot take Overlap::Add"
                                            : nullptr;
        }
        if (options.overlap != Cover) return "it has no property to share, so leave `overlap` out";
        if (request.reads() && request.fromKind != NotFinite) return "there is no current value to read";
        return *motion.onValue ? nullptr : "the callback is empty";
    }

    /// Gives a new target to the entity's spring on this route, if nothing but the target would differ in a new one.
    /// Returns that spring, or null.
    KINEO_DETAIL_INLINE Node* aim(const Request& request, const Route& route, const SpringOptions& options) {
        const Entity entity = request.entity;
        if (request.toKind != Given || !route.writes() || route.missing(entity)) return nullptr;
        Node* node = nodes.of(entity).current;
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
        void* const owner = node.route->direct ? node.route->ownerOf(node.entity) : nullptr;
        const Parts now = owner ? node.route->get(owner) : routes.read(*node.route, node.entity).parts;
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

    /// A spring that was given a new target where it lies is about to join a composition, and may have to wait there.
    /// So it becomes the new spring that was asked for, and a copy carries on its motion until then.
    void split(Node& node) {
        if (!node.aimed) return;
        lift(node);
        node.aimed = false;
        Node& copy = nodes.add(Springing, Moving, &node);
        copy.route = node.route;
        copy.rate = node.rate;
        runner.admit(copy);
        runner.place(copy);
        Spring& spring = node.spring();
        spring.velocity = {};
        node.to() = spring.aim;
        node.fromKind = Current;
        node.place = {};
        node.length = spring.longest();
        node.phase = Opening;
        node.unmeasured = false;
        runner.place(node);
    }

    /// Returns null.
    KINEO_DETAIL_NOINLINE Node* refuse(const char* call, const char* problem, Entity entity = {}) {
        const Message message{call, ": ", problem};
        entity == Entity{} ? context.report(message) : context.reportOn(entity, message);
        return nullptr;
    }

    /// Gives an entity the `Flash` or the `VisualOffset` that a route lacks, since their defaults change nothing.
    KINEO_DETAIL_NOINLINE bool addLook(const Route& route, Entity entity) {
        const TypeId lacks = route.missing(entity) ? route.missing(entity)->pool->type : 0;
        context.guard([&] {
            if (lacks == typeId<Flash>()) context.template pool<Flash>().put(entity, {});
            if (lacks == typeId<VisualOffset>()) context.template pool<VisualOffset>().put(entity, {});
        });
        return lacks != 0 && !route.missing(entity);
    }

    /// A shake of a `Transform`'s place, turn or scale goes to the entity's `VisualOffset`, which is added if need be.
    void showOnly(Node& shake) {
        constexpr unsigned scale = offsetof(Transform, scale), rotation = offsetof(Transform, rotation);
        const Route& route = *shake.route;
        const unsigned at = route.parts[0].offset;
        if (!route.direct || route.parts[0].pool->type != typeId<Transform>() || at == offsetof(Vec3, z)) return;
        const unsigned place = at == rotation ? offsetof(VisualOffset, rotation)
                               : at < scale   ? at
                                              : at - scale + unsigned{offsetof(VisualOffset, scale)};
        shake.to()[2] = 0;
        shake.property = {{typeId<VisualOffset>(), place, ByMember}, smaller(route.count, 2)};
        context.guard([&] { context.template pool<VisualOffset>().obtain(shake.entity); });
        shake.route = &routes.of(shake.property);
    }
};

} // namespace kineo::detail::tweening
