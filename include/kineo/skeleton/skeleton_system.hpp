#pragma once

#include <kineo/skeleton/components.hpp>
#include <kineo/skeleton/detail/rig_compiler.hpp>
#include <kineo/skeleton/detail/rig_edits.hpp>
#include <kineo/skeleton/detail/rig_motion.hpp>
#include <kineo/skeleton/detail/rig_viewer.hpp>
#include <kineo/skeleton/part.hpp>
#include <kineo/skeleton/validate.hpp>
#include <kineo/systems.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace kineo {

/// How `play` and `restart` play a rig's clip. What is left out stays as it is, but a new clip starts at speed 1 and
/// loops as its `passes` say.
struct SkeletonPlayOptions {
    Time fade{};                   ///< The length of the cross-fade from what the layer shows.
    int layer = 0;                 ///< From 0 to 15. A higher one moves only the bones that its clip has keys for.
    std::optional<float> weight{}; ///< Of the layer, from 0 to 1.
    std::optional<Name> mask{};    ///< Limits the layer to a `RigMask`, or to a bone and its descendants. Empty: all.
    std::optional<float> speed{};  ///< 0 holds; a negative speed plays backward.
    std::optional<bool> loop{};    ///< True makes any clip endless, and false plays an endless one once.
};

/// Plays and poses every `Skeleton` of a registry, which has one such system at a time. The animators and timelines of
/// `Target` play rigs through it. The calls that change an entity need it to have a `Skeleton`, and show at once.
template <SupportedRegistry AnyRegistry, FrameTarget Target = Sprite>
class BasicSkeletonSystem : public detail::System<AnyRegistry> {
    using detail::System<AnyRegistry>::context;
    using Playhead = detail::RigPlayhead;
    using Edit = detail::RigEdit;

public:
    using Entity = EntityOf<AnyRegistry>;

    explicit BasicSkeletonSystem(AnyRegistry& registry);
    ~BasicSkeletonSystem();

    /// One update. A negative or invalid `dt`, or a call from a handler, is reported and refused.
    void operator()(Time dt);

    /// Adds a rig, or replaces the one of that name: entities keep their clips' times, wrapped or clamped into the new.
    bool registerRig(const Rig& rig);

    /// Null if there is none. Valid until that name is registered again.
    const Rig* getRig(Name name) const {
        const detail::CompiledRig* rig = player_.rigs->find(name);
        return rig ? &rig->source : nullptr;
    }

    /// Starts another clip on a layer. With the layer's current clip it applies the options and ends a pause, but never
    /// rewinds or replays, so it is safe to call every tick. An unknown clip is reported once, and plays when it
    /// arrives.
    void play(Entity entity, Name clip, const SkeletonPlayOptions& options = {}) {
        start(entity, "play", clip, options, false);
    }

    /// `play`, but it rewinds the current clip too.
    void restart(Entity entity, Name clip, const SkeletonPlayOptions& options = {}) {
        start(entity, "restart", clip, options, true);
    }

    /// Holds a layer's clip where it is, until it is played again. A fade goes on.
    void pause(Entity entity, int layer = 0) {
        change(entity, "pause", [&](Skeleton& skeleton, const detail::CompiledRig*) -> Fault {
            Playhead* head = newestOn(skeleton, layer);
            if (head == nullptr) return nothingPlaysOn(layer);
            head->set(Playhead::Paused);
            return {};
        });
    }

    /// Fades a layer out, to the layers below or to the set-up pose, and then forgets its weight and mask.
    void clearLayer(Entity entity, int layer, Time fade = {}) {
        start(entity, "clearLayer", {}, {.fade = fade, .layer = layer}, false);
    }

    /// Jumps to a time from the start of a layer's clip, wrapped or clamped into it. It moves no root.
    void setTime(Entity entity, Time time, Cues cues = Cues::Skip, int layer = 0) {
        change(entity, "setTime", [&](Skeleton& skeleton, const detail::CompiledRig* rig) -> Fault {
            Playhead* head = newestOn(skeleton, layer);
            if (head == nullptr) return nothingPlaysOn(layer);
            if (time < Time{}) return "the time must be finite and not negative";
            const detail::CompiledRigClip* clip = rig ? rig->findClip(head->clip) : nullptr;
            if (clip && cues == Cues::Fire && skeleton.enabled) {
                const std::int64_t distance = time.units() - detail::ClipCursor{*head, *clip}.position();
                if (head->has(Playhead::Finished) && (distance < 0) == head->has(Playhead::Backward)) return {};
                seekPlayhead(*head, clip, time - Time::fromUnits(distance), head->has(Playhead::Entering));
                player_.playback(entity, skeleton, *rig, false).shift(*head, *clip, distance);
            } else {
                seekPlayhead(*head, clip, time);
            }
            return {};
        });
    }

