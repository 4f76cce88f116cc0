#pragma once

#include <kineo/tween/detail/path_shape.hpp>
#include <kineo/tween/path.hpp>

#include <span>

namespace kineo {

KINEO_DETAIL_API Path::Path(Kind kind, std::span<const Vec2> points) : shape_{detail::PathShape::make(kind, points)} {}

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
