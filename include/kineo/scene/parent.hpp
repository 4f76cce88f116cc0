#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/core/name.hpp>
#include <kineo/ecs/entity.hpp>
#include <kineo/fwd.hpp>

namespace kineo {

/// What a child takes from its parent. What is off is left out of the parent's matrix, so the offset ignores it too.
struct Inherit {
    bool rotation = true, scale = true, flip = true, color = true;

    bool operator==(const Inherit&) const = default;
};

/// Makes the entity a child of `entity`: its `Transform` is then local, and it shares its parent's time and visibility.
/// Once the parent is gone, the next update destroys the child. On EnTT, use `BasicParent<entt::entity>`.
template <class Id> struct BasicParent {
    Id entity{};
    Name point{}; ///< A point of the parent's frame, or a bone. While there is none of that name, the child is hidden.
    Inherit inherit{};
    Name afterSlot{}; ///< A slot of the parent's rig. The child and its descendants are drawn as one, just after it.

    bool operator==(const BasicParent&) const = default;
};

/// An entity with more ancestors than this, or that is its own ancestor, counts as having no parent.
inline constexpr int maxParentDepth = 256;

void visitFields(const Inherit& inherit, auto& field) {
    field("rotation", inherit.rotation);
    field("scale", inherit.scale);
    field("flip", inherit.flip);
    field("color", inherit.color);
}

template <class Id> void visitFields(const BasicParent<Id>& parent, auto& field) {
    field("entity", parent.entity);
    field("point", parent.point);
    field("inherit", parent.inherit);
    field("afterSlot", parent.afterSlot);
}

} // namespace kineo
