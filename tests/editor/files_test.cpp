#include "editor/documents/graph_layout.hpp"
#include "editor/documents/recent_files.hpp"
#include "editor/fixtures.hpp"
#include "support/shared.hpp"

#include <kineo/io/character.hpp>
#include <kineo/io/clips.hpp>

namespace kineo::test {
namespace {

io::ClipSet loadedClips(const Path& file) {
    const Result<io::ClipSet> set = io::loadClips(file);
    REQUIRE(set.error().message.empty());
    for (const TextureSource& texture : set->textures) CHECK(isFile(pathOf(texture.path)));
    return *set;
}

TEST_CASE("an image becomes a clip that the library loads, wherever it is saved") {
    const Scratch folder;
    const auto document = openAs<ClipDocument>(BlockSheet{}.save(folder / "my art/h\xc3\xa9ros.PNG"));
    CHECK(document->name() == "h\xc3\xa9ros.PNG");
    CHECK_FALSE(document->modified());
    addCells(*document, 1, 3);
    CHECK(document->modified());
    for (const char* name : {"my art/a.esanim", "clips/deep/b.esanim", "c.esanim"}) {
        REQUIRE(document->saveAs(folder / name));
        CHECK_FALSE(document->modified());
        CHECK(loadedClips(folder / name).clips.at(0).frames.at(0).rect == IntRect{16, 0, 16, 16});
    }
    CHECK(document->name() == "c.esanim");

    SECTION("also after undoing past a save") {
        REQUIRE(document->undo());
        CHECK(document->modified());
        addCells(*document, 0, 0);
        REQUIRE(document->saveAs(document->path()));
        CHECK(loadedClips(folder / "c.esanim").clips.at(0).frames.size() == 1);
    }
    SECTION("and so does a second clip on its sheet") {
        const auto second = newClipLike(*document);
        CHECK(second->path() == folder / "clip.esanim");
        addCells(*second, 2, 2);
        REQUIRE(second->saveAs(second->path()));
        CHECK(loadedClips(second->path()).clips.at(0).frames.at(0).rect.left == 32);
    }
}

TEST_CASE("a controller's references lead to the same clips from a new folder") {
    const Scratch folder;
    const auto clip = openAs<ClipDocument>(BlockSheet{}.save(folder / "art/sheet.png"));
    addCells(*clip, 0, 1);
    REQUIRE(clip->saveAs(folder / "art/walk.esanim"));
    const Path sheet = folder.write(
        "art/sheet.json",
        R"({"frames": {"wave": {"frame": {"x": 0, "y": 0, "w": 16, "h": 16}}}, "meta": {"image": "sheet.png"}})");

    const auto controller = newController(folder / "art/");
    for (const std::string& ref :
         {controller->refTo(clip->path()), clipRefsIn(*controller, sheet)->at(0), std::string{"hop"}}) {
        const AnimatorState state{.name = clipName(*controller, ref), .motion = AnimatorClip{ref}};
        REQUIRE(controller->edit("Add", [&](Controller& data) { return addState(data, {}, state); }));
    }
    REQUIRE(controller->saveAs(folder / "game/hero.esanimator"));
    const Result<io::Character> hero = io::loadCharacter(folder / "game/hero.esanimator");
    REQUIRE(hero.error().message.empty());
    CHECK(namesOf(hero->controller.states) == std::vector<std::string>{"walk", "wave", "hop"});
    CHECK(clipsOf(hero->controller) == std::vector<std::string>{"../art/walk.esanim", "../art/sheet.json#wave", "hop"});
    CHECK(hero->clips.size() == 2);
}

TEST_CASE("a save keeps keys that the editor does not know") {
    const Scratch folder;
    const auto clip = openAs<ClipDocument>(folder.write(
        "a.esanim", R"({"kept1": [1], "sheet": {"texture": "@uuid:25e16a82-b500-46c3-8276-36d5f4a0eb15", "kept2": 2},
        "frames": [{"cell": 0, "kept3": 3}, {"cell": 1}], "events": [{"frame": 0, "name": "e", "data": {"kept4": 4}, "kept5": 5}]})"));
    REQUIRE(clip->edit("Reverse", reverseAll));
    REQUIRE(clip->saveAs(folder / "a.esanim"));

    const auto controller = openAs<ControllerDocument>(folder.write("b.esanimator", R"({"kept6": 6, "initialState": "a",
        "parameters": [{"name": "p", "type": "bool", "kept7": 7}], "states": [{"name": "a", "kept8": 8,
        "transitions": [{"to": "a", "kept9": 9, "conditions": [{"param": "p", "op": "true", "kept0": 0}]}]}]})"));
    CHECK_FALSE(controller->modified());
    REQUIRE(controller->edit("Rename", [](Controller& data) { return renameState(data, {{}, 0}, "b"); }));
    REQUIRE(controller->edit("Move", [](Controller& data) { return moveNode(data, {}, {30, 40}); }));
    REQUIRE(controller->saveAs(folder / "b.esanimator"));

    const std::string saved = folder.read("a.esanim") + folder.read("b.esanimator");
    for (int key = 0; key < 10; ++key) CHECK(saved.find("\"kept" + std::to_string(key)) != std::string::npos);
    CHECK(saved.find("@uuid:25e16a82") != std::string::npos);
    CHECK(anyStatePlace(openAs<ControllerDocument>(folder / "b.esanimator")->data().extra) == Vec2{30, 40});
}

TEST_CASE("a file that won't open says which it is") {
    const Scratch folder;
    for (const Path& file : {folder / "missing.esanim", folder.write("cut.esanim", R"({"frames": [)"),
                             folder.write("empty.esanimator", ""), folder.write("text.png", "no picture"),
                             folder.write("other.json", "{}"), folder.write("text.aseprite", "no")}) {
        CHECK(openFile(file).error().message.find(textOf(file.filename())) != std::string::npos);
    }
}

TEST_CASE("a save that fails leaves the document unsaved, and one by another program is noticed") {
    const Scratch folder;
    ClipDocument document{sampleClip(), folder / "a.esanim", "New clip"};
    addCells(document, 0, 0);
    CHECK_FALSE(document.saveAs(folder.write("file", "") / "a.esanim"));
    CHECK((document.modified() && !document.onDisk() && document.path() == folder / "a.esanim"));

    REQUIRE(document.saveAs(document.path()));
    CHECK_FALSE(document.changedOnDisk());
    folder.write("a.esanim", folder.read("a.esanim") + '\n');
    CHECK(document.changedOnDisk());
}

TEST_CASE("work in progress can be saved and opened again") {
    const Scratch folder;
    ClipDocument noFrames{createAnimClip("sheet.png", 8, 8, 8, 8), folder / "a.esanim"};
    const auto noStates = newController(folder / "");
    for (Document* document : std::initializer_list<Document*>{&noFrames, noStates.get()}) {
        REQUIRE(document->saveAs(document->path()));
        CHECK(openFile(document->path()).error().message.empty());
    }
}

/// Saves each clip of a sheet, and checks that the library then loads what it did from the sheet.
void checkImport(const Path& sheet) {
    INFO(textOf(sheet));
    const Scratch folder;
    const Result<io::ClipSet> original = io::loadClips(sheet, everyFormat());
    const Result<Opened> opened = openFile(sheet);
    REQUIRE((original && opened && opened->documents.size() == original->clips.size()));
    const std::vector<std::string> listed = openableExtensions();
    CHECK((isFolder(sheet) || std::count(listed.begin(), listed.end(), extensionOf(sheet)) == 1));
    for (int index = 0; index < std::min<int>(count(original->clips), 4); ++index) {
        REQUIRE(at(opened->documents, index)->saveAs(folder / "clip.esanim"));
        SpriteAnimClip before = at(original->clips, index), after = io::loadClips(folder / "clip.esanim")->clips.at(0);
        CHECK(isFile(pathOf(after.frames[0].texture)) == (isFile(pathOf(before.frames[0].texture))));
        for (SpriteAnimClip* clip : {&before, &after}) {
            clip->name.clear();
            for (SpriteAnimFrame& frame : clip->frames) {
                frame.texture.clear();
                if (frame.sourceSize ==
                    Vec2{static_cast<float>(frame.rect.width), static_cast<float>(frame.rect.height)})
                    frame.sourceSize = {};
            }
        }
        CHECK((before == after));
    }
}

TEST_CASE("an imported sheet is saved without loss") {
    const Path cat = Path{KINEO_EXAMPLES_DIR} / "art/cat.json";
    checkImport(cat);
    CHECK(cellsOf(openAs<ClipDocument>(cat)->data()) == std::vector{0, 1, 2, 3, 4, 5});

    const Scratch folder;
    for (const char* name : {"run/run_1.png", "run/run_2.png"}) BlockSheet{}.save(folder / name);
    checkImport(folder / "run/");
}

TEST_CASE("atlases and tilesets are imported, and offer their clips to a graph") {
    const Scratch folder;
    BlockSheet{.margin = 1, .spacing = 2}.save(folder / "s.png");
    std::vector<Path> sheets{
        folder.write("a.atlas", "s.png\nsize:72,18\nrun\nindex:0\nbounds:1,1,12,16\noffsets:2,0,16,16\nrotate:90\n"
                                "run\nindex:1\nbounds:19,1,16,16\n"),
        folder.write("t.tsj", R"({"type": "tileset", "name": "t", "image": "s.png", "imagewidth": 72, "imageheight": 18,
            "tilewidth": 16, "tileheight": 16, "margin": 1, "spacing": 2, "tilecount": 4, "columns": 4,
            "tiles": [{"id": 1, "animation": [{"tileid": 3, "duration": 50}, {"tileid": 1, "duration": 100}]}]})")};
#ifdef KINEO_EDITOR_READS_XML
    sheets.push_back(folder.write("s.xml", R"(<TextureAtlas imagePath="s.png">
        <SubTexture name="hop0" x="0" y="0" width="0" height="0" frameWidth="16" frameHeight="16"/>
        <SubTexture name="hop1" x="1" y="1" width="16" height="8" rotated="true" pivotX="4" pivotY="8"/>
        </TextureAtlas>)"));
    sheets.push_back(folder.write("t.tsx", R"(<tileset name="t" tilewidth="16" tileheight="16" margin="1" spacing="2">
        <image source="s.png" width="72" height="18"/>
        <tile id="0"><animation><frame tileid="0" duration="80"/><frame tileid="2" duration="0"/></animation></tile>
        </tileset>)"));
#endif
    const auto graph = newController(folder / "");
    for (const Path& sheet : sheets) {
        checkImport(sheet);
        const Result<std::unique_ptr<ClipDocument>> clip = openReferredClip(*graph, clipRefsIn(*graph, sheet)->at(0));
        CHECK((clip && (*clip)->data().frames.size() == 2));
    }
    CHECK(openAs<ClipDocument>(sheets[0])->data().frames.at(0).anticlockwise);
    CHECK(cellsOf(openAs<ClipDocument>(sheets[1])->data()) == std::vector{3, 1});
}

TEST_CASE("a move, an angle, a fade and carried time outlast other edits and a save") {
    const Scratch folder;
    ClipDocument clip{sampleClip(), folder / "a.esanim"};
    REQUIRE(clip.edit("Point", [](Clip& data) {
        return updateFrame(data, 0, {.cell = 0, .points = {{.name = "hand", .position = {3, 4}, .angle = -45}}});
    }));
    REQUIRE(clip.edit("Move", [](Clip& data) { return setMove(data, {0, 1}, {2.5f, -1}); }));
    REQUIRE(clip.edit("Share", [](Clip& data) { return shareBoxes(data, 0, allFrames(data), Namesakes::Keep); }));
    REQUIRE(clip.edit("Reverse", reverseAll));
    REQUIRE(clip.saveAs(folder / "b.esanim"));
    const Clip saved = openAs<ClipDocument>(folder / "b.esanim")->data();
    CHECK((saved.frames[3].move == Vec2{2.5f, -1} && saved.frames[1].move == Vec2{}));
    CHECK(saved.frames[0].points.at(0).angle == -45);

    ControllerDocument controller{sampleController(), folder / "a.esanimator"};
    AnimatorTransition landing = controller.data().states[1].transitions[0];
    landing.fade = 0.15;
    landing.carryTime = !landing.carryTime;
    REQUIRE(controller.edit("Fade", [&](Controller& data) { return updateTransition(data, {{}, 1}, 0, landing); }));
    REQUIRE(controller.edit("Rename", [](Controller& data) { return renameState(data, {{}, 0}, "floor"); }));
    REQUIRE(controller.saveAs(folder / "b.esanimator"));
    landing.to = "floor";
    CHECK((openAs<ControllerDocument>(folder / "b.esanimator")->data().states[1].transitions[0] == landing));
}

TEST_CASE("real sheets are saved without loss") {
    const auto corpus = sharedPath("corpus");
    if (!corpus) return;
    for (const char* name :
         {"aseprite/demo_character.aseprite", "aseprite/layers_and_tags.aseprite", "aseprite-json/people_slices.json",
          "texturepacker/test-trim-rotation.json", "more/MultipleTrimmedPageAtlasMap.atlas", "more/libgdx-packed.atlas",
          "more/martianrun.txt", "more/individual_images.tsj", "more/tileset1.8.tsj"})
        checkImport(*corpus / name);
#ifdef KINEO_EDITOR_READS_XML
    for (const char* name : {"character_zombie_atlas.starling-xml", "particlePicked.xml", "masamune.tsx"})
        checkImport(*corpus / "more" / name);
#endif
}

TEST_CASE("a state opens its clip, whatever holds it") {
    const Scratch folder;
    const auto clip = openAs<ClipDocument>(BlockSheet{}.save(folder / "sheet.png"));
    addCells(*clip, 0, 2);
    REQUIRE(clip->saveAs(folder / "walk.esanim"));
    std::filesystem::copy(Path{KINEO_EXAMPLES_DIR} / "art/cat.json", folder / "v#2/cat.json");
    for (const char* name : {"frames/run/1.png", "frames/run/2.png", "frames/hop/1.png"})
        BlockSheet{}.save(folder / name);
    const auto graph = newController(folder / "");

    std::vector<std::string> refs{"walk.esanim", "v#2/cat.json#walk", "v#2/cat.json#jump", "frames/#run", "sheet.png"};
    if (const auto corpus = sharedPath("corpus"))
        refs.push_back(clipRefsIn(*graph, *corpus / "aseprite/layers_and_tags.aseprite")->back());
    for (const std::string& ref : refs) {
        INFO(ref);
        const Result<std::unique_ptr<ClipDocument>> opened = openReferredClip(*graph, ref);
        REQUIRE(opened.error().message.empty());
        const SpriteAnimClip shown = *playableClip(**opened), played = loadReferredClip(*graph, ref)->clip;
        REQUIRE(shown.frames.size() == played.frames.size());
        CHECK(shown.frames.back().rect == played.frames.back().rect);
        CHECK((*opened)->onDisk() == (ref == "walk.esanim"));
    }
    for (const char* ref : {"v#2/cat.json#wlak", "gone.json#walk", "gone.esanim", "byCode"})
        CHECK_FALSE(openReferredClip(*graph, ref));
}

TEST_CASE("recent files and the last folder outlast a run") {
    const Scratch folder;
    RecentFiles first{folder / "state/recent.txt"}, otherWindow{folder / "state/recent.txt"};
    for (int number = 0; number < 12; ++number) first.add(folder / ("old/" + std::to_string(number)));
    otherWindow.add(folder / "new/a \"b\".png");
    first.add(folder / "old/5");
    first.setFolder(folder / "new/deep/");

    const RecentFiles nextRun{folder / "state/recent.txt"};
    REQUIRE(nextRun.files().size() == RecentFiles::most);
    CHECK(nextRun.files()[0] == folder / "old/5");
    CHECK(nextRun.files()[1] == folder / "new/a \"b\".png");
    CHECK(std::count(nextRun.files().begin(), nextRun.files().end(), folder / "old/5") == 1);
    CHECK(nextRun.folder() == folder / "new/deep");
    std::filesystem::remove(folder / "new/deep");
    CHECK(nextRun.folder() == folder / "new");
}

TEST_CASE("the picker lists folders first, and only the files that it can use") {
    const Scratch folder;
    for (const char* name : {"b.png", "A.PNG", "notes.txt", ".hidden.png", "zoo/x.png"}) folder.write(name, "");
    CHECK((*listFolder(folder / "", {".png"}) == std::vector<FolderEntry>{{"zoo", true}, {"A.PNG"}, {"b.png"}}));
    CHECK_FALSE(listFolder(folder / "missing", {".png"}));
}

} // namespace
} // namespace kineo::test
