// Steps the `BasicTween` components. A game may write to them at any time, so they keep no lanes: each update gathers
// them into a block for the kernel, and steps one by one those that begin, end, add or need more than that.
#pragma once

#include <kineo/tween/detail/request.hpp>
#include <kineo/tween/detail/scheduler.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

/// A `BasicTween` of any value type.
struct ComponentView {
    const ComponentLayout& layout;
    void* tween;

    const PropertyKey& key() const { return fieldAt<PropertyKey>(tween, 0); }
    std::uint32_t endAt(std::size_t end) const { return end == 0 ? layout.from : layout.to; }
    void* value(std::size_t end) const { return &fieldAt<char>(tween, endAt(end)); }
    EndKind& kind(std::size_t end) const { return fieldAt<EndKind>(tween, endAt(end) + layout.kind); }
    bool flat(std::size_t end) const { return fieldAt<bool>(tween, endAt(end) + layout.kind + 1); }

    Time duration() const { return tail<Time>(offsetof(Tween, duration)); }
    const TweenOptions& options() const { return tail<TweenOptions>(offsetof(Tween, options)); }
    bool& enabled() const { return tail<bool>(offsetof(Tween, enabled)); }
    FineTime& elapsed() const { return tail<TweenClock>(offsetof(Tween, clock)).elapsed; }

    template <class T> T& tail(std::size_t offset) const {
        return fieldAt<T>(tween, static_cast<std::uint32_t>(layout.duration + offset - offsetof(Tween, duration)));
    }

    /// Copies the ends, which are small.
    KINEO_DETAIL_INLINE void copyEnds(std::array<Parts, 2>& ends) const {
        const std::size_t bytes = layout.value.type ? layout.value.type->bytes : layout.value.parts * sizeof(float);
        for (std::size_t end = 0; end < 2; ++end)
            bytes == 4 ? std::memcpy(&ends[end], value(end), 4) : std::memcpy(&ends[end], value(end), bytes);
    }

    Ends ends() const {
        if (layout.value.type) return {layout.value.type->load(value(0)), layout.value.type->load(value(1))};
        std::array<Parts, 2> floats{};
        copyEnds(floats);
        return {{{floats[0]}, {floats[1]}}};
    }

    void setEnd(std::size_t end, const AnyValue& given) const {
        layout.value.type ? layout.value.type->store(given, value(end))
                          : void(std::memcpy(value(end), &given.parts, layout.value.parts * sizeof(float)));
        kind(end) = EndKind::Given;
    }
};

