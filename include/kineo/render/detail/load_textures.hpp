// How every back end's store loads its textures.
#pragma once

#include <kineo/core/detail/text.hpp>
#include <kineo/core/error.hpp>
#include <kineo/render/pixels.hpp>
#include <kineo/scene/texture_source.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kineo::detail {

inline std::string sizeText(const TextureSource& source) {
    return Message{source.width, " x ", source.height, " pixels"};
}

/// Copies rows of RGBA that begin `pitch` bytes apart. With a null `rows` the source is left as it is.
inline void copyPixels(TextureSource& source, const void* rows, int width, int height, int pitch) {
    if (!rows) return;
    source.width = width, source.height = height;
    for (const auto* row = static_cast<const std::uint8_t*>(rows); height-- > 0; row += pitch)
        source.pixels.insert(source.pixels.end(), row, row + std::ptrdiff_t{4} * width);
}

/// The smoothing that a load sets, if any. A file that asks for what it did before leaves the game's own choice alone.
inline std::optional<bool> newSmoothing(const TextureSource& before, const TextureSource& now) {
    return now.smooth == before.smooth ? std::nullopt : now.smooth;
}

/// Gives a source the pixels of its texture's `Plain` form. The `Device` is that of `loadTextures`.
template <class Device> Result<void> fetchPixels(TextureSource& source) {
    if (source.pixels.empty()) {
        if (source.path.empty()) return Error{"it has neither a path nor pixels, so it is empty"};
        const Result<std::string> bytes = typename Device::Files{}.read(source.path); // not all libraries take UTF-8
        if (!bytes) return bytes.error();
        if (!bytes->empty()) Device::decode(source, *bytes);
        if (source.pixels.empty()) return Error{source.path + ": it is broken, or not an image that " + Device::reads};
    }
    const auto length = [](int side) { return static_cast<std::uint64_t>(larger(side, 0)); };
    if (source.pixels.size() != 4 * length(source.width) * length(source.height))
        return Error{Message{source.pixels.size(), " bytes are not ", sizeText(source), " of RGBA"}};
    preparePixels(source.pixels, static_cast<std::size_t>(source.width), source);
    return {};
}

/// Makes an entry of each source with `upload(entry)`, which returns a `Result`, and then calls `adopt(entry)` for all
/// of them, or for none. An entry holds its `source`, and `entries` are those that the store has, by name.
///
/// `Device::Files` reads an image file, `Device::decode(source, bytes)` copies its pixels if it can, and
/// `Device::reads` ends the error if not.
template <class Device, class Entries>
Result<void> loadTextures(const Entries& entries, const std::vector<TextureSource>& sources, auto upload, auto adopt) {
    std::vector<typename Entries::mapped_type> loaded(sources.size());
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const std::string& name = sources[index].name;
        const auto fault = [&](const std::string& what) { return Error{"texture " + quote(name) + ": " + what}; };
        if (name.empty()) return fault("it needs a name");
        const auto known = entries.find(name);
        if (known != entries.end() && known->second.source.name != name)
            return fault("it has the same hash as " + quote(known->second.source.name) + "; rename one of them");
        Result<void> good = fetchPixels<Device>(loaded[index].source = sources[index]);
        if (good) good = upload(loaded[index]);
        if (!good) return fault(good.error().message);
    }
    for (auto& entry : loaded) adopt(entry);
    return {};
}

} // namespace kineo::detail
