// How far a rig can reach, so that one which is out of sight need not be posed.
#pragma once

#include <kineo/skeleton/detail/compiled_rig.hpp>

#include <cmath>
#include <limits>
#include <vector>

namespace kineo::detail {

/// No map that it stands for moves the origin further than `offset`, or stretches by more than `scale`.
struct Stretch {
    float offset = 0, scale = 1;

    float operator()(float radius) const { return offset + scale * radius; }
    Stretch operator*(Stretch inner) const { return {(*this)(inner.offset), scale * inner.scale}; }
};

inline float sizeOf(Vec2 vector) {
    return std::fabs(vector.x) + std::fabs(vector.y);
}

inline Stretch stretchOf(const Affine& matrix) {
    return {sizeOf(matrix.position()), sizeOf({matrix.a, matrix.b}) + sizeOf({matrix.c, matrix.d})};
}

/// The most that `size` gives for a value of the track, on curves that overshoot too.
template <class Value> float largestOf(const RigKeys<Value>& keys, auto size) {
    float most = 0, swell = 1;
    for (const RigKey<Value>& key : keys) {
        most = larger(most, size(key.value));
        swell = larger(swell, std::fabs(key.easing.strength));
        for (const Vec2 point : key.easing.points) swell = larger(swell, std::fabs(2 * point.y - 1));
    }
    return most * swell;
}

/// No picture lies further than this from the rig's origin, in any mix of its clips that is not additive, with any IK
/// and springs. It only decides what is drawn, so its bits do not matter.
inline float reachOf(const CompiledRig& rig) {
    if (rig.nests) return std::numeric_limits<float>::infinity();
    const auto wider = [](Vec2 scale) { return larger(std::fabs(scale.x), std::fabs(scale.y)); };
    std::vector<Stretch> bones(rig.bones.size() + 1);
    std::vector<float> deformed(rig.pictures.size());
    std::vector<bool> skewed(rig.bones.size());
    for (const CompiledRigClip& clip : rig.clips) {
        for (const RigBoneTrack& track : clip.source->bones) {
            const BoneIndex bone = rig.boneIndex(track.bone);
            bones[bone] = {larger(bones[bone].offset, largestOf(track.position, sizeOf)),
                           larger(bones[bone].scale, largestOf(track.scale, wider))};
            if (!track.skew.empty()) skewed[bone] = true;
        }
        for (const auto& [picture, keys] : clip.deforms) {
            deformed[picture] = larger(deformed[picture], largestOf(*keys, [](const RigDeform& deform) {
                                           float most = 0;
                                           for (const float offset : deform.offsets)
                                               most = larger(most, 2 * std::fabs(offset));
                                           return most;
                                       }));
        }
    }
    for (const BoneStep& step : rig.steps) {
        if (step.kind > BoneStep::Kind::InheritPartly) continue;
        const RigTransform& setup = rig.source.bones[step.bone].transform;
        Stretch& bone = bones[step.bone];
        const float shear = skewed[step.bone] || setup.skew != 0 ? 1.5f : 1;
        bone = bones[step.parent] *
               Stretch{bone.offset + sizeOf(setup.position), larger(bone.scale * wider(setup.scale) * shear, 1)};
    }

    float reach = 0;
    for (std::size_t place = 0; place < rig.pictures.size(); ++place) {
        const CompiledPicture& picture = rig.pictures[place];
        float radius = 0;
        for (const float number : picture.shape) radius = larger(radius, 2 * std::fabs(number));
        radius += deformed[place];
        float own = stretchOf(picture.transform)(radius);
        for (const Float4 pair : picture.corners) own = larger(own, 2 * wider({pair[0], pair[2]}));
        reach = larger(reach, bones[picture.bone](own));

        // The weights of a vertex need not add up to 1.
        std::vector<Float4> sums(picture.shape.size() / 4);
        for (const CompiledBinding& binding : picture.bindings) {
            for (const auto& [weights, vertex] : binding.pairs) {
                Float4& sum = sums[vertex / 2];
                sum = sum + weights.abs() * (bones[binding.bone] * stretchOf(binding.toBone))(radius);
                reach = larger(reach, wider({sum[0], sum[2]}));
            }
        }
    }
    return reach;
}

} // namespace kineo::detail
