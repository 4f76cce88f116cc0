// What a face does as it is made, while it still knows the types of the registry and the target.
#pragma once

#include <kineo/ecs/detail/face.hpp>
#include <kineo/ecs/detail/state.hpp>
#include <kineo/scene/appearance.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/scene/costume.hpp>
#include <kineo/scene/frame_writer.hpp>
#include <kineo/scene/parent.hpp>
#include <kineo/scene/root_motion.hpp>
#include <kineo/scene/time_scale.hpp>

#include <concepts>
#include <functional>
#include <utility>

namespace kineo::detail {

/// Lets the engines find the scene's components, and those of the form `Layered<Target>`. They reach the latter as
/// `Layered<Sprite>`, which has the same layout, in the target's layer of pools.
template <class Target = Sprite, template <class> class... Layered, class AnyRegistry>
Binding bindTo(AnyRegistry& registry) {
    using Access = Adapter<AnyRegistry>;
    Access::template expose<Transform, Sprite, Camera, VisualOffset, Parent, Flash, ScreenSpace, Blending, SortGroup,
                            SortByY, CustomDraw, Material, Costume, ClipFollower, RootMotion, TimeScale>(registry);
    Binding binding{Access::world(registry), &registry};
    if constexpr (std::same_as<Target, Sprite>) {
        Access::template expose<Layered<Sprite>...>(registry);
    } else {
        binding.target = {typeId<Target>(), &Access::template pool<Target>(registry), nullptr, [](AnyPool& pool) {
                              return makeUniqueAs<StatePart, PoolPart<Target>>(pool, pool.name, PoolKind::Target);
                          }};
        binding.target.portableName = &PortableName<Target>::text;
        if constexpr (SpriteLike<Target>)
            binding.target.spriteOf = [](void* target) -> Sprite* { return static_cast<Target*>(target); };
        (binding.world.alias(typeId<Layered<Sprite>>() + typeId<Target>(),
                             Access::template pool<Layered<Target>>(registry)),
         ...);
    }
    return binding;
}

/// A `FrameWriter` of any target.
using AnyFrameWriter = std::function<void(void* target, const FramePose&)>;

template <class Target> AnyFrameWriter eraseWriter(FrameWriter<Target> writer) {
    if (!writer) return {};
    return [write = std::move(writer)](void* target, const FramePose& pose) {
        write(*static_cast<Target*>(target), pose);
    };
}

} // namespace kineo::detail
