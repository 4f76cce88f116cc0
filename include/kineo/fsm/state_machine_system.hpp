#pragma once

#include <kineo/ecs/detail/library.hpp>
#include <kineo/fsm/agent.hpp>
#include <kineo/fsm/detail/builtins.hpp>
#include <kineo/fsm/detail/runner.hpp>

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo {

/// Runs every `StateMachineAgent`, and holds the table of actions and conditions. The `spriteAnim` built-ins act on
/// `BasicSpriteAnimator<Target>`.
///
/// Actions and conditions may create and destroy entities, and register anything, even themselves.
template <SupportedRegistry AnyRegistry, FrameTarget Target = Sprite>
class BasicStateMachineSystem : public detail::System<AnyRegistry> {
    using detail::System<AnyRegistry>::context;

public:
    using Entity = EntityOf<AnyRegistry>;

    explicit BasicStateMachineSystem(AnyRegistry& registry);
    ~BasicStateMachineSystem();

    /// Each agent takes at most one transition. One for which no time passes does nothing, and one that is added during
    /// an update starts with the next.
    void operator()(Time dt);

    /// Adds a machine, whose actions and conditions must be registered already. Under a known name it replaces that
    /// one: an agent keeps its state if the name survives, and otherwise starts again.
    bool registerMachine(std::string_view name, const MachineDef& machine);

    /// The states that agents entered in the last update, in order.
    std::span<const MachineChange<Entity>> events() const { return changes_.polled(); }

    /// Null if there is none. Valid until that name, an action or a condition is registered again.
    const MachineDef* getMachine(Name name) const {
        const Machine* machine = machines_->find(name);
        return machine ? &machine->source : nullptr;
    }

    /// Adds an action, or replaces the one of that name, built-in or not, in every machine. That is refused if a
    /// machine's arguments do not fit the new signature.
    template <ActionFunction<Entity> Function>
    bool registerAction(std::string_view name, Function action, const ActionSignature& signature = {}) {
        if constexpr (std::is_pointer_v<Function> || requires { action.operator bool(); }) {
            if (!action) return refuseTo("action", name, "it needs a function");
        }
        if (signature.separator.empty()) return refuseTo("action", name, "its separator is empty");
        return define("action", table().actions,
                      {std::string{name}, signature, detail::uniformAction<Entity>(std::move(action))});
    }

    /// Adds a condition, or replaces the one of that name in every machine.
    bool registerCondition(std::string_view name, std::function<bool(Entity)> condition) {
        if (!condition) return refuseTo("condition", name, "it needs a function");
        return define("condition", table().conditions, {std::string{name}, std::move(condition)});
    }

    /// Runs an action now, as the leaf of a behaviour tree would. An unknown name or bad arguments are reported, and
    /// fail.
    ActionStatus runAction(Entity entity, const MachineAction& action) {
        const detail::Pass pass{context()};
        const auto call = table().bind(action);
        if (!call) context().reportOn(entity, call.error().message);
        ActionStatus status = ActionStatus::Failure;
        if (call && context().requireEntity(entity, "runAction"))
            context().guard([&] { status = call->action->run(entity, call->args); });
        return status;
    }

    /// An unknown name is reported, and is false.
    bool testCondition(Entity entity, Name name) {
        const detail::Pass pass{context()};
        if (const auto condition = table().condition(name)) {
            bool holds = false;
            if (context().requireEntity(entity, "testCondition"))
                context().guard([&] { holds = condition->test(entity); });
            return holds;
        }
        return context().reportOn(entity,
                                  context().names->unknown("condition", name, table().namesOf(table().conditions)));
    }

    /// A trigger waits until a transition uses it. Triggers and values need no agent, and outlast one.
    void setTrigger(Entity entity, Name trigger) {
        if (detail::Blackboard* board = boardOf(entity, "setTrigger")) board->triggers.put(trigger, true);
    }

    void resetTrigger(Entity entity, Name trigger) {
        if (detail::Blackboard* board = boards().find(entity)) board->triggers.erase(trigger);
    }

    /// Writes the entity's blackboard, which guards read. `{}` takes the key away.
    void setValue(Entity entity, Name key, const MachineValue& value) {
        detail::Blackboard* board = boardOf(entity, "setValue");
        if (board == nullptr) return;
        value.type() == MachineValue::Type::None ? board->values.erase(key) : board->values.put(key, value);
    }

    /// Nothing, if the key is absent.
    MachineValue getValue(Entity entity, Name key) const {
        const detail::Blackboard* board = boards().find(entity);
        return board ? detail::valueIn(board->values, key) : MachineValue{};
    }

    /// Empty until the agent has entered a state of the machine that it names.
    std::string currentState(Entity entity) const {
        const StateMachineAgent* agent = context().template pool<StateMachineAgent>().find(entity);
        const Machine* machine = agent && agent->internal.machine == agent->fsm ? machines_->find(agent->fsm) : nullptr;
        if (machine == nullptr) return {};
        std::uint32_t place = agent->internal.stateHint;
        return machine->find(agent->internal.state, place) ? machine->source.states[place].name : std::string{};
    }

private:
    /// The built-in actions join on first use, so that a game with no state machines does not compile them.
    detail::ActionTable<Entity>& table() {
        if (table_.actions.empty()) table_ = builtins_.table();
        return table_;
    }

    using Machine = detail::CompiledMachine<Entity>;
    using Machines = detail::Library<AnyRegistry, Machine>;

    bool refuseTo(const char* kind, std::string_view name, const std::string& why) {
        return context().report(kind + (' ' + detail::quote(name)) + ": " + why);
    }

    /// Puts an action or a condition in the table. If it replaces one, all the machines are compiled again, or else
    /// nothing changes.
    template <class Entry>
    bool define(const char* kind, std::map<Name, std::shared_ptr<const Entry>>& entries, Entry added) {
        const std::string name = added.name;
        if (name.empty()) return refuseTo(kind, name, "it needs a name");
        if (const auto clash = context().names->addAll({name})) return refuseTo(kind, name, *clash);
        const auto old = std::exchange(entries[name], std::make_shared<const Entry>(std::move(added)));
        if (!old) return true;

        std::vector<std::pair<std::string, Result<std::shared_ptr<const Machine>>>> fresh;
        machines_->each([&](Name each, const Machine& machine) {
            fresh.emplace_back(context().names->text(each), Machine::make(machine.source, table()));
        });
        for (const auto& [each, compiled] : fresh) {
            if (compiled) continue;
            entries[name] = old;
            return refuseTo(kind, name, "state machine " + detail::quote(each) + ": " + compiled.error().message);
        }
        for (const auto& [each, compiled] : fresh) machines_->put(each, *compiled);
        return true;
    }

    auto boards() const { return context().template pool<detail::Blackboard>(); }

    detail::Blackboard* boardOf(Entity entity, const char* call) {
        if (detail::Blackboard* board = boards().find(entity)) return board;
        return context().requireEntity(entity, call) ? &boards().put(entity, {}) : nullptr;
    }

    detail::Builtins<AnyRegistry, Target> builtins_;
    detail::ActionTable<Entity> table_;
    std::shared_ptr<Machines> machines_;
    detail::EventQueue<MachineChange<Entity>> changes_;
    detail::StateList<AnyRegistry> state_;
    std::vector<Entity> stepping_;                      ///< The agents of the update under way.
    std::vector<std::shared_ptr<const void>> replaced_; ///< During it, so one of them may still be running.
};

// These are defined outside the class so that `kineo::compiled` can hold them.

template <SupportedRegistry AnyRegistry, FrameTarget Target>
BasicStateMachineSystem<AnyRegistry, Target>::BasicStateMachineSystem(AnyRegistry& registry)
    : detail::System<AnyRegistry>{registry}, builtins_{context()}, machines_{context().template share<Machines>()},
      changes_{context(), detail::Adapter<AnyRegistry>::indexBits}, state_{context()} {
    state_.afterRestore([this] { changes_.clear(); });
    machines_->onReplace(this, [this](const detail::Catalog& before) {
        for (const auto& entry : before) {
            if (!stepping_.empty()) replaced_.push_back(entry.second);
        }
    });
}

template <SupportedRegistry AnyRegistry, FrameTarget Target>
BasicStateMachineSystem<AnyRegistry, Target>::~BasicStateMachineSystem() {
    machines_->forget(this);
}

template <SupportedRegistry AnyRegistry, FrameTarget Target>
void BasicStateMachineSystem<AnyRegistry, Target>::operator()(Time dt) {
    this->runUpdate(dt, [this](const detail::TimeSpans& spans) {
        changes_.beginUpdate();
        const auto agents = context().template pool<StateMachineAgent>();
        if (agents.size() == 0) return;
        for (std::size_t place = 0; place < agents.size(); ++place) {
            if (spans.of(detail::bitsOf(agents.entityAt(place))) > Time{}) stepping_.push_back(agents.entityAt(place));
        }
        detail::MachineRunner<AnyRegistry> runner{context(), *machines_, changes_};
        for (const Entity entity : stepping_) runner.step(entity);
        stepping_.clear();
        replaced_.clear();
    });
}

template <SupportedRegistry AnyRegistry, FrameTarget Target>
bool BasicStateMachineSystem<AnyRegistry, Target>::registerMachine(std::string_view name, const MachineDef& machine) {
    if (const Result<void> valid = validateMachine(machine); !valid)
        return machines_->refuse(name, valid.error().message);
    const auto compiled = Machine::make(machine, table());
    if (!compiled) return machines_->refuse(name, compiled.error().message);
    return machines_->add(name, detail::textsOf((*compiled)->source), *compiled);
}

using StateMachineSystem = BasicStateMachineSystem<Registry>;

} // namespace kineo
