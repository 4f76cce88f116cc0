// libGDX's texture atlases, in the old syntax and the new.
#pragma once

#include <kineo/io/detail/files/encoding.hpp>
#include <kineo/io/detail/sheets/images.hpp>
#include <kineo/io/detail/sheets/packed_sheet.hpp>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

inline std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min<std::size_t>(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Takes the first line off `text`, and gives it trimmed. A line may end in LF, CRLF or CR.
inline std::string_view takeLine(std::string_view& text) {
    std::size_t end = 0;
    while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(std::min<std::size_t>(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    return trimmed(line);
}

/// A line with a colon is a key, unless it is the path of an image on a drive.
inline bool isGdxKey(std::string_view line) {
    return line.find(':') != std::string_view::npos && line.substr(1, 2) != ":\\" && line.substr(1, 2) != ":/";
}

/// Whether a line is the key that every region has, in the old syntax or the new.
inline bool placesRegion(std::string_view line) {
    const std::string_view key = trimmed(line.substr(0, line.find(':')));
    return key != line && (key == "xy" || key == "bounds");
}

/// The format has no signature and no fixed extension, but an early line says where the first region is.
inline bool isGdxAtlas(std::string_view text, const std::string& file) {
    if (trimmed(text).empty() || trimmed(text).starts_with('{')) return false;
    if (extensionOf(file) == ".atlas") return true;
    for (text = text.substr(0, 4096); !text.empty();) {
        if (placesRegion(takeLine(text))) return true;
    }
    return false;
}

/// Reads an atlas line by line. A key belongs to the page or region above it. Any other line names a page if it
/// comes first or after a blank line, and otherwise a region.
class GdxAtlasReader {
public:
    GdxAtlasReader(const Files& files, const LoadOptions& options, const std::string& file)
        : files_{files}, options_{options}, file_{file} {}

    Result<ClipSet> read(std::string_view text) && {
        for (bool afterBlank = true; !text.empty() && !error_;) {
            const std::string_view line = takeLine(text);
            ++line_;
            const bool isKey = isGdxKey(line);
            if (isKey) readKey(line);
            if (!isKey && !line.empty()) readName(line, afterBlank && !startsRegion(text));
            afterBlank = line.empty();
        }
        if (error_) return *error_;
        return makeClips();
    }

private:
    struct Page {
        StatedImage image{};
        std::size_t line = 0;
    };

    struct Region {
        std::string_view name{};
        std::size_t line = 0, page = 0;
        int x = -1, y = -1, width = -1, height = -1; ///< The size is upright. -1 is not stated.
        int left = 0, bottom = 0;                    ///< What was trimmed off those sides.
        int fullWidth = 0, fullHeight = 0;           ///< Before trimming.
        int index = -1;
        bool rotated = false;
    };

    Error faultAt(std::size_t line, std::string_view cause) const {
        return fault(file_, ("line " + std::to_string(line) + ": ").append(cause));
    }

    void fail(std::string_view cause) {
        if (!error_) error_ = faultAt(line_, cause);
    }

    /// Whether the keys at the start of `text` place a region. They do if a hand has put a blank line before its name.
    static bool startsRegion(std::string_view text) {
        while (!text.empty()) {
            const std::string_view line = takeLine(text);
            if (placesRegion(line)) return true;
            if (!line.empty() && !isGdxKey(line)) break;
        }
        return false;
    }

    void readName(std::string_view name, bool startsPage) {
        if (!isUtf8(name)) return fail("the name is not UTF-8; save the file as UTF-8");
        inRegion_ = !pages_.empty() && !startsPage;
        if (inRegion_) {
            regions_.push_back({name, line_, pages_.size() - 1});
        } else {
            pages_.push_back({{std::string{name}}, line_});
        }
        if (pages_.size() > mostPages) fail(tooManyPages);
        if (regions_.size() > limits::links) fail("it holds " + moreThan(limits::links, "regions"));
    }

    void readKey(std::string_view line) {
        const std::size_t colon = line.find(':');
        key_ = trimmed(line.substr(0, colon));
        values_ = trimmed(line.substr(colon + 1));
        if (inRegion_) return readRegionKey(regions_.back());
        if (pages_.empty()) return;
        StatedImage& image = pages_.back().image;
        if (key_ == "size") readNumbers({&image.width, &image.height}, 0);
        if (placesRegion(line)) fail(shown(image.path) + " is taken for a page's image, but it has " + shown(key_));
        if (key_ == "pma" && values_ == "true") {
            sheet_.set.warnings.push_back(remark(file_, shown(image.path) +
                                                            " has premultiplied alpha, so its soft edges "
                                                            "will look dark; pack it without"));
        }
    }

    void readRegionKey(Region& region) {
        constexpr int anyOffset = -limits::imageSide;
        if (key_ == "xy") readNumbers({&region.x, &region.y}, 0);
        if (key_ == "size") readNumbers({&region.width, &region.height}, 0);
        if (key_ == "bounds") readNumbers({&region.x, &region.y, &region.width, &region.height}, 0);
        if (key_ == "offset") readNumbers({&region.left, &region.bottom}, anyOffset);
        if (key_ == "orig") readNumbers({&region.fullWidth, &region.fullHeight}, 0);
        if (key_ == "offsets")
            readNumbers({&region.left, &region.bottom, &region.fullWidth, &region.fullHeight}, anyOffset);
        if (key_ == "index") readNumbers({&region.index}, -1, INT_MAX);
        if (region.fullWidth < 0 || region.fullHeight < 0) fail("offsets: the untrimmed size is negative");
        if (key_ != "rotate") return;
        const std::string turn = lowerCase(values_);
        region.rotated = turn == "true" || turn == "90";
        if (!region.rotated && turn != "false" && turn != "0")
            fail("rotate: expected true, false, 0 or 90, found " + shown(values_) + "; pack rectangles, not polygons");
    }

    /// Reads exactly as many whole numbers as there are `targets`.
    void readNumbers(std::initializer_list<int*> targets, int least, int most = limits::imageSide) {
        std::string_view rest = values_;
        bool valid = static_cast<std::size_t>(std::count(rest.begin(), rest.end(), ',')) + 1 == targets.size();
        for (int* target : targets) {
            const std::string_view digits = trimmed(rest.substr(0, rest.find(',')));
            rest.remove_prefix(rest.find(',') + 1);
            const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), *target);
            valid = valid && error == std::errc{} && end == digits.data() + digits.size() && *target >= least &&
                    *target <= most;
        }
        if (valid) return;
        const std::string count =
            targets.size() == 1 ? "a whole number" : std::to_string(targets.size()) + " whole numbers";
        fail(std::string{key_} + ": expected " + count + " from " + std::to_string(least) + " to " +
             std::to_string(most) + ", found " + shown(values_));
    }

    /// The file counts the trim from the bottom, and turns its frames anticlockwise.
    SpriteAnimFrame frameOf(const Region& region, const std::string& texture) const {
        const bool trimStated = region.fullWidth != 0 || region.fullHeight != 0;
        const int width = trimStated ? region.fullWidth : region.width,
                  height = trimStated ? region.fullHeight : region.height;
        SpriteAnimFrame frame{
            .texture = texture,
            .rect = {region.x, region.y, region.width, region.height},
            .duration = Time::frames(1, options_.fps),
            .offset = {static_cast<float>(region.left), static_cast<float>(height - region.height - region.bottom)},
            .sourceSize = {static_cast<float>(width), static_cast<float>(height)},
            .rotated = region.rotated};
        frame.anticlockwise = region.rotated;
        frame.blank = frame.rect.empty();
        return frame;
    }

    Result<ClipSet> makeClips() {
        std::vector<std::string> textures;
        for (const Page& page : pages_) {
            const Result<TextureSource> texture =
                textureOf(page.image, files_, file_, sheet_.set.warnings, pages_.size() == 1);
            if (!texture) return faultAt(page.line, texture.error().message);
            if (std::find(textures.begin(), textures.end(), texture->name) == textures.end())
                sheet_.set.textures.push_back(*texture);
            textures.push_back(texture->name);
        }
        std::set<std::string> indexed;
        for (const Region& region : regions_) {
            if (region.index >= 0) indexed.insert(std::string{region.name});
        }
        ClipBudget budget;
        for (const Region& region : regions_) {
            if (region.x < 0 || region.width < 0)
                return faultAt(region.line, "region " + shown(region.name) +
                                                " needs bounds, or xy and size; is the file cut short?");
            if (!budget.spend(frameWeight + textures[region.page].size())) return fault(file_, tooMuchData);
            sheet_.frames.push_back(frameOf(region, textures[region.page]));
            // The packer took the index off the name, so it is put back. Among indexed namesakes, -1 comes last.
            std::string& name = sheet_.names.emplace_back(region.name);
            if (indexed.contains(name)) name += '_' + std::to_string(static_cast<unsigned>(region.index));
        }
        return clipsByName(std::move(sheet_), file_, options_);
    }

    const Files& files_;
    const LoadOptions& options_;
    const std::string& file_;
    std::vector<Page> pages_;
    std::vector<Region> regions_;
    bool inRegion_ = false;
    std::size_t line_ = 0;
    std::string_view key_, values_; ///< The two sides of the current line.
    std::optional<Error> error_;
    PackedSheet sheet_;
};

} // namespace kineo::io::detail
