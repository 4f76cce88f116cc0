#include "editor/documents/files.hpp"

#include "editor/documents/clip_edits.hpp"
#include "editor/documents/graph_layout.hpp"
#include "editor/documents/grid_guess.hpp"
#include "editor/documents/importing.hpp"
#include "editor/documents/rig_file.hpp"

#include <kineo/aseprite.hpp>
#include <kineo/io/clip_file.hpp>
#include <kineo/io/clips.hpp>
#include <kineo/io/controller_file.hpp>
#include <kineo/io/machine_file.hpp>
#include <kineo/io/timeline_file.hpp>
#ifdef KINEO_EDITOR_READS_XML
#include <kineo/xml.hpp>
#endif

#include <SFML/Graphics/Image.hpp>

#include <cstdio>

namespace kineo::editor {
namespace {

/// A file that does not exist yet, with a name like `stem`.
Path newFile(const Path& folder, std::string stem, const char* extension) {
    std::replace_if(
        stem.begin(), stem.end(),
        [](char letter) { return std::string_view{"/\\#:*?\"<>|"}.find(letter) != std::string_view::npos; }, '_');
    const auto fileFor = [&](const std::string& name) { return folder / pathOf(name + extension); };
    return fileFor(freeName(stem, [&](const std::string& name) { return isFile(fileFor(name)); }));
}

Opened justOne(std::unique_ptr<Document> document) {
    Opened opened;
    opened.documents.push_back(std::move(document));
    return opened;
}

Result<Opened> openImage(const Path& image) {
    Result<AnimClipSheetData> sheet = sliceImage(image);
    if (!sheet) return sheet.error();
    const Path file = newFile(image.parent_path(), textOf(image.stem()), clipExtension);
    sheet->texture = refFrom(file, image);
    return justOne(std::make_unique<ClipDocument>(Clip{.sheet = *sheet}, file, textOf(image.filename())));
}

Result<Opened> openClip(const Path& file) {
    const Result<Clip> clip = io::loadAnimClipAsset(file);
    if (!clip) return clip.error();
    auto document = std::make_unique<ClipDocument>(*clip, file);
    document->art = std::make_shared<SheetArt>(SheetArt{{}, paletteOf({*clip})});
    return justOne(std::move(document));
}

Result<Opened> openController(const Path& file) {
    Result<Controller> controller = io::loadAnimatorController(file);
    if (!controller) return controller.error();
    placeNodes(*controller);
    return justOne(std::make_unique<ControllerDocument>(*controller, file));
}

Result<Opened> openMachine(const Path& file) {
    Result<MachineDef> machine = io::loadMachine(file);
    if (!machine) return machine.error();
    placeNodes(*machine);
    return justOne(std::make_unique<MachineDocument>(*machine, file));
}

Result<Opened> openTimeline(const Path& file) {
    const Result<TimelineDef> timeline = io::loadTimeline(file);
    if (!timeline) return timeline.error();
    return justOne(std::make_unique<TimelineDocument>(*timeline, file));
}

Result<Opened> openRigs(const Path& file) {
    RigFile rigs{file};
    if (!rigs.problem().empty()) return Error{rigs.problem()};
    std::vector<std::string> warnings = rigs.set().warnings;
    Opened opened = justOne(std::make_unique<RigDocument>(std::move(rigs)));
    opened.warnings = std::move(warnings);
    return opened;
}

std::string packedSheetName(const Path& source, const TextureSource& sheet) {
    std::uint32_t hash = static_cast<std::uint32_t>(sheet.width);
    for (const std::uint8_t byte : sheet.pixels) hash = (hash ^ byte) * 16'777'619U;
    char digits[9];
    std::snprintf(digits, sizeof digits, "%08x", static_cast<unsigned>(hash));
    return textOf(source.stem()) + '-' + digits + ".png";
}

Result<Opened> importSheet(const Path& source) {
    const Result<io::ClipSet> set = io::loadClips(source, everyFormat());
    if (!set) return set.error();
    if (set->clips.empty()) return Error{textOf(source) + ": there are no clips in it"};
    std::map<std::string, std::string> refs;
    std::vector<TextureSource> packedSheets;
    for (const TextureSource& texture : set->textures) {
        const bool packed = !texture.pixels.empty();
        refs[texture.name] = packed ? packedSheetName(source, texture) : refFrom(source, pathOf(texture.path));
        if (packed) packedSheets.emplace_back(texture).name = refs[texture.name];
    }
    std::vector<Clip> clips;
    for (const SpriteAnimClip& imported : set->clips) {
        Clip& clip = clips.emplace_back(toAnimClipData(imported, set->textures));
        eachTextureRef(clip, [&](std::string& ref) { ref = refs[ref]; });
        simplify(clip);
    }
    const auto art = std::make_shared<SheetArt>(SheetArt{std::move(packedSheets), paletteOf(clips)});
    const std::optional<AnimClipSheetData> grid = gridUnder(art->palette);
    Opened opened{{}, set->warnings};
    for (int index = 0; index < count(clips); ++index) {
        if (grid) useCells(at(clips, index), *grid);
        const std::string& name = at(set->clips, index).name;
        auto document =
            std::make_unique<ClipDocument>(at(clips, index), newFile(source.parent_path(), name, clipExtension),
                                           name + " (" + textOf(source.filename()) + ')');
        document->art = art;
        document->sourceFile = source;
        document->sourceClip = name;
        opened.documents.push_back(std::move(document));
    }
    return opened;
}

} // namespace

io::LoadOptions everyFormat() {
    io::LoadOptions options{.aseprite = aseprite::parseClips};
#ifdef KINEO_EDITOR_READS_XML
    options.xml = xml::parseClips;
#endif
    return options;
}

Result<Opened> openFile(const Path& path) {
    const Path file = fullPath(path);
    if (!isThere(file)) return Error{textOf(file) + ": there is no such file"};
    if (isImage(file)) return openImage(file);
    if (extensionOf(file) == clipExtension) return openClip(file);
    if (extensionOf(file) == controllerExtension) return openController(file);
    if (extensionOf(file) == machineExtension) return openMachine(file);
    if (extensionOf(file) == timelineExtension) return openTimeline(file);
    if (isRigFile(file)) return openRigs(file);
    return importSheet(file);
}

Result<std::unique_ptr<ClipDocument>> openReferredClip(const Document& graph, const std::string& ref) {
    const Result<ReferredClip> referred = loadReferredClip(graph, ref);
    const Path file = graph.fileOf(ref);
    const bool ownFile = extensionOf(file) == clipExtension; // It opens even if it can't be played, to be mended.
    if (!ownFile && !referred) return referred.error();
    if (!ownFile && referred->clip.frames.empty()) return Error{"No file holds it: the game's code registers it."};
    Result<Opened> opened = ownFile ? openClip(file) : importSheet(file);
    if (!opened) return opened.error();
    for (std::unique_ptr<Document>& document : opened->documents) {
        std::unique_ptr<ClipDocument> clip{static_cast<ClipDocument*>(document.release())};
        if (opened->documents.size() == 1 || clip->sourceClip == clipName(graph, ref)) return clip;
    }
    return Error{textOf(file) + ": there is no clip called " + clipName(graph, ref)};
}

std::vector<std::string> clipExtensions() {
    return {clipExtension, ".json", ".aseprite",     ".ase", ".atlas", ".pack",
            ".txt",        ".xml",  ".starling-xml", ".tsx", ".tsj"};
}

std::vector<std::string> openableExtensions() {
    std::vector<std::string> extensions = clipExtensions();
    extensions.insert(extensions.end(), imageExtensions().begin(), imageExtensions().end());
    extensions.insert(extensions.end(), {controllerExtension, machineExtension, timelineExtension});
    return extensions;
}

Result<AnimClipSheetData> sliceImage(const Path& file) {
    // The library reads a PNG's size from its header, and refuses one past the limits before anything is decoded.
    if (extensionOf(file) == ".png") {
        if (const Result<io::ClipSet> set = io::loadClips(file); !set) return set.error();
    }
    sf::Image image;
    if (!image.loadFromFile(file.string())) return Error{textOf(file) + ": it is not an image that can be read"};
    const int width = static_cast<int>(image.getSize().x), height = static_cast<int>(image.getSize().y);
    if (std::min<int>(width, height) < 1 || std::max<int>(width, height) > longestSide)
        return Error{textOf(file) + ": an image has from 1 to 16,384 pixels a side"};
    const Grid grid =
        guessGrid({image.getPixelsPtr(), std::size_t{4} * image.getSize().x * image.getSize().y}, width, height);
    return AnimClipSheetData{"", grid.cellWidth, grid.cellHeight, grid.margin, grid.spacing, width, height};
}

std::unique_ptr<ClipDocument> newClipLike(const ClipDocument& other) {
    const Clip clip{.fps = other.data().fps, .pivot = other.data().pivot, .sheet = other.data().sheet};
    auto document = std::make_unique<ClipDocument>(clip, other.origin(), "New clip");
    document->art = other.art;
    document->suggest(newFile(other.path().parent_path(), "clip", clipExtension));
    return document;
}

std::unique_ptr<ControllerDocument> newController(const Path& folder) {
    return std::make_unique<ControllerDocument>(Controller{}, newFile(folder, "character", controllerExtension),
                                                "New controller");
}

std::unique_ptr<ControllerDocument> newControllerFor(const Path& rigFile, const std::string& rig) {
    const Path file = newFile(rigFile.parent_path(), rig, controllerExtension);
    Controller controller;
    static_cast<void>(setPreviewRig(controller, refFrom(file, rigFile) + '#' + rig));
    return std::make_unique<ControllerDocument>(controller, file, "New controller");
}

std::unique_ptr<MachineDocument> newMachine(const Path& folder) {
    return std::make_unique<MachineDocument>(MachineDef{}, newFile(folder, "machine", machineExtension),
                                             "New state machine");
}

std::unique_ptr<TimelineDocument> newTimeline(const Path& folder) {
    return std::make_unique<TimelineDocument>(TimelineDef{.duration = Time{5.0}},
                                              newFile(folder, "timeline", timelineExtension), "New timeline");
}

Result<SpriteAnimClip> playableClip(const ClipDocument& document) {
    Clip clip = document.data();
    eachTextureRef(clip, [&](std::string& ref) {
        if (const Path file = document.fileOf(ref); !file.empty()) ref = textOf(file);
    });
    std::erase_if(clip.events, [&](const AnimClipEventData& event) { return !has(clip.frames, event.frame); });
    std::erase_if(clip.labels, [&](const auto& label) { return !has(clip.frames, label.second); });
    if (!has(clip.frames, clip.loopStart)) clip.loopStart = 0;
    return parseAnimClipData(textOf(document.path().stem()), clip);
}

Result<ReferredClip> loadReferredClip(const Document& graph, const std::string& ref) {
    const Result<io::ClipSet> set = io::loadClipRef(ref, graph.origin(), everyFormat());
    if (!set) return set.error();
    return ReferredClip{set->clips.empty() ? SpriteAnimClip{} : set->clips.front(), set->textures};
}

Result<std::vector<std::string>> clipRefsIn(const Document& graph, const Path& file) {
    const Result<io::ClipSet> set = io::loadClips(file, everyFormat());
    if (!set) return set.error();
    std::vector<std::string> refs;
    for (const SpriteAnimClip& clip : set->clips)
        refs.push_back(graph.refTo(file) + (extensionOf(file) == clipExtension ? "" : '#' + clip.name));
    return refs;
}

std::string clipName(const Document& graph, const std::string& ref) {
    const Path file = graph.fileOf(ref);
    if (extensionOf(file) == clipExtension) return textOf(file.stem());
    const std::size_t nameStart = ref.find(textOf(file.filename())); // The sheet's own path may hold a `#`.
    const bool named = nameStart != std::string::npos && isThere(file);
    return ref.substr(ref.find('#', named ? nameStart + textOf(file.filename()).size() : 0) + 1);
}

} // namespace kineo::editor
