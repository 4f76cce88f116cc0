#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/time.hpp>
#include <kineo/scene/components.hpp>

#include <cstdint>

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

    /// Off: an update advances at most one frame, once `elapsedTime > frameDuration`, and drops the leftover time, so
    /// 100 ms lasts 7 updates at 60 Hz. On: the leftover is kept, and playback is the same at any frame rate.
    bool carryTime = false;
    bool enabled = true;

    bool operator==(const BasicAnimation&) const = default;
};

using Animation = BasicAnimation<Sprite>;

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

namespace detail {

/// What keeps a strip from playing, or null.
template <class Target> const char* stripFault(const BasicAnimation<Target>& strip) {
    if (!isFinite(strip.frameDuration) || !isFinite(strip.elapsedTime)) return "its times must be finite";
    if (strip.carryTime && Time{strip.frameDuration} <= Time{}) return "carryTime needs a frameDuration above 0";
    if (strip.carryTime && strip.endFrame < strip.startFrame) return "carryTime needs startFrame <= endFrame";
    return nullptr;
}

template <class Target> void stepStrip(BasicAnimation<Target>& strip, Time dt) {
    std::int64_t frame = strip.currentFrame;
    if (strip.carryTime) {
        const std::int64_t elapsed = (Time{strip.elapsedTime} + dt).units(), length = Time{strip.frameDuration}.units();
        frame += elapsed / length;
        strip.elapsedTime = static_cast<float>(Time::fromUnits(elapsed % length).seconds());
        const std::int64_t count = std::int64_t{strip.endFrame} - strip.startFrame + 1;
        if (strip.loop && frame > strip.endFrame) frame = strip.startFrame + (frame - strip.startFrame) % count;
    } else {
        strip.elapsedTime += static_cast<float>(dt.seconds());
        if (strip.elapsedTime > strip.frameDuration) {
            ++frame;
            strip.elapsedTime = 0;
        }
    }
    if (frame > strip.endFrame) frame = strip.loop ? strip.startFrame : strip.endFrame;
    strip.currentFrame = static_cast<int>(frame);
}

} // namespace detail
} // namespace kineo
