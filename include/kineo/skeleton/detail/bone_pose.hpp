// From a mix of clips to the matrices of a rig's bones.
#pragma once

#include <kineo/skeleton/detail/layer_blend.hpp>
#include <kineo/skeleton/detail/world_pose.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace kineo::detail {

inline RigTransform overridden(RigTransform local, const BoneOverride& change) {
    const float weight = clampedToUnit(change.weight);
    const auto towards = [&](Vec2 from, Float4 step) {
        const Float4 moved = lanesOf(from) + step * weight;
        return Vec2{moved[0], moved[1]};
    };
    if (const std::optional<Vec2> to = change.position)
        local.position = towards(local.position, lanesOf(*to) - (change.additive ? 0.f : lanesOf(local.position)));
    if (const std::optional<Vec2> to = change.scale) {
        const Float4 scale = lanesOf(local.scale);
        local.scale = towards(local.scale, (change.additive ? scale * lanesOf(*to) : lanesOf(*to)) - scale);
    }
    if (const std::optional<float> to = change.rotation)
        local.rotation += times(change.additive ? *to : wrappedDegrees(*to - local.rotation)[0], weight);
    return local;
}

/// A rig's bones in its own space.
struct PlacedBones {
    std::vector<BoneMatrix> matrices; ///< For each bone, and then some.
    std::vector<Float4> scalesX;      ///< Local, for each block. `noteScales` sets them, unless none is negative.

    /// Whether the scales that a bone has and inherits mirror its x axis.
    bool mirrorsX(const CompiledRig& rig, BoneIndex bone) const {
        if (scalesX.empty()) return false;
        const BoneIndex parent = rig.bones[bone].parent;
        const bool inherited = parent != noBone && rig.source.bones[bone].inherit.scale && mirrorsX(rig, parent);
        return inherited != (scalesX[bone / 4][bone % 4U] < 0);
    }
};

/// All that a pose depends on, beside the rig and the clips.
struct PoseInputs {
    std::span<const RigEdit> edits{};
    Affine toWorld{};        ///< From the rig's space to that of IK targets.
    bool rootMotion = false; ///< The root bone stays where each clip starts it.
    SwingJob swing{};
};

/// Runs the jobs that place bones, and owns the memory that they work in. It is reused for any rig.
class BonePose {
public:
    KINEO_DETAIL_INLINE void place(const CompiledRig& rig, const ClipMix& mix, const PoseInputs& inputs,
                                   PlacedBones& bones) {
        if (bones.matrices.size() <= rig.bones.size()) bones.matrices.resize(rig.bones.size() + 1);
        if (axes_.size() < rig.setup.size()) axes_.resize(rig.setup.size());
        if (const Influence* sole = mix.sole()) {
            if (sole->clip->bones.keyed().size() != rig.setup.size() || local_.size() != rig.setup.size())
                local_ = rig.setup;
            LayerBlend::sample(rig, *sole, inputs.rootMotion, local_);
        } else {
            layers_.run(rig, mix, inputs.rootMotion, local_,
                        [&](const PoseBlend& blend) { turnAsKept(rig, mix, blend); });
        }
        if (!rig.iks.empty()) setGoals(rig, mix);
        if (!inputs.edits.empty()) applyEdits(rig, inputs.edits, inputs.toWorld);
        localToWorld(rig, local_.data(), goals_.data(), inputs.swing, axes_.data(), bones.matrices.data());
    }

    /// Notes the sign of each bone's scale in the last pose.
    void noteScales(PlacedBones& bones) const {
        Float4 negative;
        for (const PoseBlock& block : local_) negative = negative + (block.scaleX.abs() - block.scaleX);
        bones.scalesX.clear();
        if (negative[0] + negative[1] + negative[2] + negative[3] == 0) return;
        for (const PoseBlock& block : local_) bones.scalesX.push_back(block.scaleX);
    }

private:
    KINEO_DETAIL_NOINLINE void setGoals(const CompiledRig& rig, const ClipMix& mix) {
        goals_.clear();
        for (const RigIk& ik : rig.source.iks) goals_.push_back({ik.setting});
        const auto keysIk = [](const Influence& influence) { return influence.clip && !influence.clip->iks.empty(); };
        if (std::ranges::none_of(mix.all(), keysIk)) return;

        const auto boneOf = [&](std::size_t ik) { return rig.iks[ik].bone; };
        const auto weights = weights_.run(
            rig, mix, &CompiledRigClip::iks, goals_.size(), [&](std::size_t ik) { return rig.source.iks[ik].setting; },
            boneOf);
        for (std::size_t ik = 0; ik < goals_.size(); ++ik) goals_[ik].setting.weight = clampedToUnit(weights[ik][0]);
        mix.eachLayer([&](Influences layer) {
            const Influence* leader = leaderOf(layer);
            if (!leader) return;
            for (const auto& [ik, keys] : leader->clip->iks) {
                if (rig.covers(leader->mask, boneOf(ik)))
                    goals_[ik].setting.bendPositive = steppedValueAt(*keys, leader->point.time).bendPositive;
            }
        });
    }

    KINEO_DETAIL_NOINLINE void applyEdits(const CompiledRig& rig, std::span<const RigEdit> edits,
                                          const Affine& toWorld) {
        for (const RigEdit& edit : edits) {
            if (edit.kind == RigEdit::Kind::IkTarget) applyIkTarget(rig, edit, toWorld);
            const auto bone = edit.kind == RigEdit::Kind::Bone ? rig.boneIndex.find(edit.part) : nullptr;
            if (bone) local_[*bone / 4].set(*bone % 4U, overridden(local_[*bone / 4].get(*bone % 4U), edit.bone));
        }
    }

    /// The game's target takes its weight from the clips', so it fades in whether the constraint was on or off.
    void applyIkTarget(const CompiledRig& rig, const RigEdit& edit, const Affine& toWorld) {
        const auto toRig = toWorld.inverse();
        const float weight = clampedToUnit(edit.bone.weight);
        if (!toRig || !edit.bone.position || weight == 0) return;
        const auto named = rig.ikIndex.find(edit.part), target = rig.boneIndex.find(edit.part);
        for (std::size_t ik = 0; ik < rig.iks.size(); ++ik) {
            if (named ? ik != *named : !target || rig.iks[ik].target != *target) continue;
            IkGoal& goal = goals_[ik];
            goal.setting.weight = mulAdd(goal.setting.weight, 1 - weight, weight);
            goal.point = (*toRig)(*edit.bone.position);
            goal.pointShare = weight / goal.setting.weight;
        }
    }

    LocalPose local_;
    std::vector<BlockAxes> axes_;
    std::vector<IkGoal> goals_;
    LayerBlend layers_;
    TrackBlend weights_;
};

} // namespace kineo::detail
