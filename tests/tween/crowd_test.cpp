// Whole blocks of tweens are written at once where their targets lie side by side, which the game can undo at any time.
#include "stage.hpp"
#include "support/dice.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace kineo::test {
namespace {

TEST_CASE_METHOD(Stage, "one missing entity does not disturb a full block") {
    std::vector<TestEntity> crowd;
    for (int i = 0; i < 128; ++i) tweens.to(crowd.emplace_back(spawn()), TweenTarget::PositionX, 0, 2 * i, 1s);
    registry.destroy(crowd[30]);
    after(500ms);
    CHECK(tweens.size() == 127);
    for (std::size_t i = 0; i < crowd.size(); ++i) REQUIRE((i == 30 || x(crowd[i]) == static_cast<float>(i)));
}

TEST_CASE("each of a crowd shows its own tween while the pool shrinks, grows and changes order") {
    struct Member {
        TestEntity entity;
        int stride; ///< How far it moves in each second; 0 for a bystander.
    };
    constexpr int seconds = 16;

    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        CAPTURE(seed);
        Dice dice{seed};
        Stage stage;
        std::vector<Member> crowd;
        for (int group = 0; group < 4; ++group) {
            for (int left = dice.oneIn(2) ? 0 : dice.below(70); left > 0; --left) crowd.push_back({stage.spawn(), 0});
            for (int left = 64 * dice.between(1, 2); left > 0; --left) {
                const Member member{stage.spawn(), static_cast<int>(crowd.size()) + 1};
                stage.tweens.to(member.entity, TweenTarget::PositionX, 0, member.stride * seconds, 1s * seconds);
                crowd.push_back(member);
            }
        }

        for (int second = 1; second <= seconds; ++second) {
            stage.after(1s);
            int wrong = 0;
            for (const Member& member : crowd)
                wrong += stage.x(member.entity) != static_cast<float>(member.stride * second) ? 1 : 0;
            REQUIRE(wrong == 0);

            if (dice.oneIn(2)) { // it changes places with the last
                const TestEntity moved = dice.pick(crowd).entity;
                stage.registry.remove<Transform>(moved);
                stage.add(moved, Transform{});
            }
            for (int left = dice.oneIn(3) ? dice.below(16) : 0; left > 0; --left) {
                stage.registry.destroy(crowd.back().entity);
                crowd.pop_back();
            }
            if (dice.oneIn(3)) crowd.push_back({stage.spawn(), 0});
        }
        CHECK(stage.errors.empty());
    }
}

} // namespace
} // namespace kineo::test
