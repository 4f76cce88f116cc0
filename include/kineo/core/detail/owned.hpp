// Makes objects that are only ever held by a base, or with no type. Each type of smart pointer costs a compiler dozens
// of functions, and `make_unique` and `make_shared` would add one for every type of object.
#pragma once

#include <concepts>
#include <memory>
#include <utility>

namespace kineo::detail {

template <class Base, std::derived_from<Base> T, class... Args> std::unique_ptr<Base> makeUniqueAs(Args&&... args) {
    return std::unique_ptr<Base>{new T(std::forward<Args>(args)...)};
}

} // namespace kineo::detail
