// Steps the skeletons of one registry.
#pragma once

#include <kineo/ecs/detail/entity_map.hpp>
#include <kineo/ecs/detail/library.hpp>
#include <kineo/scene/detail/hierarchy.hpp>
#include <kineo/scene/detail/root_mover.hpp>
#include <kineo/skeleton/detail/rig_notices.hpp>
#include <kineo/skeleton/detail/rig_playback.hpp>
#include <kineo/sprite/detail/motion.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace kineo::detail {

/// The state, the rigs and the events that a registry's skeletons share. Hold a `Pass`
/// for each call that changes a skeleton.
template <class AnyRegistry> class RigPlayer {
    using Entity = EntityOf<AnyRegistry>;
    using Rigs = Library<AnyRegistry, CompiledRig>;
    using Kind = typename RigNotices<AnyRegistry>::Kind;

public:
    /// Connects the playback of one entity to the registry.
    struct Host {
        RigPlayer& player;
        Entity entity;

        const CompiledRig* find(Name rig) const { return player.rigs->find(rig); }

        void event(const RigPlayhead& head, const SkeletonEvent& what, bool afterLap) const {
            player.notices.push(Kind::Event, entity, head, &what, afterLap);
        }
        void lap(const RigPlayhead& head, bool afterLap) const {
            player.notices.push(Kind::Lap, entity, head, nullptr, afterLap);
        }
        void finish(const RigPlayhead& head) const { player.notices.push(Kind::Finish, entity, head, nullptr, false); }

        void reportUnknown(Name rig) const { player.rigs->reportUnknown(entity, rig); }
        void reportUnknownClip(const CompiledRig& rig, Name clip) const {
            player.reportUnknownPart(entity, rig, "clip", clip, rig.source.clips);
        }
        void reportBadSpeed() const { player.context_.reportOnce(entity, "speed is NaN or infinite", "Skeleton: "); }
        void reportTooManyNested() const {
            player.context_.reportOnce(entity, "rigs nested more than 8 deep, or past the 256th, are left out",
                                       "Skeleton: ");
        }
    };

    using Playback = RigPlayback<Host>;

    explicit RigPlayer(Context<AnyRegistry>& context)
        : rigs{context.template share<Rigs>()}, roots{context.template share<RootMover<AnyRegistry>>()},
          notices{context}, outcomes{Adapter<AnyRegistry>::indexBits}, tails{Adapter<AnyRegistry>::indexBits},
          context_{context}, state_{context} {
        state_.template pool<Skeleton>("Skeleton");
        state_.afterRestore([this] {
            notices.queue.clear();
            outcomes.clear();
            tails.clear();
        });
        rigs->onReplace(this, [this](const Catalog& before) {
            for (const auto& entry : before) {
                notices.queue.retain(entry.second);
                if (scratch.poses.anyLent()) visited_.push_back(entry.second);
            }
        });
    }
    ~RigPlayer() { rigs->forget(this); }

    const std::shared_ptr<Rigs> rigs;
    const std::shared_ptr<RootMover<AnyRegistry>> roots;
    RigNotices<AnyRegistry> notices;
    RigScratch scratch;
    EntityMap<BaseOutcome> outcomes; ///< Of this update, for the entities that an animator watches.
    EntityMap<Time> tails;           ///< The end of the coming update, which layer 0 does not play.

    /// The animators to wake and to ask, once there is a system that links them.
    MotionObserver<Entity>* const* animators = nullptr;

    /// The rig of a skeleton, or null. It changes nothing.
    KINEO_DETAIL_INLINE const CompiledRig* rigOf(const Skeleton& skeleton) const {
        std::uint16_t hint = skeleton.internal.rigHint;
        return rigs->find(skeleton.rig, hint);
    }

    KINEO_DETAIL_INLINE bool hasRootMotion(Entity entity) const {
        return context_.template pool<RootMotion>().find(entity) != nullptr;
    }

    /// Acts on a `clip` that the game has assigned.
    KINEO_DETAIL_INLINE void settle(Entity entity, Skeleton& skeleton) {
        if (!clipWasAssigned(skeleton)) return;
        start(entity, skeleton, successorOn(skeleton.internal.playheads, 0, skeleton.clip), {});
        if (observer()) observer()->wake({&entity, 1});
    }

    /// Starts a playhead on its layer, and drops what the layer's old clip has left in the queue.
    KINEO_DETAIL_NOINLINE void start(Entity entity, Skeleton& skeleton, RigPlayhead head, Time fade) {
        head.set(RigPlayhead::Requested);
        startPlayhead(skeleton, head, fade);
        if (head.layer == 0) notices.queue.dropRestOf(static_cast<EntityBits>(entity));
        if (head.layer == 0 && outcomes.find(static_cast<EntityBits>(entity)))
            outcomes.put(static_cast<EntityBits>(entity), {});
        if (const CompiledRig* rig = rigOf(skeleton)) playback(entity, skeleton, *rig, false).carryOut(head.clip);
    }

    KINEO_DETAIL_INLINE Playback playback(Entity entity, Skeleton& skeleton, const CompiledRig& rig, bool rootMotion) {
        return Playback{skeleton, rig, scratch, Host{*this, entity}, rootMotion};
    }

    /// Hands on the root motion and the outcome of a playback that is over.
    KINEO_DETAIL_INLINE void conclude(Entity entity, const Playback& played) {
        if (played.travel != Travel{}) moveRoot(entity, played.travel);
        if (played.watched()) record(entity, played.base);
    }

    void moveRoot(Entity entity, Travel travel) const {
        roots->move(entity, travel, Hierarchy<AnyRegistry>{context_}.spriteOf(entity));
    }

    /// Advances every skeleton, and collects the notices.
    void step(const TimeSpans& spans) {
        notices.queue.beginUpdate();
        roots->beginUpdate();
        outcomes.clear();
        visited_.clear();
        const auto skeletons = context_.template pool<Skeleton>();
        const auto movers = context_.template pool<RootMotion>();
        for (std::size_t place = 0; place < skeletons.size(); ++place) {
            Skeleton& skeleton = skeletons.at(place);
            const Entity entity = skeletons.entityAt(place);
            if (skeleton.enabled)
                stepOne(entity, skeleton, spans.of(static_cast<EntityBits>(entity)), movers.find(entity) != nullptr);
        }
        tails.clear();
    }

    /// Once the animators have `decided`, nothing waits for them any more.
    void deliver(bool decided) {
        if (decided) notices.queue.resume();
        notices.deliver([&](Entity entity) { return !decided && observer() && observer()->wouldLeave(entity); });
    }

    /// Reports, once, that a rig has no such part among `known`.
    template <class Part>
    KINEO_DETAIL_NOINLINE void reportUnknownPart(Entity entity, const CompiledRig& rig, const char* kind, Name name,
                                                 const std::vector<Part>& known) {
        if (!context_.firstTime(hashOf(rig.name, std::string_view{kind}, name))) return;
        context_.reportOn(entity,
                          "rig " + quote(rig.source.name) + ": " + context_.names->unknown(kind, name, namesOf(known)));
    }

private:
    MotionObserver<Entity>* observer() const { return animators ? *animators : nullptr; }

    KINEO_DETAIL_INLINE void stepOne(Entity entity, Skeleton& skeleton, Time dt, bool rootMotion) {
        settle(entity, skeleton);
        const CompiledRig* rig = rigs->find(skeleton.rig, skeleton.internal.rigHint);
        if (rig == nullptr) return rigs->reportUnknown(entity, skeleton.rig);
        if (!skeleton.skin.empty() && !rig->skinIndex.find(skeleton.skin))
            reportUnknownPart(entity, *rig, "skin", skeleton.skin, rig->source.skins);
        const Time* tail = tails.find(static_cast<EntityBits>(entity));
        if (!rootMotion && tail == nullptr && playQuietly(skeleton, *rig, dt)) return;
        playFully(entity, skeleton, *rig, dt, tail ? std::min<Time>(*tail, dt) : Time{}, rootMotion);
    }

    KINEO_DETAIL_NOINLINE void playFully(Entity entity, Skeleton& skeleton, const CompiledRig& rig, Time dt, Time tail,
                                         bool rootMotion) {
        Playback played = playback(entity, skeleton, rig, rootMotion);
        played.play(dt - tail);
        if (tail > Time{}) played.playOnly(tail, [](const RigPlayhead& head) { return head.layer != 0; });
        conclude(entity, played);
    }

    KINEO_DETAIL_NOINLINE void record(Entity entity, const BaseOutcome& outcome) {
        outcomes.put(static_cast<EntityBits>(entity), outcome);
        if (outcome.overrun && observer()) observer()->wake({&entity, 1});
    }

    Context<AnyRegistry>& context_;
    StateList<AnyRegistry> state_;
    std::vector<std::shared_ptr<const void>> visited_; ///< Replaced by a visitor of `eachPart`.
};

} // namespace kineo::detail
