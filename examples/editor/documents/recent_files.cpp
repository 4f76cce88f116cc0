#include "editor/documents/recent_files.hpp"

#include <fstream>
#include <iomanip>
#include <sstream>

namespace kineo::editor {

RecentFiles::RecentFiles(Path store) : store_{std::move(store)} {
    read();
}

Path RecentFiles::folder() const {
    Path folder = fullPath(folder_.empty() ? "." : folder_);
    while (!isFolder(folder) && folder != folder.parent_path()) folder = folder.parent_path();
    return folder;
}

void RecentFiles::add(const Path& file) {
    const Path full = fullPath(file);
    read(); // Another window may have added some.
    std::erase(files_, full);
    files_.insert(files_.begin(), full);
    if (files_.size() > most) files_.resize(most);
    folder_ = full.parent_path();
    write();
}

void RecentFiles::setFolder(const Path& folder) {
    read();
    folder_ = fullPath(folder);
    write();
}

// The store holds quoted paths, one to a line: the folder, and then the files.
void RecentFiles::read() {
    std::ifstream in{store_, std::ios::binary};
    std::string text;
    if (!(in >> std::quoted(text))) return;
    folder_ = pathOf(text);
    files_.clear();
    while (files_.size() < most && in >> std::quoted(text)) files_.push_back(pathOf(text));
}

void RecentFiles::write() const {
    if (store_.empty()) return;
    std::ostringstream out;
    out << std::quoted(textOf(folder_)) << '\n';
    for (const Path& file : files_) out << std::quoted(textOf(file)) << '\n';
    static_cast<void>(writeText(store_, out.str())); // The list is a convenience, and its loss is not worth a message.
}

} // namespace kineo::editor
