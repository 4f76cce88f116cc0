#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/sfml/camera.hpp>
#include <kineo/sfml/detail/draw_list.hpp>
#include <kineo/sfml/detail/sprite_mesh.hpp>
#include <kineo/sfml/detail/texture_finder.hpp>
#include <kineo/sfml/textures.hpp>
#include <kineo/sprite/sprite_animator.hpp>
#include <kineo/sprite/strip.hpp>

#include <SFML/Graphics/RenderStates.hpp>
#include <SFML/Graphics/RenderTarget.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace kineo::sfml {

/// Draws sprites, with one draw call for each run of a texture. It remembers their order, so keep one for each registry
/// from frame to frame. Its errors go to the `onError` of that registry's systems.
class Renderer {
public:
    /// The store must outlive the renderer.
    explicit Renderer(const Textures& textures) : textures_{textures} {}
    explicit Renderer(const Textures&&) = delete;

    /// Draws each entity that has a `Transform` and a visible `Sprite` through `cameraView`, and puts the target's view
    /// back. The order is `zIndex`, then `position.z`, then the order of arrival. `draw<Weapon>(...)` also draws a
    /// layer derived from `Sprite`, in front of its entity's `Sprite` on a tie. `states` gives a blend mode, a shader
    /// or a transform. A sprite with no texture is a plain rectangle; one whose texture is missing is reported once.
    template <std::derived_from<Sprite>... Layers, SupportedRegistry AnyRegistry>
    void draw(AnyRegistry& registry, sf::RenderTarget& target, const sf::RenderStates& states = {}) {
        static_assert((!std::same_as<Layers, Sprite> && ...), "Sprite is always drawn: list only the other layers");
        const sf::View ownView = target.getView();
        target.setView(cameraView(registry, target));
        sprites_.gather<Sprite, Layers...>(registry);
        mesh_.build(sprites_, textures_, detail::PixelGrid{detail::worldToPixels(target) * states.transform});
        mesh_.submit(target, states);
        target.setView(ownView);

        checkCamera(registry);
        checkPairs<Sprite, Transform>(registry, checked_[0], "it has a Sprite but no Transform, so it is not drawn");
        checkPairs<SpriteAnimator, Sprite>(registry, checked_[1],
                                           "it has a SpriteAnimator but no Sprite to show it on");
        checkPairs<Animation, Sprite>(registry, checked_[2], "it has an Animation but no Sprite to show it on");
        textures_.report(registry);
    }

    /// How many draw calls the last `draw` made.
    std::size_t drawCalls() const { return mesh_.runCount(); }

private:
    template <class AnyRegistry> void checkCamera(AnyRegistry& registry) {
        const auto entity = detail::activeCamera(registry);
        const bool bad = entity && !detail::hasView(*detail::PoolRef<AnyRegistry, Camera>{registry}.find(*entity));
        if (std::exchange(badCamera_, bad) || !bad) return;
        detail::Context<AnyRegistry>::of(registry)->reportOn(*entity, "Camera.orthoSize must be finite and above 0");
    }

    /// Reports the first entity that has a `Has` and no `Needs`. It looks again only when their number has changed.
    template <class Has, class Needs, class AnyRegistry>
    static void checkPairs(AnyRegistry& registry, std::size_t& checked, const char* problem) {
        const detail::PoolRef<AnyRegistry, Has> owners{registry};
        const detail::PoolRef<AnyRegistry, Needs> needed{registry};
        if (checked == reported || std::exchange(checked, owners.size()) == owners.size()) return;
        for (std::size_t place = 0; place < owners.size() && checked != reported; ++place) {
            if (needed.find(owners.entityAt(place)) != nullptr) continue;
            checked = reported;
            detail::Context<AnyRegistry>::of(registry)->reportOn(owners.entityAt(place), problem);
        }
    }

    static constexpr std::size_t reported = SIZE_MAX;

    std::array<std::size_t, 3> checked_{};
    detail::TextureFinder textures_;
    detail::DrawList sprites_;
    detail::SpriteMesh mesh_;
    bool badCamera_ = false;
};

} // namespace kineo::sfml
