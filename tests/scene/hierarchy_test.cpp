#include "support/dice.hpp"
#include "support/world.hpp"

#include <kineo/scene/detail/hierarchy.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

namespace kineo::test {
namespace {

using Link = BasicParent<TestEntity>;

struct Family : World {
    BasicSceneSystem<TestRegistry>& scene = anim.scene;

    TestEntity child(TestEntity parent, const Transform& transform = {}, Inherit inherit = {}, Name point = {}) {
        return spawn(transform, Link{parent, point, inherit});
    }

    Vec2 at(TestEntity entity, float alpha = 1) { return scene.world(entity, alpha).position(); }

    /// A root, and then `depth` entities that each lie one pixel to the right of the last.
    std::vector<TestEntity> chain(int depth) {
        std::vector<TestEntity> all{spawn()};
        for (int link = 0; link < depth; ++link) all.push_back(child(all.back(), {{1, 0, 0}}));
        return all;
    }
};

bool sameMatrix(const Affine& one, const Affine& other) {
    const auto close = [](float a, float b) { return std::fabs(a - b) < 2e-3f; };
    return close(one.a, other.a) && close(one.b, other.b) && close(one.c, other.c) && close(one.d, other.d) &&
           close(one.x, other.x) && close(one.y, other.y);
}

/// One socket, "grip", which a test can move and take away.
struct GripSource final : detail::SocketSource {
    explicit GripSource(detail::Context& context) { context.share<detail::SceneLinks>().sockets.push_back(this); }

    std::optional<detail::Socket> findSocket(Entity, Name name, const Affine&) const override {
        return name == "grip" ? place : std::nullopt;
    }
    void listSockets(std::vector<std::string>& names) const override { names.emplace_back("grip"); }

