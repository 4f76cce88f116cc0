// World matrices for a forest of entities, against the walk that a game on EnTT would write.
#include <kineo/scene/scene_system.hpp>

#include <benchmark/benchmark.h>

#if __has_include(<entt/entity/registry.hpp>)
#include <kineo/entt.hpp>
#endif

#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

namespace kineo::bench {
namespace {

constexpr int forestSize = 100'000;

/// Calls `add(transform, parent)` for each entity, where `parent` counts the earlier calls, or is -1. Trees of 10
/// branch at random, and larger ones are chains. Every entity is turned, or none is.
template <class Add> void plantForest(const benchmark::State& state, Add add) {
    const auto treeSize = static_cast<int>(state.range(0));
    std::mt19937 random{1};
    const auto below = [&](int count) { return static_cast<int>(random() % static_cast<unsigned>(count)); };
    for (int index = 0; index < forestSize; ++index) {
        const int member = index % treeSize;
        const Transform transform{.position = {static_cast<float>(below(20)), 3, 0},
                                  .rotation = static_cast<float>(state.range(1) * (1 + below(359)))};
        add(transform, member == 0 ? -1 : index - 1 - (treeSize == 10 ? below(member) : 0));
    }
}

void countForest(benchmark::State& state) {
    state.counters["each"] = {forestSize, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

template <class AnyRegistry> struct Forest {
    AnyRegistry registry;
    BasicSceneSystem<AnyRegistry> scene{registry};

    explicit Forest(const benchmark::State& state) {
        std::vector<EntityOf<AnyRegistry>> all;
        plantForest(state, [&](const Transform& transform, int parent) {
            all.push_back(registry.create());
            registry.template emplace<Transform>(all.back(), transform);
            registry.template emplace<Sprite>(all.back());
            using Link = BasicParent<EntityOf<AnyRegistry>>;
            if (parent >= 0) registry.template emplace<Link>(all.back(), Link{all[static_cast<std::size_t>(parent)]});
        });
    }
};

template <class AnyRegistry> void sceneEachWorld(benchmark::State& state) {
    const Forest<AnyRegistry> forest{state};
    for ([[maybe_unused]] const auto iteration : state)
        forest.scene.eachWorld([](auto, const Affine& world) { benchmark::DoNotOptimize(world); });
    countForest(state);
}

void sceneUpdate(benchmark::State& state) {
    Forest<Registry> forest{state};
    for ([[maybe_unused]] const auto iteration : state) forest.scene(Time::frames(1, 60));
    countForest(state);
}

void forestShapes(benchmark::internal::Benchmark* run) {
    run->ArgNames({"tree", "turned"})->Args({10, 0})->Args({10, 1})->Args({257, 1})->Unit(benchmark::kMicrosecond);
}

BENCHMARK_TEMPLATE(sceneEachWorld, Registry)->Apply(forestShapes);
BENCHMARK(sceneUpdate)->Apply(forestShapes);

#if __has_include(<entt/entity/registry.hpp>)

struct Relatives {
    entt::entity parent = entt::null, firstChild = entt::null, nextSibling = entt::null;
};

/// From the roots down, with floats and the standard sine. It follows flips, but has no sockets and no `Inherit`.
void walkDown(entt::registry& registry, entt::entity entity, const Affine& outer) {
    const auto& [local, sprite, relatives] = registry.get<Transform, Sprite, Relatives>(entity);
    const float radians = local.rotation * 0.017453292f, cosine = std::cos(radians), sine = std::sin(radians);
    const float a = cosine * local.scale.x, b = sine * local.scale.x;
    const float c = -sine * local.scale.y, d = cosine * local.scale.y, x = local.position.x, y = local.position.y;
    Affine world{outer.a * a + outer.c * b, outer.b * a + outer.d * b,           outer.a * c + outer.c * d,
                 outer.b * c + outer.d * d, outer.a * x + outer.c * y + outer.x, outer.b * x + outer.d * y + outer.y};
    benchmark::DoNotOptimize(world);
    if (relatives.firstChild == entt::null) return;
    if (sprite.flipX) world.a = -world.a, world.b = -world.b;
    if (sprite.flipY) world.c = -world.c, world.d = -world.d;
    for (entt::entity child = relatives.firstChild; child != entt::null;
         child = registry.get<Relatives>(child).nextSibling)
        walkDown(registry, child, world);
}

void sceneHandWrittenWalk(benchmark::State& state) {
    entt::registry registry;
    std::vector<entt::entity> all;
    plantForest(state, [&](const Transform& transform, int parent) {
        const entt::entity entity = all.emplace_back(registry.create());
        registry.emplace<Transform>(entity, transform);
        registry.emplace<Sprite>(entity);
        Relatives& relatives = registry.emplace<Relatives>(entity);
        if (parent < 0) return;
        relatives.parent = all[static_cast<std::size_t>(parent)];
        relatives.nextSibling = std::exchange(registry.get<Relatives>(relatives.parent).firstChild, entity);
    });
    for ([[maybe_unused]] const auto iteration : state) {
        for (const auto& [entity, relatives] : registry.view<Relatives>().each()) {
            if (relatives.parent == entt::null) walkDown(registry, entity, {});
        }
    }
    countForest(state);
}

BENCHMARK_TEMPLATE(sceneEachWorld, entt::registry)->Apply(forestShapes);
BENCHMARK(sceneHandWrittenWalk)->Apply(forestShapes);

#endif

} // namespace
} // namespace kineo::bench
