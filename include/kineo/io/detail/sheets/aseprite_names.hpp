// Aseprite copies the sprite's tags into an export as they are, even when the export leaves frames out or lists them
// tag by tag. The names of the frames then tell which frame is which.
#pragma once

#include <kineo/io/detail/sheets/numbered.hpp>
#include <kineo/io/detail/sheets/tags.hpp>
#include <kineo/io/detail/sheets/tags_in_names.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// What is known of an export besides its frames and tags.
struct ExportNames {
    std::vector<std::string> frames{};
    std::string file{};
    bool areKeys = false;    ///< The names are the keys of a hash, whose order another tool may have changed.
    bool byAseprite = false; ///< The file says that Aseprite wrote it.
};

/// Whether a name is of the default form, "hero 7.aseprite", in which the number counts the sprite's frames from 0.
inline bool isDefaultFrameName(std::string_view name) {
    const std::string_view bare = withoutImageExtension(name);
    const std::size_t lastLetter = bare.find_last_not_of("0123456789");
    return extensionOf(name).starts_with(".ase") && lastLetter != std::string_view::npos &&
           lastLetter + 1 < bare.size() && bare[lastLetter] == ' ';
}

/// How many of the numbers, from the first, are each above the one before.
inline std::size_t risingLength(const std::vector<std::uint64_t>& numbers) {
    std::size_t count = 1;
    while (count < numbers.size() && numbers[count] > numbers[count - 1]) ++count;
    return count;
}

/// The sprite's own number of each frame, if the names show that frames were left out. Otherwise it is empty.
inline std::vector<std::uint64_t> numbersOfSparseExport(TaggedFrames& sprite, const ExportNames& names) {
    std::vector<std::uint64_t> numbers;
    bool defaultNames = true;
    for (const std::string& name : names.frames) {
        const NumberedName split = splitNumber(withoutImageExtension(name));
        if (!split.number || *split.number > limits::clipFrames) return {};
        numbers.push_back(*split.number);
        defaultNames = defaultNames && isDefaultFrameName(name);
    }
    // With several layers or sprites the numbers start again, and the tags are matched to the first run.
    const std::size_t count = risingLength(numbers);
    const std::uint64_t first = numbers[0], last = numbers[count - 1];
    const bool hasGap = last - first >= count;
    if (count < numbers.size()) {
        const auto stemAt = [&](std::size_t at) { return splitNumber(withoutImageExtension(names.frames[at])).stem; };
        return defaultNames && hasGap && stemAt(count) != stemAt(count - 1) ? numbers : std::vector<std::uint64_t>{};
    }
    if (sprite.tags.empty()) return defaultNames && hasGap ? numbers : std::vector<std::uint64_t>{};

    std::uint64_t lastStart = 0, lastTagged = 0;
    for (const Tag& tag : sprite.tags) {
        lastStart = std::max<std::uint64_t>(lastStart, static_cast<std::uint64_t>(tag.from));
        lastTagged = std::max<std::uint64_t>(lastTagged, static_cast<std::uint64_t>(tag.to));
    }
    const bool tagsFit = lastTagged < count;
    if (!hasGap && first == 0) {
        // Only frames at the end can be missing. If a whole tag is, a range of frames was exported and renumbered.
        return !tagsFit && names.byAseprite && defaultNames && lastStart < count ? numbers
                                                                                 : std::vector<std::uint64_t>{};
    }
    if (!hasGap && first == 1 && tagsFit && defaultNames) {
        sprite.warnings.push_back(remark(names.file,
                                         "its frames are numbered from 1; if that is because an empty first "
                                         "frame was left out, its tags are one frame late"));
    }
    if (defaultNames) return hasGap || first > 1 || !tagsFit ? numbers : std::vector<std::uint64_t>{};
    if (tagsFit && (!hasGap || first > 1)) return {};
    if (first > 0 && lastTagged < last) { // the artist's own format counts from 1
        for (std::uint64_t& number : numbers) --number;
    }
    return numbers;
}

/// Moves each tag onto those of its frames that the export has, and warns of the rest.
inline void fitTagsToNumbers(TaggedFrames& sprite, const std::string& file) {
    const auto begin = sprite.frameNumbers.begin();
    const auto end = begin + static_cast<std::ptrdiff_t>(risingLength(sprite.frameNumbers));
    const auto placeOf = [&](std::uint64_t number) {
        return static_cast<int>(std::lower_bound(begin, end, number) - begin);
    };
    if (sprite.tags.empty())
        sprite.warnings.push_back(remark(file, std::string{"the numbers of its frames have gaps"}.append(skipsFrames)));
    for (Tag& tag : std::exchange(sprite.tags, {})) {
        const int from = placeOf(static_cast<std::uint64_t>(tag.from)),
                  to = placeOf(static_cast<std::uint64_t>(tag.to) + 1) - 1;
        const int found = to - from + 1;
        warnOfMissingFrames(sprite, tag, static_cast<std::size_t>(found), file);
        tag.from = from;
        tag.to = to;
        if (from <= to) sprite.tags.push_back(std::move(tag));
    }
}

