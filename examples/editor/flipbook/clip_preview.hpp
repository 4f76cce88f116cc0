#pragma once

#include "editor/flipbook/flipbook.hpp"
#include "editor/ui/preview_box.hpp"

namespace kineo::editor {

/// The clip playing, with its frame rate, looping and stepping.
class ClipPreview {
public:
    void draw(Flipbook& book, const Area& area);

private:
    PreviewBox box_;
    int selected_ = 0;
};

} // namespace kineo::editor
