// Timelines and state machines, per entity.
#include <kineo/kineo.hpp>

#include <benchmark/benchmark.h>

namespace {

using namespace kineo;

/// Two channels of eight keys and a marker, looping, with the players out of step.
void timelinePlayers(benchmark::State& state) {
    Registry registry;
    TimelineSystem timelines{registry};
    PropertyChannel x{"position.x"}, y{"position.y"};
    for (int key = 0; key < 8; ++key) {
        x.keyframes.push_back({Time::frames(key, 4), static_cast<float>(key * key), 0, 0, InterpType::Linear});
        y.keyframes.push_back({Time::frames(key, 4), static_cast<float>(key % 2), 3, -3});
    }
    timelines.registerTimeline("sway", {2.0,
                                        WrapMode::Loop,
                                        {PropertyTrack{.component = "Transform", .channels = {x, y}},
                                         MarkerTrack{.markers = {{1.0, "half"}}}}});
    timelines.onEventGlobal([](const TimelineEvent& event, Entity) { benchmark::DoNotOptimize(&event); });
    for (std::int64_t i = 0; i < state.range(0); ++i) {
        const Entity entity = registry.create();
        registry.emplace<Transform>(entity);
        registry.emplace<TimelinePlayer>(entity, TimelinePlayer{"sway", true});
        timelines.setTime(entity, Time::frames(i * 37, 60));
    }
    for ([[maybe_unused]] auto pass : state) timelines(1.f / 60);
    state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(timelinePlayers)->Arg(0)->Arg(1'000)->Arg(100'000);

/// Each agent tests a trigger, a guard and a condition, and runs an action.
void machineAgents(benchmark::State& state) {
    Registry registry;
    StateMachineSystem machines{registry};
    machines.registerCondition("seen", [](Entity) { return false; });
    machines.registerAction("look", [](Entity entity) { benchmark::DoNotOptimize(entity); });
    const MachineState patrol{.name = "patrol",
                              .onUpdate = {"look"},
                              .transitions = {{.to = "flee", .trigger = "scare"},
                                              {.to = "flee", .guards = {{"hp", GuardOp::Lt, 10}}},
                                              {.to = "flee", .condition = "seen"}}};
    machines.registerMachine("guard", {"patrol", {patrol, {"flee"}}});
    for (std::int64_t i = 0; i < state.range(0); ++i) {
        const Entity entity = registry.create();
        registry.emplace<StateMachineAgent>(entity, StateMachineAgent{"guard"});
        machines.setValue(entity, "hp", 100);
    }
    for ([[maybe_unused]] auto pass : state) machines(1.f / 60);
    state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(machineAgents)->Arg(0)->Arg(1'000)->Arg(100'000);

} // namespace
