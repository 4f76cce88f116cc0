// What every view works with.
#pragma once

#include "editor/documents/clipboard.hpp"
#include "editor/documents/drafts.hpp"
#include "editor/documents/recent_files.hpp"
#include "editor/documents/timeline/item_edits.hpp"
#include "editor/ui/dialogs.hpp"
#include "editor/ui/layout.hpp"
#include "editor/ui/pictures.hpp"
#include "editor/ui/widgets.hpp"

namespace kineo::editor {

/// An item of a menu.
struct Command {
    std::string label;
    const char* shortcutText;
    Keystroke shortcut;
    bool enabled;
    Then run;
};

/// The interface of one open document.
class View {
public:
    virtual ~View() = default;

    virtual void draw() = 0;

    /// What the status bar says when there is no news.
    virtual std::string hint() const = 0;

    /// Why a game would refuse the document, or empty.
    virtual std::string problem() = 0;

    /// Its own items of the Edit menu. Their shortcuts give way to a field that is being typed in.
    virtual std::vector<Command> commands() { return {}; }
};

struct Tab {
    std::unique_ptr<Document> document;
    std::unique_ptr<View> view;
    int id = 0;
    Draft draft{};
    bool recovered = false; ///< It came from an earlier run's draft, and the user has yet to say what becomes of it.
};

/// A line for the status bar, which fades after a while.
struct News {
    std::string text{};
    ImU32 color = colors::text;
    float secondsLeft = 0;
};

class Desk {
public:
    explicit Desk(Path recentStore) : recent{std::move(recentStore)} {}

    RecentFiles recent;
    std::optional<CopiedFrames> clipboard;
    std::optional<CopiedItems> copiedItems;
    Layout layout;
    Pictures pictures;
    Dialogs dialogs;
    std::vector<Tab> tabs;
    News news;
    Keystroke key;            ///< Of this frame.
    float seconds = 0;        ///< Since the last frame.
    bool diskCheckDue = true; ///< True for one frame in about every second.
    float secondsToDiskCheck = 0;
    bool showingBoxes = true;         ///< In previews and on the frame strip.
    std::unique_ptr<Document> toOpen; ///< A view sets this, and it gets a tab once the frame is drawn.

    /// Whether a shortcut was pressed while no field, drag or dialog had the keys.
    bool pressed(Keystroke shortcut) const { return key == shortcut && dialogs.empty() && keysAreFree(); }

    void say(std::string text, ImU32 color = colors::text) { news = {std::move(text), color, 5}; }

    /// The tab of a file, or null.
    const Tab* tabOf(const Path& file) const {
        for (const Tab& tab : tabs) {
            if (tab.document->onDisk() && tab.document->path() == file) return &tab;
        }
        return nullptr;
    }
};

/// Holds back an edit until the frame is drawn, so that the panels can keep references into the document.
template <class AnyDocument, class Data> class PendingEdits {
public:
    /// Queues `command(data, arguments...)`. While a drag or typing goes on, each edit replaces the last.
    template <class Function, class... Arguments>
    void operator()(const char* label, Function command, const Arguments&... arguments) {
        edits_.push_back({label, [=, command = std::move(command)](Data& data) { return command(data, arguments...); },
                          currentGesture()});
    }

    bool empty() const { return edits_.empty(); }

    void applyTo(AnyDocument& document, Desk& desk) {
        for (const auto& [label, change, gesture] : std::exchange(edits_, {})) {
            const Result<void> result = document.edit(label, change, gesture);
            if (!result || desk.news.color == colors::error) desk.say(result.error().message, colors::error);
        }
        if (!ImGui::IsAnyItemActive()) document.endGesture();
    }

private:
    struct Edit {
        const char* label;
        typename History<Data>::Edit change;
        Gesture gesture;
    };

    std::vector<Edit> edits_;
};

} // namespace kineo::editor
