// State files of busy characters: each has an animator with parameters, a clip, a chain of two tweens and a component
// of the game. With `hats`, each also has a child entity.
#include "crowd.hpp"

#include <kineo/io.hpp>

namespace kineo::crowd {
namespace {

struct Fighter {
    float health = 100;
    Entity rival{};
    TweenId knockBack{};
};

void visitFields(const Fighter& fighter, auto& field) {
    field("health", fighter.health);
    field("rival", fighter.rival);
    field("knockBack", fighter.knockBack);
}

struct BusyCrowd : Crowd<Registry> {
    BusyCrowd(std::int64_t count, bool hats) : Crowd{count} {
        addAnimators();
        for (const Entity entity : entities) {
            const float place = static_cast<float>(dice.below(100'000)) / 37;
            registry.get<Transform>(entity).position = {place, place / 3, 0};
            anim.animators.setFloat(entity, "speed", 5 * randomSpeed());
            const TweenHandle push = anim.tweens.to(entity, TweenTarget::PositionX, current, place + 90,
                                                    2 * randomSpeed(), {.easing = EasingType::EaseOutQuad});
            push.then(anim.tweens.to(entity, &Transform::scale, current, Vec2{2, 2}, 0.5)).notify("landed");
            registry.emplace<Fighter>(entity, Fighter{place / 30, dice.pick(entities), push.id()});
            if (!hats) continue;
            const Entity hat = registry.create();
            registry.emplace<Transform>(hat).position.y = -12;
            registry.emplace<Sprite>(hat).texture = "hat.png";
            registry.emplace<Parent>(hat, entity);
        }
        for (int i = 0; i < 30; ++i) playCharacters();
    }
};

void saveState(benchmark::State& state, bool hats) {
    BusyCrowd crowd{state.range(0), hats};
    for ([[maybe_unused]] const auto iteration : state)
        state.counters["fileMB"] = static_cast<double>(io::serializeState<Fighter>(crowd.anim)->text.size()) / 1e6;
}

void loadState(benchmark::State& state, bool hats) {
    BusyCrowd crowd{state.range(0), hats}, other{1, false};
    const std::string text = io::serializeState<Fighter>(crowd.anim)->text;
    for ([[maybe_unused]] const auto iteration : state) {
        if (!io::restoreState<Fighter>(other.anim, text)) state.SkipWithError("it was refused");
    }
    if (other.anim.checksum<Fighter>() != crowd.anim.checksum<Fighter>()) state.SkipWithError("it differs");
}

BENCHMARK_CAPTURE(saveState, alone, false)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(saveState, hats, true)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(loadState, alone, false)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(loadState, hats, true)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace kineo::crowd
