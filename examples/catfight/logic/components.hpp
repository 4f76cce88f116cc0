// The game's own state. Each `visitFields` puts a component into the checksum, and names its fields in a diff.
#pragma once

#include <kineo/core/fields.hpp>

#include <array>
#include <cstddef>

namespace catfight {

using namespace kineo;

inline constexpr float stageWidth = 320, stageHeight = 180;
inline constexpr float roofY = 150;
inline constexpr float groundY = roofY + 2; ///< Of a cat that stands: its frames have two rows below its feet.
inline constexpr int fullHealth = 100;

/// The buttons held on one tick.
struct Input {
    int walk = 0; ///< -1 is left and 1 is right.
    bool jump = false, swipe = false, toss = false;

    bool operator==(const Input&) const = default;
};

/// By side: the player's, then the bot's.
using Inputs = std::array<Input, 2>;

struct Cat {
    Input held{};
    int health = fullHealth;
    int wins = 0;
    int hitStop = 0;          ///< Ticks.
    bool swipeLanded = false; ///< A swipe hits once, however many ticks its box is out.
    float fall = 0;           ///< Pixels per tick, down.
    float slide = 0;          ///< Knock-back, in pixels per tick.
    float bar = 0;            ///< The health on show.
    float barTrail = 0;       ///< Follows `bar` late.
};

/// A ball of yarn or a fish in flight.
struct Toy {
    std::size_t thrower = 0;
    Vec2 velocity{};
};

enum class Phase { Ready, Fight, Over };

struct Round {
    int number = 0;
    Phase phase = Phase::Ready;
    int clock = 0;        ///< Ticks since the phase began.
    float bannerSize = 0; ///< From 0 to about 1.
};

/// Something to see or hear that has no bearing on the fight.
struct Cue {
    enum class Kind { Spark, Dust };
    Kind kind = Kind::Spark;
    Vec2 at{};

    bool operator==(const Cue&) const = default;
};

void visitFields(const Input& input, auto& field) {
    field("walk", input.walk);
    field("jump", input.jump);
    field("swipe", input.swipe);
    field("toss", input.toss);
}

void visitFields(const Cat& cat, auto& field) {
    field("held", cat.held);
    field("health", cat.health);
    field("wins", cat.wins);
    field("hitStop", cat.hitStop);
    field("swipeLanded", cat.swipeLanded);
    field("fall", cat.fall);
    field("slide", cat.slide);
    field("bar", cat.bar);
    field("barTrail", cat.barTrail);
}

void visitFields(const Toy& toy, auto& field) {
    field("thrower", toy.thrower);
    field("velocity", toy.velocity);
}

void visitFields(const Round& round, auto& field) {
    field("number", round.number);
    field("phase", round.phase);
    field("clock", round.clock);
    field("bannerSize", round.bannerSize);
}

} // namespace catfight
