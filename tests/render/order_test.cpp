#include "render/lineup.hpp"
#include "support/dice.hpp"

#include <kineo/render/detail/depth_sort.hpp>
#include <kineo/skeleton.hpp>

#include <algorithm>
#include <limits>
#include <tuple>
#include <vector>

namespace kineo::test {
namespace {

TEST_CASE("the depth sort agrees with a stable sort, however the depths are spread") {
    Dice dice{2};
    detail::DepthSort<> sort;
    for (int round = 0; round < 120; ++round) {
        const int count = dice.between(0, round % 4 == 0 ? 3000 : 80), layers = dice.between(1, 3);
        const int spread = std::array{1, 3, 100, 1000000}[static_cast<std::size_t>(dice.below(4))];
        std::vector<std::uint64_t> births(static_cast<std::size_t>(count / 2 + 1));
        for (std::uint64_t& birth : births) birth = static_cast<std::uint64_t>(dice.below(1 << 20)) << dice.below(30);
        std::vector<std::tuple<int, float, std::uint64_t, std::uint32_t>> expected;
        std::vector<detail::Ranked> items;
        for (std::uint32_t item = 0; item < static_cast<std::uint32_t>(count); ++item) {
            const int zIndex = std::array{0, INT32_MAX, INT32_MIN}[static_cast<std::size_t>(dice.below(layers))];
            const float z = dice.oneIn(99) ? -std::numeric_limits<float>::infinity()
                                           : static_cast<float>(dice.below(spread) * 3 - spread) / 24;
            const auto index = static_cast<std::uint32_t>(dice.below(count / 2 + 1));
            items.push_back({detail::depthOf(zIndex, z), index, item});
            expected.emplace_back(zIndex, z, births[index], item);
        }
        sort.births = births;
        sort.reserve(items.size());
        sort(items);
        std::sort(expected.begin(), expected.end());
        REQUIRE(std::ranges::equal(items, expected, {}, &detail::Ranked::item,
                                   [](const auto& row) { return std::get<3>(row); }));
    }
}

TEST_CASE("what is sorted by y stands in front of what is higher up, and a hop does not count") {
    Lineup lineup;
    const auto stand = [&](char letter, float y) {
        return lineup.spawn(Lineup::lettered(letter), Transform{{0, y, 99 - y}}, SortByY{});
    };
    const TestEntity hero = stand('h', 50), tree = stand('t', 54), sword = lineup.put('s', 1);
    lineup.put('p', 0, 52); // a z counts as a y
    lineup.add(sword, Lineup::Link{hero});
    CHECK(lineup.order() == "hspt");
    lineup.add(tree, VisualOffset{.position = {0, -30}});
    CHECK(lineup.order() == "hspt");
    lineup.get<SortByY>(hero).offset = 3;
    CHECK(lineup.order() == "phst");

    const TestEntity raft = lineup.spawn(Transform{{0, 10, 0}}, VisualOffset{.position = {0, -9}});
    lineup.add(hero, Lineup::Link{raft});
    CHECK(lineup.order() == "pths");

    lineup.anim.scene.beginTick();
    lineup.get<Transform>(raft).position.y = -10;
    lineup.alpha = 0.5f;
    CHECK(lineup.order() == "phst");
}

TEST_CASE("a group keeps its entity's layers, and loses what goes to screen space") {
    Lineup lineup;
    const TestEntity hero = lineup.put('h'), badge = lineup.put('b', -5);
    lineup.put('t');
    lineup.add(hero, SortByY{});
    lineup.add(hero, Overlay{Lineup::lettered('H', 7)});
    lineup.add(badge, Lineup::Link{hero});
    CHECK(lineup.order() == "bhHt");
    lineup.add(badge, ScreenSpace{});
    CHECK(lineup.order() == "hHtb");
    lineup.registry.destroy(badge);
    CHECK(lineup.order() == "hHt");
}

/// Families of sprites with groups of both kinds, and their order worked out the slow way.
struct GroupedFamilies : Lineup {
    using Key = std::tuple<int, float, std::size_t>;

    std::vector<TestEntity> made;

