#include "editor/documents/importing.hpp"

#include "editor/documents/lists.hpp"

#include <cmath>
#include <set>
#include <tuple>

namespace kineo::editor {
namespace {

/// The cell that shows just what the frame does.
std::optional<int> cellOf(const Frame& frame, const AnimClipSheetData& grid) {
    if (!frame.atlasFrame || frame.texture != grid.texture || frame.rotated || frame.offset != Vec2{})
        return std::nullopt;
    const IntRect& rect = frame.atlasFrame->rect;
    const Vec2 size{static_cast<float>(rect.width), static_cast<float>(rect.height)};
    const std::optional<int> cell = cellAt(grid, {static_cast<float>(rect.left), static_cast<float>(rect.top)});
    const bool untrimmed = frame.sourceSize == Vec2{} || frame.sourceSize == size;
    return untrimmed && cell && animClipCellRect(grid, *cell) == rect ? cell : std::nullopt;
}

} // namespace

void simplify(Clip& clip) {
    if (clip.frames.empty() || clip.pivot) return;
    const std::optional<Vec2> pivot = clip.frames.front().pivot;
    if (std::all_of(clip.frames.begin(), clip.frames.end(), [&](const Frame& frame) { return frame.pivot == pivot; })) {
        clip.pivot = pivot;
        for (Frame& frame : clip.frames) frame.pivot.reset();
    }
    std::map<Time, int> uses;
    for (const Frame& frame : clip.frames) ++uses[frame.duration.value_or(Time::frames(1, clip.fps))];
    const Time usual =
        std::max_element(uses.begin(), uses.end(), [](auto a, auto b) { return a.second < b.second; })->first;
    const double fps = std::round(1 / usual.seconds());
    if (Time::frames(1, fps) != usual || fps > mostFps) return;
    for (Frame& frame : clip.frames) {
        frame.duration = frame.duration.value_or(Time::frames(1, clip.fps));
        if (frame.duration == usual) frame.duration.reset();
    }
    clip.fps = fps;
}

std::vector<Frame> paletteOf(const std::vector<Clip>& clips) {
    std::vector<Frame> palette;
    std::set<std::tuple<std::string, int, int, int, int, float, float>> seen;
    for (const Clip& clip : clips) {
        for (const Frame& frame : clip.frames) {
            const auto [left, top, width, height] = frame.atlasFrame ? frame.atlasFrame->rect : IntRect{};
            if (!frame.cell && !frame.blank &&
                seen.emplace(frame.texture, left, top, width, height, frame.offset.x, frame.offset.y).second)
                palette.push_back(pictureOf(frame));
        }
    }
    return palette;
}

std::optional<AnimClipSheetData> gridUnder(const std::vector<Frame>& pictures) {
    if (pictures.empty() || !pictures.front().atlasFrame || pictures.front().atlasFrame->rect.empty())
        return std::nullopt;
    const AnimClipAtlasFrame& first = *pictures.front().atlasFrame;
    AnimClipSheetData grid{pictures.front().texture, first.rect.width, first.rect.height, 0, 0,
                           first.pageWidth,          first.pageHeight};
    const auto isCell = [&](const Frame& picture) { return cellOf(picture, grid).has_value(); };
    constexpr int widestSpace = 8;
    for (grid.spacing = 0; grid.spacing <= widestSpace; ++grid.spacing) {
        grid.margin = first.rect.left % (grid.cellWidth + grid.spacing);
        if (std::all_of(pictures.begin(), pictures.end(), isCell)) return grid;
    }
    return std::nullopt;
}

void useCells(Clip& clip, const AnimClipSheetData& grid) {
    clip.sheet = grid;
    for (Frame& frame : clip.frames) {
        frame.cell = cellOf(frame, grid);
        if (!frame.cell) continue;
        frame.texture.clear();
        frame.atlasFrame.reset();
        frame.sourceSize = {};
    }
}

} // namespace kineo::editor
