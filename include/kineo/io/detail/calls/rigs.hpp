#pragma once

#include <kineo/io/detail/rigs/dragonbones.hpp>
#include <kineo/io/rigs.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace kineo::io::detail {

template <class Unused>
Result<RigSet> RigFiles<Unused>::load(const std::filesystem::path& path, const LoadOptions& options) {
    const Files files{options};
    const Result<std::string> bytes = files.read(files.locate(path));
    if (!bytes) return bytes.error();
    return parse(*bytes, path, options);
}

template <class Unused>
Result<RigSet> RigFiles<Unused>::parse(std::string_view bytes, const std::filesystem::path& path,
                                       const LoadOptions& options) {
    return DragonBonesReader<Unused>{path, options}.read(bytes);
}

template <class Unused> bool RigFiles<Unused>::holds(const std::filesystem::path& path, const LoadOptions& options) {
    const Files files{options.archive.get()};
    const std::string file = files.locate(path), extension = extensionOf(file);
    if (extension != ".json") return extension == ".dbbin";
    if (lowerCase(file).ends_with("_ske.json")) return true;
    const Result<std::string> bytes = files.read(file);
    if (!bytes || bytes->find("\"armature\"") == std::string::npos) return false; // spares sheets a second parse
    const Result<bool> found = readJson(*bytes, file, [](Json root) { return static_cast<bool>(root["armature"]); });
    return found && *found;
}

} // namespace kineo::io::detail
