// Aseprite's frames, tags, slices and user data as clips, for its JSON and its own files alike. No JSON is needed.
#pragma once

#include <kineo/io/detail/sheets/numbered.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace kineo::io::detail {

/// What an artist typed into a tag, a cel or a slice.
struct UserData {
    std::string text{};
    std::string properties{}; ///< A JSON object, or empty.

    bool empty() const { return text.empty() && properties.empty(); }

    /// The event is named by the text, or else after its `owner`. The properties are its data.
    SpriteAnimEvent event(const std::string& owner) const { return {0, text.empty() ? owner : text, properties}; }
};

/// In the order of the numbers in an .aseprite file.
enum class TagDirection { Forward, Reverse, PingPong, PingPongReverse };

struct Tag {
    std::string name{};
    int from = 0, to = 0; ///< Both included.
    TagDirection direction = TagDirection::Forward;
    int repeat = 0; ///< One-way passes. 0: endless.
    UserData userData{};

    // The rest needs a range that is in order.

    std::size_t length() const { return static_cast<std::size_t>(to - from) + 1; }
    bool bounces() const { return to > from && direction >= TagDirection::PingPong; }

    /// The frames of its clip. A bounce shows its end frame once.
    std::uint64_t steps() const {
        const auto passes = static_cast<std::uint64_t>(repeat > 0 ? repeat : 1 + bounces());
        return bounces() ? passes * (length() - 1) + (repeat > 0) : passes * length();
    }

    std::size_t frameAt(std::size_t step) const {
        const std::size_t last = length() - 1, lap = bounces() ? 2 * last : length();
        const std::size_t place = step % lap > last ? lap - step % lap : step % lap;
        const bool backward = direction == TagDirection::Reverse || direction == TagDirection::PingPongReverse;
        return static_cast<std::size_t>(from) + (backward ? last - place : place);
    }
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
    Load& load;
    std::vector<Tag> tags{}; ///< None: all the frames are one clip, named after the file.
    std::vector<Slice> slices{};
    std::vector<SpriteAnimFrame> frames{};
    std::vector<CelData> cels{};

    /// For an export that left frames out or repeated them: the sprite's own number of each of `frames`. Slices and
    /// cels count by these, while tags count places in `frames`. It is empty if the two agree.
    std::vector<std::uint64_t> frameNumbers{};

    /// Refuses the file if so many layers could not each have a copy of the tags, the slices and `frameCount` frames.
    void foreseeLayers(std::size_t layers, std::size_t frameCount) const {
        std::uint64_t weight = frameCount * frameWeight;
        for (const Tag& tag : tags) weight += tag.name.size() + weightOf(tag.userData.event({}));
        for (const Slice& slice : slices)
            weight += slice.name.size() + weightOf(slice.userData.event({})) + namedWeight * slice.keys.size();
        load.foresee(layers * weight);
    }

    /// Checks each tag's range, and what all of them would come to, before any frame is copied.
    void checkTags() const {
        std::uint64_t steps = 0;
        for (const Tag& tag : tags) {
            load.place = {"tag ", shown(tag.name.empty() ? stemOf(load.file) : tag.name), ": "};
            if (tag.from < 0 || tag.from > tag.to || tag.to >= std::ssize(frames))
                return load.fail({"frames ", tag.from, " to ", tag.to, " are out of range, as the frames are 0 to ",
                                  std::ssize(frames) - 1,
                                  " (an export that skips frames, tags or layers does not renumber its tags)"});
            if (tag.steps() > limits::clipFrames) load.fail(tooManyFrames);
            steps += tag.steps();
        }
        load.place = {};
        load.foresee(steps * frameWeight);
    }

    /// Adds one clip for each tag. With a `layer`, they are called "layer/tag".
    void addClips(const std::optional<std::string>& layer = {}) {
        if (frames.empty()) return load.fail("it has no frames");
        if (tags.empty()) tags.push_back({.to = static_cast<int>(frames.size()) - 1});
        checkTags();
        const std::vector<std::vector<SpriteAnimEvent>> events = annotate();
        for (const Tag& tag : tags) {
            SpriteAnimClip& clip = load.addClip(tag.name, tag.repeat <= 0);
            if (!tag.userData.empty()) clip.events.push_back(tag.userData.event(clip.name));
            if (layer && load.spend(layer->size())) clip.name.insert(0, *layer + '/');
            for (std::size_t step = 0; !load.error && step < tag.steps(); ++step) {
                load.addFrame(frames[tag.frameAt(step)]);
                for (const SpriteAnimEvent& event : events[tag.frameAt(step)]) {
                    if (load.spend(weightOf(event)))
                        clip.events.push_back({static_cast<int>(step), event.name, event.data});
                }
            }
        }
    }

    /// Gives the frames the boxes, points and pivots of the slices. Returns the events of each, from cels and slices.
    std::vector<std::vector<SpriteAnimEvent>> annotate() {
        std::vector<std::vector<SpriteAnimEvent>> events(frames.size());
        std::multimap<std::uint64_t, std::size_t> byNumber;
        for (std::size_t index = 0; index < frames.size(); ++index)
            byNumber.emplace(frameNumbers.empty() ? index : frameNumbers[index], index);
        // Calls `visit(index)` for the frames that the sprite numbers from `first` up to `end`, at `weight` for each.
        const auto eachFrame = [&](std::int64_t first, std::int64_t end, std::uint64_t weight, auto visit) {
            for (auto at = byNumber.lower_bound(static_cast<std::uint64_t>(first));
                 at != byNumber.end() && std::cmp_less(at->first, end) && load.spend(weight); ++at)
                visit(at->second);
        };
        const auto addEvent = [&](int frame, const UserData& data, const std::string& owner) {
            if (!data.empty())
                eachFrame(frame, frame + 1LL, weightOf(data.event(owner)),
                          [&](std::size_t index) { events[index].push_back(data.event(owner)); });
        };
        for (const CelData& cel : cels) addEvent(cel.frame, cel.userData, cel.layer);
        for (Slice& slice : slices) {
            std::ranges::stable_sort(slice.keys, {}, &SliceKey::frame);
            const bool isThePivot = lowerCase(slice.name) == "pivot";
            for (const SliceKey& key : slice.keys) {
                const std::int64_t end = &key == &slice.keys.back() ? INT64_MAX : (&key)[1].frame;
                if (key.bounds.width <= 0 || key.bounds.height <= 0 || end == key.frame || load.error) continue;
                const Vec2 corner = vec2Of(key.bounds.left, key.bounds.top),
                           size = vec2Of(key.bounds.width, key.bounds.height);
                eachFrame(key.frame, end, (namedWeight + slice.name.size()) * (key.pivot ? 2 : 1),
                          [&](std::size_t index) {
                              SpriteAnimFrame& frame = frames[index];
                              frame.boxes.push_back({slice.name, {corner.x, corner.y, size.x, size.y}});
                              if (!key.pivot) return;
                              frame.points.push_back({slice.name, corner + *key.pivot});
                              if (isThePivot || !frame.pivot) setPivot(frame, corner + *key.pivot);
                          });
                addEvent(key.frame, slice.userData, slice.name);
            }
        }
        return events;
    }
};

} // namespace kineo::io::detail
