// The .esanim document: one clip, with its refs as written. `loadClips` gives it ready to play.
#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/error.hpp>
#include <kineo/sprite/sheet.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace kineo::io {

/// Reads the document, which need not be playable yet: `parseAnimClipData` checks that. `path` is only for messages.
KINEO_DETAIL_API Result<AnimClipAssetData> parseAnimClipAsset(std::string_view bytes,
                                                              const std::filesystem::path& path = "<memory>");

/// The same, from a file.
KINEO_DETAIL_API Result<AnimClipAssetData> loadAnimClipAsset(const std::filesystem::path& path);

/// UTF-8 JSON. Fails on what could not be read again, such as a NaN.
KINEO_DETAIL_API Result<std::string> serializeAnimClip(const AnimClipAssetData& data);

/// Atomic: a failure leaves the old file. A frame that has boxes or points on a whole image, and no `sourceSize`, is
/// saved with the size of that image, so that they stay in place when the file is loaded without the art.
KINEO_DETAIL_API Result<void> saveAnimClipAsset(const std::filesystem::path& path, const AnimClipAssetData& data);

} // namespace kineo::io

#ifndef KINEO_COMPILED
#include <kineo/io/detail/documents/clip_document.hpp>
#endif
