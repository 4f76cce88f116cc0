#pragma once

#include <kineo/scene/detail/component_access.hpp>
#include <kineo/tween/cubic_bezier.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace kineo::detail {

/// For each lane, a point on a bézier: a straight piece, and how far into it.
struct BezierPoints {
    BezierPoints() { width.fill(1); }

    Lanes<double> rest{}, width;
    Lanes<float> index{}, size{}, y1{}, y2{};
};

/// `parameterInPiece` and `bezierHeight`, in a loop that vectorises.
KINEO_DETAIL_INLINE Lanes<float> bezierHeights(const BezierPoints& points) {
    const Unfused math;
    Lanes<float> heights;
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        const double s = (points.index[lane] + points.rest[lane] / points.width[lane]) * points.size[lane], r = 1 - s;
        const double controls = math.timesWide(points.y1[lane], r) + math.timesWide(points.y2[lane], s);
        heights[lane] = static_cast<float>(math.timesWide(3 * s * r, controls) + math.timesWide(s * s, s));
    }
    return heights;
}

/// Every straight piece at which `bezierParameter` could arrive, so that a look-up gives the very same bits as its
/// search.
template <class = void> class BasicBezierTable {
public:
    /// The curve must be valid. A table takes about 64 kB.
    explicit BasicBezierTable(const CubicBezier& points) : curve{points} {
        add(BezierPiece{curve}, INT64_MAX);
        for (std::size_t i = 1; i < pieces_.size(); ++i) // `find` needs the ends in order
            pieces_[i].end = std::max<std::int64_t>(pieces_[i].end, pieces_[i - 1].end);
        std::uint32_t piece = 0;
        for (std::size_t bucket = 0; bucket <= bucketCount; ++bucket) {
            while (fixedX(static_cast<double>(bucket) / bucketCount) >= pieces_[piece].end) ++piece;
            firstPieces_[bucket] = piece;
        }
    }

    /// Fills in a lane for a `time` between 0 and 1.
    KINEO_DETAIL_INLINE void find(float time, BezierPoints& points, std::size_t lane) const {
        const std::int64_t x = fixedX(time);
        const auto bucket = static_cast<std::size_t>(static_cast<std::uint64_t>(x) / (fixedX(1) / buckets));
        const Piece* piece = &pieces_[firstPieces_[bucket]];
        piece += x >= piece->end ? 1 : 0;   // most buckets hold at most one border, which then costs no branch
        if (x >= piece->end) [[unlikely]] { // where the curve starts or ends flat, a bucket holds many
            piece = std::partition_point(piece, &pieces_[firstPieces_[bucket + 1]],
                                         [x](const Piece& each) { return x >= each.end; });
        }
        const bool within = x - piece->x < piece->width;
        points.rest[lane] = within ? static_cast<double>(x - piece->x) : 1;
        points.width[lane] = within ? static_cast<double>(piece->width) : 1;
        points.index[lane] = piece->index;
        points.size[lane] = piece->size;
        points.y1[lane] = curve.y1;
        points.y2[lane] = curve.y2;
    }

    const CubicBezier curve;

private:
    static constexpr std::int64_t buckets = 4096;
    static constexpr std::size_t bucketCount = buckets;

    struct Piece {
        std::int64_t x, width;
        std::int64_t end;  ///< The search leads here for any x below this that no earlier piece takes.
        float index, size; ///< Both are exact. The size is its share of the parameter.
    };

    void add(BezierPiece piece, std::int64_t end) {
        if (piece.straight())
            return pieces_.push_back({piece.x, piece.width(), end, static_cast<float>(piece.index),
                                      1 / static_cast<float>(1 << piece.depth)});
        piece.takeFirstHalf();
        add(piece, std::min<std::int64_t>(end, piece.x + piece.width()));
        piece.takeOtherHalf(-1);
        add(piece, end);
    }

    std::vector<Piece> pieces_;
    std::array<std::uint32_t, bucketCount + 1> firstPieces_{}; ///< For each equal share of the time, and its end.
};
using BezierTable = BasicBezierTable<>;

} // namespace kineo::detail
