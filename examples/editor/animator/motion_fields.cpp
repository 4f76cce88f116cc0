#include "editor/animator/controller_graph.hpp"

#include <algorithm>

namespace kineo::editor {
namespace {

void drawClipField(const ControllerGraph& graph, std::string& ref) {
    ref = chooseClip(graph, graph.clipName(ref)).value_or(ref);
}

/// With `none`, that word is offered first, for the empty name.
void drawFloatChoice(const ControllerGraph& graph, const char* label, std::string& name, const char* none = nullptr) {
    std::vector<std::string> floats;
    if (none) floats.emplace_back(none);
    for (const AnimatorParam& parameter : graph.data().parameters) {
        if (parameter.type == AnimatorParamType::Float) floats.push_back(parameter.name);
    }
    const IdScope scope{label};
    row(label);
    if (const auto chosen = choose("##parameter", none && name.empty() ? none : name, floats))
        name = none && *chosen == 0 ? "" : at(floats, *chosen);
}

void drawKeepPhase(bool& keepPhase) {
    row("");
    ImGui::Checkbox("Keep the phase", &keepPhase);
    tooltip("A new clip starts as far through as the old one was.");
}

/// Lights the line that is about to be drawn, if it is that of the selected state's stop that the preview plays.
void markIfInUse(const ControllerGraph& graph, std::ptrdiff_t stop) {
    const bool active = graph.selection && graph.active == graph.path / graph.selection->node;
    if (!active || !graph.status.stop || graph.status.stop->index != stop) return;
    const Area line = Area::at(roomLeft().min, {roomLeft().size().x, ImGui::GetFrameHeight()}).grown(px(3));
    ImGui::GetWindowDrawList()->AddRectFilled(line.min, line.max, colors::liveFill, px(5));
    ImGui::GetWindowDrawList()->AddRect(line.min, line.max, colors::live, px(5));
}

void drawStopOverrides(AnimatorBlendThreshold& stop) {
    ImGui::Indent(px(64));
    inlineLabel("speed", px(52));
    if (std::optional<double> speed = stop.speed; optionalField("##speed", speed, "same", -1e6, 1e6))
        stop.speed = speed ? std::optional{static_cast<float>(*speed)} : std::nullopt;
    ImGui::SameLine();
    fillBefore(1);
    const std::vector<std::string> loops{"same", "loop", "once"};
    if (const auto chosen = choose("##loop", at(loops, !stop.loop ? 0 : *stop.loop ? 1 : 2), loops))
        stop.loop = *chosen == 0 ? std::nullopt : std::optional{*chosen == 1};
    tooltip("Whether this stop loops: the same as the state, always, or never");
    ImGui::Unindent(px(64));
}

void drawBlend(ControllerGraph& graph, AnimatorBlend1D& blend) {
    drawFloatChoice(graph, "By", blend.parameter);
    drawKeepPhase(blend.keepPhase);
    if (headingWithAdd("Stops", "Add a stop")) {
        const AnimatorBlendThreshold last =
            blend.thresholds.empty() ? AnimatorBlendThreshold{-1} : blend.thresholds.back();
        blend.thresholds.push_back({last.value + 1, last.clip});
    }
    editEach(blend.thresholds, [&](AnimatorBlendThreshold& stop) {
        markIfInUse(graph, &stop - blend.thresholds.data());
        ImGui::SetNextItemWidth(px(58));
        numberField("##value", stop.value);
        tooltip("This clip plays from this value up to the next stop.");
        ImGui::SameLine();
        fillBefore(1);
        drawClipField(graph, stop.clip);
        const bool removed = removeButton("Remove the stop");
        drawStopOverrides(stop);
        return removed;
    });
    sectionBreak();
}

void drawDirections(ControllerGraph& graph, AnimatorDirectionalBlend& blend) {
    drawFloatChoice(graph, "By x", blend.parameterX);
    drawFloatChoice(graph, "By y", blend.parameterY);
    drawKeepPhase(blend.keepPhase);
    row("Hysteresis");
    ImGui::SetNextItemWidth(px(70));
    if (numberField("##hysteresis", blend.hysteresis)) blend.hysteresis = std::clamp(blend.hysteresis, 0.f, 180.f);
    tooltip("A direction stays until another is nearer by this many degrees.");
    if (headingWithAdd("Directions", "Add a direction")) {
        constexpr Vec2 compass[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
        const std::string clip = blend.directions.empty() ? "" : blend.directions.back().clip;
        blend.directions.push_back({compass[blend.directions.size() % std::size(compass)], clip});
    }
    editEach(blend.directions, [&](AnimatorDirection& each) {
        markIfInUse(graph, &each - blend.directions.data());
        for (const auto& [id, part] : {std::pair{"##x", &each.direction.x}, std::pair{"##y", &each.direction.y}}) {
            ImGui::SetNextItemWidth(px(38));
            numberField(id, *part);
            tooltip("The direction's x and y; y is down.");
            ImGui::SameLine();
        }
        fillBefore(2);
        drawClipField(graph, each.clip);
        ImGui::SameLine();
        ImGui::Checkbox("##flip", &each.flipX);
        tooltip("Mirror the clip");
        return removeButton("Remove the direction");
    });
    sectionBreak();
}

void drawChoices(ControllerGraph& graph, AnimatorRandom& random) {
    if (headingWithAdd("Weights and clips", "Add a clip"))
        random.choices.push_back({random.choices.empty() ? "" : random.choices.back().clip});
    editEach(random.choices, [&](AnimatorChoice& choice) {
        markIfInUse(graph, &choice - random.choices.data());
        ImGui::SetNextItemWidth(px(58));
        if (numberField("##weight", choice.weight)) choice.weight = std::max(choice.weight, 0.f);
        tooltip("Its chance is its share of all the weights. A clip is picked on entry, and as each lap ends.");
        ImGui::SameLine();
        fillBefore(1);
        drawClipField(graph, choice.clip);
        return removeButton("Remove the clip");
    });
    sectionBreak();
}

} // namespace

void drawVariationFields(const ControllerGraph& graph, AnimatorState& state) {
    drawFloatChoice(graph, "Speed by", state.speedParameter, "nothing");
    tooltip("A float parameter that multiplies the speed");
    if (std::holds_alternative<AnimatorSpineMotion>(state.motion)) return;
    row("");
    ImGui::Checkbox("Start at random", &state.randomStart);
    tooltip("A loop is entered at a random time, so that a crowd is not in step.");
}

void drawMotionFields(ControllerGraph& graph, AnimatorState& state) {
    if (auto* blend = std::get_if<AnimatorBlend1D>(&state.motion)) return drawBlend(graph, *blend);
    if (auto* blend = std::get_if<AnimatorDirectionalBlend>(&state.motion)) return drawDirections(graph, *blend);
    if (auto* random = std::get_if<AnimatorRandom>(&state.motion)) return drawChoices(graph, *random);
    if (auto* spine = std::get_if<AnimatorSpineMotion>(&state.motion)) {
        row("Animation");
        textField("##animation", spine->animation, "its name in Spine");
    } else if (!std::holds_alternative<AnimatorSubMachine>(state.motion)) {
        const auto* single = std::get_if<AnimatorClip>(&state.motion);
        std::string ref = single ? single->clip : "";
        row("Clip");
        drawClipField(graph, ref);
        if (!ref.empty()) state.motion = AnimatorClip{ref};
    }
}

} // namespace kineo::editor
