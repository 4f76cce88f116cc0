#include "editor/rig/rig_view.hpp"

#include "editor/documents/files.hpp"
#include "editor/ui/canvas.hpp"
#include "editor/ui/preview_box.hpp"

namespace kineo::editor {
namespace {

class RigView : public View {
public:
    RigView(Desk& desk, RigFile& file) : desk_{desk}, file_{file} { showRig(file.mainRig()); }

    void draw() override {
        if (desk_.diskCheckDue && file_.refresh()) showRig(file_.find(rigName_) ? rigName_ : file_.mainRig());
        Area room = roomLeft();
        drawSidebar(desk_.layout.cut(room, Side::Left, "rig side", 0.21f));
        drawStage(room);
        if (desk_.pressed({Key::Space})) togglePlaying();
        if (desk_.pressed({Key::B})) showingBones_ = !showingBones_;
        if (desk_.pressed({Key::F})) canvas_.fit();
    }

    std::string hint() const override { return "Click a clip to fade to it. Point at a bone to see its name."; }
    std::string problem() override { return file_.problem(); }

private:
    const Rig& rig() const { return *file_.find(rigName_); }
    bool playing() const { return !paused_ && !player_.finished(); }

    /// Null for the set-up pose.
    const RigClip* clip() const {
        const int index = indexOfName(rig().clips, clipName_);
        return index < 0 ? nullptr : &at(rig().clips, index);
    }

    void showRig(std::string name) {
        rigName_ = std::move(name);
        desk_.pictures.load(file_.set().textures);
        survey_ = surveyRig(file_.set(), rig());
        const bool afresh = player_.showRig(file_.set(), rigName_);
        if (afresh || indexOfName(rig().skins, skin_) < 0) setSkin(rig().skins.empty() ? "" : rig().skins.front().name);
        if (afresh || clip() == nullptr) start(rig().clips.empty() ? "" : rig().clips.front().name, {});
        if (afresh) canvas_.fit();
    }

    void setSkin(const std::string& name) { player_.setSkin(skin_ = name); }
    void start(const std::string& name, Time fade) { player_.play(clipName_ = name, fade); }

    void togglePlaying() {
        paused_ = playing();
        if (player_.finished()) start(clipName_, {});
    }

    void drawSidebar(const Area& area) {
        const Panel panel{"rig", area};
        heading("Rig");
        row("Rig");
        if (const auto chosen = choose("##rig", rigName_, namesOf(file_.set().rigs)))
            showRig(at(file_.set().rigs, *chosen).name);
        if (rig().skins.size() > 1) {
            row("Skin");
            if (const auto chosen = choose("##skin", skin_, namesOf(rig().skins)))
                setSkin(at(rig().skins, *chosen).name);
        }
        row("Fade");
        durationField("##fade", fade_, "0 ms", 0);
        tooltip("Milliseconds over which the next clip blends in");
        if (primaryButton("New controller for this rig", {-FLT_MIN, 0}))
            desk_.toOpen = newControllerFor(file_.path(), rigName_);
        if (!file_.problem().empty()) note("This is the last version that loaded. " + file_.problem(), colors::error);
        for (const TextureSource& texture : file_.set().textures) {
            if (!desk_.pictures.find(texture.name)) note("Can't load the image " + texture.path, colors::warning);
        }
        sectionBreak();
        heading("Clips");
        drawClipRow("", "Set-up pose");
        for (const RigClip& each : rig().clips) drawClipRow(each.name, each.name + (each.passes == 1 ? ", once" : ""));
    }

    void drawClipRow(const std::string& name, const std::string& label) {
        const IdScope scope{name.c_str()};
        const Area thumbnail = Area::at(ImGui::GetCursorScreenPos(), {px(36), px(36)});
        if (ImGui::Selectable("##clip", name == clipName_, 0, {0, px(36)}))
            start(name, paused_ ? Time{} : fade_.value_or(Time{}));
        if (!ImGui::IsItemVisible()) return;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(thumbnail.min, thumbnail.max, colors::raised, px(4));
        desk_.pictures.drawThumbnail(survey_.stills.at(name), thumbnail);
        list.AddText(thumbnail.min + ImVec2{px(46), px(10)}, colors::text, label.c_str());
    }

