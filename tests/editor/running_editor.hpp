// Drives the real program with xdotool. The editor queues its input, so a test needs no pauses: it waits only for
// the window's title and for the program's end.
#pragma once

#include "editor/fixtures.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace kineo::test {

template <class Condition> bool eventually(const Condition& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{90};
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{50});
    }
    return true;
}

/// The first line of its output.
inline std::string xdotool(const std::string& arguments) {
    // NOLINTNEXTLINE(bugprone-command-processor): the arguments are this test's own
    std::FILE* pipe = popen(("xdotool " + arguments).c_str(), "r");
    REQUIRE(pipe != nullptr);
    std::string output;
    for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe)) output += static_cast<char>(letter);
    pclose(pipe);
    return output.substr(0, output.find('\n'));
}

inline bool draftsHold(const Path& state, const std::string& word) {
    // NOLINTNEXTLINE(bugprone-command-processor): the same
    return std::system(("grep -rqs " + word + " '" + state.string() + "'").c_str()) == 0;
}

/// A place in the window, which is 1280 by 800.
struct Pixel {
    int x = 0, y = 0;

    Pixel moved(int right, int down) const { return {x + right, y + down}; }
};

class RunningEditor {
public:
    /// `state` takes the place of the user's own folder for recent files and drafts. It runs in `folder`.
    explicit RunningEditor(const Path& state, const Path& folder = ".") {
        setenv("XDG_STATE_HOME", state.c_str(), 1);
        std::string program = KINEO_EDITOR_PROGRAM;
        char* arguments[] = {program.data(), nullptr};
        const Path before = std::filesystem::current_path();
        std::filesystem::current_path(folder);
        const int failure = posix_spawn(&process_, program.c_str(), nullptr, nullptr, arguments, environ);
        std::filesystem::current_path(before);
        REQUIRE(failure == 0);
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
    void pointAt(int x, int y) const { xdotool(moveTo({x, y})); }

    void click(Pixel place, int button = 1) const { drag(place, place, button); }
    void rightClick(Pixel place) const { click(place, 3); }

    void drag(Pixel from, Pixel to, int button = 1) const {
        const std::string which = std::to_string(button);
        xdotool(moveTo(from) + " mousedown " + which + ' ' + moveTo(to) + " mouseup " + which);
    }

    /// Types into the field that has the keyboard, and leaves it.
    static void enter(const std::string& text) {
        xdotool("type " + text);
        xdotool("key Return");
    }

    bool exitsCleanly() {
        int status = 0;
        if (!eventually([&] { return waitpid(process_, &status, WNOHANG) == process_; })) return false;
        process_ = 0;
        return WIFEXITED(status) && WEXITSTATUS(status) == 0;
    }

private:
    std::string moveTo(Pixel place) const {
        return "mousemove --window " + window_ + ' ' + std::to_string(place.x) + ' ' + std::to_string(place.y);
    }

    pid_t process_ = 0;
    std::string window_;
};

} // namespace kineo::test
