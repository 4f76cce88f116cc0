#pragma once

#include <kineo/io/detail/sheets/load.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace kineo::aseprite::detail {

using namespace io::detail;
namespace limits = io::limits;

/// The number in up to eight bytes, with the lowest first.
inline std::uint64_t littleEndian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (std::size_t at = bytes.size(); at-- > 0;) value = value << 8 | static_cast<unsigned char>(bytes[at]);
    return value;
}

/// Reads values from a part of a file. Past the end it records a fault and gives zeros, so a whole record can be read
/// before one check.
struct Cursor {
    Load& load;
    std::string_view rest;
    std::size_t offset = 0; ///< Of `rest`, from the start of the file.

    std::string_view bytes(std::size_t count) {
        if (count > rest.size()) load.fail("a chunk is too short for what it holds");
        const std::string_view taken = rest.substr(0, count);
        rest.remove_prefix(taken.size());
        offset += taken.size();
        return load.error ? "" : taken;
    }

    void skip(std::size_t count) { bytes(count); }

    template <class Integer> Integer read() { return static_cast<Integer>(littleEndian(bytes(sizeof(Integer)))); }
    std::uint8_t u8() { return read<std::uint8_t>(); }
    std::uint16_t u16() { return read<std::uint16_t>(); }
    std::int16_t i16() { return read<std::int16_t>(); }
    std::uint32_t u32() { return read<std::uint32_t>(); }
    std::int32_t i32() { return read<std::int32_t>(); }
    std::string_view text() { return bytes(u16()); }
};

constexpr bool hasFlag(std::uint32_t flags, std::uint32_t flag) {
    return (flags & flag) != 0;
}

} // namespace kineo::aseprite::detail
