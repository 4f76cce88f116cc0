// Random operations on costumes, followers, variation and the order of drawing, and entities that come and go.
#pragma once

#include "clip_operations.hpp"

namespace kineo::test::arena {

/// How many entities a clone would make. It stops counting a few levels down, since parents may form a cycle.
inline std::size_t familySize(Cast& cast, TestEntity entity, int depth = 0) {
    std::size_t size = 1;
    for (const TestEntity child : cast.anim.scene.children(entity))
        size += depth < 3 ? familySize(cast, child, depth + 1) : 9;
    return size;
}

/// The copy takes another actor's slot. In a sliceable match it could compete with its original for a partner.
inline void cloneActor(Cast& cast, const Rolls& rolls) {
    if (cast.uses(Sliceable) || familySize(cast, cast.actor(rolls.slot)) > 3) return;
    const TestEntity copy = cast.anim.clone<Gauge>(cast.actor(rolls.slot));
    cast.registry.destroy(std::exchange(cast.roster().actors[rolls.otherSlot()], copy));
}

inline void actOnCrowds(Cast& cast, const Rolls& rolls) {
    constexpr const char *costumes[] = {"imp", "imp", "ghost", ""}, *materials[] = {"red", "green", "blue"};
    auto& anim = cast.anim;
    const TestEntity actor = cast.actor(rolls.slot);
    const auto toggle = [&]<class T>(const T& component) {
        rolls.b % 3 == 0 ? cast.remove<T>(actor) : cast.put(actor, component);
    };
    switch (rolls.kind) {
    case 0:
    case 1: return toggle(Costume{rolls.pick(costumes)});
    case 2:
        return rolls.a % 2 == 0 ? cast.remove<ClipFollower>(actor)
                                : cast.put(actor, ClipFollower{cast.actor(rolls.otherSlot())});
    case 3: return rolls.a % 2 == 0 ? toggle(SortGroup{}) : toggle(SortByY{rolls.number});
    case 4: return toggle(Material{rolls.pick(materials)});
    case 5: cast.put(anim.spawn(rolls.pick(clipNames), {rolls.number, 3}), Material{"spark"}); break;
    case 6: return cloneActor(cast, rolls);
    case 7: return anim.reset(actor);
    case 8: return anim.time.unfreeze(actor);
    case 9: return anim.animators.setSeed(actor, static_cast<std::uint64_t>(rolls.a));
    default: return anim.animators.setState(actor, "fidget");
    }
}

} // namespace kineo::test::arena
