// What the graph editor does only for a state machine.
#pragma once

#include "editor/documents/machine_player.hpp"
#include "editor/graph/document_graph.hpp"

namespace kineo::editor {

class MachineGraph final : public DocumentGraph<MachineDef> {
public:
    using DocumentGraph::DocumentGraph;

    MachinePlayer player;

    GraphPlayer& preview() override { return player; }
    std::vector<std::string> usedClips() const override;
    void takeClips() override;
    void drawInputs() override;
    void drawStateFields(int node) override;
    void drawTransitionFields(int node, int index) override;

private:
    /// The reference to the clip that an action's argument stands for. For a bare name, which the game registers, the
    /// preview borrows a clip of that name from the shelf.
    std::string sourceOf(const std::string& clip) const;

    std::string captionOf(const MachineState& state) const override;
    bool hasHastyTransition() const override;
    bool loadPlayer() override { return player.load(data()); }
    std::string clipToOpen(int node) const override;
    void createState(const std::string& clip, std::optional<Vec2> place) override;
    void createTransition(int from, int to) override;

    KnownClips clips_; ///< Those that the machine plays, as its actions spell them.
};

} // namespace kineo::editor
