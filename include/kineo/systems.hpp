#pragma once

#include <kineo/animator/animator_system.hpp>
#include <kineo/detail/library_state.hpp>
#include <kineo/fsm/state_machine_system.hpp>
#include <kineo/rollback/rewinder.hpp>
#include <kineo/scene/properties.hpp>
#include <kineo/scene/scene_system.hpp>
#include <kineo/scene/time_system.hpp>
#include <kineo/sprite/animation_system.hpp>
#include <kineo/sprite/sprite_animation_system.hpp>
#include <kineo/timeline/timeline_system.hpp>
#include <kineo/tween/tween_system.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace kineo {
namespace detail {

/// Further systems that `BasicSystems::update` runs: a layer, or the skeletons.
class Extension {
public:
    virtual ~Extension() = default;

    /// Runs just after the clips, and `decide` just after the animators.
    virtual void advance(Time dt) = 0;
    virtual void decide(Time /*dt*/) {}

    TypeId type = 0;
};

struct SystemsAccess {
    template <class Added, class AnySystems, class... Args> static Added& extend(AnySystems& systems, Args&&... args) {
        return systems.template extend<Added>(std::forward<Args>(args)...);
    }
};

} // namespace detail

/// The systems that drive one more type of target, such as a weapon beside a body. See `BasicSystems::addLayer`.
template <SupportedRegistry AnyRegistry, FrameTarget Target> struct BasicLayer {
    explicit BasicLayer(AnyRegistry& registry, FrameWriter<Target> writer = {})
        : strips{registry}, sprites{registry, std::move(writer)}, animators{registry} {}

    BasicAnimationSystem<AnyRegistry, Target> strips;
    BasicSpriteAnimationSystem<AnyRegistry, Target> sprites;
    BasicAnimatorSystem<AnyRegistry, Target> animators;
};

