// The name of a type as state files spell it, which is the same with every compiler. It is part of their format.
#pragma once

#include <kineo/core/detail/text.hpp>
#include <kineo/ecs/detail/type_id.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace kineo::detail {

/// A compiler's spelling, less what compilers disagree on: spaces, keywords, unnamed and inline namespaces, and the
/// function that a type is declared in.
template <class = void> std::string plainSpelling(std::string_view spelled) {
    std::string text{spelled};
    for (const std::string_view noise :
         {"(anonymous namespace)::", "{anonymous}::", "`anonymous namespace'::", "`anonymous-namespace'::", "__cxx11::",
          "__1::", "__ndk1::", "struct ", "class ", "union ", "enum ", " "}) {
        for (std::size_t at = 0; (at = text.find(noise, at)) != text.npos;) text.erase(at, noise.size());
    }
    if (const std::size_t scope = text.find("::", text.rfind(')')); scope != text.npos) text.erase(0, scope + 2);
    return text == "entt::entity" ? "kineo::Entity" : text; // so that a file opens on either registry
}

/// The spelling of a template's instance, with these in place of the compiler's arguments.
template <class = void> std::string spellInstance(std::string_view spelled, const Texts& arguments) {
    for (int depth = 0; depth != 0 || spelled.ends_with('>');) {
        depth += (spelled.back() == '>') - (spelled.back() == '<');
        spelled.remove_suffix(1);
    }
    std::string list;
    for (const std::string& argument : arguments) list.append(list.empty() ? "" : ",").append(argument);
    return Message{plainSpelling(spelled), '<', list, '>'};
}

/// "game::Slot<int32,4>". Integers go by their size, and a template has all its arguments, the default ones too.
template <class T> struct PortableName {
    static std::string text() {
        if constexpr (std::integral<T> && !std::same_as<T, bool> && !std::same_as<T, char>) {
            return Message{std::is_signed_v<T> ? "int" : "uint", 8 * sizeof(T)};
        } else {
            return plainSpelling(typeName<T>());
        }
    }
};

template <class T> struct PortableName<const T> : PortableName<T> {};

template <> struct PortableName<std::string> {
    static std::string text() { return "std::string"; }
};

template <template <class...> class Of, class... Types> struct PortableName<Of<Types...>> {
    static std::string text() { return spellInstance(typeName<Of<Types...>>(), {PortableName<Types>::text()...}); }
};

template <template <auto...> class Of, auto First, auto... Rest>
requires requires {
    (static_cast<std::int64_t>(First), ..., static_cast<std::int64_t>(Rest));
}
struct PortableName<Of<First, Rest...>> {
    static std::string text() {
        return spellInstance(typeName<Of<First, Rest...>>(), {std::to_string(static_cast<std::int64_t>(First)),
                                                              std::to_string(static_cast<std::int64_t>(Rest))...});
    }
};

template <template <class, std::size_t> class Of, class Item, std::size_t Size> struct PortableName<Of<Item, Size>> {
    static std::string text() {
        return spellInstance(typeName<Of<Item, Size>>(), {PortableName<Item>::text(), std::to_string(Size)});
    }
};

} // namespace kineo::detail
