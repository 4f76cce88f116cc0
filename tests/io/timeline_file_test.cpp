#include "script_files.hpp"
#include "support/shared.hpp"
#include "support/world.hpp"

#include <kineo/io/machine_file.hpp>
#include <kineo/io/timeline_file.hpp>

#include <limits>
#include <random>

namespace kineo::test {
namespace {

std::string withKeys(const std::string& version, const std::string& keys) {
    return '{' + version + R"("tracks":[{"type":"property","component":"Transform","channels":[)" +
           R"({"property":"rotation.z","keyframes":[)" + keys + "]}]}]}";
}

TEST_CASE("A timeline file of version 1.2 gives every track", "[timeline]") {
    const TimelineDef expected{
        2500ms,
        WrapMode::PingPong,
        {PropertyTrack{"Swing",
                       "Door",
                       "Transform",
                       {{"rotation.angle",
                         {{0s, 0, 0, 0.25f, InterpType::Hermite, R"({"selected":true})"},
                          {100ms, 1.5707964f, -2, 0, InterpType::Hermite, R"({"interpolation":"bounce"})"},
                          {2s, 0.1f, 0, 0, InterpType::EaseInOut}},
                         R"({"colour":"red"})"}},
                       R"({"muted":false})"},
         SpriteAnimTrack{"", "Hero", "walk", 500ms},
         AnimFramesTrack{"Sign", "", {{"open.png"}, {"shut.png", 250ms, "{\"note\":\"\xc3\xa9\"}"}}},
         ActivationTrack{"", "Lamp", {{500ms, 1500ms, R"({"locked":true})"}}},
         SpineTrack{"", "Boss", {{0s, 1s, "roar", true, 0.5f, R"({"id":4})"}}, 200ms},
         MarkerTrack{"", "", {{1s, "half", R"({"colour":3})"}}},
         CustomEventTrack{"", "", {{2s, "give", R"({"items":[1,"two"]})"}, {2250ms, "bare"}}},
         AudioTrack{"", "", {{0s, "creak.wav", 0.8f, R"({"pan":-1})"}}},
         UnknownTrack{"video", R"({"name":"Logo","file":"logo.webm"})"}},
        R"({"editor":{"zoom":1.5}})"};
    const std::string kept = scriptText("all-1.2.estimeline");
    CHECK(*io::parseTimeline(kept) == expected);
    CHECK(*io::parseTimeline("\xef\xbb\xbf" + kept) == expected);
    CHECK(sameDocument(*io::serializeTimeline(expected), kept));
}

TEST_CASE("Old timeline files are migrated, and only they", "[timeline]") {
    struct Case {
        std::string version, property;
        InterpType first;
    };
    for (const Case& each :
         {Case{"", "rotation.angle", InterpType::Step}, Case{R"("version":"1.0",)", "rotation.angle", InterpType::Step},
          Case{R"("version":"1.1",)", "rotation.angle", InterpType::Hermite},
          Case{R"("version":"1.2",)", "rotation.z", InterpType::Hermite},
          Case{R"("version":"1.7",)", "rotation.z", InterpType::Hermite}}) {
        INFO(each.version);
        const TimelineDef timeline =
            *io::parseTimeline(withKeys(each.version, R"({"time":0,"value":1,"outTangent":-1e5},
            {"time":1,"value":2,"outTangent":1e6,"interpolation":"linear"}, {"time":2,"value":3,"outTangent":99999})"));
        const PropertyChannel& channel = std::get<PropertyTrack>(timeline.tracks.at(0)).channels.at(0);
        CHECK(channel.property == each.property);
        CHECK(channel.keyframes ==
              std::vector<Keyframe>{{0s, 1, 0, each.first == InterpType::Step ? 0 : -1e5f, each.first},
                                    {1s, 2, 0, 1e6f, InterpType::Linear},
                                    {2s, 3, 0, 99999}});
        CHECK(*io::parseTimeline(*io::serializeTimeline(timeline)) == timeline);
    }
}

TEST_CASE("An unknown wrap mode plays once, and is kept until another is chosen", "[timeline]") {
    TimelineDef timeline = *io::parseTimeline(R"({"wrapMode":"clamp"})");
    CHECK(timeline.wrapMode == WrapMode::Once);
    CHECK(nlohmann::json::parse(*io::serializeTimeline(timeline))["wrapMode"] == "clamp");
    timeline.wrapMode = WrapMode::Loop;
    CHECK(*io::parseTimeline(*io::serializeTimeline(timeline)) == TimelineDef{0s, WrapMode::Loop});
}

TEST_CASE("Any time and any value survive a save", "[timeline]") {
    std::mt19937 random{11};
    PropertyChannel channel{"rotation.angle"};
    for (Time time; channel.keyframes.size() < 200; time += Time::fromUnits(static_cast<int>(random() % 900'000))) {
        const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random() & 0xff7f'ffffU));
        channel.keyframes.push_back({time, value, -value, 0, InterpType(random() % 6)});
    }
    const TimelineDef timeline{Time::frames(7, 144), WrapMode::Once, {PropertyTrack{.channels = {channel}}}};
    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("kineo-" + std::to_string(std::random_device{}()) + ".estimeline");
    REQUIRE(io::saveTimeline(path, timeline));
    CHECK_FALSE(io::saveTimeline(path, {std::numeric_limits<float>::quiet_NaN()}));
    CHECK_FALSE(io::saveTimeline(path, {1s, WrapMode::Once, {CustomEventTrack{.events = {{0s, "a", "not JSON"}}}}}));
    CHECK(*io::loadTimeline(path) == timeline);
    std::filesystem::remove(path);
    CHECK(io::loadTimeline(path).error().message.find(path.filename().string()) != std::string::npos);
}

TEST_CASE("A broken timeline file is refused with the place and the cause", "[timeline]") {
    checkRefusals(io::parseTimeline,
                  {{R"({"version":"2.0"})", "version 2.0 is newer"},
                   {R"({"duration":-1})", "duration: it must be from 0"},
                   {R"({"tracks":{}})", "tracks: expected an array"},
                   {R"({"tracks":[{}]})", "tracks[0].type: expected a string"},
                   {withKeys("", R"({"time":0})"), "tracks[0].channels[0].keyframes[0].value: expected a number"},
                   {withKeys("", R"({"time":0,"value":1e99})"), "fits a float"},
                   {withKeys("", R"({"time":1e300,"value":1})"), "keyframes[0]: a time must be"},
                   {withKeys("", R"({"time":1,"value":1},{"time":0,"value":1})"), "keyframes[1]: it is earlier"},
                   {scriptText("all-1.2.estimeline").substr(0, 300), "line"},
                   {R"({"a":)" + std::string(300, '[') + std::string(300, ']') + '}', "256"}});
}

TEST_CASE("The reference cutscene plays, ends, and plays again", "[timeline][fsm]") {
    const auto folder = sharedPath("corpus/estella/cutscene");
    if (!folder) return;
    World world;
    REQUIRE(world.anim.timelines.registerTimeline("intro", *io::loadTimeline(*folder / "intro.estimeline")));
    REQUIRE(world.anim.machines.registerMachine("director", *io::loadMachine(*folder / "director.esfsm")));
    const TestEntity director = world.spawn(TimelinePlayer{"intro"}, StateMachineAgent{"director"});
    const TestEntity hero = world.spawn(), bar = world.spawn();
    world.anim.timelines.bind(director, "Hero", hero);
    world.anim.timelines.bind(director, "BarTop", bar);
    world.anim.timelines.bind(director, "BarBottom", world.spawn());
    for (int round = 0; round < 2; ++round) {
        world.tick(1 + 54);
        CHECK(world.get<Transform>(hero).position == Vec3{-273.125f, -40, 0});
        world.tick(125);
        CHECK((world.get<Sprite>(bar).visible && world.anim.machines.currentState(director) == "Cutscene"));
        world.tick();
        CHECK((!world.get<Sprite>(bar).visible && world.anim.machines.currentState(director) == "Gameplay"));
        CHECK(world.get<Transform>(hero).position == Vec3{0, -108, 0});
        world.anim.machines.setTrigger(director, "replay");
    }
    CHECK(world.errors.empty());
}

TEST_CASE("The files of the cutscene example load", "[timeline][fsm]") {
    CHECK(io::loadTimeline(KINEO_EXAMPLES_DIR "/cutscene/rooftop.estimeline"));
    CHECK(io::loadMachine(KINEO_EXAMPLES_DIR "/cutscene/director.esfsm"));
}

} // namespace
} // namespace kineo::test
