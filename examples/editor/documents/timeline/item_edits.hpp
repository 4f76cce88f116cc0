// The commands that edit a timeline's lanes and items. Items change places as they are edited, so each command also
// brings a selection up to date.
#pragma once

#include "editor/documents/paths.hpp"
#include "editor/documents/timeline/lanes.hpp"

namespace kineo::editor {

struct TimelineSelection {
    std::optional<std::string> actor{}; ///< Its `childPath`.
    std::optional<LaneId> lane{};       ///< One of that actor's.
    ItemIds items{};                    ///< Of any actors.

    bool operator==(const TimelineSelection&) const = default;
};

/// What lies past the end stays in the file.
Result<void> setLength(TimelineDef& timeline, Time duration);
Result<void> setWrapMode(TimelineDef& timeline, WrapMode mode);

/// Adds a track that is no property track, and selects it.
Result<void> addTrack(TimelineDef& timeline, TimelineSelection& selection, const TimelineTrack& track);

/// The lane of a timeline that is like the only one of `track`, which is added, with no items, if there is none.
LaneId laneLike(TimelineDef& timeline, const TimelineTrack& track);

Result<void> renameTrack(TimelineDef& timeline, LaneId lane, const std::string& name);

/// A property track goes with its last channel.
Result<void> removeLane(TimelineDef& timeline, TimelineSelection& selection, LaneId lane);

/// Adds the kind of item that a lane holds, and selects it. A key gets the value that its channel has at that time.
/// `name` is that of a cue, a texture or a Spine animation; if it is empty, one is made up.
Result<void> addItem(TimelineDef& timeline, TimelineSelection& selection, LaneId lane, Time time,
                     const std::string& name = {});

/// Starts a clip on an actor, in place of any that starts at that very time, and selects it.
Result<void> addClip(TimelineDef& timeline, TimelineSelection& selection, const std::string& childPath, Time time,
                     const std::string& clip);

/// Changes each selected item, whose data must stay of its kind. A key that comes to the time of another replaces it.
Result<void> changeItems(TimelineDef& timeline, TimelineSelection& selection,
                         const std::function<void(TimedItem&)>& change);

/// They keep their distances, and stop when the first is at 0.
Result<void> moveItems(TimelineDef& timeline, TimelineSelection& selection, Time by);

/// Moves the start or the end of each selected item that has a length, and leaves it at least `shortest`.
Result<void> stretchItems(TimelineDef& timeline, TimelineSelection& selection, Time startBy, Time endBy, Time shortest);

Result<void> removeItems(TimelineDef& timeline, TimelineSelection& selection);

struct CopiedItems {
    TimelineDef part{}; ///< A track for each lane, with only the copied items.
    Time start{};       ///< Of the first of them.
    Path origin{};      ///< What the references are relative to.
};

CopiedItems copyItems(const TimelineDef& timeline, const ItemIds& items, const Path& origin);

/// Puts the first copy at `time`, and selects the copies. Those that are all of one actor go to the selected actor, if
/// there is one. Lanes that are missing are made.
Result<void> pasteItems(TimelineDef& timeline, TimelineSelection& selection, const CopiedItems& copied, Time time);

/// The text of a field as an event's payload, and back. What is not JSON is saved as a string.
std::string payloadFrom(const std::string& text);
std::string payloadText(const std::string& payload);

} // namespace kineo::editor
