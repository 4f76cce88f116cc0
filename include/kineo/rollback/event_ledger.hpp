#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace kineo {

/// Turns events that fire again whenever a tick is replayed into each event once, for sounds and effects. It is not
/// part of the state: keep it out of snapshots. Two events are the same if they have the same tick and compare equal.
template <class Event>
requires std::copyable<Event> && std::equality_comparable<Event>
class EventLedger {
public:
    /// Call it before simulating a tick, for the first time or again.
    void beginTick(std::int64_t tick) {
        tick_ = tick;
        for (Entry& entry : entries_) entry.stands = entry.stands && entry.tick != tick;
    }

    /// Notes an event of the tick under way. One of a confirmed tick is ignored.
    void record(const Event& event) {
        if (tick_ <= confirmed_) return;
        const auto known = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
            return entry.tick == tick_ && !entry.stands && entry.event == event;
        });
        if (known != entries_.end()) {
            known->stands = true;
        } else {
            entries_.push_back({tick_, event});
        }
    }

    /// Call it once the simulation has caught up. Reports the events that a replay undid, then those not reported yet.
    /// The handlers must not call this ledger.
    template <std::invocable<std::int64_t, const Event&> OnNew, std::invocable<std::int64_t, const Event&> OnWithdrawn>
    void flush(OnNew onNew, OnWithdrawn onWithdrawn) {
        for (const Entry& entry : entries_) {
            if (entry.reported && !entry.stands) onWithdrawn(entry.tick, entry.event);
        }
        for (Entry& entry : entries_) {
            if (entry.stands && !std::exchange(entry.reported, true)) onNew(entry.tick, std::as_const(entry.event));
        }
        std::erase_if(entries_, [&](const Entry& entry) { return !entry.stands || entry.tick <= confirmed_; });
    }

    /// The ticks up to this one will never be replayed, so their events are forgotten once they have been reported.
    void confirm(std::int64_t tick) {
        confirmed_ = std::max<std::int64_t>(confirmed_, tick);
        std::erase_if(entries_,
                      [&](const Entry& entry) { return entry.tick <= confirmed_ && entry.stands == entry.reported; });
    }

    /// The number of events that it remembers.
    std::size_t size() const { return entries_.size(); }

private:
    struct Entry {
        std::int64_t tick;
        Event event;
        bool stands = true; ///< The latest run of its tick had it.
        bool reported = false;
    };

    std::vector<Entry> entries_;
    std::int64_t tick_ = 0;
    std::int64_t confirmed_ = INT64_MIN;
};

} // namespace kineo
