// Types other than float, callbacks, shakes, and the tween as a component.
#include "stage.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace kineo::test {
namespace {

struct Caption {
    std::string text;
};

struct Sign {
    Caption caption;
};

} // namespace
} // namespace kineo::test

template <> struct kineo::Lerp<kineo::test::Caption> {
    test::Caption operator()(const test::Caption& /*from*/, const test::Caption& to, float t) const {
        return {to.text.substr(0, lerp(std::size_t{0}, to.text.size(), t))};
    }
};

namespace kineo::test {
namespace {

static_assert(sizeof(Tween) <= 112 && std::is_trivially_copyable_v<Tween>);
static_assert(Tweenable<Caption> && !Tweenable<Sign> && !Tweenable<std::string>);

TEST_CASE_METHOD(Stage, "any member of any component") {
    add(hero, Sign{});
    tweens.to(hero, &Sign::caption, current, Caption{"typewriter"}, 1s);
    tweens.to(hero, member(&Gauge::bar, &Vec2::y), 0, 10, 1s);
    tweens.to(hero, &Sprite::color, current, Color{0, 0, 0, 0}, 1s);
    tweens.to(hero, "Sprite.zIndex", 0, 9, 1s);
    after(400ms);
    CHECK(get<Sign>(hero).caption.text == "type");
    CHECK(gauge().bar == Vec2{0, 4});
    CHECK(get<Sprite>(hero).color.g == Approx(0.6));
    CHECK(get<Sprite>(hero).zIndex == 4);
}

TEST_CASE_METHOD(Stage, "a vector keeps its curve on the way back") {
    tweens.to(hero, &Gauge::bar, {0, 0}, {16, 32}, 1s, {.easing = EasingType::EaseInQuad, .loop = LoopMode::PingPong});
    after(250ms, 6);
    CHECK(gauge().bar == Vec2{12, 24});
}

TEST_CASE_METHOD(Stage, "a value has the type of its callback's parameter") {
    std::vector<int> scores;
    Vec2 point;
    float generic = 0;
    tweens.value(0, 11, 1s, [&](int score) { scores.push_back(score); }, {.delay = 1s});
    tweens.value({0, 0}, {4, 8}, 1s, [&](const Vec2& at) { point = at; }, {.loop = LoopMode::PingPong});
    tweens.value(0, 1, 4s, [&](auto value) { generic = value; });
    after(750ms, 3);
    CHECK(scores == std::vector{0, 6, 11});
    CHECK((point == Vec2{1, 2} && generic == 0.5625f));
}

TEST_CASE_METHOD(Stage, "a value that a callback cancels is not delivered") {
    TweenHandle second;
    tweens.value(0, 1, 1s, [&](float) { second.cancel(); });
    second = tweens.value(0, 1, 1s, [&](float) { log += 'x'; });
    tick();
    CHECK(log.empty());
}

std::vector<Vec2> shakeTrace(bool punch, std::uint32_t seed) {
    Stage stage;
    stage.gauge().bar = {100, 200};
    const ShakeOptions pattern{.swings = 6, .seed = seed};
    punch ? stage.tweens.punch(stage.hero, &Gauge::bar, {8, 8}, 1s, pattern)
          : stage.tweens.shake(stage.hero, &Gauge::bar, {8, 8}, 1s, pattern);
    std::vector<Vec2> trace;
    for (int tick = 0; tick < 60; ++tick) {
        stage.tick();
        trace.push_back({stage.gauge().bar.x - 100, stage.gauge().bar.y - 200});
    }
    return trace;
}

TEST_CASE("shakes and punches swing within their strength, follow their seed and end at rest") {
    const bool punch = GENERATE(false, true);
    const std::vector<Vec2> trace = shakeTrace(punch, 5);
    CHECK((trace == shakeTrace(punch, 5) && trace != shakeTrace(punch, 6)));
    CHECK(trace.back() == Vec2{});
    int crossings = 0;
    float apart = 0, widest = 0;
    for (std::size_t i = 1; i < trace.size(); ++i) {
        crossings += trace[i - 1].x * trace[i].x < 0;
        apart = std::max(apart, std::abs(trace[i].x - trace[i].y));
        widest = std::max({widest, std::abs(trace[i].x), std::abs(trace[i].y)});
    }
    CHECK(crossings == 5);
    CHECK((widest >= 4 && widest <= 8));
    CHECK((apart < 0.001f) == punch);
    if (punch) CHECK(trace[4].x == Approx(8));
    CHECK(std::abs(trace[54].x) < 1.5f);
}

TEST_CASE_METHOD(Stage, "overlapping shakes do not drift") {
    x() = 50;
    for (std::uint32_t hit = 0; hit < 5; ++hit) {
        tweens.shake(hero, TweenTarget::PositionX, 10, 300ms, {.seed = hit});
        CHECK((after(70ms) == 50 && anim.scene.world(hero).x != 50));
    }
    CHECK((after(1s) == 50 && anim.scene.world(hero).x == 50));
}

TEST_CASE_METHOD(Stage, "a Vec2 tweens a position, and leaves z alone") {
    Vec3& position = get<Transform>(hero).position;
    position = {2, 4, 0};
    tweens.declare<Vec2>();
    tweens.declare<Vec3>();
    switch (GENERATE(0, 1, 2, 3, 4, 5)) {
    case 0: tweens.to(hero, &Transform::position, Vec2{2, 4}, Vec2{10, 20}, 1s); break;
    case 1: tweens.to(hero, &Transform::position, current, {10, 20}, 1s); break;
    case 2: tweens.to(hero, &Transform::position, current, by(Vec2{8, 16}), 1s); break;
    case 3: tweens.spring(hero, &Transform::position, Vec2{10, 20}); break;
    case 4: add(hero, BasicTween<Vec2>{&Transform::position, current, {10, 20}, 1s}); break;
    default: add(hero, BasicTween<Vec3>{&Transform::position, current, Vec2{10, 20}, 1s});
    }
    for (int update = 0; update < 9; ++update) {
        position.z += 1;
        after(400ms);
    }
    CHECK((position == Vec3{10, 20, 9} && errors.empty()));
}

TEST_CASE_METHOD(Stage, "a Tween drives its entity, and is removed when it ends") {
    add(hero,
        Tween{TweenTarget::PositionX, 20, by(100), 1s, {.delay = 1s, .loop = LoopMode::PingPong, .loopCount = 2}});
    CHECK((x() == 0 && tweens.size() == 1));
    CHECK(after(500ms) == 20);
    CHECK(after(1s) == 70);
    get<Tween>(hero).enabled = false;
    x() = 1;
    CHECK(after(9s) == 1);
    get<Tween>(hero).enabled = true;
    CHECK(after(750ms) == 95);
    CHECK(after(750ms) == 20);
    CHECK((!has<Tween>(hero) && tweens.size() == 0));
}

TEST_CASE_METHOD(Stage, "an endless Tween keeps its place and its direction") {
    add(hero, Tween{"Transform.position.x", 0, 100, 4ms, {.loop = LoopMode::PingPong}});
    CHECK(after(1h + 5ms) == 75);
    CHECK(after(1ms) == 50);
    CHECK(after(3ms) == 25);
}

TEST_CASE_METHOD(Stage, "other value types and components are declared once") {
    struct Unknown {
        float level = 0;
    };
    add(hero, Tween{&Unknown::level, 0, 8, 1s});
    tick();
    CHECK((reported("declare") && !has<Tween>(hero)));

    tweens.declare<Vec2, Gauge>();
    tweens.declare<Vec2>();
    add(hero, Tween{&Gauge::level, 0, 8, 1s});
    add(hero, BasicTween<Vec2>{&Gauge::bar, {0, 0}, {8, 4}, 1s});
    after(250ms);
    CHECK((gauge().level == 2 && gauge().bar == Vec2{2, 1} && tweens.size() == 2));
}

TEST_CASE_METHOD(Stage, "neighbouring components of different properties each show what a stored tween does") {
    tweens.declare<Color>();
    std::vector<TestEntity> holders, twins;
    for (int i = 0; i < 70; ++i) {
        const auto target = static_cast<TweenTarget>(i % 6);
        const TweenOptions options{.easing = static_cast<EasingType>(i % 31),
                                   .speed = i % 4 == 0 ? 1.5f : 1,
                                   .loop = static_cast<LoopMode>(i % 5)};
        const Color tint{0.5f, 2, 0, static_cast<float>(i)};
        add(holders.emplace_back(spawn()), Tween{target, -3, i, ticks(5 + i), options});
        add(holders.back(), BasicTween<Color>{&Sprite::color, Color{}, tint, ticks(9), options});
        tweens.to(twins.emplace_back(spawn()), target, -3, i, ticks(5 + i), options);
        tweens.to(twins.back(), &Sprite::color, Color{}, tint, ticks(9), options);
    }
    for (int update = 0; update < 30; ++update) {
        if (update == 3) registry.remove<Transform>(holders[40]);
        tick();
        for (std::size_t i = 0; i < holders.size(); ++i) {
            CAPTURE(update, i);
            REQUIRE((i == 40 || get<Transform>(holders[i]) == get<Transform>(twins[i])));
            REQUIRE(get<Sprite>(holders[i]).color == get<Sprite>(twins[i]).color);
        }
    }
    CHECK((!has<Tween>(holders[40]) && errors.empty()));
}

TEST_CASE_METHOD(Stage, "a bad Tween is reported and removed") {
    const auto [tween, reason] = GENERATE(table<Tween, std::string>({
        {Tween{TweenTarget::PositionX, 5, notANumber, 1s}, "NaN"},
        {Tween{TweenTarget::PositionX, 5, 1, 0s, {.loop = LoopMode::Restart}}, "endless"},
        {Tween{"Transform.rotaton", 5, 1, 1s}, "did you mean"},
        {Tween{TweenTarget::CameraOrthoSize, 5, 1, 1s}, "Camera"},
    }));
    add(hero, tween);
    tick(2);
    CHECK((errors.size() == 1 && reported(reason) && !has<Tween>(hero) && x() == 0));
}

TEST_CASE_METHOD(Stage, "a running tween follows a rebind") {
    slide(0, 100, 1s);
    CHECK(after(250ms) == 25);
    anim.properties().bind(TweenTarget::PositionX, &Gauge::level);
    CHECK(after(250ms) == 25);
    CHECK(gauge().level == 50);
    anim.properties().bind(TweenTarget::PositionX, &Gauge::count);
    after(250ms);
    CHECK(gauge().count == 75);
}

TEST_CASE("a tween system works alone, and shares its tweens with the others of its registry") {
    TestRegistry registry;
    BasicTweenSystem first{registry}, second{registry};
    float shown = 0;
    first.value(0, 8, 1s, [&](float value) { shown = value; });
    second(500ms);
    CHECK((shown == 4 && first.size() == 1));
}

} // namespace
} // namespace kineo::test
