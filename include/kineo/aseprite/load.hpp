// Clips and pixels from Aseprite's own files.
#pragma once

#include <kineo/aseprite/detail/atlas.hpp>
#include <kineo/aseprite/detail/painter.hpp>
#include <kineo/aseprite/detail/parse.hpp>
#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/files/files.hpp>
#include <kineo/io/detail/sheets/tags.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo {
namespace detail::ase {

/// Frames with their durations and sizes, but no art yet.
inline std::vector<SpriteAnimFrame> framesWithoutArt(const Document& document) {
    const Vec2 canvas{static_cast<float>(document.width), static_cast<float>(document.height)};
    std::vector<SpriteAnimFrame> frames;
    frames.reserve(document.frames.size());
    for (const Frame& frame : document.frames)
        frames.push_back({.duration = std::chrono::milliseconds{frame.milliseconds}, .sourceSize = canvas});
    return frames;
}

/// Paints and packs the frames. The first sheet is named after the file, and any more "file#2" and so on.
inline Result<void> addArt(const Document& document, const std::string& file, io::detail::TaggedFrames& sprite) {
    Painter painter{document};
    Atlas atlas;
    std::vector<std::size_t> pictures(document.frames.size());
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        Result<Image> image = painter.paintFrame(document.frames[index]);
        if (!image) return faultIn(index, image.error());
        Image art = trimmed(*std::move(image));
        sprite.frames[index].offset = {static_cast<float>(art.area.left), static_cast<float>(art.area.top)};
        pictures[index] = atlas.add(std::move(art));
    }
    sprite.textures = atlas.pack();
    for (std::size_t page = 0; page < sprite.textures.size(); ++page)
        sprite.textures[page].name = page == 0 ? file : file + '#' + std::to_string(page + 1);
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        const Atlas::Place& place = atlas.placeOf(pictures[index]);
        sprite.frames[index].texture = sprite.textures[place.page].name;
        sprite.frames[index].rect = place.rect;
    }
    return {};
}

/// The user data of the cels that show, as an export would have it.
inline Result<void> addCelData(const Document& document, io::detail::TaggedFrames& sprite) {
    std::uint64_t weight = 0;
    for (std::size_t index = 0; index < document.frames.size(); ++index) {
        for (const auto& [place, cel] : document.frames[index].cels) {
            const Layer& layer = document.layers[place];
            const io::detail::UserData* data = cel.content.userData.get();
            if (data == nullptr || !layer.shown) continue;
            weight += io::detail::namedWeight + layer.name.size() + data->text.size() + data->properties.size();
            if (weight > io::limits::clipBytes) return Error{std::string{io::detail::tooMuchData}};
            sprite.cels.push_back({std::string{layer.name}, static_cast<int>(index), *data});
        }
    }
    return {};
}

} // namespace detail::ase

namespace aseprite {

/// The clips of an .aseprite or .ase file in memory, one for each tag, with its visible layers flattened, trimmed and
/// packed into a sheet of RGBA pixels. `path` is not opened: it names the sheet, the errors, and the clip of a file
/// that has no tags.
inline Result<io::ClipSet> parseClips(std::string_view bytes, const std::filesystem::path& path,
                                      const io::LoadOptions& options = {}) {
    namespace ase = detail::ase;
    const std::string file = io::detail::pathText(path);
    const auto fault = [&](const Error& error) { return io::detail::fault(file, error.message); };
    if (file.empty()) return Error{"aseprite::parseClips: it needs a path to name the sheet"};
    if (bytes.size() > io::limits::fileBytes) return io::detail::fault(file, io::detail::tooManyBytes);
    Result<ase::Document> document = ase::parseDocument(bytes);
    if (!document) return fault(document.error());

    io::detail::TaggedFrames sprite{.frames = ase::framesWithoutArt(*document),
                                    .tags = std::move(document->tags),
                                    .slices = std::move(document->slices)};
    // Painting is the slow part, so what can be refused without it comes first.
    const io::detail::FrameEvents noEvents(sprite.frames.size());
    if (const Result<void> fit = io::detail::checkTags(sprite, noEvents, file); !fit) return fit.error();
    if (const Result<void> added = ase::addCelData(*document, sprite); !added) return fault(added.error());
    if (const Result<void> added = ase::addArt(*document, file, sprite); !added) return fault(added.error());
    return io::detail::clipsFromTags(std::move(sprite), file, options);
}

/// The same from a file on the disk, or in `options.archive`.
inline Result<io::ClipSet> loadClips(const std::filesystem::path& path, const io::LoadOptions& options = {}) {
    const Result<std::string> bytes = io::detail::readFile(path, options);
    if (!bytes) return bytes.error();
    return aseprite::parseClips(*bytes, path, options);
}

} // namespace aseprite
} // namespace kineo
