#pragma once

#include <kineo/scene/components.hpp>

#include <concepts>
#include <functional>
#include <optional>

namespace kineo {

/// One frame, as it is handed to a target. The members mean what they do in `Sprite`.
struct FramePose {
    Name texture{}; ///< Empty: keep the texture.
    IntRect rect{};
    Vec2 offset{};
    Vec2 sourceSize{};
    bool rotated = false;
    std::optional<Vec2> pivot{}; ///< None: the target's own.
    std::optional<bool> flipX{}; ///< Set by a directional blend that mirrors. None: keep the flip.
    bool anticlockwise = false;
    bool blank = false;
};

/// Shows a frame on the game's own sprite type. It runs in the middle of a pass, so it must only write the target.
/// `Sprite`, and a type derived from it, needs none.
template <class Target> using FrameWriter = std::function<void(Target&, const FramePose&)>;

namespace detail {

template <class Target>
concept SpriteLike = std::derived_from<Target, Sprite>;

/// Copies how the art lies in its texture and in its frame. Sprites, poses and frames all have these members.
void copyLayout(const auto& from, auto& to) {
    to.offset = from.offset;
    to.sourceSize = from.sourceSize;
    to.rotated = from.rotated;
    to.anticlockwise = from.anticlockwise;
    to.blank = from.blank;
}

/// The pose of a `Sprite`, or of a clip's frame.
FramePose poseOf(const auto& frame) {
    FramePose pose{.texture = frame.texture, .rect = frame.rect, .pivot = frame.pivot};
    copyLayout(frame, pose);
    return pose;
}

inline void writeFrame(Sprite& sprite, const FramePose& pose) {
    if (!pose.texture.empty()) sprite.texture = pose.texture;
    sprite.rect = pose.rect;
    copyLayout(pose, sprite);
    if (pose.pivot) sprite.pivot = *pose.pivot;
    if (pose.flipX) sprite.flipX = *pose.flipX;
}

} // namespace detail
} // namespace kineo
