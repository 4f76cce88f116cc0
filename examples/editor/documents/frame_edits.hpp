// The commands that act on several frames of a clip. Events, labels and the loop's start stay with their frames.
#pragma once

#include "editor/documents/clip_edits.hpp"

namespace kineo::editor {

/// Indices of frames, in rising order. A command refuses an empty set, and an index that the clip lacks.
using FrameSet = std::vector<int>;

/// From `first` to `last`. Empty if `last` is the earlier.
FrameSet frameRun(int first, int last);
FrameSet allFrames(const Clip& clip);

Result<void> appendFrames(Clip& clip, const std::vector<Frame>& frames);

/// A clip of just these frames, with their events and labels.
Result<Clip> excerpt(const Clip& clip, const FrameSet& frames);

/// Puts the frames and events of `part` before frame `place`, or at the end if that is the number of frames. Its labels
/// come too, where their names are free.
Result<void> insertFrames(Clip& clip, int place, const Clip& part);

/// The copies follow the last of the frames, without events and labels.
Result<void> duplicateFrames(Clip& clip, const FrameSet& frames);

Result<void> removeFrames(Clip& clip, const FrameSet& frames);

/// Afterwards the frames lie side by side from `first` on.
Result<void> moveFrames(Clip& clip, const FrameSet& frames, int first);

/// The frames swap places among themselves.
Result<void> reverseFrames(Clip& clip, const FrameSet& frames);

/// None is 1 / fps.
Result<void> setDuration(Clip& clip, const FrameSet& frames, std::optional<Time> duration);

/// Sets the root motion of each frame, in pixels.
Result<void> setMove(Clip& clip, const FrameSet& frames, Vec2 move);

/// What a copy does on a frame that has a different box or point of its name.
enum class Namesakes {
    Keep,   ///< The copy is left out.
    Replace ///< The first copy of a name replaces the first of that name, the second the second, and so on.
};

/// Copies the boxes and points of frame `from` to the frames: all of them, or only those called `name`. Those of other
/// names stay as they are.
Result<void> shareBoxes(Clip& clip, int from, const FrameSet& frames, Namesakes namesakes,
                        const std::string& name = {});

enum class MarkKind { Box, Point };

/// Renames a box or a point of frame `from`, and the one that stands for it in each of the frames: the first of its
/// name for the first, the second for the second, and so on. Two points of a frame can't come to share a name.
Result<void> renameMark(Clip& clip, int from, const FrameSet& frames, MarkKind kind, int index,
                        const std::string& name);

} // namespace kineo::editor
