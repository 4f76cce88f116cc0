// Modal dialogs, as a stack: only the top one shows.
#pragma once

#include "editor/documents/question.hpp"
#include "editor/ui/input.hpp"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace kineo::editor {

class Dialog {
public:
    explicit Dialog(std::string title) : title_{std::move(title)} {}
    virtual ~Dialog() = default;

    /// Draws the contents. The dialog is gone once it has called `close`, or the user has pressed Escape.
    virtual void draw(Keystroke key) = 0;

    const std::string& title() const { return title_; }
    void close() { closed_ = true; }
    bool closed() const { return closed_; }

protected:
    /// Draws buttons at the right, the first one as the default. Returns the index of the one pressed, or -1.
    static int drawButtons(const std::vector<std::string>& labels);

private:
    std::string title_;
    bool closed_ = false;
};

class Dialogs {
public:
    void show(std::unique_ptr<Dialog> dialog) { stack_.push_back(std::move(dialog)); }

    void ask(Question question);
    void tell(const std::string& title, const std::string& text) { ask({title, text, {{"OK"}}}); }

    void closeAll() {
        stack_.clear();
        lastDrawn_ = nullptr;
    }

    bool empty() const { return stack_.empty(); }
    void draw(Keystroke key);

private:
    std::vector<std::unique_ptr<Dialog>> stack_;
    unsigned shown_ = 0; ///< Gives each dialog a window of its own, so that it takes its own size.
    const Dialog* lastDrawn_ = nullptr;
};

} // namespace kineo::editor
