// The JSON that Aseprite exports beside a sheet.
#pragma once

#include <kineo/io/detail/numbered.hpp>
#include <kineo/io/detail/sheet_page.hpp>
#include <kineo/io/detail/tags.hpp>

#include <algorithm>
#include <charconv>
#include <string>
#include <vector>

namespace kineo::io::detail {

inline bool isAsepriteJson(Json root) {
    if (root["meta"]["frameTags"].size() > 0) return true;
    if (root["animations"].size() > 0 || !root["frames"]) return false;
    const std::vector<Json> entries = frameEntries(root["frames"]);
    return !entries.empty() && entries[0]["duration"];
}

inline UserData readUserData(Json owner) {
    return {owner["data"].textOr(), owner["properties"].size() > 0 ? owner["properties"].json() : ""};
}

/// Aseprite puts this number in quotes.
inline int readRepeat(Json repeat) {
    if (repeat.kind() != JsonKind::String) return repeat.integerOr(0, 0);
    const std::string digits = repeat.text();
    int count = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), count);
    if (error != std::errc{} || end != digits.data() + digits.size() || count < 0)
        repeat.failExpecting("a count from 0 to 65535");
    return count;
}

inline Tag readTag(Json tag) {
    const Json direction = tag["direction"];
    return {tag["name"].text(),
            tag["from"].integer(),
            tag["to"].integer(),
            direction ? direction.choice<TagDirection>({"forward", "reverse", "pingpong", "pingpong_reverse"})
                      : TagDirection::Forward,
            readRepeat(tag["repeat"]),
            readUserData(tag)};
}

inline SliceKey readSliceKey(Json key) {
    const Json bounds = key["bounds"].required(), pivot = key["pivot"];
    return {key["frame"].integer(0),
            {bounds["x"].integer(), bounds["y"].integer(), bounds["w"].integer(), bounds["h"].integer()},
            pivot ? std::optional{readVec2(pivot)} : std::nullopt};
}

inline Slice readSlice(Json slice) {
    return {slice["name"].text(), slice["keys"].list(readSliceKey), readUserData(slice)};
}

/// With inner padding the stated area is larger than the art, by the same amount on both sides.
inline void removeInnerPadding(SpriteAnimFrame& frame, Json art) {
    const auto shrink = [](int& start, int& size, int artSize) {
        if (artSize <= 0 || artSize >= size) return;
        start += (size - artSize) / 2;
        size = artSize;
    };
    shrink(frame.rotated ? frame.rect.top : frame.rect.left, frame.rect.width, art["w"].integerOr(0));
    shrink(frame.rotated ? frame.rect.left : frame.rect.top, frame.rect.height, art["h"].integerOr(0));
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
    return !tags.empty() && longest < names.size() && std::all_of(tags.begin(), tags.end(), [&](const Tag& tag) {
        return static_cast<std::size_t>(tag.to) < longest;
    });
}

/// Aseprite numbers the keys of a hash in rising order, which a tool that sorts or shuffles keys destroys.
inline bool keysSeemReordered(const std::vector<std::string>& names) {
    const std::vector<Sequence> sequences =
        sequencesOf(names, [](const NumberedName& name) { return std::string{name.stem}; });
    if (sequences.size() != 1) return false;
    const std::vector<Sequence::Member>& members = sequences[0].members;
    const auto sameNumber = [](const auto& a, const auto& b) { return a.number == b.number; };
    return std::adjacent_find(members.begin(), members.end(), sameNumber) == members.end() &&
           !std::is_sorted(members.begin(), members.end(),
                           [](const auto& a, const auto& b) { return a.index < b.index; });
}

inline TaggedFrames readAsepriteJson(Json root, const Files& files, const LoadOptions& options) {
    const Json meta = root["meta"], frames = root["frames"];
    TaggedFrames sprite{.tags = meta["frameTags"].list(readTag), .slices = meta["slices"].list(readSlice)};
    sprite.textures.push_back(readSheetImage(meta, files, sprite.warnings));
    const std::string& texture = sprite.textures[0].name;
    if (sprite.tags.empty() && frames.size() > limits::clipFrames) frames.fail(tooManyFrames);
    if (frames.size() * (frameWeight + texture.size()) > limits::clipBytes) frames.fail(tooMuchData);
    if (root.failed()) return {};

    std::vector<std::string> names;
    sprite.frames.reserve(frames.size());
    const std::vector<Json> entries = frameEntries(frames);
    const bool timed = !entries.empty() && entries[0]["duration"];
    for (const Json& entry : entries) {
        names.push_back(frameName(frames, entry));
        if (timed) entry["duration"].required();
        removeInnerPadding(sprite.frames.emplace_back(readSheetFrame(entry, texture, options)),
                           entry["spriteSourceSize"]);
    }
    for (const Json& layer : meta["layers"].items()) {
        const std::string name = shortened(layer["name"].textOr(), 200);
        for (const Json& cel : layer["cels"].items()) {
            if (UserData data = readUserData(cel); !data.empty())
                sprite.cels.push_back({name, cel["frame"].integer(0), std::move(data)});
        }
    }
    if (tagsMayRestart(names, sprite.tags)) {
        sprite.warnings.push_back(remark(root.file(),
                                         "it seems to hold several sprites or layers, and Aseprite counts the "
                                         "tags of each from 0, so a tag may be on the wrong frames"));
    }
    if (frames.kind() == JsonKind::Object && keysSeemReordered(names)) {
        sprite.warnings.push_back(remark(root.file(),
                                         "its frames play in file order, which is not that of their numbers; "
                                         "has a tool sorted its keys?"));
    }
    return sprite;
}

} // namespace kineo::io::detail
