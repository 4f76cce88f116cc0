// What skeletons tell the game: events, laps and finishes.
#pragma once

#include <kineo/ecs/detail/event_queue.hpp>
#include <kineo/ecs/signal.hpp>
#include <kineo/skeleton/detail/layers.hpp>
#include <kineo/skeleton/fired_event.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace kineo::detail {

template <class AnyRegistry> class RigNotices {
    using Entity = EntityOf<AnyRegistry>;

public:
    enum class Kind : std::uint8_t { Event, Lap, Finish, NestedEvent };

    struct Notice {
        /// What the queue drops by when the clip of layer 0 is replaced. That leaves higher layers alone, so they have
        /// no entity here.
        Entity entity{};
        FiredSkeletonEvent<Entity> fired{};
        Name path{}; ///< Of the slot of a nested rig.
        Kind kind = Kind::Event;
        bool afterLap = false; ///< It belongs to a lap that an animator may leave before it is shown.
    };

    explicit RigNotices(Context<AnyRegistry>& context)
        : queue{context, Adapter<AnyRegistry>::indexBits}, event{context},
          nestedEvent{context}, lap{context}, finish{context}, context_{context} {}

    EventQueue<Notice> queue;
    Signal<AnyRegistry, const SkeletonEvent&, Entity> event;
    Signal<AnyRegistry, const SkeletonEvent&, Entity, Name> nestedEvent;
    Signal<AnyRegistry, Entity, int> lap, finish;

    void push(Kind kind, Entity entity, const RigPlayhead& head, const SkeletonEvent* what, bool afterLap) {
        if (kind != Kind::Event && (head.nested() || (kind == Kind::Lap ? lap : finish).empty())) return;
        queue.push({head.layer == 0 ? entity : Adapter<AnyRegistry>::none,
                    {entity, head.clip, head.layer, what},
                    head.scope,
                    head.nested() ? Kind::NestedEvent : kind,
                    afterLap && head.has(RigPlayhead::WatchedExit)});
    }

    /// Tells the handlers. What comes after a lap waits if `defers(entity)`. Hold a `Pass`.
    template <class Defers> void deliver(Defers defers) {
        const bool whole = queue.deliver([&](const Notice& notice) {
            const auto& [entity, clip, layer, what] = notice.fired;
            const bool higherLayer = layer != 0 && notice.kind != Kind::NestedEvent;
            if (!context_.registry.valid(entity) || (higherLayer && replaced(entity, layer))) return Delivery::Dropped;
            if (notice.afterLap && defers(entity)) return Delivery::Deferred;
            switch (notice.kind) {
            case Kind::Event: event.emit(entity, *what, entity); break;
            case Kind::NestedEvent: nestedEvent.emit(entity, *what, entity, notice.path); break;
            case Kind::Lap: lap.emit(entity, entity, layer); break;
            case Kind::Finish: finish.emit(entity, entity, layer); break;
            }
            return Delivery::Done;
        });
        if (!whole) context_.report("skeletons: handlers kept causing events, and the rest were dropped");
    }

    std::span<const FiredSkeletonEvent<Entity>> fired() {
        fired_.clear();
        for (const Notice& notice : queue.polled()) {
            if (notice.kind == Kind::Event) fired_.push_back(notice.fired);
        }
        return fired_;
    }

private:
    /// Whether a handler has started another clip on a layer, or cleared it, since that layer last ran.
    bool replaced(Entity entity, int layer) const {
        const Skeleton* skeleton = context_.template pool<Skeleton>().find(entity);
        const RigPlayhead* head =
            skeleton ? newestOf(skeleton->internal.playheads, static_cast<std::size_t>(layer)) : nullptr;
        return head == nullptr || head->has(RigPlayhead::Requested);
    }

    Context<AnyRegistry>& context_;
    std::vector<FiredSkeletonEvent<Entity>> fired_;
};

} // namespace kineo::detail
