// Where a time falls among the passes of a loop. Nothing here depends on how a span is sliced into updates.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/extremes.hpp>
#include <kineo/core/fields.hpp>
#include <kineo/playback/detail/clock.hpp>
#include <kineo/tween/options.hpp>
#include <kineo/tween/tween_value.hpp>

#include <cstdint>

namespace kineo::detail::tweening {

using enum EndKind;
using enum LoopMode;
using enum Overlap;

/// Of passes, or of the tweens that were ever made.
using Count = std::int64_t;

/// What never ends lasts this long, and sums of times stop here.
inline constexpr FineTime forever = longestFineTime;

/// Lists a fine time as a `Time`, and the 65536ths of a unit that come on top. A checksum takes it whole.
void visitFineTime(const char* label, const char* fractionLabel, const FineTime& time, auto& field) {
    constexpr bool hashes = !requires {
        field.owner;
    };
    if (hashes) return field(label, time);
    constexpr FineTime longest = 3 * (forever >> rateBits) / 2;
    Time whole = Time::fromUnits(time >> rateBits);
    auto fraction = static_cast<std::uint16_t>(time);
    field(label, whole);
    const bool fits = whole.units() >= -longest && whole.units() <= longest;
    expectField(field, fits, "the time is too long");
    field(fractionLabel, fraction);
    whenRead(field, time, [&](FineTime& read) { read = fits ? whole.units() * normalRate + fraction : 0; });
}

/// Lanes hold fine times as doubles.
constexpr double wide(FineTime time) {
    return static_cast<double>(time);
}

/// Unlike `toFloat`, it lets a loop vectorise. Its result is never widened again.
KINEO_DETAIL_INLINE constexpr float narrow(auto number) {
    return static_cast<float>(number);
}

constexpr FineTime plus(FineTime a, FineTime b) {
    return larger(smaller(a + b, forever), -forever);
}

/// Neither factor is negative.
constexpr FineTime times(FineTime length, Count count) {
    return count <= 1 || length <= forever / count ? length * count : forever;
}

/// The time during which a clock at `rate` counts `local`, which may be negative.
constexpr FineTime outerTime(FineTime local, unsigned rate) {
    if (local == 0 || local >= forever) return smaller(local, forever);
    return local < 0 ? -toOuter(-local, rate, forever) : toOuter(local, rate, forever);
}

/// A pass, from 0, and the time that has gone by in it.
struct Place {
    Count pass = 0;
    FineTime elapsed = 0; ///< It is negative only before the first pass, and beyond the length only after the last.
};

/// The number of passes that makes that of a place the last. It holds the pass to what an `int` can count.
constexpr unsigned passesUpTo(Place& place) {
    place.pass = smaller(place.pass, INT32_MAX - 1);
    return static_cast<unsigned>(place.pass + 1);
}

/// How long a tween or a composition runs.
struct Span {
    FineTime length = 0; ///< Of one pass.
    unsigned passes = 1; ///< 0 for ever.

    /// The place that lies `step` after another, or before it.
    KINEO_DETAIL_INLINE Place moved(Place from, FineTime step) const {
        const FineTime elapsed = plus(from.elapsed, step);
        if (passes == 1) return {0, timeAt({from.pass, elapsed})};
        const Count last = passes == 0 ? forever : passes - 1;
        if (length == 0) return {elapsed < 0 || passes == 0 ? 0 : last, elapsed};
        const Count laps = smaller(larger(elapsed / length - (elapsed % length < 0), -from.pass), last - from.pass);
        return {from.pass + laps, elapsed - laps * length};
    }

    FineTime timeAt(Place place) const { return plus(times(length, place.pass), place.elapsed); }
    FineTime whole() const { return passes == 0 ? forever : times(length, passes); }
    Place end() const { return moved({}, whole()); }
    bool over(Place place) const { return place.elapsed >= length && passes != 0; }
};

/// Whether a loop goes back in this pass.
constexpr bool goesBack(LoopMode loop, Count pass) {
    return pass % 2 == 1 && (loop == PingPong || loop == Yoyo);
}

/// A point on a tween's curve. `findProgress` in lanes.hpp gives the same bits for a block of tweens.
struct Point {
    float time = 0;       ///< Exactly 0 and 1 at the ends of the curve, and only there.
    bool swapped = false; ///< The value goes from `to` to `from`.
    FineTime along = 0;   ///< The same as `time`, before it is divided by the length.

    /// A tween is `mirrored` on the way back of a composition that loops as a `PingPong`: its time then runs backward,
    /// and yet its curve must not. A pass of no length is at its end, unless its time has not come.
    Point(Place place, FineTime length, LoopMode loop, bool mirrored) {
        const bool back = goesBack(loop, place.pass), reflected = (back && loop == Yoyo) != mirrored;
        swapped = (back && loop == PingPong) != mirrored;
        along = smaller(larger(reflected ? length - place.elapsed : place.elapsed, 0), length);
        if (place.elapsed < 0 || place.elapsed >= length) {
            time = (place.elapsed < 0) == reflected;
        } else {
            const float share = narrow(wide(along)) / narrow(wide(length));
            time = along == length ? 1 : smaller(share, 1 - 0x1p-24f);
        }
    }
};

} // namespace kineo::detail::tweening
