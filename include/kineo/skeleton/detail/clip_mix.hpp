// Which clips make up a pose, and how much each counts.
#pragma once

#include <kineo/skeleton/detail/layers.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace kineo::detail {

/// One clip's part in a pose.
struct Influence {
    const CompiledRigClip* clip = nullptr; ///< Null: it leaves what the layers below have made.
    ClipPoint point{};
    float share = 1;  ///< Of its layer. The shares of a layer add up to 1.
    float weight = 1; ///< How far it moves what it has keys for, away from the layers below.
    std::uint8_t layer = 0;
    BoneMask mask{};
};

using Influences = std::span<const Influence>;

class ClipMix {
public:
    /// In order of layer, and within a layer from the oldest to the newest.
    Influences all() const { return influences_; }

    /// The clip if it alone makes the pose, or else null.
    const Influence* sole() const { return sole_ ? influences_.data() : nullptr; }

    /// Calls `visit` with the influences of each layer, from the lowest.
    void eachLayer(auto visit) const {
        for (std::size_t first = 0, end = 0; first < influences_.size(); first = end) {
            while (end < influences_.size() && influences_[end].layer == influences_[first].layer) ++end;
            visit(all().subspan(first, end - first));
        }
    }

    /// The clips of the skeleton's own rig.
    KINEO_DETAIL_INLINE void gather(const CompiledRig& rig, const Skeleton& skeleton) {
        const RigPlayheads& heads = skeleton.internal.playheads;
        if (heads.size() == 1 && heads[0].clip == skeleton.clip && heads[0].layer == 0 && !heads[0].fading() &&
            heads[0].mix == 0 && heads[0].weight == 1 && heads[0].scope.empty())
            return gatherOne(rig, heads[0], skeleton.speed);
        gatherAll(rig, skeleton);
    }

    /// One clip, at its whole weight, as a nested rig plays.
    KINEO_DETAIL_INLINE void gatherOne(const CompiledRig& rig, const RigPlayhead& head, float speed) {
        const CompiledRigClip* clip = rig.findClip(head.clip, head.clipHint);
        influences_.resize(1);
        influences_[0] = {clip, pointOf(head, clip, speed)};
        sole_ = clip != nullptr;
    }

private:
    KINEO_DETAIL_NOINLINE void gatherAll(const CompiledRig& rig, const Skeleton& skeleton) {
        influences_.clear();
        const RigPlayheads& heads = skeleton.internal.playheads;
        const bool assigned = clipWasAssigned(skeleton);
        if (assigned)
            add(rig, successorOn(heads, 0, skeleton.clip), skeleton.speed); // as the next update will start it
        for (const RigPlayhead& head : heads) {
            if (!head.nested() && (head.layer != 0 || !assigned)) add(rig, head, skeleton.speed);
        }
        const Influence* only = influences_.size() == 1 ? influences_.data() : nullptr;
        sole_ = only && only->clip && only->weight == 1 && only->mask == BoneMask{};
    }

    void add(const CompiledRig& rig, const RigPlayhead& head, float speed) {
        const float fade = head.fade(), mix = clampedToUnit(head.mix);
        if (fade < 1 && (influences_.empty() || influences_.back().layer != head.layer))
            influences_.push_back({.layer = head.layer});
        for (auto older = influences_.rbegin(); older != influences_.rend() && older->layer == head.layer; ++older)
            older->share = times(older->share, 1 - fade);

        const CompiledRigClip* clip = rig.findClip(head.clip, head.clipHint);
        Influence influence{clip,       pointOf(head, clip, speed), times(fade, 1 - mix), clampedToUnit(head.weight),
                            head.layer, rig.maskOf(head.scope)};
        influences_.push_back(influence);
        if (mix == 0) return;
        influence.clip = rig.findClip(head.other);
        influence.share = times(fade, mix);
        if (clip && influence.clip)
            influence.point.time = inPhase(influence.point.time, clip->duration, influence.clip->duration);
        influences_.push_back(influence);
    }

    std::vector<Influence> influences_;
    bool sole_ = false;
};

/// The influence of a layer whose pictures, order and IK bends count: the heaviest, or the newest of equals. Null if it
/// has no clip, or less than half its weight.
inline const Influence* leaderOf(Influences layer) {
    const Influence* leader = layer.data();
    for (const Influence& influence : layer) leader = influence.share >= leader->share ? &influence : leader;
    return leader->clip && leader->weight >= 0.5f ? leader : nullptr;
}

/// Blends one kind of value, such as the colours of slots, through the layers. `values` starts as the set-up, and
/// `below` is room for a copy. `boneOf(part)` is the bone by which masks judge a part.
template <class Value, class BoneOf>
void blendTracks(const CompiledRig& rig, const ClipMix& mix, std::vector<PartTrack<Value>> CompiledRigClip::*tracks,
                 BoneOf boneOf, std::vector<Float4>& values, std::vector<Float4>& below) {
    mix.eachLayer([&](Influences layer) {
        below = values;
        for (const Influence& influence : layer) {
            if (!influence.clip) continue;
            const float amount = times(influence.share, influence.weight);
            for (const auto& [part, keys] : influence.clip->*tracks) {
                if (!rig.covers(influence.mask, boneOf(part))) continue;
                const Float4 keyed = valueAt(*keys, influence.point, influence.clip->duration);
                values[part] = amount == 1 ? keyed : values[part] + (keyed - below[part]) * amount;
            }
        }
    });
}

} // namespace kineo::detail
