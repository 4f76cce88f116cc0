// What time groups and time scales add to an update of clips and tweens.
#include "crowd.hpp"

namespace kineo::crowd {
namespace {

enum class Scaling { None, Group, EveryEntity };

/// Each entity plays a clip and a tween.
template <Scaling Kind> void scaledCrowd(benchmark::State& state) {
    Crowd<Registry> crowd{state.range(0)};
    for (const Entity entity : crowd.entities) {
        const SpriteAnimator animator{.clip = clipName(crowd.dice.below(clipCount)), .speed = crowd.randomSpeed()};
        crowd.registry.emplace<SpriteAnimator>(entity, animator);
        crowd.anim.tweens.to(entity, TweenTarget::PositionX, 0, 1000, 4000.0, {.easing = EasingType::EaseOutQuad});
        if (Kind == Scaling::EveryEntity) crowd.registry.emplace<TimeScale>(entity, TimeScale{crowd.randomSpeed()});
    }
    if (Kind == Scaling::Group) crowd.anim.time.setScale(0.99f); // near 1, so that frames change as often
    measure(state, [&] { crowd.anim.update(tick); });
}

BENCHMARK(scaledCrowd<Scaling::None>)->Name("time/plain")->Arg(10'000)->Arg(100'000);
BENCHMARK(scaledCrowd<Scaling::Group>)->Name("time/group")->Arg(10'000)->Arg(100'000);
BENCHMARK(scaledCrowd<Scaling::EveryEntity>)->Name("time/everyEntity")->Arg(10'000)->Arg(100'000);

} // namespace
} // namespace kineo::crowd
