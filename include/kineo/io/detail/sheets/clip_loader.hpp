// Tells the formats of clips apart by their content, and hands each to its reader.
#pragma once

#include <kineo/io/detail/documents/clip_document.hpp>
#include <kineo/io/detail/sheets/aseprite_json.hpp>
#include <kineo/io/detail/sheets/folder.hpp>
#include <kineo/io/detail/sheets/gdx_atlas.hpp>
#include <kineo/io/detail/sheets/packer_json.hpp>
#include <kineo/io/detail/sheets/tiled_json.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io::detail {

inline bool isAsepriteFile(std::string_view bytes) {
    return bytes.size() >= 6 && bytes.substr(4, 2) == "\xe0\xa5";
}

/// A game's own JSON can look like an .esanim document, and keep its meaning in keys that Kineo does not read. This
/// warns of the unread keys of a file that is not `claimed` to be one, and in any file of those that seem to cut an
/// image. The document must have been read.
inline void warnOfForeignKeys(Load& load, Json root, bool claimed) {
    constexpr std::size_t mostListed = 12;
    constexpr std::string_view
        geometry = "x y w h width height rect",
        ours = "version type fps loop loopStart pivot sheet frames events labels cell texture atlasFrame duration "
               "offset sourceSize rotated anticlockwise blank move boxes points";
    TextSet keys;
    const auto collect = [&](Json object, bool showsWholeImage) {
        for (const Json& member : object.unasked()) {
            const bool suspect =
                claimed ? showsWholeImage && placeOfWord(geometry, member.key()) : !placeOfWord(ours, member.key());
            if (suspect && keys.size() < mostListed) keys.insert(shown(member.key()));
        }
    };
    collect(root, false);
    for (const Json& frame : root["frames"].items()) collect(frame, !frame["cell"] && !frame["atlasFrame"]);
    std::string list;
    for (const std::string& key : keys) list += (list.empty() ? "" : ", ") + key;
    if (!list.empty()) load.warn("it is read as an .esanim clip, which ignores these keys: " + list);
}

inline void readJsonClips(Load& load, RefFinder& refs, Json root) {
    const Json frames = root["frames"], first = frames.size() > 0 ? frameEntries(frames)[0] : root.absent();
    const bool claimed = extensionOf(load.file) == ".esanim" || root["type"].spelling() == clipType;
    if ((frames || !root["textures"]) && !first["frame"] && (first["cell"] || first["texture"] || claimed)) {
        AnimClipAssetData data = readDocument<AnimClipAssetData>(root);
        warnOfForeignKeys(load, root, claimed);
        addDocumentClip(load, refs, std::move(data));
    } else if (frames || root["textures"]) {
        isAsepriteJson(root) ? readAsepriteJson(load, root) : void(PackerReader{load, root});
    } else if (isTilesetJson(root)) {
        readTilesetJson(root).addClips(load);
    } else if (root["tilesets"]) {
        readMapJson(load, root);
    } else {
        load.fail(root["armature"]
                      ? "it is a DragonBones rig; include <kineo/skeleton.hpp> to watch it, or use loadRigs"
                  : root["SubTexture"] ? "it is not a sheet, but a rig's atlas; load the _ske.json beside it"
                  : root["states"]     ? "it holds states, not clips"
                                       : R"(it is not a sheet or a clip, as it has no "frames" or "textures")");
    }
}

/// The clips of a file or a folder. With `bytes`, the file is not opened.
inline Result<ClipSet> readClips(const fs::path& path, RefFinder& refs, std::optional<std::string_view> bytes = {}) {
    const LoadOptions& options = refs.options;
    Load load{path, options};
    if (!bytes && load.files.isFolder(load.file)) return FolderReader{load}, load.finish();
    std::string read, storage;
    if (!bytes) bytes = read = load.read(load.file);
    if (bytes->size() > limits::fileBytes) load.fail(tooManyBytes);
    if (load.error) return *load.error;
    if (isAsepriteFile(*bytes)) {
        if (options.aseprite) return options.aseprite(*bytes, path, options);
        load.fail("to read Aseprite's own files, set LoadOptions::aseprite to kineo::aseprite::parseClips");
    } else if (bytes->starts_with(pngSignature)) {
        readGrid(load, *bytes);
    } else if (const std::string_view text = toUtf8(*bytes, storage).value_or(*bytes); trimmed(text).starts_with('<')) {
        if (options.xml) return options.xml(*bytes, path, options);
        load.fail("to read XML, set LoadOptions::xml to kineo::xml::parseClips");
    } else if (isGdxAtlas(text, load.file)) {
        GdxAtlasReader{load, text};
    } else { // the JSON reader explains a failure of the encoding
        JsonDocument document{text, load, documentLimits};
        readJsonClips(load, refs, Json{document}.object());
    }
    return load.finish();
}

} // namespace kineo::io::detail
