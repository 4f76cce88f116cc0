// What the readers of texture packers share, whatever their syntax: named frames, and the clips that the names make.
#pragma once

#include <kineo/io/detail/sheets/finish.hpp>
#include <kineo/io/detail/sheets/numbered.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

inline constexpr std::size_t mostPages = 1024;
inline constexpr std::string_view tooManyPages = "the atlas has more than the limit of 1,024 pages";

struct PackedSheet {
    std::vector<SpriteAnimFrame> frames{};
    std::vector<std::string> names{}; ///< One for each frame.
    ClipSet set{};                    ///< The textures and the warnings so far.
};

/// An area whose numbers may be fractions, each from 0 to `limits::imageSide`. Its edges are rounded, not its size, so
/// that neighbours do not overlap. `width` and `height` are upright.
inline IntRect roundedRect(double x, double y, double width, double height, bool rotated) {
    const auto nearest = [](double pixels) { return static_cast<int>(std::lround(pixels)); };
    const auto side = [&](double start, double length) {
        return length > 0 ? std::max<int>(nearest(start + length) - nearest(start), 1) : 0;
    };
    return {nearest(x), nearest(y), side(rotated ? y : x, width), side(rotated ? x : y, height)};
}

/// One looping clip for each sequence. A sequence with no stem is named after the file.
inline Result<ClipSet> clipsOfSequences(PackedSheet sheet, const std::vector<Sequence>& sequences,
                                        const std::string& file, const LoadOptions& options) {
    if (sheet.frames.empty()) return fault(file, "it has no frames");
    for (const Sequence& sequence : sequences) {
        SpriteAnimClip clip{.name = sequence.stem.empty() ? stemOf(file) : sequence.stem};
        if (sequence.members.size() > limits::clipFrames)
            return fault(file, ("clip " + shown(clip.name) + ": ").append(tooManyFrames));
        for (const NumberedItem& member : sequence.members)
            clip.frames.push_back(std::move(sheet.frames[member.index]));
        sheet.set.clips.push_back(std::move(clip));
    }
    return finishClips(std::move(sheet.set), file, options);
}

inline Result<ClipSet> clipsByName(PackedSheet sheet, const std::string& file, const LoadOptions& options) {
    const std::vector<Sequence> sequences =
        clipSequencesOf(sheet.names, NameSource::Sheet, file, options, sheet.set.warnings);
    return clipsOfSequences(std::move(sheet), sequences, file, options);
}

} // namespace kineo::io::detail
