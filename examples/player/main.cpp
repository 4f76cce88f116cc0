// kineo-player FILE plays a sheet, a folder of PNGs, or an .aseprite, .esanim or .esanimator file, and reloads it
// whenever it is saved.
#include "common/window.hpp"

#include <kineo/aseprite.hpp>
#include <kineo/io.hpp>
#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

using namespace kineo;
using example::Key;

namespace {

constexpr float width = 480, height = 270, windowZoom = 2, lineHeight = 10;
const sf::Color dim{160, 152, 190}, bright{255, 214, 102}, alarm{255, 120, 120};
const io::LoadOptions options{.aseprite = aseprite::parseClips};

/// The clips of any file. Only an .esanimator has a name and a controller.
Result<io::Character> read(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (extension == ".esanimator") return io::loadCharacter(path, options);
    Result<io::ClipSet> set = io::loadClips(path, options);
    if (!set) return set.error();
    return io::Character{.clips = std::move(set->clips), .warnings = std::move(set->warnings)};
}

/// The next value up or down a ladder that spans the usual ranges of a parameter.
float stepped(float value, int direction) {
    constexpr std::array rungs{0.f,  0.1f, 0.25f, 0.5f,  0.75f, 1.f,   2.f,   5.f,
                               10.f, 25.f, 50.f,  100.f, 200.f, 500.f, 1000.f};
    const auto sign = static_cast<float>(direction);
    float next = std::max(rungs.back(), value * sign);
    for (const float rung : rungs) {
        for (const float candidate : {rung, -rung}) next = candidate > value * sign ? std::min(next, candidate) : next;
    }
    return next == 0 ? 0 : next * sign;
}

std::string numberText(float number) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%g", static_cast<double>(number));
    return digits.data();
}

class Player {
public:
    explicit Player(std::filesystem::path path) : path_{std::move(path)} {
        registry_.emplace<Transform>(hero_);
        registry_.emplace<Sprite>(hero_);
        registry_.emplace<SpriteAnimator>(hero_);
    }

    Result<void> open(io::Character contents) {
        if (Result<void> watched = watcher_.watch(path_, options); !watched) return watched;
        anim_.onError([this](const Error& error) { tell(error.message); });
        anim_.sprites.onEventGlobal([this](const SpriteAnimEvent& event, Entity) { lastEvent_ = event.name; });
        adopt(std::move(contents));
        return {};
    }

    void frame(example::Window& window, float dt) {
        if (sincePoll_ += dt; sincePoll_ > 0.25f) poll();
        steer(window);
        if (!paused_) anim_.update(dt);
        renderer_.draw(registry_, window);
        if (showBoxes_) drawBoxes(window);
        drawPanel(window);
    }

private:
    bool hasController() const { return !contents_.name.empty(); }
    SpriteAnimator& animator() { return registry_.get<SpriteAnimator>(hero_); }

    /// What the up and down keys choose from: the parameters of a controller, or else the clips.
    int rowCount() const {
        return static_cast<int>(hasController() ? contents_.controller.parameters.size() : contents_.clips.size());
    }

    void tell(const std::string& problem) {
        std::fprintf(stderr, "kineo-player: %s\n", problem.c_str());
        notice_ = problem;
    }

    /// The watcher replaces what plays. The file is read once more for the panel's lists.
    void poll() {
        sincePoll_ = 0;
        for (const io::Reload& reload : watcher_.poll()) {
            if (reload.error) continue;
            if (Result<io::Character> contents = read(path_)) adopt(*std::move(contents));
        }
    }

    void adopt(io::Character contents) {
        contents_ = std::move(contents);
        notice_.clear();
        for (const std::string& warning : contents_.warnings) tell(warning);
        for (int row = 0; row < rowCount() && !hasController(); ++row) {
            if (Name{contents_.clips[static_cast<std::size_t>(row)].name} == animator().clip) row_ = row;
        }
        row_ = std::clamp(row_, 0, std::max(rowCount() - 1, 0));
        if (hasController()) {
            addStandIns();
            if (!registry_.has<Animator>(hero_)) registry_.emplace<Animator>(hero_).controller = contents_.name;
        } else {
            playRow();
        }
        fitToWindow();
    }

