// Hints for the hot loops. None of them changes a result.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(__GNUC__) || defined(__clang__)
#define KINEO_DETAIL_INLINE [[gnu::always_inline]] inline
#define KINEO_DETAIL_NOINLINE [[gnu::noinline]]
#elif defined(_MSC_VER)
#define KINEO_DETAIL_INLINE __forceinline
#define KINEO_DETAIL_NOINLINE __declspec(noinline)
#else
#define KINEO_DETAIL_INLINE inline
#define KINEO_DETAIL_NOINLINE
#endif

namespace kineo::detail {

/// Asks for the first and the last of `Bytes` bytes that are about to be written. Null is fine.
template <std::size_t Bytes = 1> KINEO_DETAIL_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address, 1);
    // As an integer, since the last byte may lie outside any object.
    const std::uintptr_t last = reinterpret_cast<std::uintptr_t>(address) + Bytes - 1;
    if constexpr (Bytes > 1)
        __builtin_prefetch(reinterpret_cast<const void*>(last), 1); // NOLINT(performance-no-int-to-ptr)
#endif
}

} // namespace kineo::detail
