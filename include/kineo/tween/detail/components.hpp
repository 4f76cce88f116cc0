// Steps the `BasicTween` components. A game may write to them at any time, so they keep no lanes: each update gathers
// them into a block for the kernel. One that begins, ends, adds or needs more than that is stepped as a passing node.
#pragma once

#include <kineo/tween/detail/builder.hpp>
#include <kineo/tween/detail/scheduler.hpp>

#include <array>
#include <bit>
#include <cstdint>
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

    /// With `onlyReads`, those that are about to move read their properties, and that is all.
    void step(bool onlyReads = false) {
        using Self = ComponentTweens;
        constexpr std::array together{&Self::glide<float>, &Self::glide<Vec2>, &Self::glide<Vec3>, &Self::glide<Color>};
        if (!onlyReads) endReplaced();
        for (ComponentType& type : types) {
            for (Index first = 0; first < type.pool->size(); first += laneCount) {
                const auto run = type.pool->block(first);
                const Index count = block.count = smaller(laneCount, static_cast<Index>(run.size));
                forEachLane(onlyReads || type.parts == 0 ? firstLanes(count)
                                                         : (this->*together[type.parts - 1])(run, count),
                            [&](Index lane) {
                                context.guard([&] {
                                    stepAlone(type, run.entities[lane], type.pool->at(first + lane), onlyReads);
                                });
                            });
            }
        }
    }

    /// Gives the kernel those that have begun, stay midway and have a curve of the table, a property at a time. Returns
    /// the lanes of the others.
    template <class Value> LaneSet glide(const detail::Block<void>& run, Index count) {
        const auto tweens = static_cast<BasicTween<Value>*>(run.values);
        const TimeSpans& spans = context.spans;
        Lanes<FineTime> steps;
        steps.fill(fineTime(spans.usual()));
        for (Index lane = 0; !spans.uniform() && lane < count; ++lane)
            steps[lane] = fineTime(spans.of(run.entities[lane]));
        std::copy_n(run.entities, count, block.entity.begin());

        LaneSet left = firstLanes(count);
        for (LaneSet unseen = left; unseen;) {
            const PropertyKey key = tweens[std::countr_zero(unseen)].target.key;
            Batch batch{{&routes.of(Property::of<Value>(key))}};
            LaneSet lanes = 0, others = 0;
            for (Index lane = 0; lane < count; ++lane) {
                prefetchStreamBytes(&tweens[lane], sizeof(Tween));
                if (tweens[lane].target.key != key)
                    others |= onlyLane(lane);
                else if (batch.route->direct && gather(tweens[lane], steps[lane], lane, batch.loops))
                    lanes |= onlyLane(lane);
            }
            unseen &= others;
            if (lanes) left ^= lanes ^ scheduler.runner.finish(batch, block, lanes, count);
        }
        return left;
    }

    /// Fills in a lane, and moves the component's clock, unless it needs more than that.
    KINEO_DETAIL_INLINE bool gather(auto& tween, FineTime step, Index lane, bool& loops) {
        auto& [target, from, to, duration, options, enabled, clock] = tween;
        const Parts start = pack(from.value).parts, end = pack(to.value).parts;
        const bool plain = enabled && from.kind == Given && !from.flat && to.kind == Given && !to.flat &&
                           canMix(start, end) && isTabled(options.easing) && options.group.empty() &&
                           options.overlap < Add;
        if (!plain || (duration.units() | options.delay.units() | clock.elapsed >> rateBits) >> 36)
            return false; // so that doubles are exact
        const FineTime before = clock.elapsed - (options.delay.units() << rateBits), length = duration.units()
                                                                                              << rateBits;
        FineTime whole = duration.units();
        unsigned style = styleOf(options.easing, None);
        if (options.loop != None || options.loopCount != 0) {
            if (options.loop >= Incremental || options.loopCount < -1) return false;
            whole *= smaller(passesOf(options.loop, options.loopCount) - 1, 1 << 24) + 1; // 0 wraps round
            style = styleOf(options.easing, options.loop);
            loops = true;
        }
        if (bitsOf(options.speed) != bitsOf(1)) {
            if (!isOrdinarySpeed(options.speed)) return false;
            step = toLocal(step, rateOfOrdinary(options.speed));
        }
        if (before < 0 || (before + step) >> rateBits >= whole) return false;

        clock.elapsed += step;
        block.along[lane] = wide(before + step);
        block.length[lane] = wide(length);
        block.style[lane] = style;
        for (unsigned part = 0; part < sizeof from.value / 4; ++part)
            block.from[part][lane] = start[part], block.to[part][lane] = end[part];
        return true;
    }

    /// Removes those that have ended. On EnTT that runs the game's listeners, so it waits until all is written.
    void removeEnded() {
        endReplaced();
        for (ComponentType& type : types) {
            for (const Entity entity : type.ended) context.guard([&] { type.pool->remove(entity); });
            type.ended.clear();
        }
    }

    KINEO_DETAIL_NOINLINE void stepAlone(ComponentType& type, Entity entity, void* tween, bool onlyReads) {
        const auto [request, duration, options, enabled, elapsed] = type.open(entity, tween);
        const bool adds = options.overlap == Add, reads = request.reads() && !adds;
        if (onlyReads && !(reads && options.delay == Time{})) return;
        const Route& route = routes.of(request.property);

        if (adds && elapsed < 0) offsets.endOfComponents(entity, &route); // that of the one it replaced
        if (Offset* offset = adds ? offsets.find(entity, &route) : nullptr) offset->renewed = true;
        if (!enabled) return;

        if (const char* fault = builder.faultOf(request, route, duration, options)) {
            if (onlyReads) return;
            if (elapsed < 0 || !route.missing(entity)) builder.refuse("Tween", fault, entity);
            return type.ended.push_back(entity);
        }
        if (const char* warning = timingWarning(options)) context.reportOnce(entity, Message{"Tween: ", warning});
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
        elapsed = plus(smaller(larger(before, 0), forever), toLocal(span, node.rate));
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
