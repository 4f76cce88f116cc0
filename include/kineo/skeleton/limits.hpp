#pragma once

#include <kineo/core/time.hpp>

#include <cstddef>

/// A rig that goes past one of these is refused.
namespace kineo::rigLimits {
inline constexpr std::size_t parts = 4096; ///< Each of bones, slots, IK constraints, masks and clips.
inline constexpr std::size_t skins = 256;
inline constexpr std::size_t meshVertices = 65'536;
inline constexpr std::size_t keys = std::size_t{1} << 19; ///< In all its clips.
inline constexpr float number = 1e8f;                     ///< The size of any length, angle or factor.
inline constexpr Time duration{3600.0};
inline constexpr std::size_t nestingDepth = 8; ///< Rigs within rigs. A skeleton leaves out those that lie deeper.
inline constexpr std::size_t nestedRigs = 256; ///< Shown by one skeleton at once. It leaves out any more.
} // namespace kineo::rigLimits

namespace kineo::detail {

constexpr bool isRigNumber(float number) {
    return number >= -rigLimits::number && number <= rigLimits::number;
}

/// The number itself if it is from 0 to 1, or else the nearer end. NaN gives 0.
constexpr float clampedToUnit(float number) {
    return number > 0 ? (number < 1 ? number : 1) : 0;
}

} // namespace kineo::detail
