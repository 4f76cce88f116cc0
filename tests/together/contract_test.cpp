// Flipbooks, rigs, nested rigs and timelines all keep one contract, under any slicing, reversal and rollback.
#include "../skeleton/test_rigs.hpp"
#include "../support/dice.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace kineo::test {
namespace {

enum class Medium { Flipbook, Rig, NestedRig, Timeline };

/// One entity that plays a course of 400 ms, with the cues "0" to "3" at each 100 ms.
struct Course400 : World {
    Medium medium;
    BasicSkeletonSystem<TestRegistry>& skeletons = addSkeletons(anim);
    TestEntity hero = spawn();
    std::string heard;

    Course400(Medium kind, bool loops) : medium{kind} {
        SpriteAnimClip flipbook = rowClip("course", 4, 100ms);
        RigClip clip{.name = "course", .duration = 400ms, .passes = loops ? 0 : 1};
        CustomEventTrack track;
        flipbook.loop = loops;
        for (int cue = 0; cue < 4; ++cue) {
            flipbook.events.push_back({cue, std::to_string(cue)});
            clip.events.push_back({Time{100ms} * cue, std::to_string(cue)});
            track.events.push_back({Time{100ms} * cue, std::to_string(cue)});
        }
        anim.sprites.registerClip(flipbook);
        skeletons.registerRig({.name = "inner", .bones = {{"root"}}, .clips = {clip}});
        skeletons.registerRig({.name = "outer",
                               .bones = {{"root"}},
                               .slots = {{"hand", "root"}},
                               .skins = {{"plain", {{"hand", {{"held", RigNested{"inner"}}}}}}}});
        anim.timelines.registerTimeline("course", {400ms, loops ? WrapMode::Loop : WrapMode::Once, {track}});

        anim.sprites.onEvent(hero, [this](const SpriteAnimEvent& event) { heard += event.name; });
        skeletons.onEvent(hero, [this](const SkeletonEvent& event) { heard += event.name; });
        skeletons.onNestedEvent([this](const SkeletonEvent& event, TestEntity, Name) { heard += event.name; });
        anim.timelines.onEvent(hero, [this](const TimelineEvent& event) { heard += event.name; });
        switch (medium) {
        case Medium::Flipbook: add(hero, SpriteAnimator{.clip = "course"}); break;
        case Medium::Rig: add(hero, Skeleton{.rig = "inner", .clip = "course"}); break;
        case Medium::NestedRig: add(hero, Skeleton{.rig = "outer"}); break;
        case Medium::Timeline: add(hero, TimelinePlayer{.timeline = "course", .playing = true}); break;
        }
    }

    float& speed() {
        if (medium == Medium::Flipbook) return get<SpriteAnimator>(hero).speed;
        return medium == Medium::Timeline ? get<TimelinePlayer>(hero).speed : get<Skeleton>(hero).speed;
    }

    /// Plays stretches of random lengths and speeds, which `script` picks. Each is cut into `slices` updates. Returns
    /// the cues.
    std::string play(std::uint64_t script, bool reverses, int slices) {
        const float speeds[] = {1, 0.37f, 2.5f, 0, -1, -0.61f};
        Dice dice{script}, cuts{script + 77};
        heard.clear();
        for (int stretch = 0; stretch < 6; ++stretch) {
            speed() = speeds[dice.below(stretch == 0 ? 3 : reverses ? 6 : 4)];
            Time left = dice.oneIn(2) ? Time{50ms} * dice.between(1, 12) : Time::fromUnits(dice.between(1, 400'000));
            for (int slice = 1; slice < slices; ++slice) {
                const Time dt = Time::fromUnits(cuts.below(static_cast<int>(left.units()) / 2 + 1));
                anim.update(dt);
                left -= dt;
            }
            anim.update(left);
        }
        return heard;
    }
};

TEST_CASE("every kind of playback ignores slicing, and repeats itself after a rollback", "[together]") {
    const Medium medium = GENERATE(Medium::Flipbook, Medium::Rig, Medium::NestedRig, Medium::Timeline);
    for (std::uint64_t script = 0; script < 40; ++script) {
        INFO("medium " << static_cast<int>(medium) << ", script " << script);
        Course400 whole{medium, script % 4 != 0}, sliced{medium, script % 4 != 0};
        REQUIRE(whole.play(script, true, 1) == sliced.play(script, true, 9));
        REQUIRE(whole.anim.checksum() == sliced.anim.checksum());

        Snapshot saved;
        sliced.anim.save(saved);
        sliced.play(script + 500, true, 3);
        sliced.anim.restore(saved);
        REQUIRE(whole.play(script + 1, true, 1) == sliced.play(script + 1, true, 5));
        REQUIRE(whole.anim.checksum() == sliced.anim.checksum());
        CHECK(sliced.errors.empty());
    }
}

TEST_CASE("every kind of playback fires the same cues as a rig", "[together]") {
    const Medium medium = GENERATE(Medium::Flipbook, Medium::NestedRig, Medium::Timeline);
    const bool reverses = medium != Medium::Flipbook; // in reverse, a frame is entered at its end
    for (std::uint64_t script = 0; script < 40; ++script) {
        INFO("medium " << static_cast<int>(medium) << ", script " << script);
        const std::string cues = Course400{Medium::Rig, script % 4 != 0}.play(script, reverses, 1);
        REQUIRE(cues.starts_with('0'));
        REQUIRE(Course400{medium, script % 4 != 0}.play(script, reverses, 4) == cues);
    }
}

TEST_CASE("clips that chain in a circle lose no time in one long update", "[together]") {
    Rig rig = armRig();
    for (const auto& [name, next, length] : {std::tuple{"there", "back", 130ms}, std::tuple{"back", "there", 70ms}}) {
        RigClip& clip = rig.clips.emplace_back(rootWalk(name, length, 10));
        clip.passes = 1;
        clip.actions = {{length, next}};
    }
    const int rounds = GENERATE(3, 100, 1'000'000);
    RigWorld world{rig};
    world.add(world.hero, RootMotion{});
    world.skeletons.play(world.hero, "there");
    world.skeletons.play(world.hero, "run", {.layer = 1, .mask = "arm"});
    const Time span = Time{200ms} * rounds + Time{165ms};
    world.anim.update(span);
    CHECK((world.skeletons.clip(world.hero) == "back" && world.skeletons.time(world.hero) == Time{35ms}));
    CHECK(world.skeletons.time(world.hero, 1).units() == span.units() % Time{500ms}.units());
    CHECK(world.x(world.hero) == Approx(20.0 * rounds + 15));
    CHECK(world.skeletons.events().size() < 300);
}

TEST_CASE("clips that chain in a circle and take no time let the update end", "[together]") {
    Rig rig = armRig();
    rig.clips.push_back({.name = "ping", .duration = 1s, .actions = {{0s, "pong"}}});
    rig.clips.push_back({.name = "pong", .duration = 1s, .actions = {{0s, "ping"}}});
    RigWorld world{rig};
    world.skeletons.play(world.hero, "ping");
    world.anim.update(250ms);
    CHECK(world.skeletons.time(world.hero) == Time{250ms});
}

} // namespace
} // namespace kineo::test
