#pragma once

#include "editor/documents/graph_edits.hpp"
#include "editor/graph/graph.hpp"

namespace kineo::editor {

/// The part of a `Graph` that is written alike for both kinds of document.
template <class Def> class DocumentGraph : public Graph {
public:
    DocumentGraph(Desk& owner, BasicDocument<Def>& edited) : Graph{owner}, document_{edited} {}

    PendingEdits<BasicDocument<Def>, Def> edit;

    const Def& data() const { return document_.data(); }
    Machine<const Def> machine() const { return *machineAt(data(), path); }
    StateRef ref(int node) const { return {path, node}; }

    const Document& document() const override { return document_; }
    std::string nameOf(const MachinePath& state) const override { return statePath(data(), state); }
    MachinePath pathTo(const std::string& state) const override { return indexPath(data(), state); }

    std::optional<Diagram> diagramAt(const MachinePath& where) const override {
        const auto shown = machineAt(data(), where);
        if (!shown) return std::nullopt;
        Diagram drawn{shown->firstSource()};
        for (int source = drawn.firstNode; source < count(shown->states); ++source) {
            DiagramNode& node = drawn.nodes.emplace_back();
            if (source == anyState) {
                node = {.name = "Any state", .place = anyStatePlace(shown->extra)};
            } else {
                const StateOf<Def>& state = at(shown->states, source);
                node = {state.name, captionOf(state), state.position.value_or(firstPlace),
                        state.name == shown->initialState, machineAt(data(), where / source).has_value()};
            }
            for (const TransitionOf<Def>& transition : shown->transitionsFrom(source))
                node.edges.push_back({indexOfName(shown->states, transition.to), transition.to, describe(transition)});
        }
        return drawn;
    }

    /// A transition that has just been drawn has no condition yet, and takes the preview along at once. So the preview
    /// goes back to the start when that is mended.
    bool loadPreview() override {
        if (!loadPlayer()) return false;
        if (std::exchange(wasHasty_, hasHastyTransition()))
            preview().setState(machineAt(data(), MachinePath{})->initialState);
        return true;
    }

    void rename(int node, const std::string& name) override { edit("Rename state", renameState<Def>, ref(node), name); }
    void startAt(int node) override { edit("Set initial state", makeInitial<Def>, ref(node)); }
    void move(int node, Vec2 place) override { edit("Move state", moveNode<Def>, ref(node), place); }

    void redirect(int node, int transition, int target) override {
        edit("Change target", redirectTransition<Def>, ref(node), transition, target);
    }

    void reorder(int node, int transition, int newIndex) override {
        edit("Reorder transitions", moveTransition<Def>, ref(node), transition, newIndex);
    }

    void disconnect(int node, int transition) override {
        edit("Delete transition", removeTransition<Def>, ref(node), transition);
    }

    bool hasPendingEdits() const override { return !edit.empty(); }
    void applyEdits() override { edit.applyTo(document_, desk); }

private:
    virtual std::string captionOf(const StateOf<Def>& state) const = 0;
    virtual bool hasHastyTransition() const = 0;
    virtual bool loadPlayer() = 0;

    void duplicate(int node) override { edit("Duplicate state", duplicateState<Def>, ref(node)); }
    void remove(int node) override { edit("Delete state", removeState<Def>, ref(node)); }

    BasicDocument<Def>& document_;
    bool wasHasty_ = false;
};

} // namespace kineo::editor
