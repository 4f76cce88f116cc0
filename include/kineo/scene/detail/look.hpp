#pragma once

#include <kineo/scene/detail/hierarchy.hpp>

#include <bit>

namespace kineo::detail {

KINEO_DETAIL_INLINE Color tinted(const Color& color, const Color& tint) {
    return std::bit_cast<Color>(Float4::load(&color) * Float4::load(&tint));
}

/// The place and the colour that an entity has from its ancestors. It leaves out the entity's own `Sprite`.
struct Look {
    Color color{}; ///< It comes first, so that it is never read across two pieces of a copy.
    WorldPlace place;
};

/// The rule that gives a `Look`, for `foldAncestors` and `AncestorPass`.
template <class = void> class LookRule {
public:
    /// The arguments are those of a `Hierarchy`.
    KINEO_DETAIL_INLINE LookRule(World& world, Context* context, float alpha = 1) : hierarchy{world, context, alpha} {}

    KINEO_DETAIL_INLINE Look root(Entity entity, RootCause cause) const { return {{}, hierarchy.root(entity, cause)}; }

    KINEO_DETAIL_INLINE void descend(Look& look, Entity entity, const Parent& link) const {
        handDown(look, link.entity);
        if (!link.inherit.color) look.color = {};
        hierarchy.descend(look.place, nullptr, entity, link);
    }

    /// Takes in the entity's own `Sprite`, as its children have it.
    KINEO_DETAIL_INLINE void handDown(Look& look, Entity entity) const {
        const Sprite* sprite = hierarchy.spriteOf(entity);
        if (!sprite) return;
        look.color = tinted(look.color, sprite->color);
        look.place.show(*sprite);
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
    const Components<Parent> parents = rule.hierarchy.parents;
    const Look look = parents.find(entity) ? foldAncestors(context.world, parents, entity, rule)
                                           : rule.root(entity, RootCause::NoParent);
    const Sprite* sprite = rule.hierarchy.spriteOf(entity);
    if (!sprite) return {look.place.matrix, look.color, !look.place.hidden};
    return {flipped(look.place.matrix, sprite->flipX, sprite->flipY), tinted(look.color, sprite->color),
            !look.place.hidden && sprite->visible};
}

} // namespace kineo::detail
