// The smaller and the larger of two values, in the type of the first. Unlike `std::min` and `std::max`, they take
// numbers of two types, and the macros of <windows.h> leave them alone.
#pragma once

#include <type_traits>

namespace kineo::detail {

template <class T> constexpr T smaller(T a, std::type_identity_t<T> b) {
    return b < a ? b : a;
}

template <class T> constexpr T larger(T a, std::type_identity_t<T> b) {
    return a < b ? b : a;
}

} // namespace kineo::detail
