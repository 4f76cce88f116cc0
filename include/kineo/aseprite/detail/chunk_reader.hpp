// Reads the chunks of an .aseprite file: layers, cels, tilesets, palettes, tags and slices.
#pragma once

#include <kineo/aseprite/detail/cursor.hpp>
#include <kineo/aseprite/detail/document.hpp>
#include <kineo/aseprite/detail/user_data.hpp>
#include <kineo/core/error.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail::ase {

constexpr bool hasFlag(std::int64_t flags, std::int64_t flag) {
    return (flags & flag) != 0;
}

inline Result<void> checkSides(const char* what, int width, int height) {
    if (width <= io::limits::imageSide && height <= io::limits::imageSide) return {};
    return Error{std::string{what} + " is " + std::to_string(width) + " x " + std::to_string(height) +
                 ", past the limit of 16,384 px a side"};
}

inline Error tooManyPixels() {
    return {"it holds more than the limit of 1 GiB of decoded pixels"};
}

/// Adds chunks to the last frame of a document. A chunk that is cut short leaves its cursor `ranOut`.
class ChunkReader {
public:
    ChunkReader(Document& document, bool layersHaveOpacity)
        : document_{document}, layersHaveOpacity_{layersHaveOpacity} {}

    Result<void> read(int type, Cursor& in) {
        if (Result<void> added = readByType(type, in); !added) return added;
        const char* tooMany = document_.layers.size() > io::limits::parts   ? "layers"
                              : document_.tags.size() > io::limits::parts   ? "tags"
                              : document_.slices.size() > io::limits::parts ? "slices"
                                                                            : nullptr;
        if (tooMany == nullptr) return {};
        return Error{"it holds " + io::detail::moreThan(io::limits::parts, tooMany)};
    }

private:
    /// Chunks of other types are skipped.
    Result<void> readByType(int type, Cursor& in) {
        switch (type) {
        case 0x0004: return oldPalette(in, false);
        case 0x0011: return oldPalette(in, true);
        case 0x2004: return layer(in);
        case 0x2005: return cel(in);
        case 0x2018: return tags(in);
        case 0x2019: return palette(in);
        case 0x2020: return userData(in);
        case 0x2022: return slice(in);
        case 0x2023: return tileset(in);
        default: return {};
        }
    }

    /// Whose user data may come next.
    enum class Owner { Nobody, Cel, Tags, Slice };

    Result<void> layer(Cursor& in) {
        constexpr int visible = 1, background = 8, reference = 64;
        Layer layer;
        const int flags = in.u16(), kind = in.u16();
        const auto depth = static_cast<std::size_t>(in.u16());
        in.skip(4);
        const int blend = in.u16(), opacity = in.u8();
        in.skip(3);
        layer.name = in.text();
        layer.kind = static_cast<LayerKind>(kind);
        if (layer.kind == LayerKind::Tilemap) layer.tileset = in.u32();

        const auto fault = [&](const std::string& cause) {
            return Error{"layer " + io::detail::shown(layer.name) + cause};
        };
        if (layer.kind > LayerKind::Tilemap) return fault(" is of the unknown type " + std::to_string(kind));
        if (depth > openGroups_.size()) return fault(" is at depth " + std::to_string(depth) + ", under no group");
        if (depth >= io::limits::jsonDepth) return fault(" is nested past the limit of 256 levels");
        openGroups_.resize(depth);
        if (depth > 0) layer.parent = openGroups_.back();
        layer.placeInGroup = layer.parent ? document_.layers[*layer.parent].children++ : topLayers_++;
        layer.shown = hasFlag(flags, visible) && !hasFlag(flags, reference) &&
                      (!layer.parent || document_.layers[*layer.parent].shown);
        layer.background = hasFlag(flags, background);
        if (!layer.background && (layer.kind != LayerKind::Group || document_.groupsBlend)) {
            layer.blend = static_cast<BlendMode>(blend);
            if (layer.blend > BlendMode::Divide) return fault(" has the unknown blend mode " + std::to_string(blend));
            if (document_.mode == ColorMode::Grey && mixesChannels(layer.blend)) layer.blend = BlendMode::Normal;
            if (layersHaveOpacity_) layer.opacity = opacity;
        }
        if (layer.kind == LayerKind::Group) openGroups_.push_back(document_.layers.size());
        document_.layers.push_back(layer);
        owner_ = Owner::Nobody;
        return {};
    }

