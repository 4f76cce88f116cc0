#pragma once

#include <kineo/fwd.hpp>

namespace kineo {

/// Steps through frames that lie side by side in a texture, by moving the rect of a `Target` on the same entity.
template <class Target> struct BasicAnimation {
    int width = 0, height = 0; ///< Of one frame, in pixels. They size the sprite's rect where that is empty.
    int currentFrame = 0;
    float elapsedTime = 0;      ///< Seconds on the current frame.
    float frameDuration = 0.1f; ///< Seconds.
    int startFrame = 0;
    int endFrame = 0; ///< Included.
    bool loop = true;

    /// On: leftover time is kept, and playback is the same at any frame rate. Off: an update advances at most one
    /// frame, once `elapsedTime > frameDuration`, and drops the rest, so 100 ms lasts 7 updates at 60 Hz.
    bool carryTime = true;
    bool enabled = true;

    bool operator==(const BasicAnimation&) const = default;
};

template <class Target> void visitFields(const BasicAnimation<Target>& strip, auto& field) {
    field("width", strip.width);
    field("height", strip.height);
    field("currentFrame", strip.currentFrame);
    field("elapsedTime", strip.elapsedTime);
    field("frameDuration", strip.frameDuration);
    field("startFrame", strip.startFrame);
    field("endFrame", strip.endFrame);
    field("loop", strip.loop);
    field("carryTime", strip.carryTime);
    field("enabled", strip.enabled);
}

} // namespace kineo
