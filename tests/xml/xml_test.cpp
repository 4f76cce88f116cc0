#include "io/files.hpp"

#include <kineo/kineo.hpp>
#include <kineo/xml.hpp>

namespace kineo::test {
namespace {

using namespace files;

std::string xmlSample(const std::string& name) {
    return bytesOf(KINEO_TESTS_DIR "/xml/samples/" + name);
}

io::LoadOptions withXml() {
    return {.xml = xml::parseClips};
}

TEST_CASE("a Starling atlas has its turns, trims, pivots and blank frames", "[xml]") {
    const std::string text = xmlSample("hero.xml");
    const io::ClipSet set = loaded(clipsIn(text, "hero.xml", withXml()));
    REQUIRE(namesOf(set.clips) == Names{"run & hop", "run"});
    CHECK(leftsOf(set.clips[0]) == Numbers{9, 10, 11});
    CHECK(set.clips[0].frames.at(1) ==
          SpriteAnimFrame{"hero.png", {10, 2, 6, 10}, Time::frames(1, 12), {3, 1}, {16, 20}, true, Vec2{0.25f, 0.25f}});
    CHECK((set.clips[0].frames.at(2).blank && set.clips[0].frames[2].offset == Vec2{}));
    CHECK(set.clips[1].frames ==
          std::vector<SpriteAnimFrame>{{"hero.png", {16, 0, 17, 8}, Time::frames(1, 12), {}, {17, 8}}});
    CHECK(set.warnings.empty());

    std::string utf16 = "\xff\xfe";
    for (const char letter : text) utf16 += std::string{letter, '\0'};
    for (const std::string& variant :
         {utf16, "\xef\xbb\xbf" + text, "\r\n" + text, replaced(text, " imagePath=\"hero.png\"", "")})
        CHECK(loaded(clipsIn(variant, "hero.txt", withXml())).clips == set.clips);
    const std::string latin1 = replaced(replaced(text, "UTF-8", "ISO-8859-1"), "run.png", "\xe9");
    CHECK(loaded(clipsIn(latin1, "hero.xml", withXml())).clips.at(1).name == "é");
    checkHolds(clipsIn(text).error().message, "LoadOptions::xml");
}

TEST_CASE("a Tiled tileset reads alike in XML and in JSON", "[xml]") {
    CHECK(loaded(clipsIn(xmlSample("water.tsx"), "w.tsx", withXml())).clips ==
          loaded(clipsIn(sample("water.tsj"), "w.tsj")).clips);
    const std::string collection = R"(<tileset><tile id="3" x="1" width="2" height="2"><image source="a.png"/>
        <animation><frame tileid="3" duration="5"/></animation></tile></tileset>)";
    CHECK(loaded(clipsIn(collection, "t.tsx", withXml())).clips.at(0).frames.at(0).rect == IntRect{1, 0, 2, 2});
    const std::string keyed = replaced(collection, "source", R"(trans="00ff80" source)");
    CHECK(loaded(clipsIn(keyed, "t.tsx", withXml())).textures.at(0).colorKey == 0xff80U);
}

TEST_CASE("a Tiled map reads alike in XML and in JSON, with its tilesets in XML", "[xml]") {
    io::LoadOptions options = inArchive({{"sets/water.tsx", xmlSample("water.tsx")}}, withXml());
    options.prefix = "pond/";
    const io::ClipSet set = loaded(io::parseClips(xmlSample("pond.tmx"), "pond.tmx", options));
    CHECK(namesOf(set.clips) == Names{"pond/reeds/0", "pond/sea/1", "pond/sea/2"});
    const io::ClipSet twin = loaded(io::parseClips(replaced(sample("pond.tmj"), ".tsj", ".tsx"), "pond.tmj", options));
    CHECK((twin.clips == set.clips && twin.textures == set.textures && set.warnings.empty()));
    const std::string itself = R"(<map><tileset source="a.tmx"/></map>)";
    CHECK(loaded(io::loadClips("a.tmx", inArchive({{"a.tmx", itself}}, withXml()))).clips.empty());
}

TEST_CASE("bad XML is refused with its place and the cause", "[xml]") {
    checkBreakages(
        xmlSample("hero.xml"), "a.xml",
        {{"x=\"10\"", "x=\"1,5\"", "line 4, column 3: SubTexture.x: expected a number from 0 to 16384, found '1,5'"},
         {"True", "yes", "line 4, column 3: SubTexture.rotated: expected true or false"},
         {"name=", "id=", "line 4, column 3: SubTexture.name: it is missing"},
         {"run.png", "\xe9", "line 7, column 3: SubTexture.name: it is not UTF-8"},
         {"x=\"10\"", "x=10", "line 4, column 42: it is not valid XML"},
         {"</TextureAtlas>\n", "", "line 8, column 99: it ends too soon"},
         {"<TextureAtlas", "<svg/><TextureAtlas", "it is not a sheet, as its root is 'svg'"},
         {"<!--", "<!--" + std::string(io::limits::jsonValues, '='), "it holds more than the limit of 4,194,304 tags"},
         {"  <Sub", repeated("<SubTexture/>", 262'144) + "\n<Sub",
          "line 5, column 1: SubTexture: there are more than the limit of 262,144"}},
        withXml());
    checkBreakages(xmlSample("water.tsx"), "a.tsx",
                   {{"250", "2.5", "line 6, column 48: frame.duration: expected a whole number"},
                    {"tileid=\"6\"", "", "line 6, column 14: frame.tileid: it is missing"},
                    {"\"40\"/>", "\"40\"><data/></image>", "line 3, column 2: image: it is embedded"}},
                   withXml());
    checkSurvivesDamage(xmlSample("hero.xml"), "a.xml", withXml());
    checkSurvivesDamage(xmlSample("water.tsx"), "a.tsx", withXml());
}

TEST_CASE("an XML sheet is reloaded with its image, even one that was half written", "[xml]") {
    const Scratch disk{{{"water.tsx", xmlSample("water.tsx")}, {"img/water.png", png(40, 40).substr(0, 40)}}};
    Registry registry;
    Systems anim{registry};
    io::Watcher watcher{anim};
    checkHolds(watcher.watch(disk / "water.tsx", withXml()).error().message, "cut short");
    disk.write("img/water.png", png(21, 80));
    CHECK_FALSE(watcher.poll().at(0).error);
    CHECK(leftsOf(*anim.sprites.getClip("sea/1")) == Numbers{1, 11});
    CHECK(loaded(xml::loadClips(disk / "water.tsx")).clips.at(0) == *anim.sprites.getClip("sea/1"));
}

} // namespace
} // namespace kineo::test
