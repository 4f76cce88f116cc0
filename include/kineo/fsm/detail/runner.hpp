#pragma once

#include <kineo/fsm/agent.hpp>
#include <kineo/fsm/detail/compiled_machine.hpp>

#include <cstdint>

namespace kineo::detail {

KINEO_DETAIL_INLINE bool guardHolds(GuardOp op, const MachineValue& actual, const MachineValue& wanted) {
    using enum GuardOp;
    if (op == Eq || op == Neq) return (actual == wanted) == (op == Eq);
    if (op == Truthy || op == Falsy) return actual.truthy() == (op == Truthy);
    const double has = actual.number(), limit = wanted.number();
    return op == Lt ? has < limit : op == Le ? has <= limit : op == Gt ? has > limit : has >= limit;
}

/// Takes agents through one update each. Actions and conditions may change anything in the registry, so no pointer to
/// a component is kept across one.
template <class Engine> class MachineRunner {
    using Machine = CompiledMachine;
    using State = Machine::State;
    using Transition = Machine::Transition;

public:
    explicit MachineRunner(Engine& machines) : engine_{machines} {}

    /// Enters the initial state if the agent is in none. Returns whether its update goes on.
    KINEO_DETAIL_INLINE bool begin(Entity entity) {
        StateMachineAgent* agent = engine_.agents.find(entity);
        if (!agent || !agent->enabled) return false;
        MachineCursor& cursor = agent->internal;
        if (cursor.machine != agent->fsm) cursor = {.machine = agent->fsm};
        entity_ = entity;
        machineName_ = agent->fsm;
        machine_ = engine_.named(agent->fsm);
        if (!machine_) return engine_.library.reportUnknown(entity, agent->fsm), false;
        state_ = machine_->find(cursor.state, cursor.stateHint);
        return state_ || enter(machine_->initial);
    }

    KINEO_DETAIL_INLINE void step(Entity entity) {
        if (!begin(entity)) return;
        for (const Transition& transition : state_->transitions) {
            if (!triggered(transition)) continue;
            if (transition.condition.callable) {
                const bool holds = transition.condition.run(engine_.context, entity) == ActionStatus::Success;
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
        const StateMachineAgent* agent = engine_.agents.find(entity_);
        return agent && agent->fsm == machineName_ && agent->internal.state == state_->name;
    }

    /// Returns whether the update goes on.
    bool perform(const BoundAction& call) const {
        if (!call.callable) return true;
        call.run(engine_.context, entity_);
        return undisturbed();
    }

    KINEO_DETAIL_NOINLINE bool enter(std::uint32_t place) {
        state_ = &machine_->states[place];
        MachineCursor& cursor = engine_.agents.find(entity_)->internal;
        engine_.channel.push({.entity = entity_, .subject = cursor.state, .detail = state_->name});
        cursor.state = state_->name;
        cursor.stateHint = place;
        return perform(state_->onEnter);
    }

    void take(const Transition& transition) {
        Blackboard* board = transition.trigger.empty() ? nullptr : engine_.boards.find(entity_);
        if (board) board->triggers.erase(transition.trigger);
        if (perform(state_->onExit)) enter(transition.to);
    }

    bool triggered(const Transition& transition) const {
        if (transition.trigger.empty()) return true;
        const Blackboard* board = engine_.boards.find(entity_);
        return board && board->triggers.find(transition.trigger);
    }

    KINEO_DETAIL_INLINE bool guardsHold(const Transition& transition) const {
        const Blackboard* board = transition.guards.empty() ? nullptr : engine_.boards.find(entity_);
        for (const auto& [key, guard] : transition.guards) {
            const MachineValue* value = board ? board->values.find(key) : nullptr;
            if (!guardHolds(guard->op, value ? *value : nothing_, guard->value)) return false;
        }
        return true;
    }

    Engine& engine_;
    const MachineValue nothing_;

    // The agent in hand.
    Entity entity_{};
    Name machineName_;
    const Machine* machine_ = nullptr;
    const State* state_ = nullptr;
};

} // namespace kineo::detail
