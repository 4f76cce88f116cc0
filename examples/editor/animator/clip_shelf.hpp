#pragma once

#include "editor/documents/players.hpp"
#include "editor/documents/problems.hpp"
#include "editor/ui/desk.hpp"

#include <set>

namespace kineo::editor {

/// The clips that a controller uses or might use. One that is open in another tab is taken from there, saved or not.
class ClipShelf {
public:
    /// Looks for new and changed clips, and hands them to the player. Returns true if there were any.
    bool refresh(Desk& desk, const ControllerDocument& document, ControllerPlayer& player);

    /// Offers a clip from outside the controller's folder.
    void add(const std::string& ref) { added_.insert(ref); }

    const KnownClips& entries() const { return entries_; }

    /// Null if the clip has no picture.
    const SpriteAnimClip* find(const std::string& ref) const;

private:
    KnownClips entries_;
    std::set<std::string> added_;
};

} // namespace kineo::editor
