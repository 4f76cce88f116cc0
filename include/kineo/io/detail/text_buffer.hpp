#pragma once

#include <kineo/core/detail/compiler.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io::detail {

/// Text that grows by many short pieces. A `std::string` costs a call and a terminator for each.
class TextBuffer {
public:
    std::size_t size() const { return size_; }
    std::string_view view() const { return {letters_.data(), size_}; }

    KINEO_DETAIL_INLINE void operator+=(char letter) { *extend(1) = letter; }
    KINEO_DETAIL_INLINE void operator+=(std::string_view text) { text.copy(extend(text.size()), text.size()); }

    /// Adds `count` letters for the caller to fill, and returns the first.
    KINEO_DETAIL_INLINE char* extend(std::size_t count) {
        if (size_ + count > letters_.size()) grow(size_ + count);
        return letters_.data() + std::exchange(size_, size_ + count);
    }

    /// `size` is at most the present one.
    void cutTo(std::size_t size) { size_ = size; }

    std::string take() {
        letters_.resize(std::exchange(size_, 0));
        return std::move(letters_);
    }

private:
    /// The string itself grows its memory by a factor. Only a little more than is needed is touched.
    KINEO_DETAIL_NOINLINE void grow(std::size_t needed) { letters_.resize(needed + 4096); }

    std::string letters_;
    std::size_t size_ = 0;
};

} // namespace kineo::io::detail
