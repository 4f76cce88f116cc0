// Carries frames from one clip to another, whatever their sheets and folders.
#pragma once

#include "editor/documents/document.hpp"
#include "editor/documents/frame_edits.hpp"

namespace kineo::editor {

/// It needs nothing of the document that it came from, which may be closed.
struct CopiedFrames {
    Clip clip{};                           ///< The frames with their events and labels, and the sheet that they are on.
    std::map<std::string, Path> images{};  ///< The file behind each reference.
    std::shared_ptr<const SheetArt> art{}; ///< Has the images that exist only in memory.
};

Result<CopiedFrames> copyFrames(const ClipDocument& document, const FrameSet& frames);

/// Inserts the frames at `place`, as one undo step. They look and last as they did, even where the document has another
/// sheet, grid, frame rate or pivot. Frames with no pivot take the document's.
Result<void> pasteFrames(ClipDocument& document, int place, const CopiedFrames& copied);

} // namespace kineo::editor
