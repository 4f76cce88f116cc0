#include "editor/timeline/timeline_view.hpp"

#include "editor/timeline/stage_canvas.hpp"
#include "editor/timeline/track_panel.hpp"

namespace kineo::editor {
namespace {

class TimelineView : public View {
public:
    TimelineView(Desk& desk, TimelineDocument& document) : sequencer_{desk, document} {}

    void draw() override {
        sequencer_.catchUp();
        const std::vector<std::string> cues =
            sequencer_.player.update(sequencer_.desk.seconds * sequencer_.speed, sequencer_.repeating);
        Layout& layout = sequencer_.desk.layout;
        Area room = roomLeft();
        const Area inspector = layout.cut(room, Side::Right, "timeline side", 0.2385f);
        const Area tracks = layout.cut(room, Side::Bottom, "timeline tracks", 0.5f);
        drawArtList(sequencer_, layout.cut(room, Side::Left, "timeline art", 0.198f));
        stage_.draw(sequencer_, room, cues);
        tracks_.draw(sequencer_, tracks);
        drawTimelineInspector(sequencer_, inspector);
        takeShortcuts();
        sequencer_.applyEdits();
    }

    std::string hint() const override {
        if (sequencer_.cast.actors.size() == 1)
            return "Drag a clip, a rig, an image or a box to the stage to make an actor.";
        if (!sequencer_.selection.items.empty())
            return "Drag to move, or drag a box to select several. Right-click for curves, and to copy or delete.";
        return "Click the ruler, then drag an actor or its handles to set keys. Double-click a track to add to it.";
    }

    /// Every edit is checked as a game would check the file.
    std::string problem() override { return {}; }

    std::vector<Command> commands() override {
        std::vector<Command> commands = sequencer_.itemCommands();
        for (Command& command : commands) {
            command.run = [this, run = command.run] {
                run();
                sequencer_.applyEdits();
            };
        }
        return commands;
    }

private:
    void takeShortcuts() {
        const Desk& desk = sequencer_.desk;
        const TimelineSelection& selection = sequencer_.selection;
        if (desk.pressed({Key::Space})) sequencer_.togglePlaying();
        if (desk.pressed({Key::Left})) sequencer_.step(-1);
        if (desk.pressed({Key::Right})) sequencer_.step(1);
        if (desk.pressed({Key::Home})) sequencer_.scrub({});
        if (desk.pressed({Key::End})) sequencer_.scrub(sequencer_.data().duration);
        if (desk.pressed({Key::L})) sequencer_.repeating = !sequencer_.repeating;
        if (desk.pressed({Key::C})) tracks_.toggleCurves();
        if (desk.pressed({Key::F2})) sequencer_.naming = true;
        if (desk.pressed({Key::Escape})) sequencer_.selection = {};
        if (desk.pressed({Key::F})) {
            stage_.fit();
            tracks_.fit();
        }
        if (desk.pressed({Key::K}) && selection.actor)
            sequencer_.keyAsItIs(*selection.actor, {"Transform.position.x", "Transform.position.y"});
        if ((desk.pressed({Key::Delete}) || desk.pressed({Key::Backspace})) && !selection.items.empty())
            sequencer_.edit("Delete", removeItems);
    }

    Sequencer sequencer_;
    StageCanvas stage_;
    TrackPanel tracks_;
};

} // namespace

std::unique_ptr<View> makeTimelineView(Desk& desk, TimelineDocument& document) {
    return std::make_unique<TimelineView>(desk, document);
}

} // namespace kineo::editor
