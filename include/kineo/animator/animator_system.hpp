#pragma once

#include <kineo/animator/detail/director.hpp>

#include <functional>
#include <memory>
#include <optional>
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
    using Director = detail::Director<AnyRegistry, Target>;
    using Bound = detail::BoundAnimator<Target>;
    using Param = typename Controller::Param;

public:
    using Entity = EntityOf<AnyRegistry>;

    /// Takes the path of a leaf state.
    using StateHandler = std::function<void(Entity, const std::string& path)>;

    explicit BasicAnimatorSystem(AnyRegistry& registry)
        : detail::System<AnyRegistry>{registry}, director_{context().template share<Director>()} {}

    /// One update. A negative or invalid `dt`, or a call from a handler, is reported and refused.
    void operator()(Time dt) {
        if (!context().canUpdate(dt)) return;
        const detail::Pass pass{context()};
        director_->step(dt);
    }

    /// Adds a controller, or replaces the one of that name: entities keep the state and the parameters whose names
    /// survive. It is refused, with the first fault, unless `validateController` finds none.
    bool registerController(std::string_view name, const AnimatorControllerDef& def) {
        const auto refuse = [&](const std::string& why) {
            return context().report("controller " + detail::quote(name) + ": " + why);
        };
        if (name.empty()) return refuse("it needs a name");
        if (const std::vector<AnimatorFault> faults = validateController(def); !faults.empty()) {
            const AnimatorFault& first = faults.front();
            return refuse((first.path.empty() ? "" : "state " + detail::quote(first.path) + ": ") + first.message);
        }
        auto compiled = std::make_shared<const Controller>(def);
        const std::vector<std::string> clips = clipsOf(def);
        std::vector<std::string_view> texts{name};
        texts.insert(texts.end(), compiled->paths.begin(), compiled->paths.end());
        texts.insert(texts.end(), clips.begin(), clips.end());
        for (const AnimatorParam& param : def.parameters) texts.push_back(param.name);
        if (const auto clash = context().names->addAll(texts)) return refuse(*clash);
        director_->binder.controllers->put(name, std::move(compiled));
        return true;
    }

    /// Null if there is none. Valid until that name is registered again.
    const AnimatorControllerDef* getController(Name name) const {
        const Controller* controller = director_->binder.controllers->find(name);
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
            director_->binder.setLifetime(entity, param->slot, lifetime);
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
        if (const std::uint16_t* state = bound.controller->leafAt(path))
            return director_->setState(entity, bound, *state);
        context().reportOn(entity, "setState: " + context().names->unknown("state", path, bound.controller->paths));
    }

    /// The path of the leaf state, such as "locomotion/run". Empty after an error.
    std::string currentState(Entity entity) const {
        detail::AnimatorStart<Target> scratch;
        const Bound bound = peek(entity, "currentState", scratch);
        return bound.controller ? bound.leaf().path : std::string{};
    }

    /// Handlers run after the pass (or the `setState`), exit before enter. A state that restarts is left and entered.
    Subscription onStateEnter(StateHandler handler) { return director_->notices.enter.connect(std::move(handler)); }
    Subscription onStateExit(StateHandler handler) { return director_->notices.exit.connect(std::move(handler)); }

    /// Plays the Spine states. The driver must outlive the system, or be replaced first.
    void setSpineDriver(BasicSpineDriver<Entity>* driver) { director_->notices.driver = driver; }

private:
    /// Its controller is null after an error.
    KINEO_DETAIL_INLINE Bound bind(Entity entity, const char* call) {
        Animator* animator = context().template require<Animator>(entity, call, "Animator");
        Bound bound = animator ? director_->binder.bind(entity, *animator) : Bound{};
        if (animator && !bound.controller) refuseController(entity, animator->controller, call);
        return bound;
    }

    /// The same, for reading, which must not change the state.
    Bound peek(Entity entity, const char* call, detail::AnimatorStart<Target>& scratch) const {
        Animator* animator = context().template require<Animator>(entity, call, "Animator");
        if (animator == nullptr) return {};
        const Bound bound = director_->binder.peek(entity, *animator, scratch);
        if (bound.controller == nullptr) refuseController(entity, animator->controller, call);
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

    KINEO_DETAIL_NOINLINE void refuseController(Entity entity, Name name, const char* call) const {
        context().reportOn(entity, std::string{call} + ": " + director_->binder.controllers->unknown(name));
    }

    KINEO_DETAIL_NOINLINE void refuseParam(Entity entity, const Controller& controller, Name name,
                                           const char* call) const {
        std::vector<std::string> known;
        for (const AnimatorParam& param : controller.source.parameters) known.push_back(param.name);
        const Param* param = controller.param(name);
        context().reportOn(entity, std::string{call} + ": " +
                                       (param ? "parameter " + detail::quote(context().names->text(name)) + " is a " +
                                                    detail::typeText(param->type)
                                              : context().names->unknown("parameter", name, std::move(known))));
    }

    KINEO_DETAIL_NOINLINE void refuseValue(Entity entity, Name name, const char* call, const char* needed) const {
        context().reportOn(entity, std::string{call} + " of " + detail::quote(context().names->text(name)) + " needs " +
                                       needed);
    }

    std::shared_ptr<Director> director_;
};

using AnimatorSystem = BasicAnimatorSystem<Registry>;

} // namespace kineo
