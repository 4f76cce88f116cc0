#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/detail/scene_links.hpp>
#include <kineo/tween/detail/engine.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::detail {

/// Reports, once for each type, the components of Kineo's that no system of the registry steps. No system knows their
/// types, so it tells them by name. It looks again only when the registry has a new pool, or while such a one is empty.
template <class = void> class IdleComponents {
public:
    explicit IdleComponents(Context& context) : context_{context} {}

    void check() {
        const std::size_t count = context_.world.poolCount();
        if (std::exchange(checked_, count) == count) return;
        context_.world.eachPool([this](std::string_view type, Entity owner) {
            const char* remedy = remedyFor(type);
            if (remedy && owner == Entity{}) checked_ = 0;
            if (remedy && owner != Entity{})
                context_.reportOnce(owner, Message{"its ", type, " does nothing under these systems; ", remedy});
        });
    }

private:
    /// Null for a type that is stepped, or that is the game's own.
    const char* remedyFor(std::string_view type) const {
        type.remove_prefix(type.starts_with("struct ") ? 7 : 0);
        if (type == "kineo::Skeleton") return context_.share<SceneLinks>().meshes ? nullptr : "call addSkeletons";
        if (type.starts_with("kineo::BasicParent<") && type.ends_with("kineo::Entity>") && context_.world.foreign)
            return "use the BasicParent of the registry's own entity type";
        if (type.starts_with("kineo::BasicTween<")) {
            for (const auto& declared : context_.share<TweenEngine>().components.types) {
                if (declared.pool->name.ends_with(type)) return nullptr;
            }
            return "call tweens.declare for its type";
        }
        if (!type.starts_with("kineo::BasicAnimat") && !type.starts_with("kineo::BasicSpriteAnimator<")) return nullptr;
        for (const TargetType& target : context_.targets) {
            if (type.find(target.pool ? target.pool->name : "kineo::Sprite") != type.npos) return nullptr;
        }
        return "give it the type of their target, or call addLayer for its own";
    }

    Context& context_;
    std::size_t checked_ = 0; ///< The number of pools at the last look.
};

} // namespace kineo::detail
