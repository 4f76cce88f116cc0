// What a draw list hands to a back end, and what it asks of one.
#pragma once

#include <kineo/core/detail/visitor.hpp>
#include <kineo/core/geometry.hpp>
#include <kineo/core/name.hpp>
#include <kineo/ecs/entity.hpp>
#include <kineo/scene/affine.hpp>
#include <kineo/scene/appearance.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace kineo {

/// A colour in bytes.
struct Rgba {
    std::uint8_t r = 255, g = 255, b = 255, a = 255;

    bool operator==(const Rgba&) const = default;
};

struct DrawVertex {
    Vec2 position{}; ///< On the target, y down.
    Rgba color{};    ///< It multiplies the texture.
    Vec2 uv{};       ///< From 0 to 1 across the texture, from its top left.
};

/// Which copy of its texture a batch needs. With these, flashes and multiplying need no shader.
enum class TextureForm : std::uint8_t {
    Plain,        ///< The art as it is.
    White,        ///< White, with the art's alpha. It serves a `Flash`.
    Premultiplied ///< Each colour times its alpha. It serves `BlendMode::Multiply`.
};

inline constexpr std::size_t textureFormCount = 3;

/// Triangles for one draw call. With `s` for the texture times the vertex colour, and `d` for the target, the modes
/// are:
///
///     Alpha      s * s.a + d * (1 - s.a)
///     Add        s * s.a + d
///     Multiply   s * d   + d * (1 - s.a)
template <class Vertex> struct BasicDrawBatch {
    Name texture{}; ///< Empty: plain colour.
    TextureForm form = TextureForm::Plain;
    BlendMode blend = BlendMode::Alpha;
    bool screenSpace = false;
    std::span<const Vertex> vertices{};
    std::span<const std::uint32_t> indices{}; ///< Three places in `vertices` for each triangle, wound either way.
    Name material{};                          ///< That of its entities' `Material`, or empty.

    /// An entity with `CustomDraw`, for the game to draw now. Such a batch has no triangles, and others have no entity.
    Entity custom{};
    Affine toTarget{}; ///< From that entity's own space, with its flips.
    Color tint{};      ///< Its colour, times those of its ancestors.

    bool isCustom() const { return custom != Entity{}; }

    /// `custom`, as an id of EnTT.
    template <detail::EntityId Id> Id customAs() const { return detail::idAs<Id>(custom); }
};

using DrawBatch = BasicDrawBatch<DrawVertex>;

struct TextureInfo {
    Vec2 size{};         ///< In pixels.
    bool smooth = false; ///< Whether it is filtered, and so reads half a texel past its coordinates.
};

/// Tells a draw list about the texture of a name. What has a texture that it does not know is left out.
template <class Find>
concept TextureLookup = requires(Find& find, Name name) {
    { find(name) } -> std::convertible_to<std::optional<TextureInfo>>;
};

/// Draws an entity that has `CustomDraw`: `draw(entity, toTarget, tint)`, as in a `DrawBatch`.
template <class Draw, class Id>
concept CustomDrawer = std::invocable<Draw&, Id, const Affine&, Color>;

namespace detail {

/// A `TextureLookup` of any type, which answers in its second argument.
using TextureQuery = Visitor<Name, std::optional<TextureInfo>&>;

/// 0 to 1 as 0 to 255, rounded and clamped. NaN gives 0.
constexpr std::uint8_t colorByte(float part) {
    const int halves = part > 0 ? static_cast<int>((part < 1 ? part : 1) * 510) : 0;
    return static_cast<std::uint8_t>((halves + 1) / 2);
}

constexpr Rgba bytesOf(const Color& color) {
    return {colorByte(color.r), colorByte(color.g), colorByte(color.b), colorByte(color.a)};
}

/// The product of two bytes that each stand for 0 to 1.
constexpr std::uint8_t byteProduct(std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>((a * b + 127) / 255);
}

constexpr Rgba darkened(Rgba color, std::uint8_t factor) {
    return {byteProduct(color.r, factor), byteProduct(color.g, factor), byteProduct(color.b, factor), color.a};
}

} // namespace detail

} // namespace kineo
