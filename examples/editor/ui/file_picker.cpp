#include "editor/ui/file_picker.hpp"

#include "editor/documents/lists.hpp"
#include "editor/ui/widgets.hpp"

#include <cstdlib>

namespace kineo::editor {
namespace {

class FilePicker : public Dialog {
public:
    FilePicker(Dialogs& dialogs, FileRequest request)
        : Dialog{request.title}, dialogs_{dialogs}, request_{std::move(request)}, name_{request_.name} {
        enter(request_.folder);
    }

    void draw(Keystroke key) override {
        if (iconButton(Icon::Up, "The folder above", folder_ != folder_.root_path())) enter(folder_.parent_path());
        ImGui::SameLine();
        ImGui::PushTextWrapPos(px(600));
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("%s", textOf(folder_).c_str());
        ImGui::PopTextWrapPos();
        const bool doubleClicked = drawEntries();

        inlineLabel("Name");
        fillBefore(0);
        if (std::exchange(focusName_, false) || ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        if (textField("##name", name_, "a name, or a whole path", ImGuiInputTextFlags_AutoSelectAll)) problem_.clear();
        if (!problem_.empty()) note(problem_, colors::error);

        std::vector<std::string> buttons{saving() ? "Save" : "Open", "Cancel"};
        if (request_.purpose == FileRequest::Purpose::OpenFileOrFolder)
            buttons.insert(buttons.begin() + 1, "Open this folder of frames");
        const int pressed = drawButtons(buttons);
        if (pressed == 0 || doubleClicked || key.key == Key::Enter)
            submit();
        else if (pressed == count(buttons) - 1)
            close();
        else if (pressed == 1)
            finish(folder_);
    }

private:
    bool saving() const { return request_.purpose == FileRequest::Purpose::Save; }

    void enter(const Path& folder) {
        Result<std::vector<FolderEntry>> entries = listFolder(folder, request_.extensions);
        problem_ = entries.error().message;
        focusName_ = true;
        if (entries || folder_.empty()) folder_ = fullPath(folder);
        if (entries) entries_ = std::move(*entries);
    }

    /// Returns true if a file was double-clicked.
    bool drawEntries() {
        ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::field);
        const Panel panel{textOf(folder_).c_str(), {px(600), px(320)}};
        ImGui::PopStyleColor();
        if (entries_.empty()) note("Nothing to list here.");
        std::optional<FolderEntry> opened;
        for (const FolderEntry& entry : entries_) {
            const IdScope scope{entry.name.c_str()};
            const ImVec2 corner = ImGui::GetCursorScreenPos();
            if (ImGui::Selectable("##entry", entry.name == name_, ImGuiSelectableFlags_AllowDoubleClick)) {
                if (!entry.folder || !saving()) name_ = entry.name;
                if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) opened = entry;
            }
            const std::string text = entry.folder ? entry.name + '/' : entry.name;
            ImGui::GetWindowDrawList()->AddText(corner, entry.folder ? colors::accent : colors::text, text.c_str());
        }
        if (opened && opened->folder) {
            enter(folder_ / pathOf(opened->name));
            if (!saving()) name_.clear();
        }
        return opened && !opened->folder;
    }

    Path typedPath() const {
        const char* home = std::getenv("HOME");
        return fullPath(folder_ / pathOf(home && (name_ + '/').starts_with("~/") ? home + name_.substr(1) : name_));
    }

    void submit() {
        focusName_ = true;
        if (name_.empty()) return;
        Path path = typedPath();
        if (isFolder(path)) {
            enter(path);
            name_ = request_.name;
            return;
        }
        if (saving() && extensionOf(path) != request_.extensions.front()) path += request_.extensions.front();
        if (saving() ? !isFolder(path.parent_path()) : !isFile(path)) {
            problem_ =
                saving() ? "There is no folder " + textOf(path.parent_path()) : "There is no file " + textOf(path);
        } else if (saving() && isFile(path)) {
            dialogs_.ask(takenNameQuestion(textOf(path.filename()), [this, path] { finish(path); }));
        } else {
            finish(path);
        }
    }

    void finish(const Path& path) {
        close();
        request_.done(path);
    }

    Dialogs& dialogs_;
    FileRequest request_;
    Path folder_;
    std::vector<FolderEntry> entries_;
    std::string name_, problem_;
    bool focusName_ = true;
};

} // namespace

void pickFile(Dialogs& dialogs, FileRequest request) {
    dialogs.show(std::make_unique<FilePicker>(dialogs, std::move(request)));
}

} // namespace kineo::editor
