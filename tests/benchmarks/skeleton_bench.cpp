// Skeletons, on the rig of the examples: 30 bones, 6 IK constraints and 2 weighted meshes.
#include "crowd.hpp"

#include <kineo/io.hpp>
#include <kineo/render.hpp>
#include <kineo/skeleton.hpp>

#include <array>
#include <string>

namespace kineo::crowd {
namespace {

template <class AnyRegistry> struct Rangers : Bodies<AnyRegistry> {
    BasicSystems<AnyRegistry> anim{this->registry};
    BasicSkeletonSystem<AnyRegistry>& skeletons = addSkeletons(anim);

    /// With `sprung`, the six bones of the tail and the scarf swing.
    explicit Rangers(std::int64_t count, bool sprung = false) : Bodies<AnyRegistry>{count, false} {
        Rig rig = io::loadRigs(KINEO_EXAMPLES_DIR "/art/ranger_ske.json")->rigs[0];
        for (const char* bone : {"tail1", "tail2", "tail3", "scarf1", "scarf2", "scarf3"}) {
            if (sprung) rig.springs.push_back({bone, 0.3});
        }
        skeletons.registerRig(rig);
        for (const auto entity : this->entities) {
            this->registry.template emplace<Skeleton>(entity, Skeleton{.rig = "ranger"});
            skeletons.play(entity, "walk", {.speed = this->randomSpeed()});
        }
    }

    /// Idle, walk and run mix by pace, and a hit fades in and out. Each ranger also aims, and has a second layer.
    void addAnimators() {
        const AnimatorBlend1D stride{.parameter = "pace", .thresholds = {{0, "idle"}, {3, "walk"}, {7, "run"}}};
        const AnimatorTransition hit{.to = "hurt", .conditions = {{"hit", AnimatorOp::Trigger}}, .fade = 0.06};
        anim.animators.registerController("ranger",
                                          {{{"pace"}, {"hit", AnimatorParamType::Trigger}},
                                           "move",
                                           {{.name = "move", .motion = stride, .transitions = {hit}},
                                            {.name = "hurt",
                                             .motion = AnimatorClip{"hurt"},
                                             .loop = false,
                                             .transitions = {{.to = "move", .hasExitTime = true, .fade = 0.2}}}}});
        for (const auto entity : this->entities) {
            this->registry.template emplace<Animator>(entity, Animator{.controller = "ranger"});
            skeletons.play(entity, "shoot", {.layer = 1, .loop = true});
            skeletons.setIkTarget(entity, "aim", {200, -90});
        }
        for (int i = 0; i < 60; ++i) playCharacters();
    }

    void playCharacters() {
        constexpr Name pace{"pace"}, hit{"hit"};
        giveInput(
            *this, [&](auto entity, float value) { anim.animators.setFloat(entity, pace, value); },
            [&](auto entity) { anim.animators.setTrigger(entity, hit); });
        anim.update(tick);
    }

    void poseAll() const {
        for (const auto entity : this->entities)
            skeletons.eachPart(entity,
                               [](const SkeletonPart& part) { benchmark::DoNotOptimize(part.vertices.back()); });
    }
};

void update(benchmark::State& state) {
    Rangers<Registry> rangers{state.range(0)};
    measure(state, [&] { rangers.anim.update(tick); });
}

/// From time to the vertices of every part.
template <class AnyRegistry> void posed(benchmark::State& state) {
    Rangers<AnyRegistry> rangers{state.range(0)};
    measure(state, [&] {
        rangers.anim.update(tick);
        rangers.poseAll();
    });
}

void blended(benchmark::State& state) {
    Rangers<Registry> rangers{state.range(0)};
    rangers.addAnimators();
    measure(state, [&] {
        rangers.playCharacters();
        rangers.poseAll();
    });
}

template <bool Sprung> void drawList(benchmark::State& state) {
    Rangers<Registry> rangers{state.range(0), Sprung};
    DrawList list;
    measure(state, [&] {
        rangers.anim.update(tick);
        list.build(rangers.registry, {.cull = false}, [](Name) { return TextureInfo{{512, 512}}; });
    });
}

/// An update, and then that many box queries for each ranger. Only the first poses.
template <int Queries> void boxes(benchmark::State& state) {
    Rangers<Registry> rangers{state.range(0)};
    measure(state, [&] {
        rangers.anim.update(tick);
        for (const Entity entity : rangers.entities) {
            for (int query = 0; query < Queries; ++query)
                benchmark::DoNotOptimize(rangers.skeletons.box(entity, "hurt"));
        }
    });
}

/// The worst frame of a game that rolls back 8 ticks: a restore, then 8 updates, each with a save.
template <class AnyRegistry, bool Sprung = false> void rollbackFrame(benchmark::State& state) {
    Rangers<AnyRegistry> rangers{state.range(0), Sprung};
    rangers.addAnimators();
    std::array<Snapshot, 9> ring;
    std::size_t oldest = 0;
    rangers.anim.save(ring[oldest]);
    measure(state, [&] {
        rangers.anim.restore(ring[oldest % ring.size()]);
        for (std::size_t ahead = 1; ahead < ring.size(); ++ahead) {
            rangers.playCharacters();
            rangers.anim.save(ring[(oldest + ahead) % ring.size()]);
        }
        ++oldest;
    });
    state.counters["bytes"] = sizeof(Skeleton);
}

/// Reads and registers a chain of bones that each have a slot and 20 keys.
void load(benchmark::State& state) {
    std::string keys = R"({"tweenEasing":0})", bones = R"({"name":"0"})", slots, tracks;
    for (int key = 1; key < 20; ++key) keys += R"(,{"tweenEasing":0,"rotate":)" + std::to_string(key) + '}';
    for (std::int64_t bone = 1; bone < state.range(0); ++bone) {
        const std::string named = (bone == 1 ? "" : ",") + (R"({"name":")" + std::to_string(bone) + '"');
        const std::string parent = R"(,"parent":")" + std::to_string(bone - 1) + R"("})";
        bones.append(bone == 1 ? "," : "").append(named).append(parent);
        slots += named + parent;
        tracks.append(named).append(R"(,"rotateFrame":[)").append(keys).append("]}");
    }
    const std::string file = R"({"armature":[{"name":"chain","bone":[)" + bones + R"(],"slot":[)" + slots +
                             R"(],"animation":[{"name":"wave","duration":20,"bone":[)" + tracks + "]}]}]}";
    Rangers<Registry> rangers{0};
    for ([[maybe_unused]] const auto iteration : state) {
        const Result<io::RigSet> set = io::parseRigs(file, "chain_ske.json");
        if (!set || !io::registerAssets(rangers.anim, *set)) return state.SkipWithError("the rig was refused");
    }
}

BENCHMARK(update)->Arg(1'000)->Arg(10'000);
BENCHMARK(posed<Registry>)->Name("posed")->Arg(1'000)->Arg(10'000);
BENCHMARK(posed<entt::registry>)->Name("posed/onEnTT")->Arg(1'000);
BENCHMARK(blended)->Arg(1'000);
BENCHMARK(drawList<false>)->Name("drawList")->Arg(1'000);
BENCHMARK(drawList<true>)->Name("drawList/sprung")->Arg(1'000);
BENCHMARK(boxes<1>)->Name("boxes/one")->Arg(1'000);
BENCHMARK(boxes<5>)->Name("boxes/five")->Arg(1'000);
BENCHMARK(rollbackFrame<Registry, true>)->Name("rollbackFrame/sprung")->Arg(200);
BENCHMARK(rollbackFrame<Registry>)->Name("rollbackFrame")->Arg(200);
BENCHMARK(rollbackFrame<entt::registry>)->Name("rollbackFrame/onEnTT")->Arg(200);
BENCHMARK(load)->Arg(400)->Arg(4'000)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace kineo::crowd
