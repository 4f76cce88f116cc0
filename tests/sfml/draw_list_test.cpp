#include "support/catch.hpp"

#include <kineo/sfml/detail/draw_list.hpp>

#if __has_include(<entt/entity/registry.hpp>)
#include <kineo/entt.hpp>
#define KINEO_TEST_REGISTRIES Registry, entt::registry
#else
#define KINEO_TEST_REGISTRIES Registry
#endif

#include <algorithm>
#include <limits>
#include <random>
#include <string>
#include <vector>

namespace kineo::test {
namespace {

struct Overlay : Sprite {};

/// Sprites that are told apart by a letter, kept in their rects.
template <class AnyRegistry> struct Lineup {
    AnyRegistry registry;
    detail::DrawList list;

    EntityOf<AnyRegistry> add(char letter, int zIndex = 0, float z = 0) {
        const auto entity = registry.create();
        registry.template emplace<Transform>(entity).position.z = z;
        registry.template emplace<Sprite>(entity, Sprite{.zIndex = zIndex, .rect = {.left = letter}});
        return entity;
    }

    std::string order() {
        list.gather<Sprite, Overlay>(registry);
        std::string letters;
        for (const auto& [sprite, transform] : list.ordered()) letters += static_cast<char>(sprite->rect.left);
        return letters;
    }
};

TEMPLATE_TEST_CASE("sprites are ordered by zIndex, then z, then arrival", "", KINEO_TEST_REGISTRIES) {
    Lineup<TestType> lineup;
    lineup.add('f', 1, -9);
    lineup.add('e', 0, 0.5f);
    const auto layered = lineup.add('b');
    lineup.add('c', 0, std::numeric_limits<float>::quiet_NaN());
    lineup.add('d', 0, -0.f);
    lineup.add('a', -1, 9);
    lineup.registry.template remove<Transform>(lineup.add('?'));
    CHECK(lineup.order() == "abcdef");

    Overlay& overlay = lineup.registry.template emplace<Overlay>(layered);
    overlay.rect.left = 'B';
    CHECK(lineup.order() == "abBcdef");
    overlay.zIndex = -2;
    CHECK(lineup.order() == "Babcdef");
}

TEMPLATE_TEST_CASE("destroying and creating entities never reorders the others", "", KINEO_TEST_REGISTRIES) {
    Lineup<TestType> lineup;
    std::vector<EntityOf<TestType>> entities;
    std::string expected;
    std::mt19937 random{7};
    for (int step = 0; step < 400; ++step) {
        if (entities.size() < 5 || random() % 2 == 0) {
            expected += static_cast<char>('0' + step % 75);
            entities.push_back(lineup.add(expected.back()));
        } else {
            const std::size_t victim = random() % entities.size();
            lineup.registry.destroy(entities[victim]);
            entities.erase(entities.begin() + static_cast<std::ptrdiff_t>(victim));
            expected.erase(victim, 1);
        }
        REQUIRE(lineup.order() == expected);
    }
}

TEST_CASE("entities that arrive together are ordered by index, whatever their places in the pool") {
    Lineup<Registry> lineup;
    const Entity first = lineup.add('?');
    for (const char letter : {'a', 'b', 'c'}) lineup.add(letter);
    lineup.registry.destroy(first);
    CHECK(lineup.order() == "abc");
}

TEST_CASE("the list sorts only when the order changes") {
    Lineup<Registry> lineup;
    const Entity front = lineup.add('b', 0, 5);
    lineup.add('a');
    CHECK(lineup.order() == "ab");
    CHECK(lineup.list.sorts() == 1);

    lineup.registry.get<Transform>(front).position = {3, 4, 6};
    lineup.registry.get<Sprite>(front).visible = false;
    CHECK(lineup.order() == "ab");
    CHECK(lineup.list.sorts() == 1);

    lineup.registry.get<Transform>(front).position.z = -1;
    CHECK(lineup.order() == "ba");
    CHECK(lineup.list.sorts() == 2);
}

} // namespace
} // namespace kineo::test
