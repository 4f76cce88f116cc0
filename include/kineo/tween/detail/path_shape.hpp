// A path as short, straight pieces, with a table from distance to piece.
#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/core/fields.hpp>
#include <kineo/tween/detail/path_kind.hpp>
#include <kineo/tween/lerp.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace kineo::detail {

/// One axis of a segment, for t from 0 to 1, from its values and slopes at both ends.
struct PathCubic {
    double from, to, leaving, arriving;
    double third = (leaving - (to - from)) + (arriving - (to - from)), second = to - from - leaving - third;

    float at(double t) const { return toFloat(from + product(t, leaving + product(t, second + product(t, third)))); }
    double slopeAt(double t) const { return leaving + product(t, second + second + product(3 * t, third)); }
};

/// A place on a path, and the direction of travel there, in degrees.
struct Pose {
    Vec2 point;
    float angle = 0;
};

class PathShape {
public:
    using Shared = std::shared_ptr<const PathShape>;

    /// Null if the points make no path.
    static Shared make(PathKind kind, std::span<const Vec2> points) {
        bool valid = kind == PathKind::Bezier ? points.size() == 4 : points.size() >= 2 && points.size() <= 65'536;
        for (const Vec2 point : points) valid &= isFinite(point);
        return valid ? Shared{new PathShape{kind, points}} : nullptr;
    }

    const PathKind kind;
    const std::vector<Vec2> points;
    const std::uint64_t digest = hashOf(kind, points);
    double length = 0;

    KINEO_DETAIL_INLINE Pose poseAt(float share) const {
        if (pieces_.empty()) return {points[0]};
        if (!(share > 0 && share < 1))
            return share >= 1 ? Pose{points.back(), pieces_.back().to.angle} : pieces_[0].from;
        const double distance = product(share, length);
        const Piece* piece = &pieces_[firsts_[bucketOf(distance)]];
        while (piece->end <= distance) ++piece;
        const auto& [start, end, from, to] = *piece;
        const float weight = toFloat((distance - start) / (end - start));
        return {lerp(from.point, to.point, weight), mulAdd(to.angle - from.angle, weight, from.angle)};
    }

private:
    struct Piece {
        double start, end; ///< Distances along the path.
        Pose from, to;     ///< Their angles are less than half a turn apart.
    };

    PathShape(PathKind how, std::span<const Vec2> given) : kind{how}, points(given.begin(), given.end()) {
        std::vector<Vec2> knots = points;
        knots.erase(std::unique(knots.begin(), knots.end()), knots.end());
        const auto bezier = [&](float Vec2::*part) {
            const double start = points[0].*part, end = points[3].*part;
            return PathCubic{start, end, product(3, points[1].*part - start), product(3, end - points[2].*part)};
        };
        if (kind == PathKind::Bezier) add(bezier), knots.clear();
        for (unsigned index = 1; index < knots.size(); ++index) addSegment(knots, index);
        for (unsigned index = 0; index < pieces_.size(); ++index)
            firsts_.resize(bucketOf(pieces_[index].end) + 1, index);
    }

    /// The segment that arrives at a knot. No two neighbours are equal.
    void addSegment(const std::vector<Vec2>& knots, unsigned index) {
        const bool closed = knots[0] == knots.back() && knots.size() > 3;
        const Vec2 from = knots[index - 1], to = knots[index];
        const Vec2 before = index > 1 ? knots[index - 2] : closed ? knots.end()[-2] : from;
        const Vec2 after = index + 1 < knots.size() ? knots[index + 1] : closed ? knots[1] : to;
        // Gaps that are the roots of the distances keep the curve from looping where points lie close together.
        const double gap = std::sqrt(distanceOf(from, to));
        add([&](float Vec2::*part) {
            const double start = from.*part, end = to.*part, across = end - start;
            const auto slope = [&](double neighbour, double distance) {
                const double other = std::sqrt(distance);
                if (kind == PathKind::Lines || other == 0) return across;
                return (product(neighbour / other, gap * gap) + product(across, other)) / (gap + other);
            };
            return PathCubic{start, end, slope(start - before.*part, distanceOf(before, from)),
                             slope(after.*part - end, distanceOf(to, after))};
        });
    }

    /// Cuts a segment into pieces. `axis(&Vec2::x)` is its cubic for x.
    void add(auto axis) {
        const PathCubic x = axis(&Vec2::x), y = axis(&Vec2::y);
        const auto poseOf = [&](double t) {
            const double inner = std::clamp(t, 0x1p-24, 1 - 0x1p-24); // a control point may lie on its end
            return Pose{{x.at(t), y.at(t)}, toFloat(degreesOf(y.slopeAt(inner), x.slopeAt(inner)))};
        };
        const int steps = kind == PathKind::Lines ? 1 : points.size() > 256 ? 16 : 256;
        Pose from = poseOf(0);
        for (double step = 1; step <= steps; ++step) { // NOLINT(bugprone-float-loop-counter): it is whole
            const Pose to = poseOf(step / steps);
            const double start = std::exchange(length, length + distanceOf(from.point, to.point));
            if (length > start)
                pieces_.push_back(
                    {start, length, from, {to.point, from.angle + std::remainder(to.angle - from.angle, 360.f)}});
            from = to;
        }
    }

    /// A square root is rounded alike by every CPU.
    static double distanceOf(Vec2 from, Vec2 to) {
        const double across = double{to.x} - from.x, down = double{to.y} - from.y;
        return std::sqrt(product(across, across) + product(down, down));
    }

    /// The length is cut into equal buckets, four for each piece.
    unsigned bucketOf(double distance) const {
        return static_cast<unsigned>(distance / length * 4 * static_cast<unsigned>(pieces_.size()));
    }

    std::vector<Piece> pieces_;
    std::vector<unsigned> firsts_; ///< For each bucket, the first piece that reaches it.
};

} // namespace kineo::detail
