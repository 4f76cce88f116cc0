// `.estimeline` files. Versions 1.0 and 1.1 are migrated as they are read; 1.2 is written.
#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/error.hpp>
#include <kineo/timeline/validate.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io {

/// Reads a timeline that passes `validateTimeline`. `path` only names it in errors. Clips and textures keep the names
/// that the file gives them.
KINEO_DETAIL_API Result<TimelineDef> parseTimeline(std::string_view bytes,
                                                   const std::filesystem::path& path = "<memory>");

/// The same, from a file.
KINEO_DETAIL_API Result<TimelineDef> loadTimeline(const std::filesystem::path& path);

/// Fails for a timeline that could not be read back.
KINEO_DETAIL_API Result<std::string> serializeTimeline(const TimelineDef& timeline);

/// A failure leaves the file as it was.
KINEO_DETAIL_API Result<void> saveTimeline(const std::filesystem::path& path, const TimelineDef& timeline);

/// One for each track or easing that was read and kept, but that this Kineo cannot play. Each starts with `file`.
KINEO_DETAIL_API std::vector<std::string> timelineWarnings(const TimelineDef& timeline, const std::string& file);

} // namespace kineo::io

#ifndef KINEO_COMPILED
#include <kineo/io/detail/documents/timeline_json.hpp>
#endif