/// Several sprites or layers on one sheet each count their tags from 0. The sign of it is that the names of the frames
/// come in runs, and that no tag reaches past the length of one run.
inline bool tagsMayRestart(const std::vector<std::string>& names, const std::vector<Tag>& tags) {
    const auto stem = [&](std::size_t index) { return splitNumber(withoutImageExtension(names[index])).stem; };
    std::size_t longest = 0;
    for (std::size_t start = 0, end = 0; start < names.size(); start = end) {
        for (const std::string_view first = stem(start); end < names.size() && stem(end) == first;) ++end;
        longest = std::max<std::size_t>(longest, end - start);
    }
    for (const Tag& tag : tags) {
        if (static_cast<std::size_t>(tag.to) >= longest) return false;
    }
    return !tags.empty() && longest < names.size();
}

/// Aseprite numbers the keys of a hash in rising order, which a tool that sorts or shuffles keys destroys.
inline bool keysSeemReordered(const std::vector<Sequence>& sequences) {
    if (sequences.size() != 1) return false;
    const std::vector<NumberedItem>& members = sequences[0].members;
    bool reordered = false;
    for (std::size_t at = 1; at < members.size(); ++at) {
        if (members[at].number == members[at - 1].number) return false;
        reordered = reordered || members[at].index < members[at - 1].index;
    }
    return reordered;
}

/// Puts the frames in the order of the sequences, and gives each sequence a tag.
inline void tagSequences(TaggedFrames& sprite, const std::vector<Sequence>& sequences, const ExportNames& names) {
    std::vector<SpriteAnimFrame> frames = std::exchange(sprite.frames, {});
    sprite.frameNumbers.clear();
    for (const Sequence& sequence : sequences) {
        const int from = static_cast<int>(sprite.frames.size());
        for (const NumberedItem& member : sequence.members) {
            // The layers of a sprite each go through all its frames, so they share its slices.
            const bool numberIsOwn = isDefaultFrameName(names.frames[member.index]);
            sprite.frameNumbers.push_back(numberIsOwn ? member.number.value_or(0) : member.index);
            sprite.frames.push_back(std::move(frames[member.index]));
        }
        sprite.tags.push_back({sequence.stem, from, static_cast<int>(sprite.frames.size()) - 1});
    }
}

/// Corrects the tags by what the names of the frames say, and warns where the names leave a doubt.
inline void applyFrameNames(TaggedFrames& sprite, const ExportNames& names, const LoadOptions& options) {
    const auto warn = [&](const std::string& cause) { sprite.warnings.push_back(remark(names.file, cause)); };
    if (sprite.frames.empty()) return;
    for (const Tag& tag : sprite.tags) {
        if (tag.from < 0 || tag.from > tag.to) return; // `checkTags` refuses it
    }
    if (sprite.tags.empty() && options.groupByName) {
        const std::vector<Sequence> clips =
            clipSequencesOf(names.frames, NameSource::Sheet, names.file, options, sprite.warnings);
        return tagSequences(sprite, clips, names);
    }
    if (TagsInNames{sprite, names.frames, names.file}.apply()) return;

    const std::vector<Sequence> sequences = sequencesOf(names.frames);
    if (sprite.tags.empty() && sequences.size() > 1) {
        warn("it has no tags, so frames with names as different as " +
             shown(names.frames[sequences[0].members[0].index]) + " and " +
             shown(names.frames[sequences[1].members[0].index]) +
             " are one clip; LoadOptions::groupByName makes clips by name");
    }
    sprite.frameNumbers = numbersOfSparseExport(sprite, names);
    if (!sprite.frameNumbers.empty()) fitTagsToNumbers(sprite, names.file);
    if (tagsMayRestart(names.frames, sprite.tags)) {
        warn("it seems to hold several sprites or layers, and Aseprite counts the tags of each from 0, so a tag may be "
             "on the wrong frames");
    }
    if (names.areKeys && keysSeemReordered(sequences))
        warn("its frames play in file order, which is not that of their numbers; has a tool sorted its keys?");
}

} // namespace kineo::io::detail
