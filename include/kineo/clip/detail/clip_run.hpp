// One stretch of playback on one entity. A flipbook or a rig hands it each of its playheads.
#pragma once

#include <kineo/clip/detail/clip.hpp>
#include <kineo/core/detail/extremes.hpp>
#include <kineo/ecs/detail/context.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace kineo::detail {

/// What the update under way has done to an entity's clip on layer 0.
struct ClipTrace {
    FrameRuns frames{};     ///< Only if it is `Traced`.
    Time held{};            ///< The time that went on hit-stop.
    Time spent{};           ///< How much of its span a timeline has had it play.
    Time late{};            ///< How long ago it came to the end at which it waits.
    std::int64_t spare = 0; ///< The distance that it would have gone in that time.
    Time owed{};            ///< The time that has come since.
    bool ended = false;     ///< It is `Watched`, and has finished or ended a lap.
    bool wrapped = false;   ///< Its frames have gone round.
    bool finished = false;  ///< It waits at its finish, where no cue can follow.
    bool waiting = false;
    bool directed = false; ///< A timeline has played all of its span.
};

/// The part of one playhead in a run.
struct Voice {
    bool heard = true;                           ///< It is the newest of its layer, so its cues fire.
    const RootPath* path = nullptr;              ///< Set if it moves the root.
    std::vector<const void*>* actions = nullptr; ///< Gets the data of the actions that it reaches.
    Name nestedIn{};                             ///< The path of the slot, for a nested rig.
    bool muted = false;                          ///< Only its actions count.

    /// In a blend, the clips whose cues fire in this lap and in later ones, in phase. Null: the playhead's own.
    const Clip *speaker = nullptr, *nextSpeaker = nullptr;
};

/// How a run differs from plain playback.
struct RunStyle {
    std::optional<std::uint8_t> layer{}; ///< Only this one moves. Nested rigs go with layer 0.
    float forcedPace = 0;                ///< 1 or -1: all go at this pace, whatever their speeds and pauses.
    bool silent = false;                 ///< Nothing fires.
    bool finishes = true;                ///< Off: a finish is not told.
    bool moves = true;                   ///< The root follows.
};

