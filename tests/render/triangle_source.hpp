#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/detail/scene_links.hpp>

#include <array>

namespace kineo::test {

/// Gives entities a triangle, as skeletons give theirs: from the origin, 16 pixels to the right and 16 down.
struct TriangleSource final : detail::MeshSource {
    explicit TriangleSource(detail::Context& context) { context.share<detail::SceneLinks>().meshes = this; }

    const detail::AnyPool& meshOwners() const override { return owners; }

    void add(AnyEntity entity) { detail::Components<char>{owners}.put(entity, 0); }

    void addMeshes(Entity, const Affine& toWorld, detail::MeshSink& sink) const override {
        const std::array<Vec2, 4> positions{toWorld({0, 0}), toWorld({16, 0}), toWorld({0, 16})};
        const std::array<Vec2, 4> texels{{{0, 0}, {8, 0}, {0, 8}}};
        const std::array<std::uint16_t, 3> indices{0, 1, 2};
        sink.addMesh({.texture = texture, .texels = texels, .triangles = indices}, {}, {positions.data(), 3});
    }

    float reachOf(Entity /*entity*/) const override { return 23; }
    void eachOutline(Entity /*entity*/, OutlineVisitor /*visit*/) const override {}

    detail::Pool<char> owners;
    Name texture;
};

} // namespace kineo::test
