// Drives the real program with xdotool. The editor queues its input, so the test needs no pauses: it waits only for
// the window's title and for the program's end.
#include "editor/fixtures.hpp"

#include <kineo/io/clips.hpp>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace kineo::test {
namespace {

template <class Condition> bool eventually(const Condition& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{90};
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{50});
    }
    return true;
}

/// The first line of its output.
std::string xdotool(const std::string& arguments) {
    // NOLINTNEXTLINE(bugprone-command-processor): the arguments are this test's own
    std::FILE* pipe = popen(("xdotool " + arguments).c_str(), "r");
    REQUIRE(pipe != nullptr);
    std::string output;
    for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe)) output += static_cast<char>(letter);
    pclose(pipe);
    return output.substr(0, output.find('\n'));
}

bool draftsHold(const Path& state, const std::string& word) {
    // NOLINTNEXTLINE(bugprone-command-processor): the same
    return std::system(("grep -rqs " + word + " '" + state.string() + "'").c_str()) == 0;
}

class RunningEditor {
public:
    /// `state` takes the place of the user's own folder for recent files and drafts.
    explicit RunningEditor(const Path& state) {
        setenv("XDG_STATE_HOME", state.c_str(), 1);
        std::string program = KINEO_EDITOR_PROGRAM;
        char* arguments[] = {program.data(), nullptr};
        REQUIRE(posix_spawn(&process_, program.c_str(), nullptr, nullptr, arguments, environ) == 0);
    }

    RunningEditor(const RunningEditor&) = delete;
    RunningEditor& operator=(const RunningEditor&) = delete;

    ~RunningEditor() {
        if (process_ == 0) return;
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }

    bool appears() {
        const std::string search = "search --onlyvisible --name 'Kineo editor$'";
        if (!eventually([&] { return !(window_ = xdotool(search)).empty(); })) return false;
        xdotool("windowmove " + window_ + " 0 0"); // SFML may put it partly off the screen.
        return true;
    }

    bool shows(const std::string& name) const {
        return eventually([&] { return xdotool("getwindowname " + window_) == name + " - Kineo editor"; });
    }

    /// With no window manager, the keys go to the window under the pointer.
    void pointAt(int x, int y) const {
        xdotool("mousemove --window " + window_ + ' ' + std::to_string(x) + ' ' + std::to_string(y));
    }

    bool exitsCleanly() {
        int status = 0;
        if (!eventually([&] { return waitpid(process_, &status, WNOHANG) == process_; })) return false;
        process_ = 0;
        return WIFEXITED(status) && WEXITSTATUS(status) == 0;
    }

private:
    pid_t process_ = 0;
    std::string window_;
};

TEST_CASE("a clip is made from a PNG with the mouse and the keys", "[display]") {
    const Scratch folder;
    const Path sheet = BlockSheet{}.save(folder / "sheet.png"), broken = folder.write("broken.esanim", "{");
    const auto open = [](const Path& file) {
        xdotool("key ctrl+o type '" + file.string() + "'");
        xdotool("key Return");
    };
    std::optional<RunningEditor> running{folder / "state"};
    RunningEditor& editor = *running;
    REQUIRE(editor.appears());
    editor.pointAt(360, 330);
    open(sheet);
    REQUIRE(editor.shows("sheet.png"));

    // The four cells fill the view, each about 200 pixels wide. This is from the second to the last.
    xdotool("mousedown 1");
    editor.pointAt(780, 330);
    xdotool("mouseup 1");
    REQUIRE(editor.shows("*sheet.png"));

    // The last frame is deleted and brought back, which leaves the one before selected. That gets an event.
    xdotool("key Delete ctrl+z e type footstep");
    xdotool("key Return");

    // Neither a kill, nor a broken file, nor a quit that is called off loses the work.
    REQUIRE(eventually([&] { return draftsHold(folder / "state", "footstep"); }));
    running.emplace(folder / "state");
    REQUIRE((editor.appears() && editor.shows("*sheet.png")));
    editor.pointAt(360, 330);
    open(broken.filename()); // The dialog starts in the last folder.
    xdotool("key Return ctrl+q Escape ctrl+s type walk");
    xdotool("key Return");
    REQUIRE(editor.shows("walk.esanim"));
    xdotool("key ctrl+q");
    CHECK(editor.exitsCleanly());
    CHECK_FALSE(draftsHold(folder / "state", "footstep"));

    const Result<io::ClipSet> saved = io::loadClips(folder / "walk.esanim");
    REQUIRE(saved.error().message.empty());
    const SpriteAnimClip& clip = saved->clips.at(0);
    REQUIRE(clip.frames.size() == 3);
    for (int frame = 0; frame < 3; ++frame) CHECK(at(clip.frames, frame).rect == IntRect{16 * (frame + 1), 0, 16, 16});
    REQUIRE(clip.events.size() == 1);
    CHECK(clip.events[0].name == "footstep");
    CHECK(clip.events[0].frame == 1);
    CHECK(pathOf(saved->textures.at(0).path) == sheet);
}

} // namespace
} // namespace kineo::test
