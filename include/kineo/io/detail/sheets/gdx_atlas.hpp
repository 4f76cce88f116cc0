// libGDX's texture atlases, in the old syntax and the new.
#pragma once

#include <kineo/io/detail/sheets/packed_sheet.hpp>

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io::detail {

/// Takes the first line off `text`, and gives it trimmed. A line may end in LF, CRLF or CR.
inline std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : !text.empty());
    return trimmed(line);
}

/// What comes before the colon of a line. It is empty if there is none, or if the line is a path on a drive.
inline std::string_view gdxKeyOf(std::string_view line) {
    const std::size_t colon = line.find(':');
    return colon == line.npos || line.substr(1, 2) == ":\\" || line.substr(1, 2) == ":/"
               ? ""
               : trimmed(line.substr(0, colon));
}

/// Whether a line is the key that every region has, in the old syntax or the new.
inline bool placesRegion(std::string_view line) {
    return gdxKeyOf(line) == "xy" || gdxKeyOf(line) == "bounds";
}

/// The format has no signature and no fixed extension, but an early line says where the first region is.
inline bool isGdxAtlas(std::string_view text, const std::string& file) {
    if (trimmed(text).empty() || trimmed(text).starts_with('{')) return false;
    for (text = text.substr(0, 4096); !text.empty();) {
        if (placesRegion(takeLine(text))) return true;
    }
    return extensionOf(file) == ".atlas";
}

/// Reads an atlas line by line. A key belongs to the page or region above it. Any other line names a page if it
/// comes first or after a blank line, and otherwise a region.
class GdxAtlasReader {
public:
    GdxAtlasReader(Load& load, std::string_view text) : load_{load} {
        for (bool afterBlank = true; !text.empty() && !load.error;) {
            const std::string_view line = takeLine(text);
            goToLine(line_ + 1);
            if (key_ = gdxKeyOf(line); !key_.empty()) {
                values_ = trimmed(line.substr(line.find(':') + 1));
                if (!pages_.empty()) inRegion_ ? readRegionKey(regions_.back()) : readPageKey(pages_.back());
            } else if (!line.empty()) {
                readName(line, afterBlank && !startsRegion(text));
            }
            afterBlank = line.empty();
        }
        if (!load.error) makeClips();
    }

private:
    struct Page {
        StatedImage image{};
        std::size_t line = 0;
        bool premultiplied = false;
        std::optional<bool> smooth{};
    };

    struct Region {
        std::string_view name{};
        std::size_t line = 0, page = 0;
        IntRect rect{-1, -1, -1, -1};      ///< The size is upright. -1 is not stated.
        int left = 0, bottom = 0;          ///< What was trimmed off those sides.
        int fullWidth = 0, fullHeight = 0; ///< Before trimming.
        int index = -1;
        bool rotated = false;
    };

    void goToLine(std::size_t line) { load_.place = {"line ", line_ = line, ": "}; }

    /// Whether the keys at the start of `text` place a region. They do if a hand has put a blank line before its name.
    static bool startsRegion(std::string_view text) {
        for (std::string_view line; !text.empty() && (line.empty() || !gdxKeyOf(line).empty());) {
            if (placesRegion(line = takeLine(text))) return true;
        }
        return false;
    }

    void readName(std::string_view name, bool startsPage) {
        if (!isUtf8(name)) load_.fail("the name is not UTF-8; save the file as UTF-8");
        inRegion_ = !pages_.empty() && !startsPage;
        inRegion_ ? regions_.push_back({name, line_, pages_.size() - 1})
                  : pages_.push_back({{std::string{name}}, line_});
        if (pages_.size() > mostPages) load_.fail(tooManyPages);
        if (regions_.size() > limits::links) load_.fail("it holds " + moreThan(limits::links, "regions"));
    }

