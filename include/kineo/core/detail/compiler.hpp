// Hints for the hot loops. None of them changes a result.
#pragma once

#include <cstddef>
#include <cstdint>

// A debug build forces nothing inline, which would only make it slower to compile.
#ifdef __OPTIMIZE__
#define KINEO_DETAIL_INLINE [[gnu::always_inline]] inline
#define KINEO_DETAIL_NOINLINE [[gnu::noinline]]
#elif defined(_MSC_VER)
#define KINEO_DETAIL_INLINE __forceinline
#define KINEO_DETAIL_NOINLINE __declspec(noinline)
#else
#define KINEO_DETAIL_INLINE inline
#define KINEO_DETAIL_NOINLINE
#endif

#if defined(__GNUC__) && !defined(__clang__)
#define KINEO_DETAIL_UNROLL _Pragma("GCC unroll 4")
#define KINEO_DETAIL_UNROLL_WHOLE _Pragma("GCC unroll 32")
#else
#define KINEO_DETAIL_UNROLL
#define KINEO_DETAIL_UNROLL_WHOLE
#endif

// FLATTEN inlines all that a function calls, the game's own functions too. Clang does that one level deep, so the
// functions on the way down are marked FLATTENED.
#if defined(__OPTIMIZE__) && defined(__clang__)
#define KINEO_DETAIL_FLATTEN [[gnu::flatten]]
#define KINEO_DETAIL_FLATTENED [[gnu::flatten, gnu::always_inline]]
#elif defined(__OPTIMIZE__)
#define KINEO_DETAIL_FLATTEN [[gnu::flatten]]
#define KINEO_DETAIL_FLATTENED
#else
#define KINEO_DETAIL_FLATTEN
#define KINEO_DETAIL_FLATTENED
#endif

namespace kineo::detail {

/// Hides where a number or a vector of them came from, so that the compiler cannot merge its rounding with the next
/// operation. That costs no instruction. WebAssembly has no fused operation, and MSVC fuses no intrinsics unasked.
KINEO_DETAIL_INLINE void hide([[maybe_unused]] auto& value) {
#if defined(__SSE2__)
    __asm__("" : "+x"(value));
#elif defined(__ARM_NEON)
    __asm__("" : "+w"(value));
#elif defined(__GNUC__) && !defined(__wasm__)
    __asm__("" : "+m"(value));
#endif
}

/// Asks for the memory `offset` bytes past `address`, which need not exist. Unless it is for `Later`, it goes into the
/// first cache, to be written.
template <bool Later = false>
KINEO_DETAIL_INLINE void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t offset = 0) {
#if defined(__GNUC__) || defined(__clang__)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic must stay inside an object
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + offset), !Later,
                       3 - Later);
#endif
}

/// Asks for what a scan that has reached `offset` bytes past `address` will need in a while.
KINEO_DETAIL_INLINE void prefetchStream(const void* address, std::size_t offset = 0) {
    prefetch<true>(address, offset + 8192);
}

/// The same for a scan that is about to take `size` bytes in one go.
KINEO_DETAIL_INLINE void prefetchStreamBytes(const void* address, std::size_t size) {
    constexpr std::size_t cacheLine = 64;
    for (std::size_t offset = 0; offset < size; offset += cacheLine) prefetchStream(address, offset);
}

/// Asks for both ends of `size` bytes, which may lie in two cache lines.
KINEO_DETAIL_INLINE void prefetchBytes(const void* address, std::size_t size) {
    prefetch(address);
    prefetch(address, size - 1);
}

} // namespace kineo::detail
