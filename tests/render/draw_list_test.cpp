#include "render/lineup.hpp"
#include "render/triangle_source.hpp"
#include "support/dice.hpp"

#include <cmath>
#include <limits>
#include <tuple>

namespace kineo::test {
namespace {

TEST_CASE("sprites are ordered by zIndex, then z, then age") {
    Lineup lineup;
    lineup.put('f', 1, -9);
    lineup.put('e', 0, 0.5f);
    const TestEntity layered = lineup.put('b');
    lineup.put('c', 0, std::numeric_limits<float>::quiet_NaN());
    lineup.put('d', 0, -0.f);
    lineup.put('a', -1, 9);
    lineup.registry.remove<Transform>(lineup.put('x'));
    CHECK(lineup.order() == "abcdef");

    lineup.add(layered, Overlay{Lineup::lettered('B')});
    CHECK(lineup.order() == "abBcdef");
    lineup.get<Overlay>(layered).zIndex = -2;
    CHECK(lineup.order() == "Babcdef");
}

TEST_CASE("sprites that tie are drawn as they were made, whatever their ids and places, also after a restore") {
    Lineup lineup;
    const TestEntity first = lineup.put('x'), second = lineup.put('y');
    for (const char letter : {'a', 'b'}) lineup.put(letter);
    lineup.registry.destroy(first);
    lineup.registry.destroy(second);
    const TestEntity third = lineup.put('c');
    lineup.put('d');
    CHECK(lineup.order() == "abcd");

    Snapshot saved;
    lineup.anim.save(saved);
    lineup.registry.destroy(third);
    lineup.put('e');
    CHECK(lineup.order() == "abde");
    lineup.anim.restore(saved);
    CHECK(lineup.order() == "abcd");
}

TEST_CASE("the order holds while entities come, go, change their depth and leave the view") {
    Lineup lineup;
    Dice dice{7};
    std::vector<TestEntity> arrivals;
    for (int step = 0; step < 600; ++step) {
        const int action = arrivals.size() < 5 ? 0 : dice.below(4);
        if (action == 0) arrivals.push_back(lineup.put(static_cast<char>('a' + step % 26), dice.below(3)));
        const TestEntity picked = dice.pick(arrivals);
        if (action == 1) lineup.registry.destroy(picked), std::erase(arrivals, picked);
        if (action == 2) lineup.get<Sprite>(picked).zIndex = dice.below(3);
        if (action == 3) lineup.x(picked) = lineup.x(picked) == 0 ? 500 : 0;
        std::string expected;
        for (int zIndex = 0; zIndex < 3; ++zIndex) {
            for (const TestEntity entity : arrivals) {
                const Sprite& sprite = lineup.get<Sprite>(entity);
                if (sprite.zIndex == zIndex && lineup.x(entity) == 0) expected += sprite.texture.text();
            }
        }
        REQUIRE(lineup.order() == expected);
    }
}

TEST_CASE("a child adds its ancestors' zIndex and z, and goes with them from sight") {
    Lineup lineup;
    const TestEntity hero = lineup.put('c', 5, 2), cape = lineup.put('a', 0, -1), hat = lineup.put('e', 1);
    lineup.put('b', 5, 1.5f);
    lineup.put('d', 5, 3);
    lineup.add(cape, Lineup::Link{hero});
    lineup.add(hat, Lineup::Link{cape});
    CHECK(lineup.order() == "abcde");
    lineup.get<Sprite>(cape).blank = true;
    CHECK(lineup.order() == "bcde");
    lineup.get<Sprite>(hero).visible = false;
    CHECK(lineup.order() == "bd");
    lineup.registry.destroy(hero);
    CHECK(lineup.order() == "bd");
}

TEST_CASE("colour and the strongest flash are inherited, unless a child opts out") {
    Lineup lineup;
    const TestEntity hero = lineup.spawn(Sprite{.color = {1, 0.5f, 1, 0.4f}}), hat = lineup.put('h');
    lineup.add(hat, Lineup::Link{hero});
    lineup.get<Sprite>(hat).color.r = 0.2f;
    CHECK(lineup.build()[0].vertices[0].color == Rgba{51, 128, 255, 102});

    lineup.add(hero, Flash{.amount = 7, .color = {1, 0, 0}});
    lineup.add(hat, Flash{.amount = 0.5f});
    REQUIRE(lineup.build().size() == 1);
    CHECK(lineup.build()[0].form == TextureForm::White);
    CHECK(lineup.build()[0].vertices[0].color == Rgba{255, 0, 0, 102});

    lineup.get<Lineup::Link>(hat).inherit.color = false;
    lineup.get<Flash>(hat).amount = std::numeric_limits<float>::quiet_NaN();
    REQUIRE(lineup.build().size() == 1);
    CHECK(lineup.build()[0].vertices[0].color == Rgba{51, 255, 255, 255});
}

TEST_CASE("children that share their root's look are drawn as any other child") {
    Dice dice{25};
    Lineup lineup;
    const auto number = [&] { return static_cast<float>(dice.between(-20, 20)) / 4; };
    std::vector<TestEntity> all;
    for (int made = 0; made < 200; ++made) {
        const TestEntity entity = lineup.put(static_cast<char>('a' + made % 3), dice.below(3), number());
        lineup.get<Transform>(entity) = {{number(), number(), number()}, {number(), 1}, dice.oneIn(3) ? number() : 0};
        if (made % 4 == 3) lineup.get<Transform>(entity) = {};
        Sprite& sprite = lineup.get<Sprite>(entity);
        sprite.flipX = dice.oneIn(2), sprite.visible = !dice.oneIn(9), sprite.color.g = dice.oneIn(2) ? 0.5f : 1;
        if (made != 0 && !dice.oneIn(3)) lineup.add(entity, Lineup::Link{dice.pick(all)});
        if (dice.oneIn(4)) lineup.add(entity, SortByY{number()});
        if (dice.oneIn(9)) lineup.add(entity, Flash{.amount = 0.5f});
        all.push_back(entity);
    }
    lineup.anim.scene.beginTick();
    for (const TestEntity entity : all) lineup.x(entity) *= 2;
    lineup.alpha = 0.5f;
    const auto drawn = [&] {
        std::vector<std::tuple<float, float, int, Name>> vertices;
        for (const DrawBatch& batch : lineup.build()) {
            for (const DrawVertex& vertex : batch.vertices)
                vertices.emplace_back(vertex.position.x, vertex.position.y, vertex.color.g, batch.texture);
        }
        return vertices;
    };
    const auto shared = drawn();
    for (const TestEntity entity : all) lineup.add(entity, Blending{}); // it changes nothing, but no look is shared
    CHECK(shared.size() > 400);
    CHECK((drawn() == shared));
}

TEST_CASE("the camera follows its world place between ticks, and screen space ignores it") {
    Lineup lineup;
    const TestEntity score = lineup.put('s', -9), digit = lineup.put('t'), hero = lineup.put('h', 9);
    lineup.add(score, ScreenSpace{});
    lineup.add(digit, Lineup::Link{score});
    lineup.spawn(Transform{{10, 0, 0}}, Camera{.orthoSize = 25}, Lineup::Link{hero});
    lineup.get<Sprite>(hero).flipX = true;
    lineup.anim.scene.beginTick();
    lineup.x(hero) = 1000;
    lineup.alpha = 0.5f;
    REQUIRE(lineup.order() == "hst");
    CHECK(viewOf(lineup.registry, {100, 100}, 0.5f).camera({490, 1}) == Vec2{50, 52});
    CHECK(lineup.build()[0].vertices[0].position == Vec2{78, 42});
    CHECK(lineup.build()[2].vertices[0].position == Vec2{-4, -4});
}

struct DrawnBody {
    float x = 0, y = 0;
};

TEST_CASE("an entity that the game's own transform places is drawn there, with its children, and sorted by its y") {
    Lineup lineup;
    lineup.anim.properties().bind(TweenTarget::PositionX, &DrawnBody::x);
    lineup.anim.properties().bind(TweenTarget::PositionY, &DrawnBody::y);
    const auto place = [&](char letter, float x, float y) {
        const TestEntity entity = lineup.spawn(Lineup::lettered(letter), DrawnBody{x, y}, SortByY{});
        lineup.registry.remove<Transform>(entity);
        return entity;
    };
    const TestEntity hero = place('h', 40, 30);
    lineup.add(place('s', 10, 1), Lineup::Link{hero});
    place('t', 0, 20);
    REQUIRE(lineup.order() == "ths");
    CHECK(lineup.build()[2].vertices[0].position == Vec2{46, 27});
    CHECK(lineup.errors.empty());
}

TEST_CASE("meshes are sorted and batched with sprites, and follow their entity") {
    Lineup lineup;
    TriangleSource source{contextOf(lineup.anim)};
    source.texture = "m";
    lineup.put('z', 2);
    lineup.put('m');
    const TestEntity owner =
        lineup.spawn(Transform{{50, 0, 0}}, Sprite{.zIndex = 1, .flipX = true, .color = {1, 0, 0}});
    source.add(owner);
    REQUIRE(lineup.order() == "mmz");
    const DrawBatch batch = lineup.build()[0];
    REQUIRE(batch.indices.size() == 9);
    const DrawVertex tip = batch.vertices[batch.indices[7]];
    CHECK((tip.position == Vec2{34, 0} && tip.uv == Vec2{1, 0} && tip.color == Rgba{255, 0, 0}));

    lineup.x(owner) = 117;
    CHECK(lineup.order() == "mz");
    source.add(lineup.registry.create()); // it needs neither a Sprite nor a Transform
    CHECK(lineup.order() == "mmz");
}

TEST_CASE("culling keeps just the sprites whose bounds meet the view") {
    Lineup lineup;
    Dice dice{5};
    const auto number = [&](int low, int high) { return static_cast<float>(dice.between(low * 7, high * 7)) / 7; };
    const TestEntity parent = lineup.spawn(Transform{{9, 9, 0}, {1, -2}, 30});
    int kept = 0;
    for (int round = 0; round < 3000; ++round) {
        Sprite sprite{.texture = "a", .pivot = {number(-1, 2), number(-1, 2)}, .flipX = dice.oneIn(2)};
        if (!dice.oneIn(4)) sprite.rect = {0, 0, dice.between(1, 40), dice.between(1, 40)};
        if (dice.oneIn(2)) sprite.offset = {number(0, 20), number(0, 20)}, sprite.sourceSize = {60, 70};
        if (dice.oneIn(3)) sprite.size = {number(1, 90), number(0, 90)};
        const Transform transform{
            {number(-99, 199), number(-99, 199), 0}, {number(-2, 2), number(1, 2)}, dice.oneIn(2) ? 0 : number(0, 360)};
        const TestEntity entity = lineup.spawn(sprite, transform);
        if (dice.oneIn(3)) lineup.add(entity, Lineup::Link{parent});

        std::array<Vec2, 4> corners;
        for (std::size_t at = 0; at < 4; ++at) corners[at] = lineup.build(false)[0].vertices[at].position;
        const auto [low, high] = detail::Bounds::around(corners);
        const float depth = std::min({high.x, high.y, 100 - low.x, 100 - low.y});
        const bool shown = !lineup.build().empty();
        if (std::fabs(depth) > 0.6f && shown != (depth > 0)) FAIL("round " << round);
        kept += shown ? 1 : 0;
        lineup.registry.destroy(entity);
    }
    CHECK((kept > 300 && kept < 2000));
}

TEST_CASE("a sprite's vertices lie where quadOf says, and show the same texels") {
    Lineup lineup;
    Dice dice{3};
    const auto number = [&](int low, int high) { return static_cast<float>(dice.between(low * 7, high * 7)) / 7; };
    for (int round = 0; round < 500; ++round) {
        const Sprite sprite{.texture = "a",
                            .rect = dice.oneIn(4) ? IntRect{} : IntRect{3, 5, dice.between(1, 40), dice.between(1, 40)},
                            .offset = {number(0, 9), number(0, 9)},
                            .sourceSize = dice.oneIn(2) ? Vec2{} : Vec2{60, 70},
                            .rotated = dice.oneIn(2),
                            .flipX = dice.oneIn(2),
                            .flipY = dice.oneIn(2),
                            .size = dice.oneIn(2) ? Vec2{} : Vec2{number(40, 90), 0},
                            .anticlockwise = dice.oneIn(2)};
        const Transform transform{{number(0, 99), number(0, 99), 0}, {number(1, 2), -number(1, 2)}, number(0, 360)};
        const TestEntity entity = lineup.spawn(sprite, transform);
        const SpriteQuad quad = quadOf(sprite, transform, {8, 8});
        const auto close = [](Vec2 a, Vec2 b, float most) { return std::hypot(a.x - b.x, a.y - b.y) < most; };
        int matches = 0;
        for (const DrawVertex& vertex : lineup.build(false)[0].vertices) {
            for (std::size_t at = 0; at < 4; ++at)
                matches +=
                    close(vertex.position, quad.corners[at], 0.8f) && close(vertex.uv * 8, quad.texels[at], 0.1f);
        }
        REQUIRE(matches == 4);
        lineup.registry.destroy(entity);
    }
}

TEST_CASE("a handler that hears of an error during a build may destroy what was listed") {
    Lineup lineup;
    const TestEntity knot = lineup.put('k');
    lineup.add(knot, Lineup::Link{knot});
    lineup.anim.onError([&](const Error&) { lineup.registry.destroy(knot); });
    CHECK(lineup.order() == "k");
    CHECK(lineup.order().empty());
}

} // namespace
} // namespace kineo::test