    /// The clip that a layer plays, fades to or holds the end of. Empty if there is none.
    Name clip(Entity entity, int layer = 0) const { return playhead(entity, layer).clip; }

    /// The time from the start of that clip, within a lap if it is endless.
    Time time(Entity entity, int layer = 0) const {
        const Playhead head = playhead(entity, layer);
        const detail::CompiledRig* rig = head.clip.empty() ? nullptr : player_.rigOf(*find(entity));
        const detail::CompiledRigClip* known = rig ? rig->findClip(head.clip) : nullptr;
        return Time::fromUnits(known ? detail::ClipCursor{head, *known}.position() : head.time);
    }

    /// Whether that clip has played its last pass.
    bool finished(Entity entity, int layer = 0) const { return playhead(entity, layer).has(Playhead::Finished); }

    /// Changes a bone until `clearOverride`. It is given in the bone's own space, so it flips with the entity.
    void overrideBone(Entity entity, Name bone, const BoneOverride& to) {
        edit(entity, "overrideBone", {Edit::Kind::Bone, bone, {}, to});
    }

    /// Makes an IK constraint reach for a point of the world, until `clearIkTarget`. `ik` names the constraint, or the
    /// target bone of several. `weight` fades from what the clips do, at 0, to reaching the point, at 1.
    void setIkTarget(Entity entity, Name ik, Vec2 point, float weight = 1) {
        edit(entity, "setIkTarget", {Edit::Kind::IkTarget, ik, {}, {.position = point, .weight = weight}});
    }

    /// Makes a slot show its picture of that name, or nothing for the empty name, until `clearPicture`.
    void setPicture(Entity entity, Name slot, Name picture) {
        edit(entity, "setPicture", {Edit::Kind::Picture, slot, picture});
    }

    void clearOverride(Entity entity, Name bone) { edit(entity, "clearOverride", {Edit::Kind::Bone, bone}, false); }
    void clearIkTarget(Entity entity, Name ik) { edit(entity, "clearIkTarget", {Edit::Kind::IkTarget, ik}, false); }
    void clearPicture(Entity entity, Name slot) { edit(entity, "clearPicture", {Edit::Kind::Picture, slot}, false); }

    /// A bone's matrix in the world, with the entity's flips. None if there is no such skeleton, rig or bone.
    std::optional<Affine> bone(Entity entity, Name name) const {
        if (find(entity) == nullptr) return std::nullopt;
        const Affine toWorld = detail::ownLookOf(context(), entity).toWorld;
        return viewer_.bone(entity, name, toWorld, toWorld);
    }

    /// Calls `visit(bone, matrix)` for each bone, in the rig's order, with what `bone` would give. It poses only once.
    template <std::invocable<const RigBone&, const Affine&> Visit> void eachBone(Entity entity, Visit visit) const {
        const detail::Pass pass{context()};
        viewer_.eachBone(entity, detail::ownLookOf(context(), entity).toWorld, visit);
    }

    /// Calls `visit` for each picture that the entity shows, from back to front, with the entity's colour mixed in.
    /// `visit` may do whatever a handler may.
    template <std::invocable<const SkeletonPart&> Visit> void eachPart(Entity entity, Visit visit) const {
        const detail::Pass pass{context()};
        const auto look = detail::ownLookOf(context(), entity);
        if (look.visible) viewer_.eachPart(entity, look.toWorld, look.color, visit);
    }

    /// Handlers run after the pass, and may create, destroy, play and subscribe. Only the newest clip of each layer
    /// fires.
    Subscription onEvent(Entity entity, std::function<void(const SkeletonEvent&)> handler) {
        if (!handler) return {};
        return player_.notices.event.connect(
            entity, [call = std::move(handler)](const SkeletonEvent& event, Entity) { call(event); });
    }

    Subscription onEventGlobal(std::function<void(const SkeletonEvent&, Entity)> handler) {
        return player_.notices.event.connect(std::move(handler));
    }

