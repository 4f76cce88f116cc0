#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/timeline/detail/property_write.hpp>
#include <kineo/timeline/player.hpp>
#include <kineo/timeline/timeline.hpp>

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
    PropertyIndex property = 0;
    const PropertyBinding* binding = nullptr;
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

/// A stretch [start, end) of a timeline, in time units, with no key and no cue inside it.
struct Segment {
    std::int64_t start = 0, end = 0;
    std::span<const ChannelPiece> pieces{}; ///< One for each channel.
    bool endsQuietly = false;               ///< Neither a cue nor the end of the timeline lies at `end`.
};

/// The usual step of a player: forward, and past no cue and no end. It returns the segment reached, at the same time
/// that the full rules would. In any other case, or if the playhead's hint is wrong, it returns null and changes no
/// state.
KINEO_DETAIL_INLINE const Segment* stepQuietly(TimelinePlayer& player, std::span<const Segment> segments, Time dt) {
    TimelinePlayhead& head = player.playhead;
    const bool runsOn = player.enabled && !player.finished && player.playing && head.timeline == player.timeline &&
                        head.stage == TimelineStage::Moving && !head.returning;
    if (!runsOn || !isOrdinarySpeed(player.speed) || dt.units() > INT32_MAX || head.segment >= segments.size())
        [[unlikely]]
        return nullptr;
    const Segment* segment = &segments[head.segment];
    if (head.time.units() < segment->start) [[unlikely]]
        return nullptr;

    const std::int64_t step = dt.units() * rateOfOrdinary(player.speed) + head.fraction;
    const std::int64_t time = head.time.units() + (step >> rateBits);
    for (; time >= segment->end; ++segment, ++head.segment) {
        if (!segment->endsQuietly) return nullptr;
    }
    head.time = Time::fromUnits(time);
    head.fraction = static_cast<std::uint32_t>(step & fractionMask);
    return segment;
}

/// A timeline cut at every key and cue, so that a player which remembers its segment has nothing to search for.
template <class = void> class BasicSegmentTable {
public:
    /// It stays empty unless every write is a channel of the player's own entity, or if the channels share so few of
    /// their times that it would be many times as large as they are. `cues` are in order of time.
    void build(std::span<const PropertyWrite> writes, std::span<const TimelineEvent> cues, Time duration,
               const PropertyList& properties) {
        std::vector<Time> borders{Time{}, duration};
        for (const PropertyWrite& write : writes) {
            if (!write.target.empty() || write.channel == nullptr || write.scale != 1) return;
            const std::vector<Keyframe>& keys = write.channel->keyframes;
            borders.push_back(keys.front().time + Time::fromUnits(1)); // the first key holds for its own instant
            for (const Keyframe& key : keys) {
                if (key.easing && EasingParts::isCustom(*key.easing)) return; // it is code of the game, which may throw
                borders.push_back(key.time);
            }
        }
        for (const TimelineEvent& cue : cues) borders.push_back(cue.time);
        const std::size_t mostPieces = 8 * borders.size() + 1024;
        std::erase_if(borders, [&](Time time) { return time < Time{} || time > duration; });
        std::sort(borders.begin(), borders.end());
        borders.erase(std::unique(borders.begin(), borders.end()), borders.end());
        if (borders.size() * writes.size() > mostPieces) return;

        pieces_.reserve(borders.size() * writes.size()); // the segments point into it
        auto nextCue = cues.begin();
        for (std::size_t index = 0; index + 1 < borders.size(); ++index) {
            const Time start = borders[index], end = borders[index + 1];
            for (const PropertyWrite& write : writes) pieces_.push_back(pieceAt(write, start, properties));
            while (nextCue != cues.end() && nextCue->time < end) ++nextCue;
            const bool quiet = end < duration && (nextCue == cues.end() || nextCue->time > end);
            segments_.push_back({start.units(), end.units(), std::span{pieces_}.last(writes.size()), quiet});
        }
    }

    std::span<const Segment> segments() const { return segments_; }

    /// The place of the segment that covers `time`, or the number of segments if none does.
    std::uint32_t search(Time time) const {
        const auto isOver = [&](const Segment& segment) { return segment.end <= time.units(); };
        return static_cast<std::uint32_t>(std::partition_point(segments_.begin(), segments_.end(), isOver) -
                                          segments_.begin());
    }

private:
    static ChannelPiece pieceAt(const PropertyWrite& write, Time time, const PropertyList& properties) {
        const std::vector<Keyframe>& keys = write.channel->keyframes;
        ChannelPiece piece{.property = write.property, .binding = &properties.binding(write.property)};
        if (time <= keys.front().time || time >= keys.back().time) {
            piece.from = time <= keys.front().time ? keys.front().value : keys.back().value;
            return piece;
        }
        const Keyframe& right = keyAfter(keys, time);
        const Keyframe& left = (&right)[-1];
        const bool straight = left.interpolation == InterpType::Linear && !left.easing;
        piece.shape = straight ? ChannelPiece::Shape::Line : ChannelPiece::Shape::Curve;
        piece.from = left.value;
        piece.change = double{right.value} - left.value;
        piece.length = static_cast<double>((right.time - left.time).units());
        piece.left = &left;
        piece.start = left.time;
        return piece;
    }

    std::vector<Segment> segments_;
    std::vector<ChannelPiece> pieces_;
};
using SegmentTable = BasicSegmentTable<>;

} // namespace kineo::detail
