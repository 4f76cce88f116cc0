// Rigs built in code, and a world that plays them.
#pragma once

#include "support/world.hpp"

#include <kineo/skeleton.hpp>

#include <cmath>
#include <string>
#include <vector>

namespace kineo::test {

inline RigPicture cellPicture(std::string name, int cell = 0) {
    return {std::move(name), RigImage{.texture = "arm.png", .rect = {16 * cell, 0, 16, 4}, .pivot = {0, 0.5f}}};
}

/// A clip of 1 s that holds one bone at an angle.
inline RigClip heldAngle(std::string name, std::string bone, float degrees) {
    return {.name = std::move(name), .duration = 1s, .bones = {{.bone = std::move(bone), .rotation = {{0s, degrees}}}}};
}

/// A looping clip in which the root walks along x, with a "step" half way.
inline RigClip rootWalk(std::string name, Time duration, float distance) {
    return {.name = std::move(name),
            .duration = duration,
            .bones = {{.bone = "root", .position = {{0s, {}}, {duration, {distance, 0}}}}},
            .events = {{duration * 0.5, "step"}}};
}

/// An arm 20 long at x = 10, and a hand 10 long with a blade. Its IK is off until the game gives it a target.
inline Rig armRig() {
    Rig rig{
        .name = "arm",
        .bones = {{"root"}, {"arm", "root", {{10, 0}}, 20}, {"hand", "arm", {{20, 0}}, 10}, {"goal", "root"}},
        .slots = {{"sleeve", "arm"}, {"blade", "hand"}},
        .skins = {{"plain",
                   {{"sleeve", {cellPicture("sleeve")}}, {"blade", {cellPicture("knife", 1), cellPicture("axe", 2)}}}},
                  {"gold", {{"blade", {cellPicture("knife", 3)}}}}},
        .iks = {{"reach", "hand", "goal", true, {0}}},
        .clips = {{"rest", 1s},
                  heldAngle("raised", "arm", 90),
                  heldAngle("left", "arm", 170),
                  heldAngle("right", "arm", -170),
                  heldAngle("nod", "hand", 30),
                  rootWalk("walk", 1s, 60),
                  rootWalk("run", 500ms, 90),
                  {"still"}},
        .masks = {{"upper", {"arm"}}}};
    rig.clips.push_back({.name = "swing",
                         .duration = 1s,
                         .passes = 1,
                         .bones = {{.bone = "arm", .rotation = {{0s, 0}, {1s, 90}}}},
                         .events = {{500ms, "hit"}}});
    rig.clips.push_back(
        {.name = "beat", .duration = 400ms, .events = {{0s, "first"}, {100ms, "second"}, {400ms, "last"}}});
    rig.clips.push_back({.name = "draw",
                         .duration = 1s,
                         .bones = {{.bone = "arm", .rotation = {{0s, 40}}}, {.bone = "hand", .rotation = {{0s, 20}}}},
                         .slots = {{"blade", {{0s, 1}}, {{0s, {1, 0, 0, 1}}}}},
                         .order = {{0s, {{"sleeve", 1}}}}});
    return rig;
}

/// A rig's clip, to change before it is registered.
inline RigClip& clipOf(Rig& rig, const std::string& name) {
    return *std::find_if(rig.clips.begin(), rig.clips.end(), [&](const RigClip& clip) { return clip.name == name; });
}

inline bool closeTo(Vec2 got, Vec2 wanted, float tolerance = 0.01f) {
    return std::abs(got.x - wanted.x) <= tolerance && std::abs(got.y - wanted.y) <= tolerance;
}

struct RigWorld : World {
    BasicSkeletonSystem<TestRegistry>& skeletons = addSkeletons(anim);
    TestEntity hero = spawn(Skeleton{.rig = "arm"});
    std::string heard; ///< The hero's events, laps and finishes, each followed by a space.

    explicit RigWorld(const Rig& rig = armRig()) {
        skeletons.registerRig(rig);
        skeletons.onEvent(hero, [this](const SkeletonEvent& event) { heard += event.name + ' '; });
        skeletons.onLap([this](TestEntity, int) { heard += "lap "; });
        skeletons.onFinished([this](TestEntity, int) { heard += "finished "; });
    }

    Vec2 at(Name bone) const { return skeletons.bone(hero, bone).value().position(); }

    /// A bone's heading in the world, to a hundredth of a degree.
    double angle(Name bone) const {
        const Affine matrix = skeletons.bone(hero, bone).value();
        return std::round(detail::degreesOf(matrix.b, matrix.a) * 100) / 100;
    }

    /// "slot:cell" for each part, from back to front.
    std::string parts() const {
        std::string text;
        skeletons.eachPart(hero, [&](const SkeletonPart& part) {
            text += std::string{part.slot} + ':' + std::to_string(static_cast<int>(part.texels[0].x) / 16) + ' ';
        });
        return text;
    }

    /// The first vertex and the colour of a slot's part.
    std::pair<Vec2, Color> part(std::string_view slot) const {
        std::pair<Vec2, Color> found;
        skeletons.eachPart(hero, [&](const SkeletonPart& each) {
            if (each.slot == slot) found = {each.vertices[0], each.color};
        });
        return found;
    }
};

} // namespace kineo::test
