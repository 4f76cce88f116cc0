// Reads DragonBones JSON, from version 4.0 on. What it does not support is refused if the motion would be wrong, and
// else warned of. A slip that the vendor's runtime tolerates is a warning too.
#pragma once

#include <kineo/io/detail/rigs/dragonbones_clips.hpp>
#include <kineo/skeleton/detail/pictures.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace kineo::io::detail {

/// Serves one load.
template <class> class DragonBonesReader {
public:
    DragonBonesReader(const fs::path& path, const LoadOptions& options) : load{path, options} {
        load.mostWarnings = 100;
    }

    DragonBonesLoad<> load;

    Result<RigSet> read(std::string_view bytes) {
        constexpr CountLimit counts[] = {
            {"armature", limits::rigs},
            {"display", limits::rigPictures},
            {"animation", 16 * rigLimits::parts},
            {"translateFrame rotateFrame scaleFrame displayFrame colorFrame frame zOrder bone slot events actions",
             rigLimits::keys}};
        if (bytes.starts_with("DBDT")) load.fail("DragonBones' binary format is not supported; export it as JSON");
        JsonDocument document{bytes, load, counts};
        const Json root = Json{document}.object();
        if (!root["armature"])
            load.fail(root["SubTexture"] ? "it is an atlas; load the _ske.json file beside it"
                                         : "it is not a DragonBones file, as it has no \"armature\"");

        // A file is judged by its keys. Only before 4.0 do the same keys mean something else.
        if (const std::string version = readKind(root["version"], ""); placeOfWord("1 2 3", stemOf(version)))
            root["version"].fail({"DragonBones ", shown(version), " is not supported; export it as 4.0 or later"});
        root.allowQuotedNumbers();
        const double frameRate = frameRateOf(root, 24);
        DragonBonesAtlas<> atlas{load, root};
        TextSet names;
        for (const Json& armature : root["armature"].items()) {
            load.rig = nullptr;
            const std::string name = nameOr(armature, stemOf(load.file));
            if (!load.error && load.isFirst(names, "rig", name))
                readRig(armature, name, atlas, frameRateOf(armature, frameRate));
        }
        atlas.checkFound();
        if (rigs_.empty()) root["armature"].fail("it is empty");
        if (!load.error) checkRigs();
        ClipSet set = load.take(load.found());
        return load.outcome(RigSet{std::move(rigs_), std::move(set.textures), std::move(set.warnings)});
    }

private:
    static double frameRateOf(Json object, double fallback) {
        return object["frameRate"].numberOr(0) == 0 ? fallback : object["frameRate"].number(1, 1000);
    }

    static JsonList partsOf(Json list, std::size_t most = rigLimits::parts) {
        if (list.size() > most) list.fail("it has " + moreThan(most, "items"));
        return list.failed() ? JsonList{} : list.items();
    }

    static std::string nameOr(Json part, const Message& fallback) {
        const std::string name = readName(part.object()["name"]);
        return name.empty() ? fallback : name;
    }

    void readRig(Json armature, const std::string& name, DragonBonesAtlas<>& atlas, double frameRate) {
        Rig& rig = *(load.rig = &rigs_.emplace_back());
        rig.name = load.options.prefix + name;
        DragonBonesSkins<> skins{load, atlas};
        TextSet bones, slots, iks;
        for (const Json& entry : partsOf(armature["bone"])) {
            const RigBone bone = readBone(entry);
            skins.listedBones.push_back(bone.name);
            if (load.isFirst(bones, "bone", bone.name)) rig.bones.push_back(bone);
        }
        for (RigBone& bone : rig.bones) {
            if (!bone.parent.empty() &&
                !load.isKnown(bones, "bone " + shown(bone.name) + " has", "parent", bone.parent, ", so it has none"))
                bone.parent.clear();
        }
        if (rig.bones.empty()) {
            load.warnOfRig("it has no bones, and shows nothing");
            rig.bones.push_back({"root"});
        }
        for (const Json& entry : partsOf(armature["slot"])) {
            if (const RigSlot slot = readSlot(entry); load.isFirst(slots, "slot", slot.name))
                skins.noteSlot(rig.slots.emplace_back(slot), entry);
        }
        for (const Json& entry : partsOf(armature["ik"])) {
            const RigIk ik = readIk(entry);
            const auto has = [&](const std::string& bone) {
                return load.isKnown(bones, "IK constraint " + shown(ik.name) + " has", "bone", bone,
                                    ", and is left out");
            };
            if (has(ik.bone) && has(ik.target) && load.isFirst(iks, "IK constraint", ik.name)) rig.iks.push_back(ik);
        }
        for (const char* kind : {"path", "transform"}) {
            if (armature[kind].size() != 0) armature[kind].fail({kind, " constraints are not supported"});
        }
        readSprings(partsOf(armature["physics"]), bones, rig);
        rig.defaultClip = load.clipToPlay(armature["defaultActions"].orElse(armature["actions"]));
        skins.read(partsOf(armature["skin"], rigLimits::skins));
        DragonBonesClips<>{load, skins, frameRate}.read(partsOf(armature["animation"]));
        if (load.options.editRig && !load.error) load.options.editRig(rig);
    }

    void readSprings(const JsonList& constraints, const TextSet& bones, Rig& rig) {
        TextSet sprung;
        for (const Json& physics : constraints) {
            const std::string bone = readName(physics["bone"]);
            if (!load.isKnown(bones, "a physics constraint has", "bone", bone, ", and is left out")) continue;
            const auto spring = readSpring(load, physics, *std::ranges::find(rig.bones, bone, &RigBone::name));
            if (spring && load.isFirst(sprung, "sprung bone", bone)) rig.springs.push_back(*spring);
        }
    }

    RigBone readBone(Json bone) {
        if (!placeOfWord("bone 0", readKind(bone["type"], "bone")))
            bone["type"].fail("warp grids (bones of type \"surface\") are not supported");
        load.warnIfUsed(bone, "alpha", 1, "the opacity of a bone");
        const auto takes = [&](const char* member) { return readFlag(bone[member], true); };
        return {
            nameOr(bone, {"bone#", load.rig->bones.size()}),
            readName(bone["parent"]),
            readTransform(bone["transform"]),
            bone["length"].realOr(0),
            {takes("inheritTranslation"), takes("inheritRotation"), takes("inheritScale"), takes("inheritReflection")}};
    }

    RigSlot readSlot(Json slot) {
        load.warnIfUsed(slot, "alpha", 1, "the opacity of a slot");
        load.warnIfUsed(slot, "zIndex", 0, "the depth of a slot");
        const std::string mode = readKind(slot["blendMode"], "normal");
        const auto place = placeOfWord("normal 0 add 1 multiply 10", mode); // two for each `BlendMode`
        if (!place) load.warnOfRig({"the blend mode ", shown(mode), " is not supported, and is drawn as \"normal\""});
        return {nameOr(slot, {"slot#", load.rig->slots.size()}), readName(slot["parent"].required()),
                slot["displayIndex"].integerOr(0), load.color(slot["color"]),
                static_cast<BlendMode>(place.value_or(0) / 2)};
    }

    RigIk readIk(Json ik) {
        const int chain = ik["chain"].integerOr(0);
        if (chain > 1) load.warnOfRig("an IK chain of more than two bones is not supported, and bends the last two");
        if (readFlag(ik["scale"], false))
            load.warnOfRig("IK that stretches (\"scale\") is not supported, and does not");
        return {nameOr(ik, {"ik#", load.rig->iks.size()}), readName(ik["bone"]), readName(ik["target"]), chain > 0,
                load.ikSetting(ik)};
    }

    void checkRigs() {
        std::map<std::string_view, std::set<std::string_view>> nestedIn;
        for (const Rig& rig : rigs_) {
            load.check(validateRig(rig));
            if (!nestedIn.try_emplace(rig.name).second) load.fail("two rigs are called " + shown(rig.name));
        }
        std::set<std::string_view> level;
        for (Rig& rig : rigs_) {
            load.rig = &rig;
            level.insert(rig.name);
            eachPicture(rig, [&](const RigPicture& picture) {
                const auto* nested = std::get_if<RigNested>(&picture.content);
                if (!nested) return;
                if (nestedIn.contains(nested->rig))
                    nestedIn[rig.name].insert(nested->rig);
                else
                    load.warnOfRig(
                        {"it nests ", shown(nested->rig), ", which is not in this file, and must come from another"});
            });
        }

        // The nestings are followed down one level at a time. Whatever is left past the limit lies too deep, or in a
        // circle.
        for (std::size_t depth = 0; depth <= rigLimits::nestingDepth; ++depth) {
            for (const std::string_view outer : std::exchange(level, {}))
                level.insert(nestedIn[outer].begin(), nestedIn[outer].end());
        }
        if (!level.empty())
            load.fail({"rig ", shown(*level.begin()), " is nested in itself, or past the limit of 8 deep"});
    }

    std::vector<Rig> rigs_;
};

} // namespace kineo::io::detail
