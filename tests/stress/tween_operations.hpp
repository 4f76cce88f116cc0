// Random operations on tweens.
#pragma once

#include "clip_operations.hpp"

namespace kineo::test::arena {

/// The same operation on an actor that may be tweened. In a sliceable match those are the actors that neither a
/// timeline nor root motion moves, and their other tweens are cancelled.
inline Rolls claimActor(Cast& cast, Rolls rolls) {
    if (!cast.uses(Sliceable)) return rolls;
    rolls.slot |= 2;
    cast.anim.tweens.cancelAll(cast.actor(rolls.slot));
    cast.anim.tweens.handle(cast.roster().tweens[rolls.slot]).cancel(); // a sequence may be waiting in a delay
    cast.anim.tweens.handle(cast.roster().kept[rolls.slot]).cancel();
    return rolls;
}

inline TweenOptions optionsOf(const Rolls& rolls) {
    return {.easing = static_cast<EasingType>(rolls.a % (static_cast<int>(EasingType::CubicBezier) + 1)),
            .speed = rolls.b % 5 == 0 ? 1.3f : 1,
            .delay = rolls.b % 7 == 0 ? rolls.time : Time{},
            .loop = static_cast<LoopMode>(rolls.b % 3),
            .loopCount = 1 + rolls.b % 4};
}

inline TweenHandle makeTween(Cast& cast, const Rolls& rolls, const TweenOptions& options) {
    auto& tweens = cast.anim.tweens;
    const TestEntity actor = cast.actor(rolls.slot);
    const auto target = static_cast<TweenTarget>(rolls.b % 13);
    const ShakeOptions pattern{5, static_cast<std::uint32_t>(rolls.a)};
    const bool offset = rolls.kind == 5 || rolls.kind == 6;
    switch (offset && !cast.uses(Contention) ? 0 : rolls.kind) {
    case 0: return tweens.to(actor, target, current, rolls.number, rolls.time, options);
    case 1: return tweens.to(actor, TweenTarget::PositionX, current, by(rolls.number), rolls.time, options);
    case 2:
        return tweens.to(actor, target, 0.1f, rolls.number, rolls.time)
            .bezier(static_cast<float>(rolls.a % 11) / 10, rolls.number, 0.3f, 1.1f);
    case 3: return tweens.to(actor, &Gauge::level, -rolls.a, rolls.b, rolls.time, options);
    case 4: return tweens.to(actor, &Sprite::color, current, Color{0.1f, rolls.number, 0.7f, 1}, rolls.time, options);
    case 5: return tweens.shake(actor, &Transform::position, Vec3{3.3f, rolls.number, 0}, rolls.time, pattern, options);
    case 6: return tweens.punch(actor, TweenTarget::RotationZ, 31.7f, rolls.time, pattern, options);
    case 7:
        if (cast.uses(NoClosures) || cast.uses(Sliceable)) return tweens.delay(rolls.time);
        return tweens.value(
            0, rolls.number, rolls.time, [&cast](float value) { cast.note(value); }, options);
    case 8: return tweens.delay(rolls.time);
    default: return tweens.to(actor, target, -1.7f, rolls.number, rolls.time, options);
    }
}

inline TweenHandle makeTween(Cast& cast, const Rolls& rolls) {
    return makeTween(cast, rolls, optionsOf(rolls));
}

inline TweenFactory factoryOf(Cast& cast, const Rolls& rolls) {
    return [&cast, rolls] {
        cast.throwIf(cast.uses(FactoriesThrow) && (rolls.a + rolls.kind) % 5 == 0);
        return makeTween(cast, rolls);
    };
}

inline void startTween(Cast& cast, const Rolls& wanted) {
    auto& tweens = cast.anim.tweens;
    const Rolls rolls = claimActor(cast, wanted);
    Rolls next = rolls;
    next.kind = rolls.a % 12;
    TweenHandle tween;
    if (rolls.b % 6 == 0 && !cast.uses(NoClosures)) {
        tween = tweens.sequence({factoryOf(cast, rolls), factoryOf(cast, next)});
    } else {
        tween = makeTween(cast, rolls);
        if (rolls.b % 6 == 1) tween = tween.then(makeTween(cast, next));
        if (rolls.b % 6 == 2 && !cast.uses(Sliceable)) tween = tweens.parallel({tween, makeTween(cast, next)});
    }
    if (rolls.a % 3 == 0 && !cast.uses(NoClosures)) tween.onComplete([&cast] { cast.hear("completed", cast.stage); });
    if (rolls.a % 17 == 0 && cast.uses(FactoriesThrow)) {
        tween.curve([&cast](float time) {
            cast.throwIf(time > 0.4f && time < 0.6f);
            return time * time;
        });
    }
    tweens.handle(std::exchange(cast.roster().tweens[rolls.slot], tween.id())).resume(); // none stays paused for good
}

inline void actOnTweens(Cast& cast, const Rolls& rolls) {
    const TweenHandle tween = cast.anim.tweens.handle(cast.roster().tweens[rolls.slot]);
    const auto claimed = [&] { return cast.actor(claimActor(cast, rolls).slot); };
    switch (rolls.kind) {
    case 0: tween.pause(); break;
    case 1: return tween.cancel();
    case 2: return tween.finish();
    case 3: tween.setSpeed(0.3f + static_cast<float>(rolls.a % 3)); break;
    case 4: return cast.anim.tweens.cancelAll(cast.actor(rolls.slot));
    case 5: return cast.put(claimed(), Tween{TweenTarget::ScaleX, 1, rolls.number, rolls.time, optionsOf(rolls)});
    case 6:
        return cast.put(claimed(), BasicTween<Vec2>{&Transform::scale, current, Vec2{rolls.number, 2}, rolls.time,
                                                    optionsOf(rolls)});
    default: tween.resume();
    }
}

} // namespace kineo::test::arena
