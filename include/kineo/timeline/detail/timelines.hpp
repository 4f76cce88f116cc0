// The engine of the timelines.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/ecs/detail/scan.hpp>
#include <kineo/scene/detail/loop_seams.hpp>
#include <kineo/timeline/detail/clip_borrower.hpp>
#include <kineo/timeline/detail/track_writer.hpp>
#include <kineo/timeline/timeline_system.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <utility>

namespace kineo::detail {

/// Moves the playheads of `TimelinePlayer`s. Those that have clip tracks move first, in `direct`, before any clip does.
/// All tracks are written last, in `update`, so that they win over frames and root motion.
template <class> class Timelines final : public Service {
    using Cause = ClipBorrower<>::Cause;

public:
    Timelines(Context& shared, const TargetType& target)
        : context{shared}, tracks{shared, target}, clips{shared, target} {
        channel.offer = [this](const Notice& notice) {
            const TimelinePlayer* player = players.find(notice.entity);
            return context.world.valid(notice.entity) && !(player && wasRewritten(*player));
        };
        turn = Turn::Directs;
        library.playedBy<Timelines>();
        library.onChange([this](const Catalog& before) { migrate(before); });
    }

    Context& context;
    const Components<TimelinePlayer> players = context.pool<TimelinePlayer>();
    Library& library = Library::of(context, "timeline");
    Channel channel{context.events};
    TrackWriter<> tracks;
    ClipBorrower<> clips;
    bool anySchedules = false; ///< Some timeline has had a clip track or a Spine track.

    const CompiledTimeline* named(Name name) const { return library.find<CompiledTimeline>(name); }

    void direct() override {
        if (std::exchange(directedIn_, context.spans.number()) == context.spans.number()) return;
        channel.beginUpdate(directedIn_);
        moved_.clear();
        seams_ = players.empty() ? nullptr : LoopSeams<>::ifNeeded(context);
        if (!anySchedules && clips.player.loans.empty()) return;
        clips.player.beginUpdate();
        clips.endStaleLoans();
        clips.cause = Cause::Update;
        players.walk([this](Entity entity, TimelinePlayer& player) {
            if (!player.enabled) return;
            applyWrites(entity, player);
            const CompiledTimeline* timeline = named(player.timeline);
            if (!timeline || timeline->schedules.empty()) return;
            if (player.playing) moved_.put(entity, true);
            if (!player.playing || !advance({entity, player, *timeline}))
                clips.keep({entity, player, *timeline}, context.spans.of(entity));
        });
        clips.flush();
    }

    void update() override {
        direct();
        for (std::size_t first = 0; first < players.size(); first += blockSize) {
            const auto block = players.block(first);
            for (std::size_t i = 0; i < block.size;)
                i += stepRun({block.values + i, block.entities + i, block.size - i}, first + i);
        }
        if (seams_) seams_->cut();
    }

    /// Brings the playhead in line with what the game has written to `timeline` and `playing`.
    KINEO_DETAIL_INLINE void applyWrites(Entity entity, TimelinePlayer& player) {
        if (!wasRewritten(player)) return;
        player.playing = player.playing || player.finished;
        rewind(entity, player);
    }

    KINEO_DETAIL_NOINLINE void rewind(Entity entity, TimelinePlayer& player) {
        if (const CompiledTimeline* played = named(player.playhead.timeline))
            clips.leave({entity, player, *played}, player.enabled, context.spans.of(entity));
        channel.dropRestOf(entity);
        player.playhead = {{}, player.timeline};
        player.finished = false;
    }

    /// Puts the playhead at a position, which counts on through laps and turns, and poses. A clip is put where it
    /// would be by then. A driver cannot seek, so a Spine animation that stays on runs on.
    void seekTo(const BoundPlayer& bound, std::int64_t position, Cues cues) {
        const Course course = bound.course();
        const bool fires = cues == Cues::Fire && bound.player.enabled, begun = !bound.player.playhead.has(Unplayed);
        Playhead head = bound.steered();
        if (fires) {
            const std::int64_t distance = position - (head.pass != 0 ? 2 * course.length - head.time : head.time);
            head.set(Backward, (distance < 0) != (head.pass != 0));
            const Course way = distance < 0 && !course.pingPong ? Course{course.length} : course;
            for (Legs legs{head, way, distance < 0 ? -distance : distance}; const auto leg = legs.next();)
                queueCues(bound, *leg);
        } else {
            channel.dropRestOf(bound.entity);
        }
        head = {};
        seek(head, course, position);
        head.set(Entering, !fires);

        for (const ClipSchedule& schedule : bound.timeline.schedules) {
            const ClipSpan& span = schedule.at(Time::fromUnits(head.time));
            const bool staysOn = schedule.spine && span.spine == (begun ? schedule.at(bound.time()).spine : nullptr);
            if (bound.player.enabled && !staysOn) clips.enter(bound, schedule, span, Time::fromUnits(head.time), {});
        }
        bound.store(head);
        bound.player.finished = false;
        if (bound.player.enabled) tracks.write(bound, clips.player.spine != nullptr);
    }

    /// Plays to the end that the playhead is heading for, with no time passing.
    void skipToEnd(const BoundPlayer& bound, Cues cues) {
        const Playhead head = bound.steered();
        const Course once{bound.course().length};
        if (cues == Cues::Skip) channel.dropRestOf(bound.entity);
        if (!bound.player.enabled) {
            seekTo(bound, 0, Cues::Skip);
            bound.player.playhead.time = head.has(Backward) ? 0 : once.length;
            return end(bound, {});
        }
        clips.cause = Cause::Skip;
        travel(bound, {head.time, 0, 0, head.status}, once, once.length, {}, cues);
        bound.player.playhead.pass = head.pass;
        tracks.write(bound, clips.player.spine != nullptr);
    }

private:
    /// Plays the entity's span of the update. False if the timeline stands still.
    bool advance(const BoundPlayer& bound) {
        if (!isFinite(bound.player.speed)) context.reportOnce(bound.entity, "TimelinePlayer: speed is NaN or infinite");
        const std::uint32_t rate = rateOf(bound.player.speed);
        if (rate == 0) return false;
        Playhead head = bound.steered();
        const std::int64_t distance = scaleTime(context.spans.of(bound.entity), rate, head.fraction);
        travel(bound, head, bound.course(), distance, bound.timeline.pauses, Cues::Fire);
        return true;
    }

    /// Moves the playhead from `head`, and leaves the commands and the notices of the way.
    void travel(const BoundPlayer& bound, Playhead head, const Course& course, std::int64_t distance,
                std::span<const std::int64_t> pauses, Cues cues) {
        const std::uint32_t rate = larger(rateOf(bound.player.speed), 1), fraction = head.fraction;
        const bool skips = clips.cause == Cause::Skip;
        const auto enter = [&](const ClipSchedule& schedule, const ClipSpan& span, Time time, Time left) {
            const bool passedOver = skips && schedule.spine && &span != &schedule.at(Time::fromUnits(head.time));
            if (!passedOver) clips.enter(bound, schedule, span, time, left);
        };

        // A loop that has come round enters its span anew, and so does a timeline that begins.
        const bool begins = head.has(Unplayed);
        bool jumped = begins;
        Time cameFrom = Time::fromUnits(head.time);
        for (Legs legs{head, course, distance, 0, pauses}; const auto leg = legs.next();) {
            const auto leftAt = [&](Time time) {
                return unscaleTime(std::abs(leg->to - time.units()) + legs.left(), fraction, rate);
            };
            const Time from = Time::fromUnits(leg->from);
            for (const ClipSchedule& schedule : bound.timeline.schedules) {
                if (jumped && !(schedule.at(from).gap() && schedule.at(cameFrom).gap()))
                    enter(schedule, schedule.at(from), from,
                          begins && cameFrom == from && leg->skipped == 0 ? context.spans.of(bound.entity)
                                                                          : leftAt(from));
                schedule.follow(
                    from, Time::fromUnits(leg->to),
                    [&](const ClipSpan& span, Time time) { enter(schedule, span, time, leftAt(time)); },
                    [&](const ClipSpan& span, Time start, Time stop) {
                        clips.cover(bound, schedule, span, start, stop, leftAt(start));
                    });
            }
            jumped = !course.pingPong;
            cameFrom = Time::fromUnits(leg->to);
            if (cues == Cues::Fire) queueCues(bound, *leg);
            if (leg->end == Leg::Lap && seams_ && !course.pingPong) noteSeams(bound);
            if (leg->end == Leg::Lap) continue;

            if (leg->end == Leg::Stop) bound.player.playing = false, head.fraction = 0;
            bound.store(head);
            if (leg->end == Leg::Stop) clips.keep(bound, leftAt(bound.time()));
            if (leg->end != Leg::Finish) return;
            end(bound, leftAt(Time::fromUnits(leg->to)));
            channel.push(
                {bound.entity, static_cast<std::uint8_t>(TimelineNoticeKind::Finish), 0, bound.player.timeline});
        }
    }

    void noteSeams(const BoundPlayer& bound) {
        for (const PropertyWrite& write : bound.timeline.writes) {
            const PropertyBinding& binding = tracks.properties.binding(write.property);
            context.guard([&] {
                seams_->note(childAt(context.world, bound.entity, write.target).value_or(Entity{}), binding.component,
                             binding.offset, binding.bytes, &binding, write.valueAt({}),
                             write.valueAt(bound.timeline.source.duration));
            });
        }
    }

    /// Rests the player where it is, and gives back what it has borrowed.
    void end(const BoundPlayer& bound, Time left) {
        bound.player.finished = true;
        bound.player.playing = false;
        bound.player.playhead.status = 0;
        clips.leave(bound, false, left);
    }

    void queueCues(const BoundPlayer& bound, const Leg& leg) {
        for (const Cue& cue : bound.timeline.cues.on(leg))
            channel.push({.entity = bound.entity, .subject = bound.player.timeline, .data = cue.data});
    }

    /// Steps the first of a block's players and its neighbours that name the same timeline, and returns how many. All
    /// that can step quietly do so first. Then each is written in turn, or else stepped by the full rules.
    KINEO_DETAIL_NOINLINE std::size_t stepRun(Block<TimelinePlayer> block, std::size_t first) {
        const auto [all, entities, size] = block;
        const CompiledTimeline* timeline = named(all->timeline);
        if (!timeline || timeline->table.segments().empty()) return step(*entities, *all), 1;

        const TimeSpans& spans = context.spans;
        const std::size_t count =
            spans.uniform() ? stepEachQuietly(block, *timeline, [dt = spans.usual()](Entity) { return dt; })
                            : stepEachQuietly(block, *timeline, [&spans](Entity entity) { return spans.of(entity); });
        const bool plain = tracks.isPlain(*timeline);
        for (std::size_t i = 0; i < count; ++i) {
            const Segment* segment = reached_[i] ? reached_[i] : step(entities[i], all[i]);
            if (segment) tracks.writeSegment({entities[i], all[i], *timeline}, *segment, first + i, plain);
        }
        return count;
    }

    /// Fills in `reached_` for the first player and those after it that name the same `timeline`, and counts them.
    KINEO_DETAIL_NOINLINE std::size_t stepEachQuietly(Block<TimelinePlayer> block, const CompiledTimeline& timeline,
                                                      auto spanOf) {
        const auto segments = timeline.table.segments();
        const Name name = block.values->timeline;
        std::size_t count = 0;
        for (; count < block.size && block.values[count].timeline == name; ++count)
            reached_[count] = stepQuietly(block.values[count], segments, spanOf(block.entities[count]));
        return count;
    }

    /// Steps by the full rules. If a segment covers the time reached, it leaves the writing of that to the caller.
    KINEO_DETAIL_NOINLINE const Segment* step(Entity entity, TimelinePlayer& player) {
        const bool moved = moved_.find(entity) != nullptr;
        if (!player.enabled) return nullptr;
        if (!moved) applyWrites(entity, player);
        if (!moved && !player.playing) return nullptr;
        const CompiledTimeline* timeline = named(player.timeline);
        if (!timeline) return library.reportUnknown(entity, player.timeline), nullptr;
        const BoundPlayer bound{entity, player, *timeline};
        if (timeline->schedules.empty()) advance(bound);
        const std::uint32_t place = player.playhead.segment = timeline->table.search(player.playhead.time);
        if (place < timeline->table.segments().size()) return &timeline->table.segments()[place];
        tracks.write(bound, clips.player.spine != nullptr);
        return nullptr;
    }

    void migrate(const Catalog& before) {
        players.each([&](Entity entity, TimelinePlayer& player) {
            const CompiledTimeline* timeline = named(player.playhead.timeline);
            if (!timeline || before[player.playhead.timeline].name.empty()) return;
            const Course course = BoundPlayer{entity, player, *timeline}.course();
            if (player.playhead.time > course.length)
                fit(player.playhead, player.finished ? Course{course.length} : course);
        });
    }

    void reset(Entity entity) override {
        TimelinePlayer* const player = players.find(entity);
        if (!player) return;
        player->playing = player->playing || player->finished;
        rewind(entity, *player);
        clips.flush();
    }

    /// A path that stood for an earlier entity with this id must not stand for the new one.
    void idReused(Entity entity) override {
        context.pool<TimelineBindings>().each([entity](Entity, TimelineBindings& bindings) {
            for (auto& [path, child] : bindings.children)
                child.entity = child.entity == entity ? Entity{} : child.entity;
        });
    }

    std::uint64_t directedIn_ = 0;
    LoopSeams<>* seams_ = nullptr;
    EntityMap<bool> moved_;                           ///< The players that `direct` has played in this update.
    std::array<const Segment*, blockSize> reached_{}; ///< For each player of a run. Null if it did not step quietly.
};

} // namespace kineo::detail
