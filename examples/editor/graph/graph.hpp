// What the panels of a graph editor share. They work alike for a controller and for a state machine.
#pragma once

#include "editor/documents/files.hpp"
#include "editor/documents/players.hpp"
#include "editor/graph/diagram.hpp"
#include "editor/ui/clip_shelf.hpp"

namespace kineo::editor {

/// The panels read its data, and edit the document through its commands, which take effect once the frame is drawn.
/// States are named by their index in the machine on show.
class Graph {
public:
    explicit Graph(Desk& owner) : desk{owner} {}
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;
    virtual ~Graph() = default;

    Desk& desk;
    ClipShelf shelf;
    Diagram diagram;        ///< Of the machine on show.
    int diagramVersion = 0; ///< Differs whenever `diagram` may have changed.
    std::vector<Problem> problems;
    MachinePath active; ///< The state that the preview is in.
    PreviewStatus status;
    bool namingState = false; ///< The selected state's name is to get the keyboard.

    /// What is on show and selected. Both are valid throughout a frame; `nextPath` and `nextSelection` take their
    /// place once its edits are made.
    MachinePath path, nextPath;
    std::optional<Selection> selection, nextSelection;

    void select(int node, std::optional<int> transition = {}) { nextSelection = {node, transition}; }

    void enter(MachinePath machinePath) {
        nextPath = std::move(machinePath);
        nextSelection.reset();
    }

    std::string clipName(const std::string& ref) const { return editor::clipName(document(), ref); }

    /// With no clip, the state plays nothing yet and asks for a name.
    void addStateFor(const std::string& ref, std::optional<Vec2> place = {});
    void connect(int from, int to);
    void duplicateSelection();
    void removeSelection();

    /// Enters a sub-machine, or opens the clip that a state plays.
    void openNode(int node);

    virtual const Document& document() const = 0;
    virtual GraphPlayer& preview() = 0;

    /// None if the path leads to no machine.
    virtual std::optional<Diagram> diagramAt(const MachinePath& machine) const = 0;

    /// Between a path of indices and one of names, such as "ground/run".
    virtual std::string nameOf(const MachinePath& state) const = 0;
    virtual MachinePath pathTo(const std::string& state) const = 0;

    /// References to the clips that the whole document plays.
    virtual std::vector<std::string> usedClips() const = 0;

    /// Brings the shelf up to date, and returns true if there was anything new.
    virtual bool refreshClips() { return shelf.refresh(desk, document(), usedClips()); }

    /// Of the rig that the preview shows. Null if it shows clips of frames.
    virtual const RigSurvey* rigSurvey() const { return nullptr; }

    /// Plays the graph on the main rig of a file.
    virtual void useRig(const Path& file);

    /// Says which rig the clips are from, if any.
    virtual void drawRigChoice() {}

    /// Hands the shelf's clips to the preview, and finds the `problems`.
    virtual void takeClips() = 0;

    /// Hands the document to the preview. Returns false if it has errors, and was refused.
    virtual bool loadPreview() = 0;

    virtual void rename(int node, const std::string& name) = 0;
    virtual void startAt(int node) = 0;
    virtual void move(int node, Vec2 place) = 0;
    virtual void redirect(int node, int transition, int target) = 0;
    virtual void reorder(int node, int transition, int newIndex) = 0;
    virtual void disconnect(int node, int transition) = 0;
    virtual bool hasPendingEdits() const = 0;
    virtual void applyEdits() = 0;

    /// The panel that steers the preview, and the inspector's fields that only this kind of graph has.
    virtual void drawInputs() = 0;
    virtual void drawStateFields(int node) = 0;
    virtual void drawTransitionFields(int node, int transition) = 0;

private:
    /// A reference to the clip that opens with a state. Empty if it plays none.
    virtual std::string clipToOpen(int node) const = 0;

    virtual void createState(const std::string& ref, std::optional<Vec2> place) = 0;
    virtual void createTransition(int from, int to) = 0;
    virtual void duplicate(int node) = 0;
    virtual void remove(int node) = 0;
};

/// The kind of drag-and-drop that carries a clip's reference to the graph.
inline constexpr const char* clipPayload = "clip";

std::unique_ptr<View> makeGraphView(std::unique_ptr<Graph> graph);

void drawClipList(Graph& graph, const Area& area);

/// The fields of the selected state or transition.
void drawGraphInspector(Graph& graph, const Area& area);

/// Menu items that make a transition to each state.
void drawTargetMenu(Graph& graph, int from);

/// A list of the clips on the shelf, over a field for any other. Returns the reference that was chosen or typed.
std::optional<std::string> chooseClip(const Graph& graph, const std::string& shown);

/// Fires a trigger in the preview, or takes back one that is waiting.
void drawTriggerButton(Graph& graph, const std::string& trigger);

} // namespace kineo::editor
