#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/scene/frame_writer.hpp>
#include <kineo/scene/root_motion.hpp>
#include <kineo/sprite/clip.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace kineo::detail {

/// How much of a `Sprite` a frame of a `plain` clip writes.
inline constexpr std::size_t plainPoseBytes = offsetof(Sprite, offset);

/// What a change of frame reads.
struct CompiledFrame {
    Name texture;
    IntRect rect;
    Vec2 offset, sourceSize, pivot;
    std::uint32_t length = 0; ///< Time units.
    std::uint16_t next = 0;   ///< The frame after this one, if the clip loops.
    bool rotated = false, hasPivot = false, hasEvents = false, last = false;
    bool anticlockwise = false, blank = false;
    std::uint32_t nextLength = 0; ///< That of `next`, or 0 where a clip that does not loop ends.

    /// `writeFrame` of the pose, without making it.
    void writeTo(Sprite& sprite) const {
        if (!texture.empty()) sprite.texture = texture;
        sprite.rect = rect;
        sprite.offset = offset;
        sprite.sourceSize = sourceSize;
        sprite.rotated = rotated;
        sprite.anticlockwise = anticlockwise;
        sprite.blank = blank;
        if (hasPivot) sprite.pivot = pivot;
    }

    void writePlainTo(Sprite& sprite) const {
        sprite.texture = texture;
        sprite.rect = rect;
    }

    FramePose pose() const {
        return {.texture = texture,
                .rect = rect,
                .offset = offset,
                .sourceSize = sourceSize,
                .rotated = rotated,
                .pivot = hasPivot ? std::optional{pivot} : std::nullopt,
                .anticlockwise = anticlockwise,
                .blank = blank};
    }
};

