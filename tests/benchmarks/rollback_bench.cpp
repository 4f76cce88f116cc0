// Snapshots of characters that each have an animator, a clip and a tween.
#include "crowd.hpp"

#include <array>

namespace kineo::crowd {
namespace {

template <class AnyRegistry> struct Fighters : Crowd<AnyRegistry> {
    explicit Fighters(std::int64_t count) : Crowd<AnyRegistry>{count} {
        this->addAnimators();
        for (const auto entity : this->entities) {
            this->anim.tweens.to(entity, TweenTarget::PositionX, 0, 100, 2.0,
                                 {.easing = EasingType::EaseInOutQuad, .loop = LoopMode::PingPong});
        }
        for (int i = 0; i < 30; ++i) this->playCharacters();
    }
};

template <class AnyRegistry> void saveAndRestore(benchmark::State& state) {
    Fighters<AnyRegistry> fighters{state.range(0)};
    Snapshot saved;
    measure(state, [&] {
        fighters.anim.save(saved);
        fighters.anim.restore(saved);
    });
}

void checksum(benchmark::State& state) {
    const Fighters<Registry> fighters{state.range(0)};
    measure(state, [&] { benchmark::DoNotOptimize(fighters.anim.checksum()); });
}

/// The worst frame of a game that rolls back 8 ticks: a restore, then 8 updates, each with a save.
template <class AnyRegistry> void rollbackFrame(benchmark::State& state) {
    Fighters<AnyRegistry> fighters{state.range(0)};
    std::array<Snapshot, 9> ring;
    std::size_t oldest = 0;
    fighters.anim.save(ring[oldest]);
    measure(state, [&] {
        fighters.anim.restore(ring[oldest % ring.size()]);
        for (std::size_t ahead = 1; ahead < ring.size(); ++ahead) {
            fighters.playCharacters();
            fighters.anim.save(ring[(oldest + ahead) % ring.size()]);
        }
        ++oldest;
    });
}

BENCHMARK(saveAndRestore<Registry>)->Name("saveAndRestore")->Apply(threeSizes);
BENCHMARK(saveAndRestore<entt::registry>)->Name("saveAndRestore/onEnTT")->Arg(1'000);
BENCHMARK(checksum)->Arg(1'000);
BENCHMARK(rollbackFrame<Registry>)->Name("rollbackFrame")->Arg(1'000);
BENCHMARK(rollbackFrame<entt::registry>)->Name("rollbackFrame/onEnTT")->Arg(1'000);

} // namespace
} // namespace kineo::crowd
