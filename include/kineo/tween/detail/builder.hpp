// Adds single tweens of each kind to the store. All its input has been checked.
#pragma once

#include <kineo/tween/detail/path_shape.hpp>
#include <kineo/tween/detail/shake.hpp>
#include <kineo/tween/detail/springs.hpp>
#include <kineo/tween/detail/writer.hpp>
#include <kineo/tween/options.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

namespace kineo::detail {

/// What every single tween is made from.
struct TweenPlan {
    EntityBits entity;
    ChannelIndex channel;
    Time duration;
    const TweenOptions& options;
    EndKind fromKind = EndKind::Given, toKind = EndKind::Given;
};

template <class = void> class BasicTweenBuilder {
public:
    explicit BasicTweenBuilder(TweenWriter& writer) : store_{writer.store}, offsets_{writer.offsets} {}

    /// A tween that has no property.
    TweenNode gap(Time duration, const TweenOptions& options = {}) {
        return start({noEntity, noChannel, duration, options}, {}, 0);
    }

    /// A tween of a property that is made of `parts` floats.
    KINEO_DETAIL_INLINE TweenNode floats(const TweenPlan& plan, const TweenEnds& ends, std::uint32_t parts) {
        const bool given = plan.fromKind == EndKind::Given && plan.toKind == EndKind::Given;
        return given && plan.options.overlap != Overlap::Add ? start(plan, ends, parts)
                                                             : relativeFloats(plan, ends, parts);
    }

    /// A tween of a member of any other type, or of a value for a callback. Ends that need no property are resolved.
    TweenNode boxed(const TweenPlan& plan, AnyEnds ends) {
        const TweenNode node = start(plan, {}, 0);
        store_.shape(node).ends = std::move(ends);
        store_.set(node, TweenFlags::general);
        if (plan.options.overlap == Overlap::Add && plan.channel != noChannel) {
            makeOffset(node, {.form = OffsetForm::Boxed, .fromKind = plan.fromKind, .toKind = plan.toKind});
        } else if (readsProperty(plan.fromKind, plan.toKind)) {
            readLater(node, plan.fromKind, plan.toKind);
        }
        return node;
    }

    /// A shake or a punch. For a member that is not made of floats, `boxedStrength` has the strength as its second end.
    TweenNode shake(const TweenPlan& plan, const ShakePattern& pattern, const Parts& strength,
                    const AnyEnds& boxedStrength) {
        const TweenNode node = start(plan, {}, partsOfChannel(store_, plan.channel));
        store_.shape(node).ends = boxedStrength;
        setShake(store_, node, pattern);
        if (boxedStrength) {
            makeOffset(node, {.form = OffsetForm::Boxed, .fromKind = EndKind::Current, .toKind = plan.toKind});
        } else {
            makeOffset(node, {.strength = strength, .form = OffsetForm::Shake});
        }
        return node;
    }

    TweenNode spring(const TweenPlan& plan, const Parts& target, const SpringSettings& settings) {
        const TweenNode node = start(plan, {.to = target}, partsOfChannel(store_, plan.channel));
        TweenSprings::install(store_, node, settings);
        readLater(node, EndKind::Current, plan.toKind);
        return node;
    }

    TweenNode path(const TweenPlan& plan, const std::shared_ptr<const PathShape>& shape, float facingAngle) {
        const TweenEnds ends{toParts(shape->points.front()), toParts(shape->points.back())};
        const TweenNode node = floats(plan, ends, partsOfChannel(store_, plan.channel));
        setPath(store_, node, shape, plan.channel == facingChannel, facingAngle);
        return node;
    }

    // These three also serve a store that is being read from a file.

    static void setShake(TweenStore& store, TweenNode node, const ShakePattern& pattern) {
        store.shape(node).shake = pattern;
        setFormula(store, node, [](const TweenShape& shape, const TweenPoint& point) {
            return shakeWeights(shape.shake, point.time, point.curve);
        });
    }

    static void setPath(TweenStore& store, TweenNode node, const std::shared_ptr<const PathShape>& shape, bool faces,
                        float facingAngle) {
        store.shape(node).path = shape;
        store.shape(node).facingAngle = faces ? facingAngle : 0;
        setFormula(store, node, faces ? &pathAt<true> : &pathAt<false>);
    }

    /// Gives a single tween a curve that is not in the table of named ones. A bézier gets a table of its own if many
    /// tweens run.
    KINEO_DETAIL_NOINLINE static void setEasing(TweenStore& store, TweenNode node, const Easing& easing) {
        constexpr std::size_t crowd = 16, mostTables = 32;
        store.shape(node).easing = easing;
        store.clear(node, TweenFlags::bezier);
        const std::optional<CubicBezier> points = EasingParts::bezier(easing);
        std::size_t table = 0;
        while (points && table < store.beziers.size() && store.beziers[table]->curve != *points) ++table;
        if (points && table == store.beziers.size() && table < mostTables && store.motions >= crowd)
            store.beziers.push_back(std::make_shared<const BezierTable>(*points));
        if (!points || table == store.beziers.size()) return store.set(node, TweenFlags::general);
        TweenMotion motion = store.motion(node);
        motion.curve = {static_cast<std::uint16_t>(table), 0};
        store.setMotion(node, motion);
        store.set(node, TweenFlags::bezier);
    }

private:
    KINEO_DETAIL_INLINE TweenNode start(const TweenPlan& plan, const TweenEnds& ends, std::uint32_t parts) {
        const TweenOptions& options = plan.options;
        const EasingType curve = EasingParts::type(options.easing);
        const TweenNode node = store_.add(TweenKind::Single);
        const TweenMotion motion{plan.entity,           -fineTime(options.delay), fineTime(plan.duration),
                                 rateOf(options.speed), piecesOf(curve),          plan.channel};
        store_.addMotion(node, motion, 0, ends, parts);
        if (!EasingParts::isNamed(options.easing) || !inTable(curve)) [[unlikely]]
            setEasing(store_, node, options.easing);
        if (options.delay != Time{} || options.loop != LoopMode::None || options.overlap != Overlap::Cover ||
            !options.group.empty())
            applyOptions(node, options);
        return node;
    }

    /// An offset has no property to read: its ends count from 0.
    KINEO_DETAIL_NOINLINE TweenNode relativeFloats(const TweenPlan& plan, TweenEnds ends, std::uint32_t parts) {
        const bool adds = plan.options.overlap == Overlap::Add,
                   reads = !adds && readsProperty(plan.fromKind, plan.toKind);
        for (std::uint32_t part = 0; part < parts && !reads; ++part)
            resolveEnds(ends.from[part], plan.fromKind, ends.to[part], plan.toKind, 0.f);
        const TweenNode node = start(plan, ends, parts);
        if (adds) makeOffset(node, {});
        if (reads) readLater(node, plan.fromKind, plan.toKind);
        return node;
    }

    KINEO_DETAIL_NOINLINE void applyOptions(TweenNode node, const TweenOptions& options) {
        TweenExtra& extra = store_.extra(node);
        extra.delay = fineTime(options.delay);
        extra.loop = options.loop;
        extra.passes = passesOf(options);
        extra.overlap = options.overlap;
        extra.group = options.group;
        store_.copyLoopToLane(node);
        if (extra.delay != 0 || options.overlap == Overlap::Replace) beginLater(node);
        if (extra.delay != 0) store_.set(node, TweenFlags::unshown);
        if (options.loop == LoopMode::Incremental) store_.set(node, TweenFlags::general);
        if (!options.group.empty()) store_.set(node, TweenFlags::grouped);
    }

    void beginLater(TweenNode node) {
        if (!store_.has(node, TweenFlags::unbegun)) store_.opening.push_back(node);
        store_.set(node, TweenFlags::unbegun);
    }

    /// For a tween that learns its ends from its property.
    void readLater(TweenNode node, EndKind from, EndKind to) {
        store_.slots[node].fromKind = from;
        store_.slots[node].toKind = to;
        beginLater(node);
        store_.clear(node, TweenFlags::unshown);
    }

    /// Sends a tween's value to an offset, and not to its property.
    void makeOffset(TweenNode node, const OffsetValues& values) {
        const TweenMotion motion = store_.motion(node);
        const TweenShape* shape = store_.findShape(node);
        const std::uint32_t index =
            offsets_.add(node, motion.entity, motion.channel, values, shape ? shape->ends : AnyEnds{});
        store_.extra(node).offset = index;
        store_.set(node, TweenFlags::offset);
    }

    static void setFormula(TweenStore& store, TweenNode node, Parts (*valueAt)(const TweenShape&, const TweenPoint&)) {
        store.shape(node).valueAt = valueAt;
        store.set(node, TweenFlags::general);
    }

    /// On the way back of a ping-pong, the entity turns round.
    template <bool Faces> static Parts pathAt(const TweenShape& shape, const TweenPoint& point) {
        const float height = point.curve(point.time), share = point.swapped ? 1 - height : height;
        Parts parts = toParts(shape.path->pointAt(share));
        if constexpr (Faces) parts[2] = shape.path->angleAt(share) + shape.facingAngle + (point.swapped ? 180.f : 0.f);
        return parts;
    }

    TweenStore& store_;
    TweenOffsets& offsets_;
};
using TweenBuilder = BasicTweenBuilder<>;

} // namespace kineo::detail
