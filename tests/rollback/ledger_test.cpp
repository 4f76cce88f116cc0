#include "support/world.hpp"

namespace kineo::test {
namespace {

/// A move that starts on tick 101 and swings on tick 103.
struct LedgerWorld : World {
    EventLedger<std::string> ledger;
    TestEntity hero = spawn(SpriteAnimator{.clip = "move", .loop = false});
    int fired = 0;

    LedgerWorld() {
        SpriteAnimClip move = rowClip("move", 10, ticks(1));
        move.events = {{3, "swing"}};
        anim.sprites.registerClip(move);
        anim.sprites.onEvent(hero, [this](const SpriteAnimEvent& event) {
            ++fired;
            ledger.record(event.name);
        });
    }

    std::string playTo106(int interruptedOn) {
        for (int now = 101; now <= 106; ++now) {
            ledger.beginTick(now);
            if (now == interruptedOn) anim.sprites.stop(hero);
            tick();
        }
        return flush();
    }

    std::string flush() {
        std::string changes;
        ledger.flush([&](std::int64_t when, const std::string& name) { changes += '+' + name + std::to_string(when); },
                     [&](std::int64_t when, const std::string& name) { changes += '-' + name + std::to_string(when); });
        return changes;
    }
};

TEST_CASE("Listeners fire again on a replay, and the ledger reports each event once") {
    LedgerWorld world;
    Snapshot saved;
    world.anim.save(saved);
    CHECK(world.playTo106(0) == "+swing103");
    world.anim.restore(saved);
    CHECK(world.playTo106(0).empty());
    CHECK(world.fired == 2);
    world.anim.restore(saved);
    CHECK(world.playTo106(102) == "-swing103");
    world.anim.restore(saved);
    CHECK(world.playTo106(0) == "+swing103");
}

TEST_CASE("The ledger counts equal events, and says nothing of one undone before it was reported") {
    LedgerWorld world;
    const auto run = [&](int count) {
        world.ledger.beginTick(5);
        for (int i = 0; i < count; ++i) world.ledger.record("hit");
    };
    run(3);
    run(2);
    CHECK(world.flush() == "+hit5+hit5");
    run(1);
    world.ledger.confirm(5);
    CHECK(world.flush() == "-hit5");
    CHECK(world.ledger.size() == 0);
}

TEST_CASE("The ledger forgets confirmed ticks, but not before it has reported them") {
    LedgerWorld world;
    std::size_t most = 0;
    int reports = 0;
    for (int now = 0; now < 1000; ++now) {
        world.ledger.beginTick(now);
        world.ledger.record("step");
        world.ledger.confirm(now % 100 == 0 ? now : now - 8);
        reports += world.flush() == "+step" + std::to_string(now);
        most = std::max<std::size_t>(most, world.ledger.size());
    }
    CHECK((reports == 1000 && most == 8));
}

TEST_CASE("The ledger forgets a confirmed event as it reports it, and ignores a replay of its tick") {
    LedgerWorld world;
    world.ledger.beginTick(5);
    world.ledger.record("hit");
    world.ledger.confirm(5);
    CHECK((world.flush() == "+hit5" && world.ledger.size() == 0));
    world.ledger.beginTick(5);
    world.ledger.record("hit");
    CHECK(world.flush().empty());
}

} // namespace
} // namespace kineo::test
