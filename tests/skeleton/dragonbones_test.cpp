// Rigs from DragonBones files.
#include "io/files.hpp"
#include "support/dice.hpp"
#include "support/shared.hpp"
#include "test_rigs.hpp"

#include <kineo/io.hpp>

#include <nlohmann/json.hpp>

using namespace kineo;
using namespace kineo::test;

namespace {

const std::string& craneText() {
    static const std::string text = files::bytesOf(KINEO_TESTS_DIR "/skeleton/samples/crane_ske.json");
    return text;
}

const std::string& craneAtlas() {
    static const std::string text = files::bytesOf(KINEO_TESTS_DIR "/skeleton/samples/crane_tex.json");
    return text;
}

std::string foxText() {
    return files::bytesOf(KINEO_TESTS_DIR "/skeleton/samples/fox_6.0.json");
}

std::string replacedOnce(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

Result<io::RigSet> craneFrom(const std::string& text, const std::string& atlas = craneAtlas()) {
    return io::parseRigs(text, "art/crane_ske.json", files::inArchive({{"art/crane_tex.json", atlas}}));
}

/// Of all that decides how the rigs play.
std::uint64_t hashOfRigs(const io::RigSet& set) {
    World world;
    REQUIRE(io::registerAssets(world.anim, set));
    return world.anim.assetHash();
}

struct CraneWorld : RigWorld {
    explicit CraneWorld(const io::RigSet& set) {
        REQUIRE(io::registerAssets(anim, set));
        get<Skeleton>(hero).rig = set.rigs[0].name;
    }
};

/// How many of an expected pose's numbers the hero misses.
int missesOfPose(RigWorld& world, const nlohmann::json& pose, float tolerance) {
    world.skeletons.restart(world.hero, pose["clip"].get<std::string>());
    world.skeletons.setTime(world.hero, pose["time"].get<double>());
    int misses = 0;
    const auto compare = [&](float got, float wanted, float most) { misses += std::abs(got - wanted) <= most ? 0 : 1; };
    for (const auto& [name, wanted] : pose["bones"].items()) {
        const Affine bone = world.skeletons.bone(world.hero, name).value();
        const float got[] = {bone.a, bone.b, bone.c, bone.d, bone.x, bone.y};
        for (std::size_t at = 0; at < 6; ++at) compare(got[at], wanted[at], at < 4 ? tolerance / 50 : tolerance);
    }
    std::size_t next = 0;
    world.skeletons.eachPart(world.hero, [&](const SkeletonPart& part) {
        if (part.slot.find('/') != std::string::npos) return;
        const nlohmann::json& wanted = pose["parts"].at(next++);
        misses += part.slot == wanted["slot"].get<std::string>() ? 0 : 1;
        const float color[] = {part.color.r, part.color.g, part.color.b, part.color.a};
        for (std::size_t at = 0; at < 4; ++at) compare(color[at], wanted["rgba"][at], 0.01f);
        for (std::size_t at = 0; at < part.vertices.size(); ++at) {
            compare(part.vertices[at].x, wanted["xy"].at(2 * at), tolerance);
            compare(part.vertices[at].y, wanted["xy"].at(2 * at + 1), tolerance);
        }
    });
    return misses + (next == pose["parts"].size() ? 0 : 1);
}

} // namespace

TEST_CASE("real rigs pose and fire as the vendor's runtime has them", "[skeleton][io]") {
    const bool hasSlips = GENERATE(false, true);
    const auto folder = sharedPath(hasSlips ? "corpus/slips" : "corpus/dragonbones");
    if (!folder) return;
    for (const auto& entry : std::filesystem::directory_iterator{*folder}) {
        const std::string file = entry.path().string();
        if (!file.ends_with("_ske.json")) continue;
        INFO(file);
        const auto wanted = nlohmann::json::parse(files::bytesOf(replacedOnce(file, "_ske.json", ".expected.json")));
        const io::RigSet set = files::loaded(io::loadRigs(file));
        CHECK((hasSlips || set.warnings.empty()));
        CraneWorld world{set};
        world.get<Skeleton>(world.hero).rig = wanted["armature"].get<std::string>();
        for (const nlohmann::json& pose : wanted["poses"]) {
            INFO(pose["clip"] << " at " << pose["time"]);
            CHECK(missesOfPose(world, pose, wanted["tolerance"]) == 0);
        }
        nlohmann::json events = nlohmann::json::array();
        for (const RigClip& clip : world.skeletons.getRig(world.get<Skeleton>(world.hero).rig)->clips) {
            for (const SkeletonEvent& event : clip.events)
                events.push_back({{"clip", clip.name},
                                  {"time", std::round(event.time.seconds() * 1000) / 1000},
                                  {"name", event.name}});
        }
        CHECK((events == wanted.value("events", events)));
        CHECK(world.errors.empty());
    }
}

TEST_CASE("a DragonBones file's pictures, keys, events and actions are read", "[skeleton][io]") {
    const io::RigSet set = files::loaded(craneFrom(craneText()));
    CHECK(set.warnings.empty());
    CHECK(craneFrom(replacedOnce(craneText(), R"("displayFrame")", R"("frame": [{}], "displayFrame")")));
    CHECK(set.textures == std::vector<TextureSource>{{"art/crane_tex.png", "art/crane_tex.png", 64, 64}});
    const std::vector<SkeletonEvent>& events = set.rigs[0].clips[0].events;
    REQUIRE(events.size() == 2);
    CHECK((events[0].sound && events[1].bone == "hook" && events[1].ints == std::vector{3} &&
           events[1].strings[0] == "a"));

    CraneWorld world{set};
    world.skeletons.play(world.hero, "turn");
    CHECK(world.parts() == "mast:0 cable:1 lamp/bulb:3 ");
    CHECK(closeTo(world.part("mast").first, {-4, -14})); // trimmed, turned, pivoted, and at half the atlas's scale
    world.anim.update(500ms);
    CHECK((world.angle("jib") == 135 && world.angle("hook") == 0 && world.heard == "clank drop "));
    CHECK(world.parts() == "cable:1 lamp/bulb:3 mast:0 ");
    CHECK(closeTo(world.part("lamp/bulb").first, {world.at("hook").x - 4, world.at("hook").y - 4}));
    CHECK(closeTo(world.part("cable").first, {-2.828f, -52.828f}));
    world.get<Skeleton>(world.hero).skin = "rusty"; // its mesh shares the cable's shape and keys
    CHECK((world.parts() == "cable:2 lamp/bulb:3 mast:0 " && closeTo(world.part("cable").first, {-2.828f, -52.828f})));

    world.skeletons.play(world.hero, "hoist");
    world.anim.update(200ms);
    CHECK(world.part("mast").second.r == Approx(0.8536).margin(0.001));
    world.anim.update(200ms);
    CHECK(world.parts() == "cable:2 lamp/bulb:3 ");
    world.anim.update(500ms);
    CHECK((world.skeletons.clip(world.hero) == "turn" && world.skeletons.time(world.hero) == Time{100ms}));
}

TEST_CASE("what the DragonBones reader does not support is refused or warned of by name", "[skeleton][io]") {
    struct Case {
        const char *from, *to, *words;
        bool loads;
    };
    const Case cases[] = {
        {R"("5.5")", R"("3.0")", "version: DragonBones '3.0' is not supported", false},
        {R"("inheritRotation": "false")", R"("type": "surface")", "armature[0].bone[3].type: warp grids", false},
        {R"("inheritRotation": "false")", R"("inheritRotation": "no")", "expected true or false", false},
        {R"("fadeInTime": 0.1)", R"("timeline": [{}])", "the timelines of DragonBones 5.6", false},
        {R"("fadeInTime": 0.1)", R"("type": "tree")", "blend trees", false},
        {R"("defaultActions")", R"("path")", "path constraints", false},
        {R"("parent": "hook")", R"("parent": "hoop")", "did you mean 'hook'?", false},
        {"0.5, 2, 0.5]", "0.5, 2]", "weights: it ends before the last vertex", false},
        {"0, 0, 1, 0, 0, 1], \"tri", "0, 0], \"tri", "uvs: it ends before the last vertex", false},
        {R"("duration": 4, "scale")", R"("duration": 1e9, "scale")", "past the limit of 3600 s", false},
        {R"([{"name": "bulb"}])", R"([{"type": "armature", "name": "crane"}])", "nested in itself", false},
        {R"("add")", R"("screen")", "rig 'crane': the blend mode 'screen'", true},
        {R"("aM": 50)", R"("rO": 9)", "a colour offset", true},
        {R"("inheritRotation": "false")", R"("alpha": 0.5)", "the opacity of a bone", true},
        {R"("blendMode": "add")", R"("zIndex": 2)", "the depth of a slot", true},
        {R"("chain": 1)", R"("chain": 2)", "more than two bones", true},
        {"null]", R"({"type": "boundingBox", "name": "hit"}])", "the box 'hit' has no shape", true},
        {"null]", R"({"type": 5}])", "a display of type 'shape'", true},
        {R"("pivot")", R"("mask": true, "pivot")", "a mask", true},
        {R"("rotateFrame")", R"("timelineConfig": {"a": {"loop": true}}, "rotateFrame")", "own loop", true},
        {R"("girder")", R"("gone")", "the atlas has no region 'gone'", true},
        {R"([{"name": "jib", "rotate)", R"([{"name": "arm", "rotate)", "keys for the unknown bone 'arm'", true},
        {R"([{"duration": 5}, {"sound)", R"([{"duration": 11}, {"sound)", "ends before 'clank'", true},
    };
    for (const Case& each : cases) {
        const Result<io::RigSet> set = craneFrom(replacedOnce(craneText(), each.from, each.to));
        const std::string message = !set ? set.error().message : set->warnings.empty() ? "" : set->warnings[0];
        INFO(each.to << " gave " << message);
        CHECK((static_cast<bool>(set) == each.loads && message.starts_with("art/crane_ske.json: ") &&
               message.find(each.words) != std::string::npos));
    }
    std::string crowd;
    for (int bone = 0; bone < 4096; ++bone) crowd += "{},";
    const std::pair<Result<io::RigSet>, const char*> others[] = {
        {craneFrom(craneAtlas()), "it is an atlas"},
        {craneFrom("DBDT\1\2"), "binary format"},
        {craneFrom(craneText(), "{"), "art/crane_tex.json: line 1"},
        {craneFrom(replacedOnce(craneText(), R"({"name": "root"})", crowd + "{}")), "more than the limit of 4,096"},
        {io::parseRigs(craneText(), "crane_ske.json", files::inArchive({})), "it needs the atlas 'crane_tex.json'"}};
    for (const auto& [set, words] : others) CHECK(set.error().message.find(words) != std::string::npos);
}

TEST_CASE("a slip that the vendor's runtime tolerates loads as the mended file does", "[skeleton][io]") {
    struct Case {
        std::string from, slip, mended, words;
    };
    const std::string lift = R"({"name": "lift", "bone": "jib")", girder = R"({"name": "mast", "display": [)",
                      jib = R"({"name": "jib", "rotate)", order = "[0, 2]";
    const Case cases[] = {
        {R"("5.5")", "6.0", R"("5.5")", ""},
        {R"("length": 40)", R"("length": "40", "alpha": "NaN")", R"("length": 40)", ""},
        {R"("inheritRotation": "false")", R"("inheritRotation": "0")", R"("inheritRotation": false)", ""},
        {R"("playTimes": 0)", R"("playTimes": -1, "scale": 0)", R"("playTimes": 0)", ""},
        {R"({"duration": 0, "rotate")", R"({"duration": -3, "rotate")", R"({"rotate")", ""},
        {R"("tweenEasing": 2)", R"("tweenEasing": -2)", R"("tweenEasing": null)", ""},
        {"[0, -50, 30", "[null, -50, 30", "[0, -50, 30", ""},
        {R"({"gotoAndPlay": "blink"})", R"(["gotoAndPlay", "blink"])", R"({"gotoAndPlay": "blink"})", ""},
        {R"([{"duration": 2}, )", R"([{"duration": -2}, )", R"([{"duration": 0}, )", "a duration is negative"},
        {R"("load", "parent": "root")", R"("load", "parent": "x")", R"("load")", "the unknown parent 'x'"},
        {R"("y": -50}})", R"("y": -50}}, {"name": "jib"})", R"("y": -50}})", "two bones are called 'jib'"},
        {R"(50}},)", R"(50}}, {"name": "mast", "parent": "jib"},)", R"(50}},)", "two slots are called 'mast'"},
        {R"("weight": 0}])", R"("weight": 0}, )" + lift + R"(, "target": "load"}])", R"("weight": 0}])", "two IK"},
        {lift, lift + R"(, "target": "gone"}, )" + lift, lift, "the unknown bone 'gone', and is left out"},
        {R"("weight": 0}])", R"("weight": 1.5}])", R"("weight": 1}])", "an IK weight"},
        {R"({"name": "", )", R"({"name": "rusty"}, {)", "{", "two skins are called 'rusty'"},
        {R"({"name": "dark"})", R"({"name": "dark"}, {"name": "dark", "duration": 9})", R"({"name": "dark"})",
         "two clips"},
        {R"(2}]}]}]}]})", R"(2}]}]}]}, {"name": "lamp"}]})", R"(2}]}]}]}]})", "two rigs are called 'lamp'"},
        {girder, girder + "null]}, " + girder, girder + "null, ", "lists slot 'mast' twice"},
        {jib, R"({"name": "jib", "scaleFrame": [{"x": 2}]}, )" + jib,
         R"({"name": "jib", "scaleFrame": [{"x": 2}], "rotate)", "lists bone 'jib' twice"},
        {R"("action": "turn")", R"("action": {"offset": 1})", R"("action": [])", "neither a name nor a list"},
        {order, "[0, 3]", order, "the draw order"},
        {order, "[0, 2, 7, 0, 0, 1, 1]", order, "the draw order"},
        {order, "[1, -3, 2, -3]", "[1, -1, 2, -1]", "the draw order"},
        {order, "[0, 2, 1, 1]", "[0, 1, 1, 1]", "the draw order"},
        {R"(1, "vertices": [8])", R"(5, "vertices": [8, 9])", R"(5, "vertices": [8])", "the surplus is left out"},
        {R"(1, "vertices": [8])", R"(7, "vertices": [8])", "0", "the surplus is left out"},
        {"[0, 1, 2]", "[0, 1, 3, 0, 1, 2, 1]", "[0, 1, 2]", "a triangle that lacks a vertex"},
        {"2, 0.5]", "2, 0.5, 1]", "2, 0.5]", "weights go on after its last vertex"},
        {R"("type": "mesh", "name": "chain", "share": "cable")", R"("type": "mesh", "name": "chain", "share": "x")",
         R"("name": "chain", "path": "gone")", "shares the unknown mesh 'x'"},
        {R"("curve": [0.3, 0.3, 0.6, 0.6])", R"("curve": [0.3])", R"("tweenEasing": 0)", "a straight line"},
        {"0.6, 0.6]", "0.6, 0.6, 2, 1, 1, 1, 1, 1]", "0.6, 0.6, 1, 1, 1, 1, 1, 1]", "a curve does not run"},
    };
    for (const auto& [from, slip, mended, words] : cases) {
        INFO(slip);
        const io::RigSet set = files::loaded(craneFrom(files::replaced(craneText(), from, slip)));
        CHECK(hashOfRigs(set) == hashOfRigs(files::loaded(craneFrom(files::replaced(craneText(), from, mended)))));
        REQUIRE(set.warnings.size() == (words.empty() ? 0U : 1U));
        if (!words.empty()) files::checkHolds(set.warnings[0], words);
    }
    const io::RigSet bare = files::loaded(craneFrom(R"({"armature": [{}]})"));
    CHECK((bare.rigs.at(0).name == "crane_ske" && bare.warnings.size() == 1));
    const std::string blurred =
        replacedOnce(craneAtlas(), R"("x": 16, "y": 0, "width": 8)", R"("x": 15.8, "width": "8")");
    CHECK(hashOfRigs(files::loaded(craneFrom(craneText(), blurred))) ==
          hashOfRigs(files::loaded(craneFrom(craneText()))));
}

TEST_CASE("the keys of DragonBones 4.5 hold every property, and events", "[skeleton][io]") {
    const std::string mill = files::bytesOf(KINEO_TESTS_DIR "/skeleton/samples/mill_4.5.json");
    const io::RigSet set =
        files::loaded(io::parseRigs(mill, "mill.json", files::inArchive({{"texture.json", craneAtlas()}})));
    CHECK(set.warnings.empty());
    const RigClip& clip = set.rigs.at(0).clips.at(0);
    const RigBoneTrack& sail = clip.bones.at(0);
    CHECK((sail.position.at(1).value == Vec2{20, 0} && sail.scale.at(1).value == Vec2{2, 1}));
    CHECK((sail.rotation.at(1).value == 270 && sail.skew.at(1).value == 10 && sail.rotation.at(2).value == 360));
    REQUIRE(files::namesOf(clip.events) == files::Names{"start", "flash", "creak"});
    CHECK((clip.events[1].slot == "cloth" && clip.events[1].bone == "sail" && clip.events[2].sound));

    CraneWorld world{set};
    world.skeletons.play(world.hero, "turn");
    world.anim.update(200ms);
    CHECK((world.angle("sail") == 135 && closeTo(world.at("sail"), {10, -30})));
    CHECK((world.parts() == "cloth:3 " && world.part("cloth").second.a == Approx(0.75)));
    world.anim.update(600ms);
    CHECK((world.parts().empty() && world.heard == "start flash creak "));
}

TEST_CASE("a track with a pace and a start of its own shows what the plain one does at another time",
          "[skeleton][io]") {
    const auto rigOf = [](const std::string& passes, const std::string& timing) {
        return files::loaded(craneFrom(R"({"frameRate": 4, "armature": [{"bone": [{"name": "arm"}], "animation": [
            {"name": "go", "duration": 4, "playTimes": )" +
                                       passes + R"(, "bone": [{"name": "arm", )" + timing + R"("frame": [
              {"tweenEasing": 2}, {"tweenEasing": 0, "transform": {"x": 40, "rotate": 120}},
              {"transform": {"y": 9, "rotate": 200}}, {"tweenEasing": 0.5, "transform": {"x": 20, "rotate": 300}}]}]}]}]})"));
    };
    const char* passes = GENERATE("0", "1");
    const double offset = GENERATE(0.0, 0.1, 0.3, 0.6, 0.9);
    const int laps = GENERATE(1, 2);
    CAPTURE(passes, offset, laps);
    const io::RigSet set =
        rigOf(passes, "\"offset\": " + detail::numberText(offset) + (laps == 2 ? ", \"scale\": 0.5, " : ", "));
    CHECK(set.warnings.empty());
    CraneWorld own{set}, plain{rigOf(passes, "")};
    own.skeletons.play(own.hero, "go");
    plain.skeletons.play(plain.hero, "go");
    plain.anim.update(offset);
    for (int step = 0; step < 25; ++step) {
        own.anim.update(73ms);
        plain.anim.update(laps * 73ms);
        CHECK(closeTo(own.at("arm"), plain.at("arm"), 0.2f));
        CHECK(std::abs(std::remainder(own.angle("arm") - plain.angle("arm"), 360)) < 0.5);
    }
}

