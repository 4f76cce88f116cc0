// Tweens under time groups, scales and freezes.
#include "stage.hpp"

#include "support/dice.hpp"

#include <cstdint>
#include <vector>

namespace kineo::test {
namespace {

TEST_CASE_METHOD(Stage, "a tween follows its entity's time, or else its own group alone") {
    anim.time.setScale(0.25f);
    add(hero, TimeScale{.scale = 2});
    add(hero, Tween{TweenTarget::ScaleX, 0, 8, 1s});
    slide(0, 100, 1s);
    lift(0, 100, 2s, {.group = "ui"});
    tweens.delay(500ms).onComplete(note('w'));
    tweens.delay(500ms, {.group = "ui"}).onComplete(note('u'));
    CHECK((after(1s) == 50 && y() == 50 && get<Transform>(hero).scale.x == 4 && log == "u"));
    anim.time.freeze(hero, 1s);
    CHECK((after(1s) == 50 && y() == 100 && get<Transform>(hero).scale.x == 4 && log == "uw"));
}

TEST_CASE_METHOD(Stage, "a paused world holds a chain until its own part comes") {
    anim.time.setScale(0);
    lift(0, 1, 1s, {.group = "ui"}).then(slide(0, 100, 1s));
    CHECK((after(5s) == 0 && y() == 1));
    anim.time.setScale(1);
    CHECK(after(250ms) == 25);
}

TEST_CASE_METHOD(Stage, "a delay follows the first member of its composition that has an entity or a group") {
    anim.time.setScale(0);
    add(hero, TimeScale{.group = "ui"});
    const int form = GENERATE(0, 1, 2);
    const TweenHandle wait = tweens.delay(1s).onComplete(note('d'));
    if (form == 0) wait.then(slide(0, 100, 1s));
    if (form == 1) tweens.parallel({wait}).then(slide(0, 100, 1s)).keep();
    if (form == 2) tweens.delay(0s, {.group = "ui"}).then(wait).then(slide(0, 100, 1s));
    CHECK((after(1500ms) == 50 && log == "d"));
}

TEST_CASE_METHOD(Stage, "a kept composition has the one clock of its first member, or of the next once that has gone") {
    const TestEntity first = spawn(TimeScale{.scale = 2});
    add(hero, TimeScale{.scale = 0.5f});
    tweens.parallel({tweens.to(first, TweenTarget::PositionX, 0, 1, 9s), slide(0, 100, 4s)}).keep();
    CHECK(after(1s) == 50);
    registry.destroy(first);
    CHECK(after(2s) == 75);
}

TEST_CASE("chains across clocks give the same bits for any slicing") {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        const auto play = [&](int longestSlice) {
            Stage stage;
            Dice dice{seed};
            const auto someScale = [&] { return 0.1f * static_cast<float>(dice.between(3, 25)); };
            stage.anim.time.setScale(someScale());
            stage.anim.time.setScale("ui", someScale());
            std::vector<TestEntity> actors;
            TweenHandle chain;
            for (int step = 0; step < 8; ++step) {
                actors.push_back(dice.below(2) == 0 ? stage.spawn() : stage.spawn(TimeScale{.scale = someScale()}));
                if (dice.below(3) == 0) stage.anim.time.freeze(actors.back(), Time::fromUnits(dice.below(300'000)));
                const TweenOptions options{.speed = dice.below(2) == 0 ? 1 : someScale(),
                                           .group = dice.below(4) == 0 ? "ui" : ""};
                chain = chain.then(stage.tweens.to(actors.back(), TweenTarget::PositionX, 0, 1,
                                                   Time::fromUnits(dice.between(1, 99'999)), options));
            }
            if (seed % 2 == 0) chain.repeat(0, LoopMode::Yoyo);
            for (int left = 600'000, slice = 0; left > 0; left -= slice) {
                slice = std::min(left, longestSlice == 0 ? left : dice.below(longestSlice));
                stage.after(Time::fromUnits(slice));
            }
            std::vector<float> places;
            for (const TestEntity actor : actors) places.push_back(stage.x(actor));
            return places;
        };
        CAPTURE(seed);
        CHECK(play(0) == play(30'000));
    }
}

} // namespace
} // namespace kineo::test
