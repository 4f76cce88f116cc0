#pragma once

#include <kineo/io/detail/documents/timeline_json.hpp>
#include <kineo/io/timeline_file.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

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

KINEO_DETAIL_API std::vector<std::string> timelineWarnings(const TimelineDef& timeline, const std::string& file) {
    using detail::remark, detail::shown;
    std::vector<std::string> warnings;
    for (const TimelineTrack& any : timeline.tracks) {
        if (const auto* unknown = std::get_if<UnknownTrack>(&any))
            warnings.push_back(remark(file, "a track of the unknown type " + shown(unknown->type) + " does nothing"));
        const auto* track = std::get_if<PropertyTrack>(&any);
        if (track == nullptr) continue;
        for (const PropertyChannel& channel : track->channels) {
            for (const Keyframe& key : channel.keyframes) {
                if (key.extra.find(R"("easing":)") == std::string::npos) continue;
                warnings.push_back(
                    remark(file, "channel " + shown(channel.property) +
                                     " has an easing that is neither the name of a curve nor a valid bézier, in " +
                                     key.extra));
                break;
            }
        }
    }
    return warnings;
}

} // namespace kineo::io
