#pragma once

#include <kineo/animator/director.hpp>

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
    using Animator = BasicAnimator<Target>;
    using Director = detail::Director<AnyRegistry, Target>;
    using Param = detail::CompiledController::Param;

public:
    using Entity = EntityOf<AnyRegistry>;

    /// Takes the path of a leaf state.
    using StateHandler = std::function<void(Entity, const std::string& path)>;

    explicit BasicAnimatorSystem(AnyRegistry& registry)
        : detail::System<AnyRegistry>{registry}, director_{context().template share<Director>()} {}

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
        auto compiled = std::make_shared<const detail::CompiledController>(def);
        const std::vector<std::string> clips = clipsOf(def);
        std::vector<std::string_view> texts{name};
        texts.insert(texts.end(), compiled->paths.begin(), compiled->paths.end());
        texts.insert(texts.end(), clips.begin(), clips.end());
        for (const AnimatorParam& param : def.parameters) texts.push_back(param.name);
        if (const auto clash = context().names->addAll(texts)) return refuse(*clash);
        director_->controllers->put(name, std::move(compiled));
        return true;
    }

    /// Null if there is none. Valid until that name is registered again.
    const AnimatorControllerDef* getController(Name name) const {
        const detail::CompiledController* controller = director_->controllers->find(name);
        return controller ? &controller->source : nullptr;
    }

    /// The value must be finite.
    void setFloat(Entity entity, Name name, float value) {
        const auto [memory, param] = find(entity, name, AnimatorParamType::Float, "setFloat");
        if (memory == nullptr) return;
        if (!detail::isFinite(value)) return refuseValue(entity, name, "setFloat", "a finite value");
        memory->awake |= memory->floats[param->slot] != value;
        memory->floats[param->slot] = value;
    }

    void setBool(Entity entity, Name name, bool value) {
        const auto [memory, param] = find(entity, name, AnimatorParamType::Bool, "setBool");
        if (memory == nullptr || ((memory->bools & param->bit()) != 0) == value) return;
        memory->bools ^= param->bit();
        memory->awake = true;
    }

    /// It waits until a transition uses it, or for its `lifetime` (at most an hour): one of n ticks can be used by the
    /// next n updates, and any by the next one.
    void setTrigger(Entity entity, Name name, std::optional<Time> lifetime = std::nullopt) {
        const auto [memory, param] = find(entity, name, AnimatorParamType::Trigger, "setTrigger");
        if (memory == nullptr) return;
        if (lifetime && *lifetime < Time{})
            return refuseValue(entity, name, "setTrigger", "a lifetime that is finite and not negative");
        memory->triggers |= param->bit();
        memory->awake = true;
        director_->setLifetime(entity, *param, lifetime);
    }

    void resetTrigger(Entity entity, Name name) {
        const auto [memory, param] = find(entity, name, AnimatorParamType::Trigger, "resetTrigger");
        if (memory != nullptr) memory->triggers &= ~param->bit();
    }

    /// 0 after an error.
    float getFloat(Entity entity, Name name) const {
        Animator copy;
        const auto [memory, param] = find(entity, name, AnimatorParamType::Float, "getFloat", &copy);
        return memory ? memory->floats[param->slot] : 0;
    }

    /// False after an error.
    bool getBool(Entity entity, Name name) const {
        Animator copy;
        const auto [memory, param] = find(entity, name, AnimatorParamType::Bool, "getBool", &copy);
        return memory && (memory->bools & param->bit()) != 0;
    }

    /// Enters the state at a path at once, even the current one, and leaves the next update its own transition.
    void setState(Entity entity, Name path) {
        const detail::Pass pass{context()};
        const auto [animator, controller] = bind(entity, "setState", nullptr);
        if (controller == nullptr) return;
        if (const std::uint16_t* state = controller->leafAt(path))
            return director_->setState(entity, *animator, *controller, *state);
        context().reportOn(entity, "setState: " + context().names->unknown("state", path, controller->paths));
    }

    /// The path of the leaf state, such as "locomotion/run". Empty after an error.
    std::string currentState(Entity entity) const {
        Animator copy;
        const auto [animator, controller] = bind(entity, "currentState", &copy);
        return controller ? controller->leaves[animator->internal.state].path : std::string{};
    }

    /// Handlers run after the pass (or the `setState`), exit before enter. A state that restarts is left and entered.
    Subscription onStateEnter(StateHandler handler) { return director_->notices.enter.connect(std::move(handler)); }
    Subscription onStateExit(StateHandler handler) { return director_->notices.exit.connect(std::move(handler)); }

    /// Plays the Spine states. The driver must outlive the system, or be replaced first.
    void setSpineDriver(BasicSpineDriver<Entity>* driver) { director_->notices.driver = driver; }

private:
    /// The entity's animator and its controller, which is null after an error. A reader passes a `copy` to use in place
    /// of an animator that is not bound yet, so that reading never changes the state.
    KINEO_DETAIL_INLINE std::pair<Animator*, const detail::CompiledController*> bind(Entity entity, const char* call,
                                                                                     Animator* copy) const {
        Animator* animator = context().template require<Animator>(entity, call, "Animator");
        if (animator == nullptr) return {};
        if (copy && animator->internal.controller != animator->controller) {
            animator = &(*copy = *animator);
        }
        const detail::CompiledController* controller =
            director_->bind(animator == copy ? detail::Adapter<AnyRegistry>::none : entity, *animator);
        if (controller == nullptr) refuseController(entity, animator->controller, call);
        return {animator, controller};
    }

    /// Both are null after an error.
    KINEO_DETAIL_INLINE std::pair<detail::AnimatorMemory*, const Param*>
    find(Entity entity, Name name, AnimatorParamType type, const char* call, Animator* copy = nullptr) const {
        const auto [animator, controller] = bind(entity, call, copy);
        if (controller == nullptr) return {};
        const Param* param = controller->param(name);
        if (param && param->type == type) return {&animator->internal, param};
        refuseParam(entity, *controller, name, call);
        return {};
    }

    KINEO_DETAIL_NOINLINE void refuseController(Entity entity, Name name, const char* call) const {
        context().reportOn(entity, std::string{call} + ": " + director_->controllers->unknown("controller", name));
    }

    KINEO_DETAIL_NOINLINE void refuseParam(Entity entity, const detail::CompiledController& controller, Name name,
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
