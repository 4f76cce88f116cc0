// The built-in properties.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace kineo {

/// The built-in properties. Each is another way to say a name such as "Transform.position.x", and can be rebound.
enum class TweenTarget : std::uint8_t {
    PositionX,
    PositionY,
    PositionZ,
    ScaleX,
    ScaleY,
    RotationZ,
    ColorR,
    ColorG,
    ColorB,
    ColorA,
    SizeX,
    SizeY,
    CameraOrthoSize,
};

namespace detail {

/// By `TweenTarget`, which is also their order in every table.
inline constexpr std::array<std::string_view, 13> targetNames{
    "Transform.position.x", "Transform.position.y", "Transform.position.z", "Transform.scale.x", "Transform.scale.y",
    "Transform.rotation",   "Sprite.color.r",       "Sprite.color.g",       "Sprite.color.b",    "Sprite.color.a",
    "Sprite.size.x",        "Sprite.size.y",        "Camera.orthoSize"};

/// So many of them are the floats of a `Transform`, in its order.
inline constexpr std::uint32_t transformParts = 6;

/// A `TweenTarget` or any text.
struct PropertyLabel {
    constexpr PropertyLabel(TweenTarget target)
        : text{static_cast<std::size_t>(target) < targetNames.size() ? targetNames[static_cast<std::size_t>(target)]
                                                                     : std::string_view{}} {}
    template <std::convertible_to<std::string_view> Text> constexpr PropertyLabel(const Text& name) : text{name} {}

    std::string_view text;
};

} // namespace detail
} // namespace kineo
