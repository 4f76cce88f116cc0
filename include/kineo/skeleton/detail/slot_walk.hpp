// From a posed skeleton to its slots, through the rigs nested in it.
#pragma once

#include <kineo/skeleton/detail/rig_poses.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace kineo::detail {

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

/// A skeleton's own rig, or one that is nested in it, during a walk.
struct PosedRig {
    const CompiledRig& rig;
    RigPose& pose;
    const BoneMatrix* bones;
    BoneMatrix placement; ///< From the rig's space to the world.
    Float4 tint;
    std::string_view outer{}; ///< The path of the slot that it lies in.
    std::size_t depth = 0;

    /// These two are valid until the next slot is asked about.
    const std::string& pathOf(const ShownArt& shown) const {
        return depth == 0 ? rig.source.slots[shown.slot].name : pose.pathTo(outer, rig.source.slots[shown.slot].name);
    }
    std::span<const Vec2> verticesOf(const ShownArt& shown) const {
        return pose.slots.placeMesh(rig, pose.mix, pictureOf(shown), bones, placement);
    }

    KINEO_DETAIL_INLINE Color colorOf(const ShownArt& shown) const {
        Color color;
        (lanesOf(shown.color) * tint).store(&color);
        return color;
    }
};

/// Goes through the slots of a skeleton, from back to front. `visit(posed, slots)` gets those that are left, and
/// returns how many it has dealt with, which stop short of the next nested rig. The slots of that rig come just before
/// the one that it lies in. The visitor may change or destroy the skeleton, which is not read after the first
/// visit.
template <class Visit> class SlotWalk {
public:
    SlotWalk(RigPoses& poses, const Library& rigs, Visit& visit) : poses_{poses}, rigs_{rigs}, visit_{visit} {}

    KINEO_DETAIL_INLINE void run(const PosedRig& posed, const Skeleton& skeleton) {
        RigPose& pose = posed.pose;
        if (posed.rig.nests) {
            pose.nestedHeads.assign(skeleton.internal.playheads.begin(), skeleton.internal.playheads.end());
            heads_ = pose.nestedHeads;
            speed_ = skeleton.speed;
        }
        visitAll(posed, pose.slots.choose(posed.rig, pose.mix, skeleton.internal.edits, skeleton.skin));
    }

private:
    KINEO_DETAIL_INLINE void visitAll(const PosedRig& posed, std::span<const ShownArt> slots) {
        while (!slots.empty()) {
            if (slots[0].is(Art::Kind::Nested)) [[unlikely]]
                visitNested(posed, slots[0]);
            slots = slots.subspan(visit_(posed, slots));
        }
    }

    KINEO_DETAIL_NOINLINE void visitNested(const PosedRig& outer, const ShownArt& shown) {
        const CompiledPicture& picture = pictureOf(shown);
        const CompiledRig* rig = rigs_.find<CompiledRig>(picture.nestedRig);
        if (!rig || outer.depth >= rigLimits::nestingDepth || ++nestedCount_ > rigLimits::nestedRigs) return;
        const std::string& path = outer.pathOf(shown);
        const RigPlayhead* head = findNested(heads_, path, picture);
        const RigPoses::Loan pose{poses_};
        pose->mix.gatherOne(*rig, head ? *head : firstNested(path, picture, *rig), speed_);
        pose->jobs.place(*rig, pose->mix, {}, pose->bones);
        visitAll({*rig, *pose, pose->bones.matrices.data(),
                  outer.placement * outer.bones[picture.bone] * picture.transform, lanesOf(outer.colorOf(shown)), path,
                  outer.depth + 1},
                 pose->slots.choose(*rig, pose->mix, {}, {}));
    }

    RigPoses& poses_;
    const Library& rigs_;
    Visit& visit_;
    std::span<const RigPlayhead> heads_;
    float speed_ = 1;
    std::size_t nestedCount_ = 0;
};

} // namespace kineo::detail
