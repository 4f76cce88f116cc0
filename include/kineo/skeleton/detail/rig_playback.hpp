// The rules of playback for a whole skeleton: layers, fades, actions and root motion. Nothing here needs a registry.
#pragma once

#include <kineo/skeleton/detail/nested_rigs.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Memory that playback reuses from one skeleton to the next.
struct RigScratch {
    RigPoses poses;
    std::vector<ReachedAction> actions;
};

/// What an animator may ask about the newest clip of layer 0, after some time was played.
struct BaseOutcome {
    ClipTime from = 0, to = 0;     ///< Where playback began and ended, within a pass.
    std::int64_t laps = 0;         ///< Negative in reverse.
    std::optional<Time> overrun{}; ///< The time since it finished, or since an endless clip first ended a lap.
    Travel afterLap{};             ///< The root motion since that lap.
};

/// The usual update: one clip runs forward, and reaches neither a cue nor its end. Returns false, having changed
/// nothing, if that is not the case. `RigPlayback::play` gives the same result.
KINEO_DETAIL_INLINE bool playQuietly(Skeleton& skeleton, const CompiledRig& rig, Time dt) {
    constexpr unsigned harmless = RigPlayhead::NoLoop | RigPlayhead::Endless | RigPlayhead::Driven;
    if (skeleton.internal.playheads.size() != 1 || rig.nests) return false;
    RigPlayhead& head = skeleton.internal.playheads[0];
    if (head.has(~harmless) || head.fading() || head.pass != 0 || head.nested()) return false;
    const CompiledRigClip* clip = rig.findClip(head.clip, head.clipHint);
    const float speed = head.speed * skeleton.speed;
    if (clip == nullptr || !(speed >= 0) || !isFinite(speed)) return false;

    std::uint32_t fraction = head.fraction;
    const std::int64_t time = head.time + (speed == 1 ? dt.units() : scaleTime(dt, rateOf(speed), fraction));
    const auto next = std::partition_point(clip->cues.begin(), clip->cues.end(),
                                           [&](const RigCue& cue) { return cue.time <= std::int64_t{head.time}; });
    if (time >= (next == clip->cues.end() ? clip->duration : next->time)) return false;
    head.time = static_cast<std::uint32_t>(time);
    head.fraction = static_cast<std::uint16_t>(fraction);
    return true;
}