    void drawStage(const Area& area) {
        const Panel panel{"stage", area, noScrolling};
        drawTransport();
        const std::vector<std::string> events = player_.update(paused_ ? 0.f : desk_.seconds);
        const Pose pose = player_.pose();
        canvas_.begin(ImGui::GetContentRegionAvail(), Area::of(survey_.bounds));
        box_.beginOver(canvas_.screen());
        const FramePlace place{canvas_.toScreen(ImVec2{}), canvas_.zoom()};
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddLine({canvas_.screen().min.x, place.pivot.y}, {canvas_.screen().max.x, place.pivot.y}, colors::raised);
        list.AddLine({place.pivot.x, canvas_.screen().min.y}, {place.pivot.x, canvas_.screen().max.y}, colors::raised);
        desk_.pictures.draw(pose, place);
        if (showingBones_) drawBoxes(pose.boxes);
        if (showingBones_) drawBones(pose.bones);
        box_.end("", events, desk_.seconds);
        canvas_.end();
    }

    void drawTransport() {
        if (iconButton(playing() ? Icon::Pause : Icon::Play, "Play or pause (Space)", clip() != nullptr))
            togglePlaying();
        ImGui::SameLine();
        const double length = clip() ? clip()->duration.seconds() * std::max<int>(clip()->passes, 1) : 0;
        auto seconds = static_cast<float>(player_.time().seconds());
        ImGui::SetNextItemWidth(std::max<float>(ImGui::GetContentRegionAvail().x - px(200), px(40)));
        if (ImGui::SliderFloat("##time", &seconds, 0, static_cast<float>(length), "%.2f s",
                               ImGuiSliderFlags_AlwaysClamp) &&
            clip()) {
            start(clipName_, {}); // Ends any fade, which would hide the pose.
            player_.setTime(seconds);
            paused_ = true;
        }
        ImGui::SameLine();
        ImGui::Checkbox("Bones", &showingBones_);
        canvas_.drawZoomControls();
    }

    void drawBoxes(const std::vector<PoseBox>& boxes) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        for (const PoseBox& box : boxes) {
            const ImU32 color = box.slot == "hit" ? colors::error : colors::live;
            for (const Vec2 corner : box.corners) list.PathLineTo(canvas_.toScreen(point(corner)));
            list.PathStroke(color, ImDrawFlags_Closed, px(2));
            list.AddText(canvas_.toScreen(point(box.corners.front())), color, box.slot.c_str());
        }
    }

    /// The one nearest the pointer is lit, and named.
    void drawBones(const std::vector<PoseBone>& bones) const {
        const PoseBone* nearest = nullptr;
        float reach = px(14);
        for (const PoseBone& bone : bones) {
            drawBone(bone, colors::accent);
            const float distance = distanceToSegment(ImGui::GetMousePos(), canvas_.toScreen(point(bone.joint)),
                                                     canvas_.toScreen(point(bone.tip)));
            if (!canvas_.hovered() || distance >= reach) continue;
            reach = distance;
            nearest = &bone;
        }
        if (nearest == nullptr) return;
        drawBone(*nearest, colors::warning);
        ImGui::SetTooltip("%s", nearest->name.c_str());
    }

    void drawBone(const PoseBone& bone, ImU32 color) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImVec2 joint = canvas_.toScreen(point(bone.joint)), tip = canvas_.toScreen(point(bone.tip));
        list.AddLine(joint, tip, colors::backdrop, px(4));
        list.AddLine(joint, tip, color, px(2));
        list.AddCircleFilled(joint, px(4.5f), colors::backdrop);
        list.AddCircleFilled(joint, px(3), color);
    }

    Desk& desk_;
    RigFile& file_;
    RigPlayer player_;
    RigSurvey survey_;
    Canvas canvas_{8, false};
    PreviewBox box_;
    std::string rigName_, clipName_, skin_;
    std::optional<Time> fade_ = Time{0.2};
    bool paused_ = false, showingBones_ = true;
};

} // namespace

std::unique_ptr<View> makeRigView(Desk& desk, RigDocument& document) {
    return std::make_unique<RigView>(desk, document.file);
}

} // namespace kineo::editor
