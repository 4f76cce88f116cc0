#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/core/geometry.hpp>

#include <cstdint>

namespace kineo {
namespace detail {

/// A distance in the art's own space, in whole 1/65,536 pixels, so that the steps of any slicing add up exactly.
struct Travel {
    static constexpr double perPixel = 65'536;

    std::int64_t x = 0, y = 0;

    bool operator==(const Travel&) const = default;

    // These wrap around, so that no `dt` is large enough to cause an overflow.
    friend Travel operator+(Travel a, Travel b) { return {wrap(bits(a.x) + bits(b.x)), wrap(bits(a.y) + bits(b.y))}; }
    friend Travel operator*(Travel a, std::int64_t n) { return {wrap(bits(a.x) * bits(n)), wrap(bits(a.y) * bits(n))}; }
    friend Travel operator-(Travel a, Travel b) { return a + b * -1; }
    static std::uint64_t bits(std::int64_t number) { return static_cast<std::uint64_t>(number); }
    static std::int64_t wrap(std::uint64_t word) { return static_cast<std::int64_t>(word); }

    friend void visitFields(const Travel& travel, auto& field) {
        field("x", travel.x);
        field("y", travel.y);
    }
};

/// A stretch of root motion during which nothing else has moved or turned the entity. Its position is worked out from
/// the start of the stretch each time, so rounding does not depend on how many updates there were.
struct RootStretch {
    Vec2 start{};
    Vec2 stretch{}; ///< The scale, negative where flipped.
    float rotation = 0;
    Travel travelled{};

    friend void visitFields(const RootStretch& run, auto& field) {
        field("start", run.start);
        field("stretch", run.stretch);
        field("rotation", run.rotation);
        field("travelled", run.travelled);
    }
};

} // namespace detail

/// Lets a clip's frames, or a rig's root bone, move the entity. The move is mirrored by the sprite's flips, and scaled
/// and turned by the `Transform`.
struct RootMotion {
    bool apply = true; ///< Off: the `Transform` is left alone, and the game hands `delta` to its own physics.
    Vec2 delta{};      ///< Read only. How far the last update moved, in the space of the entity's parent.
    detail::RootStretch internal{};
};

void visitFields(const RootMotion& motion, auto& field) {
    field("apply", motion.apply);
    field("delta", motion.delta);
    field("internal", motion.internal);
}

} // namespace kineo
