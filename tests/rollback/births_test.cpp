// The order in which entities were made, which decides between sprites that tie.
#include "support/dice.hpp"
#include "support/world.hpp"

namespace kineo::test {
namespace {

bool wereMadeInOrder(TestRegistry& registry, const std::vector<TestEntity>& living) {
    const detail::Entities& entities = detail::Adapter<TestRegistry>::world(registry).entities;
    return std::adjacent_find(living.begin(), living.end(), [&](AnyEntity first, AnyEntity second) {
               return entities.birthOf(first) >= entities.birthOf(second);
           }) == living.end();
}

TEST_CASE("The order in which entities were made outlasts reused ids and any restore") {
    Dice dice{3};
    World world;
    std::vector<TestEntity> living;
    std::vector<std::pair<Snapshot, std::vector<TestEntity>>> moments;
    for (int step = 0; step < 400; ++step) {
        const int roll = dice.below(10);
        if (roll < 5 || living.empty()) {
            living.push_back(world.spawn());
        } else if (roll < 8) {
            const auto doomed = living.begin() + dice.below(static_cast<int>(living.size()));
            world.registry.destroy(*doomed);
            living.erase(doomed);
        } else if (roll < 9 || moments.empty()) {
            world.anim.save(moments.emplace_back(Snapshot{}, living).first);
        } else {
            const auto& moment = dice.pick(moments);
            world.anim.restore(moment.first);
            living = moment.second;
        }
        REQUIRE(wereMadeInOrder(world.registry, living));
    }
}

TEST_CASE("Entities that are older than the systems have their order too") {
    TestRegistry registry;
    std::vector<TestEntity> living{registry.create(), registry.create(), registry.create()};
    registry.destroy(living[0]);
    living.erase(living.begin());
    const BasicSystems<TestRegistry> anim{registry};
    living.push_back(registry.create());
    CHECK(wereMadeInOrder(registry, living));
}

TEST_CASE("The checksum and a diff see the order in which entities were made") {
    World worlds[2];
    Snapshot saved[2];
    for (const int which : {0, 1}) {
        World& world = worlds[which];
        const TestEntity both[] = {world.registry.create(), world.registry.create()};
        for (const int turn : {which, 1 - which}) world.registry.destroy(both[turn]), void(world.registry.create());
        world.anim.save(saved[which]);
    }
    CHECK(worlds[0].anim.checksum() != worlds[1].anim.checksum());
    CHECK(diff(saved[0], saved[1]).value_or(SnapshotDiff{}).text() == "order: birth of entity 0v1: 3 != 4");
}

} // namespace
} // namespace kineo::test
