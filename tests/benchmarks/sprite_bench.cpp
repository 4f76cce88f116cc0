// Clips and animators, against the loops that a user would write on EnTT and a plain pass over the same memory.
#include "crowd.hpp"

namespace kineo::crowd {
namespace {

struct HandPlayhead {
    int clip = 0, frame = 0;
    float timer = 0, speed = 1;
    bool playing = true, loop = true;
};

struct HandCharacter {
    int state = 0;
    float speed = 0;
    bool attack = false;
};

struct ByHand : Bodies<entt::registry> {
    struct Clip {
        std::vector<std::pair<Name, IntRect>> frames;
        float each = 0;
    };
    std::vector<Clip> clips{clipCount};

    ByHand(std::int64_t count, bool shuffled) : Bodies{count, shuffled} {
        int index = 0;
        for (Clip& clip : clips) {
            for (const SpriteAnimFrame& frame : makeClip(index++, false).frames) {
                clip.frames.emplace_back(frame.texture, frame.rect);
                clip.each = static_cast<float>(frame.duration.seconds());
            }
        }
    }

    void show(const HandPlayhead& head, Sprite& sprite) const {
        std::tie(sprite.texture, sprite.rect) =
            clips[static_cast<std::size_t>(head.clip)].frames[static_cast<std::size_t>(head.frame)];
    }

    void playClips() {
        registry.view<HandPlayhead, Sprite>().each([&](HandPlayhead& head, Sprite& sprite) {
            const Clip& clip = clips[static_cast<std::size_t>(head.clip)];
            if (!head.playing || (head.timer += tick * head.speed) < clip.each) return;
            for (; head.playing && head.timer >= clip.each; head.timer -= clip.each) {
                if (++head.frame < static_cast<int>(clip.frames.size())) continue;
                head.playing = head.loop;
                head.frame = head.loop ? 0 : head.frame - 1;
            }
            show(head, sprite);
        });
    }

    void decide() {
        registry.view<HandCharacter, HandPlayhead, Sprite>().each(
            [&](HandCharacter& hero, HandPlayhead& head, Sprite& sprite) {
                int next = hero.state;
                switch (hero.state) {
                case 0: next = hero.speed > 1 ? 1 : 0; break;
                case 1: next = hero.speed < 1 ? 0 : hero.speed > 4 ? 2 : 1; break;
                case 2: next = hero.speed < 4 ? 1 : 2; break;
                default: next = head.playing ? 3 : 0;
                }
                if (next == hero.state && next != 3 && std::exchange(hero.attack, false)) next = 3;
                if (std::exchange(hero.state, next) != next) show(head = {.clip = next, .loop = next != 3}, sprite);
            });
    }
};

template <class AnyRegistry, bool Shuffled = false, bool WithEvents = false> void clips(benchmark::State& state) {
    Crowd<AnyRegistry> crowd{state.range(0), Shuffled, WithEvents};
    for (const auto entity : crowd.entities) {
        crowd.registry.template emplace<SpriteAnimator>(
            entity, SpriteAnimator{clipName(crowd.dice.below(clipCount)), crowd.randomSpeed()});
    }
    int heard = 0;
    if (WithEvents) crowd.anim.sprites.onEventGlobal([&](const SpriteAnimEvent&, auto) { ++heard; });
    measure(state, [&] { crowd.anim.update(tick); });
}

template <bool Shuffled> void clipsByHand(benchmark::State& state) {
    ByHand hand{state.range(0), Shuffled};
    for (const entt::entity entity : hand.entities) {
        hand.registry.emplace<HandPlayhead>(
            entity, HandPlayhead{.clip = hand.dice.below(clipCount), .speed = hand.randomSpeed()});
    }
    measure(state, [&] { hand.playClips(); });
}

/// Adds to a word of every animator, and writes the rect of about one sprite in five.
void clipsFloor(benchmark::State& state) {
    const auto count = static_cast<std::size_t>(state.range(0));
    std::vector<SpriteAnimator> animators(count);
    std::vector<Sprite> sprites(count);
    std::size_t turn = 0;
    measure(state, [&] {
        for (SpriteAnimator& animator : animators) ++animator.currentFrame;
        for (std::size_t i = ++turn % 5; i < count; i += 5) ++sprites[i].rect.left;
    });
}

template <class AnyRegistry> void characters(benchmark::State& state) {
    Crowd<AnyRegistry> crowd{state.range(0)};
    crowd.addAnimators();
    measure(state, [&] { crowd.playCharacters(); });
}

void charactersByHand(benchmark::State& state) {
    ByHand hand{state.range(0), false};
    for (const entt::entity entity : hand.entities) {
        hand.registry.emplace<HandCharacter>(entity);
        hand.registry.emplace<HandPlayhead>(entity);
    }
    measure(state, [&] {
        giveInput(
            hand, [&](entt::entity entity, float speed) { hand.registry.get<HandCharacter>(entity).speed = speed; },
            [&](entt::entity entity) { hand.registry.get<HandCharacter>(entity).attack = true; });
        hand.playClips();
        hand.decide();
    });
}

/// An update of a world in which nothing is animated.
void nothingToDo(benchmark::State& state) {
    Crowd<Registry> crowd{state.range(0)};
    measure(state, [&] { crowd.anim.update(tick); });
}

BENCHMARK(clips<Registry>)->Name("clips")->Apply(threeSizes);
BENCHMARK(clipsByHand<false>)->Name("clips/byHand")->Apply(threeSizes);
BENCHMARK(clipsFloor)->Name("clips/floor")->Apply(threeSizes);
BENCHMARK(clips<Registry, true>)->Name("clips/shuffled")->Apply(threeSizes);
BENCHMARK(clipsByHand<true>)->Name("clips/shuffled/byHand")->Apply(threeSizes);
BENCHMARK(clips<Registry, false, true>)->Name("clips/events")->Apply(threeSizes);
BENCHMARK(clips<entt::registry>)->Name("clips/onEnTT")->Apply(threeSizes);
BENCHMARK(characters<Registry>)->Name("characters")->Apply(threeSizes);
BENCHMARK(charactersByHand)->Name("characters/byHand")->Apply(threeSizes);
BENCHMARK(characters<entt::registry>)->Name("characters/onEnTT")->Apply(threeSizes);
BENCHMARK(nothingToDo)->Arg(100'000);

} // namespace
} // namespace kineo::crowd
