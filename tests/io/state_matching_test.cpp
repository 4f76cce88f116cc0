// How a load finds the game's types and textures, when the game has changed or moved since the save.
#include "files.hpp"
#include "saved_scene.hpp"

#include <array>
#include <map>

namespace kineo::test::saved {
namespace {

template <int> struct Stat {
    int value = 0;

    friend void visitFields(const Stat& stat, auto& field) { field("value", stat.value); }
};
using Life = Stat<0>;
using Gold = Stat<1>;
using Mana = Stat<2>;

namespace hunter {
struct Mode {
    int value = 0;
};
} // namespace hunter
namespace prey {
struct Mode {
    int value = 0;
};
} // namespace prey

template <class = long long, class = unsigned char> struct Boxed {};
enum Hand { LeftHand, RightHand };
template <Hand> struct Held {};
struct Shield : Sprite {};

struct Plain {
    Registry registry;
    Systems anim{registry};
    Entity hero = registry.create();

    template <class... Listed> std::string save() { return files::loaded(io::serializeState<Listed...>(anim)).text; }
    template <class... Listed> files::Names load(const std::string& text) {
        return files::loaded(io::restoreState<Listed...>(anim, text)).warnings;
    }

    /// Registers a clip with a frame for each texture.
    void paint(const char* clip, const files::Names& textures) {
        SpriteAnimClip made{.name = clip};
        for (const std::string& texture : textures) made.frames.push_back({.texture = texture, .duration = 1s});
        anim.sprites.registerClip(made);
    }

    Entity statue(Name texture) {
        const Entity made = registry.create();
        registry.emplace<Sprite>(made).texture = texture;
        return made;
    }

