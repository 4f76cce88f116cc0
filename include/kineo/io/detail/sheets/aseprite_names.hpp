// Aseprite copies the sprite's tags into an export as they are, even when the export leaves frames out or lists them
// tag by tag. The names of the frames then tell which frame is which.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/io/detail/sheets/tags_in_names.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// What is known of an export besides its frames and tags.
struct ExportNames {
    Texts frames{};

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

/// The end of the numbers, from the first, that are each above the one before.
inline auto endOfRise(const std::vector<std::uint64_t>& numbers) {
    const auto last = std::ranges::adjacent_find(numbers, std::greater_equal{});
    return last + (last != numbers.end());
}

/// Whether the names show that frames were left out. `numbers` then gets the sprite's own number of each frame.
inline bool isSparse(const TaggedFrames& sprite, const ExportNames& names, std::vector<std::uint64_t>& numbers) {
    for (const std::string& name : names.frames) {
        numbers.push_back(splitFrameName(name).number.value_or(UINT64_MAX));
        if (numbers.back() > limits::clipFrames) return false;
    }
    const bool defaultNames = std::ranges::all_of(names.frames, isDefaultFrameName);

    // With several layers or sprites the numbers start again, and the tags are matched to the first run.
    const auto count = static_cast<std::size_t>(endOfRise(numbers) - numbers.begin());
    const std::uint64_t first = numbers[0], last = numbers[count - 1];
    const bool hasGap = last - first >= count;
    if (count < numbers.size())
        return defaultNames && hasGap &&
               splitFrameName(names.frames[count]).stem != splitFrameName(names.frames[count - 1]).stem;
    if (sprite.tags.empty()) return defaultNames && hasGap;

    const int lastStart = std::ranges::max_element(sprite.tags, {}, &Tag::from)->from,
              lastTagged = std::ranges::max_element(sprite.tags, {}, &Tag::to)->to;
    const bool tagsFit = std::cmp_less(lastTagged, count);
    // Only frames at the end can be missing. If a whole tag is, a range of frames was exported and renumbered.
    if (!hasGap && first == 0) return !tagsFit && names.byAseprite && defaultNames && std::cmp_less(lastStart, count);
    if (!hasGap && first == 1 && tagsFit && defaultNames)
        sprite.load.warn("its frames are numbered from 1; if that is because an empty first frame was left out, its "
                         "tags are one frame late");
    if (defaultNames) return hasGap || first > 1 || !tagsFit;
    if (first > 0 && std::cmp_less(lastTagged, last)) { // the artist's own format counts from 1
        for (std::uint64_t& number : numbers) --number;
    }
    return !tagsFit || (hasGap && first <= 1);
}

/// Moves each tag onto those of its frames that the export has, and warns of the rest.
inline void fitTagsToNumbers(TaggedFrames& sprite) {
    const auto begin = sprite.frameNumbers.cbegin(), end = endOfRise(sprite.frameNumbers);
    const auto placeOf = [&](std::int64_t number) {
        return static_cast<int>(std::lower_bound(begin, end, static_cast<std::uint64_t>(number)) - begin);
    };
    if (sprite.tags.empty()) sprite.load.warn({"the numbers of its frames have gaps", skipsFrames});
    for (Tag& tag : std::exchange(sprite.tags, {})) {
        const int from = placeOf(tag.from), past = placeOf(tag.to + 1LL);
        warnOfMissingFrames(sprite.load, tag, static_cast<std::size_t>(past - from));
        tag.from = from;
        tag.to = past - 1;
        if (from < past) sprite.tags.push_back(std::move(tag));
    }
}

/// Several sprites or layers on one sheet each count their tags from 0. The sign of it is that the names of the frames
/// come in runs, and that no tag reaches past the length of one run.
inline bool tagsMayRestart(const Texts& names, const std::vector<Tag>& tags) {
    const auto stem = [&](std::size_t index) { return splitFrameName(names[index]).stem; };
    std::size_t longest = 0;
    for (std::size_t start = 0, end = 0; start < names.size(); start = end) {
        for (const std::string_view first = stem(start); end < names.size() && stem(end) == first;) ++end;
        longest = larger(longest, end - start);
    }
    return !tags.empty() && longest < names.size() &&
           std::cmp_less(std::ranges::max_element(tags, {}, &Tag::to)->to, longest);
}

/// Aseprite numbers the keys of a hash in rising order, which a tool that sorts or shuffles keys destroys.
inline bool keysSeemReordered(const std::vector<Sequence>& sequences) {
    if (sequences.size() != 1) return false;
    const std::vector<NumberedItem>& members = sequences[0].members;
    return std::ranges::adjacent_find(members, {}, &NumberedItem::number) == members.end() &&
           !std::ranges::is_sorted(members, {}, &NumberedItem::index);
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
inline void applyFrameNames(TaggedFrames& sprite, const ExportNames& names) {
    Load& load = sprite.load;
    if (sprite.frames.empty()) return;
    for (const Tag& tag : sprite.tags) {
        if (tag.from < 0 || tag.from > tag.to) return; // `checkTags` refuses it
    }
    if (sprite.tags.empty() && load.options.groupByName)
        return tagSequences(sprite, clipSequencesOf(load, names.frames), names);
    if (TagsInNames{sprite}.apply(names.frames)) return;
    const std::vector<Sequence> sequences = sequencesOf(names.frames);
    if (sprite.tags.empty() && sequences.size() > 1) {
        load.warn("it has no tags, so frames with names as different as " +
                  shown(names.frames[sequences[0].members[0].index]) + " and " +
                  shown(names.frames[sequences[1].members[0].index]) +
                  " are one clip; LoadOptions::groupByName makes clips by name");
    }
    isSparse(sprite, names, sprite.frameNumbers) ? fitTagsToNumbers(sprite) : sprite.frameNumbers.clear();
    if (tagsMayRestart(names.frames, sprite.tags)) {
        load.warn(
            "it seems to hold several sprites or layers, and Aseprite counts the tags of each from 0, so a tag may be "
            "on the wrong frames; LoadOptions::splitLayers gives each layer its own clips");
    }
    if (names.areKeys && keysSeemReordered(sequences))
        load.warn("its frames play in file order, which is not that of their numbers; has a tool sorted its keys?");
}

/// The layer in a name such as "hero (cape) #walk 2.aseprite", or else the empty name. It may hold brackets itself.
inline std::string layerInName(std::string_view name) {
    name = name.substr(0, name.find(") #") == name.npos ? name.rfind(')') + 1 : name.find(") #") + 1);
    int depth = 0;
    for (std::size_t at = name.size(); at-- > 0;) {
        depth += (name[at] == ')') - (name[at] == '(');
        if (depth == 0) return std::string{name.substr(at + 1, name.size() - at - 2)};
    }
    return {};
}

/// Adds the clips of each layer of an export with `--split-layers`. False if some frame names no layer.
inline bool addLayerClips(const TaggedFrames& sprite, const ExportNames& names) {
    Texts layers;
    std::map<std::string, std::vector<std::size_t>> framesOf;
    for (std::size_t index = 0; index < names.frames.size(); ++index) {
        const std::string layer = layerInName(names.frames[index]);
        if (layer.empty()) return false;
        if (!framesOf.contains(layer)) layers.push_back(layer);
        framesOf[layer].push_back(index);
    }
    std::map<std::string, std::vector<CelData>> celsOf;
    for (const CelData& cel : sprite.cels) celsOf[cel.layer].push_back(cel);
    sprite.foreseeLayers(layers.size(), 0);
    for (const std::string& layer : layers) {
        if (sprite.load.error) break;
        TaggedFrames own{sprite.load, sprite.tags, sprite.slices, {}, std::move(celsOf[layer])};
        ExportNames ownNames{{}, names.areKeys, names.byAseprite};
        for (const std::size_t index : framesOf[layer]) {
            own.frames.push_back(sprite.frames[index]);
            ownNames.frames.push_back(names.frames[index]);
        }
        applyFrameNames(own, ownNames);
        own.addClips(layer);
    }
    return !layers.empty();
}

} // namespace kineo::io::detail
