// The option `splitLayers`, for native files and for exports.
#include "builder.hpp"

namespace kineo::test {
namespace {

using files::Names;

TEST_CASE("each layer of a native file gets its own clips, on one sheet") {
    constexpr int hidden = 0, reference = 65;
    const std::string file = aseFile(
        {.width = 2}, {{layer({.name = "body"}), layer({.name = "sketch", .flags = reference}),
                        layer({.name = "armour", .kind = 1}), layer({.name = "mail", .depth = 1, .opacity = 128}),
                        layer({.name = "robe", .flags = hidden, .depth = 1}), tags({{"idle", 0, 0}, {"walk", 0, 1}}),
                        userData(""), userData("go"), slice("pivot", 2, 1, u32({0, 0, 0, 2, 1, 1, 1})),
                        cel({0}, {red, red}), cel({1}, {white}), cel({3, 1}, {green}), cel({4}, {blue})},
                       {cel({0, 1}, {red}), userData("step"), linkedCel({4, 1}, 0)}});
    const io::ClipSet set = parsed(file, {.prefix = "elf/", .splitLayers = true});
    REQUIRE(files::namesOf(set.clips) == Names{"elf/body/idle", "elf/body/walk", "elf/mail/idle", "elf/mail/walk",
                                               "elf/robe/idle", "elf/robe/walk"});
    CHECK((set.textures.size() == 1 && set.warnings.empty()));
    const SpriteAnimClip &body = set.clips[1], &mail = set.clips[3], &robe = set.clips[5];
    CHECK(pictureOf(set.textures, body.frames[0]) == Pixels{red, red});
    CHECK(pictureOf(set.textures, mail.frames[0]) == Pixels{0, 0x00ff0080});
    CHECK(pictureOf(set.textures, robe.frames[1]) == Pixels{0, blue});
    CHECK((mail.frames[1].blank && !mail.frames[0].blank && robe.frames[1].pivot == Vec2{0.5f, 1}));
    CHECK((files::namesOf(body.events) == Names{"go", "step"} && files::namesOf(mail.events) == Names{"go"}));
}

TEST_CASE("split layers that share a name are told apart by their groups") {
    const std::string file =
        aseFile({}, {{layer({.name = "left", .kind = 1}), layer({.name = "arm", .depth = 1}),
                      layer({.name = "right", .kind = 1}), layer({.name = "arm", .depth = 1, .blend = 1})}});
    const io::ClipSet set = parsed(file, {.splitLayers = true});
    CHECK(files::namesOf(set.clips) == Names{"left/arm/hero", "right/arm/hero"});
    files::checkHolds(set.warnings.at(0), "its blend mode");

    std::vector<Chunks> frames(2000);
    frames[0].assign(2000, layer());
    files::checkHolds(aseprite::parseClips(aseFile({}, frames), "a.ase", {.splitLayers = true}).error().message,
                      "128 MiB");
}

TEST_CASE("an export with --split-layers is split by the layers in its names") {
    const auto split = [](const Names& frames) {
        const std::string meta = R"("frameTags":[{"name":"idle","from":0,"to":0},{"name":"walk","from":1,"to":2}])";
        return files::loaded(files::clipsIn(files::sheetOf(frames, meta), "elf.json", {.splitLayers = true}));
    };
    for (const Names& endings :
         {Names{" 0.ase", " 1.ase", " 2.ase"}, Names{" #idle.ase", " #walk 0.ase", " #walk 1.ase"}}) {
        Names frames;
        for (const char* start : {"elf (2) (body)", "elf (2) (cape (red))"}) {
            for (const std::string& ending : endings) frames.push_back(start + ending);
        }
        const io::ClipSet set = split(frames);
        REQUIRE(files::namesOf(set.clips) == Names{"body/idle", "body/walk", "cape (red)/idle", "cape (red)/walk"});
        CHECK((files::leftsOf(set.clips[3]) == files::Numbers{4, 5} && set.warnings.empty()));
    }
    const io::ClipSet whole = split({"elf 0.ase", "elf 1.ase", "elf 2.ase"});
    CHECK(files::namesOf(whole.clips) == Names{"idle", "walk"});
    files::checkHolds(whole.warnings.at(0), "its frames name no layers");
}

} // namespace
} // namespace kineo::test
