// A DragonBones track may run at a pace and from a start of its own. That is worked into its keys.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/io/detail/rigs/dragonbones_values.hpp>
#include <kineo/skeleton/detail/keys.hpp>

#include <cmath>
#include <concepts>
#include <utility>

namespace kineo::io::detail {

/// What is left of an easing once `done` of its time has passed, as straight pieces. It starts part of the way up, so
/// its key keeps its value.
inline RigEasing restOf(const RigEasing& easing, double done) {
    constexpr int pieces = 16;
    if (easing.kind == RigEasing::Kind::Step) return easing;
    const KeyCurve curve = curveOf(easing);
    RigEasing rest{RigEasing::Kind::Bezier};
    Vec2 from{};
    for (int piece = 0; piece <= pieces; ++piece) {
        const double share = static_cast<double>(piece) / pieces;
        const Vec2 to{toFloat(share), toFloat(curve(done + product(1 - done, share)))};
        rest.points.insert(rest.points.end(), {from, to, to});
        from = to;
    }
    rest.points.pop_back(); // the end is implied
    return rest;
}

struct TrackTiming {
    double scale = 1;  ///< How many times as long as its keys say it takes.
    double offset = 0; ///< The share of the clip's duration that it starts at.

    bool plain() const { return scale == 1 && offset == 0; }

    /// The laps of the track that one pass of the clip touches: the first, and the one after the last.
    std::pair<int, int> laps(const RigClip& clip) const {
        const auto first = static_cast<int>(std::floor(offset));
        if (clip.passes == 1) return {smaller(first, 0), 1};
        return {first, static_cast<int>(std::floor(offset + 1 / scale)) + 2};
    }

    /// The keys as they fall in the clip's own time. The last lies past the clip's end, as a value to aim at.
    template <class Value> RigKeys<Value> apply(const RigKeys<Value>& keys, const RigClip& clip) const {
        RigKeys<Value> made;
        const double length = clip.duration.seconds();
        const auto [first, end] = laps(clip);
        for (int lap = first; lap < end; ++lap) {
            double turns = 0; // an angle goes on from the last lap by the short way
            if constexpr (std::same_as<Value, float>) {
                const double step = made.empty() ? 0 : double{keys[0].value} - made.back().value;
                turns = wrappedAngle(step) - step;
            }
            for (RigKey<Value> key : keys) {
                if (!made.empty() && made.back().time > clip.duration) break;
                key.time = (smaller(key.time, clip.duration).seconds() + product(lap - offset, length)) * scale;
                if constexpr (std::same_as<Value, float>) key.value = toFloat(key.value + turns);
                if (key.time <= Time{}) made.clear();
                if (!made.empty()) key.time = larger(key.time, made.back().time);
                made.push_back(std::move(key));
            }
        }
        if (const double early = -made[0].time.seconds(); early > 0) {
            if (made.size() > 1) made[0].easing = restOf(made[0].easing, early / (early + made[1].time.seconds()));
            made[0].time = {};
        }
        return made;
    }
};

} // namespace kineo::io::detail
