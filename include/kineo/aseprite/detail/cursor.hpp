#pragma once

#include <kineo/core/error.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace kineo::detail::ase {

inline Error faultAt(std::size_t offset, const std::string& cause) {
    return {"byte " + std::to_string(offset) + ": " + cause};
}

/// Reads little-endian values from a part of a file. Past the end it gives zeros and remembers that it `ranOut`, so a
/// whole record can be read before one check.
class Cursor {
public:
    explicit Cursor(std::string_view bytes, std::size_t offset = 0) : rest_{bytes}, offset_{offset} {}

    std::string_view bytes(std::size_t count) {
        ranOut_ = ranOut_ || count > rest_.size();
        if (ranOut_) return rest_ = {};
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        offset_ += count;
        return taken;
    }

    void skip(std::size_t count) { bytes(count); }

    /// A cursor over the next `count` bytes, which this one steps past.
    Cursor part(std::size_t count) {
        const std::size_t start = offset_;
        return Cursor{bytes(count), start};
    }

    std::uint8_t u8() { return static_cast<std::uint8_t>(number(1)); }
    int u16() { return static_cast<int>(number(2)); }
    int i16() { return static_cast<std::int16_t>(number(2)); }
    std::uint32_t u32() { return number(4); }
    std::int32_t i32() { return static_cast<std::int32_t>(number(4)); }
    std::string_view text() { return bytes(number(2)); }

    std::size_t left() const { return rest_.size(); }
    std::size_t offset() const { return offset_; } ///< From the start of the file.
    bool ranOut() const { return ranOut_; }

private:
    std::uint32_t number(std::size_t size) {
        const std::string_view digits = bytes(size);
        std::uint32_t value = 0;
        for (std::size_t at = digits.size(); at-- > 0;) value = value << 8 | static_cast<unsigned char>(digits[at]);
        return value;
    }

    std::string_view rest_;
    std::size_t offset_;
    bool ranOut_ = false;
};

} // namespace kineo::detail::ase