    std::optional<detail::Socket> place;
};

TEST_CASE("a world place is right with no update, and holds the ancestors' flips but not the entity's own") {
    Family family;
    const TestEntity hero = family.spawn(Transform{{100, 50, 0}}), hat = family.child(hero, {{10, 0, 0}});
    const TestEntity feather = family.child(hat, {{5, 0, 0}});
    CHECK(family.at(feather) == Vec2{115, 50});
    family.get<Sprite>(hero).flipX = true;
    CHECK(family.scene.world(hero) == Affine{1, 0, 0, 1, 100, 50});
    CHECK(family.scene.world(hat) == Affine{-1, 0, 0, 1, 90, 50});
    family.get<Transform>(hero) = {{100, 50, 0}, {2, 2}, 90};
    CHECK(family.at(feather) == Vec2{100, 20});
    family.registry.remove<Transform>(hat);
    CHECK(family.at(feather) == Vec2{100, 40});
    CHECK(family.scene.children(hero) == std::vector{hat});
}

TEST_CASE("children follow calls and restores at once, and direct writes by the next update") {
    Family family;
    const std::array parents{family.spawn(), family.spawn(), family.spawn()};
    const std::array kids{family.spawn(), family.spawn(), family.spawn(), family.spawn()};
    Snapshot saved;
    family.anim.save(saved);
    Dice dice{5};
    for (int turn = 0; turn < 300; ++turn) {
        const TestEntity kid = dice.pick(kids), parent = dice.pick(parents);
        switch (dice.below(6)) {
        case 0: family.registry.remove<Link>(kid), family.registry.emplace<Link>(kid, Link{parent}); break;
        case 1: family.scene.attach(kid, Link{parent}); break;
        case 2: family.scene.detach(kid); break;
        case 3: family.anim.save(saved); break;
        case 4: family.anim.restore(saved); break;
        default:
            for (const TestEntity linked : family.registry.view<Link>())
                family.get<Link>(linked).entity = dice.pick(parents);
            family.tick();
        }
        for (const TestEntity each : parents) {
            std::vector<TestEntity> linked;
            for (const TestEntity other : family.registry.view<Link>()) {
                if (family.get<Link>(other).entity == each) linked.push_back(other);
            }
            REQUIRE(std::ranges::is_permutation(family.scene.children(each), linked));
        }
    }
}

TEST_CASE("attach keeps the slot that a child is drawn after") {
    Family family;
    const TestEntity hero = family.spawn(), staff = family.spawn();
    family.scene.attach(staff, Link{.entity = hero, .afterSlot = "palm"});
    CHECK(family.get<Link>(staff).afterSlot == Name{"palm"});
}

TEST_CASE("what a child does not inherit is left out, however far up it comes from") {
    Family family;
    const TestEntity hero = family.spawn(Transform{{100, 0, 0}, {2, 3}, 90}, Sprite{.flipX = true});
    const TestEntity arm = family.child(hero);
    const std::pair<Inherit, Affine> cases[]{{{}, {0, -2, -3, 0, 100, -20}},
                                             {{.rotation = false}, {-2, 0, 0, 3, 80, 0}},
                                             {{.scale = false}, {0, -1, -1, 0, 100, -10}},
                                             {{.flip = false}, {0, 2, -3, 0, 100, 20}},
                                             {{false, false, false}, {1, 0, 0, 1, 110, 0}}};
    for (const auto& [inherit, expected] : cases) {
        CHECK(family.scene.world(family.child(hero, {{10, 0, 0}}, inherit)) == expected);
        CHECK(family.scene.world(family.child(arm, {{10, 0, 0}}, inherit)) == expected);
    }

    // Under a flip the arm turns the other way, and a parent of no size still has a direction.
    const TestEntity ring = family.child(arm, {{10, 0, 0}}, {.scale = false, .flip = false});
    family.get<Transform>(arm) = {.scale = {0, 0}, .rotation = 90};
    CHECK(family.scene.world(ring) == Affine{1, 0, 0, 1, 110, 0});
}

TEST_CASE("attach and detach keep the place in the world") {
    Family family;
    Dice dice{1};
    const auto anywhere = [&] {
        const auto number = [&](int low, int high) { return static_cast<float>(dice.between(low, high)); };
        const float scale = number(1, 4) / 2;
        return Transform{{number(-99, 99), number(-99, 99), number(0, 9)},
                         {dice.oneIn(3) ? -scale : scale, scale},
                         number(-400, 400)};
    };
    for (int round = 0; round < 100; ++round) {
        const TestEntity hero = family.spawn(anywhere(), Sprite{.flipX = dice.oneIn(2), .flipY = dice.oneIn(2)});
        const TestEntity hand = family.child(hero, anywhere()), sword = family.spawn(anywhere());
        const Transform before = family.get<Transform>(sword);
        REQUIRE(family.scene.attach(sword, Link{hand, {}, {dice.oneIn(2), dice.oneIn(2), dice.oneIn(2)}}));
        REQUIRE(sameMatrix(family.scene.world(sword), affineOf(before)));
        family.scene.detach(sword);
        REQUIRE_FALSE(family.has<Link>(sword));
        REQUIRE(sameMatrix(family.scene.world(sword), affineOf(before)));
        REQUIRE(family.get<Transform>(sword).position.z == before.position.z);
        REQUIRE(family.get<Transform>(sword).scale.x == Approx(before.scale.x));
    }
}

TEST_CASE("attach refuses what cannot be, and changes nothing") {
    Family family;
    const std::vector<TestEntity> chain = family.chain(256);
    const TestEntity flat = family.spawn(Transform{.scale = {0, 1}}), gone = family.spawn();
    family.registry.destroy(gone);
    const std::uint64_t before = family.anim.checksum();
    const std::tuple<TestEntity, TestEntity, const char*> cases[]{
        {chain[0], chain[3], "its own ancestor"}, {flat, flat, "its own ancestor"},
        {flat, chain.back(), "more than 256"},    {chain[1], flat, "scale is 0"},
        {flat, gone, "a parent that exists"},     {gone, flat, "an entity that exists"}};
    for (const auto& [child, parent, cause] : cases) {
        family.errors.clear();
        CHECK_FALSE(family.scene.attach(child, parent));
        CHECK(family.reported(cause));
    }
    CHECK(family.anim.checksum() == before);
    CHECK(family.scene.attach(flat, chain[255]));
}

TEST_CASE("one update destroys all the descendants of an entity that is gone, and a restore brings them back") {
    Family family;
    const std::vector<TestEntity> chain = family.chain(5);
    const TestEntity unlinked = family.spawn(Link{});
    family.add(chain[4], Flash{.amount = 0.5f});
    family.add(chain[4], ScreenSpace{});
    family.add(chain[4], Blending{BlendMode::Add});
    Snapshot saved;
    family.anim.save(saved);
    const std::uint64_t checksum = family.anim.checksum();

    family.registry.destroy(chain[2]);
    const TestEntity newcomer = family.spawn(); // it takes the index of the one that is gone
    CHECK_FALSE(family.scene.visible(chain[5]));
    family.scene(ticks(1));
    for (std::size_t link = 0; link < chain.size(); ++link) CHECK(family.registry.valid(chain[link]) == (link < 2));
    CHECK((family.registry.valid(newcomer) && family.registry.valid(unlinked)));

    family.anim.restore(saved);
    CHECK(family.anim.checksum() == checksum);
    CHECK(family.at(chain[5]) == Vec2{5, 0});
    CHECK((family.has<Flash>(chain[4]) && family.has<ScreenSpace>(chain[4]) && family.has<Blending>(chain[4])));
    family.get<Link>(chain[1]).inherit.color = false;
    CHECK(family.anim.checksum() != checksum);
}

TEST_CASE("a cycle, and a depth over 256, are each reported once and count as no parent") {
    Family family;
    const std::vector<TestEntity> ring = family.chain(3), deep = family.chain(300);
    family.add(ring[0], Link{ring[2]});
    for (int tick = 0; tick < 3; ++tick) family.scene(ticks(1));
    CHECK(family.errors.size() == 2);
    CHECK((family.reported("its own ancestor") && family.reported("more than 256 ancestors")));
    CHECK(family.at(ring[2]) == Vec2{1, 0});
    CHECK(family.at(ring[3]) == Vec2{2, 0}); // it is no member, and follows one
    CHECK(family.at(deep[256]) == Vec2{256, 0});
    CHECK(family.at(deep[257]) == Vec2{1, 0});
    CHECK(family.errors.size() == 2);
}

TEST_CASE("eachWorld gives the bits that world gives, whatever the links") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Family family;
        Dice dice{seed};
        std::vector<TestEntity> all;
        for (int count = 0; count < 400; ++count) {
            const Transform transform{{1, 2, 0}, {1, dice.oneIn(9) ? -1.f : 1.f}, static_cast<float>(dice.below(90))};
            all.push_back(family.spawn(transform, Sprite{.flipX = dice.oneIn(4)}));
        }
        // Even seeds make long chains and long cycles, and odd ones short ones.
        for (int count = 0; count < 4000; ++count) {
            const auto index = static_cast<std::size_t>(dice.below(400));
            const bool jumps = seed % 2 == 1 || dice.oneIn(400);
            family.add(all[index], Link{jumps ? dice.pick(all) : all[(index + 1) % 400], {}, {!dice.oneIn(9)}});
        }
        if (seed % 3 == 0) family.registry.destroy(all[7]);
        if (seed % 4 == 1) family.registry.remove<Link>(all[9]);
        std::map<TestEntity, Affine> bulk, single;
        family.scene.eachWorld([&](TestEntity entity, const Affine& world) { bulk[entity] = world; });
        for (const TestEntity entity : all) {
            if (family.registry.valid(entity)) single[entity] = family.scene.world(entity);
        }
        CAPTURE(seed);
        REQUIRE((bulk == single));
    }
}

