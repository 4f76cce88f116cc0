#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/detail/ancestry.hpp>
#include <kineo/scene/detail/sockets.hpp>
#include <kineo/scene/detail/world_place.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Where an entity was at the last `beginTick`. It serves drawing alone, and is not state.
template <class AnyEntity> struct TickStart {
    Transform transform;
    AnyEntity parent; ///< With `point`, the space that `transform` was in.
    Name point;
};

/// Finds the sprites of a game whose clips play on a type that is derived from `Sprite`.
template <class AnyRegistry> struct DerivedSprites {
    explicit DerivedSprites(Context<AnyRegistry>& /*context*/) {}

    const Sprite* (*find)(AnyRegistry&, EntityOf<AnyRegistry>) = nullptr;
};

/// Reports a cycle or a chain that is too long, once for each kind.
template <class AnyRegistry>
void reportRoot(Context<AnyRegistry>& context, EntityOf<AnyRegistry> entity, RootCause cause) {
    if (cause == RootCause::Cycle)
        context.reportOnce(entity, "it is its own ancestor, and is treated as having no parent", "Parent: ");
    if (cause == RootCause::TooDeep)
        context.reportOnce(entity, "it has more than 256 ancestors, and is treated as having no parent", "Parent: ");
}

/// Reports a socket's name, the first time that it is met, if no registered clip or rig has it.
template <class AnyRegistry>
void checkSocketName(Context<AnyRegistry>& context, EntityOf<AnyRegistry> child, Name name) {
    if (!context.firstTime(hashOf(Name{"socket"}, name))) return;
    std::vector<std::string> known;
    if (const auto sources = context.template find<SocketSources<AnyRegistry>>()) {
        for (const SocketSource<AnyRegistry>* source : sources->all) source->listSockets(known);
    }
    for (const std::string& each : known) {
        if (Name{each} == name) return;
    }
    std::sort(known.begin(), known.end());
    known.erase(std::unique(known.begin(), known.end()), known.end());
    context.reportOn(child, "Parent: " + context.names->unknown("point or bone", name, std::move(known)));
}

