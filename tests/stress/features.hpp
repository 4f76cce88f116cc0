// What a random match uses, and the dice rolls that describe one operation in it.
#pragma once

#include "support/dice.hpp"

#include <kineo/core/time.hpp>

#include <cstddef>
#include <iterator>
#include <string>

namespace kineo::test::arena {

/// An arena without a feature plays as it did before that feature was added.
enum Feature : unsigned {
    Clips = 1 << 0,   ///< Calls on strips, clips and animators.
    Scripts = 1 << 1, ///< Timelines and state machines.
    Tweens = 1 << 2,
    /// Systems compete for one entity: handlers, timelines and the game replace an animator's clip, loops have exit
    /// times, transitions have windows, triggers wait through hit-stop, and shakes overlap other tweens.
    Contention = 1 << 3,
    Scene = 1 << 4,     ///< Parents, time groups, freezes and root motion.
    Cutscenes = 1 << 5, ///< Markers that pause, seeks that fire, locked tracks, borrowed partners and `carryTime`.
    Composing = 1 << 6, ///< Tweens that add, replace, reverse, seek, repeat, spring and follow paths.
    Rigs = 1 << 7,
    Crowds = 1 << 8, ///< Costumes, followers, variation, sort groups, `spawn`, `clone`, `reset` and unregistering.
    Lively = 1 << 9, ///< Additive layers, rig boxes, sprung bones and children between slots.
    Basics = Clips | Scripts | Tweens | Contention,
    Everything = (1 << 10) - 1,

    // The rest change how a match is played.

    HandlersThrow = 1 << 10,  ///< Some handlers throw once their work is done, and so does `onError`.
    FactoriesThrow = 1 << 11, ///< Some factories and curves throw in place of their work.
    HalfSpeed = 1 << 12,      ///< Updates are twice as long, and all time runs at a half. Not with `Scene`.
    NoClosures = 1 << 13,     ///< Only what a state file can hold.
    NoReactions = 1 << 14,    ///< Handlers only listen.
    /// Only what promises to ignore the slicing of time: nothing decides once per update, and each value has one
    /// writer. It needs `NoReactions`.
    Sliceable = 1 << 15,
};

inline constexpr std::size_t actorCount = 8;

/// One operation. All its dice are rolled first, since compilers differ in the order of a call's arguments.
struct Rolls {
    int group = 0, kind = 0;
    std::size_t slot = 0; ///< Of the actor.
    int a = 0, b = 0;
    float number = 0;
    Time time{};

    static Rolls from(Dice& dice, unsigned features) {
        Rolls rolls{dice.below(4),
                    dice.below(12),
                    static_cast<std::size_t>(dice.below(actorCount)),
                    dice.below(1000),
                    dice.below(1000),
                    static_cast<float>(dice.between(-300, 300)) / 97,
                    Time::fromUnits(dice.between(1, 300'000))};
        if ((features & Everything & ~Basics) != 0 && dice.oneIn(2)) rolls.group += 4;
        if ((features & (Crowds | Lively)) != 0 && dice.oneIn(4)) rolls.group = dice.oneIn(3) ? 9 : 8;
        return rolls;
    }

    template <class Items> auto pick(const Items& items) const {
        return items[static_cast<std::size_t>(a) % std::size(items)];
    }

    /// The slot of a second actor, which may be the same.
    std::size_t otherSlot() const { return static_cast<std::size_t>(b) % actorCount; }

    std::string text() const {
        constexpr const char* groups[] = {"clips",     "scripts",   "startTween", "tweens", "scene",
                                          "cutscenes", "composing", "rigs",       "crowds", "lively"};
        return groups[group] + (' ' + std::to_string(kind)) + ": slot " + std::to_string(slot) + ", a " +
               std::to_string(a) + ", b " + std::to_string(b) + ", number " + std::to_string(number) + ", time " +
               std::to_string(time.units());
    }
};

} // namespace kineo::test::arena
