#pragma once

#include "editor/documents/files.hpp"
#include "editor/ui/dialogs.hpp"

namespace kineo::editor {

/// Asks which of a sheet's clips to open. `done` gets at least one.
void chooseClips(Dialogs& dialogs, Documents clips, std::function<void(Documents)> done);

} // namespace kineo::editor
