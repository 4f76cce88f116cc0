#pragma once

#include <kineo/core/name.hpp>

#include <cstdint>
#include <string_view>

namespace kineo::detail {

template <class T> constexpr auto signatureOf() {
#if defined(__GNUC__) || defined(__clang__)
    return std::string_view{__PRETTY_FUNCTION__};
#else
    return std::string_view{__FUNCSIG__};
#endif
}

/// A type's name as this compiler spells it. For people only: it is never hashed into a checksum.
template <class T> constexpr std::string_view typeName() {
    constexpr std::string_view probe = signatureOf<double>(), whole = signatureOf<T>();
    constexpr std::size_t before = probe.rfind("double"), after = probe.size() - before - 6;
    return whole.substr(before, whole.size() - before - after);
}

template <class T> inline constexpr char typeAnchor = 0;

using TypeId = std::uint64_t;

/// Never 0. It comes from the type's name, so shared libraries agree on it. Types that are private to a source file may
/// share a name, and are told apart by an address.
template <class T> TypeId typeId() {
    constexpr std::string_view name = typeName<T>();
    constexpr TypeId id = (hashText(name) + sizeof(T) * scatter) | digestBit;
    if constexpr (name.find("anonymous") != std::string_view::npos || name.find(")::") != std::string_view::npos) {
        return (id ^ reinterpret_cast<std::uintptr_t>(&typeAnchor<T>)) | digestBit;
    } else {
        return id;
    }
}

} // namespace kineo::detail
