// Controllers and state machines as Mermaid flowcharts.
#pragma once

#include <kineo/animator/controller.hpp>
#include <kineo/fsm/machine.hpp>

#include <array>
#include <locale>
#include <map>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace inspect {

inline std::string numberText(double number) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text << number;
    return text.str();
}

/// Nodes get ids of their own, and a name only ever appears as a quoted label with its punctuation as entity codes, so
/// no name can be taken for syntax, a directive or HTML.
class Flowchart {
public:
    /// `shape` holds the brackets that go before the label, and then those that go after.
    std::string node(std::string_view label, std::string_view shape = "[]") {
        std::string id = newId();
        const std::size_t half = shape.size() / 2;
        line(id + std::string{shape.substr(0, half)} + quoted(label) + std::string{shape.substr(half)});
        return id;
    }

    /// A node that holds the nodes which `fill` makes.
    template <class Fill> std::string group(std::string_view label, Fill fill) {
        std::string id = newId();
        line("subgraph " + id + '[' + quoted(label) + ']');
        ++depth_;
        fill();
        --depth_;
        line("end");
        return id;
    }

    /// To the state called `to`. If `ids` has none, a flag marks the loose end.
    void edge(const std::string& from, const std::map<std::string, std::string>& ids, const std::string& to,
              const std::vector<std::string>& conditions = {}) {
        const auto known = ids.find(to);
        const std::string target = known != ids.end() ? known->second : node("missing " + to, ">]");
        std::string label;
        for (const std::string& condition : conditions) label += (label.empty() ? "" : " and ") + condition;
        line(from + " -->" + (label.empty() ? "" : '|' + quoted(label) + '|') + ' ' + target);
    }

    const std::string& text() const { return text_; }

private:
    /// The first character of UTF-8 text, and its size in bytes.
    static std::pair<unsigned, std::size_t> firstCharacter(std::string_view text) {
        const auto lead = static_cast<unsigned char>(text[0]);
        const std::size_t size = lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
        unsigned code = size == 1 ? lead : lead & 0x7fU >> size;
        for (const char byte : text.substr(1, size - 1)) code = code << 6 | (static_cast<unsigned char>(byte) & 0x3fU);
        return {code, size};
    }

    static std::string quoted(std::string_view label) {
        constexpr unsigned firstAccented = 0xc0, lineSeparator = 0x2028, paragraphSeparator = 0x2029;
        std::string text = label.empty() ? "\" " : "\"";
        for (std::size_t at = 0; at < label.size();) {
            const auto [code, size] = firstCharacter(label.substr(at));
            const bool word = std::isalnum(label[at], std::locale::classic()) || code == '_' || code == '.';
            const bool harmless =
                code == ' ' || (code >= firstAccented && code != lineSeparator && code != paragraphSeparator);
            // Mermaid finds "direction LR" inside quotes too, with a space of any kind.
            const bool plain = word || (harmless && !text.ends_with("direction"));
            text += plain ? std::string{label.substr(at, size)} : '#' + std::to_string(code < ' ' ? ' ' : code) + ';';
            at += size;
        }
        return text + '"';
    }

    std::string newId() { return 's' + std::to_string(count_++); }
    void line(const std::string& text) { text_ += std::string(4 * depth_, ' ') + text + '\n'; }

    std::string text_ = "flowchart LR\n";
    std::size_t count_ = 0, depth_ = 1;
};

inline std::vector<std::string> conditionsOf(const kineo::AnimatorTransition& transition) {
    constexpr std::array comparisons{" > ", " < ", " == ", " != "};
    std::vector<std::string> conditions;
    for (const kineo::AnimatorCondition& condition : transition.conditions) {
        const auto op = static_cast<std::size_t>(condition.op);
        conditions.push_back(op < comparisons.size() ? condition.param + comparisons[op] + numberText(condition.value)
                             : condition.op == kineo::AnimatorOp::False ? "not " + condition.param
                                                                        : condition.param);
    }
    if (transition.hasExitTime) conditions.emplace_back("exit time");
    if (const auto& window = transition.window)
        conditions.push_back("frames " + std::to_string(window->first) + " to " + std::to_string(window->last));
    return conditions;
}

inline std::vector<std::string> conditionsOf(const kineo::MachineTransition& transition) {
    constexpr std::array comparisons{" == ", " != ", " < ", " <= ", " > ", " >= "};
    std::vector<std::string> conditions;
    if (!transition.trigger.empty()) conditions.push_back(transition.trigger);
    if (!transition.condition.empty()) conditions.push_back(transition.condition);
    for (const kineo::MachineGuard& guard : transition.guards) {
        const auto op = static_cast<std::size_t>(guard.op);
        conditions.push_back(op < comparisons.size()             ? guard.key + comparisons[op] + guard.value.text()
                             : guard.op == kineo::GuardOp::Falsy ? "not " + guard.key
                                                                 : guard.key);
    }
    return conditions;
}

template <class State>
void drawTransitions(Flowchart& chart, const std::string& initial, const std::vector<State>& states,
                     const std::map<std::string, std::string>& ids) {
    chart.edge(chart.node("", "(())"), ids, initial);
    for (const State& state : states) {
        for (const auto& transition : state.transitions)
            chart.edge(ids.find(state.name)->second, ids, transition.to, conditionsOf(transition));
    }
}

/// A controller, or a sub-machine.
template <class Scope> void drawScope(Flowchart& chart, const Scope& scope) {
    std::map<std::string, std::string> ids;
    for (const kineo::AnimatorState& state : scope.states) {
        const auto* inner = std::get_if<kineo::AnimatorSubMachine>(&state.motion);
        ids[state.name] = inner ? chart.group(state.name, [&] { drawScope(chart, *inner); }) : chart.node(state.name);
    }
    drawTransitions(chart, scope.initialState, scope.states, ids);
    if (scope.anyStateTransitions.empty()) return;
    const std::string any = chart.node("any state", "{{}}");
    for (const auto& transition : scope.anyStateTransitions)
        chart.edge(any, ids, transition.to, conditionsOf(transition));
}

inline std::string mermaid(const kineo::AnimatorControllerDef& controller) {
    Flowchart chart;
    drawScope(chart, controller);
    return chart.text();
}

inline std::string mermaid(const kineo::MachineDef& machine) {
    Flowchart chart;
    std::map<std::string, std::string> ids;
    for (const kineo::MachineState& state : machine.states) ids[state.name] = chart.node(state.name);
    drawTransitions(chart, machine.initial, machine.states, ids);
    return chart.text();
}

} // namespace inspect
