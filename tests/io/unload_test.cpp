// Taking loaded files away again, with their textures.
#include "io/files.hpp"
#include "support/world.hpp"

#include <kineo/skeleton.hpp>

#include <set>

namespace kineo::test {
namespace {

using namespace files;

struct Levels : World {
    struct Store : std::set<std::string> {
        void load(const std::vector<TextureSource>& sources) {
            for (const TextureSource& source : sources) insert(source.name);
        }
        void remove(const std::string& name) { erase(name); }
    } store;

    /// The file names of the textures.
    Names textures() const {
        Names names;
        for (const std::string& name : store) names.emplace_back(detail::fileNameOf(name));
        return names;
    }

    bool holds(Name clip) const { return anim.sprites.getClip(clip) != nullptr; }
};

io::ClipSet setShowing(const std::string& clip, const std::string& texture) {
    return {{{clip, {{.texture = texture, .duration = 1s}}}}, {{texture}}};
}

TEST_CASE("a set's textures go when their last user does", "[io]") {
    Levels game;
    const io::ClipSet cave = setShowing("idle", "cave"), torch{setShowing("torch", "cave").clips};
    REQUIRE((io::registerAssets(game.anim, cave, game.store) && io::registerAssets(game.anim, torch, game.store)));
    CHECK(io::unregisterAssets(game.anim, cave, game.store));
    CHECK((!game.holds("idle") && game.textures() == Names{"cave"}));
    CHECK(io::unregisterAssets(game.anim, torch, game.store));
    CHECK((game.store.empty() && game.errors.empty()));

    game.anim.timelines.registerTimeline("intro", {1s, {}, {AnimFramesTrack{.frames = {{.texture = "cave"}}}}});
    REQUIRE(io::registerAssets(game.anim, cave, game.store));
    CHECK((io::unregisterAssets(game.anim, cave, game.store) && game.textures() == Names{"cave"}));
}

TEST_CASE("unregistering a set never takes another's asset of the same name", "[io]") {
    Levels game;
    const io::ClipSet cave = setShowing("idle", "cave"), forest = setShowing("idle", "forest");
    REQUIRE((io::registerAssets(game.anim, cave, game.store) && io::unregisterAssets(game.anim, cave, game.store)));
    REQUIRE(io::registerAssets(game.anim, forest, game.store));
    CHECK(!io::unregisterAssets(game.anim, cave, game.store));
    CHECK((game.holds("idle") && game.textures() == Names{"forest"}));
    CHECK(game.errors == Names{"unregisterAssets: clip 'idle' is not registered, or another has taken its name"});
    CHECK(io::unregisterAssets(game.anim, forest, [](const std::vector<TextureSource>&) {}));
}

Contents twoCharacters() {
    return {{"bat.esanimator", controllerOf({"fly.esanim", "die.esanim"})},
            {"rat.esanimator", controllerOf({"run.esanim", "die.esanim"})},
            {"fly.esanim", cellsOf(1, "bat.png")},
            {"run.esanim", cellsOf(1, "rat.png")},
            {"die.esanim", cellsOf(1, "puff.png")},
            {"crane_ske.json", bytesOf(KINEO_TESTS_DIR "/skeleton/samples/crane_ske.json")},
            {"crane_tex.json", bytesOf(KINEO_TESTS_DIR "/skeleton/samples/crane_tex.json")}};
}

TEST_CASE("characters and rigs are unregistered, and a shared clip goes with the last", "[io]") {
    Levels game;
    const io::LoadOptions options = inArchive(twoCharacters());
    const io::Character bat = loaded(io::loadCharacter("bat.esanimator", options)),
                        rat = loaded(io::loadCharacter("rat.esanimator", options));
    const io::RigSet crane = loaded(io::loadRigs("crane_ske.json", options));
    REQUIRE((io::registerAssets(game.anim, bat, game.store) && io::registerAssets(game.anim, rat, game.store) &&
             io::registerAssets(game.anim, crane, game.store)));
    CHECK(io::unregisterAssets(game.anim, bat, game.store));
    CHECK((!game.anim.animators.getController("bat") && !game.holds("fly.esanim") && game.holds("die.esanim")));
    CHECK(game.textures() == Names{"crane_tex.png", "puff.png", "rat.png"});
    CHECK((io::unregisterAssets(game.anim, rat, game.store) && io::unregisterAssets(game.anim, crane, game.store)));
    CHECK((game.store.empty() && !game.holds("die.esanim") && !addSkeletons(game.anim).getRig("lamp")));
    CHECK((!io::unregisterAssets(game.anim, rat, game.store) && !io::unregisterAssets(game.anim, crane, game.store)));
    CHECK(game.errors.size() == 2);
}

TEST_CASE("a file that is no longer watched takes away all that only it has brought", "[io]") {
    Levels game;
    const Scratch disk{twoCharacters()};
    disk.write("all.esfsm", R"({"initial":"a","states":[{"name":"a"}]})");
    io::Watcher watcher{game.anim, game.store};
    for (const char* file : {"bat.esanimator", "rat.esanimator", "crane_ske.json", "all.esfsm"})
        REQUIRE(watcher.watch(disk / file));
    REQUIRE(watcher.watch(disk / "bat.esanimator", {.prefix = "big/"}));
    disk.write("fly.esanim", cellsOf(2, "new.png"));
    CHECK(watcher.poll().size() == 2);

    CHECK(watcher.unwatch(disk / "bat.esanimator", "big/"));
    CHECK((!game.holds("big/fly.esanim") && game.holds("fly.esanim")));
    CHECK(watcher.unwatch(disk / "bat.esanimator"));
    CHECK(game.textures() == Names{"crane_tex.png", "puff.png", "rat.png"});
    disk.write("fly.esanim", cellsOf(3));
    CHECK((watcher.poll().empty() && !game.holds("fly.esanim") && game.holds("die.esanim")));
    for (const char* file : {"rat.esanimator", "crane_ske.json", "all.esfsm"}) CHECK(watcher.unwatch(disk / file));
    CHECK((game.store.empty() && !game.anim.machines.getMachine("all") && !addSkeletons(game.anim).getRig("crane")));
    CHECK(game.errors.empty());
    CHECK((!watcher.unwatch(disk / "rat.esanimator") && game.reported("rat.esanimator' is not watched")));
}

TEST_CASE("unwatching frees a name for the file that waits for it, even from a handler", "[io]") {
    Levels game;
    const Scratch disk{{{"cave/idle.esanim", cellsOf(1, "a.png")}, {"wood/idle.esanim", cellsOf(2, "b.png")}}};
    io::Watcher watcher{game.anim, game.store};
    REQUIRE((watcher.watch(disk / "cave/idle.esanim") && !watcher.watch(disk / "wood/idle.esanim")));
    game.anim.onError([&](const Error&) { watcher.unwatch(disk / "cave/idle.esanim"); });
    disk.write("cave/idle.esanim", "{");
    CHECK(watcher.poll().size() == 2);
    CHECK((game.anim.sprites.getClip("idle")->frames.size() == 2 && game.textures() == Names{"b.png"}));
}

TEST_CASE("a state file keeps the time of an entity whose clip has gone", "[io]") {
    Levels game, later;
    const SpriteAnimClip walk = rowClip("cave/long walk", 8, 100ms);
    game.anim.sprites.registerClip(walk);
    const TestEntity bat = game.spawn(SpriteAnimator{.clip = walk.name});
    game.anim.update(250ms);
    game.anim.sprites.unregisterClip(walk.name);
    later.anim.sprites.registerClip(walk);
    REQUIRE(io::restoreState(later.anim, loaded(io::serializeState(game.anim)).text));
    later.anim.update(100ms);
    CHECK(later.cell(bat) == 3);
}

} // namespace
} // namespace kineo::test
