#pragma once

#include <kineo/fsm/action.hpp>
#include <kineo/fsm/agent.hpp>
#include <kineo/scene/detail/binding.hpp>
#include <kineo/sprite/sprite_animator.hpp>
#include <kineo/timeline/player.hpp>

#include <concepts>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace kineo {
namespace detail {

template <class Function, class... Args>
concept ActsOn = std::invocable<Function&, Args...> &&
    (std::is_void_v<std::invoke_result_t<Function&, Args...>> ||
     std::same_as<std::invoke_result_t<Function&, Args...>, ActionStatus>);

} // namespace detail

/// Takes `(entity)` or `(entity, const ActionArgs&)`, and returns an `ActionStatus`, or nothing for `Success`.
template <class Function, class Id>
concept ActionFunction = std::copy_constructible<Function> &&
    (detail::ActsOn<Function, Id, const ActionArgs&> || detail::ActsOn<Function, Id>);

/// The calls of `BasicStateMachineSystem` that do not depend on the registry.
template <class Engine> class MachineCalls : public detail::System {
public:
    /// Each agent takes at most one transition. One for which no time passes does nothing, and one that is added during
    /// an update starts with the next.
    void operator()(Time dt);

    /// Adds a machine, whose actions and conditions must be registered already. Under a known name it replaces that
    /// one: an agent keeps its state if the name survives, and otherwise starts again.
    bool registerMachine(std::string_view name, const MachineDef& machine);

    /// Null if there is none. Valid until that name, an action or a condition is registered again or unregistered.
    const MachineDef* getMachine(Name name) const;

    /// Removes a state machine. Its agents wait where they are until it is registered again. An unknown name is
    /// reported.
    bool unregisterMachine(Name name) { return unregister("state machine", name); }

    /// Runs an action now, as the leaf of a behaviour tree would. An unknown name or bad arguments are reported, and
    /// fail.
    ActionStatus runAction(AnyEntity entity, const MachineAction& action);

    /// An unknown name is reported, and is false.
    bool testCondition(AnyEntity entity, Name name);

    /// A trigger waits until a transition uses it. Triggers and values need no agent, and outlast one.
    void setTrigger(AnyEntity entity, Name trigger);
    void resetTrigger(AnyEntity entity, Name trigger);

    /// Writes the entity's blackboard, which guards read. `{}` takes the key away.
    void setValue(AnyEntity entity, Name key, const MachineValue& value);

    /// Nothing, if the key is absent.
    MachineValue getValue(AnyEntity entity, Name key) const;

    /// Empty until the agent has entered a state of the machine that it names.
    std::string currentState(AnyEntity entity) const;

protected:
    explicit MachineCalls(const detail::Binding& binding) : detail::System{binding} {}

    detail::Channel& channel() const;
    bool define(bool acts, std::string_view name, const detail::AnyAction& function,
                const ActionSignature& signature = {});

private:
    Engine& engine() const { return engineAs<Engine>(); }
};

/// Runs every `StateMachineAgent`, and holds the table of actions and conditions. The `spriteAnim` built-ins play the
/// clips of `Target`.
///
/// Actions and conditions may create and destroy entities, and register anything, even themselves.
template <SupportedRegistry AnyRegistry, FrameTarget Target = Sprite>
class BasicStateMachineSystem : public MachineCalls<detail::Machines<>> {
public:
    using Entity = EntityOf<AnyRegistry>;

    explicit BasicStateMachineSystem(AnyRegistry& registry)
        : MachineCalls{detail::bindTo<Target, BasicSpriteAnimator>(registry)} {
        detail::Adapter<AnyRegistry>::template expose<StateMachineAgent, TimelinePlayer>(registry);
    }

    /// Adds an action, or replaces the one of that name, built-in or not, in every machine. That is refused if a
    /// machine's arguments do not fit the new signature.
    template <ActionFunction<Entity> Function>
    bool registerAction(std::string_view name, Function action, const ActionSignature& signature = {}) {
        if constexpr (std::is_pointer_v<Function> || requires { action.operator bool(); }) {
            if (!action) return define(true, name, {}, signature);
        }
        return define(
            true, name,
            [function = std::move(action)](kineo::Entity entity, [[maybe_unused]] const ActionArgs& args) mutable {
                const auto call = [&] {
                    if constexpr (detail::ActsOn<Function, Entity, const ActionArgs&>) {
                        return function(detail::idAs<Entity>(entity), args);
                    } else {
                        return function(detail::idAs<Entity>(entity));
                    }
                };
                if constexpr (std::is_void_v<decltype(call())>) {
                    return call(), ActionStatus::Success;
                } else {
                    return call();
                }
            },
            signature);
    }

    /// Adds a condition, or replaces the one of that name in every machine.
    bool registerCondition(std::string_view name, std::function<bool(Entity)> condition) {
        return define(false, name, condition ? detail::conditionOf<Entity>(std::move(condition)) : nullptr);
    }

    /// The states that agents entered in the last update, in order.
    std::span<const MachineChange<Entity>> events() const {
        return poll<MachineChange<Entity>>(channel(), [](const detail::Notice& notice) {
            return MachineChange<Entity>{detail::idAs<Entity>(notice.entity), notice.subject, notice.detail};
        });
    }
};

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/fsm/detail/machines.hpp>
#endif
