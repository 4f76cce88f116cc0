// The lines that list what a rig is made of.
#pragma once

#include "inspect/mermaid.hpp"

#include <kineo/skeleton/rig.hpp>

#include <map>
#include <set>
#include <string>
#include <vector>

namespace inspect {

/// One line of a report.
struct Part {
    std::string kind{}, name{}, detail{};
};

inline std::string counted(std::size_t count, const std::string& noun) {
    return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

inline std::string summaryOf(const kineo::RigClip& clip) {
    const auto seconds = [](kineo::Time time) { return numberText(time.seconds()) + " s"; };
    const std::string times = clip.passes == 1 ? "once" : std::to_string(clip.passes) + " times";
    std::string text = seconds(clip.duration) + (clip.passes == 0 ? ", loops" : ", plays " + times);
    for (const kineo::SkeletonEvent& event : clip.events)
        text += (event.sound ? "; sound " : "; event ") + event.name + " at " + seconds(event.time);
    for (const kineo::RigAction& action : clip.actions)
        text += "; starts " + action.clip + (action.slot.empty() ? "" : " in " + action.slot) + " at " +
                seconds(action.time);
    return text;
}

inline std::vector<Part> partsOf(const kineo::Rig& rig) {
    std::vector<Part> parts{{"rig", rig.name,
                             counted(rig.bones.size(), "bone") + ", " + counted(rig.slots.size(), "slot") + ", " +
                                 counted(rig.clips.size(), "clip")}};
    for (const kineo::RigBone& bone : rig.bones)
        parts.push_back({"bone", bone.name, bone.parent.empty() ? "" : "on " + bone.parent});

    std::map<std::string, std::set<std::string>> pictures; // by slot, from every skin
    for (const kineo::RigSkin& skin : rig.skins) {
        parts.push_back({"skin", skin.name, counted(skin.slots.size(), "slot")});
        for (const kineo::RigSkinSlot& entry : skin.slots) {
            for (const kineo::RigPicture& picture : entry.pictures) pictures[entry.slot].insert(picture.name);
            pictures[entry.slot].erase("");
        }
    }
    for (const kineo::RigSlot& slot : rig.slots) {
        std::string names;
        for (const std::string& name : pictures[slot.name]) names += (names.empty() ? "; " : ", ") + name;
        parts.push_back({"slot", slot.name, "on " + slot.bone + names});
    }
    for (const kineo::RigIk& ik : rig.iks)
        parts.push_back({"ik", ik.name, (ik.twoBones ? "bends " : "turns ") + ik.bone + " towards " + ik.target});
    for (const kineo::RigClip& clip : rig.clips) parts.push_back({"clip", clip.name, summaryOf(clip)});
    return parts;
}

} // namespace inspect
