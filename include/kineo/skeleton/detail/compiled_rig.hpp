// A valid rig as tables, with indices in place of names. `rig_compiler.hpp` fills them in.
#pragma once

#include <kineo/clip/detail/clip.hpp>
#include <kineo/core/detail/extremes.hpp>
#include <kineo/ecs/detail/library.hpp>
#include <kineo/scene/detail/scene_links.hpp>
#include <kineo/skeleton/detail/name_index.hpp>
#include <kineo/skeleton/detail/springs.hpp>
#include <kineo/skeleton/rig.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::detail {

/// One step of the local-to-world job.
struct BoneStep {
    enum class Kind : std::uint8_t {
        Inherit,       ///< Places a bone that takes all from its parent.
        InheritPartly, ///< Places any other bone.
        Aim,           ///< Solves one-bone IK.
        Bend,          ///< Solves two-bone IK on a bone and its parent.
        Swing,         ///< Turns a sprung bone.
    };

    BoneIndex bone = 0;
    BoneIndex parent = 0;   ///< For a bone without one, the count of bones: the matrix after the last stands in for it.
    std::uint16_t part = 0; ///< The IK constraint, or the spring.
    Kind kind = Kind::Inherit;
};

struct CompiledBone {
    BoneIndex parent = noBone;
    std::uint16_t rank = 0; ///< Its descendants have the ranks after its own, up to `lastRank`.
    std::uint16_t lastRank = 0;
};

struct CompiledIk {
    BoneIndex bone = 0, target = 0;
};

/// The vertices of a mesh that follow one bone.
struct CompiledBinding {
    /// An even vertex and the next, with the weight of each twice over.
    struct Pair {
        Float4 weights;
        std::size_t vertex = 0;
    };

    BoneIndex bone = 0;
    Affine toBone{};
    std::vector<Pair> pairs{};
};

struct CompiledPicture : Art {
    std::uint16_t slotIndex = 0;
    std::string_view slot{};
    Name name{};
    Name nestedRig{}, nestedClip{};
    Affine transform{};
    std::vector<Vec2> ownTexels{};
    std::size_t vertexCount = 0;             ///< Of a mesh or a box.
    std::vector<float> shape{};              ///< Their x0, y0, x1 and so on, padded to an even count of vertices.
    std::vector<CompiledBinding> bindings{}; ///< Empty if the mesh has no weights.
};

/// The slot must show something.
inline const CompiledPicture& pictureOf(const ShownArt& shown) {
    return static_cast<const CompiledPicture&>(*shown.art);
}

/// The keys of one part of a rig, which lie in the rig's source.
template <class Value> struct PartTrack {
    std::uint32_t part = 0;
    const RigKeys<Value>* keys = nullptr;
};

/// The data of its cues are `SkeletonEvent`s and `RigAction`s.
struct CompiledRigClip : Clip {
    ClipTime duration = 0;
    bool chains = false;        ///< Some action starts another clip on the same rig.
    bool changesSlots = false;  ///< Some key of a picture, a colour or the order differs from the set-up.
    bool changesColors = false; ///< Some key of a colour does.
    BoneTables bones{};

    /// The times at which a clip may start, in order: those of actions, and those at which a nested rig may be shown.
    std::vector<ClipTime> handovers{};

    const RigClip* source = nullptr;
    const RigKeys<Vec2>* rootPosition = nullptr; ///< Null if the root bone has no keys of position.
    std::vector<PartTrack<int>> pictures{};
    std::vector<PartTrack<Color>> colors{};
    std::vector<PartTrack<RigIkSetting>> iks{};
    std::vector<PartTrack<RigDeform>> deforms{}; ///< In order of `CompiledRig::pictures`.
};

/// The bones that a layer may move: those of a `RigMask`, or those with a rank from `first` to `last`.
struct BoneMask {
    const std::vector<BoneIndex>* listed = nullptr;
    std::uint16_t first = 0, last = UINT16_MAX;

    bool operator==(const BoneMask&) const = default;
};

/// It points into itself, so it stays where it was made.
struct CompiledRig final : Asset {
    explicit CompiledRig(Rig rig)
        : source{std::move(rig)}, boneIndex{source.bones}, slotIndex{source.slots}, skinIndex{source.skins},
          ikIndex{source.iks}, clipIndex{source.clips}, maskIndex{source.masks} {}

    /// The pictures that one skin has for one slot.
    struct Choice {
        std::uint16_t slot = 0;
        std::span<const CompiledPicture> pictures{};
    };

