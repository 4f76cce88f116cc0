// The native reader behind the general ones.
#include <kineo/io.hpp>

#include "builder.hpp"

#include <memory>

namespace kineo::test {
namespace {

TEST_CASE("a controller's clips can come from an .aseprite file") {
    const auto archive = std::make_shared<io::Archive>();
    archive->paths = {"art/hero.aseprite", "art/hero.esanimator"};
    archive->read = [](const std::string& path) -> Result<std::string> {
        if (path == "art/hero.aseprite") return sampleFile();
        return std::string{R"({"initialState": "a", "states": [{"name": "a", "clip": "hero.aseprite#hit"}]})"};
    };
    const Result<io::Character> hero =
        io::loadCharacter("art/hero.esanimator", {.archive = archive, .aseprite = aseprite::parseClips});
    INFO(hero.error().message);
    REQUIRE(hero);
    const io::ClipSet direct = parsed(sampleFile());
    CHECK(hero->clips.at(0).frames == direct.clips.at(1).frames);
    CHECK(hero->textures == direct.textures);
}

} // namespace
} // namespace kineo::test
