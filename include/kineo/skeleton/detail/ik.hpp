// The IK jobs, on matrices in a rig's own space. Square roots and divisions round alike everywhere.
#pragma once

#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/skeleton/detail/bone_matrix.hpp>
#include <kineo/skeleton/rig.hpp>

#include <cmath>

namespace kineo::detail {

KINEO_DETAIL_INLINE Vec2 dotAndCross(Float4 from, Float4 to) {
    const Float4 terms = from * to.pick<0, 1, 1, 0>();
    return {terms[0] + terms[1], terms[2] - terms[3]};
}

/// A rotation, as its cosine and sine. The vectors that it works on are laid out as the columns of a `BoneMatrix`.
struct Turning {
    float cosine = 1, sine = 0;

    /// The direction of a vector. One of no length points along the x axis.
    KINEO_DETAIL_INLINE static Turning of(float across, float down) {
        const double x = across, y = down, length = std::sqrt(x * x + y * y); // the squares of floats are exact
        return length > 0 ? Turning{toFloat(x / length), toFloat(y / length)} : Turning{};
    }

    /// From the direction of one vector to that of another. There is no turn if either has no length.
    KINEO_DETAIL_INLINE static Turning between(Float4 from, Float4 to) {
        const Vec2 both = dotAndCross(from, to);
        return of(both.x, both.y);
    }

    KINEO_DETAIL_INLINE static Turning by(float degrees) {
        const Directions direction = directionsOf(degrees);
        return {direction.cosine[0], direction.sine[0]};
    }

    Turning undone() const { return {cosine, -sine}; }

    KINEO_DETAIL_INLINE Turning then(Turning other) const {
        const Float4 both = (*this)(lanesOf(Vec2{other.cosine, other.sine}));
        return {both[0], both[1]};
    }

    /// That share of this turn, taken the short way round.
    KINEO_DETAIL_INLINE Turning part(float weight) const {
        return weight == 1 ? *this : by(times(static_cast<float>(degreesOf(sine, cosine)), weight));
    }

    KINEO_DETAIL_INLINE Float4 operator()(Float4 vector) const {
        return vector * cosine + vector.pick<1, 0, 3, 2>() * Float4{-1, 1, -1, 1} * sine;
    }

    /// Turns both axes, and leaves the position.
    KINEO_DETAIL_INLINE BoneMatrix operator()(const BoneMatrix& bone) const {
        return {(*this)(bone.across), (*this)(bone.down), bone.origin};
    }
};

KINEO_DETAIL_INLINE float lengthOf(Float4 vector) {
    const Float4 squares = vector * vector;
    return std::sqrt(squares[0] + squares[1]);
}

/// Turns a bone so that its x axis points at `target`.
inline void aimBone(BoneMatrix& bone, Float4 target, float weight) {
    bone = Turning::between(bone.across, target - bone.origin).part(weight)(bone);
}

/// The turn from the direction of a target at `distance` to that of the joint between two bones of these lengths.
KINEO_DETAIL_INLINE Turning offLine(double upper, double lower, double distance, bool bendPositive) {
    if (!(upper + lower > distance)) return {};
    if (distance + lower <= upper || distance + upper <= lower) return {upper < lower ? -1.f : 1.f, 0};
    const double cosine = (upper * upper + distance * distance - lower * lower) / (2 * upper * distance);
    const double square = 1 - product(cosine, cosine), sine = square > 0 ? std::sqrt(square) : 0;
    return {toFloat(cosine), toFloat(bendPositive ? -sine : sine)};
}

/// Turns two bones so that the tip of the lower, `length` along its x axis, comes as close to `target` as it can.
inline void bendBones(BoneMatrix& upper, BoneMatrix& lower, float length, Float4 target, RigIkSetting setting) {
    const Float4 toJoint = lower.origin - upper.origin, toTarget = target - upper.origin;
    const Turning bend =
        offLine(lengthOf(toJoint), times(length, lengthOf(lower.across)), lengthOf(toTarget), setting.bendPositive);
    const Turning whole = Turning::between(toJoint, toTarget).then(bend), swing = whole.part(setting.weight);
    upper = swing(upper);
    lower.origin = upper.origin + swing(toJoint);
    const Turning rest = Turning::between(whole(lower.across), target - lower.origin);
    lower = swing.then(rest.part(setting.weight))(lower);
}

} // namespace kineo::detail
