// What the panels of the animator editor share.
#pragma once

#include "editor/animator/clip_shelf.hpp"
#include "editor/documents/files.hpp"
#include "editor/documents/problems.hpp"
#include "editor/documents/state_edits.hpp"

namespace kineo::editor {

/// A node of the machine on show, or one of the transitions that leave it.
struct Selection {
    int node = anyState;
    std::optional<int> transition{};

    bool operator==(const Selection&) const = default;
};

struct Graph {
    Desk& desk;
    ControllerDocument& document;
    PendingEdits<ControllerDocument, Controller> edit{};
    ControllerPlayer player{};
    ClipShelf shelf{};
    std::vector<Problem> problems{};
    MachinePath active{}; ///< The state that the preview is in.
    bool namingState = false;
    bool namingParameter = false; ///< The last one is new, and its name is to get the keyboard.

    /// What is on show and selected. Both are valid throughout a frame; `nextPath` and `nextSelection` take their
    /// place once its edits are made.
    MachinePath path{}, nextPath{};
    std::optional<Selection> selection{}, nextSelection{};

    const Controller& controller() const { return document.data(); }
    Machine<const Controller> machine() const { return *machineAt(controller(), path); }
    StateRef ref(int node) const { return {path, node}; }

    std::string nodeName(int node) const { return node == anyState ? "Any state" : at(machine().states, node).name; }
    std::string clipName(const std::string& clip) const { return editor::clipName(document, clip); }

    void select(int node, std::optional<int> transition = {}) { nextSelection = {node, transition}; }

    void enter(MachinePath machinePath) {
        nextPath = std::move(machinePath);
        nextSelection.reset();
    }

    /// With no clip, the state plays nothing yet and asks for a name.
    void addStateFor(const std::string& clip, std::optional<Vec2> place = {});
    void connect(int from, int to);
    void duplicateSelection();
    void removeSelection();

    /// Enters a sub-machine, or opens the clip that a state plays.
    void openNode(int node);
};

/// The kind of drag-and-drop that carries a clip's reference to the graph.
inline constexpr const char* clipPayload = "clip";

struct NewParameter {
    const char *label, *name;
    AnimatorParamType type;
};

inline constexpr NewParameter newParameters[] = {{"New float: a number", "speed", AnimatorParamType::Float},
                                                 {"New bool: on or off", "grounded", AnimatorParamType::Bool},
                                                 {"New trigger: fires once", "jump", AnimatorParamType::Trigger}};

inline float sidebarWidth() {
    return px(264);
}

std::unique_ptr<View> makeAnimatorView(Desk& desk, ControllerDocument& document);

void drawParameters(Graph& graph, float height);
void drawClipList(Graph& graph);
void drawStateInspector(Graph& graph, int node);
void drawTransitionList(Graph& graph, int node);
void drawTransitionInspector(Graph& graph, int node, int index);

/// Menu items that make a transition to each state.
void drawTargetMenu(Graph& graph, int from);

/// The fields for what a state plays. They change `state`.
void drawMotionFields(Graph& graph, AnimatorState& state);

} // namespace kineo::editor
