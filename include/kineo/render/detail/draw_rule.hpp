// What an entity's own components and its ancestors do to the way it is drawn, and to its place in the order.
#pragma once

#include <kineo/core/detail/pile.hpp>
#include <kineo/render/detail/draw_items.hpp>
#include <kineo/scene/appearance.hpp>
#include <kineo/scene/detail/look.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace kineo::detail {

struct DrawLook : Look {
    GroupId group = worldGroup; ///< The innermost that the entity is in, which may be its own.
    std::uint32_t style = 0;    ///< A place in `DrawItems::styles`. It leaves out `Blending`, which is not inherited.

    KINEO_DETAIL_INLINE std::uint64_t depth(const Sprite* own, float z) const {
        return depthOf(place.zIndex + (own ? own->zIndex : 0), z);
    }
};

/// One frame's notes on what each entity has beside a place and a sprite, so that the others cost one byte in all.
struct DrawNotes {
    enum Trait : std::uint8_t {
        Grouped = 1,
        ByY = 2,
        Open = 4,
        Holds = 8,
        Styled = 16,
        Offset = 32,
        Child = 64,
        Limb = 128
    };

    /// Each member counts only with its trait.
    struct Note {
        std::uint32_t child; ///< `Child`: its place in the pool of `Parent`.
        std::uint32_t space; ///< `Limb`: a place in `spaces`.
        GroupId group;       ///< `Open`: its own.
        GroupId held;        ///< `Holds`: that of its children with an `afterSlot`.
        float yOffset;       ///< `ByY`.
    };

    std::vector<std::uint8_t> traits; ///< By entity index, as is the next.
    std::vector<Note> notes;
    Pile<DrawLook> spaces; ///< What roots hand down to their limbs.
};

