#pragma once

#include <kineo/core/detail/text.hpp>
#include <kineo/scene/detail/ancestry.hpp>
#include <kineo/scene/detail/own_transform.hpp>
#include <kineo/scene/detail/scene_links.hpp>
#include <kineo/scene/detail/world_place.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>

namespace kineo::detail {

/// Where an entity was at the last `beginTick`. It serves drawing alone, and is not state.
struct TickStart {
    Transform transform;
    Entity parent{}; ///< With `point`: the space that `transform` was in.
    Name point{};
};

/// Reports a cycle or a chain that is too long, once for each kind.
template <class = void> KINEO_DETAIL_NOINLINE void reportRoot(Context& context, Entity entity, RootCause cause) {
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

/// Works out world places from the components as they are now. It is a rule for `AncestorPass`, and is made for one
/// call: it holds nothing but handles to pools.
template <class = void> class Hierarchy : public ScenePools {
public:
    /// `alpha` goes from 0, the places at the last `beginTick`, to 1, those of now. With no `context` there are no
    /// sockets, and nothing is reported. Without `withOffsets`, no `VisualOffset` counts.
    KINEO_DETAIL_INLINE Hierarchy(World& bound, Context* context, float alpha = 1, bool withOffsets = true)
        : ScenePools{context && context->scene ? context->scene->pools : of(bound)}, world{bound}, context_{context},
          anyOffsets_{withOffsets && !offsets.empty()}, alpha_{alpha > 0 ? alpha : 0} {
        if (alpha < 1) tickStarts_ = world.findPool(typeId<TickStart>());
    }

    KINEO_DETAIL_INLINE explicit Hierarchy(Context& context, float alpha = 1)
        : Hierarchy{(context.checkRegistry(), context.world), &context, alpha} {}

    World& world;

    /// Its matrix holds the flips of the entity's ancestors, and not its own.
    WholePlace place(Entity entity) const {
        WholePlace found = fold<WholePlace>(entity);
        found.settleRotation();
        return found;
    }

    Affine matrixOf(Entity entity) const {
        const Parent* link = parents.find(entity);
        if (!link) return affineOf(local(entity, nullptr));
        return inheritsPlace(link->inherit) ? fold<WorldPlace>(entity).matrix : fold<WholePlace>(entity).matrix;
    }

    /// Whether the entity has a `Transform`, or one of the game's own.
    bool placed(Entity entity) const { return transforms.find(entity) || (own && own->places(entity)); }

    /// That transform as it is stored. An entity that has none is at the origin.
    Transform stored(Entity entity) const {
        const Transform* transform = transforms.find(entity);
        return transform ? *transform : own ? own->read(entity) : Transform{};
    }

    template <class Place = WorldPlace> KINEO_DETAIL_INLINE Place root(Entity entity, RootCause cause) const {
        if (cause != RootCause::NoParent && context_) reportRoot(*context_, entity, cause);
        Place place{local(entity, tickStarts_ ? parents.find(entity) : nullptr)};
        place.hidden = cause == RootCause::ParentGone;
        return place;
    }

    KINEO_DETAIL_INLINE void descend(auto& place, Entity entity, const Parent& link) const {
        descend(place, spriteOf(link.entity), entity, link);
    }

    /// The same, given the parent's sprite, which may be null.
    template <class Place>
    KINEO_DETAIL_INLINE void descend(Place& place, const Sprite* sprite, Entity entity, const Parent& link) const {
        if constexpr (std::same_as<Place, WorldPlace>) {
            if (!inheritsPlace(link.inherit)) [[unlikely]]
                return void(place = fold<WholePlace>(entity));
        }
        enterSpace(place, sprite, entity, link);
        place.enter(local(entity, &link));
    }

    /// Turns a parent's place into the space that its child's `Transform` is in.
    template <class Place>
    KINEO_DETAIL_INLINE void enterSpace(Place& place, const Sprite* sprite, Entity entity, const Parent& link) const {
        if (sprite) place.show(*sprite);
        if (!link.point.empty()) enterSocket(place, entity, link);
        if constexpr (std::same_as<Place, WholePlace>) place.keepOnly(link.inherit);
    }

    KINEO_DETAIL_INLINE const Sprite* spriteOf(Entity entity) const {
        const Sprite* sprite = sprites.find(entity);
        if (sprite || !links_ || !links_->derived.pool) return sprite;
        void* const target = links_->derived.pool->find(entity);
        return target ? links_->derived.spriteOf(target) : nullptr;
    }

    /// An entity's own transform at `alpha`, with its offset.
    KINEO_DETAIL_INLINE Transform local(Entity entity) const { return local(entity, parents.find(entity)); }

    /// The same, given its `Parent`, which may be null.
    KINEO_DETAIL_INLINE Transform local(Entity entity, const Parent* link) const {
        const Transform* transform = transforms.find(entity);
        if (!transform || (anyOffsets_ && offsets.find(entity))) [[unlikely]]
            return anyLocal(entity, link);
        return atAlpha(entity, *transform, link, 0);
    }

    /// Where an entity that is at `now` was at `alpha`. `guess` is its likely place in the pool of `Transform`.
    KINEO_DETAIL_INLINE Transform atAlpha(Entity entity, const Transform& now, const Parent* link,
                                          std::size_t guess) const {
        const TickStart* start = tickStarts_ ? Components<TickStart>{*tickStarts_}.findNear(entity, guess) : nullptr;
        if (start && start->parent == (link ? link->entity : Entity{}) && start->point == (link ? link->point : Name{}))
            return between(start->transform, now, alpha_);
        // A plain copy is made in two pieces, and a processor then stalls on the scale, which lies across both.
        return {{now.position.x, now.position.y, now.position.z}, {now.scale.x, now.scale.y}, now.rotation};
    }

    /// The same for one whose `Parent` is not at hand.
    KINEO_DETAIL_INLINE Transform childAtAlpha(Entity entity, const Transform& now, std::size_t guess) const {
        return atAlpha(entity, now, tickStarts_ ? parents.find(entity) : nullptr, guess);
    }

private:
    template <class Place> struct Fold {
        const Hierarchy& hierarchy;

        Place root(Entity entity, RootCause cause) const { return hierarchy.template root<Place>(entity, cause); }
        KINEO_DETAIL_INLINE void descend(Place& place, Entity entity, const Parent& link) const {
            hierarchy.descend(place, entity, link);
        }
    };

    template <class Place> KINEO_DETAIL_NOINLINE Place fold(Entity entity) const {
        std::optional<Pass> pass; // an error's handler must not run in the middle of the walk
        if (context_) pass.emplace(*context_);
        return foldAncestors(world, parents, entity, Fold<Place>{*this});
    }

    KINEO_DETAIL_NOINLINE Transform anyLocal(Entity entity, const Parent* link) const {
        const Transform now = atAlpha(entity, stored(entity), link, 0);
        const VisualOffset* offset = anyOffsets_ ? offsets.find(entity) : nullptr;
        return offset ? shifted(now, *offset) : now;
    }

    static bool inheritsPlace(const Inherit& inherit) { return inherit.rotation && inherit.scale && inherit.flip; }

    /// Without its socket, a child is hidden, and stays at the parent's origin.
    KINEO_DETAIL_NOINLINE void enterSocket(auto& place, Entity entity, const Parent& link) const {
        for (std::size_t source = 0; links_ && source < links_->sockets.size(); ++source) {
            const std::optional<Socket> socket =
                links_->sockets[source]->findSocket(link.entity, link.point, place.matrix);
            if (socket) return place.enter(*socket);
        }
        if (context_) checkSocketName(*context_, entity, link.point);
        place.hidden = true;
    }

    Context* context_;
    const SceneLinks* links_ = context_ ? context_->scene : nullptr;
    AnyPool* tickStarts_ = nullptr; ///< Null unless some place is between two ticks.
    const bool anyOffsets_;
    float alpha_;

public:
    const std::optional<OwnTransform<>> own = OwnTransform<>::of(links_);
};

} // namespace kineo::detail