TEST_CASE("rectangles, ellipses and polygons become boxes", "[skeleton][io]") {
    const io::RigSet set = files::loaded(craneFrom(foxText()));
    CHECK(set.warnings.empty());
    const std::vector<RigSkinSlot>& slots = set.rigs.at(0).skins.at(0).slots;
    const auto cornersOf = [&](std::size_t slot) {
        return std::get<RigBox>(slots.at(slot).pictures.at(0).content).corners;
    };
    CHECK(cornersOf(0) == std::vector<Vec2>{{-20, -5}, {20, -5}, {20, 5}, {-20, 5}});
    CHECK(slots[0].pictures[0].transform.position == Vec2{5, 0});
    CHECK((cornersOf(1).at(8) == Vec2{0, 5} && closeTo(cornersOf(1).at(28), {7.071f, -3.536f})));
    CHECK(cornersOf(2) == std::vector<Vec2>{{0, -5}, {10, 0}, {0, 5}});
    const CraneWorld world{set};
    CHECK(world.parts().empty());
}

TEST_CASE("physics that turns a bone becomes a spring, and the rest is warned of", "[skeleton][io]") {
    const RigSpring spring = files::loaded(craneFrom(foxText())).rigs.at(0).springs.at(0);
    CHECK((spring.bone == "tail" && spring.gravity == Vec2{0, 500}));
    CHECK(spring.period.seconds() == Approx(0.628319));
    CHECK(spring.damping == Approx(-60 * std::log(0.9) / 20));

    const auto changed = [](const char* from, const char* to) {
        const io::RigSet set = files::loaded(craneFrom(files::replaced(foxText(), from, to)));
        return std::to_string(set.rigs[0].springs.size()) + set.warnings.at(0);
    };
    const std::string start = "art/crane_ske.json: rig 'fox': the physics of bone 'tail' ";
    CHECK(changed(R"("inertia": 1)", R"("inertia": 0.5, "wind": 3)") ==
          '1' + start + R"(is a sprung bone, which leaves out "wind", "inertia")");
    CHECK(changed(R"("rotate")", R"("x")") == '0' + start + "does not turn it as a spring does, and is left out");
    CHECK(changed(R"("bone": "tail")", R"("bone": "tale")").starts_with('0'));
}

