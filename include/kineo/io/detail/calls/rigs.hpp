#pragma once

#include <kineo/io/rigs.hpp>
#include <kineo/io/detail/rigs/dragonbones.hpp>

namespace kineo::io {

KINEO_DETAIL_API Result<RigSet> loadRigs(const std::filesystem::path& path, const LoadOptions& options) {
    const detail::Files files{options};
    const Result<std::string> bytes = files.read(files.locate(path));
    if (!bytes) return bytes.error();
    return parseRigs(*bytes, path, options);
}

KINEO_DETAIL_API Result<RigSet> parseRigs(std::string_view bytes, const std::filesystem::path& path, const LoadOptions& options) {
    return detail::DragonBonesReader{path, options}.read(bytes);
}

KINEO_DETAIL_API bool holdsRigs(const std::filesystem::path& path, const LoadOptions& options) {
    const detail::Files files{options.archive.get()};
    const std::string file = files.locate(path), extension = detail::extensionOf(file);
    if (extension != ".json") return extension == ".dbbin";
    if (detail::lowerCase(file).ends_with("_ske.json")) return true;
    const Result<std::string> bytes = files.read(file);
    if (!bytes || bytes->find("\"armature\"") == std::string::npos) return false; // spares sheets a second parse
    const Result<bool> found =
        detail::readJson(*bytes, file, [](detail::Json root) { return static_cast<bool>(root["armature"]); });
    return found && *found;
}

} // namespace kineo::io
