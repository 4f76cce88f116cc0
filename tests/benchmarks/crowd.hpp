// A crowd of animated entities, for the benchmarks of clips, animators and rollback.
#pragma once

#include "support/dice.hpp"

#include <kineo/entt.hpp>
#include <kineo/kineo.hpp>

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

namespace kineo::crowd {

inline constexpr float tick = 1.f / 60;
inline constexpr int clipCount = 16;

inline std::string clipName(int clip) {
    return "clip" + std::to_string(clip);
}

/// 4 to 12 frames, at 8 to 15 a second.
inline SpriteAnimClip makeClip(int clip, bool withEvents) {
    SpriteAnimClip made{.name = clipName(clip)};
    for (int frame = 0; frame < 4 + clip % 9; ++frame) {
        made.frames.push_back(
            {.texture = "sheet.png", .rect = {frame * 32, 0, 32, 32}, .duration = Time::frames(1, 8 + clip % 8)});
    }
    if (withEvents) made.events = {{0, "left"}, {2, "right"}};
    return made;
}

/// Entities with a `Transform` and a `Sprite`. If `shuffled`, what is added to `entities` in order is in another order
/// than those two pools.
template <class AnyRegistry> struct Bodies {
    AnyRegistry registry;
    std::vector<EntityOf<AnyRegistry>> entities;
    test::Dice dice{1};

    Bodies(std::int64_t count, bool shuffled) {
        for (std::int64_t i = 0; i < count; ++i) {
            entities.push_back(registry.create());
            registry.template emplace<Transform>(entities.back());
            registry.template emplace<Sprite>(entities.back());
        }
        if (!shuffled) return;
        for (auto& entity : entities) std::swap(entity, dice.pick(entities));
    }

    float randomSpeed() { return 0.75f + static_cast<float>(dice.below(512)) / 1024; }
};

template <class AnyRegistry> struct Crowd : Bodies<AnyRegistry> {
    BasicSystems<AnyRegistry> anim{this->registry};

    explicit Crowd(std::int64_t count, bool shuffled = false, bool withEvents = false)
        : Bodies<AnyRegistry>{count, shuffled} {
        for (int clip = 0; clip < clipCount; ++clip) anim.sprites.registerClip(makeClip(clip, withEvents));
    }

    /// Idle, walk and run by speed, and a one-shot attack.
    void addAnimators() {
        const auto when = [](const char* to, AnimatorOp op, float value) {
            return AnimatorTransition{to, {{"speed", op, value}}};
        };
        const AnimatorSubMachine move{
            "idle",
            {{.name = "idle", .motion = AnimatorClip{clipName(0)}, .transitions = {when("walk", AnimatorOp::Gt, 1)}},
             {.name = "walk",
              .motion = AnimatorClip{clipName(1)},
              .transitions = {when("idle", AnimatorOp::Lt, 1), when("run", AnimatorOp::Gt, 4)}},
             {.name = "run", .motion = AnimatorClip{clipName(2)}, .transitions = {when("walk", AnimatorOp::Lt, 4)}}}};
        anim.animators.registerController(
            "hero", {{{"speed"}, {"attack", AnimatorParamType::Trigger}},
                     "move",
                     {{.name = "move", .motion = move, .transitions = {{"attack", {{"attack", AnimatorOp::Trigger}}}}},
                      {.name = "attack",
                       .motion = AnimatorClip{clipName(3)},
                       .loop = false,
                       .transitions = {{"move", {}, true}}}}});
        for (const auto entity : this->entities)
            this->registry.template emplace<Animator>(entity, Animator{.controller = "hero"});
    }

    /// New input for about one in twenty, and then an update.
    void playCharacters() {
        constexpr Name speed{"speed"}, attack{"attack"};
        giveInput(
            *this, [&](auto entity, float value) { anim.animators.setFloat(entity, speed, value); },
            [&](auto entity) { anim.animators.setTrigger(entity, attack); });
        anim.update(tick);
    }
};

template <class AnyRegistry> void giveInput(Bodies<AnyRegistry>& bodies, auto setSpeed, auto attack) {
    for (std::size_t i = 0; (i += static_cast<std::size_t>(bodies.dice.between(1, 39))) < bodies.entities.size();) {
        const int roll = bodies.dice.below(8);
        roll == 7 ? attack(bodies.entities[i]) : setSpeed(bodies.entities[i], static_cast<float>(roll) + 0.5f);
    }
}

/// Warms `work` up, times it, and reports the time for each of `state.range(0)` items.
template <class Work> void measure(benchmark::State& state, Work work) {
    for (int i = 0; i < 30; ++i) work();
    for ([[maybe_unused]] const auto iteration : state) {
        work();
        benchmark::ClobberMemory();
    }
    using benchmark::Counter;
    state.counters["each"] =
        Counter{static_cast<double>(state.range(0)), Counter::kIsIterationInvariantRate | Counter::kInvert};
}

inline void threeSizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(1'000)->Arg(100'000)->Arg(1'000'000);
}

} // namespace kineo::crowd
