#pragma once

#include "editor/ui/desk.hpp"

namespace kineo::editor {

std::unique_ptr<View> makeTimelineView(Desk& desk, TimelineDocument& document);

} // namespace kineo::editor
