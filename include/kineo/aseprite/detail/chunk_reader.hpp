// Reads the chunks of an .aseprite file: layers, cels, tilesets, palettes, tags and slices.
#pragma once

#include <kineo/aseprite/detail/document.hpp>
#include <kineo/aseprite/detail/user_data.hpp>
#include <kineo/core/detail/extremes.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace kineo::aseprite::detail {

/// Adds chunks to the last frame of a document.
class ChunkReader {
public:
    ChunkReader(Load& load, Document& document, bool layersHaveOpacity)
        : load_{load}, document_{document}, layersHaveOpacity_{layersHaveOpacity} {}

    /// Chunks of other types are skipped.
    void read(Cursor in) {
        switch (const int type = in.u16()) {
        case 0x0004:
        case 0x0011: return oldPalette(in, type == 0x0011);
        case 0x2004: return layer(in);
        case 0x2005: return cel(in);
        case 0x2018: return tags(in);
        case 0x2019: return palette(in);
        case 0x2020: return userData(in);
        case 0x2022: return slice(in);
        case 0x2023: return tileset(in);
        default: return;
        }
    }

private:
    /// Whose user data may come next.
    enum class Owner { Nobody, Cel, Tags, Slice };

    /// A new item at the end of one of the document's lists.
    template <class Item> Item& add(std::vector<Item>& list, const char* things) {
        if (list.size() == limits::parts) load_.fail("it holds " + moreThan(limits::parts, things));
        return list.emplace_back();
    }

    void layer(Cursor& in) {
        constexpr int visible = 1, background = 8, reference = 64;
        Layer& layer = add(document_.layers, "layers");
        const std::uint16_t flags = in.u16(), kind = in.u16(), depth = in.u16();
        in.skip(4);
        const int blend = in.u16(), opacity = in.u8();
        in.skip(3);
        layer.name = in.text();
        layer.kind = LayerKind{kind};
        if (layer.kind == LayerKind::Tilemap) layer.tileset = in.u32();

        const auto fail = [&](const Message& cause) { load_.fail({"layer ", shown(layer.name), cause}); };
        if (layer.kind > LayerKind::Tilemap) fail({" is of the unknown type ", kind});
        if (depth > openGroups_.size()) return fail({" is at depth ", depth, ", under no group"});
        if (depth >= limits::jsonDepth) fail(" is nested past the limit of 256 levels");
        openGroups_.resize(depth);
        if (depth > 0) layer.parent = openGroups_.back();
        layer.placeInGroup = layer.parent ? document_.layers[*layer.parent].children++ : topLayers_++;
        layer.shown = (hasFlag(flags, visible) || load_.options.splitLayers) && !hasFlag(flags, reference) &&
                      (!layer.parent || document_.layers[*layer.parent].shown);
        layer.background = hasFlag(flags, background);
        if (!layer.background && (layer.kind != LayerKind::Group || document_.groupsBlend)) {
            layer.blend = BlendMode{blend};
            if (layer.blend > BlendMode::Divide) fail({" has the unknown blend mode ", blend});
            if (document_.mode == ColorMode::Grey && mixesChannels(layer.blend)) layer.blend = BlendMode::Normal;
            if (layersHaveOpacity_) layer.opacity = opacity;
        }
        if (layer.kind == LayerKind::Group) openGroups_.push_back(document_.layers.size() - 1);
        owner_ = Owner::Nobody;
    }

    void cel(Cursor& in) {
        constexpr int raw = 0, linked = 1, tilemap = 3;
        Cel cel{in.u16(), in.i16(), in.i16(), in.u8()};
        const int kind = in.u16();
        cel.zIndex = in.i16();
        in.skip(5);
        if (cel.layer >= document_.layers.size())
            return load_.fail({"a cel is on layer ", cel.layer, ", which does not exist"});
        const Layer& layer = document_.layers[cel.layer];
        if (kind > tilemap) load_.fail({"a cel is of the unknown type ", kind});
        if (kind != linked && layer.kind != (kind == tilemap ? LayerKind::Tilemap : LayerKind::Image))
            load_.fail("a cel is not of the type of its layer " + shown(layer.name));
        cel.content = kind == linked    ? link(in.u16(), cel.layer)
                      : kind == tilemap ? tiles(in, layer)
                                        : pixels(in, kind != raw);
        lastCel_ = &(document_.frames.back().cels[cel.layer] = cel);
        owner_ = Owner::Cel;
    }

    /// A link keeps its own place, opacity and z-index.
    CelContent link(std::size_t frame, std::size_t layer) const {
        const bool earlier = frame + 1 < document_.frames.size();
        if (earlier && document_.frames[frame].cels.contains(layer)) return document_.frames[frame].cels[layer].content;
        load_.fail({"a cel is linked to frame ", frame,
                    earlier ? ", where its layer has no cel" : ", which is not an earlier one"});
        return {};
    }

    CelContent pixels(Cursor& in, bool deflated) const {
        const int columns = in.u16(), rows = in.u16();
        load_.checkSides("a cel", columns, rows);
        const std::uint64_t size = bytesOf(columns, rows);
        return {columns, rows, take(in, deflated ? in.rest.size() : static_cast<std::size_t>(size), size, deflated)};
    }

