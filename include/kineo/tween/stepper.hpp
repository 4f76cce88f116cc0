// Moves single tweens and writes their values. It runs none of the game's handlers.
#pragma once

#include <kineo/core/compiler.hpp>
#include <kineo/tween/routes.hpp>
#include <kineo/tween/tree.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace kineo::detail {

/// The fast path, for floats in the middle of a pass. Returns the first tween that needs more, or `end`.
KINEO_DETAIL_NOINLINE inline TweenMotion* glide(TweenMotion* motion, const TweenMotion* end, const TweenRoute* routes,
                                                std::int64_t units) {
    for (; motion != end; ++motion) {
        if (motion->flags != 0) [[unlikely]] {
            if (motion->flags == TweenFlags::ended) continue;
            break;
        }
        const TweenRoute& route = routes[motion->channel];
        const FineTime elapsed = motion->elapsed + units * motion->rate;
        const auto time = static_cast<double>(elapsed);
        if (time >= motion->length || elapsed == 0 || route.batch == nullptr) [[unlikely]]
            break;
        motion->elapsed = elapsed;
        const double weight = tableCurve(motion->curve, progressOf(time, motion->length));
        *route.batch->end++ = {motion->entity, route.offset, mixExactly(motion->from, motion->to, weight)};
    }
    return motion;
}

class TweenStepper {
public:
    /// A value for a callback.
    struct Delivery {
        TweenNode node;
        bool swapped;
        Weights weights;
    };

    TweenStepper(TweenStore& store, TweenTree& tree, TweenRoutes& routes)
        : store_{store}, tree_{tree}, routes_{routes} {}

    /// For the engine to take.
    std::vector<Delivery> deliveries;

    /// Before a pass, tweens that are about to move read their properties, so that they see the same values however
    /// long the update is. Returns whether any is left for `showDelayed`.
    bool readStarts() {
        std::erase_if(store_.opening, [&](TweenNode node) {
            if (!store_.running(node) || store_.has(node, TweenFlags::still)) return true;
            if (!store_.has(node, TweenFlags::unbegun)) return true;
            if (store_.motion(node).elapsed < 0) return !store_.has(node, TweenFlags::unshown);
            if (void* owner = ownerOf(store_.motion(node))) begin(node, owner);
            return true;
        });
        return !store_.opening.empty();
    }

    /// Shows the `from` of delayed tweens, the soonest to start last. Whatever is running then writes over them.
    void showDelayed() {
        std::sort(store_.opening.begin(), store_.opening.end(), [&](TweenNode a, TweenNode b) {
            return std::pair{store_.motion(a).elapsed, store_.slots[a].place} <
                   std::pair{store_.motion(b).elapsed, store_.slots[b].place};
        });
        for (const TweenNode node : store_.opening) {
            const TweenMotion& motion = store_.motion(node);
            void* owner = ownerOf(motion);
            if (store_.has(node, TweenFlags::unshown) && !lost(motion, owner)) show(node, owner, evenly(0));
            tree_.clear(node, TweenFlags::unshown);
        }
        store_.opening.clear();
    }

