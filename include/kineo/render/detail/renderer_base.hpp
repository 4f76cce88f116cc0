#pragma once

#include <kineo/core/detail/text.hpp>
#include <kineo/render/detail/texture_names.hpp>
#include <kineo/render/draw_list.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <type_traits>
#include <utility>

namespace kineo::detail {

/// What the renderers of the back ends do alike.
template <class Format, class Store> class RendererBase {
public:
    /// The store must outlive the renderer.
    explicit RendererBase(const Store& textures) : textures_{&textures} {}
    explicit RendererBase(const Store&&) = delete;

    /// From now on draws this moment of the tick: from 0, the last `scene.beginTick`, to 1, the places as they are.
    void setAlpha(float alpha) { alpha_ = alpha; }

    /// `handler(name)` hears of each change of `Material` within a `draw`, and sets the state for what follows. It gets
    /// an empty name where there is none, and so before `draw` returns.
    void onMaterial(std::function<void(Name)> handler) { onMaterial_ = std::move(handler); }

    /// How many batches the last `draw` had. Each is one draw call, or one call of the game's for a `CustomDraw`.
    std::size_t drawCalls() const { return list_.batches().size(); }

protected:
    using Batch = BasicDrawBatch<typename Format::Vertex>;

    /// Builds the list, and calls `submit(batch, texture)` for each batch; the texture is null if it needs none. After
    /// a custom one, which `submit` may change, comes the game's `custom`, which may draw again with this renderer.
    template <class... Layers, class AnyRegistry>
    void drawScene(AnyRegistry& registry, const DrawView& view, auto& custom, auto submit) {
        BasicDrawList<Format> list = std::exchange(list_, {});
        list.template build<Layers...>(registry, view, [this](Name name) {
            const std::optional<TextureInfo> found = textures_->infoOf(name);
            if (!found) missing_.add(name);
            return found;
        });
        Name material;
        for (Batch batch : list.batches()) {
            if (batch.material != material) use(registry, material = batch.material);
            const auto entity = batch.template customAs<EntityOf<AnyRegistry>>();
            auto* const texture = textures_->formOf(batch.texture, batch.form);
            if (texture || batch.texture.empty()) submit(batch, texture);
            if (!batch.isCustom() || !registry.valid(entity)) continue;
            if constexpr (std::is_null_pointer_v<std::remove_cvref_t<decltype(custom)>>) {
                tell(registry, "CustomDraw",
                     "draw needs a function as its last argument, for the entities with CustomDraw");
            } else {
                custom(entity, batch.toTarget, batch.tint);
            }
        }
        if (!material.empty()) use(registry, {});
        list_ = std::move(list);
        missing_.report(registry, textures_->entries_, Store::className);
    }

    /// Reports a problem, the first time that `cause` is met.
    void tell(auto& registry, Name cause, const auto&... parts) {
        if (told_.insert(cause).second) reportTo(bindTo(registry), Message{parts...});
    }

    const Store* textures_;
    float alpha_ = 1;
    std::set<Name> told_; ///< Causes that need no report, such as the materials that the back end knows.

private:
    void use(auto& registry, Name material) {
        if (onMaterial_) return onMaterial_(material);
        if (!material.empty() && !told_.contains(material))
            tell(registry, material, "Material ", quote(material.text()), " does nothing until you call ",
                 Store::materialCall);
    }

    BasicDrawList<Format> list_;
    MissingTextures missing_;
    std::function<void(Name)> onMaterial_;
};

/// A `CustomDrawer`, or `nullptr` for none.
template <class Draw, class AnyRegistry>
concept CustomOrNone = std::is_null_pointer_v<std::remove_cvref_t<Draw>> || CustomDrawer<Draw, EntityOf<AnyRegistry>>;

} // namespace kineo::detail
