#include "editor/ui/pictures.hpp"

#include "editor/documents/clip_edits.hpp"
#include "editor/documents/players.hpp"
#include "editor/ui/canvas.hpp"
#include "editor/ui/theme.hpp"
#include "editor/ui/window.hpp"

#include <kineo/scene/quad.hpp>

#include <numbers>

namespace kineo::editor {

void Pictures::loadFor(const ClipDocument& document) {
    for (const TextureSource& sheet : document.art->packedSheets) {
        const std::string path = textOf(document.fileOf(sheet.name));
        if (!find(path)) static_cast<void>(textures_.load({{path, "", sheet.width, sheet.height, sheet.pixels}}));
    }
    const auto load = [&](const std::string& ref) { loadImage(textOf(document.fileOf(ref))); };
    eachTextureRef(document.data(), load);
    for (const Frame& picture : document.art->palette) load(picture.texture);
}

void Pictures::load(const std::vector<TextureSource>& sources) {
    for (const TextureSource& source : sources) {
        if (source.pixels.empty())
            loadIfChanged(source.name);
        else
            static_cast<void>(textures_.load({source}));
    }
}

void Pictures::loadImage(const std::string& path) {
    if (!watches_.contains(path)) loadIfChanged(path);
}

void Pictures::refresh() {
    for (const auto& [path, watch] : watches_) loadIfChanged(path);
}

void Pictures::loadIfChanged(const std::string& path) {
    const auto [watch, first] = watches_.try_emplace(path, pathOf(path));
    // A file that won't load keeps its old picture, or has none, which the views point out.
    if ((first || watch->second.changed()) && isFile(pathOf(path))) static_cast<void>(textures_.add(path, path));
}

ImVec2 Pictures::frameSize(const Sprite& sprite) const {
    if (sprite.sourceSize != Vec2{}) return point(sprite.sourceSize);
    if (!sprite.rect.empty()) return point(sprite.rect.width, sprite.rect.height);
    const sf::Texture* texture = find(sprite.texture);
    const sf::Vector2f size{texture ? texture->getSize() : sf::Vector2u{32, 32}};
    return {size.x, size.y};
}

Area Pictures::boundsOf(const SpriteAnimClip& clip) const {
    Area bounds;
    for (const SpriteAnimFrame& frame : clip.frames) {
        const Sprite sprite = spriteOf(frame);
        const ImVec2 size = frameSize(sprite);
        const ImVec2 corner{-sprite.pivot.x * size.x, -sprite.pivot.y * size.y};
        if (!frame.blank) bounds = bounds.joined(Area::at(corner, size));
        for (const FrameBox& box : frame.boxes)
            bounds = bounds.joined({corner + Area::of(box.rect).min, corner + Area::of(box.rect).max});
    }
    return bounds;
}

void Pictures::draw(const Sprite& sprite, FramePlace place, ImU32 tint) const {
    drawQuad(sprite, {}, place, tint);
}

void Pictures::drawEntity(const Sprite& sprite, const Transform& transform, FramePlace place) const {
    const Color& color = sprite.color;
    if (sprite.visible) drawQuad(sprite, transform, place, ImColor{color.r, color.g, color.b, color.a});
}

void Pictures::drawMarks(const SpriteAnimFrame& frame, const Sprite& sprite, FramePlace place) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 size = frameSize(sprite), mirror{sprite.flipX ? -1.f : 1.f, sprite.flipY ? -1.f : 1.f};
    const auto onScreen = [&](ImVec2 pixel) {
        const ImVec2 offset{(pixel.x - sprite.pivot.x * size.x) * mirror.x,
                            (pixel.y - sprite.pivot.y * size.y) * mirror.y};
        return rounded(place.pivot + offset * place.zoom);
    };
    for (const FrameBox& box : frame.boxes) {
        const ImVec2 first = onScreen(Area::of(box.rect).min), second = onScreen(Area::of(box.rect).max);
        const Area area = Area{first, first}.joined({second, second});
        list.AddRectFilled(area.min, area.max, colors::faded(boxColor(box.name), 36));
        list.AddRect(area.min, area.max, boxColor(box.name), 0, 0, px(1.5f));
    }
    for (const FramePoint& mark : frame.points) {
        const ImVec2 centre = onScreen(point(mark.position));
        const ImVec2 tip = onScreen(point(mark.position) + directionOf(mark.angle) * (px(12) / place.zoom));
        list.AddCircleFilled(centre, px(4), colors::backdrop);
        list.AddLine(centre, tip, boxColor(mark.name), px(2));
        list.AddCircleFilled(centre, px(3), boxColor(mark.name));
    }
}

