#pragma once

#include <kineo/ecs/detail/describer.hpp>
#include <kineo/ecs/detail/state.hpp>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace kineo {
namespace detail {

/// What a snapshot holds, whatever the registry.
template <class = void> class BasicSavedState {
public:
    struct Entry {
        TypeId key = 0;
        std::unique_ptr<SavedPart> part;
        bool inUse = false;      ///< The others are kept for their memory.
        bool passedOver = false; ///< A state file cannot hold it, so loading one leaves it as it is.

        /// Set for a game's component, which no system has declared.
        void (*restoreInto)(void* registry, const SavedPart&) = nullptr;
    };

    BasicSavedState(TypeId type, std::shared_ptr<const NameBook> book) : registryType{type}, names{std::move(book)} {}
    virtual ~BasicSavedState() = default;

    Entry* find(TypeId key) {
        const auto found =
            std::find_if(entries.begin(), entries.end(), [&](const Entry& entry) { return entry.key == key; });
        return found == entries.end() ? nullptr : &*found;
    }

    /// Each entity with its components, in the order of their ids, and then what belongs to no entity.
    std::vector<FieldRow> rows() const {
        Describer out{*names};
        out.partText = [this](PartOf part) {
            const std::string* text = nullptr;
            for (const Entry& entry : entries) {
                if (!text && entry.inUse && entry.part) text = entry.part->partText(part);
            }
            return text;
        };
        describeEntities(out);
        for (const Entry& entry : entries) {
            if (entry.inUse && entry.part) entry.part->describe(out);
        }
        std::map<std::string, std::size_t> ranks;
        for (const FieldRow& row : out.rows) {
            if (row.owner != orderOwner) ranks.try_emplace(row.owner, ranks.size());
        }
        ranks.try_emplace(std::string{orderOwner}, ranks.size());
        std::vector<std::vector<FieldRow>> byOwner(ranks.size());
        for (FieldRow& row : out.rows) byOwner[ranks[row.owner]].push_back(std::move(row));
        out.rows.clear();
        for (std::vector<FieldRow>& owned : byOwner)
            std::move(owned.begin(), owned.end(), std::back_inserter(out.rows));
        return std::move(out.rows);
    }

    const TypeId registryType;
    const std::shared_ptr<const NameBook> names;
    std::vector<Entry> entries;

private:
    virtual void describeEntities(Describer& out) const = 0;
};
using SavedState = BasicSavedState<>;

struct SnapshotAccess;

} // namespace detail

/// The state of a registry's animation at one moment, filled by `Systems::save`. It lives in memory, and is no file
/// format. Saving into one again reuses its memory. Copies are cheap and share it, until one of them is saved into.
class Snapshot {
public:
    /// Whether nothing was saved into it yet.
    bool empty() const { return !state_; }

private:
    friend struct detail::SnapshotAccess;

    std::shared_ptr<detail::SavedState> state_;
};

namespace detail {

struct SnapshotAccess {
    static auto& state(auto& snapshot) { return snapshot.state_; }

    template <class = void> static std::vector<FieldRow> rows(const Snapshot& snapshot) {
        return snapshot.empty() ? std::vector<FieldRow>{} : snapshot.state_->rows();
    }
};

} // namespace detail

/// The state as text, one field a line, for people: the layout may change between releases.
template <class = void> std::string dump(const Snapshot& snapshot) {
    std::string text, owner;
    for (const detail::FieldRow& row : detail::SnapshotAccess::rows(snapshot)) {
        if (row.owner != owner) text += (owner = row.owner) + '\n';
        text += "  " + row.field + " = " + row.value + '\n';
    }
    return text;
}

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
template <class = void> std::optional<SnapshotDiff> diff(const Snapshot& left, const Snapshot& right) {
    using Key = std::pair<std::string, std::string>;
    const std::vector<detail::FieldRow> leftRows = detail::SnapshotAccess::rows(left),
                                        rightRows = detail::SnapshotAccess::rows(right);
    std::map<Key, std::vector<std::string>> unmatched;
    for (auto row = rightRows.rbegin(); row != rightRows.rend(); ++row)
        unmatched[{row->owner, row->field}].push_back(row->value);

    std::optional<SnapshotDiff> first;
    for (const detail::FieldRow& row : leftRows) {
        std::vector<std::string>& values = unmatched[{row.owner, row.field}];
        const std::string other = values.empty() ? "absent" : values.back();
        if (!values.empty()) values.pop_back();
        if (!first && other != row.value) first = SnapshotDiff{row.owner, row.field, row.value, other};
    }
    // An entity or component that only the right has comes before the order of things, which it also changes.
    if (first && first->owner != detail::orderOwner) return first;
    for (const detail::FieldRow& row : rightRows) {
        if (first && row.owner == detail::orderOwner) break;
        if (!unmatched[{row.owner, row.field}].empty()) return SnapshotDiff{row.owner, row.field, "absent", row.value};
    }
    return first;
}

} // namespace kineo