    std::vector<PoseBlock> setup;
    std::vector<BoneStep> steps;
    std::vector<CompiledRigClip> clips;
    bool plain = true;   ///< It has no IK and no spring, and every bone takes all from its parent.
    bool skewed = false; ///< Some bone has a skew, in the set-up or in a clip.
    bool wide = false;   ///< Two poses may differ by more than half a turn in some angle.
    bool nests = false;  ///< Some picture is another rig.
    bool chains = false; ///< Some clip does.
    bool hasBoxes = false;
    BoneIndex root = 0;
    Name name, defaultClip;

    std::vector<CompiledBone> bones;
    std::vector<BoneIndex> slotBones;
    std::vector<ShownArt> slotsAtSetup; ///< For each slot, in the first skin.
    std::vector<CompiledIk> iks;
    std::vector<CompiledSpring> springs;
    float reach = 0; ///< See `reachOf`.
    std::vector<CompiledPicture> pictures;
    std::vector<std::vector<Choice>> skins;    ///< Each in order of slot.
    std::vector<std::vector<BoneIndex>> masks; ///< Each in order.

    const Rig source;
    const NameIndex boneIndex, slotIndex, skinIndex, ikIndex, clipIndex, maskIndex;

    /// Null if there is none. It needs no search while `hint` is the clip's place, and any hint is safe.
    KINEO_DETAIL_INLINE const CompiledRigClip* findClip(Name clip, std::size_t hint = 0) const {
        return hint < clips.size() && clips[hint].name == clip ? &clips[hint] : searchClip(clip);
    }

    /// The same, for an entity that may wear a costume.
    KINEO_DETAIL_INLINE const CompiledRigClip* findClip(Name costume, Name clip, std::size_t hint = 0) const {
        const CompiledRigClip* own = costume.empty() ? nullptr : searchClip(costumeKey(costume, clip));
        return own ? own : findClip(clip, hint);
    }

    /// What a slot can show in a skin, which may be out of range.
    std::span<const CompiledPicture> picturesOf(std::size_t skin, std::size_t slot) const {
        if (skin >= skins.size()) return {};
        const std::vector<Choice>& choices = skins[skin];
        if (slot < choices.size() && choices[slot].slot == slot)
            return choices[slot].pictures; // as in most first skins
        const auto choice = std::ranges::lower_bound(choices, slot, std::less{}, &Choice::slot);
        if (choice != choices.end() && choice->slot == slot) return choice->pictures;
        return skin == 0 ? std::span<const CompiledPicture>{} : picturesOf(0, slot);
    }

    /// The picture that `RigSlot::picture` picks, or null.
    const CompiledPicture* pictureAt(std::size_t skin, std::size_t slot, int place) const {
        const auto choice = picturesOf(skin, slot);
        if (place < 0 || choice.empty()) return nullptr;
        return &choice[smaller(static_cast<std::size_t>(place), choice.size() - 1)];
    }

    /// A slot's picture of that name in a skin, or else in the first skin that has one, or null.
    const CompiledPicture* findPicture(std::size_t skin, std::size_t slot, Name wanted) const {
        for (std::size_t tried = 0; tried <= skins.size() && !wanted.empty(); skin = tried++) {
            for (const CompiledPicture& picture : picturesOf(skin, slot)) {
                if (picture.name == wanted) return &picture;
            }
        }
        return nullptr;
    }

    /// The name is that of a mask, or of a bone to take with its descendants. Any other leaves out no bone.
    BoneMask maskOf(Name scope) const {
        if (scope.empty()) return {};
        if (const auto mask = maskIndex.find(scope)) return {&masks[*mask]};
        if (const auto bone = boneIndex.find(scope)) return {nullptr, bones[*bone].rank, bones[*bone].lastRank};
        return {};
    }

    bool covers(const BoneMask& mask, std::size_t bone) const {
        if (mask.listed) return std::binary_search(mask.listed->begin(), mask.listed->end(), bone);
        return bones[bone].rank >= mask.first && bones[bone].rank <= mask.last;
    }

    /// 1 for each bone of a block that a mask covers, and 0 for the others.
    Float4 coverOf(const BoneMask& mask, std::size_t block) const {
        const auto lane = [&](std::size_t bone) { return bone < bones.size() && covers(mask, bone) ? 1.f : 0.f; };
        return {lane(4 * block), lane(4 * block + 1), lane(4 * block + 2), lane(4 * block + 3)};
    }

private:
    KINEO_DETAIL_NOINLINE const CompiledRigClip* searchClip(Name clip) const {
        const auto place = clipIndex.find(clip);
        return place ? &clips[*place] : nullptr;
    }
};

} // namespace kineo::detail
