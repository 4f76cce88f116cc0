// Single tweens lie in blocks of 64, with an array for each field, so that plain loops over them vectorise.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/scene/detail/component_access.hpp>
#include <kineo/scene/property_access.hpp>
#include <kineo/tween/detail/timing.hpp>
#include <kineo/tween/easing.hpp>
#include <kineo/tween/lerp.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace kineo::detail {

/// A single tween or a composition: the index of its `TweenSlot`.
using TweenNode = std::uint32_t;
inline constexpr std::uint32_t noNode = UINT32_MAX;

/// Stands for the entity of a gap or a value.
inline constexpr EntityBits noEntity = UINT64_MAX;

/// What a tween writes to: a `TweenTarget`, one of the next three, or from `firstListedChannel` on, an entry of
/// `TweenRecords::channels`.
using ChannelIndex = std::uint16_t;
inline constexpr auto noChannel = static_cast<ChannelIndex>(targetNames.size());
inline constexpr ChannelIndex pathChannel = noChannel + 1;   ///< The position's x and y.
inline constexpr ChannelIndex facingChannel = noChannel + 2; ///< The same, and the rotation.
inline constexpr ChannelIndex firstListedChannel = noChannel + 3;

struct TweenFlags {
    using Set = std::uint16_t;
    static constexpr Set ended = 1 << 0;
    static constexpr Set paused = 1 << 1;
    static constexpr Set queued = 1 << 2;     ///< It is not its turn in a chain, or it rests at an end.
    static constexpr Set unbegun = 1 << 3;    ///< It is in its delay, or has yet to do what it does as it begins.
    static constexpr Set unshown = 1 << 4;    ///< It is delayed, and has yet to show `from`.
    static constexpr Set finishing = 1 << 5;  ///< It jumps to its end when its turn comes.
    static constexpr Set reversible = 1 << 6; ///< It stays when it ends, so that it can play again, either way.
    static constexpr Set backward = 1 << 7;   ///< Its time runs backward.
    static constexpr Set swapped = 1 << 8;    ///< As in `Orientation`.
    static constexpr Set reflected = 1 << 9;  ///< As in `Orientation`.
    static constexpr Set offset = 1 << 10;    ///< Its value goes to a `TweenOffset`, and not to the property.

    // The rest only choose the way in which a lane is stepped. They change no result.
    static constexpr Set general = 1 << 11; ///< Its value cannot be worked out together with the rest of its block.
    static constexpr Set bezier = 1 << 12;  ///< `TweenMotion::curve.first` is the index of a `BezierTable`.
    static constexpr Set spring = 1 << 13;
    static constexpr Set grouped = 1 << 14; ///< It follows a time group.
    static constexpr Set granted = 1 << 15; ///< Its turn came in this update, with `TweenExtra::leftover` to spend.

    static constexpr Set still = ended | paused | queued;
    static constexpr Set state = general - 1;
};

/// The pass that a single tween is in.
struct TweenMotion {
    EntityBits entity = noEntity;
    FineTime elapsed = 0; ///< Negative during the delay. Beyond the length while it waits to play backward.
    FineTime length = 0;
    std::uint32_t rate = normalRate;
    PieceSpan curve = piecesOf(EasingType::Linear);
    ChannelIndex channel = noChannel;
    LoopMode endless = LoopMode::None; ///< A copy of its loop mode, if it loops for ever.
};

struct TweenEnds {
    Parts from{}, to{};
};

/// A bit for each of 16 bytes, which are 0 or `UINT8_MAX`.
KINEO_DETAIL_INLINE LaneSet bitsOfBytes(const std::array<std::uint8_t, 16>& bytes) {
#if defined(__SSE2__) && defined(__GNUC__)
    using Bytes [[gnu::vector_size(16)]] = char;
    return static_cast<unsigned>(__builtin_ia32_pmovmskb128(std::bit_cast<Bytes>(bytes)));
#else
    // The multiplication gathers the lowest bit of each of eight bytes in the top byte.
    constexpr LaneSet lowest = 0x0101'0101'0101'0101;
    constexpr LaneSet collect =
        std::endian::native == std::endian::little ? 0x0102'0408'1020'4080 : 0x8040'2010'0804'0201;
    const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(bytes);
    return (words[0] & lowest) * collect >> 56 | (words[1] & lowest) * collect >> 56 << 8;
#endif
}

