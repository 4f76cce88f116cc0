#include "support/catch.hpp"

#include <kineo/scene/affine.hpp>

namespace kineo::test {
namespace {

TEST_CASE("an Affine maps points, composes from the right, and inverts") {
    constexpr Affine turned{0, 2, -2, 0, 100, 50}, moved{.x = 10, .y = 1};
    CHECK(turned({3, 1}) == Vec2{98, 56});
    CHECK(turned.vector({3, 1}) == Vec2{-2, 6});
    CHECK(turned * moved == Affine{0, 2, -2, 0, 98, 70});
    CHECK(moved * turned == Affine{0, 2, -2, 0, 110, 51});
    CHECK(Affine{.a = -3}.determinant() == -3);
    CHECK(*turned.inverse() * turned == Affine{});
    CHECK_FALSE(Affine{.d = 0}.inverse());
}

} // namespace
} // namespace kineo::test
