#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/ecs/detail/scan.hpp>
#include <kineo/sprite/detail/flipbook.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace kineo::detail {

/// Advances all the `SpriteAnimator`s of one target type. The result is that of `Flipbook::play` on each, reached in
/// three tiers: most animators only count time, most of the rest step one frame forward, and a few need all the rules.
template <class AnyRegistry, class Target> class ClipPass {
    using Entity = EntityOf<AnyRegistry>;
    using Animator = BasicSpriteAnimator<Target>;

public:
    explicit ClipPass(Flipbook<AnyRegistry, Target>& flipbook) : flipbook_{flipbook} {}

    /// Hold a `Pass`. The notices are queued, and not delivered.
    void run(const TimeSpans& spans) {
        due_.resize(stride + lookAhead);
        flipbook_.events.beginUpdate();
        flipbook_.traces.clear();
        flipbook_.roots->beginUpdate();
        const PoolRef<AnyRegistry, Animator> animators = flipbook_.animators;
        flipbook_.events.queue.reserve(animators.size() / 8); // one-shots may begin to finish at any time
        const auto movers = flipbook_.context.template pool<RootMotion>();
        for (std::size_t place = 0; place < movers.size(); ++place) { // a root moves between changes of frame too
            if (Animator* animator = animators.find(movers.entityAt(place))) animator->internal.due = 0;
        }
        for (std::size_t first = 0; first < animators.size(); first += stride) stepBlock(animators, first, spans);
        flipbook_.cutTails.clear();
        if (auto* observer = flipbook_.links->animators; observer && !toWake_.empty()) observer->wake(toWake_);
        toWake_.clear();
    }

private:
    /// An animator that needs more than its time counted.
    struct Due {
        Animator* animator;
        Target* target;
        Entity entity;
    };

    /// The part of a span that `countTime` takes: none of one so long that `rate * span` could overflow.
    static std::uint64_t countable(Time span) {
        return span.units() <= INT32_MAX ? static_cast<std::uint64_t>(span.units()) : 0;
    }

    /// What the second tier reads for every animator, and that cannot change while it runs.
    struct Constants {
        typename Library<AnyRegistry, CompiledClip>::Hints clips;
        bool lapsAreQuiet; ///< No handler listens to them.
        bool direct;       ///< The target is a sprite with no writer of the game's.
    };

    KINEO_DETAIL_NOINLINE void stepBlock(PoolRef<AnyRegistry, Animator> animators, std::size_t first,
                                         const TimeSpans& spans) {
        const Due* end = nullptr;
        if (spans.uniform() && spans.usual().units() <= INT32_MAX) {
            const auto count = [units = countable(spans.usual())](Animator& animator) {
                return countTime(animator, units);
            };
            end = findDue(animators, first, count);
        } else {
            end = findDue(animators, first, [&spans, entity = &animators.entityAt(first)](Animator& animator) mutable {
                const Time span = spans.of(bitsOf(*entity++));
                if (span.units() > INT32_MAX) [[unlikely]]
                    animator.internal.due = 0;
                return countTime(animator, countable(span));
            });
        }
        for (const Due* due = due_.data(); (due = stepFrames(due, end)) != end; ++due)
            playInFull(due->entity, *due->animator, spans.of(bitsOf(due->entity)));
    }

    /// Runs the first tier on a block, and returns the end of those that it has listed in `due_`.
    template <class Count>
    KINEO_DETAIL_NOINLINE const Due* findDue(PoolRef<AnyRegistry, Animator> animators, std::size_t first, Count count) {
        Animator* const block = &animators.at(first);
        const Entity* const entities = &animators.entityAt(first);
        const PoolRef<AnyRegistry, Target> targets = flipbook_.targets;
        Due* end = due_.data();
        scanAndPick(block, std::min<std::size_t>(stride, animators.size() - first), count, [&](std::size_t i) {
            *end++ = {&block[i], findNear(targets, entities[i], first + i), entities[i]};
        });
        return end;
    }

    /// Runs the second tier from `due` on, and returns the first that needs the third.
    KINEO_DETAIL_NOINLINE const Due* stepFrames(const Due* due, const Due* end) {
        const Constants constants{flipbook_.clips->hints(), flipbook_.events.lap.empty(), flipbook_.writer->direct()};
        for (; due != end; ++due) {
            prefetchBytes(due[lookAhead].target, plainPoseBytes);
            if (!stepOneFrame(*due, constants)) break;
        }
        return due;
    }

    /// The first tier. Returns whether there is more to do.
    KINEO_DETAIL_INLINE static bool countTime(Animator& animator, std::uint64_t units) {
        Playhead& head = animator.internal;
        if (head.fingerprint != fingerprintOf(animator)) [[unlikely]]
            head.due = 0;
        head.elapsed += head.rate * units;
        return head.elapsed >> rateBits >= head.due;
    }

    /// The second tier: one frame forward, with nothing else to see to. Returns false if that is not the case.
    KINEO_DETAIL_INLINE bool stepOneFrame(const Due& due, const Constants& constants) {
        Animator& animator = *due.animator;
        Playhead& head = animator.internal;
        const CompiledClip* clip = constants.clips.find(animator.clip, head.clipHint);
        if (!clip || !due.target || static_cast<std::size_t>(animator.currentFrame) >= clip->frames.size())
            return false;

        const CompiledFrame& frame = clip->frame(animator.currentFrame);
        const std::uint64_t elapsed = head.elapsed - (std::uint64_t{frame.length} << rateBits);
        if (head.due != frame.length || head.has(Playhead::Backward | Playhead::Traced) ||
            elapsed >> rateBits >= frame.nextLength)
            return false;
        const bool wrapsFreely = animator.loop & constants.lapsAreQuiet & !head.has(Playhead::Watched);
        if (frame.last > wrapsFreely) return false; // one branch, since either alone is hard to predict

        head.elapsed = elapsed;
        head.due = frame.nextLength;
        head.set(Playhead::Starting, false);
        animator.currentFrame = frame.next;
        const CompiledFrame& next = clip->frame(frame.next);
        if constexpr (SpriteLike<Target>) {
            if (constants.direct && clip->plain && !next.hasEvents) [[likely]] {
                next.writePlainTo(*due.target);
                return true;
            }
        }
        enterFrame(due, *clip, next);
        return true;
    }

    /// It is kept out of the second tier's loop, which then has registers for all that it needs.
    KINEO_DETAIL_NOINLINE void enterFrame(const Due& due, const CompiledClip& clip, const CompiledFrame& frame) {
        flipbook_.pose(*due.target, frame, clip.plain);
        if (frame.hasEvents) flipbook_.events.entered(due.entity, clip, due.animator->currentFrame);
    }

    /// The third tier, which first takes back what the first has counted.
    KINEO_DETAIL_NOINLINE void playInFull(Entity entity, Animator& animator, Time span) {
        Playhead& head = animator.internal;
        head.elapsed -= head.rate * countable(span);
        head.set(Playhead::Lapped, false);
        if (!animator.enabled) { // it keeps all else for when it is enabled again
            head.rate = 0;
            head.due = UINT32_MAX;
            if (!clipWasAssigned(animator)) head.fingerprint = fingerprintOf(animator);
            return;
        }
        const bool replaced = clipWasAssigned(animator);
        const Time* tail = flipbook_.cutTails.find(bitsOf(entity));
        flipbook_.play(entity, animator, tail ? span - std::min<Time>(*tail, span) : span, !tail || *tail == Time{});
        if (replaced || animator.finished || head.has(Playhead::Lapped)) toWake_.push_back(entity);
    }

    Flipbook<AnyRegistry, Target>& flipbook_;
    std::vector<Entity> toWake_;
    std::vector<Due> due_; ///< Of one block, with room to look ahead.
};

} // namespace kineo::detail
