#pragma once

#include <kineo/animator/detail/animator_pass.hpp>
#include <kineo/animator/state_change.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo {

/// Takes at most one transition per update for every `BasicAnimator<Target>`. All the systems of a registry share its
/// controllers.
///
/// The calls that take an entity need it to have that component, with a registered controller. They work before the
/// first update too. An unknown parameter, or one of another type, is an error.
template <SupportedRegistry AnyRegistry, FrameTarget Target = Sprite>
class BasicAnimatorSystem : public detail::System<AnyRegistry> {
    using detail::System<AnyRegistry>::context;
    using Controller = detail::CompiledController;
    using Animator = BasicAnimator<Target>;
    using Pass = detail::AnimatorPass<AnyRegistry, Target>;
    using Bound = detail::BoundAnimator<Target>;
    using Param = Controller::Param;

public:
    using Entity = EntityOf<AnyRegistry>;

    /// Takes the path of a leaf state.
    using StateHandler = std::function<void(Entity, const std::string& path)>;

    explicit BasicAnimatorSystem(AnyRegistry& registry);

    /// One update. A negative or invalid `dt`, or a call from a handler, is reported and refused.
    void operator()(Time dt);

    /// Adds a controller, or replaces the one of that name: entities keep the state and the parameters whose names
    /// survive. It is refused, with the first fault, unless `validateController` finds none.
    bool registerController(std::string_view name, const AnimatorControllerDef& def);

    /// Null if there is none. Valid until that name is registered again.
    const AnimatorControllerDef* getController(Name name) const {
        const Controller* controller = pass_->binder.controllers->find(name);
        return controller ? &controller->source : nullptr;
    }

    /// The value must be finite.
    void setFloat(Entity entity, Name name, float value) {
        if (!detail::isFinite(value)) return refuseValue(entity, name, "setFloat", "a finite value");
        const Bound bound = bind(entity, "setFloat");
        if (const Param* param = find(entity, bound, name, AnimatorParamType::Float, "setFloat")) {
            bound.animator->cursor.awake |= std::exchange(bound.params.floats[param->slot], value) != value;
        }
    }

    void setBool(Entity entity, Name name, bool value) {
        const Bound bound = bind(entity, "setBool");
        if (const Param* param = find(entity, bound, name, AnimatorParamType::Bool, "setBool")) {
            bound.animator->cursor.awake |= bound.params.flag(param->slot) != value;
            bound.params.setFlag(param->slot, value);
        }
    }

    /// It waits until a transition uses it, or for its `lifetime` (at most an hour): one of n ticks can be used by the
    /// next n updates, and any by the next one.
    void setTrigger(Entity entity, Name name, std::optional<Time> lifetime = std::nullopt) {
        if (lifetime && *lifetime < Time{}) {
            return refuseValue(entity, name, "setTrigger", "a lifetime that is finite and not negative");
        }
        const Bound bound = bind(entity, "setTrigger");
        if (const Param* param = find(entity, bound, name, AnimatorParamType::Trigger, "setTrigger")) {
            bound.animator->cursor.awake = true;
            bound.params.setFlag(param->slot, true);
            pass_->binder.setLifetime(entity, param->slot, lifetime);
        }
    }

    void resetTrigger(Entity entity, Name name) {
        const Bound bound = bind(entity, "resetTrigger");
        if (const Param* param = find(entity, bound, name, AnimatorParamType::Trigger, "resetTrigger")) {
            bound.params.setFlag(param->slot, false);
        }
    }

    /// 0 after an error.
    float getFloat(Entity entity, Name name) const {
        detail::AnimatorStart<Target> scratch;
        const Bound bound = peek(entity, "getFloat", scratch);
        const Param* param = find(entity, bound, name, AnimatorParamType::Float, "getFloat");
        return param ? bound.params.floats[param->slot] : 0;
    }

