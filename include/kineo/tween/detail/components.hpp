// Steps the `BasicTween` components. A game may write to them at any time, so they keep no lanes: each update gathers
// them into a block for the kernel. One that begins, ends, adds or needs more than that is stepped as a passing node.
#pragma once

#include <kineo/tween/detail/builder.hpp>
#include <kineo/tween/detail/scheduler.hpp>

#include <algorithm>
#include <cstddef>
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
    Block block{};

    /// Those that are about to move read their properties.
    void readStarts() {
        for (ComponentType& type : types) {
            for (Index place = 0; place < type.pool->size(); ++place) stepAlone(type, place, true);
        }
    }

    void step() {
        endReplaced();
        for (ComponentType& type : types) {
            for (Index first = 0; first < type.pool->size(); first += laneCount)
                &type == types.data() ? stepBlock<true>(type, first) : stepBlock<false>(type, first);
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

    /// The kernel takes those that have begun, stay midway and set floats on a curve of the table.
    template <bool OfFloat> void stepBlock(ComponentType& type, Index first) {
        const auto run = type.pool->block(first);
        const auto count = static_cast<Index>(std::min<std::size_t>(laneCount, run.size));
        const Route* route = &routes.gap; // neighbours mostly share a property
        Lanes<const Route*> ways;
        Lanes<void*> owners;
        LaneSet lanes = 0;
        bool loops = false;
        for (Index lane = 0; lane < count; ++lane) {
            const Entity entity = run.entities[lane];
            void* const component = static_cast<char*>(run.values) + lane * type.pool->stride;
            prefetchStreamBytes(component, sizeof(Tween));
            const auto [request, duration, options, enabled, elapsed] =
                (OfFloat ? ComponentType::openAs<float> : type.open)(entity, component);
            const bool plain = enabled && request.fromKind == Given && request.toKind == Given &&
                               isTabled(options.easing) && options.group.empty() && options.overlap < Add &&
                               options.loop < Incremental && options.loopCount >= -1 && isOrdinarySpeed(options.speed);
            if (!plain || (duration.units() | options.delay.units() | elapsed >> rateBits) >> 36 != 0)
                continue; // so that doubles are exact
            if (route->property != request.property) route = &routes.of(request.property);
            const FineTime step = toLocal(fineTime(context.spans.of(entity)), rateOfOrdinary(options.speed));
            const FineTime before = elapsed - (options.delay.units() << rateBits), along = before + step;
            const SmallEnds ends{request.ends[0].parts, request.ends[1].parts};
            const FineTime passes = options.loop == None ? 1 : options.loopCount > 0 ? options.loopCount : INT32_MAX;
            if (before < 0 || along >> rateBits >= duration.units() * lesser(passes, 1 << 24) || !route->direct ||
                !route->floats || !allFinite(difference(ends[1], ends[0])) || !(owners[lane] = route->ownerOf(entity)))
                continue;
            elapsed += step;
            loops |= options.loop != None;
            ways[lane] = route;
            block.along[lane] = wide(along);
            block.length[lane] = wide(duration.units() << rateBits);
            block.style[lane] = styleOf(options.easing, options.loop, false);
            block.ends[lane] = ends;
            lanes |= 1U << lane;
        }
        const Progress progress = progressOf(block, loops);
        const Unfused math;
        forEachLane(lanes, [&](Index lane) { ways[lane]->put(owners[lane], mixLane(block, progress, lane, math)); });
        forEachLane(firstLanes(count) ^ lanes, [&](Index lane) { stepAlone(type, first + lane, false); });
    }

    KINEO_DETAIL_NOINLINE void stepAlone(ComponentType& type, Index place, bool onlyReads) {
        context.guard([&] {
            const Entity entity = type.pool->entityAt(place);
            const auto [request, duration, options, enabled, elapsed] = type.open(entity, type.pool->at(place));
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
            if (const char* warning = timingWarning(options))
                context.reportOnce(entity, std::string{"Tween: "} + warning);
            Node node;
            node.serial = INT64_MAX;
            node.index = none;
            node.fill(request, route, duration, options);
            const bool shows = !onlyReads && advance(node, elapsed);
            if (!adds && node.place.elapsed >= 0 && (reads || request.toKind != Given)) {
                painter.readEnds(node);
                type.setEnds(type.pool->at(place), node.ends);
            }
            if (!shows) return;
            painter.show(node, node.place);
            if (!node.over(node.place)) return;
            offsets.endOfComponents(entity, &route);
            scheduler.channel.push({entity, Unnamed});
            type.ended.push_back(entity);
        });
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
