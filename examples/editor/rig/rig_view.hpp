#pragma once

#include "editor/documents/rig_file.hpp"
#include "editor/ui/desk.hpp"

namespace kineo::editor {

/// Plays the rigs of a file.
std::unique_ptr<View> makeRigView(Desk& desk, RigDocument& document);

} // namespace kineo::editor
