// The pictures of a rig's plain data.
#pragma once

#include <kineo/skeleton/rig.hpp>

#include <algorithm>
#include <string_view>
#include <variant>

namespace kineo::detail {

/// Calls `visit(picture)` for each, in every skin.
void eachPicture(const Rig& rig, auto visit) {
    for (const RigSkin& skin : rig.skins) {
        for (const RigSkinSlot& entry : skin.slots) std::ranges::for_each(entry.pictures, visit);
    }
}

/// Empty unless it is an image or a mesh.
inline std::string_view textureOf(const RigPicture& picture) {
    if (const auto* image = std::get_if<RigImage>(&picture.content)) return image->texture;
    if (const auto* mesh = std::get_if<RigMesh>(&picture.content)) return mesh->texture;
    return {};
}

} // namespace kineo::detail
