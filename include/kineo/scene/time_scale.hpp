#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/core/name.hpp>

#include <cstdint>

namespace kineo {
namespace detail {

/// The part of a time unit that a scaled clock has in hand, out of 65,536.
struct TimeRemainder {
    std::uint16_t fraction = 0;
};

} // namespace detail

/// Gives an entity and its descendants time of their own: their group's scale, times this and those of their ancestors.
/// Write it freely.
struct TimeScale {
    float scale = 1; ///< 0 pauses. One that is negative, NaN or infinite is reported once, and counts as 1.
    Name group{};    ///< Empty: that of the parent, or else the default group.
    detail::TimeRemainder internal{};
};

void visitFields(const TimeScale& time, auto& field) {
    field("scale", time.scale);
    field("group", time.group);
    field("fraction", time.internal.fraction);
}

} // namespace kineo
