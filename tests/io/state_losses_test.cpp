// With default settings a save loses nothing, and a load brings back nothing else.
#include "files.hpp"
#include "saved_scene.hpp"

#include <functional>

namespace kineo::test::saved {
namespace {

struct Unlisted {
    float glow = 0;
};

TEST_CASE("A save that would lose something fails, names it and says what to use") {
    using Tweens = BasicTweenSystem<Registry>;
    struct Loss {
        std::function<void(Tweens&, Entity)> cause;
        const char *what, *instead;
    };
    const auto slide = [](Tweens& tweens, Entity hero) { return tweens.to(hero, TweenTarget::PositionX, 0, 9, 1s); };
    const Loss losses[] = {
        {[&](Tweens& tweens, Entity hero) { slide(tweens, hero).onComplete([] {}); },
         "entity 0: tween 0 cannot be saved with its handlers", "thenDestroy"},
        {[&](Tweens& tweens, Entity hero) { slide(tweens, hero).keep().onRewind([] {}); }, "handlers", "notifyRewind"},
        {[&](Tweens& tweens, Entity hero) { slide(tweens, hero).curve([](float time) { return time; }); }, "its curve",
         "CubicBezier"},
        {[](Tweens& tweens, Entity) { tweens.value(0, 1, 1s, [](float) {}); }, "its callback", "tweens.timeScale"},
        {[](Tweens& tweens, Entity) {
             tweens.sequence({2, [&] { return tweens.delay(1s); }});
         },
         "factories", "chain"},
        {[](Tweens& tweens, Entity hero) { tweens.to(hero, &Unlisted::glow, 0.f, 1.f, 1s); }, "Unlisted", "list that"}};
    for (const Loss& loss : losses) {
        Scene<Registry> scene, later;
        loss.cause(scene.anim.tweens, scene.spawn(Unlisted{}));
        scene.tick();
        const Result<io::SavedState> refused = scene.save();
        REQUIRE(!refused);
        const io::SavedState partial = files::loaded(io::serializeState(scene.anim, {.dropUnsaveable = true}));
        REQUIRE(partial.warnings.size() == 1);
        for (const char* part : {loss.what, loss.instead}) files::checkHolds(partial.warnings[0], part);
        CHECK(refused.error().message == partial.warnings[0] + " (dropUnsaveable saves without this)");
        files::loaded(io::restoreState(later.anim, partial.text));

        scene.anim.tweens.cancelAll();
        CHECK(scene.save());
    }
}

TEST_CASE("A save that fails for a loss leaves the old file") {
    const files::Scratch folder{{{"slot.json", "old"}}};
    Scene<Registry> scene;
    for (int count = 0; count < 3; ++count) scene.anim.tweens.delay(1s).onComplete([] {});
    files::checkHolds(io::saveState(scene.anim, folder / "slot.json").error().message, "this and 2 more");
    CHECK(files::bytesOf(folder / "slot.json") == "old");
    CHECK(files::loaded(io::saveState(scene.anim, folder / "slot.json", {.dropUnsaveable = true})).warnings.size() ==
          3);
}

TEST_CASE("A load brings back no subscription of an entity that had gone, and keeps those of the living") {
    Scene<Registry> scene;
    const Entity gone = scene.spawn(SpriteAnimator{.clip = "idle"}), kept = scene.spawn(SpriteAnimator{.clip = "idle"});
    std::string heard;
    scene.anim.sprites.onEvent(gone, [&](const SpriteAnimEvent&) { heard += 'g'; });
    scene.anim.sprites.onEvent(kept, [&](const SpriteAnimEvent&) { heard += 'k'; });
    const std::string text = files::loaded(scene.save()).text;
    Snapshot checkpoint;
    if (GENERATE(false, true)) scene.anim.save(checkpoint);
    scene.registry.destroy(gone);
    files::loaded(scene.load(text));
    scene.tick();
    CHECK((scene.heard == "step step " && heard == "k"));
}

TEST_CASE("A file keeps the order in which entities were made, and one without it goes by index") {
    Scene<Registry> scene, later;
    const Entity spark = scene.spawn(), table = scene.spawn();
    scene.registry.destroy(spark);
    const Entity cup = scene.spawn();
    std::string text = files::loaded(scene.save()).text;
    const detail::Entities& entities = detail::Adapter<Registry>::world(later.registry).entities;
    files::loaded(later.load(text));
    CHECK(entities.birthOf(table) < entities.birthOf(cup));
    const Entity newest = later.spawn();
    CHECK(entities.birthOf(cup) < entities.birthOf(newest));

    text = text.substr(0, text.rfind(",\n\"checks\"")) + '}';
    files::loaded(later.load(files::replaced(text, R"(,"births":[3,2],"lastBirth":3)", "")));
    CHECK(entities.birthOf(cup) < entities.birthOf(table));
    files::checkHolds(later.load(files::replaced(text, "[3,2]", "[3]")).error().message,
                      "sections.entities.births: it needs a number for each of the living");
}

} // namespace
} // namespace kineo::test::saved
