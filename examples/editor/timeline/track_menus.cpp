#include "editor/documents/files.hpp"
#include "editor/timeline/sequencer.hpp"

namespace kineo::editor {
namespace {

/// A field in a menu. Returns its text once Enter is pressed.
std::optional<std::string> typedInMenu(const char* hint) {
    ImGui::SetNextItemWidth(px(230));
    std::string typed;
    if (!textField("##typed", typed, hint, ImGuiInputTextFlags_EnterReturnsTrue) || typed.empty()) return std::nullopt;
    ImGui::CloseCurrentPopup();
    return typed;
}

void drawPropertyMenu(Sequencer& sequencer, const Actor& actor) {
    for (const std::string& property : sequencer.player.properties()) {
        const bool held = sequencer.player.value(actor.childPath, property).has_value();
        if (held && ImGui::MenuItem(property.c_str())) sequencer.keyAsItIs(actor.childPath, {property});
    }
    if (const auto typed = typedInMenu("or the game's own, then Enter")) sequencer.keyAsItIs(actor.childPath, {*typed});
}

/// A small picture of a curve, at the right of the last item.
void drawCurveSketch(const KeyCurve& curve) {
    constexpr int samples = 24;
    const PropertyChannel channel{"", {{.interpolation = curve.interpolation, .easing = curve.easing}, {1.0, 1}}};
    const Area item{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    std::vector<ImVec2> points;
    for (int sample = 0; sample <= samples; ++sample) {
        const float across = static_cast<float>(sample) / samples;
        points.emplace_back(item.max.x - px(34) + across * px(28),
                            item.max.y - px(5) - evaluateChannel(channel, across) * (item.size().y - px(10)));
    }
    ImGui::GetWindowDrawList()->AddPolyline(points.data(), count(points), colors::accent, 0, px(1.5f));
}

void offerCurve(Sequencer& sequencer, const KeyCurve& curve) {
    if (ImGui::MenuItem(curve.name.c_str(), "    ")) {
        sequencer.edit("Set curve", [curve](TimelineDef& timeline, TimelineSelection& selection) {
            return setCurve(timeline, selection, curve);
        });
    }
    drawCurveSketch(curve);
}

} // namespace

void drawTrackMenu(Sequencer& sequencer, const Actor& actor) {
    const std::string& path = actor.childPath;
    const auto offerKeys = [&](const char* label, const std::vector<std::string>& properties) {
        if (ImGui::MenuItem(label)) sequencer.keyAsItIs(path, properties);
    };
    offerKeys("Position", {"Transform.position.x", "Transform.position.y"});
    offerKeys("Rotation", {"Transform.rotation"});
    if (actor.camera) {
        offerKeys("Zoom", {"Camera.orthoSize"});
    } else {
        offerKeys("Scale", {"Transform.scale.x", "Transform.scale.y"});
        offerKeys("Opacity", {"Sprite.color.a"});
    }
    if (ImGui::BeginMenu("Other property")) {
        drawPropertyMenu(sequencer, actor);
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("Clip")) {
        drawClipMenu(sequencer, actor, sequencer.snapped(sequencer.player.time()));
        ImGui::EndMenu();
    }
    const TimelineTrack tracks[] = {ActivationTrack{"", path}, MarkerTrack{"", path},     CustomEventTrack{"", path},
                                    AudioTrack{"", path},      AnimFramesTrack{"", path}, SpineTrack{"", path}};
    for (const TimelineTrack& track : tracks) {
        if (!ImGui::MenuItem(kindOf(track).c_str())) continue;
        const std::vector<std::string> images = sequencer.art.images();
        const std::string name = std::holds_alternative<AnimFramesTrack>(track) && !images.empty() ? images[0] : "";
        sequencer.naming = itemsHaveNames(track);
        sequencer.edit("Add track",
                       [=, time = sequencer.holdPlayhead()](TimelineDef& timeline, TimelineSelection& selection) {
                           Result<void> added = addTrack(timeline, selection, track);
                           return added ? addItem(timeline, selection, *selection.lane, time, name) : added;
                       });
    }
}

void drawClipMenu(Sequencer& sequencer, const Actor& actor, Time time) {
    for (const std::string& clip : sequencer.art.clipsFor(sequencer.document, actor)) {
        const IdScope scope{clip.c_str()};
        if (ImGui::MenuItem(clipName(sequencer.document, clip).c_str()))
            sequencer.playClipAt(actor.childPath, time, clip);
        tooltip(clip);
    }
    if (const auto typed = typedInMenu("or type a name, then Enter"))
        sequencer.playClipAt(actor.childPath, time, *typed);
}

void drawCurveMenu(Sequencer& sequencer) {
    const std::vector<KeyCurve> curves = keyCurves();
    const auto familyOf = [](const KeyCurve& curve) -> std::string {
        if (!curve.easing || !curve.name.starts_with("ease")) return {};
        return curve.name.substr(curve.name.find_last_of("QCSEB"));
    };
    std::string family;
    for (const KeyCurve& curve : curves) {
        if (familyOf(curve).empty()) offerCurve(sequencer, curve);
        if (familyOf(curve) == family) continue;
        if (family.empty()) ImGui::Separator();
        family = familyOf(curve);
        if (!ImGui::BeginMenu(family.c_str())) continue;
        for (const KeyCurve& member : curves) {
            if (familyOf(member) == family) offerCurve(sequencer, member);
        }
        ImGui::EndMenu();
    }
}

} // namespace kineo::editor
