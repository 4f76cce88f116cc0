#pragma once

#include <kineo/animator/animator_system.hpp>
#include <kineo/animator/detail/animators.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo {
namespace detail {

/// The entity's animator, whose controller is null after an error. A call that only `peeks` changes no state.
template <class Engine>
KINEO_DETAIL_INLINE BoundAnimator bindAnimator(Engine& animators, Entity entity, const char* call, bool peeks = false) {
    Animator* animator = animators.context.require(animators.binder.animators, entity, call, "Animator");
    const BoundAnimator bound = animator ? animators.binder.bind(entity, *animator, peeks) : BoundAnimator{};
    if (animator && !bound.controller) animators.binder.controllers.refuseUnknown(entity, call, animator->controller);
    return bound;
}

/// A game may make this mistake for every entity in every update, so it is put into words only once.
KINEO_DETAIL_NOINLINE void refuseParam(Context& context, Entity entity, const auto& controller, Name name,
                                       const char* call) {
    context.reportOn(entity, hashOf(controller.digest, name, addressOf(call)), [&] {
        if (const auto* param = controller.param(name))
            return Message{call, ": parameter ", context.quoted(name), " is a ", typeText(param->type)};
        return Message{call, ": ", context.names->unknown("parameter", name, namesOf(controller.source.parameters))};
    });
}

/// Calls `use(bound, param)` if the entity's controller has a parameter of that name and type.
template <class Engine, class Use>
KINEO_DETAIL_INLINE void withParam(Engine& animators, Entity entity, Name name, AnimatorParamType type,
                                   const char* call, Use use, bool peeks = false) {
    const BoundAnimator bound = bindAnimator(animators, entity, call, peeks);
    if (!bound.controller) return;
    const auto* param = bound.controller->param(name);
    param && param->type == type ? use(bound, *param)
                                 : refuseParam(animators.context, entity, *bound.controller, name, call);
}

template <class = void>
KINEO_DETAIL_NOINLINE void refuseValue(Context& context, Entity entity, Name name, const char* call,
                                       const char* needed) {
    context.reportOn(entity, Message{call, " of ", context.quoted(name), " needs ", needed});
}

} // namespace detail

template <class Engine> detail::Channel& AnimatorCalls<Engine>::channel() const {
    return engine().channel;
}

template <class Engine> void AnimatorCalls<Engine>::useDriver(const detail::AnySpineDriver& driver) {
    context().template share<detail::ClipPlayer>(target_).spine = driver;
}

template <class Engine> void AnimatorCalls<Engine>::operator()(Time dt) {
    runIfMade(dt, "controller", &Animator::controller, target_.key);
}

template <class Engine>
bool AnimatorCalls<Engine>::registerController(std::string_view name, const AnimatorControllerDef& def) {
    detail::Library& controllers = engine().binder.controllers;
    if (!controllers.accept(name, detail::checkController(def))) return false;
    const std::vector<std::string> clips = clipsOf(def);
    return controllers.add(name, {clips.begin(), clips.end()}, std::make_shared<detail::CompiledController>(def));
}

template <class Engine> const AnimatorControllerDef* AnimatorCalls<Engine>::getController(Name name) const {
    const detail::CompiledController* controller = engine().binder.named(name);
    return controller ? &controller->source : nullptr;
}

template <class Engine> void AnimatorCalls<Engine>::setFloat(AnyEntity entity, Name name, float value) {
    if (!detail::isFinite(value)) return refuseValue(context(), entity, name, "setFloat", "a finite value");
    withParam(engine(), entity, name, AnimatorParamType::Float, "setFloat", [&](const auto& bound, const auto& param) {
        const float before = std::exchange(bound.params.floats[param.slot], value);
        const bool matters = (before != value) & param.matters(before, value); // a branch would wait for the memory
        bound.animator->cursor.awake |= matters;
        if (param.slot == bound.leaf().speedSlot && matters) engine().pace(entity, bound);
    });
}

template <class Engine> void AnimatorCalls<Engine>::setSeed(AnyEntity entity, std::uint64_t seed) {
    if (!context().require(engine().binder.animators, entity, "setSeed", "Animator")) return;
    detail::AnimatorDice& dice = engine().dice.obtain(entity);
    dice = {seed, 0, dice.picked};
}

template <class Engine> void AnimatorCalls<Engine>::setBool(AnyEntity entity, Name name, bool value) {
    withParam(engine(), entity, name, AnimatorParamType::Bool, "setBool",
              [value](const auto& bound, const auto& param) {
                  bound.animator->cursor.awake |= bound.params.flag(param.slot) != value;
                  bound.params.setFlag(param.slot, value);
              });
}

