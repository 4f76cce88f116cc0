// How a system finds the few components that have work to do, with few branches and little waiting for memory.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/extremes.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace kineo::detail {

/// While a system works on one picked component, it asks for the memory of the one that is this many further on.
inline constexpr std::size_t lookAhead = 12;

constexpr std::uint64_t reverseBits(std::uint64_t word) {
    const auto swapRuns = [&](int length, std::uint64_t lower) {
        word = (word >> length & lower) | (word & lower) << length;
    };
    swapRuns(1, 0x5555'5555'5555'5555);
    swapRuns(2, 0x3333'3333'3333'3333);
    swapRuns(4, 0x0f0f'0f0f'0f0f'0f0f);
    swapRuns(8, 0x00ff'00ff'00ff'00ff);
    swapRuns(16, 0x0000'ffff'0000'ffff);
    return word >> 32 | word << 32;
}

/// Calls `test` on each of `count` components, and `keep(index)`, in order, for those that pass.
///
/// The results gather in a word. A branch on each would be mispredicted, and a list that grows by each result makes
/// every load wait for the store before it.
template <class T, class Test, class Keep>
KINEO_DETAIL_INLINE void scanAndPick(T* items, std::size_t count, Test test, Keep keep) {
    constexpr std::size_t bits = 64;
    for (std::size_t first = 0; first < count; first += bits) {
        const std::size_t size = smaller(bits, count - first);
        std::uint64_t passed = 0;
        KINEO_DETAIL_UNROLL
        for (T* item = items + first; item != items + first + size; ++item) {
            prefetchStream(item);
            passed = passed * 2 + test(*item);
        }
        for (passed = reverseBits(passed) >> (bits - size); passed != 0; passed &= passed - 1) {
            keep(first + static_cast<std::size_t>(std::countr_zero(passed)));
        }
    }
}

} // namespace kineo::detail
