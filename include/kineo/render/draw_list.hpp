#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/core/detail/visitor.hpp>
#include <kineo/render/batch.hpp>
#include <kineo/render/detail/batch_buffer.hpp>
#include <kineo/render/view.hpp>
#include <kineo/sprite/sprite_animator.hpp>
#include <kineo/sprite/strip.hpp>

#include <any>
#include <array>
#include <concepts>
#include <optional>
#include <span>

namespace kineo {

/// A scene as batches of triangles, from back to front, for any renderer to draw. Keep it from frame to frame, so that
/// it uses its memory again. Its errors go to the `onError` of the registry's systems. Use it as `DrawList`; `Format`
/// serves Kineo's own back ends.
template <class Format> class BasicDrawList {
public:
    using Batch = BasicDrawBatch<typename Format::Vertex>;

    /// Lists each entity that has a place and a visible `Sprite`, each skeleton and each `CustomDraw`, but for what
    /// lies outside the view. The order is `zIndex`, then `position.z`, then the order in which entities were made; a
    /// group counts as one, and all that is in `ScreenSpace` comes after the rest. `build<Weapon>(...)` also lists a
    /// layer derived from `Sprite`, in front of its entity's `Sprite` on a tie. `find` must not change the registry.
    template <std::derived_from<Sprite>... Layers, SupportedRegistry AnyRegistry, TextureLookup Find>
    void build(AnyRegistry& registry, const DrawView& view, Find find) {
        static_assert((!std::same_as<Layers, Sprite> && ...), "Sprite is always drawn: list only the other layers");
        const std::array<detail::TargetType, sizeof...(Layers)> layers{detail::bindTo<Layers>(registry).target...};
        fill(detail::bindTo<Sprite, BasicAnimation, BasicSpriteAnimator>(registry), layers, view,
             [&](Name name, std::optional<TextureInfo>& found) { found = find(name); });
    }

    /// Neighbours in the order that share a texture, its form, a blend mode and a material are one batch. They are
    /// valid until the next `build`, and do not refer to the registry.
    std::span<const Batch> batches() const;

private:
    void fill(const detail::Binding& binding, std::span<const detail::TargetType> layers, const DrawView& view,
              detail::TextureQuery find);

    std::any memory_; ///< A `DrawMemory`, from the first `build` on.
};

using DrawList = BasicDrawList<detail::PortableFormat>;

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/render/detail/draw_calls.hpp>
#endif
