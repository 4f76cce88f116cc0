#include "editor/ui/pictures.hpp"

#include "editor/documents/clip_edits.hpp"
#include "editor/ui/canvas.hpp"
#include "editor/ui/window.hpp"

#include <kineo/scene/quad.hpp>

namespace kineo::editor {

void Pictures::loadFor(const ClipDocument& document) {
    for (const TextureSource& sheet : document.art->packedSheets) {
        const std::string path = textOf(document.fileOf(sheet.name));
        if (!find(path)) static_cast<void>(textures_.load({{path, "", sheet.width, sheet.height, sheet.pixels}}));
    }
    const auto load = [&](const std::string& ref) {
        const std::string path = textOf(document.fileOf(ref));
        if (!stamps_.contains(path)) loadIfChanged(path);
    };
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

void Pictures::refresh() {
    for (const auto& [path, stamp] : stamps_) loadIfChanged(path);
}

void Pictures::loadIfChanged(const std::string& path) {
    const std::int64_t stamp = stampOf(pathOf(path));
    // A file that won't load keeps its old picture, or has none, which the views point out.
    if (std::exchange(stamps_[path], stamp) != stamp && stamp != 0) static_cast<void>(textures_.add(path, path));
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
        bounds = bounds.joined(Area::at({-sprite.pivot.x * size.x, -sprite.pivot.y * size.y}, size));
    }
    return bounds;
}

void Pictures::draw(const Sprite& sprite, FramePlace place, ImU32 tint) const {
    const sf::Texture* texture = find(sprite.texture);
    if (!texture) return;
    const sf::Vector2f size{texture->getSize()};
    const SpriteQuad quad = quadOf(sprite, {.scale = {place.zoom, place.zoom}}, {size.x, size.y});
    const auto corner = [&](std::size_t index) { return rounded(place.pivot + point(quad.corners[index])); };
    const auto uv = [&](std::size_t index) {
        return ImVec2{quad.texels[index].x / size.x, quad.texels[index].y / size.y};
    };
    ImGui::GetWindowDrawList()->AddImageQuad(textureId(*texture), corner(0), corner(1), corner(2), corner(3), uv(0),
                                             uv(1), uv(2), uv(3), tint);
}

void Pictures::drawThumbnail(const SpriteAnimFrame& frame, const Area& area) const {
    Sprite sprite = spriteOf(frame);
    sprite.pivot = {0.5f, 0.5f};
    const float zoom = zoomToFit(frameSize(sprite), area.size(), false);
    draw(sprite, {area.centre(), zoom > 2 ? std::floor(zoom) : zoom});
}

Sprite spriteOf(const SpriteAnimFrame& frame) {
    return {.texture = frame.texture,
            .rect = frame.rect,
            .offset = frame.offset,
            .sourceSize = frame.sourceSize,
            .pivot = frame.pivot.value_or(Vec2{0.5f, 0.5f}),
            .rotated = frame.rotated};
}

FramePlace placeToFit(const Area& bounds, const Area& room) {
    const float zoom = zoomToFit(bounds.size(), room.size(), true);
    return {rounded(room.centre() - bounds.centre() * zoom), zoom};
}

} // namespace kineo::editor
