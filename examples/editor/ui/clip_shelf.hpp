#pragma once

#include "editor/documents/problems.hpp"
#include "editor/ui/desk.hpp"

#include <kineo/skeleton/rig.hpp>

#include <set>

namespace kineo::editor {

/// The clips that a graph or a timeline uses or might use. One that is open in another tab is taken from there, saved
/// or not.
class ClipShelf {
public:
    /// Looks for new and changed clips, and returns true if there were any. `used` are references to those that the
    /// document plays.
    bool refresh(Desk& desk, const Document& document, std::vector<std::string> used);

    /// Offers the clips of a rig, which have no frames, in place of all others.
    void offerOnly(const std::vector<RigClip>& clips);

    /// Offers a clip from outside the document's folder.
    void add(const std::string& ref) { added_.insert(ref); }

    const KnownClips& entries() const { return entries_; }
    const std::vector<std::string>& used() const { return used_; }

    /// Null if the clip has no picture.
    const SpriteAnimClip* find(const std::string& ref) const;

private:
    KnownClips entries_;
    std::map<std::string, FileWatch> watches_; ///< By reference, as the entries are.
    std::set<std::string> added_;
    std::vector<std::string> used_;
};

} // namespace kineo::editor
