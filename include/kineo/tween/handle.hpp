#pragma once

#include <kineo/tween/detail/tween_controls.hpp>

#include <functional>
#include <optional>
#include <utility>

namespace kineo {

/// A view of a tween, value, delay, chain, group or sequence. It is valid while its system lives, and dropping it does
/// not stop the tween. Calls on one that has ended, or is empty, do nothing.
class TweenHandle {
    using Controls = detail::tweening::TweenControls;

public:
    TweenHandle() = default;

    /// For Kineo's own code. A game gets a handle from its tween system.
    TweenHandle(Controls* controls, TweenId id) : controls_{controls}, id_{id} {}

    /// To keep in a component. `TweenSystem::handle` turns it back.
    TweenId id() const { return id_; }

    TweenState state() const { return controls_ ? controls_->state(id_) : TweenState::Expired; }

    /// Runs `next` after this, with the time that is left over, and returns the whole chain. If this is part of a
    /// chain, `next` joins its end. If this has completed or is empty, `next` is the whole chain.
    TweenHandle then(TweenHandle next) const {
        if (const TweenState now = state(); now == TweenState::Completed || now == TweenState::Expired) return next;
        TweenHandle chain = *this;
        act(&Controls::then, next, chain);
        return chain;
    }

    /// Runs when this completes, once all tweens have moved; never if it is cancelled. Handlers add up.
    TweenHandle onComplete(std::function<void()> handler) const {
        return act(&Controls::addHandler, std::move(handler), false);
    }

    /// The same for when it plays backward, and reaches its start.
    TweenHandle onRewind(std::function<void()> handler) const {
        return act(&Controls::addHandler, std::move(handler), true);
    }

    /// Gives its completion a name, which `TweenSystem::onNotice` hears. Unlike a handler, it can be saved to a file.
    TweenHandle notify(Name notice) const { return act(&Controls::notify, notice, false); }

    /// The same for when it plays backward, and reaches its start.
    TweenHandle notifyRewind(Name notice) const { return act(&Controls::notify, notice, true); }

    /// Destroys its entity when this completes, after the handlers and the notice; never if it is cancelled. The entity
    /// of a composition is that of its first member that has one. It can be saved to a file.
    TweenHandle thenDestroy() const { return act(&Controls::destroyAtEnd, std::nullopt); }

    /// The same for another entity, or for a timer, which has none.
    TweenHandle thenDestroy(AnyEntity entity) const { return act(&Controls::destroyAtEnd, Entity{entity}); }

    /// Replaces the curve: of a chain's or a sequence's first tween, and of every member of a group.
    TweenHandle bezier(float x1, float y1, float x2, float y2) const {
        return act(&Controls::setCurve, CubicBezier{x1, y1, x2, y2}, nullptr);
    }

    /// The same with a closure, from time to height. It runs in the middle of an update: keep it pure.
    TweenHandle curve(std::function<float(float)> function) const {
        return act(&Controls::setCurve, EasingType::CubicBezier, std::move(function));
    }

    /// Replaces the speed, which is not negative. That of a composition multiplies those of its members.
    TweenHandle setSpeed(float speed) const { return act(&Controls::setSpeed, speed); }

    /// These reach every member. What is kept, sought, reversed or repeated has one clock, and pauses as a whole.
    TweenHandle pause() const { return act(&Controls::setPaused, true); }
    TweenHandle resume() const { return act(&Controls::setPaused, false); }

    /// Leaves the values as they are, but takes a shake or a punch off. It cancels the chain or the sequence that this
    /// is in; a group goes on without it.
    void cancel() const { act(&Controls::cancel); }

    /// Jumps to the end now: writes the last values, runs the factories that are left, and calls `onComplete`. An
    /// endless loop goes to the end of its pass.
    void finish() const { act(&Controls::finish); }

    /// Plays this `passes` times in all, or with 0 for ever. A sequence runs its factories again. `Yoyo` and `PingPong`
    /// need what can play backward. On a single tween it replaces the loop of its options.
    TweenHandle repeat(int passes, LoopMode mode = LoopMode::Restart) const {
        return act(&Controls::repeat, passes, mode);
    }

    /// Makes this rest at either end and keep its members, so that it can be played again. It then lasts until it is
    /// cancelled or its entity goes.
    TweenHandle keep() const { return act(&Controls::keep); }

    /// Goes to a time, which is clamped, and writes the values at once. It fires nothing, and plays on unless paused.
    /// It is refused for a member of a composition, and for what holds a spring or a sequence or has dropped a member.
    TweenHandle seek(Time time) const { return act(&Controls::seek, time); }

    /// These set the direction, and resume. Playing backward retraces; it is refused where `seek` is.
    TweenHandle playBackward() const { return act(&Controls::play, true); }
    TweenHandle playForward() const { return act(&Controls::play, false); }

    /// How far this is, and how long it lasts: with its delay and all its passes, and before its own speed. Both are
    /// zero once it has ended. An endless loop lasts over two years. A sequence counts the steps that it has made.
    Time time() const { return measure(false); }
    Time duration() const { return measure(true); }

    bool operator==(const TweenHandle&) const = default;

private:
    Time measure(bool whole) const {
        Time result;
        act(&Controls::measure, whole, result);
        return result;
    }

    TweenHandle act(auto call, auto&&... args) const {
        const TweenHandle same = *this; // the call may run a handler that overwrites the original
        if (auto* node = controls_ ? controls_->toChange(id_) : nullptr)
            (controls_->*call)(*node, std::forward<decltype(args)>(args)...);
        return same;
    }

    Controls* controls_ = nullptr;
    TweenId id_{};
};

/// Other names for a handle.
using TweenGroup = TweenHandle;
using TweenSequence = TweenHandle;
using ValueTweenHandle = TweenHandle;

} // namespace kineo
