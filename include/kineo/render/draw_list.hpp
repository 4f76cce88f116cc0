#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/render/batch.hpp>
#include <kineo/render/detail/batch_buffer.hpp>
#include <kineo/render/detail/gatherer.hpp>
#include <kineo/render/detail/scene_checks.hpp>
#include <kineo/render/detail/triangle_writer.hpp>
#include <kineo/render/view.hpp>

#include <concepts>
#include <span>
#include <type_traits>

namespace kineo {

/// A scene as batches of triangles, from back to front, for any renderer to draw. It remembers the order of its
/// sprites, so keep one for each registry from frame to frame. Its errors go to the `onError` of that registry's
/// systems. Use it as `DrawList`; `Format` serves Kineo's own back ends.
template <class Format> class BasicDrawList {
public:
    using Batch = BasicDrawBatch<typename Format::Vertex>;

    /// Lists each entity that has a `Transform` and a visible `Sprite`, and each skeleton, unless it lies outside the
    /// view. The order is `zIndex`, then `position.z`, then the order of arrival; all that is in `ScreenSpace` comes
    /// after the rest. `build<Weapon>(...)` also lists a layer derived from `Sprite`, in front of its entity's `Sprite`
    /// on a tie. `find` must not change the registry.
    template <std::derived_from<Sprite>... Layers, SupportedRegistry AnyRegistry, TextureLookup Find>
    void build(AnyRegistry& registry, const DrawView& view, Find find) {
        static_assert((!std::same_as<Layers, Sprite> && ...), "Sprite is always drawn: list only the other layers");
        if (const auto context = detail::Context<AnyRegistry>::existing(registry)) {
            const detail::Pass pass{*context}; // errors wait, since their handler could move components
            const auto meshes = context->template find<detail::MeshSources<AnyRegistry>>();
            fill<Layers...>(registry, context.get(), meshes.get(), view, find);
        } else {
            fill<Layers...>(registry, nullptr, nullptr, view, find);
        }
        checks_.run(registry);
    }

    /// Neighbours in the order that share a texture, its form and a blend mode are one batch. They are valid until the
    /// next `build`, and do not refer to the registry.
    std::span<const Batch> batches() const { return buffer_.batches(); }

private:
    template <class... Layers, class AnyRegistry, class Find>
    void fill(AnyRegistry& registry, std::type_identity_t<detail::Context<AnyRegistry>*> context,
              std::type_identity_t<detail::MeshSources<AnyRegistry>*> meshes, const DrawView& view, Find& find) {
        detail::Gatherer<AnyRegistry> gatherer{registry, context, view, order_, looks_};
        const std::span<const detail::DrawItem> items = gatherer.template gather<Sprite, Layers...>(meshes);
        buffer_.clear();
        detail::TriangleWriter<Format, Find>{buffer_, view, find}.write(items, order_.styles, meshes);
        buffer_.finish();
    }

    detail::DrawOrder order_;
    detail::AncestorPass<detail::Look> looks_;
    detail::BatchBuffer<Format> buffer_;
    detail::SceneChecks checks_;
};

using DrawList = BasicDrawList<detail::PortableFormat>;

} // namespace kineo
