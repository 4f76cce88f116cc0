// A small off-screen target, and pictures to put on it.
#pragma once

#include "render/scenery.hpp"
#include "support/catch.hpp"

#include <kineo/sfml.hpp>

#include <SFML/Graphics.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace kineo::test {

/// A scene that is drawn on black.
template <class AnyRegistry = Registry> struct Stage : Scenery<Stage<AnyRegistry>, AnyRegistry> {
    sfml::Textures textures;
    sfml::Renderer renderer{textures};
    sf::RenderTexture target;

    explicit Stage(unsigned width = 64, unsigned height = 64) {
#if SFML_VERSION_MAJOR >= 3
        REQUIRE(target.resize({width, height}));
#else
        REQUIRE(target.create(width, height));
#endif
    }

    Picture capture(const std::function<void()>& paint) {
        target.clear();
        paint();
        target.display();
        return Picture{target.getTexture()};
    }

    void draw(auto& scene, auto&... custom) {
        renderer.draw(scene, target, custom...);
    }
    void drawBoxes(const auto& anim) {
        renderer.drawBoxes(anim, target);
    }
};

inline bool says(const std::string& message, const std::string& part) {
    return message.find(part) != std::string::npos;
}

} // namespace kineo::test
