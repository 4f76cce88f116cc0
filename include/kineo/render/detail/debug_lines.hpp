#pragma once

#include <kineo/core/name.hpp>
#include <kineo/render/batch.hpp>
#include <kineo/render/view.hpp>
#include <kineo/scene/detail/look.hpp>

#include <array>
#include <cstddef>
#include <string>
#include <type_traits>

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

/// Calls `line(from, to, color)`, in the target's units, to outline each box and to cross each point of the frames that
/// entities show. They are where the game's logic finds them, and so are not interpolated.
template <HasBoxes Anim, class Line> void eachDebugLine(const Anim& anim, const DrawView& view, Line line) {
    using AnyRegistry = std::remove_reference_t<decltype(anim.registry())>;
    Context<AnyRegistry>& context = contextOf(anim.sprites);
    const Pass pass{context};
    const LookRule<AnyRegistry> rule{context.registry, &context};
    const auto transforms = context.template pool<Transform>();
    for (std::size_t place = 0; place < transforms.size(); ++place) {
        const auto entity = transforms.entityAt(place);
        const auto* frame = anim.sprites.frame(entity);
        if (frame == nullptr || frame->boxes.size() + frame->points.size() == 0) continue;
        const Affine& toTarget = foldAncestors(context.registry, entity, rule).screenSpace ? view.screen : view.camera;
        anim.sprites.eachBox(entity, [&](const std::string& name, FloatRect box) {
            const float right = box.left + box.width, bottom = box.top + box.height;
            const std::array<Vec2, 4> corners{
                {{box.left, box.top}, {right, box.top}, {right, bottom}, {box.left, bottom}}};
            for (std::size_t side = 0; side < 4; ++side)
                line(toTarget(corners[side]), toTarget(corners[(side + 1) % 4]), debugColorOf(name));
        });
        for (const auto& point : frame->points) {
            constexpr float arm = 3;
            constexpr Rgba color{64, 224, 255};
            const Vec2 at = toTarget(*anim.sprites.point(entity, point.name));
            line(Vec2{at.x - arm, at.y}, Vec2{at.x + arm, at.y}, color);
            line(Vec2{at.x, at.y - arm}, Vec2{at.x, at.y + arm}, color);
        }
    }
}

} // namespace kineo::detail
