#pragma once

#include <kineo/core/error.hpp>

#include <string_view>

namespace kineo {

/// Plays skeletal animation for animator states and timeline tracks. `kineo/spine.hpp` has one for spine-cpp.
/// What a driver holds is outside snapshots.
template <class Id> class BasicSpineDriver {
public:
    virtual ~BasicSpineDriver() = default;

    /// Starts an animation from its beginning. An error, such as an unknown name, is reported through `onError`.
    virtual Result<void> play(Id entity, std::string_view animation, bool loop, float speed) = 0;

    /// Ends whatever `play` started.
    virtual void stop(Id entity) = 0;

    /// Whether a one-shot has finished, or a loop has ended a lap since the last call. Asked at most once per update,
    /// and must not change the registry.
    virtual bool completed(Id entity) = 0;
};

} // namespace kineo
