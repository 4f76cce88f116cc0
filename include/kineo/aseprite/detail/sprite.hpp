// From a document to frames with their art.
#pragma once

#include <kineo/aseprite/detail/atlas.hpp>
#include <kineo/aseprite/detail/painter.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace kineo::aseprite::detail {

/// Paints and packs the frames. The first sheet is named after the file, and any more "file#2" and so on.
inline void addArt(const Document& document, TaggedFrames& sprite) {
    Load& load = sprite.load;
    Painter painter{load, document};
    Atlas atlas;
    std::vector<std::size_t> pictures;
    for (SpriteAnimFrame& frame : sprite.frames) {
        Image art = trimmed(painter.paintFrame(pictures.size()));
        if (load.error) return;
        frame.offset = vec2Of(art.area.left, art.area.top);
        pictures.push_back(atlas.add(std::move(art)));
    }
    load.textures = atlas.pack();
    for (std::size_t page = 0; page < load.textures.size(); ++page)
        load.textures[page].name = page == 0 ? load.file : Message{load.file, '#', page + 1};
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        const auto [page, rect] = atlas.places[pictures[index]];
        sprite.frames[index].texture = load.textures[page].name;
        sprite.frames[index].rect = rect;
    }
}

inline void addClips(Load& load, const Document& document) {
    TaggedFrames sprite{load, document.tags, document.slices};
    std::uint64_t weight = 0;
    for (const Frame& frame : document.frames) {
        // The cels that show have their user data, as in an export.
        for (const auto& [place, cel] : frame.cels) {

            if (load.error || !cel.content.userData || !document.layers[place].shown) continue;
            const std::string layer{document.layers[place].name};
            sprite.cels.push_back({layer, static_cast<int>(sprite.frames.size()), *cel.content.userData});
            load.foresee(weight += layer.size() + weightOf(cel.content.userData->event({})));
        }
        sprite.frames.push_back({.duration = std::chrono::milliseconds{frame.milliseconds},
                                 .sourceSize = vec2Of(document.width, document.height)});
    }
    sprite.checkTags(); // painting is the slow part, so what can be refused without it comes first
    if (!load.error) addArt(document, sprite);
    sprite.addClips();
}

} // namespace kineo::aseprite::detail
