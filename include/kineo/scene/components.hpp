#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/core/geometry.hpp>
#include <kineo/core/name.hpp>

namespace kineo {

/// Where an entity is: in the world or, if it has a `Parent`, in its parent's space.
struct Transform {
    Vec3 position{};    ///< Pixels, y down. `z` only orders sprites that share a `zIndex`.
    Vec2 scale{1, 1};   ///< About the sprite's pivot.
    float rotation = 0; ///< Degrees, clockwise.

    bool operator==(const Transform&) const = default;
};

/// Is added to the entity's `Transform` wherever its place in the world is worked out. Shakes and punches go here, so
/// the `Transform` stays the game's own.
struct VisualOffset {
    Vec2 position{};
    float rotation = 0;
    Vec2 scale{};

    bool operator==(const VisualOffset&) const = default;
};

/// What an entity shows. A clip writes the members that describe the art, and `pivot` only if the clip has one.
struct Sprite {
    Name texture{};
    int zIndex = 0;         ///< Higher is in front.
    IntRect rect{};         ///< The art in the texture, with its upright width and height. Empty: the whole texture.
    Vec2 offset{};          ///< Where trimmed art starts in the untrimmed frame, in pixels.
    Vec2 sourceSize{};      ///< The untrimmed frame. Zero: the size of the art.
    Vec2 pivot{0.5f, 0.5f}; ///< The point at the entity's position, as a fraction of the untrimmed frame.
    bool rotated = false;   ///< The texture holds the art a quarter turn clockwise.
    bool flipX = false;     ///< Mirrors about the pivot.
    bool flipY = false;
    bool visible = true;
    /// The drawn size of the untrimmed frame. An axis at 0 keeps the frame's own size, and one at -0.f draws nothing,
    /// which is how a tween that shrinks to 0 ends.
    Vec2 size{};
    Color color{};
    bool anticlockwise = false; ///< With `rotated`: the quarter turn is anticlockwise, as libGDX packs.
    bool blank = false;         ///< The frame has no art. It draws nothing, but its children and its boxes stay.

    bool operator==(const Sprite&) const = default;
};

/// A view of the scene, centred on its entity's `Transform`.
struct Camera {
    float orthoSize = 300; ///< Half the view's height, in pixels.
    bool enabled = true;

    bool operator==(const Camera&) const = default;
};

void visitFields(const Transform& transform, auto& field) {
    field("position", transform.position);
    field("scale", transform.scale);
    field("rotation", transform.rotation);
}

void visitFields(const VisualOffset& offset, auto& field) {
    field("position", offset.position);
    field("rotation", offset.rotation);
    field("scale", offset.scale);
}

void visitFields(const Sprite& sprite, auto& field) {
    field("texture", detail::AssetPath{sprite.texture});
    field("zIndex", sprite.zIndex);
    field("rect", sprite.rect);
    field("offset", sprite.offset);
    field("sourceSize", sprite.sourceSize);
    field("pivot", sprite.pivot);
    field("rotated", sprite.rotated);
    field("flipX", sprite.flipX);
    field("flipY", sprite.flipY);
    field("visible", sprite.visible);
    field("size", sprite.size);
    field("color", sprite.color);
    field("anticlockwise", sprite.anticlockwise);
    field("blank", sprite.blank);
}

void visitFields(const Camera& camera, auto& field) {
    field("orthoSize", camera.orthoSize);
    field("enabled", camera.enabled);
}

} // namespace kineo
