// Offsets lie on top of base values, and only the sum is in the component. So each update first lifts them, newest
// first, then lets all the other tweens read and write the bare base, and at last applies them again, oldest first.
// Each remembers the value under it and the value it made. Lifting one is therefore exact, under any name for the
// property, and a difference from the value it made is a change by the game, which goes to the base.
#pragma once

#include <kineo/tween/detail/routes.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

template <class Lazy> class Offsets final : public OffsetKeeper {
public:
    Offsets(Context& context, Routes<Lazy>& routes, std::vector<Offset>& offsets)
        : context_{context}, routes_{routes}, offsets_{offsets} {}

    /// That of a tween or, with `none`, that of one of the entity's components. Null if it has none yet.
    KINEO_DETAIL_INLINE Offset* find(Entity entity, Slot slot, Index tween) {
        for (Index at = newest(entity); at != none; at = offsets_[at].older) {
            Offset& offset = offsets_[at];
            const bool wanted = offset.entity == entity && (offset.slot == slot || slot == noSlot);
            if (offset.tween == tween && wanted && !offset.ended) return &offset;
        }
        return nullptr;
    }

    /// The same, added if need be. The entity's offsets must be lifted.
    KINEO_DETAIL_INLINE Offset& obtain(Entity entity, Slot slot, Index tween) {
        if (Offset* found = find(entity, slot, tween)) return *found;
        offsets_.push_back({entity, tween, slot});
        link(static_cast<Index>(offsets_.size() - 1));
        return offsets_.back();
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
        allLifted_ = true;
        for (std::size_t at = offsets_.size(); at-- > 0;) lift(offsets_[at]);
    }

    /// Follows the moves of an update. The offset of a component that was not `renewed` ends with it.
    void applyAll() {
        for (Offset& offset : offsets_) {
            if (offset.tween == none && !offset.ended && !std::exchange(offset.renewed, false)) end(offset, true);
        }
        if (4 * endedCount_ > offsets_.size()) {
            unlinkAll();
            std::erase_if(offsets_, [](const Offset& offset) { return offset.ended; });
            linkAll();
        }
        settled_ = 0;
        allLifted_ = false;
        putBack();
    }

    /// Lifts the offsets of one entity, outside the moves of an update. `putBack` must follow.
    bool remove(Entity entity) override {
        const std::size_t before = lifted_.size();
        for (Index at = allLifted_ ? none : newest(entity); at != none; at = offsets_[at].older) {
            if (at >= settled_ || std::exchange(offsets_[at].lifted, true)) continue;
            lift(offsets_[at]);
            lifted_.push_back(at);
        }
        return lifted_.size() != before;
    }

    void putBack() override {
        for (; !lifted_.empty(); lifted_.pop_back()) {
            offsets_[lifted_.back()].lifted = false;
            apply(offsets_[lifted_.back()]);
        }
        for (; settled_ < offsets_.size(); ++settled_) apply(offsets_[settled_]);
    }

    /// These two go before and after the list is replaced.
    void unlinkAll() {
        for (const Offset& offset : offsets_) heads_[indexOf(offset.entity)] = none;
        routes_.table.offsets = nullptr;
    }

    void linkAll() {
        for (Index at = 0; at < offsets_.size(); ++at) link(at);
        settled_ = offsets_.size();
        endedCount_ = 0;
    }

private:
    Index newest(Entity entity) const { return indexOf(entity) < heads_.size() ? heads_[indexOf(entity)] : none; }

    void link(Index at) {
        while (heads_.size() <= indexOf(offsets_[at].entity)) heads_.push_back(none);
        offsets_[at].older = std::exchange(heads_[indexOf(offsets_[at].entity)], at);
        routes_.table.offsets = this;
    }

    /// A change of nothing keeps the very bits.
    KINEO_DETAIL_INLINE static float changed(float value, float change) { return change == 0 ? value : value + change; }

    KINEO_DETAIL_INLINE void lift(Offset& offset) {
        if (!std::exchange(offset.applied, false)) return;
        const Route& route = routes_[offset.slot];
        if (!route.direct || !route.type->floats) return liftAny(route, offset);
        void* const owner = route.find(offset.entity);
        for (std::size_t part = 0; owner && part < route.count; ++part) {
            float& value = fieldAt<float>(owner, route.parts[part].offset);
            value = changed(offset.base.parts[part], value - offset.shown.parts[part]);
        }
    }

    KINEO_DETAIL_INLINE void apply(Offset& offset) {
        const Route& route = routes_[offset.slot];
        void* const owner = offset.ended ? nullptr : route.find(offset.entity);
        offset.applied = owner != nullptr;
        if (owner && (!route.direct || !route.type->floats)) return applyAny(route, offset);
        for (std::size_t part = 0; owner && part < route.count; ++part) {
            float& value = fieldAt<float>(owner, route.parts[part].offset);
            offset.base.parts[part] = value;
            offset.shown.parts[part] = value = changed(value, offset.amount.parts[part]);
        }
    }

    KINEO_DETAIL_NOINLINE void liftAny(const Route& route, const Offset& offset) {
        const AnyValue now = routes_.read(route, offset.entity, offset.shown);
        context_.guard([&] { routes_.write(route, offset.entity, route.type->rebase(offset.base, offset.shown, now)); });
    }

    KINEO_DETAIL_NOINLINE void applyAny(const Route& route, Offset& offset) {
        offset.applied = !route.type->floats || offset.amount.parts != Parts{}; // a setter is not called for nothing
        if (!offset.applied) return;
        offset.base = routes_.read(route, offset.entity, offset.base);
        context_.guard([&] { routes_.write(route, offset.entity, route.type->add(offset.base, offset.amount)); });
        offset.shown = routes_.read(route, offset.entity, offset.base); // a setter may round
    }

    Context& context_;
    Routes<Lazy>& routes_;
    std::vector<Offset>& offsets_;
    std::vector<Index> heads_;  ///< By entity index: the newest.
    std::vector<Index> lifted_; ///< By `remove`, each entity's newest first.
    std::size_t settled_ = 0;   ///< Those from here on are new, and have yet to be applied.
    std::size_t endedCount_ = 0;
    bool allLifted_ = false;
};

} // namespace kineo::detail::tweening
