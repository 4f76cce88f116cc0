// Checks of a rig's plain data, for registration and for tools. Nothing here needs a registry.
#pragma once

#include <kineo/core/detail/asset_check.hpp>
#include <kineo/core/error.hpp>
#include <kineo/skeleton/detail/bone_order.hpp>
#include <kineo/skeleton/limits.hpp>
#include <kineo/skeleton/validate.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace kineo {

namespace detail {

/// Finds the first fault of a rig.
class RigCheck {
public:
    explicit RigCheck(const Rig& rig)
        : rig_{rig}, bones_{index("bone", rig.bones, rigLimits::parts)},
          slots_{index("slot", rig.slots, rigLimits::parts)}, iks_{index("IK constraint", rig.iks, rigLimits::parts)},
          clips_{index("clip", rig.clips, rigLimits::parts)}, skins_{index("skin", rig.skins, rigLimits::skins)} {
        require(!rig.name.empty(), "it needs a name");
        require(!rig.bones.empty(), "it has no bones");
        index("mask", rig.masks, rigLimits::parts);
        if (!rig.defaultClip.empty()) find(clips_, rig.defaultClip);
        each("bone", rig.bones, &RigBone::name);
        each("IK constraint", rig.iks, &RigIk::name);
        each("slot", rig.slots, &RigSlot::name);
        each("mask", rig.masks, &RigMask::name);
        each("skin", rig.skins, &RigSkin::name);
        each("clip", rig.clips, &RigClip::name);
        if (sound()) checkOrder();
    }

    Result<void> result() const { return faults_.result(); }

private:
    struct Index {
        const char* kind;
        std::map<std::string_view, std::size_t> places{};
    };

    template <class Part> Index index(const char* kind, const std::vector<Part>& parts, std::size_t most) {
        Index made{kind};
        if (parts.size() > most) fail("it has more than the limit of " + std::to_string(most) + ' ' + kind + 's');
        for (std::size_t place = 0; place < parts.size() && sound(); ++place) {
            const std::string& name = parts[place].name;
            if (name.empty()) fail(std::string{kind} + ' ' + std::to_string(place) + " needs a name");
            if (!made.places.try_emplace(name, place).second)
                fail("two " + std::string{kind} + "s are called " + quote(name));
        }
        return made;
    }

    /// The place of a part in its list, or 0 after a fault.
    std::size_t find(const Index& parts, const std::string& name) {
        const auto entry = parts.places.find(name);
        if (entry != parts.places.end()) return entry->second;
        if (sound()) faults_.unknown(("unknown " + std::string{parts.kind}).c_str(), name, parts.places);
        return 0;
    }

    /// Checks each part, and puts the name of one that is at fault before the cause.
    template <class Part> void each(const char* kind, const std::vector<Part>& parts, std::string Part::*name) {
        for (std::size_t place = 0; place < parts.size() && sound(); ++place) {
            check(parts[place]);
            if (!sound()) faults_.faults[0].problem.insert(0, kind + (' ' + quote(parts[place].*name)) + ": ");
        }
    }

    /// The same, for parts of which no two may have one name.
    template <class Part> void eachOnce(const char* kind, const std::vector<Part>& parts, std::string Part::*name) {
        std::set<std::string_view> seen;
        for (const Part& part : parts) {
            if (!seen.insert(part.*name).second) return fail(kind + (' ' + quote(part.*name)) + " is listed twice");
        }
        each(kind, parts, name);
    }

    bool sound() const { return faults_.faults.empty(); }

    void fail(const std::string& cause) {
        if (sound()) faults_.fault(cause);
    }

    void require(bool holds, const char* cause) {
        if (!holds) fail(cause);
    }

    template <class... Values> void checkAll(const Values&... values) { (check(values), ...); }

    template <class Value> void check(const std::vector<Value>& values) {
        for (const Value& value : values) check(value);
    }