TEST_CASE("the springs and masks that a game adds to a rig survive a reload, and the file's follow it",
          "[skeleton][io]") {
    const files::Scratch disk{{{"fox_ske.json", foxText()}}};
    RigWorld world;
    io::Watcher watcher{world.anim};
    REQUIRE(watcher.watch(disk / "fox_ske.json"));
    Rig fox = *world.skeletons.getRig("fox");
    fox.springs.push_back({"ear", 300ms});
    fox.masks = {{"head", {"ear", "root"}}};
    REQUIRE(world.skeletons.registerRig(fox));
    const auto sprungAfter = [&](const std::string& text) {
        disk.write("fox_ske.json", text);
        CHECK(!watcher.poll().at(0).error);
        std::string bones;
        for (const RigSpring& spring : world.skeletons.getRig("fox")->springs) bones += spring.bone + ' ';
        return bones;
    };
    CHECK(sprungAfter(foxText() + ' ') == "tail ear ");
    REQUIRE(io::registerAssets(world.anim, files::loaded(craneFrom(foxText()))));
    CHECK(sprungAfter(replacedOnce(foxText(), "physics", "notes")) == "ear ");
    CHECK(sprungAfter(replacedOnce(foxText(), R"("ear")", R"("horn")")) == "tail ");
    CHECK(world.skeletons.getRig("fox")->masks.at(0).bones == files::Names{"root"});
}

