// Rigs, which the editor plays and never changes.
#pragma once

#include "editor/documents/document.hpp"

#include <kineo/io/rig_set.hpp>

namespace kineo::editor {

/// Whether it holds rigs, and not clips of frames.
bool isRigFile(const Path& path);

/// The rigs of one file, kept in step with the disk.
class RigFile {
public:
    explicit RigFile(Path path) : path_{std::move(path)} { load(); }

    const Path& path() const { return path_; }

    /// The last version that loaded. It has no rigs if none has.
    const io::RigSet& set() const { return set_; }

    /// Why the file won't load as it is now, or empty.
    const std::string& problem() const { return problem_; }

    /// Loads it again, and returns true, if it or its atlas has changed.
    bool refresh();

    /// Null if there is no rig of that name.
    const Rig* find(const std::string& name) const;

    /// The name of the rig that is most likely the character: the one with the most bones. Empty if there are none.
    std::string mainRig() const;

private:
    void load();

    Path path_;
    io::RigSet set_;
    std::string problem_;
    std::map<Path, FileWatch> watches_; ///< Of each file that the last load read or looked for.
};

class RigDocument final : public Document {
public:
    explicit RigDocument(RigFile rigs) : Document{rigs.path(), {}}, file{std::move(rigs)} {}

    RigFile file;

    bool editable() const override { return false; }
    Result<std::string> serialize() const override { return readOnly(); }
    const char* extension() const override { return ".json"; }
    std::uint64_t revision() const override { return 1; }
    bool undo() override { return false; }
    bool redo() override { return false; }
    std::string undoLabel() const override { return {}; }
    std::string redoLabel() const override { return {}; }
    void endGesture() override {}

private:
    static Error readOnly() { return {"The editor does not change rigs."}; }

    Result<void> write(const Path& /*target*/) const override { return readOnly(); }
    bool edited() const override { return false; }
    void markSaved(bool /*saved*/) override {}
    Result<void> takeFile() override { return readOnly(); }
    Result<bool> recognizeFile() override { return true; }
};

/// A reference, such as "boss_ske.json#boss", to the first rig in a document's folder that has all these clips. Empty
/// if there is none, if there are no clips, or if one of them is in a file of its own.
std::string findRigBeside(const Document& document, const std::vector<std::string>& clips);

/// A controller names a rig's clips, and not the rig. So that the preview can show it, the editor notes a reference,
/// such as "boss_ske.json#boss", in the controller's `extra`. Empty if there is none.
std::string previewRigOf(const AnimatorControllerDef& controller);
Result<void> setPreviewRig(AnimatorControllerDef& controller, const std::string& ref);

} // namespace kineo::editor
