// The engine of the skeletons.
#pragma once

#include <kineo/clip/detail/clip_player.hpp>
#include <kineo/scene/detail/scene_keeper.hpp>
#include <kineo/skeleton/detail/posing.hpp>
#include <kineo/skeleton/detail/rig_playback.hpp>
#include <kineo/skeleton/skeleton_system.hpp>

#include <cstddef>
#include <cstdint>

namespace kineo::detail {

template <class> class Rigs final : public ClipKind {
public:
    Rigs(Context& shared, const TargetType& target) : context{shared}, player{context.share<ClipPlayer>(target)} {
        player.rigs = this;
        player.rigged = &skeletons.any();
        channel.offer = [this](const Notice& notice) { return stillApplies(context.world, notice); };
        context.declarePool<Skeleton>("Skeleton");
        context.declarePool<RigSwing>("RigSwing", 0, PoolKind::Private);
    }

    Context& context;
    ClipPlayer& player;
    const Components<Skeleton> skeletons = context.pool<Skeleton>();
    RigWorkshop shop{context};
    const Posing<> posing{shop};
    const Components<Costume> costumes = context.pool<Costume>();
    Channel channel{context.events};
    bool anySprings = false; ///< Some rig that was registered had one.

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
        seat =
            seatOf(head, rig ? rig->findClip(costumeOf(entity), head.clip, head.clipHint) : nullptr, skeleton->speed);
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
            if ((request->flags & Driven) != 0) setMix(head, *request, rig, skeleton->internal.costume);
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
        player.showFollowersOf(entity);
    }

    /// Acts on a `clip` that the game has assigned, and on a change of costume.
    void settle(Entity entity, Skeleton& skeleton) {
        dress(entity, skeleton);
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
        skeletons.each([&](Entity entity, Skeleton& skeleton) {
            if (!skeleton.enabled) return;
            dress(entity, skeleton);
            const Time span = context.spans.of(entity);
            const CompiledRig* rig = rigOf(&skeleton);
            if (rig && !skeleton.skin.empty() && !rig->skinIndex.find(skeleton.skin))
                shop.reportUnknown(entity, *rig, "skin", skeleton.skin, rig->source.skins);
            rig && !rig->springs.empty() ? swingFor(entity, skeleton, *rig, span)
                                         : playFor(entity, skeleton, rig, span);
        });
        posing.swings().each([&](Entity entity, const RigSwing&) {
            const auto subject = posing.subjectOf(entity);
            if (!subject.skeleton || (subject.rig && subject.rig->springs.empty())) posing.swings().remove(entity);
        });
        posing.known.trim(skeletons.size());
    }

private:
    /// A longer update steps the springs through its last 10 seconds only.
    static constexpr std::int64_t mostSwingSteps = 600;

    KINEO_DETAIL_INLINE void playFor(Entity entity, Skeleton& skeleton, const CompiledRig* rig, Time span) {
        const bool plain = rig && player.directed.empty() && !player.roots.motions.find(entity) &&
                           !player.stops.find(entity) && !player.follows(entity);
        if (!plain || !playQuietly(skeleton, *rig, span)) step(entity, span);
    }

    /// Plays the span in slices, with a step of the springs at every 60th of a second.
    KINEO_DETAIL_NOINLINE void swingFor(Entity entity, Skeleton& skeleton, const CompiledRig& rig, const Time span) {
        if (span == Time{}) return playFor(entity, skeleton, &rig, span);
        const auto subject = posing.subjectOf(entity);
        Affine placement = ownLookOf(context, entity).toWorld;
        RigSwing& swing = posing.swings().obtain(entity);

        // A move that follows another is steady motion, which is spread over the update. A lone one is felt at once.
        const Vec2 move = placement.position() - swing.position;
        const bool steady = std::exchange(swing.moving, move != Vec2{} && !swing.bones.empty());
        Time left = span;
        do {
            const std::int64_t skipped = larger(left.units() / swingStep.units() - mostSwingSteps, 0);
            const Time toStep = Time::fromUnits((skipped + 1) * swingStep.units()) - swing.phase;
            const Time slice = smaller(toStep, left);
            left -= slice;
            playFor(entity, skeleton, &rig, slice);
            if (player.roots.motions.find(entity)) placement = ownLookOf(context, entity).toWorld;
            if (slice < toStep) {
                swing.phase += slice;
                break;
            }
            Affine felt = placement;
            if (steady && left > Time{}) {
                const Float4 ahead = lanesOf(move) * toFloat(left.seconds() / span.seconds());
                felt.x -= ahead[0], felt.y -= ahead[1];
            }
            posing.step(subject, swing, felt);
            swing.snapped = false;
        } while (left > Time{});
        swing.position = placement.position();
    }

