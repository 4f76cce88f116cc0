#include "support/dice.hpp"
#include "support/world.hpp"

#include <kineo/io/state.hpp>
#include <kineo/scene/detail/hierarchy.hpp>
#include <kineo/skeleton.hpp>

namespace kineo::test {
namespace {

/// Each clip is on a texture of its own name.
struct Tailor : World {
    BasicSpriteAnimationSystem<TestRegistry>& sprites = anim.sprites;

    Tailor() {
        for (const char* name : {"walk", "swim", "mail/walk", "mail/swim", "robe/walk"}) sew(name);
    }

    void sew(const std::string& name, int frames = 4, Time each = 100ms) {
        SpriteAnimClip clip = rowClip(name, frames, each);
        for (SpriteAnimFrame& frame : clip.frames) frame.texture = name;
        clip.frames[0].boxes = {{name, {0, 0, 1, 1}}};
        clip.events = {{frames - 1, name}};
        sprites.registerClip(clip);
    }

    /// "texture:cell", or "nothing".
    std::string look(TestEntity entity) {
        const Sprite& sprite = get<Sprite>(entity);
        return sprite.blank ? "nothing" : anim.textOf(sprite.texture) + ':' + std::to_string(cell(entity));
    }

    bool mirrored(TestEntity entity) { return (anim.scene.world(entity).a < 0) != get<Sprite>(entity).flipX; }
};

TEST_CASE("a costume's clip is played where it has one, under the plain name") {
    Tailor world;
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "walk"}, Costume{"robe"});
    CHECK(world.sprites.box(hero, "robe/walk")); // before any update
    world.tick(18);
    CHECK((world.look(hero) == "robe/walk:3" && world.get<SpriteAnimator>(hero).clip == "walk"));
    REQUIRE(world.sprites.events().size() == 1);
    CHECK((world.sprites.events()[0].clip == "walk" && world.sprites.events()[0].event->name == "robe/walk"));
    world.sprites.play(hero, "swim");
    CHECK(world.look(hero) == "swim:0");

    world.sew("foes/imp/side/run");
    world.add(hero, Costume{"foes/imp"});
    world.get<SpriteAnimator>(hero).clip = "side/run";
    world.tick();
    CHECK(world.look(hero) == "foes/imp/side/run:0");
    CHECK(world.errors.empty());
}

TEST_CASE("a change of costume keeps the time, however it is made") {
    Tailor world;
    world.sew("fine/walk", 8, 50ms);
    world.sew("brief/walk", 2, 100ms);
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "walk"});
    world.anim.update(260ms);
    const auto shows = [&](const char* look, Time time) {
        CHECK(world.sprites.time(hero) == time);
        world.anim.update(0s);
        CHECK((world.look(hero) == look && world.sprites.time(hero) == time && world.sprites.events().empty()));
    };
    world.add(hero, Costume{"fine"});
    shows("fine/walk:5", 260ms);
    world.get<Costume>(hero).name = "mail";
    shows("mail/walk:2", 260ms);
    world.get<Costume>(hero).name = "late";
    shows("walk:2", 260ms);
    world.sew("late/walk", 16, 25ms);
    shows("late/walk:10", 260ms);
    world.sew("late/walk", 8, 50ms);
    CHECK(world.look(hero) == "late/walk:5");
    world.sprites.unregisterClip("late/walk");
    CHECK(world.look(hero) == "walk:2");
    shows("walk:2", 260ms);
    world.get<Costume>(hero).name = "brief";
    shows("brief/walk:0", 60ms);
    world.registry.remove<Costume>(hero);
    shows("walk:0", 60ms);
}

TEST_CASE("a snapshot from before a costume's clip arrived is restored into that clip") {
    Tailor world;
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "walk"}, Costume{"late"});
    const TestEntity cloak = world.spawn(ClipFollower{hero}, Costume{"late"});
    world.anim.update(260ms);
    Snapshot saved;
    world.anim.save(saved);
    world.sew("late/walk", 8, 50ms);
    world.anim.update(1s);
    world.anim.restore(saved);
    world.anim.update(0s);
    CHECK((world.look(hero) == "late/walk:5" && world.look(cloak) == "late/walk:5"));
}

