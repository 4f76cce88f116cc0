// From a mix of clips to one local pose.
#pragma once

#include <kineo/core/detail/visitor.hpp>
#include <kineo/skeleton/detail/clip_mix.hpp>

#include <cstddef>
#include <vector>

namespace kineo::detail {

/// One blend of two poses. Its angles go in a straight line, so the whole turns in `to` decide the way round.
struct PoseBlend {
    const Influence& influence;
    RigBlend kind;
    const LocalPose& from;
    LocalPose& to;
};

/// Makes a blend go the way round that the skeleton has kept for it.
inline void turnAsKept(const CompiledRig& rig, const ClipMix& mix, const PoseBlend& blend) {
    if (!mix.turns()) {
        for (std::size_t block = 0; block < blend.to.size(); ++block) {
            for (const PoseBlock::Channel angle : angleChannels)
                blend.to[block].*angle =
                    blend.to[block].*angle - wholeTurns(blend.to[block].*angle - blend.from[block].*angle);
        }
        return;
    }
    for (const RigTurn& turn : *mix.turns()) {
        if (turn.playhead != blend.influence.playhead || turn.blend != blend.kind) continue;
        const auto bone = rig.boneIndex.find(turn.bone);
        if (!bone) continue;
        RigTransform turned = blend.to[*bone / 4].get(*bone % 4U);
        turned.rotation += static_cast<float>(360 * turn.rotation);
        turned.skew += static_cast<float>(360 * turn.skew);
        blend.to[*bone / 4].set(*bone % 4U, turned);
    }
}

/// The blend job, and the memory that it works in.
class LayerBlend {
public:
    /// The sampling job, for the blocks that the clip has keys for. With `rootMotion`, the root bone stays where the
    /// clip starts it.
    KINEO_DETAIL_INLINE static void sample(const CompiledRig& rig, const Influence& influence, bool rootMotion,
                                           LocalPose& pose) {
        const CompiledRigClip& clip = *influence.clip;
        clip.bones.sample(influence.point, pose.data());
        if (!rootMotion || !clip.rootPosition) return;
        const Float4 start =
            lanesOf(rig.source.bones[rig.root].transform.position) + valueAt(*clip.rootPosition, {}, 0);
        pose[rig.root / 4].x.set(rig.root % 4U, start[0]);
        pose[rig.root / 4].y.set(rig.root % 4U, start[1]);
    }

    /// Each playhead is faded in over the older ones of its layer, so that angles go from clip to clip, and not by way
    /// of the layer below. `turn` sees each blend before it is made, if the rig is `wide`.
    KINEO_DETAIL_NOINLINE void run(const CompiledRig& rig, const ClipMix& mix, bool rootMotion, LocalPose& pose,
                                   Visitor<const PoseBlend&> turn) {
        pose = rig.setup;
        sampled_.resize(pose.size());
        mix.eachLayer([&](Influences layer) {
            if (layer.size() > 1 || layer[0].weighed >= 0) below_ = pose;
            for (std::size_t place = 0; place < layer.size(); ++place) {
                const Influence& head = layer[place];
                const auto blend = [&](const PoseBlend& both, float amount, LocalPose& result) {
                    if (rig.wide) turn(both);
                    const auto between = [amount](Float4 from, Float4 to) { return from + (to - from) * amount; };
                    for (std::size_t block = 0; block < result.size(); ++block)
                        result[block] = PoseBlock::of(between, both.from[block], both.to[block]);
                };
                LocalPose& own = head.faded < 0 ? pose : (own_ = below_);
                overlay(rig, head, rootMotion, own);
                if (head.mixed >= 0) {
                    overlay(rig, layer[++place], rootMotion, other_ = below_);
                    blend({head, RigBlend::Mix, own, other_}, head.mixed, own);
                }
                if (head.weighed >= 0) blend({head, RigBlend::Weight, below_, own}, head.weighed, own);
                if (head.faded >= 0) blend({head, RigBlend::Fade, pose, own}, head.faded, pose);
            }
        });
    }

private:
    /// Lays a clip over `pose` at its whole weight: the channels that it has keys for, within its mask.
    void overlay(const CompiledRig& rig, const Influence& influence, bool rootMotion, LocalPose& pose) {
        if (!influence.clip || (influence.weight == 0 && influence.weighed < 0)) return;
        const bool masked = influence.mask != BoneMask{};
        if (influence.layer == 0 && !masked && influence.laps == 0) return sample(rig, influence, rootMotion, pose);
        sample(rig, influence, rootMotion, sampled_);
        for (const BoneTables::Keyed& keyed : influence.clip->bones.keyed()) {
            PoseBlock &clip = sampled_[keyed.index], &result = pose[keyed.index];
            for (std::size_t angle = 0; angle < 2; ++angle)
                clip.*angleChannels[angle] = clip.*angleChannels[angle] + keyed.spins[angle] * influence.laps;
            const Float4 covered = masked ? rig.coverOf(influence.mask, keyed.index) : 1.f;
            const auto laid = [covered](Float4 below, Float4 value, Float4 base, Float4 hasKeys) {
                return below + (value - base) * (hasKeys * covered);
            };
            result =
                PoseBlock::of(laid, result, clip, influence.additive ? rig.setup[keyed.index] : result, keyed.channels);
        }
    }

    LocalPose below_, sampled_, own_, other_;
};

} // namespace kineo::detail
