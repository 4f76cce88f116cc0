#pragma once

#include "editor/documents/frame_edits.hpp"

#include <algorithm>

namespace kineo::editor {

/// The selected frames of a clip. It is never empty: a clip with no frames has frame 0 selected.
class FrameSelection {
public:
    const FrameSet& frames() const { return frames_; }
    bool several() const { return frames_.size() > 1; }
    bool contains(int frame) const { return std::binary_search(frames_.begin(), frames_.end(), frame); }

    /// The selected frame that the panels show.
    int current() const { return current_; }

    /// Selects these frames and those between them, and no others. `last` becomes the current one.
    void select(int first, int last) {
        frames_ = frameRun(std::min<int>(first, last), std::max<int>(first, last));
        anchor_ = first;
        current_ = last;
    }

    /// As Shift+click does: selects from the frame that was last picked up to this one.
    void extendTo(int frame) { select(anchor_, frame); }

    /// As Ctrl+click does: adds a frame, or takes it out unless it is the only one.
    void toggle(int frame) {
        if (!contains(frame))
            frames_.insert(std::lower_bound(frames_.begin(), frames_.end(), frame), frame);
        else if (several())
            std::erase(frames_, frame);
        anchor_ = current_ = contains(frame) ? frame : frames_.back();
    }

    /// Drops the frames that a clip of this length lacks.
    void fitTo(int frameCount) {
        const int last = std::max<int>(frameCount - 1, 0);
        std::erase_if(frames_, [&](int frame) { return frame > last; });
        if (frames_.empty()) frames_ = {last};
        if (!contains(current_)) current_ = frames_.back();
        anchor_ = std::min<int>(anchor_, last);
    }

private:
    FrameSet frames_{0};
    int current_ = 0, anchor_ = 0;
};

} // namespace kineo::editor