    /// The key of each group that the entity is in, from the outermost on, and then its own.
    std::vector<Key> pathOf(TestEntity entity, int& zIndex, Vec3& at) {
        std::vector<Key> path;
        if (has<Link>(entity)) path = pathOf(get<Link>(entity).entity, zIndex, at), path.pop_back();
        zIndex += get<Sprite>(entity).zIndex;
        at += get<Transform>(entity).position;
        const auto age = static_cast<std::size_t>(std::find(made.begin(), made.end(), entity) - made.begin());
        if (has<SortByY>(entity)) {
            path.emplace_back(zIndex, at.y + get<SortByY>(entity).offset, age);
        } else if (has<SortGroup>(entity)) {
            path.emplace_back(zIndex, at.z, age);
        }
        path.emplace_back(zIndex, at.z, age);
        return path;
    }

    std::string expected() {
        std::vector<std::pair<std::vector<Key>, std::string>> rows;
        for (const TestEntity entity : made) {
            int zIndex = 0;
            Vec3 at;
            rows.emplace_back(pathOf(entity, zIndex, at), get<Sprite>(entity).texture.text());
            if (has<CustomDraw>(entity)) rows.back().second += '!';
        }
        std::sort(rows.begin(), rows.end());
        std::string letters;
        for (const auto& row : rows) letters += row.second;
        return letters;
    }
};

TEST_CASE("groups nest in any way, and roll back") {
    Dice dice{4};
    for (int round = 0; round < 40; ++round) {
        GroupedFamilies scene;
        const auto number = [&] { return static_cast<float>(dice.below(4)); };
        for (int count = 0; count < 52; ++count) {
            const TestEntity entity =
                scene.put(static_cast<char>(count < 26 ? 'a' + count : 'A' + count - 26), dice.below(2), number());
            scene.get<Transform>(entity).position.y = number();
            if (count > 0 && !dice.oneIn(3)) scene.add(entity, Lineup::Link{dice.pick(scene.made)});
            if (dice.oneIn(4)) scene.add(entity, SortGroup{});
            if (dice.oneIn(4)) scene.add(entity, SortByY{number()});
            if (dice.oneIn(9)) scene.add(entity, CustomDraw{});
            if (dice.oneIn(9)) scene.add(entity, VisualOffset{.position = {0, number()}});
            scene.made.push_back(entity);
        }
        const std::string order = scene.expected();
        REQUIRE(scene.order() == order);

        Snapshot saved;
        scene.anim.save(saved);
        for (const TestEntity entity : scene.made) {
            scene.registry.remove<SortGroup>(entity);
            scene.registry.remove<CustomDraw>(entity);
            if (scene.has<SortByY>(entity)) scene.get<SortByY>(entity).offset = -number();
        }
        REQUIRE(scene.order() == scene.expected());
        scene.anim.restore(saved);
        REQUIRE(scene.order() == order);
    }
}

TEST_CASE("groups in a cycle, or in a chain that is too long, are all still drawn") {
    for (const bool closed : {false, true}) {
        Lineup lineup;
        std::vector<TestEntity> chain;
        for (std::size_t link = 0; link < 600; ++link) {
            chain.push_back(lineup.spawn(Lineup::lettered('a'), SortGroup{}));
            if (link > 0) lineup.add(chain[link], Lineup::Link{chain[link - 1]});
        }
        if (closed) lineup.add(chain[0], Lineup::Link{chain.back()});
        CHECK(lineup.order().size() == 600);
    }
}

TEST_CASE("a material ends a batch, and the nearest one counts") {
    Lineup lineup;
    const TestEntity elite = lineup.put('m'), hat = lineup.put('m'), shadow = lineup.put('m');
    lineup.add(elite, Material{"outline"});
    lineup.add(hat, Lineup::Link{elite});
    lineup.add(shadow, Lineup::Link{hat});
    lineup.add(shadow, Material{});
    REQUIRE(lineup.build().size() == 2);
    CHECK((lineup.build()[0].material == Name{"outline"} && lineup.build()[0].vertices.size() == 8));
    CHECK(lineup.build()[1].material.empty());

    lineup.x(elite) = -20; // a shader could bring it into view
    CHECK(lineup.order() == "mm");
    lineup.x(elite) = -500;
    CHECK(lineup.order().empty());
}

TEST_CASE("what the game draws has its entity's place, tint and visibility, and is never culled") {
    Lineup lineup;
    const TestEntity hero = lineup.spawn(Transform{{900, 20, 0}, {2, 2}}, Sprite{.color = {1, 1, 1, 0.5f}});
    const TestEntity label = lineup.registry.create();
    lineup.add(label, CustomDraw{});
    lineup.add(label, Lineup::Link{hero});
    lineup.spawn(Transform{{10, 0, 0}}, Camera{.orthoSize = 50});
    lineup.put('a', -1), lineup.put('a', 1);
    REQUIRE(lineup.order() == "a!a");
    const DrawBatch batch = lineup.build()[1];
    CHECK((batch.customAs<TestEntity>() == label && batch.vertices.empty() && batch.tint == Color{1, 1, 1, 0.5f}));
    CHECK(batch.toTarget({1, 0}) == Vec2{942, 70});
    lineup.get<Sprite>(hero).visible = false;
    CHECK(lineup.order() == "aa");
}

/// A rig with the slots a, b and c, which show those letters. Its clip "swap" empties b and puts a last.
struct RiggedLineup : Lineup {
    BasicSkeletonSystem<TestRegistry>& skeletons = addSkeletons(anim);

