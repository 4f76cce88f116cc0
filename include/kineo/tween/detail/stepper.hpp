// Moves single tweens through time, one at a time. It runs none of the game's handlers.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/tween/detail/writer.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace kineo::detail {

template <class = void> class BasicTweenStepper {
public:
    explicit BasicTweenStepper(TweenWriter& writer) : writer_{writer}, store_{writer.store}, tree_{writer.tree} {}

    /// Before anything moves, tweens that are about to read their properties do so, so that they see the same values
    /// however long the update is. Returns whether any is left for `showDelayed`.
    bool readStarts() {
        for (const TweenNode node : store_.opening) {
            if (opens(node)) opening_.push_back({0, store_.slots[node].place, node});
        }
        store_.opening.clear();
        std::sort(opening_.begin(), opening_.end());
        for (const Opening& each : opening_) {
            if (!opens(each.node)) continue;
            if (const FineTime elapsed = store_.motion(each.node).elapsed; elapsed >= 0) {
                writer_.begin(each.node, writer_.clock.whole());
            } else if (store_.has(each.node, TweenFlags::unshown)) {
                delayed_.push_back({elapsed, each.place, each.node});
            }
        }
        opening_.clear();
        return !delayed_.empty();
    }

    /// Shows the `from` of delayed tweens, the soonest to start last. Whatever is running then writes over them.
    void showDelayed() {
        std::sort(delayed_.begin(), delayed_.end());
        for (const Opening& each : delayed_) {
            if (!opens(each.node) || !store_.has(each.node, TweenFlags::unshown)) continue;
            writer_.showStart(each.node);
            store_.clear(each.node, TweenFlags::unshown);
        }
        delayed_.clear();
    }

    /// Starts the tweens whose turn has come. Those from place `ahead` on are left for the update to reach, in order.
    void takeTurns(std::size_t ahead) {
        for (std::size_t next = 0; next < tree_.turns.size(); ++next) {
            const auto [node, leftover] = tree_.turns[next];
            if (!store_.running(node)) continue;
            if (store_.slots[node].place < ahead) {
                step(node, leftover, true);
            } else {
                store_.extra(node).leftover = leftover;
                store_.set(node, TweenFlags::granted);
            }
        }
        tree_.turns.clear();
    }

    /// Runs all that is still due: turns, and the beginnings and ends of reversible tweens.
    void settle() {
        do {
            takeTurns(SIZE_MAX);
        } while (tree_.reverser && tree_.reverser->runNextEvent());
    }

    /// Any tween at any point of its life. It is `late` if newer tweens may have written already.
    KINEO_DETAIL_NOINLINE void step(TweenNode node, Leftover given, bool late) {
        const TweenFlags::Set flags = store_.flags(node);
        if ((flags & TweenFlags::granted) != 0) given = store_.extra(node).leftover;
        store_.clear(node, TweenFlags::granted);
        const TweenMotion before = store_.motion(node);
        void* const owner = writer_.locate(before).owner;
        if (TweenWriter::lost(before, owner)) return tree_.cancel(node, given.nominal ? Leftover{} : given);
        if ((flags & (given.nominal ? TweenFlags::queued : TweenFlags::still)) != 0) return;
        if ((flags & TweenFlags::reversible) != 0) return tree_.reverser->step(node, given, late);

        const bool jumps = (flags & TweenFlags::finishing) != 0;
        const TimeShare share = writer_.shareOf(node);
        const FineTime span = jumps ? 0 : writer_.clock.spanOf(share, given);
        PassPlace now = jumps ? endOf(node, before) : placeAfter(node, before, span);
        if (now.elapsed >= 0 && (flags & TweenFlags::unbegun) != 0) {
            writer_.begin(node, given);
            if (!store_.running(node)) return;
            now = jumps ? endOf(node, store_.motion(node))
                        : placeAfter(node, store_.motion(node), span); // a spring's length is new
        }
        const TweenMotion motion = moveTo(node, now);
        if (now.elapsed < 0) return wait(node);

        writer_.write(node, {writer_.routes[motion.channel], motion.entity, owner}, writer_.poseOf(node, motion));
        if (late && (flags & TweenFlags::offset) == 0) writer_.showNewer(node);
        if (!now.finished()) return;
        writer_.complete(node, jumps
                                   ? Leftover{}
                                   : writer_.clock.leftoverOf(share, toOuter(now.leftover, motion.rate, span), given));
    }

    /// Where a tween that plays forward will be after `span` of its clock.
    PassPlace placeAfter(TweenNode node, const TweenMotion& motion, FineTime span) {
        return placeAmongPasses(motion.elapsed + toLocal(span, motion.rate), motion.length, passesLeft(node));
    }

    /// Returns its motion there.
    TweenMotion moveTo(TweenNode node, const PassPlace& place) {
        TweenMotion motion = store_.motion(node);
        motion.elapsed = place.elapsed;
        if (place.crossed != 0) store_.extra(node).pass += place.crossed;
        place.crossed != 0 ? store_.orient(node, motion, false) : store_.setMotion(node, motion);
        return motion;
    }

private:
    struct Opening {
        FineTime elapsed;
        std::uint32_t place;
        TweenNode node;

        bool operator<(const Opening& other) const {
            return elapsed != other.elapsed ? elapsed < other.elapsed : place < other.place;
        }
    };

    bool opens(TweenNode node) {
        return store_.running(node) && store_.has(node, TweenFlags::unbegun) &&
               !store_.has(node, TweenFlags::still | TweenFlags::backward);
    }

    /// With the one that it is in; 0 for ever.
    std::uint32_t passesLeft(TweenNode node) {
        const TweenExtra* extra = store_.findExtra(node);
        if (!extra) return 1;
        return extra->passes == 0 ? 0 : extra->passes - static_cast<std::uint32_t>(extra->pass);
    }

    /// For an endless loop, the end of the pass that it is in.
    PassPlace endOf(TweenNode node, const TweenMotion& motion) {
        return {passesLeft(node) == 0 ? 0 : passesLeft(node) - 1, motion.length, 0};
    }

    /// A delayed tween whose turn comes in the middle of an update has missed `showDelayed`.
    void wait(TweenNode node) {
        if (!store_.has(node, TweenFlags::unshown)) return;
        store_.clear(node, TweenFlags::unshown);
        if (!writer_.contested(node)) writer_.showStart(node);
    }

    TweenWriter& writer_;
    TweenStore& store_;
    TweenTree& tree_;
    std::vector<Opening> opening_, delayed_;
};
using TweenStepper = BasicTweenStepper<>;

} // namespace kineo::detail
