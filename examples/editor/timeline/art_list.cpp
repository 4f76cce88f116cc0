#include "editor/documents/files.hpp"
#include "editor/timeline/sequencer.hpp"
#include "editor/ui/file_picker.hpp"

namespace kineo::editor {
namespace {

constexpr const char* artPayload = "art";

const ArtChoice& boxChoice() {
    static const ArtChoice box{"box", {Art::Kind::Box}};
    return box;
}

/// The text is the index of the choice, a space, and the path of its file. With no path, it stands for a box.
void offerArt(const Path& file, int index, const std::string& name) {
    if (!ImGui::BeginDragDropSource()) return;
    const std::string text = std::to_string(index) + ' ' + textOf(file);
    ImGui::SetDragDropPayload(artPayload, text.c_str(), text.size() + 1);
    ImGui::TextUnformatted(name.c_str());
    ImGui::EndDragDropSource();
}

void browseForArt(Sequencer& sequencer) {
    std::vector<std::string> extensions = clipExtensions();
    extensions.insert(extensions.end(), imageExtensions().begin(), imageExtensions().end());
    const auto add = [&sequencer](const Path& file) {
        sequencer.desk.recent.setFolder(file.parent_path());
        sequencer.desk.secondsToDiskCheck = 0;
        if (const Result<void> added = sequencer.art.add(sequencer.document, file); !added)
            sequencer.desk.dialogs.tell("Can't add " + textOf(file.filename()), added.error().message);
    };
    pickFile(sequencer.desk.dialogs, {.title = "Add a sheet, a clip, a rig or an image",
                                      .purpose = FileRequest::Purpose::OpenFileOrFolder,
                                      .folder = sequencer.desk.recent.folder(),
                                      .extensions = extensions,
                                      .done = add});
}

/// A row with a picture and a name. Returns true if it was clicked.
bool drawArtRow(Sequencer& sequencer, const ArtFile* file, int index, const std::string& label) {
    const ArtChoice& choice = file ? at(file->choices, index) : boxChoice();
    const Area thumbnail = Area::at(ImGui::GetCursorScreenPos(), {px(24), px(24)});
    const bool clicked = ImGui::Selectable("##art", false, 0, {0, thumbnail.size().y});
    if (!ImGui::IsItemVisible() && !ImGui::IsItemActive()) return clicked;
    tooltip(file ? textOf(file->watch.path().filename()) + "\nDrag it to the stage, or to an actor's row."
                 : "A plain rectangle, as for a bar or a button. Drag it to the stage.");
    offerArt(file ? file->watch.path() : Path{}, index, choice.name);

    Pictures& pictures = sequencer.desk.pictures;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(thumbnail.min, thumbnail.max, colors::raised, px(4));
    if (choice.art.kind == Art::Kind::Image) pictures.loadImage(textOf(file->watch.path()));
    if (choice.picture)
        pictures.drawThumbnail(*choice.picture, thumbnail);
    else if (file)
        pictures.drawThumbnail(file->survey.stills.at(choice.art.rigClip), thumbnail);
    else
        list.AddRectFilled(thumbnail.min + ImVec2{px(4), px(8)}, thumbnail.max - ImVec2{px(4), px(8)}, colors::text);
    list.AddText(thumbnail.min + ImVec2{px(32), px(4)}, colors::text, label.c_str());
    return clicked;
}

/// A file with several clips opens and closes with a click, and stands for the first of them.
void drawArtFile(Sequencer& sequencer, const Path& path, const ArtFile& file) {
    const IdScope scope{textOf(path).c_str()};
    const bool several = file.choices.size() > 1;
    const ImVec2 arrow{roomLeft().max.x - px(8), roomLeft().min.y + px(12)};
    const std::string label = file.rigs ? file.rigs->mainRig() : several ? textOf(path.stem()) : file.choices[0].name;
    const bool clicked = drawArtRow(sequencer, &file, 0, label);
    if (!several) return;
    const bool open = ImGui::GetStateStorage()->GetBool(ImGui::GetID("open")) != clicked;
    ImGui::GetStateStorage()->SetBool(ImGui::GetID("open"), open);
    drawIcon(open ? Icon::Up : Icon::Down, arrow, px(5), colors::faint);
    if (!open) return;
    ImGui::Indent();
    for (int index = 0; index < count(file.choices); ++index) {
        const IdScope row{index};
        drawArtRow(sequencer, &file, index, at(file.choices, index).name);
    }
    ImGui::Unindent();
}

} // namespace

const ArtChoice* acceptArt(const Sequencer& sequencer) {
    if (!ImGui::BeginDragDropTarget()) return nullptr;
    const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(artPayload);
    const std::string text = payload ? static_cast<const char*>(payload->Data) : "";
    ImGui::EndDragDropTarget();
    if (text.empty()) return nullptr;
    const Path path = pathOf(text.substr(text.find(' ') + 1));
    if (path.empty()) return &boxChoice();
    const auto file = sequencer.art.files().find(path);
    const int index = std::stoi(text);
    return file != sequencer.art.files().end() && has(file->second.choices, index) ? &at(file->second.choices, index)
                                                                                   : nullptr;
}

void drawArtList(Sequencer& sequencer, const Area& area) {
    const Panel panel{"art", area};
    if (headingWithAdd("Art", "Add a sheet, a clip, a rig or an image from another folder")) browseForArt(sequencer);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{px(6), px(2)});
    drawArtRow(sequencer, nullptr, 0, "box");
    bool any = false;
    for (const auto& [path, file] : sequencer.art.files()) {
        if (!sequencer.art.isOnOffer(path)) continue;
        drawArtFile(sequencer, path, file);
        any = true;
    }
    ImGui::PopStyleVar();
    if (!any) note("The sheets, clips, rigs and images in this file's folder show here. Add others with +.");
}

} // namespace kineo::editor
