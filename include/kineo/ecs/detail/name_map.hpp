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
    struct Entry {
        Name name;
        Value value;

        friend void visitFields(const Entry& entry, auto& field) {
            field("name", entry.name);
            field("value", entry.value);
        }
    };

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
        if (find(name)) entries_.erase(seek(entries_, name));
    }

    bool empty() const { return entries_.empty(); }

    /// Entries have a `name`, which must not be changed, and a `value`.
    auto begin() { return entries_.begin(); }
    auto end() { return entries_.end(); }
    auto begin() const { return entries_.begin(); }
    auto end() const { return entries_.end(); }

    /// The reader of state files fills the map with these three. The last returns what is wrong, or null.
    void clear() { entries_.clear(); }
    void push_back(Entry entry) { entries_.push_back(std::move(entry)); }
    const char* sortItems() {
        std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) { return a.name < b.name; });
        const auto same = [](const Entry& a, const Entry& b) { return a.name == b.name; };
        return std::adjacent_find(entries_.begin(), entries_.end(), same) == entries_.end() ? nullptr
                                                                                            : "a name is listed twice";
    }

private:
    template <class Entries> static auto seek(Entries& entries, Name name) {
        return std::partition_point(entries.begin(), entries.end(),
                                    [&](const Entry& entry) { return entry.name < name; });
    }

    std::vector<Entry> entries_;
};

} // namespace kineo::detail
