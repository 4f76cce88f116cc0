// Moves the tweens of an update in order of creation, a block at a time. Most lanes take their value from the block's
// sample, and are written in batches. The others go to `TweenStepper::step`, each in its place among those.
#pragma once

#include <kineo/tween/detail/block_sampler.hpp>
#include <kineo/tween/detail/stepper.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace kineo::detail {

template <class = void> class BasicBlockStepper {
public:
    BasicBlockStepper(TweenWriter& writer, TweenStepper& stepper)
        : writer_{writer}, store_{writer.store}, stepper_{stepper} {}

    void stepAll() {
        unitsAreUsual_ = false;
        for (std::size_t index = 0; index < store_.blocks.size(); ++index) stepBlock(index);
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
        const bool dense = std::popcount(timed) > 24;
        BlockSample sample =
            dense ? runVectorised<sampleAllLanes>(block, units_) : sampleSomeLanes(block, units_, timed);

        constexpr Flags::Set unusual = Flags::granted | Flags::finishing | Flags::unshown;
        const LaneSet plain = timed & ~lanes.with(unusual | Flags::general | Flags::unbegun);
        const LaneSet midway = plain & sample.midway, unbegun = timed & lanes.with(Flags::unbegun);
        LaneSet delayed = 0;
        if (unbegun != 0) {
            forEachLane(unbegun & ~lanes.with(unusual | Flags::backward | Flags::reflected),
                        [&](std::size_t lane) { delayed |= static_cast<LaneSet>(sample.along[lane] < 0) << lane; });
        }
        completeSample(index, lanes, midway, batches.parts, dense, sample);
        keepClocks(block, midway | delayed, dense, sample);

        Work work{.sampled = midway};
        forEachLane(plain & ~midway, [&](std::size_t lane) { passEnd(index, lane, batches.parts, sample, work); });
        const LaneSet offsets = work.sampled & lanes.with(Flags::offset);
        const LaneSet idle = (live & ~moving & ~batches.indirect & ~lanes.with(Flags::granted)) | delayed;
        work.single = (live & ~work.sampled & ~idle) | batches.missing(idle | offsets);
        work.sampled &= ~offsets;
        forEachLane(offsets, [&](std::size_t lane) {
            Parts& amount = store_.offsets[store_.extras[store_.slots[block.node[lane]].extra].offset].amount;
            for (std::uint32_t part = 0; part < writer_.routes[block.channel[lane]].parts; ++part)
                amount[part] = sample.values[part][lane];
        });
        writeInOrder(index, batches, sample.values, work);
    }

    /// Works out the time of the `moving` lanes. Returns those of them for which a sample is exact.
    LaneSet fillUnits(const MotionBlock& block, LaneSet moving, LaneSet grouped) {
        const TimeSpans& spans = writer_.clock.spans;
        LaneSet tooLong = spans.usual().units() > BlockSample::longestUnits ? allLanes : 0;
        if (!std::exchange(unitsAreUsual_, spans.uniform() && grouped == 0))
            units_.fill(static_cast<double>(spans.usual().units()));
        const auto give = [&](std::size_t lane, Time span) {
            units_[lane] = static_cast<double>(span.units());
            tooLong |= static_cast<LaneSet>(span.units() > BlockSample::longestUnits) << lane;
        };
        for (std::size_t lane = 0; !spans.uniform() && lane < laneCount; ++lane)
            give(lane, spans.of(block.entity[lane]));
        forEachLane(grouped,
                    [&](std::size_t lane) { give(lane, spans.ofGroup(store_.extra(block.node[lane]).group)); });
        return moving & ~tooLong;
    }

    /// Adds the béziers, the further parts and the springs.
    void completeSample(std::size_t index, const Survey& lanes, LaneSet midway, std::uint32_t parts, bool dense,
                        BlockSample& sample) {
        const MotionBlock& block = lanes.block;
        const Unfused math;
        forEachLane(midway & lanes.with(TweenFlags::bezier), [&](std::size_t lane) {
            sample.height[lane] = (*store_.beziers[block.firstPiece[lane]])(sample.time[lane]);
            sample.values[0][lane] = mixFloats(block.from[lane], block.to[lane], sample.height[lane], math);
        });
        for (std::uint32_t part = 1; part < parts; ++part) {
            const Lanes<float>&from = store_.furtherEnds[index].from[part - 1],
                  &to = store_.furtherEnds[index].to[part - 1];
            if (dense) sample.values[part] = runVectorised<mixLanes>(from, to, sample.height);
            forEachLane(dense ? 0 : midway, [&](std::size_t lane) {
                sample.values[part][lane] = mixFloats(from[lane], to[lane], sample.height[lane], math);
            });
        }
        if (const LaneSet springs = midway & lanes.with(TweenFlags::spring); springs != 0)
            store_.modules.sampleSprings(store_, index, springs, parts, sample);
    }

    static void keepClocks(MotionBlock& block, LaneSet kept, bool dense, BlockSample& sample) {
        if (!dense) return forEachLane(kept, [&](std::size_t lane) { block.along[lane] = sample.along[lane]; });
        forEachLane(~kept, [&](std::size_t lane) { sample.along[lane] = block.along[lane]; });
        block.along = sample.along;
    }

    /// Keeps a lane that reaches the end of a pass in its batch, if it simply completes or goes on to another pass.
    KINEO_DETAIL_INLINE void passEnd(std::size_t index, std::size_t lane, std::uint32_t parts, BlockSample& sample,
                                     Work& work) {
        const MotionBlock& block = store_.blocks[index];
        if (store_.slots[block.node[lane]].extra != noNode) return nextPass(block, lane, sample, work);
        const bool over = block.along[lane] + units_[lane] * block.rate[lane] >= block.length[lane];
        if (!over || writer_.offsets.newest(block.entity[lane]) != noNode) return;
        sample.values[0][lane] = block.to[lane];
        for (std::uint32_t part = 1; part < parts; ++part)
            sample.values[part][lane] = store_.furtherEnds[index].to[part - 1][lane];
        work.sampled |= onlyLane(lane);
        work.ending |= onlyLane(lane);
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
};
using BlockStepper = BasicBlockStepper<>;

} // namespace kineo::detail