    void snap(Entity root) override {
        if (!anySprings) return;
        context.share<SceneKeeper<>>().listFamily(root, family_);
        for (const Entity entity : family_) {
            const auto subject = posing.subjectOf(entity);
            if (!subject.rig || subject.rig->springs.empty()) continue;
            RigSwing& swing = posing.swings().obtain(entity);
            swing.snapped = true;
            posing.step(subject, swing, ownLookOf(context, entity).toWorld);
        }
    }

    void reset(Entity entity) override {
        Skeleton* skeleton = skeletons.find(entity);
        if (!skeleton) return;
        posing.swings().remove(entity);
        settle(entity, *skeleton);
        for (std::uint8_t layer = 0; layer < RigPlayhead::layerCount; ++layer) {
            hurry(entity, *skeleton, layer, {});
            if (newestOf(skeleton->internal.playheads, layer)) player.rewind(entity, *this, layer);
        }
    }

    KINEO_DETAIL_INLINE Name costumeOf(Entity entity) const {
        const Costume* costume = costumes.find(entity);
        return costume ? costume->name : Name{};
    }

    KINEO_DETAIL_INLINE void dress(Entity entity, Skeleton& skeleton) {
        if (const Name costume = costumeOf(entity); costume != skeleton.internal.costume) [[unlikely]]
            shop.ways.across(rigOf(&skeleton), skeleton, [&] { skeleton.internal.costume = costume; });
    }

    /// It takes all the playheads of a rig, so that it also fades and blends as that does.
    void follow(Entity entity, Entity leader) override {
        Skeleton& skeleton = *skeletons.find(entity);
        if (!skeleton.enabled) return;
        SkeletonState& state = skeleton.internal;
        state.costume = costumeOf(entity);
        if (const Skeleton* led = skeletons.find(leader)) {
            skeleton.clip = led->clip;
            state.playheads = led->internal.playheads;
            state.turns = led->internal.turns;
            state.turnsKnown = led->internal.turnsKnown;
        } else if (Seat seat; player.flipbooks->read(leader, seat)) {
            const Clip* clip = find(entity, seat.clip);
            const Time time = clip && seat.asset ? Time{seat.frame() / double{clip->frameRate}} : Time{};
            RigPlayhead head;
            head.pack({{time.units(), 0, 0, Once}, seat.clip});
            startPlayhead(skeleton, head, {});
        }
        showNested(entity, skeleton);
    }

    KINEO_DETAIL_NOINLINE void step(Entity entity, Time span) { player.step(entity, *this, span); }

    Channel& notices() override { return channel; }

    const Clip* find(Entity entity, Name clip) const override {
        const CompiledRig* rig = rigOf(skeletons.find(entity));
        return rig ? rig->findClip(costumeOf(entity), clip) : nullptr;
    }

    void mix(Entity entity, ClipRequest& request) const override {
        mixStops(request, rigOf(skeletons.find(entity)), costumeOf(entity));
    }

    void advance(ClipRun& run, Time dt) override {
        Skeleton* skeleton = skeletons.find(run.entity);
        if (!skeleton || !skeleton->enabled || player.follows(run.entity)) return;
        settle(run.entity, *skeleton);
        const CompiledRig* rig = rigOf(skeleton);
        if (!rig) return shop.rigs.reportUnknown(run.entity, skeleton->rig);
        const Name before = skeleton->clip;
        RigPlayback{shop, run, *skeleton, *rig}.play(dt);
        if (skeleton->clip != before && player.driver) player.driver->wake(run.entity); // an action has replaced it
    }
    std::vector<Entity> family_; ///< Scratch space.
};

} // namespace kineo::detail
