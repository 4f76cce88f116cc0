#pragma once

#include "editor/ui/session.hpp"

namespace kineo::editor {

/// The first screen: what the editor is for, and where to start.
void drawWelcome(Session& session, const std::vector<Path>& recent);

} // namespace kineo::editor
