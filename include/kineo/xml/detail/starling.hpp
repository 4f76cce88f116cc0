// The XML atlas of Sparrow and Starling, which Adobe Animate and most packers also write.
#pragma once

#include <kineo/io/detail/sheets/packed_sheet.hpp>
#include <kineo/xml/detail/document.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace kineo::xml::detail {

inline Vec2 readPair(const Element& entry, const char* x, const char* y, int reach = limits::imageSide) {
    return vec2Of(entry.number(x, -reach, reach), entry.number(y, -reach, reach));
}

/// The file measures a rotated frame as it is stored, and gives the trim with the opposite sign. The trim of a blank
/// frame is not read, since Adobe Animate writes junk there.
inline SpriteAnimFrame readSubTexture(const Element& entry, const std::string& texture) {
    const bool rotated = entry.flag("rotated");
    const double x = entry.number("x"), y = entry.number("y"), width = entry.number("width"),
                 height = entry.number("height");
    SpriteAnimFrame frame = entry.load.frameOf(
        texture, roundedRect(x, y, rotated ? height : width, rotated ? width : height, rotated), rotated);
    if (const Vec2 whole = readPair(entry, "frameWidth", "frameHeight"); whole.x > 0 && whole.y > 0) {
        frame.sourceSize = whole;
        if (!frame.rect.empty()) frame.offset = Vec2{} - readPair(entry, "frameX", "frameY");
    }
    if (entry.node.attribute("flipX").as_bool() || entry.node.attribute("flipY").as_bool())
        entry.load.warn("flipX and flipY are ignored, as they are by Starling");
    return frame;
}

/// Of two entries with one name, the later counts.
inline void readStarling(const Element& atlas) {
    constexpr int farthestPivot = 1'000'000;
    const std::vector<Element> entries = atlas.children("SubTexture", limits::links);
    const StatedImage image{atlas.text("imagePath"), static_cast<int>(atlas.number("width")),
                            static_cast<int>(atlas.number("height"))};
    const std::string texture = addImage(atlas.load, image, true, atlas.place("imagePath")).name;
    std::map<std::string, const Element*> latest;
    for (const Element& entry : entries) {
        if (!entry.has("name")) entry.fail("name", "it is missing");
        latest[entry.text("name")] = &entry;
    }
    PackedSheet sheet{atlas.load};
    std::vector<std::optional<Vec2>> pivots; // for each frame, in pixels of the untrimmed frame
    for (const Element& first : entries) {
        const auto named = latest.extract(first.text("name"));
        if (!named) continue;
        const Element& entry = *named.mapped();
        sheet.add(named.key(), readSubTexture(entry, texture));
        pivots.push_back(entry.has("pivotX") || entry.has("pivotY")
                             ? std::optional{readPair(entry, "pivotX", "pivotY", farthestPivot)}
                             : std::nullopt);
    }

    // Adobe Animate states a pivot only on the first frame. So a frame with none takes the last one before it in its
    // clip, or else the clip's first.
    sheet.addClips([&](const Sequence& clip) {
        std::optional<Vec2> pixels;
        for (const NumberedItem& member : clip.members) pixels = pixels ? pixels : pivots[member.index];
        for (const NumberedItem& member : clip.members) {
            if (pixels) setPivot(sheet.frames[member.index], *pixels = pivots[member.index].value_or(*pixels));
        }
    });
}

} // namespace kineo::xml::detail
