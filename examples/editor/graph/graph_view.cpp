#include "editor/graph/graph_canvas.hpp"
#include "editor/ui/preview_box.hpp"

namespace kineo::editor {
namespace {

class GraphView : public View {
public:
    explicit GraphView(std::unique_ptr<Graph> graph) : owned_{std::move(graph)} {}

    void draw() override {
        catchUp();
        Layout& layout = graph_.desk.layout;
        Area room = roomLeft();
        Area left = layout.cut(room, Side::Left, "graph inputs", 0.21f);
        Area right = layout.cut(room, Side::Right, "graph side", 0.324f);
        const Area problems = layout.cut(room, Side::Bottom, "graph problems", 0.131f);
        const Area preview = layout.cut(right, Side::Top, "graph preview", 0.42f);
        {
            const Panel panel{"inputs", layout.cut(left, Side::Top, "graph clips", 0.565f)};
            graph_.drawInputs();
        }
        drawClipList(graph_, left);
        {
            const Panel panel{"graph", room, noScrolling};
            canvas_.draw(graph_);
        }
        drawProblems(problems);
        drawPreview(preview);
        drawGraphInspector(graph_, right);
        takeShortcuts();
        graph_.applyEdits();
    }

    std::string hint() const override {
        return "Drag from a state's dot to another state to make a transition. Double-click a state to open it.";
    }

    std::string problem() override {
        catchUp();
        const auto error = std::find_if(graph_.problems.begin(), graph_.problems.end(),
                                        [](const Problem& each) { return each.error; });
        return error == graph_.problems.end() ? "" : problemText(*error);
    }

private:
    void catchUp() {
        const bool edited = std::exchange(revision_, graph_.document().revision()) != revision_;
        const bool newClips = (edited || graph_.desk.diskCheckDue) && graph_.refreshClips();
        if (edited || newClips) graph_.takeClips();
        if (edited) upToDate_ = graph_.loadPreview();
        if (edited || newClips || graph_.path != graph_.nextPath) showNextMachine();

        if (const std::optional<Selection>& next = graph_.nextSelection) {
            if (!graph_.diagram.hasNode(next->node) ||
                (next->transition && !has(graph_.diagram[next->node].edges, *next->transition)))
                graph_.nextSelection.reset();
        }
        graph_.selection = graph_.nextSelection;
        graph_.active = graph_.pathTo(graph_.preview().state());
        graph_.status = graph_.preview().status();
        if (upToDate_) return;
        graph_.status.last.reset();
        graph_.status.stop.reset();
    }

    /// An undo may have taken a sub-machine away. The nearest machine above it is then shown.
    void showNextMachine() {
        std::optional<Diagram> diagram;
        while (!(diagram = graph_.diagramAt(graph_.nextPath)))
            graph_.enter({graph_.nextPath.begin(), graph_.nextPath.end() - 1});
        graph_.diagram = std::move(*diagram);
        ++graph_.diagramVersion;
        graph_.path = graph_.nextPath;
    }

    bool hasNoStates() const { return graph_.path.empty() && graph_.diagram.stateCount() == 0; }

    std::string problemText(const Problem& problem) const {
        if (problem.node.empty()) return graph_.document().name() + ": " + problem.message;
        const bool any = problem.node.back() == anyState;
        const std::string path = graph_.nameOf({problem.node.begin(), problem.node.end() - (any ? 1 : 0)});
        return path + (!any ? "" : path.empty() ? "Any state" : "/Any state") + ": " + problem.message;
    }

    void drawProblems(const Area& area) {
        const Panel panel{"problems", area};
        if (hasNoStates()) return note("Any problems will be listed here.");
        if (graph_.problems.empty()) note("No problems.");
        for (const Problem& problem : graph_.problems) {
            note(problemText(problem), problem.error ? colors::error : colors::warning);
            if (!ImGui::IsItemClicked() || problem.node.empty()) continue;
            graph_.enter({problem.node.begin(), problem.node.end() - 1});
            graph_.select(problem.node.back());
        }
    }

