// From a mix of clips to what a rig's slots show: pictures, colours, order and the shapes of meshes.
#pragma once

#include <kineo/skeleton/detail/clip_mix.hpp>
#include <kineo/skeleton/detail/world_pose.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace kineo::detail {

/// It owns the memory that it works in, and is reused for any rig.
class SlotPose {
public:
    /// The pictures on show, from back to front. Valid until the next call.
    KINEO_DETAIL_INLINE std::span<const ShownPicture> choose(const CompiledRig& rig, const ClipMix& mix,
                                                             std::span<const RigEdit> edits, Name skin) {
        bool changed = !skin.empty();
        for (const Influence& influence : mix.all()) changed |= influence.clip && influence.clip->changesSlots;
        for (const RigEdit& edit : edits) changed |= edit.kind == RigEdit::Kind::Picture;
        return changed ? chooseEach(rig, mix, edits, rig.skinIndex(skin)) : std::span{rig.shownAtSetup};
    }

    /// The vertices of a mesh, through the matrices of `BonePose::world`. Valid until the next call.
    KINEO_DETAIL_NOINLINE std::span<const Vec2> placeMesh(const CompiledRig& rig, const ClipMix& mix,
                                                          const CompiledPicture& picture,
                                                          std::span<const BoneMatrix> world) {
        if (vertices_.size() < rig.mostVertices) vertices_.resize(rig.mostVertices);
        if (bound_.size() < rig.mostBindings) bound_.resize(rig.mostBindings);
        skinMesh(picture, shapeOf(rig, mix, picture), world, bound_.data(), vertices_.data());
        return {vertices_.data(), picture.mesh->vertices.size()};
    }

private:
    static constexpr std::uint16_t vacant = UINT16_MAX;

    KINEO_DETAIL_NOINLINE std::span<const ShownPicture> chooseEach(const CompiledRig& rig, const ClipMix& mix,
                                                                   std::span<const RigEdit> edits, std::size_t skin) {
        choosePictures(rig, mix, edits, skin);
        colors_.clear();
        for (const RigSlot& slot : rig.source.slots) colors_.push_back(lanesOf(slot.color));
        const auto boneOf = [&](std::size_t slot) { return rig.slotBones[slot]; };
        blendTracks(rig, mix, &CompiledRigClip::colors, boneOf, colors_, colorsBelow_);
        sortSlots(rig, mix);
        shown_.clear();
        for (const std::uint16_t slot : order_) {
            const Float4 color = colors_[slot];
            if (pictures_[slot]) shown_.push_back({pictures_[slot], {color[0], color[1], color[2], color[3]}});
        }
        return shown_;
    }

    void choosePictures(const CompiledRig& rig, const ClipMix& mix, std::span<const RigEdit> edits, std::size_t skin) {
        pictures_.clear();
        for (const RigSlot& slot : rig.source.slots)
            pictures_.push_back(rig.pictureAt(skin, pictures_.size(), slot.picture));
        mix.eachLayer([&](std::span<const Influence> layer) {
            const Influence* leader = leaderOf(layer);
            if (leader == nullptr) return;
            for (const auto& [slot, keys] : leader->clip->pictures) {
                if (rig.covers(leader->mask, rig.slotBones[slot]))
                    pictures_[slot] = rig.pictureAt(skin, slot, steppedValueAt(*keys, leader->point.time));
            }
        });
        for (const RigEdit& edit : edits) {
            const auto slot = edit.kind == RigEdit::Kind::Picture ? rig.slotIndex.find(edit.part) : std::nullopt;
            const CompiledPicture* named = slot ? rig.findPicture(skin, *slot, edit.picture) : nullptr;
            if (slot && (named || edit.picture.empty())) pictures_[*slot] = named;
        }
    }

    /// The highest layer that has keys of order gives the whole order.
    void sortSlots(const CompiledRig& rig, const ClipMix& mix) {
        std::span<const RigShift> shifts;
        mix.eachLayer([&](std::span<const Influence> layer) {
            const Influence* leader = leaderOf(layer);
            if (leader && !leader->clip->source->order.empty())
                shifts = steppedValueAt(leader->clip->source->order, leader->point.time);
        });
        order_.assign(rig.slotBones.size(), vacant);
        shifted_.assign(order_.size(), 0);
        for (const RigShift& shift : shifts) {
            const std::uint16_t slot = rig.slotIndex(shift.slot);
            const int place = slot + shift.places;
            order_[static_cast<std::size_t>(place)] = slot;
            shifted_[slot] = 1;
        }
        std::uint16_t next = 0;
        for (std::uint16_t& slot : order_) {
            while (slot == vacant && shifted_[next] != 0) ++next;
            if (slot == vacant) slot = next++;
        }
    }

    /// The keys with which a clip deforms a mesh, or null.
    static const RigKeys<RigDeform>* deformOf(const CompiledRig& rig, const Influence& influence,
                                              const CompiledPicture& picture) {
        if (influence.clip == nullptr || !rig.covers(influence.mask, picture.bone)) return nullptr;
        const std::vector<PartTrack<RigDeform>>& tracks = influence.clip->deforms;
        const std::ptrdiff_t index = &picture - rig.pictures.data();
        const auto track = std::partition_point(tracks.begin(), tracks.end(),
                                                [&](const auto& each) { return std::int64_t{each.part} < index; });
        return track != tracks.end() && std::int64_t{track->part} == index ? track->keys : nullptr;
    }

    /// A mesh's vertices in its own space, after the deform keys of every layer.
    const Vec2* shapeOf(const CompiledRig& rig, const ClipMix& mix, const CompiledPicture& picture) {
        const std::vector<Vec2>& setup = picture.mesh->vertices;
        offsets_.clear();
        mix.eachLayer([&](std::span<const Influence> layer) {
            float covered = 0;
            for (const Influence& influence : layer)
                covered += deformOf(rig, influence, picture) ? times(influence.share, influence.weight) : 0;
            if (covered == 0) return;
            for (float& offset : offsets_) offset = times(offset, 1 - covered);
            offsets_.resize(2 * setup.size());
            for (const Influence& influence : layer) {
                if (const RigKeys<RigDeform>* keys = deformOf(rig, influence, picture)) addKeys(*keys, influence);
            }
        });
        if (offsets_.empty()) return setup.data();
        shape_.resize(setup.size());
        for (std::size_t vertex = 0; vertex < setup.size(); ++vertex)
            shape_[vertex] = {setup[vertex].x + offsets_[2 * vertex], setup[vertex].y + offsets_[2 * vertex + 1]};
        return shape_.data();
    }

    void addKeys(const RigKeys<RigDeform>& keys, const Influence& influence) {
        const auto add = [&](const RigDeform& deform, float part) {
            const float amount = times(times(influence.share, influence.weight), part);
            float* sum = offsets_.data() + deform.first;
            for (const float offset : deform.offsets) *sum++ += times(offset, amount);
        };
        const KeySpan<RigDeform> span = keySpanAt(keys, influence.point, influence.clip->duration);
        const float mix = span.mixAt(influence.point.time);
        add(span.from->value, 1 - mix);
        if (mix != 0) add(span.to->value, mix);
    }

    std::vector<ShownPicture> shown_;
    std::vector<const CompiledPicture*> pictures_; ///< For each slot.
    std::vector<Float4> colors_, colorsBelow_;
    std::vector<std::uint16_t> order_;
    std::vector<std::uint8_t> shifted_;
    std::vector<float> offsets_;
    std::vector<Vec2> shape_, vertices_;
    std::vector<BoneMatrix> bound_;
};

} // namespace kineo::detail
