#pragma once

#include <kineo/io/clip_file.hpp>
#include <kineo/io/detail/documents/clip_document.hpp>
#include <kineo/io/detail/documents/clip_json.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace kineo::io {

KINEO_DETAIL_API Result<AnimClipAssetData> parseAnimClipAsset(std::string_view bytes,
                                                              const std::filesystem::path& path) {
    return detail::readJson(bytes, detail::pathText(path), detail::readClipDocument, detail::clipCountLimits);
}

KINEO_DETAIL_API Result<AnimClipAssetData> loadAnimClipAsset(const std::filesystem::path& path) {
    return detail::loadDocument(path, parseAnimClipAsset);
}

KINEO_DETAIL_API Result<std::string> serializeAnimClip(const AnimClipAssetData& data) {
    detail::JsonWriter out;
    detail::writeClipDocument(out, data);
    return out.finish("clip", detail::readClipDocument, detail::clipCountLimits);
}

KINEO_DETAIL_API Result<void> saveAnimClipAsset(const std::filesystem::path& path, const AnimClipAssetData& data) {
    return detail::saveDocument(path, serializeAnimClip(detail::withImageSizes(data, detail::Files{}.locate(path))));
}

} // namespace kineo::io
