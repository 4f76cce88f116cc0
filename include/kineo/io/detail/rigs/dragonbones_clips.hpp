// The animations of a DragonBones armature.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/io/detail/rigs/dragonbones_skins.hpp>
#include <kineo/io/detail/rigs/track_timing.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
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
        for (const RigSlot& slot : rig_.slots) boneOfSlot_[*slots_.insert(slot.name).first] = slot.bone;
        for (const RigIk& ik : rig_.iks) iks_.insert(ik.name);
    }

    void read(const JsonList& animations) {
        for (const Json& animation : animations) clips_.insert(readNameOrDefault(animation["name"]));
        TextSet names;
        for (const Json& animation : animations) {
            if (!animation.failed() && load_.isFirst(names, "clip", readNameOrDefault(animation["name"])))
                readClip(animation, rig_.clips.emplace_back());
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
        frameRate_ = rigFrameRate_ / (animation["scale"].numberOr(0) == 0 ? 1 : animation["scale"].number(1e-3, 1e3));
        clip.name = readNameOrDefault(animation["name"]);
        clip.frameRate = static_cast<float>(frameRate_);
        clip.duration = timeOf(animation["duration"], framesOf(animation["duration"], 0, false));
        clip.passes = std::clamp<int>(animation["playTimes"].integerOr(1), 0, UINT16_MAX);
        clip.fade = larger(animation["fadeInTime"].numberOr(0), {});
        readCues(animation["frame"], "", "", clip);
        clip.bones = tracks(animation["bone"], "bone", bones_, clip, &DragonBonesClips::readBoneTrack);
        clip.slots = tracks(animation["slot"], "slot", slots_, clip, &DragonBonesClips::readSlotTrack);
        clip.iks = tracks(animation["ik"], "IK constraint", iks_, clip, &DragonBonesClips::readIkTrack);
        std::ranges::stable_sort(clip.events, {}, &SkeletonEvent::time);
        std::ranges::stable_sort(clip.actions, {}, &RigAction::time);
        for (const Json& track : animation["ffd"].items()) readDeformTrack(track, clip);
        readTiming(animation["zOrder"]);
        clip.order = keys(animation["zOrder"]["frame"], [&](Json key) { return readShifts(key["zOrder"]); });
    }

    /// Exports often give a last key a negative duration, which does no harm.
    double framesOf(Json duration, double fallback, bool ofLastKey) const {
        const double frames = duration.numberOr(fallback);
        if (frames < 0 && !ofLastKey) load_.warnOfRig("a duration is negative, and is taken as 0");
        return larger(frames, 0);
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
        std::size_t left = list.size();
        for (const Json& key : list.items()) {
            if (list.failed()) return;
            visit(key, timeOf(key, frames));
            frames += framesOf(key["duration"], 1, --left == 0);
        }
    }

    template <class Read, class Keys = RigKeys<std::invoke_result_t<Read&, Json>>>
    Keys keys(Json list, Read valueOf) const {
        Keys made;
        eachKey(list, [&](Json key, Time time) { made.push_back({time, valueOf(key), load_.easing(key)}); });
        const RigClip& clip = rig_.clips.back();
        if (timing_.plain() || made.size() < 2 || clip.duration == Time{}) return made;
        const auto [first, end] = timing_.laps(clip);
        std::size_t size = 128;
        list.each([&](Json key) { size += key["curve"].size() + key["vertices"].size() + key["zOrder"].size() + 8; });
        return load_.copy(list, size * static_cast<std::size_t>(end - first)) ? timing_.apply(made, clip) : made;
    }

    /// It holds for the keys that are read next.
    void readTiming(Json track) {
        timing_ = {track["scale"].numberOr(0) == 0 ? 1 : track["scale"].number(0.01, 1000),
                   track["offset"].numberOr(0) == 0 ? 0 : track["offset"].number(-1000, 1000)};
        if (rig_.clips.back().passes != 1 && std::fabs(std::remainder(1 / timing_.scale, 1.0)) > 0.05)
            load_.warnOfRig("a track's own laps do not fit its clip, so it starts again with each pass");
        track["timelineConfig"].each([&](Json config) {
            load_.warnIfUsed(config, "scale", 1, "a track's own speed");
            load_.warnIfUsed(config, "offset", 0, "a track's own start");
            if (readFlag(config["loop"], false))
                load_.warnOfRig("a track's own loop is not supported, and is left out");
        });
    }

    /// A track of a part that the rig lacks does nothing, as in the editor's own player. A second track of one part
    /// adds its keys to the first's.
    template <class Track>
    std::vector<Track> tracks(Json list, const char* kind, const TextSet& known, RigClip& clip,
                              void (DragonBonesClips::*readTrack)(Json, Track&, RigClip&)) {
        const std::string subject = "clip " + shown(clip.name);
        std::vector<Track> made;
        Places places;
        for (const Json& track : list.items()) {
            const std::string name = readName(track["name"]);
            readTiming(track);
            if (!load_.isKnown(known, subject + " has keys for", kind, name, "")) continue;
            const auto [place, isNew] = places.try_emplace(name, made.size());
            if (!isNew) load_.warnOfRig({subject, " lists ", kind, ' ', shown(name), " twice; the later keys win"});
            (this->*readTrack)(track, isNew ? made.emplace_back(Track{name}) : made[place->second], clip);
        }
        return made;
    }

    /// Replaces `target`, unless `list` has no keys.
    void readKeys(auto& target, Json list, auto valueOf) const {
        if (auto made = keys(list, valueOf); !made.empty()) target = std::move(made);
    }

    /// Before 5.5, one list has the whole transform in each key. It serves for each property that has no list.
    void readBoneTrack(Json track, RigBoneTrack& made, RigClip& clip) {
        const Json whole = track["frame"], turns = track["rotateFrame"];
        readKeys(made.position, whole, [](Json key) { return readKeyTransform(key).position; });
        readKeys(made.scale, whole, [](Json key) { return readKeyTransform(key).scale; });
        readKeys(made.skew, whole, [](Json key) { return readKeyTransform(key).skew; });
        readKeys(made.rotation, whole, [unwind = Unwinder{}](Json key) mutable {
            return unwind(readKeyTransform(key).rotation, key["tweenRotate"]);
        });
        readKeys(made.position, track["translateFrame"], [](Json key) { return readPoint(key); });
        readKeys(made.scale, track["scaleFrame"], [](Json key) { return readPoint(key, 1); });
        readKeys(made.skew, turns, [](Json key) { return key["skew"].realOr(0); });
        readKeys(made.rotation, turns,
                 [unwind = Unwinder{}](Json key) mutable { return unwind(key["rotate"].realOr(0), key["clockwise"]); });
        if (std::ranges::all_of(made.skew, [](auto& key) { return key.value == 0; })) made.skew = {};
        readCues(whole, made.bone, slots_.contains(made.bone) ? made.bone : "", clip);
    }

    /// Reads each key of rotation as the angle that is reached from the one before, by the short way or by the turns
    /// that the key before asks for.
    class Unwinder {
    public:
        float operator()(double written, Json turnsToNext) {
            if (std::exchange(first_, false)) {
                angle_ = written;
            } else if (turns_ == 0) {
                angle_ += wrappedAngle(written - angle_);
            } else {
                if (turns_ > 0 ? written >= angle_ : written <= angle_) turns_ += turns_ > 0 ? -1 : 1;
                angle_ = written + 360 * turns_;
            }
            turns_ = turnsToNext.integerOr(0, -100'000, 100'000);
            return static_cast<float>(angle_);
        }

    private:
        double angle_ = 0;
        int turns_ = 0;
        bool first_ = true;
    };

    /// The one list of before 5.5 serves as whichever of the other two is absent.
    void readSlotTrack(Json track, RigSlotTrack& made, RigClip& clip) {
        const Json displays = track["displayFrame"].orElse(track["frame"]);
        readKeys(made.picture, displays, [](Json key) {
            return (key["value"] && !key["value"].isObject() ? key["value"] : key["displayIndex"]).integerOr(0);
        });
        readKeys(made.color, track["colorFrame"].orElse(track["frame"]),
                 [&](Json key) { return load_.color(key["value"].isObject() ? key["value"] : key["color"]); });
        readCues(displays, boneOfSlot_[made.slot], made.slot, clip);
    }

    void readIkTrack(Json track, RigIkTrack& made, RigClip& /*clip*/) {
        readKeys(made.keys, track["frame"], [&](Json key) { return load_.ikSetting(key); });
    }

    void readDeformTrack(Json track, RigClip& clip) {
        readTiming(track);
        const std::string name = readName(track["name"]), slot = readName(track["slot"]);
        const auto mesh = skins_.meshes.find({readNameOrDefault(track["skin"]), slot, name});
        if (mesh == skins_.meshes.end())
            return load_.warnOfRig("clip " + shown(clip.name) + " has keys for the unknown mesh " + shown(name));
        const auto& [pictures, numbers] = mesh->second;
        if (pictures.empty()) return;
        std::size_t size = 0;
        const RigKeys<RigDeform> made = keys(track["frame"], [&, most = numbers](Json key) {
            RigDeform deform{static_cast<std::uint32_t>(key["offset"].integerOr(0, 0)), readReals(key["vertices"])};
            if (const std::size_t room = most - smaller(most, deform.first); deform.offsets.size() > room) {
                load_.warnOfRig({"clip ", shown(clip.name), " moves more vertices than mesh ", shown(name),
                                 " has; the surplus is left out"});
                deform.offsets.resize(room);
            }
            if (deform.offsets.empty()) deform.first = 0;
            size += deform.offsets.size() + key["curve"].size() + 8;
            return deform;
        });
        if (!load_.copy(track, (size + 8) * (pictures.size() - 1))) return;
        for (const auto& [skin, inSlot, picture] : pictures) clip.deforms.push_back({skin, inSlot, picture, made});
    }

    /// Slots that are sent past an end, or to one place, go to the nearest places that keep them in that order.
    std::vector<RigShift> readShifts(Json list) const {
        const std::vector<int> numbers = list.list([](Json each) { return each.integer(-1'000'000, 1'000'000); });
        const int count = static_cast<int>(rig_.slots.size());
        std::map<int, int> placeOfSlot;
        for (std::size_t at = 0; at + 1 < numbers.size(); at += 2) {
            if (numbers[at] >= 0 && numbers[at] < count)
                placeOfSlot.emplace(numbers[at], numbers[at] + numbers[at + 1]);
        }
        std::multimap<int, int> slotAtPlace;
        for (const auto& [slot, place] : placeOfSlot) slotAtPlace.emplace(place, slot);
        bool sound = 2 * placeOfSlot.size() == numbers.size();
        int first = 0, last = count - static_cast<int>(placeOfSlot.size());
        for (const auto& [wanted, slot] : slotAtPlace) {
            const int place = placeOfSlot[slot] = std::clamp(wanted, first, last++);
            first = place + 1;
            sound = sound && place == wanted;
        }
        if (!sound)
            load_.warnOfRig(
                "a key of the draw order names a slot or a place that is not there, or is taken; it is clamped");
        std::vector<RigShift> shifts;
        for (const auto& [slot, place] : placeOfSlot)
            shifts.push_back({rig_.slots[static_cast<std::size_t>(slot)].name, place - slot});
        return shifts;
    }

    /// The events and actions on a list of keys. They belong to `bone` and `slot` unless they name their own.
    void readCues(Json list, const std::string& bone, const std::string& slot, RigClip& clip) {
        eachKey(list, [&](Json key, Time time) {
            for (const auto& [member, kind] : {std::pair{"event", "frame"},
                                               {"sound", "sound"},
                                               {"action", "play"},
                                               {"events", "frame"},
                                               {"actions", "play"}}) {
                for (RigCue& cue : load_.cues(key[member], kind)) {
                    if (cue.bone.empty()) cue.bone = bone;
                    if (cue.slot.empty()) cue.slot = slot;
                    addCue(key, cue, time, clip);
                }
            }
        });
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
    TrackTiming timing_;   ///< Of the track that is being read.
    TextSet bones_, slots_, iks_, clips_;
    std::map<std::string, std::string> boneOfSlot_;
};

} // namespace kineo::io::detail
