// Aseprite's frames, tags, slices and user data as clips, for its JSON and its own files alike. No JSON is needed.
#pragma once

#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/finish.hpp>
#include <kineo/io/detail/paths.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// What an artist typed into a tag, a cel or a slice.
struct UserData {
    std::string text{};
    std::string properties{}; ///< A JSON object, or empty.

    bool empty() const { return text.empty() && properties.empty(); }
};

/// In the order of the numbers in an .aseprite file.
enum class TagDirection { Forward, Reverse, PingPong, PingPongReverse };

struct Tag {
    std::string name{};
    int from = 0, to = 0; ///< Both included.
    TagDirection direction = TagDirection::Forward;
    int repeat = 0; ///< One-way passes. 0: endless.
    UserData userData{};
};

/// Lasts until the next key. Empty bounds hide the slice.
struct SliceKey {
    int frame = 0;
    IntRect bounds{};            ///< In the untrimmed frame.
    std::optional<Vec2> pivot{}; ///< Pixels from the corner of `bounds`.
};

struct Slice {
    std::string name{};
    std::vector<SliceKey> keys{};
    UserData userData{};
};

struct CelData {
    std::string layer{};
    int frame = 0;
    UserData userData{};
};

/// A sprite as Aseprite holds it. Frames need their `sourceSize`; their boxes, points and pivots come from the slices.
struct TaggedFrames {
    std::vector<SpriteAnimFrame> frames{};
    std::vector<Tag> tags{}; ///< None: all the frames are one clip, named after the file.
    std::vector<Slice> slices{};
    std::vector<CelData> cels{};
    std::vector<TextureSource> textures{};
    std::vector<std::string> warnings{}; ///< Each made with `remark`.
};

/// The order in which a tag shows its frames.
class TagOrder {
public:
    explicit TagOrder(const Tag& tag)
        : from_{tag.from}, span_{tag.to - tag.from + 1}, repeat_{tag.repeat},
          backward_{tag.direction == TagDirection::Reverse || tag.direction == TagDirection::PingPongReverse},
          bounces_{span_ > 1 && tag.direction >= TagDirection::PingPong} {}

    std::int64_t passes() const { return repeat_ > 0 ? repeat_ : bounces_ ? 2 : 1; }

    /// A bounce shows its end frame once.
    std::int64_t size() const { return bounces_ ? passes() * (span_ - 1) + (repeat_ > 0 ? 1 : 0) : passes() * span_; }

    std::size_t operator[](std::int64_t step) const {
        std::int64_t place = step % (bounces_ ? 2 * (span_ - 1) : span_);
        if (place >= span_) place = 2 * (span_ - 1) - place;
        return static_cast<std::size_t>(from_ + (backward_ ? span_ - 1 - place : place));
    }

private:
    std::int64_t from_, span_, repeat_;
    bool backward_, bounces_;
};

/// The text names the event, or else its `owner` does. The properties are its data.
inline SpriteAnimEvent eventOf(const UserData& userData, const std::string& owner) {
    return {0, userData.text.empty() ? owner : userData.text, userData.properties};
}

/// Calls `visit(slice, key, first, end)` with the frames [first, end) on which each key shows.
template <class Visit> void eachSliceSpan(const TaggedFrames& sprite, Visit visit) {
    const auto clamped = [&](int frame) {
        return std::min<std::size_t>(static_cast<std::size_t>(std::max<int>(frame, 0)), sprite.frames.size());
    };
    for (const Slice& slice : sprite.slices) {
        for (std::size_t index = 0; index < slice.keys.size(); ++index) {
            const SliceKey& key = slice.keys[index];
            const std::size_t end =
                index + 1 < slice.keys.size() ? clamped(slice.keys[index + 1].frame) : sprite.frames.size();
            if (key.bounds.width > 0 && key.bounds.height > 0 && clamped(key.frame) < end)
                visit(slice, key, clamped(key.frame), end);
        }
    }
}

