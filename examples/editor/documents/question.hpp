// What the editor asks before work could be lost.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace kineo::editor {

using Then = std::function<void()>;

struct Answer {
    std::string label{};
    Then act{};
};

struct Question {
    std::string title{}, text{};
    std::vector<Answer> answers{}; ///< Enter gives the first, so that one must lose nothing. Escape gives none.
};

/// For a save that would write over what another program wrote.
inline Question changedFileQuestion(const std::string& name, Then saveAs, Then replace) {
    return {"Another program has changed " + name,
            "Save your version under another name to keep both. Replacing the file loses that program's changes.",
            {{"Save as...", std::move(saveAs)}, {"Replace", std::move(replace)}, {"Cancel"}}};
}

/// For a name that was chosen for a save, and that a file has already.
inline Question takenNameQuestion(const std::string& name, Then replace) {
    return {"There is already a file called " + name,
            "Replacing it loses what it holds.",
            {{"Choose another name"}, {"Replace", std::move(replace)}}};
}

inline Question unsavedQuestion(const std::string& name, Then save, Then discard) {
    return {"Save the changes to " + name + '?',
            "They will be lost otherwise.",
            {{"Save", std::move(save)}, {"Don't save", std::move(discard)}, {"Cancel"}}};
}

/// For boxes or points that are copied to frames which have others of the same names.
inline Question namesakesQuestion(Then keep, Then replace) {
    return {"Some frames have a different box or point of the same name",
            "Keep theirs, and copy only to the frames that lack the name? Or replace theirs with the copies?",
            {{"Keep theirs", std::move(keep)}, {"Replace", std::move(replace)}, {"Cancel"}}};
}

} // namespace kineo::editor
