// The animations of a DragonBones armature.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/io/detail/rigs/dragonbones_skins.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace kineo::io::detail {

template <class = void> class DragonBonesClips {

public:
    /// The rig that is being read has all but its clips.
    DragonBonesClips(DragonBonesLoad<>& load, const DragonBonesSkins<>& skins, double frameRate)
        : load_{load}, skins_{skins}, rigFrameRate_{frameRate} {
        for (const RigBone& bone : rig_.bones) bones_.insert(bone.name);
        for (const RigSlot& slot : rig_.slots) slots_.insert(slot.name);
        for (const RigIk& ik : rig_.iks) iks_.insert(ik.name);
    }

    void read(const JsonList& animations) {
        for (const Json& animation : animations) clips_.insert(readNameOrDefault(animation["name"]));
        for (const Json& animation : animations) {
            if (!animation.failed()) readClip(animation, rig_.clips.emplace_back());
        }
        if (rig_.defaultClip.empty() || clips_.contains(rig_.defaultClip)) return;
        load_.warnOfRig("its default clip, " + shown(rig_.defaultClip) + ", is not there");
        rig_.defaultClip.clear();
    }

private:
    void readClip(Json animation, RigClip& clip) {
        if (animation["timeline"].size() != 0)
            animation["timeline"].fail("the timelines of DragonBones 5.6 are not supported; export it as version 5.5");
        for (const char* member : {"type", "blendType"}) {
            if (!placeOfWord("0 none", readKind(animation[member], "0")))
                animation[member].fail("blend trees are not supported; use an animator's 1D blend");
        }
        if (animation["surface"].size() != 0) animation["surface"].fail("warp grids (surfaces) are not supported");
        frameRate_ = rigFrameRate_ / (animation["scale"] ? animation["scale"].number(1e-3, 1e3) : 1);
        clip.name = readNameOrDefault(animation["name"]);
        clip.frameRate = static_cast<float>(frameRate_);
        clip.duration = timeOf(animation["duration"], framesOf(animation["duration"], 0));
        clip.passes = animation["playTimes"].integerOr(1, 0, UINT16_MAX);
        clip.fade = larger(animation["fadeInTime"].numberOr(0), {});
        eachKey(animation["frame"], [&](Json key, Time time) { readCues(key, time, clip); });
        eachTrack(animation["bone"], "bone", bones_, clip, &DragonBonesClips::readBoneTrack);
        eachTrack(animation["slot"], "slot", slots_, clip, &DragonBonesClips::readSlotTrack);
        eachTrack(animation["ik"], "IK constraint", iks_, clip, &DragonBonesClips::readIkTrack);
        for (const Json& track : animation["ffd"].items()) readDeformTrack(track, clip);
        checkTiming(animation["zOrder"]);
        clip.order = keys(animation["zOrder"]["frame"], [&](Json key) { return readShifts(key["zOrder"]); });
    }

    static double framesOf(Json duration, double fallback) {
        const double frames = duration.numberOr(fallback);
        if (frames < 0) duration.failExpecting("a number of frames that is not negative");
        return frames;
    }

    Time timeOf(Json place, double frames) const {
        const Time time{frames / frameRate_};
        if (time.valid() && time <= rigLimits::duration) return time;
        place.fail("it reaches past the limit of 3600 s");
        return {};
    }

    /// Calls `visit(key, time)`. Each key starts where the durations before it add up to.
    void eachKey(Json list, auto visit) const {
        double frames = 0;
        for (const Json& key : list.items()) {
            if (list.failed()) return;
            visit(key, timeOf(key, frames));
            frames += framesOf(key["duration"], 1);
        }
    }

    template <class Read, class Keys = RigKeys<std::invoke_result_t<Read&, Json>>>
    Keys keys(Json list, Read valueOf) const {
        Keys made;
        eachKey(list, [&](Json key, Time time) { made.push_back({time, valueOf(key), readEasing(key)}); });
        return made;
    }

    void checkTiming(Json track) {
        load_.warnIfUsed(track, "scale", 1, "a track's own speed");
        load_.warnIfUsed(track, "offset", 0, "a track's own start");
    }

    /// A track of a part that the rig lacks does nothing, as in the editor's own player.
    void eachTrack(Json list, const char* kind, const TextSet& known, RigClip& clip,
                   void (DragonBonesClips::*readTrack)(Json, const std::string&, RigClip&)) {
        for (const Json& track : list.items()) {
            const std::string name = readName(track["name"].required());
            checkTiming(track);
            if (known.contains(name)) {
                (this->*readTrack)(track, name, clip);
            } else {
                load_.warnOfRig("clip " + shown(clip.name) + " has keys for the unknown " + kind + ' ' + shown(name));
            }
        }
    }

    /// Some exports give a track's keys in both forms.
    static void refuseOldKeys(Json track) {
        for (const char* list : {"translateFrame", "rotateFrame", "scaleFrame", "displayFrame", "colorFrame"}) {
            if (track[list]) return;
        }
        if (track["frame"].size() != 0)
            track["frame"].fail("the keys of DragonBones 4.5 and 5.0 are not supported; export it as version 5.5");
    }

    void readBoneTrack(Json track, const std::string& bone, RigClip& clip) {
        refuseOldKeys(track);
        RigBoneTrack made{bone};
        made.position = keys(track["translateFrame"], [](Json key) { return readPoint(key); });
        made.scale = keys(track["scaleFrame"], [](Json key) { return readPoint(key, 1); });
        made.rotation = keys(track["rotateFrame"], Unwinder{});
        made.skew = keys(track["rotateFrame"], [](Json key) { return key["skew"].realOr(0); });
        if (std::ranges::all_of(made.skew, [](auto& key) { return key.value == 0; })) made.skew = {};
        clip.bones.push_back(std::move(made));
    }

    /// Reads each key of rotation as the angle that is reached from the one before, by the short way or by the turns
    /// that the key before asks for.
    class Unwinder {
    public:
        float operator()(Json key) {
            const double written = key["rotate"].realOr(0);
            if (std::exchange(first_, false)) {
                angle_ = written;
            } else if (turns_ == 0) {
                const double step = std::remainder(written - angle_, 360.0); // which is exact
                angle_ += step == -180 ? 180 : step;
            } else {
                if (turns_ > 0 ? written >= angle_ : written <= angle_) turns_ += turns_ > 0 ? -1 : 1;
                angle_ = written + 360 * turns_;
            }
            turns_ = key["clockwise"].integerOr(0, -100'000, 100'000);
            return static_cast<float>(angle_);
        }

    private:
        double angle_ = 0;
        int turns_ = 0;
        bool first_ = true;
    };

    void readSlotTrack(Json track, const std::string& slot, RigClip& clip) {
        refuseOldKeys(track);

        clip.slots.push_back(
            {slot,
             keys(track["displayFrame"],
                  [&](Json key) { return key["value"].orElse(key["displayIndex"]).integerOr(0); }),
             keys(track["colorFrame"], [&](Json key) { return load_.color(key["value"].orElse(key["color"])); })});
        eachKey(track["displayFrame"], [&](Json key, Time time) {
            for (RigCue& cue : load_.cues(key["actions"])) {
                cue.slot = slot;
                addCue(key, cue, time, clip);
            }
        });
    }

    void readIkTrack(Json track, const std::string& ik, RigClip& clip) {
        clip.iks.push_back({ik, keys(track["frame"], readIkSetting)});
    }

    void readDeformTrack(Json track, RigClip& clip) {
        checkTiming(track);
        const std::string name = readName(track["name"]), slot = readName(track["slot"]);
        const auto mesh = skins_.meshes.find({readNameOrDefault(track["skin"]), slot, name});
        if (mesh == skins_.meshes.end())
            return load_.warnOfRig("clip " + shown(clip.name) + " has keys for the unknown mesh " + shown(name));
        const auto& [pictures, numbers] = mesh->second;
        if (pictures.empty()) return;
        std::size_t size = 0;
        const RigKeys<RigDeform> made = keys(track["frame"], [&, most = numbers](Json key) {
            RigDeform deform{static_cast<std::uint32_t>(key["offset"].integerOr(0, 0)),
                             key["vertices"].list(&Json::real)};
            if (deform.offsets.empty()) deform.first = 0;
            if (deform.first + deform.offsets.size() > most) key["vertices"].fail("it reaches past the last vertex");
            size += deform.offsets.size() + key["curve"].size() + 8;
            return deform;
        });
        if (!load_.copy(track, (size + 8) * (pictures.size() - 1))) return;
        for (const auto& [skin, inSlot, picture] : pictures) clip.deforms.push_back({skin, inSlot, picture, made});
    }

    std::vector<RigShift> readShifts(Json list) const {
        const JsonList numbers = list.items();
        if (numbers.size() % 2 != 0) list.fail("expected pairs of a slot and a shift");
        const int count = static_cast<int>(rig_.slots.size());
        std::vector<RigShift> shifts;
        for (std::size_t at = 0; at + 1 < numbers.size(); at += 2) {
            const int slot = numbers[at].integer(0, count - 1),
                      places = numbers[at + 1].integer(-slot, count - 1 - slot);
            if (list.failed()) break;
            shifts.push_back({rig_.slots[static_cast<std::size_t>(slot)].name, places});
        }
        return shifts;
    }

    void readCues(Json key, Time time, RigClip& clip) {
        for (const auto& [member, kind] : {std::pair{"event", "frame"},
                                           {"sound", "sound"},
                                           {"action", "play"},
                                           {"events", "frame"},
                                           {"actions", "play"}}) {
            for (RigCue& cue : load_.cues(key[member], kind)) addCue(key, cue, time, clip);
        }
    }

    void addCue(Json key, RigCue& cue, Time time, RigClip& clip) {
        cue.time = time;
        if (time > clip.duration) {
            load_.warnOfRig("clip " + shown(clip.name) + " ends before " + shown(cue.name) + ", which never fires");
        } else if (!cue.plays) {
            clip.events.push_back(cue);
        } else if (slots_.contains(cue.slot) || (cue.slot.empty() && cue.bone.empty() && clips_.contains(cue.name))) {
            clip.actions.push_back({time, cue.name, cue.slot});
        } else if (const auto slots = skins_.nestingSlots.find(cue.bone); slots != skins_.nestingSlots.end()) {
            if (!load_.copy(key, 16 * slots->second.size())) return;
            for (const std::string& slot : slots->second) clip.actions.push_back({time, cue.name, slot});
        } else {
            load_.warnOfRig("clip " + shown(clip.name) + " has an action that finds nothing to play " +
                            shown(cue.name));
        }
    }

    DragonBonesLoad<>& load_;
    const DragonBonesSkins<>& skins_;
    Rig& rig_ = *load_.rig;
    double rigFrameRate_;
    double frameRate_ = 0; ///< Of the clip that is being read.
    TextSet bones_, slots_, iks_, clips_;
};

} // namespace kineo::io::detail
