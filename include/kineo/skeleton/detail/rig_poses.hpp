// The memory that rigs are posed in, and the poses that are kept.
#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/skeleton/detail/bone_pose.hpp>
#include <kineo/skeleton/detail/slot_pose.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::detail {

/// The memory in which one rig is posed.
struct RigPose {
    ClipMix mix;
    BonePose jobs;
    PlacedBones bones;
    SlotPose slots;
    std::string path; ///< Of the slot that is being visited: "outer/inner".
    std::vector<RigPlayhead> nestedHeads;

    /// Sets `path` to that of a slot of the rig that lies in the slot at `outer`, which is empty for the top rig.
    const std::string& pathTo(std::string_view outer, std::string_view slot) {
        return path.assign(outer).append(outer.empty() ? "" : "/").append(slot);
    }
};

/// Lends poses. More than one is out while a nested rig is posed, or while a visitor asks about another skeleton.
class RigPoses {
public:
    class Loan : Pinned {
    public:
        KINEO_DETAIL_INLINE explicit Loan(RigPoses& poses) : poses_{poses} {
            if (poses.lent_ == poses.all_.size()) poses.grow();
            pose_ = poses.all_[poses.lent_++].get();
        }
        ~Loan() { --poses_.lent_; }

        RigPose& operator*() const { return *pose_; }
        RigPose* operator->() const { return pose_; }

    private:
        RigPoses& poses_;
        RigPose* pose_;
    };

private:
    KINEO_DETAIL_NOINLINE void grow() { all_.push_back(std::make_unique<RigPose>()); }

    std::vector<std::unique_ptr<RigPose>> all_;
    std::size_t lent_ = 0;
};

/// The last pose of each skeleton that has been asked about, with all that it was made from. So it is never stale,
/// whatever writes to the components, and it is no state.
class KnownPoses {
public:
    /// Whether some pose has been kept for this place in the pool of skeletons.
    bool keeps(std::size_t place) const { return place < all_.size() && all_[place].rig; }

    /// Null unless the pose that is kept there is the one asked for.
    KINEO_DETAIL_INLINE const PlacedBones* find(std::size_t place, const CompiledRig& rig, const Skeleton& skeleton,
                                                const PoseInputs& inputs) const {
        if (place >= all_.size()) return nullptr;
        const Known& known = all_[place];
        const RigSwing* swing = inputs.swing.swing();
        const bool same = known.rig == &rig && known.revision == revision && known.state == skeleton.internal &&
                          known.clip == skeleton.clip && known.speed == skeleton.speed &&
                          known.rootMotion == inputs.rootMotion &&
                          (inputs.edits.empty() || known.toWorld == inputs.toWorld) &&
                          (swing ? known.swing.posesAs(*swing) : known.swing.bones.empty());
        return same ? &known.bones : nullptr;
    }

    /// Poses, and keeps the result until the next such call for that place. `pose.mix` must be the skeleton's.
    KINEO_DETAIL_NOINLINE const PlacedBones& make(std::size_t place, const CompiledRig& rig, const Skeleton& skeleton,
                                                  const PoseInputs& inputs, RigPose& pose) {
        if (place >= all_.size()) all_.resize(place + 1);
        Known& known = all_[place];
        known.rig = nullptr; // in case memory runs out
        pose.jobs.place(rig, pose.mix, inputs, known.bones);
        pose.jobs.noteScales(known.bones);
        known.state = skeleton.internal;
        const RigSwing* swing = inputs.swing.swing();
        swing ? void(known.swing = *swing) : known.swing.bones.clear();
        static_cast<Key&>(known) = {&rig, revision, skeleton.clip, skeleton.speed, inputs.rootMotion, inputs.toWorld};
        return known.bones;
    }

    /// Gives back the memory of places that are far past the end of the pool.
    void trim(std::size_t count) {
        if (all_.size() > 2 * count + 64) all_.resize(count);
    }

    std::uint64_t revision = 0; ///< Of the registered rigs, since a new one may get the address of an old one.

private:
    struct Key {
        const CompiledRig* rig = nullptr;
        std::uint64_t revision = 0;
        Name clip{};
        float speed = 1;
        bool rootMotion = false;
        Affine toWorld{};
    };

    struct Known : Key {
        PlacedBones bones;
        RigSwing swing;
        SkeletonState state;
    };

    std::vector<Known> all_;
};

} // namespace kineo::detail
