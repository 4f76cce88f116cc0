// Joins an .esanim document with the images that it refers to.
#pragma once

#include <kineo/io/detail/refs/ref_finder.hpp>
#include <kineo/io/detail/sheets/grid.hpp>
#include <kineo/io/detail/sheets/images.hpp>
#include <kineo/sprite/sheet.hpp>

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io::detail {

/// Whether a path has the extension of a file that is read for its clips, or of a controller, which may be mistaken for
/// one.
inline bool isDataFile(std::string_view path) {
    const std::string extension = extensionOf(path);
    for (const std::string_view known : {".esanim", ".json", ".aseprite", ".ase", ".esanimator", ".atlas", ".pack",
                                         ".txt", ".xml", ".starling-xml", ".tsx", ".tsj"}) {
        if (extension == known) return true;
    }
    return false;
}

/// Whether a frame has boxes or points whose place depends on the size of its image, which the document does not state.
inline bool needsImageSize(const AnimClipAssetData& data, const AnimClipFrameData& frame) {
    const bool wholeImage = !kineo::detail::showsCell(data, frame) && !frame.texture.empty() &&
                            (!frame.atlasFrame || frame.atlasFrame->rect.empty());
    return wholeImage && frame.sourceSize == Vec2{} && !(frame.boxes.empty() && frame.points.empty());
}

/// Finds and measures the textures of one document, each once.
class DocumentTextures {
public:
    DocumentTextures(const Files& files, RefFinder& refs, const std::string& file, ClipSet& set)
        : files_{files}, refs_{refs}, file_{file}, set_{set} {}

    /// Adds the texture to the set if it is new. A stated size of 1 x 1 is the format's way to state none. The error
    /// gives only the cause.
    Result<TextureSource> find(const std::string& ref, int width = 0, int height = 0) {
        if (const auto known = byRef_.find(ref); known != byRef_.end()) return set_.textures[known->second];
        const Result<std::string> path = refs_.resolve(ref, file_);
        if (!path) return path.error();
        if (*path == file_) return Error{shown(ref) + " is this file, which is a reference cycle"};
        if (isDataFile(*path)) return Error{shown(*path) + " is not an image"};
        if (!byPath_.contains(*path)) {
            if (width == 1 && height == 1) width = height = 0;
            Result<TextureSource> texture = measureTexture(files_, *path, width, height, file_, set_.warnings);
            if (!texture) return texture;
            byPath_[*path] = set_.textures.size();
            set_.textures.push_back(std::move(*texture));
        }
        return set_.textures[byRef_[ref] = byPath_[*path]];
    }

private:
    const Files& files_;
    RefFinder& refs_;
    const std::string& file_;
    ClipSet& set_;
    std::map<std::string, std::size_t> byRef_, byPath_; ///< Places in the set's textures.
};

/// The document, with a `sourceSize` on each frame that needs its image's size, as far as the images are there.
template <class = void> AnimClipAssetData withImageSizes(AnimClipAssetData data, const std::string& file) {
    const Files files;
    RefFinder refs{files, {}};
    ClipSet found;
    DocumentTextures textures{files, refs, file, found};
    for (AnimClipFrameData& frame : data.frames) {
        if (!needsImageSize(data, frame)) continue;
        const Result<TextureSource> image = textures.find(frame.texture);
        if (image) frame.sourceSize = {static_cast<float>(image->width), static_cast<float>(image->height)};
    }
    return data;
}

/// Turns a frame's ref into the name of a texture, and gives a frame that shows a whole image that image's size.
inline Result<void> resolveFrameTexture(AnimClipFrameData& frame, DocumentTextures& textures) {
    if (frame.texture.empty()) return {};
    const AnimClipAtlasFrame page = frame.atlasFrame.value_or(AnimClipAtlasFrame{});
    const Result<TextureSource> image = textures.find(frame.texture, page.pageWidth, page.pageHeight);
    if (!image) return image.error();
    frame.texture = image->name;
    if (frame.blank) return {};
    const bool marked = !frame.boxes.empty() || !frame.points.empty();
    if (!frame.atlasFrame || (marked && page.rect.empty()))
        frame.atlasFrame = AnimClipAtlasFrame{{0, 0, image->width, image->height}};
    return {};
}

/// The one clip of a document, ready to play. `set` may hold warnings already.
inline Result<ClipSet> clipsFromDocument(AnimClipAssetData data, ClipSet set, const Files& files, RefFinder& refs,
                                         const std::string& file, const LoadOptions& options) {
    const auto warn = [&](const std::string& cause) { set.warnings.push_back(remark(file, cause)); };
    DocumentTextures textures{files, refs, file, set};
    if (auto& sheet = data.sheet; sheet && !sheet->texture.empty()) {
        const Result<TextureSource> image = textures.find(sheet->texture, sheet->pageWidth, sheet->pageHeight);
        if (!image) return fault(file, "sheet.texture: " + image.error().message);
        sheet->texture = image->name;
    }
    for (std::size_t index = 0; index < data.frames.size(); ++index) {
        const std::string place = "frames[" + std::to_string(index) + "].";
        AnimClipFrameData& frame = data.frames[index];
        if (kineo::detail::showsCell(data, frame)) {
            const int cells = cellCount(*data.sheet);
            if (data.sheet->texture.empty()) return fault(file, place + "cell: the sheet has no texture");
            if (*frame.cell < cells) continue;
            warn(place + "cell: " + std::to_string(*frame.cell) + " is outside the grid, so its last cell, " +
                 std::to_string(cells - 1) + ", is shown");
        } else if (const Result<void> found = resolveFrameTexture(frame, textures); !found) {
            return fault(file, place + "texture: " + found.error().message);
        } else if (needsImageSize(data, frame)) {
            warn(place + "sourceSize: it is not stated, and the size of " + shown(frame.texture) +
                 " cannot be read, so the frame's boxes and points are out of place");
        }
    }
    for (std::size_t index = 0; index < data.events.size(); ++index) {
        if (data.events[index].name.empty()) warn("events[" + std::to_string(index) + "].name: it is empty");
    }
    Result<SpriteAnimClip> clip = parseAnimClipData(stemOf(file), data);
    if (!clip) return fault(file, clip.error().message);
    if (weightOf(*clip) > limits::clipBytes) return fault(file, tooMuchData);
    set.clips.push_back(std::move(*clip));
    return finishClips(std::move(set), file, options);
}

} // namespace kineo::io::detail
