#include "editor/documents/rig_file.hpp"
#include "editor/graph/graph.hpp"
#include "editor/ui/file_picker.hpp"

namespace kineo::editor {
namespace {

void browseForClips(Graph& graph) {
    const auto add = [&graph](const Path& file) {
        graph.desk.recent.setFolder(file.parent_path());
        if (isRigFile(file)) return graph.useRig(file);
        if (graph.rigSurvey())
            return graph.desk.dialogs.tell("Can't add " + textOf(file.filename()),
                                           "This controller plays a rig. Remove that to use clips of frames.");
        const Result<std::vector<std::string>> refs = clipRefsIn(graph.document(), file);
        if (!refs) return graph.desk.dialogs.tell("Can't read " + textOf(file.filename()), refs.error().message);
        for (const std::string& ref : *refs) graph.shelf.add(ref);
        graph.desk.secondsToDiskCheck = 0;
    };
    pickFile(graph.desk.dialogs, {.title = "Add a clip, or the clips of a sheet or a rig",
                                  .folder = graph.desk.recent.folder(),
                                  .extensions = clipExtensions(),
                                  .done = add});
}

void drawClipRow(Graph& graph, const std::string& ref) {
    const IdScope scope{ref.c_str()};
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float side = px(36);
    const std::string name = graph.clipName(ref);
    const bool clicked = ImGui::Selectable("##clip", false, ImGuiSelectableFlags_AllowDoubleClick, {0, side});
    if (clicked && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) graph.addStateFor(ref);
    tooltip(ref + "\nDrag it to the graph, or double-click, to make a state.");
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(clipPayload, ref.c_str(), ref.size() + 1);
        ImGui::TextUnformatted(name.c_str());
        ImGui::EndDragDropSource();
    }
    const SpriteAnimClip* clip = graph.shelf.find(ref);
    const Area thumbnail = Area::at(corner, {side, side});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(thumbnail.min, thumbnail.max, colors::raised, px(4));
    if (clip) graph.desk.pictures.drawThumbnail(clip->frames.front(), thumbnail);
    const RigSurvey* rig = graph.rigSurvey();
    if (rig && ImGui::IsRectVisible(thumbnail.min, thumbnail.max))
        graph.desk.pictures.drawThumbnail(rig->stills.at(ref), thumbnail);
    list.AddText(corner + ImVec2{side + px(10), px(10)}, clip || rig ? colors::text : colors::faint, name.c_str());
}

} // namespace

void drawClipList(Graph& graph, const Area& area) {
    const Panel panel{"clips", area};
    if (headingWithAdd("Clips", "Add clips from another folder, a sheet or a rig")) browseForClips(graph);
    graph.drawRigChoice();
    if (graph.shelf.entries().empty())
        note("Clips saved in this file's folder show here. Open an image to make one, or add a sheet with +.");
    for (const auto& [ref, entry] : graph.shelf.entries()) drawClipRow(graph, ref);
}

} // namespace kineo::editor
