#include "io/files.hpp"

#include <kineo/kineo.hpp>

namespace kineo::test {
namespace {

using namespace files;

struct Studio {
    struct Store {
        Result<void> load(const std::vector<TextureSource>& textures) {
            if (refuses) return Error{"out of memory"};
            last = textures;
            ++loads;
            return {};
        }

        std::vector<TextureSource> last;
        int loads = 0;
        bool refuses = false;
    };

    explicit Studio(const Contents& contents) : disk{contents} {
        anim.onError([this](const Error& error) { errors.push_back(error.message); });
    }

    /// Writes a file, and gives what the next poll tells. One more poll must find nothing.
    std::vector<io::Reload> save(const std::string& name, const std::string& bytes) {
        disk.write(name, bytes);
        std::vector<io::Reload> reloads = watcher.poll();
        CHECK(watcher.poll().empty());
        return reloads;
    }

    std::size_t framesOf(Name clip) const {
        const SpriteAnimClip* found = anim.sprites.getClip(clip);
        return found ? found->frames.size() : 0;
    }

    Scratch disk;
    Registry registry;
    Systems anim{registry};
    Store store;
    io::Watcher watcher{anim, store};
    Names errors;
};

TEST_CASE("a 4-frame clip saved as empty, then half, then 6 frames plays 4, 4, 6", "[io]") {
    Studio studio{{{"walk.esanim", cellsOf(4)}}};
    REQUIRE(studio.watcher.watch(studio.disk / "walk.esanim"));
    REQUIRE(studio.watcher.watch(studio.disk / "./walk.esanim"));
    CHECK(studio.watcher.poll().empty());

    CHECK(studio.save("walk.esanim", "").at(0).error);
    CHECK(studio.save("walk.esanim", " ").empty());
    CHECK(studio.framesOf("walk") == 4);
    CHECK(studio.errors == Names{studio.disk.text("walk.esanim") + ": it is empty"});
    CHECK(studio.save("walk.esanim", cellsOf(6).substr(0, 70)).at(0).error);
    CHECK(studio.framesOf("walk") == 4);
    const std::vector<io::Reload> mended = studio.save("walk.esanim", cellsOf(6));
    REQUIRE(mended.size() == 1);
    CHECK_FALSE(mended[0].error);
    CHECK(studio.framesOf("walk") == 6);
    CHECK(studio.errors.size() == 2);
}

TEST_CASE("a change that leaves the size and the time as they were is noticed", "[io]") {
    Studio studio{{{"walk.esanim", cellsOf(1)}}};
    const auto path = studio.disk / "walk.esanim";
    const auto time = std::filesystem::last_write_time(path) - std::chrono::hours{GENERATE(0, 1000)};
    std::filesystem::last_write_time(path, time);
    REQUIRE(studio.watcher.watch(path));
    studio.disk.write("walk.esanim", replaced(cellsOf(1), "\"cell\":1", "\"cell\":0"));
    std::filesystem::last_write_time(path, time);
    CHECK(studio.watcher.poll().size() == 1);
    CHECK(leftsOf(*studio.anim.sprites.getClip("walk")) == Numbers{0});
}

TEST_CASE("a character follows its controller, its clips and its textures", "[io]") {
    Studio studio{
        {{"cat.esanimator", controllerOf({"a.esanim"})}, {"a.esanim", cellsOf(2)}, {"sheet.png", png(64, 32)}}};
    REQUIRE(studio.watcher.watch(studio.disk / "cat.esanimator"));
    studio.save("a.esanim", cellsOf(3));
    CHECK(studio.framesOf("a.esanim") == 3);
    CHECK(studio.save("unrelated.esanim", cellsOf(3)).empty());

    const int loads = studio.store.loads;
    checkHolds(studio.save("sheet.png", png(96, 32).substr(0, 40)).at(0).error->message, "cut short");
    CHECK(studio.store.loads == loads);
    checkHolds(studio.save("sheet.png", png(96, 32)).at(0).warnings.at(0), "the image is 96 x 32");
    CHECK(studio.store.last.at(0).width == 96);

    CHECK(studio.save("cat.esanimator", controllerOf({"a.esanim", "@uuid:b"})).at(0).error);
    CHECK(studio.anim.animators.getController("cat")->states.size() == 1);
    checkHolds(studio.save("b.esanim.meta", R"({"uuid":"b"})").at(0).error->message, "b.esanim: there is no such file");
    studio.save("b.esanim", cellsOf(5));
    CHECK(studio.anim.animators.getController("cat")->states.size() == 2);
    CHECK(studio.framesOf("@uuid:b") == 5);

    studio.store.refuses = true;
    checkHolds(studio.save("b.esanim", cellsOf(7)).at(0).error->message, "cat.esanimator: out of memory");
    CHECK(studio.framesOf("@uuid:b") == 5);
}

TEST_CASE("a folder is followed as frames come and go, from before it exists", "[io]") {
    Studio studio{{}};
    CHECK_FALSE(studio.watcher.watch(studio.disk / "cat", {.prefix = "cat/"}));
    CHECK(studio.watcher.poll().empty());
    studio.save("cat/run/0.png", png(4, 4));
    studio.save("cat/run/1.png", png(4, 4));
    CHECK(studio.framesOf("cat/run") == 2);
    std::filesystem::remove(studio.disk / "cat/run/0.png");
    studio.watcher.poll();
    CHECK(studio.framesOf("cat/run") == 1);
    CHECK(studio.errors.empty());
}

TEST_CASE("a watched file takes over no clip of another, at first or after a change", "[io]") {
    const auto sheet = [](const Names& frames) { return sheetOf(frames, "", ""); };
    Studio studio{{{"cat.json", sheet({"idle0", "purr0"})}, {"dog.json", sheet({"idle0", "idle1"})}}};
    REQUIRE(studio.watcher.watch(studio.disk / "cat.json"));
    checkHolds(studio.watcher.watch(studio.disk / "dog.json").error().message, "already called 'idle'");
    CHECK(studio.framesOf("idle") == 1);
    CHECK_FALSE(studio.save("dog.json", sheet({"bark0"})).at(0).error);
    checkHolds(studio.save("dog.json", sheet({"bark0", "purr0", "purr1"})).at(0).error->message, "'purr'");
    CHECK(studio.framesOf("purr") == 1);

    // A file may give its own clips other art, and a name that it gives up is free.
    CHECK(studio.save("cat.json", sheetOf({"idle0", "idle1", "idle2"}, R"("image":"new.png")", "")).size() == 2);
    CHECK(studio.framesOf("idle") == 3);
    CHECK(studio.framesOf("purr") == 2);
}

TEST_CASE("a character that gains a ref takes over no other clip", "[io]") {
    Studio studio{{{"cat/cat.esanimator", controllerOf({"a.esanim"})},
                   {"cat/a.esanim", cellsOf(1)},
                   {"dog/dog.esanimator", controllerOf({"hop"})},
                   {"dog/a.esanim", cellsOf(2)}}};
    REQUIRE(studio.watcher.watch(studio.disk / "cat/cat.esanimator"));
    REQUIRE(studio.watcher.watch(studio.disk / "dog/dog.esanimator"));
    checkHolds(studio.save("dog/dog.esanimator", controllerOf({"a.esanim"})).at(0).error->message,
               "another clip is called");
    CHECK(studio.framesOf("a.esanim") == 1);
}

TEST_CASE("each refusal by the systems is told, with its cause", "[io]") {
    const auto machine = [](const std::string& action) {
        return R"({"initial":"a","states":[{"name":"a","onEnter":")" + action + "\"}]}";
    };
    Studio studio{{{"m.esfsm", machine("first")}}};
    checkHolds(studio.watcher.watch(studio.disk / "m.esfsm").error().message, "unknown action 'first'");
    checkHolds(studio.save("m.esfsm", machine("second")).at(0).error->message, "unknown action 'second'");
    CHECK(studio.save("m.esfsm", machine("second") + ' ').size() == 1);
    CHECK(studio.errors.size() == 3);
}

TEST_CASE("the refs of timelines and state machines are followed", "[io]") {
    Studio studio{{{"t.estimeline", R"({"duration":1,"tracks":[{"type":"spriteAnim","clip":"a.esanim"},
                        {"type":"spriteAnim","clip":"later.esanim"},{"type":"spriteAnim","clip":"hop"},
                        {"type":"animFrames","animFrames":[{"texture":"art/f.png"}]}]})"},
                   {"m.esfsm",
                    R"({"initial":"a","states":[{"name":"a","onEnter":{"name":"spriteAnim.play","arg":"b.esanim"}}]})"},
                   {"a.esanim", cellsOf(2)},
                   {"b.esanim", cellsOf(1)},
                   {"art/f.png", png(4, 4)}}};
    REQUIRE(studio.watcher.watch(studio.disk / "t.estimeline", {.prefix = "p/"}));
    CHECK(std::get<SpriteAnimTrack>(studio.anim.timelines.getTimeline("p/t")->tracks.at(0)).clip == "p/a.esanim");
    checkHolds(studio.save("a.esanim", cellsOf(3)).at(0).warnings.at(0), "later.esanim: there is no such file");
    CHECK(studio.framesOf("p/a.esanim") == 3);
    CHECK(studio.save("later.esanim", cellsOf(4)).at(0).warnings.empty());
    CHECK(studio.framesOf("p/later.esanim") == 4);
    studio.save("art/f.png", png(8, 4));
    CHECK(studio.store.last.back() == TextureSource{"art/f.png", studio.disk.text("art/f.png"), 8, 4});
    CHECK(studio.save("a.esanim", "{").at(0).error);
    CHECK(studio.framesOf("p/a.esanim") == 3);

    REQUIRE(studio.watcher.watch(studio.disk / "m.esfsm"));
    studio.save("b.esanim", cellsOf(5));
    CHECK(studio.framesOf("b.esanim") == 5);
}

