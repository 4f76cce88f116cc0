// Aseprite's frames, tags, slices and user data as clips, for its JSON and its own files alike. No JSON is needed.
#pragma once

#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/sheets/finish.hpp>
#include <kineo/io/detail/sheets/numbered.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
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

/// A key lasts until the next one. Empty bounds hide the slice.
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

    /// For an export that left frames out or repeated them: the sprite's own number of each of `frames`. Slices and
    /// cels count by these, while tags count places in `frames`. It is empty if the two agree.
    std::vector<std::uint64_t> frameNumbers{};
};

/// The order in which a tag shows its frames.
class TagOrder {
public:
    explicit TagOrder(const Tag& tag)
        : from_{tag.from}, span_{tag.to - tag.from + 1}, repeat_{tag.repeat},
          backward_{tag.direction == TagDirection::Reverse || tag.direction == TagDirection::PingPongReverse},
          bounces_{span_ > 1 && tag.direction >= TagDirection::PingPong} {}

    std::int64_t passes() const { return repeat_ > 0 ? repeat_ : bounces_ ? 2 : 1; }

    /// The number of steps. A bounce shows its end frame once.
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

/// The event is named by the text, or else after its `owner`. The properties are its data.
inline SpriteAnimEvent eventOf(const UserData& userData, const std::string& owner) {
    return {0, userData.text.empty() ? owner : userData.text, userData.properties};
}

/// The events of each of `TaggedFrames::frames`.
using FrameEvents = std::vector<std::vector<SpriteAnimEvent>>;

/// Turns the data of cels and slices into the boxes, points, pivots and events of the frames that they belong to.
class FrameAnnotator {
public:
    explicit FrameAnnotator(TaggedFrames& sprite) : sprite_{sprite}, events_(sprite.frames.size()) {
        for (std::size_t index = 0; index < sprite.frames.size(); ++index)
            byNumber_.push_back({sprite.frameNumbers.empty() ? index : sprite.frameNumbers[index], index});
        std::sort(byNumber_.begin(), byNumber_.end());
    }

    /// Gives nothing if they would take more memory than the limit.
    std::optional<FrameEvents> run() && {
        for (const CelData& cel : sprite_.cels) {
            if (!addEvent(static_cast<std::uint64_t>(cel.frame), cel.userData, cel.layer)) return std::nullopt;
        }
        for (const Slice& slice : sprite_.slices) {
            std::vector<NumberedItem> keys;
            for (const SliceKey& key : slice.keys) keys.push_back({static_cast<std::uint64_t>(key.frame), keys.size()});
            std::sort(keys.begin(), keys.end());
            for (std::size_t at = 0; at < keys.size(); ++at) {
                const std::uint64_t end = at + 1 < keys.size() ? keys[at + 1].number.value_or(0) : UINT64_MAX;
                if (!addKey(slice, slice.keys[keys[at].index], end)) return std::nullopt;
            }
        }
        return std::move(events_);
    }

private:
    /// The frames that the sprite numbers from `first` up to, but not including, `end`.
    std::span<const NumberedItem> framesIn(std::uint64_t first, std::uint64_t end) const {
        return {std::lower_bound(byNumber_.begin(), byNumber_.end(), NumberedItem{first}),
                std::lower_bound(byNumber_.begin(), byNumber_.end(), NumberedItem{end})};
    }

    bool addEvent(std::uint64_t number, const UserData& userData, const std::string& owner) {
        if (userData.empty()) return true;
        for (const NumberedItem& frame : framesIn(number, number + 1)) {
            if (!budget_.spend(weightOf(events_[frame.index].emplace_back(eventOf(userData, owner))))) return false;
        }
        return true;
    }

    bool addKey(const Slice& slice, const SliceKey& key, std::uint64_t end) {
        const auto first = static_cast<std::uint64_t>(key.frame);
        const std::span<const NumberedItem> frames = framesIn(first, end);
        if (key.bounds.width <= 0 || key.bounds.height <= 0 || frames.empty()) return true;
        if (!budget_.spend(frames.size() * (namedWeight + slice.name.size()) * (key.pivot ? 2 : 1))) return false;
        const FloatRect box{static_cast<float>(key.bounds.left), static_cast<float>(key.bounds.top),
                            static_cast<float>(key.bounds.width), static_cast<float>(key.bounds.height)};
        const bool isThePivot = lowerCase(slice.name) == "pivot";
        for (const NumberedItem& item : frames) {
            SpriteAnimFrame& frame = sprite_.frames[item.index];
            frame.boxes.push_back({slice.name, box});
            if (!key.pivot) continue;
            const Vec2 point{box.left + key.pivot->x, box.top + key.pivot->y};
            frame.points.push_back({slice.name, point});
            if ((isThePivot || !frame.pivot) && frame.sourceSize.x > 0 && frame.sourceSize.y > 0)
                frame.pivot = Vec2{point.x / frame.sourceSize.x, point.y / frame.sourceSize.y};
        }
        return addEvent(first, slice.userData, slice.name);
    }

    TaggedFrames& sprite_;
    std::vector<NumberedItem> byNumber_;
    FrameEvents events_;
    ClipBudget budget_;
};

/// Checks each tag's range, and what all of them would come to, before any frame is copied.
inline Result<void> checkTags(const TaggedFrames& sprite, const FrameEvents& events, const std::string& file) {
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
    const std::optional<FrameEvents> annotated = FrameAnnotator{sprite}.run();
    if (!annotated) return fault(file, tooMuchData);
    const FrameEvents& events = *annotated;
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