TEST_CASE("a rig with no atlas takes loose images, and follows them", "[skeleton][io]") {
    for (const std::string folder : {"art/crane_texture/", "art/texture/", "art/"}) {
        const files::Contents images{{folder + "girder.png", files::png(20, 4)},
                                     {folder + "cable.PNG", files::png(8, 4)},
                                     {folder + "parts/bulb.png", files::png(2, 6)}};
        const std::string text = replacedOnce(craneText(), R"([{"name": "bulb"}])", R"([{"name": "parts/bulb"}])");
        const io::RigSet set = files::loaded(io::parseRigs(text, "art/crane_ske.json", files::inArchive(images)));
        CHECK(set.textures.size() == 3);
        files::checkHolds(set.warnings.at(0), "there is no image 'chain'");
        const auto& bulb = std::get<RigImage>(set.rigs.at(1).skins[0].slots[0].pictures[0].content);
        CHECK((bulb.texture == folder + "parts/bulb.png" && bulb.rect == IntRect{0, 0, 2, 6}));
    }
    const files::Scratch disk{{{"crane_ske.json", craneText()}}};
    RigWorld world;
    io::Watcher watcher{world.anim};
    CHECK(!watcher.watch(disk / "crane_ske.json", {.editRig = [](Rig& rig) { rig.masks = {{"all", {"root"}}}; }}));
    disk.write("crane_texture/bulb.png", files::png(2, 2));
    CHECK((!watcher.poll().at(0).error && world.skeletons.getRig("crane")->masks.size() == 1));
}

