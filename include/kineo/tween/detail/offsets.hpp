// Offsets lie on top of base values, and only the sum is in the component. So each update first lifts them, newest
// first, then lets all the other tweens read and write the bare base, and at last applies them again, oldest first.
// Each remembers the value under it and the value it made. Lifting one is therefore exact, under any name for the
// property, and a difference from the value it made is a change by the game, which goes to the base.
#pragma once

#include <kineo/tween/detail/routes.hpp>
#include <kineo/tween/detail/tree.hpp>

#include <span>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

inline bool hasEnded(const Offset& offset) {
    return offset.ended;
}

template <class Lazy> class Offsets final : public OffsetKeeper {
public:
    Offsets(Nodes<Lazy>& nodes, Routes<Lazy>& routes) : nodes_{nodes}, routes_{routes} {}

    std::vector<Offset> all;

    /// That of a tween or, with `none`, that of one of the entity's components, on a route if one is given.
    KINEO_DETAIL_INLINE Offset* find(Entity entity, const Route* route, Index tween = none) {
        for (Index at = tween == none ? newest(entity) : nodes_.all[tween]->slot; at < all.size();) {
            Offset& offset = all[at];
            if (offset.tween == tween && offset.entity == entity && (offset.route == route || !route) && !offset.ended)
                return &offset;
            at = tween == none ? offset.older : none;
        }
        return nullptr;
    }

    /// That of a shake leaves nothing behind, and any other stays.
    KINEO_DETAIL_NOINLINE void end(Node& node) {
        if (Offset* offset = find(node.entity, node.route, node.index)) end(*offset, node.kind != Shaking);
    }

    /// Makes the offsets of an entity's components, on one route or on all, stay for good.
    void endOfComponents(Entity entity, const Route* route) {
        while (Offset* offset = find(entity, route)) end(*offset, true);
    }

    /// That of a node, or null.
    KINEO_DETAIL_INLINE Offset* of(const Node& node) {
        const bool found = node.slot < all.size() && all[node.slot].tween == node.index && !all[node.slot].ended;
        return found ? &all[node.slot] : nullptr;
    }

    /// The same, added if need be. The entity's offsets must be lifted.
    Offset& obtain(Node& node) { return of(node) ? *of(node) : add({node.entity, node.index, node.property, true}); }

    KINEO_DETAIL_NOINLINE Offset& add(const Offset& record) {
        all.emplace_back(record).route = &routes_.of(record.property);
        link(static_cast<Index>(all.size() - 1));
        return all.back();
    }

    /// An offset that `stays` becomes part of the base. Any other leaves nothing behind. `putBack` must follow.
    void end(Offset& offset, bool stays) {
        if (!stays) remove(offset.entity);
        if (stays && !offset.applied) shift(offset, false);
        offset.applied = false;
        offset.ended = true;
    }

    /// Opens an update. `suspect` gets each tween whose component may have gone.
    void liftAll(auto suspect) {
        for (Index at = std::exchange(settled_, 0); at-- > 0;) {
            if (!shift(all[at], true) && !all[at].ended && all[at].tween != none) suspect(*nodes_.all[all[at].tween]);
        }
    }

    /// Follows the moves of an update. The offset of a component that was not `renewed` ends with it.
    void applyAll() {
        unsigned ended = 0;
        for (Offset& offset : all) {
            if (offset.tween == none && !offset.ended && !std::exchange(offset.renewed, false)) end(offset, true);
            ended += offset.ended;
        }
        if (4 * ended > all.size()) dropEnded();
        putBack();
    }

    /// Lifts the offsets of one entity, outside the moves of an update. `putBack` must follow.
    KINEO_DETAIL_INLINE bool remove(Entity entity) override { return settled_ != 0 && lift(entity); }

    void putBack() override {
        for (; !lifted_.empty(); lifted_.pop_back()) shift(all[lifted_.back()], false);
        for (Offset& offset : std::span{all}.subspan(settled_)) shift(offset, false);
        settled_ = static_cast<Index>(all.size());
    }

    void restore(const std::vector<Offset>& records) {
        for (Offset& offset : all) offset.ended = true;
        dropEnded();
        settled_ = 0;
        for (const Offset& record : records) {
            if (routes_.of(record.property).writes()) add(record), ++settled_;
        }
    }

private:
    Index& newest(Entity entity) { return nodes_.of(entity).newestOffset; }

    KINEO_DETAIL_NOINLINE bool lift(Entity entity) {
        const auto before = lifted_.size();
        for (Index at = newest(entity); at != none; at = all[at].older) {
            if (!all[at].applied) continue;
            shift(all[at], true);
            lifted_.push_back(at);
        }
        return lifted_.size() != before;
    }

    void link(Index at) {
        all[at].older = std::exchange(newest(all[at].entity), at);
        routes_.table.offsets = this;
        if (all[at].tween != none) nodes_.all[all[at].tween]->slot = at;
    }

    void dropEnded() {
        for (const Offset& offset : all) newest(offset.entity) = none;
        routes_.table.offsets = nullptr;
        std::erase_if(all, hasEnded);
        for (Index at = 0; at < all.size(); ++at) link(at);
    }

    /// Takes an offset off its property, or puts it on. Returns whether there was anything to do.
    KINEO_DETAIL_INLINE bool shift(Offset& offset, bool lifts) {
        const Route& route = *offset.route;
        void* const owner = (lifts ? offset.applied : !offset.ended) ? route.ownerOf(offset.entity) : nullptr;

        offset.applied = !lifts && owner;
        if (!owner) return false;
        if (!(route.direct && route.floats)) return write(offset, lifts), true;
        // These subtract, since taking 0 away keeps even the sign of a zero.
        const Parts now = route.get(owner);
        route.put(owner, lifts ? difference(offset.base.parts, difference(offset.shown.parts, now))
                               : offset.shown.parts =
                                     difference(offset.base.parts = now, difference({}, offset.amount.parts)));
        return true;
    }

    /// The same for any route.
    KINEO_DETAIL_NOINLINE void write(Offset& offset, bool lifts) {
        const Route& route = *offset.route;
        const AnyValue now = routes_.read(route, offset.entity, lifts ? offset.shown : offset.base);
        if (!lifts) offset.base = now;
        routes_.context.guard([&] {
            routes_.write(route, offset.entity,
                          route.type->add(offset.base, lifts ? route.type->change(offset.shown, now) : offset.amount));
        });
        if (!lifts) offset.shown = routes_.read(route, offset.entity, now); // a setter may round
    }

    Nodes<Lazy>& nodes_;
    Routes<Lazy>& routes_;
    std::vector<Index> lifted_; ///< By `remove`, each entity's newest first.
    Index settled_ = 0;         ///< Those from here on have yet to be applied.
};

} // namespace kineo::detail::tweening
