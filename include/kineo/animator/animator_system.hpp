#pragma once

#include <kineo/animator/animator.hpp>
#include <kineo/animator/evaluate.hpp>
#include <kineo/animator/state_change.hpp>
#include <kineo/animator/validate.hpp>
#include <kineo/clip/detail/spine_link.hpp>
#include <kineo/scene/detail/binding.hpp>
#include <kineo/sprite/sprite_animator.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo {

/// The calls of `BasicAnimatorSystem` that do not depend on the registry. Those that take an entity need it to have an
/// animator, with a registered controller. They work before the first update too. An unknown parameter, or one of
/// another type, is an error.
template <class Engine> class AnimatorCalls : public detail::System {
public:
    /// One update. A negative or invalid `dt`, or a call from a handler, is reported and refused.
    void operator()(Time dt);

    /// Adds a controller, or replaces the one of that name: entities keep the state and the parameters whose names
    /// survive. It is refused, with the first fault, unless `validateController` finds none.
    bool registerController(std::string_view name, const AnimatorControllerDef& def);

    /// Null if there is none. Valid until that name is registered again or unregistered.
    const AnimatorControllerDef* getController(Name name) const;

    /// Removes a controller. Its animators wait where they are until it is registered again. An unknown name is
    /// reported.
    bool unregisterController(Name name) { return unregister("controller", name); }

    /// The value must be finite.
    void setFloat(AnyEntity entity, Name name, float value);
    void setBool(AnyEntity entity, Name name, bool value);

    /// It waits until a transition uses it, or for its `lifetime` (at most an hour): one of n ticks can be used by the
    /// next n updates, and any by the next one.
    void setTrigger(AnyEntity entity, Name name, std::optional<Time> lifetime = std::nullopt);
    void resetTrigger(AnyEntity entity, Name name);

    /// Starts the entity's random choices afresh from a seed. Without one, they come from its id.
    void setSeed(AnyEntity entity, std::uint64_t seed);

    /// These give 0 and false after an error.
    float getFloat(AnyEntity entity, Name name) const;
    bool getBool(AnyEntity entity, Name name) const;

    /// Enters the state at a path at once, even the current one, and leaves the next update its own transition.
    void setState(AnyEntity entity, Name path);

    /// The path of the leaf state, such as "locomotion/run". Empty after an error.
    std::string currentState(AnyEntity entity) const;

    /// Why the entity is in its state. None in the initial state, after `setState`, and once the controller is
    /// replaced.
    std::optional<TakenTransition> lastTransition(AnyEntity entity) const;

    /// The triggers that are set and that no transition has used yet, in the order of their declaration.
    std::vector<std::string> pendingTriggers(AnyEntity entity) const;

    /// The place, among the blend's `thresholds` or `directions`, of the stop that the parameters pick, or that of
    /// the random choice. None in any other state.
    std::optional<std::size_t> blendStop(AnyEntity entity) const;

    /// How far through its clip, or its lap, the state is: from 0 to 1. It is 0 for Spine, and until the clip has
    /// started.
    float progress(AnyEntity entity) const;

protected:
    explicit AnimatorCalls(const detail::Binding& binding) : detail::System{binding} {}

    detail::Channel& channel() const;
    void useDriver(const detail::AnySpineDriver& driver);

private:
    Engine& engine() const { return engineAs<Engine>(); }
};

/// Takes at most one transition per update for every `BasicAnimator<Target>`. All the systems of a registry share its
/// controllers.
template <SupportedRegistry AnyRegistry, FrameTarget Target = Sprite>
class BasicAnimatorSystem : public AnimatorCalls<detail::Animators<>> {
public:
    using Entity = EntityOf<AnyRegistry>;

    /// Takes the path of a leaf state.
    using StateHandler = std::function<void(Entity, const std::string& path)>;

    explicit BasicAnimatorSystem(AnyRegistry& registry)
        : AnimatorCalls{detail::bindTo<Target, BasicAnimator, BasicSpriteAnimator>(registry)} {}

    /// The states that were left and entered in the last update, or by `setState` before it, in order.
    std::span<const StateChange<Entity>> events() const {
        return poll<StateChange<Entity>>(channel(), [](const detail::Notice& notice) {
            const auto& path = static_cast<const detail::StatePath&>(detail::argumentOf<const std::string&>(notice));
            return StateChange<Entity>{detail::idAs<Entity>(notice.entity), StateChangeKind{notice.kind}, &path,
                                       path.state};
        });
    }

    /// Handlers run after the pass (or the `setState`), exit before enter. A state that restarts is left and entered.
    Subscription onStateEnter(StateHandler handler) {
        return listen(channel(), StateChangeKind::Enter, {}, std::move(handler));
    }
    Subscription onStateExit(StateHandler handler) {
        return listen(channel(), StateChangeKind::Exit, {}, std::move(handler));
    }

    /// Plays the Spine states. The driver must outlive the system, or be replaced first.
    void setSpineDriver(BasicSpineDriver<Entity>* driver) { useDriver(detail::eraseDriver(driver)); }
};

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/animator/detail/animator_calls.hpp>
#endif