    /// A clip that only the game's code registers would hold the controller for ever, so a still takes its place.
    void addStandIns() {
        SpriteAnimFrame still = contents_.clips.empty() ? SpriteAnimFrame{} : contents_.clips[0].frames[0];
        still.duration = 0.5;
        for (const std::string& clip : clipsOf(contents_.controller)) {
            if (anim_.sprites.getClip(clip) == nullptr) anim_.sprites.registerClip({.name = clip, .frames = {still}});
        }
    }

    /// Centres all the frames of all the clips, at a whole zoom if they fit.
    void fitToWindow() {
        Vec2 low{}, high{};
        for (const SpriteAnimClip& clip : contents_.clips) {
            for (const SpriteAnimFrame& each : clip.frames) {
                const sf::Texture* texture = textures_.find(each.texture);
                const Sprite sprite{.rect = each.rect,
                                    .offset = each.offset,
                                    .sourceSize = each.sourceSize,
                                    .pivot = each.pivot.value_or(Sprite{}.pivot)};
                for (const Vec2 corner :
                     quadOf(sprite, {}, texture ? sfml::fromSfml(texture->getSize()) : Vec2{}).corners) {
                    low = {std::min(low.x, -std::abs(corner.x)), std::min(low.y, corner.y)};
                    high = {-low.x, std::max(high.y, corner.y)};
                }
            }
        }
        const float room =
            windowZoom * std::min(290 / std::max(high.x - low.x, 1.f), 190 / std::max(high.y - low.y, 1.f));
        const float scale = (room >= 1 ? std::min(std::floor(room), 16.f) : room) / windowZoom;
        registry_.get<Transform>(hero_) = {{320, 128 - (low.y + high.y) / 2 * scale, 0}, {scale, scale}};
    }

    void playRow() {
        if (rowCount() > 0) anim_.sprites.play(hero_, contents_.clips[static_cast<std::size_t>(row_)].name);
    }

    void steer(const example::Window& window) {
        const int down = window.pressed(Key::Down) - window.pressed(Key::Up);
        const int right = window.pressed(Key::Right) - window.pressed(Key::Left);
        if (rowCount() > 0) row_ = (row_ + down + rowCount()) % rowCount();
        if (window.pressed(Key::Space)) paused_ = !paused_;
        if (window.pressed(Key::B)) showBoxes_ = !showBoxes_;
        if (window.pressed(Key::F)) registry_.get<Sprite>(hero_).flipX ^= true;
        if (hasController()) {
            if (right != 0 && rowCount() > 0)
                change(contents_.controller.parameters[static_cast<std::size_t>(row_)], right);
            if (window.pressed(Key::R)) anim_.animators.setState(hero_, contents_.controller.initialState);
        } else if (const SpriteAnimClip* clip = anim_.sprites.getClip(animator().clip)) {
            const auto frames = static_cast<int>(clip->frames.size());
            if (right != 0) anim_.sprites.gotoFrame(hero_, (animator().currentFrame + right + frames) % frames);
            if (down != 0) playRow();
            if (window.pressed(Key::R)) anim_.sprites.restart(hero_);
            paused_ = paused_ || right != 0;
        }
    }

    void change(const AnimatorParam& parameter, int direction) {
        AnimatorSystem& animators = anim_.animators;
        const Name name = parameter.name;
        switch (parameter.type) {
        case AnimatorParamType::Float:
            return animators.setFloat(hero_, name, stepped(animators.getFloat(hero_, name), direction));
        case AnimatorParamType::Bool: return animators.setBool(hero_, name, !animators.getBool(hero_, name));
        case AnimatorParamType::Trigger: return animators.setTrigger(hero_, name);
        }
    }

