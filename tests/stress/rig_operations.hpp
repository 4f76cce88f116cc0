// Random operations on skeletons.
#pragma once

#include "clip_operations.hpp"

namespace kineo::test::arena {

inline void actOnRigs(Cast& cast, const Rolls& rolls) {
    auto& skeletons = cast.skeletons;
    const TestEntity actor = cast.actor(rolls.slot);
    Skeleton* skeleton = cast.find<Skeleton>(actor);
    if (skeleton == nullptr) {
        if (rolls.kind < 4) cast.put(actor, Skeleton{.rig = "archer", .clip = rolls.pick(clipNames)});
        return;
    }
    const int layer = rolls.b % 3;
    const Time fade = rolls.b % 4 == 0 ? Time{} : rolls.time;
    const float weight = static_cast<float>(rolls.a % 11) / 10;
    switch (rolls.kind) {
    case 0: return skeletons.play(actor, rolls.pick(clipNames), {.fade = fade});
    case 1:
        return skeletons.play(actor, rolls.pick(clipNames),
                              {fade, layer, weight, rolls.b % 5 == 0 ? Name{"arm"} : Name{}, rolls.number});
    case 2: return skeletons.restart(actor, rolls.pick(clipNames), {.fade = fade, .loop = rolls.b % 5 != 0});
    case 3: return rolls.a % 3 == 0 ? skeletons.pause(actor, layer) : skeletons.clearLayer(actor, layer, fade);
    case 4: return skeletons.setTime(actor, rolls.time, rolls.a % 2 == 0 ? Cues::Fire : Cues::Skip, layer);
    case 5:
        if (rolls.b % 2 == 0) return skeletons.clearOverride(actor, "arm");
        return skeletons.overrideBone(actor, "arm", {.rotation = rolls.number * 50, .weight = weight});
    case 6:
        if (rolls.b % 2 == 0) return skeletons.clearIkTarget(actor, "reach");
        return skeletons.setIkTarget(actor, "reach", {rolls.number * 10, 13}, weight);
    case 7:
        return rolls.b % 2 == 0 ? skeletons.clearPicture(actor, "blade") : skeletons.setPicture(actor, "blade", "axe");
    case 8: skeleton->clip = rolls.pick(clipNames); break;
    case 9: skeleton->speed = rolls.number; break;
    case 10:
        skeleton->enabled = rolls.a % 5 != 0;
        skeleton->skin = rolls.b % 2 == 0 ? Name{"gold"} : Name{};
        break;
    default: cast.remove<Skeleton>(actor);
    }
}

inline void actOnLivelyRigs(Cast& cast, const Rolls& rolls) {
    const TestEntity actor = cast.actor(rolls.slot);
    if (!cast.find<Skeleton>(actor)) return cast.put(actor, Skeleton{.rig = "archer", .clip = rolls.pick(clipNames)});
    if (rolls.kind < 4) {
        const float weight = static_cast<float>(rolls.a % 11) / 10;
        cast.skeletons.play(
            actor, rolls.pick(clipNames),
            {.fade = rolls.time, .layer = 1 + rolls.b % 2, .weight = weight, .additive = rolls.kind != 0});
    } else if (rolls.kind < 11) {
        cast.registry.get<Transform>(actor).position.x += rolls.number * 8;
        if (rolls.kind == 4) cast.anim.scene.snap(actor);
    } else if (cast.uses(Scene)) {
        cast.put(cast.actor(rolls.otherSlot()), BasicParent<TestEntity>{actor, "hand", {}, "sleeve"});
    }
}

} // namespace kineo::test::arena
