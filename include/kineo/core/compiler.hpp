// Hints for the hot loops. None of them changes a result.
#pragma once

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

/// Asks for memory that is about to be written. Null is fine.
KINEO_DETAIL_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address, 1);
#endif
}

} // namespace kineo::detail
