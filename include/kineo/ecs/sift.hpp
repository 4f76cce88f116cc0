#pragma once

#include <kineo/core/compiler.hpp>
#include <kineo/ecs/adapter.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace kineo::detail {

/// Systems step this many components at a time, which then stay in the first cache.
inline constexpr std::size_t stride = 512;
static_assert(blockSize % stride == 0);

/// Calls `test(i)` for each i below `count`, and `keep(i)`, in order, for those that pass.
///
/// The results gather in a word. A branch on each would be mispredicted, and a list that grows by each result makes
/// every load wait for the store before it.
template <class Test, class Keep> KINEO_DETAIL_INLINE void sift(std::size_t count, Test test, Keep keep) {
    for (std::size_t first = 0; first < count; first += 64) {
        const std::size_t size = count - first < 64 ? count - first : 64;
        std::uint64_t passed = 0;
        for (std::size_t i = 0; i < size; ++i) passed |= std::uint64_t{test(first + i)} << i;
        for (; passed != 0; passed &= passed - 1) keep(first + static_cast<std::size_t>(std::countr_zero(passed)));
    }
}

} // namespace kineo::detail
