#include "editor/documents/timeline/lanes.hpp"

#include "editor/documents/lists.hpp"

namespace kineo::editor {
namespace {

/// Shows `visit` the vector that holds a lane's items. A clip track and an unknown track have none.
template <class AnyTimeline, class Visit> void visitItemList(AnyTimeline& timeline, LaneId lane, const Visit& visit) {
    if (!has(timeline.tracks, lane.track)) return;
    auto* any = &at(timeline.tracks, lane.track);
    if (auto* track = std::get_if<PropertyTrack>(any); track && has(track->channels, lane.channel))
        visit(at(track->channels, lane.channel).keyframes);
    if (auto* track = std::get_if<AnimFramesTrack>(any)) visit(track->frames);
    if (auto* track = std::get_if<ActivationTrack>(any)) visit(track->ranges);
    if (auto* track = std::get_if<SpineTrack>(any)) visit(track->clips);
    if (auto* track = std::get_if<MarkerTrack>(any)) visit(track->markers);
    if (auto* track = std::get_if<CustomEventTrack>(any)) visit(track->events);
    if (auto* track = std::get_if<AudioTrack>(any)) visit(track->events);
}

/// `endOfLast` is where a frame starts.
template <class Data> TimedItem withTimes(const Data& data, Time endOfLast) {
    if constexpr (std::is_same_v<Data, TimelineFrame>)
        return {data, endOfLast, data.duration};
    else if constexpr (std::is_same_v<Data, TimelineRange>)
        return {data, data.start, data.end - data.start};
    else if constexpr (std::is_same_v<Data, TimelineSpineClip>)
        return {data, data.start, data.duration};
    else
        return {data, data.time};
}

template <class Data> Data dataWithTimes(const TimedItem& item) {
    Data data = std::get<Data>(item.data);
    if constexpr (requires { data.time; }) data.time = item.start;
    if constexpr (requires { data.start; }) data.start = item.start;
    if constexpr (requires { data.startTime; }) data.startTime = item.start;
    if constexpr (requires { data.duration; }) data.duration = item.length.value_or(data.duration);
    if constexpr (requires { data.end; }) data.end = item.start + item.length.value_or(Time{});
    return data;
}

void sortKeys(std::vector<TimedItem>& keys) {
    std::set<Time> taken;
    for (const TimedItem& key : keys) {
        if (key.chosen) taken.insert(key.start);
    }
    std::erase_if(keys, [&](const TimedItem& key) { return !key.chosen && taken.contains(key.start); });
    std::stable_sort(keys.begin(), keys.end(),
                     [](const TimedItem& a, const TimedItem& b) { return a.start < b.start; });
}

void sortFrames(std::vector<TimedItem>& frames) {
    const auto others =
        std::stable_partition(frames.begin(), frames.end(), [](const auto& each) { return each.chosen; });
    const Time start = frames.front().start;
    std::rotate(frames.begin(), others,
                std::find_if(others, frames.end(), [&](const TimedItem& each) { return each.start >= start; }));
}

std::string captionOfItem(const ItemData& data) {
    if (const auto* clip = std::get_if<SpriteAnimTrack>(&data)) return clip->clip;
    if (const auto* frame = std::get_if<TimelineFrame>(&data)) return frame->texture;
    if (const auto* clip = std::get_if<TimelineSpineClip>(&data)) return clip->animation;
    if (const auto* marker = std::get_if<TimelineMarker>(&data)) return marker->name;
    if (const auto* event = std::get_if<TimelineCustomEvent>(&data)) return event->name;
    if (const auto* sound = std::get_if<TimelineSound>(&data)) return sound->clip;
    return {};
}

void addEntries(SheetRow& row, const TimelineDef& timeline, LaneId lane) {
    int index = 0;
    for (const TimedItem& item : itemsOf(timeline, lane)) {
        const std::optional<Time> end = item.length ? std::optional{item.start + *item.length} : std::nullopt;
        row.entries.push_back({{lane, index++}, item.start, end, captionOfItem(item.data)});
    }
}

void endClips(std::vector<SheetRow::Entry>& clips, Time duration) {
    std::stable_sort(clips.begin(), clips.end(), [](const auto& a, const auto& b) { return a.start < b.start; });
    for (int index = 0; index < count(clips); ++index) {
        SheetRow::Entry& clip = at(clips, index);
        clip.end = has(clips, index + 1) ? at(clips, index + 1).start : std::max<Time>(duration, clip.start);
    }
}

std::string labelOfLane(const TimelineDef& timeline, LaneId lane) {
    const TimelineTrack& any = at(timeline.tracks, lane.track);
    if (const PropertyChannel* channel = channelAt(timeline, lane)) {
        const PropertyTrack& track = std::get<PropertyTrack>(any);
        const bool plain = track.component == "Transform" || track.component == "Sprite" || track.component == "Camera";
        return plain ? channel->property : propertyOf(track, *channel);
    }
    if (std::holds_alternative<UnknownTrack>(any)) return nameOfTrack(any) + " (unknown)";
    return nameOfTrack(any).empty() ? kindOf(any) : nameOfTrack(any);
}

} // namespace

std::vector<TimedItem> itemsOf(const TimelineDef& timeline, LaneId lane) {
    if (!has(timeline.tracks, lane.track)) return {};
    if (const auto* clip = std::get_if<SpriteAnimTrack>(&at(timeline.tracks, lane.track)))
        return {{*clip, clip->startTime}};
    std::vector<TimedItem> items;
    visitItemList(timeline, lane, [&](const auto& list) {
        Time end;
        for (const auto& data : list) {
            items.push_back(withTimes(data, end));
            end += items.back().length.value_or(Time{});
        }
    });
    return items;
}

std::optional<TimedItem> itemAt(const TimelineDef& timeline, ItemId item) {
    const std::vector<TimedItem> items = itemsOf(timeline, item.lane);
    return has(items, item.index) ? std::optional{at(items, item.index)} : std::nullopt;
}

ItemIds storeItems(TimelineDef& timeline, LaneId lane, std::vector<TimedItem> items) {
    if (!items.empty()) {
        if (std::holds_alternative<Keyframe>(items.front().data)) sortKeys(items);
        if (std::holds_alternative<TimelineFrame>(items.front().data)) sortFrames(items);
        if (std::holds_alternative<SpriteAnimTrack>(items.front().data))
            at(timeline.tracks, lane.track) = dataWithTimes<SpriteAnimTrack>(items.front());
    }
    visitItemList(timeline, lane, [&]<class Data>(std::vector<Data>& list) {
        list.clear();
        for (const TimedItem& item : items) list.push_back(dataWithTimes<Data>(item));
    });
    ItemIds chosen;
    for (int index = 0; index < count(items); ++index) {
        if (at(items, index).chosen) chosen.insert({lane, index});
    }
    return chosen;
}

const PropertyChannel* channelAt(const TimelineDef& timeline, LaneId lane) {
    if (!has(timeline.tracks, lane.track)) return nullptr;
    const auto* track = std::get_if<PropertyTrack>(&at(timeline.tracks, lane.track));
    return track && has(track->channels, lane.channel) ? &at(track->channels, lane.channel) : nullptr;
}

std::string propertyOf(const PropertyTrack& track, const PropertyChannel& channel) {
    return track.component.empty() ? channel.property : track.component + '.' + channel.property;
}

std::vector<SheetRow> rowsOf(const TimelineDef& timeline, const Cast& cast) {
    std::vector<SheetRow> rows;
    for (const Actor& actor : cast.actors) {
        const std::size_t own = rows.size();
        rows.push_back({actor.childPath, std::nullopt, labelOf(actor)});
        for (int track = 0; track < count(timeline.tracks); ++track) {
            const TimelineTrack& any = at(timeline.tracks, track);
            if (childPathOf(any) != actor.childPath) continue;
            if (std::holds_alternative<SpriteAnimTrack>(any)) {
                addEntries(rows[own], timeline, {track});
                continue;
            }
            for (LaneId lane{track}; lane.channel == 0 || channelAt(timeline, lane); ++lane.channel) {
                rows.push_back({actor.childPath, lane, labelOfLane(timeline, lane)});
                addEntries(rows.back(), timeline, lane);
            }
        }
        endClips(rows[own].entries, timeline.duration);
    }
    return rows;
}

std::string labelOf(const Actor& actor) {
    return !actor.childPath.empty() ? actor.childPath : actor.camera ? "Camera" : "Own entity";
}

std::string nameOfTrack(const TimelineTrack& any) {
    return std::visit(
        [](const auto& track) -> std::string {
            if constexpr (requires { track.name; })
                return track.name;
            else
                return track.type;
        },
        any);
}

bool itemsHaveNames(const TimelineTrack& track) {
    return std::holds_alternative<MarkerTrack>(track) || std::holds_alternative<CustomEventTrack>(track) ||
           std::holds_alternative<AudioTrack>(track) || std::holds_alternative<SpineTrack>(track);
}

std::string kindOf(const TimelineTrack& track) {
    constexpr const char* kinds[] = {"Property", "Clip",   "Frames", "Active", "Spine",
                                     "Markers",  "Events", "Audio",  "Unknown"};
    static_assert(std::size(kinds) == std::variant_size_v<TimelineTrack>);
    return kinds[track.index()];
}

} // namespace kineo::editor
