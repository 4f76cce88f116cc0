// The functions on a clip's plain data.
#pragma once

#include <kineo/core/detail/asset_check.hpp>
#include <kineo/sprite/clip.hpp>

#include <cmath>
#include <cstddef>
#include <string>

namespace kineo {
namespace detail {

inline constexpr float longestMove = 1e6f;
inline constexpr int largestPointZIndex = 1'000'000;

/// What is wrong with a frame, or null.
inline const char* frameFault(const SpriteAnimFrame& frame) {
    if (frame.duration <= Time{} || frame.duration > longestFrame)
        return "needs a duration above 0 and of at most 3600 s";
    if (frame.rect.width < 0 || frame.rect.height < 0) return "has a rect of negative size";
    for (const FramePoint& point : frame.points) {
        if (point.zIndex < -largestPointZIndex || point.zIndex > largestPointZIndex)
            return "has a point whose zIndex is not from -1,000,000 to 1,000,000";
    }
    bool finite = isFinite(frame.offset) && isFinite(frame.sourceSize) && isFinite(frame.pivot.value_or(Vec2{}));
    for (const FramePoint& point : frame.points) finite = finite && isFinite(point.position) && isFinite(point.angle);
    for (const auto& [name, rect] : frame.boxes) {
        finite = finite && isFinite(Vec2{rect.left, rect.top}) && isFinite(Vec2{rect.width, rect.height});
    }
    if (!finite || !isFinite(frame.move)) return "has a number that is NaN or infinite";
    const bool modest = std::fabs(frame.move.x) <= longestMove && std::fabs(frame.move.y) <= longestMove;
    return modest ? nullptr : "has a move of more than a million pixels";
}

} // namespace detail

KINEO_DETAIL_API Result<void> validateClip(const SpriteAnimClip& clip) {
    detail::AssetCheck check;
    const auto checkIndex = [&](const std::string& what, int frame) {
        if (frame < 0 || frame >= std::ssize(clip.frames))
            check.fault({what, " is at frame ", frame, ", but the frames are 0 to ", clip.frames.size() - 1});
    };
    check.require(!clip.name.empty(), "it needs a name");
    check.require(!clip.frames.empty(), "it has no frames");
    if (check.require(clip.frames.size() <= detail::maxClipFrames, "it has more than 65,535 frames")) {
        for (std::size_t index = 0; index < clip.frames.size(); ++index) {
            if (const char* what = detail::frameFault(clip.frames[index])) check.fault({"frame ", index, ' ', what});
        }
        checkIndex("loopStart", clip.loopStart);
        for (const auto& [label, frame] : clip.labels) checkIndex("label " + detail::quote(label), frame);
        for (const SpriteAnimEvent& event : clip.events) checkIndex("event " + detail::quote(event.name), event.frame);
    }
    if (check.faults.empty()) return {};
    return Error{"clip " + detail::quote(clip.name) + ": " + check.result().error().message};
}

KINEO_DETAIL_API SpriteAnimClip pingPong(const SpriteAnimClip& clip) {
    SpriteAnimClip both = clip;
    const int stop = clip.loopStart + (clip.loop ? 1 : 0);
    for (int frame = static_cast<int>(clip.frames.size()) - 2; frame >= stop && frame >= 0; --frame) {
        for (const SpriteAnimEvent& event : clip.events) {
            if (event.frame == frame)
                both.events.push_back({static_cast<int>(both.frames.size()), event.name, event.data});
        }
        both.frames.push_back(clip.frames[static_cast<std::size_t>(frame)]);
    }
    return both;
}

} // namespace kineo
