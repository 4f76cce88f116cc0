#pragma once

#include <kineo/scene/detail/meshes.hpp>

#include <array>
#include <vector>

namespace kineo::test {

/// Gives entities a triangle, as skeletons give theirs: from the origin, 16 pixels to the right and 16 down.
template <class AnyRegistry> struct TriangleSource final : detail::MeshSource<AnyRegistry> {
    using Entity = EntityOf<AnyRegistry>;

    explicit TriangleSource(detail::Context<AnyRegistry>& context) : detail::MeshSource<AnyRegistry>{context} {}

    void listEntities(std::vector<Entity>& entities) const override {
        entities.insert(entities.end(), owners.begin(), owners.end());
    }

    void addMeshes(Entity, const Affine& toWorld, detail::MeshSink& sink) const override {
        const std::array<Vec2, 3> positions{toWorld({0, 0}), toWorld({16, 0}), toWorld({0, 16})};
        const std::array<Vec2, 3> texels{{{0, 0}, {8, 0}, {0, 8}}};
        const std::array<std::uint16_t, 3> indices{0, 1, 2};
        sink.add({texture, positions, texels, indices});
    }

    std::vector<Entity> owners;
    Name texture;
};

} // namespace kineo::test
