// All that changes about a rigged entity. Its pose is worked out from this whenever it is asked for.
#pragma once

#include <kineo/clip/detail/clip.hpp>
#include <kineo/core/detail/extremes.hpp>
#include <kineo/core/fields.hpp>
#include <kineo/skeleton/detail/small_vector.hpp>
#include <kineo/skeleton/limits.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace kineo {

/// Changes a bone's local transform after the clips and before IK. What is left out stays as the clips have it.
struct BoneOverride {
    std::optional<Vec2> position{};
    std::optional<float> rotation{};
    std::optional<Vec2> scale{};
    float weight = 1;      ///< From 0, no change, to 1.
    bool additive = false; ///< On: position and rotation are added to the clips', and scale multiplies theirs.

    bool operator==(const BoneOverride&) const = default;
};

namespace detail {

/// What is wrong with the numbers of a change, or null.
inline const char* numberFault(const BoneOverride& change) {
    if (!(change.weight >= 0 && change.weight <= 1)) return "the weight must be from 0 to 1";
    const Vec2 position = change.position.value_or(Vec2{}), scale = change.scale.value_or(Vec2{});
    for (const float number : {position.x, position.y, scale.x, scale.y, change.rotation.value_or(0)}) {
        if (!isRigNumber(number)) return "a number is NaN, or past the limit of 100,000,000";
    }
    return nullptr;
}

/// The time of a fade, or of a weight that eases, in units. One of no length is none.
struct Ramp {
    /// Root motion takes its weights from the middle of each of this many steps, so that it adds up under any slicing.
    static constexpr std::int64_t steps = 16;

    std::uint32_t time = 0, length = 0;

    static Ramp over(Time span) {
        return {0, static_cast<std::uint32_t>(std::clamp<Time>(span, {}, rigLimits::duration).units())};
    }

    bool operator==(const Ramp&) const = default;

    bool running() const { return time < length; }
    bool ended() const { return length != 0 && !running(); }

    /// From 0 to 1. With `stepped`, as root motion sees it.
    float done(bool stepped = false) const {
        if (!running()) return 1;
        return stepped ? static_cast<float>(2 * step() + 1) / (2 * steps)
                       : static_cast<float>(time) / static_cast<float>(length);
    }

    std::int64_t toNextStep() const { return ((step() + 1) * length + steps - 1) / steps - time; }
    void advance(std::int64_t units) { time = static_cast<std::uint32_t>(smaller<std::int64_t>(time + units, length)); }

    /// Makes it end within `span`, from the share that it has reached.
    void hurry(Time span) {
        const std::uint32_t left = over(span).length;
        if (!running() || length - time <= left) return;
        if (left != 0) length = static_cast<std::uint32_t>(std::uint64_t{length} * left / (length - time));
        time = length - left;
    }

private:
    std::int64_t step() const { return time * steps / length; }
};

/// One clip that is playing, fading out or holding its end: a `ClipHead`, packed, and its place in the mix. Every value
/// of every member is safe.
struct RigPlayhead {
    /// Beside the flags of a `Playhead`. It is set and cleared within one call.
    static constexpr std::uint16_t marked = 1 << 13;
    static constexpr std::uint16_t unnoted = UINT16_MAX;
    static constexpr std::uint8_t layerCount = 16, nestedLayer = UINT8_MAX;

    Name clip{};            ///< Empty: the layer is fading out.
    Name other{};           ///< The clip that a 1D blend mixes in. For a nested rig, that rig.
    Name scope{};           ///< The layer's mask. For a nested rig, the path of its slot.
    std::uint32_t time = 0; ///< Units into this pass.
    float speed = 1;
    float mix = 0;    ///< The share of `other`.
    float weight = 1; ///< Of its layer.

    Ramp fade{}; ///< How far it has faded in over the older playheads of its layer. Only the newest goes on fading.
    Ramp ease{}; ///< How far its weight has come from `weightFrom`.
    float weightFrom = 0;
    std::uint16_t fraction = 0;     ///< Of a unit of `time`.
    std::uint16_t rampFraction = 0; ///< Of a unit of the two ramps.
    std::uint16_t pass = 0;         ///< Stays 0 if the clip is endless.
    std::uint16_t status = Playhead{}.status;
    std::uint16_t notedAt = unnoted; ///< For `WayKeeper`, within one call. It is no state.
    std::uint8_t layer = 0;
    std::uint8_t clipHint = 0; ///< For `CompiledRig::findClip`. It is no state.
    bool additive = false;
    std::array<std::uint8_t, 7> padding{};
    Name speaker{}; ///< In a 1D blend, the clip that was the heavier as this lap began, unless that is `clip`.

    bool has(unsigned flags) const { return (status & flags) != 0; }
    void set(unsigned flags, bool on = true) {
        status = static_cast<std::uint16_t>(on ? status | flags : status & ~flags);
    }

    bool nested() const { return layer == nestedLayer; }
    bool plain() const { return fade.length == 0 && ease.length == 0 && speaker.empty(); }
    float weightNow(bool stepped = false) const {
        return clampedToUnit(ease.running() ? mulAdd(weight - weightFrom, ease.done(stepped), weightFrom) : weight);
    }

    /// The `speaker` of a lap that begins now.
    Name heavier() const { return mix > 0.5f ? other : Name{}; }

    ClipHead unpacked() const { return {{time, fraction, pass, status}, clip, speed}; }
    void pack(const ClipHead& head) {
        time = static_cast<std::uint32_t>(smaller(head.time, INT32_MAX));
        fraction = static_cast<std::uint16_t>(head.fraction);
        pass = head.pass;
        status = head.status;
        clip = head.clip;
        speed = head.speed;
    }

