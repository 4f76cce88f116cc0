// Copies of unsaved work, from which the next run recovers it after a crash or a kill.
#pragma once

#include "editor/documents/document.hpp"
#include "editor/documents/file_lock.hpp"

namespace kineo::editor {

/// The copy of one document: a folder, which is locked for as long as this object lives. Only `discard` and a save
/// remove it, so it outlasts the program however that ends.
class Draft {
public:
    /// Its folder will be made inside `root`. With an empty `root`, nothing is ever written.
    explicit Draft(Path root = {}) : root_{std::move(root)} {}

    /// Takes over a folder that an earlier run left.
    Draft(const Path& folder, FileLock lock) : root_{folder.parent_path()}, folder_{folder}, lock_{std::move(lock)} {}

    /// Copies a modified document, or removes the copy of one that is not. It does nothing if the document has not
    /// changed since the last call. A failure leaves the copy before.
    Result<void> keep(const Document& document);

    void discard();

private:
    Path root_, folder_;
    FileLock lock_{nullptr, nullptr};
    std::string keptVersion_;
};

struct RecoveredDocument {
    std::unique_ptr<Document> document;
    Draft draft;
};

struct Recovery {
    std::vector<RecoveredDocument> documents{}; ///< The oldest first. No two are on the same file.
    std::vector<std::string> warnings{};        ///< Of drafts that can't be read. Each is set aside, and told once.
};

/// Takes the drafts in `root` that no running editor holds.
Recovery recoverDrafts(const Path& root);

} // namespace kineo::editor
