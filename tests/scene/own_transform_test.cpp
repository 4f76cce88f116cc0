#include "support/world.hpp"

#include <kineo/skeleton.hpp>

namespace kineo::test {
namespace {

struct Chassis {
    double x = 0, y = 0;
    float turn = 0;
};

struct GridPlace {
    int column = 0;
};

struct Garage : World {
    Garage() {
        anim.properties().bind(TweenTarget::PositionX, &Chassis::x);
        anim.properties().bind(TweenTarget::PositionY, &Chassis::y);
        anim.properties().bind<Chassis>(
            TweenTarget::RotationZ, [](const Chassis& chassis) { return chassis.turn; },
            [](Chassis& chassis, float turn) { chassis.turn = turn; });
        SpriteAnimClip drive = rowClip("drive", 1, 1s);
        drive.frames[0].boxes = {{"hit", {16, 16, 8, 4}}};
        drive.frames[0].points = {{"seat", {26, 16}}};
        drive.frames[0].move = {6, 0};
        anim.sprites.registerClip(drive);
    }

    template <class... More> TestEntity car(const More&... more) {
        const TestEntity entity = spawn(more...);
        registry.remove<Transform>(entity);
        return entity;
    }
};

TEST_CASE("a bound transform places boxes, sockets, bones and root motion") {
    Garage garage;
    const TestEntity car = garage.car(Chassis{500, 300, 90}, SpriteAnimator{.clip = "drive"}, RootMotion{});
    const TestEntity driver = garage.car(Chassis{1, 0}, BasicParent<TestEntity>{car, "seat"});
    garage.anim.update(500ms);
    CHECK((garage.get<Chassis>(car).x == 500 && garage.get<Chassis>(car).y == 303));
    CHECK(garage.anim.sprites.box(car, "hit") == FloatRect{496, 303, 4, 8});
    CHECK(garage.anim.scene.world(driver).position() == Vec2{500, 314});

    auto& skeletons = addSkeletons(garage.anim);
    skeletons.registerRig({.name = "crane", .bones = {{.name = "hook", .transform = {.position = {7, 0}}}}});
    CHECK(skeletons.bone(garage.car(Chassis{20, 30}, Skeleton{.rig = "crane"}), "hook")->position() == Vec2{27, 30});
    CHECK(garage.errors.empty());
}

TEST_CASE("a bound transform is listed, interpolated, attached and detached, and a Transform wins over it") {
    Garage garage;
    const TestEntity car = garage.car(Chassis{10, 0}), both = garage.spawn(Chassis{99, 0}, Transform{{5, 0, 0}});
    garage.anim.scene.beginTick();
    garage.get<Chassis>(car).x = 20;
    std::vector<float> places;
    garage.anim.scene.eachWorld([&](TestEntity, const Affine& world) { places.push_back(world.x); }, 0.5f);
    CHECK(places == std::vector<float>{5, 15});

    REQUIRE(garage.anim.scene.attach(car, both));
    CHECK((garage.get<Chassis>(car).x == 15 && !garage.has<Transform>(car)));
    garage.anim.scene.detach(car);
    CHECK((garage.get<Chassis>(car).x == 20 && !garage.has<Transform>(car)));
}

TEST_CASE("root motion adds up in a transform of whole pixels") {
    Garage garage;
    garage.anim.properties().bind(TweenTarget::PositionX, &GridPlace::column);
    const TestEntity car = garage.car(GridPlace{100}, SpriteAnimator{.clip = "drive"}, RootMotion{});
    garage.tick(120);
    CHECK(garage.get<GridPlace>(car).column == 112);
}

TEST_CASE("a component that no system steps is reported once") {
    struct Banner : Sprite {};
    World world;
    CHECK_FALSE(world.has<BasicAnimator<Banner>>(world.registry.create())); // which makes an empty pool
    world.tick(2);
    CHECK(world.errors.empty());
    world.registry.emplace<BasicAnimator<Banner>>(world.spawn());
    world.tick();
    CHECK((world.errors.size() == 1 && world.reported("entity 1") && world.reported("addLayer")));
    world.registry.emplace<Skeleton>(world.spawn());
    world.tick(3);
    CHECK((world.errors.size() == 2 && world.reported("addSkeletons")));
    world.registry.emplace<BasicTween<Vec2>>(world.spawn(Tween{TweenTarget::PositionX, 0, 1, 1s}));
    world.tick(3);
    CHECK((world.errors.size() == 3 && world.reported("tweens.declare")));

    TestRegistry registry;
    BasicSystems<TestRegistry, Banner> anim{registry};
    std::vector<std::string> errors;
    anim.onError([&](const Error& error) { errors.push_back(error.message); });
    registry.emplace<BasicSpriteAnimator<Banner>>(registry.create());
    registry.emplace<SpriteAnimator>(registry.create());
    for (int tick = 0; tick < 3; ++tick) anim.update(ticks(1));
    REQUIRE(errors.size() == 1);
    CHECK_THAT(errors[0], Catch::Contains("entity 1") && Catch::Contains("SpriteAnimator"));
}

TEST_CASE("a child that leaves out rotation or scale takes a bone's mirror as it takes an entity's") {
    for (const Vec2 scale : {Vec2{-1, 1}, {1, -2}, {-2, -1}}) {
        for (const float rotation : {0.f, 40.f, 135.f, -170.f}) {
            World world;
            addSkeletons(world.anim)
                .registerRig({.name = "rig",
                              .bones = {{.name = "body", .transform = {.rotation = rotation, .scale = scale}},
                                        {.name = "head", .parent = "body"}}});
            const TestEntity rigged = world.spawn(Skeleton{.rig = "rig"}, Sprite{.flipX = rotation > 90});
            const TestEntity plain = world.spawn(Transform{{}, scale, rotation},
                                                 BasicParent<TestEntity>{world.spawn(Sprite{.flipX = rotation > 90})});
            for (const Inherit inherit : {Inherit{.rotation = false}, {.scale = false}, {false, false, false}}) {
                const auto corner = [&](TestEntity parent, Name point) {
                    return world.anim.scene.world(world.spawn(BasicParent<TestEntity>{parent, point, inherit}))({3, 5});
                };
                CAPTURE(scale.x, scale.y, rotation, inherit.rotation, inherit.scale);
                CHECK(corner(rigged, "head").x == Approx(corner(plain, {}).x).margin(1e-3));
                CHECK(corner(rigged, "head").y == Approx(corner(plain, {}).y).margin(1e-3));
            }
        }
    }
}

} // namespace
} // namespace kineo::test
