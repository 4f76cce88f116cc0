// The XML atlas of Sparrow and Starling, which Adobe Animate and most packers also write.
#pragma once

#include <kineo/io/detail/sheets/images.hpp>
#include <kineo/io/detail/sheets/packed_sheet.hpp>
#include <kineo/xml/detail/document.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace kineo::xml::detail {

class StarlingReader {
public:
    StarlingReader(Document& document, const io::detail::Files& files, const io::LoadOptions& options)
        : document_{document}, files_{files}, options_{options} {}

    Result<io::ClipSet> read() && {
        const pugi::xml_node atlas = document_.root();
        const std::string& file = document_.file();
        document_.limitChildren(atlas, "SubTexture", io::limits::links);
        const std::string texture = readImage(atlas);
        for (const pugi::xml_node entry : atlas.children("SubTexture")) {
            if (!document_.error()) addFrame(entry, texture);
        }
        if (const std::optional<Error>& error = document_.error()) return *error;
        if (flips_) sheet_.set.warnings.push_back(remark(file, "flipX and flipY are ignored, as they are by Starling"));
        const std::vector<io::detail::Sequence> sequences = io::detail::clipSequencesOf(
            sheet_.names, io::detail::NameSource::Sheet, file, options_, sheet_.set.warnings);
        for (const io::detail::Sequence& sequence : sequences) sharePivots(sequence);
        return io::detail::clipsOfSequences(std::move(sheet_), sequences, file, options_);
    }

private:
    static constexpr int side = io::limits::imageSide;
    static constexpr int farthestPivot = 1'000'000;

    std::string readImage(pugi::xml_node atlas) {
        const io::detail::StatedImage image{document_.text(atlas, "imagePath"),
                                            static_cast<int>(document_.number(atlas, "width", 0, side)),
                                            static_cast<int>(document_.number(atlas, "height", 0, side))};
        const Result<TextureSource> texture =
            io::detail::textureOf(image, files_, document_.file(), sheet_.set.warnings, true);
        if (texture) return sheet_.set.textures.emplace_back(*texture).name;
        document_.fail(atlas, "imagePath", texture.error().message);
        return {};
    }

    Vec2 readPair(pugi::xml_node entry, const char* x, const char* y, int reach) {
        return {static_cast<float>(document_.number(entry, x, -reach, reach)),
                static_cast<float>(document_.number(entry, y, -reach, reach))};
    }

    /// The file measures a rotated frame as it is stored, and gives the trim with the opposite sign. The trim of a
    /// blank frame is not read, since Adobe Animate writes junk there.
    SpriteAnimFrame readFrame(pugi::xml_node entry, const std::string& texture) {
        const bool rotated = document_.flag(entry, "rotated");
        const double x = document_.number(entry, "x", 0, side), y = document_.number(entry, "y", 0, side);
        double width = document_.number(entry, "width", 0, side), height = document_.number(entry, "height", 0, side);
        if (rotated) std::swap(width, height);
        SpriteAnimFrame frame{.texture = texture,
                              .rect = io::detail::roundedRect(x, y, width, height, rotated),
                              .duration = Time::frames(1, options_.fps),
                              .sourceSize = readPair(entry, "frameWidth", "frameHeight", side),
                              .rotated = rotated};
        frame.blank = frame.rect.empty();
        if (frame.sourceSize.x <= 0 || frame.sourceSize.y <= 0) {
            frame.sourceSize = {static_cast<float>(frame.rect.width), static_cast<float>(frame.rect.height)};
        } else if (!frame.blank) {
            const Vec2 trim = readPair(entry, "frameX", "frameY", side);
            frame.offset = {0 - trim.x, 0 - trim.y}; // a plain minus would make -0
        }
        return frame;
    }

    /// Of two entries with one name, the later counts.
    void addFrame(pugi::xml_node entry, const std::string& texture) {
        if (!entry.attribute("name")) return document_.fail(entry, "name", "it is missing");
        if (!budget_.spend(io::detail::frameWeight + texture.size()))
            return document_.fail(entry, "", std::string{io::detail::tooMuchData});
        const auto [place, isNew] = places_.try_emplace(document_.text(entry, "name"), sheet_.frames.size());
        if (isNew) {
            sheet_.names.push_back(place->first);
            sheet_.frames.emplace_back();
            pivots_.emplace_back();
        }
        sheet_.frames[place->second] = readFrame(entry, texture);
        const bool hasPivot = !entry.attribute("pivotX").empty() || !entry.attribute("pivotY").empty();
        pivots_[place->second] =
            hasPivot ? std::optional{readPair(entry, "pivotX", "pivotY", farthestPivot)} : std::nullopt;
        flips_ = flips_ || entry.attribute("flipX").as_bool() || entry.attribute("flipY").as_bool();
    }

    /// Adobe Animate states a pivot only on the first frame. So a frame with none takes the last one before it in its
    /// clip, or else the clip's first.
    void sharePivots(const io::detail::Sequence& clip) {
        std::optional<Vec2> pixels;
        for (const io::detail::NumberedItem& member : clip.members) pixels = pixels ? pixels : pivots_[member.index];
        if (!pixels) return;
        for (const io::detail::NumberedItem& member : clip.members) {
            pixels = pivots_[member.index].value_or(*pixels);
            SpriteAnimFrame& frame = sheet_.frames[member.index];
            if (frame.sourceSize.x > 0 && frame.sourceSize.y > 0)
                frame.pivot = Vec2{pixels->x / frame.sourceSize.x, pixels->y / frame.sourceSize.y};
        }
    }

    Document& document_;
    const io::detail::Files& files_;
    const io::LoadOptions& options_;
    io::detail::PackedSheet sheet_;
    std::vector<std::optional<Vec2>> pivots_;   ///< For each frame, in pixels of the untrimmed frame.
    std::map<std::string, std::size_t> places_; ///< Among the frames, by name.
    io::detail::ClipBudget budget_;
    bool flips_ = false;
};

} // namespace kineo::xml::detail
