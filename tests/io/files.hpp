// Files for the tests of the readers, on the disk and in memory.
#pragma once

#include "support/catch.hpp"

#include <kineo/io.hpp>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <map>
#include <memory>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace kineo::test::files {

using Contents = std::map<std::string, std::string>;
using Names = std::vector<std::string>;
using Numbers = std::vector<int>;

inline std::string bytesOf(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream{path, std::ios::binary}.rdbuf();
    return bytes.str();
}

inline std::string sample(const std::string& name) {
    return bytesOf(KINEO_TESTS_DIR "/io/samples/" + name);
}

/// The chunks of a PNG, with no picture in them.
inline std::string png(unsigned width, unsigned height) {
    const auto number = [](unsigned value) {
        return std::string{static_cast<char>(value >> 24), static_cast<char>(value >> 16),
                           static_cast<char>(value >> 8), static_cast<char>(value)};
    };
    const auto chunk = [&](const char* type, const std::string& data) {
        return number(static_cast<unsigned>(data.size())) + type + data + number(0);
    };
    return "\x89PNG\r\n\x1a\n" + chunk("IHDR", number(width) + number(height) + "12345") + chunk("IDAT", "IEND") +
           chunk("IEND", "");
}

inline io::LoadOptions inArchive(const Contents& contents, io::LoadOptions options = {}) {
    io::Archive archive{.read = [contents](const std::string& path) { return Result<std::string>{contents.at(path)}; }};
    for (const auto& entry : contents) archive.paths.insert(entry.first);
    options.archive = std::make_shared<io::Archive>(std::move(archive));
    return options;
}

inline Result<io::ClipSet> clipsIn(const std::string& bytes, const char* path = "art/hero.json",
                                   const io::LoadOptions& options = {}) {
    return io::parseClips(bytes, path, inArchive({}, options));
}

/// A folder that is removed at the end of the test.
class Scratch {
public:
    explicit Scratch(const Contents& contents = {}) {
        const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
        root_ = std::filesystem::temp_directory_path() / ("kineo-test-" + std::to_string(now)) / "a" / "project";
        std::filesystem::create_directories(root_);
        for (const auto& [name, bytes] : contents) write(name, bytes);
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(root_.parent_path().parent_path(), ignored);
    }

    std::filesystem::path operator/(const std::string& name) const {
        return root_ / std::u8string{name.begin(), name.end()};
    }
    std::string text(const std::string& name) const { return io::detail::pathText(*this / name); }

    void write(const std::string& name, const std::string& bytes) const {
        std::filesystem::create_directories((*this / name).parent_path());
        std::ofstream{*this / name, std::ios::binary} << bytes;
    }

private:
    std::filesystem::path root_;
};

template <class Value> Value loaded(Result<Value> result) {
    INFO(result.error().message);
    REQUIRE(result);
    return std::move(*result);
}

inline void checkHolds(const std::string& text, const std::string& part) {
    INFO(text << "\nshould hold: " << part);
    CHECK(text.find(part) != std::string::npos);
}

inline std::string replaced(std::string text, const std::string& old, const std::string& with) {
    const std::size_t at = text.find(old);
    INFO(old);
    REQUIRE(at != std::string::npos);
    return text.replace(at, old.size(), with);
}

inline std::string repeated(const std::string& text, int count, const char* between = "") {
    std::string all;
    for (int i = 0; i < count; ++i) all.append(i == 0 ? "" : between).append(text);
    return all;
}

template <class Named> Names namesOf(const std::vector<Named>& all) {
    Names names;
    for (const Named& each : all) names.push_back(each.name);
    return names;
}

/// The left edge of each frame, by which the tests' sheets number them.
inline Numbers leftsOf(const SpriteAnimClip& clip) {
    Numbers lefts;
    for (const SpriteAnimFrame& frame : clip.frames) lefts.push_back(frame.rect.left);
    return lefts;
}

/// A hash of frames, of which the n-th has its left edge at n. With a duration it is Aseprite's.
inline std::string sheetOf(const Names& frames, const std::string& meta = "", const char* more = R"(,"duration":100)") {
    std::string json;
    for (std::size_t index = 0; index < frames.size(); ++index) {
        json += (index == 0 ? "\"" : ",\"") + frames[index] + R"(":{"frame":{"x":)" + std::to_string(index % 16'000) +
                R"(,"y":0,"w":1,"h":1})" + more + '}';
    }
    return R"({"frames":{)" + json + R"(},"meta":{)" + meta + "}}";
}

/// A change to a good file, and the start of the error that it must give.
struct Breakage {
    std::string old, with, message;
};

inline void checkBreakages(const std::string& good, const char* file, const std::vector<Breakage>& breakages,
                           const io::LoadOptions& options = {}) {
    for (const auto& [old, with, message] : breakages)
        checkHolds(clipsIn(replaced(good, old, with), file, options).error().message, file + (": " + message));
}

/// Damages a file in many seeded ways. Each result must be valid clips, or an error of one line that names the file.
inline void checkSurvivesDamage(const std::string& good, const char* file, const io::LoadOptions& options = {}) {
    const Names awkward{"", "0", "-1", "9", "16384", "2147483647", "1e99", ".5", "\n", "\n\n", ":", ",", "\"", "\xff"};
    std::minstd_rand random{7};
    int loads = 0, faults = 0;
    for (int round = 0; round < 400; ++round) {
        std::string bytes = good;
        for (int change = 0; change <= round % 3; ++change) {
            const std::size_t at = random() % bytes.size(), length = random() % 3;
            bytes.replace(at, length, awkward[random() % awkward.size()]);
        }
        const Result<io::ClipSet> set = clipsIn(bytes, file, options);
        const std::string& message = set.error().message;
        if (!set) faults += message.starts_with(file) && message.find('\n') == std::string::npos ? 0 : 1;
        if (!set) continue;
        ++loads;
        for (const SpriteAnimClip& clip : set->clips) faults += validateClip(clip) ? 0 : 1;
    }
    CHECK(faults == 0);
    CHECK((loads > 0 && loads < 400));
}

/// An .esanim file of so many cells.
inline std::string cellsOf(int count, const std::string& texture = "sheet.png") {
    return R"({"sheet":{"texture":")" + texture + R"(","pageWidth":64,"pageHeight":32},"frames":[)" +
           repeated(R"({"cell":1})", count, ",") + "]}";
}

/// An .esanimator file with one state for each clip.
inline std::string controllerOf(const Names& clips) {
    std::string states;
    for (std::size_t index = 0; index < clips.size(); ++index)
        states += (index == 0 ? R"({"name":"s)" : R"(,{"name":"s)") + std::to_string(index) + R"(","clip":")" +
                  clips[index] + "\"}";
    return R"({"initialState":"s0","states":[)" + states + "]}";
}

} // namespace kineo::test::files
