#include "editor/graph/graph.hpp"
#include "editor/ui/file_picker.hpp"

namespace kineo::editor {
namespace {

void browseForClips(Graph& graph) {
    const auto add = [&graph](const Path& file) {
        const Result<std::vector<std::string>> refs = clipRefsIn(graph.document(), file);
        graph.desk.recent.setFolder(file.parent_path());
        if (!refs) return graph.desk.dialogs.tell("Can't read " + textOf(file.filename()), refs.error().message);
        for (const std::string& ref : *refs) graph.shelf.add(ref);
        graph.desk.secondsToDiskCheck = 0;
    };
    pickFile(graph.desk.dialogs, {.title = "Add a clip, or the clips of a sheet",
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
    list.AddText(corner + ImVec2{side + px(10), px(10)}, clip ? colors::text : colors::faint, name.c_str());
}

} // namespace

void drawClipList(Graph& graph) {
    const Panel panel{"clips", {sidebarWidth(), 0}};
    if (headingWithAdd("Clips", "Add clips from another folder, or from a sheet")) browseForClips(graph);
    if (graph.shelf.entries().empty())
        note("Clips saved in this file's folder show here. Open an image to make one, or add a sheet with +.");
    for (const auto& [ref, entry] : graph.shelf.entries()) drawClipRow(graph, ref);
}

} // namespace kineo::editor