template <class Lazy> class ComponentTweens {
public:
    ComponentTweens(Context& context, Channel& channel, Routes<Lazy>& routes, Offsets<Lazy>& offsets, Scheduler<Lazy>& scheduler)
        : context_{context}, channel_{channel}, routes_{routes}, offsets_{offsets}, scheduler_{scheduler} {}

    std::vector<ComponentLayout> layouts; ///< Of the value types that are declared.
    std::vector<TypeId> owners;           ///< The types of component that are declared.

    bool declares(TypeId owner) const { return std::find(owners.begin(), owners.end(), owner) != owners.end(); }

    /// Those that are about to move read their properties.
    void readStarts() {
        forEach([&](const ComponentLayout& layout, const detail::Block<void>& block, std::size_t place) {
            const ComponentView tween = viewOf(layout, block, place);
            if (!tween.enabled() || tween.options().delay != Time{} || tween.options().overlap != Overlap::Cover) return;
            if (!readsProperty(tween.kind(0), tween.kind(1))) return;
            const Route& route = routes_[slotOf(tween)];
            if (route.find(block.entities[place]) && !faultOf(tween, route)) readEnds(tween, route, block.entities[place]);
        }, 1);
    }

    void step() {
        endReplaced();
        forEach([&](const ComponentLayout& layout, const detail::Block<void>& block, std::size_t first) {
            const std::size_t count = std::min<std::size_t>(laneCount, block.size - first);
            forEachLane(((1U << count) - 1) & ~stepTogether(layout, block, first, count), [&](std::size_t lane) {
                context_.guard([&] { stepAlone(block.entities[first + lane], viewOf(layout, block, first + lane)); });
            });
        }, laneCount);
    }

    /// Removes those that have ended. On EnTT that runs the game's listeners, so it waits until all is written.
    void removeEnded() {
        endReplaced();
        for (std::size_t at = 0; at < ended_.size(); ++at) context_.guard([&] { ended_[at].first->remove(ended_[at].second); });
        ended_.clear();
    }

    /// Their offsets stay for good.
    void endOffsets(Entity entity, Slot slot) {
        while (Offset* offset = offsets_.find(entity, slot, none)) offsets_.end(*offset, true);
    }

private:
    template <class Visit> void forEach(Visit visit, std::size_t stride) {
        for (const ComponentLayout& layout : layouts) {
            known_ = noSlot;
            for (std::size_t first = 0; first < layout.pool->size(); first += blockSize) {
                const detail::Block<void> block = layout.pool->block(first);
                for (std::size_t place = 0; place < block.size; place += stride) visit(layout, block, place);
            }
        }
    }

    static ComponentView viewOf(const ComponentLayout& layout, const detail::Block<void>& block, std::size_t place) {
        return {layout, static_cast<char*>(block.values) + place * layout.pool->stride};
    }

    /// `noSlot` if it leads nowhere. It remembers the last answer, as neighbours mostly share a property.
    KINEO_DETAIL_INLINE Slot slotOf(const ComponentView& tween) {
        const PropertyKey& key = tween.key();
        if (key.form == PropertyKey::Form::Target) return static_cast<Slot>(std::min<std::uint32_t>(key.place, noSlot));
        return known_ != noSlot && key == knownKey_ && tween.layout.value.parts != 3 ? known_ : lookUp(tween);
    }

    KINEO_DETAIL_NOINLINE Slot lookUp(const ComponentView& tween) {
        knownKey_ = tween.key();
        if (knownKey_.form == PropertyKey::Form::Named)
            return known_ = tween.layout.value.parts == 1 ? routes_.slotOf({knownKey_.name()}) : noSlot;
        Member member = tween.layout.value;
        member.owner = knownKey_.hash;
        member.offset = knownKey_.place;
        const bool known = declares(member.owner) || routes_.knows(member.owner);
        return known_ = known ? routes_.slotOf({{}, tween.flat(0) || tween.flat(1) ? member.flattened() : member}) : noSlot;
    }

    /// Steps those of `count` components that have begun, stay midway and set a small value on a curve of the table.
    /// Returns their lanes.
    LaneSet stepTogether(const ComponentLayout& layout, const detail::Block<void>& block, std::size_t first, std::size_t count) {
        const ValueType& type = layout.value.type ? *layout.value.type : *routes_[0].type;
        const TimeSpans& spans = context_.spans;
        Lanes<Slot> slots;
        Lanes<FineTime> clocks;
        LaneSet lanes = 0;
        for (std::size_t lane = 0; type.small && lane < count; ++lane) {
            const ComponentView tween = viewOf(layout, block, first + lane);
            const TweenOptions& options = tween.options();
            const bool plain = tween.enabled() && tween.kind(0) == EndKind::Given && tween.kind(1) == EndKind::Given &&
                               EasingParts::isNamed(options.easing) && inTable(EasingParts::type(options.easing)) &&
                               options.group.empty() && options.overlap < Overlap::Add && options.loop < LoopMode::Incremental &&
                               options.loopCount >= -1 && isOrdinarySpeed(options.speed);
            constexpr std::uint64_t longest = std::uint64_t{1} << 36; // so that a double is exact
            const std::int64_t duration = tween.duration().units(), delay = options.delay.units();
            if (!plain || static_cast<std::uint64_t>(duration | delay | tween.elapsed() >> rateBits) >= longest) continue;
            const Time span = spans.uniform() ? spans.usual() : spans.of(block.entities[first + lane]);
            const FineTime along = tween.elapsed() - (delay << rateBits), step = toLocal(fineTime(span), rateOfOrdinary(options.speed));
            const std::int64_t passes = options.loop == LoopMode::None ? 1 : options.loopCount > 0 ? options.loopCount : 1 << 24;
            if (along < 0 || (along + step) >> rateBits >= duration * std::min<std::int64_t>(passes, 1 << 24)) continue;
            clocks[lane] = tween.elapsed() + step;
            slots[lane] = slotOf(tween);
            block_.along[lane] = static_cast<double>(along + step);
            block_.length[lane] = static_cast<double>(duration << rateBits);
            block_.style[lane] = styleOf(EasingParts::type(options.easing), options.loop, false);
            tween.copyEnds(block_.ends[lane]);
            lanes |= 1U << lane;
        }
        if (lanes == 0) return 0;

        Progress progress;
        Lanes<Parts> values;
        runVectorised<progressOf>(block_, progress);
        if (!mixLanes(type, block_, progress, count, values, context_)) return 0;
        forEachLane(lanes, [&](std::size_t lane) {
            const Route& route = routes_[slots[lane]];
            void* const owner = route.direct ? route.parts[0].pool->find(block.entities[first + lane]) : nullptr;
            const Parts& value = values[lane];
            const bool finite = !type.floats ? type.finite({value}) : isFinite(route.count == 1 ? value[0] : value[0] + value[1] + value[2] + value[3]);
            if (!owner || !finite) return void(lanes ^= 1U << lane);
            route.put(owner, value);
            viewOf(layout, block, first + lane).elapsed() = clocks[lane];
        });
        return lanes;
    }

    static const char* faultOf(const ComponentView& tween, const Route& route) {
        return tweenFault(*route.type, tween.ends(), tween.kind(0), tween.kind(1), tween.duration(), tween.options());
    }

    KINEO_DETAIL_NOINLINE void stepAlone(Entity entity, const ComponentView& tween) {
        const Slot slot = slotOf(tween);
        const Route& route = routes_[slot];
        const bool first = tween.elapsed() < 0, adds = tween.options().overlap == Overlap::Add && route.writes;
        if (adds && first) endOffsets(entity, slot); // that of the one it replaced
        if (Offset* offset = adds ? offsets_.find(entity, slot, none) : nullptr) offset->renewed = true;
        if (!tween.enabled()) return;

        std::string fault;
        if (!route.writes) {
            fault = tween.key().form == PropertyKey::Form::Member   ? "its component is not declared; call tweens.declare<Value, Component>()"
                    : tween.key().form == PropertyKey::Form::Target ? "the TweenTarget is unknown"
                                                                    : routes_.table.unknown(tween.key().name());
        } else if (const char* bad = faultOf(tween, route)) {
            fault = bad;
        } else if (route.find(entity)) {
            if (const char* warning = timingWarning(tween.options())) context_.reportOnce(entity, "Tween: " + std::string{warning});
            if (!advance(entity, tween, slot)) return;
        } else if (first) {
            fault = route.missing(entity);
        }
        if (!fault.empty()) context_.reportOn(entity, "Tween: " + fault);
        ended_.emplace_back(tween.layout.pool, entity);
    }

    /// Moves and shows a tween that has no fault. Returns whether it has completed.
    bool advance(Entity entity, const ComponentView& tween, Slot slot) {
        const TweenOptions& options = tween.options();
        const Span span{fineTime(tween.duration()), passesOf(options.loop, options.loopCount)};
        const Time time = options.group.empty() ? context_.spans.of(entity) : context_.spans.ofGroup(options.group);
        const FineTime before = tween.elapsed(), delay = fineTime(options.delay);
        tween.elapsed() = plus(std::clamp<FineTime>(before, 0, forever), toLocal(fineTime(time), rateOf(options.speed)));
        const Place place = span.moved({}, tween.elapsed() - delay);
        if (span.passes == 0 && options.loop != LoopMode::Incremental) // so that its clock never runs out
            tween.elapsed() -= place.pass / (1 << 22) * (1 << 22) * span.length;
        if (place.elapsed < 0 && (before >= 0 || readsProperty(tween.kind(0), tween.kind(1)))) return false;
        if (place.elapsed >= 0 && before < delay && options.overlap == Overlap::Replace)
            scheduler_.replace(entity, slot, none, scheduler_.whole());

        const Route& route = routes_[slot];
        const bool adds = options.overlap == Overlap::Add;
        if (!adds) readEnds(tween, route, entity);
        Ends ends = tween.ends();
        if (adds) resolveOffsets(*route.type, ends, tween.kind(0), tween.kind(1));
        const Point point{place, span.length, options.loop};
        const float behind = options.loop == LoopMode::Incremental ? static_cast<float>(place.pass) : 0;
        const Weights weights = evenly(heightOn<Lazy>(options.easing, point.time, context_) + behind);
        AnyValue value;
        const bool mixed = context_.guard([&] { value = (adds ? route.type->offsets : route.type)->mix(ends[point.swapped], ends[!point.swapped], weights); });
        if (mixed && adds) {
            Offset& offset = offsets_.obtain(entity, slot, none);
            offset.amount = value;
            offset.renewed = true;
            if (span.over(place)) offsets_.end(offset, true);
        } else if (mixed) {
            routes_.write(route, entity, value);
        }
        if (span.over(place)) channel_.push({entity, Unnamed});
        return span.over(place);
    }

    void readEnds(const ComponentView& tween, const Route& route, Entity entity) {
        if (tween.kind(0) == EndKind::Given && tween.kind(1) == EndKind::Given) return;
        context_.guard([&] {
            Ends ends = tween.ends();
            resolveEnds(*route.type, ends, tween.kind(0), tween.kind(1), routes_.read(route, entity));
            for (std::size_t end = 0; end < 2; ++end) tween.setEnd(end, ends[end]);
        });
    }

    void endReplaced() {
        for (const auto [entity, slot] : scheduler_.replacements) {
            for (const ComponentLayout& layout : layouts) {
                const ComponentView tween{layout, layout.pool->find(entity)};
                known_ = noSlot;
                const Slot own = tween.tween ? slotOf(tween) : noSlot;
                if (!routes_[slot].overlaps(routes_[own])) continue;
                endOffsets(entity, own);
                tween.enabled() = false;
                ended_.emplace_back(layout.pool, entity);
            }
        }
        scheduler_.replacements.clear();
    }

    BasicContext<Lazy>& context_;
    BasicChannel<Lazy>& channel_;
    Routes<Lazy>& routes_;
    Offsets<Lazy>& offsets_;
    Scheduler<Lazy>& scheduler_;
    Block block_;
    std::vector<std::pair<AnyPool*, Entity>> ended_;
    PropertyKey knownKey_;
    Slot known_ = noSlot;
};

} // namespace kineo::detail::tweening