    /// False after an error.
    bool getBool(Entity entity, Name name) const {
        detail::AnimatorStart<Target> scratch;
        const Bound bound = peek(entity, "getBool", scratch);
        const Param* param = find(entity, bound, name, AnimatorParamType::Bool, "getBool");
        return param && bound.params.flag(param->slot);
    }

    /// Enters the state at a path at once, even the current one, and leaves the next update its own transition.
    void setState(Entity entity, Name path) {
        const detail::Pass pass{context()};
        const Bound bound = bind(entity, "setState");
        if (bound.controller == nullptr) return;
        if (const std::uint16_t* state = bound.controller->leafAt(path)) return pass_->setState(entity, bound, *state);
        context().reportOn(entity, detail::hashOf(bound.controller->digest, path), [&] {
            return "setState: " + context().names->unknown("state", path, bound.controller->paths);
        });
    }

    /// The path of the leaf state, such as "locomotion/run". Empty after an error.
    std::string currentState(Entity entity) const {
        detail::AnimatorStart<Target> scratch;
        const Bound bound = peek(entity, "currentState", scratch);
        return bound.controller ? bound.leaf().path : std::string{};
    }

    /// Why the entity is in its state. None in the initial state, after `setState`, and once the controller is
    /// replaced.
    std::optional<TakenTransition> lastTransition(Entity entity) const {
        detail::AnimatorStart<Target> scratch;
        const Bound bound = peek(entity, "lastTransition", scratch);
        const auto* taken = bound.controller ? bound.controller->numbered(bound.animator->internal.cameBy) : nullptr;
        const std::string* from = taken ? bound.controller->partText(bound.animator->internal.cameFrom) : nullptr;
        return from ? std::optional{TakenTransition{*from, bound.leaf().path, taken->source}} : std::nullopt;
    }

    /// The triggers that are set and that no transition has used yet, in the order of their declaration.
    std::vector<std::string> pendingTriggers(Entity entity) const {
        detail::AnimatorStart<Target> scratch;
        const Bound bound = peek(entity, "pendingTriggers", scratch);
        std::vector<std::string> names;
        for (std::size_t i = 0; bound.controller && i < bound.controller->params.size(); ++i) {
            const Param& param = bound.controller->params[i];
            if (param.type == AnimatorParamType::Trigger && bound.params.flag(param.slot))
                names.push_back(bound.controller->source.parameters[i].name);
        }
        return names;
    }

    /// The place, among the blend's `thresholds` or `directions`, of the stop that the parameters pick. None unless the
    /// state is a blend.
    std::optional<std::size_t> blendStop(Entity entity) const {
        detail::AnimatorStart<Target> scratch;
        const Bound bound = peek(entity, "blendStop", scratch);
        if (!bound.controller || bound.leaf().stops.empty() || detail::motionOf<AnimatorClip>(bound.leaf()))
            return std::nullopt;
        return detail::currentStop(bound);
    }

    /// How far through its clip, or its lap, the state is: from 0 to 1. It is 0 for Spine, and until the clip has
    /// started.
    float progress(Entity entity) const {
        detail::AnimatorStart<Target> scratch;
        const Bound bound = peek(entity, "progress", scratch);
        if (bound.controller == nullptr || bound.leaf().spine) return 0;
        const detail::AnimatorCursor& cursor = bound.animator->cursor;
        const bool started = cursor.entered() && cursor.phase != detail::AnimatorCursor::Phase::Lent;
        return started ? pass_->motions.of(entity).phase(entity) : 0;
    }

    /// The states that were left and entered in the last update, or by `setState` before it, in order.
    std::span<const StateChange<Entity>> events() const { return pass_->events.queue.polled(); }

    /// Handlers run after the pass (or the `setState`), exit before enter. A state that restarts is left and entered.
    Subscription onStateEnter(StateHandler handler) { return pass_->events.enter.connect(std::move(handler)); }
    Subscription onStateExit(StateHandler handler) { return pass_->events.exit.connect(std::move(handler)); }

