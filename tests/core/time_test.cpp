#include "support/world.hpp"

#include <limits>

namespace kineo::test {
namespace {

TEST_CASE("Time divides milliseconds and the usual frame rates exactly") {
    CHECK(Time{1ms}.units() == 504);
    for (const int rate : {12, 24, 30, 50, 60, 120, 144, 240}) {
        CHECK(Time::frames(1, rate) * rate == Time{1s});
        CHECK(Time{1.f / static_cast<float>(rate)} == Time::frames(1, rate));
    }
    CHECK(Time{0.1f} == Time{100ms});
    CHECK(Time{-0.1} == -Time{100ms});
    CHECK(Time{250ms}.seconds() == 0.25);
    CHECK(Time{250ms} * 0.5f == Time{125ms});
    CHECK(Time{1us}.units() == 1); // 0.504 rounds up
}

TEST_CASE("Time is invalid from NaN or infinity, and saturates when huge") {
    const Time invalid{std::numeric_limits<float>::quiet_NaN()};
    CHECK(!invalid.valid());
    CHECK(!Time{std::numeric_limits<double>::infinity()}.valid());
    CHECK(!Time::frames(1, 0).valid());
    CHECK(!(invalid + 1s).valid());
    CHECK(!(Time{1s} - invalid).valid());
    CHECK(!(invalid * 2).valid());
    CHECK(invalid < Time{-1e30});
    CHECK(Time{1e30} == Time{1e20});
    CHECK(Time{1e30} > Time{24h * 365});
    STATIC_REQUIRE(!std::is_constructible_v<Time, int>);
}

TEST_CASE("A speed rounds up, and its remainder is carried") {
    CHECK(detail::rateOf(1.f) == 65'536);
    CHECK(detail::rateOf(-0.1f) == 6554);
    CHECK((detail::rateOf(1e-30f) == 1 && detail::rateOf(1.f / 65'536) == 1 && detail::rateOf(1.6e-5f) == 2));
    CHECK(detail::rateOf(1e30f) == 32'767U << 16);
    CHECK(detail::rateOf(std::numeric_limits<float>::infinity()) == 0);
    std::uint32_t sliced = 0, whole = 0;
    std::int64_t sum = 0;
    for (int i = 0; i < 1000; ++i) sum += detail::scaleTime(7ms, detail::rateOf(0.3f), sliced);
    CHECK(sum == detail::scaleTime(7s, detail::rateOf(0.3f), whole));
    CHECK(sliced == whole);
}

} // namespace
} // namespace kineo::test
