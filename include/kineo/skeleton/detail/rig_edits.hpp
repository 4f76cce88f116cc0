// Checks of what the game sets on the bones, IK targets and slots of a skeleton.
#pragma once

#include <kineo/core/detail/spelling.hpp>
#include <kineo/skeleton/components.hpp>
#include <kineo/skeleton/detail/compiled_rig.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail {

/// The complaint if a rig lacks what an edit names.
inline std::optional<std::string> nameFault(const CompiledRig& rig, const RigEdit& edit, const NameBook& names) {
    const Rig& source = rig.source;
    const auto bone = rig.boneIndex.find(edit.part), slot = rig.slotIndex.find(edit.part);
    if (edit.kind == RigEdit::Kind::Bone) {
        if (bone) return std::nullopt;
        return names.unknown("bone", edit.part, namesOf(source.bones));
    }
    if (edit.kind == RigEdit::Kind::IkTarget) {
        const auto aimsAtIt = [&](const CompiledIk& ik) { return ik.target == bone; };
        if (rig.ikIndex.find(edit.part) || std::any_of(rig.iks.begin(), rig.iks.end(), aimsAtIt)) return std::nullopt;
        return names.unknown("IK constraint", edit.part, namesOf(source.iks));
    }
    if (!slot) return names.unknown("slot", edit.part, namesOf(source.slots));
    for (std::size_t skin = 0; skin < rig.skins.size(); ++skin) {
        if (rig.findPicture(skin, *slot, edit.picture) != nullptr) return std::nullopt;
    }
    if (edit.picture.empty()) return std::nullopt;
    std::vector<std::string> known;
    for (const CompiledPicture& picture : rig.pictures) {
        if (picture.slotIndex == *slot) known.push_back(names.text(picture.name));
    }
    return names.unknown("picture", edit.picture, std::move(known));
}

} // namespace kineo::detail
