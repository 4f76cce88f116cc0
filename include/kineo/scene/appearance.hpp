// Components that change how an entity is drawn. Few entities have them, so they are not part of `Sprite`.
#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/core/geometry.hpp>

#include <cstdint>
#include <string_view>

namespace kineo {

/// A hit flash: mixes a colour into the art of an entity and of its descendants, and leaves clear pixels clear.
struct Flash {
    float amount = 0; ///< From 0, the art as it is, to 1, the colour alone.
    Color color{};    ///< Its alpha multiplies `amount`.

    bool operator==(const Flash&) const = default;
};

/// Draws an entity and its descendants without the camera, and in front of the world, as for a HUD.
struct ScreenSpace {
    bool operator==(const ScreenSpace&) const = default;
};

/// How art is combined with what lies behind it. In every mode, the art's alpha says how much.
enum class BlendMode : std::uint8_t {
    Alpha,   ///< Covers it.
    Add,     ///< Brightens it, as light does.
    Multiply ///< Darkens it, as a shadow does.
};

/// For dumps and state files.
constexpr std::string_view enumNames(BlendMode /*mode*/) {
    return "alpha add multiply";
}

/// Gives an entity's sprites a blend mode. Its children keep their own.
struct Blending {
    BlendMode mode = BlendMode::Alpha;

    bool operator==(const Blending&) const = default;
};

void visitFields(const Flash& flash, auto& field) {
    field("amount", flash.amount);
    field("color", flash.color);
}

void visitFields(const ScreenSpace& /*tag*/, auto& /*field*/) {}

void visitFields(const Blending& blending, auto& field) {
    field("mode", blending.mode);
}

} // namespace kineo
