// What plays on an entity when: all its clip tracks, or all its Spine tracks, flattened into spans.
#pragma once

#include <kineo/core/name.hpp>
#include <kineo/timeline/player.hpp>
#include <kineo/timeline/timeline.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Lasts until the next one starts. With neither a clip nor an animation, it is a gap.
struct LaneSpan {
    Time start{};
    Name clip{};
    const TimelineSpineClip* spine = nullptr;

    bool gap() const { return clip.empty() && spine == nullptr; }
};

struct LaneItem {
    LaneSpan span{};
    Time end{};
};

template <class = void> struct BasicLane {
    Name target{};
    bool spine = false;
    std::vector<LaneSpan> spans{}; ///< The first starts at 0.

    std::size_t indexAt(Time time) const {
        const auto next = std::partition_point(spans.begin() + 1, spans.end(),
                                               [&](const LaneSpan& span) { return span.start <= time; });
        return static_cast<std::size_t>(next - spans.begin()) - 1;
    }

    const LaneSpan& at(Time time) const { return spans[indexAt(time)]; }

    /// Calls `enter(span, units)` for each span that the leg enters, with the units of the update that come after.
    template <class Enter> void cross(const TimelineLeg& leg, Enter enter) const {
        if (leg.wrapped && !(at(leg.from).gap() && at(*leg.wrapped).gap()))
            enter(at(leg.from), std::max<Time>(leg.to - leg.from, leg.from - leg.to).units() + leg.after);
        const std::size_t last = indexAt(leg.to);
        for (std::size_t index = indexAt(leg.from); index != last;) {
            const bool forward = index < last;
            const Time since =
                forward ? leg.to - spans[index + 1].start : spans[index].start - Time::fromUnits(1) - leg.to;
            index = forward ? index + 1 : index - 1;
            enter(spans[index], since.units() + leg.after);
        }
    }
};
using Lane = BasicLane<>;

/// Where items overlap, the last listed wins.
template <class = void> std::vector<LaneSpan> flattenLane(const std::vector<LaneItem>& items) {
    std::map<Time, std::vector<std::size_t>> edges{{Time{}, {}}}; // with the items that start there
    for (std::size_t index = 0; index < items.size(); ++index) {
        edges[std::max<Time>(items[index].span.start, Time{})].push_back(index);
        edges[std::max<Time>(items[index].end, Time{})];
    }
    std::vector<LaneSpan> spans;
    std::set<std::size_t> begun;
    const LaneItem* shown = nullptr;
    for (const auto& [time, starting] : edges) {
        begun.insert(starting.begin(), starting.end());
        while (!begun.empty() && items[*begun.rbegin()].end <= time) begun.erase(*begun.rbegin());
        const LaneItem* winner = begun.empty() ? nullptr : &items[*begun.rbegin()];
        if (std::exchange(shown, winner) == winner && !spans.empty()) continue;
        spans.push_back(winner ? winner->span : LaneSpan{});
        spans.back().start = time;
    }
    return spans;
}

} // namespace kineo::detail
