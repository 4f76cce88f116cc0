#include "stage.hpp"

#include <filesystem>
#include <fstream>
#include <random>
#include <type_traits>

namespace kineo::test {
namespace {

static_assert(!std::is_constructible_v<sfml::Renderer, sfml::Textures>, "a renderer refuses a temporary store");

/// A folder that is removed with its files.
struct ImageFolder {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("kineo-images-" + std::to_string(std::random_device{}()));

    ImageFolder() { std::filesystem::create_directories(path); }
    ~ImageFolder() { std::filesystem::remove_all(path); }

    std::string file(const std::string& name) const { return (path / name).string(); }
};

TEST_CASE("textures come from pixels, files, images and other textures", "[display]") {
    sfml::Textures textures;
    REQUIRE(textures.load({painted("art", 5, 3, artColor)}));
    sf::Texture& art = *textures.find("art");
    const Picture expected{art};
    CHECK(expected.width == 5);
    CHECK(expected.at(4, 2) == artColor(4, 2));

    const ImageFolder folder;
    const std::string file = folder.file("caf\xc3\xa9 1.PNG");
    REQUIRE(art.copyToImage().saveToFile(folder.file("art.png")));
    std::filesystem::rename(folder.file("art.png"), std::u8string{file.begin(), file.end()});
    art.setSmooth(true);
    REQUIRE(textures.add("file", file));
    REQUIRE(textures.add("image", art.copyToImage()));
    REQUIRE(textures.add("texture", art));
    for (const char* name : {"file", "image", "texture"}) CHECK(Picture{*textures.find(name)} == expected);
    CHECK(textures.find("texture")->isSmooth());
    CHECK_FALSE(textures.find("image")->isSmooth());
    CHECK(textures.find("other") == nullptr);
    CHECK(textures.size() == 4);
}

TEST_CASE("a reloaded texture keeps its address and its settings", "[display]") {
    Stage<> stage;
    REQUIRE(stage.textures.load({plain("hero", red)}));
    sf::Texture* const hero = stage.textures.find("hero");
    hero->setSmooth(true);
    hero->setRepeated(true);
    stage.add({.texture = "hero"});
    CHECK(stage.shoot().at(32, 32) == red);

    for (int other = 0; other < 40; ++other) REQUIRE(stage.textures.load({plain(std::to_string(other), blue)}));
    REQUIRE(stage.textures.load({plain("hero", green, 20)}));
    CHECK(stage.textures.find("hero") == hero);
    CHECK((hero->isSmooth() && hero->isRepeated()));
    CHECK(stage.shoot().at(32, 32) == green);
    CHECK(stage.shoot().inked() == IntRect{22, 22, 20, 20});
}

TEST_CASE("a reload obeys a file's filter only when that has changed", "[display]") {
    sfml::Textures textures;
    TextureSource source = plain("hero", red);
    source.smooth = true;
    REQUIRE(textures.load({source}));
    CHECK(textures.find("hero")->isSmooth());
    textures.find("hero")->setSmooth(false);
    REQUIRE(textures.load({source}));
    CHECK_FALSE(textures.find("hero")->isSmooth());
}

TEST_CASE("an sf::Sprite draws nothing once its texture is removed, until that is loaded again", "[display]") {
    Stage<> stage;
    REQUIRE(stage.textures.load({plain("hero", red)}));
    const sf::Texture none;
    sf::Sprite sprite{none};
    sfml::spriteWriter(stage.registry, stage.textures, {})(sprite, {.texture = "hero", .rect = {0, 0, 8, 8}});
    const auto shown = [&] { return stage.capture([&] { stage.target.draw(sprite); }).at(4, 4); };
    CHECK(shown() == red);
    CHECK((stage.textures.remove("hero") && stage.textures.size() == 0 && !stage.textures.find("hero")));
    CHECK(shown() == black);
    REQUIRE(stage.textures.load({plain("hero", green)}));
    CHECK(shown() == green);
}

TEST_CASE("a texture that cannot be loaded is named, and changes nothing", "[display]") {
    const ImageFolder folder;
    std::ofstream{folder.file("text.png")} << "not an image";
    std::ofstream{folder.file("empty.png")} << "";
    const int tooLong = static_cast<int>(sf::Texture::getMaximumSize()) + 1;
    const std::vector<std::pair<TextureSource, std::string>> cases{
        {{.name = "bad", .path = folder.file("absent.png")}, "absent.png"},
        {{.name = "bad", .path = folder.file("text.png")}, "text.png: it is broken"},
        {{.name = "bad", .path = folder.file("empty.png")}, "empty.png: it is broken"},
        {{.name = "bad", .path = folder.path.string()}, "kineo-images-"},
        {{.name = "bad"}, "neither a path nor pixels"},
        {{.name = "bad", .width = 2, .height = 2, .pixels = {1, 2, 3}}, "3 bytes are not 2 x 2"},
        {{.name = "bad", .width = -1, .height = -1, .pixels = {1, 2, 3, 4}}, "4 bytes are not -1 x -1"},
        {painted("bad", tooLong, 1, artColor), "the graphics card takes"},
        {plain("", red), "needs a name"},
    };
    sfml::Textures textures;
    REQUIRE(textures.load({plain("hero", red)}));
    for (const auto& [source, cause] : cases) {
        const std::string message = textures.load({plain("hero", green), plain("new", green), source}).error().message;
        INFO(message);
        CHECK(says(message, "texture '" + source.name + "'"));
        CHECK(says(message, cause));
    }
    CHECK(says(textures.add("hero", sf::Image{}).error().message, "it is empty"));
    CHECK(says(textures.add("hero", sf::Texture{}).error().message, "it is empty"));
    CHECK(textures.size() == 1);
    CHECK(Picture{*textures.find("hero")}.at(0, 0) == red);
}

} // namespace
} // namespace kineo::test
