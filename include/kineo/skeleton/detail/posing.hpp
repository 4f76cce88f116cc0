// What is asked of a skeleton's pose: bones, parts and boxes, and the sockets and meshes of the scene.
#pragma once

#include <kineo/scene/costume.hpp>
#include <kineo/scene/detail/look.hpp>
#include <kineo/scene/root_motion.hpp>
#include <kineo/skeleton/detail/nested_rigs.hpp>

#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>

namespace kineo::detail {

/// Why a skeleton's slots are walked. A pose is kept for a skeleton if it has boxes, or once it has been
/// asked about. Otherwise it is not, since keeping costs time and memory.
enum class PoseUse : unsigned char {
    Ask,
    Draw,
    Visit, ///< By the game's code, which gets a copy, since it may change the skeleton and ask again.
};

template <class = void> class Posing final : SocketSource, MeshSource {
public:
    explicit Posing(RigWorkshop& shop) : shop_{shop} {
        SceneLinks& links = shop.context.share<SceneLinks>();
        links.sockets.push_back(this);
        links.meshes = this;
        shop.rigs.onChange([this](const Catalog&) { ++known.revision; });
    }

    /// A skeleton that can be posed.
    struct Subject {
        Entity entity{};
        std::size_t place = 0; ///< In its pool.
        const Skeleton* skeleton = nullptr;
        const CompiledRig* rig = nullptr; ///< Null if the entity has no skeleton, or if its rig is unknown.
    };

    KINEO_DETAIL_INLINE Subject subjectOf(Entity entity) const {
        const std::size_t place = skeletons_.placeOf(entity);
        if (place >= skeletons_.size()) return {};
        const Skeleton& skeleton = skeletons_.at(place);
        return {entity, place, &skeleton, shop_.rigs.find<CompiledRig>(skeleton.rig)};
    }

    /// Valid until the same skeleton is asked about again. `toWorld` maps its space to that of IK targets.
    KINEO_DETAIL_INLINE const PlacedBones& bonesOf(const Subject& subject, const Affine& toWorld) const {
        const PoseInputs inputs = inputsOf(subject, toWorld);
        const PlacedBones* found = known.find(subject.place, *subject.rig, *subject.skeleton, inputs);
        return found ? *found : pose(subject, inputs);
    }

    /// Steps or settles the springs of a rig that has come to `placement`.
    void step(const Subject& subject, RigSwing& swing, const Affine& placement) const {
        swing.bones.resize(subject.rig->springs.size());
        swing.phase = {};
        pose(subject, {subject.skeleton->internal.edits, placement, movesRoot(subject), {swing, placement}});
    }

    /// See `SlotWalk`.
    KINEO_DETAIL_INLINE void walk(Entity entity, const Affine& toWorld, const Color& tint, PoseUse use,
                                  auto visit) const {
        const Subject subject = subjectOf(entity);
        if (!subject.rig || lacksClip(subject)) return;
        const RigPoses::Loan loan{shop_.poses};
        loan->mix.gather(*subject.rig, *subject.skeleton);
        const PlacedBones* bones = &loan->bones;
        if (use != PoseUse::Ask && !subject.rig->hasBoxes && !known.keeps(subject.place)) {
            loan->jobs.place(*subject.rig, loan->mix, inputsOf(subject, toWorld), loan->bones);
        } else {
            bones = use == PoseUse::Visit ? &(loan->bones = bonesOf(subject, toWorld)) : &bonesOf(subject, toWorld);
        }
        SlotWalk{shop_.poses, shop_.rigs, visit}.run(
            {*subject.rig, *loan, bones->matrices.data(), BoneMatrix::of(toWorld), lanesOf(tint)}, *subject.skeleton);
    }

    /// Calls `visit(slot, corners)` for each.
    void eachBox(Entity entity, PoseUse use, auto visit) const {
        const Pass pass{shop_.context};
        walk(entity, ownLookOf(shop_.context, entity).toWorld, {}, use,
             [&](const PosedRig& posed, std::span<const ShownArt> slots) {
                 if (slots[0].is(Art::Kind::Box)) visit(posed.pathOf(slots[0]), posed.verticesOf(slots[0]));
                 return 1U;
             });
    }

    const Components<RigSwing>& swings() const { return swings_; }

    mutable KnownPoses known;

private:
    /// Whether it is a follower that has nothing to show for its leader's clip.
    KINEO_DETAIL_INLINE bool lacksClip(const Subject& subject) const {
        const Skeleton& skeleton = *subject.skeleton;
        return followers_.find(subject.entity) && !skeleton.clip.empty() &&
               !subject.rig->findClip(skeleton.internal.costume, skeleton.clip);
    }

    bool movesRoot(const Subject& subject) const { return motions_.find(subject.entity) != nullptr; }

    KINEO_DETAIL_INLINE PoseInputs inputsOf(const Subject& subject, const Affine& toWorld) const {
        return {subject.skeleton->internal.edits, toWorld, movesRoot(subject),
                SwingJob{subject.rig->springs.empty() ? nullptr : swings_.find(subject.entity)}};
    }

    KINEO_DETAIL_NOINLINE const PlacedBones& pose(const Subject& subject, const PoseInputs& inputs) const {
        const RigPoses::Loan loan{shop_.poses};
        loan->mix.gather(*subject.rig, *subject.skeleton);
        return known.make(subject.place, *subject.rig, *subject.skeleton, inputs, *loan);
    }

    std::optional<Socket> findSocket(Entity entity, Name name, const Affine& toWorld) const override {
        const Subject subject = subjectOf(entity);
        const auto index = subject.rig ? subject.rig->boneIndex.find(name) : nullptr;
        if (!index) return std::nullopt;
        const PlacedBones& bones = bonesOf(subject, toWorld);
        return Socket{bones.matrices[*index].affine(), bones.mirrorsX(*subject.rig, *index)};
    }

    void listSockets(Texts& names) const override {
        shop_.rigs.catalog().each([&](const Catalog::Entry& entry) {
            for (const RigBone& each : shop_.rigs.find<CompiledRig>(entry.name)->source.bones)
                names.push_back(each.name);
        });
    }

    const AnyPool& meshOwners() const override { return skeletons_.any(); }

    void addMeshes(Entity entity, const Affine& toWorld, MeshSink& sink) const override {
        walk(entity, toWorld, {}, PoseUse::Draw, [&](const PosedRig& posed, std::span<const ShownArt> slots) {
            const ShownArt& shown = slots[0];
            std::size_t count = 1;
            if (shown.is(Art::Kind::Image))
                count = sink.addImages(slots, posed.colorOf(shown), posed.bones, posed.placement);
            if (shown.is(Art::Kind::Mesh)) sink.addMesh(*shown.art, posed.colorOf(shown), posed.verticesOf(shown));
            if (sink.wantsSlots) sink.passed(posed.pathOf(shown));
            return count;
        });
    }

    void eachOutline(Entity entity, OutlineVisitor visit) const override { eachBox(entity, PoseUse::Ask, visit); }

    float reachOf(Entity entity) const override {
        const Subject subject = subjectOf(entity);
        if (!subject.rig) return 0;
        bool bounded = true;
        for (const RigPlayhead& head : subject.skeleton->internal.playheads) bounded &= !head.additive;
        for (const RigEdit& edit : subject.skeleton->internal.edits) bounded &= edit.kind != RigEdit::Kind::Bone;
        return bounded ? subject.rig->reach : std::numeric_limits<float>::infinity();
    }

    RigWorkshop& shop_;
    const Components<Skeleton> skeletons_ = shop_.context.pool<Skeleton>();
    const Components<RigSwing> swings_ = shop_.context.pool<RigSwing>();
    const Components<RootMotion> motions_ = shop_.context.pool<RootMotion>();
    const Components<ClipFollower> followers_ = shop_.context.pool<ClipFollower>();
};

} // namespace kineo::detail
