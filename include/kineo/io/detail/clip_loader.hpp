// Tells the formats of clips apart by their content, and follows refs.
#pragma once

#include <kineo/io/clip_file.hpp>
#include <kineo/io/detail/aseprite_json.hpp>
#include <kineo/io/detail/folder.hpp>
#include <kineo/io/detail/packer_json.hpp>
#include <kineo/io/detail/ref_finder.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io::detail {

inline bool isAsepriteFile(std::string_view bytes) {
    return bytes.size() >= 6 && bytes.substr(4, 2) == "\xe0\xa5";
}

inline bool isClipDocument(Json root) {
    const Json frames = root["frames"];
    if (!frames && root["textures"]) return false;
    if (frames.size() > 0) {
        const Json first = frameEntries(frames)[0];
        if (first["frame"]) return false;
        if (first["cell"] || first["texture"]) return true;
    }
    return extensionOf(root.file()) == ".esanim" || root["type"].json() == jsonString(clipType);
}

/// Whether a path's extension is that of a file which is read for its clips, or which holds none but may be mistaken
/// for one.
inline bool isDataFile(std::string_view path) {
    const std::string extension = extensionOf(path);
    return extension == ".esanim" || extension == ".json" || extension == ".aseprite" || extension == ".ase" ||
           extension == ".esanimator";
}

/// Serves one load, with all the files that it leads to.
class ClipLoader {
public:
    explicit ClipLoader(const LoadOptions& options, Files::Witness witness = {})
        : options_{options}, files_{options.archive.get(), std::move(witness)}, refs_{files_, options} {}
    ClipLoader(const ClipLoader&) = delete;
    ClipLoader& operator=(const ClipLoader&) = delete;

    const Files& files() const { return files_; }
    const LoadOptions& options() const { return options_; }
    RefFinder& refs() { return refs_; }

    Result<ClipSet> load(const std::string& path) {
        if (files_.isFolder(path)) return FolderReader{files_, options_}.read(path);
        const Result<std::string> bytes = files_.read(path);
        if (!bytes) return bytes.error();
        return parse(*bytes, path);
    }

    Result<ClipSet> parse(std::string_view bytes, const std::string& path) {
        if (bytes.size() > limits::fileBytes) return fault(path, tooManyBytes);
        if (isAsepriteFile(bytes)) {
            if (options_.aseprite != nullptr) return options_.aseprite(bytes, nativePath(path), options_);
            return fault(path,
                         "to read Aseprite's own files, set LoadOptions::aseprite to kineo::aseprite::parseClips");
        }
        if (bytes.starts_with(pngSignature)) return still(bytes, path);
        Result<Result<ClipSet>> set = readJson(bytes, path, [&](Json root) { return fromJson(root); });
        if (!set) return set.error();
        return std::move(*set);
    }

private:
    Result<ClipSet> still(std::string_view bytes, const std::string& path) const {
        const Result<TextureSource> texture = pngTexture(bytes, path);
        if (!texture) return texture.error();
        return finishClips({{{stemOf(path), {wholeImage(*texture, options_)}}}, {*texture}}, path, options_);
    }

    /// If it leaves a fault in the document, the result is of no account.
    Result<ClipSet> fromJson(Json root) {
        if (isClipDocument(root)) {
            AnimClipAssetData data = readClipDocument(root);
            return root.failed() ? Error{} : fromDocument(std::move(data), root.file());
        }
        if (!root["frames"] && !root["textures"]) {
            return fault(root.file(), root["states"]
                                          ? "it holds states, not clips"
                                          : R"(it is not a sheet or a clip, as it has no "frames" or "textures")");
        }
        if (!isAsepriteJson(root)) return PackerReader{files_, options_, root.file()}.read(root);
        TaggedFrames sprite = readAsepriteJson(root, files_, options_);
        return root.failed() ? Error{} : clipsFromTags(std::move(sprite), root.file(), options_);
    }

    /// The textures of one document, by ref and by path.
    struct Textures {
        std::map<std::string, std::size_t> byRef, byPath;
        ClipSet set;
    };

    /// Turns `ref` into the name of a texture of the set. A stated size of 1 x 1 is the format's way to state none.
    Result<void> resolveTexture(std::string& ref, int width, int height, const std::string& file, Textures& textures) {
        if (ref.empty()) return {};
        auto known = textures.byRef.find(ref);
        if (known == textures.byRef.end()) {
            const Result<std::string> path = refs_.resolve(ref, file);
            if (!path) return path.error();
            if (*path == file) return Error{shown(ref) + " is this file, which is a reference cycle"};
            if (isDataFile(*path)) return Error{shown(*path) + " is not an image"};
            const auto [place, isNew] = textures.byPath.try_emplace(*path, textures.set.textures.size());
            if (isNew) {
                if (width == 1 && height == 1) width = height = 0;
                Result<TextureSource> texture =
                    measureTexture(files_, *path, width, height, file, textures.set.warnings);
                if (!texture) return texture.error();
                textures.set.textures.push_back(std::move(*texture));
            }
            known = textures.byRef.emplace(ref, place->second).first;
        }
        ref = textures.set.textures[known->second].name;
        return {};
    }

    Result<ClipSet> fromDocument(AnimClipAssetData data, const std::string& file) {
        Textures textures;
        if (auto& sheet = data.sheet) {
            const Result<void> found =
                resolveTexture(sheet->texture, sheet->pageWidth, sheet->pageHeight, file, textures);
            if (!found) return fault(file, "sheet.texture: " + found.error().message);
        }
        for (std::size_t index = 0; index < data.frames.size(); ++index) {
            const std::string place = "frames[" + std::to_string(index) + "].";
            AnimClipFrameData& frame = data.frames[index];
            if (kineo::detail::showsCell(data, frame)) {
                const int cells = animClipSheetCols(*data.sheet) * animClipSheetRows(*data.sheet);
                if (data.sheet->texture.empty()) return fault(file, place + "cell: the sheet has no texture");
                if (*frame.cell < cells) continue;
                textures.set.warnings.push_back(remark(file, place + "cell: " + std::to_string(*frame.cell) +
                                                                 " is outside the grid, so its last cell, " +
                                                                 std::to_string(cells - 1) + ", is shown"));
                continue;
            }
            const AnimClipAtlasFrame page = frame.atlasFrame.value_or(AnimClipAtlasFrame{});
            const Result<void> found = resolveTexture(frame.texture, page.pageWidth, page.pageHeight, file, textures);
            if (!found) return fault(file, place + "texture: " + found.error().message);
            if (frame.atlasFrame || frame.texture.empty()) continue;
            const TextureSource& whole = textures.set.textures[textures.byPath[frame.texture]];
            frame.atlasFrame = AnimClipAtlasFrame{{0, 0, whole.width, whole.height}};
        }
        for (std::size_t index = 0; index < data.events.size(); ++index) {
            if (data.events[index].name.empty())
                textures.set.warnings.push_back(
                    remark(file, "events[" + std::to_string(index) + "].name: it is empty"));
        }
        Result<SpriteAnimClip> clip = parseAnimClipData(stemOf(file), data);
        if (!clip) return fault(file, clip.error().message);
        if (weightOf(*clip) > limits::clipBytes) return fault(file, tooMuchData);
        textures.set.clips.push_back(std::move(*clip));
        return finishClips(std::move(textures.set), file, options_);
    }

    const LoadOptions& options_;
    Files files_;
    RefFinder refs_;
};

} // namespace kineo::io::detail
