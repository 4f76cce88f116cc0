// The arrays that the kernel works on, with an item for each lane of a block.
#pragma once

#include <kineo/tween/lerp.hpp>

#include <array>

namespace kineo::detail::tweening {

inline constexpr unsigned laneCount = 64;
template <class T> using Lanes = std::array<T, laneCount>;

/// Four floats for each lane, as a row for each. So a lane of one float reads only the first.
using Rows = std::array<Lanes<float>, 4>;

KINEO_DETAIL_INLINE Parts column(const Rows& rows, unsigned lane) {
    return {rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]};
}

KINEO_DETAIL_INLINE void setColumn(Rows& rows, unsigned lane, const Parts& parts) {
    KINEO_DETAIL_UNROLL
    for (unsigned part = 0; part < 4; ++part) rows[part][lane] = parts[part];
}

/// Where each lane is on its curve, as in `Point`.
struct alignas(32) Progress {
    Lanes<double> along;
    Lanes<float> time, height;
    Lanes<unsigned> swapped;
};

} // namespace kineo::detail::tweening
