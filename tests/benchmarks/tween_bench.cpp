// Tweens, against the loop that a user would write by hand on EnTT, and a plain pass over as much memory.
#include "hand_tween.hpp"

#include <kineo/entt.hpp>
#include <kineo/tween/tween_system.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <random>
#include <utility>
#include <vector>

namespace kineo::bench {
namespace {

using namespace std::chrono_literals;

template <class AnyRegistry = Registry> struct Crowd {
    AnyRegistry registry;
    BasicTweenSystem<AnyRegistry> tweens{registry};
    std::vector<EntityOf<AnyRegistry>> entities;
    std::mt19937 random{2};

    explicit Crowd(const benchmark::State& state) : entities(static_cast<std::size_t>(state.range(0))) {
        for (auto& entity : entities) {
            entity = registry.create();
            registry.template emplace<Transform>(entity);
            registry.template emplace<Sprite>(entity);
        }
    }

    TweenOptions anyCurve() { return {.easing = mixedCurves[random() % mixedCurves.size()]}; }

    TweenHandle slide(EntityOf<AnyRegistry> entity, TweenTarget target = TweenTarget::PositionX) {
        return tweens.to(entity, target, 0, 1000, longRun, anyCurve());
    }
};

template <class Work> void timeEach(benchmark::State& state, Work work) {
    for ([[maybe_unused]] const auto round : state) {
        work();
        benchmark::ClobberMemory();
    }
    state.counters["each"] = {static_cast<double>(state.range(0)),
                              benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

/// Gives each entity a tween with `start`, and times the updates.
template <class AnyRegistry = Registry, class Start>
void timeUpdates(benchmark::State& state, Start start, bool shuffle = false) {
    Crowd<AnyRegistry> crowd{state};
    if (shuffle) std::shuffle(crowd.entities.begin(), crowd.entities.end(), crowd.random);
    for (const auto entity : crowd.entities) start(crowd, entity);
    timeEach(state, [&] { crowd.tweens(tick); });
}

constexpr auto slide = [](auto& crowd, auto entity) { crowd.slide(entity); };

void timeByHand(benchmark::State& state, bool shuffle) {
    Crowd<entt::registry> crowd{state};
    if (shuffle) std::shuffle(crowd.entities.begin(), crowd.entities.end(), crowd.random);
    entt::registry tweens;
    for (const entt::entity entity : crowd.entities) {
        tweens.emplace<HandTween>(tweens.create(), entity, 0.f, 1000.f, longRun, 0.f,
                                  mixedCurves[crowd.random() % mixedCurves.size()]);
    }
    timeEach(state, [&] { stepByHand(tweens, crowd.registry); });
}

void tweensByHand(benchmark::State& state) {
    timeByHand(state, false);
}
void tweensShuffledByHand(benchmark::State& state) {
    timeByHand(state, true);
}

/// Touches as many bytes as the kernel reads for a tween of one float, and one float of each transform.
void tweensFloor(benchmark::State& state) {
    const auto count = static_cast<std::size_t>(state.range(0));
    std::vector<std::array<float, 12>> motions(count);
    std::vector<Transform> transforms(count);
    benchmark::DoNotOptimize(transforms.data());
    timeEach(state, [&] {
        for (std::size_t i = 0; i < count; ++i) transforms[i].position.x = motions[i][0] += tick;
    });
}

void tweens(benchmark::State& state) {
    timeUpdates(state, slide);
}
void tweensShuffled(benchmark::State& state) {
    timeUpdates(state, slide, true);
}
void tweensOnEntt(benchmark::State& state) {
    timeUpdates<entt::registry>(state, slide);
}

void tweensMixedTargets(benchmark::State& state) {
    timeUpdates(state, [](Crowd<>& crowd, Entity entity) {
        crowd.slide(entity, static_cast<TweenTarget>(crowd.random() % 10));
    });
}

void tweensBezier(benchmark::State& state) {
    timeUpdates(state, [](Crowd<>& crowd, Entity entity) {
        crowd.tweens.to(entity, TweenTarget::PositionX, 0, 1000, 1.0,
                        {.easing = CubicBezier{0.25f, 0.1f, 0.25f, 1}, .loop = LoopMode::Restart});
    });
}

void tweensVec2(benchmark::State& state) {
    timeUpdates(state, [](Crowd<>& crowd, Entity entity) {
        crowd.tweens.to(entity, &Transform::scale, {1, 1}, {2, 3}, longRun, crowd.anyCurve());
    });
}

void tweensAsComponents(benchmark::State& state) {
    timeUpdates(state, [](Crowd<>& crowd, Entity entity) {
        crowd.registry.emplace<Tween>(entity, Tween{TweenTarget::PositionX, 0, 1000, longRun, crowd.anyCurve()});
    });
}

/// Slow enough that none comes to rest while it is measured.
SpringOptions anySpring(std::mt19937& random) {
    return {.period = 1 + static_cast<double>(random() % 64) / 64, .damping = 1e-5f};
}

void springs(benchmark::State& state) {
    timeUpdates(state, [](Crowd<>& crowd, Entity entity) {
        crowd.tweens.spring(entity, TweenTarget::PositionX, 1000, anySpring(crowd.random));
    });
}

/// Each gets a new target on every tick, as a camera does.
void springsRetargeted(benchmark::State& state) {
    Crowd<> crowd{state};
    float target = 0;
    timeEach(state, [&] {
        target = std::fmod(target + 1, 1000.f);
        for (const Entity entity : crowd.entities) crowd.tweens.spring(entity, TweenTarget::PositionX, target);
        crowd.tweens(tick);
    });
}

struct HandSpring {
    float target = 0, frequency = 0, decay = 0, velocity = 0;
};

/// Times `step(spring, x)` on every entity.
template <class Step> void timeHandSprings(benchmark::State& state, Step step) {
    Crowd<entt::registry> crowd{state};
    for (const entt::entity entity : crowd.entities) {
        const SpringOptions options = anySpring(crowd.random);
        const auto frequency = static_cast<float>(6.283185307 / options.period.seconds());
        crowd.registry.emplace<HandSpring>(entity, 1000.f, frequency, frequency * options.damping);
    }
    timeEach(state, [&] {
        crowd.registry.view<HandSpring, Transform>().each(
            [&](HandSpring& spring, Transform& transform) { step(spring, transform.position.x); });
    });
}

/// The closed form over one tick, which like Kineo's is right at any frame rate.
void springsByHand(benchmark::State& state) {
    timeHandSprings(state, [](HandSpring& spring, float& x) {
        const float first = x - spring.target, push = (spring.velocity + spring.decay * first) / spring.frequency;
        const float fade = std::exp(-spring.decay * tick), cosine = std::cos(spring.frequency * tick),
                    sine = std::sin(spring.frequency * tick);
        const float left = fade * (first * cosine + push * sine);
        spring.velocity = fade * spring.frequency * (push * cosine - first * sine) - spring.decay * left;
        x = spring.target + left;
    });
}

/// Euler's method, which is cheaper, but whose result depends on the frame rate.
void springsByEuler(benchmark::State& state) {
    timeHandSprings(state, [](HandSpring& spring, float& x) {
        spring.velocity +=
            (spring.frequency * spring.frequency * (spring.target - x) - 2 * spring.decay * spring.velocity) * tick;
        x += spring.velocity * tick;
    });
}

void additive(benchmark::State& state) {
    timeUpdates(state, [](Crowd<>& crowd, Entity entity) {
        crowd.tweens.to(entity, TweenTarget::PositionX, 0, 1000, longRun,
                        {.easing = crowd.anyCurve().easing, .overlap = Overlap::Add});
    });
}

/// It adds the difference from its last value, which drifts.
void additiveByHand(benchmark::State& state) {
    struct HandOffset : HandTween {
        float shown = 0;
    };
    Crowd<entt::registry> crowd{state};
    entt::registry offsets;
    for (const entt::entity entity : crowd.entities)
        offsets.emplace<HandOffset>(
            offsets.create(), HandTween{entity, 0, 1000, longRun, 0, mixedCurves[crowd.random() % mixedCurves.size()]});
    auto& transforms = crowd.registry.storage<Transform>();
    timeEach(state, [&] {
        for (auto [self, tween] : offsets.view<HandOffset>().each()) {
            const float t = std::min((tween.elapsed += tick) / tween.duration, 1.f);
            const float amount = tween.from + (tween.to - tween.from) * handEase(tween.curve, t);
            if (transforms.contains(tween.target))
                transforms.get(tween.target).position.x += amount - std::exchange(tween.shown, amount);
            if (t >= 1) offsets.destroy(self);
        }
    });
}

void shakes(benchmark::State& state) {
    timeUpdates(state, [](Crowd<>& crowd, Entity entity) {
        crowd.tweens.shake(entity, &Transform::position, {4, 4, 0}, 300ms, {}, {.loop = LoopMode::Restart});
    });
}

/// Starts shakes on as many entities, or all on one, and runs their first update and their last. The time for each
/// must not depend on their number.
void startShakes(benchmark::State& state, bool onOne) {
    Crowd<> crowd{state};
    timeEach(state, [&] {
        for (const Entity entity : crowd.entities)
            crowd.tweens.shake(onOne ? crowd.entities.front() : entity, TweenTarget::PositionX, 4, 300ms);
        crowd.tweens(tick);
        crowd.tweens(1s);
    });
}

/// The same for a chain, which grows at its end or at its start.
void buildChain(benchmark::State& state, bool atEnd) {
    Crowd<> crowd{state};
    timeEach(state, [&] {
        TweenHandle chain;
        for (std::size_t link = 0; link < crowd.entities.size(); ++link) {
            const TweenHandle step = crowd.slide(crowd.entities.front());
            chain = atEnd ? chain.then(step) : step.then(chain);
        }
        chain.cancel();
        crowd.tweens(tick);
    });
}

/// From its start to its end, with one link in each update.
void playKeptChain(benchmark::State& state) {
    Crowd<> crowd{state};
    timeEach(state, [&] {
        TweenHandle chain;
        for (std::size_t link = 0; link < crowd.entities.size(); ++link)
            chain = chain.then(crowd.tweens.to(crowd.entities.front(), TweenTarget::PositionX, 0, 1, tick));
        for (chain.keep(); chain.state() == TweenState::Running;) crowd.tweens(tick);
        chain.cancel();
    });
}

/// Three steps of about half a second, and then a new sequence.
void patrol(Crowd<>& crowd, Entity entity) {
    const auto step = [&crowd, entity] {
        const Time duration = Time::frames(static_cast<int>(20 + crowd.random() % 20), 60);
        return crowd.tweens.to(entity, TweenTarget::PositionX, current, by(1), duration, crowd.anyCurve());
    };
    crowd.tweens.sequence({step, step, step}).onComplete([&crowd, entity] { patrol(crowd, entity); });
}

void tweensInSequences(benchmark::State& state) {
    timeUpdates(state, patrol);
}

void churnByHand(benchmark::State& state) {
    Crowd<entt::registry> crowd{state};
    entt::registry brief;
    timeEach(state, [&] {
        for (const entt::entity entity : crowd.entities)
            brief.emplace<HandTween>(brief.create(), entity, 0.f, 7.f, 0.01f);
        stepByHand(brief, crowd.registry);
    });
}

void churn(benchmark::State& state) {
    Crowd<> crowd{state};
    timeEach(state, [&] {
        for (const Entity entity : crowd.entities) crowd.tweens.to(entity, TweenTarget::PositionX, 0, 7, 0.01f);
        crowd.tweens(tick);
    });
}

/// Makes a chain of three and cancels it, while the other entities each have a tween. The count must not matter.
void chainAndCancelAll(benchmark::State& state) {
    Crowd<> crowd{state};
    for (const Entity entity : crowd.entities) crowd.slide(entity);
    const Entity entity = crowd.entities.front();
    std::size_t made = 0;
    for ([[maybe_unused]] const auto round : state) {
        crowd.slide(entity).then(crowd.slide(entity)).then(crowd.slide(entity));
        crowd.tweens.cancelAll(entity);
        if (++made % 1'000 != 0) continue;
        state.PauseTiming();
        crowd.tweens(tick); // frees what has ended
        state.ResumeTiming();
    }
}

/// An update with nothing to do, after many tweens have come and gone.
void tweensIdle(benchmark::State& state) {
    Crowd<> crowd{state};
    for (const Entity entity : crowd.entities) crowd.slide(entity).finish();
    for ([[maybe_unused]] const auto round : state) crowd.tweens(tick);
}

void allSizes(benchmark::internal::Benchmark* run) {
    run->Arg(1'000)->Arg(100'000)->Arg(1'000'000);
}

BENCHMARK(tweensFloor)->Apply(allSizes);
BENCHMARK(tweensByHand)->Apply(allSizes);
BENCHMARK(tweens)->Apply(allSizes);
BENCHMARK(tweensOnEntt)->Apply(allSizes);
BENCHMARK(tweensShuffledByHand)->Arg(100'000);
BENCHMARK(tweensShuffled)->Arg(100'000);
BENCHMARK(tweensMixedTargets)->Arg(1'000)->Arg(100'000);
BENCHMARK(tweensBezier)->Arg(10'000);
BENCHMARK(tweensVec2)->Arg(10'000);
BENCHMARK(tweensAsComponents)->Arg(10'000);
BENCHMARK(tweensInSequences)->Arg(10'000);
BENCHMARK(springsByEuler)->Arg(10'000);
BENCHMARK(springsByHand)->Arg(10'000);
BENCHMARK(springs)->Arg(10'000);
BENCHMARK(springsRetargeted)->Arg(1'000);
BENCHMARK(additiveByHand)->Arg(10'000);
BENCHMARK(additive)->Arg(10'000);
BENCHMARK(shakes)->Arg(10'000);
BENCHMARK_CAPTURE(startShakes, onMany, false)->Arg(3'000)->Arg(30'000);
BENCHMARK_CAPTURE(startShakes, onOne, true)->Arg(3'000)->Arg(30'000);
BENCHMARK_CAPTURE(buildChain, atEnd, true)->Arg(3'000)->Arg(30'000);
BENCHMARK_CAPTURE(buildChain, atStart, false)->Arg(3'000)->Arg(30'000);
BENCHMARK(playKeptChain)->Arg(3'000)->Arg(30'000);
BENCHMARK(churnByHand)->Arg(10'000);
BENCHMARK(churn)->Arg(10'000);
BENCHMARK(chainAndCancelAll)->Apply(allSizes)->Iterations(500'000);
BENCHMARK(tweensIdle)->Arg(1'000);

} // namespace
} // namespace kineo::bench
