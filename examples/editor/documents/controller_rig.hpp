#pragma once

#include "editor/documents/players.hpp"
#include "editor/documents/problems.hpp"
#include "editor/documents/rig_file.hpp"

namespace kineo::editor {

/// The rig that a controller's preview shows, if it notes one.
class ControllerRig {
public:
    /// Follows the controller's reference, and changes to the file. Returns true if there was anything new.
    bool refresh(const Document& document, const Controller& controller);

    /// Whether the controller notes a rig, even one that won't load.
    bool noted() const { return file_.has_value(); }

    /// Null if none is noted, or it has never loaded.
    const Rig* rig() const { return file_ ? file_->find(name_) : nullptr; }

    /// These need a `rig`.
    const io::RigSet& set() const { return file_->set(); }
    const RigSurvey& survey() const { return survey_; }

    /// A rig that won't load, and the states that play a clip that it lacks.
    std::vector<Problem> problemsOf(const Controller& controller) const;

private:
    std::string ref_, name_;
    std::optional<RigFile> file_;
    RigSurvey survey_;
};

} // namespace kineo::editor