/// Gives the frames their boxes, points and pivots, and `events` those of the slices. False if they would be too many.
inline bool applySlices(TaggedFrames& sprite, std::vector<std::vector<SpriteAnimEvent>>& events) {
    for (Slice& slice : sprite.slices) {
        std::stable_sort(slice.keys.begin(), slice.keys.end(),
                         [](const SliceKey& a, const SliceKey& b) { return a.frame < b.frame; });
    }
    std::uint64_t weight = 0;
    eachSliceSpan(sprite, [&](const Slice& slice, const SliceKey& key, std::size_t first, std::size_t end) {
        weight += (end - first) * (namedWeight + slice.name.size()) * (key.pivot ? 2 : 1);
        weight += slice.userData.text.size() + slice.userData.properties.size();
    });
    if (weight > limits::clipBytes) return false;
    eachSliceSpan(sprite, [&](const Slice& slice, const SliceKey& key, std::size_t first, std::size_t end) {
        const FloatRect box{static_cast<float>(key.bounds.left), static_cast<float>(key.bounds.top),
                            static_cast<float>(key.bounds.width), static_cast<float>(key.bounds.height)};
        const bool isThePivot = lowerCase(slice.name) == "pivot";
        if (!slice.userData.empty()) events[first].push_back(eventOf(slice.userData, slice.name));
        for (std::size_t index = first; index < end; ++index) {
            SpriteAnimFrame& frame = sprite.frames[index];
            frame.boxes.push_back({slice.name, box});
            if (!key.pivot) continue;
            const Vec2 point{box.left + key.pivot->x, box.top + key.pivot->y};
            frame.points.push_back({slice.name, point});
            if ((isThePivot || !frame.pivot) && frame.sourceSize.x > 0 && frame.sourceSize.y > 0)
                frame.pivot = Vec2{point.x / frame.sourceSize.x, point.y / frame.sourceSize.y};
        }
    });
    return true;
}

/// Checks each tag's range, and what all of them would come to, before any frame is copied.
inline Result<void> checkTags(const TaggedFrames& sprite, const std::vector<std::vector<SpriteAnimEvent>>& events,
                              const std::string& file) {
    std::vector<std::uint64_t> weightBefore{0};
    for (std::size_t index = 0; index < sprite.frames.size(); ++index) {
        weightBefore.push_back(weightBefore.back() + weightOf(sprite.frames[index]));
        for (const SpriteAnimEvent& event : events[index]) weightBefore.back() += weightOf(event);
    }
    std::uint64_t weight = 0;
    for (const Tag& tag : sprite.tags) {
        const auto tagFault = [&](std::string_view cause) {
            return fault(file, ("tag " + shown(tag.name) + ": ").append(cause));
        };
        if (tag.from < 0 || tag.from > tag.to || static_cast<std::size_t>(tag.to) >= sprite.frames.size()) {
            return tagFault("frames " + std::to_string(tag.from) + " to " + std::to_string(tag.to) +
                            " are out of range, as the frames are 0 to " + std::to_string(sprite.frames.size() - 1) +
                            " (an export that skips frames, tags or layers does not renumber its tags)");
        }
        const TagOrder order{tag};
        if (static_cast<std::uint64_t>(order.size()) > limits::clipFrames) return tagFault(tooManyFrames);
        weight += static_cast<std::uint64_t>(order.passes()) * (weightBefore[static_cast<std::size_t>(tag.to) + 1] -
                                                                weightBefore[static_cast<std::size_t>(tag.from)]);
        if (weight > limits::clipBytes) return fault(file, tooMuchData);
    }
    return {};
}

/// One clip for each tag, finished as `options` say. `file` is from `pathText`.
inline Result<ClipSet> clipsFromTags(TaggedFrames sprite, const std::string& file, const LoadOptions& options) {
    if (sprite.frames.empty()) return fault(file, "it has no frames");
    if (sprite.tags.empty()) sprite.tags.push_back({.to = static_cast<int>(sprite.frames.size()) - 1});
    for (Tag& tag : sprite.tags) {
        if (tag.name.empty()) tag.name = stemOf(file);
    }
    std::vector<std::vector<SpriteAnimEvent>> events(sprite.frames.size());
    for (const CelData& cel : sprite.cels) {
        if (!cel.userData.empty() && static_cast<std::size_t>(cel.frame) < events.size())
            events[static_cast<std::size_t>(cel.frame)].push_back(eventOf(cel.userData, cel.layer));
    }
    if (!applySlices(sprite, events)) return fault(file, tooMuchData);
    if (const Result<void> fit = checkTags(sprite, events, file); !fit) return fit.error();

    ClipSet set{.textures = std::move(sprite.textures), .warnings = std::move(sprite.warnings)};
    for (const Tag& tag : sprite.tags) {
        SpriteAnimClip clip{.name = tag.name, .loop = tag.repeat <= 0};
        if (!tag.userData.empty()) clip.events.push_back(eventOf(tag.userData, tag.name));
        const TagOrder order{tag};
        clip.frames.reserve(static_cast<std::size_t>(order.size()));
        for (int step = 0; step < order.size(); ++step) {
            clip.frames.push_back(sprite.frames[order[step]]);
            for (const SpriteAnimEvent& event : events[order[step]])
                clip.events.push_back({step, event.name, event.data});
        }
        set.clips.push_back(std::move(clip));
    }
    return finishClips(std::move(set), file, options);
}

} // namespace kineo::io::detail
