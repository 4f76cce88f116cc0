// A match that one process leaves and another takes up, for CI to build with different compilers and CPUs. Both modes
// print a digest of the second half.
//
//     resume write FILE   plays a match, and saves a state file half way
//     resume read FILE    plays the second half from that file
#include "match.hpp"

#include <kineo/io/state.hpp>

#include <cstdio>

namespace {

/// Prints the error or the warnings, and returns whether there were none.
template <class Done> bool isClean(const kineo::Result<Done>& done) {
    const std::vector<std::string> faults = done ? done->warnings : std::vector{done.error().message};
    for (const std::string& fault : faults) std::puts(fault.c_str());
    return faults.empty();
}

} // namespace

int main(int argc, char** argv) {
    using namespace kineo::test::arena;
    constexpr int halfTime = 600;
    if (argc != 3) return 2;
    Match match{Everything | NoClosures};
    if (std::string_view{argv[1]} == "write") {
        match.playUpTo(halfTime);
        if (!isClean(kineo::io::saveState<Roster, Gauge>(match.arena.anim, argv[2]))) return 1;
    } else {
        match.reloadUpTo(halfTime);
        if (!isClean(kineo::io::loadState<Roster, Gauge>(match.arena.anim, argv[2]))) return 1;
    }
    const MatchResult result = match.playUpTo(2 * halfTime);
    std::printf("digest %016llx\n", static_cast<unsigned long long>(result.seen.value ^ result.checksums.value));
}
