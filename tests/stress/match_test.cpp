#include "arena.hpp"

#include <cstdio>
#include <thread>

namespace kineo::test {
namespace {

struct MatchResult {
    Digest seen;      ///< Of what the game saw on every tick.
    Digest checksums; ///< Of Kineo's checksum on every tick, which may change from one release to the next.
};

/// Plays a scripted match, with a hot reload now and then. With `mispredict`, each tick first runs up to 8 ticks ahead
/// on wrong input, and rolls back.
MatchResult playMatch(unsigned features, int length, bool mispredict = false) {
    arena::Arena arena{features};
    const auto advance = [&](int input) {
        Dice dice{static_cast<std::uint64_t>(input)};
        arena.act(dice);
        arena.act(dice);
        arena.anim.update(1.f / 60);
    };
    Snapshot saved;
    Dice latency{1};
    MatchResult result;
    for (int tick = 0; tick < length; ++tick) {
        if (tick % 100 == 99) arena.registerAsset(tick / 100 % arena::Arena::assetCount, tick / 700);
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
constexpr Act acts[] = {
    {"clips", arena::Clips, 3'000, 0xea1924475651d549},
    {"scripts", arena::Scripts, 3'000, 0xb8f3ecd235dd225b},
    {"tweens", arena::Tweens, 3'000, 0xccca9b2af49cacee},
    {"all three", arena::Clips | arena::Scripts | arena::Tweens, 10'000, 0x2734e68503a859b9},
};

TEST_CASE("The pinned match shows what it always has", "[pinned]") {
    for (const Act& act : acts) {
        const std::uint64_t digest = playMatch(act.features, act.length).seen.value;
        INFO("The act \"" << act.name << "\" gives 0x" << std::hex << digest);
        CHECK(digest == act.digest);
    }
}

TEST_CASE("A match with a rollback on every tick ends as the straight run does") {
    const MatchResult straight = playMatch(arena::Everything, 600), rewound = playMatch(arena::Everything, 600, true);
    CHECK(rewound.seen.value == straight.seen.value);
    CHECK(rewound.checksums.value == straight.checksums.value);
    CHECK(playMatch(arena::Everything, 599).seen.value != straight.seen.value);
}

// CI compares the line that this prints between compilers, optimisation levels and CPUs.
TEST_CASE("The checksums of a long match", "[.][digest]") {
    const std::uint64_t digest = playMatch(arena::Everything, 10'000, true).checksums.value;
    CHECK(digest == playMatch(arena::Everything, 10'000).checksums.value);
    std::printf("digest %016llx\n", static_cast<unsigned long long>(digest));
}

TEST_CASE("Separate registries run on separate threads", "[threads]") {
    std::uint64_t digests[2] = {};
    std::thread other{[&] { digests[1] = playMatch(arena::Everything, 150).checksums.value; }};
    digests[0] = playMatch(arena::Everything, 150).checksums.value;
    other.join();
    CHECK(digests[0] == digests[1]);
}

} // namespace
} // namespace kineo::test
