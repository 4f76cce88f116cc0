#pragma once

#include <kineo/playback/detail/playhead.hpp>

#include <cstdint>

namespace kineo::detail {

/// A distance in the art's own space, in whole 1/65,536 pixels, so that the steps of any slicing add up exactly.
struct Travel {
    static constexpr double perPixel = 65'536;

    std::int64_t x = 0, y = 0;

    bool operator==(const Travel&) const = default;

    /// This, and `times` times `step`. It wraps around, so that no `dt` is large enough to cause an overflow.
    Travel plus(Travel step, std::int64_t times = 1) const {
        const auto sum = [times](std::int64_t a, std::int64_t b) {
            return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) +
                                             static_cast<std::uint64_t>(b) * static_cast<std::uint64_t>(times));
        };
        return {sum(x, step.x), sum(y, step.y)};
    }

    friend void visitFields(const Travel& travel, auto& field) {
        field("x", travel.x);
        field("y", travel.y);
    }
};

/// Where a clip has carried its entity by each time.
class RootPath {
public:
    /// `time` is from 0 to the length. With `wraps`, another pass follows this one.
    virtual Travel travelAt(std::int64_t time, bool wraps) const = 0;

    /// The root motion of a leg, with that of the laps that were skipped before it.
    Travel travelOn(const Leg& leg, const Course& course) const {
        const Travel direct = travelAt(leg.to, !leg.lastPass).plus(travelAt(leg.from, !leg.lastPass), -1);
        if (leg.skipped == 0) return direct;
        const Travel lap = travelAt(course.length, true).plus(travelAt(course.loopStart, true), -1);
        return direct.plus(lap, leg.backward ? -leg.skipped : leg.skipped);
    }

protected:
    ~RootPath() = default;
};

} // namespace kineo::detail
