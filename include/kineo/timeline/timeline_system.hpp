#pragma once

#include <kineo/clip/detail/spine_link.hpp>
#include <kineo/playback/cues.hpp>
#include <kineo/scene/detail/binding.hpp>
#include <kineo/sprite/sprite_animator.hpp>
#include <kineo/timeline/player.hpp>
#include <kineo/timeline/rotation.hpp>
#include <kineo/timeline/validate.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace kineo {
namespace detail {

enum class TimelineNoticeKind : std::uint8_t { Cue, Finish };

} // namespace detail

/// The calls of `BasicTimelineSystem` that do not depend on the registry. `play`, `pause`, `stop`, `setTime` and
/// `skipToEnd` need the entity to have a player.
template <class Engine> class TimelineCalls : public detail::System {
public:
    /// One update. A negative or invalid `dt`, or a call from a handler, is reported and refused.
    void operator()(Time dt);

    /// Adds a timeline, whose properties must be in the property table already. Under a known name it replaces that
    /// one: players keep their time, wrapped or clamped into the new duration.
    bool registerTimeline(std::string_view name, const TimelineDef& timeline);

    /// Null if there is none. Valid until that name is registered again or unregistered.
    const TimelineDef* getTimeline(Name name) const;

    /// Removes a timeline. Its players wait where they are until it is registered again. An unknown name is reported.
    bool unregisterTimeline(Name name) { return unregister("timeline", name); }

    /// Makes `childPath` stand for `child` in every timeline that `player` plays. It may come before the component, and
    /// is saved in snapshots. Once `child` is destroyed, its tracks do nothing. An entity that the path stood for
    /// before is given back.
    void bind(AnyEntity player, Name childPath, AnyEntity child);

    /// Resumes, also from a marker that has paused it, or replays if it has finished. If another `timeline` is given,
    /// starts that.
    void play(AnyEntity entity, Name timeline = {});

    /// Keeps the position.
    void pause(AnyEntity entity);

    /// Pauses and rewinds, stops its Spine animations, and gives back the entities that it has borrowed. What it has
    /// written stays.
    void stop(AnyEntity entity);

    /// Seeks to `applyWrapMode` of `time`, poses at once, and leaves `playing` alone. With `Cues::Fire`, the cues on
    /// the way fire in order, forward or backward. No marker pauses it, and no root moves.
    void setTime(AnyEntity entity, Time time, Cues cues = Cues::Skip);

    /// Finishes at the end that it is heading for, in any wrap mode, with the values and the root motion that playing
    /// would leave. `onFinished` fires, and with `Cues::Fire` the cues on the way do before it. A finished player is
    /// left alone.
    void skipToEnd(AnyEntity entity, Cues cues = Cues::Skip);

    /// Hears of the cues of the player on one entity. Handlers run after the pass, and may do anything. Once one has
    /// destroyed that entity, or stopped, replaced, restarted or moved its timeline with `Cues::Skip`, the rest of the
    /// timeline's notices from the update are dropped.
    Subscription onEvent(AnyEntity entity, std::function<void(const TimelineEvent&)> handler);

protected:
    explicit TimelineCalls(const detail::Binding& binding) : detail::System{binding} {}

    detail::Channel& channel() const;
    Entity childOf(Entity player, Name childPath) const;
    void useDriver(const detail::AnySpineDriver& driver);

private:
    Engine& engine() const { return engineAs<Engine>(); }
};

/// Plays every `TimelinePlayer`. Clip, frame and activation tracks act on `Target`.
template <SupportedRegistry AnyRegistry, FrameTarget Target = Sprite>
class BasicTimelineSystem : public TimelineCalls<detail::Timelines<>> {
public:
    using Entity = EntityOf<AnyRegistry>;

    explicit BasicTimelineSystem(AnyRegistry& registry)
        : TimelineCalls{detail::bindTo<Target, BasicSpriteAnimator>(registry)} {
        detail::Adapter<AnyRegistry>::template expose<TimelinePlayer>(registry);
    }

    /// The entity that `childPath` stands for, if it is bound and exists.
    std::optional<Entity> boundTo(Entity player, Name childPath) const {
        const kineo::Entity child = childOf(AnyEntity{player}, childPath);
        return child == kineo::Entity{} ? std::nullopt : std::optional{detail::idAs<Entity>(child)};
    }

    /// The same as `onEvent`, for all players.
    Subscription onEventGlobal(std::function<void(const TimelineEvent&, Entity)> handler) {
        return listen(channel(), detail::TimelineNoticeKind::Cue, {}, std::move(handler));
    }

    /// When any player finishes, after its last cues.
    Subscription onFinished(std::function<void(Entity)> handler) {
        return listen(channel(), detail::TimelineNoticeKind::Finish, {}, std::move(handler));
    }

    /// The cues and finishes of the last update, and of the seeks and skips before it, in order.
    std::span<const TimelineNotice<Entity>> events() const {
        return poll<TimelineNotice<Entity>>(channel(), [](const detail::Notice& notice) {
            return TimelineNotice<Entity>{detail::idAs<Entity>(notice.entity), notice.subject,
                                          static_cast<const TimelineEvent*>(notice.data)};
        });
    }

    /// The driver must live until it is replaced. Null takes it away.
    void setSpineDriver(BasicSpineDriver<Entity>* driver) { useDriver(detail::eraseDriver(driver)); }
};

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/timeline/detail/timeline_calls.hpp>
#endif
