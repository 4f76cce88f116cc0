#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/core/name.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace kineo::detail {

/// A small map for components. It is one sorted vector, so copying it into a snapshot reuses memory, and its checksum
/// does not depend on the order of insertion.
template <class Value> class NameMap {
public:
    /// Null if absent.
    const Value* find(Name name) const {
        const auto entry = seek(entries_, name);
        return entry != entries_.end() && entry->name == name ? &entry->value : nullptr;
    }

    void put(Name name, const Value& value) {
        const auto entry = seek(entries_, name);
        if (entry != entries_.end() && entry->name == name) {
            entry->value = value;
        } else {
            entries_.insert(entry, Entry{name, value});
        }
    }

    void erase(Name name) {
        std::erase_if(entries_, [&](const Entry& entry) { return entry.name == name; });
    }

    /// Entries have a `name`, which must not be changed, and a `value`.
    auto begin() { return entries_.begin(); }
    auto end() { return entries_.end(); }
    auto begin() const { return entries_.begin(); }
    auto end() const { return entries_.end(); }

private:
    struct Entry {
        Name name;
        Value value;

        friend void visitFields(const Entry& entry, auto& field) {
            field("name", entry.name);
            field("value", entry.value);
        }
    };

    template <class Entries> static auto seek(Entries& entries, Name name) {
        return std::partition_point(entries.begin(), entries.end(),
                                    [&](const Entry& entry) { return entry.name < name; });
    }

    std::vector<Entry> entries_;
};

} // namespace kineo::detail
