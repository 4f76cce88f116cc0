#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

namespace kineo::test {

/// Seeded random numbers that are the same with every standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_{seed} {}

    /// From 0 to `count - 1`.
    int below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }

    /// Both ends included.
    int between(int low, int high) { return low + below(high - low + 1); }

    bool oneIn(int count) { return below(count) == 0; }

    template <class Items> auto& pick(Items& items) {
        return items[static_cast<std::size_t>(next() % std::size(items))];
    }

private:
    std::uint64_t next() {
        std::uint64_t mixed = state_ += 0x9e37'79b9'7f4a'7c15;
        mixed = (mixed ^ mixed >> 30) * 0xbf58'476d'1ce4'e5b9;
        mixed = (mixed ^ mixed >> 27) * 0x94d0'49bb'1331'11eb;
        return mixed ^ mixed >> 31;
    }

    std::uint64_t state_;
};

} // namespace kineo::test