    void check(int /*picture*/) {}
    void check(std::monostate /*picture*/) {}
    void check(Vec2 vector) { checkAll(vector.x, vector.y); }
    void check(const Color& color) { checkAll(color.r, color.g, color.b, color.a); }
    void check(const RigTransform& at) { checkAll(at.position, at.rotation, at.skew, at.scale); }
    void check(const RigDeform& deform) { check(deform.offsets); }
    void check(const RigNested& nested) { require(!nested.rig.empty(), "it names no rig"); }

    void check(float number) {
        require(number >= -rigLimits::number && number <= rigLimits::number,
                "a number is NaN, or past the limit of 100,000,000");
    }

    void check(Time time) {
        require(time >= Time{} && time <= rigLimits::duration, "a time is negative, or past the limit of 3600 s");
    }

    void check(const RigBone& bone) {
        if (!bone.parent.empty()) find(bones_, bone.parent);
        checkAll(bone.transform, bone.length);
    }

    void check(const RigIkSetting& setting) {
        require(setting.weight >= 0 && setting.weight <= 1, "a weight must be from 0 to 1");
    }

    void check(const RigIk& ik) {
        find(bones_, ik.bone);
        find(bones_, ik.target);
        check(ik.setting);
    }

    void check(const RigSlot& slot) {
        find(bones_, slot.bone);
        check(slot.color);
    }

    void check(const RigMask& mask) {
        require(!bones_.places.contains(mask.name), "a bone has the same name");
        for (const std::string& bone : mask.bones) find(bones_, bone);
    }

    void check(const RigSkin& skin) {
        skin_ = find(skins_, skin.name);
        eachOnce("slot", skin.slots, &RigSkinSlot::slot);
    }

    void check(const RigSkinSlot& entry) {
        const std::size_t slot = find(slots_, entry.slot);
        for (const RigPicture& picture : entry.pictures) {
            if (const auto* mesh = std::get_if<RigMesh>(&picture.content))
                meshes_[{skin_, slot}].try_emplace(picture.name, mesh);
        }
        each("picture", entry.pictures, &RigPicture::name);
    }

    void check(const RigPicture& picture) {
        check(picture.transform);
        std::visit([this](const auto& content) { this->check(content); }, picture.content);
    }

    void check(const RigImage& image) {
        require(image.rect.width > 0 && image.rect.height > 0, "its rect needs a width and a height above 0");
        checkAll(image.offset, image.sourceSize, image.pivot);
    }

    void check(const RigMesh& mesh) {
        const std::size_t count = mesh.vertices.size();
        require(count > 0 && count <= rigLimits::meshVertices, "it needs from 1 to 65,536 vertices");
        require(mesh.texels.size() == count, "it needs one texel for each vertex");
        require(mesh.triangles.size() % 3 == 0, "it needs three vertices for each triangle");
        for (const std::size_t vertex : mesh.triangles) require(vertex < count, "a triangle has a vertex out of range");
        checkAll(mesh.vertices, mesh.texels);
        for (const auto& [bone, matrix] : mesh.bindings) {
            find(bones_, bone);
            checkAll(matrix.a, matrix.b, matrix.c, matrix.d, matrix.position());
        }
        for (const RigWeight& weight : mesh.weights) {
            require(weight.vertex < count, "a weight has a vertex out of range");
            require(weight.binding < mesh.bindings.size(), "a weight has a binding out of range");
            check(weight.weight);
        }
    }

    void check(const RigEasing& easing) {
        checkAll(easing.strength, easing.points);
        if (easing.kind != RigEasing::Kind::Bezier) return;
        require(easing.points.size() % 3 == 2, "a curve needs two handles, and three points for each further piece");
        float reached = 0;
        for (std::size_t joint = 2; joint < easing.points.size(); joint += 3) {
            require(easing.points[joint].x >= reached && easing.points[joint].x <= 1,
                    "the joints of a curve must rise in x, from 0 to 1");
            reached = easing.points[joint].x;
        }
    }

