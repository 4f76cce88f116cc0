#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/scene/detail/hierarchy.hpp>
#include <kineo/scene/detail/link_index.hpp>
#include <kineo/scene/scene_system.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace kineo {
namespace detail {

/// The engine of the scene system.
template <class> class SceneKeeper final : public Service {
public:
    explicit SceneKeeper(Context& context) : parents{context.pool<Parent>()}, context_{context} {
        parents.any().onEmplace = [noted = std::weak_ptr{emplaced_}](Entity child) { // the pool may outlive this engine
            if (const auto list = noted.lock(); list && list->size() < mostEmplaced) list->push_back(child);
        };
    }

    const Components<Parent> parents;
    Components<TickStart> starts() const { return context_.pool<TickStart>(); }

    /// The memory of `eachWorld`. A nested call finds it lent, and makes its own.
    AncestorPass<WorldPlace> sparePlaces;

    /// In the order of their pool, which is state. Valid until the next call. It sees a `Parent` that was emplaced, and
    /// any other as it was at the last update.
    KINEO_DETAIL_INLINE std::span<const Entity> childrenOf(Entity parent) {
        if (stale || !emplaced_->empty()) relink();
        listed_.clear();
        index_.walk(parent, [&](Entity child) {
            const Parent* link = parents.find(child);
            if (link && link->entity == parent) listed_.push_back(child);
            return link != nullptr;
        });
        const auto placeOf = [this](Entity child) { return parents.placeOf(child); };
        if (listed_.size() > 1 && !std::ranges::is_sorted(listed_, {}, placeOf))
            std::ranges::sort(listed_, {}, placeOf);
        return listed_;
    }

    /// The entity and its descendants as they are now, each after its parent.
    void listFamily(Entity root, std::vector<Entity>& family) {
        stale = true;
        family.assign(1, root);
        for (std::size_t next = 0; next < family.size(); ++next) {
            for (const Entity child : childrenOf(family[next])) {
                if (child != root) family.push_back(child);
            }
        }
    }

    /// Set it to have the next `childrenOf` look at every `Parent`.
    bool stale = true;

    void note(Entity child, const Parent& link) {
        if (link.entity != Entity{}) index_.link(child, link.entity);
        digest_ = 0;
    }

    /// Links mostly stay as they are, and a digest of them then spares the walk.
    void destroyOrphans() {
        std::uint64_t digest = 0;
        Entity last{};
        parents.walk([&](Entity child, const Parent& link) {
            const auto word = [](Entity entity) { return static_cast<std::uint64_t>(entity); };
            digest += fold(word(child) * scatter ^ link.point.hash(), word(link.entity) ^ gather);
            if (std::exchange(last, link.entity) != link.entity && last != Entity{} && !context_.world.valid(last))
                stale = true;
        });
        if (digest == digest_ && !stale && emplaced_->empty()) return;

        fates_.run(context_.world, Fates{context_});
        listed_.clear();
        for (std::size_t place = 0; place < parents.size(); ++place) {
            if (fates_[place] == Fate::Goes) listed_.push_back(parents.entityAt(place));
        }
        std::vector<Entity> orphans = std::move(listed_); // a signal of EnTT's may ask for children
        for (const Entity orphan : orphans) context_.world.destroy(orphan);
        listed_ = std::move(orphans);
        stale = true;
        relink();
        digest_ = digest;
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

    /// Past this many, it is every `Parent` that is looked at.
    static constexpr std::size_t mostEmplaced = 1024;

    /// It goes from the last to the first, so that the index mostly lists children in their order.
    KINEO_DETAIL_NOINLINE void relink() {
        if (std::exchange(stale, false) || emplaced_->size() == mostEmplaced)
            parents.each([this](Entity child, const Parent& link) { note(child, link); });
        for (; !emplaced_->empty(); emplaced_->pop_back()) {
            if (const Parent* link = parents.find(emplaced_->back())) note(emplaced_->back(), *link);
        }
    }

    void snap(Entity entity) override { starts().remove(entity); }
    void reset(Entity entity) override { snap(entity); }

    void restored() override {
        stale = true;
        relink(); // now, so that it sees no more of the game's next writes than it would have
        if (AnyPool* notes = context_.world.findPool(typeId<TickStart>()))
            while (notes->size() != 0) notes->remove(notes->entityAt(notes->size() - 1));
    }

    Context& context_;
    AncestorPass<Fate> fates_;
    LinkIndex index_;
    std::uint64_t digest_ = 0;
    std::vector<Entity> listed_;

    /// The children that are yet to be noted. A game may set a link after `emplace` has returned it.
    const std::shared_ptr<std::vector<Entity>> emplaced_ = std::make_shared<std::vector<Entity>>();
};

} // namespace detail

template <class Engine> SceneCalls<Engine>::SceneCalls(const detail::Binding& binding) : detail::System{binding} {
    if (target_.spriteOf) context().template share<detail::SceneLinks>().derived = target_;
    engine();
}

template <class Engine> void SceneCalls<Engine>::operator()(Time dt) {
    if (!context().canUpdate(dt)) return;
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
    engine().note(child, hierarchy.parents.put(child, parent));
    return true;
}

template <class Engine> void SceneCalls<Engine>::detach(AnyEntity child) {
    const detail::Pass pass{context()};
    Engine& scene = engine();
    if (!context().requireEntity(child, "detach") || !scene.parents.find(child)) return;
    scene.moveInto({}, child);
    scene.parents.remove(child);
}

template <class Engine> std::span<const Entity> SceneCalls<Engine>::childrenOf(Entity parent) const {
    return engine().childrenOf(parent);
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
