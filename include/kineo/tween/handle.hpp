#pragma once

#include <kineo/tween/options.hpp>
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

    /// Runs when this completes, once all tweens have moved; never if it is cancelled. Handlers add up.
    template <class = void> TweenHandle onComplete(std::function<void()> handler) const;

    /// The same for when it plays backward, and reaches its start.
    template <class = void> TweenHandle onRewind(std::function<void()> handler) const;

    /// Gives its completion a name, which `TweenSystem::onNotice` hears. Unlike a handler, it can be saved to a file.
    template <class = void> TweenHandle notify(Name notice) const;

    /// Replaces the curve: of a chain's or a sequence's first tween, and of every member of a group.
    template <class = void> TweenHandle bezier(float x1, float y1, float x2, float y2) const;

    /// The same with a closure, from time to height. It runs in the middle of an update: keep it pure.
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

    /// Plays this `passes` times in all, or with 0 for ever. A sequence runs its factories again. `Yoyo` and `PingPong`
    /// need what can play backward. On a single tween it replaces the loop of its options.
    template <class = void> TweenHandle repeat(int passes, LoopMode mode = LoopMode::Restart) const;

    /// Makes this rest at either end and keep its members, so that it can be played again. It then lasts until it is
    /// cancelled or its entity goes.
    template <class = void> TweenHandle keep() const;

    /// Goes to a time, which is clamped, and writes the values at once. It fires nothing, and plays on unless paused.
    /// It is refused for a member of a composition, and for what holds a spring or a sequence or has dropped a member.
    template <class = void> TweenHandle seek(Time time) const;

    /// These set the direction, and resume. Playing backward retraces; it is refused where `seek` is.
    template <class = void> TweenHandle playBackward() const;
    template <class = void> TweenHandle playForward() const;

    /// How far this is, and how long it lasts: with its delay and all its passes, and before its own speed. Both are
    /// zero once it has ended. An endless loop lasts over two years. A sequence counts the steps that it has made.
    template <class = void> Time time() const;
    template <class = void> Time duration() const;

    bool operator==(const TweenHandle&) const = default;

private:
    friend detail::TweenEngine;

    TweenHandle(detail::TweenEngine* engine, TweenId id) : engine_{engine}, id_{id} {}

    /// Runs `action(controls, node)` if the tween has not ended.
    template <class Action> TweenHandle act(Action action) const;

    detail::TweenEngine* engine_ = nullptr;
    TweenId id_{};
};

using TweenGroup = TweenHandle;
using TweenSequence = TweenHandle;
using ValueTweenHandle = TweenHandle;

} // namespace kineo
