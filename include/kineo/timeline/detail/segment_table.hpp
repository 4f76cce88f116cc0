#pragma once

#include <kineo/playback/detail/cue_list.hpp>
#include <kineo/scene/detail/property_list.hpp>
#include <kineo/timeline/player.hpp>
#include <kineo/timeline/rotation.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace kineo::detail {

/// One property to write. It has a `channel`, or else it is a rotation made of quaternion `parts`.
struct PropertyWrite {
    Name target{};
    PropertyIndex property = 0;
    double scale = 1;
    const PropertyChannel* channel = nullptr;
    std::array<const PropertyChannel*, 4> parts{};

    float valueAt(Time time) const {
        if (channel) return saturate(evaluateChannel(*channel, time) * scale);
        const auto part = [&](std::size_t index, float absent) {
            return parts[index] ? evaluateChannel(*parts[index], time) : absent;
        };
        return quaternionDegrees(part(0, 0), part(1, 0), part(2, 0), part(3, 1));
    }
};

/// What one channel does during one segment.
struct ChannelPiece {
    PropertyIndex property = 0;
    const PropertyBinding* binding = nullptr;
    KeySpan<Keyframe> span{};

    /// Most values are `from + change * mix`, with the very bits of `evaluateChannel`. A track's channels mostly have
    /// their keys at the same times, and then share the mix.
    enum class Way : std::uint8_t { SameMix, NewMix, Other } way = Way::Other;
    double from = 0, change = 0;
    std::int64_t start = 0; ///< This and the next are those of the `span`, and spare a step the way to its keys.
    double length = 0;
    KeyCurve curve{};

    /// `mix` is as the piece before it has left it.
    KINEO_DETAIL_INLINE float valueAt(std::int64_t time, double& mix) const {
        if (way == Way::Other) [[unlikely]]
            return detail::valueAt(span, time);
        if (way == Way::NewMix) mix = curve(static_cast<double>(time - start) / length);
        return static_cast<float>(from + product(change, mix));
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
                        (head.status | head.pass) == 0;
    if (!runsOn || !isOrdinarySpeed(player.speed) || dt.units() > INT32_MAX || head.segment >= segments.size())
        [[unlikely]]
        return nullptr;
    const Segment* segment = &segments[head.segment];
    if (head.time < segment->start) [[unlikely]]
        return nullptr;

    const std::int64_t step = dt.units() * rateOfOrdinary(player.speed) + head.fraction;
    const std::int64_t time = head.time + (step >> rateBits);
    for (; time >= segment->end; ++segment, ++head.segment) {
        if (!segment->endsQuietly) return nullptr;
    }
    head.time = time;
    head.fraction = static_cast<std::uint32_t>(step & fractionMask);
    return segment;
}

/// A timeline cut at every key and cue, so that a player which remembers its segment has nothing to search for.
template <class = void> class BasicSegmentTable {
public:
    /// It stays empty unless every write is a channel of the player's own entity, or if the channels share so few of
    /// their times that it would be many times as large as they are. `cues` are in order of time.
    void build(std::span<const PropertyWrite> writes, std::span<const Cue> cues, std::int64_t duration,
               const PropertyList& properties) {
        std::vector<std::int64_t> borders{0, duration};
        for (const PropertyWrite& write : writes) {
            if (!write.target.empty() || !write.channel || write.scale != 1) return;
            const std::vector<Keyframe>& keys = write.channel->keyframes;
            borders.push_back(keys.front().time.units() + 1); // the first key holds for its own instant
            for (const Keyframe& key : keys) {
                if (key.easing && key.easing->function()) return; // it is code of the game, which may throw
                borders.push_back(key.time.units());
            }
        }
        for (const Cue& cue : cues) borders.push_back(cue.time);
        const std::size_t mostPieces = 8 * borders.size() + 1024;
        std::erase_if(borders, [&](std::int64_t time) { return time < 0 || time > duration; });
        std::ranges::sort(borders);
        borders.erase(std::unique(borders.begin(), borders.end()), borders.end());
        if (borders.size() * writes.size() > mostPieces) return;

        pieces_.reserve(borders.size() * writes.size()); // the segments point into it
        auto nextCue = cues.begin();
        for (std::size_t index = 0; index + 1 < borders.size(); ++index) {
            const std::int64_t start = borders[index], end = borders[index + 1];
            const ChannelPiece* mixer = nullptr;
            for (const PropertyWrite& write : writes) {
                const KeySpan<Keyframe> span = spanAt(write.channel->keyframes, start);
                findWay(pieces_.emplace_back(ChannelPiece{write.property, &properties.binding(write.property), span}),
                        mixer);
            }
            while (nextCue != cues.end() && nextCue->time < end) ++nextCue;
            const bool quiet = end < duration && (nextCue == cues.end() || nextCue->time > end);
            segments_.push_back({start, end, std::span{pieces_}.last(writes.size()), quiet});
        }
    }

    std::span<const Segment> segments() const { return segments_; }

    /// The place of the segment that covers `time`, or the number of segments if none does.
    std::uint32_t search(std::int64_t time) const {

        return static_cast<std::uint32_t>(std::ranges::upper_bound(segments_, time, {}, &Segment::end) -
                                          segments_.begin());
    }

private:
    /// `mixer` is the last piece of the segment that works out a mix.
    static void findWay(ChannelPiece& piece, const ChannelPiece*& mixer) {
        const Keyframe &left = *piece.span.from, &right = *piece.span.to;
        const bool holds = piece.span.holds();
        if (!holds && (left.easing || hasSlopes(left, right))) return;
        piece.from = left.value;
        piece.change = holds ? -0. : double{right.value} - left.value; // adding -0 changes no bit
        piece.start = left.time.units();
        piece.length = static_cast<double>(piece.span.length);
        piece.curve = curveOf(left);
        piece.way = ChannelPiece::Way::SameMix;
        if (holds || (mixer && mixer->start == piece.start && mixer->length == piece.length &&
                      mixer->curve.kind == piece.curve.kind))
            return;
        piece.way = ChannelPiece::Way::NewMix;
        mixer = &piece;
    }

    std::vector<Segment> segments_;
    std::vector<ChannelPiece> pieces_;
};
using SegmentTable = BasicSegmentTable<>;

} // namespace kineo::detail
