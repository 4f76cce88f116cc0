#pragma once

#include <kineo/core/detail/extremes.hpp>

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
        nextMatch_ = 0;
        Page* page = find(tick);
        if (!page) return;
        for (Entry& entry : page->entries) entry.stands = false;
        page->undone = page->entries.size();
        page->allReported = std::ranges::all_of(page->entries, &Entry::reported);
        markChanged(*page);
    }

    /// Notes an event of the tick under way. One of a confirmed tick is ignored.
    void record(const Event& event) {
        if (tick_ <= confirmed_) return;
        Page& page = pageOf(tick_);
        markChanged(page);
        if (revive(page, event)) return;
        page.entries.push_back({event, recorded_++});
        ++size_;
    }

    /// Call it once the simulation has caught up. Reports the events that a replay undid, then those not reported yet.
    /// The handlers must not call this ledger.
    template <std::invocable<std::int64_t, const Event&> OnNew, std::invocable<std::int64_t, const Event&> OnWithdrawn>
    void flush(OnNew onNew, OnWithdrawn onWithdrawn) {
        listNews();
        // Each entry is marked before its handler runs, so that one which throws is not told twice.
        for (const auto& [tick, entry] : news_) {
            if (!entry->stands && std::exchange(entry->reported, false)) onWithdrawn(tick, std::as_const(entry->event));
        }
        for (const auto& [tick, entry] : news_) {
            if (entry->stands && !std::exchange(entry->reported, true)) onNew(tick, std::as_const(entry->event));
        }
        for (const std::int64_t tick : changed_) {
            Page* page = find(tick);
            if (!page) continue;
            size_ -= std::erase_if(page->entries, [](const Entry& entry) { return !entry.stands; });
            page->undone = 0;
            page->changed = false;
        }
        changed_.clear();
        confirm(confirmed_);
    }

    /// The ticks up to this one will never be replayed, so their events are forgotten once they have been reported.
    void confirm(std::int64_t tick) {
        confirmed_ = detail::larger(confirmed_, tick);
        auto end = pages_.begin();
        for (; end != pages_.end() && end->tick <= confirmed_; ++end) {
            size_ -= std::erase_if(end->entries, [](const Entry& entry) { return entry.stands == entry.reported; });
            if (end->entries.empty()) spare_.push_back(std::exchange(end->entries, {}));
        }
        pages_.erase(std::remove_if(pages_.begin(), end, [](const Page& page) { return page.entries.empty(); }), end);
    }

    /// The number of events that it remembers.
    std::size_t size() const { return size_; }

private:
    struct Entry {
        Event event;
        std::uint64_t number; ///< Counts the events in the order that they were first recorded.
        bool stands = true;   ///< The latest run of its tick had it.
        bool reported = false;
    };

    /// The events of one tick.
    struct Page {
        std::int64_t tick = 0;
        std::vector<Entry> entries{};
        std::size_t undone = 0;   ///< How many of them do not stand.
        bool allReported = false; ///< As the replay began.
        bool changed = false;     ///< Since the last `flush`.
    };

    auto seek(std::int64_t tick) { return std::ranges::lower_bound(pages_, tick, {}, &Page::tick); }

    /// Null if there is none.
    Page* find(std::int64_t tick) {
        const auto page = seek(tick);
        return page != pages_.end() && page->tick == tick ? &*page : nullptr;
    }

    Page& pageOf(std::int64_t tick) {
        if (Page* known = find(tick)) return *known;
        Page& page = *pages_.insert(seek(tick), {tick});
        if (spare_.empty()) return page;
        page.entries = std::move(spare_.back());
        spare_.pop_back();
        return page;
    }

    void markChanged(Page& page) {
        if (!std::exchange(page.changed, true)) changed_.push_back(page.tick);
    }

    /// Lets an equal event from an earlier run of the tick stand again, if there is one. A replay mostly repeats the
    /// order, so the search starts after the last match. Of equal events, one that was reported must be taken first.
    bool revive(Page& page, const Event& event) {
        const std::size_t count = page.undone == 0 ? 0 : page.entries.size();
        for (std::size_t tried = 0; tried < count; ++tried) {
            const std::size_t place = (nextMatch_ + tried) % count;
            Entry& entry = page.entries[place];
            if (entry.stands || !(entry.event == event)) continue;
            entry.stands = true;
            --page.undone;
            if (page.allReported || place == nextMatch_) nextMatch_ = place + 1;
            return true;
        }
        return false;
    }

    /// Lists the entries that `flush` has to report, in the order that they were recorded.
    void listNews() {
        news_.clear();
        for (const std::int64_t tick : changed_) {
            Page* page = find(tick);
            if (!page) continue;
            for (Entry& entry : page->entries) {
                if (entry.stands != entry.reported) news_.emplace_back(tick, &entry);
            }
        }
        std::ranges::sort(news_, {}, [](const auto& item) { return item.second->number; });
    }

    std::vector<Page> pages_;               ///< By tick.
    std::vector<std::vector<Entry>> spare_; ///< Kept for their memory.
    std::vector<std::int64_t> changed_;     ///< The ticks whose pages have changed.
    std::vector<std::pair<std::int64_t, Entry*>> news_;
    std::size_t size_ = 0, nextMatch_ = 0;
    std::uint64_t recorded_ = 0;
    std::int64_t tick_ = 0;
    std::int64_t confirmed_ = INT64_MIN;
};

} // namespace kineo
