// Rotation as timeline files give it, in radians or as a quaternion, turned into the degrees of a `Transform`.
#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/timeline/timeline.hpp>

#include <cstddef>
#include <string_view>

namespace kineo {
namespace detail {

inline constexpr std::string_view degreesProperty = "Transform.rotation";
inline constexpr std::string_view radiansProperty = "Transform.rotation.angle";

/// 0 to 3 for "Transform.rotation.x", ".y", ".z" and ".w"; otherwise more.
constexpr std::size_t quaternionPart(std::string_view property) {
    const bool dotted = property.size() == degreesProperty.size() + 2 && property[degreesProperty.size()] == '.';
    return dotted && property.starts_with(degreesProperty) ? std::string_view{"xyzw"}.find(property.back())
                                                           : std::string_view::npos;
}

/// Where a quaternion of any length turns the x axis, as seen along z: from -180 to 180 degrees.
inline float quaternionDegrees(double x, double y, double z, double w) {
    const double sine = product(w, z) + product(x, y);
    const double cosine = product(w, w) + product(x, x) - product(y, y) - product(z, z);
    return static_cast<float>(degreesOf(sine + sine, cosine));
}

} // namespace detail

/// The timeline mirrored top to bottom: `position.y` and the rotation of every `Transform` track change sign. One that
/// was authored with y up and angles anticlockwise then looks the same in Kineo's space. Doing it twice undoes it.
KINEO_DETAIL_API TimelineDef flipY(TimelineDef timeline);

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/timeline/detail/flip.hpp>
#endif
