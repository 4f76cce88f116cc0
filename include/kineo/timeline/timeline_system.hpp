#pragma once

#include <kineo/ecs/detail/library.hpp>
#include <kineo/ecs/signal.hpp>
#include <kineo/timeline/detail/cast.hpp>
#include <kineo/timeline/player.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo {

template <SupportedRegistry AnyRegistry, FrameTarget Target> class BasicSystems;

/// Plays every `TimelinePlayer`. Clip, frame and activation tracks act on `Target`.
///
/// `play`, `pause`, `stop`, `setTime` and `skipToEnd` need the entity to have a player.
template <SupportedRegistry AnyRegistry, FrameTarget Target = Sprite>
class BasicTimelineSystem : public detail::System<AnyRegistry> {
    using detail::System<AnyRegistry>::context;
    using Timeline = detail::CompiledTimeline;

public:
    using Entity = EntityOf<AnyRegistry>;

    explicit BasicTimelineSystem(AnyRegistry& registry)
        : detail::System<AnyRegistry>{registry}, timelines_{context().template share<Timelines>()}, cast_{context()},
          event_{context()}, finish_{context()}, state_{context()} {
        state_.template pool<TimelinePlayer>("TimelinePlayer");
        state_.template pool<Bindings>("TimelineBindings");
        timelines_->onReplace(this, [this](const typename Timelines::Catalog& before) { migrate(before); });
    }
    ~BasicTimelineSystem() { timelines_->forget(this); }

    /// One update. A negative or invalid `dt`, or a call from a handler, is reported and refused.
    void operator()(Time dt) {
        if (!context().canUpdate(dt)) return;
        const detail::Pass pass{context()};
        eachPlaying([&](const Performance& show) { step(show, dt); });
        cast_.flush();
        cast_.deliverClipNotices();
        for (const auto& [entity, event] : notices_)
            event ? event_.emit(entity, *event, entity) : finish_.emit(entity, entity);
        notices_.clear();
    }

    /// Adds a timeline, whose properties must be in the property table already. Under a known name it replaces that
    /// one: players keep their time, wrapped or clamped into the new duration.
    bool registerTimeline(std::string_view name, const TimelineDef& timeline) {
        const auto refuse = [&](const std::string& why) {
            return context().report("timeline " + detail::quote(name) + ": " + why);
        };
        if (name.empty()) return refuse("it needs a name");
        if (const Result<void> valid = validateTimeline(timeline); !valid) return refuse(valid.error().message);
        const auto compiled = std::make_shared<Timeline>(timeline);
        if (const Result<void> made = detail::TimelineCompiler{*compiled, *cast_.properties}.run(); !made)
            return refuse(made.error().message);
        std::vector<std::string_view> texts = std::exchange(compiled->texts, {});
        texts.push_back(name);
        if (const auto clash = context().names->addAll(texts)) return refuse(*clash);
        for (const detail::Lane& lane : compiled->lanes) startsClips_ = startsClips_ || !lane.spine;
        timelines_->put(name, compiled);
        return true;
    }

    /// Null if there is none. Valid until that name is registered again.
    const TimelineDef* getTimeline(Name name) const {
        const Timeline* timeline = timelines_->find(name);
        return timeline ? &timeline->source : nullptr;
    }

    /// Makes `childPath` stand for `child` in every timeline that `player` plays. It may come before the component, and
    /// is saved in snapshots. Once `child` is destroyed, its tracks do nothing.
    void bind(Entity player, Name childPath, Entity child) {
        const auto bindings = context().template pool<Bindings>();
        if (!context().registry.valid(player) || !context().registry.valid(child)) {
            context().reportOn(context().registry.valid(player) ? child : player, "bind needs an entity that exists");
        } else if (childPath.empty()) {
            context().reportOn(player, "bind needs a childPath; the empty one is always the player's own entity");
        } else {
            (bindings.find(player) ? *bindings.find(player) : bindings.put(player, {})).children.put(childPath, child);
        }
    }

    /// The entity that `childPath` stands for, if it is bound and exists.
    std::optional<Entity> boundTo(Entity player, Name childPath) const {
        const Entity* child = cast_.child(player, childPath);
        return child && context().registry.valid(*child) ? std::optional{*child} : std::nullopt;
    }

    /// Resumes, or replays if it has finished. If another `timeline` is given, starts that.
    void play(Entity entity, Name timeline = {}) {
        edit(entity, "play", [&](TimelinePlayer& player) {
            if (!timeline.empty()) player.timeline = timeline;
            player.playing = true;
            obey(entity, player);
        });
    }