TEST_CASE("a rig's atlas may be in pages, or in its own file", "[skeleton][io]") {
    const std::string bulb = R"({"name": "bulb", "x": 48, "y": 0, "width": 2, "height": 2})";
    const io::RigSet paged = files::loaded(io::parseRigs(
        craneText(), "crane_ske.json",
        files::inArchive({{"crane_tex_0.json", replacedOnce(craneAtlas(), "bulb", "spare")},
                          {"crane_tex_1.json", R"({"imagePath": "b.png", "SubTexture": [)" + bulb + "]}"}})));
    CHECK((paged.textures.size() == 2 && paged.warnings.empty()));
    const std::string whole = files::bytesOf(KINEO_TESTS_DIR "/skeleton/samples/crane_with_atlas.json");
    CHECK(files::loaded(io::parseRigs(whole, "crane.json", files::inArchive({}))).textures.size() == 1);
}

TEST_CASE("a file of rigs is told from a sheet by its name, or else by what it holds", "[skeleton][io]") {
    const auto options = files::inArchive(
        {{"crane.json", craneText()}, {"crane_tex.json", craneAtlas()}, {"a.json", R"({"frames": {"armature": {}}})"}});
    for (const char* file : {"crane.json", "GONE_SKE.JSON", "gone.dbbin"}) CHECK(io::holdsRigs(file, options));
    for (const char* file : {"crane_tex.json", "a.json", "gone.json", "a_ske.png"})
        CHECK(!io::holdsRigs(file, options));
}