/// Plays one skeleton for one call. `Host` is the `Rigs` of `NestedUpdate`. It also hears of each `event`, `lap` and
/// `finish` of the newest clip of a layer, and has `reportUnknownClip` and `reportBadSpeed`.
template <class Host> class RigPlayback {
public:
    RigPlayback(Skeleton& skeleton, const CompiledRig& rig, RigScratch& scratch, Host host, bool rootMotion)
        : skeleton_{skeleton}, heads_{skeleton.internal.playheads}, rig_{rig}, scratch_{scratch}, host_{host},
          rootMotion_{rootMotion} {}

    Travel travel{};     ///< The root motion so far.
    BaseOutcome base{};  ///< Filled in only if an animator watches the playhead.
    bool silent = false; ///< The host hears nothing.

    /// Whether `base` was filled in.
    bool watched() const { return noted_; }

    /// Plays `dt` on every playhead that is not `Held`. It is cut wherever something starts, so that what starts gets
    /// the same share of the time under any slicing.
    void play(Time dt) {
        if (rig_.nests || rig_.chains || rootMotion_) return playInCuts(dt);
        playSlice(dt, {});
        if (!scratch_.actions.empty() || (!heads_.empty() && heads_[heads_.size() - 1].nested())) carryOut();
    }

    /// `play`, for the playheads that `moves(head)` picks, and any that they start.
    template <class Moves> void playOnly(Time dt, Moves moves) {
        for (RigPlayhead& head : heads_) head.set(RigPlayhead::Held, !moves(head));
        play(dt);
        for (RigPlayhead& head : heads_) head.set(RigPlayhead::Held, false);
    }

    /// Plays `distance` units on the newest playhead of a layer, whatever its speed. Negative is backward.
    void shift(RigPlayhead& head, const CompiledRigClip& clip, std::int64_t distance) {
        const bool backward = head.has(RigPlayhead::Backward);
        head.set(RigPlayhead::Backward, distance == 0 ? backward : distance < 0);
        move(static_cast<std::size_t>(&head - heads_.begin()), clip, distance < 0 ? -distance : distance, 0, {});
        if (!head.has(RigPlayhead::Finished)) head.set(RigPlayhead::Backward, backward);
        head.set(RigPlayhead::Requested, false);
    }

    /// Carries out the actions that were reached, and brings the nested rigs up to date. `started` is a clip that the
    /// skeleton has just started. Returns whether an action has started another.
    bool carryOut(Name started = {}) {
        bool chained = false;
        for (const auto& [action, path, layer] : scratch_.actions) {
            if (!path.empty() || !action->slot.empty()) continue;
            started = action->clip;
            chained = true;
            RigPlayhead next = successorOn(heads_, layer, started);
            if (const RigPlayhead* before = newestOf(heads_, layer)) next.speed = before->speed;
            startPlayhead(skeleton_, next, rig_.findClip(started)->source->fade);
        }
        NestedUpdate<Host>{skeleton_, scratch_.poses, host_, scratch_.actions}.run(rig_, started);
        scratch_.actions.clear();
        return chained;
    }

private:
    /// While a layer fades, root motion takes its weights from the middle of each of this many steps.
    static constexpr std::int64_t fadeSteps = 16;

    /// Passes on what a `ClipCursor` meets.
    struct Listener {
        RigPlayback& playback;
        const RigPlayhead& head;
        bool newest;
        bool afterLap; ///< An exit time has come in this update, so an animator may yet leave before what follows.
        bool loops;    ///< The end of a lap is an exit time.

        bool heard() const { return newest && !playback.silent; }

        void reached(const RigCue& cue) const {
            if (cue.event && heard()) playback.host_.event(head, *cue.event, afterLap);
            if (cue.action == nullptr || !newest) return;
            if (cue.action->slot.empty() && head.has(RigPlayhead::Driven | RigPlayhead::Backward)) return;
            playback.scratch_.actions.push_back({cue.action, head.nested() ? head.scope : Name{}, head.layer});
        }
        void lapped() {
            if (heard()) playback.host_.lap(head, afterLap);
            afterLap = loops;
        }
        void skippedLaps() { afterLap = loops; }
        void finished() const {
            if (heard()) playback.host_.finish(head);
        }
    };

    const CompiledRigClip* clipOf(RigPlayhead& head) {
        const CompiledRig* rig = head.nested() ? host_.find(head.other) : &rig_;
        const CompiledRigClip* clip = rig ? rig->findClip(head.clip, head.clipHint) : nullptr;
        if (clip) head.clipHint = static_cast<std::uint8_t>(clip - rig->clips.data());
        if (clip == nullptr && rig && !head.clip.empty()) host_.reportUnknownClip(*rig, head.clip);
        return clip;
    }

    /// Clips that chain in a circle would make a huge `dt` costly, so after `maxLaps` chains the rest of it is dropped.
    void playInCuts(Time dt) {
        constexpr int mostCuts = 4096;
        if (rig_.nests) carryOut();
        std::int64_t chains = 0;
        for (int cuts = 0; cuts == 0 || (dt > Time{} && chains < maxLaps); ++cuts) {
            const Time slice = cuts < mostCuts ? untilCut(dt) : dt;
            dt -= slice;
            playSlice(slice, dt);
            chains += carryOut() ? 1 : 0;
        }
    }

    static std::int64_t fadeStepOf(const RigPlayhead& head) { return head.fadeTime * fadeSteps / head.fadeLength; }

    Time untilCut(Time dt) {
        std::int64_t soonest = dt.units();
        for (std::size_t place = 0; place < heads_.size(); ++place) {
            RigPlayhead& head = heads_[place];
            if (!isNewest(heads_, place) || head.has(RigPlayhead::Held)) continue;
            if (head.fading() && skeleton_.speed != 0) {
                const std::int64_t end = ((fadeStepOf(head) + 1) * head.fadeLength + fadeSteps - 1) / fadeSteps;
                soonest = std::min<std::int64_t>(soonest, end - head.fadeTime);
            }
            const CompiledRigClip* clip = head.has(RigPlayhead::Finished) ? nullptr : clipOf(head);
            if (clip == nullptr || clip->handovers.empty()) continue;
            if (head.has(RigPlayhead::Entering)) return {};
            const std::uint32_t rate = rateOf(steer(head, skeleton_.speed));
            if (rate == 0 || clip->duration == 0) continue;
            const ClipCursor cursor{head, *clip};
            const std::int64_t units = std::max<std::int64_t>(cursor.toHandover(), 1);
            const std::int64_t next = ((units << rateBits) - head.fraction + rate - 1) / rate;
            const std::int64_t untold = dt.units() - unscaleTime(maxLaps * clip->duration, 0, rate).units();
            soonest = std::min<std::int64_t>(soonest, cursor.endless() ? std::max<std::int64_t>(next, untold) : next);
        }
        return Time::fromUnits(soonest);
    }

    /// The update goes on for `later` after this slice.
    void playSlice(Time slice, Time later) {
        bool fades = false;
        for (std::size_t place = 0; place < heads_.size(); ++place) {
            RigPlayhead& head = heads_[place];
            if (head.has(RigPlayhead::Held)) continue;
            fades |= head.fading();
            head.set(RigPlayhead::Requested, false);
            const CompiledRigClip* clip = head.has(RigPlayhead::Finished) ? nullptr : clipOf(head);
            if (clip == nullptr) continue;
            const float speed = steer(head, skeleton_.speed);
            if (!isFinite(speed)) host_.reportBadSpeed();
            const std::uint32_t rate = rateOf(speed);
            std::uint32_t fraction = head.fraction;
            const std::int64_t distance = scaleTime(slice, rate, fraction);
            head.fraction = static_cast<std::uint16_t>(fraction);
            move(place, *clip, distance, rate, later);
        }
        if (fades && skeleton_.speed != 0) advanceFades(slice);
    }

    void move(std::size_t place, const CompiledRigClip& clip, std::int64_t distance, std::uint32_t rate, Time later) {
        RigPlayhead& head = heads_[place];
        ClipCursor cursor{head, clip};
        const ClipPoint from = cursor.point();
        const bool newest = isNewest(heads_, place), entering = head.has(RigPlayhead::Entering);
        const bool watched =
            newest && head.layer == 0 && head.has(RigPlayhead::WatchedExit | RigPlayhead::WatchedFrames);
        Listener listener{*this, head, newest, watched && base.overrun, watched && cursor.endless()};
        std::uint32_t fraction = head.fraction;
        const ClipMove moved = cursor.move(distance, scaleTime(later, rate, fraction), entering, listener);
        if (watched) note(head, from.time, cursor.point().time, moved, rate, later);
        if (rootMotion_ && head.layer == 0) moveRoot(place, clip, from, cursor, moved, watched);
        head.set(RigPlayhead::Entering | (distance != 0 ? RigPlayhead::Unplayed : 0), false);
        cursor.store(head);
    }

    void note(const RigPlayhead& head, ClipTime from, ClipTime to, const ClipMove& moved, std::uint32_t rate,
              Time later) {
        if (!std::exchange(noted_, true)) base.from = from;
        base.to = to;
        base.laps += moved.laps;
        if (moved.sinceEnd && !base.overrun)
            base.overrun = later + (rate == 0 ? Time{} : unscaleTime(*moved.sinceEnd, head.fraction, rate));
    }

    void moveRoot(std::size_t place, const CompiledRigClip& clip, ClipPoint from, const ClipCursor& cursor,
                  const ClipMove& moved, bool watched) {
        const RigPlayhead& head = heads_[place];
        if (!rig_.covers(rig_.maskOf(head.scope), rig_.root)) return;
        const RigPlayhead* newest = newestOf(heads_, 0);
        const float fade =
            newest && newest->fading() ? static_cast<float>(2 * fadeStepOf(*newest) + 1) / (2 * fadeSteps) : 1;
        const RootTrack track{clip, head.mix > 0 ? rig_.findClip(head.other) : nullptr, clampedToUnit(head.mix),
                              times(shareOf(heads_, place, fade), clampedToUnit(head.weight))};
        const Travel step = track.between(from, cursor.point(), moved.laps);
        travel = travel + step;
        if (!watched || !cursor.endless() || base.laps == 0) return;
        const bool lappedBefore = base.laps != moved.laps;
        const ClipPoint lapEnd{cursor.backward() ? 0 : clip.duration, true};
        base.afterLap = base.afterLap + (lappedBefore ? step : step - track.between(from, lapEnd, 0));
    }

    void advanceFades(Time slice) {
        for (std::size_t place = heads_.size(); place-- > 0;) {
            RigPlayhead& head = heads_[place];
            if (!head.fading() || head.has(RigPlayhead::Held) || !isNewest(heads_, place)) continue;
            const std::int64_t time = head.fadeTime + slice.units();
            if (time < head.fadeLength) {
                head.fadeTime = static_cast<std::uint32_t>(time);
            } else {
                const std::size_t stays = head.clip.empty() ? 0 : 1;
                place = place + 1 - endFade(heads_, place) - stays;
            }
        }
    }

    Skeleton& skeleton_;
    RigPlayheads& heads_;
    const CompiledRig& rig_;
    RigScratch& scratch_;
    Host host_;
    bool rootMotion_;
    bool noted_ = false;
};

} // namespace kineo::detail