    /// Plays the Spine states. The driver must outlive the system, or be replaced first.
    void setSpineDriver(BasicSpineDriver<Entity>* driver) { pass_->motions.spine.driver = driver; }

private:
    /// Its controller is null after an error.
    KINEO_DETAIL_INLINE Bound bind(Entity entity, const char* call) {
        Animator* animator = context().template require<Animator>(entity, call, "Animator");
        Bound bound = animator ? pass_->binder.bind(entity, *animator) : Bound{};
        if (animator && !bound.controller) pass_->binder.controllers->refuseUnknown(entity, call, animator->controller);
        return bound;
    }

    /// The same, for reading, which must not change the state.
    Bound peek(Entity entity, const char* call, detail::AnimatorStart<Target>& scratch) const {
        Animator* animator = context().template require<Animator>(entity, call, "Animator");
        if (animator == nullptr) return {};
        const Bound bound = pass_->binder.peek(entity, *animator, scratch);
        if (bound.controller == nullptr) pass_->binder.controllers->refuseUnknown(entity, call, animator->controller);
        return bound;
    }

    /// Null after an error.
    KINEO_DETAIL_INLINE const Param* find(Entity entity, const Bound& bound, Name name, AnimatorParamType type,
                                          const char* call) const {
        if (bound.controller == nullptr) return nullptr;
        const Param* param = bound.controller->param(name);
        if (param && param->type == type) return param;
        refuseParam(entity, *bound.controller, name, call);
        return nullptr;
    }

    /// A game may make this mistake for every entity in every update, so it is put into words only once.
    KINEO_DETAIL_NOINLINE void refuseParam(Entity entity, const Controller& controller, Name name,
                                           const char* call) const {
        context().reportOn(entity, detail::hashOf(controller.digest, name, detail::addressOf(call)), [&] {
            if (const Param* param = controller.param(name)) {
                return call + (": parameter " + detail::quote(context().names->text(name))) + " is a " +
                       detail::typeText(param->type);
            }
            std::vector<std::string> known;
            for (const AnimatorParam& param : controller.source.parameters) known.push_back(param.name);
            return call + (": " + context().names->unknown("parameter", name, std::move(known)));
        });
    }

    KINEO_DETAIL_NOINLINE void refuseValue(Entity entity, Name name, const char* call, const char* needed) const {
        context().reportOn(entity, std::string{call} + " of " + detail::quote(context().names->text(name)) + " needs " +
                                       needed);
    }

    std::shared_ptr<Pass> pass_;
};

// These are defined outside the class so that `kineo::compiled` can hold them.

template <SupportedRegistry AnyRegistry, FrameTarget Target>
BasicAnimatorSystem<AnyRegistry, Target>::BasicAnimatorSystem(AnyRegistry& registry)
    : detail::System<AnyRegistry>{registry}, pass_{context().template share<Pass>()} {}

template <SupportedRegistry AnyRegistry, FrameTarget Target>
void BasicAnimatorSystem<AnyRegistry, Target>::operator()(Time dt) {
    this->runUpdate(dt, [this](const detail::TimeSpans& spans) { pass_->run(spans); });
}

template <SupportedRegistry AnyRegistry, FrameTarget Target>
bool BasicAnimatorSystem<AnyRegistry, Target>::registerController(std::string_view name,
                                                                  const AnimatorControllerDef& def) {
    auto& controllers = *pass_->binder.controllers;
    if (const Result<void> valid = detail::ControllerCheck{def}.result(); !valid)
        return controllers.refuse(name, valid.error().message);
    const auto compiled = std::make_shared<const Controller>(def);
    const std::vector<std::string> clips = clipsOf(def);
    std::vector<std::string_view> texts{compiled->paths.begin(), compiled->paths.end()};
    texts.insert(texts.end(), clips.begin(), clips.end());
    for (const AnimatorParam& param : def.parameters) texts.push_back(param.name);
    return controllers.add(name, std::move(texts), compiled);
}

using AnimatorSystem = BasicAnimatorSystem<Registry>;

} // namespace kineo
