// From a mix of clips to what a rig's slots show: pictures, colours, order and the shapes of meshes.
#pragma once

#include <kineo/skeleton/detail/clip_mix.hpp>
#include <kineo/skeleton/detail/world_pose.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace kineo::detail {

/// It owns the memory that it works in, and is reused for any rig.
class SlotPose {
public:
    /// What each slot shows, from back to front. Valid until the next call.
    KINEO_DETAIL_INLINE std::span<const ShownArt> choose(const CompiledRig& rig, const ClipMix& mix,
                                                         std::span<const RigEdit> edits, Name skin) {
        bool changed = !skin.empty();
        for (const Influence& influence : mix.all()) changed |= influence.clip && influence.clip->changesSlots;
        for (const RigEdit& edit : edits) changed |= edit.kind == RigEdit::Kind::Picture;
        return changed ? chooseEach(rig, mix, edits, skin.empty() ? 0 : rig.skinIndex(skin))
                       : std::span{rig.slotsAtSetup};
    }

    /// The vertices of a mesh or a box. Valid until the next call.
    KINEO_DETAIL_NOINLINE std::span<const Vec2> placeMesh(const CompiledRig& rig, const ClipMix& mix,
                                                          const CompiledPicture& picture, const BoneMatrix* world,
                                                          const BoneMatrix& placement) {
        if (vertices_.size() < picture.shape.size() / 2) vertices_.resize(picture.shape.size() / 2);
        skinMesh(picture, shapeOf(rig, mix, picture), world, placement, vertices_.data());
        return {vertices_.data(), picture.vertexCount};
    }

private:
    static constexpr std::uint16_t vacant = UINT16_MAX;

    KINEO_DETAIL_NOINLINE std::span<const ShownArt> chooseEach(const CompiledRig& rig, const ClipMix& mix,
                                                               std::span<const RigEdit> edits, std::size_t skin) {
        slots_ = rig.slotsAtSetup;
        choosePictures(rig, mix, edits, skin);
        const auto recolors = [](const Influence& influence) {
            return influence.clip && influence.clip->changesColors;
        };
        if (std::ranges::any_of(mix.all(), recolors)) blendColors(rig, mix);
        if (const std::span<const RigShift> shifts = shiftsOf(mix); !shifts.empty()) reorder(rig, shifts);
        return slots_;
    }

    void blendColors(const CompiledRig& rig, const ClipMix& mix) {
        const auto colors = colors_.run(
            rig, mix, &CompiledRigClip::colors, slots_.size(),
            [&](std::size_t slot) { return rig.slotsAtSetup[slot].color; },
            [&](std::size_t slot) { return rig.slotBones[slot]; });
        for (std::size_t slot = 0; slot < slots_.size(); ++slot) colors[slot].store(&slots_[slot].color);
    }

    void choosePictures(const CompiledRig& rig, const ClipMix& mix, std::span<const RigEdit> edits, std::size_t skin) {
        for (std::size_t slot = 0; skin != 0 && slot < slots_.size(); ++slot)
            slots_[slot].art = rig.pictureAt(skin, slot, rig.source.slots[slot].picture);
        mix.eachLayer([&](Influences layer) {
            const Influence* leader = leaderOf(layer);
            if (!leader) return;
            for (const auto& [slot, keys] : leader->clip->pictures) {
                if (rig.covers(leader->mask, rig.slotBones[slot]))
                    slots_[slot].art = rig.pictureAt(skin, slot, steppedValueAt(*keys, leader->point.time));
            }
        });
        for (const RigEdit& edit : edits) {
            const auto slot = edit.kind == RigEdit::Kind::Picture ? rig.slotIndex.find(edit.part) : nullptr;
            const CompiledPicture* named = slot ? rig.findPicture(skin, *slot, edit.picture) : nullptr;
            if (slot && (named || edit.picture.empty())) slots_[*slot].art = named;
        }
    }

