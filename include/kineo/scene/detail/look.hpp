#pragma once

#include <kineo/scene/appearance.hpp>
#include <kineo/scene/detail/hierarchy.hpp>

#include <cstdint>

namespace kineo::detail {

constexpr Color tinted(const Color& color, const Color& tint) {
    return {color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a * tint.a};
}

/// All that an entity's ancestors do to the way it is drawn. It leaves out the entity's own `Sprite`.
struct Look {
    WorldPlace place;
    Color color;
    Color flash{1, 1, 1, 0}; ///< The strongest flash of the entity and its ancestors, with its strength as the alpha.
    std::int64_t zIndex = 0;
    bool screenSpace = false;
};

/// The rule that gives a `Look`, for `foldAncestors` and `AncestorPass`.
template <class = void> class LookRule {

public:
    /// The arguments are those of a `Hierarchy`.
    LookRule(World& world, Context* context, float alpha = 1) : hierarchy{world, context, alpha} {}

    Look root(Entity entity, RootCause cause) const {
        Look look{.place = hierarchy.root(entity, cause), .color = {}};
        addOwn(look, entity);
        return look;
    }

    Look child(Look look, Entity entity, const Parent& link) const {
        look.zIndex -= look.place.zIndex;
        look.place = hierarchy.child(look.place, entity, link);
        look.zIndex += look.place.zIndex;
        if (const Sprite* sprite = hierarchy.spriteOf(link.entity)) {
            look.color = tinted(look.color, sprite->color);
            look.zIndex += sprite->zIndex;
        }
        if (!link.inherit.color) look.color = {}, look.flash.a = 0;
        addOwn(look, entity);
        return look;
    }

    void prepare(const Parent& link) const { hierarchy.prepare(link); }

    const Hierarchy<> hierarchy;
    const Components<Flash> flashes = hierarchy.world.pool<Flash>();
    const Components<ScreenSpace> screenSpaces = hierarchy.world.pool<ScreenSpace>();

private:
    void addOwn(Look& look, Entity entity) const {
        look.screenSpace = look.screenSpace || screenSpaces.find(entity) != nullptr;
        const Flash* flash = flashes.find(entity);
        if (!flash || !(flash->amount > 0)) return;
        const float strength = (flash->amount < 1 ? flash->amount : 1) * flash->color.a;
        if (strength >= look.flash.a) look.flash = {flash->color.r, flash->color.g, flash->color.b, strength};
    }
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
