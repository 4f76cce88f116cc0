// What the clip player knows of a clip, and of an entity that plays one.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/core/fields.hpp>
#include <kineo/playback/detail/cue_list.hpp>
#include <kineo/playback/detail/travel.hpp>
#include <kineo/playback/detail/visit_playhead.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace kineo::detail {

/// A flipbook's clip or a rig's.
struct Clip {
    Name name;
    Course course;
    CueList cues;
    std::vector<std::int64_t> frameStarts; ///< Of a flipbook: the time of each frame, and then of the end.
    float frameRate = 0;                   ///< Of a rig, whose frames serve only cancel windows.

    std::int64_t startOf(int frame) const { return frameStarts[static_cast<std::size_t>(frame)]; }

    /// A frame covers [start, end). Times outside the clip give its first and its last.
    int frameAt(std::int64_t time) const {
        if (cues.framed)
            return static_cast<int>(std::upper_bound(frameStarts.begin() + 1, frameStarts.end() - 1, time) -
                                    frameStarts.begin()) -
                   1;
        const auto units = static_cast<double>(larger(smaller(time, course.length - 2), 0));
        return static_cast<int>((units + 0.5) * frameRate / Time::unitsPerSecond); // half a unit makes up for rounding
    }
};

/// What stands for `costume/clip`, since two names cannot be joined.
constexpr Name costumeKey(Name costume, Name clip) {
    return std::bit_cast<Name>((std::rotl(costume.hash(), 29) * scatter + clip.hash()) | digestBit);
}

/// Calls `visit(key)` for each way to read the name of a clip as `costume/clip`.
void eachCostumeKey(std::string_view name, auto visit) {
    for (std::size_t slash = 0; (slash = name.find('/', slash + 1)) != name.npos;)
        visit(costumeKey(name.substr(0, slash), name.substr(slash + 1)));
}

/// A clip that is being played, with the speed and the loop that it was given. Both end with it.
struct ClipHead : Playhead {
    static constexpr unsigned loopFlags = Once | Endless, watchFlags = Watched | Traced;

    Name clip{};
    float speed = 1;
};

void visitFields(const ClipHead& head, auto& field) {
    field("clip", head.clip);
    field("speed", head.speed);
    visitPlayhead(head, field);
}

/// A head together with its clip, and with what its entity's component says. That applies on top.
struct Seat : ClipHead {
    const Clip* asset = nullptr; ///< Null while the clip is unknown.
    float entitySpeed = 1;
    bool entityLoops = true, enabled = true;
    bool rewritten = false; ///< The game has replaced or replayed the clip by a write that is yet to be taken up.
    std::uint8_t layer = 0;

    float pace() const { return speed * entitySpeed; }

    /// The clip must be known.
    KINEO_DETAIL_INLINE Course course() const {
        const Course& own = asset->course;
        const bool loops = (own.endless() || has(Endless)) && entityLoops && !has(Once);
        const int passes = loops ? 0 : own.endless() || (has(Endless) && has(Once)) ? 1 : own.passes;
        return {own.length, passes, loops ? own.loopStart : 0};
    }

    /// The frame on show. After a turn on the border of two, that is still the one that it has yet to leave.
    int frame() const {
        const bool leaving = has(Entering) && !has(Placed | Unplayed);
        return asset->frameAt(time - (has(Backward) != leaving ? 1 : 0));
    }

    /// Follows the sign of the speed, and makes the playhead a place in its clip.
    KINEO_DETAIL_INLINE void settle() {
        const float signedPace = pace();
        if ((has(Backward) ? signedPace > 0 : signedPace < 0) && !has(Finished | Locked) && isFinite(signedPace))
            turn();
        if (asset) fit(*this, course());
    }

    /// Goes to the start of a frame, as seen in the direction of play. Its events fire when it is next played.
    void jump(int index) {
        time = asset->startOf(index + (has(Backward) ? 1 : 0));
        fraction = 0;
        set(Unplayed | Finished | Waiting, false);
        set(Placed | Entering);
    }

private:
    void turn() {
        const int shown = asset && asset->cues.framed ? frame() : -1;
        set(Backward, !has(Backward));
        if (has(Unplayed)) return set(Entering);
        if (shown < 0) return;
        if (has(Placed)) return jump(shown);
        const bool onBorder = time != 0 && asset->startOf(asset->frameAt(time)) == time;
        if (onBorder) set(Entering, !has(Entering));
    }
};

/// The kinds of the notices of clips.
struct ClipNotices {
    enum Kind : std::uint8_t { Event, Lap, Finish, NestedEvent };
};

/// A clip to play.
struct ClipRequest {
    Name clip{};
    std::optional<float> speed{}; ///< None: 1 for another clip, and as it was for the same one.
    unsigned chosen = 0;          ///< The flags of the playhead that this decides. The others stay, or start clear.
    unsigned flags = 0;           ///< Those of them that are on.
    bool restart = false;         ///< It rewinds the same clip too.
    bool keepPhase = false;       ///< Without `restart`, another clip starts as far through as the old one was.
    bool announce = false;        ///< The cues at the start are queued now, and not in the next update.
    bool carries = false;         ///< With `announce`, it also gets the time that the old clip has waited for.

    bool resumes = true;          ///< It ends a pause.
    std::optional<float> phase{}; ///< With `restart`, how far through a loop starts, from 0 to 1.

    // Only rigs have a use for the rest.
    std::uint8_t layer = 0;
    Time fade{};
    std::optional<float> weight{};
    std::optional<Name> mask{};
    std::optional<bool> additive{};
    std::optional<float> mix{}; ///< Set by an animator: the weight of `mixClip`, from 0 to 1.
    Name mixClip{};             ///< Set for a 1D blend: the stop above `clip`, or `clip` itself.
    float mixSpeed = 1;

    /// True makes any clip endless, and false plays an endless one once.
    void chooseLoop(std::optional<bool> loop) {
        if (loop) chosen |= ClipHead::loopFlags, flags |= *loop ? Endless : Once;
    }
};

/// The frames that playback was on during an update: a run, and a second one if it wrapped around. Ends are included.
struct FrameRuns {
    struct Run {
        int first = INT32_MAX, last = -1;
    };

    std::array<Run, 2> runs{};

    static constexpr FrameRuns only(int frame) { return {{{{frame, frame}}}}; }

    constexpr bool touches(int low, int high) const {
        return (runs[0].first <= high && low <= runs[0].last) || (runs[1].first <= high && low <= runs[1].last);
    }

    constexpr void add(bool wrapped, int frame) {
        Run& run = runs[wrapped ? 1 : 0];
        run = {smaller(run.first, frame), larger(run.last, frame)};
    }
};

/// What an animator asks about a clip.
struct ClipProgress {
    bool ended = false; ///< A one-shot has finished, a loop ended a lap in this update, or nothing is playing.
    FrameRuns frames{};
};

} // namespace kineo::detail
