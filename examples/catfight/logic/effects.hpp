#pragma once

#include "components.hpp"
#include "moves.hpp"

#include <cstdint>

namespace catfight {

/// Sparks and dust. Like sounds, they are never rewound: the ledger says which to start, and which to take back.
class Effects {
public:
    Registry registry;
    int started = 0, withdrawn = 0;

    explicit Effects(const Art& art) {
        for (const SpriteAnimClip& clip : art.clips) sprites_.registerClip(clip);
        sprites_.onFinished([this](Entity effect) { registry.destroy(effect); });
    }

    void tick(EventLedger<Cue>& ledger) {
        ledger.flush(
            [this](std::int64_t tick, const Cue& cue) {
                start({tick, cue});
            },
            [this](std::int64_t tick, const Cue& cue) {
                withdraw({tick, cue});
            });
        sprites_(ticks(1));
    }

private:
    struct Cause {
        std::int64_t tick = 0;
        Cue cue{};

        bool operator==(const Cause&) const = default;
    };

    void start(const Cause& cause) {
        ++started;
        const Entity effect = registry.create();
        const Name clip = cause.cue.kind == Cue::Kind::Spark ? "effects/spark" : "effects/dust";
        registry.emplace<Cause>(effect, cause);
        registry.emplace<Transform>(effect, Transform{.position = {cause.cue.at.x, cause.cue.at.y}});
        registry.emplace<Sprite>(effect);
        registry.emplace<SpriteAnimator>(effect, SpriteAnimator{.clip = clip});
    }

    void withdraw(const Cause& cause) {
        ++withdrawn;
        for (auto [effect, its] : registry.view<Cause>().each()) {
            if (its == cause) return registry.destroy(effect);
        }
    }

    SpriteAnimationSystem sprites_{registry};
};

} // namespace catfight
