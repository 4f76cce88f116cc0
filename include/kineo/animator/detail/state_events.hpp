#pragma once

#include <kineo/animator/detail/compiled_controller.hpp>
#include <kineo/animator/state_change.hpp>
#include <kineo/ecs/detail/event_queue.hpp>
#include <kineo/ecs/signal.hpp>
#include <kineo/sprite/detail/spine_motion.hpp>

#include <string>
#include <utility>

namespace kineo::detail {

/// The changes of state of one target type, and their handlers. A Spine state starts as its entry is delivered, because
/// the driver is code of the game.
template <class AnyRegistry> class StateEvents {
    using Entity = EntityOf<AnyRegistry>;
    using Leaf = CompiledController::Leaf;

public:
    StateEvents(Context<AnyRegistry>& context, SpineMotion<AnyRegistry>& spine)
        : queue{context, Adapter<AnyRegistry>::indexBits}, enter{context}, exit{context}, context_{context},
          spine_{spine} {}

    EventQueue<StateChange<Entity>> queue;
    Signal<AnyRegistry, Entity, const std::string&> enter, exit;

    KINEO_DETAIL_INLINE void entered(Entity entity, const Leaf& leaf) {
        anySpine_ = anySpine_ || leaf.spine;
        queue.push({entity, StateChangeKind::Enter, &leaf.path, leaf.source});
    }

    KINEO_DETAIL_INLINE void left(Entity entity, const Leaf& leaf) {
        queue.push({entity, StateChangeKind::Exit, &leaf.path, leaf.source});
    }

    /// Hold a `Pass`.
    void deliver() {
        if (!std::exchange(anySpine_, false) && enter.empty() && exit.empty()) return queue.publish();
        if (!queue.deliver([this](const StateChange<Entity>& change) { return offer(change); }))
            context_.report("state handlers keep calling setState; the rest of their notices are dropped");
    }

private:
    Delivery offer(const StateChange<Entity>& change) {
        const bool enters = change.kind == StateChangeKind::Enter;
        const auto* motion = std::get_if<AnimatorSpineMotion>(&change.state->motion);
        if (enters && motion && context_.registry.valid(change.entity)) {
            spine_.playFor("state " + quote(*change.path) + ": ", change.entity,
                           {.animation = motion->animation, .speed = change.state->speed, .loop = motion->loop});
        }
        (enters ? enter : exit).emit(change.entity, change.entity, *change.path);
        return Delivery::Done;
    }

    Context<AnyRegistry>& context_;
    SpineMotion<AnyRegistry>& spine_;
    bool anySpine_ = false;
};

} // namespace kineo::detail
