#pragma once

#include <kineo/animator/detail/compiled_controller.hpp>
#include <kineo/sprite/detail/flipbook.hpp>

#include <memory>
#include <optional>

namespace kineo::detail {

/// Turns the state of an animator into the clip of its `SpriteAnimator`. Hold a `Pass`.
template <class AnyRegistry, class Target> class MotionPlayer {
    using Controller = CompiledController;
    using Entity = EntityOf<AnyRegistry>;
    using Player = BasicSpriteAnimator<Target>;
    using Leaf = typename Controller::Leaf;

public:
    explicit MotionPlayer(Context<AnyRegistry>& context)
        : flipbook{context.template share<Flipbook<AnyRegistry, Target>>()}, context_{context} {}

    const std::shared_ptr<Flipbook<AnyRegistry, Target>> flipbook;

    /// Where the next entity's components may be in their pools. Any value is safe.
    std::size_t guess = 0;

    /// What exit times and windows test.
    struct Progress {
        bool ended = false;
        int frame = -1;
    };

    /// Also asks to be woken at the end of a lap, if the leaf has an exit time.
    Progress watch(Entity entity, const Leaf& leaf) {
        Player* player = findNear(context_.template pool<Player>(), entity, guess);
        if (player) player->internal.set(Playhead::Watched, leaf.needsExitTime);
        if (player == nullptr || !player->internal.has(Playhead::Seated) || clipWasAssigned(*player)) return {};
        return {(player->finished && !player->playing) || player->internal.has(Playhead::Lapped), player->currentFrame};
    }

    /// Plays what the leaf picks now. Unless `restart` is set, a clip that is already playing runs on. With `announce`,
    /// a new clip's first events are queued at once, not in the next update.
    KINEO_DETAIL_INLINE void play(Entity entity, const Controller& controller, const Leaf& leaf, Params values,
                                  bool restart, bool announce) {
        if (leaf.stops.empty()) return;
        const auto players = context_.template pool<Player>();
        Player* player = findNear(players, entity, guess);
        if (player == nullptr) player = &players.put(entity, {});

        const std::size_t index = motionOf<AnimatorClip>(leaf) ? 0 : pickStop(controller, leaf, values);
        const typename Controller::Stop& stop = leaf.stops[index];
        const bool switches = restart || player->clip != stop.clip;
        const CompiledClip* phased = switches && !restart && leaf.keepPhase ? flipbook->open(entity, *player) : nullptr;
        player->speed = stop.speed;
        player->loop = stop.loop;
        player->internal.set(Playhead::Watched, leaf.needsExitTime);

        const CompiledClip* clip =
            switches ? switchClip(entity, *player, stop, phased) : flipbook->open(entity, *player);
        if (clip && announce && switches && player->enabled && player->internal.has(Playhead::Entering)) {
            player->internal.set(Playhead::Entering, false);
            if (clip->frame(player->currentFrame).hasEvents)
                flipbook->notices.entered(entity, *clip, player->currentFrame);
        }
        flipbook->close(entity, *player, clip, guess);
        if (leaf.mirrors && player->enabled)
            mirror(entity, *player, clip, motionOf<AnimatorDirectionalBlend>(leaf)->directions[index].flipX);
    }

private:
    static std::size_t pickStop(const Controller& controller, const Leaf& leaf, Params values) {
        if (const auto* blend = motionOf<AnimatorBlend1D>(leaf)) {
            return static_cast<std::size_t>(selectBlendClip(*blend, values.floats[leaf.slotX]) -
                                            blend->thresholds.data());
        }
        const AnimatorDirectionalBlend& blend = *motionOf<AnimatorDirectionalBlend>(leaf);
        const Vec2 value{values.floats[leaf.slotX], values.floats[leaf.slotY]};
        float* const facing = values.floats + controller.facingSlot;
        const AnimatorDirection* chosen =
            selectDirectionClip(blend, value, selectDirectionClip(blend, {facing[0], facing[1]}));
        if (value != Vec2{}) {
            facing[0] = chosen->direction.x;
            facing[1] = chosen->direction.y;
        }
        return static_cast<std::size_t>(chosen - blend.directions.data());
    }

    /// Starts the stop's clip, or takes over the phase of `phased`.
    KINEO_DETAIL_INLINE const CompiledClip*
    switchClip(Entity entity, Player& player, const typename Controller::Stop& stop, const CompiledClip* phased) {
        player.clip = stop.clip;
        player.internal.clipHint = stop.clipHint;
        const CompiledClip* clip = flipbook->find(entity, player);
        stop.clipHint = player.internal.clipHint;
        if (clip && phased) {
            Playback<Target>{player, *clip}.keepPhaseOf(*phased);
            Playback<Target>{player, *clip}.obey();
            return clip;
        }
        Flipbook<AnyRegistry, Target>::unseat(player);
        player.playing = true;
        if (clip) Playback<Target>{player, *clip}.rewind();
        return clip;
    }

    void mirror(Entity entity, const Player& player, const CompiledClip* clip, bool flipX) {
        Target* target = context_.template pool<Target>().find(entity);
        if (target == nullptr) return;
        if (clip) {
            FramePose pose = clip->frame(player.currentFrame).pose();
            pose.flipX = flipX;
            flipbook->writer->write(*target, pose);
        } else if constexpr (SpriteLike<Target>) {
            target->flipX = flipX;
        }
    }

    Context<AnyRegistry>& context_;
};

} // namespace kineo::detail
