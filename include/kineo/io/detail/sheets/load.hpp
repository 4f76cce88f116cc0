// What every reader of clips or rigs works with: the files, the options, the limits and what it has found so far.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/io/detail/files/files.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

inline constexpr std::string_view tooManyFrames = "it has more than the limit of 65,535 frames";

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

/// Puts the pivot at a point of the untrimmed frame, in pixels, if that has a size.
inline void setPivot(SpriteAnimFrame& frame, Vec2 point) {
    const Vec2 size = frame.sourceSize;
    if (size.x > 0 && size.y > 0) frame.pivot = Vec2{point.x / size.x, point.y / size.y};
}

/// "20 x 30"
inline std::string sizeText(int width, int height) {
    return Message{width, " x ", height};
}

/// One load of one file.
class Load : public Faults {
public:
    /// The options must outlive it.
    Load(const fs::path& path, const LoadOptions& given) : Faults{Files{given}.locate(path)}, options{given} {}

    const LoadOptions& options;
    const Files files{options};
    std::vector<SpriteAnimClip> clips;
    std::vector<TextureSource> textures;
    Places texturePlaces;                          ///< In `textures`, by name.
    std::map<std::string, std::string> imagePaths; ///< By what the file calls each image.

    /// The bytes of a file. After a fault, nothing more is read.
    std::string read(const std::string& path) { return error ? "" : take(files.read(path)); }

    /// One that `addTexture` has added.
    TextureSource& textureNamed(const std::string& name) { return textures[texturePlaces[name]]; }

    /// Refuses the file if its clips are known to take at least this much memory.
    void foresee(std::uint64_t bytes) {
        if (bytes > limits::clipBytes) fail("its clips would take more than the limit of 128 MiB");
    }

    /// Counts the memory of clips as they are made. False after any fault.
    bool spend(std::uint64_t bytes) {
        foresee(spent_ += bytes);
        return !error;
    }

    void checkPixels(std::uint64_t bytes) {
        if (bytes > limits::pixelBytes) fail("it holds more than the limit of 1 GiB of pixels");
    }

    void checkSides(const Message& what, int width, int height) {
        if (width > limits::imageSide || height > limits::imageSide)
            fail({what, " is ", sizeText(width, height), ", past the limit of 16,384 px a side"});
    }

    /// A frame that shows an area as it is, with no trim, for as long as the options say.
    SpriteAnimFrame frameOf(const std::string& texture, const IntRect& rect, bool rotated = false) const {
        return {texture, rect, Time::frames(1, options.fps), {}, vec2Of(rect.width, rect.height), rotated};
    }

    /// Starts a clip. One with no name is named after the file.
    SpriteAnimClip& addClip(const std::string& name, bool loop = true) {
        return clips.emplace_back(SpriteAnimClip{.name = name.empty() ? stemOf(file) : name, .loop = loop});
    }

    /// Drops the last clip if it got no frames.
    void dropIfEmpty() {
        if (clips.back().frames.empty()) clips.pop_back();
    }

    /// Appends a frame to the last clip. False after any fault.
    bool addFrame(const SpriteAnimFrame& frame) {
        if (clips.back().frames.size() == limits::clipFrames)
            fail({place.empty() ? "clip " + shown(clips.back().name) + ": " : "", tooManyFrames});
        if (spend(weightOf(frame))) clips.back().frames.push_back(frame);
        return !error;
    }

    /// All that was found, once the textures have been checked.
    Result<ClipSet> found() {
        place = {};
        std::uint64_t bytes = 0;
        for (const TextureSource& texture : textures) {
            checkSides("texture " + shown(texture.name), texture.width, texture.height);
            if (!error) checkPixels(bytes += static_cast<std::uint64_t>(4 * texture.width * texture.height));
        }
        return outcome(ClipSet{std::move(clips), std::move(textures), std::move(warnings)});
    }

    /// The same for a sheet. It checks the clips, gives each a name of its own, and applies the prefix and the tick
    /// rate.
    Result<ClipSet> finish() {
        place = {};
        if (!(options.fps > 0)) fail("LoadOptions::fps must be above 0");
        const int rate = options.tickRate;
        if (rate < 0 || rate > Time::unitsPerSecond) fail("LoadOptions::tickRate must be from 0 to 504000");
        std::map<std::string_view, IntRect> sizes;
        for (const TextureSource& texture : textures) sizes[texture.name] = {0, 0, texture.width, texture.height};
        Places uses;
        for (const SpriteAnimClip& clip : clips) uses[clip.name] = 0;
        for (SpriteAnimClip& clip : clips) {
            if (std::size_t& count = uses[clip.name]; ++count > 1) { // the second "fall" becomes "fall#2"
                while (uses.contains(Message{clip.name, '#', count})) ++count;
                const std::string repeated = std::exchange(clip.name, Message{clip.name, '#', count});
                warn({"the name ", shown(repeated), " repeats; this one is ", shown(clip.name)});
            }
            if (options.editClip && !error) options.editClip(clip);
            check(validateClip(clip));
            if (error) break;
            warnOfFramesOutside(clip, sizes);
            clip.name.insert(0, options.prefix);
            for (SpriteAnimFrame& frame : clip.frames) {
                const std::int64_t ticks =
                    (frame.duration.units() * rate + Time::unitsPerSecond / 2) / Time::unitsPerSecond;
                if (rate != 0) frame.duration = Time::frames(larger(ticks, 1), rate);
            }
        }
        return found();
    }

private:
    void warnOfFramesOutside(const SpriteAnimClip& clip, const std::map<std::string_view, IntRect>& sizes) {
        for (const SpriteAnimFrame& frame : clip.frames) {
            const auto known = sizes.find(frame.texture);
            if (known == sizes.end() || known->second.empty() || frame.blank) continue;
            const IntRect &image = known->second, &rect = frame.rect;
            const std::int64_t width = frame.rotated ? rect.height : rect.width,
                               height = frame.rotated ? rect.width : rect.height;
            if (rect.left + width > image.width || rect.top + height > image.height)
                return warn({"clip ", shown(clip.name), ": frame ", &frame - clip.frames.data(), " reaches outside ",
                             shown(frame.texture), ", which is ", sizeText(image.width, image.height)});
        }
    }

    std::uint64_t spent_ = 0;
};

} // namespace kineo::io::detail
