// The rules of playback for one playhead in its clip. Nothing here needs a registry.
#pragma once

#include <kineo/ecs/detail/clock.hpp>
#include <kineo/scene/root_motion.hpp>
#include <kineo/skeleton/components.hpp>
#include <kineo/skeleton/detail/compiled_rig.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace kineo::detail {

/// The place in a clip of length `to` that is as far through it as `time` is through one of length `from`.
constexpr ClipTime inPhase(ClipTime time, ClipTime from, ClipTime to) {
    return from == 0 ? 0 : static_cast<ClipTime>(std::int64_t{time} * to / from);
}

/// What one move of a cursor did.
struct ClipMove {
    std::int64_t laps = 0;                  ///< How often it went from one end to the other. Negative in reverse.
    std::optional<std::int64_t> sinceEnd{}; ///< The units since it finished, or since an endless clip first lapped.
};

/// A playhead's place, as the clip that it names now has it: a time past the end, as a hot reload may leave, is wrapped
/// or clamped. The passes of a clip lie end to end, and reverse play starts at the end of the last.
///
/// Forward, a pass covers [0, length), and backward (0, length].
class ClipCursor {
public:
    KINEO_DETAIL_INLINE ClipCursor(const RigPlayhead& head, const CompiledRigClip& clip)
        : clip_{clip}, length_{clip.duration}, passes_{clip.passes}, time_{head.time}, pass_{head.pass},
          backward_{head.has(RigPlayhead::Backward)}, finished_{head.has(RigPlayhead::Finished)} {
        if (head.has(RigPlayhead::NoLoop) && passes_ == 0) passes_ = 1;
        if (head.has(RigPlayhead::Endless)) passes_ = 0;
        if (head.has(RigPlayhead::Finished | RigPlayhead::Unplayed)) {
            const bool atEnd = finished_ != backward_;
            time_ = atEnd ? length_ : 0;
            pass_ = atEnd ? passes_ : 0;
        }
        if (time_ > length_) time_ = passes_ == 0 && length_ != 0 ? time_ % length_ : length_;
        pass_ = std::min<std::int64_t>(pass_, passes_ == 0 ? 0 : passes_ - 1);
    }

    void store(RigPlayhead& head) const {
        head.time = static_cast<std::uint32_t>(time_);
        head.pass = static_cast<std::uint16_t>(pass_);
        head.set(RigPlayhead::Finished, finished_);
        if (finished_) head.fraction = 0;
    }

    ClipPoint point() const { return {static_cast<ClipTime>(time_), pass_ + 1 != passes_}; }
    bool endless() const { return passes_ == 0; }
    bool backward() const { return backward_; }

    /// Units from the start of the first pass.
    std::int64_t position() const { return pass_ * length_ + time_; }

    /// The position at which it finishes, if it ever does.
    std::int64_t span() const { return endless() ? INT64_MAX : passes_ * length_; }

    /// Units to the end of this pass.
    std::int64_t room() const { return backward_ ? time_ : length_ - time_; }

    /// Jumps to a position, which is wrapped into an endless clip and clamped into any other.
    void seek(std::int64_t position) {
        finished_ = false;
        if (length_ == 0) return;
        if (!endless()) position = std::clamp<std::int64_t>(position, 0, span());
        const std::int64_t passes = passesBefore(position);
        pass_ = endless() ? 0 : std::clamp<std::int64_t>(passes, 0, passes_ - 1);
        time_ = position - (endless() ? passes : pass_) * length_;
    }

    /// Tells `listener` of each cue at the present time.
    template <class Listener> void enter(Listener& listener) const { fire(time_, time_, listener); }

    /// Plays `distance` units. It tells `listener` of each cue `reached`, when it has `lapped` and when it `finished`.
    /// The update goes on for `later` more units, and only its last `maxLaps` are told. With `entering`, the cues at
    /// the present time come first.
    template <class Listener>
    ClipMove move(std::int64_t distance, std::int64_t later, bool entering, Listener& listener) {
        ClipMove moved;
        if (endless() && length_ != 0 && distance > 0 && distance >= room()) moved.sinceEnd = distance - room();
        const bool skipped = skipLaps(distance, later, moved, listener);
        if (entering && !skipped) enter(listener);
        if (length_ == 0 && endless()) return moved;
        while (distance > 0 || length_ == 0) {
            const std::int64_t step = std::min<std::int64_t>(distance, room());
            backward_ ? fire(time_ - step, time_ - 1, listener) : fire(time_ + 1, time_ + step, listener);
            time_ += backward_ ? -step : step;
            distance -= step;
            if (room() > 0) break;
            if (onLastPass() || length_ == 0) {
                finished_ = true;
                moved.sinceEnd = distance;
                listener.finished();
                break;
            }
            moved.laps += backward_ ? -1 : 1;
            pass_ += endless() ? 0 : backward_ ? -1 : 1;
            time_ = length_ - time_;
            listener.lapped();
            enter(listener);
        }
        return moved;
    }

