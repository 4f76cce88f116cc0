#include "support/world.hpp"

#include <cmath>
#include <cstdint>
#include <string>

namespace kineo::test {
namespace {

struct Rigid {
    std::string label; // so that the offsets are not trivial
    Vec2 at{};
    std::uint8_t alpha = 0;
};

struct Tinted : Sprite {};

class Dial {
public:
    float angle() const { return 2 * half_; }
    void setAngle(float angle) { half_ = angle / 2; }

private:
    float half_ = 0;
};

struct Table : World {
    BasicPropertyTable<TestRegistry>& table = anim.properties();
    TestEntity entity = spawn(Rigid{}, Dial{}, Camera{}, Tinted{});

    PropertyIndex index(Name name) { return table.find(name).value_or(UINT32_MAX); }
};

TEST_CASE_METHOD(Table, "the built-in properties each read back what was written") {
    REQUIRE(table.names().size() == 17);
    for (PropertyIndex at = 0; at < 16; ++at)
        CHECK(table.set(index(table.names()[at]), entity, static_cast<float>(at + 2)));
    for (PropertyIndex at = 0; at < 16; ++at) CHECK(table.get(at, entity) == static_cast<float>(at + 2));
    CHECK((get<Sprite>(entity).pivot == Vec2{15, 16} && get<Sprite>(entity).zIndex == 17));
}

TEST_CASE_METHOD(Table, "a missing entity, component or property gives nothing") {
    CHECK_FALSE(table.get(index("Camera.orthoSize"), spawn()));
    CHECK_FALSE(table.set(999, entity, 1));
    registry.destroy(entity);
    CHECK_FALSE(table.set(index("Transform.rotation"), entity, 1));
    CHECK_FALSE(table.find("Sprite.colr.a"));
    CHECK_FALSE(table.bind("", &Rigid::alpha));
    CHECK(reported("needs a name"));
}

TEST_CASE_METHOD(Table, "a game binds names and targets to its own components") {
    const PropertyIndex before = index("Transform.position.y");
    table.bind(TweenTarget::PositionY, &Rigid::at, &Vec2::y);
    table.bind("Rigid.alpha", &Rigid::alpha);
    table.bind<Dial>("Dial.angle", &Dial::angle, &Dial::setAngle);
    table.bind<Tinted>(TweenTarget::ColorR, &Tinted::color, &Color::r);
    table.set(before, entity, 4);
    table.set(index("Rigid.alpha"), entity, 300);
    table.set(index("Dial.angle"), entity, 90);
    table.set(index("Sprite.color.r"), entity, 0.5f);
    CHECK((get<Rigid>(entity).at == Vec2{0, 4} && get<Transform>(entity).position.y == 0));
    CHECK(get<Rigid>(entity).alpha == 255);
    CHECK((get<Dial>(entity).angle() == 90 && table.get(index("Dial.angle"), entity) == 90));
    CHECK((get<Tinted>(entity).color.r == 0.5f && get<Sprite>(entity).color.r == 1));
}

TEST_CASE_METHOD(Table, "an unset size reads as the frame's, and a size of nothing stays nothing") {
    const PropertyIndex width = index("Sprite.size.x");
    get<Sprite>(entity).rect = {0, 0, 30, 20};
    CHECK(table.get(width, entity) == 30);
    get<Sprite>(entity).sourceSize = {64, 64};
    CHECK(table.get(width, entity) == 64);
    anim.tweens.to(entity, TweenTarget::SizeX, current, 0, 1s);
    anim.update(500ms);
    CHECK(get<Sprite>(entity).size.x == 32);
    anim.update(500ms);
    CHECK((table.get(width, entity) == 0 && std::signbit(get<Sprite>(entity).size.x)));
}

} // namespace
} // namespace kineo::test