    /// The highest layer that has keys of order gives the whole order.
    static std::span<const RigShift> shiftsOf(const ClipMix& mix) {
        std::span<const RigShift> shifts;
        mix.eachLayer([&](Influences layer) {
            const Influence* leader = leaderOf(layer);
            if (leader && !leader->clip->source->order.empty())
                shifts = steppedValueAt(leader->clip->source->order, leader->point.time);
        });
        return shifts;
    }

    void reorder(const CompiledRig& rig, std::span<const RigShift> shifts) {
        order_.assign(slots_.size(), vacant);
        shifted_.assign(slots_.size(), 0);
        for (const RigShift& shift : shifts) {
            const std::uint16_t slot = rig.slotIndex(shift.slot);
            const int place = slot + shift.places;
            order_[static_cast<std::size_t>(place)] = slot;
            shifted_[slot] = 1;
        }
        unordered_ = slots_;
        for (std::size_t place = 0, next = 0; place < order_.size(); ++place) {
            while (order_[place] == vacant && shifted_[next] != 0) ++next;
            slots_[place] = unordered_[order_[place] == vacant ? next++ : order_[place]];
        }
    }

    /// The keys with which a clip deforms a mesh, or null.
    static const RigKeys<RigDeform>* deformOf(const CompiledRig& rig, const Influence& influence,
                                              const CompiledPicture& picture) {
        if (!influence.clip || !rig.covers(influence.mask, picture.bone)) return nullptr;
        const std::vector<PartTrack<RigDeform>>& tracks = influence.clip->deforms;
        const auto index = static_cast<std::uint32_t>(&picture - rig.pictures.data());
        const auto track = std::ranges::lower_bound(tracks, index, {}, &PartTrack<RigDeform>::part);
        return track != tracks.end() && track->part == index ? track->keys : nullptr;
    }

    /// A picture's `shape`, after the deform keys of every layer.
    const float* shapeOf(const CompiledRig& rig, const ClipMix& mix, const CompiledPicture& picture) {
        bool deformed = false;
        mix.eachLayer([&](Influences layer) {
            float covered = 0;
            bool keyed = false;
            for (const Influence& influence : layer) {
                if (!deformOf(rig, influence, picture)) continue;
                keyed = true;
                if (!influence.additive) covered += times(influence.share, influence.weight);
            }
            if (!keyed) return;
            if (std::exchange(deformed, true)) {
                addScaled(shape_, -covered, shape_.data()); // this layer takes that much from those below
                addScaled(picture.shape, covered, shape_.data());
            } else {
                shape_ = picture.shape;
            }
            for (const Influence& influence : layer) {
                if (const RigKeys<RigDeform>* keys = deformOf(rig, influence, picture)) addKeys(*keys, influence);
            }
        });
        return deformed ? shape_.data() : picture.shape.data();
    }

    /// Adds `amount` times each of `numbers` to as many `sums`.
    static void addScaled(std::span<const float> numbers, float amount, float* sums) {
        std::size_t at = 0;
        for (; at + 4 <= numbers.size(); at += 4)
            (Float4::load(sums + at) + Float4::load(&numbers[at]) * amount).store(sums + at);
        for (; at < numbers.size(); ++at) sums[at] += times(numbers[at], amount);
    }

    void addKeys(const RigKeys<RigDeform>& keys, const Influence& influence) {
        const auto add = [&](const RigDeform& deform, float part) {
            addScaled(deform.offsets, times(times(influence.share, influence.weight), part),
                      shape_.data() + deform.first);
        };
        const auto span = keySpanAt(keys, influence.point, influence.clip->duration);
        const auto mix = static_cast<float>(span.mixAt(influence.point.time));
        add(span.from->value, 1 - mix);
        if (mix != 0) add(span.to->value, mix);
    }

    std::vector<ShownArt> slots_, unordered_;
    TrackBlend colors_;
    std::vector<std::uint16_t> order_;
    std::vector<std::uint8_t> shifted_;
    std::vector<float> shape_;
    std::vector<Vec2> vertices_;
};

} // namespace kineo::detail
