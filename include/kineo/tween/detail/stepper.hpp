// Moves single tweens through time. It runs none of the game's handlers.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/tween/detail/forecast.hpp>
#include <kineo/tween/detail/poser.hpp>
#include <kineo/tween/detail/tree.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace kineo::detail {

template <class = void> class BasicTweenStepper {
public:
    BasicTweenStepper(TweenStore& store, TweenTree& tree, TweenRoutes& routes, TweenPoser& poser)
        : store_{store}, tree_{tree}, routes_{routes}, poser_{poser} {}

    /// Before a pass, tweens that are about to move read their properties, so that they see the same values however
    /// long the update is. Returns whether any is left for `showDelayed`.
    bool readStarts() {
        std::erase_if(store_.opening, [&](TweenNode node) {
            if (!store_.running(node) || store_.has(node, TweenFlags::still)) return true;
            if (!store_.has(node, TweenFlags::unbegun)) return true;
            if (store_.motion(node).elapsed < 0) return !store_.has(node, TweenFlags::unshown);
            if (void* owner = poser_.ownerOf(store_.motion(node))) poser_.begin(node, owner);
            return true;
        });
        return !store_.opening.empty();
    }

    /// Shows the `from` of delayed tweens, the soonest to start last. Whatever is running then writes over them.
    void showDelayed() {
        const auto rank = [&](TweenNode node) {
            return std::pair{store_.motion(node).elapsed, store_.slots[node].place};
        };
        std::sort(store_.opening.begin(), store_.opening.end(),
                  [&](TweenNode a, TweenNode b) { return rank(a) < rank(b); });
        for (const TweenNode node : store_.opening) {
            const TweenMotion motion = store_.motion(node);
            void* owner = poser_.ownerOf(motion);
            if (store_.has(node, TweenFlags::unshown) && !TweenPoser::lost(motion, owner))
                poser_.showStart(node, owner);
            store_.clear(node, TweenFlags::unshown);
        }
        store_.opening.clear();
    }

    /// Steps every tween, in order of creation.
    void pass(Time dt) {
        for (std::size_t index = 0; index < store_.blocks.size(); ++index) stepBlock(index, dt);
    }

    /// Starts the tweens whose turn has come. Those from place `ahead` on are left for the pass to reach, in order.
    void takeTurns(std::size_t ahead = SIZE_MAX) {
        for (std::size_t next = 0; next < tree_.turns.size(); ++next) {
            const auto [node, leftover] = tree_.turns[next];
            if (!store_.running(node)) continue;
            if (store_.slots[node].place < ahead) {
                step(node, leftover, true);
            } else {
                store_.extra(node).leftover = leftover;
                store_.flags(node) |= TweenFlags::granted;
            }
        }
        tree_.turns.clear();
    }

private:
    /// Most lanes take the forecast, and are written together. The rest are stepped one by one, in their places.
    void stepBlock(std::size_t index, Time dt) {
        MotionBlock& block = store_.blocks[index];
        const FineTime span = fineTime(dt);
        const bool foreseeable = dt.units() <= Forecast::longestUnits;
        Forecast ahead = forecast(block, static_cast<double>(dt.units()));
        Lanes<FloatField> offsets;
        Lanes<std::uint16_t> indices;
        for (std::uint16_t lane = 0; lane < laneCount; ++lane) indices[lane] = lane;
        bool waiting = false;
        const auto flush = [&](std::size_t reached) {
            if (!std::exchange(waiting, false)) return;
            const LaneSet missed = routes_.flush({block.entity, indices, offsets.data(), {ahead.value}});
            if (missed != 0) cancelLanes(block, missed, span);
            if (missed != 0) takeTurns(index * laneCount + reached);
        };

        if (const TweenRoute& route = routes_[block.channel[0]];
            foreseeable && ahead.allMidway && route.batch && block.uniform()) {
            block.elapsed = ahead.elapsed;
            if (route.component->writeNeighbours(block.entity, {route.offset, 1}, {ahead.value})) return;
            offsets.fill({route.offset, 1});
            route.batch->lanes = ~LaneSet{0};
            waiting = true;
            return flush(laneCount);
        }
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            if (block.flags[lane] == TweenFlags::ended) continue;
            const TweenRoute& route = routes_[block.channel[lane]];
            if (block.flags[lane] == 0 && route.batch && foreseeable && accept(block, lane, ahead)) {
                offsets[lane] = {route.offset, 1};
                route.batch->lanes |= LaneSet{1} << lane;
                waiting = true;
                continue;
            }
            if (mayWrite(block, lane, ahead)) flush(lane);
            if (block.flags[lane] == TweenFlags::general && foreseeable && ahead.midway[lane] != 0 &&
                poser_.showBoxed(block.node[lane], route, block.entity[lane], ahead.value[lane])) {
                block.elapsed[lane] = ahead.elapsed[lane];
            } else if (block.flags[lane] != TweenFlags::ended) {
                step(block.node[lane], span, false);
            }
            if (tree_.turns.empty()) continue;
            flush(lane + 1);
            takeTurns(index * laneCount + lane + 1);
        }
        flush(laneCount);
    }

    /// Takes the forecast for a lane with no flags, if it is midway or simply ends.
    KINEO_DETAIL_INLINE bool accept(MotionBlock& block, std::size_t lane, Forecast& ahead) {
        if (ahead.midway[lane] != 0) {
            block.elapsed[lane] = ahead.elapsed[lane];
            return true;
        }
        if (ahead.elapsed[lane] < block.length[lane] || store_.findExtra(block.node[lane])) return false;
        ahead.value[lane] = block.to[lane];
        store_.retire(block.node[lane], TweenState::Completed);
        return true;
    }

    /// False for most tweens that only wait, which need not interrupt a batch.
    static bool mayWrite(const MotionBlock& block, std::size_t lane, const Forecast& ahead) {
        if ((block.flags[lane] & TweenFlags::still) != 0) return false;
        return ahead.elapsed[lane] >= 0 || (block.flags[lane] & TweenFlags::unshown) != 0;
    }

    /// For lanes whose write found no component. One that `accept` has just ended did not complete after all.
    KINEO_DETAIL_NOINLINE void cancelLanes(const MotionBlock& block, LaneSet lanes, FineTime span) {
        for (; lanes != 0; lanes &= lanes - 1) {
            const TweenNode node = block.node[static_cast<std::size_t>(std::countr_zero(lanes))];
            if (store_.running(node)) tree_.cancel(node, span);
            store_.slots[node].state = TweenState::Cancelled;
        }
    }

    /// Any tween at any point of its life. It is `late` if newer tweens may have written already.
    KINEO_DETAIL_NOINLINE void step(TweenNode node, FineTime span, bool late) {
        const TweenFlags::Set flags = store_.flags(node);
        TweenMotion motion = store_.motion(node);
        TweenExtra* extra = store_.findExtra(node);
        void* owner = poser_.ownerOf(motion);
        if ((flags & TweenFlags::granted) != 0) {
            store_.clear(node, TweenFlags::granted);
            span = extra->leftover;
        }
        if (TweenPoser::lost(motion, owner)) return tree_.cancel(node, span);
        if ((flags & TweenFlags::still) != 0) return;

        const bool jumps = (flags & TweenFlags::finishing) != 0;
        const PassPlace now =
            jumps ? endOf(motion, extra)
                  : placeAmongPasses(motion.elapsed + toLocal(span, motion.rate), motion.length, passesLeft(extra));
        if (now.elapsed >= 0 && (flags & TweenFlags::unbegun) != 0) {
            poser_.begin(node, owner);
            motion = store_.motion(node);
        }
        if (extra && now.crossed != 0) {
            if (extra->pingPong && !extra->ends && now.crossed % 2 == 1) std::swap(motion.from, motion.to);
            extra->pass += now.crossed;
        }
        motion.elapsed = now.elapsed;
        store_.setMotion(node, motion);
        if (now.elapsed < 0) return wait(node, owner);

        poser_.show(node, motion, owner);
        if (late) poser_.showNewer(node);
        if (!now.finished()) return;
        if (!extra) return store_.retire(node, TweenState::Completed);
        tree_.complete(node, jumps ? noTime : toOuter(now.leftover, motion.rate, span));
    }

    /// With the one that it is in; 0 for ever.
    static std::uint32_t passesLeft(const TweenExtra* extra) {
        if (!extra) return 1;
        return extra->passes == 0 ? 0 : extra->passes - static_cast<std::uint32_t>(extra->pass);
    }

    /// For an endless loop, the end of the pass that it is in.
    static PassPlace endOf(const TweenMotion& motion, const TweenExtra* extra) {
        return {passesLeft(extra) == 0 ? 0 : passesLeft(extra) - 1, motion.length, 0};
    }

    /// A delayed tween whose turn comes in the middle of an update has missed `showDelayed`.
    void wait(TweenNode node, void* owner) {
        if (!store_.has(node, TweenFlags::unshown)) return;
        store_.clear(node, TweenFlags::unshown);
        if (!owner || !poser_.contested(node)) poser_.showStart(node, owner);
    }

    TweenStore& store_;
    TweenTree& tree_;
    TweenRoutes& routes_;
    TweenPoser& poser_;
};
using TweenStepper = BasicTweenStepper<>;

} // namespace kineo::detail
