// The bounding boxes of DragonBones, and the physics of LoongBones 6.0.
#pragma once

#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/io/detail/rigs/dragonbones_values.hpp>
#include <kineo/skeleton/limits.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

namespace kineo::io::detail {

/// A rectangle and an ellipse lie around the display's origin. It has no corners if it is of no known shape, or has no
/// area.
inline RigBox readBox(Json display) {
    constexpr int ellipseCorners = 32;
    const std::string shape = readKind(display["subType"], "rectangle");
    if (placeOfWord("polygon 2", shape)) return {readPoints(display["vertices"])};
    const Vec2 half{display["width"].realOr(0) / 2, display["height"].realOr(0) / 2};
    if (!(half.x > 0 && half.y > 0)) return {};
    if (placeOfWord("rectangle 0", shape)) return {{{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}}};
    RigBox box;
    for (int corner = 0; corner < ellipseCorners && placeOfWord("ellipse 1", shape); ++corner) {
        const Vec2 direction = directionOf(static_cast<float>(360 * corner) / ellipseCorners);
        box.corners.push_back({direction.x * half.x, direction.y * half.y});
    }
    return box;
}

/// The natural logarithm of a number above 0, from operations that round alike everywhere.
inline double logarithmOf(double number) {
    constexpr int roots = 10;
    for (int root = 0; root < roots; ++root) number = std::sqrt(number);
    return (2 << roots) * (number - 1) / (number + 1);
}

/// A physics constraint that turns its bone is a damped spring. In each of `fps` steps a second, the vendor's runtime
/// accelerates the angle by (`gravity` × length / 100 - `strength` × angle) / `mass`, and takes the share `damping` off
/// its speed. Gravity's part is for a level bone. None if it does not turn the bone.
template <class Unused>
std::optional<RigSpring> readSpring(DragonBonesLoad<Unused>& load, Json physics, const RigBone& bone) {
    constexpr double wholeTurn = 360 / degreesPerRadian, mostDamping = 1000;
    const auto number = [&](const char* member) { return double{physics[member].realOr(0)}; };
    const Message subject{"the physics of bone ", shown(bone.name)};
    const double strength = number("strength"), mass = number("mass");
    if (!(number("rotate") > 0 && number("weight") > 0 && strength > 0 && mass > 0)) {
        load.warnOfRig(subject + " does not turn it as a spring does, and is left out");
        return std::nullopt;
    }
    std::string others;
    for (const char* member : {"x", "y", "scaleX", "shearX", "wind", "windDisturbance", "limit"})
        others += number(member) == 0 ? "" : ", " + jsonString(member);
    for (const char* member : {"rotate", "weight", "inertia"})
        others += number(member) == 1 ? "" : ", " + jsonString(member);
    if (!others.empty()) load.warnOfRig({subject, " is a sprung bone, which leaves out ", others.substr(2)});

    const double pace = std::sqrt(strength / mass); // radians a second
    const double drag = -logarithmOf(std::clamp(1 - number("damping"), 1e-6, 1.0)) * physics["fps"].realOr(1);
    const double pull = number("gravity") * bone.length * bone.length / (100 * mass);
    return RigSpring{bone.name,
                     std::clamp(wholeTurn / pace, 1e-3, rigLimits::duration.seconds()),
                     toFloat(std::clamp(drag / (2 * pace), 0.0, mostDamping)),
                     {0, toFloat(std::clamp<double>(pull, -rigLimits::number, rigLimits::number))}};
}

} // namespace kineo::io::detail
