// The members of components that tweens can drive, by the labels of their `visitFields`.
#pragma once

#include <kineo/ecs/detail/world.hpp>
#include <kineo/io/detail/files/text.hpp>
#include <kineo/tween/detail/any_value.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io::detail {

class StateMembers {
    using Property = tweening::Property;

public:
    explicit StateMembers(const World& world) : world_{world} {}

    /// Learns the members of `Component`, as "label.position" and "label.position.x".
    template <class Component> void add(const std::string& label) {
        if constexpr (HasFields<Component> && std::default_initializable<Component>) {
            const Component sample{};
            Walker walker{*this, typeId<Component>(), &sample, sizeof sample, label};
            visitFields(sample, walker);
        }
    }

    /// Empty if the member is not known.
    std::string pathOf(const Property& wanted) const {
        for (const Entry& entry : entries_) {
            if (entry.member == wanted) return entry.path;
        }
        return {};
    }

    /// The name of a member's component, for people.
    std::string_view ownerOf(const Property& member) const {
        const AnyPool* pool = world_.findPool(member.hash);
        return pool ? pool->name : "a component";
    }

    const Property* find(std::string_view path) const {
        for (const Entry& entry : entries_) {
            if (entry.path == path) return &entry.member;
        }
        return nullptr;
    }

private:
    struct Entry {
        std::string path;
        Property member;
    };

    struct Walker {
        StateMembers& table;
        TypeId owner;
        const void* sample;
        std::size_t size;
        std::string path;

        template <class Value> void operator()(const char* label, const Value& value) {
            const auto offset = reinterpret_cast<std::uintptr_t>(&value) - reinterpret_cast<std::uintptr_t>(sample);
            if (offset >= size) return; // a computed value
            Walker inner = *this;
            inner.path += Message{'.', label};
            // A label may be listed more than once: "cat", "cat#2" and so on.
            for (int repeat = 2; table.find(inner.path); ++repeat) inner.path = Message{path, '.', label, '#', repeat};
            [[maybe_unused]] const tweening::PropertyKey key{owner, static_cast<unsigned>(offset), tweening::ByMember};
            if constexpr (Tweenable<Value>) table.entries_.push_back({inner.path, Property::of<Value>(key)});
            if constexpr (std::same_as<Value, Vec3>) table.entries_.push_back({inner.path + ".xy", {key, 2}});
            if constexpr (HasFields<Value>) visitFields(value, inner);
        }
    };

    const World& world_;
    std::vector<Entry> entries_;
};

} // namespace kineo::io::detail