    /// Steps every tween, in order of creation.
    void pass(Time dt) {
        const FineTime span = fineTime(dt);
        const bool mayGlide = dt.units() >> 30 == 0; // or its product with a rate could overflow
        TweenMotion* const motions = store_.motions.data();
        for (std::size_t place = 0; place < store_.motions.size();) {
            const std::size_t end = std::min<std::size_t>(place + WriteBatch::capacity, store_.motions.size());
            while (place < end) {
                if (mayGlide && (motions[place].flags & ~TweenFlags::ended) == 0) {
                    const TweenMotion* stop = glide(motions + place, motions + end, routes_.data(), dt.units());
                    waiting_ |= stop != motions + place;
                    place = static_cast<std::size_t>(stop - motions);
                    if (place == end) break;
                }
                if (motions[place].flags != TweenFlags::ended) step(store_.owners[place], span, false);
                if (++place < end && !tree_.turns.empty()) takeTurns(place);
            }
            flush();
            cancelLost(span);
            takeTurns(place);
        }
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

    /// Cancels an entity's tweens, or only those that have lost their component.
    void cancelOn(EntityBits entity, std::uint32_t index, bool lostOnly, FineTime leftover) {
        for (TweenNode node = store_.newest(index); node != noNode; node = store_.slots[node].older) {
            const TweenMotion& motion = store_.motion(node);
            if (motion.entity == entity && !(lostOnly && ownerOf(motion))) doomed_.push_back(node);
        }
        for (const TweenNode node : doomed_) {
            if (store_.running(node)) tree_.cancel(node, leftover);
        }
        doomed_.clear();
    }

    /// The index of an entity, as its registry's adapter gives it.
    std::uint32_t (*entityIndex)(EntityBits) = nullptr;

private:
    void* ownerOf(const TweenMotion& motion) const { return routes_[motion.channel].find(motion.entity); }
    static bool lost(const TweenMotion& motion, const void* owner) { return !owner && motion.channel != noChannel; }

    void flush() {
        if (std::exchange(waiting_, false)) routes_.flush([&](EntityBits entity) { lost_.push_back(entity); });
    }

    void cancelLost(FineTime span) {
        for (const EntityBits entity : lost_) cancelOn(entity, entityIndex(entity), true, span);
        lost_.clear();
    }

    /// Any tween at any point of its life. It is `late` if newer tweens may have written already.
    void step(TweenNode node, FineTime span, bool late) {
        TweenMotion& motion = store_.motion(node);
        TweenExtra* extra = store_.findExtra(node);
        void* owner = ownerOf(motion);
        if ((motion.flags & TweenFlags::granted) != 0) {
            tree_.clear(node, TweenFlags::granted);
            span = extra->leftover;
        }
        if (lost(motion, owner)) return tree_.cancel(node, span);
        if ((motion.flags & TweenFlags::still) != 0) return;

        const PassPlace now = advance(motion, extra, span);
        motion.elapsed = now.elapsed;
        if (now.elapsed < 0) return wait(node, owner);
        flush();
        if ((motion.flags & TweenFlags::unbegun) != 0) begin(node, owner);
        if (extra && now.crossed != 0) {
            if (extra->pingPong && now.crossed % 2 == 1) std::swap(motion.from, motion.to);
            extra->pass += now.crossed;
        }
        show(node, owner, weightsOf(motion, extra));
        if (late) showNewer(node);
        if (!now.finished()) return;
        if (!extra) return store_.retire(node, TweenState::Completed);
        const bool jumped = (motion.flags & TweenFlags::finishing) != 0;
        tree_.complete(node, jumped ? noTime : toOuter(now.leftover, motion.rate, span));
    }

    /// An endless loop that is told to finish goes to the end of the pass that it is in.
    static PassPlace advance(const TweenMotion& motion, const TweenExtra* extra, FineTime span) {
        const auto length = static_cast<FineTime>(motion.length);
        std::uint32_t passes = extra ? extra->passes : 1;
        if (extra && passes != 0) passes -= static_cast<std::uint32_t>(extra->pass);
        if ((motion.flags & TweenFlags::finishing) != 0) return {passes == 0 ? 0 : passes - 1, length, 0};
        return placeAmongPasses(motion.elapsed + toLocal(span, motion.rate), length, passes);
    }

    static Weights weightsOf(const TweenMotion& motion, const TweenExtra* extra) {
        const auto length = static_cast<FineTime>(motion.length);
        const auto curve = [&](Progress progress) {
            if (!extra) return namedCurve(motion.curve, progress);
            return extra->curve ? ownCurve(*extra->curve, progress) : EasingInside::at(extra->easing, progress);
        };
        if (!extra || extra->wobble.swings == 0) return evenly(heightAt(motion.elapsed, length, curve));
        Weights weights{};
        heightAt(motion.elapsed, length,
                 [&](Progress progress) { return (weights = extra->wobble.at(progress, curve))[0]; });
        return weights;
    }

    void show(TweenNode node, void* owner, const Weights& weights) {
        const TweenMotion& motion = store_.motion(node);
        const TweenRoute& route = routes_[motion.channel];
        const TweenExtra* extra = store_.findExtra(node);
        if (!extra || !extra->ends) {
            if (owner) route.set(owner, mix(motion.from, motion.to, weights));
        } else if (owner) {
            extra->ends.write(weights, extra->swapped(), &fieldAt<char>(owner, route.offset));
        } else {
            deliveries.push_back({node, extra->swapped(), weights});
        }
    }

    /// Reads the property for the ends that depend on it.
    void begin(TweenNode node, void* owner) {
        tree_.clear(node, TweenFlags::unbegun | TweenFlags::unshown);
        const TweenSlot& slot = store_.slots[node];
        if (!readsProperty(slot.fromKind, slot.toKind)) return;
        TweenMotion& motion = store_.motion(node);
        const TweenRoute& route = routes_[motion.channel];
        TweenExtra* extra = store_.findExtra(node);
        if (extra && extra->wobble.swings != 0) calmOthers(node, owner);
        if (extra && extra->ends) {
            extra->ends.resolve(slot.fromKind, slot.toKind, &fieldAt<char>(owner, route.offset));
        } else {
            resolveEnds(motion.from, slot.fromKind, motion.to, slot.toKind, route.get<float>(owner));
        }
    }

    /// A shake that begins during another starts from that one's rest, or repeated hits would make the property drift.
    void calmOthers(TweenNode node, void* owner) {
        const TweenNode other = findSibling(node, [&](TweenNode sibling) {
            const TweenExtra* extra = store_.findExtra(sibling);
            return extra && extra->wobble.swings != 0 && !store_.has(sibling, TweenFlags::unbegun);
        });
        if (other != noNode) show(other, owner, evenly(0));
    }

    /// A delayed tween whose turn comes in the middle of an update has missed `showDelayed`.
    void wait(TweenNode node, void* owner) {
        if (!store_.has(node, TweenFlags::unshown)) return;
        tree_.clear(node, TweenFlags::unshown);
        flush();
        const auto writing = [&](TweenNode other) {
            return !store_.has(other, TweenFlags::still | TweenFlags::unbegun);
        };
        if (!owner || findSibling(node, writing) == noNode) show(node, owner, evenly(0));
    }

    /// Another tween of the same entity and channel for which `wanted` holds, or `noNode`.
    template <class Wanted> TweenNode findSibling(TweenNode node, Wanted wanted) {
        const TweenMotion& motion = store_.motion(node);
        TweenNode at = store_.newest(entityIndex(motion.entity));
        for (; at != noNode; at = store_.slots[at].older) {
            const TweenMotion& other = store_.motion(at);
            if (at != node && other.entity == motion.entity && other.channel == motion.channel && wanted(at)) break;
        }
        return at;
    }

    /// Writes the entity's newer tweens again, after one that was stepped out of order.
    void showNewer(TweenNode node) {
        for (TweenNode at = store_.newerThan(node); at != noNode; at = store_.newerThan(at)) {
            const TweenMotion& motion = store_.motion(at);
            const TweenExtra* extra = store_.findExtra(at);
            const bool moved = motion.elapsed > 0 || (extra && extra->pass != 0);
            if (!moved || (motion.flags & TweenFlags::still) != 0) continue;
            if (void* owner = ownerOf(motion)) show(at, owner, weightsOf(motion, extra));
        }
    }

    TweenStore& store_;
    TweenTree& tree_;
    TweenRoutes& routes_;
    std::vector<EntityBits> lost_;
    std::vector<TweenNode> doomed_;
    bool waiting_ = false; ///< Whether the batches may hold writes.
};

} // namespace kineo::detail
