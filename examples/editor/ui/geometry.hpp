// Arithmetic on screen points.
#pragma once

#include <kineo/core/geometry.hpp>

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace kineo::editor {

inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}

inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}

inline ImVec2 operator*(ImVec2 vector, float factor) {
    return {vector.x * factor, vector.y * factor};
}

inline ImVec2 point(Vec2 vector) {
    return {vector.x, vector.y};
}

inline ImVec2 point(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

inline ImVec2 rounded(ImVec2 vector) {
    return {std::round(vector.x), std::round(vector.y)};
}

inline float length(ImVec2 vector) {
    return std::hypot(vector.x, vector.y);
}

inline float distanceToSegment(ImVec2 place, ImVec2 from, ImVec2 to) {
    const ImVec2 span = to - from, offset = place - from;
    const float along = (offset.x * span.x + offset.y * span.y) / std::max<float>(span.x * span.x + span.y * span.y, 1);
    return length(offset - span * std::clamp(along, 0.f, 1.f));
}

/// A rectangle by its top left and bottom right corners.
struct Area {
    ImVec2 min{}, max{};

    static Area at(ImVec2 corner, ImVec2 size) { return {corner, corner + size}; }
    static Area of(const FloatRect& rect) { return at({rect.left, rect.top}, {rect.width, rect.height}); }
    static Area of(const IntRect& rect) { return at(point(rect.left, rect.top), point(rect.width, rect.height)); }

    ImVec2 size() const { return max - min; }
    ImVec2 centre() const { return (min + max) * 0.5f; }
    Area grown(float by) const { return {min - ImVec2{by, by}, max + ImVec2{by, by}}; }

    bool contains(ImVec2 place) const {
        return place.x >= min.x && place.x < max.x && place.y >= min.y && place.y < max.y;
    }

    Area joined(const Area& other) const {
        return {{std::min<float>(min.x, other.min.x), std::min<float>(min.y, other.min.y)},
                {std::max<float>(max.x, other.max.x), std::max<float>(max.y, other.max.y)}};
    }
};

} // namespace kineo::editor
