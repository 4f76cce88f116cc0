#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/scene/detail/hierarchy.hpp>
#include <kineo/scene/scene_system.hpp>

#include <array>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace kineo {
namespace detail {

/// The engine of the scene system.
template <class> class SceneKeeper final : public Service {
public:
    explicit SceneKeeper(Context& context) : context_{context} {}

    Components<Parent> parents() const { return context_.pool<Parent>(); }
    Components<TickStart> starts() const { return context_.pool<TickStart>(); }

    /// The memory of `eachWorld`. A nested call finds it lent, and makes its own.
    AncestorPass<WorldPlace> sparePlaces;

    /// Calls `visit(child)` for each. It must not add or remove a `Parent`.
    void eachChild(Entity parent, auto visit) {
        parents().walk([&](Entity child, const Parent& link) {
            if (link.entity == parent) visit(child);
        });
    }

    void destroyOrphans() {
        fates_.run(context_.world, Fates{context_});
        orphans_.clear();
        for (std::size_t place = 0; place < parents().size(); ++place) {
            if (fates_[place] == Fate::Goes) orphans_.push_back(parents().entityAt(place));
        }
        for (const Entity orphan : orphans_) context_.world.destroy(orphan);
    }

    /// Rewrites the entity's `Transform` for another space. False if that space has no inverse.
    bool moveInto(const WholePlace& space, Entity entity) {
        const auto fromWorld = space.matrix.inverse();
        if (!fromWorld) return false;
        const Hierarchy hierarchy{context_};
        const WholePlace place = hierarchy.place(entity);
        Transform local = transformOf(*fromWorld * place.matrix, place.mirrorsX() != space.mirrorsX());
        local.position.z = place.z - space.z;
        if (const VisualOffset* offset = context_.pool<VisualOffset>().find(entity))
            local = shifted(local, {-offset->position, -offset->rotation, -offset->scale});
        const bool own = hierarchy.placed(entity) && !hierarchy.transforms.find(entity);
        own ? hierarchy.own->write(entity, local) : void(hierarchy.transforms.put(entity, local));
        starts().remove(entity);
        return true;
    }

private:
    enum class Fate : unsigned char { Stays, Goes };

    /// The rule of an update.
    struct Fates {
        Fate root(Entity entity, RootCause cause) const {
            reportRoot(context, entity, cause);
            return cause == RootCause::ParentGone ? Fate::Goes : Fate::Stays;
        }

        void descend(Fate& /*fate*/, Entity entity, const Parent& link) const {
            if (!link.point.empty()) checkSocketName(context, entity, link.point);
        }

        Context& context;
    };

    void snap(Entity entity) override { starts().remove(entity); }
    void reset(Entity entity) override { snap(entity); }

    void restored() override {
        if (AnyPool* notes = context_.world.findPool(typeId<TickStart>()))
            while (notes->size() != 0) notes->remove(notes->entityAt(notes->size() - 1));
    }

    Context& context_;
    AncestorPass<Fate> fates_;
    std::vector<Entity> orphans_;
};

} // namespace detail

template <class Engine> SceneCalls<Engine>::SceneCalls(const detail::Binding& binding) : detail::System{binding} {
    if (target_.spriteOf) context().template share<detail::SceneLinks>().derived = target_;
    engine();
}

template <class Engine> void SceneCalls<Engine>::operator()(Time dt) {
    if (!context().canUpdate(dt) || engine().parents().empty()) return;
    const detail::Pass pass{context(), detail::PassKind::Update};
    engine().destroyOrphans();
}

template <class Engine> Affine SceneCalls<Engine>::world(AnyEntity entity, float alpha) const {
    return detail::Hierarchy{context(), alpha}.matrixOf(entity);
}

template <class Engine> bool SceneCalls<Engine>::visible(AnyEntity entity) const {
    const detail::Hierarchy hierarchy{context()};
    if (hierarchy.place(entity).hidden || !context().world.valid(entity)) return false;
    const Sprite* sprite = hierarchy.spriteOf(entity);
    return !sprite || sprite->visible;
}

