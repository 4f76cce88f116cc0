// Paths to move along. They need no registry and no libm, and give the same bits everywhere.
#pragma once

#include <kineo/core/geometry.hpp>
#include <kineo/tween/detail/path_shape.hpp>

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
    template <class = void> static Path lines(std::span<const Vec2> points) {
        return Path{detail::PathShape::make(detail::PathKind::Lines, points)};
    }
    template <class Unused = void> static Path lines(std::initializer_list<Vec2> points) {
        return lines<Unused>(std::span{points.begin(), points.size()});
    }

    /// A cubic bézier. It leaves `start` toward `first`, and arrives at `end` from `second`.
    template <class = void> static Path bezier(Vec2 start, Vec2 first, Vec2 second, Vec2 end) {
        return Path{detail::PathShape::make(detail::PathKind::Bezier, std::array{start, first, second, end})};
    }

    /// A smooth curve through every point: a centripetal Catmull-Rom spline. If the last point is the first, the curve
    /// is smooth there too.
    template <class = void> static Path through(std::span<const Vec2> points) {
        return Path{detail::PathShape::make(detail::PathKind::Through, points)};
    }
    template <class Unused = void> static Path through(std::initializer_list<Vec2> points) {
        return through<Unused>(std::span{points.begin(), points.size()});
    }

    bool valid() const { return shape_ != nullptr; }

    /// In pixels. This and the next two give zero for a path that is not valid.
    template <class = void> float length() const { return shape_ ? static_cast<float>(shape_->length()) : 0; }

    /// The point after `share` of the length: exactly the first point up to 0, and the last from 1 on.
    template <class = void> Vec2 at(float share) const { return shape_ ? shape_->pointAt(share) : Vec2{}; }

    /// The direction of travel there, in degrees clockwise from the right, from -180 to 180.
    template <class = void> float angleAt(float share) const { return shape_ ? shape_->angleAt(share) : 0; }

    /// For Kineo's own code.
    friend const std::shared_ptr<const detail::PathShape>& shapeOf(const Path& path) { return path.shape_; }

private:
    explicit Path(std::shared_ptr<const detail::PathShape> shape) : shape_{std::move(shape)} {}

    std::shared_ptr<const detail::PathShape> shape_;
};

} // namespace kineo
