#include "editor/timeline/gizmo.hpp"

#include <kineo/scene/quad.hpp>

#include <numbers>

namespace kineo::editor {
namespace {

ImVec2 turnedBy(ImVec2 vector, float degrees) {
    const ImVec2 axis = directionOf(degrees);
    return {vector.x * axis.x - vector.y * axis.y, vector.x * axis.y + vector.y * axis.x};
}

float dotOf(ImVec2 a, ImVec2 b) {
    return a.x * b.x + a.y * b.y;
}

float inSteps(float value, float stepsToOne) {
    return std::round(value * stepsToOne) / stepsToOne + 0.f; // The sum turns -0 into 0.
}

} // namespace

Gizmo::Gizmo(ActorLook look, const Pictures& pictures, Vec2 view) : look_{std::move(look)}, world_{look_.world()} {
    const Sprite& sprite = look_.sprite;
    const sf::Texture* texture = pictures.find(sprite.texture);
    if (look_.camera) {
        const ImVec2 half = ImVec2{view.x / view.y, 1} * std::abs(look_.camera->orthoSize);
        box_ = {half * -1, half};
        world_.scale = {1, 1};
    } else if (!look_.pose.parts.empty()) {
        box_ = Area::of(boundsOf(look_.pose));
    } else if (texture || (sprite.texture.empty() && sprite.size != Vec2{})) {
        Sprite whole = sprite;
        whole.blank = false;
        const sf::Vector2f size{texture ? texture->getSize() : sf::Vector2u{}};
        const std::array<Vec2, 4> quad = quadOf(whole, Transform{}, {size.x, size.y}).corners;
        box_ = Area{point(quad[0]), point(quad[0])}.joined({point(quad[2]), point(quad[2])});
    } else {
        box_ = {{-12, -12}, {12, 12}};
        empty_ = true;
    }
}

ImVec2 Gizmo::ownPlaceOf(ImVec2 side) const {
    return box_.centre() + ImVec2{side.x * box_.size().x, side.y * box_.size().y} * 0.5f;
}

std::array<ImVec2, 4> Gizmo::corners() const {
    std::array<ImVec2, 4> all{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    for (ImVec2& corner : all) corner = point(affineOf(world_)({ownPlaceOf(corner).x, ownPlaceOf(corner).y}));
    return all;
}

Area Gizmo::bounds() const {
    const std::array<ImVec2, 4> all = corners();
    Area area{all[0], all[0]};
    for (const ImVec2 corner : all) area = area.joined({corner, corner});
    return area;
}

bool Gizmo::isAt(const Canvas& canvas, ImVec2 place) const {
    const std::array<ImVec2, 4> all = corners();
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (distanceToSegment(place, canvas.toScreen(all[index]), canvas.toScreen(all[(index + 1) % 4])) < px(4))
            return true;
    }
    const std::optional<Affine> toOwn = affineOf(world_).inverse();
    const ImVec2 inWorld = canvas.toPlane(place);
    return !look_.camera && toOwn && box_.contains(point((*toOwn)({inWorld.x, inWorld.y})));
}

// Those at the right and the bottom come first, so that an actor with a scale of 0 grows the right way round.
std::vector<Grip> Gizmo::handles() const {
    std::vector<Grip> all{{Grip::Kind::Turn, {0, -1}}};
    for (const ImVec2 side : {ImVec2{1, 1}, {0, 1}, {1, 0}, {-1, 1}, {1, -1}, {-1, 0}, {0, -1}, {-1, -1}}) {
        const ImVec2 own = ownPlaceOf(side);
        const bool corner = side.x != 0 && side.y != 0;
        // An edge that runs through the origin does not move as the actor is scaled.
        const bool moves =
            std::abs(own.x * side.x) > 0.1f * box_.size().x || std::abs(own.y * side.y) > 0.1f * box_.size().y;
        if (moves && (corner || !look_.camera)) all.push_back({Grip::Kind::Scale, side});
    }
    return all;
}

ImVec2 Gizmo::placeOf(const Canvas& canvas, const Grip& handle) const {
    const ImVec2 own = ownPlaceOf(handle.side);
    const ImVec2 outwards{world_.scale.x < 0 ? -handle.side.x : handle.side.x,
                          world_.scale.y < 0 ? -handle.side.y : handle.side.y};
    return canvas.toScreen(point(affineOf(world_)({own.x, own.y}))) +
           turnedBy(outwards, world_.rotation) * px(handle.kind == Grip::Kind::Turn ? 24 : 8);
}

std::optional<Grip> Gizmo::handleAt(const Canvas& canvas, ImVec2 place) const {
    for (const Grip& handle : handles()) {
        if (length(placeOf(canvas, handle) - place) < px(6)) return handle;
    }
    return std::nullopt;
}

void Gizmo::drawOutline(const Canvas& canvas, ImU32 color) const {
    const auto corner = [&, all = corners()](std::size_t index) { return rounded(canvas.toScreen(all[index])); };
    ImGui::GetWindowDrawList()->AddQuad(corner(0), corner(1), corner(2), corner(3), color, px(1.5f));
}

void Gizmo::drawHandles(const Canvas& canvas) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircle(canvas.toScreen(point(world_.position.xy())), px(3), colors::accent, 0, px(1.5f));
    for (const Grip& handle : handles()) {
        const ImVec2 centre = rounded(placeOf(canvas, handle));
        const bool hovered = canvas.hovered() && length(centre - ImGui::GetMousePos()) < px(6);
        const Area square = Area{centre, centre}.grown(px(3));
        if (handle.kind == Grip::Kind::Turn)
            list.AddCircleFilled(centre, px(4.5f), hovered ? colors::text : colors::accent);
        else
            list.AddRectFilled(square.min, square.max, hovered ? colors::text : colors::accent);
    }
}

