#pragma once

#include "editor/ui/session.hpp"

namespace kineo::editor {

/// The whole interface: menus, tabs, the current document's view, and the status bar.
class App {
public:
    /// Opens the files. `state` is the folder for recent files and unsaved work; if it is empty, neither is kept.
    App(const Path& state, const std::vector<Path>& files);

    /// Draws one frame, and acts on its input.
    void draw(const Input& input, float seconds);

    /// Names the current file, after a `*` if it has unsaved changes.
    std::string title();

    bool done() const { return session_.done(); }

private:
    std::vector<Command> startCommands();
    std::vector<Command> fileCommands();
    std::vector<Command> editCommands();

    void offer(const Command& command);
    void listenFor(const std::vector<Command>& commands);
    void drawMenus();
    void drawRecentMenu();
    void drawTabs();
    void drawFileNotice(Tab& tab);
    void drawStatusBar();
    void turnTab(int by);

    Desk desk_;
    Session session_;
    Then command_; ///< Runs once the frame is drawn.
    int shownId_ = 0;
};

} // namespace kineo::editor
