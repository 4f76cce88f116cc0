// What the graph editor does only for a controller.
#pragma once

#include "editor/documents/controller_rig.hpp"
#include "editor/documents/state_edits.hpp"
#include "editor/graph/document_graph.hpp"

namespace kineo::editor {

class ControllerGraph final : public DocumentGraph<Controller> {
public:
    using DocumentGraph::DocumentGraph;

    ControllerPlayer player;
    bool namingParameter = false; ///< The last one is new, and its name is to get the keyboard.

    GraphPlayer& preview() override { return player; }
    std::vector<std::string> usedClips() const override { return clipsOf(data()); }
    bool refreshClips() override;
    const RigSurvey* rigSurvey() const override { return rig_.rig() ? &rig_.survey() : nullptr; }
    void useRig(const Path& file) override;
    void drawRigChoice() override;
    void takeClips() override;
    void drawInputs() override;
    void drawStateFields(int node) override;
    void drawTransitionFields(int node, int index) override;

private:
    std::string captionOf(const AnimatorState& state) const override;
    bool hasHastyTransition() const override;
    bool loadPlayer() override { return player.load(data()); }
    std::string clipToOpen(int node) const override;
    void createState(const std::string& clip, std::optional<Vec2> place) override;
    void createTransition(int from, int to) override { edit("Add transition", addTransition, ref(from), to); }

    ControllerRig rig_;
};

struct NewParameter {
    const char *label, *name;
    AnimatorParamType type;
};

inline constexpr NewParameter newParameters[] = {{"New float: a number", "speed", AnimatorParamType::Float},
                                                 {"New bool: on or off", "grounded", AnimatorParamType::Bool},
                                                 {"New trigger: fires once", "jump", AnimatorParamType::Trigger}};

/// The fields for what a state plays. They change `state`.
void drawMotionFields(ControllerGraph& graph, AnimatorState& state);

/// The fields that make one entity in a state differ from another.
void drawVariationFields(const ControllerGraph& graph, AnimatorState& state);

} // namespace kineo::editor