TEST_CASE("a child follows its socket, is hidden without it, and a name that nothing has is reported once") {
    Family family;
    GripSource source{contextOf(family.anim)};
    const TestEntity hero = family.spawn(Transform{{100, 0, 0}}, Sprite{.flipX = true});
    const TestEntity sword = family.child(hero, {{3, 0, 0}}, {}, "grip"), gem = family.child(sword);
    const TestEntity lamp = family.child(hero, {{3, 0, 0}}, {.rotation = false, .flip = false}, "grip");
    CHECK_FALSE(family.scene.visible(gem));
    source.place = {detail::socketOnFrame({.rect = {0, 0, 32, 32}, .flipX = true}, {30, 16}, {0, 1})};
    CHECK(family.scene.visible(gem));
    CHECK(family.at(gem) == Vec2{86, 3});
    CHECK(family.scene.world(lamp) == Affine{1, 0, 0, 1, 89, 0});
    family.get<Sprite>(hero).visible = false;
    CHECK_FALSE(family.scene.visible(gem));
    CHECK(family.errors.empty());

    family.get<Link>(sword).point = "girp";
    for (int tick = 0; tick < 3; ++tick) family.scene(ticks(1)), family.at(gem);
    CHECK(family.errors ==
          std::vector<std::string>{"entity 1: Parent: unknown point or bone 'girp'; did you mean 'grip'?"});
}

