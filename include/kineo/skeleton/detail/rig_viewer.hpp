// Answers questions about the poses of a registry's skeletons: for the game, for sockets and for the draw list.
#pragma once

#include <kineo/scene/detail/look.hpp>
#include <kineo/scene/detail/meshes.hpp>
#include <kineo/scene/detail/sockets.hpp>
#include <kineo/skeleton/detail/rig_player.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace kineo::detail {

/// Nothing here changes any state.
template <class AnyRegistry> class RigViewer final : SocketSource<AnyRegistry>, MeshSource<AnyRegistry> {
    using Entity = EntityOf<AnyRegistry>;

public:
    RigViewer(Context<AnyRegistry>& context, RigPlayer<AnyRegistry>& player)
        : SocketSource<AnyRegistry>{context}, MeshSource<AnyRegistry>{context}, context_{context}, player_{player} {}

    /// A bone's matrix under `placement`. `toWorld` maps the entity's own space to the world.
    std::optional<Affine> bone(Entity entity, Name name, const Affine& placement, const Affine& toWorld) const {
        const Skeleton* skeleton = context_.template pool<Skeleton>().find(entity);
        const CompiledRig* rig = skeleton ? player_.rigOf(*skeleton) : nullptr;
        const auto index = rig ? rig->boneIndex.find(name) : std::nullopt;
        if (!index) return std::nullopt;
        const RigPoses::Loan pose{player_.scratch.poses};
        place(*pose, entity, *skeleton, *rig, placement, toWorld);
        return pose->bones.world()[*index].affine();
    }

    template <class Visit> void eachBone(Entity entity, const Affine& toWorld, Visit& visit) const {
        const Skeleton* skeleton = context_.template pool<Skeleton>().find(entity);
        const CompiledRig* rig = skeleton ? player_.rigOf(*skeleton) : nullptr;
        if (rig == nullptr) return;
        const RigPoses::Loan pose{player_.scratch.poses};
        place(*pose, entity, *skeleton, *rig, toWorld, toWorld);
        for (std::size_t bone = 0; bone < rig->bones.size(); ++bone)
            visit(rig->source.bones[bone], pose->bones.world()[bone].affine());
    }

    template <class Visit>
    KINEO_DETAIL_INLINE void eachPart(Entity entity, const Affine& toWorld, const Color& tint, Visit& visit) const {
        const Skeleton* skeleton = context_.template pool<Skeleton>().find(entity);
        const CompiledRig* rig = skeleton ? player_.rigOf(*skeleton) : nullptr;
        if (rig == nullptr) return;
        PartWalk{player_.scratch.poses, *player_.rigs, visit}.run(*rig, *skeleton, toWorld, tint,
                                                                  player_.hasRootMotion(entity));
    }

private:
    void place(RigPose& pose, Entity entity, const Skeleton& skeleton, const CompiledRig& rig, const Affine& placement,
               const Affine& toWorld) const {
        pose.mix.gather(rig, skeleton);
        pose.bones.place(rig, pose.mix, skeleton.internal.edits, placement, toWorld, player_.hasRootMotion(entity));
    }

    std::optional<Affine> findSocket(Entity entity, Name name, const Affine& toWorld) const override {
        return bone(entity, name, {}, toWorld);
    }

    void listSockets(std::vector<std::string>& names) const override {
        player_.rigs->each([&](Name, const CompiledRig& rig) {
            for (const RigBone& each : rig.source.bones) names.push_back(each.name);
        });
    }

    void listEntities(std::vector<Entity>& entities) const override {
        const auto skeletons = context_.template pool<Skeleton>();
        for (std::size_t place = 0; place < skeletons.size(); ++place) entities.push_back(skeletons.entityAt(place));
    }

    void addMeshes(Entity entity, const Affine& toWorld, MeshSink& sink) const override {
        const auto add = [&](const SkeletonPart& part) {
            sink.add({part.texture, part.vertices, part.texels, part.triangles, part.color, part.blend});
        };
        eachPart(entity, toWorld, {}, add);
    }

    Context<AnyRegistry>& context_;
    RigPlayer<AnyRegistry>& player_;
};

} // namespace kineo::detail