PropertyValues Gizmo::drag(const Grip& grip, ImVec2 from, ImVec2 to, float slack, bool constrained) const {
    const ImVec2 by = turnedBy(to - from, -look_.space.rotation) * (1 / look_.space.scale.x);
    if (grip.kind == Grip::Kind::Move) return moved(by, slack / look_.space.scale.x, constrained);
    return grip.kind == Grip::Kind::Turn ? turned(from, to, constrained) : scaled(grip.side, by);
}

PropertyValues Gizmo::moved(ImVec2 by, float slack, bool constrained) const {
    const auto along = [&](float start, float own, float other) {
        const bool still = std::abs(own) < std::abs(other) && (constrained || std::abs(own) < slack);
        return still ? start : inSteps(start + own, 1);
    };
    return {{"Transform.position.x", along(look_.place.position.x, by.x, by.y)},
            {"Transform.position.y", along(look_.place.position.y, by.y, by.x)}};
}

PropertyValues Gizmo::turned(ImVec2 from, ImVec2 to, bool constrained) const {
    const ImVec2 first = from - point(world_.position.xy()), last = to - point(world_.position.xy());
    const float radians = std::atan2(first.x * last.y - first.y * last.x, dotOf(first, last));
    const float degrees = look_.place.rotation + radians * 180 / std::numbers::pi_v<float>;
    return {{"Transform.rotation", constrained ? 15 * inSteps(degrees / 15, 1) : inSteps(degrees, 1)}};
}

PropertyValues Gizmo::scaled(ImVec2 side, ImVec2 by) const {
    const ImVec2 own = ownPlaceOf(side), pull = turnedBy(by, -look_.place.rotation);
    const Vec2 start = look_.camera ? Vec2{1, 1} : look_.place.scale;
    const ImVec2 reach{own.x * start.x, own.y * start.y};
    const float steps = length({own.x * side.x, own.y * side.y}) > 40 ? 100 : 20; // A step is about a pixel.
    Vec2 scale = start;
    if (side.x != 0 && side.y != 0 && length(reach) > 0.5f) {
        const float factor = 1 + dotOf(pull, reach) / dotOf(reach, reach);
        if (look_.camera)
            return {{"Camera.orthoSize", std::max<float>(inSteps(look_.camera->orthoSize * factor, 1), 1)}};
        scale = {inSteps(start.x * factor, steps), inSteps(start.y * factor, steps)};
    } else if (look_.camera) {
        return {{"Camera.orthoSize", std::max<float>(inSteps(std::abs(pull.y), 1), 1)}};
    } else {
        if (side.x != 0 && std::abs(own.x) > 0.5f) scale.x = inSteps(start.x + pull.x / own.x, steps);
        if (side.y != 0 && std::abs(own.y) > 0.5f) scale.y = inSteps(start.y + pull.y / own.y, steps);
    }
    return {{"Transform.scale.x", scale.x}, {"Transform.scale.y", scale.y}};
}

} // namespace kineo::editor
