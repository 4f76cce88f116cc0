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
    bool additive = false;
    BoneMask mask{};

    // Bones are blended a playhead at a time. These are the amounts of its blends, which are negative where it has
    // none.
    float mixed = -1; ///< With the next influence.
    float weighed = -1, faded = -1;
    std::uint16_t playhead = 0; ///< Its place.
    float laps = 0;             ///< Its angles are taken as if they had gone on through this many more.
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
        if (heads.size() == 1 && heads[0].clip == skeleton.clip && heads[0].layer == 0 && heads[0].plain() &&
            !heads[0].additive && heads[0].mix == 0 && heads[0].weight == 1 && heads[0].scope.empty())
            return gatherOne(rig, heads[0], skeleton.speed, skeleton.internal.costume);
        gatherAll(rig, skeleton, clipWasAssigned(skeleton));
    }

    /// With `assigned`, layer 0 is as the next update will start it.
    KINEO_DETAIL_NOINLINE void gatherAll(const CompiledRig& rig, const Skeleton& skeleton, bool assigned) {
        influences_.clear();
        const RigPlayheads& heads = skeleton.internal.playheads;
        if (assigned) add(rig, successorOn(heads, 0, skeleton.clip), 0, skeleton);
        for (std::size_t place = 0; place < heads.size() && !heads[place].nested(); ++place) {
            if (heads[place].layer != 0 || !assigned) add(rig, heads[place], place, skeleton);
        }
        turns_ = skeleton.internal.turnsKnown && !assigned ? &skeleton.internal.turns : nullptr;
        const Influence* only = influences_.size() == 1 ? influences_.data() : nullptr;
        sole_ = only && only->clip && only->weight == 1 && only->mask == BoneMask{} && !only->additive;
    }

    /// Null if they are not known. They lie in the skeleton.
    const std::vector<RigTurn>* turns() const { return turns_; }

    void addLaps(std::size_t playhead, float laps) {
        for (Influence& influence : influences_) influence.laps = influence.playhead == playhead ? laps : 0;
    }

    /// One clip, at its whole weight, as a nested rig plays.
    KINEO_DETAIL_INLINE void gatherOne(const CompiledRig& rig, const RigPlayhead& head, float speed,
                                       Name costume = {}) {
        const CompiledRigClip* clip = rig.findClip(costume, head.clip, head.clipHint);
        influences_.resize(1);
        influences_[0] = {clip, pointOf(head, clip, speed)};
        sole_ = clip != nullptr;
    }

private:
    void add(const CompiledRig& rig, const RigPlayhead& head, std::size_t place, const Skeleton& skeleton) {
        const Name costume = skeleton.internal.costume;
        const float fade = head.fade.done(), mix = clampedToUnit(head.mix), weight = head.weightNow();
        const bool fades = head.fade.length != 0, weighs = head.ease.length != 0 || (weight > 0 && weight < 1);
        if (fades && (influences_.empty() || influences_.back().layer != head.layer))
            influences_.push_back({.layer = head.layer});
        for (auto older = influences_.rbegin(); older != influences_.rend() && older->layer == head.layer; ++older)
            older->share = times(older->share, 1 - fade);

        const CompiledRigClip* clip = rig.findClip(costume, head.clip, head.clipHint);
        Influence influence{clip,
                            pointOf(head, clip, skeleton.speed),
                            times(fade, 1 - mix),
                            weight,
                            head.layer,
                            head.additive,
                            rig.maskOf(head.scope),
                            mix > 0 ? mix : -1,
                            weighs ? weight : -1,
                            fades ? fade : -1,
                            static_cast<std::uint16_t>(place)};
        influences_.push_back(influence);
        if (mix == 0) return;
        influence.clip = rig.findClip(costume, head.other);
        influence.share = times(fade, mix);
        if (clip && influence.clip)
            influence.point.time = inPhase(influence.point.time, clip->duration, influence.clip->duration);
        influences_.push_back(influence);
    }

    std::vector<Influence> influences_;
    const std::vector<RigTurn>* turns_ = nullptr;
    bool sole_ = false;
};

/// The influence of a layer whose pictures, order and IK bends count: the heaviest, or the newest of equals. Null if it
/// has no clip, or less than half its weight.
inline const Influence* leaderOf(Influences layer) {
    const Influence* leader = layer.data();
    for (const Influence& influence : layer) leader = influence.share >= leader->share ? &influence : leader;
    return leader->clip && leader->weight >= 0.5f ? leader : nullptr;
}

/// Blends one kind of value, such as the colours of slots, through the layers.
class TrackBlend {
public:
    /// The value of each of `count` parts, until the next call. `setupOf(part)` is what a part starts as, and
    /// `boneOf(part)` the bone by which masks judge it.
    template <class Value>
    std::span<const Float4> run(const CompiledRig& rig, const ClipMix& mix,
                                std::vector<PartTrack<Value>> CompiledRigClip::*tracks, std::size_t count, auto setupOf,
                                auto boneOf) {
        values_.resize(count);
        for (std::size_t part = 0; part < count; ++part) values_[part] = lanesOf(setupOf(part));
        mix.eachLayer([&](Influences layer) {
            below_ = values_;
            for (const Influence& influence : layer) {
                if (!influence.clip) continue;
                const float amount = times(influence.share, influence.weight);
                for (const auto& [part, keys] : influence.clip->*tracks) {
                    if (!rig.covers(influence.mask, boneOf(part))) continue;
                    const Float4 keyed = valueAt(*keys, influence.point, influence.clip->duration);
                    Float4& value = values_[part];
                    if (influence.additive) {
                        value = value + (keyed - lanesOf(setupOf(part))) * amount;
                        for (std::size_t lane = 0; lane < 4; ++lane) value.set(lane, clampedToUnit(value[lane]));
                    } else {
                        value = amount == 1 ? keyed : value + (keyed - below_[part]) * amount;
                    }
                }
            }
        });
        return values_;
    }

private:
    std::vector<Float4> values_, below_;
};

} // namespace kineo::detail
