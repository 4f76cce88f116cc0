#pragma once

#include <kineo/core/time.hpp>

#include <cstdint>

namespace kineo {

/// Turns frames of any length into ticks of one length. It belongs to the game's loop, and is not part of a snapshot.
class FixedStep {
public:
    /// One `advance` gives at most `maxTicks`, and drops the ticks past that, so a slow machine does not fall ever
    /// further behind. With a `tick` that is not above 0, none is ever due.
    explicit constexpr FixedStep(Time tick, int maxTicks = 8) : tick_{tick}, maxTicks_{maxTicks < 1 ? 1 : maxTicks} {}

    /// Adds a frame's time, and returns how many ticks are due. A negative or invalid `dt` adds nothing.
    constexpr int advance(Time dt) {
        if (dt < Time{} || tick_ <= Time{}) return 0;
        const std::int64_t units = (waiting_ + dt).units(), due = units / tick_.units();
        waiting_ = Time::fromUnits(units % tick_.units());
        return due < maxTicks_ ? static_cast<int>(due) : maxTicks_;
    }

    /// How much of the next tick has passed, from 0 to 1. It is what `scene.world` and a renderer's `setAlpha` take.
    constexpr float alpha() const {
        if (tick_ <= Time{}) return 0;
        return static_cast<float>(static_cast<double>(waiting_.units()) / static_cast<double>(tick_.units()));
    }

    constexpr Time tick() const { return tick_; }

private:
    Time tick_, waiting_;
    int maxTicks_;
};

} // namespace kineo
