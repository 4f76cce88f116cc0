// A path as cubic segments, with a table from distance to a place on them.
#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/core/fields.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace kineo::detail {

enum class PathKind : std::uint8_t { Lines, Bezier, Through };

constexpr std::string_view enumNames(PathKind /*value*/) {
    return "lines bezier through";
}

inline constexpr std::size_t mostPathPoints = 65'536;
inline constexpr const char* badPath = "the path needs 2 to 65536 points, none of them NaN or infinite";

/// One axis of a segment: c0 + c1 t + c2 t^2 + c3 t^3, for t from 0 to 1.
struct PathCubic {
    double c0 = 0, c1 = 0, c2 = 0, c3 = 0;

    /// From its values and slopes at both ends.
    static PathCubic between(double from, double to, double leaving, double arriving) {
        const double across = to - from, third = (leaving - across) + (arriving - across);
        return {from, leaving, across - leaving - third, third};
    }

    double at(double t) const { return c0 + product(t, c1 + product(t, c2 + product(t, c3))); }
    double slopeAt(double t) const { return c1 + product(t, c2 + c2 + product(3 * t, c3)); }
};

struct PathSegment {
    PathCubic x, y;

    double speedAt(double t) const { return lengthOf(x.slopeAt(t), y.slopeAt(t)); }

    /// By Gauss's rule of three points.
    double lengthBetween(double from, double to) const {
        const double half = (to - from) / 2, middle = (from + to) / 2, reach = product(half, 0.7745966692414834);
        return product(half / 9, product(5, speedAt(middle - reach) + speedAt(middle + reach)) + 8 * speedAt(middle));
    }

    /// A square root is rounded alike by every CPU.
    static double lengthOf(double across, double down) {
        return std::sqrt(product(across, across) + product(down, down));
    }
};

class PathShape {
public:
    /// Null if the points make no path.
    static std::shared_ptr<const PathShape> make(PathKind kind, std::span<const Vec2> points) {
        bool valid =
            kind == PathKind::Bezier ? points.size() == 4 : points.size() >= 2 && points.size() <= mostPathPoints;
        for (const Vec2& point : points) valid = valid && isFinite(point.x) && isFinite(point.y);
        return valid && kind <= PathKind::Through ? std::make_shared<const PathShape>(kind, points) : nullptr;
    }

    PathShape(PathKind how, std::span<const Vec2> given)
        : kind{how}, points(given.begin(), given.end()), digest{hashOf(how, given)} {
        if (kind == PathKind::Bezier) {
            const auto axis = [&](float Vec2::*part) {
                const double start = points[0].*part, end = points[3].*part;
                return PathCubic::between(start, end, product(3, points[1].*part - start),
                                          product(3, end - points[2].*part));
            };
            add({axis(&Vec2::x), axis(&Vec2::y)});
            return;
        }
        std::vector<Vec2> distinct;
        for (const Vec2& point : points) {
            if (distinct.empty() || distinct.back() != point) distinct.push_back(point);
        }
        for (std::size_t index = 0; index + 1 < distinct.size(); ++index) add(segmentFrom(distinct, index));
    }

    const PathKind kind;
    const std::vector<Vec2> points;
    const std::uint64_t digest; ///< Of the two above.

    double length() const { return stretches_.empty() ? 0 : stretches_.back().end; }

    struct Pose {
        Vec2 point;
        float angle; ///< Of the direction of travel, if that was asked for.
    };

    Pose poseAt(float share, bool facing) const {
        Pose pose{share >= 1 ? points.back() : points.front(), 0};
        if (stretches_.empty()) return pose;
        auto [segment, t] = placeAt(share > 0 ? std::min<float>(share, 1) : 0);
        if (share > 0 && share < 1) pose.point = {toFloat(segment->x.at(t)), toFloat(segment->y.at(t))};
        if (!facing) return pose;
        double across = segment->x.slopeAt(t), down = segment->y.slopeAt(t);
        if (std::fabs(across) + std::fabs(down) < length() * 0x1p-40) { // a control point lies on its end
            t += t < 0.5 ? 0x1p-16 : -0x1p-16;
            across = segment->x.slopeAt(t);
            down = segment->y.slopeAt(t);
        }
        pose.angle = static_cast<float>(degreesOf(down, across));
        return pose;
    }

private:
    /// A part of a segment over which the speed changes evenly.
    struct Stretch {
        double end = 0;         ///< The distance from the start of the path.
        float from = 0, to = 1; ///< On its segment.
        float firstSpeed = 1;   ///< As a multiple of its mean speed.
        std::uint32_t segment = 0;
    };