    std::string rowText(std::size_t row) const {
        if (!hasController()) return contents_.clips[row].name;
        const AnimatorParam& parameter = contents_.controller.parameters[row];
        if (parameter.type == AnimatorParamType::Trigger) return parameter.name + " (trigger)";
        if (parameter.type == AnimatorParamType::Bool)
            return parameter.name + (anim_.animators.getBool(hero_, parameter.name) ? " = true" : " = false");
        return parameter.name + " = " + numberText(anim_.animators.getFloat(hero_, parameter.name));
    }

    void drawBoxes(example::Window& window) {
        anim_.sprites.eachBox(hero_, [&](const std::string& name, FloatRect box) {
            window.fill({box.left, box.top}, {box.width, box.height}, {102, 204, 255, 60});
            window.text(name, {box.left + 1, box.top + 1}, {.size = 0.5f});
        });
        const Vec3 pivot = registry_.get<Transform>(hero_).position;
        window.fill({pivot.x - 3, pivot.y - 0.5f}, {6, 1}, bright);
        window.fill({pivot.x - 0.5f, pivot.y - 3}, {1, 6}, bright);
    }

    void drawPanel(example::Window& window) {
        constexpr int visibleRows = 19;
        window.text(hasController() ? "Parameters" : "Clips", {8, 8}, {.color = dim});
        const int first = std::clamp(row_ - visibleRows / 2, 0, std::max(rowCount() - visibleRows, 0));
        for (int row = first; row < std::min(first + visibleRows, rowCount()); ++row) {
            window.text((row == row_ ? "> " : "  ") + rowText(static_cast<std::size_t>(row)),
                        {8, 22 + static_cast<float>(row - first) * lineHeight},
                        {.color = row == row_ ? bright : sf::Color::White});
        }

        std::string status = hasController() ? anim_.animators.currentState(hero_) + "   " : "";
        if (const SpriteAnimClip* clip = anim_.sprites.getClip(animator().clip)) {
            status += clip->name + "   " + std::to_string(animator().currentFrame + 1) + '/' +
                      std::to_string(clip->frames.size());
        }
        window.text(status + (paused_ ? "   paused" : ""), {width - 8, 8}, {.align = 1});
        if (!lastEvent_.empty())
            window.text("last event: " + lastEvent_, {width - 8, 8 + lineHeight}, {.color = dim, .align = 1});
        constexpr std::size_t longestNotice = 190;
        window.text(notice_.substr(notice_.size() - std::min(notice_.size(), longestNotice)), {8, height - 28},
                    {.color = alarm, .size = 0.5f});
        window.caption(std::string{hasController() ? "Up/Down: parameter   Left/Right: change"
                                                   : "Up/Down: clip   Left/Right: frame"} +
                       "   Space: pause   R: restart   F: flip   B: boxes");
    }

    std::filesystem::path path_;
    Registry registry_;
    Systems anim_{registry_};
    sfml::Textures textures_;
    sfml::Renderer renderer_{textures_};
    io::Watcher watcher_{anim_, textures_};
    Entity hero_ = registry_.create();
    io::Character contents_;
    int row_ = 0;
    float sincePoll_ = 0;
    bool paused_ = false, showBoxes_ = false;
    std::string notice_, lastEvent_;
};

int fail(const Error& error) {
    std::fprintf(stderr, "kineo-player: %s\n", error.message.c_str());
    return EXIT_FAILURE;
}

} // namespace

int main(int count, char** arguments) {
    if (count != 2 || arguments[1][0] == '-')
        return fail({"give it one JSON sheet, folder of PNGs, or .aseprite, .esanim or .esanimator file"});
    Result<io::Character> contents = read(arguments[1]); // before any window, so a bad file needs no display
    if (!contents) return fail(contents.error());

    example::Window window{arguments[1], static_cast<unsigned>(width), static_cast<unsigned>(height),
                           static_cast<unsigned>(windowZoom)};
    Player player{arguments[1]};
    if (const Result<void> opened = player.open(*std::move(contents)); !opened) return fail(opened.error());
    return window.run([&](float dt) { player.frame(window, dt); });
}
