// The IK jobs, on matrices in a rig's own space. Square roots and divisions round alike everywhere.
#pragma once

#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/scene/affine.hpp>
#include <kineo/skeleton/detail/float4.hpp>
#include <kineo/skeleton/rig.hpp>

#include <cmath>

namespace kineo::detail {

/// A rotation, as its cosine and sine.
struct Turning {
    float cosine = 1, sine = 0;

    /// The direction of a vector. One of no length points along the x axis.
    static Turning of(Vec2 vector) {
        const double x = vector.x, y = vector.y, length = std::sqrt(x * x + y * y);
        return length > 0 ? Turning{static_cast<float>(x / length), static_cast<float>(y / length)} : Turning{};
    }

    static Turning between(Vec2 from, Vec2 to) { return of(to).then(of(from).undone()); }

    Turning undone() const { return {cosine, -sine}; }

    Turning then(Turning other) const {
        const Vec2 both = (*this)(Vec2{other.cosine, other.sine});
        return {both.x, both.y};
    }

    /// That share of this turn, taken the short way round.
    Turning part(float weight) const {
        if (weight == 1) return *this;
        const Vec2 direction = directionOf(times(static_cast<float>(degreesOf(sine, cosine)), weight));
        return {direction.x, direction.y};
    }

    Vec2 operator()(Vec2 vector) const { return Affine{cosine, sine, -sine, cosine}.vector(vector); }

    /// Turns both axes, and leaves the position.
    Affine operator()(const Affine& matrix) const {
        const Vec2 across = (*this)(Vec2{matrix.a, matrix.b}), down = (*this)(Vec2{matrix.c, matrix.d});
        return {across.x, across.y, down.x, down.y, matrix.x, matrix.y};
    }
};

inline Vec2 wayFrom(const Affine& bone, Vec2 to) {
    return {to.x - bone.x, to.y - bone.y};
}

/// Turns a bone so that its x axis points at `target`.
inline void aimBone(Affine& bone, Vec2 target, float weight) {
    bone = Turning::between({bone.a, bone.b}, wayFrom(bone, target)).part(weight)(bone);
}

/// Turns two bones so that the tip of the lower, `length` along its x axis, comes as close to `target` as it can.
inline void bendBones(Affine& upper, Affine& lower, float length, Vec2 target, RigIkSetting setting) {
    const auto lengthOf = [](Vec2 vector) { return std::sqrt(sumOfProducts(vector.x, vector.x, vector.y, vector.y)); };
    const Vec2 toJoint = wayFrom(upper, lower.position()), toTarget = wayFrom(upper, target);
    const double first = lengthOf(toJoint), second = times(length, lengthOf({lower.a, lower.b}));
    const double distance = lengthOf(toTarget);

    Turning offLine; // from the direction of the target to that of the joint; none if the target is out of reach
    if (first + second > distance && (distance + second <= first || distance + first <= second)) {
        offLine.cosine = first < second ? -1.f : 1.f;
    } else if (first + second > distance) {
        const double cosine = (first * first + distance * distance - second * second) / (2 * first * distance);
        const double square = 1 - product(cosine, cosine), sine = square > 0 ? std::sqrt(square) : 0;
        offLine = {static_cast<float>(cosine), static_cast<float>(setting.bendPositive ? -sine : sine)};
    }

    const Turning whole = Turning::between(toJoint, toTarget).then(offLine), swing = whole.part(setting.weight);
    const Vec2 joint = swing(toJoint);
    upper = swing(upper);
    lower.x = upper.x + joint.x;
    lower.y = upper.y + joint.y;
    const Turning rest = Turning::between(whole(Vec2{lower.a, lower.b}), wayFrom(lower, target));
    lower = swing.then(rest.part(setting.weight))(lower);
}

} // namespace kineo::detail
