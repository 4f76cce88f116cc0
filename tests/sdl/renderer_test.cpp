#include "render/back_end_checks.hpp"
#include "sdl/sdl_stage.hpp"

#include <kineo/io.hpp>
#include <kineo/kineo.hpp>

namespace kineo::test {
namespace {

TEST_CASE("SDL's software renderer draws what every back end must") {
    SdlStage stage;
    checkBackEnd(stage);
}

TEST_CASE("on SDL, tiles leave no seam under any camera, also with a logical size") {
    SdlStage stage;
    REQUIRE(stage.textures.load({sheetWith("sheet", {8, 8, 8, 8})}));
    for (int tile = 0; tile < 144; ++tile) {
        const int column = tile % 12, row = tile / 12;
        stage.add({.texture = "sheet", .rect = {8, 8, 8, 8}, .flipX = tile % 5 == 0},
                  {{static_cast<float>(column * 8), static_cast<float>(row * 8), 0}});
    }
    const Entity camera = stage.add({});
    for (int step = 0; step < 120; ++step) {
        if (step == 60) stage.setLogicalSide(32);
        const float drift = 44 + static_cast<float>(step % 20) / 16;
        stage.registry.emplace<Camera>(camera).orthoSize =
            std::array{32.f, 16.f, 23.7f}[static_cast<unsigned>(step / 20 % 3)];
        stage.registry.get<Transform>(camera).position = {drift, drift, 0};
        const Picture picture = stage.shoot();
        CAPTURE(step);
        REQUIRE_FALSE(picture.bleeds());
        REQUIRE(std::count(picture.pixels.begin(), picture.pixels.end(), black) == 0);
    }
    CHECK(sdl::cameraView(stage.registry, stage.target).area == FloatRect{0, 0, 32, 32});
    CHECK(sdl::cameraView(stage.registry, stage.target).pixelsPerUnit == Vec2{2, 2});
}

TEST_CASE("an SDL store loads files through a Watcher, and a reload keeps the scale mode") {
    SdlStage stage;
    Systems anim{stage.registry};
    io::Watcher watcher{anim, stage.textures};
    REQUIRE(watcher.watch(KINEO_EXAMPLES_DIR "/art/cat.json"));
    const SpriteAnimClip clip = io::loadClips(KINEO_EXAMPLES_DIR "/art/cat.json")->clips.at(0);
    stage.registry.emplace<SpriteAnimator>(stage.add({})).clip = clip.name;
    anim.update(0.0);
    CHECK(stage.shoot().inked().width > 16);

    const std::string& name = clip.frames[0].texture;
    SDL_SetTextureScaleMode(stage.textures.find(name), sdl::detail::linear);
    REQUIRE(stage.textures.load({plain(name, green, 512)}));
    CHECK(alike(stage.shoot().at(32, 32), green));
    CHECK(sdl::detail::Device::modesOf(stage.textures.find(name)).scale == sdl::detail::linear);
    CHECK(stage.textures.size() == 1);
}

TEST_CASE("SDL's OpenGL renderer draws what every back end must", "[display]") {
    SdlStage stage{false};
    checkBackEnd(stage);
}

/// What a game sets on a texture is obeyed, and outlasts drawing, a reload and a reset of the device.
void checkKeptModes(SdlStage&& stage) {
    SDL_InitSubSystem(SDL_INIT_EVENTS);
    TextureSource glow = plain("glow", red);
    glow.smooth = false;
    REQUIRE(stage.textures.load({glow}));
    sdl::detail::Device::setModes(stage.textures.find("glow"), {sdl::detail::linear, SDL_BLENDMODE_ADD});
    stage.add({.size = {64, 64}, .color = {0, 0, 1}});
    stage.add({.texture = "glow"});
    stage.registry.emplace<Flash>(stage.add({.texture = "glow"}, {{8, 8, 0}})).amount = 1;
    stage.registry.emplace<Blending>(stage.add({.texture = "glow"}, {{56, 8, 0}}), BlendMode::Multiply);
    const Picture before = stage.shoot();
    CHECK((alike(before.at(32, 32), red | blue) && alike(before.at(8, 8), 0xffffffff)));
    REQUIRE(stage.textures.load({glow}));
    CHECK(stage.shoot() == before);

    SDL_UpdateTexture(stage.textures.find("glow"), nullptr, plain("", 0).pixels.data(), 32); // as a reset loses it
    CHECK(stage.shoot() != before);
    SDL_Event reset{};
    reset.type = sdl::detail::deviceReset;
    SDL_PushEvent(&reset);
    CHECK(stage.shoot() == before);
    const auto [scale, blend] = sdl::detail::Device::modesOf(stage.textures.find("glow"));
    CHECK((scale == sdl::detail::linear && blend == SDL_BLENDMODE_ADD && stage.errors.empty()));
}

TEST_CASE("an SDL texture keeps the game's modes, and comes back after a reset") {
    checkKeptModes(SdlStage{true});
}

TEST_CASE("an SDL texture keeps the game's modes, and comes back after a reset, on OpenGL", "[display]") {
    checkKeptModes(SdlStage{false});
}

TEST_CASE("on SDL, the game hears of each change of material, in its turn") {
    SdlStage stage;
    for (const char* material : {"", "cut", "cut", "gold"})
        stage.registry.emplace<Material>(stage.add({.size = {8, 8}}), material);
    std::string heard;
    stage.renderer.onMaterial([&](Name material) { heard += material.text() + ';'; });
    stage.shoot();
    CHECK((heard == "cut;gold;;" && stage.errors.empty()));
}

TEST_CASE("an SDL store refuses a bad texture with its name and the cause, and changes nothing") {
    SdlStage stage;
    const std::pair<TextureSource, const char*> cases[]{
        {{.name = "bad"}, "texture 'bad': it has neither a path nor pixels"},
        {{.name = "bad", .path = "absent.png"}, "absent.png"},
        {{.name = "bad", .path = KINEO_EXAMPLES_DIR "/art/cat.json"}, "not an image that SDL reads"},
        {{.name = "bad", .width = 2, .height = 2, .pixels = {1}}, "1 bytes are not 2 x 2 pixels"},
        {plain("", red), "it needs a name"}};
    for (const auto& [source, cause] : cases) {
        const Result<void> loaded = stage.textures.load({plain("good", red), source});
        REQUIRE_FALSE(loaded);
        CHECK(loaded.error().message.find(cause) != std::string::npos);
    }
    CHECK_FALSE(stage.textures.add("bad", static_cast<SDL_Surface*>(nullptr)));
    CHECK_FALSE(sdl::Textures{nullptr}.load({plain("good", red)}));
    CHECK(stage.textures.size() == 0);
}

TEST_CASE("drawing on SDL keeps the renderer's state, and reports a missing texture and a wrong target once") {
    SdlStage stage;
    stage.add({.texture = "hero.png"});
    stage.registry.emplace<Blending>(stage.add({.size = {4, 4}}), BlendMode::Add);
    for (int frame = 0; frame < 2; ++frame) {
        CHECK(stage.shoot().inked() == IntRect{30, 30, 4, 4});
        stage.renderer.draw(stage.registry, nullptr);
    }
    SDL_BlendMode blend = SDL_BLENDMODE_ADD;
    SDL_GetRenderDrawBlendMode(stage.target, &blend);
    CHECK(blend == SDL_BLENDMODE_NONE);
    REQUIRE(stage.errors.size() == 2);
    CHECK(stage.errors[0].find("pass the sdl::Textures") != std::string::npos);
    CHECK(stage.errors[1].find("draw needs the SDL_Renderer") != std::string::npos);
}

} // namespace
} // namespace kineo::test