    void readPageKey(Page& page) {
        StatedImage& image = page.image;
        readNumbers("size", {&image.width, &image.height});
        if (key_ == "xy" || key_ == "bounds")
            load_.fail({shown(image.path), " is taken for a page's image, but it has ", shown(key_)});
        if (key_ == "pma") page.premultiplied = lowerCase(values_) == "true";

        // Of the filters for shrinking and for enlarging, the second counts.
        if (key_ == "filter") page.smooth = lowerCase(trimmed(values_.substr(values_.rfind(',') + 1))) != "nearest";
    }

    void readRegionKey(Region& region) {
        auto& [x, y, width, height] = region.rect;
        readNumbers("xy", {&x, &y});
        readNumbers("size", {&width, &height});
        readNumbers("bounds", {&x, &y, &width, &height});
        readNumbers("offset", {&region.left, &region.bottom}, -limits::imageSide);
        readNumbers("orig", {&region.fullWidth, &region.fullHeight});
        readNumbers("offsets", {&region.left, &region.bottom, &region.fullWidth, &region.fullHeight},
                    -limits::imageSide);
        readNumbers("index", {&region.index}, -1, INT_MAX);
        if (region.fullWidth < 0 || region.fullHeight < 0) load_.fail("offsets: the untrimmed size is negative");
        if (key_ != "rotate") return;
        const auto turn = placeOfWord("false 0 true 90", lowerCase(values_));
        region.rotated = turn >= 2U;
        if (!turn)
            load_.fail(
                {"rotate: expected true, false, 0 or 90, found ", shown(values_), "; pack rectangles, not polygons"});
    }

    /// If the line has this key, reads exactly as many whole numbers as there are `targets`.
    void readNumbers(std::string_view key, std::initializer_list<int*> targets, int least = 0,
                     int most = limits::imageSide) {
        if (key != key_) return;
        std::string_view rest = values_;
        bool valid = std::ranges::count(rest, ',') + 1 == std::ssize(targets);
        for (int* target : targets) {
            *target = wholeNumber<int>(trimmed(rest.substr(0, rest.find(',')))).value_or(least - 1);
            rest.remove_prefix(rest.find(',') + 1);
            valid = valid && *target >= least && *target <= most;
        }
        if (!valid)
            load_.fail({key, ": expected ",
                        targets.size() == 1 ? "a whole number" : Message{targets.size(), " whole numbers"}, " from ",
                        least, " to ", most, ", found ", shown(values_)});
    }

    /// The file counts the trim from the bottom, and turns its frames anticlockwise.
    void makeClips() {
        for (auto& [image, line, premultiplied, smooth] : pages_) {
            goToLine(line);
            image.path = addImage(load_, image, pages_.size() == 1).name;
            if (load_.error) return;
            load_.textureNamed(image.path).premultiplied = premultiplied;
            load_.textureNamed(image.path).smooth = smooth;
        }
        std::set<std::string_view> indexed;
        for (const Region& region : regions_) {
            if (region.index >= 0) indexed.insert(region.name);
        }
        PackedSheet sheet{load_};
        for (const auto& [name, line, page, rect, left, bottom, fullWidth, fullHeight, index, rotated] : regions_) {
            goToLine(line);
            if (rect.left < 0 || rect.width < 0)
                load_.fail({"region ", shown(name), " needs bounds, or xy and size; is the file cut short?"});
            SpriteAnimFrame frame = load_.frameOf(pages_[page].image.path, rect, rotated);
            if (fullWidth != 0 || fullHeight != 0) frame.sourceSize = vec2Of(fullWidth, fullHeight);
            frame.offset = vec2Of(left, frame.sourceSize.y - static_cast<float>(rect.height + bottom));
            frame.anticlockwise = rotated;
            // The packer took the index off the name, so it is put back. Among indexed namesakes, -1 comes last.
            sheet.add(indexed.contains(name) ? Message{name, '_', static_cast<unsigned>(index)} : Message{name}, frame);
        }
        load_.place = {};
        sheet.addClips();
    }

    Load& load_;
    std::vector<Page> pages_;
    std::vector<Region> regions_;
    bool inRegion_ = false;
    std::size_t line_ = 0;
    std::string_view key_, values_; ///< The two sides of the current line.
};

} // namespace kineo::io::detail
