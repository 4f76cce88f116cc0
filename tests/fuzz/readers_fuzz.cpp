// Gives every reader the same bytes. None may crash, an error must be one line that names the file, what loads must be
// valid, and a document must come back from a save as it was.
#include "fuzzing.hpp"

#include <kineo/aseprite.hpp>
#include <kineo/io.hpp>
#include <kineo/skeleton.hpp>
#include <kineo/xml.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <sstream>
#include <string>
#include <string_view>

namespace {

using namespace kineo;
using fuzz::demand;
using namespace std::string_view_literals;

constexpr auto png = "\x89PNG\r\n\x1a\n\0\0\0\x08IHDR\0\0\0\3\0\0\0\2sums\0\0\0\0IENDsums"sv;

template <class Value> bool accepted(const Result<Value>& result) {
    const std::string& message = result.error().message;
    demand(result || (message.starts_with("in/") && message.find('\n') == std::string::npos),
           "an error is one line that names the file", message);
    return static_cast<bool>(result);
}

/// A `ClipSet` or a `Character`.
template <class Assets> void checkClips(const Result<Assets>& assets) {
    if (!accepted(assets)) return;
    std::set<std::string_view> clips, textures{""};
    for (const TextureSource& texture : assets->textures)
        demand(textures.insert(texture.name).second, "a texture is listed once");
    for (const SpriteAnimClip& clip : assets->clips) {
        demand(validateClip(clip) && clips.insert(clip.name).second, "a clip is valid and has a name of its own",
               clip.name);
        for (const SpriteAnimFrame& frame : clip.frames)
            demand(textures.contains(frame.texture), "a frame's texture is listed", frame.texture);
    }
}

/// Each clip of a rig that loads is faded in, played and posed.
void checkRigs(const Result<io::RigSet>& set) {
    if (!accepted(set)) return;
    Registry registry;
    SkeletonSystem skeletons{registry};
    skeletons.onError([](const Error&) {});
    for (const Rig& rig : set->rigs) demand(skeletons.registerRig(rig), "a rig is valid", rig.name);
    const auto checkPart = [](const SkeletonPart& part) {
        demand(part.texels.size() == part.vertices.size(), "a part has a texel for each vertex");
        for (const std::size_t vertex : part.triangles)
            demand(vertex < part.vertices.size(), "a triangle is in its part");
    };
    const Entity entity = registry.create();
    registry.emplace<RootMotion>(entity);
    for (const Rig& rig : set->rigs) {
        registry.emplace<Skeleton>(entity, Skeleton{rig.name});
        for (const RigClip& clip : rig.clips) {
            skeletons.play(entity, clip.name, {.fade = 0.6});
            skeletons(0.55);
            skeletons.eachPart(entity, checkPart);
        }
    }
}

/// The first save may tidy, as by stating the version. From then on nothing changes.
template <class Parse, class Serialize> void checkDocument(std::string_view bytes, Parse parse, Serialize serialize) {
    const auto first = parse(bytes, "in/document");
    if (!accepted(first)) return;
    const Result<std::string> saved = serialize(*first);
    demand(static_cast<bool>(saved), "what was read can be saved", saved.error().message);
    const auto second = parse(*saved, "in/document");
    demand(*serialize(*second) == *saved, "a second save changes nothing", *saved);
}

/// The disk is never touched: every file of the archive holds the input, and every image is 3 x 2.
io::LoadOptions optionsFor(std::string_view bytes, std::set<std::string> paths) {
    const auto read = [=](const std::string& path) {
        return Result<std::string>{std::string{path.ends_with(".png") ? png : bytes}};
    };
    return {.tickRate = bytes.size() % 2 == 0 ? 0 : 60,
            .archive = std::make_shared<io::Archive>(io::Archive{std::move(paths), read}),
            .aseprite = aseprite::parseClips,
            .xml = xml::parseClips,
            .groupByName = bytes.size() % 3 == 0,
            .splitLayers = bytes.size() % 5 < 2};
}

/// Each line is the path of a file.
void checkFolder(std::string_view lines) {
    std::set<std::string> paths;
    for (std::size_t at = 0, end = 0; end != std::string_view::npos; at = end + 1) {
        end = lines.find('\n', at);
        paths.insert("in/" + std::string{lines.substr(at, end - at)});
    }
    checkClips(io::loadClips("in/frames", optionsFor(lines, paths)));
}

/// The numbers after "grid" are a PNG's size, the grid over it, and one clip.
void checkGrid(std::string_view text) {
    std::istringstream numbers{std::string{text.substr(4)}};
    std::uint8_t width = 1, height = 1;
    io::LoadOptions options;
    io::Grid& grid = options.grid;
    numbers >> width >> height >> grid.columns >> grid.rows >> grid.cellWidth >> grid.cellHeight >> grid.margin >>
        grid.spacing;
    if (io::GridClip clip{"run"}; numbers >> clip.row >> clip.first >> clip.count) grid.clips.push_back(clip);
    std::string image{png};
    image[19] = static_cast<char>(width);
    image[23] = static_cast<char>(height);
    const Result<io::ClipSet> set = io::parseClips(image, "in/grid.png", options);
    checkClips(set);
    if (!set) return;
    for (const SpriteAnimFrame& frame : set->clips[0].frames)
        demand(frame.rect.left + frame.rect.width <= width && frame.rect.top + frame.rect.height <= height,
               "a cell is in the image");
}

/// A few bytes of an .aseprite file may lawfully ask for a gigabyte, which is only slow.
bool asksForMuch(std::string_view bytes) {
    const auto word = [&](std::size_t at) -> std::uint64_t {
        return static_cast<unsigned char>(bytes[at]) + 256U * static_cast<unsigned char>(bytes[at + 1]);
    };
    return bytes.size() >= 12 && word(6) * word(8) * word(10) > 250'000;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes{reinterpret_cast<const char*>(data), size};
    if (bytes.starts_with("frames/")) {
        checkFolder(bytes);
        return 0;
    }
    if (bytes.starts_with("grid")) {
        checkGrid(bytes);
        return 0;
    }
    const bool native = io::detail::isAsepriteFile(bytes);
    if (native && asksForMuch(bytes)) return 0;
    const io::LoadOptions options =
        optionsFor(bytes, {"in/a.json", "in/phaser.json", "in/a.json.meta", "in/a_tex.json", "in/hero.png",
                           "in/cat.png", "in/sets/water.tsj", "in/sets/water.tsx"});
    checkClips(io::loadClips("in/a.json", options));
    io::detail::Faults syntax{""};
    if (const io::detail::JsonDocument document{bytes, syntax}; syntax.error) return 0;
    checkClips(io::parseCharacter(bytes, "in/a.esanimator", options));
    checkRigs(io::parseRigs(bytes, "in/a_ske.json", options));
    checkRigs(io::parseRigs(bytes, "in/a_ske.json", optionsFor(bytes, {"in/a_texture/bulb.png", "in/cable.png"})));
    checkDocument(bytes, io::parseAnimClipAsset, io::serializeAnimClip);
    checkDocument(bytes, io::parseAnimatorController, io::serializeAnimatorController);
    checkDocument(bytes, io::parseTimeline, io::serializeTimeline);
    checkDocument(bytes, io::parseMachine, io::serializeMachine);
    return 0;
}
