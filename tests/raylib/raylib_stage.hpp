// A small render texture on raylib. It makes only raylib's own calls, so it serves the real one too.
#pragma once

#include "render/pictures.hpp"
#include "render/scenery.hpp"

#include <kineo/raylib.hpp>

#include <functional>

namespace kineo::test {

struct RaylibWindow : detail::Pinned {
    RaylibWindow() {
        SetTraceLogLevel(LOG_ERROR);
        InitWindow(200, 100, "");
        target = LoadRenderTexture(64, 64);
    }
    ~RaylibWindow() { CloseWindow(); }

    RenderTexture target{};
};

/// A scene that is drawn on black.
struct RaylibStage : RaylibWindow, Scenery<RaylibStage> {
    raylib::Textures textures;
    raylib::Renderer renderer{textures};

    RaylibStage() = default;

    Picture capture(const std::function<void()>& paint) const {
        BeginTextureMode(target);
        ClearBackground({0, 0, 0, 255});
        paint();
        EndTextureMode();
        Image image = LoadImageFromTexture(target.texture);
        ImageFlipVertical(&image);
        Picture picture{static_cast<const std::uint8_t*>(image.data), image.width, image.height};
        UnloadImage(image);
        return picture;
    }

    void draw(auto& scene, auto&... custom) { renderer.draw(scene, custom...); }
    void drawBoxes(const auto& anim) const { renderer.drawBoxes(anim); }
};

} // namespace kineo::test
