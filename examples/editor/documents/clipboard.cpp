#include "editor/documents/clipboard.hpp"

#include "editor/documents/lists.hpp"

namespace kineo::editor {
namespace {

/// Lends the document each image that exists only in memory, and returns how it must refer to every image.
std::map<std::string, std::string> adoptImages(ClipDocument& document, const CopiedFrames& copied) {
    const std::optional<AnimClipSheetData>& sheet = document.data().sheet;
    std::map<std::string, std::string> refs;
    for (const auto& [ref, file] : copied.images) {
        const int packed = indexOfName(copied.art->packedSheets, ref);
        if (packed >= 0 && indexOfName(document.art->packedSheets, ref) < 0) {
            const auto art = std::make_shared<SheetArt>(*document.art);
            art->packedSheets.push_back(at(copied.art->packedSheets, packed));
            document.art = art;
        }
        if (packed >= 0 || file.empty() || document.fileOf(ref) == file)
            refs[ref] = ref;
        else
            refs[ref] = sheet && document.fileOf(sheet->texture) == file ? sheet->texture : document.refTo(file);
    }
    return refs;
}

/// Keeps a cell's picture: as a cell of `to` if that grid has it, and otherwise as a part of its own image.
void moveToSheet(Frame& frame, const AnimClipSheetData& from, const std::optional<AnimClipSheetData>& to) {
    const IntRect rect = animClipCellRect(from, *frame.cell);
    const Vec2 corner{static_cast<float>(rect.left), static_cast<float>(rect.top)};
    frame.cell = to && to->texture == from.texture ? cellAt(*to, corner) : std::nullopt;
    if (frame.cell && animClipCellRect(*to, *frame.cell) == rect) return;
    frame.cell.reset();
    frame.texture = from.texture;
    frame.atlasFrame = AnimClipAtlasFrame{rect, from.pageWidth, from.pageHeight};
}

} // namespace

Result<CopiedFrames> copyFrames(const ClipDocument& document, const FrameSet& frames) {
    const Result<Clip> part = excerpt(document.data(), frames);
    if (!part) return part.error();
    CopiedFrames copied{*part, {}, document.art};
    eachTextureRef(copied.clip, [&](const std::string& ref) { copied.images[ref] = document.fileOf(ref); });
    return copied;
}

Result<void> pasteFrames(ClipDocument& document, int place, const CopiedFrames& copied) {
    const std::map<std::string, std::string> refs = adoptImages(document, copied);
    const Clip& target = document.data();
    Clip part = copied.clip;
    eachTextureRef(part, [&](std::string& ref) { ref = refs.at(ref); });
    for (Frame& frame : part.frames) {
        if (frame.cell && part.sheet && part.sheet != target.sheet) moveToSheet(frame, *part.sheet, target.sheet);
        if (!frame.duration && part.fps != target.fps) frame.duration = Time::frames(1, part.fps);
        if (!frame.pivot && part.pivot != target.pivot) frame.pivot = part.pivot;
    }
    return document.edit("Paste frames", [&](Clip& clip) { return insertFrames(clip, place, part); });
}

} // namespace kineo::editor
