// The engine of the skeletons.
#pragma once

#include <kineo/clip/detail/clip_player.hpp>
#include <kineo/core/detail/text.hpp>
#include <kineo/scene/detail/look.hpp>
#include <kineo/scene/detail/scene_links.hpp>
#include <kineo/skeleton/detail/rig_playback.hpp>
#include <kineo/skeleton/skeleton_system.hpp>

#include <optional>
#include <span>

namespace kineo::detail {

template <class> class Rigs final : public ClipKind, SocketSource, MeshSource {
public:
    Rigs(Context& shared, const TargetType& target) : context{shared}, player{context.share<ClipPlayer>(target)} {
        player.rigs = this;
        player.rigged = &skeletons.any();
        channel.offer = [this](const Notice& notice) { return stillApplies(context.world, notice); };
        context.share<SceneLinks>().sockets.push_back(this);
        context.share<SceneLinks>().meshes = this;
        context.declarePool<Skeleton>("Skeleton");
    }

    Context& context;
    ClipPlayer& player;
    const Components<Skeleton> skeletons = context.pool<Skeleton>();
    mutable RigWorkshop shop{context}; ///< Questions use its memory too.
    Channel channel{context.events};

    /// Null if `skeleton` is, or if its rig is unknown.
    KINEO_DETAIL_INLINE const CompiledRig* rigOf(const Skeleton* skeleton) const {
        return skeleton ? shop.rigs.find<CompiledRig>(skeleton->rig) : nullptr;
    }

    bool read(Entity entity, Seat& seat) const override {
        const Skeleton* skeleton = skeletons.find(entity);
        if (!skeleton) return false;
        const RigPlayheads& heads = skeleton->internal.playheads;
        const bool rewritten = seat.layer == 0 && clipWasAssigned(*skeleton);
        const RigPlayhead* newest = rewritten ? nullptr : newestOf(heads, seat.layer);
        const RigPlayhead head = newest ? *newest : successorOn(heads, seat.layer, rewritten ? skeleton->clip : Name{});
        const CompiledRig* rig = rigOf(skeleton);
        seat = seatOf(head, rig ? rig->findClip(head.clip, head.clipHint) : nullptr, skeleton->speed);
        seat.enabled = skeleton->enabled;
        seat.rewritten = rewritten;
        return true;
    }

    void write(Entity entity, const Seat& seat, const ClipRequest* request = nullptr, bool starts = false) override {
        Skeleton* skeleton = skeletons.find(entity);
        if (!skeleton) return;
        settle(entity, *skeleton);
        RigPlayhead* current = newestOf(skeleton->internal.playheads, seat.layer);
        if (!current && seat.clip.empty()) return;
        starts = starts || !current || (!request && current->clip != seat.clip);
        const CompiledRig* rig = rigOf(skeleton);
        RigPlayhead head = starts ? successorOn(skeleton->internal.playheads, seat.layer, seat.clip) : *current;
        if (request) {
            head.weight = request->weight.value_or(head.weight);
            head.scope = request->mask.value_or(head.scope);
            head.additive = request->additive.value_or(head.additive);
            if ((request->flags & Driven) != 0) setMix(head, *request, rig);
        }
        head.pack(seat);
        if (seat.layer == 0) skeleton->clip = seat.clip;
        const Time fade = request ? request->fade : Time{};
        if (starts || !blendAlike(head, *current)) {
            shop.ways.across(rig, *skeleton, [&] { (starts ? startPlayhead : revisePlayhead)(*skeleton, head, fade); });
        } else {
            *current = head;
        }
        showNested(entity, *skeleton, starts ? seat.clip : Name{});
    }

    /// Acts on a `clip` that the game has assigned.
    void settle(Entity entity, Skeleton& skeleton) {
        if (!clipWasAssigned(skeleton)) return;
        channel.dropRestOf(entity);
        const RigPlayhead head = successorOn(skeleton.internal.playheads, 0, skeleton.clip);
        shop.ways.across(rigOf(&skeleton), skeleton, [&] { startPlayhead(skeleton, head, {}); });
        showNested(entity, skeleton, skeleton.clip);
        if (player.driver) player.driver->wake(entity);
    }

    /// Makes what is fading or easing on a layer end within `span`.
    void hurry(Entity entity, Skeleton& skeleton, std::size_t layer, Time span) {
        RigPlayheads& heads = skeleton.internal.playheads;
        if (RigPlayhead* newest = newestOf(heads, layer)) newest->fade.hurry(span);
        for (RigPlayhead& head : layerOf(heads, layer)) head.ease.hurry(span);
        if (!anyRampEnded(heads)) return;
        shop.ways.across(rigOf(&skeleton), skeleton, [&] { dropCovered(heads); });
        showNested(entity, skeleton);
    }

    /// See `NestedUpdate::run`.
    void showNested(Entity entity, Skeleton& skeleton, Name started = {}) {
        if (const CompiledRig* rig = rigOf(&skeleton); rig && rig->nests)
            NestedUpdate{shop, entity, skeleton}.run(*rig, started);
    }

    void update() override {
        player.beginUpdate();
        const bool plain = player.directed.empty();
        skeletons.each([&](Entity entity, Skeleton& skeleton) {
            if (!skeleton.enabled) return;
            const Time span = context.spans.of(entity);
            const CompiledRig* rig = rigOf(&skeleton);
            if (rig && !skeleton.skin.empty() && !rig->skinIndex.find(skeleton.skin))
                shop.reportUnknown(entity, *rig, "skin", skeleton.skin, rig->source.skins);
            if (!plain || !rig || movesRoot(entity) || player.stops.find(entity) || !playQuietly(skeleton, *rig, span))
                step(entity, span);
        });
    }

    /// Calls `visit(rig, matrices)` with the bones under `placement`, if the entity has a rig. `toWorld` maps its own
    /// space to the world.
    void pose(Entity entity, const Affine& placement, const Affine& toWorld, auto visit) const {
        const Skeleton* skeleton = skeletons.find(entity);
        const CompiledRig* rig = rigOf(skeleton);
        if (!rig) return;
        const RigPoses::Loan pose{shop.poses};
        pose->mix.gather(*rig, *skeleton);
        pose->bones.place(*rig, pose->mix, skeleton->internal.edits, placement, toWorld, movesRoot(entity));
        visit(*rig, pose->bones.world());
    }

    std::optional<Affine> bone(Entity entity, Name name, const Affine& placement, const Affine& toWorld) const {
        std::optional<Affine> found;
        const CompiledRig* rig = rigOf(skeletons.find(entity));
        if (const auto index = rig ? rig->boneIndex.find(name) : nullptr)
            pose(entity, placement, toWorld,
                 [&](const CompiledRig&, std::span<const BoneMatrix> bones) { found = bones[*index].affine(); });
        return found;
    }

    KINEO_DETAIL_INLINE void eachPart(Entity entity, const Affine& toWorld, const Color& tint, auto visit) const {
        const Skeleton* skeleton = skeletons.find(entity);
        if (const CompiledRig* rig = rigOf(skeleton))
            PartWalk{shop.poses, shop.rigs, visit}.run(*rig, *skeleton, toWorld, tint, movesRoot(entity));
    }

private:
    bool movesRoot(Entity entity) const { return player.roots.motions.find(entity) != nullptr; }

    KINEO_DETAIL_NOINLINE void step(Entity entity, Time span) { player.step(entity, *this, span); }

    Channel& notices() override { return channel; }

    const Clip* find(Entity entity, Name clip) const override {
        const CompiledRig* rig = rigOf(skeletons.find(entity));
        return rig ? rig->findClip(clip) : nullptr;
    }

    void mix(Entity entity, ClipRequest& request) const override { mixStops(request, rigOf(skeletons.find(entity))); }

    void advance(ClipRun& run, Time dt) override {
        Skeleton* skeleton = skeletons.find(run.entity);
        if (!skeleton || !skeleton->enabled) return;
        settle(run.entity, *skeleton);
        const CompiledRig* rig = rigOf(skeleton);
        if (!rig) return shop.rigs.reportUnknown(run.entity, skeleton->rig);
        const Name before = skeleton->clip;
        RigPlayback{shop, run, *skeleton, *rig}.play(dt);
        if (skeleton->clip != before && player.driver) player.driver->wake(run.entity); // an action has replaced it
    }

    std::optional<Socket> findSocket(Entity entity, Name name, const Affine& toWorld) const override {
        const Skeleton* skeleton = skeletons.find(entity);
        const CompiledRig* rig = rigOf(skeleton);
        const auto index = rig ? rig->boneIndex.find(name) : nullptr;
        if (!index) return std::nullopt;
        const RigPoses::Loan pose{shop.poses};
        pose->mix.gather(*rig, *skeleton);
        pose->bones.place(*rig, pose->mix, skeleton->internal.edits, {}, toWorld, movesRoot(entity));
        return Socket{pose->bones.world()[*index].affine(), pose->bones.mirrorsX(*rig, *index)};
    }

    void listSockets(Texts& names) const override {
        shop.rigs.catalog().each([&](const Catalog::Entry& entry) {
            for (const RigBone& each : shop.rigs.find<CompiledRig>(entry.name)->source.bones)
                names.push_back(each.name);
        });
    }

    const AnyPool& meshOwners() const override { return skeletons.any(); }

    void addMeshes(Entity entity, const Affine& toWorld, MeshSink& sink) const override {
        eachPart(entity, toWorld, {}, [&](const SkeletonPart& part) {
            sink.add({part.texture, part.vertices, part.texels, part.triangles, part.color, part.blend});
        });
    }
};

} // namespace kineo::detail