    /// The events of nested rigs go here alone. `slot` is where the rig lies, such as "gun" or "gun/muzzle".
    Subscription onNestedEvent(std::function<void(const SkeletonEvent&, Entity, Name slot)> handler) {
        return player_.notices.nestedEvent.connect(std::move(handler));
    }

    /// When any clip finishes its last pass.
    Subscription onFinished(std::function<void(Entity, int layer)> handler) {
        return player_.notices.finish.connect(std::move(handler));
    }

    /// When any clip ends a pass and goes on to another.
    Subscription onLap(std::function<void(Entity, int layer)> handler) {
        return player_.notices.lap.connect(std::move(handler));
    }

    /// The events of the last update, in order. Valid until the next update or restore.
    std::span<const FiredSkeletonEvent<Entity>> events() const { return player_.notices.fired(); }

private:
    using Links = detail::MotionLinks<AnyRegistry, Target>;
    using Fault = std::optional<std::string>;

    static bool isLayer(int layer) { return layer >= 0 && layer < Playhead::layerCount; }
    static std::size_t toIndex(int layer) { return static_cast<std::size_t>(layer); }
    static std::string nothingPlaysOn(int layer) { return "no clip plays on layer " + std::to_string(layer); }

    static Playhead* newestOn(Skeleton& skeleton, int layer) {
        return isLayer(layer) ? newestOf(skeleton.internal.playheads, toIndex(layer)) : nullptr;
    }

    const Skeleton* find(Entity entity) const { return context().template pool<Skeleton>().find(entity); }

    /// The newest playhead of a layer, as it will be once the game's writes are seen to.
    Playhead playhead(Entity entity, int layer) const {
        const Skeleton* skeleton = find(entity);
        if (skeleton == nullptr || !isLayer(layer)) return {};
        if (layer == 0 && detail::clipWasAssigned(*skeleton)) return {skeleton->clip};
        const Playhead* head = newestOf(skeleton->internal.playheads, toIndex(layer));
        return head ? *head : Playhead{};
    }

    /// Runs `apply(skeleton, rig)`, which returns its fault if it has changed nothing. The rig may be null.
    template <class Apply> void change(Entity entity, const char* call, Apply apply) {
        const detail::Pass pass{context()};
        Skeleton* skeleton = context().template require<Skeleton>(entity, call, "Skeleton");
        if (skeleton == nullptr) return;
        player_.settle(entity, *skeleton);
        const detail::CompiledRig* rig = player_.rigOf(*skeleton);
        if (const Fault fault = apply(*skeleton, rig)) context().reportOn(entity, call + (": " + *fault));
        if (rig) player_.playback(entity, *skeleton, *rig, false).carryOut();
        player_.deliver(false);
    }

    Fault faultOf(const SkeletonPlayOptions& options, const detail::CompiledRig* rig) const {
        if (!isLayer(options.layer)) return "the layer must be from 0 to 15";
        if (options.fade < Time{} || options.fade > rigLimits::duration) return "the fade must be from 0 to 3600 s";
        if (const char* fault = detail::numberFault({.weight = options.weight.value_or(1)})) return fault;
        if (!detail::isFinite(options.speed.value_or(1))) return "the speed is NaN or infinite";
        const Name mask = options.mask.value_or(Name{});
        if (rig == nullptr || mask.empty() || rig->maskIndex.find(mask) || rig->boneIndex.find(mask)) return {};
        std::vector<std::string> known = detail::namesOf(rig->source.masks);
        for (const RigBone& each : rig->source.bones) known.push_back(each.name);
        return context().names->unknown("mask or bone", mask, std::move(known));
    }

    void start(Entity entity, const char* call, Name name, const SkeletonPlayOptions& options, bool rewinds);
    void edit(Entity entity, const char* call, const Edit& wanted, bool keep = true);

    std::shared_ptr<Links> links_;
    mutable detail::RigPlayer<AnyRegistry> player_; ///< Questions use its scratch memory.
    detail::RigMotion<AnyRegistry> motion_;
    detail::RigViewer<AnyRegistry> viewer_;
};

// These are defined outside the class so that `kineo::compiled` can hold them.

template <SupportedRegistry AnyRegistry, FrameTarget Target>
BasicSkeletonSystem<AnyRegistry, Target>::BasicSkeletonSystem(AnyRegistry& registry)
    : detail::System<AnyRegistry>{registry}, links_{context().template share<Links>()}, player_{context()},
      motion_{context(), player_}, viewer_{context(), player_} {
    if (links_->skeletons != nullptr) detail::misuse("a registry already has a SkeletonSystem");
    links_->skeletons = &motion_;
    player_.animators = &links_->animators;
}

