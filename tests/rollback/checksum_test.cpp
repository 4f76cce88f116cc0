// What a checksum tells apart, what it ignores, and the checksum of a snapshot.
#include "support/world.hpp"

#include <bit>
#include <limits>
#include <memory>
#include <set>

namespace kineo::test {
namespace {

/// Narrow and wide fields in turn, with more narrow ones than a word holds, and an odd number of floats.
struct Jumble {
    std::array<std::uint16_t, 5> shorts{};
    float first = 0;
    std::int8_t tiny = 0;
    std::int32_t wide = 0;
    std::array<float, 2> rest{};
    std::array<std::uint8_t, 11> many{};
};

void visitFields(const Jumble& jumble, auto& field) {
    field("shorts", jumble.shorts);
    field("first", jumble.first);
    field("tiny", jumble.tiny);
    field("wide", jumble.wide);
    field("rest", jumble.rest);
    field("many", jumble.many);
}

struct Tally {
    std::array<std::uint8_t, 3> count{};
};

struct Trail {
    float step = 0;
    std::shared_ptr<const Trail> earlier{};
};

void visitFields(const Trail& trail, auto& field) {
    field("step", trail.step);
    if (trail.earlier) field("earlier", *trail.earlier);
}

TEST_CASE("A checksum sees every bit of every field, and any two bits") {
    World world;
    Jumble& jumble = world.get<Jumble>(world.spawn(Jumble{}));
    std::vector<std::pair<unsigned char*, int>> bits;
    const auto listBits = [&](const char*, const auto& member) {
        auto* bytes = reinterpret_cast<unsigned char*>(const_cast<std::remove_cvref_t<decltype(member)>*>(&member));
        for (std::size_t bit = 0; bit < 8 * sizeof member; ++bit) bits.emplace_back(bytes + bit / 8, 1 << bit % 8);
    };
    visitFields(jumble, listBits);
    const auto flip = [&](std::size_t place) { *bits[place].first ^= static_cast<unsigned char>(bits[place].second); };
    detail::FileNameHashes paths;
    std::set<std::uint64_t> sums, pairs;
    for (std::size_t one = 0; one < bits.size(); ++one) {
        flip(one);
        sums.insert(world.anim.checksum<Jumble>());
        for (std::size_t other = 0; other < one; ++other) {
            flip(other);
            detail::Checksummer hasher{paths};
            hasher.add(jumble);
            pairs.insert(hasher.result());
            flip(other);
        }
        flip(one);
    }
    CHECK((sums.size() == bits.size() && !sums.contains(world.anim.checksum<Jumble>())));
    CHECK(pairs.size() == bits.size() * (bits.size() - 1) / 2);
}

TEST_CASE("A checksum takes all NaNs as one, and no other number as one of them") {
    World world;
    Jumble& jumble = world.get<Jumble>(world.spawn(Jumble{}));
    float& number = *std::array{&jumble.first, &jumble.rest[0], &jumble.rest[1]}[GENERATE(0U, 1U, 2U)];
    std::set<std::uint64_t> sums;
    for (const std::uint32_t bits : {0x7fc0'0000U, 0xffc0'0000U, 0x7fc0'0001U, 0xffff'ffffU}) {
        number = std::bit_cast<float>(bits);
        sums.insert(world.anim.checksum<Jumble>());
    }
    CHECK(sums.size() == 1);
    for (const float other : {std::numeric_limits<float>::infinity(), -std::numeric_limits<float>::infinity(), 0.f}) {
        number = other;
        sums.insert(world.anim.checksum<Jumble>());
    }
    CHECK(sums.size() == 4);
}

TEST_CASE("A checksum sees values that change places, but not the order of its list") {
    World world;
    const TestEntity one = world.spawn(Tally{{0, 0, 1}}, Trail{}), other = world.spawn(Tally{});
    struct Coins {
        std::array<std::uint8_t, 3> count{};
    };
    world.add(one, Coins{});
    const auto sum = [&] { return world.anim.checksum<Tally, Coins, Trail>(); };
    std::set<std::uint64_t> sums{sum(), world.anim.checksum<Trail, Coins, Tally>()};
    CHECK(sums.size() == 1);
    std::swap(world.get<Tally>(one).count, world.get<Coins>(one).count);
    sums.insert(sum());
    std::swap(world.get<Tally>(other).count, world.get<Coins>(one).count);
    sums.insert(sum());
    world.get<Trail>(one).earlier = std::make_shared<const Trail>();
    sums.insert(sum());
    CHECK(sums.size() == 4);
}

TEST_CASE("The product of a checksum is the same with no 128-bit type") {
    std::uint64_t a = UINT64_MAX, b = UINT64_MAX;
    for (int round = 0; round < 1000; ++round, a = detail::hashOf(a), b = detail::hashOf(a, b))
        REQUIRE(detail::fold(a, b) == detail::foldInParts(a, b));
}

TEST_CASE("A snapshot can be checksummed later") {
    World world;
    world.anim.sprites.registerClip(rowClip("run", 4, 70ms));
    std::vector<std::pair<Snapshot, std::array<std::uint64_t, 2>>> ticks(20);
    for (auto& [snapshot, sums] : ticks) {
        const TestEntity made = world.spawn(SpriteAnimator{.clip = "run"}, Jumble{.wide = 3});
        world.anim.tweens.shake(made, &Transform::position, {4, 4}, 90ms);
        world.anim.tweens.to(made, &Jumble::wide, current, 90, 130ms).thenDestroy();
        world.anim.tweens.timeScale({}, current, 0.5f, 1s, {.overlap = Overlap::Replace});
        world.tick();
        world.anim.save<Jumble>(snapshot);
        sums = {world.anim.checksum<Jumble>(), world.anim.checksum()};
    }
    for (const auto& [snapshot, sums] : ticks)
        CHECK((world.anim.checksum<Jumble>(snapshot) == sums[0] && world.anim.checksum(snapshot) == sums[1]));
    CHECK(world.errors.empty());

    CHECK((world.anim.checksum(Snapshot{}) == 0 && world.reported("checksum: nothing was saved")));
    CHECK((world.anim.checksum<Trail>(ticks[0].first) == 0 && world.reported("Trail was not listed at the save")));
}

#ifdef KINEO_TEST_ON_ENTT
struct Anchored {
    static constexpr bool in_place_delete = true; // NOLINT(readability-identifier-naming): EnTT's name
    int value = 0;
};

TEST_CASE("The holes of an EnTT pool are no part of the state") {
    World world;
    std::vector<TestEntity> all;
    for (int value = 0; value < 5; ++value) all.push_back(world.spawn(Anchored{value}));
    for (const std::size_t gone : {0U, 2U, 3U}) world.registry.remove<Anchored>(all[gone]);
    Snapshot saved;
    world.anim.save<Anchored>(saved);
    const std::uint64_t sum = world.anim.checksum<Anchored>();
    world.get<Anchored>(all[4]).value = 9;
    world.anim.restore(saved);
    CHECK((world.anim.checksum<Anchored>() == sum && world.anim.checksum<Anchored>(saved) == sum));
    CHECK((world.get<Anchored>(all[4]).value == 4 && !world.has<Anchored>(all[2])));
}
#endif

} // namespace
} // namespace kineo::test
