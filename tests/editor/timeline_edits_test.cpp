#include "editor/timeline_fixtures.hpp"

#include <kineo/io/timeline_file.hpp>

namespace kineo::test {
namespace {

using ItemLines = std::set<std::string>;

constexpr const char* acrossProperty = "Transform.position.x";
constexpr const char* downProperty = "Transform.position.y";

TimelineDef sampleTimeline() {
    return *io::parseTimeline(everyKindOfTrack);
}

TimelineSelection everyItemOf(const TimelineDef& timeline) {
    TimelineSelection selection;
    for (const SheetRow& row : rowsOf(timeline, castOf(timeline))) {
        for (const SheetRow::Entry& entry : row.entries) selection.items.insert(entry.id);
    }
    return selection;
}

TEST_CASE("moving an actor sets keys of what changed, and holds the old value until then") {
    TimelineDef timeline{.duration = 5.0};
    TimelineSelection selection;
    REQUIRE(setActor(timeline, {.childPath = "hero", .place = {{10, 20}}}));
    const auto move = [&](double seconds, float x, float y, bool autoKey = true) {
        REQUIRE(poseActor(timeline, selection, "hero", seconds, {{acrossProperty, x}, {downProperty, y}}, autoKey));
    };
    move(1, 10, 20);
    move(1, 11, 21, false);
    CHECK((timeline.tracks.empty() && castOf(timeline).find("hero")->place.position == Vec3{11, 21}));
    move(1, 50, 21);
    CHECK((keysText(timeline, "hero", acrossProperty) == "0=11 1=50" && !findProperty(timeline, "hero", downProperty)));
    move(2, 50, 80);
    CHECK(keysText(timeline, "hero", acrossProperty) == "0=11 1=50 2=50");
    CHECK(keysText(timeline, "hero", downProperty) == "1=21 2=80");
    move(2, 60, 80, false);
    CHECK((keysText(timeline, "hero", acrossProperty) == "0=11 1=50 2=60" && timeline.tracks.size() == 1));
}

TEST_CASE("a turn is written in the form that the actor's track has") {
    TimelineDef timeline = sampleTimeline();
    TimelineSelection selection;
    timeline.tracks.emplace_back(PropertyTrack{"", "boss", "Transform", {{"rotation.w", {{.value = 1}}}}});
    for (const char* actor : {"hero", "boss", "sign"})
        REQUIRE(poseActor(timeline, selection, actor, 1.0, {{"Transform.rotation", 90}}, true));
    CHECK(keysText(timeline, "hero", "Transform.rotation.angle") == "0=0 1=1.5708");
    CHECK(keysText(timeline, "boss", "Transform.rotation.z") == "0=0 1=0.707107");
    CHECK(keysText(timeline, "boss", "Transform.rotation.w") == "0=1 1=0.707107");
    CHECK(keysText(timeline, "sign", "Transform.rotation") == "0=0 1=90");
}

TEST_CASE("items of every kind move together, and stop at 0") {
    const TimelineDef before = sampleTimeline();
    TimelineDef timeline = before;
    TimelineSelection selection = everyItemOf(timeline);
    REQUIRE(moveItems(timeline, selection, 0.5));
    CHECK(keysText(timeline, "hero", acrossProperty) == "0.5=0 1.5=10 2.5=30");
    CHECK(itemsText(timeline) == ItemLines{": door.wav 1.5", ": give 1.5", ": wait 1.5", "boss: roar 1.5-2.5",
                                           "hero: run.esanim 1.5-3", "sign:  1.5-2.5", "sign: a.png 0-0.5",
                                           "sign: b.png 0.5-0.75", "sign: c.png 0.75-0.833333"});
    std::erase_if(selection.items, [](const ItemId& item) { return item.lane.track == 2; });
    REQUIRE(moveItems(timeline, selection, -9.0));
    CHECK((timeline == before));
}

TEST_CASE("a moved key stays selected as it passes others, and replaces one that it lands on") {
    TimelineDef timeline = sampleTimeline();
    TimelineSelection selection{.items = {{{0, 0}, 0}}};
    REQUIRE(moveItems(timeline, selection, 1.5));
    CHECK((keysText(timeline, "hero", acrossProperty) == "1=10 1.5=0 2=30" && selection.items.begin()->index == 1));
    REQUIRE(moveItems(timeline, selection, 0.5));
    CHECK(keysText(timeline, "hero", acrossProperty) == "1=10 2=0");

    std::get<PropertyTrack>(timeline.tracks[0]).channels[0].keyframes[0].time = 2.0;
    REQUIRE(changeKey(timeline, {{0, 0}, 0}, [](Keyframe& key) { key.value = 7; }));
    CHECK(keysText(timeline, "hero", acrossProperty) == "2=7 2=0"); // A jump stays one.
}

TEST_CASE("blocks stretch, and frames change places") {
    TimelineDef timeline = sampleTimeline();
    TimelineSelection blocks{.items = {{{2}, 0}, {{3}, 0}, {{4}, 0}}}, frame{.items = {{{2}, 0}}};
    REQUIRE(stretchItems(timeline, blocks, {}, 1.0, 0.1));
    REQUIRE(stretchItems(timeline, blocks, 9.0, {}, 0.1));
    REQUIRE(moveItems(timeline, frame, 1.6));
    const ItemLines lines = itemsText(timeline);
    for (const char* line : {"sign:  2.9-3", "boss: roar 2.9-3", "sign: b.png 0-0.25", "sign: a.png 0.25-1.75"})
        CHECK(lines.contains(line));
    CHECK(frame.items.begin()->index == 1);
}

TEST_CASE("items of every kind are copied, pasted and deleted") {
    const TimelineDef original = sampleTimeline();
    const CopiedItems all = copyItems(original, everyItemOf(original).items, {});
    TimelineDef timeline{.duration = 3.0};
    TimelineSelection selection{"hero"};
    REQUIRE(pasteItems(timeline, selection, all, {}));
    CHECK((itemsText(timeline) == itemsText(original) && selection.items == everyItemOf(timeline).items));
    CHECK((channelFor(timeline, "hero", acrossProperty).keyframes ==
           channelFor(original, "hero", acrossProperty).keyframes));

    const CopiedItems two = copyItems(original, {{{0, 0}, 1}, {{0, 0}, 2}, {{1}, 0}}, {});
    TimelineSelection other{"sign"};
    REQUIRE(pasteItems(timeline, other, two, 0.25));
    CHECK(keysText(timeline, "sign", acrossProperty) == "0.25=10 1.25=30");
    CHECK(itemsText(timeline).contains("sign: run.esanim 0.25-3"));

    selection = everyItemOf(timeline);
    REQUIRE(removeItems(timeline, selection));
    CHECK((everyItemOf(timeline).items.empty() && selection.items.empty()));
}

TEST_CASE("each kind of track can be added, filled, saved and removed") {
    const TimelineTrack tracks[] = {AnimFramesTrack{}, ActivationTrack{},  SpineTrack{},
                                    MarkerTrack{},     CustomEventTrack{}, AudioTrack{}};
    TimelineDef timeline{.duration = 2.0};
    TimelineSelection selection;
    for (const TimelineTrack& track : tracks) {
        REQUIRE(addTrack(timeline, selection, track));
        REQUIRE(addItem(timeline, selection, *selection.lane, 0.5));
    }
    REQUIRE(addClip(timeline, selection, "hero", 0.5, "walk"));
    REQUIRE(addClip(timeline, selection, "hero", 0.5, "run"));
    REQUIRE(setKeys(timeline, selection, "hero", 0.5, {{"Health.shown", 3}}));
    CHECK_FALSE(setKeys(timeline, selection, "hero", 0.5, {{"Health.", 3}}));
    CHECK(itemsText(timeline) == ItemLines{":  0-0.0833333", ":  0.5-1.5", ": animation 0.5-1.5", ": event 0.5",
                                           ": marker 0.5", ": sound 0.5", "hero: run 0.5-2"});
    CHECK((*io::parseTimeline(*io::serializeTimeline(timeline)) == timeline));
    for (int left = 8; left > 0; --left) REQUIRE(removeLane(timeline, selection, {}));
    CHECK(timeline.tracks.empty());
}

TEST_CASE("every curve on offer is saved, and read back under its name") {
    TimelineDef timeline = sampleTimeline();
    TimelineSelection selection{.items = {{{0, 0}, 1}}}; // The file gives this key a curve that Kineo does not know.
    CHECK(keyCurves().size() == 37);
    for (const KeyCurve& curve : keyCurves()) {
        REQUIRE(setCurve(timeline, selection, curve));
        const Keyframe key =
            channelFor(*io::parseTimeline(*io::serializeTimeline(timeline)), "hero", acrossProperty).keyframes[1];
        CHECK((curveNameOf(key) == curve.name && key.extra.empty()));
        CHECK(bezierOf(key) ==
              (curve.name == "bezier" ? std::optional{CubicBezier{0.25f, 0.1f, 0.25f, 1}} : std::nullopt));
    }
}

TEST_CASE("an actor's tracks follow it when it is renamed, copied or deleted") {
    TimelineDef timeline = sampleTimeline();
    CHECK_FALSE(
        (renameActor(timeline, "hero", "sign") || renameActor(timeline, "hero", "") || removeActor(timeline, "")));
    REQUIRE(renameActor(timeline, "hero", "cat"));
    REQUIRE(duplicateActor(timeline, "cat", "kitten"));
    REQUIRE(removeActor(timeline, "cat"));
    REQUIRE(restackActor(timeline, "kitten", 1));
    CHECK(keysText(timeline, "kitten", acrossProperty) == "0=0 1=10 2=30");
    CHECK(timeline.tracks.size() == sampleTimeline().tracks.size());
    std::string order;
    for (const editor::Actor& actor : castOf(timeline).actors) order += labelOf(actor) + ' ';
    CHECK(order == "Camera sign kitten boss ");
}

TEST_CASE("a payload is JSON, or else is saved as a string") {
    CHECK(payloadFrom(R"({"n": 1})") == R"({"n":1})");
    CHECK(payloadFrom("a {") == R"("a {")");
    for (const char* text : {"", "a {", "5", R"("5")"}) CHECK(payloadText(payloadFrom(text)) == text);
}

} // namespace
} // namespace kineo::test
