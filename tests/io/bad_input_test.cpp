#include "io/files.hpp"

#include <algorithm>
#include <clocale>

namespace kineo::test {
namespace {

using namespace files;

std::string widened(const std::u16string& text, bool bigEndian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(bigEndian ? unit >> 8 : unit & 0xff);
        bytes += static_cast<char>(bigEndian ? unit & 0xff : unit >> 8);
    }
    return bytes;
}

TEST_CASE("byte order marks, UTF-16, CRLF and unknown keys load as the clean file does", "[io]") {
    const std::string clean = sample("hero.json"), ascii = replaced(clean, "départ 🐈", "@");
    std::u16string wide{ascii.begin(), ascii.end()};
    wide.replace(wide.find(u'@'), 1, u"d\u00e9part \U0001F408");
    std::string crlf;
    for (const char letter : clean) crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
    for (const std::string& variant :
         {"\xef\xbb\xbf" + clean, crlf, widened(u"\ufeff" + wide, false), widened(u"\ufeff" + wide, true),
          widened(wide, false), widened(wide, true),
          replaced(clean, "\"meta\": {", R"("new": [{"frames": 1}], "meta": {"image": "first.png", "x": null,)"),
          replaced(clean, "\"to\": 3", "\"to\": 3.0"), replaced(clean, "é", "\\u00e9")}) {
        CHECK(loaded(clipsIn(variant)).clips == loaded(clipsIn(clean)).clips);
    }
    std::string utf32;
    for (const char letter : ascii)
        utf32 += letter == '@' ? std::string{"\x08\xf4\x01\0", 4} : letter + std::string(3, '\0');
    CHECK(loaded(clipsIn(utf32)).clips.at(1).events.at(0).name == "🐈");
    checkHolds(clipsIn(widened(wide, false).substr(0, 101)).error().message, "UTF-16");
    checkHolds(clipsIn(widened(wide.erase(wide.find(u'\xd83d'), 1), true)).error().message, "UTF-16");
}

TEST_CASE("characters of every length are converted, and only their shortest spelling is UTF-8", "[io]") {
    std::string storage;
    const std::string edges = "a\x7f\u0080\u07ff\u0800\ud7ff\ue000\uffff\U00010000\U0010ffff";
    CHECK(io::toUtf8(widened(u"a\x7f\u0080\u07ff\u0800\ud7ff\ue000\uffff\U00010000\U0010ffff", true), storage) ==
          edges);
    CHECK(io::detail::isUtf8(edges));
    for (const char16_t* broken : {u"a\xd800", u"a\xdc00\xd800", u"a\xd800\xe000", u"a\xdfff"})
        CHECK(!io::toUtf8(widened(broken, false), storage));
    CHECK(!io::toUtf8({"a\0\0\0\0\0\x11\0", 8}, storage));
    for (const char* broken : {"\x80", "\xc3", "\xc3(", "\xc1\xbf", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf0\x8f\xbf\xbf",
                               "\xf4\x90\x80\x80", "\xf8\x88\x80\x80\x80", "\xff", "\xc3\xa9\xa9"}) {
        CHECK(!io::detail::isUtf8(broken));
    }
}

TEST_CASE("a raw line break or tab in a string loads, and errors after it keep their place", "[io]") {
    const std::string raw = replaced(sample("hero.json"), "\"step\"", "\"a\\\"\r\n\tb\\\\\nc\"");
    CHECK(loaded(clipsIn(raw)).clips[0].events.at(1).name == "a\"\n\tb\\\nc");
    checkHolds(clipsIn("{\"a\":\"\n\n\té\", ?}").error().message, "hero.json: line 3, column 6: ");
}

TEST_CASE("a locale with a decimal comma changes nothing", "[io]") {
    const std::string text = sample("swipe-1.4.esanim"), before = std::setlocale(LC_NUMERIC, nullptr);
    const AnimClipAssetData usual = loaded(io::parseAnimClipAsset(text));
    const Names locales{"de_DE.UTF-8", "fr_FR.UTF-8", "de-DE"};
    if (std::none_of(locales.begin(), locales.end(),
                     [](const std::string& name) { return std::setlocale(LC_NUMERIC, name.c_str()); })) {
        WARN("skipped: no locale with a decimal comma is installed");
        return;
    }
    const Result<AnimClipAssetData> read = io::parseAnimClipAsset(text);
    const Result<std::string> written = io::serializeAnimClip(usual);
    std::setlocale(LC_NUMERIC, before.c_str());
    CHECK(loaded(read) == usual);
    CHECK(loaded(written) == loaded(io::serializeAnimClip(usual)));
}

TEST_CASE("a file that is cut short anywhere is an error that names it", "[io]") {
    const std::string whole = sample("pixi.json");
    for (std::size_t size = 0; size < whole.rfind('}'); ++size) {
        const std::string message = clipsIn(whole.substr(0, size), "cut.json").error().message;
        checkHolds(message, size == 0 ? "cut.json: it is empty" : "cut.json: line ");
        if (size > 0) checkHolds(message, "cut short");
    }
    checkHolds(clipsIn(whole + std::string(3, '\0')).error().message, "a zero byte");
    checkHolds(clipsIn(whole + whole).error().message, "line 8, column 1: ");
}

TEST_CASE("an error gives the file, the place and the cause", "[io]") {
    struct Case {
        const char *file, *old, *with, *message;
    };
    for (
        const auto& [file, old, with, message] : std::vector<Case>{
            {"hero.json", "\"duration\": 33", "\"duration\": \"33\"",
             "frames.hero 1.ase.duration: expected a number, found \"33\""},
            {"hero.json", "\"duration\": 33", "\"duration\": 0",
             "frames.hero 1.ase.duration: expected milliseconds above 0"},
            {"hero.json", "\"duration\": 33", "\"duration\": 1e999", "line 3, column "},
            {"hero.json", ", \"duration\": 33", "", "frames.hero 1.ase.duration: it is missing"},
            {"hero.json", "\"x\": 32,", "", "frames.hero 2.ase.frame.x: expected a whole number, found nothing"},
            {"hero.json", "\"x\": 32,", "\"x\": 1.5,",
             "frames.hero 2.ase.frame.x: expected a whole number from 0 to 16384, found 1.5"},
            {"hero.json", "\"w\": 12", "\"w\": 16385",
             "frames.hero 0.ase.frame.w: expected a whole number from 1 to 16384"},
            {"hero.json", "\"w\": 64", "\"w\": 99999999999", "meta.size.w: expected a whole number from 0 to 16384"},
            {"hero.json", "\"to\": 3", "\"to\": 4",
             "tag 'idle': frames 0 to 4 are out of range, as the frames are 0 to 3"},
            {"hero.json", "\"from\": 1", "\"from\": -2147483648",
             "tag 'walk': frames -2147483648 to 3 are out of range"},
            {"hero.json", "\"forward\"", "\"up\\n\"",
             R"(meta.frameTags[0].direction: expected one of forward, reverse, pingpong, pingpong_reverse, found "up\n")"},
            {"hero.json", "\"repeat\": \"2\"", "\"repeat\": \"2x\"", "meta.frameTags[1].repeat: expected a count"},
            {"hero.json", "\"repeat\": \"2\"", "\"repeat\": \"2000000000\"",
             "tag 'walk': it has more than the limit of 65,535 frames"},
            {"hero.json", "\"slices\": [", "\"slices\": [7,", "meta.slices[0]: expected an object, found 7"},
            {"hero.json", "hero.png", "a\\u0000b", "meta.image: the path holds a control character"},
            {"hero.json", "é", "\xe9", "line 11, column "},
            {"hero.json", "\"frames\"", "\"Frames\"", "it is not a sheet or a clip"},
            {"pixi.json", "\"x\": 0.25", "\"x\": 1e39",
             "frames.star1.png.anchor.x: expected a number that fits a float"},
            {"pixi.json", "[\"star1.png\",", "[1,", "animations.twinkle[0]: expected a string, found 1"},
            {"phaser.json", "\"frames\"", "\"sprites\"", "textures[0].frames: it is missing"},
            {"swipe-1.4.esanim", "\"1.4\"", "\"2.0\"", "version: version 2.0 is newer than this Kineo"},
            {"swipe-1.4.esanim", "\"1.4\"", "10", "version: version 10 is newer"},
            {"swipe-1.4.esanim", "7.5", "0", "fps: expected a number above 0, found 0"},
            {"swipe-1.4.esanim", "\"loop\": false", "\"loop\": 0", "loop: expected true or false, found 0"},
            {"swipe-1.4.esanim", "{\"cell\": 0}", "null", "frames[0]: it is null"},
            {"swipe-1.4.esanim", "{\"cell\": 0}", "{}", "clip 'swipe-1.4': frame 0 needs a cell or a texture"},
            {"swipe-1.4.esanim", "[3, 9]", "[3]", "frames[2].offset: expected an array of 2 numbers"},
            {"swipe-1.4.esanim", "\"frame\": 2", "\"frame\": 3", "clip 'swipe-1.4': event 'fin é' is at frame 3"},
            {"swipe-1.4.esanim", "cat.png", "", "frames[0].cell: the sheet has no texture"},
            {"swipe-1.4.esanim", "spark.png", "swipe-1.4.esanim",
             "frames[2].texture: 'swipe-1.4.esanim' is this file, which is a reference cycle"},
            {"swipe-1.4.esanim", "cat.png", "b.esanim", "sheet.texture: 'b.esanim' is not an image"},
        }) {
        checkHolds(clipsIn(replaced(sample(file), old, with), file).error().message,
                   std::string{file} + ": " + message);
    }
    CHECK(clipsIn("[1, ]", "a.json").error().message ==
          "a.json: line 1, column 5: JSON allows no comma after the last item");
    checkHolds(clipsIn("// hero\n{}").error().message, "no comments");
    checkHolds(clipsIn("[NaN]").error().message, "no bare words");
    checkHolds(clipsIn("[\"\xe9t\"]").error().message, "save the file as UTF-8");
    CHECK(clipsIn("[]", "a.json").error().message == "a.json: expected an object, found an array");
    CHECK(clipsIn(R"({"frames":[]})", "a.json").error().message == "a.json: it has no frames");
    CHECK(io::loadClips("no-such-sheet.json").error().message == "no-such-sheet.json: there is no such file");
    CHECK_FALSE(io::loadClips(""));
}

TEST_CASE("JSON may be 256 deep, and hold 4,194,304 values", "[io]") {
    const auto nested = [](int depth) {
        return replaced(cellsOf(1), "{",
                        R"({"text":"[[[","deep":)" + repeated("[", depth - 1) + repeated("]", depth - 1) + ',');
    };
    CHECK(io::serializeAnimClip(loaded(io::parseAnimClipAsset(nested(256)))));
    checkHolds(clipsIn(nested(257)).error().message, "line 1, column 277: it is nested past the limit of 256");
    checkHolds(clipsIn('[' + std::string(io::limits::jsonValues, ',')).error().message, "limit of 4,194,304 values");
}

TEST_CASE("the parts of a file are counted at every depth, and too many are refused before it is parsed", "[io]") {
    const auto list = [](const char* key, std::size_t count) {
        return "{\"" + std::string{key} + "\": [ " + repeated("0", static_cast<int>(count), ",") + "]}";
    };
    const std::string half = list("states", io::limits::parts / 2), rest = ',' + list("states", 0) + "]}";
    checkHolds(io::parseAnimatorController(R"({"states":[)" + half + ',' + half + rest).error().message,
               R"(more than the limit of 65,535 items under "states")");
    checkHolds(io::parseAnimatorController(list("states", io::limits::parts)).error().message,
               "states[0]: expected an object");
    checkHolds(io::parseCharacter(list("transitions", io::limits::links + 1), "a").error().message, "limit of 262,144");
    checkHolds(io::parseMachine(list("states", io::limits::parts + 1)).error().message, "limit of 65,535");
    checkHolds(io::parseTimeline(list("tracks", io::limits::parts + 1)).error().message, "limit of 65,535");
    checkHolds(io::parseAnimClipAsset(list("events", io::limits::items + 1)).error().message, "limit of 1,048,576");
    checkHolds(clipsIn(list("frameTags", io::limits::parts + 1)).error().message, "limit of 65,535");
}

TEST_CASE("a clip may have 65,535 frames", "[io]") {
    const auto shown = [](int times) {
        return clipsIn(
            sheetOf({"a"}, R"("frameTags":[{"name":"t","from":0,"to":0,"repeat":)" + std::to_string(times) + "}]"));
    };
    CHECK(loaded(shown(65'535)).clips[0].frames.size() == 65'535);
    checkHolds(shown(65'536).error().message, "65,535 frames");
    const std::string tooMany = repeated("0", 65'536, ",");
    checkHolds(clipsIn(R"({"frames":[{"cell":0},)" + tooMany + "]}").error().message,
               "frames: it has more than the limit of 65,535");
    checkHolds(clipsIn(R"({"frames":[{"duration":1},)" + tooMany + "]}").error().message,
               "frames: it has more than the limit of 65,535");
    checkHolds(clipsIn(R"({"frames":[],"animations":{"a":[)" + tooMany + "]}}").error().message,
               "animations.a: it has more than the limit");
}

TEST_CASE("a small file cannot ask for clips without bound", "[io]") {
    const std::string tag = R"({"name":"t","from":0,"to":0,"repeat":"65535"})", longName(100'000, 'n');
    const std::string slice =
        R"({"name":")" + longName + R"(","keys":[{"frame":0,"bounds":{"x":0,"y":0,"w":1,"h":1}}]})";
    const std::string oneTag = R"("frameTags":[)" + tag + "],";
    const std::string cel = R"("layers":[{"cels":[{"frame":0,"data":")" + longName + "\"}]}]";
    for (const std::string& sheet :
         {sheetOf({"a"}, R"("frameTags":[)" + repeated(tag, 20, ",") + ']'),
          sheetOf(Names(2000, "a"), R"("slices":[)" + slice + ']'), sheetOf({"a"}, oneTag + cel)}) {
        checkHolds(clipsIn(sheet).error().message, "limit of 128 MiB");
    }
}

TEST_CASE("a file past 256 MiB is refused unread", "[io]") {
    const Scratch disk{{{"huge.json", "{"}}};
    std::filesystem::resize_file(disk / "huge.json", io::limits::fileBytes + 1);
    checkHolds(io::loadClips(disk / "huge.json").error().message, "huge.json: it is larger than the limit of 256 MiB");
    checkHolds(io::loadAnimatorController(disk / "huge.json").error().message, "256 MiB");
    checkHolds(io::loadAnimClipAsset(disk / "").error().message, "it is a folder");
}

} // namespace
} // namespace kineo::test
