// Turns a valid rig into its tables.
#pragma once

#include <kineo/scene/quad.hpp>
#include <kineo/skeleton/detail/pictures.hpp>
#include <kineo/skeleton/detail/rig_reach.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

namespace kineo::detail {

inline constexpr std::array<std::uint16_t, 6> quadTriangles{0, 1, 2, 0, 2, 3};

/// The names of the textures and the rigs that a rig shows.
inline std::vector<std::string_view> textsOf(const Rig& rig) {
    std::vector<std::string_view> texts;
    eachPicture(rig, [&](const RigPicture& picture) {
        const auto* nested = std::get_if<RigNested>(&picture.content);
        texts.push_back(nested ? nested->rig : textureOf(picture));
    });
    return texts;
}

class RigCompiler {
public:
    explicit RigCompiler(CompiledRig& rig) : rig_{rig} {}

    /// The rig's source must have passed `validateRig`.
    void run() {
        addBones();
        addPictures();
        for (const RigClip& clip : source_.clips) addClip(clip);
        rig_.reach = reachOf(rig_);
        rig_.name = source_.name;
        rig_.defaultClip =
            source_.defaultClip.empty() && !rig_.clips.empty() ? rig_.clips[0].name : source_.defaultClip;
        noteParts(source_.bones, source_.slots, source_.skins, source_.iks, source_.clips, source_.masks);
    }

private:
    void noteParts(const auto&... lists) {
        const auto note = [this](const auto& part) { rig_.parts.push_back(part.name); };
        (std::ranges::for_each(lists, note), ...);
        eachPicture(source_, note);
    }

    void addBones() {
        const BoneOrder order{source_, rig_.boneIndex};
        rig_.setup.resize((source_.bones.size() + 3) / 4);
        for (std::size_t bone = 0; bone < source_.bones.size(); ++bone) {
            rig_.setup[bone / 4].set(bone % 4, source_.bones[bone].transform);
            rig_.bones.push_back({order.parents[bone]});
            rig_.skewed |= source_.bones[bone].transform.skew != 0;
        }
        rig_.root = static_cast<BoneIndex>(std::ranges::find(order.parents, noBone) - order.parents.begin());
        for (const RigIk& ik : source_.iks) rig_.iks.push_back({rig_.boneIndex(ik.bone), rig_.boneIndex(ik.target)});
        for (const RigMask& mask : source_.masks) {
            std::set<BoneIndex> bones;
            for (const std::string& bone : mask.bones) bones.insert(rig_.boneIndex(bone));
            rig_.masks.emplace_back(bones.begin(), bones.end());
        }
        addSteps(order);
        rankBones(order.sorted);
    }

    /// IK is solved as soon as its top bone has a place, and the lower of two bones is placed just before that. A bone
    /// swings around what IK has made of it, unless it is the upper of two.
    void addSteps(const BoneOrder& order) {
        std::vector<bool> placed(rig_.bones.size());
        const auto place = [&](BoneIndex bone) {
            if (placed[bone]) return;
            placed[bone] = true;
            const bool orphan = order.parents[bone] == noBone;
            const bool whole = orphan || source_.bones[bone].inherit == RigInherit{};
            rig_.steps.push_back({bone, orphan ? static_cast<BoneIndex>(placed.size()) : order.parents[bone], 0,
                                  whole ? BoneStep::Kind::Inherit : BoneStep::Kind::InheritPartly});
            rig_.plain &= whole && rig_.iks.empty() && rig_.springs.empty();
        };
        std::map<BoneIndex, std::uint16_t> unswung = addSprings(order);
        const auto swing = [&](BoneIndex bone) {
            if (const auto spring = unswung.extract(bone))
                rig_.steps.push_back({bone, bone, spring.mapped(), BoneStep::Kind::Swing});
        };
        for (const BoneIndex top : order.sorted) {
            place(top);
            for (const std::uint16_t ik : order.iksFrom[top]) {
                const BoneIndex bone = rig_.iks[ik].bone;
                if (bone != top) swing(top);
                place(bone);
                rig_.steps.push_back({bone, top, ik, bone == top ? BoneStep::Kind::Aim : BoneStep::Kind::Bend});
            }
            swing(top);
        }
    }

    /// Returns the spring of each bone that has one.
    std::map<BoneIndex, std::uint16_t> addSprings(const BoneOrder& order) {
        std::map<BoneIndex, std::uint16_t> springs;
        for (const RigSpring& spring : source_.springs) {
            const BoneIndex bone = rig_.boneIndex(spring.bone);
            Vec2 tip{source_.bones[bone].length, 0};
            for (std::size_t child = 0; tip == Vec2{} && child < order.parents.size(); ++child) {
                if (order.parents[child] == bone) tip = source_.bones[child].transform.position;
            }
            springs[bone] = static_cast<std::uint16_t>(rig_.springs.size());
            rig_.springs.emplace_back(spring, tip == Vec2{} ? Vec2{16, 0} : tip);
        }
        return springs;
    }

