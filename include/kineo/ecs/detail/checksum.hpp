// The hash of checksums, which netcode asks for at every save. It packs small fields into words, and multiplies once
// for each two words. Once a `visitFields` is inlined, the compiler knows where each field goes.
#pragma once

#include <kineo/core/fields.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

namespace kineo::detail {

/// The two halves of the product, folded together, from 32-bit parts.
constexpr std::uint64_t foldInParts(std::uint64_t a, std::uint64_t b) {
    const std::uint64_t aLow = a & UINT32_MAX, aHigh = a >> 32, bLow = b & UINT32_MAX, bHigh = b >> 32;
    const std::uint64_t first = aHigh * bLow + (aLow * bLow >> 32), second = aLow * bHigh + (first & UINT32_MAX);
    return (a * b) ^ (aHigh * bHigh + (first >> 32) + (second >> 32));
}

/// The same, with one instruction where the compiler has a type for it.
KINEO_DETAIL_INLINE constexpr std::uint64_t fold(std::uint64_t a, std::uint64_t b) {
#ifdef __SIZEOF_INT128__
    const __uint128_t whole = static_cast<__uint128_t>(a) * b;
    return static_cast<std::uint64_t>(whole) ^ static_cast<std::uint64_t>(whole >> 64);
#else
    return foldInParts(a, b);
#endif
}

/// Remembers `fileNameHashOf`, which is slow for a short name.
class FileNameHashes {
public:
    KINEO_DETAIL_INLINE std::uint64_t of(Name path) {
        if ((path.hash() & digestBit) != 0) return path.hash() & fileNameBits;
        Entry& entry = entries_[static_cast<std::size_t>(path.hash() >> 55)];
        if (entry.path != path) [[unlikely]]
            learn(entry, path);
        return entry.hash;
    }

private:
    struct Entry {
        Name path;
        std::uint64_t hash = fileNameHashOf({});
    };

    KINEO_DETAIL_NOINLINE static void learn(Entry& entry, Name path) { entry = {path, fileNameHashOf(path)}; }

    std::array<Entry, 256> entries_;
};

class ChecksumMixer {
public:
    /// Equal fields give other results for another `owner` or `place`.
    KINEO_DETAIL_INLINE explicit ChecksumMixer(FileNameHashes& paths, std::uint64_t owner = 0, std::uint64_t place = 0)
        : paths_{paths}, state_{fold(owner ^ gather, place ^ scatter)} {}

    /// Add nothing afterwards.
    KINEO_DETAIL_INLINE std::uint64_t result() {
        flush();
        return hasWord_ ? fold(word_ ^ mask, state_) : state_;
    }

protected:
    using TakenAsBytes = IntRect; ///< Every sprite has one, and so it takes two words in place of four.

    /// An integer of more than two bytes takes a whole word, since the width of a `size_t` differs between machines.
    template <class Number> KINEO_DETAIL_FLATTENED void addNumber(Number number) {
        if constexpr (std::same_as<Number, float>) {
            const std::uint64_t bits = std::bit_cast<std::uint32_t>(number);
            hasFloat_ ? mix(withOneNaN(float_ | bits << 32)) : void(float_ = bits);
            hasFloat_ = !hasFloat_;
        } else if constexpr (std::is_floating_point_v<Number>) {
            mix(bitsToHash(static_cast<double>(number)));
        } else if constexpr (sizeof(Number) > 2 || std::same_as<Number, wchar_t>) {
            mix(static_cast<std::uint64_t>(number));
        } else {
            constexpr unsigned width = 8 * sizeof(Number);
            if (narrowWidth_ + width > 64) flushNarrow();
            narrow_ |= (static_cast<std::uint64_t>(number) & ((1U << width) - 1)) << narrowWidth_;
            narrowWidth_ += width;
        }
    }

    /// A short array counts as so many fields. In any other list, each item starts a word.
    template <class List> KINEO_DETAIL_FLATTENED void addList(const List& list, auto&& field) {
        if constexpr (requires { requires std::tuple_size<List>::value <= 8; }) {
            addEach(list, field, std::make_index_sequence<std::tuple_size_v<List>>{});
        } else {
            flush();
            for (const auto& item : list) field("", item), flush();
            mix(gather); // marks the end
        }
    }

    template <std::size_t Size> KINEO_DETAIL_FLATTENED void addBytes(const std::array<unsigned char, Size>& bytes) {
        std::array<std::uint64_t, (Size + 7) / 8> words{};
        std::memcpy(words.data(), bytes.data(), Size);
        KINEO_DETAIL_UNROLL
        for (const std::uint64_t word : words) mix(word);
    }

    KINEO_DETAIL_INLINE void addPath(Name path) { mix(paths_.of(path)); }

private:
    template <std::size_t... Places>
    KINEO_DETAIL_FLATTENED static void addEach([[maybe_unused]] const auto& list, [[maybe_unused]] auto& field,
                                               std::index_sequence<Places...> /*places*/) {
        (field("", list[Places]), ...);
    }

    KINEO_DETAIL_INLINE void mix(std::uint64_t word) {
        hasWord_ ? void(state_ = fold(word_ ^ mask, state_ ^ word)) : void(word_ = word);
        hasWord_ = !hasWord_;
    }

    /// CPUs differ in the bits of a NaN, so those are all set. Only a NaN's sum reaches the place of its sign.
    KINEO_DETAIL_INLINE static std::uint64_t withOneNaN(std::uint64_t pair) {
        constexpr std::uint64_t signs = 0x8000'0000'8000'0000;
        if (const std::uint64_t nans = ((pair & ~signs) + 0x007f'ffff'007f'ffff) & signs; nans != 0) [[unlikely]]
            pair |= nans | (nans - (nans >> 31));
        return pair;
    }

    /// A word that is not full differs from one that zeros have filled.
    KINEO_DETAIL_INLINE void flushNarrow() { mix(std::exchange(narrow_, 0) + std::exchange(narrowWidth_, 0) * gather); }

    KINEO_DETAIL_INLINE void flush() {
        if (std::exchange(hasFloat_, false)) mix(withOneNaN(float_) ^ gather);
        if (narrowWidth_ != 0) flushNarrow();
    }

    /// A word that equals it would wipe the state, so it is no number that Kineo makes elsewhere.
    static constexpr std::uint64_t mask = 0x6d1c'a94f'b38e'57a5;

    FileNameHashes& paths_;
    std::uint64_t state_;
    std::uint64_t word_ = 0;               ///< It waits for a second.
    std::uint64_t float_ = 0, narrow_ = 0; ///< These wait for others to fill their words.
    unsigned narrowWidth_ = 0;
    bool hasWord_ = false, hasFloat_ = false;
};

using Checksummer = FieldHasher<ChecksumMixer>;

} // namespace kineo::detail