TEST_CASE("a follower shows its leader's frame number at once, has its boxes, and fires nothing") {
    Tailor world;
    world.sew("hat/walk", 2, 1s);
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "walk"}), ghost = world.spawn(ClipFollower{hero});
    const TestEntity armour = world.spawn(ClipFollower{hero}, Costume{"robe"}, SpriteAnimator{.clip = "swim"});
    const TestEntity hat = world.spawn(ClipFollower{armour}, Costume{"hat"});
    CHECK(world.sprites.box(armour, "robe/walk"));
    world.anim.update(300ms);
    CHECK((world.look(ghost) == "walk:3" && world.look(armour) == "robe/walk:3" && world.look(hat) == "hat/walk:1"));
    CHECK(world.sprites.events().size() == 1);
    world.sprites.gotoFrame(hero, 0);
    CHECK((world.look(armour) == "robe/walk:0" && world.look(hat) == "hat/walk:0"));
    world.sprites.play(hero, "swim");
    CHECK((world.look(ghost) == "swim:0" && world.look(armour) == "nothing" && !world.sprites.frame(armour)));
    world.sew("robe/swim");
    world.anim.update(0s);
    CHECK(world.look(armour) == "robe/swim:0");

    world.registry.remove<ClipFollower>(armour); // its own clock goes on
    world.tick(7);
    CHECK((world.look(armour) == "robe/swim:1" && world.errors.empty()));
}

TEST_CASE("a follower's own clip stands still under a timeline's locked track") {
    Tailor world;
    world.anim.timelines.registerTimeline(
        "dive", {.duration = 1s, .tracks = {SpriteAnimTrack{.clip = "swim", .locked = true}}});
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "walk"});
    const TestEntity twin =
        world.spawn(SpriteAnimator{}, ClipFollower{hero}, TimelinePlayer{.timeline = "dive", .playing = true});
    world.tick(18);
    CHECK(world.look(twin) == "walk:3");
    CHECK(world.sprites.time(twin) == Time{});
}

TEST_CASE("a timeline borrows no follower, which so keeps its own clip") {
    Tailor world;
    world.anim.timelines.registerTimeline("dive", {.duration = 1s, .tracks = {SpriteAnimTrack{.clip = "swim"}}});
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "walk"});
    const TestEntity twin = world.spawn(SpriteAnimator{.clip = "robe/walk"}, ClipFollower{hero},
                                        TimelinePlayer{.timeline = "dive", .playing = true});
    world.tick(18);
    world.registry.remove<ClipFollower>(twin);
    world.tick(6);
    CHECK(world.look(twin) == "robe/walk:1");
}

TEST_CASE("a leader that hangs from a follower turns its own followers in the same update") {
    Tailor world;
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "walk"}), collar = world.spawn(), saddle = world.spawn();
    const TestEntity pet = world.spawn(SpriteAnimator{.clip = "walk"}, BasicParent<TestEntity>{saddle});
    world.add(collar, ClipFollower{pet});
    world.add(saddle, ClipFollower{hero});
    world.get<Sprite>(hero).flipX = true;
    world.tick();
    CHECK((world.mirrored(pet) && world.mirrored(collar)));
}

TEST_CASE("a follower that carries its flipped leader does not flicker") {
    Tailor world;
    const TestEntity cart = world.spawn(), rider = world.spawn(SpriteAnimator{.clip = "walk"});
    world.add(rider, BasicParent<TestEntity>{cart});
    world.add(cart, ClipFollower{rider});
    world.get<Sprite>(rider).flipX = true;
    world.tick();
    const bool first = world.get<Sprite>(cart).flipX;
    world.tick();
    CHECK(world.get<Sprite>(cart).flipX == first);
}

TEST_CASE("a call turns a follower that inherits the flips of another") {
    Tailor world;
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "walk"}), shadow = world.spawn(ClipFollower{hero});
    const TestEntity strap = world.spawn(BasicParent<TestEntity>{shadow});
    const TestEntity cloak = world.spawn(BasicParent<TestEntity>{strap}, ClipFollower{hero});
    world.tick();
    world.get<Sprite>(hero).flipX = true;
    world.sprites.play(hero, "swim");
    CHECK((world.mirrored(shadow) && world.mirrored(cloak)));
}

