#include "match.hpp"

#include <ios>

namespace kineo::test::arena {
namespace {

TEST_CASE("The pinned match shows what it always has", "[pinned]") {
    for (const Act& act : pinnedActs) {
        const std::uint64_t digest = playMatch(act.features, act.length).seen.value;
        INFO("The act \"" << act.name << "\" gives 0x" << std::hex << digest);
        CHECK(digest == act.digest);
    }
}

TEST_CASE("A match with a rollback on every tick ends as the straight run does") {
    const MatchResult straight = playMatch(Everything, 600), rewound = playMatch(Everything, 600, true);
    CHECK(rewound.seen.value == straight.seen.value);
    CHECK(rewound.checksums.value == straight.checksums.value);
    CHECK(playMatch(Everything, 599).seen.value != straight.seen.value);
}

} // namespace
} // namespace kineo::test::arena
