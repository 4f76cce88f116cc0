// Steps the `BasicTween` components. A game may write to them at any time, so they keep no lanes, and each update reads
// them afresh. One that begins, ends, adds or needs more than a plain value is stepped as a passing node.
#pragma once

#include <kineo/tween/detail/builder.hpp>
#include <kineo/tween/detail/scheduler.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace kineo::detail::tweening {

template <class Lazy> struct ComponentTweens {

    BasicContext<Lazy>& context;
    Painter<Lazy>& painter;
    Scheduler<Lazy>& scheduler;
    Builder<Lazy>& builder;
    Routes<Lazy>& routes = painter.routes;
    Offsets<Lazy>& offsets = painter.offsets;
    std::vector<ComponentType> types{ComponentType::of<float>(context.template pool<Tween>().any())};
    const Route* lastRoute = &gapRoute; ///< Neighbours mostly share a property.

    /// With `onlyReads`, those that are about to move read their properties, and that is all.
    void step(bool onlyReads = false) {
        if (!onlyReads) endReplaced();
        for (ComponentType& type : types) {
            const bool ofFloat = &type == types.data();
            for (Index place = 0; place < type.pool->size(); ++place) {
                const Entity entity = type.pool->entityAt(place);
                void* const tween = type.pool->at(place);
                prefetchStreamBytes(tween, sizeof(Tween));
                if (onlyReads || !(ofFloat ? stepPlainly(ComponentType::openAs<float>(entity, tween))
                                           : stepPlainly(type.open(entity, tween))))
                    context.guard([&] { stepAlone(type, entity, tween, onlyReads); });
            }
        }
    }

    /// Removes those that have ended. On EnTT that runs the game's listeners, so it waits until all is written.
    void removeEnded() {
        endReplaced();
        for (ComponentType& type : types) {
            for (const Entity entity : type.ended) context.guard([&] { type.pool->remove(entity); });
            type.ended.clear();
        }
    }

    /// False unless it has begun, stays midway and sets floats on a curve of the table.
    KINEO_DETAIL_INLINE bool stepPlainly(const ComponentType::Opened& tween) {
        const auto& [request, duration, options, enabled, elapsed] = tween;
        const bool plain = enabled && request.fromKind == Given && request.toKind == Given &&
                           isTabled(options.easing) && options.group.empty() && options.overlap < Add &&
                           options.loop < Incremental && options.loopCount >= -1 && isOrdinarySpeed(options.speed);
        if (!plain || ((duration.units() - 1) | options.delay.units() | elapsed >> rateBits) >> 36 != 0) return false;
        if (lastRoute->property != request.property) lastRoute = &routes.of(request.property);
        const Route& route = *lastRoute;
        const Span span{fineTime(duration), passesOf(options.loop, options.loopCount)};
        const FineTime before = elapsed - fineTime(options.delay),
                       step = toLocal(fineTime(context.spans.of(request.entity)), rateOfOrdinary(options.speed));
        const Place place = span.moved({0, before}, step);
        void* const owner = route.direct && route.floats ? route.ownerOf(request.entity) : nullptr;
        if (!owner || before < 0 || span.over(place)) return false;
        elapsed += step;
        const Point point{place, span.length, options.loop};
        const AnyValue &from = request.ends[point.swapped], &to = request.ends[!point.swapped];
        const float height = options.easing(point.time);
        request.property.parts == 1 ? void(route.floatIn(owner, 0) = lerp(from.parts[0], to.parts[0], height))
                                    : route.put(owner, route.type->mix(from, to, height).parts);
        return true;
    }

    KINEO_DETAIL_NOINLINE void stepAlone(ComponentType& type, Entity entity, void* tween, bool onlyReads) {
        const auto [request, duration, options, enabled, elapsed] = type.open(entity, tween);
        const bool adds = options.overlap == Add, reads = request.reads() && !adds;
        if (onlyReads && !(reads && options.delay == Time{})) return;
        const Route& route = routes.of(request.property);
        Index at = none;
        if (adds && elapsed < 0) offsets.endOfComponents(entity, &route); // that of the one it replaced
        if (adds && offsets.find(entity, &route, none, at)) offsets.all[at].renewed = true;
        if (!enabled) return;

        if (const char* fault = builder.faultOf(request, route, duration, options)) {
            if (onlyReads) return;
            if (elapsed < 0 || !route.missing(entity)) builder.refuse("Tween", fault, entity);
            return type.ended.push_back(entity);
        }
        if (const char* warning = timingWarning(options)) context.reportOnce(entity, std::string{"Tween: "} + warning);
        Node node;
        node.serial = INT64_MAX;
        node.index = none;
        node.fill(request, route, duration, options);
        const bool shows = !onlyReads && advance(node, elapsed);
        if (!adds && node.place.elapsed >= 0 && (reads || request.toKind != Given)) {
            painter.readEnds(node);
            type.setEnds(tween, node.ends);
        }
        if (!shows) return;
        painter.show(node, node.place);
        if (!node.over(node.place)) return;
        offsets.endOfComponents(entity, &route);
        scheduler.channel.push({entity, Unnamed});
        type.ended.push_back(entity);
    }

    /// Moves the clock of a component and its node. Returns whether it has something to show.
    bool advance(Node& node, FineTime& elapsed) {
        const FineTime before = elapsed, span = fineTime(Clock::of(node, context.spans).share.span);
        elapsed = plus(lesser(greater(before, 0), forever), toLocal(span, node.rate));
        node.place = node.moved(node.place, elapsed);
        if (node.passes == 0 && node.loop != Incremental) // so that its clock never runs out
            elapsed -= (node.place.pass & -(1 << 22)) * node.length;
        if (node.place.elapsed < 0) return before < 0 && !node.reads();
        if (before < node.delay && node.overlap == Replace) scheduler.replace(node, scheduler.whole());
        return true;
    }

    void endReplaced() {
        for (const auto [entity, route] : scheduler.replaced) {
            for (ComponentType& type : types) {
                void* const component = type.pool->find(entity);
                if (!component) continue;
                const auto tween = type.open(entity, component);
                const Route& own = routes.of(tween.request.property);
                if (!route->overlaps(own)) continue;
                offsets.endOfComponents(entity, &own);
                tween.enabled = false;
                type.ended.push_back(entity);
            }
        }
        scheduler.replaced.clear();
    }
};

} // namespace kineo::detail::tweening