TEST_CASE("rigs are reloaded as their files change, and do not take each other's names", "[skeleton][io]") {
    const files::Scratch folder{{{"crane_ske.json", craneText()}, {"crane_tex.json", craneAtlas()}}};
    RigWorld world;
    io::Watcher watcher{world.anim};
    REQUIRE(watcher.watch(folder / "crane_ske.json"));
    world.get<Skeleton>(world.hero) = {.rig = "crane", .clip = "turn"};
    world.anim.update(200ms);
    folder.write("crane_ske.json", replacedOnce(craneText(), R"("rotate": -90)", R"("rotate": 50.00)"));
    CHECK((watcher.poll().size() == 1 && world.angle("jib") == 10));
    folder.write("crane_tex.json", replacedOnce(replacedOnce(craneAtlas(), "48", "0"), "crane_tex", "new"));
    CHECK((watcher.poll().size() == 1 && world.parts().ends_with("bulb:0 ")));
    folder.write("crane_ske.json", "{");
    CHECK((watcher.poll().at(0).error && world.angle("jib") == 10));

    const Result<void> clash = io::registerAssets(world.anim, *craneFrom(craneText()));
    CHECK(clash.error().message.find("load this one with a prefix") != std::string::npos);
    const auto options = files::inArchive({{"crane_tex.json", craneAtlas()}}, {.prefix = "b/"});
    REQUIRE(io::registerAssets(world.skeletons, *io::parseRigs(craneText(), "crane_ske.json", options)));
    world.get<Skeleton>(world.hero).rig = "b/crane";
    CHECK(world.parts().ends_with("bulb:3 "));

    io::RigSet moved = *craneFrom(craneText());
    CraneWorld other{
        *io::parseRigs(craneText(), "crane_ske.json", files::inArchive({{"crane_tex.json", craneAtlas()}}))};
    moved.rigs[0].bones.push_back({"extra"});
    CHECK((!io::registerAssets(other.anim, moved) && io::registerAssets(other.anim, *craneFrom(craneText()))));
}

