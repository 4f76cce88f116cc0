// The match as a program of its own, which CI builds with several compilers, optimisation levels and CPUs. Each mode
// prints a digest for CI to compare.
//
//     match pinned        plays the pinned acts, and a match with everything in it
//     match rollback [N]  plays that match for N ticks, and again with a rollback on every tick
//     match threads       plays two short matches at once, for ThreadSanitizer, and then that match
#include "match.hpp"

#include <cstdio>
#include <cstdlib>
#include <future>

namespace {

using namespace kineo::test::arena;

constexpr int usualLength = 2'000;
int failures = 0;

void expect(const char* what, std::uint64_t digest, std::uint64_t expected) {
    if (digest == expected) return;
    std::printf("%s gives 0x%016llx\n", what, static_cast<unsigned long long>(digest));
    ++failures;
}

std::uint64_t checksums(int length, bool mispredict) {
    return playMatch(Everything, length, mispredict).checksums.value;
}

std::uint64_t run(std::string_view mode, const char* argument) {
    const int length = *argument != '\0' ? static_cast<int>(std::strtol(argument, nullptr, 10)) : usualLength;
    const std::uint64_t digest = checksums(length, false);
    if (mode == "rollback") {
        expect("rolling back", checksums(length, true), digest);
    } else if (mode == "threads") {
        std::future<std::uint64_t> other = std::async(std::launch::async, checksums, 100, true);
        const std::uint64_t own = checksums(100, true);
        expect("another thread", other.get(), own);
    } else {
        for (const Act& act : pinnedActs) expect(act.name, playMatch(act.features, act.length).seen.value, act.digest);
    }
    return digest;
}

} // namespace

int main(int argc, char** argv) {
    const std::uint64_t digest = run(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : "");
    std::printf("digest %016llx\n", static_cast<unsigned long long>(digest));
    return failures;
}
