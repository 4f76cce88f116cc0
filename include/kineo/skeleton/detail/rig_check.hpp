// Checks of a rig's plain data, for registration and for tools. Nothing here needs a registry.
#pragma once

#include <kineo/core/detail/asset_check.hpp>
#include <kineo/core/fields.hpp>
#include <kineo/skeleton/detail/bone_order.hpp>
#include <kineo/skeleton/limits.hpp>
#include <kineo/skeleton/validate.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

namespace kineo {
namespace detail {

/// One walk over all that a rig does. It finds the first fault, and hashes what it passes, for `assetHash`.
class RigCheck {
public:
    explicit RigCheck(const Rig& rig) : rig_{rig} {
        require(!rig.name.empty(), "it needs a name");
        require(!rig.bones.empty(), "it has no bones");
        if (!rig.defaultClip.empty()) find(clips_, rig.defaultClip);
        each("bone", rig.bones);
        each("IK constraint", rig.iks);
        each("slot", rig.slots);
        each("mask", rig.masks);
        each("skin", rig.skins);
        each("clip", rig.clips);
        eachOnce({"the spring of bone"}, rig.springs, &RigSpring::bone);
        if (!sound()) return;
        const BoneOrder order{rig, [this](const std::string& bone) { return find(bones_, bone); }};
        if (order.circular != noBone)
            fail({"bone ", quote(rig.bones[order.circular].name),
                  ": it depends on itself, through its parents or through the target of an IK constraint"});
    }

    Result<void> result() const {
        return sound() ? Result<void>{} : Error{"rig " + quote(rig_.name) + ": " + faults_.faults[0].problem};
    }
    std::uint64_t digest() const { return hasher_.result(); }

private:
    struct Index {
        const char* kind;
        std::map<std::string_view, std::size_t> places{};
    };

    Index index(const char* kind, const auto& parts, std::size_t most = rigLimits::parts) {
        Index made{kind};
        if (parts.size() > most) fail({"it has more than the limit of ", most, ' ', kind, 's'});
        for (std::size_t place = 0; place < parts.size() && sound(); ++place) {
            const std::string& name = parts[place].name;
            if (name.empty()) fail({kind, ' ', place, " needs a name"});
            if (!made.places.try_emplace(name, place).second) fail({"two ", kind, "s are called ", quote(name)});
        }
        return made;
    }

    /// The place of a part in its list, or 0 after a fault.
    std::size_t find(const Index& parts, const std::string& name) {
        check(name);
        const auto entry = parts.places.find(name);
        if (entry != parts.places.end()) return entry->second;
        if (sound()) faults_.unknown({"unknown ", parts.kind}, name, parts.places);
        return 0;
    }

    /// Checks each part, and puts the name of one that is at fault before the cause.
    template <class Part>
    void each(const char* kind, const std::vector<Part>& parts, std::string Part::*name = &Part::name) {
        check(parts.size());
        for (const Part& part : parts) {
            if (!sound()) return;
            checkAll(part.*name, part);
            if (!sound()) faults_.faults[0].problem.insert(0, Message{kind, ' ', quote(part.*name), ": "});
        }
    }

    /// The same, for what names a part among `known`. No two may name the same.
    template <class Part> void eachOnce(const Index& known, const std::vector<Part>& parts, std::string Part::*name) {
        std::set<std::string_view> seen;
        for (const Part& part : parts) {
            if (!seen.insert(part.*name).second) fail({known.kind, ' ', quote(part.*name), " is listed twice"});
        }
        each(known.kind, parts, name);
    }

    bool sound() const { return faults_.faults.empty(); }

    void fail(const Message& cause) {
        if (sound()) faults_.fault(cause);
    }

    void require(bool holds, const char* cause) {
        if (!holds) fail(cause);
    }

    void checkAll(const auto&... values) { (check(values), ...); }

    /// For what cannot be wrong.
    void check(const auto& value) { hasher_.add(value); }

    template <class Value> void check(const std::vector<Value>& values) {
        check(values.size());
        for (const Value& value : values) check(value);
    }

    void check(float number) {
        hasher_.add(number);
        require(isRigNumber(number), "a number is NaN, or past the limit of 100,000,000");
    }

    void check(Time time) {
        hasher_.add(time);
        require(time >= Time{} && time <= rigLimits::duration, "a time is negative, or past the limit of 3600 s");
    }

