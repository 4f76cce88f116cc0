// The tweens and timelines that games really run, under a whole `Systems::update`, each beside its hand-written loop.
#include "crowd.hpp"
#include "hand_tween.hpp"

namespace kineo::bench::everyday {
namespace {

/// Calls `start(anim, entity, roll)` for each entity, and times the updates.
template <class Start> void timeKineo(benchmark::State& state, Start start) {
    crowd::Crowd<Registry> world{state.range(0)};
    for (const Entity entity : world.entities) start(world.anim, entity, world.dice.below(240));
    crowd::measure(state, [&] { world.anim.update(tick); });
}

/// Gives each entity the component `make(roll)`, and times `step(component, transform)` over all of them.
template <class Make, class Step> void timeLoop(benchmark::State& state, Make make, Step step) {
    using Component = decltype(make(0));
    crowd::Bodies<entt::registry> world{state.range(0), false};
    for (const entt::entity entity : world.entities)
        world.registry.emplace<Component>(entity, make(world.dice.below(240)));
    crowd::measure(state, [&] { world.registry.view<Component, Transform>().each(step); });
}

// Each entity's roll, from 0 to 239, picks its curve and its length.

EasingType curveOf(int roll) {
    return mixedCurves[static_cast<std::size_t>(roll) % mixedCurves.size()];
}

/// A quarter to three quarters of a second.
int ticksOf(int roll) {
    return 15 + roll / 8;
}

void component(benchmark::State& state) {
    timeKineo(state, [](Systems& anim, Entity entity, int roll) {
        anim.registry().emplace<Tween>(entity,
                                       Tween{TweenTarget::PositionX, 0, 1000, longRun, {.easing = curveOf(roll)}});
    });
}

/// Chains of three, of which two wait.
void chains(benchmark::State& state) {
    timeKineo(state, [](Systems& anim, Entity entity, int roll) {
        anim.tweens.to(entity, TweenTarget::PositionX, 0, 1000, longRun, {.easing = curveOf(roll)})
            .then(anim.tweens.delay(1.0))
            .then(anim.tweens.to(entity, TweenTarget::ColorA, 1, 0, 1.0));
    });
}

/// It stands for both of those, since by hand what waits costs nothing.
void slidesByHand(benchmark::State& state) {
    crowd::Bodies<entt::registry> world{state.range(0), false};
    for (const entt::entity entity : world.entities)
        world.registry.emplace<HandTween>(entity, entity, 0.f, 1000.f, longRun, 0.f, curveOf(world.dice.below(240)));
    crowd::measure(state, [&] { stepByHand(world.registry, world.registry); });
}

void looping(benchmark::State& state) {
    timeKineo(state, [](Systems& anim, Entity entity, int roll) {
        anim.tweens.to(entity, TweenTarget::PositionX, 0, 100, Time::frames(ticksOf(roll), 60),
                       {.easing = curveOf(roll), .loop = LoopMode::PingPong});
    });
}

void loopingByHand(benchmark::State& state) {
    struct Leg {
        int ticks;
        EasingType curve;
        int done = 0;
        float from = 0, to = 100;
    };
    const auto step = [](Leg& leg, Transform& place) {
        if (++leg.done == leg.ticks) {
            leg.done = 0;
            std::swap(leg.from, leg.to);
        }
        const float height = handEase(leg.curve, static_cast<float>(leg.done) / static_cast<float>(leg.ticks));
        place.position.x = leg.from + (leg.to - leg.from) * height;
    };
    timeLoop(
        state,
        [](int roll) {
            return Leg{ticksOf(roll), curveOf(roll)};
        },
        step);
}

void vectors(benchmark::State& state) {
    timeKineo(state, [](Systems& anim, Entity entity, int roll) {
        anim.tweens.to(entity, &Transform::scale, Vec2{1, 1}, Vec2{50, 90}, longRun, {.easing = curveOf(roll)});
    });
}

void vectorsByHand(benchmark::State& state) {
    struct Growth {
        EasingType curve;
        Vec2 from{1, 1}, to{50, 90};
        float duration = longRun, elapsed = 0;
    };
    const auto step = [](Growth& growth, Transform& place) {
        growth.elapsed += tick;
        const float height = handEase(growth.curve, std::min(growth.elapsed / growth.duration, 1.f));
        place.scale = growth.from + (growth.to - growth.from) * height;
    };
    timeLoop(
        state, [](int roll) { return Growth{curveOf(roll)}; }, step);
}

/// Four of CSS's curves.
CubicBezier bezierOf(int roll) {
    const CubicBezier curves[] = {{0.25f, 0.1f, 0.25f, 1}, {0.42f, 0, 1, 1}, {0, 0, 0.58f, 1}, {0.42f, 0, 0.58f, 1}};
    return curves[roll % 4];
}

void beziers(benchmark::State& state) {
    timeKineo(state, [](Systems& anim, Entity entity, int roll) {
        anim.tweens.to(entity, TweenTarget::PositionX, 0, 1000, longRun, {.easing = bezierOf(roll)});
    });
}

/// One coordinate of a cubic bezier from 0 to 1, by the coefficients of its powers.
struct Cubic {
    float linear, square, cube;

