#include "editor/documents/timeline/item_edits.hpp"

#include "editor/documents/extra.hpp"
#include "editor/documents/lists.hpp"
#include "editor/documents/timeline/key_edits.hpp"

#include <kineo/timeline/validate.hpp>

namespace kineo::editor {
namespace {

Error noSuchLane() {
    return {"There is no such track."};
}

std::set<LaneId> lanesAmong(const ItemIds& items) {
    std::set<LaneId> lanes;
    for (const ItemId& item : items) lanes.insert(item.lane);
    return lanes;
}

std::vector<TimedItem> itemsMarked(const TimelineDef& timeline, LaneId lane, const ItemIds& chosen) {
    std::vector<TimedItem> items = itemsOf(timeline, lane);
    for (int index = 0; index < count(items); ++index) at(items, index).chosen = chosen.contains({lane, index});
    return items;
}

Time earliestOf(const TimelineDef& timeline, const ItemIds& chosen) {
    std::optional<Time> earliest;
    for (const LaneId lane : lanesAmong(chosen)) {
        for (const TimedItem& item : itemsMarked(timeline, lane, chosen)) {
            if (item.chosen) earliest = std::min<Time>(earliest.value_or(item.start), item.start);
        }
    }
    return earliest.value_or(Time{});
}

std::optional<TimedItem> newItem(const TimelineDef& timeline, LaneId lane, Time time, const std::string& name) {
    const TimelineTrack& track = at(timeline.tracks, lane.track);
    const auto nameOr = [&](const char* usual) { return name.empty() ? usual : name; };
    const Time second{1.0};
    if (const PropertyChannel* channel = channelAt(timeline, lane)) return TimedItem{keyOn(*channel, time), time};
    if (std::holds_alternative<ActivationTrack>(track)) return TimedItem{TimelineRange{}, time, second};
    if (std::holds_alternative<SpineTrack>(track))
        return TimedItem{TimelineSpineClip{.animation = nameOr("animation")}, time, second};
    if (std::holds_alternative<MarkerTrack>(track)) return TimedItem{TimelineMarker{.name = nameOr("marker")}, time};
    if (std::holds_alternative<CustomEventTrack>(track))
        return TimedItem{TimelineCustomEvent{.name = nameOr("event")}, time};
    if (std::holds_alternative<AudioTrack>(track)) return TimedItem{TimelineSound{.clip = nameOr("sound")}, time};
    const auto* frames = std::get_if<AnimFramesTrack>(&track);
    if (frames == nullptr) return std::nullopt;
    const TimelineFrame last = frames->frames.empty() ? TimelineFrame{} : frames->frames.back();
    return TimedItem{TimelineFrame{nameOr(last.texture.c_str())}, time, last.duration};
}

/// The actor's last clip track that starts at that time, which is added if there is none.
LaneId clipLaneAt(TimelineDef& timeline, const std::string& childPath, Time time) {
    for (int index = count(timeline.tracks) - 1; index >= 0; --index) {
        const auto* clip = std::get_if<SpriteAnimTrack>(&at(timeline.tracks, index));
        if (clip && clip->childPath == childPath && clip->startTime == time) return {index};
    }
    timeline.tracks.emplace_back(SpriteAnimTrack{.childPath = childPath, .startTime = time});
    return {count(timeline.tracks) - 1};
}

} // namespace

Result<void> setLength(TimelineDef& timeline, Time duration) {
    if (!validateTimeline(TimelineDef{.duration = duration})) return Error{"A timeline lasts from 0 to 24 hours."};
    timeline.duration = duration;
    return {};
}

Result<void> setWrapMode(TimelineDef& timeline, WrapMode mode) {
    timeline.wrapMode = mode;
    return {};
}

Result<void> addTrack(TimelineDef& timeline, TimelineSelection& selection, const TimelineTrack& track) {
    timeline.tracks.push_back(track);
    selection = {childPathOf(track), LaneId{count(timeline.tracks) - 1}};
    return {};
}

LaneId laneLike(TimelineDef& timeline, const TimelineTrack& track) {
    const std::string path = childPathOf(track);
    if (const auto* keys = std::get_if<PropertyTrack>(&track))
        return laneForProperty(timeline, path, propertyOf(*keys, keys->channels.front()));
    for (int index = 0; index < count(timeline.tracks); ++index) {
        const TimelineTrack& other = at(timeline.tracks, index);
        if (other.index() == track.index() && childPathOf(other) == path && nameOfTrack(other) == nameOfTrack(track))
            return {index};
    }
    timeline.tracks.push_back(track);
    const LaneId lane{count(timeline.tracks) - 1};
    storeItems(timeline, lane, {});
    return lane;
}

Result<void> renameTrack(TimelineDef& timeline, LaneId lane, const std::string& name) {
    if (!has(timeline.tracks, lane.track)) return noSuchLane();
    std::visit(
        [&](auto& track) {
            if constexpr (requires { track.name; }) track.name = name;
        },
        at(timeline.tracks, lane.track));
    return {};
}

Result<void> removeLane(TimelineDef& timeline, TimelineSelection& selection, LaneId lane) {
    if (!has(timeline.tracks, lane.track)) return noSuchLane();
    auto* keys = std::get_if<PropertyTrack>(&at(timeline.tracks, lane.track));
    if (keys) eraseAt(keys->channels, lane.channel);
    if (keys == nullptr || keys->channels.empty()) eraseAt(timeline.tracks, lane.track);
    selection = {selection.actor};
    return {};
}

Result<void> addItem(TimelineDef& timeline, TimelineSelection& selection, LaneId lane, Time time,
                     const std::string& name) {
    if (!has(timeline.tracks, lane.track)) return noSuchLane();
    const std::optional<TimedItem> item = newItem(timeline, lane, time, name);
    if (!item) return Error{"Nothing can be added to this track."};
    std::vector<TimedItem> items = itemsOf(timeline, lane);
    items.emplace_back(*item).chosen = true;
    selection = {childPathOf(at(timeline.tracks, lane.track)), lane, storeItems(timeline, lane, std::move(items))};
    return {};
}

Result<void> addClip(TimelineDef& timeline, TimelineSelection& selection, const std::string& childPath, Time time,
                     const std::string& clip) {
    const LaneId lane = clipLaneAt(timeline, childPath, time);
    std::get<SpriteAnimTrack>(at(timeline.tracks, lane.track)).clip = clip;
    selection = {childPath, std::nullopt, {{lane, 0}}};
    return {};
}

Result<void> changeItems(TimelineDef& timeline, TimelineSelection& selection,
                         const std::function<void(TimedItem&)>& change) {
    ItemIds placed;
    for (const LaneId lane : lanesAmong(selection.items)) {
        std::vector<TimedItem> items = itemsMarked(timeline, lane, selection.items);
        bool moved = false;
        for (TimedItem& item : items) {
            const Time start = item.start;
            if (item.chosen) change(item);
            moved = moved || item.start != start;
        }
        if (moved) {
            placed.merge(storeItems(timeline, lane, std::move(items)));
            continue;
        }
        // Items that stay where they are keep their order, and one key of a jump does not replace the other.
        for (int index = 0; index < count(items); ++index) {
            if (std::exchange(at(items, index).chosen, false)) placed.insert({lane, index});
        }
        storeItems(timeline, lane, std::move(items));
    }
    selection.items = std::move(placed);
    return {};
}

Result<void> moveItems(TimelineDef& timeline, TimelineSelection& selection, Time by) {
    const Time room = std::max<Time>(earliestOf(timeline, selection.items), Time{});
    return changeItems(timeline, selection, [&](TimedItem& item) { item.start += std::max<Time>(by, -room); });
}

Result<void> stretchItems(TimelineDef& timeline, TimelineSelection& selection, Time startBy, Time endBy,
                          Time shortest) {
    return changeItems(timeline, selection, [&](TimedItem& item) {
        if (!item.length) return;
        const Time least = std::min<Time>(shortest, *item.length);
        const Time earliest = -std::max<Time>(item.start, Time{});
        const Time shift = std::holds_alternative<TimelineFrame>(item.data)
                               ? Time{}
                               : std::clamp(startBy, earliest, *item.length - least);
        item.start += shift;
        item.length = std::max<Time>(*item.length - shift + endBy, least);
    });
}

Result<void> removeItems(TimelineDef& timeline, TimelineSelection& selection) {
    const std::set<LaneId> lanes = lanesAmong(selection.items);
    for (auto lane = lanes.rbegin(); lane != lanes.rend(); ++lane) {
        if (!has(timeline.tracks, lane->track)) return noSuchLane();
        if (std::holds_alternative<SpriteAnimTrack>(at(timeline.tracks, lane->track))) {
            eraseAt(timeline.tracks, lane->track);
            continue;
        }
        std::vector<TimedItem> items = itemsMarked(timeline, *lane, selection.items);
        std::erase_if(items, [](const TimedItem& item) { return item.chosen; });
        storeItems(timeline, *lane, std::move(items));
    }
    selection = {selection.actor};
    return {};
}

CopiedItems copyItems(const TimelineDef& timeline, const ItemIds& items, const Path& origin) {
    CopiedItems copied{{}, earliestOf(timeline, items), origin};
    for (const LaneId lane : lanesAmong(items)) {
        std::vector<TimedItem> kept = itemsMarked(timeline, lane, items);
        std::erase_if(kept, [](const TimedItem& item) { return !item.chosen; });
        if (kept.empty()) continue;
        TimelineTrack& track = copied.part.tracks.emplace_back(at(timeline.tracks, lane.track));
        if (auto* keys = std::get_if<PropertyTrack>(&track)) keys->channels = {*channelAt(timeline, lane)};
        storeItems(copied.part, {count(copied.part.tracks) - 1}, std::move(kept));
    }
    return copied;
}

Result<void> pasteItems(TimelineDef& timeline, TimelineSelection& selection, const CopiedItems& copied, Time time) {
    TimelineDef part = copied.part;
    if (part.tracks.empty()) return Error{"Nothing has been copied."};
    const auto isOfFirst = [&](const TimelineTrack& track) {
        return childPathOf(track) == childPathOf(part.tracks[0]);
    };
    if (selection.actor && std::all_of(part.tracks.begin(), part.tracks.end(), isOfFirst)) {
        for (TimelineTrack& track : part.tracks) setChildPath(track, *selection.actor);
    }
    selection = {selection.actor};
    for (int index = 0; index < count(part.tracks); ++index) {
        const TimelineTrack& track = at(part.tracks, index);
        std::vector<TimedItem> copies = itemsOf(part, {index});
        for (TimedItem& copy : copies) {
            copy.start = std::holds_alternative<AnimFramesTrack>(track) ? time : copy.start - copied.start + time;
            copy.chosen = true;
        }
        const bool clip = std::holds_alternative<SpriteAnimTrack>(track);
        const LaneId lane =
            clip ? clipLaneAt(timeline, childPathOf(track), copies[0].start) : laneLike(timeline, track);
        std::vector<TimedItem> items = clip ? std::vector<TimedItem>{} : itemsMarked(timeline, lane, selection.items);
        items.insert(items.end(), copies.begin(), copies.end());
        std::erase_if(selection.items, [&](const ItemId& item) { return item.lane == lane; });
        selection.items.merge(storeItems(timeline, lane, std::move(items)));
    }
    return {};
}

std::string payloadFrom(const std::string& text) {
    if (text.empty()) return {};
    auto json = nlohmann::ordered_json::parse(text, nullptr, false);
    if (json.is_discarded()) json = text;
    return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

std::string payloadText(const std::string& payload) {
    const auto json = nlohmann::ordered_json::parse(payload, nullptr, false);
    return json.is_string() && payloadFrom(json.get<std::string>()) == payload ? json.get<std::string>() : payload;
}

} // namespace kineo::editor