template <SupportedRegistry AnyRegistry, FrameTarget Target>
BasicSkeletonSystem<AnyRegistry, Target>::~BasicSkeletonSystem() {
    links_->skeletons = nullptr;
}

template <SupportedRegistry AnyRegistry, FrameTarget Target>
void BasicSkeletonSystem<AnyRegistry, Target>::operator()(Time dt) {
    this->runUpdate(dt, [&](const detail::TimeSpans& spans) {
        player_.step(spans);
        player_.deliver(false);
    });
}

template <SupportedRegistry AnyRegistry, FrameTarget Target>
bool BasicSkeletonSystem<AnyRegistry, Target>::registerRig(const Rig& rig) {
    if (const Result<void> valid = validateRig(rig); !valid) return context().report(valid.error().message);
    return player_.rigs->add(rig.name, detail::textsOf(rig), detail::RigCompiler::compile(rig));
}

template <SupportedRegistry AnyRegistry, FrameTarget Target>
void BasicSkeletonSystem<AnyRegistry, Target>::start(Entity entity, const char* call, Name name,
                                                     const SkeletonPlayOptions& options, bool rewinds) {
    change(entity, call, [&](Skeleton& skeleton, const detail::CompiledRig* rig) -> Fault {
        if (Fault fault = faultOf(options, rig)) return fault;
        detail::RigPlayheads& heads = skeleton.internal.playheads;
        Playhead* current = newestOf(heads, toIndex(options.layer));
        const bool goesOn = current && current->clip == name && !rewinds;
        Playhead fresh = detail::successorOn(heads, toIndex(options.layer), name);
        Playhead& head = goesOn ? *current : fresh;
        head.weight = options.weight.value_or(head.weight);
        head.scope = options.mask.value_or(head.scope);
        head.speed = options.speed.value_or(head.speed);
        if (options.loop) {
            head.set(Playhead::Endless, *options.loop);
            head.set(Playhead::NoLoop, !*options.loop);
        }
        head.set(Playhead::Paused, false);
        detail::steer(head, skeleton.speed);
        if (goesOn || (current == nullptr && name.empty())) return {};
        player_.start(entity, skeleton, head, options.fade);
        if (options.layer == 0 && links_->animators) links_->animators->wake({&entity, 1});
        return {};
    });
}

template <SupportedRegistry AnyRegistry, FrameTarget Target>
void BasicSkeletonSystem<AnyRegistry, Target>::edit(Entity entity, const char* call, const Edit& wanted, bool keep) {
    change(entity, call, [&](Skeleton& skeleton, const detail::CompiledRig* rig) -> Fault {
        std::vector<Edit>& edits = skeleton.internal.edits;
        const auto same = [&](const Edit& old) { return old.kind == wanted.kind && old.part == wanted.part; };
        if (!keep && std::erase_if(edits, same) != 0) return {};
        if (const char* fault = detail::numberFault(wanted.bone)) return fault;
        if (Fault fault = rig ? detail::nameFault(*rig, wanted, *context().names) : Fault{}) return fault;
        const auto old = std::find_if(edits.begin(), edits.end(), same);
        if (keep) (old == edits.end() ? edits.emplace_back() : *old) = wanted;
        return {};
    });
}

using SkeletonSystem = BasicSkeletonSystem<Registry>;

namespace detail {

template <class AnyRegistry, class Target> struct SkeletonExtension final : Extension {
    explicit SkeletonExtension(AnyRegistry& registry) : system{registry} {}

    void advance(Time dt) override { system(dt); }

    BasicSkeletonSystem<AnyRegistry, Target> system;
};

} // namespace detail

/// From now on `anim` also steps, saves and checksums skeletons, just after the sprites' clips. Asking again gives the
/// same system, which lives as long as `anim`.
template <SupportedRegistry AnyRegistry, FrameTarget Target>
BasicSkeletonSystem<AnyRegistry, Target>& addSkeletons(BasicSystems<AnyRegistry, Target>& anim) {
    return detail::SystemsAccess::extend<detail::SkeletonExtension<AnyRegistry, Target>>(anim, anim.registry()).system;
}

#ifdef KINEO_COMPILED
extern template class BasicSkeletonSystem<Registry>;
extern template SkeletonSystem& addSkeletons(Systems&);
#endif

} // namespace kineo