TEST_CASE("a child rides a frame's point with its angle, and its own boxes and points are in the world") {
    Family family;
    SpriteAnimClip swing = rowClip("swing", 3, 100ms), blade = rowClip("blade", 1, 1s);
    swing.frames[0].points = {{.name = "hand", .position = {26, 10}}};
    swing.frames[1].points = {{.name = "hand", .position = {30, 16}, .angle = 90}};
    blade.frames[0].boxes = {{"hit", {16, 15, 16, 2}}};
    blade.frames[0].points = {{.name = "tip", .position = {32, 16}}};
    family.anim.sprites.registerClip(swing);
    family.anim.sprites.registerClip(blade);
    const TestEntity hero = family.spawn(Transform{{100, 0, 0}}, SpriteAnimator{.clip = "swing"});
    const TestEntity sword = family.spawn(Link{hero, "hand"}, SpriteAnimator{.clip = "blade"});
    const TestEntity glint = family.spawn(Link{sword, "tip"});
    CHECK(family.anim.sprites.box(sword, "hit") == FloatRect{110, -7, 16, 2}); // before any update
    CHECK(family.at(glint) == Vec2{126, -6});

    family.get<Sprite>(hero).flipX = true;
    CHECK(family.anim.sprites.box(sword, "hit") == FloatRect{74, -7, 16, 2});
    family.anim.update(100ms);
    CHECK(family.anim.sprites.box(sword, "hit") == FloatRect{85, 0, 2, 16});
    CHECK(family.anim.sprites.point(sword, "tip") == Vec2{86, 16});
    CHECK(family.scene.visible(glint));
    family.anim.update(100ms);
    CHECK_FALSE(family.scene.visible(glint));
    CHECK(family.errors.empty());
}

