// The share of snapshots, checksums and dumps that belongs to the tweens a system keeps.
#pragma once

#include <kineo/ecs/detail/state.hpp>
#include <kineo/tween/detail/engine.hpp>

#include <cstdint>
#include <memory>
#include <string>

namespace kineo::detail {

/// A tween that has not ended, as checksums and dumps see it: no addresses, closures or indices into tables.
struct TweenView {
    const TweenRecords& records;
    TweenNode node;

    const TweenSlot& slot() const { return records.slots[node]; }
    bool single() const { return slot().kind == TweenKind::Single; }
    const MotionBlock& block() const { return records.blocks[slot().place / laneCount]; }
    TweenMotion motion() const { return single() ? block().get(slot().place % laneCount) : TweenMotion{}; }
    const TweenExtra* extra() const { return slot().extra == noNode ? nullptr : &records.extras[slot().extra]; }
};

void visitMotion(const TweenView& view, const TweenMotion& motion, auto& field) {
    if (motion.channel < noChannel) field("target", motion.channel);
    if (motion.channel > noChannel) field("property", view.records.channels[motion.channel - noChannel - 1U].name);
    if (view.extra() && view.extra()->ends) {
        view.extra()->ends.visit(field);
    } else {
        field("from", motion.from);
        field("to", motion.to);
    }
    field("fromKind", view.slot().fromKind);
    field("toKind", view.slot().toKind);
    field("elapsed", motion.elapsed);
    field("duration", Time::fromUnits(motion.length >> rateBits));
    field("rate", motion.rate);
    field("curve", motion.curve.first);
    field("flags", view.block().flags[view.slot().place % laneCount]);
}

/// Only what differs from a plain tween, so that an extra which holds nothing but a closure does not count.
void visitExtra(const TweenExtra& extra, auto& field) {
    if (extra.easing) field("easing", *extra.easing);
    if (extra.wobble.swings != 0) field("shake", extra.wobble);
    if (extra.passes != 1 || extra.factories) {
        field("pass", extra.pass);
        field("passes", extra.factories ? extra.factories->size() : extra.passes);
        field("pingPong", extra.pingPong);
    }
    if (extra.parent != noNode) {
        field("parent", extra.parent);
        field("next", extra.next);
    }
    if (extra.parent != noNode || extra.first != noNode) field("speed", extra.speed);
}

void visitFields(const TweenView& view, auto& field) {
    field("generation", view.slot().generation);
    if (view.single()) {
        visitMotion(view, view.motion(), field);
    } else {
        field("kind", view.slot().kind);
        field("flags", view.extra()->flags);
        field("anyCompleted", view.extra()->anyCompleted);
    }
    if (view.extra()) visitExtra(*view.extra(), field);
}

template <class AnyRegistry> class TweenStatePart final : public StatePart {
public:
    explicit TweenStatePart(TweenEngine& engine) : engine_{engine} {}

    TypeId key() const override { return typeId<Saved>(); }

    void save(std::unique_ptr<SavedPart>& saved) const override { reuse<Saved>(saved).records = engine_.store; }

    void restore(const SavedPart* saved) override {
        const TweenRecords nothing;
        engine_.restore(saved ? static_cast<const Saved&>(*saved).records : nothing);
    }

    std::uint64_t checksum() const override {
        const TweenRecords& records = engine_.store;
        std::uint64_t sum = records.calls.empty() ? 0 : hashOf(records.calls.size());
        eachLive(records, [&](const TweenView& view) { sum += hashOf(view.node, view.motion().entity, view); });
        return sum;
    }

private:
    template <class Visit> static void eachLive(const TweenRecords& records, Visit visit) {
        for (TweenNode node = 0; node < records.slots.size(); ++node) {
            if (records.slots[node].state == TweenState::Running) visit(TweenView{records, node});
        }
    }

    struct Saved final : SavedPart {
        TweenRecords records;

        void describe(Describer& out) const override {
            eachLive(records, [&](const TweenView& view) {
                const auto entity = static_cast<EntityOf<AnyRegistry>>(view.motion().entity);
                out.owner = view.motion().channel != noChannel ? entityText<AnyRegistry>(entity) : "tweens";
                out("tween[" + std::to_string(view.node) + ']', view);
            });
            out.owner = "tweens";
            if (!records.calls.empty()) out("callsDue", records.calls.size());
        }
    };

    TweenEngine& engine_;
};

} // namespace kineo::detail
