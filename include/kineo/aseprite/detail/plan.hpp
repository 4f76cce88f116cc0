// What to paint for a frame, and in which order. It is known, with its cost, before any pixel is unpacked.
#pragma once

#include <kineo/aseprite/detail/document.hpp>
#include <kineo/core/detail/extremes.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

namespace kineo::aseprite::detail {

/// A cel, or a flattened group of steps. The root stands for the frame.
struct Step {
    std::size_t layer = 0;
    const Cel* cel = nullptr;
    IntRect area;            ///< The part of the canvas that it can touch.
    std::vector<Step> steps; ///< From back to front.
};

inline IntRect areaOnCanvas(const Document& document, const Cel& cel) {
    std::int64_t width = cel.content.columns, height = cel.content.rows;
    if (const Layer& layer = document.layers[cel.layer]; layer.kind == LayerKind::Tilemap) {
        const Tileset& tileset = document.tilesets.at(layer.tileset);
        width *= tileset.tileWidth;
        height *= tileset.tileHeight;
    }
    const auto capped = [](std::int64_t side) { return static_cast<int>(smaller(side, 1 << 20)); };
    return intersect({cel.x, cel.y, capped(width), capped(height)}, {0, 0, document.width, document.height});
}

/// Finds the area of each group, and sorts its steps as Aseprite does. The background always comes first. The rest go
/// by their layer's place plus their z-index, with ties to the lower z-index. Where groups are flattened on their own,
/// that place counts only the layers directly in the same group.
inline void arrange(const Document& document, Step& group) {
    for (Step& step : group.steps) {
        arrange(document, step);
        group.area = unite(group.area, step.area);
    }
    const auto depth = [&](const Step& step) {
        const int zIndex = step.cel ? step.cel->zIndex : 0;
        const Layer& layer = document.layers[step.layer];
        const std::size_t place = document.groupsBlend ? layer.placeInGroup : step.layer;
        return std::tuple{!layer.background, static_cast<std::int64_t>(place) + zIndex, zIndex};
    };
    std::ranges::sort(group.steps, {}, depth);
}

/// The step for the group that holds `layer`, added if it is new. Layers must be asked for in their order.
inline Step& groupStepOf(const Document& document, std::size_t layer, Step& root) {
    const std::optional<std::size_t> parent = document.layers[layer].parent;
    if (!parent || !document.groupsBlend) return root;
    std::vector<Step>& siblings = groupStepOf(document, *parent, root).steps;
    if (siblings.empty() || siblings.back().layer != *parent) siblings.push_back({*parent, nullptr, {}, {}});
    return siblings.back();
}

/// With `only`, that layer is planned alone.
inline Step planFrame(const Document& document, const Frame& frame, std::optional<std::size_t> only = {}) {
    Step root;
    const auto [first, end] = only ? frame.cels.equal_range(*only) : std::pair{frame.cels.begin(), frame.cels.end()};
    for (auto next = first; next != end; ++next) {
        const auto& [layer, cel] = *next;
        if (!document.layers[layer].shown) continue;
        const IntRect area = areaOnCanvas(document, cel);
        if (!area.empty()) groupStepOf(document, layer, root).steps.push_back({layer, &cel, area, {}});
    }
    arrange(document, root);
    return root;
}

/// The bytes that painting a group's steps decodes. A linked cel costs as much as the one that it repeats.
inline std::uint64_t costOf(const Step& group) {
    std::uint64_t cost = 0;
    for (const Step& step : group.steps) {
        std::uint64_t own = areaOf(step.area) * sizeof(Rgba);
        if (const Packed* data = step.cel ? &step.cel->content.data : nullptr)
            own = std::max<std::uint64_t>({own, data->size, data->bytes.size()});
        cost += own + costOf(step);
    }
    return cost;
}

} // namespace kineo::aseprite::detail