TEST_CASE("a leader's flips reach a follower once, with or without a parent") {
    using Holder = BasicParent<TestEntity>;
    Tailor world;
    const TestEntity raft = world.spawn(), hero = world.spawn(SpriteAnimator{.clip = "walk"}, Holder{raft});
    const ClipFollower follows{hero};
    const TestEntity child = world.spawn(follows, Holder{hero});
    const TestEntity all[]{child, world.spawn(follows), world.spawn(follows, Holder{raft}),
                           world.spawn(follows, Holder{child}),
                           world.spawn(follows, Holder{hero, {}, {.flip = false}})};
    for (const int flips : {1, 3, 2, 0, 1}) {
        world.get<Sprite>(hero).flipX = flips % 2 == 1;
        world.get<Sprite>(raft).flipX = flips >= 2;
        world.tick();
        for (const TestEntity each : all) CHECK(world.mirrored(each) == world.mirrored(hero));
    }
    world.add(all[1], Sprite{});
    world.registry.remove<Holder>(child);
    world.tick();
    CHECK((world.mirrored(all[1]) && world.look(all[1]) == world.look(hero) && world.mirrored(child)));
}

TEST_CASE("a follower with nothing to follow stays as it is, and is reported once") {
    Tailor world;
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "walk"}), left = world.spawn(ClipFollower{hero});
    const TestEntity vain = world.spawn(SpriteAnimator{.clip = "swim"});
    world.add(vain, ClipFollower{vain});
    const TestEntity one = world.spawn(), other = world.spawn(ClipFollower{one});
    world.add(one, ClipFollower{other});
    world.spawn(ClipFollower{hero}, BasicParent<TestEntity>{hero}); // it goes with its leader, which is no fault
    world.tick(6);
    world.registry.destroy(hero);
    world.sprites(ticks(1));
    world.tick(5);
    CHECK((world.look(left) == "walk:1" && world.look(vain) == "swim:2"));
    CHECK(world.errors.size() == 4);
    CHECK(world.reported("entity 1: ClipFollower: its leader is gone"));
    CHECK(world.reported("entity 2: ClipFollower: it follows itself"));
    CHECK(world.reported("entity 4: ClipFollower: its leader is a follower, in a circle"));
}

TEST_CASE("rigs wear costumes, lead and follow") {
    Tailor world;
    auto& skeletons = addSkeletons(world.anim);
    const auto slide = [](const char* name, float length) {
        return RigClip{.name = name,
                       .duration = 1s,
                       .bones = {{.bone = "root", .position = {{0s, {0, 0}}, {1s, {length, 0}}}}},
                       .frameRate = 10};
    };
    skeletons.registerRig({.name = "rig",
                           .bones = {{.name = "root"}},
                           .clips = {slide("walk", 100), slide("imp/walk", 200), slide("swim", -100)}});
    const auto x = [&](TestEntity entity) { return std::lround(skeletons.bone(entity, "root")->x); };
    const TestEntity hero = world.spawn(Skeleton{.rig = "rig", .clip = "walk"}, Costume{"imp"});
    const TestEntity cape = world.spawn(Skeleton{.rig = "rig"}, ClipFollower{hero});
    const TestEntity armour = world.spawn(ClipFollower{hero}, Costume{"mail"});
    const TestEntity shade =
        world.spawn(Skeleton{.rig = "rig"}, ClipFollower{world.spawn(SpriteAnimator{.clip = "walk"})});
    world.anim.update(250ms);
    CHECK((x(hero) == 50 && x(cape) == 25 && x(shade) == 20 && world.look(armour) == "mail/walk:2"));
    world.registry.remove<Costume>(hero);
    world.add(cape, Costume{"imp"});
    world.anim.update(100ms);
    CHECK((x(hero) == 35 && x(cape) == 70 && world.get<Skeleton>(hero).clip == "walk"));
    world.registry.remove<Costume>(cape);
    skeletons.play(hero, "swim", {.fade = 200ms});
    CHECK(world.look(armour) == "mail/swim:0");
    world.anim.update(100ms);
    CHECK((x(hero) > 15 && x(hero) < 20 && x(cape) == x(hero) && world.errors.empty()));
}

