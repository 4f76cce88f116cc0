// The engine of the state machines.
#pragma once

#include <kineo/fsm/detail/builtins.hpp>
#include <kineo/fsm/detail/runner.hpp>
#include <kineo/fsm/state_machine_system.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo {
namespace detail {

template <class> class Machines final : public Service {
public:
    Machines(Context& shared, const TargetType& target) : context{shared}, builtins_{shared, target} {
        turn = Turn::Acts;
        library.playedBy<Machines>();
        builtins_.addTo(actions, conditions);
    }

    Context& context;
    Library& library = Library::of(context, "state machine");
    Channel channel{context.events};
    const Components<StateMachineAgent> agents = context.pool<StateMachineAgent>();
    const Components<Blackboard> boards = context.pool<Blackboard>();
    ActionTable actions{"action"}, conditions{"condition"};

    void update() override {
        channel.beginUpdate(context.spans.number());
        stepping_.clear();
        agents.walk([this](Entity entity, const StateMachineAgent&) {
            if (context.spans.of(entity) > Time{}) stepping_.push_back(entity);
        });
        MachineRunner runner{*this};
        for (const Entity entity : stepping_) runner.step(entity);
    }

    /// Puts an action or a condition in the table. If it replaces one, all the machines are compiled again, or else
    /// nothing changes.
    bool define(ActionTable& table, const Callable& added) {
        const auto refuse = [&](const std::string& why) {
            return context.report(Message{table.kind, ' ', quote(added.name), ": ", why});
        };
        if (!added.run) return refuse("it needs a function");
        if (added.signature.separator.empty()) return refuse("its separator is empty");
        if (added.name.empty()) return refuse("it needs a name");
        if (const auto clash = context.names->addAll({added.name})) return refuse(*clash);
        const auto before = std::exchange(table.entries[added.name], std::make_shared<Callable>(added));
        if (!before) return true;
        std::map<std::string, std::shared_ptr<CompiledMachine>> fresh;
        library.catalog().each([&](const Catalog::Entry& old) {
            fresh[context.names->text(old.name)] = compile(named(old.name)->source);
        });
        for (const auto& [name, machine] : fresh) {
            if (const auto fits = machine->check.result(); !fits)
                return table.entries[added.name] = before,
                       refuse("state machine " + quote(name) + ": " + fits.error().message);
        }
        for (const auto& [name, machine] : fresh) library.add(name, machine->texts, machine);
        return true;
    }

    const CompiledMachine* named(Name name) const { return library.find<CompiledMachine>(name); }
    std::shared_ptr<CompiledMachine> compile(const MachineDef& machine) const {
        return std::make_shared<CompiledMachine>(machine, actions, conditions);
    }

    /// Null after an error.
    Blackboard* boardOf(Entity entity, const char* call) const {
        Blackboard* const board = boards.find(entity);
        return board || !context.requireEntity(entity, call) ? board : &boards.put(entity, {});
    }

private:
    /// The initial state is entered at once, so that the old state's clip fires nothing more.
    void reset(Entity entity) override {
        boards.remove(entity);
        if (StateMachineAgent* agent = agents.find(entity)) agent->internal = {};
        MachineRunner{*this}.begin(entity);
    }

    Builtins<> builtins_;
    std::vector<Entity> stepping_; ///< The agents of the update under way.
};

} // namespace detail

template <class Engine> detail::Channel& MachineCalls<Engine>::channel() const {
    return engine().channel;
}

template <class Engine> void MachineCalls<Engine>::operator()(Time dt) {
    runIfMade(dt, "state machine", &StateMachineAgent::fsm);
}

template <class Engine> bool MachineCalls<Engine>::registerMachine(std::string_view name, const MachineDef& machine) {
    Engine& machines = engine();
    if (!machines.library.accept(name, validateMachine(machine))) return false;
    const auto compiled = machines.compile(machine);
    return machines.library.accept(name, compiled->check.result()) &&
           machines.library.add(name, compiled->texts, compiled);
}

template <class Engine> const MachineDef* MachineCalls<Engine>::getMachine(Name name) const {
    const auto* machine = engine().named(name);
    return machine ? &machine->source : nullptr;
}

template <class Engine>
bool MachineCalls<Engine>::define(bool acts, std::string_view name, const detail::AnyAction& function,
                                  const ActionSignature& signature) {
    Engine& machines = engine();
    return machines.define(acts ? machines.actions : machines.conditions, {std::string{name}, function, signature});
}

template <class Engine> ActionStatus MachineCalls<Engine>::runAction(AnyEntity entity, const MachineAction& action) {
    const detail::Pass pass{context()};
    const auto call = engine().actions.bind(action);
    if (!call) context().reportOn(entity, call.error().message);
    return call && context().requireEntity(entity, "runAction") ? call->run(context(), entity) : ActionStatus::Failure;
}

template <class Engine> bool MachineCalls<Engine>::testCondition(AnyEntity entity, Name name) {
    const detail::Pass pass{context()};
    const auto& conditions = engine().conditions;
    const detail::BoundAction test{conditions.find(name)};
    if (!test.callable)
        return context().reportOn(entity, context().names->unknown("condition", name, conditions.names()));
    return context().requireEntity(entity, "testCondition") && test.run(context(), entity) == ActionStatus::Success;
}

template <class Engine> void MachineCalls<Engine>::setTrigger(AnyEntity entity, Name trigger) {
    if (detail::Blackboard* board = engine().boardOf(entity, "setTrigger")) board->triggers.put(trigger, true);
}

template <class Engine> void MachineCalls<Engine>::resetTrigger(AnyEntity entity, Name trigger) {
    if (auto* board = engine().boards.find(entity)) board->triggers.erase(trigger);
}

template <class Engine> void MachineCalls<Engine>::setValue(AnyEntity entity, Name key, const MachineValue& value) {
    if (auto* board = engine().boardOf(entity, "setValue"))
        value.type() == MachineValue::Type::None ? board->values.erase(key) : board->values.put(key, value);
}

template <class Engine> MachineValue MachineCalls<Engine>::getValue(AnyEntity entity, Name key) const {
    const detail::Blackboard* board = engine().boards.find(entity);
    return board ? detail::valueIn(board->values, key) : MachineValue{};
}

template <class Engine> std::string MachineCalls<Engine>::currentState(AnyEntity entity) const {
    const StateMachineAgent* agent = engine().agents.find(entity);
    const bool runs = agent && agent->internal.machine == agent->fsm;
    const auto* machine = runs ? engine().named(agent->fsm) : nullptr;
    std::uint32_t place = runs ? agent->internal.stateHint : 0;
    return machine && machine->find(agent->internal.state, place) ? machine->source.states[place].name : std::string{};
}

} // namespace kineo
