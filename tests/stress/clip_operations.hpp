// Random operations on clips, animators, timelines, state machines and the scene.
#pragma once

#include "cast.hpp"

namespace kineo::test::arena {

/// Whether an operation of `actOnClips` could compete with an animator, a handler or a trigger's lifetime.
inline bool contends(Cast& cast, const Rolls& rolls) {
    const bool animated = cast.registry.get<Animator>(cast.actor(rolls.slot)).enabled;
    switch (rolls.kind) {
    case 4: return rolls.slot < 4;
    case 8:
    case 9: return false;
    case 10: return rolls.slot >= 4 && rolls.b % 2 == 0;
    case 11: return cast.depth > 0 || !animated;
    default: return cast.depth > 0 || animated;
    }
}

inline void actOnClips(Cast& cast, const Rolls& rolls) {
    auto& anim = cast.anim;
    const TestEntity actor = cast.actor(rolls.slot);
    SpriteAnimator& animator = cast.registry.get<SpriteAnimator>(actor);
    if (!cast.uses(Contention) && contends(cast, rolls)) return;
    switch (rolls.kind) {
    case 0: return anim.sprites.play(actor, rolls.pick(clipNames), {.speed = rolls.number, .loop = rolls.b % 3 != 0});
    case 1: return anim.sprites.restart(actor);
    case 2: return anim.sprites.gotoFrame(actor, rolls.a % 3, rolls.b % 4 != 0);
    case 3: return anim.sprites.gotoLabel(actor, "middle");
    case 4: return anim.sprites.freeze(actor, rolls.time);
    case 5: animator.clip = rolls.pick(clipNames); break;
    case 6: animator.speed = rolls.number; break;
    case 7: animator.enabled = rolls.a % 5 != 0; break;
    case 8:
        return rolls.b % 4 == 0 ? cast.respawn(rolls.slot, rolls.a)
                                : anim.animators.setBool(actor, "free", rolls.a % 2 == 0);
    case 9: return anim.animators.setFloat(actor, rolls.a % 2 == 0 ? "x" : "y", rolls.b % 4 == 0 ? 0 : rolls.number);
    case 10:
        return anim.animators.setTrigger(actor, rolls.a % 4 == 0 ? "hit" : "jab",
                                         rolls.b % 2 == 0 ? std::optional{rolls.time} : std::nullopt);
    default: return anim.animators.setState(actor, rolls.pick(statePaths));
    }
}

inline void actOnScripts(Cast& cast, const Rolls& rolls) {
    auto& anim = cast.anim;
    const TestEntity actor = cast.actor(rolls.slot);
    switch (rolls.kind) {
    case 0: return anim.timelines.play(actor, rolls.pick(timelineNames));
    case 1: return anim.timelines.pause(actor);
    case 2: return anim.timelines.stop(actor);
    case 3: return anim.timelines.setTime(actor, rolls.time);
    case 4: return anim.timelines.skipToEnd(actor);
    case 5: cast.registry.get<TimelinePlayer>(actor).speed = rolls.number; break;
    case 6: return anim.machines.setTrigger(actor, "go");
    case 7: return anim.machines.setValue(actor, "mood", rolls.number);
    case 8: cast.registry.get<Sprite>(actor).flipX = rolls.a % 2 == 0; break;
    default: return actOnClips(cast, {rolls.group, rolls.kind, rolls.slot, rolls.b, rolls.a, rolls.number, rolls.time});
    }
}

/// In a sliceable match no two locked tracks compete: half of the actors play cutscenes, each with its own partner.
inline void actOnCutscenes(Cast& cast, const Rolls& rolls) {
    auto& anim = cast.anim;
    const TestEntity actor = cast.actor(rolls.slot);
    TimelinePlayer& player = cast.registry.get<TimelinePlayer>(actor);
    if (cast.uses(Sliceable) && rolls.slot >= actorCount / 2) return;
    const std::size_t partner = cast.uses(Sliceable) ? rolls.slot + actorCount / 2 : rolls.otherSlot();
    switch (rolls.kind) {
    case 0:
    case 1: return anim.timelines.play(actor, rolls.pick(cutsceneNames));
    case 2:
    case 3: return anim.timelines.play(actor);
    case 4: return anim.timelines.bind(actor, "partner", cast.actor(partner));
    case 5: return anim.timelines.setTime(actor, rolls.time, Cues::Fire);
    case 6: return anim.timelines.skipToEnd(actor, Cues::Fire);
    case 7: return anim.sprites.setTime(actor, rolls.time, rolls.a % 2 == 0 ? Cues::Fire : Cues::Skip);
    case 8: return rolls.a % 2 == 0 ? anim.sprites.playBackward(actor) : anim.sprites.playForward(actor);
    case 9: player.enabled = rolls.a % 4 != 0; break;
    case 10: player = {.timeline = rolls.pick(cutsceneNames), .playing = rolls.b % 3 != 0}; break;
    default: cast.put(actor, SpriteAnimator{.clip = rolls.pick(clipNames)});
    }
}

inline constexpr const char* groupNames[] = {"", "world", "effects"};

/// A direct `Parent` may close a cycle, which `attach` refuses.
inline void actOnScene(Cast& cast, const Rolls& rolls) {
    constexpr float scales[] = {0, 0.25f, 0.7f, 1, 1, 1.3f, 1.1f};
    auto& anim = cast.anim;
    const TestEntity actor = cast.actor(rolls.slot), other = cast.actor(rolls.otherSlot());
    const BasicParent<TestEntity> link{
        other, rolls.a % 3 == 0 ? Name{"hand"} : Name{}, {rolls.a % 5 != 0, rolls.a % 7 != 0, rolls.a % 11 != 0}};
    switch (rolls.kind) {
    case 0: return cast.put(actor, link);
    case 1: anim.scene.attach(actor, link); break;
    case 2:
    case 3: return anim.scene.detach(actor);
    case 4: return cast.remove<BasicParent<TestEntity>>(actor);
    case 5: return cast.put(actor, TimeScale{.scale = rolls.pick(scales), .group = groupNames[rolls.b % 3]});
    case 6: return cast.remove<TimeScale>(actor);
    case 7: return anim.time.setScale(groupNames[rolls.b % 3], rolls.pick(scales));
    case 8: return anim.time.freeze(actor, Time::fromUnits(rolls.time.units() / 3));
    case 9:
        if (!cast.uses(Sliceable) || rolls.slot % 4 == 0) cast.put(actor, RootMotion{.apply = rolls.a % 4 != 0});
        break;
    case 10: return cast.remove<RootMotion>(actor);
    default: cast.put(actor, Transform{.position = {rolls.number, 7, 0}, .rotation = static_cast<float>(rolls.a)});
    }
}

} // namespace kineo::test::arena
