// Plays one random script in two arenas, plainly and in some other way that must not matter, and compares them after
// every step. A script that fails is cut down to the steps that it needs.
#pragma once

#include "arena.hpp"

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

namespace kineo::test::arena {

/// An operation, and then perhaps a hot reload and an update.
struct Step {
    std::optional<Rolls> operation{};
    std::optional<std::pair<int, int>> reload{}; ///< The kind of asset, and its variant.
    std::optional<Time> dt{};
    std::uint64_t seed = 0; ///< For the twin's own dice.

    static Step from(Dice& dice, unsigned features) {
        Step step{Rolls::from(dice, features)};
        if (dice.oneIn(40)) step.reload = std::pair{dice.below(Arena::assetCount), dice.below(12)};
        const Time lengths[] = {Time{}, ticks(1), ticks(1), Time::fromUnits(dice.below(30'000)),
                                Time::fromUnits(dice.below(150'000))};
        if (dice.oneIn(2)) step.dt = dice.pick(lengths);
        step.seed = static_cast<std::uint64_t>(dice.below(1'000'000));
        return step;
    }
};

inline void playPlainly(Arena& arena, const Step& step) {
    if (step.operation) arena.act(*step.operation);
    if (step.reload) {
        arena.write("reload " + std::to_string(step.reload->first) + " as " + std::to_string(step.reload->second));
        arena.registerAsset(step.reload->first, step.reload->second);
    }
    if (step.dt) arena.update(*step.dt);
}

/// A few steps that the caller will undo.
inline void playWrongly(Arena& arena, Dice& dice) {
    for (int ahead = dice.below(5); ahead > 0; --ahead) {
        Step wrong = Step::from(dice, arena.features);
        wrong.reload.reset();
        playPlainly(arena, wrong);
    }
}

/// How the twin differs from the plain arena.
struct Twin {
    unsigned features = Everything;                  ///< Of both.
    unsigned ownFeatures = 0;                        ///< Of the twin alone.
    void (*play)(Arena&, const Step&) = playPlainly; ///< How it takes a step.
    bool sameChecksum = true;                        ///< Otherwise only what a game sees is compared.
};

/// What first goes wrong in a script, or nothing. With `explain`, also the logs of both arenas and their difference.
inline std::string faultIn(std::span<const Step> script, const Twin& twin, bool explain = false) {
    Arena plain{twin.features}, other{twin.features | twin.ownFeatures};
    std::string plainLog, otherLog;
    if (explain) plain.log = &plainLog, other.log = &otherLog;
    const auto fault = [&](const std::string& what) {
        if (!explain) return what;
        Snapshot left, right;
        plain.save(left);
        other.save(right);
        const std::optional<SnapshotDiff> difference = diff(left, right);
        return what + "\n" + (difference ? difference->text() : "the states agree") + "\nPlainly:" + plainLog +
               "\nThe twin:" + otherLog;
    };
    for (const Step& step : script) {
        playPlainly(plain, step);
        twin.play(other, step);
        if (!other.complaint.empty()) return fault(other.complaint);
        if (plain.outputs() != other.outputs()) return fault("the outputs differ");
        if (twin.sameChecksum && step.dt && plain.checksum() != other.checksum()) return fault("the checksums differ");
    }
    return other.windDown() == 0 ? "" : fault("tweens outlive their entities");
}

/// Leaves out reactions, ever shorter runs of steps, and single operations, for as long as the script still fails.
inline void shrink(std::vector<Step>& script, Twin& twin) {
    Twin calmer = twin;
    calmer.features |= NoReactions;
    if (!faultIn(script, calmer).empty()) twin = calmer;
    for (auto run = std::ssize(script) / 2; run > 0;) {
        const std::size_t before = script.size();
        for (auto first = std::ssize(script) - run; first >= 0; first -= run) {
            std::vector<Step> shorter = script;
            shorter.erase(shorter.begin() + first, shorter.begin() + first + run);
            if (!faultIn(shorter, twin).empty()) script = std::move(shorter);
        }
        if (run > 1 || script.size() == before) run /= 2;
    }
    for (Step& step : script) {
        const std::optional<Rolls> operation = std::exchange(step.operation, std::nullopt);
        if (faultIn(script, twin).empty()) step.operation = operation;
    }
}

/// The shortest story of the first fault in a few random scripts, or nothing. The variable `KINEO_SEEDS` says how many
/// to try, `KINEO_FIRST_SEED` where to begin, and `KINEO_WITHOUT` which sum of features to leave out.
inline std::string searchForFault(Twin twin) {
    const auto setting = [](const char* name, std::uint64_t usual) {
        const char* text = std::getenv(name);
        return text ? std::strtoull(text, nullptr, 10) : usual;
    };
    const std::uint64_t first = setting("KINEO_FIRST_SEED", 0), end = first + setting("KINEO_SEEDS", 3);
    twin.features &= ~static_cast<unsigned>(setting("KINEO_WITHOUT", 0));
    for (std::uint64_t seed = first; seed < end; ++seed) {
        Dice dice{seed};
        std::vector<Step> script(400);
        // With fewer actors at work, more operations meet on each.
        const std::size_t busy = actorCount >> (seed % 3);
        for (Step& step : script) {
            step = Step::from(dice, twin.features);
            step.operation->slot %= busy;
        }
        if (faultIn(script, twin).empty()) continue;
        shrink(script, twin);
        return "Seed " + std::to_string(seed) + ": " + faultIn(script, twin, true);
    }
    return "";
}

inline void checkTwin(const Twin& twin) {
    const std::string fault = searchForFault(twin);
    if (!fault.empty()) std::puts(fault.c_str()); // Catch2 would wrap its lines
    CHECK(fault.empty());
}

} // namespace kineo::test::arena
