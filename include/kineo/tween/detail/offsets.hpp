// Offsets lie on top of base values, and only the sum is in the component. So each update first removes them, newest
// first, then lets all the other tweens read and write the bare base, and at last applies them again, oldest first.
// Each remembers the value under it and the value it made. Removing one is therefore exact, under any name for the
// property, and a difference from the value it made is a change by the game, which goes to the base.
#pragma once

#include <kineo/ecs/detail/reporter.hpp>
#include <kineo/tween/detail/routes.hpp>
#include <kineo/tween/detail/store.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace kineo::detail {

template <class = void> class BasicTweenOffsets final : public OffsetKeeper {
public:
    BasicTweenOffsets(TweenStore& store, TweenRoutes& routes, Reporter& reporter)
        : store_{store}, routes_{routes}, reporter_{reporter} {}
    BasicTweenOffsets(const BasicTweenOffsets&) = delete;
    BasicTweenOffsets& operator=(const BasicTweenOffsets&) = delete;
    ~BasicTweenOffsets() override { routes_.properties.offsets = nullptr; }

    /// Adds an offset of nothing, and returns its index. `boxedEnds` is set for the form `Boxed`.
    std::uint32_t add(TweenNode node, EntityBits entity, ChannelIndex channel, const OffsetValues& values,
                      const AnyEnds& boxedEnds) {
        const auto index = static_cast<std::uint32_t>(store_.offsets.size());
        TweenOffset added{values};
        added.channel = channel;
        added.node = node;
        added.entity = entity;
        store_.offsets.push_back(added);
        while (boxedEnds && store_.boxedOffsets.size() <= index) store_.boxedOffsets.push_back({});
        if (boxedEnds) store_.boxedOffsets[index] = {boxedEnds, boxedEnds};
        link(index);
        return index;
    }

    /// The newest offset of the entities that have had this one's index. `TweenOffset::older` leads to the rest.
    std::uint32_t newest(EntityBits entity) const {
        if (store_.offsets.empty()) return noNode;
        return store_.indexOf(entity) < heads_.size() ? heads_[store_.indexOf(entity)] : noNode;
    }

    /// The offset that one of an entity's components has on a channel, or with `noChannel` on any.
    std::uint32_t ofComponent(EntityBits entity, ChannelIndex channel) const {
        std::uint32_t index = newest(entity);
        for (; index != noNode; index = store_.offsets[index].older) {
            const TweenOffset& offset = store_.offsets[index];
            const bool wanted = offset.entity == entity && (offset.channel == channel || channel == noChannel);
            if (wanted && offset.node == noNode && !offset.ended) break;
        }
        return index;
    }

    void endOfComponents(EntityBits entity, ChannelIndex channel) {
        for (std::uint32_t index; (index = ofComponent(entity, channel)) != noNode;)
            store_.endOffset(store_.offsets[index]);
    }

    /// Opens an update.
    void removeAll() {
        allRemoved_ = true;
        bool foundAll = true;
        while (owners_.size() < store_.offsets.size()) owners_.push_back(nullptr);
        TweenOffset* const offsets = store_.offsets.data();
        for (std::size_t index = store_.offsets.size(); index-- > 0;) {
            TweenOffset& offset = offsets[index];
            const TweenRoute& route = routes_[offset.channel];
            owners_[index] = offset.applied && route.direct ? removeDirect(offset, route) : removeOne(index);
            foundAll &= owners_[index] != nullptr;
        }
        located_ = store_.offsets.size();
        foundAll_ = foundAll;
    }

    /// Whether `removeAll` saw that every offset still has its component.
    bool foundAll() const { return foundAll_; }

    /// Follows the moves of an update.
    void applyAll() {
        for (std::size_t index = 0; anyOfComponents_ && index < store_.offsets.size(); ++index) {
            TweenOffset& offset = store_.offsets[index];
            if (offset.node == noNode && !std::exchange(offset.renewed, false)) store_.endOffset(offset);
        }
        for (std::size_t index = 0; store_.endedOffsets != 0 && index < store_.offsets.size(); ++index) {
            if (store_.offsets[index].owed) pay(store_.offsets[index].entity, false);
        }
        TweenOffset* const offsets = store_.offsets.data();
        for (std::size_t index = 0, count = store_.offsets.size(); index < count; ++index) {
            TweenOffset& offset = offsets[index];
            const TweenRoute& route = routes_[offset.channel];
            void* const owner = index < located_ ? owners_[index] : nullptr;
            const bool simple = owner && route.direct && offset.form == OffsetForm::Plain && !offset.ended;
            simple && (offset.amount[0] != 0 || shows(offset)) ? applyDirect(offset, route, owner)
                                                               : applyOne(index, owner);
        }
        endings_.clear();
        allRemoved_ = false;
    }

    /// For work on a few entities outside the moves of an update. `putBack` must follow.
    bool remove(EntityBits entity) override {
        const std::uint32_t head = newest(entity);
        if (allRemoved_ || head == noNode || std::exchange(store_.offsets[head].removed, true)) return false;
        routes_.refresh();
        for (std::uint32_t index = head; index != noNode; index = store_.offsets[index].older) {
            removeOne(index);
            removed_.push_back(index);
        }
        return true;
    }

    void putBack() override {
        for (const std::uint32_t index : removed_) {
            if (store_.offsets[index].owed) pay(store_.offsets[index].entity, false);
        }
        for (; !removed_.empty(); removed_.pop_back()) {
            store_.offsets[removed_.back()].removed = false;
            applyOne(removed_.back(), nullptr);
        }
        endings_.clear();
    }

    /// Call it as a tween completes, with its offset if it has one. The moments settle which offsets outlast the base.
    void noteEnding(EntityBits entity, ChannelIndex channel, std::uint32_t offset, const Leftover& leftover) {
        if (channel == noChannel || newest(entity) == noNode) return;
        const std::int64_t end = leftover.any() ? leftover.units : 0;
        if (offset != noNode) return void(store_.offsets[offset].end = end);
        while (newestEndings_.size() <= store_.indexOf(entity)) newestEndings_.push_back(noNode);
        endings_.push_back({end, entity, channel, newestEnding(entity)});
        newestEndings_[store_.indexOf(entity)] = static_cast<std::uint32_t>(endings_.size() - 1);
    }

    /// Adds to the base the offsets of an entity that have ended since they were removed. A part that a tween set at a
    /// later moment is left alone, as it would be had the update ended in between. With `atOnce`, a tween is about to
    /// read the base, so the tweens that run are no later.
    void pay(EntityBits entity, bool atOnce) {
        for (std::uint32_t index = newest(entity); index != noNode; index = store_.offsets[index].older) {
            TweenOffset& offset = store_.offsets[index];
            if (offset.entity == entity && std::exchange(offset.owed, false) && shows(offset)) owed_.push_back(index);
        }
        if (owed_.empty()) return;
        running_.clear();
        for (TweenNode node = atOnce ? noNode : store_.newest(entity); node != noNode;
             node = store_.slots[node].older) {
            const bool sets = !store_.has(node, TweenFlags::still | TweenFlags::unbegun | TweenFlags::offset);
            if (sets && store_.motion(node).entity == entity) running_.push_back(store_.motion(node).channel);
        }
        for (; !owed_.empty(); owed_.pop_back()) payOne(owed_.back());
    }

    /// Closes an update: drops the offsets that have ended.
    void tidy() {
        if (store_.endedOffsets == 0) return;
        unlinkAll();
        std::uint32_t kept = 0;
        for (std::size_t index = 0; index < store_.offsets.size(); ++index) {
            if (store_.offsets[index].ended) continue;
            if (index != kept && index < store_.boxedOffsets.size())
                store_.boxedOffsets[kept] = store_.boxedOffsets[index];
            store_.offsets[kept] = store_.offsets[index];
            if (store_.offsets[kept].node != noNode) store_.extra(store_.offsets[kept].node).offset = kept;
            ++kept;
        }
        while (store_.offsets.size() > kept) store_.offsets.pop_back();
        while (store_.boxedOffsets.size() > kept) store_.boxedOffsets.pop_back();
        store_.endedOffsets = 0;
        linkAll();
    }

    /// These two go before and after a restore.
    void unlinkAll() {
        for (const TweenOffset& offset : store_.offsets) heads_[store_.indexOf(offset.entity)] = noNode;
        routes_.properties.offsets = nullptr;
        anyOfComponents_ = false;
    }

    void linkAll() {
        for (std::uint32_t index = 0; index < store_.offsets.size(); ++index) link(index);
    }

private:
    /// A tween that set the base, and completed in this update.
    struct Ending {
        std::int64_t end; ///< As `TweenOffset::end`.
        EntityBits entity;
        ChannelIndex channel;
        std::uint32_t older; ///< The ending before it on the same entity.
    };

    static bool shows(const TweenOffset& offset) { return offset.amount != Parts{}; }

    void link(std::uint32_t index) {
        const std::uint32_t entityIndex = store_.indexOf(store_.offsets[index].entity);
        while (heads_.size() <= entityIndex) heads_.push_back(noNode);
        store_.offsets[index].older = std::exchange(heads_[entityIndex], index);
        routes_.properties.offsets = this;
        anyOfComponents_ |= store_.offsets[index].node == noNode;
    }

    /// `newestEndings_` is never cleared, so an entry counts only if it leads to an ending of the same entity.
    std::uint32_t newestEnding(EntityBits entity) const {
        const std::uint32_t entityIndex = store_.indexOf(entity);
        const std::uint32_t index = entityIndex < newestEndings_.size() ? newestEndings_[entityIndex] : noNode;
        return index < endings_.size() && endings_[index].entity == entity ? index : noNode;
    }

    /// The base under an offset, with any change that the game has made to the value `now`.
    KINEO_DETAIL_INLINE static float baseOf(const TweenOffset& offset, std::uint32_t part, float now) {
        const float change = now - offset.shown[part];
        return change == 0 ? offset.base[part] : offset.base[part] + change;
    }

    /// These two are `removeOne` and `applyOne` for floats that lie side by side in their component.
    KINEO_DETAIL_INLINE static void* removeDirect(TweenOffset& offset, const TweenRoute& route) {
        void* const owner = route.component->find(offset.entity);
        offset.applied = false;
        if (!owner) return nullptr;
        route.partIn(owner, 0) = baseOf(offset, 0, route.partIn(owner, 0));
        for (std::uint32_t part = 1; part < route.parts; ++part)
            route.partIn(owner, part) = baseOf(offset, part, route.partIn(owner, part));
        return owner;
    }

    KINEO_DETAIL_INLINE static void applyDirect(TweenOffset& offset, const TweenRoute& route, void* owner) {
        for (std::uint32_t part = 0; part < route.parts; ++part) {
            const float base = offset.base[part] = route.partIn(owner, part);
            route.partIn(owner, part) = offset.shown[part] =
                offset.amount[part] == 0 ? base : base + offset.amount[part];
        }
        offset.applied = true;
    }

    /// Returns the component, if it had to be found.
    KINEO_DETAIL_NOINLINE void* removeOne(std::size_t index) {
        TweenOffset& offset = store_.offsets[index];
        if (!std::exchange(offset.applied, false)) return nullptr;
        const TweenTargetRef target = routes_.locate(offset.channel, offset.entity);
        if (!target.owner) return nullptr;
        if (offset.form == OffsetForm::Boxed) [[unlikely]] {
            reporter_.guard([&] { store_.boxedOffsets[index].held.removeOffset(target.field()); });
            return target.owner;
        }
        Parts value = routes_.read(target, offset.shown);
        for (std::uint32_t part = 0; part < target.route.parts; ++part) value[part] = baseOf(offset, part, value[part]);
        routes_.write(target, value);
        return target.owner;
    }

    /// `owner` is the component, or null if that is not known.
    KINEO_DETAIL_NOINLINE void applyOne(std::size_t index, void* owner) {
        TweenOffset& offset = store_.offsets[index];
        if (offset.ended || !shows(offset)) return;
        const TweenRoute& route = routes_[offset.channel];
        const TweenTargetRef target{route, offset.entity, owner ? owner : route.find(offset.entity)};
        if (target.owner) addTo(target, index, 0);
        offset.applied = target.owner != nullptr;
    }

    /// Leaves out the parts that have a bit in `skipped`.
    void addTo(const TweenTargetRef& target, std::size_t index, unsigned skipped) {
        TweenOffset& offset = store_.offsets[index];
        if (offset.form == OffsetForm::Boxed) [[unlikely]]
            return skipped == 0 ? addBoxed(target, offset, store_.boxedOffsets[index]) : void();
        offset.shown = offset.base = routes_.read(target, offset.base);
        for (std::uint32_t part = 0; part < target.route.parts; ++part) {
            if ((skipped >> part & 1) != 0 || offset.amount[part] == 0) continue;
            float& value = offset.shown[part];
            value = offset.form == OffsetForm::Plain
                        ? value + offset.amount[part]
                        : mix(value, value + offset.strength[part], evenly(offset.amount[part]));
        }
        routes_.write(target, offset.shown);
        if (!target.route.direct) offset.shown = routes_.read(target, offset.shown); // a setter may round
    }

    KINEO_DETAIL_NOINLINE void addBoxed(const TweenTargetRef& target, const TweenOffset& offset, BoxedOffset& boxed) {
        reporter_.guard([&] { boxed.held.resolve(EndKind::Current, EndKind::Current, target.field()); });
        reporter_.guard([&] {
            boxed.ends.addOffset(offset.fromKind, offset.toKind, offset.amount, target.field());
            boxed.held.copyToSecond(target.field());
        });
    }

    void payOne(std::uint32_t index) {
        const TweenOffset& offset = store_.offsets[index];
        const TweenTargetRef target = routes_.locate(offset.channel, offset.entity);
        unsigned setLater = 0;
        for (const std::uint32_t channel : running_) {
            if (offset.end > 0) setLater |= target.route.sharedParts(routes_[static_cast<ChannelIndex>(channel)]);
        }
        for (std::uint32_t at = newestEnding(offset.entity); at != noNode; at = endings_[at].older) {
            if (endings_[at].end < offset.end) setLater |= target.route.sharedParts(routes_[endings_[at].channel]);
        }
        if (target.owner) addTo(target, index, setLater);
    }

    TweenStore& store_;
    TweenRoutes& routes_;
    Reporter& reporter_;
    std::vector<std::uint32_t> heads_;   ///< By entity index.
    std::vector<void*> owners_;          ///< By offset: the components that `removeAll` found.
    std::size_t located_ = 0;            ///< How many of those count.
    std::vector<std::uint32_t> removed_; ///< By `remove`, each entity's newest first.
    std::vector<Ending> endings_;
    std::vector<std::uint32_t> newestEndings_; ///< By entity index.
    std::vector<std::uint32_t> owed_, running_;
    bool allRemoved_ = false, foundAll_ = false, anyOfComponents_ = false;
};
using TweenOffsets = BasicTweenOffsets<>;

} // namespace kineo::detail
