#pragma once

#include "render/pictures.hpp"

#include <kineo/sprite/animation_system.hpp>

#include <string>
#include <vector>

namespace kineo::test {

/// What the stages of the back ends share. `Derived` has `capture`, `draw` and `drawBoxes`.
template <class Derived, class AnyRegistry = Registry> struct Scenery {
    AnyRegistry registry;
    BasicAnimationSystem<AnyRegistry> system{registry};
    std::vector<std::string> errors;

    EntityOf<AnyRegistry> add(const Sprite& sprite, const Transform& transform = {.position = {32, 32, 0}}) {
        const auto entity = registry.create();
        registry.template emplace<Transform>(entity, transform);
        registry.template emplace<Sprite>(entity, sprite);
        return entity;
    }

    Picture shoot() {
        return stage().capture([this] { stage().draw(registry); });
    }

    Picture shootBoxes(const auto& anim) {
        return stage().capture([&] { stage().drawBoxes(anim); });
    }

    /// One sprite by itself.
    Picture shoot(const Sprite& sprite, const Transform& transform = {.position = {32, 32, 0}}) {
        const auto entity = add(sprite, transform);
        Picture picture = shoot();
        registry.destroy(entity);
        return picture;
    }

private:
    friend Derived;

    Scenery() {
        system.onError([this](const Error& error) { errors.push_back(error.message); });
    }

    Derived& stage() { return static_cast<Derived&>(*this); }
};

} // namespace kineo::test
