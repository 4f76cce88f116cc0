// The scene of the benchmarks that draw.
#pragma once

#include <kineo/ecs/registry.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/scene/texture_source.hpp>

#include <benchmark/benchmark.h>

#include <cstdint>
#include <random>
#include <vector>

namespace kineo::bench {

inline constexpr float fieldSide = 1000;

/// Eight white cells of 16 pixels.
inline TextureSource fieldSheet() {
    return {.name = "sheet", .width = 128, .height = 16, .pixels = std::vector<std::uint8_t>(8192, 255)};
}

/// Scatters as many sprites as the first argument says over a square of `fieldSide`. If the second is 1 the field is
/// mixed: every sprite is turned, and their order is not that of their pool.
inline void fillField(Registry& registry, const benchmark::State& state) {
    const bool mixed = state.range(1) != 0;
    std::mt19937 random{1};
    const auto upTo = [&](float most) { return static_cast<float>(random() % 16'000) * most / 16'000; };
    for (int index = 0; index < state.range(0); ++index) {
        const Entity entity = registry.create();
        registry.emplace<Transform>(entity,
                                    Transform{.position = {upTo(fieldSide), upTo(fieldSide), mixed ? upTo(9) : 0},
                                              .rotation = mixed ? upTo(360) : 0});
        registry.emplace<Sprite>(entity, Sprite{.texture = "sheet", .rect = {index % 8 * 16, 0, 16, 16}});
    }
}

/// Times `frame` after one call to warm it, and gives the time for each sprite.
template <class Frame> void timeField(benchmark::State& state, Frame frame) {
    frame();
    for ([[maybe_unused]] const auto iteration : state) frame();
    state.counters["each"] = {static_cast<double>(state.range(0)),
                              benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

inline void fieldSizes(benchmark::internal::Benchmark* run) {
    run->ArgNames({"sprites", "mixed"})->ArgsProduct({{1'000, 10'000, 100'000}, {0, 1}})->Unit(benchmark::kMicrosecond);
}

} // namespace kineo::bench
