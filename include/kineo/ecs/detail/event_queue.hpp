// Calling out. The systems of a registry push what happens into one queue while they step, and the handlers hear of it
// afterwards, in the same order. Nothing waits here between two calls from the game, so it is no state.
#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/core/detail/pile.hpp>
#include <kineo/ecs/detail/entity_map.hpp>
#include <kineo/ecs/detail/notice.hpp>
#include <kineo/ecs/detail/reporter.hpp>
#include <kineo/ecs/detail/world.hpp>
#include <kineo/ecs/subscription.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo::detail {

/// The entities of one snapshot.
struct SavedIds {
    Entities entities;
    std::uint64_t saveNumber = 0; ///< The queue's `saveCount` once this was saved, or 0 if they are a file's.

    bool holds(Entity entity, std::uint32_t life) const {
        return entities.table.valid(entity) && entities.life(entity) == life;
    }
};

template <class = void> class BasicEventQueue {
public:
    BasicEventQueue(Reporter& errors, World& bound) : reporter{errors}, world{bound} {}

    /// Tells the handlers. What they cause joins the end, in up to 64 rounds; the rest is dropped, and reported. From
    /// inside a handler it does nothing, since the outer call goes on.
    void deliver() {
        constexpr int mostRounds = 64;
        if (waiting_.empty() || std::exchange(delivering_, true)) return;
        const Pass pass{reporter};
        std::size_t next = 0;
        for (int round = 0; next < waiting_.size() && round < mostRounds; ++round) {
            for (const std::size_t end = waiting_.size(); next < end; ++next) {
                const Waiting waiting = waiting_[next]; // a handler may make the list grow
                if (!dropped(waiting, next)) waiting.channel->tell(waiting.notice);
            }
        }
        if (next != waiting_.size()) reporter.report("handlers keep causing events; the rest are dropped");
        waiting_.clear();
        drops_.clear();
        lastDrops_.clear();
        delivering_ = false;
    }

    Reporter& reporter;
    World& world;
    std::vector<Channel*> channels;

    /// The snapshots that were saved from here. An entity that one of them can bring back keeps its handlers.
    std::vector<std::weak_ptr<const SavedIds>> snapshots;
    std::uint64_t saveCount = 0;

private:
    template <class> friend class BasicChannel;

    struct Waiting {
        Channel* channel;
        Notice notice;
    };

    /// The notices of one entity, channel and layer that lie before a place in the queue.
    struct Drop {
        const Channel* channel;
        int layer;
        std::size_t before;
        std::size_t previous; ///< The entity's drop before this one, counted from 1, or 0.
    };

    bool dropped(const Waiting& waiting, std::size_t place) const {
        const std::size_t* last = lastDrops_.find(waiting.notice.entity);
        for (std::size_t number = last ? *last : 0; number != 0; number = drops_[number - 1].previous) {
            const Drop& drop = drops_[number - 1];
            if (drop.channel == waiting.channel && drop.layer == waiting.notice.layer) return place < drop.before;
        }
        return false;
    }

    std::vector<Waiting> waiting_;
    std::vector<Drop> drops_;
    EntityMap<std::size_t> lastDrops_;
    bool delivering_ = false;
};

using EventQueue = BasicEventQueue<>;

