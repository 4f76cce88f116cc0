// All the systems on shared entities, under handlers that create, destroy, replay and throw.
#include "twins.hpp"

namespace kineo::test::arena {
namespace {

void playAfterRollingBack(Arena& arena, const Step& step) {
    Dice dice{step.seed};
    if (dice.oneIn(2)) {
        Snapshot saved;
        arena.write("save");
        arena.save(saved);
        playWrongly(arena, dice);
        arena.write("restore");
        arena.anim.restore(saved);
    }
    playPlainly(arena, step);
}

void playInSlices(Arena& arena, const Step& step) {
    playPlainly(arena, {step.operation, step.reload});
    if (!step.dt) return;
    Dice dice{step.seed};
    Time left = *step.dt;
    for (int cuts = dice.below(4); cuts > 0; --cuts) {
        const Time slice = Time::fromUnits(dice.oneIn(6) ? 0 : dice.between(0, static_cast<int>(left.units())));
        arena.update(slice);
        left = left - slice;
    }
    arena.update(left);
}

void playAfterLooking(Arena& arena, const Step& step) {
    playPlainly(arena, {step.operation, step.reload});
    arena.outputs();
    arena.checksum();
    for (const TestEntity actor : arena.roster().actors) {
        arena.anim.animators.currentState(actor);
        arena.anim.animators.progress(actor);
        arena.anim.animators.pendingTriggers(actor);
        arena.anim.machines.currentState(actor);
    }
    arena.anim.scene.beginTick();
    if (step.dt) arena.update(*step.dt);
}

TEST_CASE("In random play, a rollback leaves no trace", "[twins]") {
    checkTwin({.features = Everything | HandlersThrow | FactoriesThrow, .play = playAfterRollingBack});
}

TEST_CASE("In random play, a handler's exception reaches the game and changes nothing else", "[twins]") {
    checkTwin({.ownFeatures = HandlersThrow});
}

TEST_CASE("In random play, the slicing of time does not matter", "[twins]") {
    checkTwin({.features = Everything | Sliceable | NoReactions, .play = playInSlices, .sameChecksum = false});
}

TEST_CASE("In random play, twice the time at half the speed gives the same", "[twins]") {
    checkTwin({.features = Everything & ~Scene, .ownFeatures = HalfSpeed, .sameChecksum = false});
}

TEST_CASE("In random play, asking about the state does not change it", "[twins]") {
    checkTwin({.play = playAfterLooking});
}

TEST_CASE("The arena's assets are all accepted", "[twins]") {
    Arena arena;
    for (int variant = 0; variant < 12; ++variant) {
        for (int kind = 0; kind < Arena::assetCount; ++kind) arena.registerAsset(kind, variant);
    }
    CHECK(arena.errors == 0);
}

TEST_CASE("A twin that does differ is found out, in a few steps", "[twins]") {
    const auto dropFreezes = [](Arena& arena, const Step& step) {
        if (!step.operation || step.operation->group != 4 || step.operation->kind != 8) return playPlainly(arena, step);
        if (step.dt) arena.update(*step.dt);
    };
    const std::string fault = searchForFault({.play = dropFreezes});
    CHECK((fault.find("scene 8") != std::string::npos && fault.size() < 2'000));
}

} // namespace
} // namespace kineo::test::arena
