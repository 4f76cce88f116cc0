// Springs as single tweens. A spring's lane goes from where it began to its target, and lasts until it is at rest.
#pragma once

#include <kineo/tween/detail/spring_curve.hpp>
#include <kineo/tween/detail/writer.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace kineo::detail {

/// Why a spring must be refused, or null.
inline const char* springFault(Time period, float damping) {
    if (period <= Time{}) return "the period must be above zero; for a jump, use a tween of no duration";
    return damping >= 0 && damping <= 1000 ? nullptr : "the damping must be from 0 to 1000, where 1 is critical";
}

template <class = void> class BasicTweenSprings {
public:
    /// Turns a single tween into a spring.
    static void install(TweenStore& store, TweenNode node, const SpringSettings& spring) {
        store.modules.beginSpring = &begin;
        store.modules.sampleSprings = &sampleBlock;
        TweenShape& shape = store.shape(node);
        shape.spring = spring;
        shape.valueAt = &valueAt;
        store.set(node, TweenFlags::spring);
        while (store.springs.size() <= store.slots[node].place / laneCount) store.springs.push_back({});
        fillLane(store, node);
    }

private:
    /// Works out the constants from which the spring's block is sampled.
    static SpringRates fillLane(TweenStore& store, TweenNode node) {
        const SpringSettings& spring = store.shape(node).spring;
        const TweenEnds ends = store.ends(node);
        const SpringRates rates = ratesOf(spring);
        Parts pushes{};
        for (std::size_t part = 0; part < mostParts; ++part)
            pushes[part] = pushOf(rates, ends.from[part] - ends.to[part], spring.velocity[part]);
        store.springs[store.slots[node].place / laneCount].put(store.slots[node].place % laneCount, rates, pushes);
        return rates;
    }

    static Parts valueAt(const TweenShape& shape, const TweenPoint& point) {
        if (point.time == 0 || point.time == 1) return point.time == 0 ? point.ends.from : point.ends.to;
        return valueAfter(shape.spring, point.ends, point.along);
    }

    static Parts valueAfter(const SpringSettings& spring, const TweenEnds& ends, FineTime time) {
        const Unfused math;
        const SpringRates rates = ratesOf(spring);
        const SpringFactors now = springFactors(rates, static_cast<double>(time), math);
        Parts value = ends.to;
        for (std::size_t part = 0; part < mostParts; ++part) {
            const float first = ends.from[part] - value[part];
            value[part] += now.distance(first, pushOf(rates, first, spring.velocity[part]), math);
        }
        return value;
    }

    /// Takes over from the other springs of the same floats, and finds out how long this one lasts.
    static void begin(TweenWriter& writer, TweenNode node, const Leftover& leftover) {
        TweenStore& store = writer.store;
        const EntityBits entity = store.motion(node).entity;
        for (TweenNode at = store.newest(entity); at != noNode;) {
            const bool moves = at != node && store.has(at, TweenFlags::spring) &&
                               !store.has(at, TweenFlags::queued | TweenFlags::unbegun);
            if (moves && store.motion(at).entity == entity && takeOver(writer, node, at, leftover)) {
                writer.tree.cancel(at, leftover.nominal ? Leftover{} : leftover);
                at = store.newest(entity); // a cancel can take others out of the list
            } else {
                at = store.slots[at].older;
            }
        }
        const SpringRates rates = fillLane(store, node);
        const SpringSettings& spring = store.shape(node).spring;
        const TweenEnds ends = store.ends(node);
        TweenMotion motion = store.motion(node);
        motion.length = std::max<FineTime>(motion.elapsed, normalRate);
        for (std::uint32_t part = 0; part < store.parts(node); ++part) {
            const FineTime time = restingTime(spring, rates, ends.from[part] - ends.to[part], spring.velocity[part]);
            motion.length = std::max<FineTime>(motion.length, time);
        }
        store.setMotion(node, motion);
    }

    /// Gives `node` the velocity of the parts that it shares with `old`. Returns whether `old` has no parts left, and
    /// may be cancelled. If it has, those that it lost rest on the new target.
    static bool takeOver(TweenWriter& writer, TweenNode node, TweenNode old, const Leftover& leftover) {
        TweenStore& store = writer.store;
        const TweenMotion motion = store.motion(old);
        const TweenRoute &route = writer.routes[store.motion(node).channel], &oldRoute = writer.routes[motion.channel];
        const unsigned lost = oldRoute.sharedParts(route);
        if (lost == 0 || !writer.mayCancel(old, node)) return false;

        const Unfused math;
        const FineTime moment =
            std::clamp<FineTime>(motion.elapsed + timeUntil(writer, old, leftover), 0, motion.length);
        if (goOnFrom(store, node, old, moment)) return true;
        SpringSettings &spring = store.shape(node).spring, &oldSpring = store.shape(old).spring;
        const SpringRates rates = ratesOf(oldSpring);
        const SpringFactors now = springFactors(rates, static_cast<double>(moment), math);
        TweenEnds ends = store.ends(node), oldEnds = store.ends(old);
        for (std::size_t oldPart = 0; oldPart < oldRoute.parts; ++oldPart) {
            const float first = oldEnds.from[oldPart] - oldEnds.to[oldPart];
            const float push = pushOf(rates, first, oldSpring.velocity[oldPart]);
            for (std::size_t part = 0; part < route.parts; ++part) {
                if (!route.overlaps(part, oldRoute, oldPart) || (first == 0 && push == 0)) continue;
                spring.velocity[part] = springVelocity(rates, now, first, push);
                if (!leftover.nominal && leftover.units != writer.clock.whole().units)
                    ends.from[part] = oldEnds.to[oldPart] + now.distance(first, push, math);
            }
            for (std::size_t part = 0; part < route.parts; ++part) {
                if (!route.overlaps(part, oldRoute, oldPart)) continue;
                oldEnds.from[oldPart] = oldEnds.to[oldPart] = ends.to[part];
                oldSpring.velocity[oldPart] = 0;
            }
        }
        store.setEnds(node, ends);
        if (lost + 1 == 1U << oldRoute.parts) return true;
        store.setEnds(old, oldEnds);
        fillLane(store, old);
        return false;
    }

    /// If `node` asks for just what `old` is doing, gives it the start and the clock of that, and returns true.
    /// Starting afresh on every tick would round the way that is left each time, and never quite land.
    static bool goOnFrom(TweenStore& store, TweenNode node, TweenNode old, FineTime moment) {
        TweenMotion motion = store.motion(node);
        SpringSettings& spring = store.shape(node).spring;
        const TweenShape& oldShape = store.shape(old);
        const TweenEnds ends = store.ends(node), oldEnds = store.ends(old);
        const bool same = motion.channel == store.motion(old).channel && ends.to == oldEnds.to &&
                          spring.period == oldShape.spring.period && spring.damping == oldShape.spring.damping;
        if (!same || store.has(node, TweenFlags::reversible) ||
            ends.from != valueAfter(oldShape.spring, oldEnds, moment))
            return false;
        spring.velocity = oldShape.spring.velocity;
        store.setEnds(node, oldEnds);
        motion.elapsed = moment;
        store.setMotion(node, motion);
        return true;
    }

    /// From a tween's clock to the moment of `leftover`. It is negative if the update has moved that clock already.
    static FineTime timeUntil(TweenWriter& writer, TweenNode node, const Leftover& leftover) {
        if (leftover.nominal || !leftover.any() || writer.store.has(node, TweenFlags::paused)) return 0;
        const TimeShare share = writer.shareOf(node);
        const FineTime left = writer.clock.spanOf(share, leftover);
        const std::uint32_t rate = writer.store.motion(node).rate;
        if (writer.store.slots[node].place < writer.movedPlaces) return -toLocal(left, rate);
        return toLocal(std::max<FineTime>(fineTime(share.span) - left, 0), rate);
    }

    /// What `valueAt` gives, for the `lanes` of a block.
    static void sampleBlock(const TweenStore& store, std::size_t index, LaneSet lanes, std::uint32_t parts,
                            BlockSample& sample) {
        const SpringBlock& springs = store.springs[index];
        Lanes<double> along{};
        if (lanes == allLanes) along = sample.along;
        forEachLane(lanes == allLanes ? 0 : lanes, [&](std::size_t lane) { along[lane] = sample.along[lane]; });
        const LaneFactors factors = runVectorised<factorsOfLanes>(springs, along);
        for (std::uint32_t part = 0; part < parts; ++part) {
            const Lanes<float>& from = part == 0 ? store.blocks[index].from : store.furtherEnds[index].from[part - 1];
            const Lanes<float>& to = part == 0 ? store.blocks[index].to : store.furtherEnds[index].to[part - 1];
            const Lanes<float> values = runVectorised<valuesOfLanes>(factors, from, to, springs.push[part]);
            if (lanes == allLanes) sample.values[part] = values;
            forEachLane(lanes == allLanes ? 0 : lanes,
                        [&](std::size_t lane) { sample.values[part][lane] = values[lane]; });
        }
    }

    struct LaneFactors {
        Lanes<float> envelope, cosine, reach;
    };

    KINEO_DETAIL_INLINE static LaneFactors factorsOfLanes(const SpringBlock& springs, const Lanes<double>& along) {
        const Unfused math;
        LaneFactors factors;
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            const SpringFactors now = springFactors(springs.rates(lane), along[lane], math);
            factors.envelope[lane] = now.envelope;
            factors.cosine[lane] = now.cosine;
            factors.reach[lane] = now.reach;
        }
        return factors;
    }

    KINEO_DETAIL_INLINE static Lanes<float> valuesOfLanes(const LaneFactors& factors, const Lanes<float>& from,
                                                          const Lanes<float>& to, const Lanes<float>& push) {
        const Unfused math;
        Lanes<float> values;
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            const SpringFactors now{factors.envelope[lane], factors.cosine[lane], 0, factors.reach[lane], 0};
            values[lane] = to[lane] + now.distance(from[lane] - to[lane], push[lane], math);
        }
        return values;
    }
};
using TweenSprings = BasicTweenSprings<>;

} // namespace kineo::detail