    void rankBones(const std::vector<BoneIndex>& parentsFirst) {
        std::vector<int> family(rig_.bones.size(), 1); // each bone with its descendants
        for (auto bone = parentsFirst.rbegin(); bone != parentsFirst.rend(); ++bone) {
            if (rig_.bones[*bone].parent != noBone) family[rig_.bones[*bone].parent] += family[*bone];
        }
        std::vector<int> nextWithin(rig_.bones.size());
        int nextAtTop = 0;
        for (const BoneIndex index : parentsFirst) {
            CompiledBone& bone = rig_.bones[index];
            int& next = bone.parent == noBone ? nextAtTop : nextWithin[bone.parent];
            bone.rank = static_cast<std::uint16_t>(next);
            nextWithin[index] = next + 1;
            next += family[index];
            bone.lastRank = static_cast<std::uint16_t>(next - 1);
        }
    }

    void addPictures() {
        for (const RigSlot& slot : source_.slots) rig_.slotBones.push_back(rig_.boneIndex(slot.bone));
        std::size_t count = 0;
        eachPicture(source_, [&](const RigPicture&) { ++count; });
        rig_.pictures.reserve(count); // spans point into it
        for (const RigSkin& skin : source_.skins) {
            std::vector<CompiledRig::Choice>& choices = rig_.skins.emplace_back();
            for (const RigSkinSlot& entry : skin.slots) {
                const std::uint16_t slot = rig_.slotIndex(entry.slot);
                for (const RigPicture& picture : entry.pictures) addPicture(picture, slot);
                choices.push_back({slot, std::span{rig_.pictures}.last(entry.pictures.size())});
            }
            std::ranges::sort(choices, {}, &CompiledRig::Choice::slot);
        }
        for (const RigSlot& slot : source_.slots) {
            const auto place = static_cast<std::uint16_t>(rig_.slotsAtSetup.size());
            rig_.slotsAtSetup.push_back({rig_.pictureAt(0, place, slot.picture), slot.color, place});
        }
    }

    void addPicture(const RigPicture& source, std::uint16_t slot) {
        CompiledPicture& picture = rig_.pictures.emplace_back();
        picture.kind = static_cast<Art::Kind>(source.content.index());
        rig_.hasBoxes |= picture.kind == Art::Kind::Box;
        picture.name = source.name;
        picture.texture = textureOf(source);
        picture.slot = source_.slots[slot].name;
        picture.slotIndex = slot;
        picture.bone = rig_.slotBones[slot];
        picture.blend = source_.slots[slot].blend;
        picture.transform = matrixOf(source.transform);
        if (const auto* image = std::get_if<RigImage>(&source.content)) setImage(picture, *image);
        if (const auto* box = std::get_if<RigBox>(&source.content)) setShape(picture, box->corners);
        if (const auto* mesh = std::get_if<RigMesh>(&source.content)) {
            setMesh(picture, *mesh);
            meshes_.try_emplace({rig_.skins.size() - 1, slot, source.name}, rig_.pictures.size() - 1);
        }
        if (const auto* nested = std::get_if<RigNested>(&source.content)) {
            picture.nestedRig = nested->rig;
            picture.nestedClip = nested->clip;
            nestingSlots_.insert(slot);
            rig_.nests = true;
        }
    }

    static void setImage(CompiledPicture& picture, const RigImage& image) {
        SpriteQuad quad =
            quadOf({{}, 0, image.rect, image.offset, image.sourceSize, image.pivot, image.rotated}, Transform{});
        for (Vec2& corner : quad.corners) corner = picture.transform(corner);
        for (std::size_t first = 0; first < 4; first += 2) {
            const Vec2 one = quad.corners[first], two = quad.corners[first + 1];
            picture.corners[first] = {one.x, one.x, two.x, two.x};
            picture.corners[first + 1] = {one.y, one.y, two.y, two.y};
        }
        picture.ownTexels.assign(quad.texels.begin(), quad.texels.end());
        picture.texels = picture.ownTexels;
        picture.triangles = quadTriangles;
    }

    static void setShape(CompiledPicture& picture, const std::vector<Vec2>& vertices) {
        picture.vertexCount = vertices.size();
        for (const Vec2 vertex : vertices) picture.shape.insert(picture.shape.end(), {vertex.x, vertex.y});
        picture.shape.resize((picture.shape.size() + 3) / 4 * 4);
    }

