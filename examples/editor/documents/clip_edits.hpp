// The commands that edit a clip, or one of its frames.
#pragma once

#include <kineo/sprite/sheet.hpp>

namespace kineo::editor {

using Clip = AnimClipAssetData;
using Frame = AnimClipFrameData;

inline constexpr int mostFrames = 65'535;
inline constexpr int longestSide = 16'384;
inline constexpr double leastFps = 0.01, mostFps = 1000;
inline constexpr double shortestMs = 0.01, longestMs = 3'600'000;

inline Error noSuchFrame() {
    return {"There is no such frame."};
}

int cellCount(const AnimClipSheetData& sheet);

/// The cell at a pixel of the image, or none in a margin, a space or beyond the grid.
std::optional<int> cellAt(const AnimClipSheetData& sheet, Vec2 pixel);

/// Frames for the cells from `first` to `last` in reading order, or against it if `last` is the earlier.
std::vector<Frame> cellRun(int first, int last);

bool outsideGrid(const Clip& clip, const Frame& frame);

/// A frame with only what says which picture it shows.
Frame pictureOf(const Frame& frame);

/// The reference to the image that a frame shows.
const std::string& textureOf(const Clip& clip, const Frame& frame);

/// The labels of one frame, by name.
std::vector<std::string> labelsAt(const Clip& clip, int frame);

/// Slices the sheet anew, or changes its size or its image. Each frame keeps its row and column. One whose row or
/// column is gone is outside the grid until they are back.
Result<void> setSheet(Clip& clip, const AnimClipSheetData& sheet);

/// Size the cells so that there are this many. They must fill the image, though its far margin may be missing.
Result<void> setColumns(Clip& clip, int columns);
Result<void> setRows(Clip& clip, int rows);

Result<void> setFps(Clip& clip, double fps);

/// The frames before `start` are an intro.
Result<void> setLooping(Clip& clip, bool loop, int start);

/// Replaces a frame, to change its pivot, boxes or points.
Result<void> updateFrame(Clip& clip, int index, const Frame& frame);

/// Moves the frame's own pivot if it has one, and otherwise the clip's.
Result<void> setPivot(Clip& clip, int index, Vec2 pivot);

/// Adds an event named "event" at the end of the list.
Result<void> addEvent(Clip& clip, int frame);

/// Data that was JSON stays so for as long as it parses.
Result<void> updateEvent(Clip& clip, int index, const AnimClipEventData& event);
Result<void> removeEvent(Clip& clip, int index);

Result<void> addLabel(Clip& clip, int frame);

/// `rank` counts in `labelsAt`. Refuses an empty name, and another label's.
Result<void> renameLabel(Clip& clip, int frame, int rank, const std::string& name);
Result<void> removeLabel(Clip& clip, const std::string& name);

/// Visits every reference to an image.
template <class AnyClip, class Visit> void eachTextureRef(AnyClip& clip, const Visit& visit) {
    if (clip.sheet && !clip.sheet->texture.empty()) visit(clip.sheet->texture);
    for (auto& frame : clip.frames) {
        if (!frame.texture.empty()) visit(frame.texture);
    }
}

} // namespace kineo::editor
