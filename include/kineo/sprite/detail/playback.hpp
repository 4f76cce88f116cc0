// The rules of playback, on one animator and its clip. Nothing here needs a registry.
#pragma once

#include <kineo/sprite/detail/compiled_clip.hpp>
#include <kineo/sprite/sprite_animator.hpp>

#include <algorithm>
#include <cstdint>

namespace kineo::detail {

/// A view of an animator together with the clip that it names.
template <class Target> struct Playback {
    BasicSpriteAnimator<Target>& animator;
    const CompiledClip& clip;

    Playhead& head() const { return animator.internal; }
    const CompiledFrame& frame() const { return clip.frame(animator.currentFrame); }
    bool loops() const { return animator.loop && clip.loop; }

    /// Goes to the start of a frame, whose events fire when it is next played.
    void jump(int index) const {
        animator.currentFrame = index;
        animator.finished = false;
        head().elapsed = 0;
        head().set(Playhead::Starting | Playhead::Lapped, false);
        head().set(Playhead::Seated | Playhead::Entering | Playhead::Unposed);
    }

    /// Goes to the end that the sign of the speed says to start from.
    void rewind() const {
        head().set(Playhead::Backward, animator.speed < 0);
        jump(animator.speed < 0 ? clip.lastFrame() : 0);
        head().set(Playhead::Starting);
    }

    /// Brings the playhead in line with what the game has written to `playing` and `speed`.
    void applyWrites() const {
        if (!head().has(Playhead::Seated) || (animator.finished && animator.playing)) return rewind();
        animator.currentFrame = std::clamp(animator.currentFrame, 0, clip.lastFrame());
        const bool turned = head().has(Playhead::Backward) ? animator.speed > 0 : animator.speed < 0;
        if (!turned || animator.finished || !isFinite(animator.speed)) return;
        if (unplayed()) return rewind();
        head().set(Playhead::Starting, false);
        head().set(Playhead::Backward, animator.speed < 0);
        if (!head().has(Playhead::Entering)) head().elapsed = span() - std::min<std::uint64_t>(head().elapsed, span());
    }

    /// For a turn toward the end that a one-shot has not left yet: it has arrived already, and so fires nothing.
    void finishIfUnplayed(bool backward) const {
        if (!unplayed() || loops()) return;
        head().set(Playhead::Backward, backward);
        head().set(Playhead::Starting | Playhead::Entering, false);
        finish();
    }

    /// Plays `dt`, and returns how many laps ended. Tells `listener` of each frame `entered`, each lap that it
    /// `lapped`, and when it `finished`; the last two with a function that gives how much of `dt` was left by then.
    template <class Listener> std::int64_t advance(Time dt, Listener&& listener) const {
        auto fraction = static_cast<std::uint32_t>(head().elapsed & fractionMask);
        std::int64_t time = animator.frameTimer().units() + scaleTime(dt, rateOf(animator.speed), fraction);

        std::int64_t laps = 0;
        const auto timeLeft = [&] {
            return unscaleTime(time, fraction, std::max<std::uint32_t>(rateOf(animator.speed), 1));
        };

        if (!dropLaps(time, laps) && head().has(Playhead::Entering)) listener.entered(*this);
        head().set(Playhead::Entering, false);
        while (time >= frame().length) {
            head().set(Playhead::Starting, false);
            time -= frame().length;
            const bool wraps = atEnd();
            if (wraps && !loops()) {
                finish();
                listener.finished(*this, timeLeft);
                return laps;
            }
            animator.currentFrame = nextFrame(wraps);
            head().set(Playhead::Unposed);
            if (wraps) {
                ++laps;
                listener.lapped(*this, timeLeft);
                if (head().has(Playhead::Watched)) head().set(Playhead::Lapped);
            }
            if (!dropLaps(time, laps)) listener.entered(*this);
        }
        head().elapsed = static_cast<std::uint64_t>(time) << rateBits | fraction;
        return laps;
    }

    /// The time from the start of the clip, in units, from 0 to its length.
    std::int64_t time() const { return position() + (head().has(Playhead::Backward) ? 1 : 0); }

    /// Goes to a `time` that is not negative, wrapped or clamped into the clip. Fires nothing, now or later.
    void seek(std::int64_t time) const {
        animator.finished = false;
        head().elapsed = 0;
        head().set(Playhead::Starting | Playhead::Entering | Playhead::Lapped, false);
        resumeAt(head().has(Playhead::Backward) ? time - 1 : time);
    }

    /// The root motion since the clip was at the time `from`, given that `laps` laps have ended on the way.
    Travel travelSince(std::int64_t from, std::int64_t laps) const {
        const Travel direct = clip.travelTo(time()) - clip.travelTo(from);
        if (laps == 0) return direct;
        const std::int64_t loopStart = clip.length() - clip.lapLength();
        const Travel intro = clip.travelTo(loopStart), lap = clip.travelTo(clip.length()) - intro;
        if (!head().has(Playhead::Backward)) return direct + lap * laps;
        return direct - lap * laps - (from < loopStart ? intro : Travel{}); // from the intro, it went back to 0 first
    }

    /// Holds the frame that it is on, with its time up.
    void finish() const {
        animator.finished = true;
        animator.playing = false;
        head().elapsed = span();
    }

    /// A time that lies on the frame on show. Backward, a frame covers (start, end], so this is one unit before `time`.
    std::int64_t position() const {
        const int index = std::clamp(animator.currentFrame, 0, clip.lastFrame());
        const std::int64_t spent = animator.frameTimer().units();
        return head().has(Playhead::Backward) ? clip.startOf(index + 1) - 1 - spent : clip.startOf(index) + spent;
    }

    /// Takes over at a `position` of another clip, wrapped or clamped into this one. Fires nothing.
    void resumeAt(std::int64_t time) const {
        const bool backward = head().has(Playhead::Backward);
        head().set(Playhead::Seated | Playhead::Unposed);
        if (animator.finished) {
            animator.currentFrame = backward ? 0 : clip.lastFrame();
            return finish();
        }
        if (time >= clip.length() && loops())
            time = clip.length() - clip.lapLength() + (time - clip.length()) % clip.lapLength();
        if (unplayed()) time = backward ? clip.length() - 1 : 0;
        head().set(Playhead::Starting, unplayed());
        time = std::clamp<std::int64_t>(time, -1, clip.length() - (backward ? 1 : 0));
        animator.currentFrame = clip.frameAt(std::clamp<std::int64_t>(time, 0, clip.length() - 1));
        const std::int64_t spent =
            backward ? clip.startOf(animator.currentFrame + 1) - 1 - time : time - clip.startOf(animator.currentFrame);
        head().elapsed =
            static_cast<std::uint64_t>(std::max<std::int64_t>(spent, 0)) << rateBits | (head().elapsed & fractionMask);
    }

    /// Takes over as far through this clip as the animator was through `before`.
    void keepPhaseOf(const CompiledClip& before) const {
        const std::int64_t time = Playback{animator, before}.position();
        constexpr std::int64_t safeFactor = std::int64_t{1} << 31;
        if (time < safeFactor && clip.length() < safeFactor) return resumeAt(time * clip.length() / before.length());
        const double phase = static_cast<double>(time) / static_cast<double>(before.length());
        resumeAt(static_cast<std::int64_t>(phase * static_cast<double>(clip.length())));
    }

    /// Sets `rate`, `due` and `fingerprint`, so that updates only count this animator's time until its frame is over,
    /// or until the game writes to it. One with anything left to do is due at once.
    void arm() const {
        const bool runs = animator.enabled && animator.playing;
        head().rate = runs ? rateOf(animator.speed) : 0;
        const unsigned chores =
            Playhead::Frozen | Playhead::Lapped | Playhead::Unposed | (runs ? Playhead::Entering : 0);
        head().due = head().has(chores) ? 0 : runs ? frame().length : UINT32_MAX;
        head().fingerprint = fingerprintOf(animator);
    }

private:
    /// The length of the frame on show, in the units of `elapsed`.
    std::uint64_t span() const { return std::uint64_t{frame().length} << rateBits; }

    bool unplayed() const { return head().has(Playhead::Starting) && head().elapsed == 0; }

    /// Whether the frame on show is the last of a lap, or of the clip, in the direction of play.
    bool atEnd() const {
        if (!head().has(Playhead::Backward)) return frame().last;
        return animator.currentFrame == 0 || (loops() && animator.currentFrame == clip.source.loopStart);
    }

    int nextFrame(bool wraps) const {
        if (!head().has(Playhead::Backward)) return frame().next;
        return wraps ? clip.lastFrame() : animator.currentFrame - 1;
    }

    /// Takes whole laps out of `time` until at most `maxLaps` are left. Adds them to `laps`, and returns whether
    /// it took any.
    bool dropLaps(std::int64_t& time, std::int64_t& laps) const {
        if (time < frame().length || !loops() || animator.currentFrame < clip.source.loopStart) return false;
        const std::int64_t excess = time - frame().length - maxLaps * clip.lapLength();
        if (excess < 0) return false;
        const std::int64_t dropped = excess / clip.lapLength() + 1;
        time -= dropped * clip.lapLength();
        laps += dropped;
        return true;
    }
};

} // namespace kineo::detail