    Result<void> cel(Cursor& in) {
        constexpr int raw = 0, linked = 1, tilemap = 3;
        Cel cel;
        cel.layer = static_cast<std::size_t>(in.u16());
        cel.x = in.i16();
        cel.y = in.i16();
        cel.opacity = in.u8();
        const int kind = in.u16();
        cel.zIndex = in.i16();
        in.skip(5);

        if (cel.layer >= document_.layers.size())
            return Error{"a cel is on layer " + std::to_string(cel.layer) + ", which does not exist"};
        const LayerKind expected = kind == tilemap ? LayerKind::Tilemap : LayerKind::Image;
        if (kind > tilemap) return Error{"a cel is of the unknown type " + std::to_string(kind)};
        if (kind != linked && document_.layers[cel.layer].kind != expected)
            return Error{"a cel is not of the type of its layer " +
                         io::detail::shown(document_.layers[cel.layer].name)};

        Result<void> content = kind == linked    ? link(in, cel)
                               : kind == tilemap ? tiles(in, cel)
                                                 : pixels(in, cel, kind != raw);
        if (!content) return content;
        lastCel_ = &(document_.frames.back().cels[cel.layer] = cel);
        owner_ = Owner::Cel;
        return {};
    }

    /// A link keeps its own place, opacity and z-index.
    Result<void> link(Cursor& in, Cel& cel) const {
        const auto frame = static_cast<std::size_t>(in.u16());
        const std::string subject = "a cel is linked to frame " + std::to_string(frame);
        if (frame + 1 >= document_.frames.size()) return Error{subject + ", which is not an earlier one"};
        const auto source = document_.frames[frame].cels.find(cel.layer);
        if (source == document_.frames[frame].cels.end()) return Error{subject + ", where its layer has no cel"};
        cel.content = source->second.content;
        return {};
    }

    Result<void> pixels(Cursor& in, Cel& cel, bool deflated) const {
        CelContent& content = cel.content;
        content.columns = in.u16();
        content.rows = in.u16();
        if (Result<void> fit = checkSides("a cel", content.columns, content.rows); !fit) return fit;
        const std::uint64_t size = bytesOf(content.columns, content.rows, 1);
        return take(in, deflated ? in.left() : static_cast<std::size_t>(size), size, deflated, content.data);
    }

    Result<void> tiles(Cursor& in, Cel& cel) const {
        CelContent& content = cel.content;
        content.columns = in.u16();
        content.rows = in.u16();
        const int bits = in.u16();
        content.masks = {in.u32(), in.u32(), in.u32(), in.u32()};
        in.skip(10);
        if (bits != 32) return Error{"a tilemap has " + std::to_string(bits) + " bits a tile, and not 32"};
        if (content.masks.id == 0) return Error{"a tilemap has no bits for the numbers of its tiles"};
        const auto tileset = document_.tilesets.find(document_.layers[cel.layer].tileset);
        if (tileset == document_.tilesets.end()) return Error{"a tilemap's tileset does not exist"};
        if (!tileset->second.data && document_.layers[cel.layer].shown)
            return Error{"a tilemap's tileset is kept in another file; embed it"};
        return take(in, in.left(), std::uint64_t{4} * placeIn(content.columns, 0, content.rows), true, content.data);
    }

    Result<void> tileset(Cursor& in) {
        constexpr int external = 1, embedded = 2, firstIsBlank = 4;
        const std::uint32_t id = in.u32(), flags = in.u32();
        Tileset tileset;
        tileset.count = in.u32();
        tileset.tileWidth = in.u16();
        tileset.tileHeight = in.u16();
        tileset.firstIsBlank = hasFlag(flags, firstIsBlank);
        in.skip(16);
        in.text();
        if (hasFlag(flags, external)) in.skip(8);
        if (tileset.tileWidth == 0 || tileset.tileHeight == 0) return Error{"a tileset's tiles have no size"};
        if (Result<void> fit = checkSides("a tile", tileset.tileWidth, tileset.tileHeight); !fit) return fit;
        if (hasFlag(flags, embedded)) {
            const std::uint64_t size = bytesOf(tileset.tileWidth, tileset.tileHeight, tileset.count);
            if (Result<void> taken = take(in, in.u32(), size, true, tileset.data.emplace()); !taken) return taken;
        }
        if (!document_.tilesets.emplace(id, tileset).second)
            return Error{"two tilesets have the id " + std::to_string(id)};
        owner_ = Owner::Nobody;
        return {};
    }

    std::uint64_t bytesOf(int width, int height, std::uint64_t count) const {
        return count * placeIn(width, 0, height) * static_cast<std::uint64_t>(document_.mode);
    }

