#pragma once

#include <kineo/timeline/rotation.hpp>

#include <string>
#include <variant>

namespace kineo {

KINEO_DETAIL_API TimelineDef flipY(TimelineDef timeline) {
    for (TimelineTrack& any : timeline.tracks) {
        auto* track = std::get_if<PropertyTrack>(&any);
        if (!track || track->component != "Transform") continue;
        for (PropertyChannel& channel : track->channels) {
            const std::string& name = channel.property;
            const bool turns = name.starts_with("rotation") && name != "rotation.y" && name != "rotation.w";
            if (!turns && name != "position.y") continue;
            for (Keyframe& key : channel.keyframes) {
                for (float* number : {&key.value, &key.inTangent, &key.outTangent}) *number = 0 - *number;
            }
        }
    }
    return timeline;
}

} // namespace kineo
