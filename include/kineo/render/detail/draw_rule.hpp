// What an entity's own components and its ancestors do to the way it is drawn, and to its place in the order.
#pragma once

#include <kineo/ecs/detail/entity_map.hpp>
#include <kineo/render/detail/draw_order.hpp>
#include <kineo/scene/appearance.hpp>
#include <kineo/scene/detail/look.hpp>

#include <cstdint>

namespace kineo::detail {

/// One frame's note on an entity that has more than a place and a sprite. The others cost one look-up in all.
struct DrawNote {
    enum Trait : std::uint8_t { Child = 1, Offset = 2, Styled = 4, Grouped = 8, ByY = 16 };

    std::uint32_t child = 0; ///< Its place in the pool of `Parent`.
    GroupId group = noGroup; ///< Its own, once that is open.
    GroupId held = noGroup;  ///< That of its children with an `afterSlot`.
    float yOffset = 0;
    std::uint8_t traits = 0;
};

struct DrawLook : Look {
    Name material{};
    Color flash{1, 1, 1, 0}; ///< The strongest of the entity and its ancestors, with its strength as the alpha.
    bool screenSpace = false;
    GroupId group = worldGroup; ///< The innermost that the entity is in, which may be its own.

    std::uint64_t depth(const Sprite* own, float z) const {
        return depthOf(zIndex + place.zIndex + (own ? own->zIndex : 0), z);
    }
};

/// The rule that gives a `DrawLook`, for `AncestorPass`. It opens the groups that it meets.
template <class = void> class DrawRule {
public:
    /// `meshOwners` may be null. `notes` is scratch space.
    DrawRule(World& world, Context* context, float alpha, const AnyPool* meshOwners, DrawOrder<>& order,
             EntityMap<DrawNote>& notes)
        : looks_{world, context, alpha}, steady_{world, context, alpha, false}, context_{context},
          meshOwners_{meshOwners}, order_{order}, notes_{notes} {
        notes.clear();
        std::uint32_t place = 0;
        note<Parent>(DrawNote::Child, [&](DrawNote& each, const Parent&) { each.child = place++; });
        note<SortByY>(DrawNote::ByY, [](DrawNote& each, const SortByY& sort) { each.yOffset = sort.offset; });
        note<SortGroup>(DrawNote::Grouped), note<VisualOffset>(DrawNote::Offset);
        note<Flash>(DrawNote::Styled), note<ScreenSpace>(DrawNote::Styled);
        note<Blending>(DrawNote::Styled), note<Material>(DrawNote::Styled);
    }

    const Hierarchy<>& hierarchy() const { return looks_.hierarchy; }

    DrawLook root(Entity entity, RootCause cause) const {
        DrawLook look{looks_.root(entity, cause)};
        if (notes_.find(entity)) addOwn(look, entity, {});
        return look;
    }

    KINEO_DETAIL_INLINE DrawLook child(const DrawLook& parent, Entity entity, const Parent& link) const {
        DrawLook look{looks_.child(parent, entity, link), parent.material, parent.flash, parent.screenSpace,
                      parent.group};
        if (!link.inherit.color) look.flash.a = 0;
        if (notes_.find(entity)->traits >= DrawNote::Styled || !link.afterSlot.empty()) [[unlikely]]
            addOwn(look, entity, link);
        return look;
    }

    void prepare(const Parent& link) const { hierarchy().prepare(link); }

private:
    template <class T> void note(DrawNote::Trait trait, auto... more) {
        hierarchy().world.template pool<T>().walk([&](Entity entity, [[maybe_unused]] const T& component) {
            DrawNote& each = notes_.obtain(entity);
            each.traits |= trait;
            (more(each, component), ...);
        });
    }

    /// The entity must have a note.
    KINEO_DETAIL_NOINLINE void addOwn(DrawLook& look, Entity entity, const Parent& link) const {
        const bool wasOnScreen = look.screenSpace;
        if ((notes_.find(entity)->traits & DrawNote::Styled) != 0) addStyle(look, entity);
        const bool leavesWorld = look.screenSpace && !wasOnScreen;
        if (leavesWorld) look.group = screenGroup;
        const GroupId held = leavesWorld || link.afterSlot.empty() ? noGroup : heldBy(link.entity, entity);
        DrawNote& own = *notes_.find(entity);
        if (own.group == noGroup && (own.traits >= DrawNote::Grouped || held != noGroup)) {
            const float z = (own.traits & DrawNote::ByY) != 0 ? steadyY(look, entity, own) + own.yOffset : look.place.z;
            own.group = order_.open(held != noGroup ? held : look.group, look.depth(hierarchy().spriteOf(entity), z),
                                    entity, link.afterSlot);
        }
        if (own.group != noGroup) look.group = own.group;
    }

    void addStyle(DrawLook& look, Entity entity) const {
        if (const Material* material = materials_.find(entity)) look.material = material->name;
        if (screenSpaces_.find(entity)) look.screenSpace = true;
        const Flash* flash = flashes_.find(entity);
        if (!flash || !(flash->amount > 0)) return;
        const float strength = smaller(flash->amount, 1) * flash->color.a;
        if (strength >= look.flash.a) look.flash = {flash->color.r, flash->color.g, flash->color.b, strength};
    }

    /// The entity's y in the world, with no `VisualOffset`.
    float steadyY(const DrawLook& look, Entity entity, const DrawNote& own) const {
        if (hierarchy().offsets.empty() || (own.traits & (DrawNote::Child | DrawNote::Offset)) == 0)
            return look.place.matrix.y;
        return steady_.matrixOf(entity).y;
    }

    /// The group of what a rig draws between its slots. None if the parent has no rig.
    GroupId heldBy(Entity parent, Entity child) const {
        if (!meshOwners_ || !meshOwners_->find(parent)) {
            if (context_) context_->reportOnce(child, "Parent: afterSlot needs a parent that has a Skeleton");
            return noGroup;
        }
        GroupId& held = notes_.obtain(parent).held;
        return held != noGroup ? held : held = order_.open(noGroup, 0, parent);
    }

    const LookRule<> looks_;
    const Hierarchy<> steady_;
    const Components<Material> materials_ = hierarchy().world.template pool<Material>();
    const Components<ScreenSpace> screenSpaces_ = hierarchy().world.template pool<ScreenSpace>();
    const Components<Flash> flashes_ = hierarchy().world.template pool<Flash>();
    Context* context_;
    const AnyPool* meshOwners_;
    DrawOrder<>& order_;
    EntityMap<DrawNote>& notes_;
};

} // namespace kineo::detail
