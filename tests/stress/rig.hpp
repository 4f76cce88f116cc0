// A rig whose clips have the names of the sprite clips, so that the same controller and timelines drive it.
#pragma once

#include "assets.hpp"

#include <kineo/skeleton.hpp>

namespace kineo::test::arena {

inline RigClip rigClip(int index, int variant) {
    const Time length = std::chrono::milliseconds{190 + 57 * ((index + variant) % 5)}, middle = length * 0.5;
    const float amount = static_cast<float>(index + 1) * 13.7f;
    RigEasing easing{static_cast<RigEasing::Kind>(index), 0.8f};
    if (easing.kind == RigEasing::Kind::Bezier) easing.points = {{0.2f, 0.1f}, {0.3f, 1.2f}};
    RigClip made{.name = clipNames[index],
                 .duration = length,
                 .passes = index == 3   ? 1
                           : index == 4 ? 3
                                        : 0,
                 .bones = {{.bone = "arm", .rotation = {{0s, -amount, easing}, {middle, 2 * amount}}}},
                 .events = {{0s, "begun"}, {middle, "stride"}}};
    if (index % 2 == 1) {
        made.bones.push_back({.bone = "root", .position = {{0s, {}}, {length, {amount, 0}}}});
        made.bones.push_back({.bone = "hand", .skew = {{0s, 3}}, .scale = {{0s, {1, 1}}, {middle, {1.3f, 0.7f}}}});
    } else {
        made.slots = {{"blade", {{0s, 0}, {middle, 1}}, {{0s, {1, 0.3f, 0, 1}}, {middle, {}}}}};
        made.deforms = {{"", "sleeve", "cloth", {{0s, {}}, {middle, {2, {amount, 1.1f}}}}}};
        made.order = {{middle, {{"sleeve", 1}}}};
    }
    if (index == 4) made.actions = {{length, "idle"}};
    return made;
}

inline Rig rig(int variant, unsigned features = Everything) {
    const auto image = [](const char* name, int cell) {
        return RigPicture{name, RigImage{.texture = "sheet.png", .rect = {16 * cell, 0, 16, 4}}};
    };
    const RigMesh cloth{.texture = "sheet.png",
                        .vertices = {{0, 0}, {20, -3}, {30, 4}},
                        .texels = {{0, 0}, {8, 0}, {8, 8}},
                        .triangles = {0, 1, 2},
                        .bindings = {{"arm"}, {"hand"}},
                        .weights = {{0, 0, 1}, {1, 0, 0.3f}, {1, 1, 0.7f}, {2, 1, 1}}};
    Rig made{.name = "archer",
             .bones = {{"root"}, {"arm", "root", {{10, 0}}, 20}, {"hand", "arm", {{20, 0}}, 10}, {"goal", "root"}},
             .slots = {{"sleeve", "arm"}, {"blade", "hand"}},
             .skins = {{"plain", {{"sleeve", {{"cloth", cloth}}}, {"blade", {image("knife", 1), image("axe", 2)}}}},
                       {"gold", {{"blade", {image("knife", 3), image("axe", 4)}}}}},
             .iks = {{"reach", "hand", "goal", true, {0}}}};
    for (int index = 0; index < 6; ++index) made.clips.push_back(rigClip((index + variant) % 6, variant));
    if ((features & Lively) != 0) {
        made.slots.push_back({"hurt", "hand"});
        made.skins[0].slots.push_back({"hurt", {{"fist", RigBox{{{0, -5}, {10.3f, 0}, {0, 5}}}}}});
        made.springs = {{"arm", 370ms, 0.3f, {0, 90}, 70}, {"hand", 210ms}};
        made.springs.resize((features & Sliceable) != 0 ? 0 : variant % 3 == 2 ? 1 : 2);
    }
    if ((features & Crowds) != 0) (made.clips.emplace_back(rigClip(2, variant + 1))).name = "imp/walk";
    if (variant % 2 == 1) std::swap(made.bones[1], made.bones[3]);
    return made;
}

} // namespace kineo::test::arena
