// The one clip player. The game's calls, animators, timelines and state machines all go through it, and none of them
// knows whether an entity is a flipbook or a rig.
#pragma once

#include <kineo/clip/detail/clip_kind.hpp>
#include <kineo/clip/detail/follower_flips.hpp>
#include <kineo/clip/detail/spine_link.hpp>
#include <kineo/core/detail/extremes.hpp>
#include <kineo/playback/cues.hpp>
#include <kineo/scene/detail/hit_stop.hpp>
#include <kineo/scene/detail/root_mover.hpp>
#include <kineo/scene/detail/targets.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::detail {

/// On an entity whose clip a timeline has borrowed.
struct ClipLoan {
    Entity player{}; ///< The entity that plays the timeline.
    Name timeline{};
    ClipHead before{};     ///< What it played until the timeline's first clip.
    Sprite spriteBefore{}; ///< What it showed, for when that was no clip.

    friend void visitFields(const ClipLoan& loan, auto& field) {
        field("player", loan.player);
        field("timeline", loan.timeline);
        field("before", loan.before);
        field("spriteBefore", loan.spriteBefore);
    }
};

/// Plays the clips of one type of target.
template <class = void> class BasicClipPlayer final : public Service {
public:
    BasicClipPlayer(Context& context, const TargetType& target)
        : targets{context.share<Targets<>>(target)}, roots{context.share<RootMover<>>()},
          followers{context.share<Followers<>>()}, loans{context.pool<ClipLoan>(target.key)},
          stops{context.pool<HitStop>(targets.number)}, context_{context} {}

    Targets<>& targets;
    RootMover<>& roots;
    Followers<>& followers;
    const Components<ClipLoan> loans;
    const Components<HitStop> stops;

    // Each engine sets its own as it is made.
    ClipKind* flipbooks = nullptr;
    ClipKind* rigs = nullptr;
    const AnyPool* rigged = nullptr;
    ClipDriver* driver = nullptr;

    AnySpineDriver spine; ///< Null unless the game has set one.

    std::vector<Entity> directed; ///< Those whose span a timeline has played in this update.

    /// What plays the entity's clips: its skeleton if it has one, or else a flipbook.
    ClipKind& kindOf(Entity entity) const { return isRig(entity) ? *rigs : *flipbooks; }
    KINEO_DETAIL_INLINE bool isRig(Entity entity) const { return rigged && rigged->find(entity); }

    /// Whatever plays clips in an update calls it first.
    void beginUpdate() {
        if (std::exchange(lastUpdate, context_.spans.number()) == context_.spans.number()) return;
        for (ClipKind* kind : {flipbooks, rigs}) {
            if (kind) kind->notices().beginUpdate(lastUpdate);
        }
        roots.beginUpdate();
        release(true); // in case no animator has been stepped
        traces_.clear();
        directed.clear();
    }

    /// Starts another clip. With the current one it applies the request and ends a pause, but rewinds only on
    /// `restart`.
    void play(Entity entity, ClipKind& kind, ClipRequest& request) {
        if (request.mix) kind.mix(entity, request);
        Seat seat;
        seat.layer = request.layer;
        kind.read(entity, seat);
        const unsigned statusBefore = seat.status;
        const float speedBefore = seat.speed;
        const bool same = seat.clip == request.clip, phased = !same && request.keepPhase && seat.asset;
        const bool starts = request.restart || !(same || phased);
        if (!same) switchClip(seat, request.clip, kind.find(entity, request.clip), phased && !starts);
        if (starts)
            static_cast<Playhead&>(seat) = {
                .status = static_cast<std::uint16_t>(Playhead{}.status |
                                                     (seat.status & (ClipHead::watchFlags | ClipHead::loopFlags)))};
        seat.speed = request.speed.value_or(seat.speed);
        seat.set(request.chosen | Locked | (request.resumes && !seat.has(Finished) ? Paused : 0U), false);
        seat.set(request.flags);
        if (phased && seat.asset && seat.course().endless()) seat.set(Finished | Paused, false);
        seat.settle();
        if (request.phase && seat.asset && seat.course().endless()) {
            const Course course = seat.course();
            const auto lap = static_cast<double>(course.length - course.loopStart);
            seek(seat, course, course.loopStart + static_cast<std::int64_t>(lap * *request.phase));
        }

        if (!request.resumes && !request.mix && same && !seat.rewritten && seat.status == statusBefore &&
            seat.speed == speedBefore)
            return;

        const Time carried = starts && request.layer == 0 ? forgetTrace(entity, request.carries) : Time{};
        const bool announces = starts && request.announce && seat.enabled && seat.asset;
        const bool runs =
            announces && (carried > Time{} || !seat.asset->cues.empty() || seat.asset->course.length == 0);
        if (announces && !runs) seat.set(Entering, false);
        if (starts || !same) kind.notices().dropRestOf(entity, request.layer);
        kind.write(entity, seat, &request, starts);
        if (runs) run(entity, kind, carried, {.layer = 0});
        if (starts && driver && request.layer == 0 && (request.chosen & Watched) == 0) driver->wake(entity);
    }

    /// Puts a layer's clip back to its start. One that has finished plays again, and one that is paused stays so.
    void rewind(Entity entity, ClipKind& kind, std::uint8_t layer = 0) {
        Seat seat;
        seat.layer = layer;
        if (!kind.read(entity, seat) || seat.clip.empty()) return;
        ClipRequest request{.clip = seat.clip,
                            .flags = seat.status & (seat.has(Finished) ? Driven : Driven | Paused),
                            .restart = true,
                            .layer = layer};
        play(entity, kind, request);
    }

    /// Changes the speed of a clip, if that is the one on layer 0.
    void setSpeed(Entity entity, Name clip, float speed) {
        ClipKind& kind = kindOf(entity);
        Seat seat;
        if (!kind.read(entity, seat) || seat.clip != clip || seat.rewritten) return;
        seat.speed = speed;
        seat.settle();
        kind.write(entity, seat);
    }

    /// Jumps to a time from the start of the clip, wrapped or clamped into it. It moves no root.
    void setTime(Entity entity, ClipKind& kind, Seat seat, Time time, Cues cues) {
        kind.notices().dropRestOf(entity, seat.layer);
        if (seat.asset && seat.enabled && cues == Cues::Fire) {
            const std::int64_t behind = seat.asset->cues.framed && seat.has(Backward) ? 1 : 0;
            follow(entity, kind, larger(seat.position(seat.course()) - behind, 0), larger(time.units() - behind, 0),
                   {.layer = seat.layer, .finishes = false, .moves = false});
            Seat after = seat;
            if (kind.read(entity, after) && after.clip != seat.clip) return; // an action has started another
        }
        seek(seat, seat.asset ? seat.course() : Course{INT64_MAX}, time.units());
        seat.set(Waiting, false);
        kind.write(entity, seat);
    }

    /// Plays from one position to another, forward or backward, whatever the clip's speed. Positions past the end of a
    /// loop are in its later laps. The clip must be known. It is left facing forward.
    void follow(Entity entity, ClipKind& kind, std::int64_t from, std::int64_t to, RunStyle style) {
        if (follows(entity)) return;
        Seat seat;
        seat.layer = style.layer.value_or(0);
        kind.read(entity, seat);
        const Course course = seat.course();
        const std::int64_t end = course.endless() ? INT64_MAX : course.passes * course.length;
        from = smaller(from, end);
        to = smaller(to, end);
        if (seat.has(Finished) && from == end && to == end) return;

        // In reverse a loop would leave out its intro, so its first pass is played as a one-shot.
        const bool intoIntro = to < from && to < course.length && course.loopStart != 0;
        if (intoIntro && from > course.length)
            follow(entity, kind, std::exchange(from, course.length), course.length, style);
        const Seat before = seat;
        seat.set(Backward | Paused | Waiting | (intoIntro ? Endless : 0U), false);
        seat.set(Locked | (intoIntro ? Once : 0U));
        seek(seat, seat.course(), from);
        seat.set(before.status & Entering ? Entering | Placed : 0U);
        kind.write(entity, seat);

        style.forcedPace = to < from ? -1 : 1;
        run(entity, kind, Time::fromUnits(to < from ? from - to : to - from), style);
        kind.read(entity, seat);
        if (seat.clip != before.clip) return;
        seat.set(Backward | ClipHead::loopFlags, false);
        seat.set(before.status & ClipHead::loopFlags);
        kind.write(entity, seat);
    }

    /// Plays the entity's span of this update, unless a timeline has done so.
    KINEO_DETAIL_INLINE void step(Entity entity, ClipKind& kind, Time span) {
        const ClipTrace* trace = traces_.find(entity);
        if (!trace || !trace->directed || &kind != &kindOf(entity)) spend(entity, kind, span);
    }

    /// Plays the entity's span of this update up to the moment that has `left` to go, so that a timeline can give it
    /// another clip there. If the clips have been stepped already, the time before the first such moment is gone.
    /// `midway` says that the moment is not the start of the update, though the entity's time may stand still.
    void playUntil(Entity entity, Time left, bool midway) {
        ClipKind& kind = kindOf(entity);
        ClipTrace& trace = traces_.obtain(entity);
        const Time moment = context_.spans.of(entity) - left;
        const bool first = !std::exchange(trace.directed, true);
        if (first) {
            directed.push_back(entity);
            if (kind.lastUpdate == lastUpdate) trace.spent = moment;
        }
        // A clip fires its first cues even if it gets no time, unless it is replaced as the update begins.
        if (moment > trace.spent || ((midway || !first) && moment == trace.spent))
            spend(entity, kind, moment - std::exchange(trace.spent, moment));
    }

    /// Plays what is left of the spans of those entities.
    void playRest() {
        for (const Entity entity : directed) {
            const Time span = context_.spans.of(entity);
            spend(entity, kindOf(entity), span - std::exchange(traces_.obtain(entity).spent, span));
        }
    }

    /// Plays `dt`, whatever hit-stop there is.
    KINEO_DETAIL_INLINE void run(Entity entity, ClipKind& kind, Time dt, RunStyle style) {
        style.moves = style.moves && roots.motions.find(entity);
        const ClipTrace* known = traces_.find(entity);
        ClipRun played{entity, style, kind.notices(), known};
        const bool waited = played.trace.waiting;
        kind.advance(played, dt);
        if (style.moves) roots.move(entity, played.travel, targets.spriteOf(entity));
        if (known || played.traced) traces_.put(entity, played.trace);
        if (waited || !played.trace.waiting) return;
        waiting_.push_back(entity);
        if (driver) driver->wake(entity);
    }

    /// Tells the handlers. A clip that waits goes on, unless its animator has yet to decide and is about to leave it.
    void callOut(bool decided) {
        context_.events.deliver();
        release(decided);
        context_.events.deliver();
    }

    /// Fills in a new `progress`. It also sets what is watched from now on, which are some of the `watchFlags`.
    KINEO_DETAIL_INLINE void findProgress(Entity entity, unsigned watch, ClipProgress& progress) {
        ClipKind& kind = kindOf(entity);
        Seat seat;
        if (!kind.read(entity, seat)) return void(progress.ended = true);
        if ((seat.status & ClipHead::watchFlags) != watch) {
            seat.set(ClipHead::watchFlags, false);
            seat.set(watch);
            kind.write(entity, seat);
        }
        if (!seat.asset) return void(progress.ended = seat.clip.empty());

        // A trace is of no use once a handler has made the clip jump.
        const ClipTrace* trace = seat.has(Entering) && !seat.has(Waiting) ? nullptr : traces_.find(entity);
        progress.ended = seat.has(Finished) || (trace && trace->ended) || seat.asset->course.length == 0;
        if ((watch & Traced) == 0) return;
        const int frame = seat.frame();
        const bool traced = trace && (trace->waiting || trace->frames.touches(frame, frame));
        progress.frames = traced ? trace->frames : FrameRuns::only(frame);
    }

    /// Asks for what the player knows of the entity that may have this index.
    KINEO_DETAIL_INLINE void prefetchNear(std::size_t index) const { traces_.prefetchNear(index); }

    /// Whether the entity shows the clip of another, so that its own stands still.
    KINEO_DETAIL_INLINE bool follows(Entity entity) const { return followers.leaderOf(entity) != Entity{}; }

    /// An update ends with this. A caller that knows the type of `flipbooks` spares each follower a virtual call.
    template <class Kind = ClipKind> void showFollowers() {
        if (!followers.all.empty()) followers.each(FollowerShower<Kind>{*this});
    }

    /// A kind calls it for an entity that a call has posed, so that no part of a character lags behind.
    KINEO_DETAIL_INLINE void showFollowersOf(Entity leader) {
        if (!followers.all.empty()) followers.eachOf(leader, FollowerShower<ClipKind>{*this});
    }

    /// Has the game's Spine driver play an animation. `asker` starts the message of an error.
    void playSpine(const std::string& asker, Entity entity, std::string_view animation, bool loop, float speed) {
        Result<void> played = Error{"it is a Spine state, but setSpineDriver was not called"};
        if (const AnySpineDriver held = spine)
            context_.guard([&] { played = {}, played = held->play(entity, animation, loop, speed); });
        if (!played) context_.reportOn(entity, asker + played.error().message);
    }

    /// How much of the entity's time in this update went on a hit-stop of its clip.
    Time heldFor(Entity entity) const {
        const ClipTrace* trace = traces_.find(entity);
        return trace ? trace->held : Time{};
    }

private:
    template <class Kind> struct FollowerShower {
        KINEO_DETAIL_INLINE void operator()(Entity entity, Entity leader) const {
            player.flips_.show(entity, leader);
            player.isRig(entity) ? player.rigs->follow(entity, leader)
                                 : static_cast<Kind*>(player.flipbooks)->follow(entity, leader);
        }

        BasicClipPlayer& player;
    };

    /// With `phased`, the seat is as far through the new clip as it was through the old.
    static void switchClip(Seat& seat, Name name, const Clip* clip, bool phased) {
        if (phased && clip) {
            const double before = static_cast<double>(larger(seat.asset->course.length, 1));
            seat.time = static_cast<std::int64_t>(static_cast<double>(seat.time) *
                                                  static_cast<double>(clip->course.length) / before);
        }
        seat.clip = name;
        seat.asset = clip;
        seat.speed = 1;
        seat.set(ClipHead::loopFlags, false);
    }

    /// For a clip that has been replaced. With `carries`, it returns the time that the clip has waited for.
    Time forgetTrace(Entity entity, bool carries) {
        ClipTrace* trace = traces_.find(entity);
        if (!trace) return {};
        const Time waited = carries && trace->waiting ? trace->late + trace->owed : Time{};
        *trace = {.held = trace->held, .spent = trace->spent, .directed = trace->directed};
        return waited;
    }

    static bool isEnabled(Entity entity, const ClipKind& kind) {
        Seat seat;
        return kind.read(entity, seat) && seat.enabled;
    }

    /// Spends `span` on the entity's hit-stop, and the rest on its clip. A hit-stop waits while that is disabled.
    KINEO_DETAIL_INLINE void spend(Entity entity, ClipKind& kind, Time span) {
        // A flipbook beside a rig leaves the counting to that, unless it is disabled. A timeline may have had it count.
        HitStop* const stop = stops.find(entity);
        const bool beside = &kind != rigs && isRig(entity);
        const Time counted = beside ? heldFor(entity) : Time{}, left = counted + (stop ? stop->clip : Time{});
        if (left > Time{} && isEnabled(entity, kind)) [[unlikely]] {
            const Time held = smaller(left, span);
            if (!beside || (counted == Time{} && !isEnabled(entity, *rigs))) {
                traces_.obtain(entity).held += held;
                stop->clip -= held;
                if (stop->over()) stops.remove(entity);
            }
            if ((span -= held) == Time{}) return;
        }
        run(entity, kind, span, {});
    }

    void release(bool decided) {
        std::size_t kept = 0;
        for (std::size_t next = 0; next < waiting_.size(); ++next) { // what goes on may come to wait again
            const Entity entity = waiting_[next];
            ClipTrace* trace = traces_.find(entity);
            if (!trace || !trace->waiting) continue;
            if (!decided && driver && (trace->finished || driver->wouldLeave(entity))) {
                waiting_[kept++] = entity;
                continue;
            }
            trace->waiting = false;
            ClipKind& kind = kindOf(entity);
            Seat seat;
            if (!kind.read(entity, seat) || !seat.has(Waiting)) {
                forgetTrace(entity, false);
                continue;
            }
            seat.set(Waiting | Placed, false);
            kind.write(entity, seat);
            run(entity, kind, std::exchange(trace->owed, {}), {.layer = 0});
        }
        waiting_.resize(kept);
    }

    void reset(Entity entity) override {
        stops.remove(entity);
        if (RootMotion* motion = roots.motions.find(entity)) *motion = {motion->apply};
    }

    void restored() override {
        traces_.clear();
        waiting_.clear();
    }

    Context& context_;
    const FollowerFlips<> flips_{followers, targets, context_.pool<Parent>()};
    EntityMap<ClipTrace> traces_;
    std::vector<Entity> waiting_; ///< Those whose trace may say so.
};

using ClipPlayer = BasicClipPlayer<>;

} // namespace kineo::detail
