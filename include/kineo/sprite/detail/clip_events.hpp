#pragma once

#include <kineo/ecs/detail/event_queue.hpp>
#include <kineo/ecs/signal.hpp>
#include <kineo/sprite/clip_notices.hpp>
#include <kineo/sprite/detail/compiled_clip.hpp>
#include <kineo/sprite/detail/motion.hpp>
#include <kineo/sprite/sprite_animator.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace kineo::detail {

/// The notices of the clips of one target type, and their handlers.
template <class AnyRegistry, class Target> class ClipEvents {
    using Entity = EntityOf<AnyRegistry>;
    using Notice = ClipNotice<Entity>;

public:
    ClipEvents(Context<AnyRegistry>& context, const MotionLinks<AnyRegistry, Target>& links)
        : queue{context, Adapter<AnyRegistry>::indexBits},
          frameEvent{context}, lap{context}, finish{context}, context_{context}, links_{links} {}

    EventQueue<Notice> queue;
    Signal<AnyRegistry, const SpriteAnimEvent&, Entity> frameEvent;
    Signal<AnyRegistry, Entity> lap, finish;

    void beginUpdate() {
        queue.beginUpdate();
        forgetFired();
    }

    void clear() {
        queue.clear();
        forgetFired();
    }

    /// Queues the events of the frame that an animator has just entered.
    KINEO_DETAIL_NOINLINE void entered(Entity entity, const CompiledClip& clip, int frame, bool pastExitTime = false) {
        clip.eachEvent(frame, [&](const SpriteAnimEvent& event) {
            queue.push({entity, clip.name, &event, ClipNoticeKind::Event, pastExitTime});
        });
        anyPastExitTime_ = anyPastExitTime_ || pastExitTime;
    }

    /// Laps are common and seldom wanted, so they are queued only while a handler listens.
    void lapped(Entity entity, const CompiledClip& clip, bool pastExitTime) {
        if (lap.empty()) return;
        queue.push({entity, clip.name, nullptr, ClipNoticeKind::Lap, pastExitTime});
        anyPastExitTime_ = anyPastExitTime_ || pastExitTime;
    }

    /// Tells the handlers. Hold a `Pass`. Until the animators have `decided`, what belongs to a lap that may never be
    /// shown is put off.
    void deliver(bool decided) {
        if (decided) queue.resume();
        const bool defers = std::exchange(anyPastExitTime_, false) && !decided;
        if (!defers && frameEvent.empty() && lap.empty() && finish.empty()) return queue.publish();
        if (!queue.deliver([&](const Notice& notice) { return offer(notice, defers); }))
            context_.report("clip handlers keep firing clip events; the rest are dropped");
    }

    /// The frame events among the notices that can be polled. They are picked out when first asked for.
    std::span<const FiredEvent<Entity>> fired() {
        for (const std::span<const Notice> all = queue.polled(); sorted_ < all.size(); ++sorted_) {
            const Notice& notice = all[sorted_];
            if (notice.event) fired_.push_back({notice.entity, notice.clip, notice.event});
        }
        return fired_;
    }

private:
    Delivery offer(const Notice& notice, bool defers) {
        const Entity entity = notice.entity;
        const auto* animator = context_.template pool<BasicSpriteAnimator<Target>>().find(entity);
        // A handler may have replaced or replayed the clip by writing to the component.
        if (animator && (clipWasAssigned(*animator) || (animator->finished && animator->playing)))
            return Delivery::Dropped;
        if (defers && notice.pastExitTime && links_.animators && links_.animators->wouldLeave(entity))
            return Delivery::Deferred;
        if (notice.event) {
            frameEvent.emit(entity, *notice.event, entity);
        } else {
            (notice.kind == ClipNoticeKind::Lap ? lap : finish).emit(entity, entity);
        }
        return Delivery::Done;
    }

    void forgetFired() {
        fired_.clear();
        sorted_ = 0;
    }

    Context<AnyRegistry>& context_;
    const MotionLinks<AnyRegistry, Target>& links_;
    std::vector<FiredEvent<Entity>> fired_;
    std::size_t sorted_ = 0; ///< How many of the polled notices `fired_` was picked from.
    bool anyPastExitTime_ = false;
};

} // namespace kineo::detail
