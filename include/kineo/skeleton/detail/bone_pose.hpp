// From a mix of clips to the matrices of a rig's bones.
#pragma once

#include <kineo/skeleton/detail/clip_mix.hpp>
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

/// Runs the jobs that place bones, and owns the memory that they work in. It is reused for any rig.
class BonePose {
public:
    /// `placement` maps the rig's space to that of the result, and `toWorld` maps it to that of IK targets. With
    /// `rootMotion`, the root bone stays where each clip of layer 0 starts it.
    KINEO_DETAIL_INLINE void place(const CompiledRig& rig, const ClipMix& mix, std::span<const RigEdit> edits,
                                   const Affine& placement, const Affine& toWorld, bool rootMotion) {
        count_ = rig.bones.size();
        if (world_.size() <= count_) grow(rig);
        if (const Influence* sole = mix.sole()) {
            if (sole->clip->bones.blocks().size() != rig.setup.size()) std::ranges::copy(rig.setup, local_.begin());
            sample(rig, *sole, rootMotion, local_.data());
        } else {
            blendLayers(rig, mix, rootMotion);
        }
        if (!rig.iks.empty()) setGoals(rig, mix);
        if (!edits.empty()) applyEdits(rig, edits, toWorld);
        localToWorld(rig, local_.data(), goals_.data(), placement, axes_.data(), world_.data());
    }

    /// The matrix of each bone, and then `placement`.
    std::span<const BoneMatrix> world() const { return {world_.data(), count_ + 1}; }

    /// Whether the scales that a bone has and inherits mirror its x axis.
    bool mirrorsX(const CompiledRig& rig, BoneIndex bone) const {
        const BoneIndex parent = rig.bones[bone].parent;
        const bool inherited = parent < count_ && rig.source.bones[bone].inherit.scale && mirrorsX(rig, parent);
        return inherited != (local_[bone / 4].scaleX[bone % 4U] < 0);
    }

private:
    KINEO_DETAIL_NOINLINE void grow(const CompiledRig& rig) {
        for (std::vector<PoseBlock>* pose : {&local_, &below_, &sampled_, &target_}) pose->resize(rig.setup.size());
        axes_.resize(rig.setup.size());
        world_.resize(count_ + 1);
    }

    KINEO_DETAIL_INLINE static void sample(const CompiledRig& rig, const Influence& influence, bool rootMotion,
                                           PoseBlock* pose) {
        const CompiledRigClip& clip = *influence.clip;
        clip.bones.sample(influence.point, pose);
        if (!rootMotion || influence.layer != 0 || !clip.rootPosition) return;
        const Float4 start =
            lanesOf(rig.source.bones[rig.root].transform.position) + valueAt(*clip.rootPosition, {}, 0);
        pose[rig.root / 4].x.set(rig.root % 4U, start[0]);
        pose[rig.root / 4].y.set(rig.root % 4U, start[1]);
    }

    /// Within a layer, each clip is blended into the mean of those before it, so that angles go the short way between
    /// clips, and not by way of the layer below.
    KINEO_DETAIL_NOINLINE void blendLayers(const CompiledRig& rig, const ClipMix& mix, bool rootMotion) {
        const std::size_t blocks = rig.setup.size();
        std::copy_n(rig.setup.begin(), blocks, local_.begin());
        mix.eachLayer([&](Influences layer) {
            std::copy_n(local_.begin(), blocks, below_.begin());
            float total = 0;
            for (const Influence& influence : layer) {
                if (!(influence.share > 0)) continue;
                const bool first = total == 0;
                total += influence.share;
                if (!first) std::copy_n(below_.begin(), blocks, target_.begin());
                if (influence.clip) overlay(rig, influence, rootMotion, first ? local_ : target_);
                for (std::size_t block = 0; block < blocks && !first; ++block)
                    local_[block] = blended(local_[block], target_[block], influence.share / total);
            }
        });
    }

    /// Moves the bones of `pose` that the clip has keys for, within its mask and by its weight.
    void overlay(const CompiledRig& rig, const Influence& influence, bool rootMotion, std::vector<PoseBlock>& pose) {
        const bool masked = influence.mask != BoneMask{};
        if (influence.layer == 0 && influence.weight == 1 && !masked)
            return sample(rig, influence, rootMotion, pose.data());
        sample(rig, influence, rootMotion, sampled_.data());
        for (const BoneTables::Block& block : influence.clip->bones.blocks()) {
            Float4 amount = block.keyed * influence.weight;
            for (std::size_t lane = 0; masked && lane < 4; ++lane) {
                if (amount[lane] != 0 && !rig.covers(influence.mask, 4 * block.index + lane)) amount.set(lane, 0);
            }
            pose[block.index] = blended(pose[block.index], sampled_[block.index], amount);
        }
    }

    KINEO_DETAIL_NOINLINE void setGoals(const CompiledRig& rig, const ClipMix& mix) {
        goals_.clear();
        for (const RigIk& ik : rig.source.iks) goals_.push_back({ik.setting});
        const auto keysIk = [](const Influence& influence) { return influence.clip && !influence.clip->iks.empty(); };
        if (std::ranges::none_of(mix.all(), keysIk)) return;

        const auto boneOf = [&](std::size_t ik) { return rig.iks[ik].bone; };
        weights_.clear();
        for (const IkGoal& goal : goals_) weights_.emplace_back(goal.setting.weight);
        blendTracks(rig, mix, &CompiledRigClip::iks, boneOf, weights_, weightsBelow_);
        for (std::size_t ik = 0; ik < goals_.size(); ++ik) goals_[ik].setting.weight = clampedToUnit(weights_[ik][0]);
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

    std::size_t count_ = 0;
    std::vector<PoseBlock> local_;
    std::vector<BlockAxes> axes_;
    std::vector<BoneMatrix> world_;
    std::vector<IkGoal> goals_;
    std::vector<PoseBlock> below_, sampled_, target_;
    std::vector<Float4> weights_, weightsBelow_;
};

} // namespace kineo::detail
