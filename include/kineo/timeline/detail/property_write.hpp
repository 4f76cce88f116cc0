#pragma once

#include <kineo/scene/properties.hpp>
#include <kineo/timeline/channel.hpp>
#include <kineo/timeline/rotation.hpp>

#include <array>
#include <cstddef>

namespace kineo::detail {

/// One property to write. It has a `channel`, or else it is a rotation made of quaternion `parts`.
struct PropertyWrite {
    Name target{};
    PropertyIndex property = 0;
    double scale = 1;
    const PropertyChannel* channel = nullptr;
    std::array<const PropertyChannel*, 4> parts{};

    float valueAt(Time time) const {
        if (channel) return saturate(evaluateChannel(*channel, time) * scale);
        const auto part = [&](std::size_t index, float absent) {
            return parts[index] ? evaluateChannel(*parts[index], time) : absent;
        };
        return quaternionDegrees(part(0, 0), part(1, 0), part(2, 0), part(3, 1));
    }
};

} // namespace kineo::detail
