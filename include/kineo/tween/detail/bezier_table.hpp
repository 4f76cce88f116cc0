#pragma once

#include <kineo/tween/cubic_bezier.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace kineo::detail {

/// Every straight piece at which `bezierParameter` could arrive, so that a look-up gives the very same bits as its
/// search.
template <class = void> class BasicBezierTable {
public:
    /// The curve must be valid. A table takes about 64 kB.
    explicit BasicBezierTable(const CubicBezier& points) : curve{points} {
        add(BezierPiece{curve}, INT64_MAX);
        std::uint32_t piece = 0;
        for (std::size_t bucket = 0; bucket < bucketCount; ++bucket) {
            while (fixedX(static_cast<double>(bucket) / bucketCount) >= pieces_[piece].end) ++piece;
            firstPieces_[bucket] = piece;
        }
    }

    /// `time` is between 0 and 1.
    float operator()(float time) const {
        const std::int64_t x = fixedX(time);
        const Piece* piece = &pieces_[firstPieces_[static_cast<std::size_t>(x / (fixedX(1) / buckets))]];
        piece += x >= piece->end ? 1 : 0; // most buckets hold at most one border, which then costs no branch
        while (x >= piece->end) ++piece;
        return static_cast<float>(
            bezierHeight(curve, parameterInPiece(x - piece->x, piece->width, piece->index, piece->depth)));
    }

    const CubicBezier curve;

private:
    static constexpr std::int64_t buckets = 4096;
    static constexpr std::size_t bucketCount = buckets;

    struct Piece {
        std::int64_t x, width;
        std::int64_t end; ///< The search leads here for any x below this that no earlier piece takes.
        std::int32_t index, depth;
    };

    void add(BezierPiece piece, std::int64_t end) {
        if (piece.straight())
            return pieces_.push_back(
                {piece.x, piece.width(), end, static_cast<std::int32_t>(piece.index), piece.depth});
        piece.takeFirstHalf();
        add(piece, std::min<std::int64_t>(end, piece.x + piece.width()));
        piece.takeOtherHalf(-1);
        add(piece, end);
    }

    std::vector<Piece> pieces_;
    std::array<std::uint32_t, bucketCount> firstPieces_{}; ///< For each equal share of the time.
};
using BezierTable = BasicBezierTable<>;

} // namespace kineo::detail
