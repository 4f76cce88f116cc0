#pragma once

#include <kineo/fsm/agent.hpp>
#include <kineo/scene/appearance.hpp>
#include <kineo/scene/detail/time_keeper.hpp>
#include <kineo/scene/root_motion.hpp>
#include <kineo/timeline/detail/bound_player.hpp>
#include <kineo/tween/detail/service.hpp>
#include <kineo/tween/detail/state_part.hpp>

namespace kineo::detail {

/// Declares the state that every `BasicSystems` has, whatever its target. Only saving, restoring and hashing call it,
/// so a game that does none of those does not compile them. The labels are part of the format of state files.
template <class AnyRegistry> void declareLibraryState(Context<AnyRegistry>& context, StateList<AnyRegistry>& state) {
    using Entity = EntityOf<AnyRegistry>;
    state.template pool<Transform>("Transform");
    state.template pool<Sprite>("Sprite");
    state.template pool<Camera>("Camera");
    state.template pool<BasicParent<Entity>>("Parent");
    state.template pool<Flash>("Flash");
    state.template pool<ScreenSpace>("ScreenSpace");
    state.template pool<Blending>("Blending");
    state.template pool<RootMotion>("RootMotion");

    state.template pool<TimeScale>("TimeScale");
    state.template pool<TimeFreeze>("TimeFreeze");
    state.value("time", context.template find<TimeKeeper<AnyRegistry>>()->groups);

    state.template pool<TimelinePlayer>("TimelinePlayer");
    state.template pool<TimelineBindings<Entity>>("TimelineBindings");

    state.template part<TweenStatePart<AnyRegistry>>(context.template find<TweenService<AnyRegistry>>()->engine);
    state.template pool<Tween>("Tween");

    state.template pool<StateMachineAgent>("StateMachineAgent");
    state.template pool<Blackboard>("Blackboard");
}

} // namespace kineo::detail