    Cubic(float first, float second) : linear{3 * first}, square{3 * second - 6 * first}, cube{1 - linear - square} {}
    float at(float s) const { return ((cube * s + square) * s + linear) * s; }
    float slope(float s) const { return (3 * cube * s + 2 * square) * s + linear; }
};

/// Four steps of Newton's method.
void beziersByHand(benchmark::State& state) {
    struct Glide {
        CubicBezier curve;
        float duration = longRun, elapsed = 0;
    };
    const auto step = [](Glide& glide, Transform& place) {
        glide.elapsed += tick;
        const float time = std::min(glide.elapsed / glide.duration, 1.f);
        const Cubic x{glide.curve.x1, glide.curve.x2}, y{glide.curve.y1, glide.curve.y2};
        float along = time;
        for (int round = 0; round < 4; ++round) along -= (x.at(along) - time) / std::max(x.slope(along), 1e-6f);
        place.position.x = 1000 * y.at(along);
    };
    timeLoop(
        state, [](int roll) { return Glide{bezierOf(roll)}; }, step);
}

struct Key {
    float time, x, y;
};

constexpr std::array<Key, 8> sway{{{0, 0, 9},
                                   {0.25f, 40, 2},
                                   {0.5f, 70, 31},
                                   {0.75f, 10, 55},
                                   {1, 45, 7},
                                   {1.25f, 90, 64},
                                   {1.5f, 20, 18},
                                   {1.75f, 0, 9}}};

float speedOf(int roll) {
    return 0.75f + static_cast<float>(roll) / 512;
}

void timelines(benchmark::State& state) {
    PropertyChannel x{"position.x"}, y{"position.y"};
    for (const Key& key : sway) {
        x.keyframes.push_back({.time = key.time, .value = key.x, .interpolation = InterpType::Linear});
        y.keyframes.push_back({.time = key.time, .value = key.y, .interpolation = InterpType::Linear});
    }
    const TimelineDef timeline{
        sway.back().time, WrapMode::Loop, {PropertyTrack{.component = "Transform", .channels = {x, y}}}};
    timeKineo(state, [&](Systems& anim, Entity entity, int roll) {
        if (!anim.timelines.getTimeline("sway")) anim.timelines.registerTimeline("sway", timeline);
        anim.registry().emplace<TimelinePlayer>(entity, TimelinePlayer{"sway", true, speedOf(roll)});
    });
}

/// Each player remembers the key that it is at.
void timelinesByHand(benchmark::State& state) {
    struct Cursor {
        float speed, time = 0;
        std::size_t key = 0;
    };
    const auto step = [](Cursor& cursor, Transform& place) {
        cursor.time += tick * cursor.speed;
        if (cursor.time >= sway.back().time) cursor = {cursor.speed, cursor.time - sway.back().time};
        while (sway[cursor.key + 1].time <= cursor.time) ++cursor.key;
        const Key &last = sway[cursor.key], &next = sway[cursor.key + 1];
        const float part = (cursor.time - last.time) / (next.time - last.time);
        place.position.x = last.x + (next.x - last.x) * part;
        place.position.y = last.y + (next.y - last.y) * part;
    };
    timeLoop(
        state, [](int roll) { return Cursor{speedOf(roll)}; }, step);
}

BENCHMARK(component)->Arg(10'000);
BENCHMARK(chains)->Arg(10'000);
BENCHMARK(slidesByHand)->Arg(10'000);
BENCHMARK(looping)->Arg(10'000);
BENCHMARK(loopingByHand)->Arg(10'000);
BENCHMARK(vectors)->Arg(10'000);
BENCHMARK(vectorsByHand)->Arg(10'000);
BENCHMARK(beziers)->Arg(10'000);
BENCHMARK(beziersByHand)->Arg(10'000);
BENCHMARK(timelines)->Arg(10'000);
BENCHMARK(timelinesByHand)->Arg(10'000);

} // namespace
} // namespace kineo::bench::everyday
