#pragma once

#include <kineo/tween/records.hpp>

#include <functional>

namespace kineo {
namespace detail {
template <class> class BasicTweenEngine;
using TweenEngine = BasicTweenEngine<void>;
} // namespace detail

/// A view of a tween, value, delay, chain, group or sequence. It is valid while its system lives, and dropping it does
/// not stop the tween. Calls on one that has ended, or is empty, do nothing. The calls are defined with `TweenSystem`.
class TweenHandle {
public:
    TweenHandle() = default;

    /// To keep in a component. `TweenSystem::handle` turns it back.
    TweenId id() const { return id_; }

    template <class = void> TweenState state() const;

    /// Runs `next` after this, with the time that is left over, and returns the whole chain. If this is part of a
    /// chain, `next` joins its end. If this has completed or is empty, `next` is the whole chain.
    template <class = void> TweenHandle then(TweenHandle next) const;

    /// Runs once, after the pass in which this completes; never if it is cancelled. Handlers add up.
    template <class = void> TweenHandle onComplete(std::function<void()> handler) const;

    /// Replaces the curve: of a chain's or a sequence's first tween, and of every member of a group.
    template <class = void> TweenHandle bezier(float x1, float y1, float x2, float y2) const;

    /// The same with a closure, from time to height. It runs in the middle of a pass: keep it pure.
    template <class = void> TweenHandle curve(std::function<float(float)> function) const;

    /// Replaces the speed, which is not negative. That of a composition multiplies those of its members.
    template <class = void> TweenHandle setSpeed(float speed) const;

    /// These reach every member.
    template <class = void> TweenHandle pause() const;
    template <class = void> TweenHandle resume() const;

    /// Leaves the values as they are. It cancels the chain or the sequence that this is in; a group goes on without it.
    template <class = void> void cancel() const;

    /// Jumps to the end now: writes the last values, runs the factories that are left, and calls `onComplete`. An
    /// endless loop goes to the end of its pass.
    template <class = void> void finish() const;

    bool operator==(const TweenHandle&) const = default;

private:
    friend detail::TweenEngine;

    TweenHandle(detail::TweenEngine* engine, TweenId id) : engine_{engine}, id_{id} {}

    /// Runs `action(engine, node)` if the tween has not ended.
    template <class Action> TweenHandle act(Action action) const;

    detail::TweenEngine* engine_ = nullptr;
    TweenId id_{};
};

using TweenGroup = TweenHandle;
using TweenSequence = TweenHandle;
using ValueTweenHandle = TweenHandle;

} // namespace kineo
