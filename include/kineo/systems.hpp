#pragma once

#include <kineo/animator/animator_system.hpp>
#include <kineo/ecs/system.hpp>
#include <kineo/fsm/state_machine_system.hpp>
#include <kineo/rollback/snapshot.hpp>
#include <kineo/scene/fixed_step.hpp>
#include <kineo/scene/properties.hpp>
#include <kineo/scene/quad.hpp>
#include <kineo/scene/scene_system.hpp>
#include <kineo/scene/time_system.hpp>
#include <kineo/sprite/animation_system.hpp>
#include <kineo/sprite/sprite_animation_system.hpp>
#include <kineo/timeline/timeline_system.hpp>
#include <kineo/tween/tween_system.hpp>

#include <array>
#include <concepts>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace kineo {
namespace detail {

struct SkeletonAdder;
} // namespace detail

/// The systems that drive one more type of target, such as a weapon beside a body. See `BasicSystems::addLayer`.
template <SupportedRegistry AnyRegistry, FrameTarget Target> struct BasicLayer {
    explicit BasicLayer(AnyRegistry& registry, FrameWriter<Target> writer = {})
        : strips{registry}, sprites{registry, std::move(writer)}, animators{registry} {}

    BasicAnimationSystem<AnyRegistry, Target> strips;
    BasicSpriteAnimationSystem<AnyRegistry, Target> sprites;
    BasicAnimatorSystem<AnyRegistry, Target> animators;
};

/// The calls of `BasicSystems` that do not depend on the registry.
template <class Engine> class SystemsCalls : public detail::System {
public:
    /// Time advances first and decisions come last, so a clip that a decision picks shows its first frame in the same
    /// update. A negative or invalid `dt`, or a call from a handler, is refused.
    void update(Time dt);

    /// The text of a name that any registered asset has used, or else what `Name::text` gives.
    std::string textOf(Name name) const;

    /// Brings back what was saved. Other components stay as they are, on the entities that survive. Nothing fires.
    bool restore(const Snapshot& snapshot);

    /// A hash of the registered clips, controllers, timelines, machines and rigs, for peers to compare before a match.
    std::uint64_t assetHash() const;

    /// Makes an entity and its descendants ready to be used again. It cancels their tweens, ends their freezes and
    /// `VisualOffset`s, rewinds their clips and timelines, and puts animators and state machines into their initial
    /// states, with default parameters. What a tween has written, such as a colour, stays.
    void reset(AnyEntity entity);

protected:
    explicit SystemsCalls(const detail::Binding& binding);
    ~SystemsCalls();

    bool saveWith(Snapshot& snapshot, std::span<const detail::ListedType> listed);
    std::uint64_t checksumWith(std::span<const detail::ListedType> listed, const Snapshot* snapshot) const;
    void playOnce(AnyEntity entity, Name clip, Vec3 position);
    Entity cloneWith(AnyEntity entity, std::span<const detail::ListedType> listed);

    /// From now on `update` steps this system, or all those of its target.
    void stepToo(const detail::System& system);
    void stepLayerOf(const detail::System& system);

private:
    std::unique_ptr<Engine> conductor_;
};

/// All the systems of a registry, which must outlive them. Clips are shown on `Target`, which is `Sprite` unless
/// another is given.
template <SupportedRegistry AnyRegistry, FrameTarget Target>
class BasicSystems : public SystemsCalls<detail::Conductor<>> {
public:
    using Entity = EntityOf<AnyRegistry>;

    /// A `Target` that is not a `Sprite` needs a `writer`.
    explicit BasicSystems(AnyRegistry& registry, std::type_identity_t<FrameWriter<Target>> writer = {})
        : SystemsCalls{(
              detail::Adapter<AnyRegistry>::template expose<Tween, TimelinePlayer, StateMachineAgent>(registry),
              detail::bindTo<Target, BasicAnimation, BasicSpriteAnimator, BasicAnimator>(registry))},
          scene{registry}, time{registry}, strips{registry}, sprites{registry, std::move(writer)}, timelines{registry},
          tweens{registry}, machines{registry}, animators{registry}, registry_{registry} {}

    BasicSceneSystem<AnyRegistry, Target> scene;
    BasicTimeSystem<AnyRegistry> time;
    BasicAnimationSystem<AnyRegistry, Target> strips;
    BasicSpriteAnimationSystem<AnyRegistry, Target> sprites;
    BasicTimelineSystem<AnyRegistry, Target> timelines;
    BasicTweenSystem<AnyRegistry> tweens;
    BasicStateMachineSystem<AnyRegistry, Target> machines;
    BasicAnimatorSystem<AnyRegistry, Target> animators;

