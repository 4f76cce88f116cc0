// Reads DragonBones 5.5 JSON. What it does not support is refused if the motion would be wrong, and else warned of.
#pragma once

#include <kineo/io/detail/rigs/dragonbones_clips.hpp>
#include <kineo/skeleton/detail/pictures.hpp>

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
        if (bytes.starts_with("DBDT"))
            load.fail("DragonBones' binary format is not supported; export it as JSON, version 5.5");
        JsonDocument document{bytes, load, counts};
        const Json root = Json{document}.object();
        if (!root["armature"])
            load.fail(root["SubTexture"] ? "it is an atlas; load the _ske.json file beside it"
                                         : "it is not a DragonBones file, as it has no \"armature\"");

        // A later 5.x is read as far as it keeps to 5.5. Its own keys are looked for where they may be.
        if (const std::string version = readKind(root["version"], "5.5"); !version.starts_with("5.") || version < "5.5")
            root["version"].fail({"DragonBones ", shown(version), " is not supported; export it as version 5.5"});
        const double frameRate = frameRateOf(root, 24);
        const DragonBonesAtlas<> atlas{load, root};
        for (const Json& armature : root["armature"].items()) {
            if (!load.error) readRig(armature, atlas, frameRateOf(armature, frameRate));
        }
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

    void readRig(Json armature, const DragonBonesAtlas<>& atlas, double frameRate) {
        Rig& rig = *(load.rig = &rigs_.emplace_back());
        rig.name = load.options.prefix + readName(armature["name"].required());
        for (const Json& bone : partsOf(armature["bone"])) rig.bones.push_back(readBone(bone));
        DragonBonesSkins<> skins{load, atlas};
        for (const Json& slot : partsOf(armature["slot"])) skins.noteSlot(rig.slots.emplace_back(readSlot(slot)), slot);
        for (const Json& ik : partsOf(armature["ik"])) rig.iks.push_back(readIk(ik));
        for (const char* kind : {"path", "transform", "physics"}) {
            if (armature[kind].size() != 0) armature[kind].fail({kind, " constraints are not supported"});
        }
        rig.defaultClip = load.clipToPlay(armature["defaultActions"].orElse(armature["actions"]));
        skins.read(partsOf(armature["skin"], rigLimits::skins));
        DragonBonesClips<>{load, skins, frameRate}.read(partsOf(armature["animation"]));
    }

    RigBone readBone(Json bone) {
        if (!placeOfWord("bone 0", readKind(bone["type"], "bone")))
            bone["type"].fail("warp grids (bones of type \"surface\") are not supported");
        load.warnIfUsed(bone, "alpha", 1, "the opacity of a bone");
        const auto takes = [&](const char* member) { return readFlag(bone[member], true); };
        return {
            readName(bone["name"].required()),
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
        return {readName(slot["name"].required()), readName(slot["parent"].required()),
                slot["displayIndex"].integerOr(0), load.color(slot["color"]),
                static_cast<BlendMode>(place.value_or(0) / 2)};
    }

    RigIk readIk(Json ik) {
        const int chain = ik["chain"].integerOr(0, 0);
        if (chain > 1) load.warnOfRig("an IK chain of more than two bones is not supported, and bends the last two");
        if (readFlag(ik["scale"], false))
            load.warnOfRig("IK that stretches (\"scale\") is not supported, and does not");
        const std::string name = readName(ik["name"]);
        return {name.empty() ? Message{"ik#", load.rig->iks.size()} : name, readName(ik["bone"].required()),
                readName(ik["target"].required()), chain > 0, readIkSetting(ik)};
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