void Pictures::drawQuad(const Sprite& sprite, const Transform& transform, FramePlace place, ImU32 tint) const {
    const sf::Texture* texture = find(sprite.texture);
    if (!texture || sprite.blank) return;
    const sf::Vector2f size{texture->getSize()};
    const SpriteQuad quad = quadOf(sprite, transform, {size.x, size.y});
    const auto corner = [&](std::size_t index) {
        return rounded(place.pivot + point(quad.corners[index]) * place.zoom);
    };
    const auto uv = [&](std::size_t index) {
        return ImVec2{quad.texels[index].x / size.x, quad.texels[index].y / size.y};
    };
    ImGui::GetWindowDrawList()->AddImageQuad(textureId(*texture), corner(0), corner(1), corner(2), corner(3), uv(0),
                                             uv(1), uv(2), uv(3), tint);
}

void Pictures::drawThumbnail(const SpriteAnimFrame& frame, const Area& area, bool withMarks) const {
    Sprite sprite = spriteOf(frame);
    sprite.pivot = {0.5f, 0.5f};
    const float zoom = zoomToFit(frameSize(sprite), area.size(), false);
    const FramePlace place{area.centre(), zoom > 2 ? std::floor(zoom) : zoom};
    draw(sprite, place);
    if (!withMarks) return;
    ImGui::GetWindowDrawList()->PushClipRect(area.min, area.max, true);
    drawMarks(frame, sprite, place);
    ImGui::GetWindowDrawList()->PopClipRect();
}

void Pictures::draw(const Pose& pose, FramePlace place) const {
    for (const PosePart& part : pose.parts) drawPart(part, place);
}

void Pictures::drawThumbnail(const Pose& pose, const Area& area) const {
    draw(pose, placeToFit(Area::of(editor::boundsOf(pose)), area));
}

void Pictures::drawPart(const PosePart& part, FramePlace place) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto corner = [&](int index) {
        return place.pivot + point(part.vertices[at(part.triangles, index)]) * place.zoom;
    };
    const sf::Texture* texture = find(part.texture);
    if (texture == nullptr) {
        for (int first = 0; first < count(part.triangles); first += 3)
            list.AddTriangle(corner(first), corner(first + 1), corner(first + 2), colors::hovered);
        return;
    }
    const sf::Vector2f size{texture->getSize()};
    const ImU32 tint = ImColor{part.color.r, part.color.g, part.color.b, part.color.a};
    if (part.blend == BlendMode::Add) setAdditive(list, true);
    list.PushTextureID(textureId(*texture));
    for (int index = 0; index < count(part.triangles); ++index) {
        if (index % 3 == 0) list.PrimReserve(3, 3);
        const Vec2 texel = part.texels[at(part.triangles, index)];
        list.PrimVtx(corner(index), {texel.x / size.x, texel.y / size.y}, tint);
    }
    list.PopTextureID();
    if (part.blend == BlendMode::Add) setAdditive(list, false);
}

ImU32 boxColor(const std::string& name) {
    if (name == "hit") return colors::error;
    if (name == "hurt") return colors::live;
    constexpr ImU32 others[] = {colors::accent, colors::label, IM_COL32(90, 215, 225, 255),
                                IM_COL32(250, 150, 80, 255)};
    return others[(Name{name}.hash() >> 32) % std::size(others)];
}

ImVec2 directionOf(float angle) {
    const float radians = angle * std::numbers::pi_v<float> / 180;
    return {std::cos(radians), std::sin(radians)};
}

Sprite spriteOf(const SpriteAnimFrame& frame) {
    return {.texture = frame.texture,
            .rect = frame.rect,
            .offset = frame.offset,
            .sourceSize = frame.sourceSize,
            .pivot = frame.pivot.value_or(Vec2{0.5f, 0.5f}),
            .rotated = frame.rotated,
            .anticlockwise = frame.anticlockwise,
            .blank = frame.blank};
}

FramePlace placeToFit(const Area& bounds, const Area& room) {
    const float zoom = zoomToFit(bounds.size(), room.size(), true);
    return {rounded(room.centre() - bounds.centre() * zoom), zoom};
}

} // namespace kineo::editor
