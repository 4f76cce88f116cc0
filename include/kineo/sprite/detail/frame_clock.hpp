// Between a `SpriteAnimator` and the seat that the clip player works on. Nothing here needs a registry.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/sprite/detail/compiled_clip.hpp>
#include <kineo/sprite/sprite_animator.hpp>

#include <algorithm>
#include <cstdint>

namespace kineo::detail {

/// The time from the start of the clip. `clip` may be null only if the animator is `Loose`, which keeps the high half
/// of that time in `currentFrame`.
KINEO_DETAIL_INLINE std::int64_t timeOf(const SpriteAnimator& animator, const Clip* clip) {
    const FrameClock& clock = animator.internal;
    if (clock.has(FrameClock::Loose) || !clip)
        return std::int64_t{std::clamp<int>(animator.currentFrame, 0, INT16_MAX)} << 32 | clock.timer();
    const int frame = std::clamp<int>(animator.currentFrame, 0, static_cast<int>(clip->frameStarts.size()) - 2);
    return clock.has(Backward) ? larger(clip->startOf(frame + 1) - clock.timer(), 0)
                               : clip->startOf(frame) + clock.timer();
}

/// Its inverse. With no `asset`, the animator is `Loose`. `flags` are its own, beside those of the seat.
KINEO_DETAIL_INLINE void setTimeOf(SpriteAnimator& animator, const Seat& seat, unsigned flags) {
    const Clip* clip = seat.asset;
    const int frame = animator.currentFrame = clip ? seat.frame() : static_cast<int>(seat.time >> 32);
    const std::int64_t timer = !clip                ? seat.time
                               : seat.has(Backward) ? clip->startOf(frame + 1) - seat.time
                                                    : seat.time - clip->startOf(frame);
    animator.internal.assign(timer, seat.fraction, seat.status | flags | (clip ? 0U : FrameClock::Loose));
}

/// The playhead just as it is stored, with none of the game's writes taken up.
KINEO_DETAIL_INLINE void loadSeat(const SpriteAnimator& animator, const Clip* clip, Seat& seat) {
    const FrameClock& clock = animator.internal;
    seat.time = timeOf(animator, clip);
    seat.fraction = clock.fraction();
    seat.status = clock.status() % FrameClock::Loose;
    seat.clip = animator.clip;
    seat.speed = clock.speed;
    seat.asset = clip;
    seat.entitySpeed = animator.speed;
    seat.entityLoops = animator.loop;
    seat.enabled = animator.enabled;
}

/// The playhead with the game's writes taken up. `clip` is the one that the animator names, and `counted` the one
/// that its frame is of. They differ after a change of costume, and may be null.
KINEO_DETAIL_INLINE void readSeat(const SpriteAnimator& animator, const Clip* clip, const Clip* counted, Seat& seat) {
    loadSeat(animator, counted, seat);
    seat.asset = clip;
    const bool assigned = clipWasAssigned(animator);
    seat.rewritten = assigned || (animator.finished && animator.playing);
    if (seat.rewritten) {
        const unsigned kept =
            seat.status & (assigned ? ClipHead::watchFlags : ClipHead::watchFlags | ClipHead::loopFlags);
        static_cast<Playhead&>(seat) = {};
        seat.set(kept | (animator.playing || animator.finished ? 0U : Paused));
        if (assigned) seat.speed = 1;
    } else {
        if (seat.has(Paused) && animator.playing) seat.set(Locked, false); // a clip at rest goes on
        seat.set(Finished, animator.finished);
        seat.set(Paused, !animator.playing);
    }
    seat.settle();
}

/// The fastest rate and the longest span that a clock can count without overflow.
inline constexpr std::uint32_t fastestCountedRate = 1 << 22;
inline constexpr std::int64_t longestCountedSpan = 1 << 24;

/// Stores a seat, so that updates only count this animator's time until its frame is over, or until the game writes to
/// it. One with anything left to do is due at once.
KINEO_DETAIL_INLINE void writeSeat(SpriteAnimator& animator, Entity owner, const Seat& seat, bool unposed) {
    FrameClock& clock = animator.internal;
    const auto* clip = static_cast<const CompiledClip*>(seat.asset);
    const bool wrapsFreely = clip && !seat.has(Watched) && seat.course().endless();
    setTimeOf(animator, seat, (unposed ? FrameClock::Unposed : 0U) | (wrapsFreely ? FrameClock::WrapsFreely : 0U));
    animator.clip = seat.clip;
    // A store would hold up the fingerprint's wider load, and these seldom change.
    if (animator.playing == seat.has(Paused)) animator.playing = !animator.playing;
    if (animator.finished != seat.has(Finished)) animator.finished = !animator.finished;
    clock.speed = seat.speed;
    clock.fingerprint = fingerprintOf(animator, owner);

    const bool runs = clip && seat.enabled && !seat.has(Paused | Locked);
    const std::uint32_t rate = runs ? rateOf(seat.pace()) : 0;
    const bool chores = (clip ? unposed : !seat.clip.empty()) || seat.has(Waiting) || (runs && seat.has(Entering));
    clock.rate = rate > fastestCountedRate ? 0 : rate;
    clock.due = (chores && seat.enabled) || rate > fastestCountedRate ? 0
                : runs                                                ? clip->frame(animator.currentFrame).length
                                                                      : UINT32_MAX;
}

} // namespace kineo::detail
