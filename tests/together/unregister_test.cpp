// Assets that go while entities use them.
#include "../skeleton/test_rigs.hpp"
#include "../timeline/theatre.hpp"
#include "support/dice.hpp"

#include <set>

namespace kineo::test {
namespace {

/// One entity for each kind of asset, 250 ms into it.
struct Understudies : RigWorld {
    TestEntity walker = spawn(SpriteAnimator{.clip = "cave/long walk"}), mob = spawn(Animator{.controller = "mob"}),
               door = spawn(TimelinePlayer{.timeline = "slide", .playing = true}),
               guard = spawn(StateMachineAgent{.fsm = "guard"});

    Understudies() {
        registerAll();
        skeletons.play(hero, "swing");
        anim.animators.setFloat(mob, "pace", 3);
        anim.update(0ms);
        anim.update(100ms);
        anim.update(150ms);
    }

    void registerAll() {
        anim.sprites.registerClip(rowClip("cave/long walk", 8, 100ms));
        anim.animators.registerController("mob",
                                          {.parameters = {{"pace"}},
                                           .initialState = "go",
                                           .states = {{.name = "go", .motion = AnimatorClip{"cave/long walk"}}}});
        anim.timelines.registerTimeline("slide", slide());
        anim.machines.registerMachine("guard", {"calm", {{.name = "calm", .transitions = {{"alert"}}}, {"alert"}}});
        skeletons.registerRig(armRig());
    }

    bool unregisterAll() {
        const bool results[] = {anim.sprites.unregisterClip("cave/long walk"),
                                anim.animators.unregisterController("mob"), anim.timelines.unregisterTimeline("slide"),
                                anim.machines.unregisterMachine("guard"), skeletons.unregisterRig("arm")};
        return std::ranges::count(results, true) == 5;
    }

    void checkAt350ms() {
        CHECK(cell(walker) == 3);
        CHECK(cell(mob) == 3);
        CHECK(anim.animators.getFloat(mob, "pace") == 3);
        CHECK(x(door) == Approx(35));
        CHECK(anim.machines.currentState(guard) == "alert");
        CHECK(angle("arm") == 31.5);
    }
};

TEST_CASE("The entities of an unregistered asset wait, and go on when it is back") {
    Understudies troupe;
    REQUIRE((troupe.unregisterAll() && troupe.errors.empty()));
    CHECK(!troupe.anim.sprites.getClip("cave/long walk"));
    CHECK(!troupe.skeletons.bone(troupe.hero, "arm"));
    troupe.anim.update(1s);
    troupe.anim.update(1s);
    CHECK((troupe.cell(troupe.walker) == 2 && troupe.x(troupe.door) == Approx(25)));
    CHECK(troupe.errors.size() == 5);
    CHECK(troupe.reported("unknown clip 'cave/long walk'"));
    troupe.registerAll();
    troupe.anim.update(100ms);
    troupe.checkAt350ms();
}

TEST_CASE("A snapshot restores whichever of its assets have come or gone") {
    Understudies troupe;
    Snapshot with, without;
    troupe.anim.save(with);
    troupe.anim.update(400ms);
    troupe.unregisterAll();
    troupe.anim.restore(with);
    troupe.anim.update(1s);
    CHECK((troupe.cell(troupe.walker) == 2 && !troupe.skeletons.getRig("arm")));
    troupe.anim.save(without);
    troupe.registerAll();
    for (const Snapshot* saved : {&without, &with}) {
        troupe.anim.update(300ms);
        troupe.anim.restore(*saved);
        troupe.anim.update(100ms);
        troupe.checkAt350ms();
    }
}

TEST_CASE("Unregistering what is not there changes nothing, and is reported") {
    Understudies troupe;
    const std::uint64_t before = troupe.anim.checksum();
    CHECK(!troupe.anim.timelines.unregisterTimeline("silde"));
    CHECK(!troupe.anim.sprites.unregisterClip({}));
    CHECK(troupe.errors.at(0) == "cannot unregister the unknown timeline 'silde'; did you mean 'slide'?");
    CHECK((troupe.errors.size() == 2 && troupe.anim.checksum() == before));
    CHECK((troupe.unregisterAll() && !troupe.unregisterAll() && troupe.errors.size() == 7));
}

TEST_CASE("A handler may unregister the asset whose event it hears") {
    Understudies troupe;
    std::string heard;
    troupe.skeletons.onEvent(troupe.hero, [&](const SkeletonEvent& event) {
        troupe.unregisterAll();
        heard = event.name;
    });
    troupe.anim.update(300ms);
    CHECK((heard == "hit" && !troupe.anim.timelines.getTimeline("slide")));
    troupe.anim.update(300ms);
    CHECK(troupe.x(troupe.door) == Approx(55));
}

TEST_CASE("Clips that come and go at random are found exactly while they are registered") {
    World world;
    Dice dice{3};
    std::set<int> present;
    const auto nameOf = [](int number) { return "level/clip " + std::to_string(number); };
    for (int round = 0; round < 2000; ++round) {
        const int number = dice.below(60);
        if (present.insert(number).second) {
            world.anim.sprites.registerClip(rowClip(nameOf(number), 1, 1s));
        } else {
            world.anim.sprites.unregisterClip(nameOf(number));
            present.erase(number);
        }
        int wrong = 0;
        for (int each = 0; each < 60; ++each) {
            const bool found = world.anim.sprites.getClip(nameOf(each)) != nullptr;
            wrong +=
                found == present.contains(each) && (!found || world.anim.textOf(nameOf(each)) == nameOf(each)) ? 0 : 1;
        }
        REQUIRE(wrong == 0);
    }
    CHECK(world.errors.empty());
}

} // namespace
} // namespace kineo::test
