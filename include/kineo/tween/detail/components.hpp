// Steps the `BasicTween` components. A game may write to them at any time, so they keep no lanes: each update gathers
// them into a block for the kernel. One that begins, ends, adds or needs more than that is stepped as a passing node.
#pragma once

#include <kineo/tween/detail/builder.hpp>
#include <kineo/tween/detail/scheduler.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

template <class Lazy> struct ComponentTweens {
    using Opened = ComponentType::Opened;

    BasicChannel<Lazy>& channel;
    Routes<Lazy>& routes;
    Runner<Lazy>& runner;
    Scheduler<Lazy>& scheduler;
    std::vector<ComponentType> types{ComponentType::of<float>(runner.context.template pool<Tween>().any())};

    std::vector<std::pair<AnyPool*, Entity>> ended{};
    Block block{};

    /// Those that are about to move read their properties.
    void readStarts() {
        for (const ComponentType& type : types) {
            for (Index place = 0; place < type.pool->size(); ++place) stepAlone(type, place, true);
        }
    }

    void step() {
        endReplaced();
        for (const ComponentType& type : types) {
            for (Index first = 0, size = static_cast<Index>(type.pool->size()); first < size; first += laneCount) {
                const Index count = std::min<Index>(laneCount, size - first);
                const auto openFloat = [](Entity entity, void* tween) {
                    return ComponentType::openAs<float>(entity, tween);
                };
                const LaneSet stepped = &type == types.data() ? stepTogether(type, first, count, openFloat)
                                                              : stepTogether(type, first, count, type.open);
                forEachLane(firstLanes(count) ^ stepped, [&](Index lane) { stepAlone(type, first + lane, false); });
            }
        }
    }

    /// Removes those that have ended. On EnTT that runs the game's listeners, so it waits until all is written.
    void removeEnded() {
        endReplaced();
        for (const auto& each : ended) runner.context.guard([&] { each.first->remove(each.second); });
        ended.clear();
    }

    /// Their offsets, on one route or on all, stay for good.
    void endOffsets(Entity entity, const Route* route) {
        while (Offset* offset = runner.painter.offsets.find(entity, route, none))
            runner.painter.offsets.end(*offset, true);
    }

    /// Steps those of `count` components that have begun, stay midway and set a small value on a curve of the table.
    /// Returns their lanes.
    template <class Open> LaneSet stepTogether(const ComponentType& type, Index first, Index count, Open open) {
        Lanes<const Route*> to;
        Lanes<FineTime*> clocks;
        Lanes<FineTime> steps;
        LaneSet lanes = 0;
        const Route* route = &routes.of({}); // neighbours mostly share a property
        const auto run = type.pool->block(first);
        const std::size_t stride = type.pool->stride;
        const TimeSpans& spans = runner.context.spans;
        const FineTime usual = spans.uniform() ? fineTime(spans.usual()) : -1;
        const Route* shared = nullptr; // by all the lanes
        bool loops = false;

        for (Index lane = 0; lane < count; ++lane) {
            const Entity entity = run.entities[lane];
            void* const component = static_cast<char*>(run.values) + lane * stride;
            prefetchStreamBytes(component, sizeof(Tween));
            const auto [request, duration, options, enabled, elapsed] = open(entity, component);
            const bool plain = enabled && request.fromKind == Given && request.toKind == Given &&
                               isTabled(options.easing) && options.group.empty() && options.overlap < Add &&
                               options.loop < Incremental && options.loopCount >= -1 && isOrdinarySpeed(options.speed);
            if (!plain || (duration.units() | options.delay.units() | elapsed >> rateBits) >> 36 != 0)
                continue; // so that doubles are exact
            if (route->property != request.property) route = &routes.of(request.property);
            const FineTime span = usual >= 0 ? usual : fineTime(spans.of(entity));
            steps[lane] = options.speed == 1 ? span : toLocal(span, rateOfOrdinary(options.speed));
            const FineTime before = elapsed - (options.delay.units() << rateBits), along = before + steps[lane];
            const FineTime passes = options.loop == None ? 1 : options.loopCount > 0 ? options.loopCount : INT32_MAX;
            if (before < 0 || along >> rateBits >= duration.units() * lesser(passes, 1 << 24) || !route->direct)
                continue;
            shared = lanes == 0 || shared == route ? route : nullptr;
            loops |= options.loop != None;
            to[lane] = route;
            clocks[lane] = &elapsed;
            block.entity[lane] = entity;
            block.along[lane] = static_cast<double>(along);
            block.length[lane] = static_cast<double>(duration.units() << rateBits);
            block.style[lane] = styleOf(options.easing, options.loop, false);
            block.setEnds(lane, {request.ends[0].parts, request.ends[1].parts});
            lanes |= 1U << lane;
        }
        if (lanes == 0) return 0;

        Progress progress;
        loops ? runVectorised<progressOf<true>>(block, progress) : runVectorised<progressOf<false>>(block, progress);
        if (shared && shared->count == 1 && shared->type->floats) {
            Lanes<float> numbers;
            runVectorised<mixFirstFloats>(block, progress, numbers);
            LaneSet written = 0;
            runner.write(*shared, block, lanes, count, [&, offset = shared->parts[0].offset](void* owner, Index lane) {
                if (!isFinite(numbers[lane])) return;
                fieldAt<float>(owner, offset) = numbers[lane];
                *clocks[lane] += steps[lane];
                written |= 1U << lane;
            });
            return written;
        }
        Lanes<Parts> values;
        const ValueType& valueType = *to[static_cast<Index>(std::countr_zero(lanes))]->type;
        if (!runner.mixLanes(valueType, block, progress, count, values)) return 0;
        forEachLane(lanes, [&](Index lane) {
            void* const owner = to[lane]->ownerOf(block.entity[lane]);
            const Parts& value = values[lane];
            if (!owner || !(valueType.floats ? allFinite(value) : valueType.finite({value})))
                return void(lanes ^= 1U << lane);
            to[lane]->put(owner, value);
            *clocks[lane] += steps[lane];
        });
        return lanes;
    }

    KINEO_DETAIL_NOINLINE void stepAlone(const ComponentType& type, Index place, bool onlyReads) {
        runner.context.guard([&] {
            const Entity entity = type.pool->entityAt(place);
            const Opened tween = type.open(entity, type.pool->at(place));
            const bool adds = tween.options.overlap == Add;
            const bool reads = readsProperty(tween.request.fromKind, tween.request.toKind) && !adds;
            if (onlyReads && !(reads && tween.options.delay == Time{})) return;
            const Route& route = routes.of(tween.request.property);
            if (adds && tween.elapsed < 0) endOffsets(entity, &route); // that of the one it replaced
            if (Offset* offset = adds ? runner.painter.offsets.find(entity, &route, none) : nullptr)
                offset->renewed = true;
            if (!tween.enabled) return;

            if (const std::string fault = faultOf(tween.request, route, tween.duration, tween.options, routes);
                !fault.empty()) {
                if (onlyReads) return;
                if (tween.elapsed < 0 || !route.missing(entity)) runner.context.reportOn(entity, "Tween: " + fault);
                return void(ended.emplace_back(type.pool, entity));
            }
            if (const char* warning = timingWarning(tween.options))
                runner.context.reportOnce(entity, std::string{"Tween: "} + warning);
            Node node{{.serial = INT64_MAX, .index = none}};
            node.fill(tween.request, route, tween.duration, tween.options);
            const bool shows = !onlyReads && advance(tween, node);
            if (!adds && node.place.elapsed >= 0 && (reads || tween.request.toKind != Given)) {
                runner.painter.readEnds(node);
                type.setEnds(type.pool->at(place), node.ends);
            }
            if (shows) show(node, *type.pool);
        });
    }

    /// Moves the clock of a component and its node. Returns whether it has something to show.
    bool advance(const Opened& tween, Node& node) {
        const Name group = tween.options.group;
        const Time span = group.empty() ? runner.context.spans.of(node.entity) : runner.context.spans.ofGroup(group);
        const FineTime before = tween.elapsed, delay = fineTime(tween.options.delay);
        tween.elapsed = plus(lesser(greater(before, 0), forever), toLocal(fineTime(span), node.rate));
        node.place = node.span.moved(node.place, tween.elapsed);
        if (node.span.passes == 0 && node.loop != Incremental) // so that its clock never runs out
            tween.elapsed -= (node.place.pass & -(1 << 22)) * node.span.length;
        if (node.place.elapsed < 0) return before < 0 && !node.reads();
        if (before < delay && node.overlap == Replace) scheduler.replace(node, scheduler.whole());
        return true;
    }

    void show(Node& node, AnyPool& pool) {
        runner.painter.show(node, node.place);
        if (Offset* offset = node.adds() ? runner.painter.offsets.find(node.entity, node.route, none) : nullptr)
            offset->renewed = true;
        if (!node.span.over(node.place)) return;
        endOffsets(node.entity, node.route);
        channel.push({node.entity, Unnamed});
        ended.emplace_back(&pool, node.entity);
    }

    void endReplaced() {
        for (const auto [entity, route] : scheduler.replaced) {
            for (const ComponentType& type : types) {
                void* const component = type.pool->find(entity);
                if (!component) continue;
                const Opened tween = type.open(entity, component);
                const Route& own = routes.of(tween.request.property);
                if (!route->overlaps(own)) continue;
                endOffsets(entity, &own);
                tween.enabled = false;
                ended.emplace_back(type.pool, entity);
            }
        }
        scheduler.replaced.clear();
    }
};

} // namespace kineo::detail::tweening
