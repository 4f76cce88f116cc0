// The raylib back end: a camera, a flash, hot reload, and raylib's own text in the order of drawing. raylib has a
// Transform, a Camera and a Color too, so this file writes out `kineo::`.
#include "common/art.hpp"

#include <kineo/io.hpp>
#include <kineo/kineo.hpp>
#include <kineo/raylib.hpp>

#include <chrono>
#include <cstdlib>

using namespace std::chrono_literals;

int main() {
    SetConfigFlags(FLAG_WINDOW_RESIZABLE);
    InitWindow(960, 540, "raylib: hold B for the boxes");
    SetTargetFPS(60);
    kineo::raylib::Textures textures;
    kineo::raylib::Renderer renderer{textures};

    kineo::Registry registry;
    kineo::Systems anim{registry};
    kineo::io::Watcher watcher{anim, textures};
    example::check(watcher.watch(KINEO_EXAMPLES_DIR "/art/cat.json"));
    example::check(textures.add("backdrop", KINEO_EXAMPLES_DIR "/art/backdrop.png"));

    const auto spawn = [&](const kineo::Sprite& sprite, float x, float y) {
        const kineo::Entity entity = registry.create();
        registry.emplace<kineo::Transform>(entity).position = {x, y, 0};
        registry.emplace<kineo::Sprite>(entity, sprite);
        return entity;
    };
    registry.emplace<kineo::Camera>(spawn({.texture = "backdrop", .zIndex = -9}, 160, 90)).orthoSize = 90;

    // The cat walks to and fro in front of the sign, and flashes at each turn.
    const kineo::Entity sign = spawn({.zIndex = -1, .color = {1, 0.8f, 0.4f}}, 126, 112);
    registry.emplace<kineo::CustomDraw>(sign);
    const auto drawSign = [](kineo::Entity /*sign*/, const kineo::Affine& at, kineo::Color tint) {
        DrawText("raylib", static_cast<int>(at.x), static_cast<int>(at.y), static_cast<int>(24 * at.d),
                 ColorFromNormalized({tint.r, tint.g, tint.b, tint.a}));
    };
    const kineo::Entity cat = spawn({}, 100, 128);
    registry.emplace<kineo::SpriteAnimator>(cat).clip = "walk";
    registry.emplace<kineo::Flash>(cat);
    const auto walkTo = [&](float x) {
        registry.get<kineo::Sprite>(cat).flipX = x < 160;
        anim.tweens.to(cat, &kineo::Flash::amount, 1.f, 0.f, 400ms);
        return anim.tweens.to(cat, kineo::TweenTarget::PositionX, kineo::current, x, 3s);
    };
    kineo::TweenHandle walk = walkTo(220);

    const char* screenshot = std::getenv("KINEO_SCREENSHOT"); // if it names a file, the 70th frame goes there
    const bool posing = screenshot != nullptr && *screenshot != '\0';
    bool saved = false;
    kineo::FixedStep polls{250ms, 1};
    for (int frame = 1; !WindowShouldClose() && !(posing && frame > 70); ++frame) {
        const float dt = posing ? 1.f / 60 : GetFrameTime();
        if (polls.advance(dt) != 0) watcher.poll();
        anim.update(dt);
        if (walk.state() != kineo::TweenState::Running)
            walk = walkTo(registry.get<kineo::Sprite>(cat).flipX ? 220 : 100);

        BeginDrawing();
        ClearBackground({43, 38, 66, 255});
        renderer.draw(registry, drawSign);
        if (IsKeyDown(KEY_B)) renderer.drawBoxes(anim);
        if (posing && frame == 70) {
            const Image picture = LoadImageFromScreen();
            saved = ExportImage(picture, screenshot);
            UnloadImage(picture);
        }
        EndDrawing();
    }
    CloseWindow();
    return saved == posing ? EXIT_SUCCESS : EXIT_FAILURE;
}
