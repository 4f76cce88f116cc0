#pragma once

#include <kineo/animator/detail/controller_binder.hpp>
#include <kineo/sprite/detail/flipbook_motion.hpp>
#include <kineo/sprite/detail/spine_motion.hpp>

#include <cstddef>
#include <memory>

namespace kineo::detail {

/// The index of the stop that a leaf with stops plays now. A directional blend keeps its last direction on a tie.
template <class Target> std::size_t currentStop(const BoundAnimator<Target>& bound) {
    const CompiledController::Leaf& leaf = bound.leaf();
    const float* const floats = bound.params.floats;
    if (const auto* blend = motionOf<AnimatorBlend1D>(leaf))
        return static_cast<std::size_t>(selectBlendClip(*blend, floats[leaf.slotX]) - blend->thresholds.data());
    const auto* blend = motionOf<AnimatorDirectionalBlend>(leaf);
    if (blend == nullptr) return 0;
    const float* const facing = floats + bound.controller->facingSlot;
    const AnimatorDirection* last = selectDirectionClip(*blend, {facing[0], facing[1]});
    const AnimatorDirection* chosen = selectDirectionClip(*blend, {floats[leaf.slotX], floats[leaf.slotY]}, last);
    return static_cast<std::size_t>(chosen - blend->directions.data());
}

/// The part of a `MotionRequest` that depends on how a state was reached.
struct MotionStart {
    bool restart = true, announce = true;
    Time fade{};
};

/// Turns the state of an animator into requests to the motion that plays it. Hold a `Pass`.
template <class AnyRegistry, class Target> class StateMotions {
    using Entity = EntityOf<AnyRegistry>;
    using Leaf = CompiledController::Leaf;

public:
    explicit StateMotions(Context<AnyRegistry>& context)
        : links{context.template share<MotionLinks<AnyRegistry, Target>>()},
          flipbooks{context.template share<FlipbookMotion<AnyRegistry, Target>>()}, spine{context} {}

    const std::shared_ptr<MotionLinks<AnyRegistry, Target>> links;
    const std::shared_ptr<FlipbookMotion<AnyRegistry, Target>> flipbooks;
    SpineMotion<AnyRegistry> spine;

    /// What plays the entity's clips: its skeleton if it has one, or else a flipbook.
    Motion<Entity>& of(Entity entity) const {
        Motion<Entity>* skeleton = links->skeletonOf(entity);
        return skeleton ? *skeleton : *flipbooks;
    }

    KINEO_DETAIL_INLINE MotionProgress progress(Entity entity, const Leaf& leaf) {
        if (leaf.spine) return spine.progress(entity, leaf.watch);
        Motion<Entity>* skeleton = links->skeletonOf(entity);
        return skeleton ? skeleton->progress(entity, leaf.watch) : flipbooks->progress(entity, leaf.watch);
    }

    /// Plays what the leaf picks now.
    KINEO_DETAIL_INLINE void play(Entity entity, const BoundAnimator<Target>& bound, MotionStart start) {
        const Leaf& leaf = bound.leaf();
        if (leaf.stops.empty()) return;
        const std::size_t index = motionOf<AnimatorClip>(leaf) ? 0 : currentStop(bound);
        if (Motion<Entity>* skeleton = links->skeletonOf(entity)) {
            MotionRequest request = requestFor(leaf, index, start);
            addMix(bound, index, request);
            skeleton->play(entity, request);
        } else {
            flipbooks->play(entity, requestFor(leaf, index, start));
        }
        if (const auto* blend = motionOf<AnimatorDirectionalBlend>(leaf)) face(entity, bound, blend->directions[index]);
    }

private:
    KINEO_DETAIL_INLINE static MotionRequest requestFor(const Leaf& leaf, std::size_t index, MotionStart start) {
        const CompiledController::Stop& stop = leaf.stops[index];
        return {.clip = stop.clip,
                .speed = stop.speed,
                .loop = stop.loop,
                .restart = start.restart,
                .keepPhase = leaf.keepPhase,
                .announce = start.announce,
                .fade = start.fade,
                .watch = leaf.watch,
                .clipHint = &stop.clipHint};
    }

    /// Names the next stop up of a 1D blend, and how near to it the parameter is. Clips that mix stay in phase.
    static void addMix(const BoundAnimator<Target>& bound, std::size_t index, MotionRequest& request) {
        const auto* blend = motionOf<AnimatorBlend1D>(bound.leaf());
        if (blend == nullptr) return;
        request.keepPhase = true;
        const float value = bound.params.floats[bound.leaf().slotX], low = blend->thresholds[index].value;
        const AnimatorBlendThreshold* above = nullptr;
        for (const AnimatorBlendThreshold& stop : blend->thresholds) {
            if (stop.value > low && (!above || stop.value <= above->value)) above = &stop;
        }
        if (above == nullptr || value <= low) return;
        const CompiledController::Stop& next =
            bound.leaf().stops[static_cast<std::size_t>(above - blend->thresholds.data())];
        request.mixClip = next.clip;
        request.mixSpeed = next.speed;
        request.mix = static_cast<float>((double{value} - low) / (double{above->value} - low));
    }

    /// Remembers the direction for when the parameters are zero, and mirrors the sprite if the blend does that.
    void face(Entity entity, const BoundAnimator<Target>& bound, const AnimatorDirection& chosen) {
        float* const floats = bound.params.floats;
        if (floats[bound.leaf().slotX] != 0 || floats[bound.leaf().slotY] != 0) {
            floats[bound.controller->facingSlot] = chosen.direction.x;
            floats[bound.controller->facingSlot + 1] = chosen.direction.y;
        }
        if (bound.leaf().mirrors) flipbooks->mirror(entity, chosen.flipX);
    }
};

} // namespace kineo::detail
