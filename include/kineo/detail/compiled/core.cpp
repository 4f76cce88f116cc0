#include <kineo/animator/detail/animator_calls.hpp>
#include <kineo/animator/detail/controller_check.hpp>
#include <kineo/animator/detail/evaluation.hpp>
#include <kineo/detail/conductor.hpp>
#include <kineo/ecs/detail/system_calls.hpp>
#include <kineo/fsm/detail/machine_check.hpp>
#include <kineo/rollback/detail/dump.hpp>
#include <kineo/scene/detail/property_list.hpp>
#include <kineo/sprite/detail/clip_calls.hpp>
#include <kineo/sprite/detail/sheet_calls.hpp>
#include <kineo/sprite/detail/sprite_calls.hpp>
#include <kineo/timeline/detail/flip.hpp>
#include <kineo/timeline/detail/timeline_calls.hpp>
#include <kineo/timeline/detail/timeline_check.hpp>

namespace kineo {

template class detail::BasicFace<>;
template class SystemCalls<detail::Channel>;
template class TimeCalls<detail::TimeKeeper<>>;
template class SceneCalls<detail::SceneKeeper<>>;
template class PropertyCalls<detail::PropertyList>;
template class StripCalls<detail::Strips<>>;
template class SpriteCalls<detail::Flipbooks<>>;
template class TimelineCalls<detail::Timelines<>>;
template class AnimatorCalls<detail::Animators<>>;
template class MachineCalls<detail::Machines<>>;
template class SystemsCalls<detail::Conductor<>>;

} // namespace kineo
