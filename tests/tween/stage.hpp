// One entity to tween, and short ways to do it.
#pragma once

#include "support/world.hpp"

#include <cstdint>
#include <functional>
#include <limits>
#include <string>

namespace kineo::test {

inline constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

struct Gauge {
    float level = 0;
    int count = 0;
    std::uint8_t glow = 0;
    Vec2 bar{};
};

struct Stage : World {
    BasicTweenSystem<TestRegistry>& tweens = anim.tweens;
    TestEntity hero = spawn(Gauge{});
    std::string log;

    using World::x;
    float& x() { return x(hero); }
    float& y() { return get<Transform>(hero).position.y; }
    Gauge& gauge() { return get<Gauge>(hero); }

    TweenHandle slide(TweenValue<float> from, TweenValue<float> to, Time duration, const TweenOptions& options = {}) {
        return tweens.to(hero, TweenTarget::PositionX, from, to, duration, options);
    }

    TweenHandle lift(TweenValue<float> from, TweenValue<float> to, Time duration, const TweenOptions& options = {}) {
        return tweens.to(hero, TweenTarget::PositionY, from, to, duration, options);
    }

    /// A handler that adds a letter to the log.
    std::function<void()> note(char letter) {
        return [this, letter] { log += letter; };
    }

    /// Updates, and gives the hero's x.
    float after(Time dt, int times = 1) {
        for (int i = 0; i < times; ++i) anim.update(dt);
        return x();
    }
};

} // namespace kineo::test
