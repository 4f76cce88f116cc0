#include "editor/documents/clip_edits.hpp"

#include "editor/documents/lists.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace kineo::editor {
namespace {

/// A frame whose row or column is not in the grid has no cell of its own. It gets one of the numbers from this on,
/// which lie past every grid and spell out its row and column.
constexpr int firstLostCell = longestSide * longestSide;

int sameRowAndColumn(int cell, const AnimClipSheetData& from, const AnimClipSheetData& to) {
    const bool lost = cell >= firstLostCell;
    if (!lost && cell >= cellCount(from)) return cell;
    const int number = lost ? cell - firstLostCell : cell, columns = lost ? longestSide : animClipSheetCols(from);
    const int line = number / columns, column = number % columns;
    const bool inside = line < animClipSheetRows(to) && column < animClipSheetCols(to);
    return inside ? line * animClipSheetCols(to) + column : firstLostCell + line * longestSide + column;
}

Result<void> divideSheet(Clip& clip, int AnimClipSheetData::*page, int AnimClipSheetData::*cell, int parts) {
    if (!clip.sheet || parts < 1) return Error{"There is no grid to divide."};
    AnimClipSheetData sheet = *clip.sheet;
    for (const int margins : {2, 1}) {
        const std::int64_t room =
            std::int64_t{sheet.*page} - margins * std::int64_t{sheet.margin} - std::int64_t{parts - 1} * sheet.spacing;
        if (room < parts || room % parts != 0) continue;
        sheet.*cell = static_cast<int>(room / parts);
        return setSheet(clip, sheet);
    }
    return Error{std::to_string(sheet.*page) + " pixels can't be cut into " + std::to_string(parts) +
                 " equal cells with this margin and spacing."};
}

} // namespace

int cellCount(const AnimClipSheetData& sheet) {
    const std::int64_t cells = std::int64_t{animClipSheetCols(sheet)} * animClipSheetRows(sheet);
    return static_cast<int>(std::min<std::int64_t>(cells, longestSide * longestSide));
}

std::optional<int> cellAt(const AnimClipSheetData& sheet, Vec2 pixel) {
    const auto strip = [&](double place, double cell, int strips) {
        const double pitch = cell + sheet.spacing, index = std::floor((place - sheet.margin) / pitch);
        const bool inside = index >= 0 && index < std::min<int>(strips, longestSide);
        return inside && place - sheet.margin - index * pitch < cell ? static_cast<int>(index) : -1;
    };
    const int column = strip(pixel.x, sheet.cellWidth, animClipSheetCols(sheet));
    const int line = strip(pixel.y, sheet.cellHeight, animClipSheetRows(sheet));
    const std::int64_t cell = std::int64_t{line} * animClipSheetCols(sheet) + column;
    return column < 0 || line < 0 || cell >= cellCount(sheet) ? std::nullopt : std::optional{static_cast<int>(cell)};
}

std::vector<Frame> cellRun(int first, int last) {
    std::vector<Frame> frames{{.cell = first}};
    while (first != last && count(frames) <= mostFrames) frames.push_back({.cell = first += first < last ? 1 : -1});
    return frames;
}

bool outsideGrid(const Clip& clip, const Frame& frame) {
    return frame.cell && clip.sheet && *frame.cell >= cellCount(*clip.sheet);
}

Frame pictureOf(const Frame& frame) {
    return {.cell = frame.cell,
            .texture = frame.texture,
            .atlasFrame = frame.atlasFrame,
            .offset = frame.offset,
            .sourceSize = frame.sourceSize,
            .rotated = frame.rotated,
            .anticlockwise = frame.anticlockwise,
            .blank = frame.blank};
}

const std::string& textureOf(const Clip& clip, const Frame& frame) {
    return frame.cell && clip.sheet && !clip.sheet->texture.empty() ? clip.sheet->texture : frame.texture;
}

std::vector<std::string> labelsAt(const Clip& clip, int frame) {
    std::vector<std::string> names;
    for (const auto& [name, marked] : clip.labels) {
        if (marked == frame) names.push_back(name);
    }
    return names;
}

