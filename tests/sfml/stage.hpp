// A small off-screen target, and pictures to put on it.
#pragma once

#include "render/pictures.hpp"
#include "support/catch.hpp"

#include <kineo/sfml.hpp>
#include <kineo/sprite/animation_system.hpp>

#include <SFML/Graphics.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace kineo::test {

/// A scene that is drawn on black.
template <class AnyRegistry = Registry> struct Stage {
    AnyRegistry registry;
    BasicAnimationSystem<AnyRegistry> system{registry};
    sfml::Textures textures;
    sfml::Renderer renderer{textures};
    sf::RenderTexture target;
    std::vector<std::string> errors;

    explicit Stage(unsigned width = 64, unsigned height = 64) {
        system.onError([this](const Error& error) { errors.push_back(error.message); });
#if SFML_VERSION_MAJOR >= 3
        REQUIRE(target.resize({width, height}));
#else
        REQUIRE(target.create(width, height));
#endif
    }

    EntityOf<AnyRegistry> add(const Sprite& sprite, const Transform& transform = {.position = {32, 32, 0}}) {
        const auto entity = registry.create();
        registry.template emplace<Transform>(entity, transform);
        registry.template emplace<Sprite>(entity, sprite);
        return entity;
    }

    Picture capture(const std::function<void()>& draw) {
        target.clear();
        draw();
        target.display();
        return Picture{target.getTexture()};
    }

    Picture shoot() {
        return capture([this] { renderer.draw(registry, target); });
    }

    template <class Anim> Picture shootBoxes(const Anim& anim) {
        return capture([&] { renderer.drawBoxes(anim, target); });
    }

    /// One sprite by itself.
    Picture shoot(const Sprite& sprite, const Transform& transform = {.position = {32, 32, 0}}) {
        const auto entity = add(sprite, transform);
        Picture picture = shoot();
        registry.destroy(entity);
        return picture;
    }
};

inline bool says(const std::string& message, const std::string& part) {
    return message.find(part) != std::string::npos;
}

} // namespace kineo::test
