// From a skeleton to its bones and parts, through the rigs nested in it.
#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/skeleton/detail/bone_pose.hpp>
#include <kineo/skeleton/detail/slot_pose.hpp>
#include <kineo/skeleton/part.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::detail {

/// The memory in which one rig is posed.
struct RigPose {
    ClipMix mix;
    BonePose bones;
    SlotPose slots;
    std::array<Vec2, 4> corners{};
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

/// The playhead of the rig that a picture nests in the slot at `path`, or null.
auto* findNested(auto& heads, Name path, const CompiledPicture& picture) {
    for (auto& head : heads) {
        if (head.nested() && head.scope == path && head.other == picture.nestedRig) return &head;
    }
    return static_cast<decltype(&heads[0])>(nullptr);
}

/// The playhead with which a nested rig starts when it is shown.
inline RigPlayhead firstNested(Name path, const CompiledPicture& picture, const CompiledRig& nested) {
    RigPlayhead head{picture.nestedClip.empty() ? nested.defaultClip : picture.nestedClip, picture.nestedRig, path};
    head.layer = RigPlayhead::nestedLayer;
    return head;
}

KINEO_DETAIL_INLINE Color tinted(const Color& color, Float4 tint) {
    const Float4 both = lanesOf(color) * tint;
    return {both[0], both[1], both[2], both[3]};
}

/// Visits the parts of one skeleton. The visitor may change or destroy the skeleton, which is not read after the first
/// visit.
template <class Visit> class PartWalk {
public:
    PartWalk(RigPoses& poses, const Library& rigs, Visit& visit) : poses_{poses}, rigs_{rigs}, visit_{visit} {}

    KINEO_DETAIL_INLINE void run(const CompiledRig& rig, const Skeleton& skeleton, const Affine& toWorld,
                                 const Color& tint, bool rootMotion) {
        const RigPoses::Loan pose{poses_};
        pose->mix.gather(rig, skeleton);
        pose->bones.place(rig, pose->mix, skeleton.internal.edits, toWorld, toWorld, rootMotion);
        if (rig.nests) {
            pose->nestedHeads.assign(skeleton.internal.playheads.begin(), skeleton.internal.playheads.end());
            heads_ = pose->nestedHeads;
            speed_ = skeleton.speed;
        }
        const auto shown = pose->slots.choose(rig, pose->mix, skeleton.internal.edits, skeleton.skin);
        visitAll(rig, *pose, shown, lanesOf(tint), {}, 0);
    }

private:
    KINEO_DETAIL_INLINE void visitAll(const CompiledRig& rig, RigPose& pose, std::span<const ShownPicture> shown,
                                      Float4 tint, std::string_view outer, std::size_t depth) {
        const auto world = pose.bones.world();
        for (const ShownPicture& each : shown) {
            const CompiledPicture& picture = *each.picture;
            std::span<const Vec2> vertices = pose.corners;
            if (picture.image) [[likely]] {
                skinImage(picture, world[picture.bone], pose.corners.data());
            } else if (picture.mesh) {
                vertices = pose.slots.placeMesh(rig, pose.mix, picture, world);
            } else {
                if (picture.nested) visitNested(pose, each, tint, outer, depth + 1);
                continue;
            }
            visit_(SkeletonPart{depth == 0 ? picture.slot : pose.pathTo(outer, picture.slot), picture.texture, vertices,
                                picture.texels, picture.triangles, tinted(each.color, tint), picture.blend});
        }
    }

    KINEO_DETAIL_NOINLINE void visitNested(RigPose& parent, const ShownPicture& shown, Float4 tint,
                                           std::string_view outer, std::size_t depth) {
        const CompiledPicture& picture = *shown.picture;
        const CompiledRig* rig = rigs_.find<CompiledRig>(picture.nestedRig);
        if (!rig || depth > rigLimits::nestingDepth || ++nestedCount_ > rigLimits::nestedRigs) return;
        const std::string& path = parent.pathTo(outer, picture.slot);
        const RigPlayhead* head = findNested(heads_, path, picture);
        const Affine placement = (parent.bones.world()[picture.bone] * picture.transform).affine();
        const RigPoses::Loan pose{poses_};
        pose->mix.gatherOne(*rig, head ? *head : firstNested(path, picture, *rig), speed_);
        pose->bones.place(*rig, pose->mix, {}, placement, placement, false);
        visitAll(*rig, *pose, pose->slots.choose(*rig, pose->mix, {}, {}), tint * lanesOf(shown.color), path, depth);
    }

    RigPoses& poses_;
    const Library& rigs_;
    Visit& visit_;
    std::span<const RigPlayhead> heads_;
    float speed_ = 1;
    std::size_t nestedCount_ = 0;
};

} // namespace kineo::detail
