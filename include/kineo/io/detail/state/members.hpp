// The members of components that tweens can drive, by the labels of their `visitFields`.
#pragma once

#include <kineo/io/detail/state/visitor.hpp>
#include <kineo/tween/detail/portable.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace kineo::io::detail {

using kineo::detail::MemberRef;

class StateMembers {
public:
    /// Learns the members of `Component`, as "label.position" and "label.position.x".
    template <class AnyRegistry, class Component> void add(const std::string& label) {
        if constexpr (kineo::detail::HasFields<Component> && std::default_initializable<Component>) {
            const Component sample{};
            Walker<AnyRegistry, Component> walker{*this, sample, label};
            visitFields(sample, walker);
        }
    }

    /// Null if the member is not known.
    const std::string* pathOf(const MemberRef& wanted) const {
        for (const auto& [path, member] : members_) {
            if (member.owner == wanted.owner && member.offset == wanted.offset && member.value == wanted.value)
                return &path;
        }
        return nullptr;
    }

    const MemberRef* find(std::string_view wanted) const {
        for (const auto& [path, member] : members_) {
            if (path == wanted) return &member;
        }
        return nullptr;
    }

private:
    struct Entry {
        std::string path;
        MemberRef member;
    };

    template <class AnyRegistry, class Component> struct Walker {
        StateMembers& table;
        const Component& sample;
        std::string path;

        template <class Value> void operator()(const char* label, const Value& value) {
            const auto offset = reinterpret_cast<std::uintptr_t>(&value) - reinterpret_cast<std::uintptr_t>(&sample);
            if (offset >= sizeof sample) return; // a computed value
            Walker inner{table, sample, path + '.' + label};
            for (int repeat = 2; table.find(inner.path) != nullptr; ++repeat)
                inner.path = path + '.' + label + '#' + std::to_string(repeat);
            using kineo::detail::typeId;
            const MemberRef member{typeId<Component>(), typeId<Value>(), static_cast<std::uint32_t>(offset),
                                   kineo::detail::memberCalls<AnyRegistry, Component, Value>()};
            if (member.calls != nullptr && storable(kineo::detail::fieldType<Value>))
                table.members_.push_back({inner.path, member});
            if constexpr (kineo::detail::HasFields<Value>) visitFields(value, inner);
        }
    };

    std::vector<Entry> members_;
};

} // namespace kineo::io::detail