    void drawPreview(const Area& area) {
        const Panel panel{"preview", area, noScrolling};
        GraphPlayer& player = graph_.preview();
        const Area room = box_.begin(ImGui::GetFrameHeightWithSpacing() + 3 * ImGui::GetTextLineHeightWithSpacing());
        std::vector<std::string> events;
        // A paused graph is not updated at all, since even an update of no time takes a transition.
        if (std::exchange(stepping_, false))
            events = player.update(Time::frames(1, 60));
        else if (!paused_)
            events = player.update(graph_.desk.seconds * speed_);
        const std::string state = hasNoStates() ? "" : player.state();
        if (graph_.rigSurvey() || (!state.empty() && graph_.desk.pictures.find(player.sprite().texture)))
            box_.drawPlayer(graph_.desk, player, placeToFit(clipBounds(), room));
        else
            drawCentred(state.empty() ? "Preview" : "No picture", room.centre(), colors::faint);
        box_.end("", events, graph_.desk.seconds);

        if (iconButton(paused_ ? Icon::Play : Icon::Pause, "Play or pause (Space)")) paused_ = !paused_;
        ImGui::SameLine();
        if (iconButton(Icon::Next, "One update of 1/60 s (Right)")) paused_ = stepping_ = true;
        ImGui::SameLine();
        if (iconButton(Icon::Restart, "Start again, with the default values")) {
            player.restart();
            player.update({});
        }
        ImGui::SameLine();
        speedChoice(speed_);
        if (state.empty()) return;
        if (!upToDate_) return note("Out of date: mend the errors", colors::error);
        drawStatus(state);
    }

    /// One place suits all the clips, so that a change of state shows any jump that the game would.
    Area clipBounds() const {
        if (const RigSurvey* survey = graph_.rigSurvey()) return Area::of(survey->bounds);
        Area bounds;
        for (const std::string& ref : graph_.shelf.used()) {
            if (const SpriteAnimClip* clip = graph_.shelf.find(ref))
                bounds = bounds.joined(graph_.desk.pictures.boundsOf(*clip));
        }
        return bounds;
    }

    void drawStatus(const std::string& state) const {
        const auto& [progress, last, triggers, stop] = graph_.status;
        ImGui::TextColored(ImColor{colors::live}, "%s", state.c_str());
        if (stop) {
            ImGui::SameLine();
            ImGui::Text("stop %d: %s", stop->index + 1, graph_.clipName(stop->clip).c_str());
        }
        if (progress) {
            ImGui::SameLine();
            ImGui::TextDisabled("%.0f%%", static_cast<double>(100 * *progress));
        }
        const std::string came = last ? "From " + last->from + ": " + last->reason : "No transition yet";
        ImGui::TextDisabled("%s", came.c_str());
        tooltip(came);
        std::string waiting;
        for (const std::string& trigger : triggers) waiting += (waiting.empty() ? "Waiting: " : ", ") + trigger;
        if (waiting.empty())
            ImGui::TextDisabled("No trigger is waiting");
        else
            ImGui::TextColored(ImColor{colors::warning}, "%s", waiting.c_str());
    }

    void takeShortcuts() {
        Desk& desk = graph_.desk;
        if (desk.pressed({Key::Space})) paused_ = !paused_;
        if (desk.pressed({Key::Right})) paused_ = stepping_ = true;
        if (desk.pressed({Key::B})) desk.showingBoxes = !desk.showingBoxes;
        if (desk.pressed({Key::N})) graph_.addStateFor("");
        if (desk.pressed({Key::D, true})) graph_.duplicateSelection();
        if (desk.pressed({Key::Delete}) || desk.pressed({Key::Backspace})) graph_.removeSelection();
        if (desk.pressed({Key::Escape}) && !graph_.path.empty())
            graph_.enter({graph_.path.begin(), graph_.path.end() - 1});
        if (!graph_.selection || !graph_.selection->isState()) return;
        if (desk.pressed({Key::F2})) graph_.namingState = true;
        if (desk.pressed({Key::Enter})) graph_.openNode(graph_.selection->node);
    }

    std::unique_ptr<Graph> owned_;
    Graph& graph_ = *owned_;
    GraphCanvas canvas_;
    PreviewBox box_;
    std::uint64_t revision_ = 0;
    bool upToDate_ = false, paused_ = false, stepping_ = false;
    float speed_ = 1;
};

} // namespace

std::unique_ptr<View> makeGraphView(std::unique_ptr<Graph> graph) {
    return std::make_unique<GraphView>(std::move(graph));
}

} // namespace kineo::editor
