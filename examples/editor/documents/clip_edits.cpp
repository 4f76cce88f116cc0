#include "editor/documents/clip_edits.hpp"

#include "editor/documents/lists.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <numeric>

namespace kineo::editor {
namespace {

Error noSuchFrame() {
    return {"There is no such frame."};
}

Error tooManyFrames() {
    return {"A clip has at most 65,535 frames."};
}

std::vector<int> frameOrder(const Clip& clip) {
    std::vector<int> order(clip.frames.size());
    std::iota(order.begin(), order.end(), 0);
    return order;
}

/// `order` lists the old index of each new frame. What marks a frame goes to its first copy, or is dropped.
Result<void> rearrange(Clip& clip, const std::vector<int>& order) {
    constexpr int dropped = -1;
    std::vector<int> places(clip.frames.size(), dropped);
    std::vector<Frame> frames;
    for (const int old : order) {
        if (at(places, old) == dropped) at(places, old) = count(frames);
        frames.push_back(at(clip.frames, old));
    }
    const auto follow = [&](int& frame) { frame = has(places, frame) ? at(places, frame) : frame; };
    for (AnimClipEventData& event : clip.events) follow(event.frame);
    for (auto& [name, frame] : clip.labels) follow(frame);
    std::erase_if(clip.events, [&](const AnimClipEventData& event) { return event.frame == dropped; });
    std::erase_if(clip.labels, [&](const auto& label) { return label.second == dropped; });
    if (clip.loopStart != 0) {
        while (has(places, clip.loopStart) && at(places, clip.loopStart) == dropped) ++clip.loopStart;
        clip.loopStart = has(places, clip.loopStart) ? at(places, clip.loopStart) : 0;
    }
    clip.frames = std::move(frames);
    return {};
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
            .rotated = frame.rotated};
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
    clip.sheet = sheet;
    return {};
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

Result<void> appendFrames(Clip& clip, const std::vector<Frame>& frames) {
    if (count(clip.frames) + count(frames) > mostFrames) return tooManyFrames();
    clip.frames.insert(clip.frames.end(), frames.begin(), frames.end());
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

Result<void> duplicateFrame(Clip& clip, int index) {
    if (!has(clip.frames, index)) return noSuchFrame();
    if (count(clip.frames) == mostFrames) return tooManyFrames();
    std::vector<int> order = frameOrder(clip);
    order.insert(order.begin() + index, index);
    return rearrange(clip, order);
}

Result<void> removeFrames(Clip& clip, int first, int last) {
    if (!has(clip.frames, first) || !has(clip.frames, last) || first > last) return noSuchFrame();
    std::vector<int> order = frameOrder(clip);
    order.erase(order.begin() + first, order.begin() + last + 1);
    return rearrange(clip, order);
}

Result<void> moveFrame(Clip& clip, int index, int newIndex) {
    if (!has(clip.frames, index) || !has(clip.frames, newIndex)) return noSuchFrame();
    std::vector<int> order = frameOrder(clip);
    moveItem(order, index, newIndex);
    return rearrange(clip, order);
}

Result<void> reverseFrames(Clip& clip) {
    const std::vector<int> order = frameOrder(clip);
    return rearrange(clip, {order.rbegin(), order.rend()});
}

Result<void> setPivot(Clip& clip, int index, Vec2 pivot) {
    const bool own = has(clip.frames, index) && at(clip.frames, index).pivot;
    (own ? at(clip.frames, index).pivot : clip.pivot) = pivot;
    return {};
}

Result<void> shareBoxes(Clip& clip, int index) {
    if (!has(clip.frames, index)) return noSuchFrame();
    for (Frame& frame : clip.frames) {
        frame.boxes = at(clip.frames, index).boxes;
        frame.points = at(clip.frames, index).points;
    }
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
