#pragma once

#include <kineo/core/detail/visitor.hpp>
#include <kineo/skeleton/components.hpp>
#include <kineo/skeleton/fired_event.hpp>
#include <kineo/skeleton/part.hpp>
#include <kineo/skeleton/validate.hpp>
#include <kineo/systems.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace kineo {

/// How `play` and `restart` play a rig's clip. What is left out stays as it is, but a new clip starts at speed 1 and
/// loops as its `passes` say.
struct SkeletonPlayOptions {
    /// The length of the cross-fade from what the layer shows. With the layer's current clip, the time over which its
    /// weight and mask change, and within which a fade that is under way ends.
    std::optional<Time> fade{};
    int layer = 0;                  ///< From 0 to 15. A higher one moves only what its clip has keys for.
    std::optional<float> weight{};  ///< Of the layer, from 0 to 1.
    std::optional<Name> mask{};     ///< Limits the layer to a `RigMask`, or to a bone and its descendants. Empty: all.
    std::optional<float> speed{};   ///< 0 holds; a negative speed plays backward.
    std::optional<bool> loop{};     ///< True makes any clip endless, and false plays an endless one once.
    std::optional<bool> additive{}; ///< True: the layer adds its clip's difference from the set-up pose.
};

/// The calls of `BasicSkeletonSystem` that do not depend on the registry. Those that change an entity need it to have a
/// `Skeleton`, and show at once.
template <class Engine> class SkeletonCalls : public detail::System {
    using Edit = detail::RigEdit;

public:
    /// One update. A negative or invalid `dt`, or a call from a handler, is reported and refused.
    void operator()(Time dt);

    /// Adds a rig, or replaces the one of that name: entities keep their clips' times, wrapped or clamped into the new.
    bool registerRig(const Rig& rig);

    /// Null if there is none. Valid until that name is registered again or unregistered.
    const Rig* getRig(Name name) const;

    /// Removes a rig. Its entities wait where they are until it is registered again. An unknown name is reported.
    bool unregisterRig(Name name) { return unregister("rig", name); }

    /// Starts another clip on a layer. With the layer's current clip it applies the options and ends a pause, but never
    /// rewinds or replays, so it is safe to call every tick. An unknown clip is reported once, and plays when it
    /// arrives.
    void play(AnyEntity entity, Name clip, const SkeletonPlayOptions& options = {}) {
        start(entity, "play", clip, options, false);
    }

    /// `play`, but it rewinds the current clip too.
    void restart(AnyEntity entity, Name clip, const SkeletonPlayOptions& options = {}) {
        start(entity, "restart", clip, options, true);
    }

    /// Holds a layer's clip where it is, until it is played again. A fade goes on.
    void pause(AnyEntity entity, int layer = 0);

    /// Fades a layer out, to the layers below or to the set-up pose, and then forgets its settings. It hurries a slower
    /// fade.
    void clearLayer(AnyEntity entity, int layer, Time fade = {}) {
        start(entity, "clearLayer", {}, {.fade = fade, .layer = layer}, false);
    }

    /// Jumps to a time from the start of a layer's clip, wrapped or clamped into it. It moves no root.
    void setTime(AnyEntity entity, Time time, Cues cues = Cues::Skip, int layer = 0);

    /// The clip that a layer plays, fades to or holds the end of. Empty if there is none.
    Name clip(AnyEntity entity, int layer = 0) const;

    /// The time from the start of that clip, within a lap if it is endless.
    Time time(AnyEntity entity, int layer = 0) const;

    /// Whether that clip has played its last pass.
    bool finished(AnyEntity entity, int layer = 0) const;

    /// Changes a bone until `clearOverride`. It is given in the bone's own space, so it flips with the entity.
    void overrideBone(AnyEntity entity, Name bone, const BoneOverride& to) {
        edit(entity, "overrideBone", {Edit::Kind::Bone, bone, {}, to});
    }

    /// Makes an IK constraint reach for a point of the world, until `clearIkTarget`. `ik` names the constraint, or the
    /// target bone of several. `weight` fades from what the clips do, at 0, to reaching the point, at 1.
    void setIkTarget(AnyEntity entity, Name ik, Vec2 point, float weight = 1) {
        edit(entity, "setIkTarget", {Edit::Kind::IkTarget, ik, {}, {.position = point, .weight = weight}});
    }

    /// Makes a slot show its picture of that name, or nothing for the empty name, until `clearPicture`.
    void setPicture(AnyEntity entity, Name slot, Name picture) {
        edit(entity, "setPicture", {Edit::Kind::Picture, slot, picture});
    }

    void clearOverride(AnyEntity entity, Name bone) { edit(entity, "clearOverride", {Edit::Kind::Bone, bone}, false); }
    void clearIkTarget(AnyEntity entity, Name ik) { edit(entity, "clearIkTarget", {Edit::Kind::IkTarget, ik}, false); }
    void clearPicture(AnyEntity entity, Name slot) { edit(entity, "clearPicture", {Edit::Kind::Picture, slot}, false); }

    /// A bone's matrix in the world, with the entity's flips. None if there is no such skeleton, rig or bone.
    std::optional<Affine> bone(AnyEntity entity, Name name) const;

    /// Calls `visit(bone, matrix)` for each bone, in the rig's order, with what `bone` would give.
    void eachBone(AnyEntity entity, detail::Visitor<const RigBone&, const Affine&> visit) const;

    /// Calls `visit` for each picture that the entity shows, from back to front, with the entity's colour mixed in.
    /// `visit` may do whatever a handler may.
    void eachPart(AnyEntity entity, detail::Visitor<const SkeletonPart&> visit) const;

    /// The bounds, in the world, of the `RigBox` that a slot shows. A slot of a nested rig is "outer/inner".
    std::optional<FloatRect> box(AnyEntity entity, Name slot) const;

    /// Whether a point of the world lies within that box's polygon.
    bool contains(AnyEntity entity, Name slot, Vec2 point) const;

    /// Calls `visit(slot, bounds)` for each box that the entity has now.
    void eachBox(AnyEntity entity, detail::Visitor<const std::string&, FloatRect> visit) const;

    /// The same, with the corners of each polygon, which are valid during the visit.
    void eachPolygon(AnyEntity entity, detail::Visitor<const std::string&, std::span<const Vec2>> visit) const;

    /// Handlers run after the pass, and may create, destroy, play and subscribe. Only the newest clip of each layer
    /// fires, and none of a layer whose weight is 0.
    Subscription onEvent(AnyEntity entity, std::function<void(const SkeletonEvent&)> handler) {
        return listen(channel(), detail::ClipNotices::Event, entity, std::move(handler));
    }

protected:
    explicit SkeletonCalls(const detail::Binding& binding);
    detail::Channel& channel() const;

private:
    void start(Entity entity, const char* call, Name clip, const SkeletonPlayOptions& options, bool rewinds);
    void edit(Entity entity, const char* call, const Edit& wanted, bool keep = true);

    Engine& engine() const { return engineAs<Engine>(); }
};

