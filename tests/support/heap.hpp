#pragma once

#include <cstddef>

namespace kineo::test {

/// What this thread has asked of `operator new`.
struct HeapUse {
    std::size_t allocations = 0;
    std::size_t bytesHeld = 0;
};

HeapUse heapUse();

} // namespace kineo::test
