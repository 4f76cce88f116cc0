// A hash of all that a rig does, for `assetHash`.
#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/skeleton/rig.hpp>

#include <cstdint>
#include <variant>
#include <vector>

namespace kineo::detail {

class RigDigest {
public:
    explicit RigDigest(const Rig& rig) {
        all(rig.bones, rig.slots, rig.skins, rig.iks, rig.clips, rig.masks, rig.defaultClip);
    }

    std::uint64_t result() const { return hasher_.result(); }

private:
    template <class... Values> void all(const Values&... values) { (add(values), ...); }

    template <class Value> void add(const Value& value) { hasher_.add(value); }
    template <class Value> void add(const RigKey<Value>& key) { all(key.time, key.value, key.easing); }

    template <class Value> void add(const std::vector<Value>& values) {
        hasher_.add(values.size());
        for (const Value& value : values) add(value);
    }

    void add(const RigTransform& at) { all(at.position, at.rotation, at.skew, at.scale); }
    void add(const RigInherit& takes) { all(takes.translation, takes.rotation, takes.scale, takes.reflection); }
    void add(const RigBone& bone) { all(bone.name, bone.parent, bone.transform, bone.length, bone.inherit); }
    void add(const RigSlot& slot) { all(slot.name, slot.bone, slot.picture, slot.color, slot.blend); }
    void add(const RigBinding& binding) { all(binding.bone, binding.toBone); }
    void add(const RigWeight& weight) { all(weight.vertex, weight.binding, weight.weight); }
    void add(const RigNested& nested) { all(nested.rig, nested.clip); }
    void add(const RigSkinSlot& entry) { all(entry.slot, entry.pictures); }
    void add(const RigSkin& skin) { all(skin.name, skin.slots); }
    void add(const RigIkSetting& setting) { all(setting.weight, setting.bendPositive); }
    void add(const RigIk& ik) { all(ik.name, ik.bone, ik.target, ik.twoBones, ik.setting); }
    void add(const RigMask& mask) { all(mask.name, mask.bones); }
    void add(const RigEasing& easing) { all(easing.kind, easing.strength, easing.points); }
    void add(const RigBoneTrack& track) { all(track.bone, track.position, track.rotation, track.skew, track.scale); }
    void add(const RigSlotTrack& track) { all(track.slot, track.picture, track.color); }
    void add(const RigDeform& deform) { all(deform.first, deform.offsets); }
    void add(const RigDeformTrack& track) { all(track.skin, track.slot, track.picture, track.keys); }
    void add(const RigShift& shift) { all(shift.slot, shift.places); }
    void add(const RigIkTrack& track) { all(track.ik, track.keys); }
    void add(const RigAction& action) { all(action.time, action.clip, action.slot); }

    void add(const RigImage& image) {
        all(AssetPath{image.texture}, image.rect, image.offset, image.sourceSize, image.pivot, image.rotated);
    }

    void add(const RigMesh& mesh) {
        all(AssetPath{mesh.texture}, mesh.vertices, mesh.texels, mesh.triangles, mesh.bindings, mesh.weights);
    }

    void add(const RigPicture& picture) {
        all(picture.name, picture.transform, picture.content.index());
        std::visit([this](const auto& content) { this->add(content); }, picture.content);
    }

    void add(const SkeletonEvent& event) {
        all(event.time, event.name, event.sound, event.bone, event.slot, event.ints, event.floats, event.strings);
    }

    void add(const RigClip& clip) {
        all(clip.name, clip.duration, clip.passes, clip.bones, clip.slots, clip.deforms, clip.order, clip.iks,
            clip.events, clip.actions, clip.fade, clip.frameRate);
    }

    Hasher hasher_;
};

} // namespace kineo::detail
