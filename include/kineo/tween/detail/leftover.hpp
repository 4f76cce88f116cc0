// The time that is left of an update when a tween ends, and which the next member of its composition then spends. The
// two may follow different clocks, so it is kept as a moment in the update itself.
#pragma once

#include <kineo/ecs/detail/time_spans.hpp>
#include <kineo/tween/detail/timing.hpp>

#include <algorithm>
#include <cstdint>

namespace kineo::detail {

/// The default is none: what follows waits for the next update.
struct Leftover {
    std::int64_t units = -1; ///< The whole time units of the update, before any scale, that are still to come.
    FineTime surplus = 0;    ///< What `share` had counted past the end as the first of those began.
    TimeShare share{};       ///< The clock of the tween that ended.
    bool nominal = false;    ///< It belongs to a seek or a `finish`, and not to an update, so all clocks run alike.

    bool any() const { return units >= 0; }

    /// Less is later.
    bool operator<(const Leftover& other) const {
        return units != other.units ? units < other.units : surplus < other.surplus;
    }
};

constexpr Leftover nominalLeftover(FineTime span) {
    return {.units = span >> rateBits, .surplus = span & fractionMask, .nominal = true};
}

/// Converts between leftovers and the time of each clock. No result depends on where the updates begin and end.
class LeftoverClock {
public:
    explicit LeftoverClock(const TimeSpans& all) : spans{all} {}

    /// All of the update.
    Leftover whole() const { return {.units = fineTime(spans.whole()) >> rateBits}; }

    /// The time that a leftover gives to a clock.
    FineTime spanOf(const TimeShare& share, const Leftover& leftover) const {
        const bool scaled = !leftover.nominal && !keepsRealTime(share);
        return (scaled ? countedInLast(share, leftover.units) : leftover.units << rateBits) + leftover.surplus;
    }

    /// The inverse: the leftover, no larger than `within`, that gives `span` to a clock.
    Leftover leftoverOf(const TimeShare& share, FineTime span, const Leftover& within) const {
        if (within.nominal) return nominalLeftover(span);
        if (keepsRealTime(share)) {
            const std::int64_t units = std::min<std::int64_t>(span >> rateBits, within.units);
            return {units, span - (units << rateBits), share};
        }
        std::int64_t low = 0;
        for (std::int64_t high = within.units; low < high;) {
            const std::int64_t middle = high - (high - low) / 2;
            if (countedInLast(share, middle) <= span) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return {low, span - countedInLast(share, low), share};
    }

    const TimeSpans& spans;

private:
    bool keepsRealTime(const TimeShare& share) const { return share.rate == normalRate && share.span == spans.whole(); }

    FineTime countedInLast(const TimeShare& share, std::int64_t units) const {
        return fineTime(share.span - share.spanUpTo(spans.whole() - Time::fromUnits(units), spans.whole()));
    }
};

} // namespace kineo::detail
