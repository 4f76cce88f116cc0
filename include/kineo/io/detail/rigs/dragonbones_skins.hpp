// The skins of a DragonBones armature: images, meshes, boxes and nested armatures.
#pragma once

#include <kineo/io/detail/rigs/dragonbones_atlas.hpp>
#include <kineo/io/detail/rigs/dragonbones_bodies.hpp>
#include <kineo/skeleton/validate.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace kineo::io::detail {

template <class = void> class DragonBonesSkins {
public:
    /// A picture by its skin, its slot and its name.
    using MeshKey = std::array<std::string, 3>;

    /// The pictures that the deform keys of one mesh move: itself, and those of its slot that share its shape.
    struct Deformed {
        std::vector<MeshKey> pictures{};
        std::size_t numbers = 0; ///< Twice its vertices.
    };

    DragonBonesSkins(DragonBonesLoad<>& load, DragonBonesAtlas<>& atlas) : load_{load}, atlas_{atlas} {}

    Texts listedBones{}; ///< As the file lists them, with any repeats. Weights count in this list.
    std::map<MeshKey, Deformed> meshes{};
    std::map<std::string, TextSet> nestingSlots{}; ///< By the name of their bone.

    /// Call it for each slot of the rig, with the file's entry, before `read`.
    void noteSlot(const RigSlot& slot, Json entry) {
        slots_.try_emplace(slot.name, SlotFacts{slot.bone, load_.clipToPlay(entry["actions"]), slot.picture});
    }

    void read(const JsonList& skins) {
        for (const Json& skin : skins) noteShapes(skin);
        TextSet names;
        for (const Json& skin : skins) {
            if (load_.isFirst(names, "skin", readNameOrDefault(skin["name"]))) readSkin(skin);
        }
        std::stable_partition(rig_.skins.begin(), rig_.skins.end(), [](auto& skin) { return skin.name == "default"; });
    }

private:
    void noteShapes(Json skin) {
        const std::string name = readNameOrDefault(skin["name"]);
        for (const Json& slot : skin["slot"].items()) {
            for (const Json& display : slot["display"].items()) {
                if (display["vertices"]) shapes_.try_emplace({name, readName(display["name"])}, display);
            }
        }
    }

    void readSkin(Json skin) {
        RigSkin& made = rig_.skins.emplace_back(RigSkin{readNameOrDefault(skin["name"])});
        Places places;
        for (const Json& entry : skin["slot"].items()) {
            const std::string name = readName(entry["name"]);
            const auto slot = slots_.find(name);
            if (slot == slots_.end()) {
                load_.warnOfRig("skin " + shown(made.name) + " has pictures for the unknown slot " + shown(name));
                continue;
            }
            const auto [place, isNew] = places.try_emplace(name, made.slots.size());
            if (!isNew)
                load_.warnOfRig(
                    {"skin ", shown(made.name), " lists slot ", shown(name), " twice, so it has the pictures of both"});
            RigSkinSlot& choice = isNew ? made.slots.emplace_back(RigSkinSlot{name}) : made.slots[place->second];
            const SlotFacts& facts = slot->second;
            for (const Json& display : entry["display"].items()) {
                RigPicture& picture = choice.pictures.emplace_back(readPicture(display, made.name, choice.slot));
                auto* nested = std::get_if<RigNested>(&picture.content);
                if (!nested) continue;
                nestingSlots[facts.bone].insert(choice.slot);
                if (nested->clip.empty() && facts.picture == std::ssize(choice.pictures) - 1) nested->clip = facts.clip;
            }
        }
    }

    /// What a slot says about the armature that it shows at first.
    struct SlotFacts {
        std::string bone, clip;
        int picture = 0;
    };

    RigPicture readPicture(Json display, const std::string& skin, const std::string& slot) {
        if (!display) return {};
        RigPicture picture{readName(display["name"]), {}, readTransform(display["transform"])};
        const std::string type = typeOf(display["type"]), written = readName(display["path"]);
        const std::string& path = written.empty() ? picture.name : written;
        if (readFlag(display["mask"], false)) load_.warnOfRig("a mask is not supported, and is drawn as a picture");
        if (type == "armature" && path.empty()) {
            load_.warnOfRig("slot " + shown(slot) + " nests a rig with no name, which draws nothing");
        } else if (type == "armature") {
            picture.content = RigNested{load_.options.prefix + path, load_.clipToPlay(display["actions"])};
            if (!readFlag(display["inheritAnimation"], true))
                load_.warnOfRig(
                    "\"inheritAnimation\": false is not supported, so a nested rig follows its parent's clips");
        } else if (type == "boundingbox") {
            if (RigBox box = readBox(display); box.corners.size() >= 3) {
                picture.content = std::move(box);
            } else {
                load_.warnOfRig("the box " + shown(picture.name) + " has no shape, and is left out");
            }
        } else if (type != "image" && type != "mesh") {
            load_.warnOfRig("a display of type " + shown(type) + " is not supported, and draws nothing");
        } else if (const auto* region = atlas_.find(path); region && type == "mesh") {
            RigMesh mesh = readMesh(display, region->image, {skin, slot, picture.name});
            if (!mesh.vertices.empty()) picture.content = std::move(mesh);
        } else if (region) {
            RigImage image = region->image;
            if (display["pivot"]) image.pivot = readPoint(display["pivot"]);
            picture.transform.scale = {picture.transform.scale.x / region->scale,
                                       picture.transform.scale.y / region->scale};
            picture.content = std::move(image);
        }
        if (type == "mesh") meshes.try_emplace({skin, slot, picture.name}); // its keys are known, even without art
        return picture;
    }

    static std::string typeOf(Json type) {
        const std::string written = readKind(type, "image");
        const auto place = placeOfWord("0 1 2 3 4 5", written);
        return place ? std::string{wordAt("image armature mesh boundingbox path shape", *place)} : written;
    }

    /// It has no vertices if it draws nothing.
    RigMesh readMesh(Json display, const RigImage& region, const MeshKey& key) {
        Json shape = display;
        const auto warn = [&](const Message& cause) {
            load_.warnOfRig({"mesh ", shown(readName(shape["name"])), ' ', cause});
        };
        MeshKey keyed = key;
        if (const Json share = display["share"]) {
            keyed = {readNameOrDefault(display["skin"]), key[1], readName(share)};
            const auto source = shapes_.find({keyed[0], keyed[2]});
            if (source == shapes_.end()) warn("shares the unknown mesh " + shown(keyed[2]) + ", so it draws nothing");
            if (source == shapes_.end() || !load_.copy(share, sizeOf(source->second))) return {};
            shape = source->second;
            if (!readFlag(display["inheritDeform"].orElse(display["inheritFFD"]), true)) keyed = key;
        }

        RigMesh mesh{region.texture, readPoints(shape["vertices"]), readPoints(shape["uvs"])};
        const std::size_t count = mesh.vertices.size();
        if (count > rigLimits::meshVertices)
            shape["vertices"].fail("it has " + moreThan(rigLimits::meshVertices, "vertices"));
        if (mesh.texels.size() < count) shape["uvs"].fail("it ends before the last vertex");
        if (count == 0) warn("has no vertices, so it draws nothing");
        if (count == 0 || shape.failed()) return {};
        mesh.texels.resize(count);
        for (Vec2& texel : mesh.texels) texel = texelOf(texel, region);
        const std::vector<int> corners = shape["triangles"].list([](Json index) { return index.integer(); });
        for (auto first = corners.begin(); corners.end() - first >= 3; first += 3) {
            if (std::any_of(first, first + 3,
                            [&](int index) { return index < 0 || std::cmp_greater_equal(index, count); }))
                continue;
            for (const int index : {first[0], first[1], first[2]})
                mesh.triangles.push_back(static_cast<std::uint16_t>(index));
        }
        if (mesh.triangles.size() != corners.size()) warn("has a triangle that lacks a vertex, which is left out");
        if (shape["weights"].size() != 0) readWeights(shape, mesh);
        Deformed& deformed = meshes[keyed];
        if (deformed.pictures.empty() || deformed.pictures.back() != key) deformed.pictures.push_back(key);
        if (deformed.numbers == 0) deformed.numbers = 2 * mesh.vertices.size();
        return mesh;
    }

    static std::size_t sizeOf(Json shape) {
        std::size_t values = shape.size();
        for (const char* list : {"vertices", "uvs", "triangles", "weights", "bonePose"}) values += shape[list].size();
        return values;
    }

    static Vec2 texelOf(Vec2 uv, const RigImage& region) {
        const auto [width, height] = vec2Of(region.rect.width, region.rect.height);
        const Affine toTexture = region.rotated ? Affine{0, width, -height, 0, height, 0} : Affine{width, 0, 0, height};
        return toTexture(uv) + vec2Of(region.rect.left, region.rect.top);
    }

    static Affine matrixAt(const JsonList& numbers, std::size_t first) {
        const auto at = [&](std::size_t place) { return numbers[first + place].realOr(0); };
        return {at(0), at(1), at(2), at(3), at(4), at(5)};
    }

    void readWeights(Json shape, RigMesh& mesh) {
        const JsonList slotPose = shape["slotPose"].items(), poses = shape["bonePose"].required().items();
        if (slotPose.size() != 6) return shape["slotPose"].fail("expected a matrix of 6 numbers");
        if (poses.size() % 7 != 0) return shape["bonePose"].fail("expected a bone and 6 numbers for each binding");
        const int lastBone = static_cast<int>(listedBones.size()) - 1;
        std::map<int, std::uint16_t> bindings; // by bone
        for (std::size_t at = 0; at < poses.size() && !shape.failed(); at += 7) {
            const int bone = poses[at].integer(0, lastBone);
            const auto unbound = matrixAt(poses, at + 1).inverse();
            if (!unbound) load_.warnOfRig("a mesh was bound to a bone with a scale of 0, so it clings to that bone");
            if (shape.failed() || !bindings.try_emplace(bone, static_cast<std::uint16_t>(bindings.size())).second)
                continue;
            mesh.bindings.push_back({listedBones[static_cast<std::size_t>(bone)],
                                     unbound.value_or(Affine{0, 0, 0, 0}) * matrixAt(slotPose, 0)});
        }

        const JsonList weights = shape["weights"].items();
        std::size_t at = 0;
        for (std::size_t vertex = 0; vertex < mesh.vertices.size() && !shape.failed(); ++vertex) {
            const int count = at < weights.size() ? weights[at++].integer(0, lastBone + 1) : -1;
            if (count < 0 || at + 2 * static_cast<std::size_t>(count) > weights.size())
                return shape["weights"].fail("it ends before the last vertex");
            for (int pair = 0; pair < count; ++pair, at += 2) {
                const auto binding = bindings.find(weights[at].integer(0, lastBone));
                if (binding == bindings.end()) return weights[at].fail("that bone is not in \"bonePose\"");
                mesh.weights.push_back(
                    {static_cast<std::uint16_t>(vertex), binding->second, weights[at + 1].realOr(0)});
            }
        }
        if (at != weights.size()) load_.warnOfRig("a mesh's weights go on after its last vertex; the rest is left out");
    }

    DragonBonesLoad<>& load_;
    DragonBonesAtlas<>& atlas_;
    Rig& rig_ = *load_.rig;
    std::map<std::string, SlotFacts> slots_;
    std::map<std::pair<std::string, std::string>, Json> shapes_; ///< The displays that have vertices, by skin and name.
};

} // namespace kineo::io::detail
