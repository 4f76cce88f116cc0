#pragma once

#include <kineo/ecs/detail/library.hpp>
#include <kineo/sprite/detail/clip_loan.hpp>
#include <kineo/sprite/detail/flipbook_motion.hpp>
#include <kineo/sprite/detail/spine_motion.hpp>
#include <kineo/timeline/detail/bound_player.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Carries out the clip and Spine tracks: it borrows their entities, plays their clips, and gives the entities back.
/// The players' pass only leaves orders, and `flush` carries them out afterwards. Hold a `Pass` for every call.
template <class AnyRegistry, class Target> class ClipBorrower {
    using Entity = EntityOf<AnyRegistry>;
    using Bound = BoundPlayer<Entity>;
    using Loan = ClipLoan<Entity, Target>;

public:
    explicit ClipBorrower(Context<AnyRegistry>& context)
        : spine{context}, context_{context}, links_{context.template share<MotionLinks<AnyRegistry, Target>>()},
          flipbooks_{context.template share<FlipbookMotion<AnyRegistry, Target>>()}, state_{context} {
        state_.template pool<Loan>("ClipLoan");
    }

    SpineMotion<AnyRegistry> spine;

    /// Orders the start of a span, which the playhead entered at `time`, with `tail` of the player's update to go. With
    /// `Cues::Skip` it is part of a seek, and `tail` is how long the clip would have played by now.
    void enter(const Bound& bound, const ClipSchedule& schedule, const ClipSpan& span, Time time, Time tail,
               Cues cues) {
        const std::optional<Entity> actor = childOf(context_, bound.entity, schedule.target).entity;
        if (!actor) return;
        if (cues == Cues::Fire) tail = context_.spans.tailFor(bitsOf(*actor), tail, bitsOf(bound.entity));
        orders_.push_back(
            {Kind::Enter, cues, bound.entity, *actor, bound.player.timeline, &schedule, span, time, time, tail, tail});
    }

    /// Orders a locked clip to follow the playhead.
    void cover(const Bound& bound, const ClipSchedule& schedule, const ClipSpan& span, Time from, Time to) {
        if (!span.locked()) return;
        const std::optional<Entity> actor = childOf(context_, bound.entity, schedule.target).entity;
        if (!actor) return;
        const bool follows =
            !orders_.empty() && orders_.back().player == bound.entity && orders_.back().schedule == &schedule;
        const Time left = follows ? orders_.back().left : context_.spans.of(bitsOf(*actor));
        orders_.push_back(
            {Kind::Cover, Cues::Fire, bound.entity, *actor, bound.player.timeline, &schedule, span, from, to, left});
    }

    /// Orders the return of what a player has borrowed, as it finishes or rewinds. A rewind also stops its Spine
    /// tracks.
    void leave(const Bound& bound, bool stopsSpine) {
        if (bound.player.playhead.stage == TimelineStage::Rewound) return;
        for (const ClipSchedule& schedule : bound.timeline.schedules) {
            const std::optional<Entity> actor = childOf(context_, bound.entity, schedule.target).entity;
            const bool applies = !schedule.spine || (stopsSpine && !schedule.at(bound.player.playhead.time).gap());
            if (actor && applies) orders_.push_back({Kind::Leave, Cues::Skip, bound.entity, *actor, {}, &schedule});
        }
    }

    /// Before the clips step: keeps from them the time that will belong to those which the player is about to start.
    void cutClipsShort(const Bound& bound, Time dt) {
        TimelinePlayer trial = bound.player;
        Bound{bound.entity, trial, bound.timeline}.advance(dt, CutShortListener{*this, bound.entity});
    }

    /// Before the clips step: puts back each locked clip that the game has replaced or given a speed, since it would
    /// otherwise run by itself too.
    void retakeLockedClips(const Library<AnyRegistry, CompiledTimeline>& timelines) {
        for (std::size_t place = 0; place < loans().size(); ++place) {
            const Entity actor = loans().entityAt(place);
            const Loan& loan = loans().at(place);
            if (loan.lockedClip.empty() || !stands(loan)) continue;
            const MotionBookmark mark = motionOf(actor).bookmark(actor);
            if (mark.clip != loan.lockedClip || mark.speed != 0) takeIfLocked(timelines, loan.player, actor);
        }
    }

    /// Shows on `actor`, at once, the locked clip that the player on `entity` is in the middle of, if there is one.
    void takeIfLocked(const Library<AnyRegistry, CompiledTimeline>& timelines, Entity entity, Entity actor) {
        TimelinePlayer* player = context_.template pool<TimelinePlayer>().find(entity);
        const bool runs = player && player->enabled && isUnderWay(*player, player->timeline);
        const CompiledTimeline* timeline = runs ? timelines.find(player->timeline) : nullptr;
        if (timeline == nullptr) return;
        const Time time = player->playhead.time;
        for (const ClipSchedule& schedule : timeline->schedules) {
            if (schedule.at(time).locked() && childOf(context_, entity, schedule.target).entity == actor)
                enter({entity, *player, *timeline}, schedule, schedule.at(time), time, {}, Cues::Skip);
        }
        flush();
    }

    /// Gives back `actor` if `player` has borrowed it, for when a path stands for it no more.
    void release(Entity player, Entity actor) {
        if (holds(player, actor)) giveBack(actor, false);
    }

    /// Gives back the entities whose player is gone, or was rewound by a write to its component.
    void endStaleLoans() {
        for (std::size_t place = loans().size(); place-- > 0;) {
            if (!stands(loans().at(place))) giveBack(loans().entityAt(place), false);
        }
    }

    /// Whether there are orders, which point into timelines.
    bool busy() const { return !orders_.empty(); }

    /// Where several clips start on one actor during an update, makes each play only until the next. Orders of
    /// different players or paths were listed by player, so those are first put in the order of time.
    void settleStarts() {
        if (orders_.size() < 2 || !cutTails()) return;
        std::stable_sort(orders_.begin(), orders_.end(),
                         [](const Order& a, const Order& b) { return a.left > b.left; });
        cutTails();
    }

    /// Carries out the orders. The Spine driver is code of the game, which may order and flush more.
    void flush() {
        while (next_ < orders_.size()) {
            const Order order = orders_[next_++];
            if (context_.registry.valid(order.actor)) order.schedule->spine ? driveSpine(order) : driveClip(order);
        }
        orders_.clear();
        next_ = 0;
    }

    /// Tells the handlers of clips what those did as they caught up.
    void deliverClipNotices() {
        flipbooks_->deliver(false);
        if (links_->skeletons) links_->skeletons->deliver(false);
    }

private:
    /// The playhead has entered a span, has covered a stretch of a locked one, or has left the timeline.
    enum class Kind : std::uint8_t { Enter, Cover, Leave };

    /// It points into a timeline, which the system keeps alive until the orders are done.
    struct Order {
        Kind kind;
        Cues cues;
        Entity player, actor;
        Name timeline;
        const ClipSchedule* schedule;
        ClipSpan span{};
        Time from{}, to{}; ///< In the timeline.
        Time left{};       ///< The actor's time from the order's moment to the end of the update.
        Time tail{};       ///< The part of that which a started clip plays.
    };

    /// Hears of the clips that a trial run of `BoundPlayer::advance` starts, and cuts short those that they replace.
    struct CutShortListener {
        ClipBorrower& borrower;
        Entity player;

        void entered(const ClipSchedule& schedule, const ClipSpan& span, Time /*time*/, Time tail) const {
            const std::optional<Entity> actor = childOf(borrower.context_, player, schedule.target).entity;
            if (!actor || !schedule.changesClipAt(span) || (span.gap() && !borrower.holds(player, *actor))) return;
            borrower.motionOf(*actor).cutShort(*actor,
                                               borrower.context_.spans.tailFor(bitsOf(*actor), tail, bitsOf(player)));
        }
        void covered(const auto&...) const {}
        void travelled(const auto&...) const {}
    };

    PoolRef<AnyRegistry, Loan> loans() const { return context_.template pool<Loan>(); }

    static bool isUnderWay(const TimelinePlayer& player, Name timeline) {
        return player.playhead.timeline == timeline && !player.finished &&
               player.playhead.stage != TimelineStage::Rewound;
    }

    bool stands(const Loan& loan) const {
        const TimelinePlayer* player = context_.template pool<TimelinePlayer>().find(loan.player);
        return player && isUnderWay(*player, loan.timeline);
    }

    /// Sets the `tail` of each start, and returns whether some actor's starts are out of order.
    bool cutTails() {
        bool outOfOrder = false;
        nextStarts_.clear();
        for (auto order = orders_.rbegin(); order != orders_.rend(); ++order) {
            if (order->kind != Kind::Enter || !order->schedule->changesClipAt(order->span)) continue;
            const Time* next = nextStarts_.find(bitsOf(order->actor));
            outOfOrder = outOfOrder || (next && *next > order->left);
            order->tail = order->left - (next ? *next : Time{});
            nextStarts_.put(bitsOf(order->actor), order->left);
        }
        return outOfOrder;
    }

    /// Tells the actor's animator that its clip was taken, and returns whether it has one.
    bool lend(Entity actor) const { return links_->animators && links_->animators->lend(actor); }

    bool holds(Entity player, Entity actor) const {
        const Loan* loan = loans().find(actor);
        return loan && loan->player == player;
    }

    Motion<Entity>& motionOf(Entity actor) const {
        Motion<Entity>* skeleton = links_->skeletonOf(actor);
        return skeleton ? *skeleton : *flipbooks_;
    }

    void driveSpine(const Order& order) {
        const TimelineSpineClip* clip = order.span.spine;
        if (clip == nullptr) return spine.stop(order.actor);
        if (spine.drives(order.actor))
            spine.play(order.actor, {.animation = clip->animation, .speed = clip->speed, .loop = clip->loop});
    }

    void driveClip(const Order& order) {
        const bool ours = holds(order.player, order.actor);
        if (order.kind == Kind::Leave) {
            if (ours) giveBack(order.actor, false);
        } else if (order.span.gap()) { // before its first clip; one that is not locked runs on
            if (!ours || !order.schedule->anyLocked) return;
            giveBack(order.actor, true);
            if (order.cues == Cues::Fire && !(lend(order.actor) && links_->animators->isEnabled(order.actor)))
                motionOf(order.actor).catchUp(order.actor, order.tail, Cues::Fire);
        } else if (order.kind == Kind::Enter) {
            start(order);
        } else {
            Motion<Entity>& motion = motionOf(order.actor);
            if (!loans().find(order.actor) || (ours && motion.bookmark(order.actor).clip != order.span.clip))
                start(order);
            if (holds(order.player, order.actor))
                motion.scrub(order.actor, order.span.clipTimeAt(order.from), order.span.clipTimeAt(order.to),
                             Cues::Fire);
        }
    }

    void start(const Order& order) {
        const Entity actor = order.actor;
        const SpriteAnimTrack& track = *order.span.track;
        Motion<Entity>& motion = motionOf(actor);
        Loan& loan = borrow(order, motion);
        MotionRequest request{.clip = order.span.clip, .speed = track.locked ? 0 : track.speed, .loop = track.loop};
        const bool animated = lend(actor);
        if (animated || track.locked || loan.paceChanged) {
            const MotionBookmark usual = animated || track.locked ? MotionBookmark{} : loan.before;
            request.speed = request.speed.value_or(usual.speed);
            request.loop = request.loop.value_or(usual.loop);
        }
        loan.paceChanged = track.locked || track.speed || track.loop;
        loan.lockedClip = track.locked ? order.span.clip : Name{};

        motion.play(actor, request);
        if (track.locked) motion.scrub(actor, {}, order.span.clipTimeAt(order.from), Cues::Skip);
        if (!track.locked || order.cues == Cues::Fire) motion.catchUp(actor, order.tail, order.cues);
    }

    /// The latest timeline to start a clip on an entity holds it.
    Loan& borrow(const Order& order, Motion<Entity>& motion) {
        Loan* loan = loans().find(order.actor);
        if (loan == nullptr) {
            loan = &loans().put(order.actor, {.before = motion.bookmark(order.actor)});
            const Sprite* sprite = flipbooks_->flipbook->spriteOf(order.actor);
            if (sprite && order.schedule->anyLocked) copyFrame(*sprite, loan->spriteBefore);
        }
        loan->player = order.player;
        loan->timeline = order.timeline;
        return *loan;
    }

    /// An animator then plays its state again. Otherwise a locked clip rests on its frame and any other runs on, unless
    /// the entity is to show `whatItHad`.
    void giveBack(Entity actor, bool whatItHad) {
        const Loan loan = *loans().find(actor);
        loans().remove(actor);
        Motion<Entity>& motion = motionOf(actor);
        if (!motion.drives(actor)) return;
        if (whatItHad) {
            motion.returnTo(actor, loan.before);
            if constexpr (SpriteLike<Target>) {
                Sprite* sprite = context_.template pool<Target>().find(actor);
                if (sprite && loan.before.clip.empty()) copyFrame(loan.spriteBefore, *sprite);
            }
        } else if (MotionBookmark mark = motion.bookmark(actor);
                   !loan.lockedClip.empty() && mark.clip == loan.lockedClip) {
            mark.speed = loan.before.speed;
            mark.playing = false;
            motion.returnTo(actor, mark);
        }
    }

    static void copyFrame(const Sprite& from, Sprite& to) {
        to.texture = from.texture;
        writeFrame(to, {{},
                        from.rect,
                        from.offset,
                        from.sourceSize,
                        from.rotated,
                        from.pivot,
                        {},
                        from.anticlockwise,
                        from.blank});
    }

    Context<AnyRegistry>& context_;
    std::shared_ptr<MotionLinks<AnyRegistry, Target>> links_;
    std::shared_ptr<FlipbookMotion<AnyRegistry, Target>> flipbooks_;
    StateList<AnyRegistry> state_;
    std::vector<Order> orders_;
    EntityMap<Time> nextStarts_{Adapter<AnyRegistry>::indexBits}; ///< Scratch space for `cutTails`.
    std::size_t next_ = 0;                                        ///< The first order that is not done.
};

} // namespace kineo::detail
