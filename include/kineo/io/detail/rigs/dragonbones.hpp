// Reads DragonBones 5.5 JSON. What it does not support is refused if the motion would be wrong, and else warned of.
#pragma once

#include <kineo/io/detail/rigs/dragonbones_clips.hpp>
#include <kineo/io/detail/sheets/finish.hpp>
#include <kineo/skeleton/validate.hpp>

#include <array>
#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace kineo::io::detail {

/// Serves one load.
template <class Unused> class DragonBonesReader {
public:
    DragonBonesReader(const std::filesystem::path& path, const LoadOptions& options)
        : files_{options}, atlas_{files_, values_} {
        values_.file = files_.locate(path);
        values_.prefix = options.prefix;
    }

    Result<RigSet> read(std::string_view bytes) {
        static constexpr std::array counts{CountLimit{"armature", limits::rigs},
                                           CountLimit{"display", limits::rigPictures},
                                           CountLimit{"animation", 16 * rigLimits::parts},
                                           CountLimit{"translateFrame", rigLimits::keys},
                                           CountLimit{"rotateFrame", rigLimits::keys},
                                           CountLimit{"scaleFrame", rigLimits::keys},
                                           CountLimit{"displayFrame", rigLimits::keys},
                                           CountLimit{"colorFrame", rigLimits::keys},
                                           CountLimit{"frame", rigLimits::keys},
                                           CountLimit{"zOrder", rigLimits::keys},
                                           CountLimit{"bone", rigLimits::keys},
                                           CountLimit{"slot", rigLimits::keys},
                                           CountLimit{"events", rigLimits::keys},
                                           CountLimit{"actions", rigLimits::keys}};
        if (bytes.starts_with("DBDT"))
            return fault(values_.file, "DragonBones' binary format is not supported; export it as JSON, version 5.5");
        const Result<Result<void>> read = readJson(
            bytes, values_.file, [this](Json root) { return this->readRoot(root); }, counts);
        if (!read || !*read) return read ? read->error() : read.error();
        if (const Result<void> valid = checkRigs(); !valid) return fault(values_.file, valid.error().message);
        if (const Result<void> fit = checkTextures(atlas_.textures, values_.file); !fit) return fit.error();
        return RigSet{std::move(rigs_), std::move(atlas_.textures), std::move(values_.warnings)};
    }

private:
    Result<void> readRoot(Json root) {
        if (!root["armature"]) {
            return fault(values_.file, root["SubTexture"] ? "it is an atlas; load the _ske.json file beside it"
                                                          : "it is not a DragonBones file, as it has no \"armature\"");
        }
        checkVersion(root);
        const double frameRate = frameRateOf(root, 24);
        if (root.failed()) return {};
        if (Result<void> loaded = atlas_.load(root); !loaded) return loaded;
        for (const Json& armature : root["armature"].items()) {
            if (!root.failed()) readRig(armature, frameRateOf(armature, frameRate));
        }
        if (rigs_.empty()) root["armature"].fail("it is empty");
        return {};
    }

    /// A later 5.x is read as far as it keeps to 5.5. Its own keys are looked for where they may be.
    static void checkVersion(Json root) {
        const Json version = root["version"];
        const std::string text = version.kind() == JsonKind::Number ? version.json() : version.textOr("5.5");
        if (text.starts_with("5.") && text >= "5.5") return;
        version.fail("DragonBones " + shown(text) + " is not supported; export it as version 5.5");
    }

    static double frameRateOf(Json object, double fallback) {
        const double rate = object["frameRate"].numberOr(0);
        if (rate == 0) return fallback;
        if (!(rate >= 1 && rate <= 1000)) object["frameRate"].failExpecting("a number from 1 to 1000");
        return object.failed() ? fallback : rate;
    }

    static std::vector<Json> partsOf(Json list, std::size_t most = rigLimits::parts) {
        if (list.size() <= most) return list.items();
        list.fail("it has " + moreThan(most, "items"));
        return {};
    }

    void readRig(Json armature, double frameRate) {
        Rig& rig = rigs_.emplace_back();
        rig.name = values_.rig = values_.prefix + values_.name(armature["name"].required());
        for (const Json& bone : partsOf(armature["bone"])) rig.bones.push_back(readBone(bone));
        std::map<std::string, Json> slots;
        for (const Json& slot : partsOf(armature["slot"]))
            slots.try_emplace(rig.slots.emplace_back(readSlot(slot)).name, slot);
        for (const Json& ik : partsOf(armature["ik"])) rig.iks.push_back(readIk(ik, rig.iks.size()));
        for (const char* kind : {"path", "transform", "physics"}) {
            if (armature[kind].size() != 0) armature[kind].fail(std::string{kind} + " constraints are not supported");
        }
        rig.defaultClip =
            values_.clipToPlay(armature["defaultActions"] ? armature["defaultActions"] : armature["actions"]);
        DragonBonesSkins<Unused> skins{values_, atlas_, rig, slots};
        skins.read(partsOf(armature["skin"], rigLimits::skins));
        DragonBonesClips<Unused>{values_, skins, rig, frameRate}.read(partsOf(armature["animation"]));
    }

    RigBone readBone(Json bone) {
        if (const Json type = bone["type"]; type && type.json() != "0" && lowerCase(type.json()) != "\"bone\"")
            type.fail("warp grids (bones of type \"surface\") are not supported");
        values_.warnIfUsed(bone, "alpha", 1, "the opacity of a bone");
        const auto takes = [&](const char* member) { return values_.flag(bone[member], true); };
        return {
            values_.name(bone["name"].required()),
            values_.name(bone["parent"]),
            values_.transform(bone["transform"]),
            bone["length"].realOr(0),
            {takes("inheritTranslation"), takes("inheritRotation"), takes("inheritScale"), takes("inheritReflection")}};
    }

    RigSlot readSlot(Json slot) {
        values_.warnIfUsed(slot, "alpha", 1, "the opacity of a slot");
        values_.warnIfUsed(slot, "zIndex", 0, "the depth of a slot");
        const Json blend = slot["blendMode"];
        const std::string mode = blend.kind() == JsonKind::Number ? blend.json() : lowerCase(blend.textOr("normal"));
        const bool adds = mode == "add" || mode == "1", multiplies = mode == "multiply" || mode == "10";
        if (!adds && !multiplies && mode != "normal" && mode != "0")
            values_.warn("the blend mode " + shown(mode) + " is not supported, and is drawn as \"normal\"");
        return {values_.name(slot["name"].required()), values_.name(slot["parent"].required()),
                slot["displayIndex"].integerOr(0), values_.color(slot["color"]),
                adds         ? BlendMode::Add
                : multiplies ? BlendMode::Multiply
                             : BlendMode::Alpha};
    }

    RigIk readIk(Json ik, std::size_t place) {
        const int chain = ik["chain"].integerOr(0, 0);
        if (chain > 1) values_.warn("an IK chain of more than two bones is not supported, and bends the last two");
        if (values_.flag(ik["scale"], false))
            values_.warn("IK that stretches (\"scale\") is not supported, and does not");
        const std::string name = values_.name(ik["name"]);
        return {name.empty() ? "ik#" + std::to_string(place) : name,
                values_.name(ik["bone"].required()),
                values_.name(ik["target"].required()),
                chain > 0,
                {ik["weight"].realOr(1), values_.flag(ik["bendPositive"], true)}};
    }

    Result<void> checkRigs() {
        std::map<std::string_view, std::size_t> places;
        for (const Rig& rig : rigs_) {
            if (Result<void> valid = validateRig(rig); !valid) return valid;
            if (!places.try_emplace(rig.name, places.size()).second)
                return Error{"two rigs are called " + shown(rig.name)};
        }
        std::set<std::pair<std::size_t, std::size_t>> nestings; // outer and inner
        for (const Rig& rig : rigs_) {
            values_.rig = rig.name;
            for (const std::string_view name : nestedIn(rig)) {
                const auto inner = places.find(name);
                if (inner != places.end()) nestings.emplace(places[rig.name], inner->second);
                if (inner == places.end())
                    values_.warn("it nests " + shown(name) + ", which is not in this file, and must come from another");
            }
        }
        return checkNesting(nestings);
    }

    static std::set<std::string_view> nestedIn(const Rig& rig) {
        std::set<std::string_view> names;
        for (const RigSkin& skin : rig.skins) {
            for (const RigSkinSlot& entry : skin.slots) {
                for (const RigPicture& picture : entry.pictures) {
                    if (const auto* nested = std::get_if<RigNested>(&picture.content)) names.insert(nested->rig);
                }
            }
        }
        return names;
    }

    /// Follows the nestings down one level at a time. Whatever is left past the limit lies too deep, or in a circle.
    Result<void> checkNesting(const std::set<std::pair<std::size_t, std::size_t>>& nestings) {
        std::set<std::size_t> level;
        for (const auto& nesting : nestings) level.insert(nesting.second);
        for (std::size_t depth = 1; depth <= rigLimits::nestingDepth; ++depth) {
            const std::set<std::size_t> above = std::exchange(level, {});
            for (const auto& [outer, inner] : nestings) {
                if (above.contains(outer)) level.insert(inner);
            }
        }
        if (level.empty()) return {};
        return Error{"rig " + shown(rigs_[*level.begin()].name) + " is nested in itself, or past the limit of 8 deep"};
    }

    const Files files_;
    DragonBonesValues<Unused> values_;
    DragonBonesAtlas<Unused> atlas_;
    std::vector<Rig> rigs_;
};

} // namespace kineo::io::detail
