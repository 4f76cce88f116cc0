#include "editor/graph/graph_canvas.hpp"
#include "editor/ui/preview_box.hpp"

namespace kineo::editor {
namespace {

class GraphView : public View {
public:
    explicit GraphView(std::unique_ptr<Graph> graph) : owned_{std::move(graph)} {}

    void draw() override {
        catchUp();
        const float gap = ImGui::GetStyle().ItemSpacing.x, height = ImGui::GetContentRegionAvail().y;
        ImGui::BeginGroup();
        {
            const Panel panel{"inputs", {sidebarWidth(), std::round(height * 0.56f)}};
            graph_.drawInputs();
        }
        drawClipList(graph_);
        ImGui::EndGroup();
        ImGui::SameLine();
        const float middle = std::max<float>(ImGui::GetContentRegionAvail().x - px(320) - gap, px(100));
        ImGui::BeginGroup();
        {
            const Panel panel{"graph", {middle, -px(92) - gap}, noScrolling};
            canvas_.draw(graph_);
        }
        drawProblems(middle);
        ImGui::EndGroup();
        ImGui::SameLine();
        ImGui::BeginGroup();
        drawPreview();
        drawGraphInspector(graph_);
        ImGui::EndGroup();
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
        if (!upToDate_) graph_.status.last.reset();
    }

    /// An undo may have taken a sub-machine away. The nearest machine above it is then shown.
    void showNextMachine() {
        std::optional<Diagram> diagram;
        while (!(diagram = graph_.diagramAt(graph_.nextPath)))
            graph_.enter({graph_.nextPath.begin(), graph_.nextPath.end() - 1});
        graph_.diagram = std::move(*diagram);
        graph_.path = graph_.nextPath;
    }

    bool hasNoStates() const { return graph_.path.empty() && graph_.diagram.stateCount() == 0; }

    std::string problemText(const Problem& problem) const {
        if (problem.node.empty()) return graph_.document().name() + ": " + problem.message;
        const bool any = problem.node.back() == anyState;
        const std::string path = graph_.nameOf({problem.node.begin(), problem.node.end() - (any ? 1 : 0)});
        return path + (!any ? "" : path.empty() ? "Any state" : "/Any state") + ": " + problem.message;
    }

    void drawProblems(float width) {
        const Panel panel{"problems", {width, 0}};
        if (hasNoStates()) return note("Any problems will be listed here.");
        if (graph_.problems.empty()) note("No problems.");
        for (const Problem& problem : graph_.problems) {
            note(problemText(problem), problem.error ? colors::error : colors::warning);
            if (!ImGui::IsItemClicked() || problem.node.empty()) continue;
            graph_.enter({problem.node.begin(), problem.node.end() - 1});
            graph_.select(problem.node.back());
        }
    }

    void drawPreview() {
        const Panel panel{"preview", {0, px(254)}, noScrolling};
        GraphPlayer& player = graph_.preview();
        const Area room = box_.begin(px(160));
        const std::vector<std::string> events = player.update(paused_ ? 0.f : graph_.desk.seconds);
        const std::string state = hasNoStates() ? "" : player.state();
        if (graph_.rigSurvey() || (!state.empty() && graph_.desk.pictures.find(player.sprite().texture)))
            box_.drawPlayer(graph_.desk, player, placeToFit(clipBounds(), room));
        else
            drawCentred(state.empty() ? "Preview" : "No picture", room.centre(), colors::faint);
        box_.end("", events, graph_.desk.seconds);

        if (iconButton(paused_ ? Icon::Play : Icon::Pause, "Play or pause (Space)")) paused_ = !paused_;
        ImGui::SameLine();
        if (iconButton(Icon::Restart, "Start again, with the default values")) player.restart();
        ImGui::SameLine(0, px(12));
        ImGui::AlignTextToFramePadding();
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
        const auto& [progress, last, triggers] = graph_.status;
        ImGui::TextColored(ImColor{colors::live}, "%s", state.c_str());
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
    bool upToDate_ = false, paused_ = false;
};

} // namespace

std::unique_ptr<View> makeGraphView(std::unique_ptr<Graph> graph) {
    return std::make_unique<GraphView>(std::move(graph));
}

} // namespace kineo::editor
