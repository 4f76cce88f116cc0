// From a document to frames with their art.
#pragma once

#include <kineo/aseprite/detail/atlas.hpp>
#include <kineo/aseprite/detail/painter.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::aseprite::detail {

/// What has a clip for each tag: the whole sprite, or one of its layers.
struct Part {
    TaggedFrames sprite;
    std::optional<std::size_t> layer{};
    std::optional<std::string> name{}; ///< Of that layer.
};

/// Paints and packs the frames of all the parts. The first sheet is named after the file, and any more "file#2" and so
/// on.
inline void addArt(Load& load, const Document& document, std::vector<Part>& parts) {
    Painter painter{load, document};
    Atlas atlas;
    std::vector<std::pair<SpriteAnimFrame*, std::size_t>> pictures;
    for (std::size_t index = 0; index < document.frames.size(); ++index) {
        painter.enterFrame(index);
        for (Part& part : parts) {
            Image art = trimmed(painter.paintFrame(part.layer));
            if (load.error) return;
            SpriteAnimFrame& frame = part.sprite.frames[index];
            frame.offset = vec2Of(art.area.left, art.area.top);
            frame.blank = part.layer && art.pixels.size() == 1 && art.pixels[0].a == 0;
            pictures.emplace_back(&frame, atlas.add(std::move(art)));
        }
    }
    load.textures = atlas.pack();
    for (std::size_t page = 0; page < load.textures.size(); ++page)
        load.textures[page].name = page == 0 ? load.file : Message{load.file, '#', page + 1};
    for (const auto& [frame, picture] : pictures) {
        frame->texture = load.textures[atlas.places[picture].page].name;
        frame->rect = atlas.places[picture].rect;
    }
}

/// Aseprite opens a file whose tags reach past its last frame.
inline std::vector<Tag> tagsInRange(Load& load, const Document& document) {
    const int last = static_cast<int>(document.frames.size()) - 1;
    std::vector<Tag> tags;
    for (Tag tag : document.tags) {
        if (tag.to > last) load.warn({"tag ", shown(tag.name), " reaches past the last frame, and is cut there"});
        tag.to = smaller(tag.to, last);
        if (tag.from <= last) tags.push_back(std::move(tag));
    }
    return tags;
}

/// One part for each layer that can hold art, from back to front. Layers that share a name get those of
/// their groups before it, as in "left/arm".
inline std::vector<Part> layersOf(const Document& document, const TaggedFrames& whole) {
    Load& load = whole.load;
    std::vector<std::size_t> drawn;
    std::map<std::string_view, int> uses;
    for (std::size_t place = 0; place < document.layers.size(); ++place) {
        const Layer& layer = document.layers[place];
        if (!layer.shown || layer.kind == LayerKind::Group) continue;
        drawn.push_back(place);
        ++uses[layer.name];
        if (layer.blend != BlendMode::Normal)
            load.warn({"layer ", shown(layer.name), " is split off, so its blend mode has nothing to blend with"});
    }
    if (drawn.empty()) load.fail("it has no layers to split");
    whole.foreseeLayers(drawn.size(), whole.frames.size());
    std::vector<Part> parts;
    for (const std::size_t place : drawn) {
        const Layer* layer = &document.layers[place];
        std::string name{layer->name};
        for (const bool shared = uses[layer->name] > 1; shared && layer->parent && load.spend(name.size());)
            name.insert(0, std::string{(layer = &document.layers[*layer->parent])->name} + '/');
        if (!load.error) parts.push_back({whole, place, std::move(name)});
    }
    return parts;
}

inline void addClips(Load& load, const Document& document) {
    TaggedFrames whole{load, tagsInRange(load, document), document.slices};
    for (const Frame& frame : document.frames) {
        whole.frames.push_back({.duration = std::chrono::milliseconds{frame.milliseconds},
                                .sourceSize = vec2Of(document.width, document.height)});
    }
    whole.checkTags(); // painting is the slow part, so what can be refused without it comes first
    if (load.error) return;
    const bool split = load.options.splitLayers;
    std::vector<Part> parts = split ? layersOf(document, whole) : std::vector<Part>{{whole}};

    // The cels that show have their user data, as in an export.
    std::uint64_t weight = 0;
    for (std::size_t index = 0; index < document.frames.size(); ++index) {
        for (const auto& [place, cel] : document.frames[index].cels) {
            const Layer& layer = document.layers[place];
            if (load.error || !cel.content.userData || !layer.shown || layer.kind == LayerKind::Group) continue;
            Part& part = split ? *std::ranges::lower_bound(parts, std::optional{place}, {}, &Part::layer) : parts[0];
            part.sprite.cels.push_back({std::string{layer.name}, static_cast<int>(index), *cel.content.userData});
            load.foresee(weight += layer.name.size() + weightOf(cel.content.userData->event({})));
        }
    }
    if (!load.error) addArt(load, document, parts);
    for (Part& part : parts) {
        if (!load.error) part.sprite.addClips(part.name);
    }
}

} // namespace kineo::aseprite::detail
