#pragma once

#include <kineo/clip/detail/clip.hpp>
#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/ecs/detail/library.hpp>
#include <kineo/scene/frame_writer.hpp>
#include <kineo/sprite/clip.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace kineo::detail {

/// What a change of frame reads.
struct CompiledFrame {
    FramePose pose;
    std::uint32_t length = 0, nextLength = 0; ///< In time units, of this frame and of `next`.
    std::uint16_t next = 0;                   ///< The frame after this one, if the clip loops.
    bool last = false, hasEvents = false;
};

/// A valid clip as read-only tables.
template <class = void> class BasicCompiledClip final : public Asset, public Clip, public RootPath {
public:
    explicit BasicCompiledClip(SpriteAnimClip clip) : source{std::move(clip)} {
        name = source.name;
        digest = hashOf(source.loop, source.loopStart);
        noteSource();
        frameStarts.push_back(0);
        travels_.emplace_back();
        for (const SpriteAnimFrame& frame : source.frames) addFrame(frame);
        for (CompiledFrame& each : frames) each.nextLength = frames[each.next].length;
        course = {frameStarts.back(), source.loop ? 0 : 1, startOf(source.loopStart)};
        cues.framed = true;
        for (const SpriteAnimEvent& event : source.events) {
            cues.add({startOf(event.frame), &event}, frame(event.frame).length);
            frames[static_cast<std::size_t>(event.frame)].hasEvents = true;
        }
        cues.sort();
    }

    int lastFrame() const { return static_cast<int>(frames.size()) - 1; }
    const CompiledFrame& frame(int index) const { return frames[static_cast<std::size_t>(index)]; }

    Travel travelAt(std::int64_t time, bool /*wraps*/) const override {
        const auto index = static_cast<std::size_t>(frameAt(time));
        const Travel move = travels_[index + 1].plus(travels_[index], -1);
        const double share = static_cast<double>(time - frameStarts[index]) / frames[index].length;
        const auto part = [share](std::int64_t whole) {
            return static_cast<std::int64_t>(static_cast<double>(whole) * share);
        };
        return travels_[index].plus({part(move.x), part(move.y)});
    }

    /// A box, or a point at the corner of `rect`.
    struct Part {
        Name name;
        FloatRect rect;
        Vec2 direction{};
        int zIndex = 0;
        bool isPoint = false;
    };

    /// The first box or point of that name on a frame, or null.
    KINEO_DETAIL_INLINE const Part* find(int index, Name wanted, bool isPoint) const {
        for (const Part& part : parts_[static_cast<std::size_t>(index)]) {
            if (part.name == wanted && part.isPoint == isPoint) return &part;
        }
        return nullptr;
    }

    const SpriteAnimClip source;
    std::vector<CompiledFrame> frames;
    bool plain = true;     ///< Its frames are a texture and a rect, and no more.
    bool hasPivot = false; ///< Some frame has one.

private:
    void addFrame(const SpriteAnimFrame& frame) {
        const auto wholeSteps = [](float pixels) { return static_cast<std::int64_t>(pixels * Travel::perPixel); };
        const bool last = &frame == &source.frames.back();
        frames.push_back({poseOf(frame), static_cast<std::uint32_t>(frame.duration.units()), 0,
                          static_cast<std::uint16_t>(last ? source.loopStart : lastFrame() + 2), last});
        hasPivot = hasPivot || frame.pivot;
        plain = plain && !hasPivot && !frame.texture.empty() && !frame.rotated && !frame.blank &&
                frame.offset == Vec2{} && frame.sourceSize == Vec2{};
        frameStarts.push_back(frameStarts.back() + frame.duration.units());
        travels_.push_back(travels_.back().plus({wholeSteps(frame.move.x), wholeSteps(frame.move.y)}));
        std::vector<Part>& own = parts_.emplace_back();
        for (const FrameBox& box : frame.boxes) own.push_back({box.name, box.rect});
        for (const FramePoint& point : frame.points)
            own.push_back(
                {point.name, {point.position.x, point.position.y}, directionOf(point.angle), point.zIndex, true});
    }

    void noteSource() {
        for (const SpriteAnimFrame& frame : source.frames) {
            note(AssetPath{frame.texture}, frame.rect, frame.duration, frame.offset, frame.sourceSize, frame.rotated,
                 frame.pivot, frame.move, frame.anticlockwise, frame.blank);
            for (const FrameBox& box : frame.boxes) note(box.name, box.rect);
            for (const FramePoint& point : frame.points) {
                note(point.name, point.position, point.angle);
                if (point.zIndex != 0) note(point.zIndex);
            }
        }
        for (const auto& [label, frame] : source.labels) note(label, frame);
        for (const SpriteAnimEvent& event : source.events) note(event.frame, event.name, event.data);
    }

    std::vector<Travel> travels_;          ///< To the start of each frame, and then to the end.
    std::vector<std::vector<Part>> parts_; ///< Of each frame.
};

using CompiledClip = BasicCompiledClip<>;

} // namespace kineo::detail