/// The lanes in which `items` has the value `wanted`, looking only at the bits of `mask`.
template <class T> KINEO_DETAIL_INLINE LaneSet lanesWhere(const Lanes<T>& items, T mask, T wanted) {
    LaneSet lanes = 0;
    KINEO_DETAIL_UNROLL
    for (std::size_t first = 0; first < laneCount; first += 16) {
        std::array<std::uint8_t, 16> hits;
        for (std::size_t i = 0; i < hits.size(); ++i) hits[i] = (items[first + i] & mask) == wanted ? UINT8_MAX : 0;
        lanes |= bitsOfBytes(hits) << first;
    }
    return lanes;
}

template <class Visit> KINEO_DETAIL_INLINE void forEachLane(LaneSet lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(lowestLane(lanes));
}

/// Each lane is kept in the form in which it is quickest to step: `along` is its place on its curve, which `rate` moves
/// either way, and the ends are those of its present pass. `get` and `put` convert from and to that form.
///
/// Doubles hold the times, as SSE2 cannot convert 64-bit integers. They are exact at speed 1, and at any other speed
/// for 75 hours a pass.
struct alignas(16) MotionBlock {
    MotionBlock() { flags.fill(TweenFlags::ended); }

    Lanes<EntityBits> entity{};
    Lanes<double> along{}, length{};
    Lanes<float> from{}, to{}, rate{};

    Lanes<std::uint16_t> firstPiece{};
    Lanes<ChannelIndex> channel{};
    Lanes<TweenFlags::Set> flags{};
    Lanes<std::uint8_t> pieces{};

    // Most updates do not read the rest.
    Lanes<LoopMode> endless{};
    Lanes<TweenNode> node{};
    static constexpr std::size_t coldBytes = sizeof endless + sizeof node;

    KINEO_DETAIL_INLINE TweenMotion get(std::size_t lane) const {
        const auto whole = static_cast<FineTime>(length[lane]), place = static_cast<FineTime>(along[lane]);
        return {entity[lane],
                (flags[lane] & TweenFlags::reflected) != 0 ? whole - place : place,
                whole,
                static_cast<std::uint32_t>(rate[lane] < 0 ? -rate[lane] : rate[lane]),
                {firstPiece[lane], pieces[lane]},
                channel[lane],
                endless[lane]};
    }

    /// The lane's flags must be set first.
    KINEO_DETAIL_INLINE void put(std::size_t lane, const TweenMotion& motion) {
        const bool reflected = (flags[lane] & TweenFlags::reflected) != 0;
        const bool backward = (flags[lane] & TweenFlags::backward) != 0;
        entity[lane] = motion.entity;
        along[lane] = static_cast<double>(reflected ? motion.length - motion.elapsed : motion.elapsed);
        length[lane] = static_cast<double>(motion.length);
        rate[lane] = reflected != backward ? -static_cast<float>(motion.rate) : static_cast<float>(motion.rate);
        firstPiece[lane] = motion.curve.first;
        pieces[lane] = motion.curve.count;
        channel[lane] = motion.channel;
        endless[lane] = motion.endless;
    }

    /// The lanes that have any of these flags.
    LaneSet with(TweenFlags::Set any) const { return ~lanesWhere<TweenFlags::Set>(flags, any, 0); }
};

/// The ends of the parts after the first, for a block that holds vectors or colours.
struct alignas(16) FurtherEnds {
    std::array<Lanes<float>, mostParts - 1> from{}, to{};
};

/// The constants of a spring's closed form, which spring_curve.hpp explains.
struct SpringRates {
    double turns = 0;            ///< For each unit of `FineTime`.
    float decay = 0, spread = 0; ///< For each second.
    float reachScale = 0;        ///< In seconds: 1 / w, or 1 / spread.
};

/// The constants of the springs in a block. They follow from each spring's settings and ends.
struct alignas(16) SpringBlock {
    Lanes<double> turns{};
    Lanes<float> decay{}, spread{}, reachScale{};
    LaneValues push{};

    KINEO_DETAIL_INLINE SpringRates rates(std::size_t lane) const {
        return {turns[lane], decay[lane], spread[lane], reachScale[lane]};
    }

    void put(std::size_t lane, const SpringRates& given, const Parts& pushes) {
        turns[lane] = given.turns;
        decay[lane] = given.decay;
        spread[lane] = given.spread;
        reachScale[lane] = given.reachScale;
        for (std::size_t part = 0; part < mostParts; ++part) push[part][lane] = pushes[part];
    }

    void copy(std::size_t lane, const SpringBlock& other, std::size_t otherLane) {
        const LaneValues& pushes = other.push;
        put(lane, other.rates(otherLane),
            {pushes[0][otherLane], pushes[1][otherLane], pushes[2][otherLane], pushes[3][otherLane]});
    }
};

} // namespace kineo::detail