    /// Notes where `size` bytes are packed into the next `length`.
    static Result<void> take(Cursor& in, std::size_t length, std::uint64_t size, bool deflated, Packed& packed) {
        constexpr std::uint64_t bestDeflateRatio = 1032;
        if (size > io::limits::pixelBytes) return tooManyPixels();
        packed.offset = in.offset();
        packed.bytes = in.bytes(length);
        packed.size = static_cast<std::size_t>(size);
        packed.deflated = deflated;
        if (size <= length * bestDeflateRatio) return {};
        return Error{std::to_string(length) + " compressed bytes cannot hold the " + std::to_string(size) + " stated"};
    }

    void setColor(std::uint32_t index, Rgba color) {
        if (index < Palette{}.size())
            document_.frames.back().paletteChanges.push_back({static_cast<std::uint8_t>(index), color});
    }

    Result<void> palette(Cursor& in) {
        constexpr int named = 1;
        in.skip(4);
        const std::uint32_t first = in.u32(), last = in.u32();
        in.skip(8);
        for (std::uint64_t index = first; index <= last && !in.ranOut(); ++index) {
            const int flags = in.u16();
            setColor(static_cast<std::uint32_t>(index), {in.u8(), in.u8(), in.u8(), in.u8()});
            if (hasFlag(flags, named)) in.text();
        }
        hasNewPalette_ = true;
        return {};
    }

    Result<void> oldPalette(Cursor& in, bool sixBits) {
        if (hasNewPalette_) return {};
        const auto part = [&] {
            const int value = in.u8();
            return static_cast<std::uint8_t>(sixBits ? value << 2 | value >> 4 : value);
        };
        std::uint32_t index = 0;
        for (int packets = in.u16(); packets > 0 && !in.ranOut(); --packets) {
            index += in.u8();
            const int stated = in.u8();
            for (int left = stated == 0 ? 256 : stated; left > 0; --left)
                setColor(index++, {part(), part(), part(), 255});
        }
        return {};
    }

    Result<void> tags(Cursor& in) {
        using io::detail::TagDirection;
        nextTag_ = document_.tags.size();
        int count = in.u16();
        for (in.skip(8); count > 0 && !in.ranOut(); --count) {
            io::detail::Tag& tag = document_.tags.emplace_back();
            tag.from = in.u16();
            tag.to = in.u16();
            tag.direction = static_cast<TagDirection>(in.u8());
            if (tag.direction > TagDirection::PingPongReverse)
                tag.direction = TagDirection::Forward; // as Aseprite does
            tag.repeat = in.u16();
            in.skip(10);
            tag.name = in.text();
        }
        owner_ = Owner::Tags;
        return {};
    }

    Result<void> slice(Cursor& in) {
        constexpr int ninePatch = 1, hasPivot = 2;
        io::detail::Slice& slice = document_.slices.emplace_back();
        std::uint32_t count = in.u32();
        const std::uint32_t flags = in.u32();
        in.skip(4);
        for (slice.name = in.text(); count > 0 && !in.ranOut(); --count) {
            io::detail::SliceKey& key = slice.keys.emplace_back();
            key.frame = static_cast<int>(std::min<std::uint32_t>(in.u32(), io::limits::clipFrames));
            key.bounds = {in.i32(), in.i32(), in.i32(), in.i32()};
            if (hasFlag(flags, ninePatch)) in.skip(16);
            if (hasFlag(flags, hasPivot)) key.pivot = Vec2{static_cast<float>(in.i32()), static_cast<float>(in.i32())};
        }
        owner_ = Owner::Slice;
        return {};
    }

    /// User data belongs to the chunk before it. A chunk of tags is followed by one for each tag.
    Result<void> userData(Cursor& in) {
        if (owner_ == Owner::Nobody || (owner_ == Owner::Tags && nextTag_ == document_.tags.size())) return {};
        Result<io::detail::UserData> data = readUserData(in);
        if (!data) return data.error();
        if (owner_ == Owner::Tags)
            document_.tags[nextTag_++].userData = *std::move(data);
        else if (owner_ == Owner::Slice)
            document_.slices.back().userData = *std::move(data);
        else if (!data->empty())
            lastCel_->content.userData = std::make_shared<io::detail::UserData>(*std::move(data));
        return {};
    }

    Document& document_;
    bool layersHaveOpacity_;
    bool hasNewPalette_ = false;
    std::vector<std::size_t> openGroups_; ///< The groups that the next layer can be in, from the outermost.
    Owner owner_ = Owner::Nobody;
    Cel* lastCel_ = nullptr;
    std::size_t nextTag_ = 0, topLayers_ = 0;
};

} // namespace kineo::detail::ase
