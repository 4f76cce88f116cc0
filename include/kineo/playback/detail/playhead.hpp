// Moving through time. Clips, rigs and timelines all play by these rules, and `Legs` is the only code that wraps.
//
// Times are in units of `Time`.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/playback/detail/clock.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace kineo::detail {

/// The shape of what is played. Its passes lie end to end, and reverse play starts at the end of the last.
struct Course {
    std::int64_t length = 0;
    int passes = 1;             ///< 0 is for ever.
    std::int64_t loopStart = 0; ///< Later passes of an endless course begin here.
    bool pingPong = false;      ///< Every other pass of an endless course runs the other way.

    constexpr bool endless() const { return passes == 0; }
};

/// The bits of a playhead's status.
enum PlayFlag : unsigned {
    Unplayed = 1 << 0, ///< It is at whichever end its direction starts from.
    Entering = 1 << 1, ///< The cues at its present time have yet to fire.
    Placed = 1 << 2,   ///< It was put on a frame, and has not moved since.
    Backward = 1 << 3,
    Finished = 1 << 4, ///< It holds the end of its last pass.
    Paused = 1 << 5,
    Once = 1 << 6,     ///< An endless clip plays once.
    Endless = 1 << 7,  ///< It loops, whatever the clip says.
    Driven = 1 << 8,   ///< The game has not picked the clip itself, so the clip's own actions start no other.
    Watched = 1 << 9,  ///< An animator may leave at the end of the clip or of a lap.
    Traced = 1 << 10,  ///< An animator reads which frames were played.
    Waiting = 1 << 11, ///< It stands still until its animator has decided, and then makes up for the time.
    Locked = 1 << 12,  ///< It shows the time of a timeline, and so covers [0, length) in both directions.
};

/// A place on a course. Forward, a pass covers [0, length), and backward (0, length].
struct Playhead {
    /// For dumps and state files. The bits past these are free for whoever stores a playhead.
    static constexpr std::string_view statusNames =
        "unplayed entering placed backward finished paused once endless driven watched traced waiting locked";

    std::int64_t time = 0;      ///< Into this pass.
    std::uint32_t fraction = 0; ///< Of a unit, as `scaleTime` keeps it.
    std::uint16_t pass = 0;     ///< On an endless course it is 0, or 1 on the way back of a ping-pong.
    std::uint16_t status = Unplayed | Entering;

    constexpr bool has(unsigned flags) const { return (status & flags) != 0; }
    constexpr void set(unsigned flags, bool on = true) {
        status = static_cast<std::uint16_t>(on ? status | flags : status & ~flags);
    }

    /// The time from the start of the first pass.
    constexpr std::int64_t position(const Course& course) const { return pass * course.length + time; }

    /// Goes to the end of the course, or to its start.
    constexpr void putAtEnd(const Course& course, bool last) {
        time = last ? course.length : 0;
        pass = static_cast<std::uint16_t>(last && !course.endless() ? course.passes - 1 : 0);
    }
};

/// A stretch of one pass, in one direction.
struct Leg {
    enum End : std::uint8_t { Spent, Stop, Lap, Finish };

    std::int64_t from = 0, to = 0;
    bool backward = false;
    bool opens = false;       ///< The cues at `from` fire too.
    bool lastPass = false;    ///< No pass lies after this one.
    End end = Spent;          ///< Why it goes no further.
    std::int64_t skipped = 0; ///< Whole laps that came before it, and whose cues are dropped.
};

/// Moves a playhead by a distance, and gives the legs that it travels. The caller may stop after any leg.
///
///     for (Legs legs{head, course, distance}; const auto leg = legs.next();) ...
class Legs {
public:
    /// Laps are skipped until at most `maxLaps` are left of the update, which goes on for `later` after this
    /// distance. With a `later` of `never` none is skipped, and with `unending` all are.
    static constexpr std::int64_t never = -(std::int64_t{1} << 62), unending = std::int64_t{1} << 61;

    /// The journey ends at the first of the sorted `stops` that it reaches.
    constexpr Legs(Playhead& head, const Course& course, std::int64_t distance, std::int64_t later = 0,
                   std::span<const std::int64_t> stops = {})
        : head_{head}, course_{course.length, course.passes, course.loopStart, course.pingPong}, left_{distance},
          later_{stops.empty() ? later : never}, stops_{stops} {}

    /// The distance that is left after the last leg.
    constexpr std::int64_t left() const { return left_; }

    /// The distance to the end of the pass, in the direction of play. Backward, a loop leaves out its intro.
    static constexpr std::int64_t room(const Playhead& head, const Course& course) {
        if (!head.has(Backward)) return course.length - head.time;
        const bool inLoop = head.time >= course.loopStart + (head.has(Placed) ? 1 : 0);
        return head.time - (inLoop ? course.loopStart : 0);
    }

