// The inspector's fields for the selected actor.
#include "editor/documents/files.hpp"
#include "editor/timeline/sequencer.hpp"

#include <kineo/scene/quad.hpp>

namespace kineo::editor {
namespace {

/// A button that sets a key of each property. It is white if one has keys, and amber if a key is at the playhead.
void drawKeyButton(Sequencer& sequencer, const Actor& actor, const std::vector<std::string>& properties) {
    ImU32 ink = colors::line;
    for (const std::string& property : properties) {
        const std::optional<LaneId> lane = findProperty(sequencer.data(), actor.childPath, property);
        if (!lane) continue;
        for (const Keyframe& key : channelAt(sequencer.data(), *lane)->keyframes) {
            if (ink != colors::warning) ink = key.time == sequencer.player.time() ? colors::warning : colors::text;
        }
    }
    ImGui::SameLine();
    if (iconButton(Icon::Keyframe, "Set a key at the playhead")) sequencer.keyAsItIs(actor.childPath, properties);
    drawIcon(Icon::Keyframe, Area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}.centre(), px(5), ink);
}

/// The values that the properties have at the playhead, side by side.
void drawPropertyRow(Sequencer& sequencer, const Actor& actor, const char* name,
                     const std::vector<std::string>& properties, float step, float least = -1e9f, float most = 1e9f) {
    const IdScope scope{name};
    row(name);
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float width = (roomLeft().size().x - ImGui::GetFrameHeight()) / static_cast<float>(properties.size()) - gap;
    PropertyValues values;
    bool changed = false;
    for (const std::string& property : properties) {
        const IdScope field{property.c_str()};
        if (!values.empty()) ImGui::SameLine();
        values.push_back({property, sequencer.player.value(actor.childPath, property).value_or(0)});
        ImGui::SetNextItemWidth(std::max<float>(width, 1));
        changed |= dragField("##value", values.back().value, step, least, most);
    }
    if (changed) sequencer.pose("Set property", actor.childPath, values);
    drawKeyButton(sequencer, actor, properties);
}

void drawColorRow(Sequencer& sequencer, const Actor& actor) {
    const IdScope scope{"color"};
    const std::vector<std::string> properties{"Sprite.color.r", "Sprite.color.g", "Sprite.color.b"};
    float parts[3];
    for (std::size_t part = 0; part < 3; ++part)
        parts[part] = sequencer.player.value(actor.childPath, properties[part]).value_or(1);
    row("Colour");
    const float right = roomLeft().max.x;
    if (ImGui::ColorEdit3("##color", parts, ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoDragDrop)) {
        sequencer.pose("Set colour", actor.childPath,
                       {{properties[0], parts[0]}, {properties[1], parts[1]}, {properties[2], parts[2]}});
    }
    ImGui::SameLine();
    ImGui::Dummy({std::max<float>(right - roomLeft().min.x - ImGui::GetFrameHeightWithSpacing(), 0), 0});
    drawKeyButton(sequencer, actor, properties);
}

void drawActorName(Sequencer& sequencer, const Actor& actor) {
    if (actor.childPath.empty()) return note("The entity that plays the timeline. Its childPath is empty.");
    row("Name");
    if (sequencer.selection.items.empty()) sequencer.focusIfNaming();
    if (std::string name = actor.childPath; textField("##name", name, "", ImGuiInputTextFlags_AutoSelectAll)) {
        sequencer.edit("Rename actor", [name](TimelineDef& timeline, TimelineSelection& selection) {
            return renameActor(timeline, *std::exchange(selection.actor, name), name);
        });
    }
    tooltip("The childPath, which the game binds to an entity");
}

std::optional<Art> chooseArt(const Sequencer& sequencer, const Art& art) {
    const std::string shown = art.kind == Art::Kind::None  ? "nothing"
                              : art.kind == Art::Kind::Box ? "box"
                              : art.rigClip.empty()        ? clipName(sequencer.document, art.ref)
                                                           : clipName(sequencer.document, art.ref) + ": " + art.rigClip;
    row("Shows");
    if (!ImGui::BeginCombo("##art", shown.c_str(), ImGuiComboFlags_HeightLarge)) return std::nullopt;
    std::optional<Art> chosen;
    if (ImGui::Selectable("nothing")) chosen = Art{};
    if (ImGui::Selectable("box")) chosen = Art{Art::Kind::Box};
    for (const auto& [path, file] : sequencer.art.files()) {
        if (!sequencer.art.isOnOffer(path)) continue;
        const IdScope scope{textOf(path).c_str()};
        const std::string prefix = file.choices.size() > 1 ? textOf(path.stem()) + ": " : "";
        for (const ArtChoice& choice : file.choices) {
            if (ImGui::Selectable((prefix + choice.name).c_str(), choice.art == art)) chosen = choice.art;
        }
    }
    ImGui::EndCombo();
    return chosen;
}

void drawCastFields(Sequencer& sequencer, const Actor& original) {
    Actor actor = original;
    const float right = roomLeft().max.x;
    heading("In the preview");
    if (!actor.childPath.empty()) {
        ImGui::SameLine();
        ImGui::SetCursorScreenPos({right - 2 * ImGui::GetFrameHeight(), roomLeft().min.y});
        int by = iconButton(Icon::Up, "Draw it behind the actor above") ? -1 : 0;
        ImGui::SameLine(0, 0);
        by += iconButton(Icon::Down, "Draw it in front of the actor below") ? 1 : 0;
        if (by != 0) {
            sequencer.edit("Reorder actors", [by, path = actor.childPath](TimelineDef& timeline, TimelineSelection&) {
                return restackActor(timeline, path, by);
            });
        }
    }
    const std::optional<Art> chosen = chooseArt(sequencer, actor.art);
    actor.art = chosen.value_or(actor.art);
    if (actor.art.kind == Art::Kind::Box) {
        row("Size");
        sizeFields(actor.boxSize);
    }
    ImGui::Checkbox("Flip", &actor.flipX);
    ImGui::SameLine();
    if (ImGui::Checkbox("On screen", &actor.onScreen)) { // It stays where it is seen.
        const Affine toWorld = affineOf(sequencer.player.screenSpace());
        const Vec2 place = (actor.onScreen ? toWorld.inverse().value_or(Affine{}) : toWorld)(actor.place.position.xy());
        actor.place.position = {std::round(place.x), std::round(place.y)};
    }
    tooltip("It is in ScreenSpace: its place is in pixels of the view, wherever the camera is.");
    ImGui::SameLine();
    ImGui::Checkbox("Camera", &actor.camera);
    // Art that was only found is saved once it is chosen.
    if (chosen || actor != original) sequencer.updateActor("Edit actor", actor);
}

} // namespace

void drawActorFields(Sequencer& sequencer, const Actor& actor) {
    const IdScope scope{"actor"};
    heading(actor.childPath.empty() ? labelOf(actor) : "Actor");
    drawActorName(sequencer, actor);
    drawPropertyRow(sequencer, actor, "Position", {"Transform.position.x", "Transform.position.y"}, 1);
    drawPropertyRow(sequencer, actor, "Rotation", {"Transform.rotation"}, 1);
    if (actor.camera) drawPropertyRow(sequencer, actor, "Half height", {"Camera.orthoSize"}, 1, 1);
    if (!actor.camera || actor.art.kind != Art::Kind::None) {
        drawPropertyRow(sequencer, actor, "Scale", {"Transform.scale.x", "Transform.scale.y"}, 0.01f);
        drawPropertyRow(sequencer, actor, "Opacity", {"Sprite.color.a"}, 0.01f, 0, 1);
        drawColorRow(sequencer, actor);
    }
    sectionBreak();
    drawCastFields(sequencer, actor);
}

} // namespace kineo::editor
