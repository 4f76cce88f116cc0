// Random compositions of every kind of tween: however time is sliced, and whatever is rewound, they do the same.
#include "stage.hpp"

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace kineo::test {
namespace {

/// Each single tween has an entity of its own, so that none competes with another.
struct Troupe : Stage {
    std::vector<TestEntity> cast;
    TweenHandle root;

    explicit Troupe(std::uint32_t seed) {
        tweens.declare<Vec2>();
        anim.properties().bind("Gauge.count", &Gauge::count);
        for (int i = 0; i < 27; ++i) cast.push_back(spawn(Gauge{}));
        add(hero, Tween{TweenTarget::PositionX, current, by(9), 130ms, {.speed = 0.7f, .loop = LoopMode::PingPong}});
        add(hero, BasicTween<Vec2>{&Transform::scale, current, {3, 4}, 900ms, {.delay = 50ms}});
        root = grow(seed, 0, cast.size());
    }

    TweenHandle grow(std::uint32_t seed, std::size_t first, std::size_t count) {
        std::mt19937 dice{seed * 1000 + static_cast<std::uint32_t>(first * 30 + count)};
        const auto part = [=, this](std::size_t third) {
            return [=, this] { return grow(seed, first + third * count / 3, count / 3); };
        };
        const auto form = dice() % 3;
        const TweenHandle made = count == 1  ? single(dice, cast[first])
                                 : form == 0 ? part(0)().then(part(1)()).then(part(2)())
                                 : form == 1 ? tweens.parallel({part(0)(), part(1)(), part(2)()})
                                             : tweens.sequence({part(0), part(1), part(2)});
        if (dice() % 3 == 0) made.setSpeed(0.6f + static_cast<float>(dice() % 20) / 10);
        return made.onComplete([=, this] { log += std::to_string(first) + '/' + std::to_string(count) + ' '; });
    }

    TweenHandle single(std::mt19937& dice, TestEntity entity) {
        const Time duration = Time::fromUnits(static_cast<std::int64_t>(dice() % 60'000));
        TweenOptions options{.easing = static_cast<EasingType>(dice() % 33),
                             .delay = Time{20ms} * (dice() % 2),
                             .loop = static_cast<LoopMode>(dice() % 3),
                             .loopCount = 1 + static_cast<int>(dice() % 3)};
        if (options.loop == LoopMode::None) options.loopCount = 0;
        switch (dice() % 7) {
        case 0: return tweens.to(entity, TweenTarget::PositionX, 3, 100, duration, options);
        case 1: return tweens.to(entity, TweenTarget::ScaleX, current, by(5), duration, options);
        case 2: return tweens.to(entity, &Gauge::bar, current, {7, 9}, duration, options).bezier(0.3f, -1, 0.2f, 2);
        case 3: return tweens.to(entity, "Gauge.count", 0, 1000, duration, options);
        case 4: return tweens.shake(entity, &Transform::position, {4, 4, 0}, duration, {.seed = 3}, options);
        case 5:
            return tweens.value(
                1, 2, duration, [=, this](float value) { get<Gauge>(entity).level = value; }, options);
        default: return tweens.delay(duration);
        }
    }

    std::vector<float> outputs() {
        std::vector<float> all{x(), get<Transform>(hero).scale.x, static_cast<float>(tweens.size())};
        for (const TestEntity entity : cast) {
            const Transform& transform = get<Transform>(entity);
            const Gauge& shown = get<Gauge>(entity);
            all.insert(all.end(), {anim.scene.world(entity).x, transform.scale.x, shown.level, shown.bar.y,
                                   static_cast<float>(shown.count)});
        }
        return all;
    }
};

TEST_CASE("however a span is sliced, tweens reach the same values and complete in the same order") {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        Troupe whole{seed}, sliced{seed};
        std::mt19937 dice{seed};
        for (int leg = 0; leg < 4; ++leg) {
            const auto span = static_cast<std::int64_t>(dice() % 400'000);
            whole.after(Time::fromUnits(span));
            for (std::int64_t left = span, slice = 0; left > 0; left -= slice) {
                slice = std::min<std::int64_t>(left, static_cast<std::int64_t>(dice() % 20'000));
                sliced.after(Time::fromUnits(slice));
            }
            CAPTURE(seed, leg);
            REQUIRE(whole.outputs() == sliced.outputs());
            REQUIRE(whole.log == sliced.log);
        }
        CHECK((whole.errors.empty() && !whole.log.empty()));
    }
}

TEST_CASE("every kind of tween rewinds, whatever happened in the future that is dropped") {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        Troupe straight{seed}, rewound{seed};
        Snapshot saved;
        for (std::size_t frame = 0; frame < 40; ++frame) {
            rewound.anim.save<Gauge>(saved);
            const std::string logged = rewound.log;
            if (frame % 4 == 0) rewound.root.finish();
            if (frame % 4 == 1) rewound.tweens.cancelAll(rewound.cast[frame % 27]);
            if (frame % 4 == 2) rewound.tweens.to(rewound.hero, &Gauge::glow, 0, 9, 1s).then(rewound.root.pause());
            rewound.tick(3);
            rewound.anim.restore(saved);
            rewound.log = logged;
            straight.tick(2);
            rewound.tick(2);
            CAPTURE(seed, frame);
            REQUIRE(rewound.anim.checksum() == straight.anim.checksum());
            REQUIRE((rewound.outputs() == straight.outputs() && rewound.log == straight.log));
        }
    }
}

TEST_CASE_METHOD(Stage, "a cancelled tween that a restore brings back completes once, and cancelAll finds it") {
    const TweenHandle tween = slide(0, 100, 1s).onComplete(note('c'));
    after(500ms);
    Snapshot saved;
    anim.save(saved);
    tween.cancel();
    tick(5);
    anim.restore(saved);
    CHECK((after(250ms) == 75 && after(1s, 2) == 100 && log == "c"));
    anim.restore(saved);
    tweens.cancelAll(hero);
    CHECK(tween.state() == TweenState::Cancelled);
}

TEST_CASE("a snapshot runs on in other systems, whatever the order of their bindings") {
    Stage source, copy;
    copy.anim.properties().bind("Gauge.glow", &Gauge::glow);
    for (Stage* stage : {&source, &copy}) stage->anim.properties().bind("Gauge.count", &Gauge::count);
    source.tweens.to(source.hero, "Gauge.count", 0, 100, 1s)
        .then(source.tweens.to(source.hero, &Gauge::bar, current, {8, 8}, 1s));
    source.after(500ms);
    Snapshot saved;
    source.anim.save<Gauge>(saved);
    copy.anim.restore(saved);
    CHECK(copy.anim.checksum() == source.anim.checksum());
    copy.after(750ms);
    CHECK((copy.gauge().count == 100 && copy.gauge().bar == Vec2{2, 2} && source.gauge().count == 50));
}

TEST_CASE("the checksum tells tweens apart, and a diff names the tween and the field") {
    const std::vector<void (*)(Stage&)> variants{
        [](Stage& s) { s.slide(0, 1, 1s); },
        [](Stage& s) { s.slide(0, 2, 1s); },
        [](Stage& s) { s.slide(1, 1, 1s); },
        [](Stage& s) { s.slide(0, 1, 2s); },
        [](Stage& s) { s.lift(0, 1, 1s); },
        [](Stage& s) { s.slide(current, 1, 1s); },
        [](Stage& s) { s.slide(0, 1, 1s).pause(); },
        [](Stage& s) { s.slide(0, 1, 1s, {.speed = 2}); },
        [](Stage& s) { s.slide(0, 1, 1s, {.delay = 1s}); },
        [](Stage& s) { s.slide(0, 1, 1s, {.easing = EasingType::Step}); },
        [](Stage& s) { s.slide(0, 1, 1s, {.loop = LoopMode::Restart}); },
        [](Stage& s) { s.slide(0, 1, 1s, {.loop = LoopMode::PingPong}); },
        [](Stage& s) { s.slide(0, 1, 1s).bezier(0, 0, 0, 1); },
        [](Stage& s) { s.slide(0, 1, 1s).bezier(0, 0, 1, 0); },
        [](Stage& s) { s.tweens.to(s.hero, &Gauge::count, 0, 1, 1s); },
        [](Stage& s) { s.tweens.to(s.hero, &Gauge::count, 0, 2, 1s); },
        [](Stage& s) {
            s.add(s.hero, Tween{TweenTarget::PositionX, 0, 1, 1s});
        },
        [](Stage& s) {
            s.add(s.hero, Tween{TweenTarget::PositionY, 0, 1, 1s});
        },
    };
    std::vector<std::uint64_t> sums;
    std::vector<Snapshot> saved(variants.size());
    for (const auto variant : variants) {
        Stage stage;
        variant(stage);
        stage.anim.save(saved[sums.size()]);
        CHECK(std::count(sums.begin(), sums.end(), stage.anim.checksum()) == 0);
        sums.push_back(stage.anim.checksum());
    }
    const SnapshotDiff first = diff(saved[0], saved[1]).value_or(SnapshotDiff{});
    CHECK((first.owner == "tweens" && first.field == "list[0].to" && first.right == "2"));

    Stage withClosure;
    withClosure.slide(0, 1, 1s).onComplete([] {});
    CHECK(withClosure.anim.checksum() == sums[0]);
}

} // namespace
} // namespace kineo::test
