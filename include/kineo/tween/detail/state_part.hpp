// The share of snapshots, checksums and dumps that belongs to the tweens a system keeps.
#pragma once

#include <kineo/ecs/detail/state.hpp>
#include <kineo/tween/detail/engine.hpp>
#include <kineo/tween/detail/portable_tween.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

namespace kineo::detail {

template <class AnyRegistry> struct SavedTweens final : SavedPart {
    TweenRecords records;

    void describe(Describer& out) const override {
        const PortableViews<EntityOf<AnyRegistry>> views{records};
        for (TweenNode node = 0; node < records.slots.size(); ++node) {
            if (records.slots[node].state != TweenState::Running) continue;
            const auto tween = views.tween(node);
            out.owner =
                tween.kind == TweenKind::Single && tween.entity ? entityText<AnyRegistry>(*tween.entity) : "tweens";
            out("tween[" + std::to_string(node) + ']', tween);
        }
        for (std::size_t index = 0, number = 0; index < records.offsets.size(); ++index) {
            if (records.offsets[index].ended) continue;
            const auto offset = views.offset(index);
            out.owner = entityText<AnyRegistry>(offset.entity);
            out("offset[" + std::to_string(number++) + ']', offset);
        }
        out.owner = "tweens";
        if (!records.calls.empty()) out("callsDue", records.calls.size());
    }
};

template <class AnyRegistry> class TweenStatePart final : public StatePart {
    using Saved = SavedTweens<AnyRegistry>;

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
        const PortableViews<EntityOf<AnyRegistry>> views{records};
        std::uint64_t sum = records.calls.empty() ? 0 : hashOf(records.calls.size());
        for (TweenNode node = 0; node < records.slots.size(); ++node) {
            if (records.slots[node].state == TweenState::Running) sum += hashOf(views.tween(node));
        }
        for (std::size_t index = 0, number = 0; index < records.offsets.size(); ++index) {
            if (!records.offsets[index].ended) sum += hashOf(number++, views.offset(index));
        }
        return sum;
    }

private:
    TweenEngine& engine_;
};

} // namespace kineo::detail
