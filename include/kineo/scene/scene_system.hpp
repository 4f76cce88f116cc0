#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/affine.hpp>
#include <kineo/scene/appearance.hpp>
#include <kineo/scene/detail/hierarchy.hpp>
#include <kineo/scene/fixed_step.hpp>
#include <kineo/scene/parent.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace kineo {

/// Gives the places of entities in the world, through their `Parent` components, and destroys children whose parent is
/// gone. A place is worked out when it is asked for, so it is right at any moment, and is not state.
///
/// A parent's flips and visibility are those of its `Sprite` or, if it has none, of a `Target` derived from `Sprite`.
template <SupportedRegistry AnyRegistry, class Target = Sprite>
class BasicSceneSystem : public detail::System<AnyRegistry> {
    using detail::System<AnyRegistry>::context;
    using Hierarchy = detail::Hierarchy<AnyRegistry>;
    using Link = BasicParent<EntityOf<AnyRegistry>>;
    using TickStart = detail::TickStart<EntityOf<AnyRegistry>>;

public:
    using Entity = EntityOf<AnyRegistry>;

    explicit BasicSceneSystem(AnyRegistry& registry);

    /// One update: destroys each entity whose parent is gone, with its descendants, and reports faulty links. A
    /// negative or invalid `dt`, or a call from a handler, is reported and refused.
    void operator()(Time dt);

    /// Maps the entity's own space to the world. It holds the flips of the entity's ancestors, and not its own. A
    /// missing `Transform` counts as the default one.
    ///
    /// `alpha` picks a moment of the tick, from 0, the last `beginTick`, to 1, now.
    Affine world(Entity entity, float alpha = 1) const { return Hierarchy{context(), alpha}.world(entity); }

    /// Calls `visit(entity, world)` for each entity that has a `Transform`. It is quicker than asking for each, and its
    /// time does not grow with depth. `visit` must not add or remove a `Transform` or a `Parent`.
    template <std::invocable<Entity, const Affine&> Visit> void eachWorld(Visit visit, float alpha = 1) const {
        const detail::Pass pass{context()};
        const Hierarchy hierarchy{context(), alpha};
        const auto transforms = context().template pool<Transform>();
        const auto parents = context().template pool<Link>();
        // A nested call finds no spare, and so leaves these places alone.
        std::shared_ptr<void> held = std::exchange(sparePlaces_, nullptr);
        if (!held) held = std::make_shared<detail::AncestorPass<detail::WorldPlace>>();
        auto& places = *static_cast<detail::AncestorPass<detail::WorldPlace>*>(held.get());
        places.run(context().registry, hierarchy);
        for (std::size_t place = 0; place < transforms.size(); ++place) {
            const Entity entity = transforms.entityAt(place);
            const std::size_t child = parents.placeOf(entity);
            visit(entity, child < parents.size() ? places[child].matrix : affineOf(hierarchy.local(entity)));
        }
        sparePlaces_ = std::move(held);
    }

    /// False if the entity is gone, if its own sprite or an ancestor's is invisible, or if it or an ancestor lacks its
    /// parent or its socket.
    bool visible(Entity entity) const {
        const Hierarchy hierarchy{context()};
        if (hierarchy.place(entity).hidden || !context().registry.valid(entity)) return false;
        const Sprite* sprite = hierarchy.spriteOf(entity);
        return sprite == nullptr || sprite->visible;
    }

    /// Gives `child` a parent, and changes its `Transform` so that it stays where it is in the world. It refuses an
    /// entity that is gone, a cycle, a depth over 256 and a parent whose scale is 0.
    bool attach(Entity child, const Link& link) {
        const detail::Pass pass{context()};
        const auto refuse = [&](const char* why) { return context().reportOn(child, std::string{"attach"} + why); };
        if (!context().requireEntity(child, "attach")) return false;
        if (!context().registry.valid(link.entity)) return refuse(" needs a parent that exists");
        const auto parents = context().template pool<Link>();
        std::size_t depth = 0;
        for (const Link* up = &link; up && context().registry.valid(up->entity); up = parents.find(up->entity)) {
            if (up->entity == child) return refuse(" would make it its own ancestor");
            if (++depth > detail::maxDepth) return refuse(" would give it more than 256 ancestors");
        }
        const Hierarchy hierarchy{context()};
        if (!moveInto(hierarchy.spaceOf(hierarchy.place(link.entity), child, link), child))
            return refuse(" cannot keep its place under a parent whose scale is 0");
        parents.put(child, link);
        return true;
    }

    bool attach(Entity child, Entity parent) { return attach(child, Link{.entity = parent}); }

    /// Takes the entity's `Parent` away, if it has one, and changes its `Transform` so that it stays where it is.
    void detach(Entity child) {
        const detail::Pass pass{context()};
        if (!context().requireEntity(child, "detach") || context().template pool<Link>().find(child) == nullptr) return;
        moveInto(detail::WorldPlace{}, child);
        context().template pool<Link>().remove(child);
    }