    KINEO_DETAIL_INLINE constexpr std::optional<Leg> next() {
        if (over_) return std::nullopt;
        const bool backward = head_.has(Backward);
        const std::int64_t skipped = left_ > course_.length ? skipLaps(backward) : 0;
        const std::int64_t space = room(head_, course_), reach = smaller(left_, space);
        Leg leg{head_.time,
                head_.time + (backward ? -reach : reach),
                backward,
                head_.has(Entering) && skipped == 0,
                head_.pass + 1 == course_.passes,
                Leg::Spent,
                skipped};

        const bool rests =
            (backward && left_ == space && head_.has(Locked)) || (course_.length == 0 && course_.endless());
        if (reach == space && !rests) leg.end = wrapsLeft(backward) == 0 ? Leg::Finish : Leg::Lap;
        if (!stops_.empty()) stopEarly(leg);

        left_ -= backward ? leg.from - leg.to : leg.to - leg.from;
        head_.time = leg.to;
        head_.set(Entering, false);
        if (leg.to != leg.from || skipped != 0) head_.set(Unplayed | Placed, false);
        if (leg.end == Leg::Finish) head_.set(Finished | Paused), head_.fraction = 0;
        if (leg.end == Leg::Lap) wrap(backward);
        over_ = leg.end != Leg::Lap;
        return Leg{leg.from, leg.to, backward, leg.opens, leg.lastPass, leg.end, skipped}; // a whole copy would stall
    }

private:
    constexpr std::int64_t wrapsLeft(bool backward) const {
        return course_.endless() ? unending : backward ? head_.pass : course_.passes - 1 - head_.pass;
    }

    constexpr void addPasses(std::int64_t count) {
        if (!course_.endless()) head_.pass = static_cast<std::uint16_t>(head_.pass + count);
    }

    constexpr void wrap(bool backward) {
        if (course_.pingPong) {
            head_.pass = head_.pass == 0;
            return head_.set(Backward, !backward);
        }
        head_.time = backward ? course_.length : course_.loopStart;
        head_.set(Entering);
        addPasses(backward ? -1 : 1);
    }

    /// Takes whole laps out of the distance, and counts them.
    constexpr std::int64_t skipLaps(bool backward) {
        const std::int64_t lap = course_.pingPong ? 2 * course_.length : course_.length - course_.loopStart;
        if (lap == 0 || head_.time < course_.loopStart || later_ == never) return 0;
        const std::int64_t possible = smaller(left_ / lap, wrapsLeft(backward));
        const std::int64_t untold = smaller((left_ + later_ - 1) / lap, wrapsLeft(backward)) + 1 - maxLaps;
        const std::int64_t laps = later_ == unending ? possible : std::clamp<std::int64_t>(untold, 0, possible);
        left_ -= laps * lap;
        addPasses(backward ? -laps : laps);
        return laps;
    }

    constexpr void stopEarly(Leg& leg) const {
        const std::int64_t passed = leg.opens ? 0 : 1;
        const auto stop = leg.backward ? std::ranges::upper_bound(stops_, leg.from - passed)
                                       : std::ranges::lower_bound(stops_, leg.from + passed);
        if (leg.backward ? stop == stops_.begin() || stop[-1] < leg.to : stop == stops_.end() || *stop > leg.to) return;
        leg.to = leg.backward ? stop[-1] : *stop;
        leg.end = Leg::Stop;
    }

    Playhead& head_;
    Course course_;
    std::int64_t left_, later_;
    std::span<const std::int64_t> stops_;
    bool over_ = false;
};

/// Jumps to a position that is not negative, which is wrapped into an endless course and clamped into any other.
/// Nothing fires there, and the direction stays.
constexpr void seek(Playhead& head, const Course& course, std::int64_t position) {
    const std::int64_t border = head.has(Backward) && position > 0 && !course.pingPong ? 1 : 0;
    Playhead moved;
    for (Legs legs{moved, course, position - border, Legs::unending}; legs.next();) continue;
    head = {smaller(moved.time + border, course.length), 0, moved.pass, head.status};
    head.set(Unplayed | Entering | Placed | Finished, false);
}

/// Makes any playhead a place on the course, as after a hot reload: its time is wrapped or clamped into it.
constexpr void fit(Playhead& head, const Course& course) {
    if (head.has(Unplayed | Finished)) return head.putAtEnd(course, head.has(Finished) != head.has(Backward));
    const int lastPass = course.pingPong ? 1 : larger(course.passes - 1, 0);
    head.pass = static_cast<std::uint16_t>(smaller(lastPass, head.pass));
    if (head.time <= course.length) return;
    Playhead wrapped = head;
    seek(wrapped, course, head.time);
    head.time = course.endless() && !course.pingPong ? wrapped.time : course.length;
}

} // namespace kineo::detail
