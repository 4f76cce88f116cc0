// How a draw list finds the triangles of rigs, without depending on `skeleton/`.
#pragma once

#include <kineo/core/geometry.hpp>
#include <kineo/core/name.hpp>
#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/affine.hpp>
#include <kineo/scene/appearance.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace kineo::detail {

/// Triangles that share a texture, a colour and a blend mode.
struct Mesh {
    Name texture{};                           ///< Empty: plain colour.
    std::span<const Vec2> positions{};        ///< In the world.
    std::span<const Vec2> texels{};           ///< In pixels of the texture, one for each position.
    std::span<const std::uint16_t> indices{}; ///< Three for each triangle.
    Color color{};                            ///< The draw list multiplies it by the entity's and its ancestors'.
    BlendMode blend = BlendMode::Alpha;       ///< `Alpha` takes the entity's `Blending`, if it has one.
};

/// Receives meshes, and copies what it needs of each before it returns.
class MeshSink {
public:
    virtual void add(const Mesh& mesh) = 0;

protected:
    ~MeshSink() = default;
};

template <class AnyRegistry> class MeshSource;

/// The mesh sources of one registry, shared through its `Context`.
template <class AnyRegistry> struct MeshSources {
    explicit MeshSources(Context<AnyRegistry>& /*context*/) {}

    std::vector<const MeshSource<AnyRegistry>*> all;

    /// Scratch space for a draw list: the entities that were listed, and the source of each.
    std::vector<EntityOf<AnyRegistry>> listed;
    std::vector<const MeshSource<AnyRegistry>*> listedBy;
};

/// Gives entities meshes to draw. A source is known to its registry for as long as it lives. The draw list sees to
/// order, visibility, colour, flashes and culling, from each entity's `Transform`, `Sprite` and ancestors.
template <class AnyRegistry> class MeshSource {
public:
    MeshSource(const MeshSource&) = delete;
    MeshSource& operator=(const MeshSource&) = delete;

    /// Appends the entities that have meshes.
    virtual void listEntities(std::vector<EntityOf<AnyRegistry>>& entities) const = 0;

    /// Hands over the meshes of one of those, from back to front. `toWorld` maps the entity's own space to the world,
    /// with its own flips. It must not add or remove components, or run the game's code.
    virtual void addMeshes(EntityOf<AnyRegistry> entity, const Affine& toWorld, MeshSink& sink) const = 0;

protected:
    explicit MeshSource(Context<AnyRegistry>& context) : sources_{context.template share<MeshSources<AnyRegistry>>()} {
        sources_->all.push_back(this);
    }
    ~MeshSource() { std::erase(sources_->all, this); }

private:
    std::shared_ptr<MeshSources<AnyRegistry>> sources_;
};

} // namespace kineo::detail
