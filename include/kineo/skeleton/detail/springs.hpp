// Sprung bones: their state, and the job that turns them.
#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/skeleton/detail/ik.hpp>
#include <kineo/tween/detail/spring.hpp>

#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace kineo::detail {

inline constexpr Time swingStep = Time::frames(1, 60);

/// One sprung bone, as the last step left it. All is in the rig's own space, and angles are degrees from the
/// animated pose.
struct SprungBone {
    Name bone{};
    float angle = 0;
    float speed = 0; ///< For each second.
    Vec2 tip{};
    Vec2 move{}, moveBefore{}; ///< Of the tip, in that step and in the one before.

    bool operator==(const SprungBone&) const = default;

    friend void visitFields(const SprungBone& sprung, auto& field) {
        field("bone", sprung.bone);
        field("angle", sprung.angle);
        field("speed", sprung.speed);
        field("tip", sprung.tip);
        field("move", sprung.move);
        field("moveBefore", sprung.moveBefore);
    }
};

/// On each skeleton whose rig has springs.
struct RigSwing {
    std::vector<SprungBone> bones{}; ///< In the order of the rig's springs. One with another name starts afresh.
    Affine placement{};              ///< Where the rig was at the last step.
    Vec2 position{};                 ///< Where it was as the last update ended.
    Time phase{};                    ///< Since the last step.
    bool moving = false;             ///< It had been moved when the last update began.
    bool snapped = false;            ///< The next step feels nothing.

    bool posesAs(const RigSwing& other) const {
        return phase == other.phase && snapped == other.snapped && bones == other.bones;
    }

    friend void visitFields(const RigSwing& swing, auto& field) {
        field("bones", swing.bones);
        field("placement", swing.placement);
        field("position", swing.position);
        field("phase", swing.phase);
        expectField(field, swing.phase >= Time{} && swing.phase < swingStep, "it must be less than a step of 1/60 s");
        field("moving", swing.moving);
        field("snapped", swing.snapped);
    }
};

struct CompiledSpring {
    CompiledSpring(const RigSpring& source, Vec2 end)
        : bone{source.bone}, tip{end}, gravity{source.gravity}, limit{source.limit} {
        tweening::Spring spring{source.period, source.damping, {0, 1}};
        spring.findRates();
        spring.goTo(fineTime(swingStep));
        const auto values = spring.value({1}, {}), speeds = spring.speed({1}, {});
        step = {values[0], values[1], speeds[0], speeds[1]};
        const double perRadian = source.period.seconds() / tweening::radiansPerTurn;
        sag = toFloat(perRadian * perRadian * degreesPerRadian);
    }

    Name bone;
    Vec2 tip; ///< In the bone's space.
    Vec2 gravity;
    float limit;
    float sag;   ///< The degrees that it gives way to an acceleration of one radian a second squared.
    Float4 step; ///< The closed form of one step: the angle from the angle and from the speed, and then the speed.
};

/// Turns the sprung bones of one pose, each just after it has been placed.
class SwingJob {
public:
    /// Shows the bones as they are, and changes nothing. `swing` may be null.
    explicit SwingJob(const RigSwing* swing = nullptr) : shown_{swing} {}

    /// Takes a step, for a rig that has come to `placement`. `swing` must have an item for each spring.
    SwingJob(RigSwing& swing, const Affine& placement) : shown_{&swing}, stepped_{&swing} {
        Affine now = placement, before = swing.placement;

        // A flip mirrors the whole swing. If the tips stayed behind, a tail would whip through the body.
        if ((now.determinant() < 0) != (before.determinant() < 0))
            before = {now.a, now.b, now.c, now.d, before.x, before.y};
        before.x -= std::exchange(now.x, 0.f), before.y -= std::exchange(now.y, 0.f);
        const std::optional<Affine> inverse = now.inverse();
        toRig_ = inverse.value_or(Affine{});
        if (std::exchange(swing.placement, placement) != placement && inverse)
            carried_ = BoneMatrix::of(toRig_ * before);
    }

    const RigSwing* swing() const { return shown_; }

