#pragma once

#include <kineo/core/detail/compiler.hpp>

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace kineo {
namespace detail {

/// A text of up to `spelledLength` of these letters is packed into its hash, and can be read back.
inline constexpr std::string_view nameLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.# :";
inline constexpr std::size_t spelledLength = 10;
inline constexpr std::uint64_t digestBit = std::uint64_t{1} << 63;
inline constexpr std::uint64_t fileNameBits = 0xff'ffff;
inline constexpr std::uint64_t scatter = 0x9e37'79b9'7f4a'7c15;
inline constexpr std::uint64_t gather = 0xf1de'83e1'9937'733d;
static_assert(scatter * gather == 1);

/// The place of each character in `nameLetters`, from 1; 0 for the rest.
inline constexpr std::array<std::uint8_t, 256> letterCodes = [] {
    std::array<std::uint8_t, 256> codes{};
    std::uint8_t code = 0;
    for (const char letter : nameLetters) codes[static_cast<unsigned char>(letter)] = ++code;
    return codes;
}();

/// FNV-1a, with a final mix.
struct TextHash {
    std::uint64_t state = 0xcbf2'9ce4'8422'2325;

    constexpr TextHash plus(char letter) const {
        return {(state ^ static_cast<unsigned char>(letter)) * 0x100'0000'01b3};
    }
    constexpr std::uint64_t result() const {
        const std::uint64_t mixed = (state ^ state >> 32) * scatter;
        return mixed ^ mixed >> 32;
    }
};

constexpr std::uint64_t hashText(std::string_view text) {
    TextHash hash;
    for (const char letter : text) hash = hash.plus(letter);
    return hash.result();
}

/// The lowest `count` hexadecimal digits of a number.
inline std::string hexDigits(std::uint64_t number, int count) {
    std::string digits;
    while (count-- > 0) digits += "0123456789abcdef"[number >> 4 * count & 15];
    return digits;
}

/// What follows the last `/`.
constexpr std::string_view fileNameOf(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

/// A text that cannot be packed gets a digest. Its low bits depend on the file name alone, so a checksum can leave out
/// where a texture is installed.
KINEO_DETAIL_INLINE constexpr std::uint64_t hashName(std::string_view text) {
    std::uint64_t packed = 0;
    TextHash whole, fileName;
    bool packs = text.size() <= spelledLength;
    KINEO_DETAIL_UNROLL_WHOLE
    for (const char letter : text) {
        const std::uint8_t code = letterCodes[static_cast<unsigned char>(letter)];
        packs &= code != 0;
        packed = packed * nameLetters.size() + code;
        whole = whole.plus(letter);
        fileName = letter == '/' ? TextHash{} : fileName.plus(letter);
    }
    if (packs) return packed * scatter & ~digestBit;
    return digestBit | (whole.result() & ~fileNameBits) | (fileName.result() & fileNameBits);
}

/// Enough for what any hash spells, even one that no text has.
inline constexpr std::size_t spelledRoom = spelledLength + 1;

/// The text that is packed into a hash which is no digest. It lies in `room`.
constexpr std::string_view spellOut(std::uint64_t hash, std::array<char, spelledRoom>& room) {
    std::size_t first = room.size();
    for (std::uint64_t packed = hash * gather & ~digestBit; packed != 0; packed = (packed - 1) / nameLetters.size())
        room[--first] = nameLetters[static_cast<std::size_t>((packed - 1) % nameLetters.size())];
    return {room.data() + first, room.size() - first};
}

} // namespace detail

/// A 64-bit hash of a string: cheap to copy and compare, and the same in every process. The default is the empty name.
class Name {
public:
    constexpr Name() = default;
    KINEO_DETAIL_NOINLINE constexpr Name(std::string_view text) : hash_{detail::hashName(text)} {}
#ifdef __OPTIMIZE__ // The compiler hashes a literal.
    KINEO_DETAIL_INLINE constexpr Name(const char* text)
        : hash_{__builtin_constant_p(*text) ? detail::hashName({text, __builtin_strlen(text)})
                                            : Name{std::string_view{text}}.hash_} {}
#else
    constexpr Name(const char* text) : Name{std::string_view{text}} {}
#endif
    Name(const std::string& text) : Name{std::string_view{text}} {}
    Name(std::nullptr_t) = delete;

    /// The name of a numeric asset id: `fromId(42)` is `"#42"`.
    static Name fromId(std::uint64_t id) {
        return '#' + std::to_string(id);
    }

    constexpr std::uint64_t hash() const {
        return hash_;
    }
    constexpr bool empty() const {
        return hash_ == 0;
    }

    /// The text itself if it has at most 10 letters, digits or `_-.# :`; otherwise the hash, as `<0123456789abcdef>`.
    std::string text() const {
        if ((hash_ & detail::digestBit) != 0) return '<' + detail::hexDigits(hash_, 16) + '>';
        std::array<char, detail::spelledRoom> letters{};
        return std::string{detail::spellOut(hash_, letters)};
    }

    friend constexpr bool operator==(Name a, Name b) {
        return a.hash_ == b.hash_;
    }
    friend constexpr std::strong_ordering operator<=>(Name a, Name b) {
        return a.hash_ <=> b.hash_;
    }

private:
    std::uint64_t hash_ = 0;
};

} // namespace kineo

template <> struct std::hash<kineo::Name> {
    std::size_t operator()(kineo::Name name) const noexcept { return static_cast<std::size_t>(name.hash()); }
};
