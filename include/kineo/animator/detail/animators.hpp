// The engine of the animators.
#pragma once

#include <kineo/animator/detail/animator_dice.hpp>
#include <kineo/animator/detail/controller_binder.hpp>
#include <kineo/sprite/detail/flipbooks.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>

namespace kineo::detail {

/// Takes the decisions of the animators of one type of target.
///
/// An animator sleeps, and costs an update next to nothing, until something happens that could make a transition fire:
/// a parameter changes, or its motion reaches an exit time.
template <class> class Animators final : public Service, ClipDriver {
    using Leaf = CompiledController::Leaf;
    using Transition = CompiledController::Transition;
    using Phase = AnimatorCursor::Phase;

public:
    Animators(Context& shared, const TargetType& target)
        : context{shared}, binder{shared, target.key}, flipbooks{shared.share<Flipbooks<>>(target)},
          player{flipbooks.player}, dice{shared.pool<AnimatorDice>(target.key)} {
        turn = Turn::Decides;
        player.driver = this;
        binder.controllers.template playedBy<Animators>();

        // A Spine state starts as its entry is delivered, because the driver is code of the game.
        channel.offer = [this](const Notice& notice) {
            const auto& path = static_cast<const StatePath&>(argumentOf<const std::string&>(notice));
            const auto* motion = std::get_if<AnimatorSpineMotion>(&path.state->motion);
            if (motion && StateChangeKind{notice.kind} == StateChangeKind::Enter && context.world.valid(notice.entity))
                player.playSpine("state " + quote(path) + ": ", notice.entity, motion->animation, motion->loop,
                                 path.state->speed * spinePace(notice.entity, *path.state));
            return true;
        };

        // The copy of another entity's animator must start its clip on this one.
        binder.animators.any().onEmplace = [all = binder.animators](Entity entity) {
            AnimatorCursor& cursor = all.find(entity)->cursor;
            cursor = {true, cursor.phase == Phase::Running ? Phase::Stale : cursor.phase, cursor.state};
        };
    }

    Context& context;
    ControllerBinder<> binder;
    Flipbooks<>& flipbooks;
    ClipPlayer& player;
    const Components<AnimatorDice> dice;
    Channel channel{context.events};

    void update() override {
        channel.beginUpdate(context.spans.number());
        player.beginUpdate();
        for (std::size_t first = 0, count = binder.animators.size(); first < count; first += blockSize)
            stepBlock(first);
        binder.clocks.each([this](Entity entity, TriggerClocks& clocks) { ageTriggers(entity, clocks); });
        player.callOut(true);
    }

    /// Goes to a leaf at once, or when a disabled animator is enabled again. While a timeline has the entity's clip,
    /// the state changes and its motion waits.
    void setState(Entity entity, const BoundAnimator& bound, std::uint16_t state) {
        AnimatorCursor& cursor = bound.animator->cursor;
        const bool enabled = bound.animator->enabled;
        if (enabled && cursor.entered()) tell(entity, StateChangeKind::Exit, bound.leaf());
        cursor = {.state = state};
        bound.animator->internal.cameBy = bound.animator->internal.cameFrom = 0;
        if (!enabled) return;
        tell(entity, StateChangeKind::Enter, bound.leaf());
        player.loans.find(entity) ? void(cursor.phase = Phase::Lent) : start(entity, bound, {.restart = true});
    }

    /// Applies a change of the state's `speedParameter`, so that the next update already goes at that speed. The speed
    /// of clips that are mixed changes with their weights, in the next decision.
    KINEO_DETAIL_NOINLINE void pace(Entity entity, const BoundAnimator& bound) {
        const Leaf& leaf = bound.leaf();
        const bool mixes =
            leaf.stops.size() > 1 && motionOf<AnimatorBlend1D>(leaf) && &player.kindOf(entity) != &flipbooks;
        if (leaf.stops.empty() || mixes || !bound.animator->cursor.started()) return;
        const Pass pass{context};
        const CompiledController::Stop& stop = leaf.stops[currentStop(entity, bound)];
        player.setSpeed(entity, stop.clip, stop.speed * paceOf(bound));
    }

    /// The index of the stop that a leaf with stops plays now.
    std::size_t currentStop(Entity entity, const BoundAnimator& bound) const {
        const Leaf& leaf = bound.leaf();
        if (leaf.stops.size() == 1) return 0;
        const float* const floats = bound.params.floats;
        if (const auto* blend = motionOf<AnimatorBlend1D>(leaf))
            return static_cast<std::size_t>(selectBlendClip(*blend, floats[leaf.slotX]) - blend->thresholds.data());
        const auto* blend = motionOf<AnimatorDirectionalBlend>(leaf);
        if (!blend) {
            const AnimatorDice* own = dice.find(entity);
            std::size_t index = own ? leaf.stops.size() - 1 : 0;
            while (index != 0 && leaf.stops[index].clip != own->picked) --index;
            return index;
        }
        const float* const facing = floats + bound.controller->facingSlot;
        const AnimatorDirection* last =
            facing[0] == 0 && facing[1] == 0 ? nullptr : selectDirectionClip(*blend, {facing[0], facing[1]});
        return static_cast<std::size_t>(selectDirectionClip(*blend, {floats[leaf.slotX], floats[leaf.slotY]}, last) -
                                        blend->directions.data());
    }

private:
    /// The part of a request that depends on how a state was reached.
    struct Start {
        bool restart = false, announce = false, carries = false;
        bool runsOn = false; ///< The state is not new: its blend may have moved.
        Time fade{};
        std::optional<float> phase{};
    };

    static float paceOf(const BoundAnimator& bound) {
        const std::uint32_t slot = bound.leaf().speedSlot;
        return slot == CompiledController::unpaced ? 1 : bound.params.floats[slot];
    }

    /// A driver is told a speed only as the state is entered.
    float spinePace(Entity entity, const AnimatorState& state) {
        Animator* animator = binder.animators.find(entity);
        const BoundAnimator bound = animator ? binder.bind(entity, *animator, true) : BoundAnimator{};
        return bound.controller && bound.leaf().path.state == &state ? paceOf(bound) : 1;
    }

    /// Whether the state is an `AnimatorRandom` that goes on after a clip. One of one-shots alone holds its end.
    bool picksAgain(Entity entity, const BoundAnimator& bound) const {
        const Leaf& leaf = bound.leaf();
        return motionOf<AnimatorRandom>(leaf) && std::ranges::any_of(leaf.stops, [&](const auto& stop) {
                   const Clip* clip = player.kindOf(entity).find(entity, stop.clip);
                   return stop.loop && clip && clip->course.endless();
               });
    }

    /// A loop that is picked again goes on into its next lap.
    KINEO_DETAIL_NOINLINE void pickAgain(Entity entity, const BoundAnimator& bound) {
        Seat seat;
        player.kindOf(entity).read(entity, seat);
        bound.animator->cursor.awake = bound.leaf().polls;
        if (seat.asset && seat.has(Finished) && !seat.entityLoops) return;
        AnimatorDice& own = dice.obtain(entity);
        own.pick(entity, *motionOf<AnimatorRandom>(bound.leaf()));
        if (own.picked != seat.clip || seat.has(Finished))
            play(entity, bound, {.restart = true, .announce = true, .carries = true});
    }

    KINEO_DETAIL_INLINE void tell(Entity entity, StateChangeKind kind, const Leaf& leaf) {
        channel.push({entity, static_cast<std::uint8_t>(kind), 0, {}, static_cast<const std::string*>(&leaf.path)},
                     leaf.spine != 0);
    }

    /// The animators that are awake lie far apart, so their memory is asked for as they are found, on the guess that
    /// the pools share their order.
    KINEO_DETAIL_NOINLINE void stepBlock(std::size_t first) {
        const auto block = binder.animators.block(first);
        prefetchStreamBytes(block.entities, block.size * sizeof(Entity));
        std::size_t* end = awake_.data();
        scanAndPick(
            block.values, block.size,
            [](Animator& animator) {
                if (animator.internal.controller != animator.controller) [[unlikely]]
                    animator.cursor.awake = true;
                return animator.cursor.awake;
            },
            [&](std::size_t i) {
                *end++ = i;
                player.prefetchNear(first + i);
                flipbooks.animators.any().prefetchNear(first + i, sizeof(SpriteAnimator));
                flipbooks.targets.pool.prefetchNear(first + i, offsetof(Sprite, flipX));
            });
        for (const std::size_t i : std::span{awake_.data(), end}) {
            flipbooks.guess = first + i;
            if (block.values[i].enabled) decide(block.entities[i], block.values[i]);
        }
    }

    KINEO_DETAIL_INLINE void decide(Entity entity, Animator& animator) {
        const BoundAnimator bound = binder.bind(entity, animator);
        if (!bound.controller) return binder.controllers.reportUnknown(entity, animator.controller);
        if (player.loans.find(entity)) return;

        AnimatorCursor& cursor = animator.cursor;
        const Leaf& leaf = bound.leaf();
        const bool lent = cursor.phase == Phase::Lent;
        ClipProgress progress;
        if (leaf.watch != 0) findProgress(entity, bound, progress);
        const Transition* taken = bound.controller->choose(leaf, bound.params, progress);
        if (!cursor.entered()) tell(entity, StateChangeKind::Enter, leaf); // also an initial state that never shows
        if (taken && (taken->target != cursor.state || taken->triggers != 0 || taken->hasExitTime)) {
            bound.params.triggers() &= ~taken->triggers;
            tell(entity, StateChangeKind::Exit, leaf);
            animator.internal.cameBy = bound.controller->numberOf(*taken);
            animator.internal.cameFrom = std::exchange(cursor.state, taken->target);
            tell(entity, StateChangeKind::Enter, bound.leaf());
            return start(
                entity, bound,
                {.restart = true, .announce = true, .carries = lent || taken->carries, .fade = taken->source->fade});
        }
        // A first state takes over a clip of the same name where it is.
        if (!cursor.started()) return start(entity, bound, {.restart = lent, .announce = true, .carries = lent});
        if (progress.ended && picksAgain(entity, bound)) return pickAgain(entity, bound);
        if (cursor.phase == Phase::Stale || (leaf.stops.size() > 1 && !motionOf<AnimatorRandom>(leaf)))
            play(entity, bound, {.announce = true, .runsOn = true});
        cursor.awake = leaf.polls;
    }

    /// A state that has yet to start is on its first frame. If it has no motion, it has ended if nothing else plays.
    void findProgress(Entity entity, const BoundAnimator& bound, ClipProgress& progress) {
        const Leaf& leaf = bound.leaf();
        const bool started = bound.animator->cursor.started();
        if (leaf.spine != 0) { // asking the driver uses up the end of a lap
            const AnySpineDriver driver = player.spine;
            if (driver && started && (leaf.watch & Watched) != 0)
                context.guard([&] { progress.ended = driver->completed(entity); });
        } else if (started) {
            player.findProgress(entity, leaf.watch, progress);
        } else if (Seat seat; leaf.stops.empty()) {
            progress.ended = !player.kindOf(entity).read(entity, seat) || seat.clip.empty();
        } else {
            progress.frames = FrameRuns::only(0);
        }
    }

    /// The animator may sleep at once if it has just started a clip and no transition is ready.
    KINEO_DETAIL_INLINE void start(Entity entity, const BoundAnimator& bound, Start&& how) {
        const Leaf& leaf = bound.leaf();
        if (const auto* random = motionOf<AnimatorRandom>(leaf)) dice.obtain(entity).pick(entity, *random);
        if (leaf.path.state->randomStart) how.restart = true, how.phase = toFloat(dice.obtain(entity).next(entity));
        bound.animator->cursor.awake = leaf.polls || leaf.stops.empty() || (!how.restart && leaf.watch != 0) ||
                                       bound.controller->choose(leaf, bound.params, {.frames = FrameRuns::only(0)});
        play(entity, bound, how);
    }

    /// Plays what the leaf picks now.
    KINEO_DETAIL_NOINLINE void play(Entity entity, const BoundAnimator& bound, const Start& how) {
        bound.animator->cursor.phase = Phase::Running;
        const Leaf& leaf = bound.leaf();
        if (leaf.stops.empty()) return;
        const std::size_t index = currentStop(entity, bound);
        const CompiledController::Stop& stop = leaf.stops[index];
        ClipRequest request = blank_;
        request.clip = stop.clip;
        request.speed = stop.speed * paceOf(bound);
        request.chosen = ClipHead::loopFlags | ClipHead::watchFlags;
        request.flags = Driven | leaf.watch | (stop.loop ? 0U : Once);
        request.restart = how.restart;
        request.keepPhase = how.runsOn && leaf.keepPhase;
        request.announce = how.announce;
        request.carries = how.carries;
        request.resumes = !how.runsOn;
        request.fade = how.fade;
        request.phase = how.phase;
        ClipKind& kind = player.kindOf(entity);
        if (&kind != &flipbooks) addMix(bound, index, how, request);
        player.play(entity, kind, request);
        if (const auto* blend = motionOf<AnimatorDirectionalBlend>(leaf)) face(entity, bound, blend->directions[index]);
    }

    /// Names the next stop up of a 1D blend, and how near to it the parameter is. Clips that mix stay in phase.
    static void addMix(const BoundAnimator& bound, std::size_t index, const Start& how, ClipRequest& request) {
        request.mix = 0;
        const auto* blend = motionOf<AnimatorBlend1D>(bound.leaf());
        if (!blend) return;
        request.keepPhase = how.runsOn;
        request.mixClip = request.clip;
        const float value = bound.params.floats[bound.leaf().slotX], low = blend->thresholds[index].value;
        const AnimatorBlendThreshold* above = nullptr;
        for (const AnimatorBlendThreshold& stop : blend->thresholds) {
            if (stop.value > low && (!above || stop.value <= above->value)) above = &stop;
        }
        if (!above || value <= low) return;
        const CompiledController::Stop& next =
            bound.leaf().stops[static_cast<std::size_t>(above - blend->thresholds.data())];
        request.mixClip = next.clip;
        request.mixSpeed = next.speed * paceOf(bound);
        request.mix = static_cast<float>((double{value} - low) / (double{above->value} - low));
    }

    /// Remembers the direction for when the parameters are zero, and mirrors the sprite if the blend does that.
    void face(Entity entity, const BoundAnimator& bound, const AnimatorDirection& chosen) {
        float* const floats = bound.params.floats;
        if (floats[bound.leaf().slotX] != 0 || floats[bound.leaf().slotY] != 0) {
            floats[bound.controller->facingSlot] = chosen.direction.x;
            floats[bound.controller->facingSlot + 1] = chosen.direction.y;
        }
        if (bound.leaf().mirrors) flipbooks.mirror(entity, chosen.flipX);
    }

    /// Clears the triggers whose lifetime ends within this update. Lifetimes wait during hit-stop.
    void ageTriggers(Entity entity, TriggerClocks& clocks) {
        Animator* animator = binder.animators.find(entity);
        if (animator && !animator->enabled) return;
        const bool bound = animator && animator->internal.controller == animator->controller;
        const Params params = bound ? binder.bind(entity, *animator).params : Params{};
        const Time span = context.spans.of(entity) - player.heldFor(entity);
        const bool ages = params.floats && (span > Time{} || context.spans.whole() == Time{});
        for (std::uint64_t rest = ages ? clocks.timed : 0; rest != 0; rest &= rest - 1) {
            const auto trigger = static_cast<std::uint32_t>(std::countr_zero(rest));
            const Time left = Time::fromUnits(clocks.left[trigger]) - span;
            params.setFlag(trigger, params.flag(trigger) && left > Time{});
            clocks.set(trigger, params.flag(trigger) ? std::optional{left} : std::nullopt);
        }
        if (!animator || clocks.timed == 0) binder.clocks.remove(entity);
    }

    void wake(Entity entity) override {
        if (Animator* animator = binder.animators.findNear(entity, flipbooks.guess)) animator->cursor.awake = true;
    }

    bool wouldLeave(Entity entity) override {
        Animator* animator = binder.animators.find(entity);
        if (!animator || !animator->enabled || player.loans.find(entity)) return false;
        const BoundAnimator bound = binder.bind(entity, *animator);
        if (!bound.controller || !animator->cursor.started()) return bound.controller != nullptr;
        if (bound.leaf().spine != 0 || (bound.leaf().watch & Watched) == 0) return false;
        ClipProgress progress;
        findProgress(entity, bound, progress);
        const Transition* taken = bound.controller->choose(bound.leaf(), bound.params, progress);
        return taken ? taken->hasExitTime : motionOf<AnimatorRandom>(bound.leaf()) != nullptr;
    }

    bool lend(Entity entity) override {
        Animator* animator = binder.animators.find(entity);
        if (!animator) return false;
        if (animator->cursor.entered()) animator->cursor.phase = Phase::Lent;
        animator->cursor.awake = true;
        return animator->enabled;
    }

    /// The initial state starts at once, so that the old state's clip fires nothing more.
    void reset(Entity entity) override {
        Animator* const animator = binder.animators.find(entity);
        if (!animator) return;
        const BoundAnimator old = binder.bind(entity, *animator);
        if (old.controller && animator->enabled && animator->cursor.entered())
            tell(entity, StateChangeKind::Exit, old.leaf());
        binder.forget(entity, *animator);
        if (old.controller) setState(entity, binder.bind(entity, *animator), old.controller->initial);
    }

    void restored() override { binder.takeUpRecords(); }
    void prepareFile(SavedState& saved) override { binder.prepareFile(saved); }

    std::array<std::size_t, blockSize> awake_{};
    ClipRequest blank_; ///< To copy from, since g++ would clear a request with an instruction that is slow to start.
};

} // namespace kineo::detail
