// Saving and restoring three components of each entity, against EnTT's own snapshot of them into memory.
#include "crowd.hpp"

#include <entt/entity/snapshot.hpp>

#include <cstring>

namespace kineo::crowd {
namespace {

/// The cheapest archive that EnTT's snapshot can have: raw bytes, in a buffer that is big enough already.
template <bool Reading> struct ByteArchive {
    std::byte* next;

    template <class T> void operator()(T&& value) {
        if constexpr (Reading) {
            std::memcpy(static_cast<void*>(&value), next, sizeof value);
        } else {
            std::memcpy(next, &value, sizeof value);
        }
        next += sizeof value;
    }
};

template <class... Parts> void transfer(auto&& snapshot, auto archive) {
    (snapshot.template get<Parts>(archive), ...);
}

void snapshotOfCrowd(benchmark::State& state) {
    Crowd<Registry> crowd{state.range(0)};
    for (const Entity entity : crowd.entities) crowd.registry.emplace<SpriteAnimator>(entity);
    Snapshot saved;
    measure(state, [&] {
        crowd.anim.save(saved);
        crowd.anim.restore(saved);
    });
}

void snapshotByHand(benchmark::State& state) {
    Bodies<entt::registry> bodies{state.range(0), false};
    entt::registry& registry = bodies.registry;
    for (const entt::entity entity : bodies.entities) registry.emplace<SpriteAnimator>(entity);
    constexpr std::size_t bytesEach = sizeof(Transform) + sizeof(Sprite) + sizeof(SpriteAnimator) + 64;
    std::vector<std::byte> bytes(bodies.entities.size() * bytesEach);
    measure(state, [&] {
        transfer<entt::entity, Transform, Sprite, SpriteAnimator>(entt::snapshot{registry},
                                                                  ByteArchive<false>{bytes.data()});
        registry.clear();
        registry.storage<entt::entity>().clear(); // the loader needs a registry that has never had an entity
        transfer<entt::entity, Transform, Sprite, SpriteAnimator>(entt::snapshot_loader{registry},
                                                                  ByteArchive<true>{bytes.data()});
    });
}

BENCHMARK(snapshotOfCrowd)->Name("snapshot")->Arg(10'000);
BENCHMARK(snapshotByHand)->Name("snapshot/byHand")->Arg(10'000);

} // namespace
} // namespace kineo::crowd
