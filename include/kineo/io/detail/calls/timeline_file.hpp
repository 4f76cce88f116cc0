#pragma once

#include <kineo/io/timeline_file.hpp>
#include <kineo/io/detail/documents/timeline_json.hpp>

namespace kineo::io {

KINEO_DETAIL_API Result<TimelineDef> parseTimeline(std::string_view bytes, const std::filesystem::path& path) {
    return detail::readJson(bytes, detail::pathText(path), detail::readTimeline, detail::timelineCountLimits);
}

KINEO_DETAIL_API Result<TimelineDef> loadTimeline(const std::filesystem::path& path) {
    return detail::loadDocument(path, parseTimeline);
}

KINEO_DETAIL_API Result<std::string> serializeTimeline(const TimelineDef& timeline) {
    return detail::writeTimeline(timeline, "<memory>");
}

KINEO_DETAIL_API Result<void> saveTimeline(const std::filesystem::path& path, const TimelineDef& timeline) {
    const Result<std::string> text = detail::writeTimeline(timeline, detail::pathText(path));
    return text ? detail::saveFile(path, *text) : text.error();
}

} // namespace kineo::io
