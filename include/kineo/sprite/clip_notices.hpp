// What clips did in an update, as data for games that poll.
#pragma once

#include <kineo/core/name.hpp>
#include <kineo/sprite/clip.hpp>

#include <cstdint>

namespace kineo {

/// A frame event that fired.
template <class AnyEntity> struct FiredEvent {
    AnyEntity entity{};
    Name clip{};
    const SpriteAnimEvent* event = nullptr; ///< Never null. Valid until the next update or restore.
};

enum class ClipNoticeKind : std::uint8_t { Event, Lap, Finish };

/// A frame event, the end of a lap, or the finish of a one-shot.
template <class AnyEntity> struct ClipNotice {
    AnyEntity entity{};
    Name clip{};
    const SpriteAnimEvent* event = nullptr; ///< Null unless it is an `Event`. Valid until the next update or restore.
    ClipNoticeKind kind = ClipNoticeKind::Event;
    bool pastExitTime = false; ///< It came after a lap at whose end the entity's animator could have left the clip.
};

} // namespace kineo
