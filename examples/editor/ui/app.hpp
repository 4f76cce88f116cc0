#pragma once

#include "editor/ui/session.hpp"

namespace kineo::editor {

/// The whole interface: menus, tabs, the current document's view, and the status bar.
class App {
public:
    void open(const Path& path) { session_.open(path); }

    /// Draws one frame, and acts on its input.
    void draw(const Input& input, float seconds);

    /// Names the current file, after a `*` if it has unsaved changes.
    std::string title();

    bool done() const { return session_.done(); }

private:
    struct Command {
        std::string label;
        const char* shortcutText;
        Keystroke shortcut;
        bool enabled;
        std::function<void()> run;
    };

    std::vector<Command> fileCommands();
    std::vector<Command> editCommands();

    void offer(const Command& command);
    void drawMenus();
    void drawTabs();
    void drawStatusBar();
    void turnTab(int by);

    Desk desk_;
    Session session_{desk_};
    std::function<void()> command_; ///< Runs once the frame is drawn.
    int shownId_ = 0;
};

} // namespace kineo::editor
