#pragma once

#include "fight.hpp"

#include <cmath>
#include <cstdint>

namespace catfight {

/// Plays one side as a person would: it looks at the fight, and holds its buttons for a moment.
class Bot {
public:
    Bot(std::size_t side, std::uint32_t seed) : side_{side}, random_{seed} {}

    Input next(Fight& fight) {
        if (--patience_ > 0) return input_;
        const bool pressed = input_.jump || input_.swipe || input_.toss;
        input_ = pressed ? Input{.walk = input_.walk} : decide(fight); // a button must come up to count again
        patience_ = 4 + roll(8);
        return input_;
    }

private:
    Input decide(Fight& fight) {
        const float ahead = fight.position(1 - side_).x - fight.position(side_).x;
        const int toward = ahead < 0 ? -1 : 1, dice = roll(100);
        if (fight.state(side_) == "swipe") return {.toss = dice < 60};
        if (toyIncoming(fight) && dice < 70) return {.walk = toward, .jump = true};
        if (std::abs(ahead) < 38) {
            if (dice < 45) return {.swipe = true};
            return {.walk = dice < 60 ? toward : -toward, .jump = dice < 75};
        }
        if (dice < 25) return {.toss = true};
        return {.walk = dice < 80 ? toward : -toward, .jump = dice < 35};
    }

    bool toyIncoming(Fight& fight) const {
        for (auto [entity, toy, transform] : fight.registry.view<Toy, Transform>().each()) {
            const float ticksAway = (fight.position(side_).x - transform.position.x) / toy.velocity.x;
            if (toy.thrower != side_ && ticksAway > 0 && ticksAway < 24) return true;
        }
        return false;
    }

    /// From 0 to `faces` - 1.
    int roll(int faces) {
        random_ = random_ * 1664525u + 1013904223u;
        return static_cast<int>(random_ >> 16) % faces;
    }

    std::size_t side_;
    std::uint32_t random_;
    Input input_{};
    int patience_ = 0;
};

} // namespace catfight