    template <class Value> void check(const std::vector<RigKey<Value>>& keys) {
        require((keyCount_ += keys.size()) <= rigLimits::keys, "the rig has more than the limit of 524,288 keys");
        Time reached;
        faults_.each("keys", keys, [&](const RigKey<Value>& key) {
            this->checkAll(key.time, key.value, key.easing);
            this->require(std::exchange(reached, key.time) <= key.time, "it is earlier than the key before it");
        });
    }

    void check(const RigBoneTrack& track) {
        find(bones_, track.bone);
        checkAll(track.position, track.rotation, track.skew, track.scale);
    }

    void check(const RigSlotTrack& track) {
        find(slots_, track.slot);
        checkAll(track.picture, track.color);
    }

    void check(const RigIkTrack& track) {
        find(iks_, track.ik);
        check(track.keys);
    }

    void check(const RigDeformTrack& track) {
        const auto& meshes = meshes_[{track.skin.empty() ? 0 : find(skins_, track.skin), find(slots_, track.slot)}];
        const auto mesh = meshes.find(track.picture);
        if (mesh == meshes.end()) return fail("slot " + quote(track.slot) + " has no such mesh in that skin");
        const std::size_t numbers = 2 * mesh->second->vertices.size();
        for (const RigKey<RigDeform>& key : track.keys) {
            require(key.value.first <= numbers && key.value.offsets.size() <= numbers - key.value.first,
                    "a key reaches past the last vertex");
        }
        check(track.keys);
    }

    void check(const std::vector<RigShift>& shifts) {
        std::set<long long> from, to;
        for (const RigShift& shift : shifts) {
            const auto slot = static_cast<long long>(find(slots_, shift.slot));
            const long long place = slot + shift.places;
            if (place < 0 || place >= static_cast<long long>(rig_.slots.size()))
                return fail("the order moves slot " + quote(shift.slot) + " past either end");
            if (!from.insert(slot).second || !to.insert(place).second)
                return fail("the order moves slot " + quote(shift.slot) + " twice, or to the place of another");
        }
    }

    void check(const SkeletonEvent& event) {
        require(event.time >= Time{} && event.time <= duration_, "its time is outside the clip");
    }

    void check(const RigAction& action) {
        require(action.time >= Time{} && action.time <= duration_, "its time is outside the clip");
        action.slot.empty() ? find(clips_, action.clip) : find(slots_, action.slot);
    }

    void check(const RigClip& clip) {
        duration_ = clip.duration;
        checkAll(clip.duration, clip.fade, clip.order);
        require(clip.passes >= 0 && clip.passes <= UINT16_MAX, "its passes must be from 0 to 65,535");
        require(clip.frameRate > 0 && clip.frameRate <= 10'000, "its frame rate must be above 0, and at most 10,000");
        eachOnce("bone", clip.bones, &RigBoneTrack::bone);
        eachOnce("slot", clip.slots, &RigSlotTrack::slot);
        eachOnce("IK constraint", clip.iks, &RigIkTrack::ik);
        each("mesh", clip.deforms, &RigDeformTrack::picture);
        each("event", clip.events, &SkeletonEvent::name);
        each("the action that plays", clip.actions, &RigAction::clip);
    }

    void checkOrder() {
        const BoneOrder order{rig_, [this](const std::string& bone) { return find(bones_, bone); }};
        if (order.circular == noBone) return;
        fail("bone " + quote(rig_.bones[order.circular].name) +
             ": it depends on itself, through its parents or through the target of an IK constraint");
    }

    AssetCheck faults_;
    const Rig& rig_;
    Index bones_, slots_, iks_, clips_, skins_;
    std::map<std::pair<std::size_t, std::size_t>, std::map<std::string_view, const RigMesh*>>
        meshes_; ///< By skin, slot.
    std::size_t keyCount_ = 0;
    std::size_t skin_ = 0; ///< The skin that is being checked.
    Time duration_;        ///< Of the clip that is being checked.
};

} // namespace detail

KINEO_DETAIL_API Result<void> validateRig(const Rig& rig) {
    const Result<void> valid = detail::RigCheck{rig}.result();
    if (valid) return {};
    return Error{"rig " + detail::quote(rig.name) + ": " + valid.error().message};
}

} // namespace kineo
