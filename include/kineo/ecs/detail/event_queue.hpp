#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/ecs/detail/entity_map.hpp>
#include <kineo/ecs/detail/reporter.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace kineo::detail {

/// What became of an event that was offered for delivery.
enum class Delivery {
    Done,
    Dropped,  ///< It no longer applies, and cannot be polled either.
    Deferred, ///< It is offered again after `resume`.
};

/// A list that only grows by doubling, and whose `push` is small enough to inline in a hot loop.
template <class Event> class EventList {
public:
    std::span<const Event> all() const { return {slots_.data(), size_}; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    void clear() { size_ = 0; }

    /// The memory is not touched until it is needed.
    void reserve(std::size_t count) {
        if (count > slots_.capacity()) slots_.reserve(2 * count);
    }

    KINEO_DETAIL_INLINE void push(const Event& event) {
        if (size_ == slots_.size()) [[unlikely]]
            grow();
        slots_[size_++] = event;
    }

private:
    KINEO_DETAIL_NOINLINE void grow() { slots_.resize(2 * slots_.size() + 64); }

    std::vector<Event> slots_; ///< Only the first `size_` count.
    std::size_t size_ = 0;
};

/// Collects a system's events while it steps, tells the handlers afterwards in the same order, and keeps the events of
/// the last update for games that poll. An `Event` is plain data with an `entity`. Nothing waits here between two calls
/// from the game, so it is no state.
template <class Event> class EventQueue {
public:
    /// `indexBits` is the adapter's.
    EventQueue(Reporter& reporter, int indexBits) : reporter_{reporter}, droppedBefore_{indexBits} {}

    /// The events of the last update, after those that calls caused since the update before it.
    std::span<const Event> polled() const { return polled_.all(); }

    /// Call it as the system's update begins.
    void beginUpdate() {
        polled_.clear();
        moveAll(betweenUpdates_, polled_);
        retainedBefore_.swap(retained_);
        retained_.clear();
        resume();
    }

    /// Makes room for an update with this many events, so that the first such update does not allocate.
    void reserve(std::size_t count) {
        waiting_.reserve(count);
        polled_.reserve(count);
    }

    /// Forgets everything, as after a restore.
    void clear() {
        polled_.clear();
        betweenUpdates_.clear();
        deferred_.clear();
        waiting_.clear();
    }

    /// Keeps an asset alive for as long as events may point into it.
    void retain(std::shared_ptr<const void> asset) {
        const bool unused = waiting_.empty() && polled_.empty() && betweenUpdates_.empty() && deferred_.empty();
        if (!unused) retained_.push_back(std::move(asset));
    }

    KINEO_DETAIL_INLINE void push(const Event& event) { waiting_.push(event); }

    /// Lets games poll an event whose handlers were called by other means.
    void record(const Event& event) { destination().push(event); }

    /// `deliver`, for when nobody listens.
    void publish() {
        if (delivering_) return;
        if (reporter_.updating() && polled_.empty()) std::swap(waiting_, polled_);
        moveAll(waiting_, destination());
        if (deferred_.empty()) droppedBefore_.clear();
    }

    /// Calls `offer(event)`, which returns a `Delivery`, for each waiting event. Hold a `Pass`. What handlers cause
    /// joins the end, in up to 64 rounds: if there would be more, the rest is dropped, and it returns false.
    template <class Offer> bool deliver(Offer offer) {
        constexpr int mostRounds = 64;
        if (waiting_.empty() || std::exchange(delivering_, true)) return true;
        std::size_t next = 0;
        for (int round = 0; next < waiting_.size() && round < mostRounds; ++round) {
            for (const std::size_t end = waiting_.size(); next < end; ++next) {
                const Event event = waiting_.all()[next]; // a handler may make the list grow
                if (dropped(event, delivered_ + next)) continue;
                const Delivery outcome = offer(event);
                if (outcome == Delivery::Done) record(event);
                if (outcome == Delivery::Deferred) defer(event, delivered_ + next);
            }
        }
        delivered_ += waiting_.size();
        delivering_ = false;
        if (deferred_.empty()) droppedBefore_.clear();
        const bool complete = next == waiting_.size();
        waiting_.clear();
        return complete;
    }

    /// Call it when an entity's clip is replaced. Its deferred events are dropped, and if a handler did it, so are
    /// those that wait.
    KINEO_DETAIL_INLINE void dropRestOf(EntityBits entity) {
        if (delivering_ || !deferred_.empty())
            droppedBefore_.put(entity, delivered_ + (delivering_ ? waiting_.size() : 0));
    }

    /// Puts the deferred events that were not dropped back in the queue.
    void resume() {
        for (std::size_t i = 0; i < deferred_.size(); ++i) {
            if (!dropped(deferred_.all()[i], deferredNumbers_[i])) push(deferred_.all()[i]);
        }
        deferred_.clear();
        droppedBefore_.clear();
    }

private:
    void defer(const Event& event, std::uint64_t number) {
        deferredNumbers_.resize(deferred_.size());
        deferredNumbers_.push_back(number);
        deferred_.push(event);
    }

    static void moveAll(EventList<Event>& from, EventList<Event>& to) {
        for (const Event& event : from.all()) to.push(event);
        from.clear();
    }

    EventList<Event>& destination() { return reporter_.updating() ? polled_ : betweenUpdates_; }

    bool dropped(const Event& event, std::uint64_t number) const {
        const std::uint64_t* limit = droppedBefore_.find(static_cast<EntityBits>(event.entity));
        return limit && number < *limit;
    }

    Reporter& reporter_;
    EventList<Event> waiting_, polled_, betweenUpdates_, deferred_;
    std::vector<std::uint64_t> deferredNumbers_;
    std::uint64_t delivered_ = 0;            ///< Events are numbered in order. This is the first that waits.
    EntityMap<std::uint64_t> droppedBefore_; ///< An entity's events with a lower number are dropped.
    std::vector<std::shared_ptr<const void>> retained_, retainedBefore_;
    bool delivering_ = false;
};

} // namespace kineo::detail
