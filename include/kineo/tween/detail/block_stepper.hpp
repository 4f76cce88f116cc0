// Moves the tweens of an update in order of creation, a block at a time. Most lanes take their value from the block's
// sample, and are written in batches. The others go to `TweenStepper::step`, each in its place among those.
#pragma once

#include <kineo/tween/detail/block_sampler.hpp>
#include <kineo/tween/detail/stepper.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace kineo::detail {

template <class = void> class BasicBlockStepper {
public:
    BasicBlockStepper(TweenWriter& writer, TweenStepper& stepper)
        : writer_{writer}, store_{writer.store}, stepper_{stepper} {}

    void stepAll() {
        unitsAreUsual_ = false;
        for (std::size_t index = 0; index < store_.blocks.size(); ++index) stepBlock(index);
        countPasses();
    }

private:
    /// Sorts out the lanes of one block.
    struct Survey {
        explicit Survey(const MotionBlock& surveyed) : block{surveyed} {
            for (const TweenFlags::Set flags : block.flags) anywhere |= flags;
        }

        LaneSet with(TweenFlags::Set any) const { return (anywhere & any) == 0 ? 0 : block.with(any); }

        const MotionBlock& block;
        TweenFlags::Set anywhere = 0;
    };

    /// What is left to do for the lanes of a block.
    struct Work {
        LaneSet sampled = 0; ///< Their values are in the sample, to be written.
        LaneSet ending = 0;  ///< Those of them that complete when that is done.
        LaneSet single = 0;  ///< They must be stepped by themselves.
    };

    void stepBlock(std::size_t index) {
        using Flags = TweenFlags;
        MotionBlock& block = store_.blocks[index];
        const Survey lanes{block};
        const LaneSet live = ~lanes.with(Flags::ended), moving = ~lanes.with(Flags::still);
        writer_.movedPlaces = (index + 1) * laneCount;
        if (live == 0) return;
        const LaneBatches batches{writer_.routes, block.entity, block.channel, live};
        const LaneSet timed = fillUnits(block, moving, lanes.with(Flags::grouped)) & ~batches.indirect;
        const LaneSet tabled = timed & ~lanes.with(Flags::bezier | Flags::spring | Flags::general);
        BlockSample sample = hasMoreThan(tabled, 16) ? runVectorised<sampleAllLanes>(block, units_)
                                                     : runVectorised<sampleSomeLanes>(block, units_, tabled);

        constexpr Flags::Set unusual = Flags::granted | Flags::finishing | Flags::unshown;
        const LaneSet plain = timed & ~lanes.with(unusual | Flags::general | Flags::unbegun);
        const LaneSet midway = plain & sample.midway, unbegun = timed & lanes.with(Flags::unbegun);
        LaneSet delayed = 0;
        if (unbegun != 0) {
            forEachLane(unbegun & ~lanes.with(unusual | Flags::backward | Flags::reflected),
                        [&](std::size_t lane) { delayed |= static_cast<LaneSet>(sample.along[lane] < 0) << lane; });
        }
        completeSample(index, lanes, midway, batches.parts, sample);
        keepClocks(block, midway | delayed, sample);

        Work work{.sampled = midway};
        forEachLane(plain & ~midway, [&](std::size_t lane) { passEnd(index, lane, batches.parts, sample, work); });
        const LaneSet offsets = work.sampled & lanes.with(Flags::offset);
        const LaneSet idle = (live & ~moving & ~batches.indirect & ~lanes.with(Flags::granted)) | delayed;
        work.single =
            (live & ~work.sampled & ~idle) | batches.missing(writer_.offsets.foundAll() ? idle : idle | offsets);
        work.sampled &= ~offsets;
        if (offsets != 0) setOffsets(block, offsets, batches.parts, sample.values);
        writeInOrder(index, batches, sample.values, work);
    }

    /// Past some count, it is quicker to work on all the lanes than to pick these out.
    static bool hasMoreThan(LaneSet lanes, int count) { return lanes == allLanes || std::popcount(lanes) > count; }

    /// Offsets lie in the order of their lanes, so the one after the last mostly saves a look-up.
    void setOffsets(const MotionBlock& block, LaneSet lanes, std::uint32_t parts, const LaneValues& values) {
        const std::span<TweenOffset> offsets = store_.offsets;
        std::size_t next = offsets.size();
        for (; lanes != 0; lanes &= lanes - 1, ++next) {
            const std::size_t lane = lowestLane(lanes);
            if (next == offsets.size() || offsets[next].node != block.node[lane])
                next = store_.extra(block.node[lane]).offset;
            offsets[next].amount[0] = values[0][lane];
            for (std::uint32_t part = 1; part < parts && part < writer_.routes[block.channel[lane]].parts; ++part)
                offsets[next].amount[part] = values[part][lane];
        }
    }

    /// Works out the time of the `moving` lanes. Returns those of them for which a sample is exact.
    LaneSet fillUnits(const MotionBlock& block, LaneSet moving, LaneSet grouped) {
        const TimeSpans& spans = writer_.clock.spans;
        LaneSet tooLong = spans.usual().units() > BlockSample::longestUnits ? allLanes : 0;
        if (!std::exchange(unitsAreUsual_, spans.uniform() && grouped == 0))
            units_.fill(static_cast<double>(spans.usual().units()));
        const auto give = [&](std::size_t lane, Time span) {
            units_[lane] = static_cast<double>(span.units());
            if (span.units() > BlockSample::longestUnits) [[unlikely]]
                tooLong |= onlyLane(lane);
        };
        if (!spans.uniform()) {
            for (std::size_t lane = 0; lane < laneCount; ++lane) give(lane, spans.of(block.entity[lane]));
        }
        forEachLane(grouped,
                    [&](std::size_t lane) { give(lane, spans.ofGroup(store_.extra(block.node[lane]).group)); });
        return moving & ~tooLong;
    }

    /// Adds the béziers, the further parts and the springs.
    void completeSample(std::size_t index, const Survey& lanes, LaneSet midway, std::uint32_t parts,
                        BlockSample& sample) {
        if (const LaneSet beziers = midway & lanes.with(TweenFlags::bezier); beziers != 0)
            sampleBeziers(lanes.block, beziers, sample);
        for (std::uint32_t part = 1; part < parts; ++part) {
            const FurtherEnds& ends = store_.furtherEnds[index];
            sample.values[part] = runVectorised<mixLanes>(ends.from[part - 1], ends.to[part - 1], sample.height);
        }
        if (const LaneSet springs = midway & lanes.with(TweenFlags::spring); springs != 0)
            store_.modules.sampleSprings(store_, index, springs, parts, sample);
    }

    KINEO_DETAIL_NOINLINE void sampleBeziers(const MotionBlock& block, LaneSet lanes, BlockSample& sample) {
        for (LaneSet left = lanes; left != 0; left &= left - 1) {
            const std::size_t lane = lowestLane(left);
            store_.beziers[block.firstPiece[lane]]->find(sample.time[lane], bezierPoints_, lane);
        }
        Lanes<float> heights = runVectorised<bezierHeights>(bezierPoints_);
        forEachLane(~lanes, [&](std::size_t lane) { heights[lane] = sample.height[lane]; });
        sample.height = heights;
        sample.values[0] = runVectorised<mixLanes>(block.from, block.to, heights);
    }

    static void keepClocks(MotionBlock& block, LaneSet kept, BlockSample& sample) {
        if (!hasMoreThan(kept, 32))
            return forEachLane(kept, [&](std::size_t lane) { block.along[lane] = sample.along[lane]; });
        forEachLane(~kept, [&](std::size_t lane) { sample.along[lane] = block.along[lane]; });
        block.along = sample.along;
    }

    /// Keeps a lane that reaches the end of a pass in its batch, if it simply completes or goes on to another pass.
    KINEO_DETAIL_INLINE void passEnd(std::size_t index, std::size_t lane, std::uint32_t parts, BlockSample& sample,
                                     Work& work) {
        const MotionBlock& block = store_.blocks[index];
        if (block.endless[lane] != LoopMode::None && loopInLane(index, lane, parts, sample))
            return void(work.sampled |= onlyLane(lane));
        if (store_.slots[block.node[lane]].extra != noNode) return nextPass(block, lane, sample, work);
        const bool over = block.along[lane] + units_[lane] * block.rate[lane] >= block.length[lane];
        if (!over || writer_.offsets.newest(block.entity[lane]) != noNode) return;
        sample.values[0][lane] = block.to[lane];
        for (std::uint32_t part = 1; part < parts; ++part)
            sample.values[part][lane] = store_.furtherEnds[index].to[part - 1][lane];
        work.sampled |= onlyLane(lane);
        work.ending |= onlyLane(lane);
    }

    /// `nextPass` for an endless loop on a curve of the table, which needs nothing but the lane. False for any other.
    KINEO_DETAIL_NOINLINE bool loopInLane(std::size_t index, std::size_t lane, std::uint32_t parts,
                                          BlockSample& sample) {
        MotionBlock& block = store_.blocks[index];
        TweenFlags::Set& flags = block.flags[lane];
        TweenMotion motion = block.get(lane);
        motion.elapsed += static_cast<FineTime>(units_[lane]) * motion.rate - motion.length;
        const bool crossesOnce = motion.elapsed >= 0 && motion.elapsed < motion.length;
        if (!crossesOnce || (flags & (TweenFlags::reversible | TweenFlags::bezier | TweenFlags::spring)) != 0)
            return false;

        if (motion.endless == LoopMode::Yoyo) flags ^= TweenFlags::reflected;
        if (motion.endless == LoopMode::PingPong) flags ^= TweenFlags::swapped;
        block.put(lane, motion);
        const float time = curveTime(motion.elapsed, motion.length, (flags & TweenFlags::reflected) != 0);
        const float height = time == 0 || time == 1 ? time : tableCurve(motion.curve, time);
        for (std::uint32_t part = 0; part < parts; ++part) {
            float& from = part == 0 ? block.from[lane] : store_.furtherEnds[index].from[part - 1][lane];
            float& to = part == 0 ? block.to[lane] : store_.furtherEnds[index].to[part - 1][lane];
            if (motion.endless == LoopMode::PingPong) std::swap(from, to);
            sample.values[part][lane] = mixFloats(from, to, height, {});
        }
        if (loopedCount_ == looped_.size()) countPasses();
        looped_[loopedCount_++] = block.node[lane];
        return true;
    }

    /// Counts the passes of `loopInLane`. Done together, their cache misses overlap.
    void countPasses() {
        for (; loopedCount_ != 0; --loopedCount_) ++store_.extras[store_.slots[looped_[loopedCount_ - 1]].extra].pass;
    }

    KINEO_DETAIL_NOINLINE void nextPass(const MotionBlock& block, std::size_t lane, BlockSample& sample, Work& work) {
        const TweenNode node = block.node[lane];
        if ((block.flags[lane] & TweenFlags::backward) != 0) return;
        const PassPlace place =
            stepper_.placeAfter(node, block.get(lane), static_cast<FineTime>(units_[lane]) << rateBits);
        if (place.finished()) return;
        const Parts value = writer_.poseOf(node, stepper_.moveTo(node, place)).parts;
        for (std::size_t part = 0; part < mostParts; ++part) sample.values[part][lane] = value[part];
        work.sampled |= onlyLane(lane);
    }

    void writeInOrder(std::size_t index, const LaneBatches& batches, const LaneValues& values, Work work) {
        const MotionBlock& block = store_.blocks[index];
        const Leftover whole = writer_.clock.whole();

        // A tween that ends or is cancelled may give others their turn, or cancel them.
        const auto catchUp = [&](std::size_t reached) {
            countPasses();
            stepper_.takeTurns(index * laneCount + reached);
            work.single |= block.with(TweenFlags::granted);
            work.sampled &= ~block.with(TweenFlags::ended);
        };
        for (;;) {
            const std::size_t next = work.single == 0 ? laneCount : lowestLane(work.single);
            const LaneSet due = next == laneCount ? work.sampled : work.sampled & (onlyLane(next) - 1);
            work.sampled &= ~due;
            const LaneSet missed = due == 0 ? 0 : batches.write(values, due);
            forEachLane(due & work.ending & ~missed,
                        [&](std::size_t lane) { writer_.completePlain(block.node[lane], block.entity[lane]); });
            forEachLane(missed, [&](std::size_t lane) {
                if (block.flags[lane] != TweenFlags::ended) writer_.tree.cancel(block.node[lane], whole);
            });
            if (missed != 0) catchUp(next);
            if (next == laneCount) return;

            work.single &= ~onlyLane(next);
            countPasses();
            const std::uint32_t ended = store_.endedMotions;
            if (block.flags[next] != TweenFlags::ended) stepper_.step(block.node[next], whole, false);
            if (ended != store_.endedMotions || !writer_.tree.turns.empty()) catchUp(next + 1);
        }
    }

    TweenWriter& writer_;
    TweenStore& store_;
    TweenStepper& stepper_;
    alignas(16) Lanes<double> units_{}; ///< The time of each lane in this update.
    bool unitsAreUsual_ = false;
    BezierPoints bezierPoints_;
    Lanes<TweenNode> looped_{}; ///< Their passes have yet to be counted.
    std::size_t loopedCount_ = 0;
};
using BlockStepper = BasicBlockStepper<>;

} // namespace kineo::detail
