#include "bout.hpp"

#include "catfight/logic/ghosts.hpp"

namespace catfight::test {
namespace {

/// Bot against bot, as in the attract mode.
struct Exhibition {
    Match match{art(), 1};
    Effects effects{art()};
    Bot player{0, 2};

    Exhibition() {
        match.local.fight.anim.onError([](const Error& error) { FAIL_CHECK(error.message); });
    }

    void play(int count, int latency) {
        match.setLatency(latency);
        for (int tick = 0; tick < count; ++tick) {
            match.tick(player.next(match.remote));
            effects.tick(match.local.ledger);
        }
    }
};

TEST_CASE("Any latency ends in the same checksum, and the same effects, as none") {
    constexpr int length = 600;
    Exhibition direct;
    direct.play(length + 1, 0);
    CHECK(direct.match.local.stats().rollbacks == 0);
    CHECK(direct.effects.withdrawn == 0);

    for (const int latency : {1, 2, 6, 11, Netplay::maxLatency}) {
        CAPTURE(latency);
        Exhibition late;
        late.play(length, latency);
        CHECK(late.match.local.stats().confirmedTicks == length - latency);
        CHECK(late.match.local.stats().rollbacks > 20);
        CHECK(late.match.local.stats().replayedTicks == late.match.local.stats().rollbacks * latency);
        late.play(1, 0); // lets the last packets in
        CHECK(late.match.local.fight.checksum() == direct.match.local.fight.checksum());
        CHECK(late.match.local.stats().desyncs == 0);
        CHECK(late.effects.started - late.effects.withdrawn == direct.effects.started);
        if (latency > 2) CHECK(late.effects.withdrawn > 0);
    }
}

TEST_CASE("Whole rounds stay in sync while the latency jumps about") {
    Exhibition game;
    for (int spell = 0; spell < 100; ++spell) game.play(25, spell * 7 % 20 - 2);
    CHECK(game.match.remote.round().number > 1);
    CHECK(game.match.local.stats().desyncs == 0);
    CHECK(game.match.local.ledger.size() < 20);
}

TEST_CASE("State that differs between the machines shows as a desync") {
    Exhibition game;
    game.play(100, 4);
    ++game.match.remote.cat(0).wins;
    game.play(10, 4);
    CHECK(game.match.local.stats().desyncs == 6);
}

TEST_CASE("A ghost stays for a moment where a rollback found a cat to be wrong") {
    Netplay netplay{art()};
    Ghosts ghosts;
    const auto play = [&](int count, bool packetsArrive) {
        for (int tick = 0; tick < count; ++tick) {
            if (packetsArrive) netplay.receive({});
            netplay.advance({});
            ghosts.tick(netplay);
        }
    };
    play(Fight::readyTicks + 10, true);
    play(4, false);
    CHECK(ghosts.opacity(1) == 0);

    const float guessed = netplay.fight.position(1).x;
    for (int late = 0; late < 4; ++late) netplay.receive({.input = {.walk = -1}});
    play(1, true);
    CHECK(netplay.fight.position(1).x < guessed);
    CHECK((ghosts.position(1).x == guessed && ghosts.opacity(1) == 1 && ghosts.opacity(0) == 0));
    play(Ghosts::lifeTicks, true);
    CHECK(ghosts.opacity(1) == 0);
}

TEST_CASE("A fight passes the sync test") {
    Fight recorded{art()}, replayed{art()};
    Bot first{0, 3}, second{1, 4};
    std::vector<Inputs> script;
    while (recorded.round().number == 1 && script.size() < 5000) {
        script.push_back({first.next(recorded), second.next(recorded)});
        recorded.step(script.back());
    }
    REQUIRE(recorded.round().number == 2);

    const auto step = [&](int tick) { replayed.step(script.at(static_cast<std::size_t>(tick))); };
    CHECK(!syncTest<Cat, Toy, Round>(replayed.anim, static_cast<int>(script.size()), step, 3));
    CHECK(replayed.checksum() == recorded.checksum());
}

} // namespace
} // namespace catfight::test