    RiggedLineup() {
        Rig rig{.name = "abc", .bones = {{.name = "root"}}, .skins = {{.name = "plain"}}};
        for (const char* slot : {"a", "b", "c"}) {
            rig.slots.push_back({.name = slot, .bone = "root"});
            rig.skins[0].slots.push_back(
                {slot, {{.name = slot, .content = RigImage{.texture = slot, .rect = {0, 0, 8, 8}}}}});
        }
        rig.clips = {{.name = "swap", .duration = 1s, .slots = {{"b", {{0s, -1}}}}, .order = {{0s, {{"a", 2}}}}}};
        REQUIRE(skeletons.registerRig(rig));
    }

    TestEntity hold(TestEntity holder, const char* slot, char letter, int zIndex = 0) {
        return spawn(lettered(letter, zIndex), Link{.entity = holder, .afterSlot = slot});
    }
};

TEST_CASE("a held thing is drawn after its slot, wherever the order has put that, and though it is empty") {
    RiggedLineup lineup;
    const TestEntity hero = lineup.spawn(Skeleton{.rig = "abc"});
    lineup.hold(hero, "a", 'x', 1);
    lineup.hold(hero, "a", 'w');
    const TestEntity puppet = lineup.hold(hero, "b", 'y');
    CHECK(lineup.order() == "awxbyc");
    lineup.skeletons.play(hero, "swap");
    CHECK(lineup.order() == "ycawx");
    lineup.add(puppet, Skeleton{.rig = "abc"});
    lineup.hold(puppet, "b", 'z');
    CHECK(lineup.order() == "yabzccawx");
}

TEST_CASE("a rig that is out of sight is drawn once an override brings a bone into view") {
    RiggedLineup lineup;
    const TestEntity hero = lineup.spawn(Skeleton{.rig = "abc"}, Transform{{-50'000, 0}});
    CHECK(lineup.order().empty());
    lineup.skeletons.overrideBone(hero, "root", {.position = Vec2{50'000, 0}});
    CHECK(lineup.order() == "abc");
}

TEST_CASE("a rig is sorted by y as one with what it carries, and its parts take its flash and its material") {
    RiggedLineup lineup;
    const TestEntity hero = lineup.spawn(Skeleton{.rig = "abc"}, SortByY{}, Material{"gold"});
    lineup.spawn(Lineup::lettered('s', 1), Lineup::Link{hero, "root"});
    lineup.spawn(Lineup::lettered('t'), SortByY{5});
    CHECK(lineup.order() == "abcst");
    lineup.get<Transform>(hero).position.y = 6;
    lineup.add(hero, Flash{.amount = 0.5f});
    CHECK(lineup.order() == "taabbccss");
    CHECK((lineup.build()[2].material == Name{"gold"} && lineup.build()[2].form == TextureForm::White));
}

} // namespace
} // namespace kineo::test
