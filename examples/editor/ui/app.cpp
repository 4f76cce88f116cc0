#include "editor/ui/app.hpp"

#include "editor/ui/welcome.hpp"

namespace kineo::editor {

void App::draw(const Input& input, float seconds) {
    desk_.key = input.keystroke();
    desk_.seconds = seconds;
    desk_.secondsToDiskCheck -= seconds;
    const int currentId = session_.current() ? session_.current()->id : 0;
    desk_.diskCheckDue = desk_.secondsToDiskCheck <= 0 || std::exchange(shownId_, currentId) != currentId;
    if (desk_.diskCheckDue) {
        desk_.secondsToDiskCheck = 1;
        desk_.pictures.refresh();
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
    if (session_.current()) drawTabs();
    ImGui::BeginChild(static_cast<ImGuiID>(currentId + 1), {0, -ImGui::GetFrameHeightWithSpacing()}, false,
                      ImGuiWindowFlags_NoBackground | noScrolling);
    if (Tab* tab = session_.current())
        tab->view->draw();
    else
        drawWelcome(session_);
    ImGui::EndChild();
    drawStatusBar();
    if (desk_.key.key == Key::Escape && desk_.dialogs.empty()) closeMenus();
    desk_.dialogs.draw(desk_.key);
    ImGui::End();

    if (command_) std::exchange(command_, {})();
    if (!desk_.toOpen.empty()) session_.open(std::exchange(desk_.toOpen, {}));
    if (input.closeRequested()) session_.quit();
}

std::string App::title() {
    const Tab* tab = session_.current();
    return (tab ? (tab->document->modified() ? "*" : "") + tab->document->name() + " - " : "") + "Kineo editor";
}

std::vector<App::Command> App::fileCommands() {
    const bool any = session_.current() != nullptr;
    const bool onSheet = any && dynamic_cast<const ClipDocument*>(session_.current()->document.get()) != nullptr;
    const int id = any ? session_.current()->id : 0;
    return {{onSheet ? "New clip on this sheet" : "New clip...",
             "Ctrl+N",
             {Key::N, true},
             true,
             [this] { session_.newClipOnSheet(); }},
            {"New controller", "Ctrl+Shift+N", {Key::N, true, true}, true, [this] { session_.newController(); }},
            {"Open...", "Ctrl+O", {Key::O, true}, true, [this] { session_.browse(); }},
            {"Save", "Ctrl+S", {Key::S, true}, any, [this, id] { session_.save(id); }},
            {"Save as...", "Ctrl+Shift+S", {Key::S, true, true}, any, [this, id] { session_.saveAs(id); }},
            {"Save all", nullptr, {}, any, [this] { session_.saveAll(); }},
            {"Next tab", "Ctrl+PgDn", {Key::PageDown, true}, any, [this] { turnTab(1); }},
            {"Previous tab", "Ctrl+PgUp", {Key::PageUp, true}, any, [this] { turnTab(-1); }},
            {"Close", "Ctrl+W", {Key::W, true}, any, [this, id] { session_.close(id); }},
            {"Quit", "Ctrl+Q", {Key::Q, true}, true, [this] { session_.quit(); }}};
}

std::vector<App::Command> App::editCommands() {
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

void App::drawMenus() {
    // Shortcuts act on the document even from a field, whose edits are in it already.
    const bool listening = desk_.dialogs.empty() && !ImGui::IsAnyMouseDown() && desk_.key.control;
    const Keystroke key = desk_.key == Keystroke{Key::Z, true, true} ? Keystroke{Key::Y, true} : desk_.key;
    const bool barOpen = ImGui::BeginMenuBar();
    for (const auto& [name, commands] : {std::pair{"File", fileCommands()}, std::pair{"Edit", editCommands()}}) {
        const bool open = barOpen && ImGui::BeginMenu(name);
        for (const Command& command : commands) {
            if (open) offer(command);
            if (!listening || !command.enabled || key != command.shortcut) continue;
            leaveField();
            command_ = command.run;
        }
        if (open) ImGui::EndMenu();
    }
    if (barOpen) ImGui::EndMenuBar();
}

void App::drawTabs() {
    if (!ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_FittingPolicyScroll)) return;
    for (const Tab& tab : desk_.tabs) {
        const std::string label = tab.document->name() + "###" + std::to_string(tab.id);
        const ImGuiTabItemFlags flags = (tab.document->modified() ? ImGuiTabItemFlags_UnsavedDocument : 0) |
                                        (&tab == session_.current() ? ImGuiTabItemFlags_SetSelected : 0);
        bool open = true;
        const bool selected = ImGui::BeginTabItem(label.c_str(), &open, flags);
        if (ImGui::IsItemActivated()) command_ = [this, id = tab.id] { session_.setCurrent(id); };
        if (selected) ImGui::EndTabItem();
        if (!open) command_ = [this, id = tab.id] { session_.close(id); };
    }
    if (ImGui::TabItemButton("+", ImGuiTabItemFlags_NoTooltip)) ImGui::OpenPopup("new");
    if (ImGui::BeginPopup("new")) {
        const std::vector<Command> commands = fileCommands();
        std::for_each_n(commands.begin(), 3, [this](const Command& command) { offer(command); });
        ImGui::EndPopup();
    }
    ImGui::EndTabBar();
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
