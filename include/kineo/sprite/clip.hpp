// A flipbook clip as plain data. Nothing here needs a registry.
#pragma once

#include <kineo/core/detail/asset_check.hpp>
#include <kineo/core/detail/exact.hpp>
#include <kineo/core/error.hpp>
#include <kineo/core/geometry.hpp>
#include <kineo/core/time.hpp>

#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace kineo {

/// A named area of a frame, such as "hit" or "hurt", in pixels of the untrimmed frame. Names may repeat.
struct FrameBox {
    std::string name{};
    FloatRect rect{};

    bool operator==(const FrameBox&) const = default;
};

/// A named place on a frame, such as "hand", in pixels of the untrimmed frame.
struct FramePoint {
    std::string name{};
    Vec2 position{};
    float angle = 0; ///< Degrees, clockwise. It turns whatever is attached to the point.

    bool operator==(const FramePoint&) const = default;
};

/// One picture of a clip. `rect`, `offset`, `sourceSize`, `rotated` and `pivot` mean what they do in `Sprite`.
struct SpriteAnimFrame {
    std::string texture{}; ///< Empty: the sprite keeps its own.
    IntRect rect{};
    Time duration{}; ///< More than 0, and at most an hour.
    Vec2 offset{};
    Vec2 sourceSize{};
    bool rotated = false;
    std::optional<Vec2> pivot{}; ///< None: the centre, or the sprite's own if no frame of the clip has one.
    std::vector<FrameBox> boxes{};
    std::vector<FramePoint> points{};
    Vec2 move{}; ///< How far an entity with `RootMotion` travels during this frame, in pixels of the unflipped art.
    bool anticlockwise = false; ///< As in `Sprite`.
    bool blank = false;         ///< It takes its turn and draws nothing.

    bool operator==(const SpriteAnimFrame&) const = default;
};

/// Fires each time playback enters `frame`.
struct SpriteAnimEvent {
    int frame = 0;
    std::string name{};
    std::string data{}; ///< The game's own. From a file: a string as it is, and any other value as JSON.

    bool operator==(const SpriteAnimEvent&) const = default;
};

/// A flipbook. `registerClip` copies it, and animators then find it by `name`.
struct SpriteAnimClip {
    std::string name{};
    std::vector<SpriteAnimFrame> frames{}; ///< From 1 to 65,535.
    bool loop = true;                      ///< It loops if the `SpriteAnimator` says so too.
    int loopStart = 0;                     ///< The frames before this one are an intro, played once.
    std::map<std::string, int> labels{};   ///< Frames by name, for `gotoLabel`.
    std::vector<SpriteAnimEvent> events{};

    bool operator==(const SpriteAnimClip&) const = default;
};

namespace detail {

inline constexpr std::size_t maxClipFrames = 65'535;
inline constexpr Time longestFrame{3600.0};
inline constexpr float longestMove = 1e6f;

inline bool isFinite(Vec2 vector) {
    return isFinite(vector.x) && isFinite(vector.y);
}

/// What is wrong with a frame, or null.
template <class = void> const char* frameFault(const SpriteAnimFrame& frame) {
    if (frame.duration <= Time{} || frame.duration > longestFrame)
        return "needs a duration above 0 and of at most 3600 s";
    if (frame.rect.width < 0 || frame.rect.height < 0) return "has a rect of negative size";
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

/// What `registerClip` checks. The error names the clip and the first fault.
template <class = void> Result<void> validateClip(const SpriteAnimClip& clip) {
    detail::AssetCheck check;
    const auto checkIndex = [&](const std::string& what, int frame) {
        if (frame >= 0 && static_cast<std::size_t>(frame) < clip.frames.size()) return;
        check.fault(what + " is at frame " + std::to_string(frame) + ", but the frames are 0 to " +
                    std::to_string(clip.frames.size() - 1));
    };
    if (check.require(!clip.name.empty(), "it needs a name") &&
        check.require(!clip.frames.empty(), "it has no frames") &&
        check.require(clip.frames.size() <= detail::maxClipFrames, "it has more than 65,535 frames")) {
        for (std::size_t index = 0; index < clip.frames.size(); ++index) {
            if (const char* what = detail::frameFault(clip.frames[index]))
                check.fault("frame " + std::to_string(index) + ' ' + what);
        }
        checkIndex("loopStart", clip.loopStart);
        for (const auto& [label, frame] : clip.labels) checkIndex("label " + detail::quote(label), frame);
        for (const SpriteAnimEvent& event : clip.events) checkIndex("event " + detail::quote(event.name), event.frame);
    }
    if (check.faults.empty()) return {};
    return Error{"clip " + detail::quote(clip.name) + ": " + check.result().error().message};
}

/// The clip there and back: 0, 1, 2 becomes 0, 1, 2, 1 if it loops, and 0, 1, 2, 1, 0 if not. An intro is not played
/// back. Events fire on both ways.
template <class = void> SpriteAnimClip pingPong(const SpriteAnimClip& clip) {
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
