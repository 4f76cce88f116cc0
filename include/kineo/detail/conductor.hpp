// The order of an update, and the list of all that is state.
#pragma once

#include <kineo/animator/detail/animators.hpp>
#include <kineo/detail/idle_components.hpp>
#include <kineo/detail/life_cycle.hpp>
#include <kineo/fsm/detail/machines.hpp>
#include <kineo/rollback/detail/rewinder.hpp>
#include <kineo/scene/detail/scene_keeper.hpp>
#include <kineo/scene/detail/time_keeper.hpp>
#include <kineo/sprite/detail/flipbooks.hpp>
#include <kineo/sprite/detail/strips.hpp>
#include <kineo/systems.hpp>
#include <kineo/timeline/detail/timelines.hpp>
#include <kineo/tween/detail/tween_calls.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace kineo {

namespace detail {

template <class> class Conductor {
public:
    Conductor(Context& context, const TargetType& target)
        : lives{context, target}, context_{context}, timelines_{context, target, Library::of(context, "timeline"),
                                                                &TimelinePlayer::timeline},
          machines_{context, target, Library::of(context, "state machine"), &StateMachineAgent::fsm} {
        addLayer(target);
    }

    LifeCycle<> lives;

    void addLayer(const TargetType& target) {
        players_.push_back(&context_.share<ClipPlayer>(target));
        animators_.push_back(
            {context_, target, Library::of(context_, "controller"), &Animator::controller, target.key});
        addMover(context_.share<Strips<>>(target));
        addMover(context_.share<Flipbooks<>>(target));
    }

    /// Its update comes after those of the strips and flipbooks so far.
    void addMover(Service& engine) { movers_.push_back(&engine); }

    /// A handler may add a layer, so the lists are walked by place.
    void update(Time dt) {
        if (!context_.canUpdate(dt)) return;
        const Pass pass{context_, PassKind::Update};
        idle_.check();
        scene_.destroyOrphans();
        context_.spans.lead(dt);

        if (Service* timelines = timelines_.engine()) timelines->direct();
        for (std::size_t place = 0; place < movers_.size(); ++place) context_.step(*movers_[place]);
        timelines_.update();
        for (std::size_t place = 0; place < players_.size(); ++place) players_[place]->callOut(false);

        context_.step(tweens_);
        context_.events.deliver();
        machines_.update();
        context_.events.deliver();
        for (std::size_t place = 0; place < players_.size(); ++place) {
            animators_[place].update();
            context_.events.deliver();
        }
        lives.destroyEnded();
        for (ClipPlayer* player : players_) player->showFollowers<Flipbooks<>>();
    }

    /// Makes the engines that have assets. What goes through them all calls it first, so that its result does not
    /// depend on whether there has been an update.
    void makeEngines() {
        timelines_.engine(), machines_.engine();
        for (LateEngine<Animator>& animators : animators_) animators.engine();
    }

    /// Declares the library's state first. Only saving, restoring and hashing call it, so a game that does none of
    /// those does not compile them. The labels are part of the format of state files.
    Rewinder<>& rewinder() {
        makeEngines();
        if (declared_ == 0) declareShared();
        for (; declared_ < context_.targets.size(); ++declared_) {
            const TargetType& target = context_.targets[declared_];
            std::size_t place = context_.parts.size();
            declareTarget(target, declared_);
            for (; target.portableName && place < context_.parts.size(); ++place)
                context_.parts[place]->subject = target.portableName();
        }
        return context_.share<Rewinder<>>();
    }

private:
    void declareShared() {
        context_.declarePool<Transform>("Transform");
        context_.declarePool<Sprite>("Sprite");
        context_.declarePool<Camera>("Camera");
        context_.declarePool<VisualOffset>("VisualOffset");
        context_.declarePool<Parent>("Parent");
        context_.declarePool<Flash>("Flash");
        context_.declarePool<ScreenSpace>("ScreenSpace");
        context_.declarePool<Blending>("Blending");
        context_.declarePool<SortGroup>("SortGroup");
        context_.declarePool<SortByY>("SortByY");
        context_.declarePool<CustomDraw>("CustomDraw");
        context_.declarePool<Material>("Material");
        context_.declarePool<Costume>("Costume");
        context_.declarePool<ClipFollower>("ClipFollower");
        context_.declarePool<RootMotion>("RootMotion");
        context_.declarePool<TimeScale>("TimeScale");
        context_.declarePool<Spawned>("Spawned", 0, PoolKind::Private);
        context_.declarePool<WrappedValues>("WrappedValues", 0, PoolKind::Private);
        context_.declare(makeUniqueAs<StatePart, ValuePart<TimeGroups>>(context_.share<TimeKeeper<>>().groups, "time"));
        context_.declarePool<TimelinePlayer>("TimelinePlayer");
        context_.declarePool<TimelineBindings>("TimelineBindings", 0, PoolKind::Private);
        tweens_.declareState();
        context_.declarePool<StateMachineAgent>("StateMachineAgent");
        context_.declarePool<Blackboard>("Blackboard", 0, PoolKind::Private);
    }

    void declareTarget(const TargetType& target, std::size_t number) {
        if (target.makePart) context_.declare(target.makePart(*target.pool));
        context_.declarePool<Animation>("Animation", target.key);
        context_.declarePool<SpriteAnimator>("SpriteAnimator", target.key);
        context_.declarePool<Animator>("Animator", target.key);
        context_.declarePool<AllParams>("AnimatorParameters", target.key, PoolKind::Private);
        context_.declarePool<TriggerClocks>("TriggerClocks", target.key, PoolKind::Private);
        context_.declarePool<AnimatorDice>("AnimatorDice", target.key, PoolKind::Private);
        context_.declarePool<AnimatorRecord>("AnimatorRecord", target.key, PoolKind::Private);
        context_.declarePool<ClipLoan>("ClipLoan", target.key, PoolKind::Private);
        context_.declarePool<WornClip>("WornClip", target.key, PoolKind::Private);
        context_.declarePool<OwnPivot>("OwnPivot", target.key, PoolKind::Private);
        context_.declarePool<HitStop>("HitStop", number, PoolKind::Private);
    }

    Context& context_;
    LateEngine<TimelinePlayer> timelines_;
    LateEngine<StateMachineAgent> machines_;
    std::vector<LateEngine<Animator>> animators_; ///< For each of the players.
    SceneKeeper<>& scene_ = context_.share<SceneKeeper<>>();
    TweenEngine& tweens_ = context_.share<TweenEngine>();
    IdleComponents<> idle_{context_};
    std::vector<ClipPlayer*> players_; ///< Of the main target, and then of each layer.
    std::vector<Service*> movers_;
    std::size_t declared_ = 0; ///< How many of the context's targets have had their state declared.
};

} // namespace detail

