#pragma once

#include <kineo/ecs/detail/context.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::detail {

/// What a snapshot holds.
class SavedState {
public:
    struct Entry {
        TypeId key = 0;
        std::unique_ptr<SavedPart> part{};
        std::string_view label{};
        PoolKind kind = PoolKind::Library;
        std::string subject{};
        bool inUse = false;      ///< The others are kept for their memory.
        bool passedOver = false; ///< A state file cannot hold it, so loading one leaves it as it is.
        decltype(ListedType::makePart) makePart = nullptr; ///< Set for a component that the game has listed.
        bool empty = false; ///< Its pool was, at the save. A state file may have filled it since.
    };

    /// Null if there is none. Parts mostly come in the order of their entries, so `guess` is tried first.
    Entry* find(TypeId key, std::size_t guess = 0) {
        if (guess < entries.size() && entries[guess].key == key) return &entries[guess];
        for (Entry& entry : entries) {
            if (entry.key == key) return &entry;
        }
        return nullptr;
    }

    KINEO_DETAIL_NOINLINE Entry& add(const StatePart& part) {
        return entries.emplace_back(Entry{part.key, {}, part.label, part.kind, part.subject});
    }

    /// A pool that an engine has declared.
    template <class T> SavedPool<T>& pool(TypeId layer = 0) {
        return static_cast<SavedPool<T>&>(*find(typeId<T>() + layer)->part);
    }

    TypeId idType = 0; ///< Of a foreign registry.
    std::shared_ptr<const NameBook> names;
    SavedIds ids;
    std::vector<Entry> entries;
};

} // namespace kineo::detail
