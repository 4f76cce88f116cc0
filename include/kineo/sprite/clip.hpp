// A flipbook clip as plain data. Nothing here needs a registry.
#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/error.hpp>
#include <kineo/core/geometry.hpp>
#include <kineo/core/time.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace kineo {

namespace detail {
inline constexpr std::size_t maxClipFrames = 65'535;
inline constexpr Time longestFrame{3600.0};
} // namespace detail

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
    int zIndex = 0;  ///< From -1,000,000 to 1,000,000. It is added to that of whatever is attached.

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
    std::optional<Vec2> pivot{}; ///< None: the sprite's own.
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
    bool loop = true;                      ///< `PlayOptions` and the `SpriteAnimator` have a say too.
    int loopStart = 0;                     ///< The frames before this one are an intro, played once.
    std::map<std::string, int> labels{};   ///< Frames by name, for `gotoLabel`.
    std::vector<SpriteAnimEvent> events{};

    bool operator==(const SpriteAnimClip&) const = default;
};

/// What `registerClip` checks. The error names the clip and the first fault.
KINEO_DETAIL_API Result<void> validateClip(const SpriteAnimClip& clip);

/// The clip there and back: 0, 1, 2 becomes 0, 1, 2, 1 if it loops, and 0, 1, 2, 1, 0 if not. An intro is not played
/// back. Events fire on both ways.
KINEO_DETAIL_API SpriteAnimClip pingPong(const SpriteAnimClip& clip);

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/sprite/detail/clip_calls.hpp>
#endif
