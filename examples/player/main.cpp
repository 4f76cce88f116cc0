// kineo-player FILE plays a sheet, a rig, a folder of PNGs, or an .aseprite, .esanim or .esanimator file, and reloads
// it whenever it is saved.
#include "player/clip_show.hpp"
#include "player/rig_show.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

using namespace player;

namespace {

constexpr float margin = 8, lineHeight = 10;

/// Breaks a text into lines that fit the window, at spaces where it can.
std::vector<std::string_view> wrapped(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::size_t length = 1;
        while (length < text.size() &&
               example::textWidth(text.substr(0, length + 1)) <= static_cast<int>(width - 2 * margin))
            ++length;
        const std::size_t space = text.rfind(' ', length - 1);
        if (length < text.size() && space != std::string_view::npos) length = space + 1;
        lines.push_back(text.substr(0, length));
        text.remove_prefix(length);
    }
    return lines;
}

class Player {
public:
    /// `show` has read the file.
    Player(std::filesystem::path path, Show& show) : path_{std::move(path)}, show_{show} {}

    Result<void> open(const std::vector<std::string>& warnings) {
        if (Result<void> watched = watcher_.watch(path_, options); !watched) return watched;
        stage_.anim.onError([this](const Error& error) { tell(error.message); });
        start(warnings);
        return {};
    }

    void frame(example::Window& window, float dt) {
        if (sincePoll_ += dt; sincePoll_ > 0.25f) poll();
        steer(window);
        if (!stage_.paused) stage_.anim.update(dt);
        renderer_.draw(stage_.registry, window);
        if (showMarks_) drawMarks(window);
        drawPanel(window);
        drawNotice(window);
    }

private:
    void tell(const std::string& problem) {
        std::fprintf(stderr, "kineo-player: %s\n", problem.c_str());
        notice_ = problem;
    }

    void start(const std::vector<std::string>& warnings) {
        notice_.clear();
        for (const std::string& warning : warnings) tell(warning);
        show_.start(stage_);
    }

    /// The watcher replaces what plays. The file is read once more for the panel's lists.
    void poll() {
        sincePoll_ = 0;
        for (const io::Reload& reload : watcher_.poll()) {
            if (reload.error) continue;
            if (const auto warnings = show_.read(path_)) start(*warnings);
        }
    }

    void steer(const example::Window& window) {
        if (const std::size_t count = show_.rows(stage_).size(); count > 0) {
            if (window.pressed(Key::Down)) show_.row = (show_.row + 1) % count;
            if (window.pressed(Key::Up)) show_.row = (show_.row + count - 1) % count;
        }
        if (window.pressed(Key::Space)) stage_.paused = !stage_.paused;
        if (window.pressed(Key::B)) showMarks_ = !showMarks_;
        if (window.pressed(Key::F)) stage_.registry.get<Sprite>(stage_.hero).flipX ^= true;
        show_.steer(stage_, window);
    }

    void drawMarks(example::Window& window) {
        show_.drawMarks(stage_, window);
        const Vec3 pivot = stage_.registry.get<Transform>(stage_.hero).position;
        window.fill({pivot.x - 3, pivot.y - 0.5f}, {6, 1}, bright);
        window.fill({pivot.x - 0.5f, pivot.y - 3}, {1, 6}, bright);
    }

    void drawPanel(example::Window& window) {
        constexpr std::size_t visibleRows = 19;
        window.text(show_.heading(), {margin, margin}, {.color = dim});
        const std::vector<std::string> rows = show_.rows(stage_);
        const std::size_t end = std::min(std::max(show_.row + visibleRows / 2 + 1, visibleRows), rows.size());
        const std::size_t first = end - std::min(end, visibleRows);
        for (std::size_t row = first; row < end; ++row) {
            window.text((row == show_.row ? "> " : "  ") + rows[row],
                        {margin, 22 + static_cast<float>(row - first) * lineHeight},
                        {.color = row == show_.row ? bright : sf::Color::White});
        }
        window.text(show_.status(stage_) + (stage_.paused ? "   paused" : ""), {width - margin, margin}, {.align = 1});
        if (!stage_.lastEvent.empty()) {
            window.text("last event: " + stage_.lastEvent, {width - margin, margin + lineHeight},
                        {.color = dim, .align = 1});
        }
        window.caption(show_.keys() + "   Space: pause   R: restart   F: flip");
    }

    /// A long message keeps its end, which has the cause. The terminal has all of it.
    void drawNotice(example::Window& window) const {
        constexpr std::size_t longest = 400;
        const auto lines =
            wrapped(std::string_view{notice_}.substr(notice_.size() - std::min(notice_.size(), longest)));
        if (lines.empty()) return;
        const float tall = static_cast<float>(lines.size()) * lineHeight;
        float y = height - 22 - tall;
        window.fill({0, y - 4}, {width, tall + 6}, {70, 20, 36, 230});
        for (const std::string_view line : lines) window.text(line, {margin, std::exchange(y, y + lineHeight)});
    }

    std::filesystem::path path_;
    Show& show_;
    Stage stage_;
    sfml::Renderer renderer_{stage_.textures};
    io::Watcher watcher_{stage_.anim, stage_.textures};
    float sincePoll_ = 0;
    bool showMarks_ = false;
    std::string notice_;
};

int fail(const Error& error) {
    std::fprintf(stderr, "kineo-player: %s\n", error.message.c_str());
    return EXIT_FAILURE;
}

} // namespace

int main(int count, char** arguments) {
    if (count != 2 || arguments[1][0] == '-')
        return fail(
            {"give it one JSON sheet, DragonBones rig, folder of PNGs, or .aseprite, .esanim or .esanimator file"});
    const std::filesystem::path path = arguments[1];
    ClipShow clips;
    RigShow rigs;
    Show& show = io::holdsRigs(path) ? static_cast<Show&>(rigs) : clips;
    const auto warnings = show.read(path); // before any window, so a bad file needs no display
    if (!warnings) return fail(warnings.error());

    example::Window window{arguments[1], static_cast<unsigned>(width), static_cast<unsigned>(height),
                           static_cast<unsigned>(windowZoom)};
    Player viewer{path, show};
    if (const Result<void> opened = viewer.open(*warnings); !opened) return fail(opened.error());
    return window.run([&](float dt) { viewer.frame(window, dt); });
}
