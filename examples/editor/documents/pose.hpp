// A rig at one moment, ready to draw. Places are in pixels from the rig's origin.
#pragma once

#include <kineo/core/geometry.hpp>
#include <kineo/core/name.hpp>
#include <kineo/scene/appearance.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace kineo::editor {

/// A copy of a `SkeletonPart`, which outlasts the visit.
struct PosePart {
    Name texture{};
    std::vector<Vec2> vertices{}, texels{};
    std::vector<std::uint16_t> triangles{};
    Color color{};
    BlendMode blend = BlendMode::Alpha;
};

struct PoseBone {
    std::string name{};
    Vec2 joint{}, tip{};
};

struct PoseBox {
    std::string slot{};
    std::vector<Vec2> corners{};
};

struct Pose {
    std::vector<PosePart> parts{}; ///< From back to front.
    std::vector<PoseBone> bones{};
    std::vector<PoseBox> boxes{};
};

} // namespace kineo::editor
