// Works out the value of one single tween of any kind, and reads and writes its property.
#pragma once

#include <kineo/tween/detail/offsets.hpp>
#include <kineo/tween/detail/routes.hpp>
#include <kineo/tween/detail/store.hpp>
#include <kineo/tween/detail/tree.hpp>

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace kineo::detail {

/// The height of an `Easing`. A function of the game's that throws gives 0.
inline float guardedEase(const Easing& easing, float time, Reporter& reporter) {
    if (!EasingParts::isCustom(easing)) return easing(time);
    float height = 0;
    reporter.guard([&] { height = easing(time); });
    return height;
}

/// The curve of a single tween, wherever that is kept.
struct TweenCurve {
    PieceSpan pieces;
    const TweenShape* shape;
    Reporter& reporter;

    float operator()(float time) const {
        if (time == 0 || time == 1) return time;
        if (!shape || !(shape->curve || shape->easing)) return tableCurve(pieces, time);
        if (!shape->curve) return guardedEase(*shape->easing, time, reporter);
        float height = 0;
        reporter.guard([&] { height = customCurve(*shape->curve, time); });
        return height;
    }
};

/// Where a tween is in its pass, for `TweenShape::valueAt`.
struct TweenPoint {
    TweenEnds ends; ///< As they were given.
    FineTime along; ///< Its place on its curve.
    float time;     ///< The same, from 0 to 1.
    bool swapped;
    TweenCurve curve;
};

/// What a tween shows: its floats, or weights if it is a shake or is boxed.
struct TweenPose {
    Parts parts{};
    bool swapped = false; ///< The weights go from `to` to `from`.
};

/// The `BasicTween` components of one value type.
class TweenComponents {
public:
    explicit TweenComponents(TypeId valueType) : type{valueType} {}
    TweenComponents(const TweenComponents&) = delete;
    TweenComponents& operator=(const TweenComponents&) = delete;
    virtual ~TweenComponents() = default;

    virtual std::size_t size() const = 0;
    virtual void remove(EntityBits entity) = 0;
    virtual void removeAll() = 0;

    /// Those that are about to move read their properties.
    virtual void readStarts() = 0;
    virtual void step() = 0;

    /// Ends an entity's component if it writes any float of this channel.
    virtual void replace(EntityBits entity, ChannelIndex channel) = 0;

    /// Removes those that have ended. On EnTT that runs the game's listeners, so it waits until all is written.
    virtual void removeEnded() = 0;

    const TypeId type;
};

template <class> class BasicTweenWriter {
public:
    /// A value for a callback.
    struct DueValue {
        TweenNode node;
        TweenPose pose;
    };

    BasicTweenWriter(Reporter& errors, const TimeSpans& spans, PropertyList& properties, int indexBits)
        : reporter{errors}, clock{spans}, store{indexBits}, routes{properties, store.channels}, events{errors,
                                                                                                       indexBits} {}

    // All the other parts of the engine work on these.
    Reporter& reporter;
    LeftoverClock clock;
    TweenStore store;
    TweenRoutes routes;
    TweenEventQueue events;
    TweenOffsets offsets{store, routes, reporter};
    TweenTree tree{store, events};
    std::vector<std::unique_ptr<TweenComponents>> components; ///< In the order of declaration.
    std::vector<DueValue> dueValues;                          ///< For the engine to take.

    /// Finds a tween's component, with its offsets removed.
    TweenTargetRef locate(const TweenMotion& motion) {
        if (motion.channel != noChannel) offsets.remove(motion.entity);
        return routes.locate(motion.channel, motion.entity);
    }

    static bool lost(const TweenMotion& motion, const void* owner) { return !owner && motion.channel != noChannel; }

    /// The clock that a tween follows.
    TimeShare shareOf(EntityBits entity, Name group) const {
        return group.empty() && entity != noEntity ? clock.spans.shareOf(entity) : clock.spans.shareOfGroup(group);
    }

    TimeShare shareOf(TweenNode node) {
        const TweenExtra* extra = store.findExtra(node);
        return shareOf(store.motion(node).entity, extra ? extra->group : Name{});
    }

    /// Shows the point that the tween has reached.
    void show(TweenNode node) { show(node, store.motion(node)); }

    void show(TweenNode node, const TweenMotion& motion) { write(node, locate(motion), poseOf(node, motion)); }

    /// Shows the start of a tween that is in its first pass.
    void showStart(TweenNode node) {
        if (store.has(node, TweenFlags::reversible)) tree.reverser->noteTurn(node);
        TweenMotion motion = store.motion(node);
        motion.elapsed = 0;
        motion.length = normalRate; // a pass of no length would be at its end
        show(node, motion);
    }

    /// Writes the entity's newer tweens again, after one that was stepped out of order.
    void showNewer(TweenNode node) {
        for (TweenNode at = store.newerThan(node); at != noNode; at = store.newerThan(at)) {
            if (!store.has(at, TweenFlags::paused) && underWay(at)) show(at);
        }
    }

    /// Whether a tween has begun to move, and has not reached its end.
    bool underWay(TweenNode node) {
        if (store.has(node, TweenFlags::ended | TweenFlags::queued | TweenFlags::unbegun)) return false;
        const TweenMotion motion = store.motion(node);
        const TweenExtra* extra = store.findExtra(node);
        if (store.has(node, TweenFlags::backward)) return motion.elapsed < motion.length;
        return motion.elapsed > 0 || (extra && extra->pass != 0) || store.has(node, TweenFlags::reversible);
    }

    /// Whether another tween is moving the base value of the same channel.
    bool contested(TweenNode node) {
        const TweenMotion motion = store.motion(node);
        if (motion.channel == noChannel || store.has(node, TweenFlags::offset)) return false;
        for (TweenNode at = store.newest(motion.entity); at != noNode; at = store.slots[at].older) {
            if (at == node || store.has(at, TweenFlags::still | TweenFlags::unbegun | TweenFlags::offset)) continue;
            if (store.motion(at).entity == motion.entity && store.motion(at).channel == motion.channel) return true;
        }
        return false;
    }

    /// Does what a tween does as it begins to move: it replaces others, and reads the ends that depend on its property.
    void begin(TweenNode node, const Leftover& leftover) {
        store.clear(node, TweenFlags::unbegun | TweenFlags::unshown);
        const TweenMotion motion = store.motion(node);
        const TweenExtra* extra = store.findExtra(node);
        if (motion.channel == noChannel || !locate(motion).owner) return;
        if (extra && extra->overlap == Overlap::Replace) replaceOlder(node, motion, leftover);

        const bool reads = mustRead(node), isReversible = store.has(node, TweenFlags::reversible);
        if (store.endedOffsets != 0 && !store.has(node, TweenFlags::offset) && (reads || isReversible))
            offsets.pay(motion.entity, true);
        if (isReversible) tree.reverser->noteMove(node);
        if (reads) readEnds(node, locate(motion));
        if (store.has(node, TweenFlags::spring)) store.modules.beginSpring(*this, node, leftover);
    }

    /// Whether a tween's ends depend on its property, which it has not read yet.
    bool mustRead(TweenNode node) const {
        const TweenSlot& slot = store.slots[node];
        return slot.fromKind != EndKind::Read && readsProperty(slot.fromKind, slot.toKind);
    }

    /// Cancels the tweens from `newest` back that write any float of a channel, but for shakes and for those that
    /// `taker`, which may be `noNode`, cannot do without.
    void cancelRivals(TweenNode newest, EntityBits entity, ChannelIndex channel, TweenNode taker,
                      const Leftover& leftover) {
        for (TweenNode at = newest; at != noNode; at = store.slots[at].older) {
            const TweenMotion motion = store.motion(at);
            if (motion.entity != entity || routes[channel].sharedParts(routes[motion.channel]) == 0) continue;
            const TweenShape* shape = store.findShape(at);
            if (!(shape && shape->shake.swings != 0) && mayCancel(at, taker)) rivals_.push_back(at);
        }
        for (; !rivals_.empty(); rivals_.pop_back()) {
            if (store.running(rivals_.back())) tree.cancel(rivals_.back(), leftover.nominal ? Leftover{} : leftover);
        }
    }

    /// False if `rival` rests, if cancelling it would cancel `taker` too, or if the two play again together.
    bool mayCancel(TweenNode rival, TweenNode taker) {
        if (store.rests(rival)) return false;
        TweenNode whole = tree.cancelledWith(rival);
        while (tree.parentOf(whole) != noNode && store.has(tree.parentOf(whole), TweenFlags::reversible))
            whole = tree.parentOf(whole);
        return taker == noNode || !tree.holds(whole, taker);
    }

    TweenPose poseOf(TweenNode node, const TweenMotion& motion) {
        const TweenShape* shape = store.findShape(node);
        const bool swapped = store.has(node, TweenFlags::swapped);
        const bool reflected = store.has(node, TweenFlags::reflected);
        const FineTime along = reflected ? motion.length - motion.elapsed : motion.elapsed;
        const TweenPoint point{store.ends(node),
                               along,
                               curveTime(motion.elapsed, motion.length, reflected),
                               swapped,
                               {motion.curve, shape, reporter}};
        TweenPose pose;
        if (shape && shape->valueAt) {
            pose.parts = shape->valueAt(*shape, point);
            if (shape->shake.swings != 0) return pose;
        } else if (const float height = point.curve(point.time); shape && shape->ends) {
            pose = {evenly(height), swapped};
        } else {
            const Parts &from = swapped ? point.ends.to : point.ends.from,
                        &to = swapped ? point.ends.from : point.ends.to;
            for (std::uint32_t part = 0; part < store.parts(node); ++part)
                pose.parts[part] = mix(from[part], to[part], evenly(height));
        }
        if (store.has(node, TweenFlags::general)) addIncrements(node, point.ends, pose);
        return pose;
    }

    void write(TweenNode node, const TweenTargetRef& target, const TweenPose& pose) {
        const TweenShape* shape = store.findShape(node);
        if (store.has(node, TweenFlags::offset)) {
            const bool weighted = shape && shape->ends && shape->shake.swings == 0;
            store.offsets[store.extra(node).offset].amount = weighted ? boxedAmount(pose) : pose.parts;
        } else if (!shape || !shape->ends) {
            if (target.owner) routes.write(target, pose.parts);
        } else if (target.owner) {
            reporter.guard([&] { shape->ends.write(pose.parts, pose.swapped, target.field()); });
        } else if (shape->onValue) {
            // One that is reversible may pass many points in one go, of which the callback needs only the last.
            const bool again =
                !dueValues.empty() && dueValues.back().node == node && store.has(node, TweenFlags::reversible);
            if (again && dueValues.size() > deliveredValues) dueValues.pop_back();
            dueValues.push_back({node, pose});
        }
    }

    /// The `amount` of an offset of the form `Boxed`.
    static Parts boxedAmount(const TweenPose& pose) { return {pose.swapped ? 1 - pose.parts[0] : pose.parts[0], 1}; }

    /// Goes on from a single tween that has run out.
    void complete(TweenNode node, const Leftover& leftover) {
        const TweenMotion motion = store.motion(node);
        const TweenExtra* extra = store.findExtra(node);
        const std::uint32_t offset = extra ? extra->offset : noNode;
        if (offset == noNode || !store.has(node, TweenFlags::reversible))
            offsets.noteEnding(motion.entity, motion.channel, offset, leftover);
        extra ? tree.complete(node, leftover) : completePlain(node, motion.entity);
    }

    /// The same for one that has no extra, on an entity that has no offsets.
    KINEO_DETAIL_INLINE void completePlain(TweenNode node, EntityBits entity) {
        events.record({entity, store.idOf(node)});
        store.retire(node, TweenState::Completed);
    }

    std::size_t movedPlaces = SIZE_MAX; ///< The update under way has moved the clocks of the lanes before this place.
    std::size_t deliveredValues = 0;    ///< How many of `dueValues` have been taken.

private:
    void replaceOlder(TweenNode node, const TweenMotion& motion, const Leftover& leftover) {
        cancelRivals(store.slots[node].older, motion.entity, motion.channel, node, leftover);
        for (const auto& each : components) each->replace(motion.entity, motion.channel);
    }

    void readEnds(TweenNode node, const TweenTargetRef& target) {
        const EndKind fromKind = std::exchange(store.slots[node].fromKind, EndKind::Read);
        const EndKind toKind = std::exchange(store.slots[node].toKind, EndKind::Given);
        if (TweenShape* shape = store.findShape(node); shape && shape->ends)
            return void(reporter.guard([&] { shape->ends.resolve(fromKind, toKind, target.field()); }));
        const Parts now = routes.read(target);
        TweenEnds ends = store.ends(node);
        for (std::uint32_t part = 0; part < target.route.parts; ++part)
            resolveEnds(ends.from[part], fromKind, ends.to[part], toKind, now[part]);
        store.setEnds(node, ends);
    }

    /// Adds the passes of an `Incremental` loop that lie behind: the tween's own, and those of its compositions.
    void addIncrements(TweenNode node, const TweenEnds& ends, TweenPose& pose) {
        const TweenExtra* extra = store.findExtra(node);
        const TweenShape* shape = store.findShape(node);
        const float passes = extra && extra->loop == LoopMode::Incremental ? static_cast<float>(extra->pass) : 0;
        const Parts shift = shape && shape->history.incremented ? tree.reverser->shiftOf(node) : Parts{};
        if (passes == 0 && shift == Parts{}) return;
        if (shape && shape->ends) return void(pose = {evenly(boxedAmount(pose)[0] + passes + shift[0])});
        for (std::size_t part = 0; part < mostParts; ++part)
            pose.parts[part] = mulAdd(passes, ends.to[part] - ends.from[part], pose.parts[part]) + shift[part];
    }

    std::vector<TweenNode> rivals_;
};

} // namespace kineo::detail
