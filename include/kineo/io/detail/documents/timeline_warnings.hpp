// What a timeline's file holds that loads, and yet does nothing.
#pragma once

#include <kineo/io/detail/files/text.hpp>
#include <kineo/timeline/timeline.hpp>

#include <string>
#include <variant>
#include <vector>

namespace kineo::io::detail {

inline void warnOfUnknownParts(const TimelineDef& timeline, const std::string& file,
                               std::vector<std::string>& warnings) {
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
}

} // namespace kineo::io::detail
