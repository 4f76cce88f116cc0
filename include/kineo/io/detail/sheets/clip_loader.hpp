// Tells the formats of clips apart by their content, and hands each to its reader.
#pragma once

#include <kineo/io/detail/documents/clip_document.hpp>
#include <kineo/io/detail/documents/clip_json.hpp>
#include <kineo/io/detail/refs/ref_finder.hpp>
#include <kineo/io/detail/sheets/aseprite_json.hpp>
#include <kineo/io/detail/sheets/folder.hpp>
#include <kineo/io/detail/sheets/gdx_atlas.hpp>
#include <kineo/io/detail/sheets/packer_json.hpp>
#include <kineo/io/detail/sheets/tiled_json.hpp>

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

inline bool isAsepriteFile(std::string_view bytes) {
    return bytes.size() >= 6 && bytes.substr(4, 2) == "\xe0\xa5";
}

/// Whether the file's extension or its "type" says that it is an .esanim document.
inline bool claimsToBeClipDocument(Json root) {
    return extensionOf(root.file()) == ".esanim" || root["type"].json() == jsonString(clipType);
}

inline bool isClipDocument(Json root) {
    const Json frames = root["frames"];
    if (!frames && root["textures"]) return false;
    if (frames.size() > 0) {
        const Json first = frameEntries(frames)[0];
        if (first["frame"]) return false;
        if (first["cell"] || first["texture"]) return true;
    }
    return claimsToBeClipDocument(root);
}

/// A game's own JSON can look like an .esanim document, and keep its meaning in keys that Kineo does not read. This
/// warns of the unread keys of a file that does not claim to be one, and in any file of those that seem to cut an
/// image.
inline std::vector<std::string> warningsOfForeignKeys(Json root) {
    constexpr std::size_t mostListed = 12;
    constexpr std::string_view
        geometry = " x y w h width height rect ",
        ours = " version type fps loop loopStart pivot sheet frames events labels cell texture atlasFrame duration "
               "offset sourceSize rotated anticlockwise blank move boxes points ";
    const bool claimed = claimsToBeClipDocument(root);
    std::set<std::string> keys;
    const auto collect = [&](Json object, bool showsWholeImage) {
        for (const Json& member : object.members()) {
            const std::string word = ' ' + std::string{member.key()} + ' ';
            const bool suspect = claimed ? showsWholeImage && geometry.find(word) != std::string_view::npos
                                         : ours.find(word) == std::string_view::npos;
            if (suspect && keys.size() < mostListed) keys.insert(shown(member.key()));
        }
    };
    collect(root, false);
    for (const Json& frame : root["frames"].items()) collect(frame, !frame["cell"] && !frame["atlasFrame"]);
    std::string list;
    for (const std::string& key : keys) list += (list.empty() ? "" : ", ") + key;
    if (list.empty()) return {};
    return {remark(root.file(), "it is read as an .esanim clip, which ignores these keys: " + list)};
}

/// Serves one load, with all the files that it leads to.
class ClipLoader {
public:
    explicit ClipLoader(const LoadOptions& options, MetaScans* earlierScans = nullptr)
        : options_{options}, files_{options}, refs_{files_, options, earlierScans} {}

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
        if (bytes.starts_with(pngSignature)) {
            const Result<TextureSource> image = pngTexture(bytes, path);
            return image ? clipsFromGrid(*image, options_) : image.error();
        }
        std::string storage;
        const std::string_view text = toUtf8(bytes, storage).value_or(bytes); // the JSON reader explains a failure
        if (trimmed(text).starts_with('<')) {
            if (options_.xml != nullptr) return options_.xml(bytes, nativePath(path), options_);
            return fault(path, "to read XML, set LoadOptions::xml to kineo::xml::parseClips");
        }
        if (isGdxAtlas(text, path)) return GdxAtlasReader{files_, options_, path}.read(text);
        Result<Result<ClipSet>> set = readJson(
            text, path, [&](Json root) { return fromJson(root); }, clipCountLimits);
        if (!set) return set.error();
        return std::move(*set);
    }

private:
    /// If this leaves a fault in the document, `readJson` gives that fault in place of the result.
    Result<ClipSet> fromJson(Json root) {
        const std::string& file = root.file();
        if (isClipDocument(root)) {
            AnimClipAssetData data = readClipDocument(root);
            if (root.failed()) return Error{};
            return clipsFromDocument(std::move(data), {.warnings = warningsOfForeignKeys(root)}, files_, refs_, file,
                                     options_);
        }
        if (root["frames"] || root["textures"]) {
            if (!isAsepriteJson(root)) return PackerReader{files_, options_, file}.read(root);
            TaggedFrames sprite = readAsepriteJson(root, files_, options_);
            return root.failed() ? Error{} : clipsFromTags(std::move(sprite), file, options_);
        }
        if (isTilesetJson(root)) {
            const Tileset tileset = readTilesetJson(root);
            return root.failed() ? Error{} : TilesetClips{tileset, files_, file, options_}.make();
        }
        if (root["armature"])
            return fault(file, "it is a DragonBones rig; include <kineo/skeleton.hpp> to watch it, or use loadRigs");
        if (root["SubTexture"])
            return fault(file, "it is not a sheet, but a rig's atlas; load the _ske.json beside it");
        return fault(file, root["states"] ? "it holds states, not clips"
                                          : R"(it is not a sheet or a clip, as it has no "frames" or "textures")");
    }

    const LoadOptions& options_;
    Files files_;
    RefFinder refs_;
};

} // namespace kineo::io::detail
