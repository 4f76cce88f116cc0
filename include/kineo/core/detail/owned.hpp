// Objects that are only ever held by a base, or with no type.
#pragma once

#include <concepts>
#include <memory>
#include <utility>

namespace kineo::detail {

/// The base of what others point to. It can be neither copied nor moved.
struct Pinned {
    Pinned() = default;
    Pinned(const Pinned&) = delete;
    Pinned& operator=(const Pinned&) = delete;
};

/// Each type of smart pointer costs a compiler dozens of functions, and `make_unique` would add one for every `T`.
template <class Base, std::derived_from<Base> T, class... Args> std::unique_ptr<Base> makeUniqueAs(Args&&... args) {
    return std::unique_ptr<Base>{new T(std::forward<Args>(args)...)};
}

} // namespace kineo::detail
