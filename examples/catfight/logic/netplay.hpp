// Rollback: play on with a guess at the rival's input, and rewind when the truth turns out otherwise.
#pragma once

#include "fight.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace catfight {

/// What the rival sends for each tick, in order.
struct Packet {
    Input input{};
    std::uint64_t checksum = 0; ///< Of the rival's fight after that tick.
};

/// Where a cat is, and what it shows.
struct CatPose {
    Transform transform{};
    Sprite sprite{};

    bool operator==(const CatPose&) const = default;
};

/// One machine's side of a match. It plays side 0.
class Netplay {
public:
    /// The most ticks that a packet may be late.
    static constexpr int maxLatency = 15;

    struct Stats {
        int rollbacks = 0;
        int replayedTicks = 0;
        int confirmedTicks = 0;     ///< Both inputs of these are known, so they never change again.
        std::uint64_t checksum = 0; ///< After the last of them.
        int desyncs = 0;            ///< Confirmed ticks on which the rival had another checksum.
    };

    Fight fight;
    EventLedger<Cue> ledger; ///< Flush it after each `advance`.

    explicit Netplay(const Art& art) : fight{art} {}

    /// Takes the packet of the next tick that has none, which is at most the tick about to be played.
    void receive(const Packet& packet) {
        Turn& received = turn(received_);
        if (received_ < tick_ && received.inputs[1] != packet.input) firstWrong_ = std::min(firstWrong_, received_);
        received.inputs[1] = guess_ = packet.input;
        received.rivalChecksum = packet.checksum;
        ++received_;
    }

    /// Plays one tick, after replaying those that were guessed wrong.
    void advance(const Input& local) {
        wrongPoses_ = {};
        if (firstWrong_ < tick_) rollBack();
        turn(tick_).inputs[0] = local;
        play(tick_);
        firstWrong_ = ++tick_;

        for (; stats_.confirmedTicks < received_; ++stats_.confirmedTicks) {
            const Turn& confirmed = turn(stats_.confirmedTicks);
            stats_.checksum = confirmed.checksum;
            if (confirmed.checksum != confirmed.rivalChecksum) ++stats_.desyncs;
        }
        ledger.confirm(stats_.confirmedTicks - 1);
    }

    const Stats& stats() const { return stats_; }

    /// The pose that a cat had been shown in, if the last `advance` found it to be wrong.
    const std::optional<CatPose>& wrongPose(std::size_t side) const { return wrongPoses_[side]; }

private:
    struct Turn {
        Snapshot before{};
        Inputs inputs{};
        std::uint64_t checksum = 0, rivalChecksum = 0;
    };

    void rollBack() {
        const std::array<CatPose, 2> shown{pose(0), pose(1)};
        fight.anim.restore(turn(firstWrong_).before);
        for (int tick = firstWrong_; tick < tick_; ++tick) play(tick);
        ++stats_.rollbacks;
        stats_.replayedTicks += tick_ - firstWrong_;
        for (const std::size_t side : Fight::sides) {
            if (pose(side) != shown[side]) wrongPoses_[side] = shown[side];
        }
    }

    CatPose pose(std::size_t side) {
        return {fight.registry.get<Transform>(fight.cats[side]), fight.registry.get<Sprite>(fight.cats[side])};
    }

    void play(int tick) {
        Turn& played = turn(tick);
        if (tick >= received_) played.inputs[1] = guess_;
        fight.save(played.before);
        fight.step(played.inputs);
        played.checksum = fight.checksum();
        ledger.beginTick(tick);
        for (const Cue& cue : fight.cues) ledger.record(cue);
    }

    Turn& turn(int tick) { return turns_[static_cast<std::size_t>(tick) % turns_.size()]; }

    std::array<Turn, maxLatency + 1> turns_{};
    int tick_ = 0, received_ = 0;
    int firstWrong_ = 0; ///< `tick_` if no guess is known to be wrong.
    Input guess_{};      ///< The rival most likely still holds the same buttons.
    Stats stats_{};
    std::array<std::optional<CatPose>, 2> wrongPoses_{};
};

} // namespace catfight