    void check(Vec2 vector) { checkAll(vector.x, vector.y); }
    void check(const Color& color) { checkAll(color.r, color.g, color.b, color.a); }
    void check(const RigTransform& at) { checkAll(at.position, at.rotation, at.skew, at.scale); }
    void check(const RigDeform& deform) { checkAll(deform.first, deform.offsets); }
    void check(const RigBone& bone) {
        checkAll(bone.parent.empty() ? UINT64_MAX : find(bones_, bone.parent), bone.transform, bone.length,
                 bone.inherit);
    }
    void check(const RigIk& ik) {
        checkAll(std::array{find(bones_, ik.bone), find(bones_, ik.target)}, ik.twoBones, ik.setting);
    }
    void check(const RigSlot& slot) { checkAll(find(bones_, slot.bone), slot.picture, slot.color, slot.blend); }
    void check(const RigBoneTrack& track) {
        checkAll(find(bones_, track.bone), track.position, track.rotation, track.skew, track.scale);
    }
    void check(const RigSlotTrack& track) { checkAll(find(slots_, track.slot), track.picture, track.color); }
    void check(const RigIkTrack& track) { checkAll(find(iks_, track.ik), track.keys); }

    void check(const RigNested& nested) {
        require(!nested.rig.empty(), "it names no rig");
        checkAll(nested.rig, nested.clip);
    }

    void check(const RigBox& box) {
        require(box.corners.size() >= 3 && box.corners.size() <= rigLimits::meshVertices,
                "a box needs from 3 to 65,536 corners");
        check(box.corners);
    }

    void check(const RigSpring& spring) {
        require(spring.period > Time{}, "its period must be above 0");
        require(spring.damping >= 0 && spring.damping <= 1000, "its damping must be from 0 to 1,000");
        require(spring.limit >= 0 && spring.limit <= 180, "its limit must be from 0 to 180 degrees");
        checkAll(find(bones_, spring.bone), spring.period, spring.damping, spring.gravity, spring.limit);
    }

    void check(const RigIkSetting& setting) {
        require(setting.weight >= 0 && setting.weight <= 1, "a weight must be from 0 to 1");
        checkAll(setting.weight, setting.bendPositive);
    }

    void check(const RigMask& mask) {
        require(!bones_.places.contains(mask.name), "a bone has the same name");
        for (const std::string& bone : mask.bones) find(bones_, bone);
    }

    void check(const RigSkin& skin) {
        skin_ = find(skins_, skin.name);
        eachOnce(slots_, skin.slots, &RigSkinSlot::slot);
    }

    void check(const RigSkinSlot& entry) {
        slot_ = find(slots_, entry.slot);
        each("picture", entry.pictures);
    }

    void check(const RigPicture& picture) {
        checkAll(picture.transform, picture.content.index());
        std::visit([this](const auto& content) { this->check(content); }, picture.content);
        if (const auto* mesh = std::get_if<RigMesh>(&picture.content))
            meshSizes_.try_emplace({skin_, slot_, picture.name}, 2 * mesh->vertices.size());
    }

    void check(const RigImage& image) {
        require(image.rect.width > 0 && image.rect.height > 0, "its rect needs a width and a height above 0");
        checkAll(hashOf(AssetPath{image.texture}, image.rect, image.rotated), image.offset, image.sourceSize,
                 image.pivot);
    }

    void check(const RigMesh& mesh) {
        const std::size_t count = mesh.vertices.size();
        require(count > 0 && count <= rigLimits::meshVertices, "it needs from 1 to 65,536 vertices");
        require(mesh.texels.size() == count, "it needs one texel for each vertex");
        require(mesh.triangles.size() % 3 == 0, "it needs three vertices for each triangle");
        for (const std::size_t vertex : mesh.triangles) require(vertex < count, "a triangle has a vertex out of range");
        checkAll(hashOf(AssetPath{mesh.texture}), mesh.vertices, mesh.texels, mesh.triangles);
        for (const auto& [bone, matrix] : mesh.bindings)
            checkAll(find(bones_, bone), matrix.a, matrix.b, matrix.c, matrix.d, matrix.position());
        for (const auto& [vertex, binding, weight] : mesh.weights) {
            require(vertex < count, "a weight has a vertex out of range");
            require(binding < mesh.bindings.size(), "a weight has a binding out of range");
            checkAll(vertex, binding, weight);
        }
    }