template <class = void> class BasicClipRun {
public:
    /// `known` is the entity's trace so far.
    KINEO_DETAIL_INLINE BasicClipRun(Entity owner, const RunStyle& how, Channel& channel, const ClipTrace* known)
        : entity{owner}, style{how}, notices{channel} {
        if (known) trace = *known;
    }

    const Entity entity;
    RunStyle style;
    Channel& notices;
    ClipTrace trace;
    Travel travel;
    bool traced = false; ///< The trace has changed.

    /// Whether layer 0, whose newest playhead is `base`, and the nested rigs play this slice of the time.
    bool baseRuns(const Playhead& base, Time slice) {
        if (style.forcedPace != 0 || !base.has(Waiting | Locked)) return true;
        if (!base.has(Waiting)) return false;
        trace.owed += slice;
        trace.waiting = traced = true;
        return false;
    }

    /// The rate at which a playhead goes. It is steered first if the pace is forced.
    std::uint32_t rateFor(Seat& head) const {
        if (style.forcedPace == 0) return head.has(Paused) ? 0 : rateOf(head.pace());
        if (!head.has(Finished)) head.set(Backward, style.forcedPace < 0);
        if (head.asset) fit(head, head.course());
        return normalRate;
    }

    /// Plays `slice` on one playhead. The update goes on for `later` after it. Returns the count of laps, which is
    /// negative in reverse.
    KINEO_DETAIL_INLINE std::int64_t play(Seat& head, Time slice, Time later, const Voice& voice) {
        if (!head.asset || head.has(Finished | (style.forcedPace == 0 ? Paused : 0U))) return 0;
        const std::uint32_t rate = rateFor(head);
        const bool base = voice.heard && head.layer == 0, watched = base && head.has(Watched) && style.forcedPace == 0;
        const std::int64_t distance =
            scaleTime(slice, rate, head.fraction) + (base ? std::exchange(trace.spare, 0) : 0);
        const std::uint32_t fraction = head.fraction;
        std::uint32_t unused = 0;
        const std::int64_t after = watched && !trace.ended ? Legs::never
                                   : style.silent          ? Legs::unending
                                                           : smaller(scaleTime(later, rate, unused), Legs::unending);

        const Course course = head.course();
        std::int64_t laps = 0;
        for (Legs legs{head, course, distance, after}; const auto leg = legs.next();) {
            if (voice.heard) tell(head, *leg, voice, laps + leg->skipped == 0 ? voice.speaker : voice.nextSpeaker);
            laps += leg->skipped + (leg->end == Leg::Lap ? 1 : 0);
            if (voice.path && style.moves) travel = travel.plus(voice.path->travelOn(*leg, course));
            if (base && head.has(Traced)) traceFrames(*head.asset, *leg);
            const bool exitTime = leg->end == Leg::Lap ? course.endless() && !trace.ended : leg->end == Leg::Finish;
            if (!watched || !exitTime) continue;

            // Its animator may leave here, so nothing of the next lap is played until that has decided.
            head.set(Waiting | (leg->end == Leg::Lap ? Placed : 0U));
            trace.finished = leg->end == Leg::Finish;
            trace.spare = legs.left();
            trace.late = unscaleTime(legs.left(), fraction, larger(rate, 1));
            trace.ended = trace.waiting = traced = true;
            break;
        }
        return head.has(Backward) ? -laps : laps;
    }

private:
    /// The same stretch of another clip. Times round up, so that a blend which changes its clip repeats no cue.
    static Leg inPhase(Leg leg, std::int64_t length, std::int64_t other) {
        for (std::int64_t* time : {&leg.from, &leg.to}) {
            if (*time != 0) *time = std::clamp<std::int64_t>(((*time + 1) * other - 1) / length, 0, other);
        }
        return leg;
    }

    KINEO_DETAIL_INLINE void tell(const Seat& head, const Leg& leg, const Voice& voice, const Clip* speaker) {
        const Clip& clip = speaker ? *speaker : *head.asset;
        const bool silent = style.silent || voice.muted;
        if (!clip.cues.empty()) {
            Notice notice{entity,     voice.nestedIn.empty() ? ClipNotices::Event : ClipNotices::NestedEvent,
                          head.layer, speaker ? clip.name : head.clip,
                          nullptr,    voice.nestedIn};
            const Leg spoken = speaker ? inPhase(leg, head.asset->course.length, clip.course.length) : leg;
            for (const Cue& cue : clip.cues.on(spoken, head.has(Locked))) {
                notice.data = cue.data;
                if (cue.action) voice.actions->push_back(cue.data);
                if (!cue.action && !silent) notices.push(notice);
            }
        }
        const bool laps = leg.end == Leg::Lap;
        if ((laps || (leg.end == Leg::Finish && style.finishes)) && !silent && voice.nestedIn.empty())
            notices.push({entity, laps ? ClipNotices::Lap : ClipNotices::Finish, head.layer, head.clip});
    }

    /// A frame whose time ran out exactly as the update ended is over, so a window of n ticks spans n updates.
    void traceFrames(const Clip& clip, const Leg& leg) {
        const std::int64_t behind = leg.backward ? 1 : 0, step = leg.backward ? -1 : 1;
        const int from = clip.frameAt(leg.from - behind), to = clip.frameAt(leg.to - behind);
        const bool justLeft = leg.end == Leg::Spent && to != from && clip.frameAt(leg.to - behind - step) == from;
        if (!justLeft || trace.wrapped) trace.frames.add(trace.wrapped, from);
        trace.frames.add(trace.wrapped, leg.end == Leg::Lap ? clip.frameAt(leg.to - behind - step) : to);
        trace.wrapped = trace.wrapped || leg.end == Leg::Lap;
        traced = true;
    }
};

using ClipRun = BasicClipRun<>;

} // namespace kineo::detail
