// The match as a program of its own, which CI builds with several compilers, optimisation levels and CPUs.
//
//     match straight   plays the pinned acts, and prints a digest of a long match's checksums for CI to compare
//     match rollback   also plays that match with a rollback on every tick
//     match threads    plays two short matches at once, for ThreadSanitizer, before the same
#include "match.hpp"

#include <cstdio>
#include <future>

using namespace kineo::test::arena;

int main(int argc, char** argv) {
    const std::string_view mode = argc > 1 ? argv[1] : "";
    int failures = 0;
    const auto expect = [&](const char* what, std::uint64_t digest, std::uint64_t expected) {
        if (digest == expected) return;
        std::printf("%s gives 0x%016llx\n", what, static_cast<unsigned long long>(digest));
        ++failures;
    };
    const auto checksums = [](int length, bool mispredict) {
        return playMatch(Everything, length, mispredict).checksums.value;
    };

    if (mode == "threads") {
        std::future<std::uint64_t> other = std::async(std::launch::async, checksums, 150, true);
        const std::uint64_t digest = checksums(150, true);
        expect("another thread", other.get(), digest);
    }
    for (const Act& act : pinnedActs) expect(act.name, playMatch(act.features, act.length).seen.value, act.digest);
    const std::uint64_t digest = checksums(10'000, false);
    if (mode == "rollback") expect("rolling back", checksums(10'000, true), digest);
    std::printf("digest %016llx\n", static_cast<unsigned long long>(digest));
    return failures;
}
