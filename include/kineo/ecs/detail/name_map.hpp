#pragma once

#include <kineo/core/name.hpp>

#include <algorithm>
#include <vector>

namespace kineo::detail {

template <class Value> struct NamedValue {
    Name name; ///< It must not be changed.
    Value value;

    friend void visitFields(const NamedValue& entry, auto& field) {
        field("name", entry.name);
        field("value", entry.value);
    }
};

/// A small map for components. It is one sorted vector, so copying it into a snapshot reuses memory, and its checksum
/// does not depend on the order of insertion.
template <class Value, class Entry = NamedValue<Value>, class Entries = std::vector<Entry>> class NameMap : Entries {
public:
    using Entries::begin, Entries::end, Entries::empty;

    /// Null if absent.
    KINEO_DETAIL_INLINE const Value* find(Name name) const {
        if (this->size() > 4) {
            const auto entry = seek(name);
            return entry != end() && entry->name == name ? &entry->value : nullptr;
        }
        for (const Entry& entry : *this) {
            if (entry.name == name) return &entry.value;
        }
        return nullptr;
    }

    void put(Name name, const Value& value) {
        const Value* known = find(name);
        known ? void(const_cast<Value&>(*known) = value) : void(this->insert(seek(name), {name, value}));
    }

    void erase(Name name) {
        if (find(name)) Entries::erase(seek(name));
    }

    /// The reader of state files fills the map with these three. The last returns what is wrong, or null.
    using Entries::clear, Entries::push_back;

    const char* sortItems() {
        std::ranges::sort(*this, {}, &Entry::name);
        return std::ranges::adjacent_find(*this, {}, &Entry::name) == end() ? nullptr : "a name is listed twice";
    }

private:
    auto seek(Name name) const { return std::ranges::lower_bound(begin(), end(), name, {}, &Entry::name); }
};

} // namespace kineo::detail
