// How the hierarchy and a draw list find what the systems of later folders know: points, bones and meshes.
#pragma once

#include <kineo/core/detail/text.hpp>
#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/appearance.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/scene/detail/pair_map.hpp>
#include <kineo/scene/parent.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace kineo::detail {

/// A point of a frame, or a bone.
struct Socket {
    Affine matrix;
    bool mirrorsX = false; ///< Its scale is negative along x. The matrix cannot tell that from y and a half turn.
    int zIndex = 0;        ///< Is added to its child's.
};

/// Gives the places that `Parent::point` can name.
class SocketSource {
public:
    /// Where the entity's socket is now, in the entity's own space: from its pivot, and before its flips and its
    /// `Transform`. None if what the entity shows has no such socket. `toWorld` maps that space to the world, for a
    /// pose that aims at something there. It must not add or remove components, ask for a world place, or run the
    /// game's code.
    virtual std::optional<Socket> findSocket(Entity entity, Name name, const Affine& toWorld) const = 0;

    /// Adds the names of the sockets of every registered asset. It is called only to check a name that was not found.
    virtual void listSockets(Texts& names) const = 0;

protected:
    ~SocketSource() = default;
};

/// What a rig can show in a slot.
struct Art {
    /// In the order of `RigPicture::content`.
    enum class Kind : std::uint8_t { Nothing, Image, Mesh, Nested, Box };

    std::array<Float4, 4> corners{}; ///< An image in its bone's space: the xs and ys of two corners, and of two more.
    Name texture{};                  ///< Empty: plain colour.
    std::span<const Vec2> texels{};  ///< In pixels of the texture, one for each vertex. One more may be read.
    std::uint16_t bone = 0;
    BlendMode blend = BlendMode::Alpha; ///< `Alpha` takes the entity's `Blending`, if it has one.
    Kind kind = Kind::Nothing;
    std::span<const std::uint16_t> triangles{}; ///< Three vertices for each.

    /// The corners of an image, in their order round it.
    KINEO_DETAIL_INLINE std::array<Vec2, 4> cornersOn(const PairMap* bones, const PairMap& placement) const {
        std::array<Vec2, 4> placed;
        placement.points(bones[bone](corners[0], corners[1])).store(&placed[0]);
        placement.points(bones[bone](corners[2], corners[3])).store(&placed[2]);
        return placed;
    }
};

/// What a slot shows.
struct ShownArt {
    const Art* art = nullptr; ///< Null: nothing.
    Color color{};
    std::uint16_t slot = 0;

    bool is(Art::Kind kind) const { return art && art->kind == kind; }
};

/// Receives the art of one entity, and copies what it needs before each call returns. It multiplies colours by the
/// entity's and its ancestors'.
class MeshSink {
public:
    /// `positions` are in the world. One more may be read.
    virtual void addMesh(const Art& mesh, const Color& color, std::span<const Vec2> positions) = 0;

    /// Takes the first slot, which shows an image in `color`, and those after it that are drawn alike. Returns their
    /// number. `placement` maps the space of `bones` to the world.
    virtual std::size_t addImages(std::span<const ShownArt> slots, const Color& color, const PairMap* bones,
                                  const PairMap& placement) = 0;

    /// If it `wantsSlots`, this comes after each slot in the order of drawing, whether that shows anything or not. It
    /// may ask the source for the meshes of other entities.
    virtual void passed(Name slot) = 0;

    const bool wantsSlots;

protected:
    explicit MeshSink(bool slots) : wantsSlots{slots} {}
    ~MeshSink() = default;
};

/// Gives entities meshes to draw. The draw list sees to order, visibility, colour, flashes and culling, from each
/// entity's `Transform`, `Sprite` and ancestors.
class MeshSource {
public:
    /// Its entities are those that have meshes.
    virtual const AnyPool& meshOwners() const = 0;

    /// Hands over the meshes of one of those, from back to front. `toWorld` maps the entity's own space to the world,
    /// with its own flips. It must not add or remove components, or run the game's code.
    virtual void addMeshes(Entity entity, const Affine& toWorld, MeshSink& sink) const = 0;

    /// No mesh of the entity lies further than this from its origin, in its own space. Infinite if that is not known.
    virtual float reachOf(Entity entity) const = 0;

    /// Shows the name and the corners of each of the entity's hit boxes, in the world.
    using OutlineVisitor = Visitor<const std::string&, std::span<const Vec2>>;
    virtual void eachOutline(Entity entity, OutlineVisitor visit) const = 0;

protected:
    ~MeshSource() = default;
};

/// The pools that every world place needs.
struct ScenePools {
    Components<Transform> transforms;
    Components<Sprite> sprites;
    Components<Parent> parents;
    Components<VisualOffset> offsets;

    KINEO_DETAIL_NOINLINE static ScenePools of(World& world) {
        return {world.pool<Transform>(), world.pool<Sprite>(), world.pool<Parent>(), world.pool<VisualOffset>()};
    }
};

/// The sources are engines, which live as long as this does.
struct SceneLinks final : Service {
    explicit SceneLinks(Context& context) : pools{ScenePools::of(context.world)} { context.scene = this; }

    const ScenePools pools;
    std::vector<const SocketSource*> sockets;
    const MeshSource* meshes = nullptr;
    const PropertyList* rebound = nullptr; ///< Set once the game has bound a transform of its own.
    TargetType derived;                    ///< Set if the game's clips play on a type that is derived from `Sprite`.
};

} // namespace kineo::detail