/// A valid clip as read-only tables.
template <class = void> class BasicCompiledClip {
public:
    static constexpr const char* kind = "clip";

    explicit BasicCompiledClip(SpriteAnimClip clip) : source{std::move(clip)}, loop{source.loop}, name{source.name} {
        const bool hasPivot = std::any_of(source.frames.begin(), source.frames.end(),
                                          [](const SpriteAnimFrame& frame) { return frame.pivot.has_value(); });
        starts_.push_back(0);
        travels_.emplace_back();
        firstPoints_.push_back(0);
        for (const SpriteAnimFrame& frame : source.frames) {
            const bool last = &frame == &source.frames.back();
            const auto next =
                static_cast<std::uint16_t>(last ? static_cast<std::size_t>(source.loopStart) : frames.size() + 1);
            frames.push_back({frame.texture, frame.rect, frame.offset, frame.sourceSize,
                              frame.pivot.value_or(Sprite{}.pivot), static_cast<std::uint32_t>(frame.duration.units()),
                              next, frame.rotated, hasPivot, false, last, frame.anticlockwise, frame.blank});
            plain = plain && !hasPivot && !frame.texture.empty() && !frame.rotated && !frame.blank &&
                    frame.offset == Vec2{} && frame.sourceSize == Vec2{};
            textures_ = hashOf(textures_, frames.back().texture);
            starts_.push_back(starts_.back() + frame.duration.units());
            travels_.push_back(travels_.back() + Travel{wholeSteps(frame.move.x), wholeSteps(frame.move.y)});
            for (const FramePoint& point : frame.points) pointNames_.emplace_back(point.name);
            firstPoints_.push_back(pointNames_.size());
        }
        for (CompiledFrame& each : frames) each.nextLength = each.last && !loop ? 0 : frames[each.next].length;
        for (const SpriteAnimEvent& event : source.events) {
            events_.push_back(&event);
            frames[static_cast<std::size_t>(event.frame)].hasEvents = true;
        }
        std::sort(events_.begin(), events_.end(), [](const SpriteAnimEvent* a, const SpriteAnimEvent* b) {
            return a->frame != b->frame ? a->frame < b->frame : a < b;
        });
        digest = digestOf(source);
    }

    BasicCompiledClip(const BasicCompiledClip&) = delete;
    BasicCompiledClip& operator=(const BasicCompiledClip&) = delete;

    /// `digest` leaves out the folders of textures; this does not.
    bool sameAs(const BasicCompiledClip& other) const { return digest == other.digest && textures_ == other.textures_; }

    int lastFrame() const { return static_cast<int>(frames.size()) - 1; }
    const CompiledFrame& frame(int index) const { return frames[static_cast<std::size_t>(index)]; }

    /// In time units, as are `length` and `lapLength`.
    std::int64_t startOf(int index) const { return starts_[static_cast<std::size_t>(index)]; }
    std::int64_t length() const { return starts_.back(); }
    std::int64_t lapLength() const { return length() - startOf(source.loopStart); }

    /// `time` is in [0, length).
    int frameAt(std::int64_t time) const {
        return static_cast<int>(std::upper_bound(starts_.begin(), starts_.end(), time) - starts_.begin()) - 1;
    }

    /// The root motion from the start of the clip to `time`, which is in [0, length].
    Travel travelTo(std::int64_t time) const {
        if (time >= length()) return travels_.back();
        const int index = frameAt(time);
        const Travel start = travels_[static_cast<std::size_t>(index)];
        const Travel move = travels_[static_cast<std::size_t>(index) + 1] - start;
        const double share = static_cast<double>(time - startOf(index)) / frame(index).length;
        const auto part = [share](std::int64_t whole) {
            return static_cast<std::int64_t>(static_cast<double>(whole) * share);
        };
        return start + Travel{part(move.x), part(move.y)};
    }

    /// The first point of that name on a frame, or null.
    const FramePoint* findPoint(int index, Name point) const {
        const auto place = static_cast<std::size_t>(index);
        for (std::size_t each = firstPoints_[place]; each < firstPoints_[place + 1]; ++each) {
            if (pointNames_[each] == point) return &source.frames[place].points[each - firstPoints_[place]];
        }
        return nullptr;
    }

    /// Visits the events of a frame, in the order that they are listed.
    template <class Visit> void eachEvent(int index, Visit visit) const {
        auto event = std::partition_point(events_.begin(), events_.end(),
                                          [&](const SpriteAnimEvent* each) { return each->frame < index; });
        for (; event != events_.end() && (*event)->frame == index; ++event) visit(**event);
    }

    const SpriteAnimClip source;
    std::vector<CompiledFrame> frames;
    bool plain = true; ///< Its frames are a texture and a rect, and no more.
    const bool loop;
    const Name name;
    std::uint64_t digest = 0;

private:
    static std::int64_t wholeSteps(float pixels) { return static_cast<std::int64_t>(pixels * Travel::perPixel); }

    static std::uint64_t digestOf(const SpriteAnimClip& clip) {
        std::uint64_t hash = hashOf(clip.loop, clip.loopStart);
        for (const SpriteAnimFrame& frame : clip.frames) {
            hash = hashOf(hash, AssetPath{frame.texture}, frame.rect, frame.duration, frame.offset, frame.sourceSize,
                          frame.rotated, frame.pivot, frame.move, frame.anticlockwise, frame.blank);
            for (const FrameBox& box : frame.boxes) hash = hashOf(hash, box.name, box.rect);
            for (const FramePoint& point : frame.points) hash = hashOf(hash, point.name, point.position, point.angle);
        }
        for (const auto& [label, frame] : clip.labels) hash = hashOf(hash, label, frame);
        for (const SpriteAnimEvent& event : clip.events) hash = hashOf(hash, event.frame, event.name, event.data);
        return hash;
    }

    std::uint64_t textures_ = 0;
    std::vector<std::int64_t> starts_; ///< For each frame, and then for the end, as are the next two.
    std::vector<Travel> travels_;
    std::vector<std::size_t> firstPoints_; ///< Into `pointNames_`.
    std::vector<Name> pointNames_;
    std::vector<const SpriteAnimEvent*> events_; ///< By frame.
};
using CompiledClip = BasicCompiledClip<>;

} // namespace kineo::detail