    void pause(Entity entity) {
        edit(entity, "pause", [](TimelinePlayer& player) { player.playing = false; });
    }

    /// Pauses and rewinds, and stops its Spine animations. What it has written stays.
    void stop(Entity entity) {
        edit(entity, "stop", [&](TimelinePlayer& player) {
            player.playing = false;
            rewind(entity, player);
        });
    }

    /// Seeks to `applyWrapMode` of `time`, and poses at once. It fires nothing, and leaves `playing` alone.
    void setTime(Entity entity, Time time) {
        perform(entity, "setTime", [&](const Performance& show) {
            if (!time.valid()) return void(context().reportOn(entity, "setTime needs a time that is finite"));
            const Time duration = show.timeline.source.duration;
            show.player.playhead.returning = show.wrapMode() == WrapMode::PingPong && duration > Time{} &&
                                             time >= duration && time.units() / duration.units() % 2 == 1;
            seek(show, applyWrapMode(time, duration, show.wrapMode()).time);
        });
    }

    /// Finishes at the end that it is heading for, in any wrap mode, with the values that playing would leave. No cue
    /// fires, but `onFinished` does. It does nothing to a player that has finished.
    void skipToEnd(Entity entity) {
        const detail::Pass pass{context()};
        bool skipped = false;
        perform(entity, "skipToEnd", [&](const Performance& show) {
            if (show.player.finished) return;
            seek(show, detail::movesForward(show.player) ? show.timeline.source.duration : Time{});
            finish(show.player);
            skipped = show.player.enabled;
        });
        if (skipped) finish_.emit(entity, entity);
    }

    /// Handlers run after the pass, and may do anything. `entity` is the player's; a handler is not called once it is
    /// gone.
    Subscription onEvent(Entity entity, std::function<void(const TimelineEvent&)> handler) {
        if (!handler) return {};
        return event_.connect(entity, [call = std::move(handler)](const TimelineEvent& event, Entity) { call(event); });
    }

    Subscription onEventGlobal(std::function<void(const TimelineEvent&, Entity)> handler) {
        return event_.connect(std::move(handler));
    }

    /// When any player finishes, after its last cues.
    Subscription onFinished(std::function<void(Entity)> handler) { return finish_.connect(std::move(handler)); }

    /// The driver must live until it is replaced. Null takes it away.
    void setSpineDriver(BasicSpineDriver<Entity>* driver) { cast_.driver = driver; }

private:
    friend class BasicSystems<AnyRegistry, Target>;

    using Timelines = detail::Library<AnyRegistry, Timeline>;
    using Bindings = detail::TimelineBindings<Entity>;
    using Performance = detail::Performance<Entity>;
    using Stage = detail::TimelineStage;

    struct Notice {
        Entity entity;
        std::shared_ptr<const TimelineEvent> event; ///< Null: the player has finished.
    };

    auto players() const { return context().template pool<TimelinePlayer>(); }

    /// Null if the player has nothing to play.
    const Timeline* playingNow(Entity entity, TimelinePlayer& player) {
        if (!player.enabled) return nullptr;
        obey(entity, player);
        if (!player.playing) return nullptr;
        const Timeline* timeline = timelines_->find(player.timeline, player.playhead.hint);
        if (timeline == nullptr) timelines_->reportUnknown(entity, player.timeline);
        return timeline;
    }

    void step(const Performance& show, Time dt) {
        if (!detail::isFinite(show.player.speed))
            context().reportOnce(show.entity, "speed is NaN or infinite", "TimelinePlayer: ");
        const auto enter = [&](const detail::Lane& lane, const detail::LaneSpan& span, Time since) {
            cast_.enter(show, lane, span, since, false);
        };
        const auto collectCues = [&](const detail::TimelineLeg& leg) {
            if (event_.empty()) return;
            show.timeline.eachCue(leg, [&](const TimelineEvent& cue) {
                notices_.push_back({show.entity, {show.timeline.shared_from_this(), &cue}});
            });
        };
        if (show.advance(dt, enter, collectCues)) {
            finish(show.player);
            notices_.push_back({show.entity, nullptr});
        }
        cast_.pose(show);
    }

