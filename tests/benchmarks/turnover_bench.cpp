// What a long game does again and again, at two sizes. Ten times the size should cost about ten times as much.
#include "crowd.hpp"

#include <string>
#include <vector>

namespace kineo::crowd {
namespace {

/// As a level does that loads its sheets again: each entity plays a clip of its own, and each clip is replaced.
void registerClipsAgain(benchmark::State& state) {
    Crowd<Registry> crowd{state.range(0)};
    std::vector<SpriteAnimClip> clips;
    for (const Entity entity : crowd.entities) {
        crowd.anim.sprites.registerClip(clips.emplace_back(makeClip(static_cast<int>(clips.size()) * 72, false)));
        crowd.registry.emplace<SpriteAnimator>(entity, SpriteAnimator{.clip = clips.back().name});
    }
    crowd.anim.update(tick);
    for ([[maybe_unused]] const auto iteration : state) {
        for (SpriteAnimClip& clip : clips) {
            clip.frames[0].rect.top ^= 32;
            crowd.anim.sprites.registerClip(clip);
        }
        crowd.anim.update(tick);
    }
}

/// Each update slows a new group down, and sets the one before it back to 1.
void shortLivedGroups(benchmark::State& state) {
    for ([[maybe_unused]] const auto iteration : state) {
        Crowd<Registry> crowd{1};
        for (std::int64_t group = 0; group < state.range(0); ++group) {
            const std::string name = "blast" + std::to_string(group);
            crowd.anim.time.setScale(name, 0.3f);
            crowd.anim.update(tick);
            crowd.anim.time.setScale(name, 1);
        }
    }
}

BENCHMARK(registerClipsAgain)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK(shortLivedGroups)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace kineo::crowd
