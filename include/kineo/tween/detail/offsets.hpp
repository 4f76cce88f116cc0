// Offsets lie on top of base values, and only the sum is in the component. So each update first lifts them, newest
// first, then lets all the other tweens read and write the bare base, and at last applies them again, oldest first.
// Each remembers the value under it and the value it made. Lifting one is therefore exact, under any name for the
// property, and a difference from the value it made is a change by the game, which goes to the base.
#pragma once

#include <kineo/tween/detail/routes.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

struct Offset : OffsetRecord {
    const Route* route = nullptr;
    Index older = none; ///< Among its entity's offsets.
    bool ended = false, lifted = false;
    bool renewed = false; ///< Of a component's: the component is still there in this update.
};

template <class Lazy> class Offsets final : public OffsetKeeper {
public:
    explicit Offsets(Routes<Lazy>& routes) : routes_{routes} {}

    std::vector<Offset> all;

    /// That of a tween or, with `none`, that of one of the entity's components, on a route if one is given.
    KINEO_DETAIL_INLINE Offset* find(Entity entity, const Route* route, Index tween) {
        for (Index at = tween == none             ? newest(entity)
                        : tween < ofTween_.size() ? ofTween_[tween]
                                                  : none;
             at < all.size(); at = tween == none ? all[at].older : none) {
            Offset& offset = all[at];
            if (offset.tween == tween && offset.entity == entity && (offset.route == route || !route) && !offset.ended)
                return &offset;
        }
        return nullptr;
    }

    /// The same, added if need be. The entity's offsets must be lifted.
    KINEO_DETAIL_INLINE Offset& obtain(Entity entity, const Route& route, Index tween) {
        Offset* const found = find(entity, &route, tween);
        return found ? *found : add({.entity = entity, .tween = tween, .property = route.property});
    }

    KINEO_DETAIL_NOINLINE Offset& add(const OffsetRecord& record) {
        all.push_back({record, &routes_.of(record.property)});
        link(static_cast<Index>(all.size() - 1));
        return all.back();
    }

    /// An offset that `stays` becomes part of the base. Any other leaves nothing behind. `putBack` must follow.
    void end(Offset& offset, bool stays) {
        if (!stays) remove(offset.entity);
        if (stays && !offset.applied) apply(offset);
        offset.applied = false;
        offset.ended = true;
        ++endedCount_;
    }

    /// Opens an update.
    void liftAll() {
        for (; settled_ > 0; --settled_) lift(all[settled_ - 1]);
    }

    /// Follows the moves of an update. The offset of a component that was not `renewed` ends with it.
    void applyAll() {
        for (Offset& offset : all) {
            if (offset.tween == none && !offset.ended && !std::exchange(offset.renewed, false)) end(offset, true);
        }
        if (4 * endedCount_ > all.size()) dropEnded();
        putBack();
    }

    /// Lifts the offsets of one entity, outside the moves of an update. `putBack` must follow.
    bool remove(Entity entity) override {
        const auto before = lifted_.size();
        for (Index at = settled_ == 0 ? none : newest(entity); at != none; at = all[at].older) {
            if (at >= settled_ || std::exchange(all[at].lifted, true)) continue;
            lift(all[at]);
            lifted_.push_back(at);
        }
        return lifted_.size() != before;
    }

    void putBack() override {
        for (; !lifted_.empty(); lifted_.pop_back()) apply(all[lifted_.back()]);
        for (; settled_ < all.size(); ++settled_) apply(all[settled_]);
    }

    void restore(const std::vector<OffsetRecord>& records) {
        for (Offset& offset : all) offset.ended = true;
        dropEnded();
        for (const OffsetRecord& record : records) {
            if (routes_.of(record.property).writes()) add(record);
        }
        settled_ = all.size();
    }

private:
    Index newest(Entity entity) const { return indexOf(entity) < heads_.size() ? heads_[indexOf(entity)] : none; }

    void link(Index at) {
        const Index entity = indexOf(all[at].entity);
        while (heads_.size() <= entity) heads_.push_back(none);
        all[at].older = std::exchange(heads_[entity], at);
        routes_.table.offsets = this;
        if (all[at].tween == none) return;
        while (ofTween_.size() <= all[at].tween) ofTween_.push_back(none);
        ofTween_[all[at].tween] = at;
    }

    void dropEnded() {
        for (const Offset& offset : all) heads_[indexOf(offset.entity)] = none;
        routes_.table.offsets = nullptr;
        std::erase_if(all, [](const Offset& offset) { return offset.ended; });
        for (Index at = 0; at < all.size(); ++at) link(at);
        endedCount_ = 0;
    }

    KINEO_DETAIL_INLINE void lift(Offset& offset) {
        const Route& route = *offset.route;
        if (!std::exchange(offset.applied, false)) return;
        if (!route.direct || !route.type->floats) return write(offset, true);
        void* const owner = route.ownerOf(offset.entity);
        for (unsigned part = 0; owner && part < route.count; ++part) {
            float& value = route.floatIn(owner, part);
            value = shifted(offset.base.parts[part], value - offset.shown.parts[part]);
        }
    }

    KINEO_DETAIL_INLINE void apply(Offset& offset) {
        const Route& route = *offset.route;
        void* const owner = offset.ended ? nullptr : route.ownerOf(offset.entity);
        offset.lifted = false;
        offset.applied = owner != nullptr;
        if (owner && (!route.direct || !route.type->floats)) return write(offset, false);
        for (unsigned part = 0; owner && part < route.count; ++part) {
            float& value = route.floatIn(owner, part);
            offset.base.parts[part] = value;
            offset.shown.parts[part] = value = shifted(value, offset.amount.parts[part]);
        }
    }

    /// The same two for any route.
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

    Routes<Lazy>& routes_;
    std::vector<Index> heads_;   ///< By entity index: the newest.
    std::vector<Index> ofTween_; ///< By tween index: its offset, unless that has ended.
    std::vector<Index> lifted_;  ///< By `remove`, each entity's newest first.
    std::size_t settled_ = 0;    ///< Those from here on have yet to be applied.
    std::size_t endedCount_ = 0;
};

} // namespace kineo::detail::tweening
