// Reads and writes the property of one single tween, of any kind.
#pragma once

#include <kineo/tween/detail/routes.hpp>
#include <kineo/tween/detail/store.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace kineo::detail {

/// The index of an entity, as its registry's adapter gives it.
using EntityIndexer = std::uint32_t (*)(EntityBits);

/// In all these calls, `owner` is the tween's component, or null for a value or a gap.
template <class = void> class BasicTweenPoser {
public:
    /// A value for a callback.
    struct Delivery {
        TweenNode node;
        bool swapped;
        Weights weights;
    };

    BasicTweenPoser(TweenStore& store, const TweenRoutes& routes, EntityIndexer indexer)
        : store_{store}, routes_{routes}, indexer_{indexer} {}

    /// For the engine to take.
    std::vector<Delivery> deliveries;

    void* ownerOf(const TweenMotion& motion) const { return routes_[motion.channel].find(motion.entity); }
    static bool lost(const TweenMotion& motion, const void* owner) { return !owner && motion.channel != noChannel; }

    /// Shows the point that the tween has reached.
    void show(TweenNode node, const TweenMotion& motion, void* owner) {
        write(node, motion, owner, weightsOf(motion, store_.findExtra(node)));
    }

    /// A shortcut for a member that is no float, given its curve's height. False if the tween needs `show`.
    bool showBoxed(TweenNode node, const TweenRoute& route, EntityBits entity, float height) {
        const TweenExtra* extra = store_.findExtra(node);
        if (!extra || !extra->ends || extra->easing || extra->curve || extra->wobble.swings != 0) return false;
        void* owner = route.find(entity);
        if (owner) extra->ends.write(evenly(height), extra->swapped(), &fieldAt<char>(owner, route.offset));
        return owner != nullptr;
    }

    void showStart(TweenNode node, void* owner) { write(node, store_.motion(node), owner, evenly(0)); }

    /// Writes the entity's newer tweens again, after one that was stepped out of order.
    void showNewer(TweenNode node) {
        for (TweenNode at = store_.newerThan(node); at != noNode; at = store_.newerThan(at)) {
            if (store_.has(at, TweenFlags::still)) continue;
            const TweenMotion motion = store_.motion(at);
            const TweenExtra* extra = store_.findExtra(at);
            void* owner = ownerOf(motion);
            if (owner && (motion.elapsed > 0 || (extra && extra->pass != 0))) show(at, motion, owner);
        }
    }

    /// Whether another tween is moving the same property.
    bool contested(TweenNode node) {
        return findRival(node, [&](TweenNode rival) {
                   return !store_.has(rival, TweenFlags::still | TweenFlags::unbegun);
               }) != noNode;
    }

    /// Reads the property for the ends that depend on it.
    void begin(TweenNode node, void* owner) {
        store_.clear(node, TweenFlags::unbegun | TweenFlags::unshown);
        const TweenSlot& slot = store_.slots[node];
        if (!readsProperty(slot.fromKind, slot.toKind)) return;
        TweenMotion motion = store_.motion(node);
        const TweenRoute& route = routes_[motion.channel];
        TweenExtra* extra = store_.findExtra(node);
        if (extra && extra->wobble.swings != 0) calmRival(node, owner);
        if (extra && extra->ends)
            return extra->ends.resolve(slot.fromKind, slot.toKind, &fieldAt<char>(owner, route.offset));
        resolveEnds(motion.from, slot.fromKind, motion.to, slot.toKind, route.get<float>(owner));
        store_.setMotion(node, motion);
    }

    /// The newest of the tweens that may be an entity's. `TweenSlot::older` leads to the rest.
    TweenNode newestOf(EntityBits entity) const { return store_.newest(indexer_(entity)); }

private:
    static Weights weightsOf(const TweenMotion& motion, const TweenExtra* extra) {
        const float t = curveTime(motion.elapsed, motion.length);
        const auto curve = [&](float time) {
            if (time == 0 || time == 1) return time;
            if (extra && extra->curve) return customCurve(*extra->curve, time);
            return extra && extra->easing ? (*extra->easing)(time) : tableCurve(motion.curve, time);
        };
        if (!extra || extra->wobble.swings == 0) return evenly(curve(t));
        return t == 0 || t == 1 ? evenly(0) : extra->wobble.at(t, curve);
    }

    void write(TweenNode node, const TweenMotion& motion, void* owner, const Weights& weights) {
        const TweenRoute& route = routes_[motion.channel];
        const TweenExtra* extra = store_.findExtra(node);
        if (!extra || !extra->ends) {
            if (owner) route.set(owner, mix(motion.from, motion.to, weights));
        } else if (owner) {
            extra->ends.write(weights, extra->swapped(), &fieldAt<char>(owner, route.offset));
        } else {
            deliveries.push_back({node, extra->swapped(), weights});
        }
    }

    /// A shake that begins during another starts from that one's rest, or repeated hits would make the property drift.
    void calmRival(TweenNode node, void* owner) {
        const TweenNode shaking = findRival(node, [&](TweenNode rival) {
            const TweenExtra* extra = store_.findExtra(rival);
            return extra && extra->wobble.swings != 0 && !store_.has(rival, TweenFlags::unbegun);
        });
        if (shaking != noNode) showStart(shaking, owner);
    }

    /// Another tween of the same entity and channel for which `wanted` holds, or `noNode`.
    template <class Wanted> TweenNode findRival(TweenNode node, Wanted wanted) {
        const TweenMotion motion = store_.motion(node);
        TweenNode at = newestOf(motion.entity);
        for (; at != noNode; at = store_.slots[at].older) {
            const TweenMotion other = store_.motion(at);
            if (at != node && other.entity == motion.entity && other.channel == motion.channel && wanted(at)) break;
        }
        return at;
    }

    TweenStore& store_;
    const TweenRoutes& routes_;
    EntityIndexer indexer_;
};
using TweenPoser = BasicTweenPoser<>;

} // namespace kineo::detail