    void operator()(const CompiledSpring& spring, std::size_t place, BoneMatrix& bone) const {
        const Float4 arm = bone.across * spring.tip.x + bone.down * spring.tip.y;
        if (stepped_) {
            bone = step(spring, stepped_->bones[place], arm, bone.origin)(bone);
        } else if (shown_ && place < shown_->bones.size() && shown_->bones[place].bone == spring.bone) {
            bone = show(spring, shown_->bones[place], arm, bone.origin)(bone);
        }
    }

private:
    KINEO_DETAIL_INLINE static float degreesBetween(Float4 from, Float4 to) {
        const Vec2 both = dotAndCross(from, to);
        return toFloat(degreesOf(both.y, both.x));
    }

    /// A NaN gives 0.
    static float limited(const CompiledSpring& spring, float angle) {
        return angle > spring.limit ? spring.limit : angle >= -spring.limit ? angle : angle < 0 ? -spring.limit : 0;
    }

    static Vec2 tipOf(Turning turning, Float4 arm, Float4 origin) {
        const Float4 tip = turning(arm) + origin;
        return {tip[0], tip[1]};
    }

    /// A bone points at where its tip was left, also if its clip has been cut since. Between steps the tip goes on, by
    /// the shorter of its last two moves, so that a lone jolt is not repeated.
    Turning show(const CompiledSpring& spring, const SprungBone& sprung, Float4 arm, Float4 origin) const {
        const Turning stepped = Turning::by(limited(spring, sprung.angle));
        if (shown_->snapped || (shown_->phase == Time{} && tipOf(stepped, arm, origin) == sprung.tip)) return stepped;
        const Float4 last = lanesOf(sprung.move), before = lanesOf(sprung.moveBefore);
        const float ahead = static_cast<float>(shown_->phase.units()) / swingStep.units();
        const Float4 tip = lanesOf(sprung.tip) + (lengthOf(last) < lengthOf(before) ? last : before) * ahead;
        return Turning::by(limited(spring, degreesBetween(arm, tip - origin)));
    }

    KINEO_DETAIL_INLINE Turning step(const CompiledSpring& spring, SprungBone& sprung, Float4 arm,
                                     Float4 origin) const {
        const bool fresh = sprung.bone != spring.bone || stepped_->snapped;
        if (fresh) sprung = {spring.bone};
        const Float4 left = fresh ? arm : carried_(sprung.tip.x, sprung.tip.y) - origin;
        float angle = degreesBetween(arm, left), rest = 0;
        if (spring.gravity != Vec2{}) {
            const Float4 pull = lanesOf(toRig_.vector(spring.gravity)) * (spring.sag / lengthOf(arm));
            if (stepped_->snapped) angle = rest = hanging(spring, arm, pull);

            // Gravity is taken half way through the step, so that it adds no energy.
            const Vec2 torque = dotAndCross(left / lengthOf(left), pull);
            constexpr auto halfStep = static_cast<float>(swingStep.seconds() / 2 / degreesPerRadian);
            if (!stepped_->snapped) rest = torque.y - times(torque.x, times(sprung.speed, halfStep));
        }
        const Float4 terms = spring.step * Float4{angle - rest, sprung.speed, angle - rest, sprung.speed};
        const float free = terms[0] + terms[1] + rest, speed = terms[2] + terms[3];
        sprung.angle = limited(spring, free);
        sprung.speed = sprung.angle == free && std::fabs(speed) > 1e-6f ? speed : 0;
        const Turning turning = Turning::by(sprung.angle);
        const Vec2 tip = tipOf(turning, arm, origin);
        sprung.moveBefore = std::exchange(sprung.move, fresh ? Vec2{} : tip - sprung.tip);
        sprung.tip = tip;
        return turning;
    }

    /// The angle at which the spring holds gravity, which lies between the pose and the way that gravity pulls.
    KINEO_DETAIL_NOINLINE static float hanging(const CompiledSpring& spring, Float4 arm, Float4 pull) {
        float angle = 0, leap = degreesBetween(arm, pull);
        for (int halving = 0; halving < 24; ++halving) {
            const float tried = angle + (leap = times(leap, 0.5f));
            if (std::fabs(dotAndCross(Turning::by(tried)(arm / lengthOf(arm)), pull).y) > std::fabs(tried))
                angle = tried;
        }
        return limited(spring, angle);
    }

    const RigSwing* shown_;
    RigSwing* stepped_ = nullptr;
    Affine toRig_;                            ///< For directions of the world.
    BoneMatrix carried_ = BoneMatrix::of({}); ///< From the rig's space at the last step to its space now.
};

} // namespace kineo::detail
