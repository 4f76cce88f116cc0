#pragma once

#include <kineo/render/detail/draw_order.hpp>
#include <kineo/render/detail/quad_maker.hpp>
#include <kineo/scene/appearance.hpp>

#include <cstdint>
#include <vector>

namespace kineo::detail {

/// What an item is drawn with, beside its texture and its colour.
struct DrawStyle {
    Name material;
    Rgba flash{255, 255, 255, 0}; ///< The alpha is its strength.
    BlendMode blend = BlendMode::Alpha;
    bool screenSpace = false;

    bool operator==(const DrawStyle&) const = default;
};

/// What is no quad: the meshes of an entity, or what the game draws for it.
struct Figure {
    Entity entity{};
    Affine toWorld; ///< With the entity's own flips.
    Color tint;
    std::uint32_t style = 0;
    GroupId held = noGroup; ///< Its children that have an `afterSlot`.
    bool custom = false;
};

/// All that one frame shows. An item of `order` is a place in `quads` or, with `figureBit`, in `figures`.
template <class = void> struct DrawItems {
    static constexpr std::uint32_t figureBit = 1U << 30;

    DrawOrder<> order;
    std::vector<DrawQuad> quads;   ///< It never shrinks.
    std::vector<DrawStyle> styles; ///< The first is the default.
    std::vector<Figure> figures;

    /// In `styles`, to which it may be added.
    std::uint32_t placeOf(const DrawStyle& style) {
        if (style == styles.front()) return 0;
        if (style != styles.back()) styles.push_back(style);
        return static_cast<std::uint32_t>(styles.size() - 1);
    }
};

} // namespace kineo::detail