    struct Place {
        const PathSegment* segment;
        double t;
    };

    /// The segment that leaves a point. No two neighbours in `knots` are equal.
    PathSegment segmentFrom(const std::vector<Vec2>& knots, std::size_t index) const {
        const bool closed = knots.front() == knots.back() && knots.size() > 3, last = index + 2 == knots.size();
        const Vec2 from = knots[index], to = knots[index + 1];
        const Vec2 before = index != 0 ? knots[index - 1] : closed ? knots[knots.size() - 2] : from;
        const Vec2 after = !last ? knots[index + 2] : closed ? knots[1] : to;
        const double lead = knotGap(before, from), gap = knotGap(from, to), trail = knotGap(to, after);
        const auto axis = [&](float Vec2::*part) {
            const double start = from.*part, end = to.*part, across = end - start;
            const auto slope = [&](double neighbour, double neighbourGap) {
                if (kind == PathKind::Lines || neighbourGap == 0) return across;
                return (product(neighbour / neighbourGap, gap * gap) + product(across, neighbourGap)) /
                       (gap + neighbourGap);
            };
            return PathCubic::between(start, end, slope(start - before.*part, lead), slope(after.*part - end, trail));
        };
        return {axis(&Vec2::x), axis(&Vec2::y)};
    }

    /// The root of the distance. It keeps the curve from looping where points lie close together.
    static double knotGap(Vec2 from, Vec2 to) {
        return std::sqrt(PathSegment::lengthOf(static_cast<double>(to.x) - from.x, static_cast<double>(to.y) - from.y));
    }

    void add(const PathSegment& segment) {
        segments_.push_back(segment);
        measure(0, 1, segment.lengthBetween(0, 1) * 0x1p-17);
    }

    /// Halves a part of the newest segment until an even change of speed puts its quarters within `tolerance`.
    void measure(double from, double to, double tolerance) {
        const double quarter = (to - from) / 4;
        std::array<double, 5> reached{};
        for (std::size_t step = 0; step < 4; ++step) {
            const double start = from + static_cast<double>(step) * quarter; // exact, as all are short binary fractions
            reached[step + 1] = reached[step] + segments_.back().lengthBetween(start, start + quarter);
        }
        const double whole = reached[4], bulge = product(0.75, reached[2] - whole / 2);
        const double error =
            std::fabs(reached[1] - whole / 4 - bulge) + std::fabs(whole - reached[3] - whole / 4 + bulge);
        if (error > tolerance && quarter > 0x1p-12) {
            measure(from, (from + to) / 2, tolerance);
            measure((from + to) / 2, to, tolerance);
        } else if (length() + whole > length()) {
            const auto firstSpeed = static_cast<float>(std::clamp<double>(4 * reached[2] / whole - 1, 0, 2));
            stretches_.push_back({length() + whole, static_cast<float>(from), static_cast<float>(to), firstSpeed,
                                  static_cast<std::uint32_t>(segments_.size() - 1)});
        }
    }

    /// `share` is from 0 to 1, and the path has a length.
    Place placeAt(float share) const {
        const double distance = product(share, length());
        const auto found = std::partition_point(stretches_.begin(), stretches_.end() - 1,
                                                [&](const Stretch& stretch) { return stretch.end <= distance; });
        const double start = found == stretches_.begin() ? 0 : (found - 1)->end, speed = found->firstSpeed;
        const double covered = (distance - start) / (found->end - start);

        // Solves speed * u + (1 - speed) * u^2 = covered.
        const double root = std::sqrt(std::max<double>(product(speed, speed) + product(4 * (1 - speed), covered), 0));
        const double within = covered > 0 ? 2 * covered / (speed + root) : 0;
        return {&segments_[found->segment], found->from + product(within, found->to - found->from)};
    }

    std::vector<PathSegment> segments_;
    std::vector<Stretch> stretches_;
};

} // namespace kineo::detail
