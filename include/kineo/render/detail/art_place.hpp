#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/render/detail/float_math.hpp>
#include <kineo/scene/quad.hpp>

namespace kineo::detail {

/// Where a sprite's art lies about its pivot, before its `Transform`. It is the quick twin of `Placement`.
struct ArtPlace {
    Vec2 start; ///< The art's top left, as the texture has it.
    Vec2 texel; ///< The drawn size of one texel. It is negative where flipped.

    /// `art` is from `artSize`.
    KINEO_DETAIL_INLINE ArtPlace(const Sprite& sprite, Vec2 art)
        : texel{sprite.flipX ? -1.f : 1.f, sprite.flipY ? -1.f : 1.f} {
        const Vec2 frame = bitsDiffer(sprite.sourceSize, {}) ? sizeOr(sprite.sourceSize, art) : art;
        if (bitsDiffer(sprite.size, {}))
            texel = times(texel,
                          {Placement::resizing(sprite.size.x, frame.x), Placement::resizing(sprite.size.y, frame.y)});
        start = times(sprite.offset - times(sprite.pivot, frame), texel);
    }
};

} // namespace kineo::detail
