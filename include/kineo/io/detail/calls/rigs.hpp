#pragma once

#include <kineo/io/detail/rigs/dragonbones.hpp>
#include <kineo/io/rigs.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace kineo::io::detail {

template <class Unused>
Result<RigSet> RigFiles<Unused>::read(const fs::path& path, const LoadOptions& options,
                                      std::optional<std::string_view> bytes) {
    DragonBonesReader<Unused> reader{path, options};
    return reader.read(bytes ? *bytes : reader.load.read(reader.load.file));
}

template <class Unused> bool RigFiles<Unused>::holds(const fs::path& path, const LoadOptions& options) {
    const LoadOptions untracked{.archive = options.archive};
    Load load{path, untracked};
    if (extensionOf(load.file) != ".json") return extensionOf(load.file) == ".dbbin";
    if (lowerCase(load.file).ends_with("_ske.json")) return true;
    const std::string bytes = load.read(load.file);
    if (bytes.find("\"armature\"") == bytes.npos) return false; // spares sheets a second parse
    JsonDocument document{bytes, load};
    return bool{Json{document}["armature"]};
}

} // namespace kineo::io::detail
