#pragma once

#include <kineo/scene/affine.hpp>
#include <kineo/scene/detail/binding.hpp>

#include <concepts>
#include <span>
#include <vector>

namespace kineo {

/// The calls of `BasicSceneSystem` that do not depend on the registry.
template <class Engine> class SceneCalls : public detail::System {
public:
    /// One update: destroys each entity whose parent is gone, with its descendants, and reports faulty links. A
    /// negative or invalid `dt`, or a call from a handler, is reported and refused.
    void operator()(Time dt);

    /// Maps the entity's own space to the world. It holds the flips of the entity's ancestors, and not its own. An
    /// entity with no `Transform` is placed by what the `TweenTarget`s are bound to, or else by the default one.
    ///
    /// `alpha` picks a moment of the tick, from 0, the last `beginTick`, to 1, now.
    Affine world(AnyEntity entity, float alpha = 1) const;

    /// False if the entity is gone, if its own sprite or an ancestor's is invisible, or if it or an ancestor lacks its
    /// parent or its socket.
    bool visible(AnyEntity entity) const;

    /// Takes the entity's `Parent` away, if it has one, and changes its `Transform` so that it stays where it is.
    void detach(AnyEntity child);

    /// Notes every `Transform`, as the place that an `alpha` of 0 gives. Call it before each fixed tick. A restore
    /// forgets the notes.
    void beginTick();

    /// Makes the entity's move in this tick a jump: until the next `beginTick`, every `alpha` gives its `Transform` as
    /// it is.
    void snap(AnyEntity entity);

protected:
    /// Gets the entities of a block with their places in the world.
    using WorldVisitor = detail::Visitor<std::span<const Entity>, const Affine*>;

    explicit SceneCalls(const detail::Binding& binding);

    void visitWorlds(WorldVisitor visit, float alpha) const;
    bool link(Entity child, const Parent& parent);
    std::span<const Entity> childrenOf(Entity parent) const;

private:
    Engine& engine() const { return engineAs<Engine>(); }
};

/// Gives the places of entities in the world, through their `Parent` components, and destroys children whose parent is
/// gone. A place is worked out when it is asked for, so it is right at any moment, and is not state.
///
/// A parent's flips and visibility are those of its `Sprite` or, if it has none, of a `Target` derived from `Sprite`.
template <SupportedRegistry AnyRegistry, class Target = Sprite>
class BasicSceneSystem : public SceneCalls<detail::SceneKeeper<>> {
public:
    using Entity = EntityOf<AnyRegistry>;

    explicit BasicSceneSystem(AnyRegistry& registry) : SceneCalls{detail::bindTo<Target>(registry)} {}

    /// Calls `visit(entity, world)` for each entity that has a transform. It is quicker than asking for each, and its
    /// time does not grow with depth. `visit` must not add or remove a `Transform` or a `Parent`.
    template <std::invocable<Entity, const Affine&> Visit> void eachWorld(Visit visit, float alpha = 1) const {
        visitWorlds(
            [&](std::span<const kineo::Entity> entities, const Affine* worlds) {
                for (const kineo::Entity entity : entities) visit(detail::idAs<Entity>(entity), *worlds++);
            },
            alpha);
    }

    /// Gives `child` a parent, and changes its `Transform` so that it stays where it is in the world. It refuses an
    /// entity that is gone, a cycle, a depth over 256 and a parent whose scale is 0.
    bool attach(Entity child, const BasicParent<Entity>& parent) {
        return link(AnyEntity{child}, {AnyEntity{parent.entity}, parent.point, parent.inherit, parent.afterSlot});
    }

    bool attach(Entity child, Entity parent) { return link(AnyEntity{child}, {AnyEntity{parent}}); }

    /// The entities whose `Parent` names this one, in a time that depends on their number alone. A direct write to
    /// `Parent::entity` shows by the next update, and any other change at once.
    std::vector<Entity> children(Entity parent) const {
        const std::span<const kineo::Entity> all = childrenOf(AnyEntity{parent});
        std::vector<Entity> found(all.size());
        for (std::size_t place = 0; place < all.size(); ++place) found[place] = detail::idAs<Entity>(all[place]);
        return found;
    }
};

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/scene/detail/scene_keeper.hpp>
#endif