    void setMesh(CompiledPicture& picture, const RigMesh& mesh) {
        (picture.ownTexels = mesh.texels).emplace_back();
        picture.texels = {picture.ownTexels.data(), mesh.texels.size()};
        picture.triangles = mesh.triangles;
        setShape(picture, mesh.vertices);
        if (mesh.weights.empty()) return;

        std::map<std::pair<std::size_t, std::size_t>, Float4> pairs; // by binding and even vertex
        for (const auto& [vertex, binding, weight] : mesh.weights) {
            Float4& weights = pairs[{binding, vertex & ~1U}];
            weights = weights + (vertex % 2 == 0 ? Float4{weight, weight, 0, 0} : Float4{0, 0, weight, weight});
        }
        for (const auto& [bone, toBone] : mesh.bindings) picture.bindings.push_back({rig_.boneIndex(bone), toBone});
        for (const auto& [place, weights] : pairs)
            picture.bindings[place.first].pairs.push_back({weights, place.second});
    }

    void addClip(const RigClip& source) {
        CompiledRigClip& clip = rig_.clips.emplace_back();
        clip.name = source.name;
        clip.duration = clipTimeOf(source.duration);
        clip.course = {clip.duration, source.passes};
        clip.frameRate = source.frameRate;
        clip.source = &source;
        addBoneTracks(clip);
        addSlotTracks(clip);
        for (const RigIkTrack& track : source.iks) {
            if (!track.keys.empty()) clip.iks.push_back({rig_.ikIndex(track.ik), &track.keys});
        }
        for (const RigDeformTrack& track : source.deforms) {
            const std::size_t mesh = meshes_[{rig_.skinIndex(track.skin), rig_.slotIndex(track.slot), track.picture}];
            if (!track.keys.empty()) clip.deforms.push_back({static_cast<std::uint32_t>(mesh), &track.keys});
        }
        for (const SkeletonEvent& event : source.events) clip.cues.add({event.time.units(), &event});
        for (const RigAction& action : source.actions) {
            clip.cues.add({action.time.units(), &action, true});
            clip.handovers.push_back(clipTimeOf(action.time));
            if (action.slot.empty()) rig_.chains = clip.chains = true;
        }
        std::ranges::stable_sort(clip.deforms, {}, &PartTrack<RigDeform>::part);
        clip.cues.sort();
        std::ranges::sort(clip.handovers);
    }

    void addBoneTracks(CompiledRigClip& clip) {
        std::map<std::size_t, BoneTables::BlockTracks> blocks;
        for (const RigBoneTrack& track : clip.source->bones) {
            const std::size_t bone = rig_.boneIndex(track.bone);
            blocks[bone / 4][bone % 4] = &track;
            if (bone == rig_.root && !track.position.empty()) clip.rootPosition = &track.position;
            rig_.skewed |= !track.skew.empty();
            for (const RigKeys<float>* angles : {&track.rotation, &track.skew}) {
                for (const RigKey<float>& key : *angles) rig_.wide |= key.value < -90 || key.value > 90;
            }
        }
        for (const auto& [block, tracks] : blocks) clip.bones.addBlock(block, rig_.setup[block], tracks, clip.duration);
    }

    void addSlotTracks(CompiledRigClip& clip) {
        clip.changesSlots = !clip.source->order.empty();
        for (const RigSlotTrack& track : clip.source->slots) {
            const std::uint16_t slot = rig_.slotIndex(track.slot);
            if (!track.picture.empty()) clip.pictures.push_back({slot, &track.picture});
            if (!track.color.empty()) clip.colors.push_back({slot, &track.color});
            for (const RigKey<Color>& key : track.color) clip.changesColors |= key.value != source_.slots[slot].color;
            clip.changesSlots |= clip.changesColors;
            for (std::size_t key = 0; key < track.picture.size(); ++key) {
                clip.changesSlots |= track.picture[key].value != source_.slots[slot].picture;
                const ClipTime time = clipTimeOf(track.picture[key].time);
                if (key == 0 || time == 0 || time > clip.duration || !nestingSlots_.contains(slot)) continue;
                // In reverse, a picture changes one unit before its key. It may also change as a pass ends.
                clip.handovers.insert(clip.handovers.end(), {0, time - 1, time, clip.duration});
            }
        }
    }

    CompiledRig& rig_;
    const Rig& source_ = rig_.source;
    std::map<std::tuple<std::size_t, std::size_t, std::string_view>, std::size_t> meshes_; ///< By skin, slot and name.
    std::set<std::uint16_t> nestingSlots_;
};

} // namespace kineo::detail