    Name textureOf(Entity entity) { return registry.get<Sprite>(entity).texture; }
};

TEST_CASE("A type's name in a file is the same with every compiler") {
    using detail::plainSpelling;
    using detail::PortableName;
    struct Local {};
    CHECK(PortableName<Local>::text() == "Local");
    CHECK(PortableName<prey::Mode>::text() == "kineo::test::saved::prey::Mode");
    CHECK(PortableName<Boxed<>>::text() == "kineo::test::saved::Boxed<int64,uint8>");
    CHECK(PortableName<Held<RightHand>>::text() == "kineo::test::saved::Held<1>");
    CHECK(PortableName<std::array<std::string, 3>>::text() == "std::array<std::string,3>");
    CHECK(PortableName<std::map<int, float>>::text() ==
          "std::map<int32,float,std::less<int32>,std::allocator<std::pair<int32,float>>>");
    for (const char* spelled : {"struct game::`anonymous namespace'::Mode", "game::{anonymous}::Mode",
                                "game::(anonymous namespace)::Mode", "main()::<lambda(int)>::game::Mode"})
        CHECK(plainSpelling(spelled) == "game::Mode");
}

TEST_CASE("Listed components are matched by name, with their tweens, in any order") {
    Plain first, later;
    const Entity hero = first.hero;
    first.registry.emplace<Life>(hero, 30), first.registry.emplace<Gold>(hero, 9999);
    first.registry.emplace<hunter::Mode>(hero, 1), first.registry.emplace<prey::Mode>(hero, 2);
    first.anim.tweens.to(hero, &Life::value, current, 40, 1s);
    const std::string text = first.save<Life, Gold, hunter::Mode, prey::Mode>();

    CHECK(later.load<Mana, prey::Mode, hunter::Mode, Gold, Life>(text).empty());
    later.anim.update(500ms);
    CHECK((later.registry.get<Life>(hero).value == 35 && later.registry.get<Gold>(hero).value == 9999));
    CHECK((later.registry.get<prey::Mode>(hero).value == 2 && !later.registry.has<Mana>(hero)));
}

TEST_CASE("A component is renamed only where both names at one place are left over") {
    Plain first, renamed, dropped;
    const Entity hero = first.hero;
    first.registry.emplace<Life>(hero, 30), first.registry.emplace<Gold>(hero, 9999);
    const std::string text = first.save<Life, Gold>();

    files::Names warnings = renamed.load<Mana, Gold>(text);
    REQUIRE(warnings.size() == 1);
    files::checkHolds(warnings[0], "Stat<0>' is read as 'kineo::test::saved::Stat<2>', which has taken its place");
    CHECK(renamed.registry.get<Mana>(hero).value == 30);

    warnings = dropped.load<Gold, Mana>(text);
    CHECK(warnings ==
          files::Names{"<memory>: game1: it is left out, since 'kineo::test::saved::Stat<0>' is not listed"});
    CHECK((dropped.registry.get<Gold>(hero).value == 9999 && !dropped.registry.has<Mana>(hero)));
}

TEST_CASE("A file of version 1 is matched by name too") {
    Scene<Registry> first, later;
    first.play();
    using Fighter = Scene<Registry>::Fighter;
    CHECK(files::loaded(io::loadState<Life, Fighter>(later.anim, KINEO_TESTS_DIR "/io/states/version1.json"))
              .warnings.empty());
    CHECK((later.registry.get<Fighter>(first.guard).health == 70 && !later.registry.has<Life>(first.guard)));
}

TEST_CASE("Layers and declared tweens are matched by name, in any order") {
    Plain first, later;
    const Entity hero = first.hero;
    first.anim.addLayer<Sword>(), first.anim.addLayer<Shield>();
    later.anim.addLayer<Shield>(), later.anim.addLayer<Sword>();
    first.anim.tweens.declare<int, Life>(), first.anim.tweens.declare<short>();
    later.anim.tweens.declare<short>(), later.anim.tweens.declare<int, Life>();
    for (Plain* game : {&first, &later}) game->paint("swing", {"a.png", "b.png"});
    first.registry.emplace<Sword>(hero), first.registry.emplace<Shield>(hero).zIndex = 7;
    first.registry.emplace<BasicSpriteAnimator<Sword>>(hero).clip = "swing";
    first.registry.emplace<Life>(hero);
    first.registry.emplace<BasicTween<int>>(hero, BasicTween<int>{&Life::value, 0, 90'000, 1s});

    CHECK(later.load<Life>(first.save<Life>()).empty());
    CHECK(later.anim.checksum<Life>() == first.anim.checksum<Life>());
    later.anim.update(1s);
    CHECK((later.registry.get<Sword>(hero).texture == Name{"b.png"} && later.registry.get<Shield>(hero).zIndex == 7));
    CHECK(later.registry.get<Life>(hero).value == 90'000);
}

TEST_CASE("A load never swaps a texture for another of the same file name") {
    Plain first, later;
    first.paint("dog", {"art/dog/sheet.png"});
    if (GENERATE(false, true)) first.paint("cat", {"art/cat/sheet.png"});
    const Entity dog = first.statue("art/dog/sheet.png"), bare = first.statue("sheet.png");
    later.paint("cat", {GENERATE("art/cat/sheet.png", "/opt/art/cat/sheet.png")});
    later.load(first.save());
    CHECK((later.textureOf(dog) == Name{"art/dog/sheet.png"} && later.textureOf(bare) == Name{"sheet.png"}));
}

TEST_CASE("A texture follows the assets that show it to another folder") {
    Plain first, later;
    first.paint("pets", {"C:/old/cat/0.png", "C:/old/dog/0.png", "C:/old/eel/0.png"});
    first.paint("tree", {"C:/old/tree/0.png"});
    later.paint("pets", {"/new/dog/0.png", "/new/cat/0.png"});
    later.paint("oak", {"/new/tree/0.png"});
    const Entity dog = first.statue("C:/old/dog/0.png"), eel = first.statue("C:/old/eel/0.png"),
                 tree = first.statue("C:/old/tree/0.png");
    later.load(first.save());
    CHECK(later.textureOf(dog) == Name{"/new/dog/0.png"});
    CHECK(later.textureOf(eel) == Name{"C:/old/eel/0.png"}); // it is gone, and does not become the cat
    CHECK(later.textureOf(tree) == Name{"/new/tree/0.png"});
}

TEST_CASE("A file of version 1 finds its textures in another folder") {
    Scene<Registry> first, moved{false};
    first.play();
    moved.registerAssets("/opt/game/art/");
    files::loaded(io::loadState<Scene<Registry>::Fighter>(moved.anim, KINEO_TESTS_DIR "/io/states/version1.json"));
    CHECK(moved.registry.get<Sprite>(first.plain).texture == Name{"/opt/game/art/cat/sheet.png"});
    CHECK(moved.registry.get<Sword>(first.cat).texture == Name{"/opt/game/art/cat/sheet.png"});
}

} // namespace
} // namespace kineo::test::saved