template <class Engine>
SystemsCalls<Engine>::SystemsCalls(const detail::Binding& binding)
    : detail::System{binding}, conductor_{std::make_unique<Engine>(context(), target_)} {}

template <class Engine> SystemsCalls<Engine>::~SystemsCalls() = default;

template <class Engine> void SystemsCalls<Engine>::update(Time dt) {
    conductor_->update(dt);
}

template <class Engine> std::string SystemsCalls<Engine>::textOf(Name name) const {
    return context().names->text(name);
}

template <class Engine> bool SystemsCalls<Engine>::restore(const Snapshot& snapshot) {
    return conductor_->rewinder().restore(stateOf(snapshot));
}

template <class Engine> std::uint64_t SystemsCalls<Engine>::assetHash() const {
    std::uint64_t sum = 0;
    for (const auto& part : context().parts) sum += part->assetHash();
    return sum;
}

template <class Engine>
bool SystemsCalls<Engine>::saveWith(Snapshot& snapshot, std::span<const detail::ListedType> listed) {
    return conductor_->rewinder().save(snapshot, listed);
}

template <class Engine>
std::uint64_t SystemsCalls<Engine>::checksumWith(std::span<const detail::ListedType> listed,
                                                 const Snapshot* snapshot) const {
    return conductor_->rewinder().checksum(listed, snapshot);
}

template <class Engine> void SystemsCalls<Engine>::playOnce(AnyEntity entity, Name clip, Vec3 position) {
    conductor_->lives.playOnce(entity, clip, position);
}

template <class Engine>
Entity SystemsCalls<Engine>::cloneWith(AnyEntity entity, std::span<const detail::ListedType> listed) {
    auto& rewinder = conductor_->rewinder();
    return conductor_->lives.clone(entity, [&](auto visit) { rewinder.eachPart(listed, visit); });
}

template <class Engine> void SystemsCalls<Engine>::reset(AnyEntity entity) {
    conductor_->makeEngines();
    conductor_->lives.reset(entity);
}

template <class Engine> void SystemsCalls<Engine>::stepLayerOf(const detail::System& system) {
    conductor_->addLayer(targetOf(system));
}
template <class Engine> void SystemsCalls<Engine>::stepToo(const detail::System& system) {
    conductor_->addMover(*engineOf(system));
}

} // namespace kineo
