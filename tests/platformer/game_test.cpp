#include "platformer/bot.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"

#include <random>

namespace platformer {
namespace {

struct LoadedStage : Stage {
    std::vector<std::string> errors;

    LoadedStage() {
        anim.onError([this](const Error& error) { errors.push_back(error.message); });
        io::Watcher watcher{anim};
        const Result<void> loaded = watchArt(watcher);
        if (!loaded) FAIL(loaded.error().message);
    }
};

struct SaveFile {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("kineo-platformer-" + std::to_string(std::random_device{}()));

    ~SaveFile() {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }
};

struct Run {
    SaveFile file;
    LoadedStage stage;
    Game game{stage, file.path};

    Vec3& feet() { return stage.place(game.hero); }
    std::uint64_t checksum() { return stage.anim.checksum<Hero, Foe, Coin>(); }

    void wait(int ticks, const Input& input = {}) {
        for (int tick = 0; tick < ticks; ++tick) game.tick(input);
    }

    /// Lets the bot play until `done`, for at most a minute.
    template <class Done> void playUntil(Done done) {
        for (int tick = 0; tick < 3600 && !done(); ++tick) game.tick(botInput(game));
        REQUIRE(done());
    }

    void startCutscene() {
        feet().x = gateX;
        playUntil([&] { return game.state().act == Act::Cutscene; });
    }

    void pick(Menu::Choice choice) {
        game.tick({.pause = !game.menu.isOpen()});
        game.tick({.confirm = true, .menuStep = choice - game.menu.choice});
    }
};

TEST_CASE("the bot crosses the level, beats the king and banks his coins") {
    Run run;
    run.playUntil([&] { return run.game.state().act == Act::Victory; });
    const int coins = run.game.state().coins;
    run.wait(120);
    CHECK((coins >= 8 && run.game.state().coins == coins + 12));
    CHECK(run.stage.errors.empty());
}

TEST_CASE("a lunge carries the hero by its frames' moves, with the sword in hand") {
    Run run;
    run.game.tick({.attack = true});
    run.wait(9);
    CHECK(run.stage.worldPlace(run.game.sword) == run.stage.anim.sprites.point(run.game.hero, "hand"));
    run.wait(30);
    CHECK(run.feet().x == Approx(56 + 28));
}

TEST_CASE("a landing squashes the hero, who then has his own shape again") {
    Run run;
    run.feet().y -= 40;
    float widest = 0;
    for (int tick = 0; tick < 60; ++tick) {
        run.wait(1);
        widest = std::max(widest, run.stage.anim.scene.world(run.game.hero).a);
    }
    CHECK(widest > 1.2f);
    CHECK(run.stage.registry.get<Transform>(run.game.hero) == Transform{{56, floorY, 0}});
}

TEST_CASE("a blow holds both fighters, and the king stays white meanwhile") {
    Run run;
    run.startCutscene();
    run.playUntil([&] { return run.stage.registry.get<Foe>(run.game.king).health == 7; });
    const Vec3 feet = run.feet();
    const Time kingsTime = run.stage.skeletons.time(run.game.king);
    run.wait(5, {.run = -1});
    CHECK((run.feet() == feet && run.stage.skeletons.time(run.game.king) == kingsTime));
    CHECK(run.stage.registry.get<Flash>(run.game.king).amount == 1);
    run.wait(15);
    CHECK(run.stage.registry.get<Flash>(run.game.king).amount == 0);
    CHECK(run.stage.registry.get<Foe>(run.game.king).health == 7);
}

TEST_CASE("the menu slides in over a still world, and turns back when it is half open") {
    Run run;
    run.wait(20, {.run = 1});
    const float x = run.feet().x;
    run.game.tick({.pause = true});
    run.wait(11, {.run = 1});
    const auto lineX = [&](std::size_t line) { return run.stage.place(run.game.menu.lines[line]).x; };
    const float title = lineX(0);
    CHECK((run.feet().x == x && title > lineX(1) && lineX(1) > -60 && lineX(4) == -60));
    run.game.tick({.pause = true});
    CHECK((lineX(0) < title && lineX(0) > title - 30));
    run.wait(12);
    CHECK((lineX(0) == -60 && run.feet().x > x));
}

TEST_CASE("a skipped cutscene leaves what a watched one leaves") {
    for (const bool skips : {false, true}) {
        Run run;
        run.startCutscene();
        run.game.tick({.confirm = skips});
        CHECK((run.game.state().act == Act::Duel) == skips);
        run.playUntil([&] { return run.game.state().act == Act::Duel; });
        CHECK(run.stage.anim.animators.currentState(run.game.king) == "idle");
        run.wait(40);
        CHECK(run.feet().x == Approx(920).margin(0.1));
        CHECK(run.stage.place(run.game.gate).y == floorY);
        CHECK(run.stage.registry.get<Camera>(run.game.eye).orthoSize == 90);
    }
}

TEST_CASE("a fall starts the level again") {
    Run run;
    run.feet().x = 25.5f * tile;
    run.wait(30);
    CHECK(run.game.state().health == 0);
    run.wait(60);
    CHECK((run.game.state().health == 4 && run.feet().x == 56));
}

TEST_CASE("a game that is saved in mid-fight goes on alike in another run") {
    Run first, second;
    second.pick(Menu::Load);
    CHECK((second.game.menu.isOpen() && second.game.status.find("kineo-platformer") != std::string::npos));

    first.startCutscene();
    first.playUntil([&] { return first.stage.registry.get<Foe>(first.game.king).health == 6; });
    first.pick(Menu::Save);
    REQUIRE(first.game.status == "Saved");
    std::filesystem::copy_file(first.file.path, second.file.path);
    second.pick(Menu::Load);
    first.pick(Menu::Load);
    REQUIRE(second.stage.registry.get<Foe>(second.game.king).health == 6);
    for (int tick = 0; tick < 200; ++tick)
        first.game.tick(botInput(first.game)), second.game.tick(botInput(second.game));
    CHECK(first.checksum() == second.checksum());
}

TEST_CASE("random keys cause no error, and never put the hero inside the ground") {
    Run run;
    test::Dice dice{3};
    Input input;
    for (int tick = 0; tick < 3000; ++tick) {
        if (tick == 1500) run.game.restart(), run.startCutscene();
        if (tick % 20 == 0) input.run = dice.oneIn(3) ? -1 : 1;
        const bool paused = run.game.menu.isOpen();
        run.game.tick({input.run, true, dice.oneIn(25), dice.oneIn(30), dice.oneIn(paused ? 8 : 200), dice.oneIn(99)});
        if (isSolid(cellAt({run.feet().x, run.feet().y - 1}))) FAIL("tick " << tick);
    }
    CHECK(run.stage.errors.empty());
}

} // namespace
} // namespace platformer