Result<void> setSheet(Clip& clip, const AnimClipSheetData& sheet) {
    if (std::min<int>({sheet.cellWidth, sheet.cellHeight, sheet.pageWidth, sheet.pageHeight}) < 1)
        return Error{"A cell is at least 1 pixel each way."};
    if (sheet.margin < 0 || sheet.spacing < 0) return Error{"The margin and the spacing can't be negative."};
    for (Frame& frame : clip.frames) {
        if (frame.cell && clip.sheet) frame.cell = sameRowAndColumn(*frame.cell, *clip.sheet, sheet);
    }
    clip.sheet = sheet;
    return {};
}

Result<void> setColumns(Clip& clip, int columns) {
    return divideSheet(clip, &AnimClipSheetData::pageWidth, &AnimClipSheetData::cellWidth, columns);
}

Result<void> setRows(Clip& clip, int rows) {
    return divideSheet(clip, &AnimClipSheetData::pageHeight, &AnimClipSheetData::cellHeight, rows);
}

Result<void> setFps(Clip& clip, double fps) {
    if (!(fps >= leastFps && fps <= mostFps)) return Error{"FPS runs from 0.01 to 1000."};
    clip.fps = fps;
    return {};
}

Result<void> setLooping(Clip& clip, bool loop, int start) {
    if (start != 0 && !has(clip.frames, start)) return noSuchFrame();
    clip.loop = loop;
    clip.loopStart = start;
    return {};
}

Result<void> updateFrame(Clip& clip, int index, const Frame& frame) {
    if (!has(clip.frames, index)) return noSuchFrame();
    if (frame.duration && (*frame.duration <= Time{} || *frame.duration > Time{longestMs / 1000}))
        return Error{"A frame lasts more than 0 ms, and at most an hour."};
    for (const AnimClipBoxData& box : frame.boxes) {
        if (box.rect.width < 0 || box.rect.height < 0) return Error{"A box's size can't be negative."};
    }
    if (indexOfName(frame.boxes, "") >= 0 || indexOfName(frame.points, "") >= 0)
        return Error{"A box or a point needs a name."};
    at(clip.frames, index) = frame;
    return {};
}

Result<void> setPivot(Clip& clip, int index, Vec2 pivot) {
    const bool own = has(clip.frames, index) && at(clip.frames, index).pivot;
    (own ? at(clip.frames, index).pivot : clip.pivot) = pivot;
    return {};
}

Result<void> addEvent(Clip& clip, int frame) {
    if (!has(clip.frames, frame)) return Error{"An event needs a frame. Add some first."};
    clip.events.push_back({frame, "event"});
    return {};
}

Result<void> updateEvent(Clip& clip, int index, const AnimClipEventData& event) {
    if (!has(clip.events, index)) return Error{"There is no such event."};
    if (!has(clip.frames, event.frame)) return noSuchFrame();
    if (event.name.empty()) return Error{"An event needs a name."};
    AnimClipEventData& stored = at(clip.events, index);
    const bool json = stored.dataIsJson && nlohmann::json::accept(event.data);
    stored = event;
    stored.dataIsJson = json;
    return {};
}

Result<void> removeEvent(Clip& clip, int index) {
    eraseAt(clip.events, index);
    return {};
}

Result<void> addLabel(Clip& clip, int frame) {
    if (!has(clip.frames, frame)) return noSuchFrame();
    clip.labels[freeName("label", [&](const std::string& name) { return clip.labels.contains(name); })] = frame;
    return {};
}

Result<void> renameLabel(Clip& clip, int frame, int rank, const std::string& name) {
    const std::vector<std::string> names = labelsAt(clip, frame);
    if (!has(names, rank)) return Error{"There is no such label."};
    if (name.empty()) return Error{"A label needs a name."};
    if (name != at(names, rank) && clip.labels.contains(name))
        return Error{"There is already a label called " + name + '.'};
    clip.labels.erase(at(names, rank));
    clip.labels[name] = frame;
    return {};
}

Result<void> removeLabel(Clip& clip, const std::string& name) {
    clip.labels.erase(name);
    return {};
}

} // namespace kineo::editor
