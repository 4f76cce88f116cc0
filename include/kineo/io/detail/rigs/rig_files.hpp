#pragma once

#include <kineo/io/clip_set.hpp>
#include <kineo/io/rig_set.hpp>

#include <filesystem>
#include <optional>
#include <string_view>

namespace kineo::io::detail {

/// The calls of `rigs.hpp`. They are compiled only for a game that uses them.
template <class> struct RigFiles {
    /// With `bytes`, the file is not opened.
    static Result<RigSet> read(const std::filesystem::path& path, const LoadOptions& options,
                               std::optional<std::string_view> bytes = {});
    static bool holds(const std::filesystem::path& path, const LoadOptions& options);
};

} // namespace kineo::io::detail