    friend void visitFields(const RigPlayhead& head, auto& field) {
        field("layer", head.layer);
        expectField(field, head.layer < layerCount || head.nested(),
                    "a layer is from 0 to 15, or 255 for a nested rig");
        field("clip", head.clip);
        field("other", head.other);
        field("scope", head.scope);
        visitUnits(head.time, field, "time");
        field("fraction", head.fraction);
        field("pass", head.pass);
        field("speed", head.speed);
        field("mix", head.mix);
        expectField(field, head.mix >= 0 && head.mix <= 1, "a mix must be from 0 to 1");
        field("weight", head.weight);
        expectField(field, head.weight >= 0 && head.weight <= 1, "a weight must be from 0 to 1");
        visitUnits(head.fade.time, field, "fadeTime");
        visitUnits(head.fade.length, field, "fadeLength");
        visitUnits(head.ease.time, field, "easeTime");
        visitUnits(head.ease.length, field, "easeLength");
        field("weightFrom", head.weightFrom);
        field("rampFraction", head.rampFraction);
        field("additive", head.additive);
        field("speaker", head.speaker);
        field("status", NamedBits{head.status, Playhead::statusNames});
    }

private:
    /// Lists a count of units as the `Time` that it stands for.
    static void visitUnits(const std::uint32_t& units, auto& field, const char* label) {
        Time span = Time::fromUnits(units);
        field(label, span);
        expectField(field, span >= Time{} && span.units() <= INT32_MAX, "it is negative, or longer than any clip");
        whenRead(field, units, [&](std::uint32_t& read) { read = static_cast<std::uint32_t>(span.units()); });
    }
};

/// In order of layer, and within a layer from the oldest to the newest. Those of nested rigs come last.
using RigPlayheads = SmallVector<RigPlayhead, 3, 2048>;

/// The blends of two poses that one playhead takes part in.
enum class RigBlend : std::uint8_t {
    Mix,    ///< Of its two clips.
    Weight, ///< Of the layers below, and it.
    Fade,   ///< Of the older playheads of its layer, and it.
};

constexpr std::string_view enumNames(RigBlend) {
    return "mix weight fade";
}

/// The way round that one bone takes in one blend: the whole turns that are added to the angles which it goes to.
struct RigTurn {
    Name bone{};
    std::uint16_t playhead = 0;
    RigBlend blend = RigBlend::Fade;
    std::int16_t rotation = 0, skew = 0;

    bool operator==(const RigTurn&) const = default;

    friend void visitFields(const RigTurn& turn, auto& field) {
        field("bone", turn.bone);
        field("playhead", turn.playhead);
        field("blend", turn.blend);
        field("rotation", turn.rotation);
        field("skew", turn.skew);
    }
};

/// Something that the game has set on one part of a rig.
struct RigEdit {
    enum class Kind : std::uint8_t { Bone, IkTarget, Picture };
    friend constexpr std::string_view enumNames(Kind) { return "bone ikTarget picture"; }

    Kind kind = Kind::Bone;
    Name part{};
    Name picture{};      ///< Empty: the slot shows nothing.
    BoneOverride bone{}; ///< An IK target uses `position`, which is then in the world, and `weight`.

    bool operator==(const RigEdit&) const = default;

    friend void visitFields(const RigEdit& edit, auto& field) {
        field("kind", edit.kind);
        field("part", edit.part);
        field("picture", edit.picture);
        field("position", edit.bone.position);
        field("rotation", edit.bone.rotation);
        field("scale", edit.bone.scale);
        field("weight", edit.bone.weight);
        if (const char* fault = numberFault(edit.bone)) expectField(field, false, fault);
        field("additive", edit.bone.additive);
    }
};

/// The system's own part of a `Skeleton`.
struct SkeletonState {
    RigPlayheads playheads{};
    std::vector<RigEdit> edits{};
    std::vector<RigTurn> turns{}; ///< Only those that are not 0.
    bool turnsKnown = false;      ///< Off: each blend takes the way that is the shorter now.
    Name costume{};               ///< The entity's, as the system last saw it.

    bool operator==(const SkeletonState&) const = default;
};

} // namespace detail

/// Shows a registered rig. Write `rig` to `enabled` freely. The entity's `Sprite`, if it has one, gives the flips, the
/// colour, the visibility and the order.
struct Skeleton {
    Name rig{};          ///< Assigning another one keeps the clips and their times, as a hot reload does.
    Name clip{};         ///< On layer 0. Assigning another one starts it with no fade. Empty: the set-up pose.
    Name skin{};         ///< Empty: the rig's first.
    float speed = 1;     ///< Multiplies the speed of every clip and fade. 0 holds them.
    bool enabled = true; ///< Off: it keeps its pose, and fires nothing.
    detail::SkeletonState internal{};
};

void visitFields(const Skeleton& skeleton, auto& field) {
    field("rig", skeleton.rig);
    field("clip", skeleton.clip);
    field("skin", skeleton.skin);
    field("speed", skeleton.speed);
    field("enabled", skeleton.enabled);
    field("playheads", skeleton.internal.playheads);
    detail::expectField(field, std::ranges::is_sorted(skeleton.internal.playheads, {}, &detail::RigPlayhead::layer),
                        "they must be in order of layer");
    field("edits", skeleton.internal.edits);
    field("turns", skeleton.internal.turns);
    field("turnsKnown", skeleton.internal.turnsKnown);
    if (detail::inFile(field) || !skeleton.internal.costume.empty()) field("costume", skeleton.internal.costume);
}

} // namespace kineo
