#include "editor/documents/arrow_routes.hpp"
#include "editor/documents/controller_rig.hpp"
#include "editor/fixtures.hpp"

namespace kineo::test {
namespace {

TEST_CASE("arrows go round states, and no label is hidden") {
    // A hero's four states, closely packed. The straight way from the first node to the last is through the fourth.
    const std::vector<FloatRect> nodes{
        {300, 0, 150, 34}, {80, 80, 150, 54}, {80, 240, 150, 54}, {340, 160, 150, 54}, {340, 320, 150, 54}};
    const std::vector<ArrowRequest> requests{{0, 4, {30, 20}}, {1, 3, {66, 20}}, {1, 2, {110, 20}},
                                             {2, 3, {66, 20}}, {2, 1, {88, 20}}, {3, 2, {158, 20}},
                                             {3, 1, {68, 20}}, {4, 2, {52, 20}}, {4, 4, {52, 20}}};
    const std::vector<ArrowRoute> routes = routeArrows(nodes, requests);
    REQUIRE(routes.size() == requests.size());
    for (const ArrowRoute& route : routes) {
        INFO("arrow " << &route - routes.data());
        for (const FloatRect& node : nodes) {
            CHECK_FALSE(route.label.overlaps(node));
            CHECK(std::ranges::none_of(route.points, [&](Vec2 place) {
                return node.overlaps({place.x, place.y, 1, 1});
            }));
        }
        CHECK(std::ranges::count_if(routes,
                                    [&](const ArrowRoute& other) { return route.label.overlaps(other.label); }) == 1);
    }
    const ArrowRoute free = routeArrows({{0, 0, 150, 54}, {400, 0, 150, 54}}, {{0, 1, {60, 20}}}).at(0);
    CHECK(std::ranges::all_of(free.points, [](Vec2 place) { return place.y == Approx(27); }));
}

TEST_CASE("a controller that notes no rig is shown on one beside it that has its clips") {
    const Path art = pathOf(KINEO_EXAMPLES_DIR "/platformer/art");
    const auto king = openAs<ControllerDocument>(art / "king.esanimator");
    ControllerRig rig;
    REQUIRE((rig.refresh(*king, king->data()) && rig.rig() != nullptr));
    CHECK((rig.ref() == "king_ske.json#king" && !king->modified()));
    rig.stopLookingBeside();
    CHECK((rig.refresh(*king, king->data()) && !rig.chosen()));

    const auto hero = openAs<ControllerDocument>(art / "hero.esanimator");
    CHECK_FALSE(ControllerRig{}.refresh(*hero, hero->data()));
    CHECK(findRigBeside(*king, {"walk", "fly"}).empty());
}

TEST_CASE("the preview says which stop of a blend is in use") {
    ControllerPlayer player;
    const Controller controller = sampleController();
    for (const std::string& clip : clipsOf(controller)) player.loadClip({.name = clip});
    REQUIRE(player.load(controller));
    player.update(0.1);
    CHECK_FALSE(player.status().stop);
    for (const auto& [speed, clip] : {std::pair{2.f, "walk"}, std::pair{5.f, "run"}}) {
        player.set(controller.parameters[0], speed);
        player.update(0.1);
        REQUIRE(player.status().stop);
        CHECK((player.status().stop->clip == clip && player.status().stop->index == (speed > 4 ? 1 : 0)));
    }
}

} // namespace
} // namespace kineo::test
