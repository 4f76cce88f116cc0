// Paths to move along. They need no registry and no libm, and give the same bits everywhere.
#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/geometry.hpp>
#include <kineo/tween/detail/path_kind.hpp>

#include <array>
#include <initializer_list>
#include <memory>
#include <span>

namespace kineo {

/// A line through the plane that is measured by distance, so that what follows it moves at an even speed. It never
/// changes, and copies share their memory. It is not `valid` unless it has 2 to 65,536 points, all of them finite.
class Path {
public:
    /// A path that is not valid.
    Path() = default;

    /// Straight lines from each point to the next.
    static Path lines(std::span<const Vec2> points) { return {Kind::Lines, points}; }
    static Path lines(std::initializer_list<Vec2> points) { return {Kind::Lines, points}; }

    /// A cubic bézier. It leaves `start` toward `first`, and arrives at `end` from `second`.
    static Path bezier(Vec2 start, Vec2 first, Vec2 second, Vec2 end) {
        return {Kind::Bezier, std::array{start, first, second, end}};
    }

    /// A smooth curve through every point: a centripetal Catmull-Rom spline. If the last point is the first, the curve
    /// is smooth there too.
    static Path through(std::span<const Vec2> points) { return {Kind::Through, points}; }
    static Path through(std::initializer_list<Vec2> points) { return {Kind::Through, points}; }

    bool valid() const { return shape_ != nullptr; }

    /// In pixels. This and the next two give zero for a path that is not valid.
    float length() const;

    /// The point after `share` of the length: exactly the first point up to 0, and the last from 1 on.
    Vec2 at(float share) const;

    /// The direction of travel there, in degrees clockwise from the right, from -180 to 180.
    float angleAt(float share) const;

    /// For Kineo's own code.
    friend const auto& shapeOf(const Path& path) { return path.shape_; }

private:
    using Kind = detail::PathKind;

    Path(Kind kind, std::span<const Vec2> points);

    std::shared_ptr<const detail::PathShape> shape_;
};

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/tween/detail/path_calls.hpp>
#endif
