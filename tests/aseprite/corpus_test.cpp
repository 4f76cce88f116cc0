// Real files, against the pictures that Aseprite itself made of them.
#include "builder.hpp"

#include "support/shared.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace kineo::test {
namespace {

/// What a PNG's filter predicts from the bytes to the left, above, and above left.
int predicted(int filter, int left, int above, int corner) {
    const int guess = left + above - corner;
    const auto nearer = [&](int a, int b) { return std::abs(guess - a) < std::abs(guess - b); };
    const int paeth = std::min({left, above, corner}, nearer);
    return std::array{0, left, above, (left + above) / 2, paeth}.at(static_cast<std::size_t>(filter));
}

/// A PNG of 8 bits a channel that is not interlaced.
TextureSource decodePng(const std::filesystem::path& path) {
    const std::string file = bytesOf(path);
    const auto byteOf = [](const std::string& bytes, std::size_t at) {
        return static_cast<std::uint8_t>(bytes.at(at));
    };
    const auto number = [&](std::size_t at) {
        return byteOf(file, at) << 24 | byteOf(file, at + 1) << 16 | byteOf(file, at + 2) << 8 | byteOf(file, at + 3);
    };
    std::map<std::string, std::string> parts;
    for (std::size_t at = 8, size = 0; at < file.size(); at += size + 12) {
        size = static_cast<std::size_t>(number(at));
        parts[file.substr(at + 4, 4)] += file.substr(at + 8, size);
    }
    TextureSource image{.width = number(16), .height = number(20)};
    const std::size_t type = byteOf(file, 25), channels = std::array{1U, 0U, 3U, 1U, 2U, 0U, 4U}.at(type);
    const std::size_t stride = static_cast<std::size_t>(image.width) * channels + 1;
    REQUIRE((file[24] == 8 && file[28] == 0));
    std::string rows(stride * static_cast<std::size_t>(image.height), '\0');
    auto size = static_cast<uLongf>(rows.size());
    REQUIRE(uncompress(reinterpret_cast<Bytef*>(rows.data()), &size,
                       reinterpret_cast<const Bytef*>(parts["IDAT"].data()),
                       static_cast<uLong>(parts["IDAT"].size())) == Z_OK);
    parts["tRNS"].resize(256, '\xff');
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const std::size_t column = at % stride;
        if (column == 0) continue;
        const auto back = [&](bool exists, std::size_t distance) { return exists ? byteOf(rows, at - distance) : 0; };
        const bool left = column > channels, above = at > stride;
        rows[at] = static_cast<char>(rows[at] + predicted(rows[at - column], back(left, channels), back(above, stride),
                                                          back(left && above, stride + channels)));
        if (column % channels != 0) continue;
        const std::string pixel = rows.substr(at + 1 - channels, channels);
        std::string color = channels >= 3 ? pixel : std::string(2, pixel[0]) + pixel;
        if (type == 3) color = parts["PLTE"].substr(3U * byteOf(pixel, 0), 3) + parts["tRNS"][byteOf(pixel, 0)];
        color.resize(4, '\xff');
        image.pixels.insert(image.pixels.end(), color.begin(), color.end());
    }
    return image;
}

/// The values that follow each `"key":` in JSON that has no escapes.
std::vector<std::string> valuesOf(const std::string& json, const std::string& key) {
    std::vector<std::string> values;
    const std::string marker = '"' + key + "\":";
    for (std::size_t at = json.find(marker); at != std::string::npos; at = json.find(marker, at)) {
        at = json.find_first_not_of(" \"", at + marker.size());
        values.push_back(json.substr(at, json.find_first_of("\",}", at) - at));
    }
    return values;
}

/// The reference for one frame: a PNG beside the file, or a cell of the sheet that was exported from it.
Pixels referenceFor(std::filesystem::path file, const std::string& index) {
    const std::filesystem::path exported = file.parent_path() / "../aseprite-json" / file.stem();
    if (std::filesystem::exists(file.replace_extension(index + ".png"))) {
        const TextureSource image = decodePng(file);
        const Vec2 size{static_cast<float>(image.width), static_cast<float>(image.height)};
        return pictureOf({image}, {.rect = {0, 0, image.width, image.height}, .sourceSize = size});
    }
    const std::string json = bytesOf(exported.string() + ".json");
    const auto nth = [&](const char* key, std::size_t perFrame, std::size_t which) {
        return std::stoi(valuesOf(json, key).at(std::stoul(index) * perFrame + which));
    };
    return pictureOf({decodePng(exported.string() + ".png")},
                     {.rect = {nth("x", 2, 0), nth("y", 2, 0), nth("w", 3, 0), nth("h", 3, 0)},
                      .offset = {static_cast<float>(nth("x", 2, 1)), static_cast<float>(nth("y", 2, 1))},
                      .sourceSize = {static_cast<float>(nth("w", 3, 2)), static_cast<float>(nth("h", 3, 2))}});
}

void checkFile(const std::filesystem::path& file) {
    const Result<io::ClipSet> set = aseprite::loadClips(file);
    CAPTURE(file, set.error().message);
    REQUIRE(set);
    const std::string expected = bytesOf(std::filesystem::path{file}.replace_extension("expected.json"));
    const std::vector<std::string> indices = valuesOf(expected, "index"), durations = valuesOf(expected, "ms");
    std::vector<std::string> names, loops;
    std::size_t step = 0;
    for (const SpriteAnimClip& clip : set->clips) {
        names.push_back(clip.name);
        loops.emplace_back(clip.loop ? "true" : "false");
        for (const SpriteAnimFrame& frame : clip.frames) {
            CAPTURE(clip.name, indices.at(step));
            CHECK(frame.duration == Time::frames(std::stoi(durations.at(step)), 1000));
            CHECK((pictureOf(set->textures, frame) == referenceFor(file, indices[step++])));
        }
    }
    CHECK(step == indices.size());
    CHECK(names == valuesOf(expected, "name"));
    CHECK(loops == valuesOf(expected, "loop"));
}

TEST_CASE("real files give their expected clips, and every frame matches Aseprite's picture exactly") {
    const auto folder = sharedPath("corpus/aseprite");
    if (!folder) return;
    int files = 0;
    for (const auto& entry : std::filesystem::directory_iterator{*folder}) {
        if (entry.path().extension() != ".aseprite") continue;
        checkFile(entry.path());
        ++files;
    }
    CHECK(files >= 30);
}

} // namespace
} // namespace kineo::test