/// Plays and poses every `Skeleton` of a registry. The animators and timelines of `Target` play rigs through it.
template <SupportedRegistry AnyRegistry, FrameTarget Target = Sprite>
class BasicSkeletonSystem : public SkeletonCalls<detail::Rigs<>> {
public:
    using Entity = EntityOf<AnyRegistry>;

    explicit BasicSkeletonSystem(AnyRegistry& registry)
        : SkeletonCalls{
              (detail::Adapter<AnyRegistry>::template expose<Skeleton>(registry), detail::bindTo<Target>(registry))} {}

    /// The same as `onEvent`, for all entities.
    Subscription onEventGlobal(std::function<void(const SkeletonEvent&, Entity)> handler) {
        return listen(channel(), detail::ClipNotices::Event, {}, std::move(handler));
    }

    /// The events of nested rigs go here alone. `slot` is where the rig lies, such as "gun" or "gun/muzzle".
    Subscription onNestedEvent(std::function<void(const SkeletonEvent&, Entity, Name slot)> handler) {
        return listen(channel(), detail::ClipNotices::NestedEvent, {}, std::move(handler));
    }

    /// When any clip finishes its last pass.
    Subscription onFinished(std::function<void(Entity, int layer)> handler) {
        return listen(channel(), detail::ClipNotices::Finish, {}, std::move(handler));
    }

    /// When any clip ends a pass and goes on to another.
    Subscription onLap(std::function<void(Entity, int layer)> handler) {
        return listen(channel(), detail::ClipNotices::Lap, {}, std::move(handler));
    }

    /// The events of the last update, in order. Valid until the next update or restore.
    std::span<const FiredSkeletonEvent<Entity>> events() const {
        return poll<FiredSkeletonEvent<Entity>>(channel(), [](const detail::Notice& notice) {
            const FiredSkeletonEvent<Entity> fired{detail::idAs<Entity>(notice.entity), notice.subject, notice.layer,
                                                   static_cast<const SkeletonEvent*>(notice.data)};
            return notice.kind == detail::ClipNotices::Event ? std::optional{fired} : std::nullopt;
        });
    }
};

using SkeletonSystem = BasicSkeletonSystem<Registry>;

struct detail::SkeletonAdder {
    template <class Added> static Added& addTo(auto& anim) { return anim.template add<Added>(); }
};

/// From now on `anim` also steps, saves and checksums skeletons, just after the sprites' clips. Asking again gives the
/// same system, which lives as long as `anim`.
template <SupportedRegistry AnyRegistry, FrameTarget Target>
BasicSkeletonSystem<AnyRegistry, Target>& addSkeletons(BasicSystems<AnyRegistry, Target>& anim) {
    return detail::SkeletonAdder::addTo<BasicSkeletonSystem<AnyRegistry, Target>>(anim);
}

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/skeleton/detail/skeleton_calls.hpp>
#endif
