#pragma once

#include <kineo/core/geometry.hpp>
#include <kineo/core/name.hpp>
#include <kineo/scene/appearance.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace kineo {

/// A picture that a skeleton shows, ready to draw. What it points to is valid only during the visit.
struct SkeletonPart {
    std::string_view slot{}; ///< That of a nested rig is "outer/inner".
    Name texture{};
    std::span<const Vec2> vertices{}; ///< In the world. An image has four, clockwise from the top left of its art.
    std::span<const Vec2> texels{};   ///< In pixels of the texture, one for each vertex.
    std::span<const std::uint16_t> triangles{}; ///< Three vertices for each.
    Color color{};
    BlendMode blend = BlendMode::Alpha;
};

} // namespace kineo
