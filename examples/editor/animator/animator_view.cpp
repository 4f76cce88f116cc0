#include "editor/animator/graph_canvas.hpp"
#include "editor/ui/preview_box.hpp"

namespace kineo::editor {
namespace {

class AnimatorView : public View {
public:
    AnimatorView(Desk& desk, ControllerDocument& document) : graph_{desk, document} {}

    void draw() override {
        catchUp();
        const float gap = ImGui::GetStyle().ItemSpacing.x, height = ImGui::GetContentRegionAvail().y;
        ImGui::BeginGroup();
        drawParameters(graph_, std::round(height * 0.56f));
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
        drawInspector();
        ImGui::EndGroup();
        takeShortcuts();
        graph_.edit.applyTo(graph_.document, graph_.desk);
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
        while (!machineAt(graph_.controller(), graph_.nextPath))
            graph_.enter({graph_.nextPath.begin(), graph_.nextPath.end() - 1});
        graph_.path = graph_.nextPath;
        if (const std::optional<Selection>& next = graph_.nextSelection) {
            const auto machine = graph_.machine();
            if (!machine.hasSource(next->node) ||
                (next->transition && !has(machine.transitionsFrom(next->node), *next->transition)))
                graph_.nextSelection.reset();
        }
        graph_.selection = graph_.nextSelection;

        const bool edited = std::exchange(revision_, graph_.document.revision()) != revision_;
        const bool newClips =
            (edited || graph_.desk.diskCheckDue) && graph_.shelf.refresh(graph_.desk, graph_.document, graph_.player);
        if (edited) loadPreview();
        if (edited || newClips) {
            graph_.problems = findProblems(graph_.controller(), graph_.shelf.entries());
        }
        graph_.active = indexPath(graph_.controller(), graph_.player.state());
    }

    /// A transition that has just been drawn has no condition yet, and takes the preview along at once. So the preview
    /// goes back to the start when that is mended.
    void loadPreview() {
        bool hasty = false;
        eachTransition(graph_.controller(), [&](const AnimatorTransition& each) { hasty = hasty || isHasty(each); });
        upToDate_ = graph_.player.load(graph_.controller());
        if (upToDate_ && std::exchange(wasHasty_, hasty)) graph_.player.setState(graph_.controller().initialState);
    }

    std::string problemText(const Problem& problem) const {
        if (problem.node.empty()) return "Controller: " + problem.message;
        const bool any = problem.node.back() == anyState;
        const std::string path =
            statePath(graph_.controller(), {problem.node.begin(), problem.node.end() - (any ? 1 : 0)});
        return path + (!any ? "" : path.empty() ? "Any state" : "/Any state") + ": " + problem.message;
    }

    void drawProblems(float width) {
        const Panel panel{"problems", {width, 0}};
        if (graph_.controller().states.empty()) return note("Any problems will be listed here.");
        if (graph_.problems.empty()) note("No problems.");
        for (const Problem& problem : graph_.problems) {
            note(problemText(problem), problem.error ? colors::error : colors::warning);
            if (!ImGui::IsItemClicked() || problem.node.empty()) continue;
            graph_.enter({problem.node.begin(), problem.node.end() - 1});
            graph_.select(problem.node.back());
        }
    }

    void drawPreview() {
        const Panel panel{"preview", {0, px(226)}, noScrolling};
        const Area room = box_.begin(px(176));
        const std::vector<std::string> events = graph_.player.update(paused_ ? 0.f : graph_.desk.seconds);
        const std::string state = graph_.controller().states.empty() ? "" : graph_.player.state();
        // One place suits all the clips, so that a change of state shows any jump that the game would.
        Area bounds;
        eachClipRef(graph_.controller(), [&](const std::string& ref) {
            if (const SpriteAnimClip* clip = graph_.shelf.find(ref))
                bounds = bounds.joined(graph_.desk.pictures.boundsOf(*clip));
        });
        if (!state.empty() && graph_.desk.pictures.find(graph_.player.sprite().texture))
            graph_.desk.pictures.draw(graph_.player.sprite(), placeToFit(bounds, room));
        else
            drawCentred(state.empty() ? "Preview" : "No picture", room.centre(), colors::faint);
        box_.end("", events, graph_.desk.seconds);

        if (iconButton(paused_ ? Icon::Play : Icon::Pause, "Play or pause (Space)")) paused_ = !paused_;
        ImGui::SameLine();
        if (iconButton(Icon::Restart, "Start again, with the default values")) graph_.player.restart();
        ImGui::SameLine(0, px(12));
        ImGui::AlignTextToFramePadding();
        if (!state.empty())
            note(upToDate_ ? state : "Out of date: mend the errors", upToDate_ ? colors::live : colors::error);
    }

    void drawInspector() {
        const Panel panel{"inspector", {}};
        if (!graph_.selection) {
            heading("Nothing selected");
            return note("Click a state or an arrow to edit it.\n\nThe green state is the one that the preview is in. "
                        "Change the parameters to steer it.");
        }
        const int node = graph_.selection->node;
        const std::optional<int> transition = graph_.selection->transition;
        // A field that is being typed in must not carry over to another selection.
        const IdScope scope{(std::to_string(node) + ' ' + std::to_string(transition.value_or(-1))).c_str()};
        if (transition) return drawTransitionInspector(graph_, node, *transition);
        drawStateInspector(graph_, node);
        sectionBreak();
        drawTransitionList(graph_, node);
        for (const Problem& problem : graph_.problems) {
            if (problem.node == graph_.path / node)
                note(problem.message, problem.error ? colors::error : colors::warning);
        }
    }

    void takeShortcuts() {
        const Desk& desk = graph_.desk;
        if (desk.pressed({Key::Space})) paused_ = !paused_;
        if (desk.pressed({Key::N})) graph_.addStateFor("");
        if (desk.pressed({Key::D, true})) graph_.duplicateSelection();
        if (desk.pressed({Key::Delete}) || desk.pressed({Key::Backspace})) graph_.removeSelection();
        if (desk.pressed({Key::Escape}) && !graph_.path.empty())
            graph_.enter({graph_.path.begin(), graph_.path.end() - 1});
        if (!graph_.selection || graph_.selection->transition || graph_.selection->node == anyState) return;
        if (desk.pressed({Key::F2})) graph_.namingState = true;
        if (desk.pressed({Key::Enter})) graph_.openNode(graph_.selection->node);
    }

    Graph graph_;
    GraphCanvas canvas_;
    PreviewBox box_;
    std::uint64_t revision_ = 0;
    bool upToDate_ = false, wasHasty_ = false, paused_ = false;
};

} // namespace

std::unique_ptr<View> makeAnimatorView(Desk& desk, ControllerDocument& document) {
    return std::make_unique<AnimatorView>(desk, document);
}

} // namespace kineo::editor
