// What the panels of the timeline editor share.
#pragma once

#include "editor/documents/timeline/key_edits.hpp"
#include "editor/documents/timeline/stage_player.hpp"
#include "editor/ui/clip_shelf.hpp"

namespace kineo::editor {

/// The panels read its data, and edit the document through its commands, which take effect once the frame is drawn.
class Sequencer {
public:
    using Change = std::function<Result<void>(TimelineDef&, TimelineSelection&)>;

    Sequencer(Desk& owner, TimelineDocument& edited) : desk{owner}, document{edited} {}

    Desk& desk;
    TimelineDocument& document;
    Cast cast; ///< With the art that was found for actors that have none.
    std::vector<SheetRow> rows;
    ArtFiles art;
    StagePlayer player;
    std::vector<std::string> notes; ///< What will not play as it stands.
    TimelineSelection selection;
    bool autoKey = true, snapping = true, repeating = false;
    float speed = 1;
    bool naming = false; ///< The name of what is selected is to get the keyboard.

    const TimelineDef& data() const { return document.data(); }

    /// Null if none is selected.
    const Actor* selectedActor() const { return selection.actor ? cast.find(*selection.actor) : nullptr; }

    /// Follows the document and the files of its art. Call it before the panels are drawn.
    void catchUp();

    /// Queues a change. While a drag or typing goes on, each starts from the data and the selection that the first did.
    void edit(const char* label, const Change& change);
    bool hasPendingEdits() const { return !pending_.empty(); }
    void applyEdits();

    Time frameLength() const { return Time::frames(1, cast.fps); }

    /// The nearest frame, if times snap, and otherwise the nearest millisecond.
    Time snapped(Time time) const;

    /// These pause. A pause ends on a frame.
    void scrub(Time time);
    void step(int frames);
    void togglePlaying();

    /// Pauses, and gives the time at which keys are set.
    Time holdPlayhead();

    void addActor(const std::string& name, const Art& shown, Vec2 place);
    void copyActor(const std::string& childPath);
    void updateActor(const char* label, const Actor& actor);

    /// See `poseActor`.
    void pose(const char* label, const std::string& childPath, const PropertyValues& values);

    /// Sets a key of each property at the playhead, with the value that it has now.
    void keyAsItIs(const std::string& childPath, const std::vector<std::string>& properties);

    /// Adds what a row holds: a key, a cue, a range, a frame or a clip.
    void addItemAt(const SheetRow& row, Time time);
    void playClipAt(const std::string& childPath, Time time, const std::string& clip);

    /// Deletes a lane or, with none, the actor and all its tracks.
    void removeRow(const std::string& childPath, std::optional<LaneId> lane);

    /// Gives the keyboard to the next field, if `naming` asks for that.
    void focusIfNaming();

    /// The commands for the selected items. Copies go to the playhead.
    std::vector<Command> itemCommands();

private:
    std::string freeActorName(const std::string& wanted) const;
    void loadPreview();
    void findNotes();
    void paste(const char* label, CopiedItems copied);

    ClipShelf shelf_;
    PendingEdits<TimelineDocument, TimelineDef> pending_;
    std::uint64_t revision_ = 0, ownRevision_ = 0; ///< That on show, and the last that a command here made.
    std::vector<Art> castArt_;
    Gesture gesture_ = 0;
    std::string gestureLabel_;
    TimelineSelection beforeGesture_;
};

/// The art that was dropped on the last item in this frame, or null.
const ArtChoice* acceptArt(const Sequencer& sequencer);

void drawArtList(Sequencer& sequencer, const Area& area);

/// The fields of the selected actor, over those of the selected items, or else of the track, or else of the timeline.
void drawTimelineInspector(Sequencer& sequencer, Area area);
void drawItemFields(Sequencer& sequencer);
void drawActorFields(Sequencer& sequencer, const Actor& actor);

/// Menu items that add each kind of track to an actor, that start each of its clips, and that give the selected keys
/// each curve.
void drawTrackMenu(Sequencer& sequencer, const Actor& actor);
void drawClipMenu(Sequencer& sequencer, const Actor& actor, Time time);
void drawCurveMenu(Sequencer& sequencer);

} // namespace kineo::editor
