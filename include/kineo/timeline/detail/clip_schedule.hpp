// What plays on an entity when: all its clip tracks, or all its Spine tracks, flattened into spans.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/playback/detail/clock.hpp>
#include <kineo/timeline/timeline.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Lasts until the next one starts. With neither a clip track nor a Spine clip, it is a gap.
struct ClipSpan {
    Time start{};
    Name clip{};
    const SpriteAnimTrack* track = nullptr;
    const TimelineSpineClip* spine = nullptr;

    bool gap() const { return !track && !spine; }
    bool locked() const { return track != nullptr && track->locked; }

    /// Where a locked clip is when the timeline is at `time`.
    std::int64_t clipTimeAt(Time time) const {
        std::uint32_t fraction = 0;
        const Time since = larger(time - track->startTime, Time{});
        return scaleTime(since, rateOf(track->speed.value_or(1)), fraction);
    }
};

/// A span as its track gives it, before others cut into it.
struct ClipBooking {
    ClipSpan span{};
    Time end{};
};

/// Which clip one path plays at each time, with all its clip tracks, or all its Spine tracks, laid over one another.
struct ClipSchedule {
    Name target{};
    bool spine = false;
    std::vector<ClipSpan> spans{}; ///< The first starts at 0.
    bool anyLocked = false;

    std::size_t indexAt(Time time) const {
        const auto next = std::ranges::upper_bound(spans.begin() + 1, spans.end(), time, {}, &ClipSpan::start);
        return static_cast<std::size_t>(next - spans.begin()) - 1;
    }

    const ClipSpan& at(Time time) const { return spans[indexAt(time)]; }

    /// Follows a playhead from one time to another. It calls `enter(span, time)` as that enters a span, and
    /// `cover(span, from, to)` for the stretch of each span that it covers. A locked clip never shows its span's end.
    template <class Enter, class Cover> void follow(Time from, Time to, Enter enter, Cover cover) const {
        const std::size_t last = indexAt(to);
        for (std::size_t index = indexAt(from); index != last;) {
            const bool forward = index < last;
            const Time border = spans[forward ? index + 1 : index].start, justBefore = border - Time::fromUnits(1);
            cover(spans[index], from, forward && spans[index].locked() ? justBefore : border);
            index = forward ? index + 1 : index - 1;
            from = forward ? border : justBefore;
            enter(spans[index], from);
        }
        cover(spans[last], from, to);
    }
};

/// Where bookings overlap, the last listed wins.
template <class = void> std::vector<ClipSpan> flattenBookings(const std::vector<ClipBooking>& bookings) {
    std::map<Time, std::vector<std::size_t>> edges{{Time{}, {}}}; // with the bookings that start there
    for (std::size_t index = 0; index < bookings.size(); ++index) {
        edges[larger(bookings[index].span.start, Time{})].push_back(index);
        edges[larger(bookings[index].end, Time{})];
    }
    std::vector<ClipSpan> spans;
    std::set<std::size_t> begun;
    const ClipBooking* shown = nullptr;
    for (const auto& [time, starting] : edges) {
        begun.insert(starting.begin(), starting.end());
        while (!begun.empty() && bookings[*begun.rbegin()].end <= time) begun.erase(*begun.rbegin());
        const ClipBooking* winner = begun.empty() ? nullptr : &bookings[*begun.rbegin()];
        if (std::exchange(shown, winner) == winner && !spans.empty()) continue;
        spans.push_back(winner ? winner->span : ClipSpan{});
        spans.back().start = time;
    }
    return spans;
}

} // namespace kineo::detail
