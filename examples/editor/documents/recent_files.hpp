#pragma once

#include "editor/documents/paths.hpp"

namespace kineo::editor {

/// What the user last opened or saved, kept from one run to the next.
class RecentFiles {
public:
    static constexpr std::size_t most = 10;

    /// `store` is the file that holds the list. With an empty path, the list lasts for this run only.
    explicit RecentFiles(Path store);

    /// The newest first. Some may be gone from the disk.
    const std::vector<Path>& files() const { return files_; }

    /// Where a file dialog should start: the last folder that was used, or the nearest above it that still exists.
    Path folder() const;

    /// Puts a file, or a folder of frames, at the top of the list, and makes the folder that holds it the last one.
    void add(const Path& file);

    void setFolder(const Path& folder);

private:
    void read();
    void write() const;

    Path store_, folder_;
    std::vector<Path> files_;
};

} // namespace kineo::editor