    AnyRegistry& registry() const { return registry_; }

    /// What tweens and timelines can write, by name.
    BasicPropertyTable<AnyRegistry>& properties() { return tweens.properties(); }

    /// Plays Spine states and tracks. The driver must outlive the systems, or be replaced first.
    void setSpineDriver(BasicSpineDriver<Entity>* driver) {
        timelines.setSpineDriver(driver);
        animators.setSpineDriver(driver);
    }

    /// From now on also steps, saves and checksums the strips, sprite animators and animators of `Other`, with the same
    /// clips and controllers. Asking again gives the same layer, which lives as long as these systems.
    template <FrameTarget Other>
    requires(!std::same_as<Other, Target>) BasicLayer<AnyRegistry, Other>
    &addLayer(FrameWriter<Other> writer = {}) { return add<BasicLayer<AnyRegistry, Other>>(std::move(writer)); }

    /// Makes an entity that shows a clip at once, plays it once, and is destroyed after the handlers have heard of its
    /// finish. If the clip is unknown, that is reported, and the next update destroys the entity.
    Entity spawn(Name clip, Vec3 position = {}) {
        const Entity made = registry_.create();
        registry_.template emplace<Target>(made);
        playOnce(made, clip, position);
        return made;
    }

    Entity spawn(Name clip, std::same_as<Vec2> auto position) { return spawn(clip, position.withZ()); }

    /// Copies an entity and its descendants, with the library's components and the listed ones of the game, and returns
    /// the copy of `entity`. Tweens, their offsets and subscriptions are not copied. An id that a `visitFields` lists
    /// points to the copy, if its entity was copied too. If `entity` is gone, that is reported, and it returns none.
    template <Saveable... GameComponents> Entity clone(Entity entity) {
        return detail::idAs<Entity>(cloneWith(entity, listed<GameComponents...>()));
    }

    /// Copies the entities, the library's components, the tweens and the listed components of the game.
    /// From a handler it is refused, and returns false.
    template <Saveable... GameComponents> bool save(Snapshot& snapshot) {
        return saveWith(snapshot, listed<GameComponents...>());
    }

    /// A hash of all that `save` copies, the same on every machine for the same release of Kineo. The listed components
    /// must be `Checksummable`.
    template <Saveable... GameComponents> std::uint64_t checksum() const {
        (detail::requireFields<GameComponents>(), ...);
        return checksumWith(listed<GameComponents...>(), nullptr);
    }

    /// What `checksum` would have given when the snapshot was saved, so that a game need hash only confirmed ticks. It
    /// is 0, with an error, if the snapshot is empty or lacks a listed component.
    template <Saveable... GameComponents> std::uint64_t checksum(const Snapshot& snapshot) const {
        (detail::requireFields<GameComponents>(), ...);
        return checksumWith(listed<GameComponents...>(), &snapshot);
    }

private:
    friend struct detail::SkeletonAdder;

    template <class... Ts> static std::array<detail::ListedType, sizeof...(Ts)> listed() {
        return {detail::ListedType{detail::typeId<Ts>(), &makePart<Ts>}...};
    }

    template <class T> static std::unique_ptr<detail::StatePart> makePart(void* registry) {
        using namespace detail;
        auto part = makeUniqueAs<StatePart, PoolPart<T>>(
            Adapter<AnyRegistry>::template pool<T>(*static_cast<AnyRegistry*>(registry)), typeName<T>(),
            PoolKind::Game);
        part->subject = PortableName<T>::text();
        return part;
    }

    /// The one `Added`, which is a layer or a system. It is made when first asked for.
    template <class Added, class... Args> Added& add(Args... args) {
        for (const auto& [type, known] : added_) {
            if (type == detail::typeId<Added>()) return *static_cast<Added*>(known.get());
        }
        const auto made = std::make_shared<Added>(registry_, std::move(args)...);
        added_.emplace_back(detail::typeId<Added>(), made);
        if constexpr (std::derived_from<Added, detail::System>) {
            stepToo(*made);
        } else {
            stepLayerOf(made->sprites);
        }
        return *made;
    }

    AnyRegistry& registry_;
    std::vector<std::pair<detail::TypeId, std::shared_ptr<void>>> added_;
};

using Systems = BasicSystems<Registry>;

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/detail/conductor.hpp>
#endif
