#pragma once

#include <kineo/core/name.hpp>

#include <cstdint>
#include <string_view>

namespace kineo::detail {

/// It is a member of a class since g++ leaves the function's own scope out of the names in its signature.
struct Signature {
    template <class T> static constexpr auto of() {
#if defined(__GNUC__) || defined(__clang__)
        return std::string_view{__PRETTY_FUNCTION__};
#else
        return std::string_view{__FUNCSIG__};
#endif
    }
};

/// A type's name as this compiler spells it. For people only: it is never hashed into a checksum.
template <class T> constexpr std::string_view typeName() {
    constexpr std::string_view probe = Signature::of<double>(), whole = Signature::of<T>();
    constexpr std::size_t before = probe.rfind("double"), after = probe.size() - before - 6;
    return whole.substr(before, whole.size() - before - after);
}

using TypeId = std::uint64_t;

// These two are private to each shared library, so that they are always compared within one.
#if defined(__clang__) && !defined(_WIN32)
#pragma GCC visibility push(hidden)
#endif

/// Gives each type an address of its own.
template <class T> inline constexpr char typeAnchor = 0;

/// The anchor of the first type that asked with this id.
template <TypeId> const char* firstAnchor(const char* anchor) {
    static const char* const first = anchor;
    return first;
}

#if defined(__clang__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif

/// Whether another type may be spelled the same, as those of unnamed namespaces and those declared in functions can be.
template <class T> constexpr bool mayShareName() {
    constexpr std::string_view name = typeName<T>();
#ifdef __clang__ // It spells a type that is declared in a function as if it were global.
    return !name.starts_with("kineo::") || name.find_first_of("(<") != name.npos;
#else
    return name.find("anonymous") != name.npos || name.find_first_of("(`") != name.npos;
#endif
}

/// Never 0. It comes from the type's name, so shared libraries agree on it. Types that are plainly private, and all but
/// the first of several with one name, are told apart by an address.
template <class T> TypeId typeId() {
    constexpr TypeId id = (hashText(typeName<T>()) + sizeof(T) * scatter) | digestBit;
    if constexpr (mayShareName<T>()) {
        constexpr bool unnamed = typeName<T>().find("anonymous") != std::string_view::npos;
        constexpr bool local = typeName<T>().find(")::") != std::string_view::npos;
        if (unnamed || local || firstAnchor<id>(&typeAnchor<T>) != &typeAnchor<T>)
            return (id ^ reinterpret_cast<std::uintptr_t>(&typeAnchor<T>)) | digestBit;
    }
    return id;
}

} // namespace kineo::detail