template <class Engine>
void AnimatorCalls<Engine>::setTrigger(AnyEntity entity, Name name, std::optional<Time> lifetime) {
    if (lifetime && *lifetime < Time{})
        return refuseValue(context(), entity, name, "setTrigger", "a lifetime that is finite and not negative");
    Engine& animators = engine();
    withParam(animators, entity, name, AnimatorParamType::Trigger, "setTrigger",
              [&](const auto& bound, const auto& param) {
                  bound.animator->cursor.awake = true;
                  bound.params.setFlag(param.slot, true);
                  if (!lifetime && !animators.binder.clocks.find(entity)) return;
                  detail::TriggerClocks& clocks = animators.binder.clocks.obtain(entity);
                  clocks.set(param.slot, lifetime);
                  if (clocks.timed == 0) animators.binder.clocks.remove(entity);
              });
}

template <class Engine> void AnimatorCalls<Engine>::resetTrigger(AnyEntity entity, Name name) {
    withParam(engine(), entity, name, AnimatorParamType::Trigger, "resetTrigger",
              [](const auto& bound, const auto& param) { bound.params.setFlag(param.slot, false); });
}

template <class Engine> float AnimatorCalls<Engine>::getFloat(AnyEntity entity, Name name) const {
    float value = 0;
    withParam(
        engine(), entity, name, AnimatorParamType::Float, "getFloat",
        [&](const auto& bound, const auto& param) { value = bound.params.floats[param.slot]; }, true);
    return value;
}

template <class Engine> bool AnimatorCalls<Engine>::getBool(AnyEntity entity, Name name) const {
    bool value = false;
    withParam(
        engine(), entity, name, AnimatorParamType::Bool, "getBool",
        [&](const auto& bound, const auto& param) { value = bound.params.flag(param.slot); }, true);
    return value;
}

template <class Engine> void AnimatorCalls<Engine>::setState(AnyEntity entity, Name path) {
    const detail::Pass pass{context()};
    const auto bound = bindAnimator(engine(), entity, "setState");
    if (!bound.controller) return;
    if (const auto state = bound.controller->leafAt(path))
        return engine().setState(entity, bound, *state), context().events.deliver();
    context().reportOn(entity, detail::hashOf(bound.controller->digest, path),
                       [&] { return "setState: " + context().names->unknown("state", path, bound.controller->paths); });
}

template <class Engine> std::string AnimatorCalls<Engine>::currentState(AnyEntity entity) const {
    const auto bound = bindAnimator(engine(), entity, "currentState", true);
    return bound.controller ? *bound.controller->partText(bound.animator->cursor.state) : std::string{};
}

template <class Engine> std::optional<TakenTransition> AnimatorCalls<Engine>::lastTransition(AnyEntity entity) const {
    const auto bound = bindAnimator(engine(), entity, "lastTransition", true);
    const auto* taken = bound.controller ? bound.controller->numbered(bound.animator->internal.cameBy) : nullptr;
    const std::string* from = taken ? bound.controller->partText(bound.animator->internal.cameFrom) : nullptr;
    return from ? std::optional{TakenTransition{*from, bound.leaf().path, taken->source}} : std::nullopt;
}

template <class Engine> std::vector<std::string> AnimatorCalls<Engine>::pendingTriggers(AnyEntity entity) const {
    const auto bound = bindAnimator(engine(), entity, "pendingTriggers", true);
    std::vector<std::string> names;
    for (std::size_t i = 0; bound.controller && i < bound.controller->params.size(); ++i) {
        const auto& param = bound.controller->params[i];
        if (param.type == AnimatorParamType::Trigger && bound.params.flag(param.slot))
            names.push_back(bound.controller->source.parameters[i].name);
    }
    return names;
}

template <class Engine> std::optional<std::size_t> AnimatorCalls<Engine>::blendStop(AnyEntity entity) const {
    const auto bound = bindAnimator(engine(), entity, "blendStop", true);
    if (!bound.controller || bound.leaf().stops.empty() || detail::motionOf<AnimatorClip>(bound.leaf()))
        return std::nullopt;
    return engine().currentStop(entity, bound);
}

template <class Engine> float AnimatorCalls<Engine>::progress(AnyEntity entity) const {
    const auto bound = bindAnimator(engine(), entity, "progress", true);
    detail::Seat seat;
    if (bound.controller && bound.leaf().spine == 0 && bound.animator->cursor.started())
        engine().player.kindOf(entity).read(entity, seat);
    if (!seat.asset || seat.asset->course.length == 0) return 0;
    return static_cast<float>(static_cast<double>(seat.time) / static_cast<double>(seat.asset->course.length));
}

} // namespace kineo
