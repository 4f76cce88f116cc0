#pragma once

#include "support/world.hpp"

#include <string>

namespace kineo::test {

/// One entity on the controller "hero", and a log of its notices (`+state`, `-state`) and frame events (`!name`).
struct AnimatorWorld : World {
    BasicAnimatorSystem<TestRegistry>& animators = anim.animators;
    TestEntity hero = spawn(Animator{.controller = "hero"});
    std::string log;

    /// Each clip that the controller names is six frames of 100 ms, with an event of its own name on the first.
    explicit AnimatorWorld(const AnimatorControllerDef& def) {
        for (const std::string& name : clipsOf(def)) {
            SpriteAnimClip clip = rowClip(name, 6, 100ms);
            clip.events = {{0, name}};
            anim.sprites.registerClip(clip);
        }
        animators.registerController("hero", def);
        animators.onStateEnter([this](TestEntity, const std::string& path) { log += '+' + path; });
        animators.onStateExit([this](TestEntity, const std::string& path) { log += '-' + path; });
        anim.sprites.onEventGlobal([this](const SpriteAnimEvent& event, TestEntity) { log += '!' + event.name; });
    }

    std::string state() const { return animators.currentState(hero); }
    SpriteAnimator& player() { return get<SpriteAnimator>(hero); }

    bool shows(Name clip, int frame, Time timer) {
        return player().clip == clip && cell(hero) == frame && player().frameTimer() == timer;
    }

    /// Updates, and returns what that logged.
    std::string after(Time dt) {
        log.clear();
        anim.update(dt);
        return log;
    }
};

inline AnimatorTransition onTrigger(const char* to, const char* trigger) {
    return {.to = to, .conditions = {{trigger, AnimatorOp::Trigger}}};
}

/// `idle`, a one-shot `move` on the trigger `go`, and from anywhere `hurt` on `hit` and `dead` while `dead`.
inline AnimatorControllerDef fighterController() {
    const AnimatorTransition back{.to = "idle", .hasExitTime = true};
    return {
        .parameters = {{"go", AnimatorParamType::Trigger},
                       {"hit", AnimatorParamType::Trigger},
                       {"dead", AnimatorParamType::Bool},
                       {"speed", AnimatorParamType::Float, 3}},
        .initialState = "idle",
        .states = {{.name = "idle", .motion = AnimatorClip{"idle"}, .transitions = {onTrigger("move", "go")}},
                   {.name = "move", .motion = AnimatorClip{"move"}, .loop = false, .transitions = {back}},
                   {.name = "hurt", .motion = AnimatorClip{"hurt"}, .loop = false, .transitions = {back}},
                   {.name = "dead", .motion = AnimatorClip{"dead"}, .loop = false}},
        .anyStateTransitions = {{.to = "dead", .conditions = {{"dead", AnimatorOp::True}}}, onTrigger("hurt", "hit")}};
}

} // namespace kineo::test
