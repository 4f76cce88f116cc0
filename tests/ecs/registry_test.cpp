#include "support/catch.hpp"
#include "support/dice.hpp"

#include <kineo/ecs/registry.hpp>

#include <map>
#include <memory>
#include <utility>
#include <vector>

namespace kineo::test {
namespace {

struct Mass {
    int value = 0;
};
struct Marked {};
template <int Number> struct Numbered { int value = Number; };

TEST_CASE("A destroyed entity's id is never mistaken for a later one") {
    Registry registry;
    CHECK(!registry.valid(Entity{}));
    const Entity first = registry.create();
    registry.emplace<Mass>(first, 1);
    registry.destroy(first);
    registry.destroy(first);
    int confusions = 0;
    for (int i = 0; i < 70'000; ++i) {
        const Entity later = registry.create();
        registry.emplace<Mass>(later, 2);
        confusions += registry.valid(first) || registry.has<Mass>(first);
        registry.destroy(later);
    }
    CHECK(confusions == 0);
    CHECK(registry.size() == 0);
}

TEST_CASE("Components may be move-only or empty, and emplace replaces") {
    Registry registry;
    const Entity a = registry.create(), b = registry.create();
    registry.emplace<std::unique_ptr<int>>(a, std::make_unique<int>(1));
    registry.emplace<std::unique_ptr<int>>(b, std::make_unique<int>(2));
    registry.emplace<Marked>(b);
    registry.destroy(a);
    CHECK(*registry.get<std::unique_ptr<int>>(b) == 2);
    CHECK(registry.has<Marked>(b));
    registry.emplace<Mass>(b, 3);
    registry.emplace<Mass>(b, 4);
    registry.remove<Mass>(a);

    const Registry moved = std::move(registry);
    CHECK(moved.get<Mass>(b).value == 4);
    CHECK(moved.tryGet<Numbered<0>>(b) == nullptr);
    CHECK(moved.view<Mass, Numbered<0>>().begin() == moved.view<Mass, Numbered<0>>().end());
}

TEST_CASE("A view visits the entities that have every component, in each of its forms") {
    Registry registry;
    for (int i = 1; i <= 6; ++i) {
        const Entity entity = registry.create();
        registry.emplace<Mass>(entity, i);
        if (i % 2 == 0) registry.emplace<Marked>(entity);
    }
    int sum = 0;
    registry.view<Mass, Marked>().each([&](Entity, Mass& mass, Marked&) { sum += mass.value; });
    registry.view<const Mass, Marked>().each([&](const Mass& mass, Marked&) { sum += 100 * mass.value; });
    for (const Entity entity : registry.view<Marked>()) sum += 10'000 * registry.get<Mass>(entity).value;
    CHECK(sum == 121'212);
    for (auto [entity, mass] : registry.view<Mass>().each()) mass.value = registry.has<Marked>(entity) ? 1 : 0;
    std::as_const(registry).view<Mass>().each([&](const Mass& mass) { sum += mass.value; });
    CHECK(sum == 121'215);
}

TEST_CASE("The current entity can be destroyed, and others created, while iterating") {
    Registry registry;
    for (int i = 0; i < 100; ++i) registry.emplace<Mass>(registry.create(), i);
    std::vector<int> visits(100);
    registry.view<Mass>().each([&](Entity entity, const Mass& mass) {
        const int value = mass.value;
        ++visits.at(static_cast<std::size_t>(value));
        if (value % 3 == 0) registry.destroy(entity);
        if (value % 5 == 0) registry.emplace<Mass>(registry.create(), 1000);
    });
    CHECK(visits == std::vector<int>(100, 1));
    CHECK(registry.size() == 100 - 34 + 20);
}

template <int... Numbers> int sumOfMany(std::integer_sequence<int, Numbers...> /*numbers*/) {
    Registry registry;
    const Entity entity = registry.create();
    (registry.emplace<Numbered<Numbers>>(entity), ...);
    return (registry.get<Numbered<Numbers>>(entity).value + ...);
}

TEST_CASE("A registry holds many types and over four million entities") {
    CHECK(sumOfMany(std::make_integer_sequence<int, 18>{}) == 153);
    Registry registry;
    Entity last{};
    for (int i = 0; i < 4'300'000; ++i) last = registry.create();
    registry.emplace<Mass>(last, 7);
    CHECK(registry.size() == 4'300'000);
    CHECK(registry.get<Mass>(last).value == 7);
}

TEST_CASE("A pool agrees with a map under random changes") {
    Dice dice{5};
    Registry registry;
    std::vector<Entity> ever{registry.create()};
    std::map<Entity, int> expected;
    for (int step = 0; step < 5000; ++step) {
        const Entity entity = dice.pick(ever);
        const int roll = dice.below(6);
        if (roll == 0) ever.push_back(registry.create());
        if (roll == 1) registry.destroy(entity);
        if (roll == 2) registry.remove<Mass>(entity);
        if (roll == 1 || roll == 2) expected.erase(entity);
        if (roll > 2 && registry.valid(entity)) expected[entity] = registry.emplace<Mass>(entity, step).value;
    }
    std::map<Entity, int> actual;
    registry.view<Mass>().each([&](Entity entity, const Mass& mass) { actual[entity] = mass.value; });
    CHECK(actual.size() > 50);
    CHECK(actual == expected);
}

TEST_CASE("A view skips what only its smallest pool has, and ends when its entities are destroyed") {
    Registry registry;
    std::vector<Entity> made;
    for (int i = 0; i < 8; ++i) {
        made.push_back(registry.create());
        if (i < 4) registry.emplace<int>(made.back(), i);
        if (i >= 2) registry.emplace<float>(made.back());
    }
    std::string seen;
    registry.view<int, float>().each([&](int number, float) { seen += std::to_string(number); });
    CHECK(seen == "32");

    int visits = 0;
    for ([[maybe_unused]] const Entity entity : registry.view<float>()) {
        ++visits;
        for (const Entity each : made) registry.destroy(each);
    }
    CHECK(visits == 1);
}

TEST_CASE("Component types of one name from two functions have a pool each") {
    Registry registry;
    const Entity entity = registry.create();
    [&] {
        struct Local {
            int value = 1;
        };
        registry.emplace<Local>(entity);
    }();
    [&] {
        struct Local {
            int value = 2;
        };
        CHECK(!registry.has<Local>(entity));
    }();
}

} // namespace
} // namespace kineo::test
