#pragma once

#include <kineo/ecs/detail/event_queue.hpp>
#include <kineo/ecs/detail/library.hpp>
#include <kineo/ecs/signal.hpp>
#include <kineo/timeline/detail/clip_borrower.hpp>
#include <kineo/timeline/detail/track_writer.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace kineo::detail {

/// Moves the playheads of `TimelinePlayer`s, by an update or by a seek. Hold a `Pass` for every call.
template <class AnyRegistry, class Target> class TimelinePass {
    using Entity = EntityOf<AnyRegistry>;
    using Bound = BoundPlayer<Entity>;
    using Timelines = Library<AnyRegistry, CompiledTimeline>;

public:
    explicit TimelinePass(Context<AnyRegistry>& context)
        : timelines{context.template share<Timelines>()}, tracks{context}, clips{context},
          queue{context, Adapter<AnyRegistry>::indexBits}, event{context}, finish{context}, context_{context},
          state_{context} {
        state_.afterRestore([this] { queue.clear(); });
        timelines->onReplace(this, [this](const Catalog& before) { migrate(before); });
    }
    ~TimelinePass() { timelines->forget(this); }

    const std::shared_ptr<Timelines> timelines;
    TrackWriter<AnyRegistry, Target> tracks;
    ClipBorrower<AnyRegistry, Target> clips;
    EventQueue<TimelineNotice<Entity>> queue;
    Signal<AnyRegistry, const TimelineEvent&, Entity> event;
    Signal<AnyRegistry, Entity> finish;

    void run(const TimeSpans& spans) {
        queue.beginUpdate();
        replaced_.clear();
        clips.endStaleLoans();
        const auto players = context_.template pool<TimelinePlayer>();
        for (std::size_t first = 0; first < players.size();) first += stepRun(players, first, spans);
        clips.settleStarts();
        clips.flush();
        clips.deliverClipNotices();
        deliver();
    }

    /// Before the clips step: keeps the locked ones still, and ends each other at the very time that a timeline starts
    /// the next.
    void cutClipsShort(const TimeSpans& spans) {
        clips.retakeLockedClips(*timelines);
        const auto players = context_.template pool<TimelinePlayer>();
        for (std::size_t place = 0; place < players.size(); ++place) {
            const Entity entity = players.entityAt(place);
            const CompiledTimeline* timeline = prepare(entity, players.at(place));
            if (timeline && !timeline->schedules.empty())
                clips.cutClipsShort({entity, players.at(place), *timeline}, spans.of(bitsOf(entity)));
        }
    }

    void deliver() {
        const bool complete = queue.deliver([this](const TimelineNotice<Entity>& notice) {
            notice.event ? event.emit(notice.entity, *notice.event, notice.entity)
                         : finish.emit(notice.entity, notice.entity);
            return Delivery::Done;
        });
        if (!complete) context_.report("timeline handlers keep firing cues; the rest are dropped");
    }

    /// Brings the playhead in line with what the game has written to `timeline` and `playing`.
    KINEO_DETAIL_INLINE void applyWrites(Entity entity, TimelinePlayer& player) {
        if (player.playhead.timeline == player.timeline && !(player.finished && player.playing)) return;
        player.playing = player.playing || player.finished;
        rewind(entity, player);
    }

    KINEO_DETAIL_NOINLINE void rewind(Entity entity, TimelinePlayer& player) {
        if (const CompiledTimeline* played = timelines->find(player.playhead.timeline))
            clips.leave({entity, player, *played}, player.enabled);
        player.playhead = {.timeline = player.timeline};
        player.finished = false;
    }

    /// Puts the playhead at a time inside the timeline, and poses. A clip is put where it would be by now. A driver
    /// cannot seek, so a Spine animation that stays on runs on.
    void seek(const Bound& bound, Time time) {
        TimelinePlayhead& head = bound.player.playhead;
        const std::uint32_t rate = rateOf(bound.player.speed);
        for (const ClipSchedule& schedule : bound.timeline.schedules) {
            const TimelineSpineClip* before =
                head.stage == TimelineStage::Rewound ? nullptr : schedule.at(head.time).spine;
            const ClipSpan& span = schedule.at(time);
            if (!bound.player.enabled || (schedule.spine && before == span.spine)) continue;
            const Time since = time - span.start;
            clips.enter(bound, schedule, span, time, rate == 0 ? since : unscaleTime(since.units(), 0, rate),
                        Cues::Skip);
        }
        head.time = time;
        head.fraction = 0;
        head.stage = TimelineStage::Placed;
        bound.player.finished = false;
        if (bound.player.enabled) tracks.write(bound, clips.spine.driver != nullptr);
    }

    /// Queues the cues between the playhead and `time`, which counts on through laps and turns, and moves nothing.
    void queueCuesUpTo(const Bound& bound, Time time) {
        const Time duration = bound.timeline.source.duration;
        const bool pingPong = bound.wrapMode() == WrapMode::PingPong;
        TimelinePlayer trial = bound.player;
        trial.playhead.time = bound.time();
        trial.playhead.returning = pingPong && trial.playhead.returning;
        const Time now = trial.playhead.returning ? duration * 2 - bound.time() : bound.time();
        const Time step = std::max<Time>(time, Time{}) - now;
        trial.speed = step < Time{} ? -1.f : 1.f;
        const WrapMode mode = step < Time{} && !pingPong ? WrapMode::Once : bound.wrapMode();
        travel(trial, duration, mode, std::max<Time>(step, -step).units(), {},
               [&](const TimelineLeg& leg) { queueCues(bound, leg); });
    }

    void queueCues(const Bound& bound, const TimelineLeg& leg) {
        bound.timeline.eachCue(leg, [&](const TimelineEvent& cue) {
            queue.push({bound.entity, bound.player.timeline, &cue});
        });
    }

    /// Rests the player at its end, and gives back what it has borrowed.
    void end(const Bound& bound) {
        bound.player.finished = true;
        bound.player.playing = false;
        bound.player.playhead.fraction = 0;
        bound.player.playhead.stage = TimelineStage::Moving;
        clips.leave(bound, false);
    }

private:
    /// Passes on what `BoundPlayer::advance` does.
    struct Listener {
        TimelinePass& pass;
        const Bound& bound;

        void entered(const ClipSchedule& schedule, const ClipSpan& span, Time time, Time tail) const {
            pass.clips.enter(bound, schedule, span, time, tail, Cues::Fire);
        }
        void covered(const ClipSchedule& schedule, const ClipSpan& span, Time from, Time to) const {
            pass.clips.cover(bound, schedule, span, from, to);
        }
        void travelled(const TimelineLeg& leg) const { pass.queueCues(bound, leg); }
    };

    /// Takes up the game's writes to a player, and returns the timeline that it is playing now, if any.
    const CompiledTimeline* prepare(Entity entity, TimelinePlayer& player) {
        if (!player.enabled) return nullptr;
        applyWrites(entity, player);
        if (!player.playing) return nullptr;
        const CompiledTimeline* timeline = timelines->find(player.timeline, player.playhead.hint);
        if (timeline == nullptr) timelines->reportUnknown(entity, player.timeline);
        return timeline;
    }

    /// Steps the neighbours from `first` on that name one timeline, up to the end of their block, and returns how many.
    /// All that can step quietly do so first. Then each is written in turn, or else stepped by the full rules.
    KINEO_DETAIL_NOINLINE std::size_t stepRun(PoolRef<AnyRegistry, TimelinePlayer> pool, std::size_t first,
                                              const TimeSpans& spans) {
        TimelinePlayer* const players = &pool.at(first);
        const Entity* const entities = &pool.entityAt(first);
        const auto spanOf = [&](std::size_t i) { return spans.of(bitsOf(entities[i])); };
        const CompiledTimeline* timeline = timelines->hints().find(players->timeline, players->playhead.hint);
        if (timeline == nullptr || timeline->table.segments().empty()) {
            step(*entities, *players, spanOf(0));
            return 1;
        }
        const std::span block{players, std::min<std::size_t>(stride - first % stride, pool.size() - first)};
        const std::size_t count =
            spans.uniform() ? stepEachQuietly(block, *timeline, [dt = spans.usual()](std::size_t) { return dt; })
                            : stepEachQuietly(block, *timeline, spanOf);

        const auto transforms = context_.template pool<Transform>();
        const bool plain = tracks.writesPlainTransform(*timeline);
        for (std::size_t i = 0; i < count; ++i) {
            const Segment* segment = reached_[i];
            if (segment == nullptr) [[unlikely]] {
                step(entities[i], players[i], spanOf(i));
            } else if (Transform* transform = plain ? findNear(transforms, entities[i], first + i) : nullptr)
                [[likely]] {
                tracks.assign(*transform, *segment, players[i].playhead.time);
            } else {
                tracks.writeSegment({entities[i], players[i], *timeline}, *segment);
            }
        }
        return count;
    }

    /// Fills in `reached_` for the first of `players` and those after it that name the same `timeline`, and counts
    /// them.
    template <class SpanOf>
    KINEO_DETAIL_NOINLINE std::size_t stepEachQuietly(std::span<TimelinePlayer> players,
                                                      const CompiledTimeline& timeline, SpanOf spanOf) {
        const std::span<const Segment> segments = timeline.table.segments();
        const Name name = players.front().timeline;
        std::size_t count = 0;
        for (; count < players.size() && players[count].timeline == name; ++count)
            reached_[count] = stepQuietly(players[count], segments, spanOf(count));
        return count;
    }

    KINEO_DETAIL_NOINLINE void step(Entity entity, TimelinePlayer& player, Time dt) {
        const CompiledTimeline* timeline = prepare(entity, player);
        if (timeline == nullptr) return;
        const Bound bound{entity, player, *timeline};
        if (!isFinite(player.speed)) context_.reportOnce(entity, "speed is NaN or infinite", "TimelinePlayer: ");
        const TravelEnd reached = bound.advance(dt, Listener{*this, bound});
        if (reached == TravelEnd::Marker) {
            bound.player.playing = false;
            bound.player.playhead.fraction = 0;
        } else if (reached == TravelEnd::End) {
            end(bound);
            queue.push({bound.entity, bound.player.timeline});
        }
        player.playhead.segment = timeline->table.search(player.playhead.time);
        tracks.write(bound, clips.spine.driver != nullptr);
    }

    void migrate(const Catalog& before) {
        for (const auto& entry : before) {
            queue.retain(entry.second);
            if (clips.busy()) replaced_.push_back(entry.second);
        }
        const auto players = context_.template pool<TimelinePlayer>();
        for (std::size_t place = 0; place < players.size(); ++place) {
            TimelinePlayer& player = players.at(place);
            TimelinePlayhead& head = player.playhead;
            const CompiledTimeline* timeline = timelines->find(head.timeline);
            if (timeline == nullptr || !before.contains(head.timeline)) continue;
            const Time duration = timeline->source.duration;
            if (head.time <= duration) continue;
            const bool loops =
                player.wrapMode.value_or(timeline->source.wrapMode) == WrapMode::Loop && !player.finished;
            head.time = applyWrapMode(head.time, duration, loops ? WrapMode::Loop : WrapMode::Once).time;
        }
    }

    Context<AnyRegistry>& context_;
    StateList<AnyRegistry> state_;
    /// Kept until the next update, since the borrower's orders may point into them.
    std::vector<std::shared_ptr<const void>> replaced_;
    std::array<const Segment*, stride> reached_{}; ///< For each player of a run. Null if it did not step quietly.
};

} // namespace kineo::detail