TEST_CASE("a DragonBones file with any value spoilt is refused, or loads and plays", "[skeleton][io]") {
    const auto spoilers = nlohmann::json::parse(
        R"([null, 0, 1, -1, 2, 0.5, 1e-30, 65536, 9e7, -9e7, 1e39, true, "", "root", "jib", "lamp", "turn", [], {}, [0], [{}]])");
    const nlohmann::json originals[] = {nlohmann::json::parse(craneText()), nlohmann::json::parse(craneAtlas())};
    const char* rounds = std::getenv("KINEO_FUZZ_ROUNDS");
    Dice dice{2};
    int played = 0;
    for (int round = rounds ? std::stoi(rounds) : 200; round > 0; --round) {
        nlohmann::json both[] = {originals[0], originals[1]};
        for (int left = dice.between(1, 2); left > 0; --left) {
            nlohmann::json* node = &both[dice.oneIn(8) ? 1 : 0];
            node = node->contains("armature") && !dice.oneIn(20) ? &(*node)["armature"] : node;
            while (node->is_structured() && !node->empty() && !dice.oneIn(30))
                node = &*std::next(node->begin(), dice.below(static_cast<int>(node->size())));
            *node = dice.pick(spoilers);
        }
        const Result<io::RigSet> set = craneFrom(both[0].dump(), both[1].dump());
        if (!set) {
            CHECK(set.error().message.starts_with("art/crane_"));
            continue;
        }
        CraneWorld world{*set};
        world.add(world.hero, RootMotion{});
        for (const RigClip& clip : set->rigs[0].clips) {
            world.skeletons.play(world.hero, clip.name, {.fade = 600ms});
            world.anim.update(550ms);
            world.parts();
        }
        ++played;
    }
    CHECK(played > 20);
}