/// Works out world places from the components as they are now. It is a rule for `foldAncestors` and `AncestorPass`,
/// and is made for one call: it holds nothing but handles to pools.
template <class AnyRegistry> class Hierarchy {
public:
    using Entity = EntityOf<AnyRegistry>;
    using Link = BasicParent<Entity>;

    /// `alpha` goes from 0, the places at the last `beginTick`, to 1, those of now. With no `context` there are no
    /// sockets, and nothing is reported.
    Hierarchy(AnyRegistry& registry, Context<AnyRegistry>* context, float alpha = 1)
        : registry_{registry}, context_{context},
          transforms_{registry}, sprites_{registry}, parents_{registry}, alpha_{alpha > 0 ? alpha : 0} {
        if (alpha < 1) tickStarts_.emplace(registry);
        if (const auto derived = context ? context->template find<DerivedSprites<AnyRegistry>>() : nullptr)
            findDerived_ = derived->find;
    }

    explicit Hierarchy(Context<AnyRegistry>& context, float alpha = 1) : Hierarchy{context.registry, &context, alpha} {}

    WorldPlace place(Entity entity) const {
        if (context_ == nullptr) return foldAncestors(registry_, entity, *this);
        const Pass pass{*context_}; // an error's handler must not run in the middle of the walk
        return foldAncestors(registry_, entity, *this);
    }

    /// It holds the flips of the entity's ancestors, and not its own.
    Affine world(Entity entity) const { return place(entity).matrix; }

    WorldPlace root(Entity entity, RootCause cause) const {
        if (cause != RootCause::NoParent && context_ != nullptr) reportRoot(*context_, entity, cause);
        WorldPlace place = WorldPlace::of(local(entity));
        place.hidden = cause == RootCause::ParentGone;
        return place;
    }

    /// The usual child reads its parent's place where it lies, since a copy would cost more than the arithmetic.
    KINEO_DETAIL_INLINE WorldPlace child(const WorldPlace& parent, Entity entity, const Link& link) const {
        const Transform* transform = transforms_.find(entity);
        if (transform == nullptr || tickStarts_ || !link.point.empty() || !inheritsPlace(link.inherit)) [[unlikely]]
            return anyChild(parent, entity, link);
        const Affine matrix = affineOf(*transform);
        return parent.showing(spriteOf(link.entity)).entered(*transform, matrix);
    }

    /// Asks for the memory that `child` will need for this link.
    KINEO_DETAIL_INLINE void prepare(const Link& link) const {
        if (const Sprite* sprite = sprites_.find(link.entity)) prefetch(&sprite->flipX);
    }

    /// The space that a child's `Transform` is in.
    KINEO_DETAIL_NOINLINE WorldPlace spaceOf(WorldPlace parent, Entity entity, const Link& link) const {
        parent = parent.showing(spriteOf(link.entity));
        if (!link.point.empty()) parent = atSocket(parent, entity, link);
        if (!inheritsPlace(link.inherit)) parent.keepOnly(link.inherit);
        return parent;
    }

    KINEO_DETAIL_INLINE const Sprite* spriteOf(Entity entity) const {
        const Sprite* sprite = sprites_.find(entity);
        return sprite == nullptr && findDerived_ != nullptr ? findDerived_(registry_, entity) : sprite;
    }

    /// Whether any place is between two ticks.
    bool interpolates() const { return tickStarts_ && tickStarts_->size() != 0; }

    /// Whether the entity's own transform at `alpha` may differ from `now`.
    bool hasMoved(Entity entity, const Transform& now) const {
        const TickStart<Entity>* start = tickStarts_ ? tickStarts_->find(entity) : nullptr;
        return start != nullptr && start->transform != now;
    }

    /// An entity's own transform at `alpha`. One that has none is at the origin.
    KINEO_DETAIL_INLINE Transform local(Entity entity) const {
        const Transform* transform = transforms_.find(entity);
        if (transform == nullptr) return {};
        return tickStarts_ ? interpolated(entity, *transform) : *transform;
    }

private:
    static bool inheritsPlace(const Inherit& inherit) { return inherit.rotation && inherit.scale && inherit.flip; }

    KINEO_DETAIL_NOINLINE WorldPlace anyChild(const WorldPlace& parent, Entity entity, const Link& link) const {
        const Transform transform = local(entity);
        return spaceOf(parent, entity, link).entered(transform, affineOf(transform));
    }

    Transform interpolated(Entity entity, const Transform& now) const {
        if (!hasMoved(entity, now)) return now;
        const TickStart<Entity>* start = tickStarts_->find(entity);
        const Link* link = parents_.find(entity);
        const bool sameSpace = link ? link->entity == start->parent && link->point == start->point
                                    : start->parent == Adapter<AnyRegistry>::none;
        return sameSpace ? between(start->transform, now, alpha_) : now;
    }

    /// Without its socket, a child is hidden, and stays at the parent's origin.
    WorldPlace atSocket(WorldPlace parent, Entity entity, const Link& link) const {
        if (const auto sources = context_ ? context_->template find<SocketSources<AnyRegistry>>() : nullptr) {
            for (const SocketSource<AnyRegistry>* source : sources->all) {
                const std::optional<Affine> socket = source->findSocket(link.entity, link.point, parent.matrix);
                if (socket) return parent.entered(transformOf(*socket), *socket);
            }
        }
        if (context_ != nullptr) checkSocketName(*context_, entity, link.point);
        parent.hidden = true;
        return parent;
    }

    AnyRegistry& registry_;
    Context<AnyRegistry>* context_;
    PoolRef<AnyRegistry, Transform> transforms_;
    PoolRef<AnyRegistry, Sprite> sprites_;
    PoolRef<AnyRegistry, Link> parents_;
    std::optional<PoolRef<AnyRegistry, TickStart<Entity>>> tickStarts_;
    const Sprite* (*findDerived_)(AnyRegistry&, Entity) = nullptr;
    float alpha_;
};

} // namespace kineo::detail
