// The plain values by which a game refers to a tween, and hears of its end.
#pragma once

#include <kineo/core/name.hpp>

#include <cstdint>
#include <functional>

namespace kineo {

/// A tween as a plain number, to keep in a component: a 32-bit index and a 32-bit generation. `TweenId{}` is no tween.
enum class TweenId : std::uint64_t {};

enum class TweenState : std::uint8_t {
    Running, ///< Also while it waits for its delay or its turn.
    Paused,
    Completed, ///< Also a kept one that rests at either end.
    Cancelled, ///< Also one that was refused.
    Expired,   ///< It ended some updates ago, or the handle is empty.
};

class TweenHandle;

/// Makes a step of a sequence when its turn comes. An empty handle is a step that takes no time.
using TweenFactory = std::function<TweenHandle()>;

/// A tween or a composition has reached its end or, playing backward, its start.
template <class Id> struct BasicTweenEvent {
    Id entity{};     ///< Of a composition, that of its first member that has one. It is not valid if there is none.
    TweenId tween{}; ///< Empty for a `Tween` component.
    Name notice{};   ///< What `notify` was given or, if it rewound, `notifyRewind`.
    bool rewound = false;
};

} // namespace kineo