/// One system's end of the queue: its handlers, and its notices of the last update.
template <class> class BasicChannel : Pinned {
public:
    explicit BasicChannel(EventQueue& queue) : queue_{queue} { queue_.channels.push_back(this); }
    ~BasicChannel() { std::erase(queue_.channels, this); }

    /// Optional. It sees each queued notice just before the handlers, and returns false to drop it.
    std::function<bool(const Notice&)> offer;

    /// The notices of the last update, after those that calls caused since the update before it.
    std::span<const Notice> polled() const { return polled_.all(); }

    /// It differs for any two states of `polled`, and is never 0.
    std::uint64_t revision() const { return turns_ << 32 | polled_.size(); }

    /// Call it as the system's part of an update begins. Further calls with the same number do nothing.
    void beginUpdate(std::uint64_t update) {
        if (std::exchange(update_, update) == update) return;
        polled_.clear();
        for (const Notice& notice : early_.all()) polled_.push(notice);
        early_.clear();
        retainedBefore_.swap(retained_);
        retained_.clear();
        ++turns_;
    }

    /// Makes room for an update with this many notices, so that the first such update does not allocate.
    void reserve(std::size_t count) {
        polled_.reserve(count);
        if (heard_ != 0 && count > queue_.waiting_.capacity()) queue_.waiting_.reserve(2 * count);
    }

    /// A notice that no handler can hear goes straight to those that are polled, unless it `mustBeOffered`.
    KINEO_DETAIL_INLINE void push(const Notice& notice, bool mustBeOffered = false) {
        if (heard_ == 0 && !mustBeOffered) return record(notice);
        queue_.waiting_.push_back({this, notice});
    }

    /// The one rule for what is replaced: once a handler has stopped, moved, replaced or restarted what an entity
    /// plays, the notices that still wait from before are dropped.
    void dropRestOf(Entity entity, int layer = 0) {
        if (!queue_.delivering_) return;
        std::size_t& last = queue_.lastDrops_.obtain(entity);
        queue_.drops_.push_back({this, layer, queue_.waiting_.size(), last});
        last = queue_.drops_.size();
    }

    /// Keeps a replaced asset alive for as long as notices, or a call under way, may point into it.
    void retain(std::shared_ptr<const void> asset) {
        if (polled_.size() + early_.size() != 0 || queue_.reporter.busy()) retained_.push_back(std::move(asset));
    }

    /// With no entity, the handler hears of all. It must exist otherwise.
    Subscription subscribe(std::uint8_t kind, std::optional<Entity> entity, NoticeHandler handler) {
        tidy();
        const auto slot = std::make_shared<Slot>(
            Slot{std::move(handler), queue_.saveCount, entity ? queue_.world.entities.life(*entity) : 0, kind});
        (entity ? byEntity_[*entity] : global_).push_back(slot);
        ++heard_;
        return Subscription{std::shared_ptr<bool>{slot, &slot->active}};
    }

    /// Forgets the notices. Drops the handlers of entities that the restore removes, or that came and went since the
    /// save, because their ids will be given out again. A file may be of another world, so it brings back none.
    void willRestore(const SavedIds& saved) {
        polled_.clear();
        early_.clear();
        ++turns_;
        sweepAll([&](Entity entity, const Slot& slot) {
            if (saved.holds(entity, slot.life)) return saved.saveNumber == 0 && !alive(entity, slot);
            return alive(entity, slot) || slot.savesBefore >= saved.saveNumber;
        });
    }

private:
    friend EventQueue;

    struct Slot {
        NoticeHandler handler;
        std::uint64_t savesBefore = 0;
        std::uint32_t life = 0; ///< Of its entity, or 0.
        std::uint8_t kind = 0;
        bool active = true;
    };
    using Slots = std::vector<std::shared_ptr<Slot>>;

    KINEO_DETAIL_INLINE void record(const Notice& notice) {
        (queue_.reporter.updating() ? polled_ : early_).push(notice);
    }

    /// The handlers of the entity run first, and then those of all entities. Any that are added meanwhile hear the
    /// next.
    void tell(const Notice& notice) {
        if (offer && !offer(notice)) return;
        record(notice);
        const std::size_t globals = global_.size();
        telling_ = true;
        if (const auto own = byEntity_.empty() ? byEntity_.end() : byEntity_.find(notice.entity);
            own != byEntity_.end())
            call(own->second, own->second.size(), notice, queue_.world.entities.life(notice.entity));
        call(global_, globals, notice, 0);
        telling_ = false;
    }

    /// It stops as soon as the entity is gone, and sweeps out what was unsubscribed.
    void call(Slots& slots, std::size_t count, const Notice& notice, std::uint32_t life) {
        bool anyInactive = false;
        for (std::size_t i = 0; i < count && (notice.entity == Entity{} || queue_.world.valid(notice.entity)); ++i) {
            const Slot& slot = *slots[i];
            anyInactive = anyInactive || !slot.active;
            if (slot.active && slot.kind == notice.kind && slot.life == life)
                queue_.reporter.guard([&] { slot.handler(notice); });
        }
        if (anyInactive) sweep(slots);
    }

    bool alive(Entity entity, const Slot& slot) const {
        return queue_.world.valid(entity) && slot.life == queue_.world.entities.life(entity);
    }

    /// Each time the handlers have doubled, drops those whose entity is gone and in no snapshot.
    void tidy() {
        if (heard_ < tidyAt_ || telling_) return;
        sweepAll([&](Entity entity, const Slot& slot) {
            if (alive(entity, slot)) return false;
            for (const auto& snapshot : queue_.snapshots) {
                if (const auto saved = snapshot.lock(); saved && saved->holds(entity, slot.life)) return false;
            }
            return true;
        });
        tidyAt_ = 2 * heard_ + 16;
    }

    void sweep(Slots& slots) {
        heard_ -= std::erase_if(slots, [](const std::shared_ptr<Slot>& slot) { return !slot->active; });
    }

    void sweepAll(auto doomed) {
        sweep(global_);
        for (auto own = byEntity_.begin(); own != byEntity_.end();) {
            for (const auto& slot : own->second) slot->active = slot->active && !doomed(own->first, *slot);
            sweep(own->second);
            own = own->second.empty() ? byEntity_.erase(own) : std::next(own);
        }
    }

    EventQueue& queue_;
    Pile<Notice> polled_, early_; ///< The second has what calls have caused since the last update.
    std::vector<std::shared_ptr<const void>> retained_, retainedBefore_;
    std::uint64_t update_ = 0, turns_ = 1;
    Slots global_;
    std::unordered_map<Entity, Slots> byEntity_;
    std::size_t heard_ = 0, tidyAt_ = 16; ///< The first counts the handlers.
    bool telling_ = false;
};

} // namespace kineo::detail
