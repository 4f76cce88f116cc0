#include "support/catch.hpp"

#include <kineo/core/geometry.hpp>

namespace game_with_own_operators {

constexpr kineo::Vec2 operator+(const kineo::Vec2& /*a*/, const kineo::Vec2& /*b*/) {
    return {7, 7};
}

static_assert(kineo::Vec2{} + kineo::Vec2{} == kineo::Vec2{7, 7});

} // namespace game_with_own_operators

namespace kineo::test {

TEST_CASE("Vectors add and scale part by part, and convert with and without depth") {
    CHECK((Vec2{5, 1} - Vec2{1, 3}) / 2 == Vec2{2, -1});
    CHECK(-(2 * Vec3{1, 2, 3}) + Vec3{1, 1, 1} == Vec3{-1, -3, -5});

    Vec3 position = Vec2{10, 20}.withZ(4);
    position += Vec2{2, 4}.withZ();
    position -= {4, 0, 0};
    position *= 3;
    position /= 4;
    CHECK(position == Vec3{6, 18, 3});
    CHECK(position.xy() == Vec2{6, 18});
}

} // namespace kineo::test