    /// The entities whose `Parent` names this one. It looks through every `Parent`.
    std::vector<Entity> children(Entity parent) const {
        std::vector<Entity> found;
        const auto parents = context().template pool<Link>();
        for (std::size_t place = 0; place < parents.size(); ++place) {
            if (parents.at(place).entity == parent) found.push_back(parents.entityAt(place));
        }
        return found;
    }

    /// Notes every `Transform`, as the place that an `alpha` of 0 gives. Call it before each fixed tick. A restore
    /// forgets the notes.
    void beginTick() {
        const auto transforms = context().template pool<Transform>();
        const auto parents = context().template pool<Link>();
        const auto starts = context().template pool<TickStart>();
        for (std::size_t place = 0; place < transforms.size(); ++place) {
            const Entity entity = transforms.entityAt(place);
            const Link* link = parents.find(entity);
            starts.put(entity, {transforms.at(place), link ? link->entity : detail::Adapter<AnyRegistry>::none,
                                link ? link->point : Name{}});
        }
        for (std::size_t place = starts.size(); starts.size() > transforms.size() && place-- > 0;) {
            if (transforms.find(starts.entityAt(place)) == nullptr) starts.remove(starts.entityAt(place));
        }
        forgetTickStarts_ = [](AnyRegistry& registry) {
            const detail::PoolRef<AnyRegistry, TickStart> all{registry};
            while (all.size() != 0) all.remove(all.entityAt(all.size() - 1));
        };
    }

    /// Makes the entity's move in this tick a jump: until the next `beginTick`, every `alpha` gives its `Transform` as
    /// it is.
    void snap(Entity entity) {
        if (context().requireEntity(entity, "snap")) context().template pool<TickStart>().remove(entity);
    }

private:
    enum class Fate : unsigned char { Stays, Goes };

    /// The rule of an update.
    struct Fates {
        Fate root(Entity entity, detail::RootCause cause) const {
            detail::reportRoot(shared, entity, cause);
            return cause == detail::RootCause::ParentGone ? Fate::Goes : Fate::Stays;
        }

        Fate child(Fate parent, Entity entity, const Link& link) const {
            if (!link.point.empty()) detail::checkSocketName(shared, entity, link.point);
            return parent;
        }

        detail::Context<AnyRegistry>& shared;
    };

    /// Rewrites the entity's `Transform` for another space. False if that space has no inverse.
    bool moveInto(const detail::WorldPlace& space, Entity entity) {
        const std::optional<Affine> fromWorld = space.matrix.inverse();
        if (!fromWorld) return false;
        const detail::WorldPlace place = Hierarchy{context()}.place(entity);
        Transform local = detail::transformOf(*fromWorld * place.matrix, place.mirrorsX() != space.mirrorsX());
        local.position.z = place.z - space.z;
        context().template pool<Transform>().put(entity, local);
        snap(entity);
        return true;
    }

    detail::StateList<AnyRegistry> state_;
    detail::AncestorPass<Fate> fates_;
    std::vector<Entity> orphans_;
    std::shared_ptr<void> derivedSprites_;
    // These two have no type of their own, so that a game that does not use them does not compile them.
    mutable std::shared_ptr<void> sparePlaces_; ///< The memory of `eachWorld`.
    void (*forgetTickStarts_)(AnyRegistry&) = nullptr;
};

template <SupportedRegistry AnyRegistry, class Target>
BasicSceneSystem<AnyRegistry, Target>::BasicSceneSystem(AnyRegistry& registry)
    : detail::System<AnyRegistry>{registry}, state_{context()} {
    state_.afterRestore([this] {
        if (forgetTickStarts_ != nullptr) forgetTickStarts_(context().registry);
    });
    if constexpr (std::derived_from<Target, Sprite> && !std::same_as<Target, Sprite>) {
        const auto derived = context().template share<detail::DerivedSprites<AnyRegistry>>();
        derived->find = [](AnyRegistry& owner, Entity entity) -> const Sprite* {
            return detail::PoolRef<AnyRegistry, Target>{owner}.find(entity);
        };
        derivedSprites_ = derived;
    }
}

template <SupportedRegistry AnyRegistry, class Target> void BasicSceneSystem<AnyRegistry, Target>::operator()(Time dt) {
    if (!context().canUpdate(dt)) return;
    const auto parents = context().template pool<Link>();
    if (parents.size() == 0) return;
    const detail::Pass pass{context(), detail::PassKind::Update};
    fates_.run(context().registry, Fates{context()});
    orphans_.clear();
    for (std::size_t place = 0; place < parents.size(); ++place) {
        if (fates_[place] == Fate::Goes) orphans_.push_back(parents.entityAt(place));
    }
    for (const Entity orphan : orphans_) {
        if (context().registry.valid(orphan)) context().registry.destroy(orphan); // an EnTT signal may have done it
    }
}

using SceneSystem = BasicSceneSystem<Registry>;

} // namespace kineo
