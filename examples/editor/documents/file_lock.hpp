#pragma once

#include "editor/documents/paths.hpp"

#include <cstdio>
#include <memory>

namespace kineo::editor {

/// An open file that nobody else can lock. The system lets go of it when the program ends, even in a crash.
using FileLock = std::unique_ptr<std::FILE, void (*)(std::FILE*)>;

/// Makes the file if need be. Null if it is locked already, or can't be made.
FileLock lockFile(const Path& path);

} // namespace kineo::editor
