// The local-to-world job, with IK and springs, and the skinning job.
#pragma once

#include <kineo/skeleton/detail/compiled_rig.hpp>
#include <kineo/skeleton/detail/ik.hpp>

#include <cstddef>

namespace kineo::detail {

/// What an IK constraint does in one pose.
struct IkGoal {
    RigIkSetting setting{};
    Vec2 point{};         ///< The game's own target, in the rig's space.
    float pointShare = 0; ///< How far the target lies from its bone towards `point`.
};

/// The local matrix of one bone, from its block's axes and positions.
KINEO_DETAIL_INLINE Affine localMatrix(const PoseBlock* pose, const BlockAxes* axes, std::size_t bone) {
    const std::size_t block = bone / 4, lane = bone % 4;
    const BlockAxes& of = axes[block];
    return {of.a[lane], of.b[lane], of.c[lane], of.d[lane], pose[block].x[lane], pose[block].y[lane]};
}

/// The matrix of a bone that does not take everything from its parent. `matrix` is that of `local`.
inline BoneMatrix inheritPartly(const BoneMatrix& parent, RigTransform local, const Affine& matrix,
                                RigInherit inherit) {
    const auto heading = [&] { return Turning::of(parent.across[0], parent.across[1]); };
    BoneMatrix placed = BoneMatrix::of(matrix);
    if (inherit.scale) {
        placed = parent * (inherit.rotation ? matrix : heading().undone()(placed).affine());
    } else if (inherit.rotation && parent.mirrors()) {
        local.rotation = -local.rotation;
        local.skew += inherit.reflection ? 180.f : 0.f;
        placed = heading()(BoneMatrix::of(matrixOf(local)));
    } else if (inherit.rotation) {
        placed = heading()(placed);
    }
    placed.origin = inherit.translation ? parent(matrix.x, matrix.y) : lanesOf(matrix.position());
    return placed;
}

inline void solveIk(const CompiledRig& rig, const BoneStep& step, IkGoal goal, BoneMatrix* world) {
    if (!(goal.setting.weight > 0)) return;
    const Float4 keyed = world[rig.iks[step.part].target].origin;
    const Float4 target = keyed * (1 - goal.pointShare) + lanesOf(goal.point) * goal.pointShare;
    if (step.kind == BoneStep::Kind::Aim) return aimBone(world[step.bone], target, goal.setting.weight);
    const BoneIndex above = rig.bones[step.parent].parent;
    if (above != noBone && world[above].mirrors()) goal.setting.bendPositive = !goal.setting.bendPositive;
    bendBones(world[step.parent], world[step.bone], rig.source.bones[step.bone].length, target, goal.setting);
}

/// `localToWorld` for a rig that is not plain.
KINEO_DETAIL_NOINLINE inline void placeWithConstraints(const CompiledRig& rig, const PoseBlock* pose,
                                                       const BlockAxes* axes, const IkGoal* goals,
                                                       const SwingJob& swing, BoneMatrix* world) {
    for (const BoneStep& step : rig.steps) {
        if (step.kind == BoneStep::Kind::Inherit) {
            world[step.bone] = world[step.parent] * localMatrix(pose, axes, step.bone);
        } else if (step.kind == BoneStep::Kind::InheritPartly) {
            world[step.bone] = inheritPartly(world[step.parent], pose[step.bone / 4].get(step.bone % 4U),
                                             localMatrix(pose, axes, step.bone), rig.source.bones[step.bone].inherit);
        } else if (step.kind == BoneStep::Kind::Swing) {
            swing(rig.springs[step.part], step.part, world[step.bone]);
        } else {
            solveIk(rig, step, goals[step.part], world);
        }
    }
}

/// The local-to-world job, whose world is the rig's own space. `goals` has one item for each IK constraint, `axes` is
/// room for one for each block, and `world` is room for one for each bone and one more.
KINEO_DETAIL_INLINE void localToWorld(const CompiledRig& rig, const PoseBlock* pose, const IkGoal* goals,
                                      const SwingJob& swing, BlockAxes* axes, BoneMatrix* world) {
    for (std::size_t block = 0, count = rig.setup.size(); block < count; ++block)
        axes[block] = rig.skewed ? axesOf<true>(pose[block]) : axesOf<false>(pose[block]);
    world[rig.bones.size()] = BoneMatrix::of({});
    if (!rig.plain) return placeWithConstraints(rig, pose, axes, goals, swing, world);
    for (const BoneStep& step : rig.steps) world[step.bone] = world[step.parent] * localMatrix(pose, axes, step.bone);
}

/// The skinning job for a mesh or a box, two vertices at a time. `shape` is laid out as the picture's own, and
/// `vertices` is room for as many.
inline void skinMesh(const CompiledPicture& picture, const float* shape, const BoneMatrix* world,
                     const BoneMatrix& placement, Vec2* vertices) {
    const std::size_t count = picture.shape.size() / 2;
    if (picture.bindings.empty()) {
        const BoneMatrix matrix = placement * world[picture.bone] * picture.transform;
        for (std::size_t vertex = 0; vertex < count; vertex += 2)
            matrix.points(Float4::load(shape + 2 * vertex)).store(vertices + vertex);
        return;
    }

    // Weights that do not quite add up to 1 must not make the shape depend on where the entity is.
    const Float4 origin = placement.origin;
    const BoneMatrix turned{placement.across, placement.down, {}};
    for (std::size_t vertex = 0; vertex < count; vertex += 2) origin.store(vertices + vertex);
    for (const CompiledBinding& binding : picture.bindings) {
        const BoneMatrix matrix = turned * world[binding.bone] * binding.toBone;
        for (const auto& [weights, vertex] : binding.pairs) {
            const Float4 share = matrix.points(Float4::load(shape + 2 * vertex)) * weights;
            (Float4::load(vertices + vertex) + share).store(vertices + vertex);
        }
    }
}

} // namespace kineo::detail
