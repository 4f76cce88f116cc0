// The engine of the state machines.
#pragma once

#include <kineo/fsm/detail/builtins.hpp>
#include <kineo/fsm/detail/runner.hpp>
#include <kineo/fsm/state_machine_system.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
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
        library.playedBy<Machines>();
        builtins_.addTo(table);
    }

    Context& context;
    Library& library = Library::of(context, "state machine");
    Channel channel{context.events};
    const Components<StateMachineAgent> agents = context.pool<StateMachineAgent>();
    const Components<Blackboard> boards = context.pool<Blackboard>();
    ActionTable table;

    void update() override {
        channel.beginUpdate(context.spans.number());
        stepping_.clear();
        for (std::size_t place = 0; place < agents.size(); ++place) {
            if (context.spans.of(agents.entityAt(place)) > Time{}) stepping_.push_back(agents.entityAt(place));
        }
        MachineRunner runner{*this};
        for (const Entity entity : stepping_) runner.step(entity);
    }

    /// Puts an action or a condition in the table. If it replaces one, all the machines are compiled again, or else
    /// nothing changes.
    bool define(std::shared_ptr<Callable> added) {
        const auto refuse = [&, what = (added->acts ? "action " : "condition ") + quote(added->name) +
                                       ": "](const std::string& why) { return context.report(what + why); };
        if (!added->run) return refuse("it needs a function");
        if (added->signature.separator.empty()) return refuse("its separator is empty");
        if (added->name.empty()) return refuse("it needs a name");
        if (const auto clash = context.names->addAll({added->name})) return refuse(*clash);
        std::shared_ptr<Callable>& entry = table.entries[hashOf(added->acts, Name{added->name})];
        entry.swap(added);
        if (!added) return true;

        Catalog fresh;
        std::string fault;
        library.catalog().each([&](const Catalog::Entry& old) {
            const auto machine =
                std::make_shared<CompiledMachine>(library.find<CompiledMachine>(old.name)->source, table);
            if (!machine->fault.empty())
                fault = "state machine " + quote(context.names->text(old.name)) + ": " + machine->fault;
            fresh.put(old.name, machine);
        });
        if (!fault.empty()) return entry.swap(added), refuse(fault);
        fresh.each([this](const Catalog::Entry& each) { library.add(context.names->text(each.name), {}, each.asset); });
        return true;
    }

    /// Null after an error.
    Blackboard* boardOf(Entity entity, const char* call) const {
        return boards.find(entity) || context.requireEntity(entity, call) ? &boards.obtain(entity) : nullptr;
    }

private:
    Builtins<> builtins_;
    std::vector<Entity> stepping_; ///< The agents of the update under way.
};

} // namespace detail

template <class Engine> detail::Channel& MachineCalls<Engine>::channel() const {
    return engineAs<Engine>().channel;
}

template <class Engine> void MachineCalls<Engine>::operator()(Time dt) {
    detail::Service* engine = detail::engineIfMade(context(), target_, "state machine");
    runUpdate(dt, engine, [&] {
        detail::updateIfMade(engine, context(), "state machine", context().template pool<StateMachineAgent>(),
                             &StateMachineAgent::fsm);
    });
}

template <class Engine> bool MachineCalls<Engine>::registerMachine(std::string_view name, const MachineDef& machine) {
    Engine& machines = engineAs<Engine>();
    if (const Result<void> valid = validateMachine(machine); !valid)
        return machines.library.refuse(name, valid.error().message);
    const auto compiled = std::make_shared<detail::CompiledMachine>(machine, machines.table);
    if (!compiled->fault.empty()) return machines.library.refuse(name, compiled->fault);
    return machines.library.add(name, compiled->texts, compiled);
}

template <class Engine> const MachineDef* MachineCalls<Engine>::getMachine(Name name) const {
    const auto* machine = engineAs<Engine>().library.template find<detail::CompiledMachine>(name);
    return machine ? &machine->source : nullptr;
}

template <class Engine>
bool MachineCalls<Engine>::addAction(std::string_view name, detail::AnyAction action,
                                     const ActionSignature& signature) {
    return engineAs<Engine>().define(
        std::make_shared<detail::Callable>(detail::Callable{std::string{name}, true, signature, std::move(action)}));
}

template <class Engine>
bool MachineCalls<Engine>::addCondition(std::string_view name, std::function<bool(Entity)> condition) {
    return engineAs<Engine>().define(detail::Callable::condition(name, std::move(condition)));
}

template <class Engine> ActionStatus MachineCalls<Engine>::runAction(AnyEntity entity, const MachineAction& action) {
    const detail::Pass pass{context()};
    const auto call = engineAs<Engine>().table.bind(action);
    if (!call) context().reportOn(entity, call.error().message);
    ActionStatus status = ActionStatus::Failure;
    if (call && context().requireEntity(entity, "runAction"))
        context().guard([&] { status = call->action->run(entity, call->args); });
    return status;
}

template <class Engine> bool MachineCalls<Engine>::testCondition(AnyEntity entity, Name name) {
    const detail::Pass pass{context()};
    const detail::ActionTable& table = engineAs<Engine>().table;
    const auto condition = table.find(false, name);
    if (!condition) return context().reportOn(entity, context().names->unknown("condition", name, table.names(false)));
    return context().requireEntity(entity, "testCondition") && condition->holds(context(), entity);
}

template <class Engine> void MachineCalls<Engine>::setTrigger(AnyEntity entity, Name trigger) {
    if (detail::Blackboard* board = engineAs<Engine>().boardOf(entity, "setTrigger"))
        board->triggers.put(trigger, true);
}

template <class Engine> void MachineCalls<Engine>::resetTrigger(AnyEntity entity, Name trigger) {
    if (auto* board = engineAs<Engine>().boards.find(entity)) board->triggers.erase(trigger);
}

template <class Engine> void MachineCalls<Engine>::setValue(AnyEntity entity, Name key, const MachineValue& value) {
    if (auto* board = engineAs<Engine>().boardOf(entity, "setValue"))
        value.type() == MachineValue::Type::None ? board->values.erase(key) : board->values.put(key, value);
}

template <class Engine> MachineValue MachineCalls<Engine>::getValue(AnyEntity entity, Name key) const {
    const detail::Blackboard* board = engineAs<Engine>().boards.find(entity);
    return board ? detail::valueIn(board->values, key) : MachineValue{};
}

template <class Engine> std::string MachineCalls<Engine>::currentState(AnyEntity entity) const {
    const StateMachineAgent* agent = engineAs<Engine>().agents.find(entity);
    const bool runs = agent && agent->internal.machine == agent->fsm;
    const auto* machine =
        runs ? engineAs<Engine>().library.template find<detail::CompiledMachine>(agent->fsm) : nullptr;
    std::uint32_t place = runs ? agent->internal.stateHint : 0;
    return machine && machine->find(agent->internal.state, place) ? machine->source.states[place].name : std::string{};
}

} // namespace kineo
