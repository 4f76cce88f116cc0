#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/sdl/detail/versions.hpp>

#include <atomic>

namespace kineo::sdl::detail {

/// Notices that a graphics device was reset, which loses all of its textures. The game still gets the event.
class ResetWatch : Pinned {
public:
    ResetWatch() { SDL_AddEventWatch(&see, this); }
    ~ResetWatch() { removeEventWatch(&see, this); }

    /// Whether there was a reset since the last call.
    bool take() { return seen_ && seen_.exchange(false); }

private:
    static Status SDLCALL see(void* watch, SDL_Event* event) {
        if (event->type == deviceReset) static_cast<ResetWatch*>(watch)->seen_ = true;
        return {};
    }

    std::atomic<bool> seen_ = false; ///< An event may come from any thread.
};

} // namespace kineo::sdl::detail
