#include "editor/timeline/stage_canvas.hpp"

#include "editor/documents/files.hpp"

#include <kineo/scene/quad.hpp>

namespace kineo::editor {
namespace {

/// What the game shows: the frame of the first camera that is on, or with none the view at the world's origin.
Gizmo frameOf(const Sequencer& sequencer, const std::vector<Gizmo>& gizmos) {
    for (const Actor& actor : sequencer.cast.actors) {
        for (const Gizmo& gizmo : gizmos) {
            const ActorLook& look = gizmo.look();
            if (look.childPath == actor.childPath && look.camera && look.camera->enabled) return gizmo;
        }
    }
    const Vec2 view = sequencer.cast.view;
    return {{.place = {(view / 2).withZ()}, .camera = Camera{view.y / 2}}, sequencer.desk.pictures, view};
}

Area contentOfStage(const Gizmo& frame, const std::vector<Gizmo>& gizmos) {
    Area content = frame.bounds().grown(frame.bounds().size().y / 8);
    for (const Gizmo& gizmo : gizmos) content = content.joined(gizmo.bounds());
    return content;
}

void drawActorArt(const Pictures& pictures, const Canvas& canvas, const ActorLook& look) {
    const FramePlace place{canvas.toScreen(ImVec2{}), canvas.zoom()};
    const Sprite& sprite = look.sprite;
    if (!sprite.visible) return;
    Pose pose = look.pose;
    const Affine toWorld = affineOf(look.world());
    for (PosePart& part : pose.parts) {
        for (Vec2& vertex : part.vertices) vertex = toWorld(vertex);
    }
    pictures.draw(pose, place);
    pictures.drawEntity(sprite, look.world(), place);
    if (!sprite.texture.empty() || sprite.size == Vec2{}) return;
    const auto corner = [&, quad = quadOf(sprite, look.world())](std::size_t index) {
        return rounded(canvas.toScreen(point(quad.corners[index])));
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImDrawListFlags flags = std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
    list.AddQuadFilled(corner(0), corner(1), corner(2), corner(3),
                       ImColor{sprite.color.r, sprite.color.g, sprite.color.b, sprite.color.a});
    list.Flags = flags;
    // Boxes look alike, so each says who it is.
    if (length(corner(3) - corner(0)) < px(16) || length(corner(1) - corner(0)) < px(32)) return;
    const bool light = sprite.color.r + 2 * sprite.color.g + sprite.color.b > 2;
    const auto alpha = static_cast<ImU32>(200 * std::clamp(sprite.color.a, 0.f, 1.f));
    drawCentred(look.childPath, (corner(0) + corner(2)) * 0.5f,
                colors::faded(light ? colors::backdrop : colors::text, alpha), length(corner(1) - corner(0)), 0.9f);
}

/// Fills the frame, or shades all that lies outside it.
void drawFrameFill(const Canvas& canvas, const Gizmo& frame, bool outside) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::array<ImVec2, 4> inner = frame.corners(), outer{};
    const ImVec2 centre = canvas.toScreen(frame.bounds().centre());
    const float beyond = 4 * (length(canvas.screen().size()) + length(centre - canvas.screen().centre()));
    for (std::size_t index = 0; index < 4; ++index) {
        inner[index] = canvas.toScreen(inner[index]);
        outer[index] =
            inner[index] + (inner[index] - centre) * (beyond / std::max<float>(length(inner[index] - centre), 1));
    }
    const ImDrawListFlags flags = std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
    if (!outside) list.AddQuadFilled(inner[0], inner[1], inner[2], inner[3], IM_COL32(65, 69, 80, 255));
    for (std::size_t index = 0; outside && index < 4; ++index) {
        list.AddQuadFilled(inner[index], outer[index], outer[(index + 1) % 4], inner[(index + 1) % 4],
                           colors::faded(colors::canvas, 120));
    }
    list.Flags = flags;
}

/// The selected actor if it is there, and otherwise the one in front. Null if there is none.
const Gizmo* gizmoAt(const Sequencer& sequencer, const Canvas& canvas, const std::vector<Gizmo>& gizmos) {
    const Gizmo* found = nullptr;
    for (const Gizmo& gizmo : gizmos) {
        if (!gizmo.isAt(canvas, ImGui::GetMousePos())) continue;
        if (gizmo.look().childPath == sequencer.selection.actor) return &gizmo;
        found = &gizmo;
    }
    return found;
}

void drawGizmos(const Sequencer& sequencer, const Canvas& canvas, const std::vector<Gizmo>& gizmos) {
    const Gizmo* pointedAt = canvas.hovered() && !canvas.held() ? gizmoAt(sequencer, canvas, gizmos) : nullptr;
    for (const Gizmo& gizmo : gizmos) {
        const ActorLook& look = gizmo.look();
        const bool selected = look.childPath == sequencer.selection.actor;
        const bool unseen = (gizmo.empty() || !look.sprite.visible) && !look.camera && !sequencer.player.playing();
        if (selected || &gizmo == pointedAt)
            gizmo.drawOutline(canvas, selected ? colors::accent : colors::text);
        else if (look.camera || unseen)
            gizmo.drawOutline(canvas,
                              look.camera && look.camera->enabled ? colors::label : colors::faded(colors::line, 150));
        if (unseen) {
            const Area area = canvas.toScreen(gizmo.bounds());
            drawCentred(labelOf(*sequencer.cast.find(look.childPath)), area.centre(), colors::faint, 1e6f, 0.85f);
        }
        if (selected) gizmo.drawHandles(canvas);
    }
}

} // namespace

void StageCanvas::draw(Sequencer& sequencer, const Area& area, const std::vector<std::string>& cues) {
    const Panel panel{"stage", area, noScrolling};
    drawToolbar(sequencer);
    Pictures& pictures = sequencer.desk.pictures;
    std::vector<Gizmo> gizmos;
    for (ActorLook& look : sequencer.player.looks())
        gizmos.emplace_back(std::move(look), pictures, sequencer.cast.view);
    const Gizmo frame = frameOf(sequencer, gizmos);
    if (std::exchange(view_, sequencer.cast.view) != sequencer.cast.view) content_.reset();
    if (!content_) content_ = contentOfStage(frame, gizmos);
    if (following_) cameraCanvas_.fit();
    canvas().begin(ImGui::GetContentRegionAvail(), following_ ? frame.bounds() : *content_);

    box_.beginOver(canvas().screen());
    drawFrameFill(canvas(), frame, false);
    for (const Gizmo& gizmo : gizmos) drawActorArt(pictures, canvas(), gizmo.look());
    drawFrameFill(canvas(), frame, true);
    drawGizmos(sequencer, canvas(), gizmos);
    if (sequencer.rows.size() == 1 && sequencer.cast.actors[0].art.kind == Art::Kind::None)
        drawCentred("Drag art here from the left.", canvas().screen().centre(), colors::faint);
    box_.end("", cues, sequencer.desk.seconds);

    if (canvas().pressed()) press(sequencer, gizmos);
    followDrag(sequencer);
    canvas().end();
    if (const ArtChoice* choice = acceptArt(sequencer)) drop(sequencer, gizmos, *choice);
}

void StageCanvas::fit() {
    content_.reset();
    freeCanvas_.fit();
}

void StageCanvas::drawToolbar(Sequencer& sequencer) {
    ImGui::Checkbox("Auto key", &sequencer.autoKey);
    tooltip("A change to an actor sets a key at the playhead.\nWith this off, a property that has no keys changes only "
            "in the preview's cast.");
    ImGui::SameLine(0, px(16));
    ImGui::Checkbox("Follow the camera", &following_);
    if (canvas().drawZoomControls()) fit();
}

void StageCanvas::press(Sequencer& sequencer, const std::vector<Gizmo>& gizmos) {
    for (const Gizmo& gizmo : gizmos) {
        if (gizmo.look().childPath != sequencer.selection.actor) continue;
        if (const std::optional<Grip> handle = gizmo.handleAt(canvas(), ImGui::GetMousePos())) {
            drag_ = Drag{gizmo, *handle, canvas().pointer()};
            return;
        }
    }
    const Gizmo* pressed = gizmoAt(sequencer, canvas(), gizmos);
    sequencer.selection = {pressed ? std::optional{pressed->look().childPath} : std::nullopt};
    if (pressed) drag_ = Drag{*pressed, {}, canvas().pointer()};
}

void StageCanvas::followDrag(Sequencer& sequencer) {
    if (!canvas().held()) drag_.reset();
    if (!drag_ || !(drag_->moved = drag_->moved || ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3)))) return;
    constexpr const char* labels[] = {"Move actor", "Turn actor", "Scale actor"};
    sequencer.pose(labels[static_cast<int>(drag_->grip.kind)], drag_->start.look().childPath,
                   drag_->start.drag(drag_->grip, drag_->from, canvas().pointer(), px(4) / canvas().zoom(),
                                     ImGui::GetIO().KeyShift));
}

/// An actor that shows nothing takes the art. Anywhere else, it makes a new one.
void StageCanvas::drop(Sequencer& sequencer, const std::vector<Gizmo>& gizmos, const ArtChoice& choice) {
    const Gizmo* target = gizmoAt(sequencer, canvas(), gizmos);
    if (target == nullptr || !target->empty()) {
        const bool rig = choice.art.kind == Art::Kind::Rig;
        sequencer.addActor(rig ? clipName(sequencer.document, choice.art.ref) : choice.name, choice.art,
                           {canvas().pointer().x, canvas().pointer().y});
        return;
    }
    Actor actor = *sequencer.cast.find(target->look().childPath);
    actor.art = choice.art;
    sequencer.selection = {actor.childPath};
    sequencer.updateActor("Choose art", actor);
}

} // namespace kineo::editor
