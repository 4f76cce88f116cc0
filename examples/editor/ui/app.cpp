#include "editor/ui/app.hpp"

#include "editor/ui/welcome.hpp"

namespace kineo::editor {

App::App(const Path& state, const std::vector<Path>& files)
    : desk_{state.empty() ? state : state / "recent.txt"}, session_{desk_, state.empty() ? state : state / "drafts"} {
    session_.start(files);
}

void App::draw(const Input& input, float seconds) {
    desk_.key = input.keystroke();
    desk_.seconds = seconds;
    desk_.secondsToDiskCheck -= seconds;
    const int currentId = session_.current() ? session_.current()->id : 0;
    desk_.diskCheckDue = desk_.secondsToDiskCheck <= 0 || std::exchange(shownId_, currentId) != currentId;
    if (desk_.diskCheckDue) {
        desk_.secondsToDiskCheck = 1;
        desk_.pictures.refresh();
        if (desk_.dialogs.empty()) session_.checkFiles();
    }

    ImGui::SetNextWindowPos({});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{px(8), px(4)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0.f);
    ImGui::Begin("editor", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground | noScrolling);
    ImGui::PopStyleVar(2);
    drawMenus();
    if (session_.current()) {
        drawTabs();
        drawFileNotice(*session_.current());
    }
    ImGui::BeginChild(static_cast<ImGuiID>(currentId + 1), {0, -ImGui::GetFrameHeightWithSpacing()}, false,
                      ImGuiWindowFlags_NoBackground | noScrolling);
    if (Tab* tab = session_.current())
        tab->view->draw();
    else
        drawWelcome(session_, desk_.recent.files());
    ImGui::EndChild();
    drawStatusBar();
    if (desk_.key.key == Key::Escape && desk_.dialogs.empty()) closeMenus();
    desk_.dialogs.draw(desk_.key);
    ImGui::End();

    if (command_) std::exchange(command_, {})();
    if (desk_.toOpen) session_.show(std::move(desk_.toOpen));
    if (input.closeRequested()) session_.quit();
    if (desk_.diskCheckDue || !ImGui::IsAnyMouseDown() || done()) session_.keepDrafts();
}

std::string App::title() {
    const Tab* tab = session_.current();
    return (tab ? (tab->document->modified() ? "*" : "") + tab->document->name() + " - " : "") + "Kineo editor";
}

std::vector<Command> App::startCommands() {
    const bool any = session_.current() != nullptr;
    const bool onSheet = any && dynamic_cast<const ClipDocument*>(session_.current()->document.get()) != nullptr;
    return {{onSheet ? "New clip on this sheet" : "New clip...",
             "Ctrl+N",
             {Key::N, true},
             true,
             [this] { session_.newClipOnSheet(); }},
            {"New controller", "Ctrl+Shift+N", {Key::N, true, true}, true, [this] { session_.newController(); }},
            {"New state machine", "Ctrl+M", {Key::M, true}, true, [this] { session_.newMachine(); }},
            {"New timeline", "Ctrl+T", {Key::T, true}, true, [this] { session_.newTimeline(); }},
            {"Open...", "Ctrl+O", {Key::O, true}, true, [this] { session_.browse(); }}};
}

std::vector<Command> App::fileCommands() {
    const Tab* tab = session_.current();
    const bool any = tab != nullptr, revertible = any && tab->document->onDisk() && tab->document->modified();
    const bool savable = any && tab->document->editable();
    const int id = any ? tab->id : 0;
    return {{"Save", "Ctrl+S", {Key::S, true}, savable, [this, id] { session_.save(id); }},
            {"Save as...", "Ctrl+Shift+S", {Key::S, true, true}, savable, [this, id] { session_.saveAs(id); }},
            {"Save all", nullptr, {}, any, [this] { session_.saveAll(); }},
            {"Revert to the file", nullptr, {}, revertible, [this, id] { session_.reload(id); }},
            {"Next tab", "Ctrl+PgDn", {Key::PageDown, true}, any, [this] { turnTab(1); }},
            {"Previous tab", "Ctrl+PgUp", {Key::PageUp, true}, any, [this] { turnTab(-1); }},
            {"Close", "Ctrl+W", {Key::W, true}, any, [this, id] { session_.close(id); }},
            {"Quit", "Ctrl+Q", {Key::Q, true}, true, [this] { session_.quit(); }}};
}

std::vector<Command> App::editCommands() {
    Document* document = session_.current() ? session_.current()->document.get() : nullptr;
    const auto named = [](const std::string& verb, const std::string& step) {
        return step.empty() ? verb : verb + ": " + step;
    };
    const std::string undo = document ? document->undoLabel() : "", redo = document ? document->redoLabel() : "";
    return {{named("Undo", undo), "Ctrl+Z", {Key::Z, true}, !undo.empty(), [document] { document->undo(); }},
            {named("Redo", redo), "Ctrl+Y", {Key::Y, true}, !redo.empty(), [document] { document->redo(); }}};
}

void App::offer(const Command& command) {
    if (ImGui::MenuItem(command.label.c_str(), command.shortcutText, false, command.enabled)) command_ = command.run;
}

void App::listenFor(const std::vector<Command>& commands) {
    if (!desk_.dialogs.empty() || ImGui::IsAnyMouseDown() || !desk_.key.control) return;
    const Keystroke key = desk_.key == Keystroke{Key::Z, true, true} ? Keystroke{Key::Y, true} : desk_.key;
    for (const Command& command : commands) {
        if (!command.enabled || key != command.shortcut) continue;
        leaveField();
        command_ = command.run;
    }
}

void App::drawMenus() {
    const std::vector<Command> start = startCommands(), file = fileCommands(), edit = editCommands();
    const std::vector<Command> own = session_.current() ? session_.current()->view->commands() : std::vector<Command>{};
    if (keysAreFree()) listenFor(own);
    // These act on the document even from a field, whose edits are in it already.
    for (const std::vector<Command>* commands : {&start, &file, &edit}) listenFor(*commands);

    if (!ImGui::BeginMenuBar()) return;
    if (ImGui::BeginMenu("File")) {
        for (const Command& command : start) offer(command);
        drawRecentMenu();
        ImGui::Separator();
        for (const Command& command : file) offer(command);
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("Edit")) {
        for (const Command& command : edit) offer(command);
        if (!own.empty()) ImGui::Separator();
        for (const Command& command : own) offer(command);
        ImGui::EndMenu();
    }
    ImGui::EndMenuBar();
}

void App::drawRecentMenu() {
    if (!ImGui::BeginMenu("Open recent", !desk_.recent.files().empty())) return;
    for (const Path& file : desk_.recent.files()) {
        const IdScope scope{textOf(file).c_str()};
        const std::string folder = textOf(file.parent_path());
        offer({textOf(file.filename()), folder.c_str(), {}, isThere(file), [this, file] { session_.open(file); }});
    }
    ImGui::EndMenu();
}

void App::drawTabs() {
    if (!ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_FittingPolicyScroll)) return;
    for (const Tab& tab : desk_.tabs) {
        const std::string label = tab.document->name() + "###" + std::to_string(tab.id);
        const ImGuiTabItemFlags flags = (tab.document->modified() ? ImGuiTabItemFlags_UnsavedDocument : 0) |
                                        (&tab == session_.current() ? ImGuiTabItemFlags_SetSelected : 0);
        bool open = true;
        const bool notice = tab.recovered || tab.document->fileState() != FileState::Untouched;
        ImGui::PushStyleColor(ImGuiCol_Text, notice ? colors::warning : colors::text);
        const bool selected = ImGui::BeginTabItem(label.c_str(), &open, flags);
        ImGui::PopStyleColor();
        if (ImGui::IsItemActivated()) command_ = [this, id = tab.id] { session_.setCurrent(id); };
        if (selected) ImGui::EndTabItem();
        if (!open) command_ = [this, id = tab.id] { session_.close(id); };
    }
    if (ImGui::TabItemButton("+", ImGuiTabItemFlags_NoTooltip)) ImGui::OpenPopup("new");
    if (ImGui::BeginPopup("new")) {
        for (const Command& command : startCommands()) offer(command);
        drawRecentMenu();
        ImGui::EndPopup();
    }
    ImGui::EndTabBar();
}

