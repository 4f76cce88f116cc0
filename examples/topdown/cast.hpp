// The hero's sheet, and the two controllers.
#pragma once

#include <kineo/io.hpp>
#include <kineo/kineo.hpp>

#include <array>
#include <chrono>
#include <string>

namespace topdown {

using namespace kineo;
using namespace std::chrono_literals;

inline constexpr std::array armours{"leather", "mail", "robe"};

/// One row of the hero's sheet. Those that face east are mirrored to face west.
struct Facing {
    const char* name;
    Vec2 direction;
    Vec2 hand;
    float swordAngle;
};
inline constexpr std::array<Facing, 5> facings{{{"s", {0, 1}, {6, 16}, -30},
                                                {"se", {1, 1}, {8, 17}, -45},
                                                {"e", {1, 0}, {14, 17}, 70},
                                                {"ne", {1, -1}, {17, 16}, 35},
                                                {"n", {0, -1}, {17, 15}, 25}}};

/// The sheet has the rows of the body, then those of each armour, and then the sword and a puff of smoke.
inline io::Grid heroGrid() {
    io::Grid grid{.cellWidth = 24, .cellHeight = 24};
    int row = 0;
    const auto addLayer = [&](const std::string& prefix) {
        for (const Facing& facing : facings) {
            const int depth = facing.direction.y < 0 ? -1 : 2; // the sword is behind him when he faces away
            const std::vector<io::GridPoint> points{{.point = {"hand", facing.hand, facing.swordAngle, depth}}};
            grid.clips.push_back(
                {.name = prefix + "walk_" + facing.name, .row = row, .count = 4, .fps = 9, .points = points});
            grid.clips.push_back(
                {.name = prefix + "idle_" + facing.name, .row = row++, .first = 4, .fps = 2, .points = points});
        }
    };
    addLayer("");
    for (const std::string armour : armours) addLayer(armour + "/");
    grid.clips.push_back({.name = "sword", .row = row, .count = 1});
    grid.clips.push_back({.name = "puff", .row = row + 1, .count = 5, .fps = 16});
    return grid;
}

inline AnimatorDirectionalBlend eightWays(const std::string& prefix) {
    AnimatorDirectionalBlend blend{.parameterX = "x", .parameterY = "y"};
    for (const Facing& facing : facings) {
        const Vec2 east = facing.direction;
        blend.directions.push_back({.direction = east, .clip = prefix + facing.name});
        if (east.x != 0)
            blend.directions.push_back({.direction = {-east.x, east.y}, .clip = prefix + facing.name, .flipX = true});
    }
    return blend;
}

inline AnimatorControllerDef heroController() {
    return {
        .parameters = {{"x"}, {"y"}, {"moving", AnimatorParamType::Bool}},
        .initialState = "rest",
        .states = {
            {.name = "rest", .motion = eightWays("idle_"), .transitions = {{"walk", {{"moving", AnimatorOp::True}}}}},
            {.name = "walk",
             .motion = eightWays("walk_"),
             .transitions = {{"rest", {{"moving", AnimatorOp::False}}}}}}};
}

/// It serves every species of both levels, since a `Costume` picks the clips.
inline AnimatorControllerDef monsterController() {
    const AnimatorRandom loiter{{{.clip = "idle", .weight = 3}, {.clip = "fidget", .weight = 1}}};
    return {.parameters = {{"pace"}},
            .initialState = "rest",
            .states = {{.name = "rest",
                        .motion = loiter,
                        .transitions = {{"chase", {{"pace", AnimatorOp::Gt, 0}}}},
                        .randomStart = true},
                       {.name = "chase",
                        .motion = AnimatorClip{"walk"},
                        .transitions = {{"rest", {{"pace", AnimatorOp::Lt, 0.01f}}}},
                        .speedParameter = "pace",
                        .randomStart = true}}};
}

} // namespace topdown
