#pragma once

#include <kineo/core/name.hpp>
#include <kineo/skeleton/rig.hpp>

namespace kineo {

/// An event of a rig's clip that fired, for games that poll.
template <class AnyEntity> struct FiredSkeletonEvent {
    AnyEntity entity{};
    Name clip{};
    int layer = 0;
    const SkeletonEvent* event = nullptr; ///< Never null. Valid until the next update or restore.
};

} // namespace kineo
