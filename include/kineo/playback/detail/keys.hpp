// The one sampler of keys, for timelines and rigs. A key is anything with a `time`, and a `curveOf(key)` beside it.
#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/core/time.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace kineo::detail {

/// The way from one key to the next. `InterpType`, `RigEasing` and `Easing` each give one.
struct KeyCurve {
    enum class Kind : std::uint8_t { Linear, Step, In, Out, InOut, Smooth, Sine, Shaped };

    Kind kind = Kind::Linear;
    float strength = 1;                              ///< 0 is a straight line, and 1 is the whole curve.
    const void* shape = nullptr;                     ///< What `heightOf` reads. It lies in the key.
    float (*heightOf)(const void*, float) = nullptr; ///< For `Shaped`.

    /// How far the value has gone towards the next key, when `done` of the time to it has passed.
    KINEO_DETAIL_INLINE double operator()(double done) const {
        if (kind == Kind::Linear) return done;
        const double rest = 1 - done;
        double height = done;
        switch (kind) {
        case Kind::Linear:
        case Kind::Step: return 0;
        case Kind::Shaped: return heightOf(shape, static_cast<float>(done));
        case Kind::In: height = product(done, done); break;
        case Kind::Out: height = 1 - product(rest, rest); break;
        case Kind::InOut: height = done < 0.5 ? product(2 * done, done) : 1 - product(2 * rest, rest); break;
        case Kind::Smooth: height = product(done * done, 1 + rest + rest); break;
        case Kind::Sine: height = (1 - double{directionOf(toFloat(done * 180)).x}) / 2; break;
        }
        return strength == 1 ? height : done + product(height - done, strength);
    }
};

/// The stretch of time between two keys, in units. Where a track holds, both are the same key.
template <class Key> struct KeySpan {
    const Key* from = nullptr;
    const Key* to = nullptr;
    std::int64_t length = 0;

    bool holds() const { return from == to; }
    bool wraps() const { return to < from; }

    /// How much of the span has passed at `time`, from 0 to 1. It must not hold.
    double doneAt(std::int64_t time) const {
        return static_cast<double>(time - from->time.units()) / static_cast<double>(length);
    }

    /// How much of `to` there is in the value at `time`.
    double mixAt(std::int64_t time) const { return holds() ? 0 : curveOf(*from)(doneAt(time)); }
};

/// The span that holds `time`. There must be keys. The last key holds, unless `wrapAt` is later: then it leads on to
/// the first key, which it reaches at that time.
template <class Key>
KeySpan<Key> keySpanAt(const std::vector<Key>& keys, std::int64_t time, std::int64_t wrapAt = INT64_MIN) {
    const auto next = std::ranges::partition_point(keys, [&](const Key& key) { return key.time.units() <= time; });
    if (next == keys.begin()) return {&keys.front(), &keys.front()};
    const Key* from = &next[-1];
    const std::int64_t start = from->time.units(), end = next == keys.end() ? wrapAt : next->time.units();
    if (end <= start || curveOf(*from).kind == KeyCurve::Kind::Step) return {from, from};
    return {from, next == keys.end() ? &keys.front() : from + 1, end - start};
}

} // namespace kineo::detail
