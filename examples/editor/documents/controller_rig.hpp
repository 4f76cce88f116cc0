#pragma once

#include "editor/documents/players.hpp"
#include "editor/documents/problems.hpp"
#include "editor/documents/rig_file.hpp"

namespace kineo::editor {

/// The rig that a controller's preview shows: the one that it notes, or else one in its folder that has all its clips.
class ControllerRig {
public:
    /// Follows the controller's reference, and changes to the file. Returns true if there was anything new.
    bool refresh(const Document& document, const Controller& controller);

    /// Whether there is a rig, even one that won't load.
    bool chosen() const { return file_.has_value(); }
    const std::string& ref() const { return ref_; }

    /// From the next `refresh` on, only a rig that the controller notes is shown.
    void stopLookingBeside() {
        found_.clear();
        looking_ = false;
    }

    /// Null if none is chosen, or it has never loaded.
    const Rig* rig() const { return file_ ? file_->find(name_) : nullptr; }

    /// These need a `rig`.
    const io::RigSet& set() const { return file_->set(); }
    const RigSurvey& survey() const { return survey_; }

    /// A rig that won't load, and the states that play a clip that it lacks.
    std::vector<Problem> problemsOf(const Controller& controller) const;

private:
    std::string refFor(const Document& document, const Controller& controller);

    std::string ref_, name_;
    std::string found_;                    ///< It stays through later edits, so that a slip is shown as one.
    std::vector<std::string> soughtClips_; ///< Those of the last search.
    bool looking_ = true;
    std::optional<RigFile> file_;
    RigSurvey survey_;
};

} // namespace kineo::editor