    CelContent tiles(Cursor& in, const Layer& layer) const {
        const int columns = in.u16(), rows = in.u16(), bits = in.u16();
        const TileMasks masks{in.u32(), in.u32(), in.u32(), in.u32()};
        in.skip(10);
        if (bits != 32) load_.fail({"a tilemap has ", bits, " bits a tile, and not 32"});
        if (masks.id == 0) load_.fail("a tilemap has no bits for the numbers of its tiles");
        if (!document_.tilesets.contains(layer.tileset)) load_.fail("a tilemap's tileset does not exist");
        if (!document_.tilesets[layer.tileset].data && layer.shown)
            load_.fail("a tilemap's tileset is kept in another file; embed it");
        return {columns, rows, take(in, in.rest.size(), std::uint64_t{4} * placeIn(columns, 0, rows)), masks};
    }

    void tileset(Cursor& in) {
        constexpr int external = 1, embedded = 2, firstIsBlank = 4;
        const std::uint32_t id = in.u32(), flags = in.u32();
        Tileset tileset{in.u32(), in.u16(), in.u16(), hasFlag(flags, firstIsBlank)};
        in.skip(16);
        in.text();
        if (hasFlag(flags, external)) in.skip(8);
        if (tileset.tileWidth == 0 || tileset.tileHeight == 0) load_.fail("a tileset's tiles have no size");
        load_.checkSides("a tile", tileset.tileWidth, tileset.tileHeight);
        if (hasFlag(flags, embedded))
            tileset.data = take(in, in.u32(), tileset.count * bytesOf(tileset.tileWidth, tileset.tileHeight));
        if (!document_.tilesets.emplace(id, tileset).second) load_.fail({"two tilesets have the id ", id});
        owner_ = Owner::Nobody;
    }

    std::uint64_t bytesOf(int width, int height) const {
        return placeIn(width, 0, height) * static_cast<std::uint64_t>(document_.mode);
    }

    /// Notes where `size` bytes are packed into the next `length`.
    Packed take(Cursor& in, std::size_t length, std::uint64_t size, bool deflated = true) const {
        constexpr std::uint64_t bestDeflateRatio = 1032;
        load_.checkPixels(size);
        const Packed packed{in.offset, in.bytes(length), static_cast<std::size_t>(size), deflated};
        if (size > length * bestDeflateRatio)
            load_.fail({length, " compressed bytes cannot hold the ", size, " stated"});
        return packed;
    }

    void setColor(std::uint64_t index, Rgba color) {
        if (index < Palette{}.size()) document_.frames.back().paletteChanges.emplace_back(index, color);
    }

    void palette(Cursor& in) {
        constexpr int named = 1;
        in.skip(4);
        std::uint64_t index = in.u32(), last = in.u32();
        for (in.skip(8); index <= last && !load_.error; ++index) {
            const std::uint16_t flags = in.u16();
            setColor(index, {in.u8(), in.u8(), in.u8(), in.u8()});
            if (hasFlag(flags, named)) in.text();
        }
        hasNewPalette_ = true;
    }

    void oldPalette(Cursor& in, bool sixBits) {
        const auto part = [&] {
            const int value = in.u8();
            return static_cast<std::uint8_t>(sixBits ? value << 2 | value >> 4 : value);
        };
        std::uint32_t index = 0;
        for (int packets = hasNewPalette_ ? 0 : in.u16(); packets > 0 && !load_.error; --packets) {
            index += in.u8();
            for (int left = (in.u8() + 255) % 256; left >= 0; --left)
                setColor(index++, {part(), part(), part(), 255}); // 0 counts 256
        }
    }

    void tags(Cursor& in) {
        nextTag_ = document_.tags.size();
        int count = in.u16();
        for (in.skip(8); count > 0 && !load_.error; --count) {
            Tag& tag = add(document_.tags, "tags") = {{}, in.u16(), in.u16(), TagDirection{in.u8()}, in.u16()};
            if (tag.direction > TagDirection::PingPongReverse)
                tag.direction = TagDirection::Forward; // as Aseprite does
            in.skip(10);
            tag.name = in.text();
        }
        owner_ = Owner::Tags;
    }

    void slice(Cursor& in) {
        constexpr int ninePatch = 1, hasPivot = 2;
        Slice& slice = add(document_.slices, "slices");
        std::uint32_t count = in.u32(), flags = in.u32();
        in.skip(4);
        for (slice.name = in.text(); count > 0 && !load_.error; --count) {
            slice.keys.push_back(
                {static_cast<int>(smaller(in.u32(), limits::clipFrames)), {in.i32(), in.i32(), in.i32(), in.i32()}});
            if (hasFlag(flags, ninePatch)) in.skip(16);
            if (hasFlag(flags, hasPivot))
                slice.keys.back().pivot = Vec2{static_cast<float>(in.i32()), static_cast<float>(in.i32())};
        }
        owner_ = Owner::Slice;
    }

    /// User data belongs to the chunk before it. A chunk of tags is followed by one for each tag.
    void userData(Cursor& in) {
        if (owner_ == Owner::Tags && nextTag_ < document_.tags.size())
            document_.tags[nextTag_++].userData = readUserData(in);
        if (owner_ == Owner::Slice) document_.slices.back().userData = readUserData(in);
        if (owner_ == Owner::Cel) {
            if (const UserData data = readUserData(in); !data.empty())
                lastCel_->content.userData = std::make_shared<UserData>(data);
        }
    }

    Load& load_;
    Document& document_;
    bool layersHaveOpacity_;
    bool hasNewPalette_ = false;
    std::vector<std::size_t> openGroups_; ///< The groups that the next layer can be in, from the outermost.
    Owner owner_ = Owner::Nobody;
    Cel* lastCel_ = nullptr;
    std::size_t nextTag_ = 0, topLayers_ = 0;
};

} // namespace kineo::aseprite::detail
