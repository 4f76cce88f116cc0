#include "raylib/raylib_stage.hpp"
#include "render/back_end_checks.hpp"

#include <filesystem>
#include <fstream>
#include <random>

namespace kineo::test {
namespace {

TEST_CASE("raylib draws what every back end must") {
    RaylibStage stage;
    checkBackEnd(stage);
}

TEST_CASE("on raylib, a scene with no camera is seen through the game's own view, which stays as it was") {
    RaylibStage stage;
    stage.add({.size = {4, 4}, .color = {1, 0, 0}}, {{500, 500, 0}});
    const auto shoot = [&] {
        return stage.capture([&] {
            BeginMode2D({{32, 32}, {500, 500}, 0, 2});
            rlPushMatrix();
            rlTranslatef(3, 0, 0);
            stage.draw(stage.registry);
            CHECK(raylib::cameraView(stage.registry).screen({500, 500}) == Vec2{38, 32});
            rlPopMatrix();
            EndMode2D();
        });
    };
    CHECK(shoot().inked() == IntRect{34, 28, 8, 8});
    stage.registry.emplace<Camera>(stage.add({}, {{500, 500, 0}})).orthoSize = 8;
    CHECK(shoot().inked() == IntRect{24, 24, 16, 16});
}

TEST_CASE("on raylib, translucent art leaves an opaque render texture opaque") {
    RaylibStage stage;
    for (const BlendMode mode : {BlendMode::Alpha, BlendMode::Add, BlendMode::Multiply}) {
        stage.registry.emplace<Blending>(stage.add({.size = {8, 8}, .color = {1, 1, 1, 0.5f}}), mode);
        CHECK((stage.shoot().at(32, 32) & 255) == 255);
    }
}

TEST_CASE("on raylib, a material's shader draws its entities alone") {
    RaylibStage stage;
    const Shader swap = LoadShaderFromMemory(nullptr, R"(#version 330
        in vec4 fragColor;
        out vec4 finalColor;
        void main() { finalColor = fragColor.bgra; })");
    stage.renderer.setMaterial("swap", swap);
    for (const float x : {8.f, 24.f, 40.f}) {
        const Entity box = stage.add({.size = {8, 8}, .color = {1, 0, 0}}, {{x, 8, 0}});
        if (x == 24) stage.registry.emplace<Material>(box, "swap");
    }
    const Picture picture = stage.shoot();
    CHECK((picture.at(8, 8) == red && picture.at(24, 8) == blue && picture.at(40, 8) == red && stage.errors.empty()));
    UnloadShader(swap);
}

TEST_CASE("a raylib store loads files and images, keeps the game's smoothing, and names what it refuses") {
    raylib::Textures late; // it outlives the window
    CHECK(late.load({plain("early", red)}).error().message.find("InitWindow") != std::string::npos);
    RaylibStage stage;
    REQUIRE(late.load({plain("kept", red)}));

    const std::filesystem::path file =
        std::filesystem::temp_directory_path() / ("kineo-" + std::to_string(std::random_device{}()) + ".qoi");
    using namespace std::string_view_literals;
    std::ofstream{file, std::ios::binary}
        << "qoif\0\0\0\1\0\0\0\1\4\0\377\0\377\0\377\0\0\0\0\0\0\0\1"sv; // one green pixel
    CHECK(stage.textures.add("file", file.string()));
    std::filesystem::remove(file);
    CHECK(stage.shoot({.texture = "file", .size = {8, 8}}).at(32, 32) == green);

    stage.textures.find("file")->setSmooth(true);
    TextureSource pixels = plain("", blue);
    REQUIRE(stage.textures.add("file", Image{pixels.pixels.data(), 8, 8, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8}));
    CHECK((stage.textures.find("file")->isSmooth() && stage.shoot({.texture = "file"}).at(32, 32) == blue));

    CHECK(stage.textures.add("bad", Image{}).error().message.ends_with("it is empty"));
    CHECK(stage.textures.add("bad", KINEO_EXAMPLES_DIR "/art/cat.json").error().message.ends_with("that raylib reads"));
    CHECK(stage.shoot({.texture = "bad"}).inked().empty());
    CHECK((stage.textures.size() == 1 && stage.errors.size() == 1));
}

} // namespace
} // namespace kineo::test
