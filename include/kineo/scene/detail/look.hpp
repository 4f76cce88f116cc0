#pragma once

#include <kineo/scene/detail/hierarchy.hpp>

#include <cstdint>

namespace kineo::detail {

constexpr Color tinted(const Color& color, const Color& tint) {
    return {color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a * tint.a};
}

/// The place, the colour and the `zIndex` that an entity has from its ancestors. It leaves out the entity's own
/// `Sprite`.
struct Look {
    WorldPlace place;
    Color color{};
    std::int64_t zIndex = 0; ///< Without the `zIndex` of `place`.
};

/// The rule that gives a `Look`, for `foldAncestors` and `AncestorPass`.
template <class = void> class LookRule {
public:
    /// The arguments are those of a `Hierarchy`.
    LookRule(World& world, Context* context, float alpha = 1) : hierarchy{world, context, alpha} {}

    KINEO_DETAIL_INLINE Look root(Entity entity, RootCause cause) const { return {hierarchy.root(entity, cause)}; }

    KINEO_DETAIL_INLINE Look child(const Look& parent, Entity entity, const Parent& link) const {
        const Sprite* sprite = hierarchy.spriteOf(link.entity);
        const Color color = sprite ? tinted(parent.color, sprite->color) : parent.color;
        return {hierarchy.child(parent.place, entity, link), link.inherit.color ? color : Color{},
                parent.zIndex + (sprite ? sprite->zIndex : 0)};
    }

    const Hierarchy<> hierarchy;
};

/// How an entity's own art is shown, with its `Sprite` counted too.
struct OwnLook {
    Affine toWorld; ///< With the entity's own flips.
    Color color;
    bool visible = true;
};

template <class = void> OwnLook ownLookOf(Context& context, Entity entity) {
    const Pass pass{context};
    const LookRule rule{context.world, &context};
    const Look look = rule.hierarchy.parents.find(entity) ? foldAncestors(context.world, entity, rule)
                                                          : Look{WorldPlace::of(rule.hierarchy.local(entity)), {}};
    const Sprite* sprite = rule.hierarchy.spriteOf(entity);
    if (!sprite) return {look.place.matrix, look.color, !look.place.hidden};
    return {flipped(look.place.matrix, sprite->flipX, sprite->flipY), tinted(look.color, sprite->color),
            !look.place.hidden && sprite->visible};
}

} // namespace kineo::detail