/// A bar and not a dialog, so that it takes no key that was meant for a field.
void App::drawFileNotice(Tab& tab) {
    Document& document = *tab.document;
    const int id = tab.id;
    const Answer save{"Save", [this, id] { session_.save(id); }};
    Question notice;
    if (document.fileState() == FileState::Changed) {
        notice.text = "Another program has changed this file, and this tab holds a different version.";
        notice.answers = {{"Load the file", [this, id] { session_.reload(id); }},
                          {"Keep my version", [&document] { document.ignoreFileChange(); }},
                          {"Save mine as...", [this, id] { session_.saveAs(id); }}};
    } else if (document.fileState() == FileState::Broken) {
        notice.text = "The file on disk is broken, so this tab keeps its own version.";
        notice.answers = {{"Replace the file", [this, id] { session_.replaceFile(id); }},
                          {"Save mine as...", [this, id] { session_.saveAs(id); }}};
    } else if (document.fileState() == FileState::Missing) {
        notice.text = "This file has been moved or deleted.";
        notice.answers = {save};
    } else if (tab.recovered) {
        notice.text = "These changes were not saved when the editor last stopped. They have been recovered.";
        notice.answers = {
            save, {"Go on", [&tab] { tab.recovered = false; }}, {"Close", [this, id] { session_.close(id); }}};
    } else {
        return;
    }
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::warningFill);
    const Panel panel{"notice", {0, ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y}, noScrolling};
    ImGui::PopStyleColor();
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(notice.text.c_str());
    for (const Answer& answer : notice.answers) {
        ImGui::SameLine();
        if (ImGui::Button(answer.label.c_str())) command_ = answer.act;
    }
    if (document.fileState() != FileState::Broken) return;
    ImGui::SameLine();
    ImGui::TextUnformatted(document.fileFault().c_str());
    tooltip(document.fileFault());
}

void App::drawStatusBar() {
    desk_.news.secondsLeft -= desk_.seconds;
    const bool fresh = desk_.news.secondsLeft > 0 && !desk_.news.text.empty();
    const std::string text = fresh ? desk_.news.text : session_.current() ? session_.current()->view->hint() : "";
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImColor{fresh ? desk_.news.color : colors::faint}, " %s", text.c_str());
}

void App::turnTab(int by) {
    const int index = static_cast<int>(session_.current() - desk_.tabs.data()), tabs = count(desk_.tabs);
    session_.setCurrent(at(desk_.tabs, (index + by + tabs) % tabs).id);
}

} // namespace kineo::editor
