// What the readers of texture packers share, whatever their syntax: named frames, and the clips that the names make.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/io/detail/sheets/images.hpp>
#include <kineo/io/detail/sheets/numbered.hpp>

#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

inline constexpr std::size_t mostPages = 1024;
inline constexpr std::string_view tooManyPages = "the atlas has more than the limit of 1,024 pages";

/// An area whose numbers may be fractions, each from 0 to `limits::imageSide`. Its edges are rounded, not its size, so
/// that neighbours do not overlap. `width` and `height` are upright.
inline IntRect roundedRect(double x, double y, double width, double height, bool rotated) {
    const auto nearest = [](double pixels) { return static_cast<int>(std::lround(pixels)); };
    const auto side = [&](double start, double length) {
        return length > 0 ? larger(nearest(start + length) - nearest(start), 1) : 0;
    };
    return {nearest(x), nearest(y), side(rotated ? y : x, width), side(rotated ? x : y, height)};
}

/// The frames of a sheet, before they are put into clips.
struct PackedSheet {
    Load& load;
    std::vector<SpriteAnimFrame> frames{};
    Texts names{}; ///< One for each frame.

    /// A frame with no area is blank.
    void add(std::string name, SpriteAnimFrame frame) {
        load.foresee(frames.size() * weightOf(frame));
        if (load.error) return;
        frame.blank = frame.rect.empty();
        frames.push_back(std::move(frame));
        names.push_back(std::move(name));
    }

    /// Adds one looping clip for each sequence of names. `prepare(sequence)` may still change its frames.
    void addClips(auto prepare) {
        if (frames.empty()) load.fail("it has no frames");
        for (const Sequence& sequence : clipSequencesOf(load, names)) {
            prepare(sequence);
            load.addClip(sequence.stem);
            for (const NumberedItem& member : sequence.members) load.addFrame(frames[member.index]);
        }
    }

    void addClips() {
        addClips([](const Sequence&) {});
    }
};

} // namespace kineo::io::detail
