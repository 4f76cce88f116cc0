#include "support/dice.hpp"
#include "support/world.hpp"

#include <kineo/core/detail/spelling.hpp>

#include <map>

namespace kineo::test {
namespace {

TEST_CASE("A name's hash is fixed") {
    CHECK(Name{}.hash() == 0);
    CHECK(Name{""}.empty());
    CHECK(Name{"a"}.hash() == 0x1e37'79b9'7f4a'7c15);
    CHECK(Name{"art/cat_idle/cat_idle0.png"}.hash() == 0xa3e17367e5c2e59e);
    CHECK(Name{std::string{"walk"}} == Name{"walk"});
    CHECK(Name::fromId(42) == Name{"#42"});
}

TEST_CASE("Short names read back, and random names do not collide") {
    Dice dice{1};
    std::map<Name, std::string> seen;
    int wrong = 0;
    for (int i = 0; i < 5000; ++i) {
        std::string text(static_cast<std::size_t>(dice.below(16)), ' ');
        for (char& letter : text) letter = dice.pick(detail::nameLetters);
        wrong += seen.try_emplace(text, text).first->second != text;
        wrong += text.size() <= 10 && Name{text}.text() != text;
    }
    CHECK(wrong == 0);
    CHECK(Name{"::::::::::"}.text() == "::::::::::");
    CHECK(Name{"longer_than_ten"}.text().size() == 18);
}

TEST_CASE("The error for a misspelt name leads to the typo") {
    const detail::NameBook book;
    const std::vector<std::string> known{"walk", "attack_Heavy_left"};
    for (const char* typo :
         {"attack_Haevy_left", "attack_Heavy_lef", "attack_Heavvy_left", "attack-Heavy_left", "attack_heavy_left"}) {
        CHECK(book.unknown("clip", typo, known) ==
              "unknown clip '" + std::string{typo} + "'; did you mean 'attack_Heavy_left'?");
    }
    CHECK(book.unknown("clip", "swim", known) == "unknown clip 'swim'; known: 'attack_Heavy_left', 'walk'");
    CHECK(book.unknown("clip", "swim", {}) == "unknown clip 'swim'; there are none");
}

TEST_CASE("Two strings with one hash are refused at registration") {
    const char* const first = "220372/walk";
    const char* const second = "271883/walk";
    REQUIRE(Name{first} == Name{second});
    World world;
    CHECK(world.anim.sprites.registerClip(rowClip(first, 1, 1s)));
    CHECK(!world.anim.sprites.registerClip(rowClip(second, 2, 1s)));
    CHECK(world.reported("same hash"));
    CHECK(world.anim.sprites.getClip(first)->frames.size() == 1);
}

TEST_CASE("A result holds a value or an error") {
    const Result<int> good = 3, bad = Error{"no"};
    CHECK((good && *good == 3 && good.error().message.empty()));
    CHECK((!bad && bad.error().message == "no"));
    CHECK((Result<void>{} && !Result<void>{Error{}}));
}

TEST_CASE("Rects overlap only where they share area") {
    CHECK(FloatRect{0, 0, 10, 10}.overlaps({9, 9, 5, 5}));
    CHECK(!FloatRect{0, 0, 10, 10}.overlaps({10, 0, 5, 5}));
    CHECK(!FloatRect{0, 0, 10, 10}.overlaps({5, 5, 0, 0}));
}

} // namespace
} // namespace kineo::test