    /// Units to the next time at which the clip may start another, or to the end of the pass. There must be such times.
    std::int64_t toHandover() const {
        const std::vector<ClipTime>& times = clip_.handovers;
        const auto next =
            std::partition_point(times.begin(), times.end(), [&](ClipTime at) { return at < time_ + !backward_; });
        if (backward_) return next == times.begin() ? room() : time_ - *(next - 1);
        return next == times.end() ? room() : *next - time_;
    }

private:
    /// The whole passes before a position, rounded down. The clip has a length.
    std::int64_t passesBefore(std::int64_t position) const {
        if (backward_) --position;
        return position / length_ - (position % length_ < 0 ? 1 : 0);
    }

    bool onLastPass() const { return !endless() && pass_ == (backward_ ? 0 : passes_ - 1); }

    /// Jumps over what comes before the last `maxLaps` of the update. Returns whether there was any.
    template <class Listener>
    bool skipLaps(std::int64_t& distance, std::int64_t later, ClipMove& moved, Listener& listener) {
        const std::int64_t toFinish = backward_ ? position() : span() - position();
        const std::int64_t played = endless() ? distance + later : std::min<std::int64_t>(distance + later, toFinish);
        if (length_ == 0 || played <= maxLaps * length_) return false;
        const std::int64_t skipped = std::min<std::int64_t>(played - maxLaps * length_, distance);
        const std::int64_t target = position() + (backward_ ? -skipped : skipped);
        moved.laps = passesBefore(target) - pass_;
        if (moved.laps != 0) listener.skippedLaps();
        seek(target);
        distance -= skipped;
        return true;
    }

    /// The cues from `first` to `last`, both included, in the order of play.
    template <class Listener> void fire(std::int64_t first, std::int64_t last, Listener& listener) const {
        const auto& cues = clip_.cues;
        const auto begin = std::partition_point(cues.begin(), cues.end(), [&](auto& cue) { return cue.time < first; });
        const auto end = std::partition_point(begin, cues.end(), [&](auto& cue) { return cue.time <= last; });
        for (std::ptrdiff_t done = 0; done < end - begin; ++done)
            listener.reached(backward_ ? end[-1 - done] : begin[done]);
    }

    const CompiledRigClip& clip_;
    std::int64_t length_, passes_, time_, pass_;
    bool backward_, finished_;
};

/// Jumps a playhead to a time from the start of its clip, which may be unknown as yet. The cues at that time fire
/// next only if it is `entering`.
inline void seekPlayhead(RigPlayhead& head, const CompiledRigClip* clip, Time time, bool entering = false) {
    head.set(RigPlayhead::Unplayed | RigPlayhead::Finished, false);
    head.set(RigPlayhead::Entering, entering);
    head.fraction = head.pass = 0;
    head.time = static_cast<std::uint32_t>(std::clamp<std::int64_t>(time.units(), 0, INT32_MAX));
    if (clip == nullptr) return;
    ClipCursor cursor{head, *clip};
    cursor.seek(time.units());
    cursor.store(head);
}

/// The root motion of a playhead, with the clip that it mixes in.
struct RootTrack {
    const CompiledRigClip& clip;
    const CompiledRigClip* other;
    float mix;
    float weight;

    /// The travel from one point to another, `laps` passes on. Each point is rounded on its own, so the steps of any
    /// slicing add up to the same.
    Travel between(ClipPoint from, ClipPoint to, std::int64_t laps) const {
        const Travel direct = at(to) - at(from);
        if (laps == 0) return direct;
        const Travel lap = at({clip.duration, true}) - at({0, true});
        return direct + Travel{repeated(lap.x, laps), repeated(lap.y, laps)};
    }

private:
    static std::int64_t whole(double units) {
        constexpr double largest = 0x1p52;
        return static_cast<std::int64_t>(units > -largest ? (units < largest ? units : largest) : -largest);
    }

    static std::int64_t repeated(std::int64_t units, std::int64_t laps) {
        return whole(static_cast<double>(units) * static_cast<double>(laps));
    }

    static Float4 rootOf(const CompiledRigClip& of, ClipPoint point) {
        return of.rootPosition ? valueAt(*of.rootPosition, point, of.duration) : Float4{};
    }

    Travel at(ClipPoint point) const {
        Float4 root = rootOf(clip, point);
        point.time = other ? inPhase(point.time, clip.duration, other->duration) : 0;
        if (other) root = root + (rootOf(*other, point) - root) * mix;
        root = root * weight;
        return {whole(root[0] * Travel::perPixel), whole(root[1] * Travel::perPixel)};
    }
};

} // namespace kineo::detail
