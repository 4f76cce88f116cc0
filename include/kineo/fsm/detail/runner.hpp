#pragma once

#include <kineo/ecs/detail/event_queue.hpp>
#include <kineo/ecs/detail/library.hpp>
#include <kineo/fsm/agent.hpp>
#include <kineo/fsm/detail/compiled_machine.hpp>

#include <algorithm>
#include <cstdint>

namespace kineo::detail {

/// Takes agents through one update each. Actions and conditions may change anything in the registry, so no pointer to
/// a component is kept across one. Hold a `Pass`, and keep replaced machines alive meanwhile.
template <class AnyRegistry> class MachineRunner {
    using Entity = EntityOf<AnyRegistry>;
    using Machine = CompiledMachine<Entity>;
    using State = typename Machine::State;
    using Transition = typename Machine::Transition;

public:
    MachineRunner(Context<AnyRegistry>& context, Library<AnyRegistry, Machine>& machines,
                  EventQueue<MachineChange<Entity>>& changes)
        : context_{context}, machines_{machines}, changes_{changes}, agents_{context.registry}, boards_{
                                                                                                    context.registry} {}

    void step(Entity entity) {
        StateMachineAgent* agent = agents_.find(entity);
        if (agent == nullptr || !agent->enabled) return;
        MachineCursor& cursor = agent->internal;
        if (cursor.machine != agent->fsm) cursor = {.machine = agent->fsm};
        entity_ = entity;
        machineName_ = agent->fsm;
        machine_ = machines_.find(agent->fsm, cursor.machineHint);
        if (machine_ == nullptr) return machines_.reportUnknown(entity, agent->fsm);
        state_ = machine_->find(cursor.state, cursor.stateHint);
        if (state_ == nullptr && !enter(machine_->initial)) return;

        for (const Transition& transition : state_->transitions) {
            if (!triggered(transition)) continue;
            if (transition.condition) {
                bool holds = false;
                context_.guard([&] { holds = transition.condition->test(entity); });
                if (!undisturbed()) return;
                if (!holds) continue;
            }
            if (guardsHold(transition)) return take(transition);
        }
        perform(state_->onUpdate);
    }

private:
    /// Whether the game has left the agent where this update put it.
    bool undisturbed() const {
        const StateMachineAgent* agent = agents_.find(entity_);
        return agent && agent->fsm == machineName_ && agent->internal.state == state_->name;
    }

    /// Returns whether the update goes on.
    bool perform(const BoundAction<Entity>& call) const {
        if (!call.action) return true;
        context_.guard([&] { call.action->run(entity_, call.args); });
        return undisturbed();
    }

    bool enter(std::uint32_t place) {
        state_ = &machine_->states[place];
        MachineCursor& cursor = agents_.find(entity_)->internal;
        changes_.record({entity_, cursor.state, state_->name});
        cursor.state = state_->name;
        cursor.stateHint = place;
        return perform(state_->onEnter);
    }

    void take(const Transition& transition) {
        Blackboard* board = transition.trigger.empty() ? nullptr : boards_.find(entity_);
        if (board) board->triggers.erase(transition.trigger);
        if (perform(state_->onExit)) enter(transition.to);
    }

    bool triggered(const Transition& transition) const {
        if (transition.trigger.empty()) return true;
        const Blackboard* board = boards_.find(entity_);
        return board && board->triggers.find(transition.trigger);
    }

    bool guardsHold(const Transition& transition) const {
        return std::all_of(transition.guards.begin(), transition.guards.end(), [&](const auto& guard) {
            const Blackboard* board = boards_.find(entity_);
            return guardHolds(guard.op, valueIn((board ? *board : blank_).values, guard.key), guard.value);
        });
    }

    Context<AnyRegistry>& context_;
    Library<AnyRegistry, Machine>& machines_;
    EventQueue<MachineChange<Entity>>& changes_;
    PoolRef<AnyRegistry, StateMachineAgent> agents_;
    PoolRef<AnyRegistry, Blackboard> boards_;
    Blackboard blank_;

    // The agent in hand.
    Entity entity_{};
    Name machineName_;
    const Machine* machine_ = nullptr;
    const State* state_ = nullptr;
};

} // namespace kineo::detail
