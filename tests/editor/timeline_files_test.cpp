#include "editor/documents/drafts.hpp"
#include "editor/documents/timeline/stage_player.hpp"
#include "editor/timeline_fixtures.hpp"

#include <nlohmann/json.hpp>

namespace kineo::test {
namespace {

/// A document on its stage, as the editor's view puts it there.
struct Staged {
    explicit Staged(const TimelineDocument& document) {
        art.refresh(document, castOf(document.data()));
        const Cast cast = art.dress(document, document.data(), castOf(document.data()));
        player.loadRigs(document, cast, art);
        for (const std::string& ref : player.load(document, cast, art).clips) {
            const Result<ReferredClip> loaded = loadReferredClip(document, ref);
            SpriteAnimClip clip = loaded ? loaded->clip : SpriteAnimClip{};
            clip.name = ref;
            player.loadClip(clip);
        }
        player.seek({});
    }

    ActorLook operator[](const std::string& childPath) const {
        const std::vector<ActorLook> looks = player.looks();
        const auto found = std::ranges::find(looks, childPath, &ActorLook::childPath);
        REQUIRE(found != looks.end());
        return *found;
    }

    ArtFiles art;
    StagePlayer player;
};

Result<void> addBoxActor(TimelineDef& timeline) {
    return setActor(timeline, {.childPath = "bar", .art = {Art::Kind::Box}, .place = {{0.1f, -3}}, .onScreen = true});
}

TEST_CASE("a timeline that is opened and saved loses nothing, and an edit of its cast adds one key") {
    const Scratch folder;
    const auto document = openAs<TimelineDocument>(folder.write("a.estimeline", everyKindOfTrack));
    const Staged staged{*document};
    CHECK_FALSE(document->modified());
    REQUIRE(document->saveAs(folder / "moved/b.estimeline"));
    CHECK(nlohmann::json::parse(folder.read("moved/b.estimeline"))["tracks"][1]["clip"] == "../run.esanim");
    REQUIRE(document->saveAs(folder / "b.estimeline"));
    CHECK(nlohmann::json::parse(folder.read("b.estimeline")) == nlohmann::json::parse(everyKindOfTrack));

    REQUIRE((document->edit("Add", addBoxActor) && document->saveAs(folder / "b.estimeline")));
    auto saved = nlohmann::json::parse(folder.read("b.estimeline"));
    CHECK(saved["previewCast"]["actors"].back().dump() ==
          R"({"box":[64,24],"childPath":"bar","onScreen":true,"position":[0.1,-3]})");
    saved.erase("previewCast");
    CHECK(saved == nlohmann::json::parse(everyKindOfTrack));
}

TEST_CASE("a cast of the wrong form opens, and keeps what is not understood") {
    for (const char* cast :
         {"7", R"({"actors": 7, "view": [0, 0], "fps": 1e300})", R"({"actors": [7, {"box": "x"}]})"}) {
        const Cast read = castOf({.extra = std::string{R"({"previewCast":)"} + cast + '}'});
        CHECK((read.actors.size() == 1 && read.view == Cast{}.view && read.fps == 30));
    }
    TimelineDef timeline{.extra = R"({"previewCast": {"grid": 8, "actors": [{"childPath": "a", "skin": "red"}]}})"};
    REQUIRE(renameActor(timeline, "a", "b"));
    auto cast = nlohmann::json::parse(timeline.extra)["previewCast"];
    CHECK((cast["grid"] == 8 && cast["actors"][1]["skin"] == "red" && cast["actors"][1]["childPath"] == "b"));
}

TEST_CASE("a timeline is recovered after a crash, follows its file, and takes its art along") {
    const Scratch folder;
    const auto document = openAs<TimelineDocument>(copyPlatformerArt(folder) / "awakening.estimeline");
    const auto other = openAs<TimelineDocument>(document->path());
    REQUIRE(other->edit("Add", addBoxActor));
    REQUIRE(Draft{folder / "drafts"}.keep(*other));
    const Recovery recovery = recoverDrafts(folder / "drafts");
    CHECK(*recovery.documents.at(0).document->serialize() == *other->serialize());

    REQUIRE(other->saveAs(other->path()));
    CHECK((document->checkFile() && document->data() == other->data()));
    CHECK((document->undo() && !castOf(document->data()).find("bar")));

    REQUIRE(document->saveAs(folder / "scenes/intro.estimeline"));
    const auto moved = openAs<TimelineDocument>(document->path());
    CHECK(castOf(moved->data()).find("king")->art.ref == "../art/king_ske.json#king");
    CHECK(std::get<SpriteAnimTrack>(moved->data().tracks.at(4)).clip == "../art/run.esanim");
    CHECK(std::get<SpriteAnimTrack>(moved->data().tracks.at(6)).clip == "rise");
}

TEST_CASE("the stage shows the same for a time, however it came there") {
    const auto document = openAs<TimelineDocument>(pathOf(KINEO_EXAMPLES_DIR "/platformer/art/awakening.estimeline"));
    Staged played{*document}, scrubbed{*document};
    std::vector<std::string> cues;
    played.player.setPlaying(true);
    for (const double seconds : {0.35, 0.95, 1.65, 2.85}) {
        INFO(seconds);
        for (const std::string& cue : played.player.update(Time{seconds} - played.player.time(), false))
            cues.push_back(cue);
        scrubbed.player.seek(4.0);
        scrubbed.player.seek(seconds);
        for (const char* actor : {"hero", "top", "taunt", "king"})
            CHECK((played[actor].sprite == scrubbed[actor].sprite && played[actor].world() == scrubbed[actor].world()));
        CHECK((played["king"].pose.parts.at(0).vertices == scrubbed["king"].pose.parts.at(0).vertices));
    }
    CHECK(cues == std::vector<std::string>{"gate", "roar"});
    CHECK((scrubbed["hero"].place.position.x == 920 && scrubbed["taunt"].sprite.visible));
    CHECK(scrubbed["top"].world().position.y == Approx(102 - 72)); // It keeps to the top of the camera's frame.

    played.player.update(9.0, true);
    CHECK((played.player.playing() && played.player.time() == Time{}));
    played.player.update(9.0, false);
    CHECK((!played.player.playing() && played.player.time() == Time{4.2}));
}

TEST_CASE("the stage plays round a game's own property, stops at a marker, and finds clips by name") {
    const Scratch folder;
    const Path art = copyPlatformerArt(folder);
    const auto document = openAs<TimelineDocument>(folder.write("art/a.estimeline", everyKindOfTrack));
    REQUIRE(document->edit("Add", [](TimelineDef& timeline) {
        timeline.wrapMode = WrapMode::Loop;
        timeline.tracks.emplace_back(SpriteAnimTrack{"", "boss", "slam"});
        timeline.tracks.emplace_back(SpriteAnimTrack{"", "loot", "coin"});
        return Result<void>{};
    }));
    Staged staged{*document};
    CHECK((!staged["boss"].pose.parts.empty() && staged["loot"].sprite.texture == Name{textOf(art / "props.png")}));
    CHECK((staged.art.isOnOffer(art / "props.json") && !staged.art.isOnOffer(art / "props.png")));
    staged.player.setPlaying(true);
    staged.player.update(1.5, false);
    CHECK((!staged.player.playing() && staged["hero"].place.position.x == 10));
    staged.player.setPlaying(true);
    staged.player.update(2.5, false);
    CHECK(staged.player.time() == Time{0.5});
    staged.player.seek(3.0);
    CHECK(staged["hero"].place.position.x == 30); // The end of a loop can be seen.
}

} // namespace
} // namespace kineo::test
