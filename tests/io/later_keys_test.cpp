// The keys that Kineo adds to the formats after its first release, and the size that boxes depend on.
#include "io/files.hpp"

#include <nlohmann/json.hpp>

#include <limits>

namespace kineo::test {
namespace {

using namespace files;
using namespace std::chrono_literals;

void checkSavedAs(const Result<std::string>& saved, const std::string& text) {
    CHECK(nlohmann::json::parse(loaded(saved)) == nlohmann::json::parse(text));
}

TEST_CASE("a frame's move and a point's angle are read and saved", "[io]") {
    const std::string text = R"({"version":"1.4","type":"animation-clip","fps":12,"loop":true,"frames":[
        {"texture":"a.png","move":[3,-0.5],"points":[{"name":"hand","x":1,"y":2,"angleDegrees":45}]},{"blank":true},
        {"texture":"a.png","move":["dash",1],"points":[{"name":"hand","x":1,"y":2}]}]})";
    AnimClipAssetData data = loaded(io::parseAnimClipAsset(text));
    const SpriteAnimClip clip = loaded(clipsIn(text)).clips.at(0);
    CHECK(clip.frames.at(0).move == Vec2{3, -0.5f});
    CHECK(clip.frames[0].points.at(0).angle == 45);
    CHECK(clip.frames.at(1).blank);
    CHECK(data.frames[0].extra.empty());
    CHECK(data.frames.at(2).extra == R"({"move":["dash",1]})");
    checkSavedAs(io::serializeAnimClip(data), text);
    data.frames[0].points[0].angle = std::numeric_limits<float>::infinity();
    CHECK_FALSE(io::serializeAnimClip(data));
}

TEST_CASE("a transition's carryTime and fade are read and saved", "[io]") {
    const std::string text = R"({"parameters":[],"initialState":"a","states":[{"name":"a","transitions":[
        {"to":"a","conditions":[],"carryTime":false,"fade":0.25},{"to":"a","conditions":[]},{"to":"a","conditions":[],"fade":"slow"}]}]})";
    const AnimatorControllerDef controller = loaded(io::parseAnimatorController(text));
    CHECK(controller.states.at(0).transitions.at(0) ==
          AnimatorTransition{.to = "a", .carryTime = false, .fade = 250ms});
    checkSavedAs(io::serializeAnimatorController(controller), text);
}

TEST_CASE("pauses, the options of clip tracks and easings are read and saved", "[io]") {
    const std::string key = R"({"time":0,"value":0,"inTangent":0,"outTangent":0,"interpolation":"linear")";
    const std::string text = R"({"version":"1.2","type":"timeline","duration":1,"wrapMode":"once","tracks":[
        {"type":"marker","name":"","childPath":"","markers":[{"time":0,"name":"m","pauses":true},{"time":1,"name":"n"}]},
        {"type":"spriteAnim","name":"","childPath":"","clip":"c","startTime":0,"locked":true,"speed":2,"loop":false},
        {"type":"spriteAnim","name":"","childPath":"","clip":"c","startTime":0},
        {"type":"property","name":"","childPath":"","component":"","channels":[{"property":"p","keyframes":[)" +
                             key + R"(,"easing":"easeOutBack"},)" + key + R"(,"easing":[0.25,0,0.5,2]},)" + key +
                             "}]}]}]}";
    TimelineDef timeline = loaded(io::parseTimeline(text));
    CHECK(std::get<MarkerTrack>(timeline.tracks.at(0)).markers.at(0) == TimelineMarker{.name = "m", .pauses = true});
    CHECK(std::get<SpriteAnimTrack>(timeline.tracks.at(1)) ==
          SpriteAnimTrack{.clip = "c", .locked = true, .speed = 2.f, .loop = false});
    std::vector<Keyframe>& keys = std::get<PropertyTrack>(timeline.tracks.at(3)).channels.at(0).keyframes;
    CHECK(keys.at(0).easing == Easing{EasingType::EaseOutBack});
    CHECK(keys.at(1).easing == Easing{CubicBezier{0.25f, 0, 0.5f, 2}});
    checkSavedAs(io::serializeTimeline(timeline), text);

    for (const std::string& foreign : {replaced(text, "OutBack", "OutBak"), replaced(text, "0.25,0,", "7,0,")}) {
        const TimelineDef kept = loaded(io::parseTimeline(foreign));
        checkSavedAs(io::serializeTimeline(kept), foreign);
        Names warnings;
        warnings = io::timelineWarnings(kept, "t");
        checkHolds(warnings.at(0), "channel 'p' has an easing that is neither");
    }
    keys[2].easing = Easing{[](float t) { return t; }};
    checkHolds(io::serializeTimeline(timeline).error().message, "is a function");
}

TEST_CASE("a clip is saved with the size that its boxes depend on, and warns where that is unknown", "[io]") {
    const Scratch disk{{{"a.png", png(20, 30)}}};
    const AnimClipAssetData data{
        .frames = {{.texture = "a.png", .boxes = {{"hit", {1, 2, 3, 4}}}}, {.texture = "a.png"}}};
    REQUIRE(io::saveAnimClipAsset(disk / "a.esanim", data));
    std::filesystem::remove(disk / "a.png");
    const io::ClipSet headless = loaded(io::loadClips(disk / "a.esanim"));
    CHECK(headless.clips.at(0).frames.at(0).sourceSize == Vec2{20, 30});
    CHECK(headless.clips[0].frames.at(1).sourceSize == Vec2{});
    CHECK(headless.warnings.empty());

    REQUIRE(io::saveAnimClipAsset(disk / "a.esanim", data));
    const Names warnings = loaded(io::loadClips(disk / "a.esanim")).warnings;
    REQUIRE(warnings.size() == 1);
    checkHolds(warnings[0], "frames[0].sourceSize: it is not stated");
}

} // namespace
} // namespace kineo::test
