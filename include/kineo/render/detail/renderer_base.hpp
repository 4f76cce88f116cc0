#pragma once

#include <kineo/render/detail/texture_names.hpp>
#include <kineo/render/draw_list.hpp>

#include <cstddef>
#include <set>
#include <string>
#include <utility>

namespace kineo::detail {

/// What the renderers of the back ends do alike.
template <class Format> class RendererBase {
public:
    /// From now on draws this moment of the tick: from 0, the last `scene.beginTick`, to 1, the places as they are.
    void setAlpha(float alpha) { alpha_ = alpha; }

    /// How many batches the last `draw` had. Each is one draw call, or one call of the game's for a `CustomDraw`.
    std::size_t drawCalls() const { return list_.batches().size(); }

protected:
    using Batch = BasicDrawBatch<typename Format::Vertex>;

    /// Builds the list, and calls `visit(batch)` for each. The game may draw again from in there, with this renderer.
    template <class... Layers> void eachBatch(auto& registry, const DrawView& view, auto find, auto visit) {
        BasicDrawList<Format> list = std::exchange(list_, {});
        list.template build<Layers...>(registry, view, find);
        for (const Batch& batch : list.batches()) visit(batch);
        list_ = std::move(list);
    }

    /// Hands a custom batch to the game, unless that has destroyed its entity meanwhile.
    template <class AnyRegistry> static void drawCustom(AnyRegistry& registry, const Batch& batch, auto& draw) {
        const auto entity = batch.template customAs<EntityOf<AnyRegistry>>();
        if (registry.valid(entity)) draw(entity, batch.toTarget, batch.tint);
    }

    /// Stands in where the game gave no function for `CustomDraw`.
    auto noCustomDraw(auto& registry) {
        return [this, &registry](auto, const Affine&, Color) {
            tell(registry, "CustomDraw",
                 "draw needs a function as its last argument, for the entities with CustomDraw");
        };
    }

    /// Reports the parts of a message, the first time that `cause` is met.
    void tell(auto& registry, Name cause, const char* problem, const char* reason = "") {
        if (told_.insert(cause).second) reportTo(bindTo(registry), std::string{problem} + reason);
    }

    void tellOfMaterial(auto& registry, Name material, const char* call) {
        if (!told_.contains(material))
            tell(registry, material, ("Material " + quote(material.text()) + " does nothing until you call ").c_str(),
                 call);
    }

    float alpha_ = 1;

private:
    BasicDrawList<Format> list_;
    std::set<Name> told_;
};

} // namespace kineo::detail
