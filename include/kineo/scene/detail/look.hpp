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
template <class AnyRegistry> class LookRule {
    using Entity = EntityOf<AnyRegistry>;

public:
    /// The arguments are those of a `Hierarchy`.
    LookRule(AnyRegistry& registry, Context<AnyRegistry>* context, float alpha = 1)
        : hierarchy{registry, context, alpha}, flashes{registry}, screenSpaces{registry} {}

    Look root(Entity entity, RootCause cause) const {
        Look look{.place = hierarchy.root(entity, cause), .color = {}};
        addOwn(look, entity);
        return look;
    }

    Look child(Look look, Entity entity, const BasicParent<Entity>& link) const {
        look.place = hierarchy.child(look.place, entity, link);
        if (const Sprite* sprite = hierarchy.spriteOf(link.entity)) {
            look.color = tinted(look.color, sprite->color);
            look.zIndex += sprite->zIndex;
        }
        if (!link.inherit.color) look.color = {}, look.flash.a = 0;
        addOwn(look, entity);
        return look;
    }

    void prepare(const BasicParent<Entity>& link) const { hierarchy.prepare(link); }

    const Hierarchy<AnyRegistry> hierarchy;
    const PoolRef<AnyRegistry, Flash> flashes;
    const PoolRef<AnyRegistry, ScreenSpace> screenSpaces;

private:
    void addOwn(Look& look, Entity entity) const {
        look.screenSpace = look.screenSpace || screenSpaces.find(entity) != nullptr;
        const Flash* flash = flashes.find(entity);
        if (flash == nullptr || !(flash->amount > 0)) return;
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

template <class AnyRegistry> OwnLook ownLookOf(Context<AnyRegistry>& context, EntityOf<AnyRegistry> entity) {
    OwnLook own;
    const Sprite* sprite = nullptr;
    const Pass pass{context};
    if (context.template pool<BasicParent<EntityOf<AnyRegistry>>>().find(entity) != nullptr) {
        const LookRule<AnyRegistry> rule{context.registry, &context};
        const Look look = foldAncestors(context.registry, entity, rule);
        own = {look.place.matrix, look.color, !look.place.hidden};
        sprite = rule.hierarchy.spriteOf(entity);
    } else {
        if (const Transform* transform = context.template pool<Transform>().find(entity))
            own.toWorld = affineOf(*transform);
        sprite = context.template pool<Sprite>().find(entity);
    }
    if (sprite == nullptr) return own;
    return {flipped(own.toWorld, sprite->flipX, sprite->flipY), tinted(own.color, sprite->color),
            own.visible && sprite->visible};
}

} // namespace kineo::detail
