#pragma once

#include <kineo/tween/detail/path_shape.hpp>
#include <kineo/tween/path.hpp>

#include <array>
#include <span>

namespace kineo {

KINEO_DETAIL_API Path Path::lines(std::span<const Vec2> points) {
    return Path{detail::PathShape::make(detail::PathKind::Lines, points)};
}

KINEO_DETAIL_API Path Path::bezier(Vec2 start, Vec2 first, Vec2 second, Vec2 end) {
    return Path{detail::PathShape::make(detail::PathKind::Bezier, std::array{start, first, second, end})};
}

KINEO_DETAIL_API Path Path::through(std::span<const Vec2> points) {
    return Path{detail::PathShape::make(detail::PathKind::Through, points)};
}

KINEO_DETAIL_API float Path::length() const {
    return shape_ ? static_cast<float>(shape_->length) : 0;
}

KINEO_DETAIL_API Vec2 Path::at(float share) const {
    return shape_ ? shape_->poseAt(share).point : Vec2{};
}

KINEO_DETAIL_API float Path::angleAt(float share) const {
    return shape_ ? shape_->poseAt(share).angle : 0;
}

} // namespace kineo
