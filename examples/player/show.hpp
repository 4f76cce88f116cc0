// What the player's window asks of the kind of file that it plays.
#pragma once

#include "common/window.hpp"

#include <kineo/aseprite.hpp>
#include <kineo/io.hpp>
#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>
#include <kineo/skeleton.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

namespace player {

using namespace kineo;
using example::Key;

inline constexpr float width = 480, height = 270, windowZoom = 2;
inline const sf::Color dim{160, 152, 190}, bright{255, 214, 102};
inline const io::LoadOptions options{.aseprite = aseprite::parseClips};

inline std::string numberText(double number) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%g", number);
    return digits.data();
}

/// Grows to hold points about the origin, and their mirror images, since the hero can be flipped.
struct Extent {
    float side = 0, top = 0, bottom = 0;

    void add(Vec2 point) {
        side = std::max(side, std::abs(point.x));
        top = std::min(top, point.y);
        bottom = std::max(bottom, point.y);
    }
};

/// The systems, and the one entity that plays the file.
struct Stage {
    Registry registry;
    Systems anim{registry};
    sfml::Textures textures;
    Entity hero = registry.create();
    bool paused = false;
    std::string lastEvent;

    Stage() {
        registry.emplace<Transform>(hero);
        registry.emplace<Sprite>(hero);
    }

    /// Centres the hero beside the list, and keeps pixel art at a whole zoom if it fits.
    void fit(const Extent& extent, bool pixelArt) {
        const float room = windowZoom * std::min(290 / std::max(2 * extent.side, 1.f),
                                                 190 / std::max(extent.bottom - extent.top, 1.f));
        const float scale = std::min(pixelArt && room >= 1 ? std::floor(room) : room, 16.f) / windowZoom;
        registry.get<Transform>(hero) = {{320, 128 - (extent.top + extent.bottom) / 2 * scale, 0}, {scale, scale}};
    }
};

/// Plays one kind of file on a stage. The up and down keys choose among its rows.
class Show {
public:
    virtual ~Show() = default;

    /// Reads the file for its lists, and gives its warnings. It needs no window, and changes nothing if it fails.
    virtual Result<std::vector<std::string>> read(const std::filesystem::path& path) = 0;

    /// Plays what was last read, once the watcher has registered it.
    virtual void start(Stage& stage) = 0;

    /// Acts on the keys. `row` has already followed the up and down keys.
    virtual void steer(Stage& stage, const example::Window& window) = 0;

    /// Draws boxes or bones over the hero.
    virtual void drawMarks(Stage& stage, example::Window& window) const = 0;

    virtual std::string heading() const = 0;
    virtual std::vector<std::string> rows(Stage& stage) const = 0;
    virtual std::string status(Stage& stage) const = 0;
    virtual std::string keys() const = 0;

    std::size_t row = 0;
};

} // namespace player
