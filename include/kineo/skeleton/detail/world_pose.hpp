// The local-to-world job, with IK, and the skinning job.
#pragma once

#include <kineo/skeleton/detail/compiled_rig.hpp>
#include <kineo/skeleton/detail/ik.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>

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
inline Affine inheritPartly(const Affine& parent, RigTransform local, Affine matrix, RigInherit inherit) {
    const Turning heading = Turning::of({parent.a, parent.b});
    if (inherit.scale) {
        matrix = parent * (inherit.rotation ? matrix : heading.undone()(matrix));
    } else if (inherit.rotation && parent.determinant() < 0) {
        local.rotation = -local.rotation;
        local.skew += inherit.reflection ? 180.f : 0.f;
        matrix = heading(matrixOf(local));
    } else if (inherit.rotation) {
        matrix = heading(matrix);
    }
    const Vec2 position = inherit.translation ? parent(local.position) : local.position;
    return {matrix.a, matrix.b, matrix.c, matrix.d, position.x, position.y};
}

inline void solveIk(const CompiledRig& rig, const BoneStep& step, IkGoal goal, BoneMatrix* world) {
    if (!(goal.setting.weight > 0)) return;
    const Float4 keyed = world[rig.iks[step.ik].target].origin;
    const Float4 mixed = keyed * (1 - goal.pointShare) + lanesOf(goal.point) * goal.pointShare;
    Affine bone = world[step.bone].affine();
    if (step.kind == BoneStep::Kind::Aim) {
        aimBone(bone, {mixed[0], mixed[1]}, goal.setting.weight);
    } else {
        const BoneIndex above = rig.bones[step.parent].parent;
        if (above != noBone && world[above].affine().determinant() < 0)
            goal.setting.bendPositive = !goal.setting.bendPositive;
        Affine upper = world[step.parent].affine();
        bendBones(upper, bone, rig.source.bones[step.bone].length, {mixed[0], mixed[1]}, goal.setting);
        world[step.parent] = BoneMatrix::of(upper);
    }
    world[step.bone] = BoneMatrix::of(bone);
}

/// `localToWorld` for a rig that is not plain. Such bones are placed in the rig's own space first, so that they turn
/// and flip with the entity.
KINEO_DETAIL_NOINLINE inline void placeWithConstraints(const CompiledRig& rig, const PoseBlock* pose,
                                                       const BlockAxes* axes, const IkGoal* goals, BoneMatrix* world) {
    const std::span<BoneMatrix> bones{world, rig.bones.size()};
    const BoneMatrix placement = world[bones.size()];
    world[bones.size()] = BoneMatrix::of({});
    for (const BoneStep& step : rig.steps) {
        if (step.kind == BoneStep::Kind::Inherit) {
            world[step.bone] = world[step.parent] * localMatrix(pose, axes, step.bone);
        } else if (step.kind == BoneStep::Kind::InheritPartly) {
            world[step.bone] =
                BoneMatrix::of(inheritPartly(world[step.parent].affine(), pose[step.bone / 4].get(step.bone % 4U),
                                             localMatrix(pose, axes, step.bone), rig.source.bones[step.bone].inherit));
        } else {
            solveIk(rig, step, goals[step.ik], world);
        }
    }
    for (BoneMatrix& bone : bones) bone = placement * bone.affine();
    world[bones.size()] = placement;
}

/// The local-to-world job. `placement` maps the rig's space to the world. `goals` has one item for each IK constraint,
/// `axes` is room for one for each block, and `world` is room for one for each bone and then for `placement`.
KINEO_DETAIL_INLINE void localToWorld(const CompiledRig& rig, const PoseBlock* pose, const IkGoal* goals,
                                      const Affine& placement, BlockAxes* axes, BoneMatrix* world) {
    for (std::size_t block = 0, count = rig.setup.size(); block < count; ++block)
        axes[block] = rig.skewed ? axesOf<true>(pose[block]) : axesOf<false>(pose[block]);
    world[rig.bones.size()] = BoneMatrix::of(placement);
    if (!rig.plain) return placeWithConstraints(rig, pose, axes, goals, world);
    for (const BoneStep& step : rig.steps) world[step.bone] = world[step.parent] * localMatrix(pose, axes, step.bone);
}

/// The skinning job for an image: writes its four corners.
KINEO_DETAIL_INLINE void skinImage(const CompiledPicture& image, const BoneMatrix& bone, Vec2* corners) {
    const Float4 top = bone(image.corners[0], image.corners[1]), bottom = bone(image.corners[2], image.corners[3]);
    std::memcpy(static_cast<void*>(corners), &top, sizeof top);
    std::memcpy(static_cast<void*>(corners + 2), &bottom, sizeof bottom);
}

/// The skinning job for a mesh, whose vertices lie at `shape` in its own space. It writes as many to `vertices`.
/// `world` is all that `localToWorld` wrote, and `bound` is room for one matrix for each binding.
inline void skinMesh(const CompiledPicture& picture, const Vec2* shape, std::span<const BoneMatrix> world,
                     BoneMatrix* bound, Vec2* vertices) {
    const RigMesh& mesh = *picture.mesh;
    if (mesh.weights.empty()) {
        const BoneMatrix matrix = world[picture.bone] * picture.transform;
        for (std::size_t vertex = 0, count = mesh.vertices.size(); vertex < count; ++vertex) {
            const Float4 placed = matrix(shape[vertex].x, shape[vertex].y);
            vertices[vertex] = {placed[0], placed[1]};
        }
        return;
    }
    for (std::size_t binding = 0; binding < mesh.bindings.size(); ++binding)
        bound[binding] = world[picture.boundBones[binding]] * mesh.bindings[binding].toBone;

    // Weights that do not quite add up to 1 must not make the shape depend on where the entity is.
    const Float4 origin = world.back().origin;
    std::fill_n(vertices, mesh.vertices.size(), Vec2{origin[0], origin[1]});
    for (const RigWeight& weight : mesh.weights) {
        const Vec2 point = shape[weight.vertex];
        const Float4 share = (bound[weight.binding](point.x, point.y) - origin) * weight.weight;
        Vec2& sum = vertices[weight.vertex];
        sum = {sum.x + share[0], sum.y + share[1]};
    }
}

} // namespace kineo::detail
