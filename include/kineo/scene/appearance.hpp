// Components that change how an entity is drawn. Few entities have them, so they are not part of `Sprite`.
#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/core/geometry.hpp>
#include <kineo/core/name.hpp>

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

/// Draws an entity and its descendants as one, at the entity's own place in the order. Inside the group they keep
/// their order, and nothing else comes between them. Groups nest.
struct SortGroup {
    bool operator==(const SortGroup&) const = default;
};

/// A `SortGroup` that is ordered by the entity's y in the world instead of its `position.z`, so that what stands lower
/// on the screen is in front. No `VisualOffset` counts.
struct SortByY {
    float offset = 0; ///< Is added to y: the way from the entity's position down to its feet.

    bool operator==(const SortByY&) const = default;
};

/// Gives the entity a place in the order, at which the renderer calls the game to draw it. Its `Sprite`, if it has
/// one, gives the `zIndex`, the colour, the flips and the visibility.
struct CustomDraw {
    bool operator==(const CustomDraw&) const = default;
};

/// Names a shader or a state, with which the back end draws the entity and its descendants. The nearest one counts, so
/// an empty name takes a child out of its parent's.
struct Material {
    Name name{};

    bool operator==(const Material&) const = default;
};

void visitFields(const Flash& flash, auto& field) {
    field("amount", flash.amount);
    field("color", flash.color);
}

void visitFields(const ScreenSpace& /*tag*/, auto& /*field*/) {}

void visitFields(const Blending& blending, auto& field) {
    field("mode", blending.mode);
}

void visitFields(const SortGroup& /*tag*/, auto& /*field*/) {}

void visitFields(const SortByY& sort, auto& field) {
    field("offset", sort.offset);
}

void visitFields(const CustomDraw& /*tag*/, auto& /*field*/) {}

void visitFields(const Material& material, auto& field) {
    field("name", material.name);
}

} // namespace kineo
