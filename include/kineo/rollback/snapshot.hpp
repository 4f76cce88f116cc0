#pragma once

#include <kineo/core/detail/linkage.hpp>

#include <memory>
#include <optional>
#include <string>

namespace kineo {
namespace detail {
class SavedState;
}

/// The state of a registry's animation at one moment, filled by `Systems::save`. It lives in memory, and is no file
/// format. Saving into one again reuses its memory. Copies are cheap and share it, until one of them is saved into.
class Snapshot {
public:
    /// Whether nothing was saved into it yet.
    bool empty() const { return !state_; }

    /// For Kineo's own code.
    friend std::shared_ptr<detail::SavedState>& stateOf(Snapshot& snapshot) { return snapshot.state_; }
    friend detail::SavedState* stateOf(const Snapshot& snapshot) { return snapshot.state_.get(); }

private:
    std::shared_ptr<detail::SavedState> state_;
};

/// The state as text, one field a line, for people: the layout may change between releases.
KINEO_DETAIL_API std::string dump(const Snapshot& snapshot);

/// A field on which two snapshots differ.
struct SnapshotDiff {
    std::string owner{}; ///< "entity 3", or a system's name.
    std::string field{}; ///< "Transform.position.x"
    std::string left{};  ///< Its value in each snapshot, or "absent".
    std::string right{};

    /// "entity 3: Transform.position.x: 10 != 12"
    std::string text() const { return owner + ": " + field + ": " + left + " != " + right; }
};

/// The first entity and field that differ, or none. It compares what `dump` shows.
KINEO_DETAIL_API std::optional<SnapshotDiff> diff(const Snapshot& left, const Snapshot& right);

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/rollback/detail/dump.hpp>
#endif
