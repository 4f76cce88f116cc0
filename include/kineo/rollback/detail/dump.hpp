// Snapshots as text.
#pragma once

#include <kineo/ecs/detail/saved_state.hpp>
#include <kineo/rollback/detail/describer.hpp>
#include <kineo/rollback/snapshot.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace kineo {
namespace detail {

/// Owns the rows that tell in which order entities were made and are stepped, and ids are given out.
inline constexpr std::string_view orderOwner = "order";

/// Each entity with its components, in the order of their ids; then what belongs to no entity; then the orders.
inline std::vector<FieldRow> rowsOf(const Snapshot& snapshot) {
    const SavedState* saved = stateOf(snapshot);
    if (!saved) return {};
    const EntityTable& table = saved->ids.entities.table;
    std::vector<std::vector<FieldRow>> groups(table.generations.size() + 2);
    std::vector<FieldRow>&unowned = groups.end()[-2], &orders = groups.back();

    std::string next;
    table.eachLiving([&](Entity living) {
        groups[indexOf(living)].push_back({labelOf(living), "exists", "true"});
        orders.push_back({orderOwner, "birth of " + labelOf(living), Message{saved->ids.entities.birthOf(living)}});
    });
    table.eachWaiting([&](Entity waiting) { next += (next.empty() ? "" : ", ") + labelOf(waiting); });
    if (!next.empty()) orders.push_back({orderOwner, "nextIds", next});

    for (const SavedState::Entry& entry : saved->entries) {
        const auto [values, owners] = entry.inUse ? entry.part->fields() : PartFields{};
        if (!values.type) continue;
        if (!owners) {
            Describer{*saved, unowned, entry.label}.visit({}, values);
            continue;
        }
        std::string order;
        auto owner = owners->begin();
        eachItem(values, [&](const Field& component) {
            order += Message{' ', indexOf(*owner)};
            Describer{*saved, groups[indexOf(*owner)], labelOf(*owner)}.visit(entry.label, component);
            ++owner;
        });
        if (owners->size() > 1 && entry.kind != PoolKind::Private)
            orders.push_back({orderOwner, entry.label, order.substr(1)});
    }

    std::vector<FieldRow> rows;
    for (const auto& group : groups) rows.insert(rows.end(), group.begin(), group.end());
    return rows;
}

} // namespace detail

KINEO_DETAIL_API std::string dump(const Snapshot& snapshot) {
    std::string text, owner;
    for (const detail::FieldRow& row : detail::rowsOf(snapshot)) {
        if (row.owner != owner) text += (owner = row.owner) + '\n';
        text += "  " + row.field + " = " + row.value + '\n';
    }
    return text;
}

KINEO_DETAIL_API std::optional<SnapshotDiff> diff(const Snapshot& left, const Snapshot& right) {
    const std::vector<detail::FieldRow> leftRows = detail::rowsOf(left), rightRows = detail::rowsOf(right);
    std::unordered_map<std::uint64_t, std::vector<std::string>> unmatched;
    const auto valuesLike = [&](const detail::FieldRow& row) -> auto& {
        return unmatched[detail::hashOf(row.owner, row.field)];
    };
    for (auto row = rightRows.rbegin(); row != rightRows.rend(); ++row) valuesLike(*row).push_back(row->value);

    std::optional<SnapshotDiff> first;
    for (const detail::FieldRow& row : leftRows) {
        std::vector<std::string>& values = valuesLike(row);
        const std::string other = values.empty() ? "absent" : values.back();
        if (!values.empty()) values.pop_back();
        if (!first && other != row.value) first = SnapshotDiff{row.owner, row.field, row.value, other};
    }
    // An entity or component that only the right has comes before the order of things, which it also changes.
    if (first && first->owner != detail::orderOwner) return first;
    for (const detail::FieldRow& row : rightRows) {
        if (first && row.owner == detail::orderOwner) break;
        if (!valuesLike(row).empty()) return SnapshotDiff{row.owner, row.field, "absent", row.value};
    }
    return first;
}

} // namespace kineo
