// What views and back ends need of a registry and its systems.
#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/detail/text.hpp>
#include <kineo/core/detail/visitor.hpp>
#include <kineo/render/detail/cameras.hpp>
#include <kineo/render/view.hpp>
#include <kineo/scene/detail/hierarchy.hpp>

#include <optional>
#include <string>
#include <vector>

namespace kineo::detail {

KINEO_DETAIL_API std::optional<CameraPlace> cameraPlace(World& world, float alpha) {
    const Entity entity = activeCamera(world);
    const Camera* camera = world.pool<Camera>().find(entity);
    if (!camera || !hasView(*camera)) return std::nullopt;
    const float height = 2 * camera->orthoSize;
    const WholePlace place = Hierarchy{world, Context::existing(world).get(), alpha}.place(entity);
    return CameraPlace{place.matrix.position(), place.rotation, height};
}

KINEO_DETAIL_API void eachPlaced(Context& context, Visitor<Entity, bool> visit) {
    const Pass pass{context};
    const struct {
        Components<ScreenSpace> marks;

        bool root(Entity entity, RootCause /*cause*/) const { return marks.find(entity) != nullptr; }
        void descend(bool& marked, Entity entity, const Parent& /*link*/) const { marked |= root(entity, {}); }
    } onScreen{context.pool<ScreenSpace>()};
    const Hierarchy hierarchy{context};
    const auto show = [&](Entity entity) {
        visit(entity, foldAncestors(context.world, hierarchy.parents, entity, onScreen));
    };
    hierarchy.transforms.walk([&](Entity entity, const Transform&) { show(entity); });
    if (hierarchy.own) hierarchy.own->each(show);
}

KINEO_DETAIL_API void eachRigBox(Context& context, Entity entity, MeshSource::OutlineVisitor visit) {
    if (const MeshSource* rigs = context.share<SceneLinks>().meshes) rigs->eachOutline(entity, visit);
}

KINEO_DETAIL_API void reportTo(const Binding& binding, const std::string& problem) {
    Context::of(binding)->report(problem);
}

KINEO_DETAIL_API void reportUnknownTextures(const Binding& binding, const std::vector<Name>& names, const Texts& known,
                                            const char* store) {
    const std::string hint =
        known.empty() ? std::string{" (pass the "} + store + " to io::registerAssets, or load them)" : "";
    const auto context = Context::of(binding);
    const Call call{*context}; // if the handler throws, it still hears of the rest
    for (const Name name : names) context->report(context->names->unknown("texture", name, known) + hint);
}

} // namespace kineo::detail
