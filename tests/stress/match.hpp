// The pinned match: scripted play in the arena, and the digests that it must give on every machine.
#pragma once

#include "arena.hpp"

namespace kineo::test::arena {

struct MatchResult {
    Digest seen;      ///< Of what the game saw on every tick.
    Digest checksums; ///< Of Kineo's checksum on every tick, which may change from one release to the next.
};

/// Scripted play, with a hot reload now and then.
class Match {
public:
    Arena arena;

    explicit Match(unsigned features) : arena{features} {}

    /// With `mispredict`, each tick first runs up to 8 ticks ahead on wrong input, and rolls back.
    MatchResult playUpTo(int end, bool mispredict = false) {
        Snapshot saved;
        Dice latency{1};
        MatchResult result;
        for (; tick_ < end; ++tick_) {
            reload();
            if (mispredict) {
                arena.save(saved);
                for (int ahead = latency.between(1, 8); ahead > 0; --ahead) advance(~(tick_ * 8 + ahead));
                arena.anim.restore(saved);
            }
            advance(tick_);
            result.seen.add(arena.outputs());
            result.checksums.add(arena.checksum(), arena.anim.assetHash());
        }
        return result;
    }

    /// Brings only the assets to that tick, for a state file to do the rest.
    void reloadUpTo(int end) {
        for (; tick_ < end; ++tick_) reload();
    }

private:
    void reload() {
        if (tick_ % 100 == 99) arena.registerAsset(tick_ / 100 % Arena::assetCount, tick_ / 700);
    }

    void advance(int input) {
        Dice dice{static_cast<std::uint64_t>(input)};
        arena.act(dice);
        arena.act(dice);
        arena.update(1.f / 60);
    }

    int tick_ = 0;
};

inline MatchResult playMatch(unsigned features, int length, bool mispredict = false) {
    return Match{features}.playUpTo(length, mispredict);
}

struct Act {
    const char* name;
    unsigned features;
    int length;
    std::uint64_t digest;
};

// A digest changes only with a correction to a result. A new feature gets a new act.
inline constexpr Act pinnedActs[] = {
    {"clips", Clips, 3'000, 0xfeea09103aadac72},
    {"scripts", Scripts, 3'000, 0xef02be5cde636c5e},
    {"tweens", Tweens, 3'000, 0x5ba5f953ae88dd3c},
    {"all three", Clips | Scripts | Tweens, 10'000, 0x588d143d5a4b9360},
    {"contention", Basics, 1'500, 0x1507a5a55dac745d},
    {"scene and cutscenes", Basics | Scene | Cutscenes, 1'500, 0x867e30cbedf4431b},
    {"composing", Basics | Scene | Composing, 1'500, 0x835fb01363b26060},
    {"rigs", Clips | Scripts | Contention | Scene | Cutscenes | Rigs, 1'500, 0x1d8bfd96d0189e5d},
    {"crowds", Basics | Scene | Cutscenes | Crowds, 1'500, 0xfcbafbd04918089a},
    {"lively rigs", Everything & ~Composing, 1'500, 0x0de948ad3370bde9},
};

} // namespace kineo::test::arena