    template <class Visit> void eachPlaying(Visit visit) {
        const auto pool = players();
        for (std::size_t place = 0; place < pool.size(); ++place) {
            if (const Timeline* timeline = playingNow(pool.entityAt(place), pool.at(place)))
                visit(Performance{pool.entityAt(place), pool.at(place), *timeline});
        }
    }

    /// For `Systems`, before its sprites step by the same `dt`: a clip then ends at the very time that the next starts.
    void foreseeClips(Time dt) {
        if (!startsClips_) return;
        const detail::Pass pass{context()};
        eachPlaying([&](const Performance& show) { cast_.cutClipsShort(show, dt); });
    }

    static void finish(TimelinePlayer& player) {
        player.finished = true;
        player.playing = false;
        player.playhead.fraction = 0;
        player.playhead.stage = Stage::Moving;
    }

    /// A clip is always put where it would be by now. A driver cannot seek, so an animation that stays on runs on.
    void seek(const Performance& show, Time time) {
        detail::TimelinePlayhead& head = show.player.playhead;
        const detail::LaneSpan nothing;
        const std::uint32_t rate = detail::rateOf(show.player.speed);
        for (const detail::Lane& lane : show.timeline.lanes) {
            const detail::LaneSpan& before = head.stage == Stage::Rewound ? nothing : lane.at(head.time);
            const detail::LaneSpan& span = lane.at(time);
            if (!show.player.enabled || (lane.spine && before.spine == span.spine)) continue;
            const Time since = time - span.start;
            cast_.enter(show, lane, span, rate == 0 ? since : detail::unscaleTime(since.units(), 0, rate), true);
        }
        head.time = time;
        head.fraction = 0;
        head.stage = Stage::Placed;
        show.player.finished = false;
        if (show.player.enabled) cast_.pose(show);
    }

    /// Acts on what the game has written to `timeline` and `playing`.
    void obey(Entity entity, TimelinePlayer& player) {
        if (player.playhead.timeline == player.timeline && !(player.finished && player.playing)) return;
        player.playing = player.playing || player.finished;
        rewind(entity, player);
    }

    void rewind(Entity entity, TimelinePlayer& player) {
        const detail::TimelinePlayhead& head = player.playhead;
        const Timeline* played = timelines_->find(head.timeline);
        if (played && player.enabled) cast_.leave({entity, player, *played});
        const bool same = head.timeline == player.timeline;
        player.playhead = {.timeline = player.timeline, .reported = same ? head.reported : std::uint8_t{0}};
        player.finished = false;
    }

    template <class Change> void edit(Entity entity, const char* call, Change change) {
        const detail::Pass pass{context()};
        TimelinePlayer* player = context().template require<TimelinePlayer>(entity, call, "TimelinePlayer");
        if (player == nullptr) return;
        obey(entity, *player);
        change(*player);
        cast_.flush();
    }

    /// An `edit` that needs the timeline to be known.
    template <class Change> void perform(Entity entity, const char* call, Change change) {
        edit(entity, call, [&](TimelinePlayer& player) {
            const Timeline* timeline = timelines_->find(player.timeline);
            if (timeline) return change(Performance{entity, player, *timeline});
            context().reportOn(entity, call + (": " + timelines_->unknown(player.timeline)));
        });
    }

    void migrate(const typename Timelines::Catalog& before) {
        const auto pool = players();
        for (std::size_t place = 0; place < pool.size(); ++place) {
            TimelinePlayer& player = pool.at(place);
            detail::TimelinePlayhead& head = player.playhead;
            const Timeline* timeline = timelines_->find(head.timeline);
            if (timeline == nullptr || !before.contains(head.timeline)) continue;
            head.reported = 0;
            const Time duration = timeline->source.duration;
            if (head.time <= duration) continue;
            const bool loops =
                player.wrapMode.value_or(timeline->source.wrapMode) == WrapMode::Loop && !player.finished;
            head.time = applyWrapMode(head.time, duration, loops ? WrapMode::Loop : WrapMode::Once).time;
        }
    }

    std::shared_ptr<Timelines> timelines_;
    detail::TimelineCast<AnyRegistry, Target> cast_;
    detail::Signal<AnyRegistry, const TimelineEvent&, Entity> event_;
    detail::Signal<AnyRegistry, Entity> finish_;
    detail::StateList<AnyRegistry> state_;
    std::vector<Notice> notices_;
    bool startsClips_ = false; ///< Some timeline has had a clip track.
};

using TimelineSystem = BasicTimelineSystem<Registry>;

} // namespace kineo
