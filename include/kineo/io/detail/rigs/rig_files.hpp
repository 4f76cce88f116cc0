#pragma once

#include <kineo/io/clip_set.hpp>
#include <kineo/io/rig_set.hpp>

#include <filesystem>
#include <string_view>

namespace kineo::io::detail {

/// The calls of `rigs.hpp`. They are compiled only for a game that uses them.
template <class> struct RigFiles {
    static Result<RigSet> load(const std::filesystem::path& path, const LoadOptions& options);
    static Result<RigSet> parse(std::string_view bytes, const std::filesystem::path& path, const LoadOptions& options);
    static bool holds(const std::filesystem::path& path, const LoadOptions& options);
};

} // namespace kineo::io::detail
