// Work whose cost could grow faster than its size, each at several sizes, and calls that are refused.
#include "crowd.hpp"

namespace kineo::crowd {
namespace {

enum class Mistake { None, UnknownName, UnregisteredController };

template <Mistake Made, bool WithHandler> void setFloatOnEach(benchmark::State& state) {
    Crowd<Registry> crowd{state.range(0)};
    crowd.addAnimators();
    if (WithHandler) crowd.anim.onError([](const Error& error) { benchmark::DoNotOptimize(&error); });
    if (Made == Mistake::UnregisteredController)
        crowd.registry.view<Animator>().each([](Animator& animator) { animator.controller = "villain"; });
    const Name name = Made == Mistake::UnknownName ? "sped" : "speed";
    measure(state, [&] {
        for (const Entity entity : crowd.entities) crowd.anim.animators.setFloat(entity, name, 2);
    });
}

/// An event that the ledger can only compare.
struct Sound {
    int source = 0;
    float volume = 1;

    bool operator==(const Sound&) const = default;
};

/// A rollback of 8 ticks that replays the same events, and the flush after it.
void ledgerReplay(benchmark::State& state) {
    constexpr int ticks = 8;
    EventLedger<Sound> ledger;
    measure(state, [&] {
        for (int tick = 0; tick < ticks; ++tick) {
            ledger.beginTick(tick);
            for (int event = tick; event < state.range(0); event += ticks) ledger.record({event});
        }
        const auto hear = [](std::int64_t, const Sound& sound) { benchmark::DoNotOptimize(&sound); };
        ledger.flush(hear, hear);
    });
}

void holdSnapshots(benchmark::State& state) {
    Crowd<Registry> crowd{1};
    for ([[maybe_unused]] const auto iteration : state) {
        std::vector<Snapshot> held(static_cast<std::size_t>(state.range(0)));
        for (Snapshot& snapshot : held) crowd.anim.save(snapshot);
    }
}

/// One handler on each entity: subscribing, unsubscribing, and the update that then delivers an event.
void unsubscribe(benchmark::State& state) {
    Crowd<Registry> crowd{state.range(0), false, true};
    crowd.registry.emplace<SpriteAnimator>(crowd.entities.front(), SpriteAnimator{.clip = clipName(0)});
    std::vector<Subscription> subscriptions;
    for ([[maybe_unused]] const auto iteration : state) {
        subscriptions.clear();
        for (const Entity entity : crowd.entities)
            subscriptions.push_back(crowd.anim.sprites.onEvent(entity, [](const SpriteAnimEvent&) {}));
        for (Subscription& subscription : subscriptions) subscription();
        crowd.anim.update(1.f);
    }
}

BENCHMARK(setFloatOnEach<Mistake::None, false>)->Name("setFloat")->Arg(200)->Arg(2'000);
BENCHMARK(setFloatOnEach<Mistake::UnknownName, false>)->Name("setFloat/unknown")->Arg(200)->Arg(2'000);
BENCHMARK(setFloatOnEach<Mistake::UnknownName, true>)->Name("setFloat/unknown/handler")->Arg(200)->Arg(2'000);
BENCHMARK(setFloatOnEach<Mistake::UnregisteredController, false>)->Name("setFloat/unregistered")->Arg(200)->Arg(2'000);
BENCHMARK(setFloatOnEach<Mistake::UnregisteredController, true>)->Name("setFloat/unregistered/handler")->Arg(200);
BENCHMARK(ledgerReplay)->Arg(361)->Arg(1'085)->Arg(10'850);
BENCHMARK(holdSnapshots)->Arg(3'000)->Arg(30'000)->Arg(300'000)->Unit(benchmark::kMillisecond);
BENCHMARK(unsubscribe)->Arg(1'000)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace kineo::crowd
