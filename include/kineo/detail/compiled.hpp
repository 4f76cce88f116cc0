// The instantiations that `kineo::compiled` holds. `systems.hpp` includes this once the systems are defined.
#pragma once

/// With `extern`, tells a game's files not to instantiate the systems. With nothing, instantiates them.
#define KINEO_DETAIL_SYSTEMS(prefix)                                                                                   \
    prefix template class BasicPropertyTable<Registry>;                                                                \
    prefix template class BasicSceneSystem<Registry>;                                                                  \
    prefix template class BasicTimeSystem<Registry>;                                                                   \
    prefix template class BasicAnimationSystem<Registry>;                                                              \
    prefix template class BasicSpriteAnimationSystem<Registry>;                                                        \
    prefix template class BasicTimelineSystem<Registry>;                                                               \
    KINEO_DETAIL_TWEEN_HANDLE(prefix);                                                                                 \
    prefix template class detail::TweenService<Registry>;                                                              \
    prefix template class BasicTweenSystem<Registry>;                                                                  \
    prefix template class BasicStateMachineSystem<Registry>;                                                           \
    prefix template class BasicAnimatorSystem<Registry>;                                                               \
    prefix template class BasicSystems<Registry>

#ifdef KINEO_COMPILED
namespace kineo {
KINEO_DETAIL_SYSTEMS(extern);
}
#endif
