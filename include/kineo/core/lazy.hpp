// Keeps the compiler from instantiating what a file never uses. See "Compile time" in docs/architecture.md.
#pragma once

#include <type_traits>

namespace kineo::detail {

/// `T`, though the compiler cannot tell until it knows `Later`. As a function's parameter, it is not deduced.
template <class T, class Later> using Lazy = typename std::conditional<true, T, Later>::type;

} // namespace kineo::detail
