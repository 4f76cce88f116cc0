// The last step of every reader of clips: names, options and limits.
#pragma once

#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/files/text.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

inline constexpr std::string_view tooManyFrames = "it has more than the limit of 65,535 frames";
inline constexpr std::string_view tooManyPixels = "its textures hold more than the limit of 1 GiB of pixels";
inline constexpr std::string_view tooMuchData = "its clips would take more than the limit of 128 MiB";

/// Roughly the bytes that a copy takes, to hold against `limits::clipBytes`. They are the same on every platform.
inline constexpr std::uint64_t frameWeight = 144, namedWeight = 56;

inline std::uint64_t weightOf(const SpriteAnimEvent& event) {
    return namedWeight + event.name.size() + event.data.size();
}

inline std::uint64_t weightOf(const SpriteAnimFrame& frame) {
    std::uint64_t weight = frameWeight + frame.texture.size();
    for (const FrameBox& box : frame.boxes) weight += namedWeight + box.name.size();
    for (const FramePoint& point : frame.points) weight += namedWeight + point.name.size();
    return weight;
}

inline std::uint64_t weightOf(const SpriteAnimClip& clip) {
    std::uint64_t weight = 0;
    for (const SpriteAnimFrame& frame : clip.frames) weight += weightOf(frame);
    for (const SpriteAnimEvent& event : clip.events) weight += weightOf(event);
    for (const auto& label : clip.labels) weight += namedWeight + label.first.size();
    return weight;
}

/// Counts the memory of one load's clips as they are made.
class ClipBudget {
public:
    /// False once the total is past `limits::clipBytes`.
    bool spend(std::uint64_t bytes) { return (spent_ += bytes) <= limits::clipBytes; }

private:
    std::uint64_t spent_ = 0;
};

/// The nearest whole number of ticks, and at least one.
inline Time roundToTicks(Time duration, int rate) {
    const std::int64_t ticks = (duration.units() * rate + Time::unitsPerSecond / 2) / Time::unitsPerSecond;
    return Time::frames(std::max<std::int64_t>(ticks, 1), rate);
}

inline Result<void> checkTextures(const std::vector<TextureSource>& textures, const std::string& file) {
    std::uint64_t bytes = 0;
    for (const TextureSource& texture : textures) {
        if (texture.width > limits::imageSide || texture.height > limits::imageSide) {
            return fault(file, "texture " + shown(texture.name) + " is " + std::to_string(texture.width) + " x " +
                                   std::to_string(texture.height) + ", past the limit of 16,384 px a side");
        }
        bytes += 4 * static_cast<std::uint64_t>(texture.width) * static_cast<std::uint64_t>(texture.height);
    }
    if (bytes > limits::pixelBytes) return fault(file, tooManyPixels);
    return {};
}

/// The second "fall" becomes "fall#2".
inline void renameRepeats(ClipSet& set, const std::string& file) {
    std::map<std::string, std::size_t> uses;
    for (const SpriteAnimClip& clip : set.clips) uses[clip.name] = 0;
    for (SpriteAnimClip& clip : set.clips) {
        std::size_t& count = uses[clip.name];
        if (++count == 1) continue;
        while (uses.contains(clip.name + '#' + std::to_string(count))) ++count;
        std::string name = clip.name + '#' + std::to_string(count);
        set.warnings.push_back(remark(file, "the name " + shown(clip.name) + " repeats; this one is " + shown(name)));
        clip.name = std::move(name);
    }
}

/// Checks the set, gives each clip a name of its own, and applies the prefix and the tick rate.
inline Result<ClipSet> finishClips(ClipSet set, const std::string& file, const LoadOptions& options) {
    if (!(options.fps > 0)) return fault(file, "LoadOptions::fps must be above 0");
    if (options.tickRate < 0 || options.tickRate > Time::unitsPerSecond)
        return fault(file, "LoadOptions::tickRate must be from 0 to 504000");
    if (const Result<void> fit = checkTextures(set.textures, file); !fit) return fit.error();
    renameRepeats(set, file);
    for (SpriteAnimClip& clip : set.clips) {
        if (const Result<void> valid = validateClip(clip); !valid) return fault(file, valid.error().message);
        clip.name.insert(0, options.prefix);
        if (options.tickRate == 0) continue;
        for (SpriteAnimFrame& frame : clip.frames) frame.duration = roundToTicks(frame.duration, options.tickRate);
    }
    return set;
}

} // namespace kineo::io::detail