TEST_CASE("tweens, timelines and root motion move a child in its parent's space, and a child path is still bound") {
    Family family;
    SpriteAnimClip lunge = rowClip("lunge", 1, 1s);
    lunge.frames[0].move = {10, 0};
    family.anim.sprites.registerClip(lunge);
    const PropertyChannel slide{.property = "position.x", .keyframes = {{.time = 0s, .value = 10}}};
    family.anim.timelines.registerTimeline(
        "slide", {.duration = 2s,
                  .tracks = {PropertyTrack{.childPath = "part", .component = "Transform", .channels = {slide}}}});
    const TestEntity raft =
        family.spawn(Transform{{100, 0, 0}, {2, 2}, 90}, TimelinePlayer{.timeline = "slide", .playing = true});
    const TestEntity tweened = family.child(raft), keyed = family.child(raft);
    const TestEntity walker = family.spawn(Link{raft}, SpriteAnimator{.clip = "lunge"}, RootMotion{});
    family.anim.tweens.to(tweened, TweenTarget::PositionX, 0, 10, 1s);
    family.anim.update(0s);
    CHECK((family.reported("'part'") && family.x(keyed) == 0));
    family.anim.timelines.bind(raft, "part", keyed);
    family.anim.update(1s);
    for (const TestEntity part : {tweened, keyed, walker}) CHECK(family.at(part) == Vec2{100, 20});
}

TEST_CASE("a parent's flips may come from a target that is derived from Sprite") {
    struct Torso : Sprite {};
    TestRegistry registry;
    const BasicSceneSystem<TestRegistry, Torso> scene{registry};
    const TestEntity hero = registry.create(), hat = registry.create();
    registry.emplace<Torso>(hero).flipX = true;
    registry.emplace<Link>(hat, Link{hero});
    CHECK(scene.world(hat).a == -1);
}

TEST_CASE("between ticks, each transform goes the short way round, and a child swings on an arc") {
    Family family;
    const TestEntity hero = family.spawn(Transform{.rotation = 315}), hat = family.child(hero, {{10, 0, 0}});
    const std::uint64_t before = family.anim.checksum();
    family.scene.beginTick();
    CHECK(family.anim.checksum() == before);
    family.get<Transform>(hero) = {{8, 0, 0}, {3, -1}, 45};
    CHECK(family.scene.world(hat, 0.5f) == Affine{2, 0, 0, -1, 24, 0});
    CHECK(family.at(hero, -1) == Vec2{});
    CHECK(family.at(hero, 2) == Vec2{8, 0});
    CHECK(family.at(hero, std::numeric_limits<float>::quiet_NaN()) == Vec2{8, 0});
    std::vector<float> bulk;
    family.scene.eachWorld([&](TestEntity, const Affine& world) { bulk.push_back(world.x); }, 0.5f);
    CHECK(bulk == std::vector<float>{4, 24});
}

TEST_CASE("an entity that is new, snapped, given another parent or restored is still") {
    Family family;
    const TestEntity post = family.spawn(Transform{{50, 0, 0}}), old = family.spawn();
    const TestEntity snapped = family.spawn(), adopted = family.spawn(), moving = family.spawn();
    family.scene.beginTick();
    family.registry.destroy(old);
    const TestEntity fresh = family.spawn();
    family.scene.snap(snapped);
    family.add(adopted, Link{post});
    for (const TestEntity each : {fresh, snapped, adopted, moving}) family.x(each) = 8;
    CHECK(family.at(fresh, 0.5f).x == 8);
    CHECK(family.at(snapped, 0.5f).x == 8);
    CHECK(family.at(adopted, 0.5f).x == 58);
    CHECK(family.at(moving, 0.5f).x == 4);
    Snapshot saved;
    family.anim.save(saved);
    family.anim.restore(saved);
    CHECK(family.at(moving, 0.5f).x == 8);
}

TEST_CASE("FixedStep keeps the leftover time, and drops a backlog") {
    FixedStep step{ticks(1), 4};
    int done = 0;
    for (int frame = 0; frame < 144; ++frame) done += step.advance(Time::frames(1, 144));
    CHECK((done == 60 && step.alpha() == 0));
    CHECK(step.advance(Time::frames(201, 120)) == 4);
    CHECK((step.advance(-1s) == 0 && step.advance(std::numeric_limits<float>::infinity()) == 0));
    CHECK(step.alpha() == 0.5f);
    CHECK(step.advance(Time::frames(1, 120)) == 1);
    CHECK(FixedStep{0s}.advance(1s) == 0);
}

} // namespace
} // namespace kineo::test
