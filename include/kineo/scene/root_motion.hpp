#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/core/geometry.hpp>
#include <kineo/playback/detail/travel.hpp>

namespace kineo {
namespace detail {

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
    Vec2 owed{}; ///< The system's own. How far calls have moved it since the last update, for the next `delta`.
};

void visitFields(const RootMotion& motion, auto& field) {
    field("apply", motion.apply);
    field("delta", motion.delta);
    field("internal", motion.internal);
    field("owed", motion.owed);
}

} // namespace kineo
