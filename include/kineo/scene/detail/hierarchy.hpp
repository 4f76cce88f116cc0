#pragma once

#include <kineo/core/detail/text.hpp>
#include <kineo/scene/detail/ancestry.hpp>
#include <kineo/scene/detail/own_transform.hpp>
#include <kineo/scene/detail/scene_links.hpp>
#include <kineo/scene/detail/world_place.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

namespace kineo::detail {

/// Where an entity was at the last `beginTick`. It serves drawing alone, and is not state.
struct TickStart {
    Transform transform;
    Parent space; ///< That `transform` was in.
};

/// Reports a cycle or a chain that is too long, once for each kind.
template <class = void> void reportRoot(Context& context, Entity entity, RootCause cause) {
    if (cause == RootCause::Cycle)
        context.reportOnce(entity, "Parent: it is its own ancestor, and is treated as having no parent");
    if (cause == RootCause::TooDeep)
        context.reportOnce(entity, "Parent: it has more than 256 ancestors, and is treated as having no parent");
}

/// Reports a socket's name, the first time that it is met, if no registered clip or rig has it.
template <class = void> void checkSocketName(Context& context, Entity child, Name name) {
    if (!context.firstTime(hashOf(Name{"socket"}, name))) return;
    Texts known;
    for (const SocketSource* source : context.share<SceneLinks>().sockets) source->listSockets(known);
    for (const std::string& each : known) {
        if (Name{each} == name) return;
    }
    context.reportOn(child, "Parent: " + context.names->unknown("point or bone", name, std::move(known)));
}

/// Works out world places from the components as they are now. It is a rule for `foldAncestors` and `AncestorPass`,
/// and is made for one call: it holds nothing but handles to pools.
template <class = void> class Hierarchy {
public:
    /// `alpha` goes from 0, the places at the last `beginTick`, to 1, those of now. With no `context` there are no
    /// sockets, and nothing is reported. Without `withOffsets`, no `VisualOffset` counts.
    Hierarchy(World& bound, Context* context, float alpha = 1, bool withOffsets = true)
        : world{bound}, context_{context}, links_{context ? context->find<SceneLinks>() : nullptr},
          anyOffsets_{withOffsets && !offsets.empty()}, alpha_{alpha > 0 ? alpha : 0}, own{OwnTransform<>::of(links_)} {
        if (alpha < 1) tickStarts_ = world.findPool(typeId<TickStart>());
        if (tickStarts_ && tickStarts_->size() == 0) tickStarts_ = nullptr;
    }

    explicit Hierarchy(Context& context, float alpha = 1)
        : Hierarchy{(context.checkRegistry(), context.world), &context, alpha} {}

    World& world;
    const Components<Transform> transforms = world.pool<Transform>();
    const Components<Sprite> sprites = world.pool<Sprite>();
    const Components<Parent> parents = world.pool<Parent>();
    const Components<VisualOffset> offsets = world.pool<VisualOffset>();

    /// Its matrix holds the flips of the entity's ancestors, and not its own.
    WorldPlace place(Entity entity) const {
        WorldPlace found = fold(entity);
        found.settleRotation();
        return found;
    }

    Affine matrixOf(Entity entity) const { return fold(entity).matrix; }

    /// Whether the entity has a `Transform`, or one of the game's own.
    bool placed(Entity entity) const { return transforms.find(entity) || (own && own->places(entity)); }

    /// That transform as it is stored. An entity that has none is at the origin.
    Transform stored(Entity entity) const {
        const Transform* transform = transforms.find(entity);
        return transform ? *transform : own ? own->read(entity) : Transform{};
    }

    WorldPlace root(Entity entity, RootCause cause) const {
        if (cause != RootCause::NoParent && context_) reportRoot(*context_, entity, cause);
        WorldPlace place = WorldPlace::of(local(entity));
        place.hidden = cause == RootCause::ParentGone;
        return place;
    }

    /// The usual child reads its parent's place where it lies, since a copy would cost more than the arithmetic.
    KINEO_DETAIL_INLINE WorldPlace child(const WorldPlace& parent, Entity entity, const Parent& link) const {
        const Transform* transform = transforms.find(entity);
        if (!transform || !plain() || !link.point.empty() || !inheritsPlace(link.inherit)) [[unlikely]]
            return anyChild(parent, entity, link);
        const Affine matrix = affineOf(*transform);
        return parent.showing(spriteOf(link.entity)).entered(*transform, matrix);
    }

    /// Asks for the memory that `child` will need for this link.
    KINEO_DETAIL_INLINE void prepare(const Parent& link) const {
        if (const Sprite* sprite = sprites.find(link.entity)) prefetch(&sprite->flipX);
    }

    /// The space that a child's `Transform` is in.
    KINEO_DETAIL_NOINLINE WorldPlace spaceOf(WorldPlace parent, Entity entity, const Parent& link) const {
        parent = parent.showing(spriteOf(link.entity));
        if (!link.point.empty()) parent = atSocket(parent, entity, link);
        if (!inheritsPlace(link.inherit)) parent.keepOnly(link.inherit);
        return parent;
    }

    KINEO_DETAIL_INLINE const Sprite* spriteOf(Entity entity) const {
        const Sprite* sprite = sprites.find(entity);
        if (sprite || !links_ || !links_->derived.pool) return sprite;
        void* const target = links_->derived.pool->find(entity);
        return target ? links_->derived.spriteOf(target) : nullptr;
    }

    /// Whether every `local` is simply the entity's `Transform`.
    KINEO_DETAIL_INLINE bool plain() const { return !tickStarts_ && !anyOffsets_; }

    /// Whether the entity's `local` may differ from its transform of `now`.
    bool displaced(Entity entity, const Transform& now) const {
        const TickStart* start = startOf(entity);
        return (start && start->transform != now) || (anyOffsets_ && offsets.find(entity));
    }

    /// An entity's own transform at `alpha`, with its offset.
    KINEO_DETAIL_INLINE Transform local(Entity entity) const {
        const Transform* transform = transforms.find(entity);
        return plain() && transform ? *transform : displacedLocal(entity);
    }

private:
    WorldPlace fold(Entity entity) const {
        if (!context_) return foldAncestors(world, entity, *this);
        const Pass pass{*context_}; // an error's handler must not run in the middle of the walk
        return foldAncestors(world, entity, *this);
    }

    static bool inheritsPlace(const Inherit& inherit) { return inherit.rotation && inherit.scale && inherit.flip; }

    KINEO_DETAIL_NOINLINE WorldPlace anyChild(const WorldPlace& parent, Entity entity, const Parent& link) const {
        const Transform transform = local(entity);
        return spaceOf(parent, entity, link).entered(transform, affineOf(transform));
    }

    const TickStart* startOf(Entity entity) const {
        return static_cast<const TickStart*>(tickStarts_ ? tickStarts_->find(entity) : nullptr);
    }

    Transform displacedLocal(Entity entity) const {
        Transform now = stored(entity);
        if (const TickStart* start = startOf(entity); start && start->transform != now) {
            const Parent* link = parents.find(entity);
            const Parent space = link ? *link : Parent{};
            if (space.entity == start->space.entity && space.point == start->space.point)
                now = between(start->transform, now, alpha_);
        }
        const VisualOffset* offset = anyOffsets_ ? offsets.find(entity) : nullptr;
        return offset ? shifted(now, *offset) : now;
    }

    /// Without its socket, a child is hidden, and stays at the parent's origin.
    WorldPlace atSocket(WorldPlace parent, Entity entity, const Parent& link) const {
        for (std::size_t source = 0; links_ && source < links_->sockets.size(); ++source) {
            const std::optional<Socket> socket =
                links_->sockets[source]->findSocket(link.entity, link.point, parent.matrix);
            if (socket) return parent.entered(*socket);
        }
        if (context_) checkSocketName(*context_, entity, link.point);
        parent.hidden = true;
        return parent;
    }

    Context* context_;
    const SceneLinks* links_;
    const AnyPool* tickStarts_ = nullptr; ///< Null unless some place is between two ticks.
    const bool anyOffsets_;
    float alpha_;

public:
    const std::optional<OwnTransform<>> own;
};

} // namespace kineo::detail