    void check(const RigEasing& easing) {
        const auto& [kind, strength, points] = easing;
        checkAll(kind, strength, points);
        if (kind != RigEasing::Kind::Bezier) return;
        require(points.size() % 3 == 2, "a curve needs two handles, and three points for each further piece");
        float reached = 0;
        for (std::size_t joint = 2; joint < points.size(); joint += 3)
            require(std::exchange(reached, points[joint].x) <= points[joint].x && reached <= 1,
                    "the joints of a curve must rise in x, from 0 to 1");
    }

    template <class Value> void check(const std::vector<RigKey<Value>>& keys) {
        require((keyCount_ += keys.size()) <= rigLimits::keys, "the rig has more than the limit of 524,288 keys");
        check(keys.size());
        Time reached;
        faults_.each("keys", keys, [&](const RigKey<Value>& key) {
            checkAll(key.time, key.value, key.easing);
            require(std::exchange(reached, key.time) <= key.time, "it is earlier than the key before it");
        });
    }

    void check(const RigDeformTrack& track) {
        const auto mesh = meshSizes_.find(
            {track.skin.empty() ? 0 : find(skins_, track.skin), find(slots_, track.slot), track.picture});
        if (mesh == meshSizes_.end()) return fail({"slot ", quote(track.slot), " has no such mesh in that skin"});
        for (const RigKey<RigDeform>& key : track.keys)
            require(std::uint64_t{key.value.first} + key.value.offsets.size() <= mesh->second,
                    "a key reaches past the last vertex");
        check(track.keys);
    }

    void check(const std::vector<RigShift>& shifts) {
        std::set<std::int64_t> from, to;
        for (const auto& [name, places] : shifts) {
            const auto slot = static_cast<std::int64_t>(find(slots_, name));
            check(places);
            if (slot + places < 0 || slot + places >= std::ssize(rig_.slots))
                return fail({"the order moves slot ", quote(name), " past either end"});
            if (!from.insert(slot).second || !to.insert(slot + places).second)
                return fail({"the order moves slot ", quote(name), " twice, or to the place of another"});
        }
    }

    void checkCue(Time time, std::uint64_t rest) {
        require(time >= Time{} && time <= duration_, "its time is outside the clip");
        checkAll(time, rest);
    }

    void check(const SkeletonEvent& event) {
        checkCue(event.time, hashOf(event.sound, event.bone, event.slot, event.ints, event.floats, event.strings));
    }
    void check(const RigAction& action) {
        checkCue(action.time, action.slot.empty() ? find(clips_, action.clip) : find(slots_, action.slot));
    }

    void check(const RigClip& clip) {
        require(clip.passes >= 0 && clip.passes <= UINT16_MAX, "its passes must be from 0 to 65,535");
        require(clip.frameRate > 0 && clip.frameRate <= 10'000, "its frame rate must be above 0, and at most 10,000");
        checkAll(duration_ = clip.duration, clip.fade, clip.passes, clip.frameRate, clip.order);
        eachOnce(bones_, clip.bones, &RigBoneTrack::bone);
        eachOnce(slots_, clip.slots, &RigSlotTrack::slot);
        eachOnce(iks_, clip.iks, &RigIkTrack::ik);
        each("mesh", clip.deforms, &RigDeformTrack::picture);
        each("event", clip.events);
        each("the action that plays", clip.actions, &RigAction::clip);
    }

    AssetCheck faults_;
    Hasher hasher_;
    const Rig& rig_;
    Index bones_ = index("bone", rig_.bones), slots_ = index("slot", rig_.slots),
          iks_ = index("IK constraint", rig_.iks), clips_ = index("clip", rig_.clips),
          skins_ = index("skin", rig_.skins, rigLimits::skins), masks_ = index("mask", rig_.masks);
    std::map<std::tuple<std::size_t, std::size_t, std::string_view>, std::size_t>
        meshSizes_; ///< In numbers, by skin, slot and name.
    std::size_t keyCount_ = 0;
    std::size_t skin_ = 0, slot_ = 0; ///< Those whose pictures are being checked.
    Time duration_;                   ///< Of the clip that is being checked.
};

} // namespace detail

KINEO_DETAIL_API Result<void> validateRig(const Rig& rig) {
    return detail::RigCheck{rig}.result();
}

} // namespace kineo