TEST_CASE("costumes and followers go through a state file") {
    Tailor world, later;
    for (Tailor* each : {&world, &later}) each->sew("fine/walk", 8, 50ms);
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "walk"}, Costume{"fine"});
    const TestEntity armour = world.spawn(ClipFollower{hero}, Costume{"mail"});
    world.anim.update(110ms);
    world.get<Costume>(hero).name = "robe"; // yet to be taken up
    REQUIRE(io::restoreState(later.anim, io::serializeState(world.anim)->text));
    for (int tick = 0; tick < 7; ++tick) {
        REQUIRE(later.anim.checksum() == world.anim.checksum());
        world.tick();
        later.tick();
    }
    CHECK((later.look(hero) == "robe/walk:2" && later.look(armour) == "mail/walk:2"));
}

TEST_CASE("the parts of a cloned doll follow the copy, which keeps its time") {
    Tailor world;
    world.sew("fine/walk", 8, 50ms);
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "walk"}, Costume{"fine"});
    world.spawn(ClipFollower{hero}, Costume{"mail"}, BasicParent<TestEntity>{hero});
    world.anim.update(110ms);
    const TestEntity twin = world.anim.clone(hero);
    world.sprites.stop(hero);
    world.anim.update(50ms);
    CHECK((world.look(twin) == "fine/walk:3" && world.look(world.anim.scene.children(twin)[0]) == "mail/walk:3"));
    CHECK(world.look(world.anim.scene.children(hero)[0]) == "mail/walk:2");
}

TEST_CASE("a point's zIndex adds up through sockets") {
    Tailor world;
    SpriteAnimClip turn = rowClip("turn", 2, 100ms);
    turn.frames[0].points = {{.name = "hand", .zIndex = 2}};
    turn.frames[1].points = {{.name = "hand", .zIndex = -1}};
    world.sprites.registerClip(turn);
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "turn"});
    const TestEntity arm = world.spawn(ClipFollower{hero}, BasicParent<TestEntity>{hero, "hand"});
    const AnyEntity sword = world.spawn(BasicParent<TestEntity>{arm, "hand"});
    CHECK(detail::Hierarchy{contextOf(world.anim)}.place(sword).zIndex == 4);
    world.tick(6);
    CHECK(detail::Hierarchy{contextOf(world.anim)}.place(sword).zIndex == -2);
    turn.frames[0].points[0].zIndex = 1'000'001;
    CHECK_FALSE(world.sprites.registerClip(turn));
}

TEST_CASE("a paper doll never drifts, and plays alike after a restore") {
    Tailor world;
    world.sew("fine/walk", 7, 30ms);
    world.anim.animators.registerController(
        "doll", {.parameters = {{"x"}, {"y"}},
                 .initialState = "go",
                 .states = {{.name = "go",
                             .motion = AnimatorDirectionalBlend{
                                 "x", "y", {{{1, 0}, "walk"}, {{-1, 0}, "walk", true}, {{0, 1}, "swim"}}}}}});
    const TestEntity hero = world.spawn(Animator{.controller = "doll"}, Costume{});
    const TestEntity armour = world.spawn(ClipFollower{hero}, Costume{"mail"});
    world.tick();
    const auto play = [&](Dice dice) {
        for (int step = 0; step < 40; ++step) {
            world.get<Costume>(hero).name = dice.oneIn(2) ? "fine" : "robe";
            world.anim.animators.setFloat(hero, dice.oneIn(2) ? "x" : "y", static_cast<float>(dice.between(-2, 2)));
            world.anim.update(ticks(dice.below(20)));
            if (dice.oneIn(4)) world.sprites.setTime(hero, ticks(dice.below(60)));
            const SpriteAnimator& animator = world.get<SpriteAnimator>(hero);
            REQUIRE(world.look(armour) ==
                    "mail/" + animator.clip.text() + ':' + std::to_string(std::min(animator.currentFrame, 3)));
            REQUIRE(world.mirrored(armour) == world.mirrored(hero));
        }
        return world.anim.checksum();
    };
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Snapshot saved;
        world.anim.save(saved);
        const std::uint64_t first = play(Dice{seed});
        world.anim.restore(saved);
        REQUIRE(play(Dice{seed}) == first);
    }
    CHECK(world.errors.empty());
}

} // namespace
} // namespace kineo::test
