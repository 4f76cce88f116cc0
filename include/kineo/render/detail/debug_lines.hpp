#pragma once

#include <kineo/core/detail/visitor.hpp>
#include <kineo/core/name.hpp>
#include <kineo/render/batch.hpp>
#include <kineo/render/view.hpp>
#include <kineo/scene/detail/bounds.hpp>

#include <cstddef>
#include <span>
#include <string>

namespace kineo::detail {

/// `Systems`, or anything else with its `registry()` and `sprites`.
template <class Anim>
concept HasBoxes = requires(const Anim& anim) {
    anim.registry();
    anim.sprites.frame({});
};

constexpr Rgba debugColorOf(Name name) {
    if (name == Name{"hit"}) return {255, 64, 64};
    return name == Name{"hurt"} ? Rgba{64, 255, 64} : Rgba{255, 224, 64};
}

/// Calls `visit(entity, screenSpace)` for each entity that has a `Transform`. Errors wait until it returns.
KINEO_DETAIL_API void eachPlaced(Context& context, Visitor<Entity, bool> visit);

/// Shows the name and the corners of each box of the entity's skeleton, if it has one.
KINEO_DETAIL_API void eachRigBox(Context& context, Entity entity,
                                 Visitor<const std::string&, std::span<const Vec2>> visit);

/// Calls `line(from, to, color)`, in the target's units, to outline each box and to cross each point of the frames that
/// entities show. They are where the game's logic finds them, and so are not interpolated.
template <HasBoxes Anim, class Line> void eachDebugLine(const Anim& anim, const DrawView& view, Line line) {
    eachPlaced(contextOf(anim.sprites), [&](Entity entity, bool screenSpace) {
        const Affine& toTarget = screenSpace ? view.screen : view.camera;
        const auto outline = [&](const std::string& name, std::span<const Vec2> corners) {
            for (std::size_t side = 0; side < corners.size(); ++side)
                line(toTarget(corners[side]), toTarget(corners[(side + 1) % corners.size()]), debugColorOf(name));
        };
        eachRigBox(contextOf(anim.sprites), entity, outline);
        const auto* frame = anim.sprites.frame(entity);
        if (!frame) return;
        anim.sprites.eachBox(entity,
                             [&](const std::string& name, FloatRect box) { outline(name, mapCorners(box, Affine{})); });
        for (const auto& point : frame->points) {
            constexpr float arm = 3;
            constexpr Rgba color{64, 224, 255};
            const Vec2 at = toTarget(*anim.sprites.point(entity, point.name));
            for (const Vec2 reach : {Vec2{arm, 0}, Vec2{0, arm}}) line(at - reach, at + reach, color);
        }
    });
}

} // namespace kineo::detail
