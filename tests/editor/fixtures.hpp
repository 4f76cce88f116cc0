// What the editor's tests share.
#pragma once

#include "editor/documents/files.hpp"
#include "editor/documents/frame_edits.hpp"
#include "editor/documents/image.hpp"
#include "editor/documents/parameter_edits.hpp"
#include "editor/documents/state_edits.hpp"
#include "support/catch.hpp"

#include <fstream>
#include <iterator>
#include <random>

namespace kineo::test {

using namespace editor;
using editor::Path; // and not the path of a tween

/// A new folder, removed with all in it at the end of the scope.
class Scratch {
public:
    Scratch() {
        do {
            root_ = std::filesystem::temp_directory_path() / ("kineo-editor-" + std::to_string(std::random_device{}()));
        } while (!std::filesystem::create_directory(root_));
    }

    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }

    /// Makes the folders on the way.
    Path operator/(const std::string& name) const {
        const Path path = root_ / pathOf(name);
        std::filesystem::create_directories(path.parent_path());
        return path;
    }

    Path write(const std::string& name, const std::string& text) const {
        std::ofstream{*this / name, std::ios::binary} << text;
        return *this / name;
    }

    std::string read(const std::string& name) const {
        std::ifstream file{*this / name, std::ios::binary};
        return {std::istreambuf_iterator<char>{file}, {}};
    }

private:
    Path root_;
};

/// A sheet of coloured blocks, one to a cell.
struct BlockSheet {
    int columns = 4, rows = 1;
    int cellWidth = 16, cellHeight = 16;
    int margin = 0, spacing = 0;
    int inset = 2;       ///< The least room between a block and its cell's edge. Unless 0, it varies by cell.
    int emptyCells = 0;  ///< At the end.
    bool opaque = false; ///< The background is magenta.

    int width() const { return 2 * margin + columns * (cellWidth + spacing) - spacing; }
    int height() const { return 2 * margin + rows * (cellHeight + spacing) - spacing; }

    std::vector<std::uint8_t> pixels() const {
        std::vector<std::uint8_t> bytes;
        for (int y = -margin; y < height() - margin; ++y) {
            for (int x = -margin; x < width() - margin; ++x) {
                const int cell = y / (cellHeight + spacing) * columns + x / (cellWidth + spacing);
                const int room = inset == 0 ? 0 : inset + cell % 2;
                const auto within = [&](int place, int size) {
                    return place >= 0 && place % (size + spacing) >= room && place % (size + spacing) < size - room;
                };
                const bool art = within(x, cellWidth) && within(y, cellHeight) && cell < columns * rows - emptyCells &&
                                 x < width() - 2 * margin;
                const auto shade = static_cast<std::uint8_t>(art ? 40 + 10 * cell : 0);
                bytes.insert(bytes.end(), {255, shade, 255, static_cast<std::uint8_t>(art || opaque ? 255 : 0)});
            }
        }
        return bytes;
    }

    Path save(const Path& file) const {
        const Path written = Path{file} += ".png"; // SFML 3 writes no file whose extension has capitals.
        REQUIRE(imageOf(width(), height(), pixels().data()).saveToFile(written.string()));
        std::filesystem::rename(written, file);
        return file;
    }
};

/// The first document of a file that must open.
template <class AnyDocument> std::unique_ptr<AnyDocument> openAs(const Path& file) {
    Result<Opened> opened = openFile(file);
    REQUIRE(opened.error().message.empty());
    REQUIRE(dynamic_cast<AnyDocument*>(opened->documents.front().get()) != nullptr);
    return std::unique_ptr<AnyDocument>{static_cast<AnyDocument*>(opened->documents.front().release())};
}

/// Copies the platformer's cutscene with its art, and returns their new folder.
inline Path copyPlatformerArt(const Scratch& folder) {
    for (const std::string name : {"awakening.estimeline", "actors.png", "idle.esanim", "run.esanim", "king_ske.json",
                                   "king_tex.json", "king_tex.png", "props.json", "props.png"})
        std::filesystem::copy(pathOf(KINEO_EXAMPLES_DIR "/platformer/art/" + name), folder / ("art/" + name));
    return folder / "art";
}

inline std::vector<int> cellsOf(const Clip& clip) {
    std::vector<int> cells;
    cells.reserve(clip.frames.size());
    for (const Frame& frame : clip.frames) cells.push_back(frame.cell.value_or(-1));
    return cells;
}

inline void addCells(ClipDocument& document, int first, int last) {
    REQUIRE(document.edit("Add", [&](Clip& clip) { return appendFrames(clip, cellRun(first, last)); }));
}

inline Result<void> reverseAll(Clip& clip) {
    return reverseFrames(clip, allFrames(clip));
}

/// Cells 0 to 3 of a 4 by 2 grid, with an event on frame 1, a label on frame 2 and a loop from frame 2.
inline Clip sampleClip() {
    Clip clip = createAnimClip("sheet.png", 16, 16, 64, 32);
    clip.frames = cellRun(0, 3);
    clip.events = {{1, "step"}};
    clip.labels = {{"peak", 2}};
    clip.loopStart = 2;
    return clip;
}

/// Every kind of reference to a state and to a parameter. The name "idle" is used at two levels.
inline Controller sampleController() {
    const AnimatorCondition fast{"speed", AnimatorOp::Gt, 1}, jump{"jump", AnimatorOp::Trigger};
    const AnimatorSubMachine ground{"idle",
                                    {{.name = "idle", .motion = AnimatorClip{"idle"}, .transitions = {{"run", {fast}}}},
                                     {.name = "run", .motion = AnimatorBlend1D{"speed", {{0, "walk"}, {4, "run"}}}}},
                                    {{"idle", {{"speed", AnimatorOp::Lt, 0.5f}}}}};
    return {
        .parameters = {{"speed"}, {"jump", AnimatorParamType::Trigger}, {"hurt", AnimatorParamType::Bool}},
        .initialState = "ground",
        .states = {{.name = "ground", .motion = ground, .transitions = {{"air", {jump}}}},
                   {.name = "air", .motion = AnimatorClip{"air"}, .loop = false, .transitions = {{"ground", {}, true}}},
                   {.name = "idle", .motion = AnimatorDirectionalBlend{"speed", "speed", {{{1, 0}, "idle"}}}}},
        .anyStateTransitions = {{"idle", {{"hurt", AnimatorOp::True}}}}};
}

} // namespace kineo::test
