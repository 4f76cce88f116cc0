#include "io/files.hpp"
#include "support/shared.hpp"

#include <kineo/kineo.hpp>

namespace kineo::test {
namespace {

using namespace files;
using namespace std::chrono_literals;

constexpr const char* walkUuid = "0a1b2c3d-0000-4000-8000-00000000abcd";

std::string metaOf(const std::string& uuid) {
    return R"({"uuid":")" + uuid + R"(","type":"animclip"})";
}

TEST_CASE("a ref is a path from the project or from the file, or a UUID", "[io]") {
    const Contents project{{"game/assets/anim/deep/x.esanimator", ""},
                           {"game/assets/anim/deep/near.png", ""},
                           {"game/assets/art/far é.PNG", ""},
                           {"game/assets/art/far é.PNG.meta", metaOf(walkUuid)},
                           {"game/assets/art/a copy.png.meta", metaOf(walkUuid)},
                           {"game/assets/art/unity.meta", "guid: 1"}};
    const Scratch disk{project};
    for (const auto& [ref, found] : std::vector<std::pair<std::string, std::string>>{
             {"near.png", "anim/deep/near.png"},
             {"../../art/far é.png", "art/far é.PNG"},
             {"assets/art/far é.PNG", "art/far é.PNG"},
             {"assets\\anim\\deep\\near.png", "anim/deep/near.png"},
             {"assets/art/not yet.png", "art/not yet.png"},
             {"@uuid:0A1B2C3D-0000-4000-8000-00000000ABCD", "art/far é.PNG"},
             {walkUuid, "art/far é.PNG"},
         }) {
        CAPTURE(ref);
        const std::string from = "game/assets/anim/deep/x.esanimator", path = "game/assets/" + found;
        for (const io::LoadOptions& options : {io::LoadOptions{}, io::LoadOptions{.root = disk / "game"}}) {
            const std::filesystem::path reached = loaded(io::resolveRef(ref, disk / from, options));
            // A file system that ignores letter case finds the file under the ref's own spelling.
            CHECK((reached == disk / path || std::filesystem::equivalent(reached, disk / path)));
        }
        CHECK(io::detail::pathText(loaded(io::resolveRef(ref, from, inArchive(project)))) == path);
    }
    CHECK(io::resolveRef("@uuid:1", "game/assets/x.esanim", inArchive(project)).error().message ==
          "game/assets/x.esanim: no .meta file under 'game/assets' has the UUID '1'; LoadOptions::root says where to "
          "look");
    checkHolds(io::resolveRef(std::string(1025, 'a'), "x").error().message, "1,024 bytes");
}

TEST_CASE("a character has the clips and textures that its controller leads to", "[io]") {
    const Contents contents{{"cat/cat.esanimator", sample("cat-1.esanimator")},
                            {"cat/swipe-1.4.esanim", sample("swipe-1.4.esanim")},
                            {"cat/hero.json", sample("hero.json")}};
    const io::Character cat = loaded(io::loadCharacter("cat/cat.esanimator", inArchive(contents, {.prefix = "p1:"})));
    CHECK(cat.name == "p1:cat");
    CHECK(namesOf(cat.clips) == Names{"p1:hero.json#idle", "p1:hero.json#walk", "p1:swipe-1.4.esanim"});
    CHECK(clipsOf(cat.controller) == Names{"p1:swipe-1.4.esanim", "p1:hero.json#idle", "p1:hero.json#walk", "p1:side"});
    CHECK(namesOf(cat.textures) == Names{"cat/hero.png", "cat/cat.png", "cat/spark.png"});
    CHECK(cat.clips[1].frames.size() == 5);
}

TEST_CASE("a clip ref may lead into a sheet or a folder, and says what is wrong with it", "[io]") {
    const io::LoadOptions options = inArchive({{"c#/hero.json", sample("hero.json")},
                                               {"f/run/0.png", png(1, 1)},
                                               {"f/hop/0.png", png(2, 2)},
                                               {"w.esanim", cellsOf(2)},
                                               {"w.esanim.meta", metaOf(walkUuid)},
                                               {"b.esanimator", controllerOf({"a.esanimator"})},
                                               {"a.esanimator", ""}});
    for (const char* ref : {"c#/hero.json#walk", "f/#hop", "f/run/", "f/run/0.png", walkUuid}) {
        const io::ClipSet set = loaded(io::loadClipRef(ref, "a.esanimator", options));
        CHECK(namesOf(set.clips) == Names{ref});
        CHECK(namesOf(set.textures) == Names{set.clips[0].frames[0].texture});
    }
    CHECK(loaded(io::loadClipRef("fall#2", "a.esanimator", options)).clips.empty());
    for (const auto& [ref, message] :
         {std::pair{"gone.esanim", "gone.esanim: there is no such file"},
          {"c#/hero.json", "c#/hero.json: it holds several clips; name one, as in 'c#/hero.json#idle'"},
          {"c#/hero.json#wlak", "c#/hero.json: unknown clip 'wlak'; did you mean 'walk'?"},
          {"a.esanimator", "'a.esanimator' is this file, which is a reference cycle"},
          {"b.esanimator", "b.esanimator: it holds states, not clips"}}) {
        CHECK(io::parseCharacter(controllerOf({"hop", ref}), "a.esanimator", options).error().message ==
              "a.esanimator: state 's1': " + std::string{message});
    }
    checkHolds(io::parseCharacter(replaced(controllerOf({"hop"}), "s0", "s9"), "a.esanimator").error().message,
               "a.esanimator: unknown initial state 's9'");
}

TEST_CASE("registering is all or nothing", "[io]") {
    Registry registry;
    Systems anim{registry};
    io::ClipSet set = loaded(clipsIn(sample("hero.json")));
    int loads = 0;
    const auto counting = [&](const std::vector<TextureSource>& textures) {
        loads += static_cast<int>(textures.size());
    };
    CHECK_FALSE(io::registerAssets(anim, set, [](const std::vector<TextureSource>&) { return false; }));
    set.clips[1].loopStart = 99;
    checkHolds(io::registerAssets(anim, set, counting).error().message, "clip 'walk'");
    set.clips[1].loopStart = 0;
    CHECK_FALSE(io::registerAssets(anim, io::Character{"hollow", {}, set.clips, set.textures}, counting));
    CHECK(anim.sprites.getClip("idle") == nullptr);
    CHECK(loads == 0);
    CHECK(io::registerAssets(anim, set, counting));
    CHECK(*anim.sprites.getClip("walk") == set.clips[1]);
    CHECK(loads == 1);
}

TEST_CASE("one sheet does not take over the clips of another", "[io]") {
    Registry registry;
    Systems anim{registry};
    const io::ClipSet first = loaded(clipsIn(sample("hero.json")));
    io::ClipSet other = first;
    for (SpriteAnimFrame& frame : other.clips[1].frames) frame.texture = "dog.png";
    CHECK(io::registerAssets(anim, first));
    CHECK(io::registerAssets(anim, first));
    checkHolds(io::registerAssets(anim, other).error().message, "already called 'walk'");
    CHECK(*anim.sprites.getClip("walk") == first.clips[1]);
}

TEST_CASE("one character does not take over the clips of another", "[io]") {
    Registry registry;
    Systems anim{registry};
    const Contents contents{{"cat/cat.esanimator", controllerOf({"idle.esanim"})},
                            {"cat/idle.esanim", cellsOf(2)},
                            {"dog/dog.esanimator", controllerOf({"idle.esanim"})},
                            {"dog/idle.esanim", cellsOf(3)}};
    const auto add = [&](const char* path, const char* prefix) {
        return io::registerAssets(anim, loaded(io::loadCharacter(path, inArchive(contents, {.prefix = prefix}))));
    };
    CHECK(add("cat/cat.esanimator", ""));
    checkHolds(add("dog/dog.esanimator", "").error().message, "another clip is called 'idle.esanim'");
    CHECK(add("dog/dog.esanimator", "dog/"));
    CHECK(anim.sprites.getClip("idle.esanim")->frames.size() == 2);
    CHECK(anim.sprites.getClip("dog/idle.esanim")->frames.size() == 3);
}

TEST_CASE("the player of the corpus loads in one call, and plays", "[io]") {
    const auto assets = sharedPath("corpus/estella/sprite-animation/assets");
    if (!assets) return;
    const io::Character player = loaded(io::loadCharacter(*assets / "animations/player.esanimator"));
    CHECK(player.textures.size() == 8);
    Registry registry;
    Systems anim{registry};
    REQUIRE(io::registerAssets(anim, player));
    const Entity hero = registry.create();
    const Sprite& sprite = registry.emplace<Sprite>(hero);
    registry.emplace<Animator>(hero, Animator{.controller = player.name});
    const auto shows = [&](const char* image) {
        return sprite.texture == Name{io::detail::pathText(*assets / "textures" / image)};
    };
    anim.update(0ms);
    anim.update(400ms);
    CHECK(shows("idle_1.png"));
    anim.animators.setFloat(hero, "speed", 100);
    anim.update(0ms);
    CHECK(shows("walk_0.png"));
}

} // namespace
} // namespace kineo::test
