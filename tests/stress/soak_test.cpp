#include "arena.hpp"
#include "support/heap.hpp"

#include <cstdio>

namespace kineo::test {
namespace {

/// Mixes the arena's operations with updates, saves, restores and re-registration, also from inside handlers. Returns
/// the most bytes held in each quarter of the run.
///
/// Buffers keep the room that the busiest update needed. An update of an hour fires thousands of handlers, and a record
/// one could come at any time, so those are all in the first quarter.
std::array<std::size_t, 4> soak(int operations) {
    arena::Arena arena;
    Dice dice{7};
    std::array<Snapshot, 4> ring;
    int done = 0;
    const auto meddle = [&] {
        const int roll = dice.below(100), asset = dice.below(arena::Arena::assetCount), variant = dice.below(12);
        const bool early = done < operations / 4;
        if (roll < 45)
            arena.anim.update(Time::fromUnits(early && dice.oneIn(500) ? 2'000'000'000 : dice.below(30'000)));
        if (roll >= 45 && roll < 80) arena.save(dice.pick(ring));
        if (roll >= 80 && roll < 90) arena.anim.restore(dice.pick(ring));
        if (roll >= 96) arena.registerAsset(asset, variant);
    };
    arena.react = [&, operate = arena.react](Dice& own) {
        operate(own);
        meddle();
    };
    std::array<std::size_t, 4> peaks{};
    const std::size_t before = heapUse().bytesHeld;
    for (; done < operations; ++done) {
        dice.oneIn(3) ? meddle() : arena.act(dice);
        std::size_t& peak = peaks[static_cast<std::size_t>(done / (operations / 4))];
        peak = std::max<std::size_t>(peak, heapUse().bytesHeld - before + 1'000'000);
    }
    for (std::size_t& peak : peaks) peak -= 1'000'000; // the margin keeps an early dip from wrapping around
    CHECK(arena.errors > 0);                           // those of calls that a handler may not make
    return peaks;
}

TEST_CASE("Random operations leave memory flat") {
    const std::array<std::size_t, 4> peaks = soak(40'000);
    CHECK(peaks[3] < peaks[1] + peaks[1] / 4);
}

TEST_CASE("A million random operations leave memory flat", "[.][soak]") {
    const std::array<std::size_t, 4> peaks = soak(1'000'000);
    std::printf("most bytes held in each quarter: %zu %zu %zu %zu\n", peaks[0], peaks[1], peaks[2], peaks[3]);
    CHECK(peaks[3] < peaks[1] + peaks[1] / 10);
}

} // namespace
} // namespace kineo::test