template <class Engine> void SceneCalls<Engine>::visitWorlds(WorldVisitor visit, float alpha) const {
    const detail::Pass pass{context()};
    const detail::Hierarchy hierarchy{context(), alpha};
    auto places = std::move(engine().sparePlaces);
    places.run(context().world, hierarchy);
    constexpr std::size_t most = 64;
    std::array<Entity, most> entities{};
    std::array<Affine, most> worlds;
    const auto worldOf = [&](Entity entity) {
        const std::size_t child = hierarchy.parents.placeOf(entity);
        return child < hierarchy.parents.size() ? places[child].matrix : affineOf(hierarchy.local(entity));
    };
    for (std::size_t first = 0, count = hierarchy.transforms.size(); first < count; first += most) {
        const std::size_t size = detail::smaller(most, count - first);
        for (std::size_t i = 0; i < size; ++i)
            worlds[i] = worldOf(entities[i] = hierarchy.transforms.entityAt(first + i));
        visit({entities.data(), size}, worlds.data());
    }
    if (hierarchy.own) hierarchy.own->each([&](Entity entity) { visit({&entity, 1}, &(worlds[0] = worldOf(entity))); });
    engine().sparePlaces = std::move(places);
}

template <class Engine> bool SceneCalls<Engine>::link(Entity child, const Parent& parent) {
    const detail::Pass pass{context()};
    const auto refuse = [&](const char* why) { return context().reportOn(child, std::string{"attach"} + why); };
    if (!context().requireEntity(child, "attach")) return false;
    if (!context().world.valid(parent.entity)) return refuse(" needs a parent that exists");

    const detail::Hierarchy hierarchy{context()};
    std::size_t depth = 0;
    for (const Parent* up = &parent; up && context().world.valid(up->entity); up = hierarchy.parents.find(up->entity)) {
        if (up->entity == child) return refuse(" would make it its own ancestor");
        if (++depth > detail::maxDepth) return refuse(" would give it more than 256 ancestors");
    }
    detail::WholePlace space = hierarchy.place(parent.entity);
    hierarchy.enterSpace(space, hierarchy.spriteOf(parent.entity), child, parent);
    if (!engine().moveInto(space, child)) return refuse(" cannot keep its place under a parent whose scale is 0");
    hierarchy.parents.put(child, parent);
    return true;
}

template <class Engine> void SceneCalls<Engine>::detach(AnyEntity child) {
    const detail::Pass pass{context()};
    Engine& scene = engine();
    if (!context().requireEntity(child, "detach") || !scene.parents().find(child)) return;
    scene.moveInto({}, child);
    scene.parents().remove(child);
}

template <class Engine> std::vector<Entity> SceneCalls<Engine>::childrenOf(Entity parent) const {
    std::vector<Entity> found;
    engine().eachChild(parent, [&](Entity child) { found.push_back(child); });
    return found;
}

template <class Engine> void SceneCalls<Engine>::beginTick() {
    const auto starts = engine().starts();
    const detail::Hierarchy hierarchy{context()};
    std::size_t count = 0;
    const auto note = [&](Entity entity, const Transform& transform) {
        detail::TickStart* known = starts.findNear(entity, count++);
        (known ? *known : starts.put(entity, {})) = {transform};
    };
    while (count < hierarchy.transforms.size()) {
        const detail::Block<Transform> block = hierarchy.transforms.block(count);
        for (std::size_t place = 0; place < block.size; ++place) note(block.entities[place], block.values[place]);
    }
    if (hierarchy.own) hierarchy.own->each([&](Entity entity) { note(entity, hierarchy.own->read(entity)); });
    hierarchy.parents.walk([&](Entity child, const Parent& link) {
        if (detail::TickStart* start = starts.find(child)) start->parent = link.entity, start->point = link.point;
    });
    if (starts.size() == count) return;
    starts.each([&](Entity entity, const detail::TickStart&) {
        if (!hierarchy.placed(entity)) starts.remove(entity);
    });
}

template <class Engine> void SceneCalls<Engine>::snap(AnyEntity entity) {
    const detail::Pass pass{context()};
    if (context().requireEntity(entity, "snap"))
        context().eachService([&](detail::Service& service) { service.snap(entity); });
}

} // namespace kineo
