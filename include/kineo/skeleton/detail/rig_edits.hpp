// Checks of what the game sets on the bones, IK targets and slots of a skeleton.
#pragma once

#include <kineo/core/detail/spelling.hpp>
#include <kineo/core/detail/text.hpp>
#include <kineo/skeleton/components.hpp>
#include <kineo/skeleton/detail/compiled_rig.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace kineo::detail {

/// The complaint if a rig lacks what an edit names.
inline std::optional<std::string> nameFault(const CompiledRig& rig, const RigEdit& edit, const NameBook& names) {
    const Rig& source = rig.source;
    const std::uint16_t *bone = rig.boneIndex.find(edit.part), *slot = rig.slotIndex.find(edit.part);
    const auto unknown = [&](bool known, const char* kind, const auto& parts) {
        return known ? std::nullopt : std::optional{names.unknown(kind, edit.part, namesOf(parts))};
    };
    if (edit.kind == RigEdit::Kind::Bone) return unknown(bone, "bone", source.bones);
    if (edit.kind == RigEdit::Kind::IkTarget)
        return unknown(rig.ikIndex.find(edit.part) ||
                           (bone && std::ranges::count(rig.iks, *bone, &CompiledIk::target) != 0),
                       "IK constraint", source.iks);
    if (!slot || edit.picture.empty()) return unknown(slot, "slot", source.slots);
    Texts known;
    for (const CompiledPicture& picture : rig.pictures) {
        if (picture.slotIndex == *slot && picture.name == edit.picture) return std::nullopt;
        if (picture.slotIndex == *slot) known.push_back(names.text(picture.name));
    }
    return names.unknown("picture", edit.picture, std::move(known));
}

} // namespace kineo::detail