/// The rule that gives a `DrawLook`, for `AncestorPass`. It opens the groups that it meets.
template <class = void> class DrawRule {
public:
    /// `meshOwners` may be null. `notes` is scratch space.
    DrawRule(World& world, Context* context, float alpha, const AnyPool* meshOwners, DrawItems<>& items,
             DrawNotes& notes)
        : looks_{world, context, alpha}, alpha_{alpha}, context_{context},
          meshOwners_{meshOwners}, items_{items}, notes_{notes} {
        notes.traits.assign(world.entities.births.size(), 0);
        notes.notes.resize(notes.traits.size());
        notes.spaces.clear();
        note<Parent>(DrawNotes::Child,
                     [](auto& each, std::size_t place) { each.child = static_cast<std::uint32_t>(place); });
        const auto byY = world.pool<SortByY>();
        note<SortByY>(DrawNotes::ByY, [byY](auto& each, std::size_t place) { each.yOffset = byY.at(place).offset; });
        note<SortGroup>(DrawNotes::Grouped), note<VisualOffset>(DrawNotes::Offset);
        note<Flash>(DrawNotes::Styled), note<ScreenSpace>(DrawNotes::Styled);
        note<Blending>(DrawNotes::Styled), note<Material>(DrawNotes::Styled);
    }

    const Hierarchy<>& hierarchy() const { return looks_.hierarchy; }
    std::uint8_t& traitsOf(Entity entity) const { return notes_.traits[indexOf(entity)]; }
    DrawNotes::Note& noteOf(Entity entity) const { return notes_.notes[indexOf(entity)]; }

    DrawLook root(Entity entity, RootCause cause) const {
        DrawLook look{looks_.root(entity, cause)};
        if ((traitsOf(entity) & ownTraits) != 0) addOwn(look, entity, {});
        return look;
    }

    KINEO_DETAIL_INLINE void descend(DrawLook& look, Entity entity, const Parent& link) const {
        looks_.descend(look, entity, link);
        if ((traitsOf(entity) & ownTraits) != 0 || !link.afterSlot.empty() || (look.style != 0 && !link.inherit.color))
            addChildsOwn(look, entity, link);
    }

    /// Marks the usual child as a `Limb`: it has no other trait, and inherits all from the origin of a root. Siblings
    /// then share the root's look, and `enter` is all that is left of `descend`. `last` is the root of the last limb.
    KINEO_DETAIL_INLINE bool markLimb(Entity entity, const Parent& link, Entity& last) const {
        if (traitsOf(entity) != DrawNotes::Child || link.inherit != Inherit{} || !link.point.empty() ||
            !link.afterSlot.empty())
            return false;
        if (link.entity != last || last == Entity{}) {
            if (!hierarchy().world.valid(link.entity) || (traitsOf(link.entity) & DrawNotes::Child) != 0) return false;
            notes_.spaces.push({looks_.root(last = link.entity, RootCause::NoParent)});
            DrawLook& space = notes_.spaces.all().back();
            if ((traitsOf(last) & ownTraits) != 0) addOwn(space, last, {});
            looks_.handDown(space, last);
        }
        noteOf(entity).space = static_cast<std::uint32_t>(notes_.spaces.size() - 1);
        traitsOf(entity) |= DrawNotes::Limb;
        return true;
    }

    /// The look of a limb whose own transform is `local`. It lies in `scratch`, unless it is that of its space.
    KINEO_DETAIL_INLINE const DrawLook& enter(Entity limb, const Transform& local, DrawLook& scratch) const {
        using Bits = std::array<std::uint64_t, 3>; // quicker to compare than floats
        const DrawLook& space = notes_.spaces[noteOf(limb).space];
        if (std::bit_cast<Bits>(local) == std::bit_cast<Bits>(Transform{})) return space;
        (scratch = space).place.enter(local);
        return scratch;
    }

private:
    /// Those that change an entity's look.
    static constexpr int ownTraits = DrawNotes::Grouped | DrawNotes::ByY | DrawNotes::Styled;

    template <class T> void note(DrawNotes::Trait trait, auto... more) {
        const Components<T> pool = hierarchy().world.template pool<T>();
        for (std::size_t place = 0, count = pool.size(); place < count; ++place) {
            const Entity entity = pool.entityAt(place);
            traitsOf(entity) |= trait;
            (more(noteOf(entity), place), ...);
        }
    }

    KINEO_DETAIL_NOINLINE void addChildsOwn(DrawLook& look, Entity entity, const Parent& link) const {
        addOwn(look, entity, link);
    }

    KINEO_DETAIL_INLINE void addOwn(DrawLook& look, Entity entity, const Parent& link) const {
        std::uint8_t& traits = traitsOf(entity);
        const bool leavesWorld =
            ((traits & DrawNotes::Styled) != 0 || !link.inherit.color) && addStyle(look, entity, link);
        if (leavesWorld) look.group = screenGroup;
        const GroupId held = leavesWorld || link.afterSlot.empty() ? noGroup : heldBy(link.entity, entity);
        if ((traits & (DrawNotes::Grouped | DrawNotes::ByY)) == 0 && held == noGroup) return;
        DrawNotes::Note& own = noteOf(entity);
        if ((traits & DrawNotes::Open) == 0) {
            const float z = (traits & DrawNotes::ByY) != 0 ? steadyY(look, entity) + own.yOffset : look.place.z;
            own.group = items_.order.open(held != noGroup ? held : look.group,
                                          look.depth(hierarchy().spriteOf(entity), z), entity, link.afterSlot);
            traits |= DrawNotes::Open;
        }
        look.group = own.group;
    }

    /// The strongest flash of an entity and its ancestors wins. True if the entity takes the look to screen space.
    KINEO_DETAIL_NOINLINE bool addStyle(DrawLook& look, Entity entity, const Parent& link) const {
        DrawStyle style = items_.styles[look.style];
        const bool leavesWorld = !style.screenSpace && screenSpaces_.find(entity);
        style.screenSpace |= leavesWorld;
        if (!link.inherit.color) style.flash = DrawStyle{}.flash;
        if (const Material* material = materials_.find(entity)) style.material = material->name;
        if (const Flash* flash = flashes_.find(entity); flash && flash->amount > 0) {
            const Rgba own = bytesOf(tinted(flash->color, {.a = smaller(flash->amount, 1)}));
            if (own.a >= style.flash.a) style.flash = own;
        }
        look.style = items_.placeOf(style);
        return leavesWorld;
    }

    /// The entity's y in the world, with no `VisualOffset`.
    KINEO_DETAIL_INLINE float steadyY(const DrawLook& look, Entity entity) const {
        if ((traitsOf(entity) & (DrawNotes::Child | DrawNotes::Offset)) == 0 || hierarchy().offsets.empty())
            return look.place.matrix.y;
        return unshakenY(entity);
    }

    KINEO_DETAIL_NOINLINE float unshakenY(Entity entity) const {
        return Hierarchy{hierarchy().world, context_, alpha_, false}.matrixOf(entity).y;
    }

    /// The group of what a rig draws between its slots. None if the parent has no rig.
    KINEO_DETAIL_NOINLINE GroupId heldBy(Entity parent, Entity child) const {
        if (!meshOwners_ || !meshOwners_->find(parent)) {
            if (context_) context_->reportOnce(child, "Parent: afterSlot needs a parent that has a Skeleton");
            return noGroup;
        }
        if ((traitsOf(parent) & DrawNotes::Holds) == 0) noteOf(parent).held = items_.order.open(noGroup, 0, parent);
        traitsOf(parent) |= DrawNotes::Holds;
        return noteOf(parent).held;
    }

    const LookRule<> looks_;
    const Components<Material> materials_ = hierarchy().world.template pool<Material>();
    const Components<ScreenSpace> screenSpaces_ = hierarchy().world.template pool<ScreenSpace>();
    const Components<Flash> flashes_ = hierarchy().world.template pool<Flash>();
    float alpha_;
    Context* context_;
    const AnyPool* meshOwners_;
    DrawItems<>& items_;
    DrawNotes& notes_;
};

} // namespace kineo::detail
