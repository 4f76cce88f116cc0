#pragma once

#include <kineo/ecs/signal.hpp>
#include <kineo/sprite/detail/compiled_clip.hpp>

#include <memory>
#include <utility>
#include <vector>

namespace kineo {

/// A frame event that fired, for games that poll.
template <class AnyEntity> struct FiredEvent {
    AnyEntity entity{};
    Name clip{};
    const SpriteAnimEvent* event = nullptr; ///< Never null. Valid until the next update or restore.
};

namespace detail {

/// Collects what clips do during a pass, and tells the handlers afterwards, in the order that it happened.
template <class AnyRegistry> class ClipNotices {
    using Entity = EntityOf<AnyRegistry>;

public:
    explicit ClipNotices(Context<AnyRegistry>& context) : frameEvent{context}, lap{context}, finish{context} {}

    Signal<AnyRegistry, const SpriteAnimEvent&, Entity> frameEvent;
    Signal<AnyRegistry, Entity> lap, finish;

    const std::vector<FiredEvent<Entity>>& fired() const { return fired_; }

    KINEO_DETAIL_NOINLINE void entered(Entity entity, const CompiledClip& clip, int frame) {
        clip.eachEvent(frame, [&](const SpriteAnimEvent& event) {
            fired_.push_back({entity, clip.name, &event});
            if (!frameEvent.empty()) waiting_.push_back({entity, &event, nullptr});
        });
    }

    /// `signal` is `lap` or `finish`.
    void notice(Entity entity, Signal<AnyRegistry, Entity>& signal) {
        if (!signal.empty()) waiting_.push_back({entity, nullptr, &signal});
    }

    /// Keeps a replaced clip for as long as fired events may point into it.
    void retain(std::shared_ptr<const CompiledClip> clip) {
        if (!fired_.empty()) retained_.push_back(std::move(clip));
    }

    /// Hold a `Pass`. Notices that a handler causes join the end of the queue.
    void deliver() {
        if (std::exchange(delivering_, true)) return;
        for (std::size_t i = 0; i < waiting_.size(); ++i) {
            const auto [entity, event, signal] = waiting_[i];
            event ? frameEvent.emit(entity, *event, entity) : signal->emit(entity, entity);
        }
        waiting_.clear();
        delivering_ = false;
    }

    void clear() {
        fired_.clear();
        waiting_.clear();
        retained_.clear();
    }

private:
    struct Notice {
        Entity entity;
        const SpriteAnimEvent* event;
        Signal<AnyRegistry, Entity>* signal;
    };

    std::vector<FiredEvent<Entity>> fired_;
    std::vector<Notice> waiting_;
    std::vector<std::shared_ptr<const CompiledClip>> retained_;
    bool delivering_ = false;
};

} // namespace detail
} // namespace kineo
