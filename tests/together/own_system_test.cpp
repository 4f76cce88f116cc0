#include "../support/world.hpp"

#include <string>

namespace kineo::test {
namespace {

struct Fuse {
    Time left{};
};

void visitFields(const Fuse& fuse, auto& field) {
    field("left", fuse.left);
}

/// A system as a game writes it, with public names only.
class FuseSystem : public BasicSystem<TestRegistry> {
public:
    explicit FuseSystem(TestRegistry& bound) : BasicSystem{bound} { declareState<Fuse>("Fuse"); }

    void operator()(Time dt) {
        update(dt, [this] {
            registry().view<Fuse>().each([this](TestEntity entity, Fuse& fuse) {
                if (fuse.left > Time{} && (fuse.left -= elapsed(entity)) <= Time{}) announce(entity, "bang");
            });
        });
    }
};

TEST_CASE("a game's own system shares the update, whether it is stepped first or last", "[together]") {
    const bool first = GENERATE(true, false);
    World world;
    FuseSystem fuses{world.registry};
    const TestEntity bomb = world.spawn(Fuse{ticks(10)}, TimeScale{0.5f});
    int bangs = 0;
    fuses.onEvent([&](Name event, TestEntity entity) { bangs += event == "bang" && entity == bomb ? 1 : 0; });
    world.anim.time.freeze(bomb, ticks(6));
    const auto ticksToBang = [&] {
        int count = 0;
        for (bangs = 0; bangs == 0 && count < 100; ++count) {
            if (first) fuses(ticks(1));
            world.anim.update(ticks(1));
            if (!first) fuses(ticks(1));
        }
        return count;
    };

    Snapshot saved;
    world.anim.save(saved);
    const std::uint64_t sum = world.anim.checksum();
    CHECK(ticksToBang() == 26);
    CHECK((fuses.events().size() == 1 && world.anim.checksum() != sum));
    world.anim.restore(saved);
    CHECK((fuses.events().empty() && world.anim.checksum() == sum));
    CHECK(ticksToBang() == 26);
    CHECK(world.errors.empty());
}

} // namespace
} // namespace kineo::test
