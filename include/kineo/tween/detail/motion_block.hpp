// Single tweens lie in blocks of 64, with an array for each field, so that plain loops over them vectorise.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/scene/detail/property_list.hpp>
#include <kineo/scene/property_access.hpp>
#include <kineo/tween/detail/timing.hpp>
#include <kineo/tween/easing.hpp>
#include <kineo/tween/lerp.hpp>

#include <cstddef>
#include <cstdint>

namespace kineo::detail {

/// The index of a `TweenSlot`.
using TweenNode = std::uint32_t;
inline constexpr std::uint32_t noNode = UINT32_MAX;

/// What a tween writes to: a `TweenTarget`, or `noChannel`, or beyond that one of `TweenRecords::channels`.
using ChannelIndex = std::uint16_t;
inline constexpr auto noChannel = static_cast<ChannelIndex>(targetNames.size());

/// Each flag is a reason to leave the fast path.
struct TweenFlags {
    using Set = std::uint8_t;
    static constexpr Set ended = 1 << 0;
    static constexpr Set paused = 1 << 1;
    static constexpr Set queued = 1 << 2;    ///< It waits for its turn in a chain.
    static constexpr Set general = 1 << 3;   ///< It is no float on a curve of the table.
    static constexpr Set unbegun = 1 << 4;   ///< Its delay or its reading of the property is still to come.
    static constexpr Set unshown = 1 << 5;   ///< It is delayed, and has yet to show `from`.
    static constexpr Set granted = 1 << 6;   ///< Its turn came in this update, with `TweenExtra::leftover` to spend.
    static constexpr Set finishing = 1 << 7; ///< It jumps to its end when its turn comes.
    static constexpr Set still = ended | paused | queued;
};

/// The pass that a single tween is in.
struct TweenMotion {
    EntityBits entity = 0;
    FineTime elapsed = 0; ///< Negative during the delay.
    FineTime length = 0;
    float from = 0, to = 1; ///< Left so where the ends are in the extra, which makes the forecast a height.
    std::uint32_t rate = normalRate;
    PieceSpan curve = piecesOf(EasingType::Linear);
    ChannelIndex channel = noChannel;
};

/// Doubles hold the times, as SSE2 cannot convert 64-bit integers. They are exact at speed 1, and at any other speed
/// for 75 hours a pass.
struct alignas(16) MotionBlock {
    MotionBlock() { flags.fill(TweenFlags::ended); }

    Lanes<EntityBits> entity{};
    Lanes<double> elapsed{}, length{};
    Lanes<float> from{}, to{}, rate{};
    Lanes<TweenNode> node{};
    Lanes<std::uint16_t> firstPiece{};
    Lanes<ChannelIndex> channel{};
    Lanes<std::uint8_t> pieces{};
    Lanes<TweenFlags::Set> flags{};

    KINEO_DETAIL_INLINE TweenMotion get(std::size_t lane) const {
        return {
            entity[lane], static_cast<FineTime>(elapsed[lane]),   static_cast<FineTime>(length[lane]), from[lane],
            to[lane],     static_cast<std::uint32_t>(rate[lane]), {firstPiece[lane], pieces[lane]},    channel[lane]};
    }

    KINEO_DETAIL_INLINE void put(std::size_t lane, const TweenMotion& motion) {
        entity[lane] = motion.entity;
        elapsed[lane] = static_cast<double>(motion.elapsed);
        length[lane] = static_cast<double>(motion.length);
        from[lane] = motion.from;
        to[lane] = motion.to;
        rate[lane] = static_cast<float>(motion.rate);
        firstPiece[lane] = motion.curve.first;
        pieces[lane] = motion.curve.count;
        channel[lane] = motion.channel;
        if (!isFinite(motion.to - motion.from)) flags[lane] |= TweenFlags::general;
    }

    /// Whether no lane has a flag, and all share a channel.
    bool uniform() const {
        std::uint16_t odd = 0;
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            odd |= static_cast<std::uint16_t>((channel[lane] ^ channel[0]) | flags[lane]);
        }
        return odd == 0;
    }
};

} // namespace kineo::detail
