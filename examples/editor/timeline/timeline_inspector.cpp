#include "editor/timeline/sequencer.hpp"

namespace kineo::editor {
namespace {

void drawTrackFields(Sequencer& sequencer, LaneId lane) {
    const TimelineTrack& track = at(sequencer.data().tracks, lane.track);
    const IdScope scope{"track"};
    const PropertyChannel* channel = channelAt(sequencer.data(), lane);
    heading(channel ? propertyOf(std::get<PropertyTrack>(track), *channel) : kindOf(track) + " track");
    if (const auto* unknown = std::get_if<UnknownTrack>(&track)) {
        note("Kineo does not know the type " + unknown->type + ". The track does nothing, and is saved as it is.");
    } else {
        row("Name");
        if (std::string name = nameOfTrack(track); textField("##name", name, "for people")) {
            sequencer.edit("Rename track", [lane, name](TimelineDef& timeline, TimelineSelection&) {
                return renameTrack(timeline, lane, name);
            });
        }
    }
    if (ImGui::Button("Delete the track")) sequencer.removeRow(childPathOf(track), lane);
}

void drawTimelineFields(Sequencer& sequencer) {
    heading("Timeline");
    row("Length");
    if (Time length = sequencer.data().duration; secondsField("##length", length)) {
        sequencer.edit("Set length",
                       [length](TimelineDef& timeline, TimelineSelection&) { return setLength(timeline, length); });
    }
    row("Wrap");
    const std::vector<std::string> modes{"once", "loop", "ping-pong"};
    if (const auto mode = choose("##wrap", at(modes, static_cast<int>(sequencer.data().wrapMode)), modes)) {
        sequencer.edit("Set wrap", [mode](TimelineDef& timeline, TimelineSelection&) {
            return setWrapMode(timeline, static_cast<WrapMode>(*mode));
        });
    }
    sectionBreak();
    heading("In the preview");
    Vec2 view = sequencer.cast.view;
    int fps = sequencer.cast.fps;
    row("View");
    bool changed = sizeFields(view);
    row("Snap FPS");
    changed |= integerField("##fps", fps, 1, 240);
    if (changed) {
        sequencer.edit("Set the stage", [view, fps](TimelineDef& timeline, TimelineSelection&) {
            return setStage(timeline, view, fps);
        });
    }
}

} // namespace

void drawTimelineInspector(Sequencer& sequencer, Area area) {
    const TimelineSelection& selection = sequencer.selection;
    {
        const Panel panel{"actor", sequencer.desk.layout.cut(area, Side::Top, "timeline actor", 0.515f)};
        if (const Actor* actor = sequencer.selectedActor()) {
            drawActorFields(sequencer, *actor);
        } else {
            heading("No actor selected");
            note("Click one on the stage, or click its name. The + beside a name adds tracks, and a right click offers "
                 "more.");
        }
    }
    const Panel panel{"inspector", area};
    if (!selection.items.empty())
        drawItemFields(sequencer);
    else if (selection.lane)
        drawTrackFields(sequencer, *selection.lane);
    else
        drawTimelineFields(sequencer);
    if (!sequencer.hasPendingEdits() && !ImGui::IsAnyMouseDown()) sequencer.naming = false; // No field had a name.
    if (!sequencer.notes.empty()) sectionBreak();
    for (const std::string& text : sequencer.notes) note(text, colors::warning);
}

} // namespace kineo::editor
