// Joins an .esanim document with the images that it refers to, and defines the calls that read and write one.
#pragma once

#include <kineo/io/clip_file.hpp>
#include <kineo/io/detail/documents/clip_json.hpp>
#include <kineo/io/detail/refs/ref_finder.hpp>
#include <kineo/io/detail/sheets/grid.hpp>
#include <kineo/io/detail/sheets/images.hpp>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace kineo::io {
namespace detail {

/// Whether a path has the extension of a file that is read for its clips, or of a controller, which may be mistaken for
/// one.
inline bool isDataFile(std::string_view path) {
    return placeOfWord(
               ".esanim .json .aseprite .ase .esanimator .atlas .pack .txt .xml .starling-xml .tsx .tsj .tmx .tmj",
               extensionOf(path))
        .has_value();
}

inline bool isMarked(const AnimClipFrameData& frame) {
    return !frame.boxes.empty() || !frame.points.empty();
}

/// Whether a frame has boxes or points whose place depends on the size of its image, which the document does not state.
inline bool needsImageSize(const AnimClipAssetData& data, const AnimClipFrameData& frame) {
    const bool wholeImage =
        !showsCell(data, frame) && !frame.texture.empty() && (!frame.atlasFrame || frame.atlasFrame->rect.empty());
    return wholeImage && frame.sourceSize == Vec2{} && isMarked(frame);
}

/// Adds the image that a document refers to. A stated size of 1 x 1 is the format's way to state none.
inline TextureSource addReferredImage(Load& load, RefFinder& refs, StatedImage image) {
    image.path = refs.resolve(image.path, load);
    if (isDataFile(image.path)) load.fail(shown(image.path) + " is not an image");
    if (image.width == 1 && image.height == 1) image.width = image.height = 0;
    return addTexture(load, image);
}

/// Adds the one clip of a document, ready to play. A frame that shows a whole image gets that image's size.
inline void addDocumentClip(Load& load, RefFinder& refs, AnimClipAssetData data) {
    load.place = "sheet.texture: ";
    if (auto& sheet = data.sheet; sheet && !sheet->texture.empty())
        sheet->texture = addReferredImage(load, refs, {sheet->texture, sheet->pageWidth, sheet->pageHeight}).name;
    for (std::size_t index = 0; index < data.frames.size() && !load.error; ++index) {
        AnimClipFrameData& frame = data.frames[index];
        const Message place{"frames[", index, "]."};
        load.place = place + (showsCell(data, frame) ? "cell: " : "texture: ");
        if (showsCell(data, frame)) {
            const int last = cellCount(*data.sheet) - 1;
            if (data.sheet->texture.empty()) load.fail("the sheet has no texture");
            if (frame.cell > last)
                load.warn({load.place, *frame.cell, " is outside the grid, so its last cell, ", last, ", is shown"});
        } else if (!frame.texture.empty()) {
            const AnimClipAtlasFrame page = frame.atlasFrame.value_or(AnimClipAtlasFrame{});
            const TextureSource image = addReferredImage(load, refs, {frame.texture, page.pageWidth, page.pageHeight});
            frame.texture = image.name;
            if (!frame.blank && (!frame.atlasFrame || (isMarked(frame) && page.rect.empty())))
                frame.atlasFrame = AnimClipAtlasFrame{{0, 0, image.width, image.height}};
            if (needsImageSize(data, frame))
                load.warn({place, "sourceSize: it is not stated, and the size of ", shown(frame.texture),
                           " cannot be read, so the frame's boxes and points are out of place"});
        }
    }
    for (std::size_t index = 0; index < data.events.size(); ++index) {
        if (data.events[index].name.empty()) load.warn({"events[", index, "].name: it is empty"});
    }
    load.place = {};
    if (!load.error)
        load.spend(weightOf(load.clips.emplace_back(load.take(parseAnimClipData(stemOf(load.file), data)))));
}

} // namespace detail

KINEO_DETAIL_API Result<AnimClipAssetData> parseAnimClipAsset(std::string_view bytes,
                                                              const std::filesystem::path& path) {
    return detail::parseDocument<AnimClipAssetData>(bytes, path);
}

KINEO_DETAIL_API Result<AnimClipAssetData> loadAnimClipAsset(const std::filesystem::path& path) {
    return detail::loadDocument<AnimClipAssetData>(path);
}

KINEO_DETAIL_API Result<std::string> serializeAnimClip(const AnimClipAssetData& data) {
    return detail::serializeDocument(data, "clip");
}

KINEO_DETAIL_API Result<void> saveAnimClipAsset(const std::filesystem::path& path, const AnimClipAssetData& data) {
    const LoadOptions options;
    detail::Load load{path, options};
    detail::RefFinder refs{options};
    AnimClipAssetData sized = data;
    for (AnimClipFrameData& frame : sized.frames) {
        if (!detail::needsImageSize(data, frame)) continue;
        const TextureSource image = detail::addReferredImage(load, refs, {frame.texture});
        frame.sourceSize = detail::vec2Of(image.width, image.height);
        load.error.reset(); // an image that cannot be read has no size, and is no reason not to save
    }
    return detail::saveDocument(path, serializeAnimClip(sized));
}

} // namespace kineo::io
