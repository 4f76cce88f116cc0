// Random operations on tweens that add up, take over, reverse, seek, repeat, spring and follow paths.
#pragma once

#include "tween_operations.hpp"

namespace kineo::test::arena {

inline TweenOptions composingOptions(const Cast& cast, const Rolls& rolls) {
    TweenOptions options = optionsOf(rolls);
    options.loop = static_cast<LoopMode>(rolls.b % 5);
    options.overlap = static_cast<Overlap>(rolls.a / 12 % 3);
    if (cast.uses(Scene) && rolls.b % 4 == 0) options.group = rolls.pick(groupNames);
    return options;
}

inline TweenHandle makeComposition(Cast& cast, const Rolls& rolls) {
    auto& tweens = cast.anim.tweens;
    const TestEntity actor = cast.actor(rolls.slot);
    const TweenOptions options = composingOptions(cast, rolls);
    Rolls first = rolls, second = rolls;
    first.kind = rolls.a % 12;
    second.kind = rolls.b % 12;
    second.time = rolls.time * 0.5;
    if (rolls.kind == 0) return makeTween(cast, first, options);
    if (rolls.kind == 1) return tweens.to(actor, TweenTarget::RotationZ, current, shortest(rolls.number * 99), 0.3);
    if (rolls.kind == 2) {
        const Path path = Path::through({{0, 0}, {31, rolls.number * 9}, {-7, 40}});
        return tweens.along(actor, path, rolls.time, options, {.face = rolls.a % 2 == 0});
    }
    if (rolls.kind == 3 && !cast.uses(NoClosures))
        return tweens.sequence({factoryOf(cast, first), factoryOf(cast, second)});
    if (rolls.kind == 5) {
        second.slot ^= 1;
        second = claimActor(cast, second);
    }
    const TweenHandle one = makeTween(cast, first, options), other = makeTween(cast, second);
    return rolls.kind == 5 ? tweens.stagger({one, other}, 70ms) : one.then(other);
}

inline void startComposition(Cast& cast, const Rolls& rolls) {
    cast.anim.tweens.handle(cast.roster().kept[rolls.slot]).cancel();
    const TweenHandle made = makeComposition(cast, rolls);
    cast.roster().kept[rolls.slot] = made.id();
    if (rolls.b % 7 < 4) made.keep();
    if (rolls.a % 5 < 2 && rolls.time > Time{20ms})
        made.repeat(rolls.b % 3, rolls.a % 2 ? LoopMode::Yoyo : LoopMode::Restart);
    made.notify("arrived");
    if (!cast.uses(NoClosures)) made.onRewind([&cast] { cast.hear("rewound", cast.stage); });
}

inline void actOnCompositions(Cast& cast, const Rolls& rolls) {
    auto& tweens = cast.anim.tweens;
    const TweenHandle kept = tweens.handle(cast.roster().kept[rolls.slot]);
    const SpringOptions spring{.period = rolls.time + Time{30ms}, .damping = static_cast<float>(1 + rolls.b % 4) / 2};
    const auto claimed = [&] { return cast.actor(claimActor(cast, rolls).slot); };
    switch (rolls.kind) {
    case 6:
        rolls.a % 2 == 0 ? tweens.spring(claimed(), TweenTarget::PositionX, rolls.number * 30, spring)
                         : tweens.spring(claimed(), &Transform::scale, Vec2{rolls.number, 1}, spring);
        break;
    case 7: kept.seek(rolls.time); break;
    case 8: kept.playBackward(); break;
    case 9: kept.playForward(); break;
    case 10: rolls.a % 2 == 0 ? kept.pause() : kept.setSpeed(0.3f + static_cast<float>(rolls.b % 3)); break;
    case 11: return kept.finish();
    default: startComposition(cast, claimActor(cast, rolls));
    }
}

} // namespace kineo::test::arena
