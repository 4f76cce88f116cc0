// The pinned match: scripted play in the arena, and the digests that it must give on every machine.
#pragma once

#include "arena.hpp"

namespace kineo::test::arena {

struct MatchResult {
    Digest seen;      ///< Of what the game saw on every tick.
    Digest checksums; ///< Of Kineo's checksum on every tick, which may change from one release to the next.
};

/// Plays a scripted match, with a hot reload now and then. With `mispredict`, each tick first runs up to 8 ticks ahead
/// on wrong input, and rolls back.
inline MatchResult playMatch(unsigned features, int length, bool mispredict = false) {
    Arena arena{features};
    const auto advance = [&](int input) {
        Dice dice{static_cast<std::uint64_t>(input)};
        arena.act(dice);
        arena.act(dice);
        arena.update(1.f / 60);
    };
    Snapshot saved;
    Dice latency{1};
    MatchResult result;
    for (int tick = 0; tick < length; ++tick) {
        if (tick % 100 == 99) arena.registerAsset(tick / 100 % Arena::assetCount, tick / 700);
        if (mispredict) {
            arena.save(saved);
            for (int ahead = latency.between(1, 8); ahead > 0; --ahead) advance(~(tick * 8 + ahead));
            arena.anim.restore(saved);
        }
        advance(tick);
        result.seen.add(arena.outputs());
        result.checksums.add(arena.checksum(), arena.anim.assetHash());
    }
    return result;
}

struct Act {
    const char* name;
    unsigned features;
    int length;
    std::uint64_t digest;
};

// A digest changes only with a correction to a result. A new feature gets a new act.
inline constexpr Act pinnedActs[] = {
    {"clips", Clips, 3'000, 0xea1924475651d549},
    {"scripts", Scripts, 3'000, 0xb8f3ecd235dd225b},
    {"tweens", Tweens, 3'000, 0xccca9b2af49cacee},
    {"all three", Clips | Scripts | Tweens, 10'000, 0x2734e68503a859b9},
};

} // namespace kineo::test::arena
