// What animators, timelines and state machines ask of the thing that they drive: a flipbook, a skeleton or Spine.
#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/sprite/cues.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace kineo::detail {

/// What an animator needs to learn from a motion after each update.
struct MotionWatch {
    bool exitTime = false; ///< It wants to be woken when a lap ends.
    bool detail = false;   ///< It reads `MotionProgress::frames` or `overrun`.
};

/// A clip to play. Nothing in it is kept past the call.
struct MotionRequest {
    Name clip{};
    std::string_view animation{}; ///< For Spine, which needs the text.
    std::optional<float> speed{}; ///< None: it stays as it is, and so does `loop`.
    std::optional<bool> loop{};
    bool restart = true;    ///< False: a blend has moved, so a clip that is already playing runs on.
    bool keepPhase = false; ///< Without `restart`, another clip starts as far through as the old one was.
    bool announce = false;  ///< The events at the start are queued now, and not in the next update.
    Time fade{};
    MotionWatch watch{};

    /// The stop of a 1D blend above `clip`, and its weight from 0 to 1. Only skeletons mix.
    Name mixClip{};
    float mixSpeed = 1, mix = 0;

    std::uint16_t* clipHint = nullptr; ///< For `Library::find`, if the caller keeps one.
};

/// The frames that playback was on during an update: a run, and a second one if it wrapped around. Ends are included.
struct FrameRuns {
    int first = 0, last = -1;
    int wrappedFirst = 0, wrappedLast = -1;

    constexpr bool touches(int low, int high) const {
        return (first <= last && first <= high && low <= last) ||
               (wrappedFirst <= wrappedLast && wrappedFirst <= high && low <= wrappedLast);
    }
};

struct MotionProgress {
    bool ended = false; ///< A one-shot has finished, a loop ended a lap in this update, or nothing is playing.
    FrameRuns frames{}; ///< Without `MotionWatch::detail`, only the frame on show.
    Time overrun{};     ///< The entity's time since it `ended`, if that was in this update.
};

/// What an entity is playing, and where it is in it.
struct MotionBookmark {
    Name clip{}; ///< Empty: nothing.
    Time time{};
    float speed = 1;
    bool loop = true, playing = true, finished = false;

    friend void visitFields(const MotionBookmark& mark, auto& field) {
        field("clip", mark.clip);
        field("time", mark.time);
        expectField(field, mark.time >= Time{}, "it must not be negative");
        field("speed", mark.speed);
        field("loop", mark.loop);
        field("playing", mark.playing);
        field("finished", mark.finished);
    }
};

/// Plays clips on entities. Hold a `Pass` for every call. Only Spine's runs code of the game before `deliver`.
template <class AnyEntity> class Motion {
public:
    virtual ~Motion() = default;

    /// Whether the entity has the component that this plays on.
    virtual bool drives(AnyEntity entity) const = 0;

    /// Poses at once. A clip that starts drops what the old one has left in the event queue.
    virtual void play(AnyEntity entity, const MotionRequest& request) = 0;

    /// Also sets what is watched from now on.
    virtual MotionProgress progress(AnyEntity entity, MotionWatch watch) = 0;

    /// How far through its clip the entity is, from 0 to 1.
    virtual float phase(AnyEntity /*entity*/) const { return 0; }

    /// A locked track uses these to give an entity back what it had. `returnTo` poses at once and fires nothing.
    virtual MotionBookmark bookmark(AnyEntity /*entity*/) const { return {}; }
    virtual void returnTo(AnyEntity /*entity*/, const MotionBookmark& /*mark*/) {}

    /// Holds the clip where it is, or lets it go on. Only a state machine asks this, and only of a skeleton.
    virtual void setPaused(AnyEntity /*entity*/, bool /*paused*/) {}

    /// How much of the entity's time in this update went on a hit-stop of the motion's own.
    virtual Time heldFor(AnyEntity /*entity*/) const { return {}; }

    /// Plays the last `tail` of the entity's time in this update, for a clip that began in the middle of it. With
    /// `Cues::Skip` it is a jump instead: it fires nothing, moves no root and ignores hit-stop.
    virtual void catchUp(AnyEntity /*entity*/, Time /*tail*/, Cues /*cues*/) {}

    /// The coming update plays all but the last `tail` of the entity's time, which belongs to the next clip.
    virtual void cutShort(AnyEntity /*entity*/, Time /*tail*/) {}

    /// The animator leaves a loop at the end of its lap: takes back the root motion of the `overrun`.
    virtual void leaveAtExit(AnyEntity /*entity*/) {}

    /// For a locked track, whose clip has speed 0: shows the clip at time `to`, wrapped or clamped into it. With
    /// `Cues::Fire` it plays there from time `from`, forward or backward, with events and root motion.
    virtual void scrub(AnyEntity /*entity*/, Time /*from*/, Time /*to*/, Cues /*cues*/) {}

    /// Tells the handlers what is queued. Once the animators have `decided`, deferred events are offered too.
    virtual void deliver(bool /*decided*/) {}
};

/// What a motion asks of the animators, in return.
template <class AnyEntity> class MotionObserver {
public:
    virtual ~MotionObserver() = default;

    /// The clips of these entities have finished, ended a watched lap, or been replaced by the game.
    virtual void wake(std::span<const AnyEntity> entities) = 0;

    /// Whether the entity's animator would now take a transition with an exit time. If so, the events that came after
    /// the end of a watched lap are deferred until it has decided.
    virtual bool wouldLeave(AnyEntity entity) = 0;

    /// Whether the entity has an animator. If so, it waits until no timeline holds a `ClipLoan` on the entity, and then
    /// plays its state again.
    virtual bool lend(AnyEntity entity) = 0;

    /// Whether that animator is enabled, and so will really play its state again.
    virtual bool isEnabled(AnyEntity entity) const = 0;
};

/// Where the motions of one target type meet the animators and timelines that drive them. Get it with `Context::share`.
/// Each sets its own pointer for as long as it lives.
template <class AnyRegistry, class Target> struct MotionLinks {
    explicit MotionLinks(Context<AnyRegistry>& /*context*/) {}

    /// The skeletons if the entity has one, and otherwise null.
    Motion<EntityOf<AnyRegistry>>* skeletonOf(EntityOf<AnyRegistry> entity) const {
        return skeletons && skeletons->drives(entity) ? skeletons : nullptr;
    }

    Motion<EntityOf<AnyRegistry>>* skeletons = nullptr;
    MotionObserver<EntityOf<AnyRegistry>>* animators = nullptr;
};

} // namespace kineo::detail
