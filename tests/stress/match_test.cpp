#include "arena.hpp"

#include <cstdio>
#include <thread>

namespace kineo::test {
namespace {

/// Plays a scripted match, and returns a digest of every tick's checksum and outputs. With `mispredict`, each tick
/// first runs up to 8 ticks ahead on wrong input, and rolls back.
std::uint64_t playMatch(int length, bool mispredict) {
    arena::Arena arena;
    const auto advance = [&](std::uint64_t input) {
        Dice dice{input};
        arena.act(dice);
        arena.act(dice);
        arena.anim.update(1.f / 60);
    };
    Snapshot saved;
    Dice latency{1};
    std::uint64_t digest = arena.anim.assetHash();
    for (std::uint64_t tick = 0; tick < static_cast<std::uint64_t>(length); ++tick) {
        if (mispredict) {
            arena.save(saved);
            for (int ahead = latency.between(1, 8); ahead > 0; --ahead)
                advance(~(tick * 8 + static_cast<std::uint64_t>(ahead)));
            arena.anim.restore(saved);
        }
        advance(tick);
        digest = detail::hashOf(digest, arena.outputs());
    }
    return digest;
}

TEST_CASE("A match with a rollback on every tick ends as the straight run does") {
    CHECK(playMatch(600, true) == playMatch(600, false));
    CHECK(playMatch(59, false) != playMatch(60, false));
}

// CI compares the line that this prints between compilers, optimisation levels and CPUs.
TEST_CASE("The digest of a long match", "[.][digest]") {
    const std::uint64_t digest = playMatch(10'000, true);
    CHECK(digest == playMatch(10'000, false));
    std::printf("digest %016llx\n", static_cast<unsigned long long>(digest));
}

TEST_CASE("Separate registries run on separate threads", "[threads]") {
    std::uint64_t digests[2] = {};
    std::thread other{[&] { digests[1] = playMatch(150, true); }};
    digests[0] = playMatch(150, true);
    other.join();
    CHECK(digests[0] == digests[1]);
}

} // namespace
} // namespace kineo::test
