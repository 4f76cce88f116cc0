#include "stage.hpp"

#include <cmath>
#include <vector>

namespace kineo::test {
namespace {

TEST_CASE("a parabola has the length and the points of its closed form") {
    const Path path = Path::bezier({0, 0}, {100, 0}, {200, 100}, {300, 300}); // y = x^2 / 300
    const auto lengthTo = [](double x) { return 75 * (x / 150 * std::hypot(1, x / 150) + std::asinh(x / 150)); };
    CHECK(path.length() == Approx(lengthTo(300)).epsilon(1e-6));
    for (int x = 0; x <= 300; x += 7) {
        const auto share = static_cast<float>(lengthTo(x) / lengthTo(300));
        CHECK((path.at(share).x == Approx(x).margin(0.005) && path.at(share).y == Approx(x * x / 300.0).margin(0.005)));
        CHECK(path.angleAt(share) == Approx(std::atan(x / 150.0) * 57.29578).margin(0.005));
    }
}

TEST_CASE("a path is walked evenly, even where its curve stops and turns back") {
    const Path bunched = Path::bezier({0, 0}, {0, 0}, {0, 0}, {0, 100});
    const Path folded = Path::bezier({0, 0}, {100, 0}, {100, 0}, {0, 0}); // out to 75, and back
    for (int percent = 0; percent <= 100; ++percent) {
        const float share = static_cast<float>(percent) / 100;
        CHECK((bunched.at(share).y == Approx(percent).margin(0.005) && bunched.angleAt(share) == 90));
        CHECK(folded.at(share).x == Approx(75 - std::abs(1.5 * percent - 75)).margin(0.005));
    }
}

TEST_CASE("a curve through points on a circle stays near it, and closes smoothly") {
    std::vector<Vec2> points;
    for (int hour = 0; hour <= 12; ++hour) {
        const float angle = static_cast<float>(hour % 12) * 0.5235988f;
        points.push_back({100 * std::cos(angle), 100 * std::sin(angle)});
    }
    const Path ring = Path::through(points);
    CHECK(ring.length() == Approx(628.3).epsilon(0.002));
    for (std::size_t hour = 0; hour <= 12; ++hour)
        CHECK(ring.at(static_cast<float>(hour) / 12).x == Approx(points[hour].x).margin(0.005));
    CHECK((ring.angleAt(0) == Approx(90) && ring.angleAt(1) == Approx(90)));
}

TEST_CASE("repeated points and shares out of range are harmless") {
    const Path corner = Path::lines({{0, 0}, {0, 0}, {30, 0}, {30, 0}, {30, 40}}),
               dot = Path::through({{3, 4}, {3, 4}});
    CHECK((corner.length() == 70 && corner.at(-1) == Vec2{} && corner.at(2) == Vec2{30, 40} &&
           corner.at(notANumber) == Vec2{}));
    CHECK((dot.valid() && dot.length() == 0 && dot.at(0.5f) == Vec2{3, 4} && dot.angleAt(0.5f) == 0));
}

TEST_CASE_METHOD(Stage, "an entity follows a path, faces along it, and turns round on the way back") {
    Transform& place = get<Transform>(hero);
    place.position.z = 7;
    tweens.along(hero, Path::lines({{0, 0}, {40, 0}, {40, 40}}), 1s, {.loop = LoopMode::PingPong, .loopCount = 2},
                 {.face = true, .angle = 5});
    CHECK((after(250ms) == 20 && place.rotation == 5));
    CHECK((after(500ms) == 40 && y() == 20 && place.rotation == 95));
    CHECK((after(500ms) == 40 && y() == 20 && place.rotation == 275));
    after(9s);
    CHECK(place.position == Vec3{0, 0, 7});
}

TEST_CASE_METHOD(Stage, "a path that adds is an offset from wherever the entity is") {
    x() = 100;
    tweens.along(hero, Path::lines({{0, 0}, {8, 6}}), 1s, {.overlap = Overlap::Add});
    CHECK((after(500ms) == 104 && after(1s, 2) == 108 && y() == 6));
}

TEST_CASE_METHOD(Stage, "a path with too few points, or a NaN, is refused") {
    for (const Path& bad :
         {Path{}, Path::lines({}), Path::through({Vec2{1, 1}}), Path::bezier({}, {notANumber, 0}, {}, {})})
        CHECK((!bad.valid() && bad.length() == 0 && tweens.along(hero, bad, 1s).state() == TweenState::Cancelled));
    CHECK((errors.size() == 4 && reported("needs 2 to 65536 points") && tweens.size() == 0));
}

} // namespace
} // namespace kineo::test
