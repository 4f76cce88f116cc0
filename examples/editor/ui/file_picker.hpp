#pragma once

#include "editor/documents/paths.hpp"
#include "editor/ui/dialogs.hpp"

namespace kineo::editor {

struct FileRequest {
    enum class Purpose { Open, OpenFileOrFolder, Save };

    std::string title{};
    Purpose purpose = Purpose::Open;
    Path folder{};
    std::string name{};                    ///< Offered for a save.
    std::vector<std::string> extensions{}; ///< A save adds the first if the name lacks it.
    std::function<void(const Path&)> done{};
};

/// A dialog for browsing to a file, or typing its path. It asks before a save replaces one.
void pickFile(Dialogs& dialogs, FileRequest request);

} // namespace kineo::editor
