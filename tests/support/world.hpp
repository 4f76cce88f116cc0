// A registry with its systems, and the words that tests use about them.
#pragma once

#include "catch.hpp"
#include "components.hpp"

#include <kineo/kineo.hpp>

#ifdef KINEO_TEST_ON_ENTT
#include <kineo/entt.hpp>
#endif

#include <algorithm>
#include <chrono>
#include <string>
#include <utility>
#include <vector>

namespace kineo::test {

using namespace std::chrono_literals;

/// The behaviour tests are built twice: on Kineo's registry and on EnTT's.
#ifdef KINEO_TEST_ON_ENTT
using TestRegistry = entt::registry;
#else
using TestRegistry = Registry;
#endif
using TestEntity = EntityOf<TestRegistry>;

constexpr Time ticks(int count) {
    return Time::frames(count, 60);
}

/// A looping clip over one row of 32 px cells.
inline SpriteAnimClip rowClip(std::string name, int frames, Time each) {
    SpriteAnimClip clip{.name = std::move(name)};
    for (int cell = 0; cell < frames; ++cell) {
        clip.frames.push_back({.texture = "sheet.png", .rect = {cell * 32, 0, 32, 32}, .duration = each});
    }
    return clip;
}

struct World {
    TestRegistry registry;
    BasicSystems<TestRegistry> anim{registry};
    std::vector<std::string> errors;

    World() {
        anim.onError([this](const Error& error) { errors.push_back(error.message); });
    }

    /// An entity with a `Transform`, a `Sprite` and the given components.
    template <class... Components> TestEntity spawn(const Components&... components) {
        const TestEntity entity = registry.create();
        add(entity, Transform{});
        add(entity, Sprite{});
        (add(entity, components), ...);
        return entity;
    }

    template <class T> void add(TestEntity entity, const T& component) {
        kineo::test::put(registry, entity, component);
    }
    template <class T> T& get(TestEntity entity) { return registry.get<T>(entity); }
    template <class T> bool has(TestEntity entity) { return kineo::test::find<T>(registry, entity); }

    /// The cell of a `rowClip` that an entity shows.
    int cell(TestEntity entity) { return get<Sprite>(entity).rect.left / 32; }
    float& x(TestEntity entity) { return get<Transform>(entity).position.x; }

    void tick(int count = 1) {
        for (int i = 0; i < count; ++i) anim.update(1.f / 60);
    }

    /// Whether an error so far holds `text`.
    bool reported(const std::string& text) const {
        return std::any_of(errors.begin(), errors.end(),
                           [&](const std::string& error) { return error.find(text) != std::string::npos; });
    }
};

} // namespace kineo::test
