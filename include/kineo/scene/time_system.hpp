#pragma once

#include <kineo/scene/detail/binding.hpp>

namespace kineo {

/// The calls of `BasicTimeSystem`.
template <class Engine> class TimeCalls : public detail::System {
public:
    /// Sets the scale of the default group, which holds all that names no other. 0 pauses it.
    void setScale(float scale) { setScale(Name{}, scale); }

    /// A group needs no declaring: it runs at 1 until its scale is set, and costs nothing once that is 1 again. A scale
    /// must be finite and not negative.
    void setScale(Name group, float scale);

    /// The scale of a group, or of the default one.
    float scale(Name group = {}) const;

    /// How fast the entity's time runs now, with its group and its ancestors counted. It is 0 while it is frozen.
    float scaleOf(AnyEntity entity) const;

    /// The entity's span of time in the last update, for the game's own physics and timers.
    Time elapsed(AnyEntity entity) const;

    /// Hit-stop: no time passes for the entity and its descendants until `duration` has passed in its group. Of two
    /// freezes the longer wins.
    void freeze(AnyEntity entity, Time duration);

    /// Ends the entity's own `freeze`, if it has one. That of an ancestor goes on holding it.
    void unfreeze(AnyEntity entity);

    /// Whether the entity or one of its ancestors is frozen.
    bool frozen(AnyEntity entity) const;

protected:
    explicit TimeCalls(const detail::Binding& binding);

private:
    Engine& engine() const { return engineAs<Engine>(); }
};

/// Slow motion, pauses and hit-stop. Once there is one, every system of its registry follows the time groups, the
/// `TimeScale` components and the freezes, so it has no update of its own. A change takes effect with the next update.
template <SupportedRegistry AnyRegistry> class BasicTimeSystem : public TimeCalls<detail::TimeKeeper<>> {
public:
    using Entity = EntityOf<AnyRegistry>;

    explicit BasicTimeSystem(AnyRegistry& registry) : TimeCalls{detail::bindTo(registry)} {}
};

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/scene/detail/time_keeper.hpp>
#endif
