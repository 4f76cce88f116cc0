// A timeline as the dope sheet shows it: lanes of items. A key, a clip, a frame, a range and a cue are all items, so
// that one set of commands edits every kind of track.
#pragma once

#include "editor/documents/timeline/cast.hpp"

#include <compare>
#include <set>

namespace kineo::editor {

/// A list of items in the file: a track or, in a property track, one of its channels.
struct LaneId {
    int track = 0, channel = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that orderings compare with
    auto operator<=>(const LaneId&) const = default;
};

struct ItemId {
    LaneId lane{};
    int index = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): the same
    auto operator<=>(const ItemId&) const = default;
};

using ItemIds = std::set<ItemId>;

/// A clip track is one item.
using ItemData = std::variant<Keyframe, SpriteAnimTrack, TimelineFrame, TimelineRange, TimelineSpineClip,
                              TimelineMarker, TimelineCustomEvent, TimelineSound>;

/// An item apart from its track. `start` and `length` take the place of the times in its data.
struct TimedItem {
    ItemData data{};
    Time start{};
    std::optional<Time> length{}; ///< Of a frame, a range or a Spine clip.
    bool chosen = false;          ///< Marks it for `storeItems`.
};

/// Empty if there is no such lane.
std::vector<TimedItem> itemsOf(const TimelineDef& timeline, LaneId lane);
std::optional<TimedItem> itemAt(const TimelineDef& timeline, ItemId item);

/// Makes these the items of a lane, and returns where the chosen ones are then. Keys are sorted, and a chosen one
/// replaces any other at its time. Frames are laid end to end in the order of their starts, the chosen ones together.
ItemIds storeItems(TimelineDef& timeline, LaneId lane, std::vector<TimedItem> items);

/// Null if the lane is no channel.
const PropertyChannel* channelAt(const TimelineDef& timeline, LaneId lane);

/// Its name in the property table, such as "Transform.position.x".
std::string propertyOf(const PropertyTrack& track, const PropertyChannel& channel);

/// A row of the dope sheet.
struct SheetRow {
    struct Entry {
        ItemId id{};
        Time start{};
        std::optional<Time> end{}; ///< A clip ends where the next begins, or else with the timeline.
        std::string label{};
    };

    std::string childPath{};
    std::optional<LaneId> lane{}; ///< None for an actor's own row, which holds all its clips.
    std::string label{};
    std::vector<Entry> entries{};
};

/// Each actor's own row, and then those of its lanes.
std::vector<SheetRow> rowsOf(const TimelineDef& timeline, const Cast& cast);

/// Such as "hero", or "Camera" for the timeline's own entity.
std::string labelOf(const Actor& actor);

/// That of an unknown track is its type.
std::string nameOfTrack(const TimelineTrack& any);

/// Whether its items have names that only the user can give, as cues do.
bool itemsHaveNames(const TimelineTrack& track);

/// Such as "Markers".
std::string kindOf(const TimelineTrack& track);

} // namespace kineo::editor
