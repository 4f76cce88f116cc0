#pragma once

#include "bot.hpp"
#include "netplay.hpp"

#include <algorithm>
#include <cstdint>
#include <deque>

namespace catfight {

/// Two machines in one process. The bot plays on a fight of its own, and its packets reach the player late.
class Match {
public:
    Netplay local;
    Fight remote; ///< It gets the player's input at once, so it never guesses: this is the truth.

    Match(const Art& art, std::uint32_t seed) : local{art}, remote{art}, bot_{1, seed} {}

    /// In ticks. It may change at any time.
    int latency() const { return latency_; }
    void setLatency(int latency) { latency_ = std::clamp(latency, 0, Netplay::maxLatency); }

    void tick(const Input& player) {
        const Input rival = bot_.next(remote);
        remote.step({player, rival});
        wire_.push_back({rival, remote.checksum()});

        for (; wire_.size() > static_cast<std::size_t>(latency_); wire_.pop_front()) local.receive(wire_.front());
        local.advance(player);
    }

private:
    Bot bot_;
    std::deque<Packet> wire_;
    int latency_ = 6;
};

} // namespace catfight