TEST_CASE("a UUID is found again after its file has moved", "[io]") {
    Studio studio{{{"a.esanim", cellsOf(1, "@uuid:1")}, {"old.png", png(64, 32)}, {"old.png.meta", R"({"uuid":"1"})"}}};
    REQUIRE(studio.watcher.watch(studio.disk / "a.esanim", {.root = studio.disk / ""}));
    for (const std::string end : {".png", ".png.meta"})
        std::filesystem::rename(studio.disk / ("old" + end), studio.disk / ("new" + end));
    CHECK_FALSE(studio.watcher.poll().at(0).error);
    CHECK(studio.store.last.at(0).path == studio.disk.text("new.png"));
}

TEST_CASE("strips, atlases and tilesets are reloaded with their images", "[io]") {
    Studio studio{{{"run.png", png(32, 16)}, {"pack.atlas", sample("new.atlas")}, {"water.tsj", sample("water.tsj")}}};
    REQUIRE(studio.watcher.watch(studio.disk / "run.png", {.grid = {.cellWidth = 16}}));
    REQUIRE(studio.watcher.watch(studio.disk / "pack.atlas"));
    REQUIRE(studio.watcher.watch(studio.disk / "water.tsj"));
    studio.save("run.png", png(48, 16));
    CHECK(studio.framesOf("run") == 3);
    studio.save("pack.atlas", sample("new.atlas") + "hop2\nbounds:0,0,1,1\n");
    CHECK(studio.framesOf("hop") == 3);
    studio.save("img/water.png", png(21, 80));
    CHECK(leftsOf(*studio.anim.sprites.getClip("sea/1")) == Numbers{1, 11});
}

TEST_CASE("timelines and state machines are reloaded too", "[io]") {
    const std::string machine = R"({"initial":"a","states":[{"name":"a"}]})";
    Studio studio{{{"intro.ESTIMELINE", R"({"duration":1,"tracks":[]})"}, {"guard.esfsm", machine}}};
    REQUIRE(studio.watcher.watch(studio.disk / "intro.ESTIMELINE"));
    REQUIRE(studio.watcher.watch(studio.disk / "guard.esfsm"));
    checkHolds(studio.save("intro.ESTIMELINE", R"({"duration":2,"tracks":[{"type":"fog"}]})").at(0).warnings.at(0),
               "'fog'");
    CHECK(studio.anim.timelines.getTimeline("intro")->duration == Time{2.0});
    studio.save("guard.esfsm", replaced(machine, "}]", R"(},{"name":"b"}])"));
    CHECK(studio.save("guard.esfsm", replaced(machine, "\"a\"", "\"c\"")).at(0).error);
    CHECK(studio.anim.machines.getMachine("guard")->states.size() == 2);
    CHECK(studio.errors.size() == 1);
}

} // namespace
} // namespace kineo::test
