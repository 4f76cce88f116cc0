#include "support/catch.hpp"
#include "topdown/game.hpp"

#include <set>

namespace topdown {
namespace {

struct Outing {
    Registry registry;
    Systems anim{registry};
    io::Watcher watcher{anim};
    Game game{anim, watcher};

    Outing() {
        anim.onError([](const Error& error) { FAIL_CHECK(error.message); });
        REQUIRE(game.start());
    }

    void play(int ticks, const Input& input) {
        while (ticks-- > 0) REQUIRE(game.tick(input));
    }

    std::string sheetOf(Name clip) const {
        return std::string{anim.textOf(anim.sprites.getClip(clip)->frames[0].texture)};
    }
};

TEST_CASE("Top-down: the bot wins both levels, and each has its own art under the same names") {
    Outing outing;
    std::vector<std::string> sheets;
    for (int tick = 0; tick < 2400 && sheets.size() < 3; ++tick) {
        if (sheets.size() == outing.game.level) sheets.push_back(outing.sheetOf("weak/walk"));
        outing.play(1, botInput(outing.game, tick));
    }
    REQUIRE(sheets.size() == 3);
    CHECK(sheets[0].ends_with("wood.png"));
    CHECK(sheets[1].ends_with("tundra.png"));
    CHECK(sheets[2] == sheets[0]);
    CHECK(outing.game.beaten > 20);
}

TEST_CASE("Top-down: each armour shows the body's frame, in eight directions") {
    Outing outing;
    std::set<std::pair<int, bool>> views;
    for (int turn = 0; turn < 9; ++turn) {
        const int x = turn % 3 - 1, y = turn / 3 - 1;
        const Vec2 heading{static_cast<float>(x), static_cast<float>(y)};
        outing.play(1, {.heading = heading, .changeArmour = true});
        outing.play(10, {.heading = heading});
        const Sprite &body = outing.registry.get<Sprite>(outing.game.hero),
                     &worn = outing.registry.get<Sprite>(outing.game.armour);
        CHECK(worn.rect.left == body.rect.left);
        CHECK(worn.rect.top == body.rect.top + 120 * ((turn + 1) % 3 + 1));
        views.emplace(body.rect.top, body.flipX);
    }
    CHECK(views.size() == 8);
}

TEST_CASE("Top-down: a hero who stands still is beaten, and the level starts again") {
    Outing outing;
    int least = fullHealth;
    for (int tick = 0; tick < 1500 && (least > 0 || outing.game.health == 0); ++tick) {
        outing.play(1, {.heading = tick < 40 ? Vec2{1, 0} : Vec2{}});
        least = std::min(least, outing.game.health);
    }
    CHECK(least == 0);
    CHECK(outing.game.health == fullHealth);
    CHECK(outing.game.level == 0);
}

} // namespace
} // namespace topdown
