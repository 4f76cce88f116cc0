// Effects that end by themselves, copies of entities, and entities that are used again.
#pragma once

#include <kineo/scene/detail/scene_keeper.hpp>
#include <kineo/sprite/detail/flipbooks.hpp>
#include <kineo/tween/detail/engine.hpp>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::detail {

/// On an entity that `spawn` has made. It goes when its clip ends.
struct Spawned {};

/// Turns the ids of the originals into those of their copies, wherever a `visitFields` lists one. A copy has no
/// tweens, so the ids of those are emptied.
template <class = void> class Relinker final : public FieldVisitor {
public:
    Relinker(const World& world, const EntityMap<Entity>& copies)
        : FieldVisitor{Purpose::Edit}, copies_{copies}, foreign_{world.foreign} {}

    void visit(std::string_view /*label*/, const Field& field) override {
        if (field.type->visit) return field.type->visit(field.value, *this);
        const TypeId type = field.type->isEnum ? field.type->id() : 0;
        if (type == typeId<TweenId>()) {
            field.as<TweenId>() = {};
        } else if (type == typeId<Entity>()) {
            if (const Entity* copy = copies_.find(field.as<Entity>())) field.as<Entity>() = *copy;
        } else if (foreign_ && type == foreign_->idType) {
            if (const Entity* copy = copies_.find(foreign_->loadId(field.value))) foreign_->storeId(field.value, *copy);
        }
    }

private:
    const EntityMap<Entity>& copies_;
    const ForeignEntities* foreign_;
};

/// The engine of `spawn`, `clone` and `reset`.
template <class Lazy = void> class LifeCycle {
public:
    LifeCycle(Context& context, const TargetType& target)
        : context_{context}, flipbooks_{context.share<Flipbooks<Lazy>>(target)} {}

    /// The entity has its target already.
    void playOnce(Entity entity, Name clip, Vec3 position) {
        const Pass pass{context_};
        const Hierarchy hierarchy{context_};
        hierarchy.placed(entity) ? hierarchy.own->write(entity, {position}, 3)
                                 : void(hierarchy.transforms.put(entity, {position}));
        spawned_.put(entity, {});
        flipbooks_.animators.put(entity, {.loop = false});
        ClipRequest request{.clip = clip, .restart = true};
        flipbooks_.player.play(entity, flipbooks_, request);
    }

    /// Comes after the handlers, which may have given an effect another clip.
    void destroyEnded() {
        for (std::size_t place = spawned_.size(); place-- > 0;) {
            const Entity entity = place < spawned_.size() ? spawned_.entityAt(place) : Entity{};
            const SpriteAnimator* animator = flipbooks_.animators.find(entity);
            if (!animator || !(animator->finished || animator->internal.has(FrameClock::Loose))) continue;
            if (Seat seat; flipbooks_.read(entity, seat) && (seat.has(Finished) || !seat.asset))
                context_.guard([&] { context_.world.destroy(entity); });
        }
    }

    /// Copies the components of the parts that `eachPart(visit)` goes through.
    Entity clone(Entity root, auto eachPart) {
        const Pass pass{context_};
        TweenEngine& tweens = context_.share<TweenEngine>();
        if (!context_.requireEntity(root, "clone") || !tweens.mayChange()) return {};
        Family family = familyOf(root);
        Relinker<Lazy> links{context_.world, family.copies};
        for (const Entity original : family.members) family.copies.put(original, context_.world.create());
        for (const Entity original : family.members) {
            const Entity copy = *family.copies.find(original);
            tweens.offsets.remove(original);
            context_.guard([&] { eachPart([&](StatePart& part) { part.clone(original, copy, links); }); });
            tweens.offsets.putBack();
            endForeignLoan(original, copy);
        }
        scene_.stale = flipbooks_.player.followers.stale = true;
        return *(spare_ = std::move(family)).copies.find(root);
    }

    void reset(Entity root) {
        const Pass pass{context_};
        if (!context_.requireEntity(root, "reset") || !context_.share<TweenEngine>().mayChange()) return;
        Family family = familyOf(root);
        using Turn = Service::Turn;
        for (const Turn turn : {Turn::Plays, Turn::Directs, Turn::Acts, Turn::Decides}) {
            context_.eachService([&](Service& service) {
                if (service.turn != turn) return;
                for (const Entity entity : family.members) {
                    if (context_.world.valid(entity)) service.reset(entity);
                }
            });
        }
        spare_ = std::move(family);
        context_.events.deliver();
    }

private:
    struct Family {
        std::vector<Entity> members; ///< In the order that they were made, which is how their sprites tie.
        EntityMap<Entity> copies;
    };

    /// The entity and its descendants. It takes the spare memory, so a nested call makes its own.
    Family familyOf(Entity root) {
        Family family = std::exchange(spare_, {});
        std::vector<Entity>& members = family.members;
        scene_.listFamily(root, members);
        family.copies.clear();
        std::sort(members.begin(), members.end(), [&entities = context_.world.entities](Entity first, Entity second) {
            return entities.birthOf(first) < entities.birthOf(second);
        });
        return family;
    }

    /// A timeline outside the family does not play the copy, so the next update gives that its clip back.
    void endForeignLoan(Entity original, Entity copy) const {
        const Components<ClipLoan> loans = flipbooks_.player.loans;
        ClipLoan *copied = loans.find(copy), *own = loans.find(original);
        if (copied && own && copied->player == own->player) copied->player = {};
    }

    Context& context_;
    Flipbooks<Lazy>& flipbooks_;
    SceneKeeper<Lazy>& scene_ = context_.share<SceneKeeper<Lazy>>();
    const Components<Spawned> spawned_ = context_.pool<Spawned>();
    Family spare_;
};

} // namespace kineo::detail
