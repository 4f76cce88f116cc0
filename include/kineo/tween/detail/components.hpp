// Steps the `BasicTween` components of a registry. A game may write to them at any time, so they are no lanes for good:
// each update gathers them into a block, 64 at a time, and samples and writes that as it does the other tweens.
#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/properties.hpp>
#include <kineo/tween/detail/property_types.hpp>
#include <kineo/tween/detail/writer.hpp>
#include <kineo/tween/tween.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::detail {

template <class AnyRegistry, class Value> class PooledTweens final : public TweenComponents {
    using Entity = EntityOf<AnyRegistry>;
    using Property = TweenPropertyParts;

public:
    PooledTweens(Context<AnyRegistry>& context, BasicPropertyTable<AnyRegistry>& table, TweenWriter& writer)
        : TweenComponents{typeId<Value>()}, context_{context}, table_{table}, writer_{writer}, pool_{context.registry} {
    }

    std::size_t size() const override { return pool_.size(); }
    void remove(EntityBits entity) override { pool_.remove(static_cast<Entity>(entity)); }

    void removeAll() override {
        while (pool_.size() != 0) pool_.remove(pool_.entityAt(pool_.size() - 1));
    }

    void readStarts() override {
        known_ = noChannel;
        for (std::size_t place = 0; place < pool_.size(); ++place) {
            BasicTween<Value>& tween = pool_.at(place);
            if (!tween.enabled || tween.options.delay != Time{} || faultOf(tween)) continue;
            const TweenTargetRef target = writer_.routes.locate(channelOf(tween.target), bitsOf(pool_.entityAt(place)));
            if (target.owner && tween.options.overlap == Overlap::Cover) readEnds(tween, target);
        }
    }

    void step() override {
        known_ = noChannel;
        for (std::size_t first = 0; first < pool_.size(); first += laneCount) {
            const std::size_t count = std::min<std::size_t>(laneCount, pool_.size() - first);
            LaneSet others = allLanes >> (laneCount - count);
            if constexpr (MadeOfFloats<Value>) others &= ~stepTogether(first, count);
            forEachLane(others,
                        [&](std::size_t lane) { stepAlone(pool_.entityAt(first + lane), pool_.at(first + lane)); });
        }
    }

    void replace(EntityBits entity, ChannelIndex channel) override {
        known_ = noChannel;
        BasicTween<Value>* tween = pool_.find(static_cast<Entity>(entity));
        const ChannelIndex own = tween ? channelOf(tween->target) : noChannel;
        if (own == noChannel || writer_.routes[channel].sharedParts(writer_.routes[own]) == 0) return;
        writer_.offsets.endOfComponents(entity, own);
        tween->enabled = false;
        ended_.push_back(entity);
    }

    void removeEnded() override {
        for (std::size_t index = 0; index < ended_.size(); ++index)
            writer_.reporter.guard([&] { remove(ended_[index]); });
        ended_.clear();
    }

private:
    static const char* faultOf(const BasicTween<Value>& tween) {
        return tweenFault(tween.from, tween.to, tween.duration, tween.options);
    }

    /// `noChannel` if it leads nowhere. It remembers the last answer, as neighbours mostly share a property.
    KINEO_DETAIL_INLINE ChannelIndex channelOf(const TweenProperty<Value>& property) {
        const std::uint32_t place = Property::place(property);
        if (Property::isTarget(property)) [[likely]]
            return place < noChannel ? static_cast<ChannelIndex>(place) : noChannel;
        const bool member = Property::isMember(property);
        const std::uint64_t key = member ? Property::owner(property) + place : Property::name(property).hash();
        if (known_ == noChannel || key != knownKey_) lookUp(property);
        knownKey_ = key;
        return known_;
    }

    KINEO_DETAIL_NOINLINE void lookUp(const TweenProperty<Value>& property) {
        TweenRoutes& routes = writer_.routes;
        known_ = noChannel;
        if (!Property::isMember(property)) {
            if (partCount<Value> == 1) known_ = routes.indexOf(Property::name(property)).value_or(noChannel);
        } else if (const ComponentAccess* component = routes.properties.component(Property::owner(property))) {
            known_ = routes.indexOf(memberChannel<Value>(*component, Property::place(property))).value_or(noChannel);
        }
    }

    /// Where a clock that reads `elapsed` is among the passes. For an endless loop that only repeats itself it also
    /// drops pairs of passes from `elapsed`, which so never overflows.
    static PassPlace placeOf(const BasicTween<Value>& tween, FineTime& elapsed) {
        const FineTime delay = fineTime(tween.options.delay), length = fineTime(tween.duration);
        const PassPlace now = placeAmongPasses(elapsed - delay, length, passesOf(tween.options));
        if (passesOf(tween.options) == 0 && tween.options.loop != LoopMode::Incremental)
            elapsed = delay + (now.crossed % 2 == 1 ? length : 0) + now.elapsed;
        return now;
    }

    /// Whether a tween has begun, has no fault in its timing, and is only floats on a curve of the table.
    KINEO_DETAIL_INLINE static bool isPlain(const BasicTween<Value>& tween) {
        constexpr std::uint64_t longest = longestFineTime >> (rateBits + 1);
        const TweenOptions& options = tween.options;
        const auto units = [](Time time) { return static_cast<std::uint64_t>(time.units()); };
        const auto elapsed = static_cast<std::uint64_t>(tween.clock.elapsed) >> rateBits;
        const auto kinds = static_cast<std::uint8_t>(tween.from.kind) | static_cast<std::uint8_t>(tween.to.kind);
        return tween.enabled && kinds == static_cast<std::uint8_t>(EndKind::Given) && options.group.empty() &&
               EasingParts::isNamed(options.easing) && inTable(EasingParts::type(options.easing)) &&
               options.overlap < Overlap::Add && options.loop < LoopMode::Incremental && options.loopCount >= -1 &&
               ((units(tween.duration) - 1) | elapsed) < longest && elapsed >= units(options.delay);
    }

    /// Steps those of `count` components that are plain and stay midway, and returns their lanes.
    LaneSet stepTogether(std::size_t first, std::size_t count) {
        const TimeSpans& spans = writer_.clock.spans;
        const FineTime usual = fineTime(spans.usual());
        BasicTween<Value>* const tweens = &pool_.at(first);
        const Entity* const entities = &pool_.entityAt(first);
        const auto copyEntities = [&](std::size_t lanes) {
            for (std::size_t lane = 0; lane < lanes; ++lane) block_.entity[lane] = bitsOf(entities[lane]);
        };
        count == laneCount ? copyEntities(laneCount) : copyEntities(count); // a fixed count vectorises
        const LaneSet gathered =
            spans.uniform()
                ? gatherAll(tweens, count, [=](std::size_t /*lane*/) { return usual; })
                : gatherAll(tweens, count, [&](std::size_t lane) { return fineTime(spans.of(block_.entity[lane])); });
        if (gathered == 0) return 0;

        BlockSample sample = runVectorised<sampleGathered>(block_);
        LaneSet done = gathered & sample.midway & finiteLanes(sample.values[0]);
        for (std::uint32_t part = 1; part < partCount<Value>; ++part) {
            sample.values[part] =
                runVectorised<mixLanes>(further_.from[part - 1], further_.to[part - 1], sample.height);
            done &= finiteLanes(sample.values[part]);
        }
        const LaneBatches batches{writer_.routes, block_.entity, block_.channel, gathered};
        done &= ~(batches.indirect | batches.unrouted);
        done &= ~batches.write(sample.values, done);
        forEachLane(gathered & ~done, [&](std::size_t lane) { tweens[lane].clock.elapsed = clocksBefore_[lane]; });
        return done;
    }

    /// An end that is not finite, or ends too far apart for floats, give a value that is not.
    static LaneSet finiteLanes(const Lanes<float>& values) {
        constexpr std::uint32_t exponent = 0x7f80'0000;
        return ~lanesWhere(std::bit_cast<Lanes<std::uint32_t>>(values), exponent, exponent);
    }

    template <class SpanOf>
    KINEO_DETAIL_NOINLINE LaneSet gatherAll(BasicTween<Value>* tweens, std::size_t count, SpanOf spanOf) {
        LaneSet gathered = allLanes >> (laneCount - count);
        for (std::size_t lane = 0; lane < count; ++lane) {
            BasicTween<Value>& tween = tweens[lane];
            prefetchStreamBytes(&tween, sizeof tween);
            if (!isPlain(tween) || !gather(lane, tween, spanOf(lane))) [[unlikely]]
                gathered &= ~onlyLane(lane);
        }
        return gathered;
    }

    /// Moves a plain tween's clock on by `span`, and fills in a lane for it. False if its speed is not valid.
    KINEO_DETAIL_INLINE bool gather(std::size_t lane, BasicTween<Value>& tween, FineTime span) {
        const TweenOptions& options = tween.options;
        if (std::bit_cast<std::uint32_t>(options.speed) != std::bit_cast<std::uint32_t>(1.f)) [[unlikely]] {
            if (!(options.speed >= 0 && isFinite(options.speed))) return false;
            span = toLocal(span, rateOf(options.speed));
        }
        clocksBefore_[lane] = tween.clock.elapsed;
        tween.clock.elapsed += span;
        const FineTime length = tween.duration.units() << rateBits;
        const FineTime along = tween.clock.elapsed - (options.delay.units() << rateBits);
        block_.along[lane] = static_cast<double>(along);
        block_.length[lane] = static_cast<double>(length);
        setEnds(lane, tween.from.value, tween.to.value);
        if (along >= length) [[unlikely]]
            gatherLaterPass(lane, tween);
        block_.channel[lane] = channelOf(tween.target);
        const PieceSpan curve = curveSpans[static_cast<std::size_t>(EasingParts::type(options.easing))];
        block_.firstPiece[lane] = curve.first;
        block_.pieces[lane] = curve.count;
        return true;
    }

    KINEO_DETAIL_NOINLINE void gatherLaterPass(std::size_t lane, BasicTween<Value>& tween) {
        const PassPlace now = placeOf(tween, tween.clock.elapsed);
        const Orientation way = orientationOf(tween.options.loop, now.crossed);
        block_.along[lane] = static_cast<double>(way.reflected ? fineTime(tween.duration) - now.elapsed : now.elapsed);
        if (way.swapped) setEnds(lane, tween.to.value, tween.from.value);
    }

    KINEO_DETAIL_INLINE void setEnds(std::size_t lane, const Value& from, const Value& to) {
        for (std::uint32_t part = 0; part < partCount<Value>; ++part) {
            (part == 0 ? block_.from : further_.from[part - 1])[lane] = toParts(from)[part];
            (part == 0 ? block_.to : further_.to[part - 1])[lane] = toParts(to)[part];
        }
    }

    KINEO_DETAIL_NOINLINE void stepAlone(Entity entity, BasicTween<Value>& tween) {
        const ChannelIndex channel = channelOf(tween.target);
        const bool first = tween.clock.elapsed == noTime;
        const bool adds = tween.options.overlap == Overlap::Add && channel != noChannel;
        if (adds && first) writer_.offsets.endOfComponents(bitsOf(entity), channel); // that of the one it replaced
        const std::uint32_t held = adds ? writer_.offsets.ofComponent(bitsOf(entity), channel) : noNode;
        if (held != noNode) writer_.store.offsets[held].renewed = true;
        if (!tween.enabled) return;

        void* const owner = writer_.routes[channel].find(bitsOf(entity));
        if (const char* fault = faultOf(tween)) return refuse(entity, fault);
        if (!writer_.routes[channel].component) return refuse(entity, whyUnknown(tween.target));
        if (!owner && first)
            return refuse(entity, "it needs a component that is missing: ", writer_.routes[channel].component->name);
        if (!owner) return ended_.push_back(bitsOf(entity));
        if (!isFinite(tween.options.speed)) context_.reportOnce(entity, badSpeed, "Tween: ");
        advance(tween, {writer_.routes[channel], bitsOf(entity), owner}, channel,
                adds && held == noNode ? addOffset(entity, channel) : held);
    }

    /// Moves and shows a tween that has no fault. `offset` is its own, if it has one.
    void advance(BasicTween<Value>& tween, const TweenTargetRef& target, ChannelIndex channel, std::uint32_t offset) {
        const TweenOptions& options = tween.options;
        const TimeShare share = writer_.shareOf(target.entity, options.group);
        const FineTime before = tween.clock.elapsed, delay = fineTime(options.delay), length = fineTime(tween.duration);
        const FineTime span = fineTime(share.span);
        FineTime& elapsed = tween.clock.elapsed;
        elapsed = std::clamp<FineTime>(elapsed, 0, 2 * longestFineTime) + toLocal(span, rateOf(options.speed));
        if (elapsed < delay) {
            if (before == noTime && !readsProperty(tween.from.kind, tween.to.kind)) show(tween, target, offset, {});
            return;
        }
        if (before < delay && options.overlap == Overlap::Replace)
            writer_.cancelRivals(writer_.store.newest(target.entity), target.entity, channel, noNode,
                                 writer_.clock.whole());
        readEnds(tween, target);

        const PassPlace now = placeOf(tween, elapsed);
        const Orientation way = orientationOf(options.loop, now.crossed);
        const float time = curveTime(now.elapsed, length, way.reflected);
        const float behind = options.loop == LoopMode::Incremental ? static_cast<float>(now.crossed) : 0;
        show(tween, target, offset, {evenly(guardedEase(options.easing, time, context_) + behind), way.swapped});
        if (!now.finished()) return;
        const FineTime left = toOuter(now.leftover, rateOf(options.speed), span);
        writer_.offsets.noteEnding(target.entity, channel, offset,
                                   writer_.clock.leftoverOf(share, left, writer_.clock.whole()));
        if (offset != noNode) writer_.store.endOffset(writer_.store.offsets[offset]);
        writer_.events.record({target.entity});
        ended_.push_back(target.entity);
    }

    void readEnds(BasicTween<Value>& tween, const TweenTargetRef& target) {
        if (tween.from.kind == EndKind::Given && tween.to.kind == EndKind::Given) return;
        const bool adds = tween.options.overlap == Overlap::Add;
        if (!adds && writer_.store.endedOffsets != 0) writer_.offsets.pay(target.entity, true);
        const auto resolve = [&](const Value& now) {
            resolveEnds(tween.from.value, tween.from.kind, tween.to.value, tween.to.kind, now);
        };
        if constexpr (MadeOfFloats<Value>) {
            resolve(fromParts<Value>(adds ? Parts{} : writer_.routes.read(target)));
        } else {
            if (adds) return; // a boxed offset takes its ends as they are
            context_.guard([&] { resolve(*static_cast<const Value*>(target.field())); });
        }
        tween.from.kind = tween.to.kind = EndKind::Given;
    }

    /// `pose` has weights.
    void show(const BasicTween<Value>& tween, const TweenTargetRef& target, std::uint32_t offset,
              const TweenPose& pose) {
        const Value &from = pose.swapped ? tween.to.value : tween.from.value,
                    &to = pose.swapped ? tween.from.value : tween.to.value;
        if constexpr (MadeOfFloats<Value>) {
            const Parts value = toParts(mix(from, to, pose.parts));
            offset == noNode ? writer_.routes.write(target, value) : void(writer_.store.offsets[offset].amount = value);
        } else if (offset == noNode) {
            context_.guard([&] { *static_cast<Value*>(target.field()) = mix(from, to, pose.parts); });
        } else {
            TweenOffset& held = writer_.store.offsets[offset];
            held.amount = TweenWriter::boxedAmount(pose);
            held.fromKind = tween.from.kind;
            held.toKind = tween.to.kind;
            writer_.store.boxedOffsets[offset].ends = {tween.from.value, tween.to.value};
        }
    }

    std::uint32_t addOffset(Entity entity, ChannelIndex channel) {
        AnyEnds boxed;
        if constexpr (!MadeOfFloats<Value>) boxed = {Value{}, Value{}};
        const OffsetValues values{.form = boxed ? OffsetForm::Boxed : OffsetForm::Plain};
        const std::uint32_t index = writer_.offsets.add(noNode, bitsOf(entity), channel, values, boxed);
        writer_.store.offsets[index].renewed = true;
        return index;
    }

    std::string whyUnknown(const TweenProperty<Value>& property) const {
        if (Property::isMember(property))
            return "its component is not declared; call tweens.declare<Value, Component>()";
        if (Property::isTarget(property)) return "the TweenTarget is unknown";
        return PropertyTableAccess::unknown(table_, Property::name(property));
    }

    KINEO_DETAIL_NOINLINE void refuse(Entity entity, std::string_view problem, std::string_view subject = {}) {
        context_.reportOn(entity, std::string{"Tween: "}.append(problem).append(subject));
        ended_.push_back(bitsOf(entity));
    }

    Context<AnyRegistry>& context_;
    BasicPropertyTable<AnyRegistry>& table_;
    TweenWriter& writer_;
    PoolRef<AnyRegistry, BasicTween<Value>> pool_;
    MotionBlock block_;
    FurtherEnds further_;
    Lanes<FineTime> clocksBefore_{}; ///< For the gathered tweens that must be stepped alone after all.
    std::vector<EntityBits> ended_;
    std::uint64_t knownKey_ = 0;
    ChannelIndex known_ = noChannel;
};

} // namespace kineo::detail
