// The motion of a shake or a punch: smooth swings from side to side, which die away.
#pragma once

#include <kineo/tween/detail/timing.hpp>
#include <kineo/tween/lerp.hpp>
#include <kineo/tween/options.hpp>

namespace kineo::detail::tweening {

struct Shake : ShakeOptions {
    bool punch = false; ///< All axes move together, and the first swing is the whole strength.

    /// As a lane holds it.
    Parts pattern() const { return {narrow(swings), floatOf(seed), floatOf(maskOf(punch))}; }
};

/// More than this would be finer than a float can tell.
inline constexpr int mostSwings = 1 << 22;

/// One axis as a share of the strength, for a `time` from 0 to 1. `fade` gives the share that is lost by a time.
/// It has no branches, so that a loop over lanes vectorises.
KINEO_DETAIL_INLINE float swingAt(const Parts& pattern, unsigned axis, float time, const auto& fade, Unfused math) {
    const float count = pattern[0];
    const auto swings = static_cast<int>(count);
    const unsigned seed = bitsOf(pattern[1]), punch = bitsOf(pattern[2]);
    const float along = math.times(time, count) + 0.5f;
    const auto turn = static_cast<int>(along);
    float within = along - narrow(turn);
    // The first and last moves start or end at rest, so they take half as long as a swing.
    within += choose(turn == 0, within - 1, choose(turn == swings, within, 0));
    const float smooth = math.times(math.times(within, within), 3 - (within + within));

    const auto noiseAt = [&](int point) {
        const unsigned mixed =
            (seed * 0x9e37'79b9 + ((axis & ~punch) << 24 | static_cast<unsigned>(point))) * 0x85eb'ca6b;
        return (mixed ^ mixed >> 15) * 0xc2b2'ae35;
    };
    // Before it fades, a turning point has from half of the strength to all of it. They take turns to be negative.
    const auto reach = [&](int point, float weight) {
        const bool whole = (punch & (maskOf(seed == 0) | maskOf(point == 1))) != 0;
        const unsigned side = (noiseAt(0) & ~punch) >> 31 ^ static_cast<unsigned>(point + 1);
        const float size = choose(whole, 1, floatOf(bitsOf(0.5f) | noiseAt(point) >> 9));
        const float left = 1 - fade(narrow(point - 1) / count);
        return choose((point > 0) & (point <= swings), math.times(left * weight, floatOf(bitsOf(size) | side << 31)),
                      0);
    };
    return reach(turn, 1 - smooth) + reach(turn + 1, smooth);
}

void visitFields(const Shake& shake, auto& field) {
    field("swings", shake.swings);
    field("seed", shake.seed);
    field("punch", shake.punch);
}

} // namespace kineo::detail::tweening