/// All the systems of a registry, which must outlive them. Clips are shown on `Target`, which is `Sprite` unless
/// another is given.
template <SupportedRegistry AnyRegistry, FrameTarget Target> class BasicSystems : public detail::System<AnyRegistry> {
    using detail::System<AnyRegistry>::context;

public:
    using Entity = EntityOf<AnyRegistry>;

    /// A `Target` that is not a `Sprite` needs a `writer`.
    explicit BasicSystems(AnyRegistry& registry, std::type_identity_t<FrameWriter<Target>> writer = {});
    ~BasicSystems();

    BasicSceneSystem<AnyRegistry, Target> scene;
    BasicTimeSystem<AnyRegistry> time;
    BasicAnimationSystem<AnyRegistry, Target> strips;
    BasicSpriteAnimationSystem<AnyRegistry, Target> sprites;
    BasicTimelineSystem<AnyRegistry, Target> timelines;
    BasicTweenSystem<AnyRegistry> tweens;
    BasicStateMachineSystem<AnyRegistry, Target> machines;
    BasicAnimatorSystem<AnyRegistry, Target> animators;

    /// Runs the systems in the order above: time advances first and decisions come last, so a clip that a decision
    /// picks shows its first frame in the same update. A negative or invalid `dt`, or a call from a handler, is
    /// refused.
    void update(Time dt);

    /// The text of a name that any registered asset has used, or else what `Name::text` gives.
    std::string textOf(Name name) const { return context().names->text(name); }

    AnyRegistry& registry() const { return context().registry; }

    /// What tweens and timelines can write, by name.
    BasicPropertyTable<AnyRegistry>& properties() { return *properties_; }

    /// Plays Spine states and tracks. The driver must outlive the systems, or be replaced first.
    void setSpineDriver(BasicSpineDriver<Entity>* driver) {
        timelines.setSpineDriver(driver);
        animators.setSpineDriver(driver);
    }

    /// From now on also steps, saves and checksums the strips, sprite animators and animators of `Other`, with the same
    /// clips and controllers. Asking again gives the same layer, which lives as long as these systems.
    template <FrameTarget Other>
    requires(!std::same_as<Other, Target>) BasicLayer<AnyRegistry, Other>
    &addLayer(FrameWriter<Other> writer = {}) {
        return extend<Layer<Other>>(context().registry, std::move(writer)).systems;
    }

    /// Copies the entities, the library's components, the tweens and the listed components of the game.
    /// From a handler it is refused, and returns false.
    template <Saveable... GameComponents> bool save(Snapshot& snapshot) {
        return rewinder().template save<GameComponents...>(snapshot);
    }

    /// Brings back what was saved. Other components stay as they are, on the entities that survive. Nothing fires.
    bool restore(const Snapshot& snapshot) { return rewinder().restore(snapshot); }

    /// A hash of all that `save` copies, the same on every machine for the same release of Kineo.
    template <Checksummable... GameComponents> std::uint64_t checksum() const {
        return rewinder().template checksum<GameComponents...>();
    }

    /// A hash of the registered clips, controllers, timelines and machines, for peers to compare before a match.
    std::uint64_t assetHash() const { return rewinder_.assetHash(); }

private:
    friend struct detail::SystemsAccess;

    /// Works out how much of `dt` each entity gets, and how much of that its present clip does.
    void divideTime(Time dt) {
        const detail::Pass pass{context(), detail::PassKind::Update};
        context().spans.advance(dt);
        timelines.cutClipsShort();
    }

    detail::Rewinder<AnyRegistry>& rewinder() const;

    /// The one `Added`, made from `args` when first asked for.
    template <std::derived_from<detail::Extension> Added, class... Args> Added& extend(Args&&... args) {
        for (const std::unique_ptr<detail::Extension>& known : extensions_) {
            if (known->type == detail::typeId<Added>()) return static_cast<Added&>(*known);
        }
        extensions_.push_back(detail::makeUniqueAs<detail::Extension, Added>(std::forward<Args>(args)...));
        extensions_.back()->type = detail::typeId<Added>();
        return static_cast<Added&>(*extensions_.back());
    }

    template <class Other> struct Layer final : detail::Extension {
        Layer(AnyRegistry& registry, FrameWriter<Other> writer) : systems{registry, std::move(writer)} {}

        void advance(Time dt) override {
            systems.strips(dt);
            systems.sprites(dt);
        }
        void decide(Time dt) override { systems.animators(dt); }

        BasicLayer<AnyRegistry, Other> systems;
    };

    std::shared_ptr<BasicPropertyTable<AnyRegistry>> properties_;
    mutable detail::Rewinder<AnyRegistry> rewinder_{context()};
    mutable detail::StateList<AnyRegistry> state_{context()}; ///< Empty until `rewinder` is first called.
    std::vector<std::unique_ptr<detail::Extension>> extensions_;
};

// These are defined outside the class so that `kineo::compiled` can hold them.

template <SupportedRegistry AnyRegistry, FrameTarget Target>
BasicSystems<AnyRegistry, Target>::BasicSystems(AnyRegistry& registry, std::type_identity_t<FrameWriter<Target>> writer)
    : detail::System<AnyRegistry>{registry}, scene{registry}, time{registry}, strips{registry},
      sprites{registry, std::move(writer)}, timelines{registry}, tweens{registry}, machines{registry},
      animators{registry}, properties_{context().template share<BasicPropertyTable<AnyRegistry>>()} {}

template <SupportedRegistry AnyRegistry, FrameTarget Target>
BasicSystems<AnyRegistry, Target>::~BasicSystems() = default;

template <SupportedRegistry AnyRegistry, FrameTarget Target>
detail::Rewinder<AnyRegistry>& BasicSystems<AnyRegistry, Target>::rewinder() const {
    if (state_.empty()) detail::declareLibraryState(context(), state_);
    return rewinder_;
}

template <SupportedRegistry AnyRegistry, FrameTarget Target> void BasicSystems<AnyRegistry, Target>::update(Time dt) {
    if (!context().canUpdate(dt)) return;
    const detail::Call call{context()}; // an exception waits until every system has run
    scene(dt);
    divideTime(dt);
    strips(dt);
    sprites(dt);
    for (std::size_t i = 0; i < extensions_.size(); ++i) extensions_[i]->advance(dt); // a handler may add one
    timelines(dt);
    tweens(dt);
    machines(dt);
    animators(dt);
    for (std::size_t i = 0; i < extensions_.size(); ++i) extensions_[i]->decide(dt);
}

using Systems = BasicSystems<Registry>;

} // namespace kineo

#include <kineo/detail/compiled.hpp>
