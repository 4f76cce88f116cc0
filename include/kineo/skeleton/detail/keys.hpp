// The value of a track at a time, straight from its keys. The tables of a compiled clip give the same results.
#pragma once

#include <kineo/playback/detail/keys.hpp>
#include <kineo/scene/detail/pair_map.hpp>
#include <kineo/skeleton/limits.hpp>
#include <kineo/skeleton/rig.hpp>
#include <kineo/tween/cubic_bezier.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace kineo::detail {

/// Time units from the start of a clip. The longest clip fits.
using ClipTime = std::int32_t;

constexpr ClipTime clipTimeOf(Time time) {
    return static_cast<ClipTime>(time.units());
}

/// A place in a clip.
struct ClipPoint {
    ClipTime time = 0;
    bool wraps = false; ///< Another pass follows, so last keys lead on to first ones.
};

/// The height of a `RigEasing`'s chain of cubic pieces at `x`.
inline float bezierChainAt(const std::vector<Vec2>& points, float x) {
    std::size_t piece = 0;
    for (std::size_t past = points.size() / 3 + 1; past - piece > 1;) {
        const std::size_t middle = (piece + past) / 2;
        (points[3 * middle - 1].x <= x ? piece : past) = middle;
    }
    const Vec2 start = piece == 0 ? Vec2{} : points[3 * piece - 1];
    const Vec2 first = points[3 * piece], second = points[3 * piece + 1];
    const Vec2 end = 3 * piece + 2 == points.size() ? Vec2{1, 1} : points[3 * piece + 2];
    if (!(x < end.x)) return end.y;

    const Float4 across = (Float4{first.x, second.x, x, x} - start.x) / (end.x - start.x);
    const CubicBezier shape{clampedToUnit(across[0]), 0, clampedToUnit(across[1]), 1};
    const auto s = static_cast<float>(bezierParameter(shape, across[2]));
    const float r = 1 - s;
    const Float4 terms = Float4{r, r, r, s} * Float4{r, r, s, s} * Float4{r, s, s, s} * Float4{1, 3, 3, 1} *
                         Float4{start.y, first.y, second.y, end.y};
    return (terms[0] + terms[1]) + (terms[2] + terms[3]);
}

/// The place in a clip of length `to` that is as far through it as `time` is through one of length `from`.
constexpr ClipTime inPhase(ClipTime time, ClipTime from, ClipTime to) {
    return from == 0 ? 0 : static_cast<ClipTime>(std::int64_t{time} * to / from);
}

inline KeyCurve curveOf(const RigEasing& easing) {
    switch (easing.kind) {
    case RigEasing::Kind::Step: return {KeyCurve::Kind::Step};
    case RigEasing::Kind::InQuad: return {KeyCurve::Kind::In, easing.strength};
    case RigEasing::Kind::OutQuad: return {KeyCurve::Kind::Out, easing.strength};
    case RigEasing::Kind::InOutSine: return {KeyCurve::Kind::Sine, easing.strength};
    case RigEasing::Kind::Bezier:
        return {KeyCurve::Kind::Shaped, 1, &easing.points, [](const void* points, float x) {
                    return bezierChainAt(*static_cast<const std::vector<Vec2>*>(points), x);
                }};
    default: return {};
    }
}

} // namespace kineo::detail

namespace kineo {

template <class Value> detail::KeyCurve curveOf(const RigKey<Value>& key) {
    return detail::curveOf(key.easing);
}

} // namespace kineo

namespace kineo::detail {

/// The span that holds a point of a clip of `duration`. There must be keys.
template <class Value>
KeySpan<RigKey<Value>> keySpanAt(const RigKeys<Value>& keys, ClipPoint point, ClipTime duration) {
    return keySpanAt(keys, std::int64_t{point.time}, point.wraps ? duration : INT64_MIN);
}

/// The value of a track that always steps. There must be keys.
template <class Value> const Value& steppedValueAt(const RigKeys<Value>& keys, ClipTime time) {
    return keySpanAt(keys, std::int64_t{time}).from->value;
}

inline Float4 lanesOf(float number) {
    return number;
}

inline Float4 lanesOf(Vec2 vector) {
    return twice(vector);
}

inline Float4 lanesOf(const Color& color) {
    return {color.r, color.g, color.b, color.a};
}

inline Float4 lanesOf(const RigIkSetting& setting) {
    return setting.weight;
}

/// The value of a track that is not an angle, as `lanesOf` lays it out. There must be keys.
template <class Value> Float4 valueAt(const RigKeys<Value>& keys, ClipPoint point, ClipTime duration) {
    const auto span = keySpanAt(keys, point, duration);
    const Float4 from = lanesOf(span.from->value);
    return from + (lanesOf(span.to->value) - from) * static_cast<float>(span.mixAt(point.time));
}

} // namespace kineo::detail
