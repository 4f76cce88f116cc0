#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/ecs/system.hpp>
#include <kineo/rollback/snapshot.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kineo {

/// A tick that gave another result when it was replayed.
struct SyncMismatch {
    int tick = 0;
    SnapshotDiff difference{}; ///< The first run is on the left, and the replay on the right.

    /// "tick 12: entity 3: Transform.position.x: 10 != 12"
    std::string text() const { return "tick " + std::to_string(tick) + ": " + difference.text(); }
};

/// Finds state that a game forgot to save. It calls `step(tick)`, which applies that tick's input and updates
/// `systems`, for each tick from 0 to `ticks - 1`. After each it rewinds `distance` ticks (at least 1), replays them
/// and compares. Returns the first mismatch, or none.
template <Saveable... GameComponents, class AnySystems, std::invocable<int> Step>
std::optional<SyncMismatch> syncTest(AnySystems& systems, int ticks, Step step, int distance = 8) {
    struct Moment {
        Snapshot snapshot;
        std::uint64_t checksum = 0;
    };
    distance = detail::larger(1, detail::smaller(distance, ticks));
    std::vector<Moment> ring(static_cast<std::size_t>(distance) + 1);
    const auto before = [&](int tick) -> Moment& { return ring[static_cast<std::size_t>(tick) % ring.size()]; };

    if (!systems.template save<GameComponents...>(before(0).snapshot))
        return SyncMismatch{0, {"syncTest", "save", "done", "refused"}};
    for (int tick = 0; tick < ticks; ++tick) {
        step(tick);
        systems.template save<GameComponents...>(before(tick + 1).snapshot);
        before(tick + 1).checksum = systems.template checksum<GameComponents...>();

        const int first = detail::larger(0, tick + 1 - distance);
        systems.restore(before(first).snapshot);
        for (int replayed = first; replayed <= tick; ++replayed) {
            step(replayed);
            if (systems.template checksum<GameComponents...>() == before(replayed + 1).checksum) continue;
            Snapshot replay;
            systems.template save<GameComponents...>(replay);
            return SyncMismatch{replayed, diff(before(replayed + 1).snapshot, replay)
                                              .value_or(SnapshotDiff{"state", "checksum", "first", "replayed"})};
        }
    }
    return std::nullopt;
}

} // namespace kineo
