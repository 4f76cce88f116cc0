// What clips did in an update, as data for games that poll.
#pragma once

#include <kineo/core/name.hpp>
#include <kineo/sprite/clip.hpp>

#include <cstdint>

namespace kineo {

/// A frame event that fired.
template <class Id> struct FiredEvent {
    Id entity{};
    Name clip{};
    const SpriteAnimEvent* event = nullptr; ///< Never null. Valid until the next update or restore.
};

enum class ClipNoticeKind : std::uint8_t { Event, Lap, Finish };

/// A frame event, the end of a lap, or the finish of a one-shot.
template <class Id> struct ClipNotice {
    Id entity{};
    Name clip{};
    const SpriteAnimEvent* event = nullptr; ///< Null unless it is an `Event`. Valid until the next update or restore.
    ClipNoticeKind kind = ClipNoticeKind::Event;
};

} // namespace kineo
