#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/timeline/detail/property_write.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace kineo::detail {

/// What one channel does during one segment.
struct ChannelPiece {
    enum class Shape : std::uint8_t { Line, Hold, Curve };

    Shape shape = Shape::Hold;
    double from = 0, change = 0, length = 1;
    const Keyframe* left = nullptr; ///< The next key lies just after it. Null if it holds.
    Time start{};                   ///< Of `left`.

    /// It has the very bits of `evaluateChannel`.
    KINEO_DETAIL_INLINE float valueAt(Time time) const {
        if (shape == Shape::Line) [[likely]]
            return static_cast<float>(from +
                                      product(change, static_cast<double>(time.units() - start.units()) / length));
        return shape == Shape::Hold ? static_cast<float>(from) : interpolate(left[0], left[1], time);
    }
};

/// A timeline cut at every key, so that a player which remembers its segment finds all its keys with no search.
template <class = void> class BasicSegmentTable {
public:
    /// It stays empty unless every write is a channel of the player's own entity, or if the channels share so few of
    /// their times that it would be many times as large as they are.
    void build(std::span<const PropertyWrite> writes, Time duration) {
        std::vector<Time> borders{Time{}, duration};
        for (const PropertyWrite& write : writes) {
            if (!write.target.empty() || write.channel == nullptr || write.scale != 1) return;
            borders.push_back(write.channel->keyframes.front().time +
                              Time::fromUnits(1)); // the first key holds its instant
            for (const Keyframe& key : write.channel->keyframes) {
                if (key.easing && EasingParts::isCustom(*key.easing)) return; // it is code of the game, which may throw
                borders.push_back(key.time);
            }
        }
        const std::size_t mostPieces = 8 * borders.size() + 1024;
        std::erase_if(borders, [&](Time time) { return time < Time{} || time > duration; });
        std::sort(borders.begin(), borders.end());
        borders.erase(std::unique(borders.begin(), borders.end()), borders.end());
        if (borders.size() < 2 || borders.size() * writes.size() > mostPieces) return;

        width_ = writes.size();
        for (std::size_t segment = 0; segment + 1 < borders.size(); ++segment) {
            for (const PropertyWrite& write : writes)
                pieces_.push_back(pieceAt(write.channel->keyframes, borders[segment]));
        }
        borders_ = std::move(borders);
    }

    bool empty() const { return borders_.empty(); }

    /// One piece for each write. `time` is in [0, duration). Any `hint` is safe, and a right one saves the search.
    KINEO_DETAIL_INLINE const ChannelPiece* piecesAt(Time time, std::uint32_t& hint) const {
        if (!covers(hint, time)) hint = covers(hint + 1, time) ? hint + 1 : search(time);
        return pieces_.data() + hint * width_;
    }

private:
    KINEO_DETAIL_INLINE bool covers(std::size_t segment, Time time) const {
        return segment + 1 < borders_.size() && borders_[segment].units() <= time.units() &&
               time.units() < borders_[segment + 1].units();
    }

    KINEO_DETAIL_NOINLINE std::uint32_t search(Time time) const {
        return static_cast<std::uint32_t>(std::upper_bound(borders_.begin(), borders_.end(), time) - borders_.begin()) -
               1;
    }

    static ChannelPiece pieceAt(const std::vector<Keyframe>& keys, Time time) {
        if (time <= keys.front().time) return {.from = keys.front().value};
        if (time >= keys.back().time) return {.from = keys.back().value};
        const Keyframe& right = keyAfter(keys, time);
        const Keyframe& left = (&right)[-1];
        const bool straight = left.interpolation == InterpType::Linear && !left.easing;
        return {straight ? ChannelPiece::Shape::Line : ChannelPiece::Shape::Curve,
                left.value,
                double{right.value} - left.value,
                static_cast<double>((right.time - left.time).units()),
                &left,
                left.time};
    }

    std::vector<Time> borders_; ///< The start of each segment, and then the duration.
    std::vector<ChannelPiece> pieces_;
    std::size_t width_ = 0;
};
using SegmentTable = BasicSegmentTable<>;

} // namespace kineo::detail
