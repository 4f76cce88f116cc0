// Replaces `operator new`, to count. Each block starts with its size.
#include "heap.hpp"

#include <cstdlib>
#include <cstring>
#include <new>

namespace {

constexpr std::size_t header = alignof(std::max_align_t);
thread_local kineo::test::HeapUse use;

} // namespace

kineo::test::HeapUse kineo::test::heapUse() {
    return use;
}

void* operator new(std::size_t size) {
    auto* block = static_cast<char*>(std::malloc(header + size));
    if (block == nullptr) std::abort();
    std::memcpy(block, &size, sizeof size);
    ++use.allocations;
    use.bytesHeld += size;
    return block + header;
}

void operator delete(void* memory) noexcept {
    if (memory == nullptr) return;
    char* block = static_cast<char*>(memory) - header;
    std::size_t size = 0;
    std::memcpy(&size, block, sizeof size);
    use.bytesHeld -= size;
    std::free(block);
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return operator new(size);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}
