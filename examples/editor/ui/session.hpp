#pragma once

#include "editor/ui/desk.hpp"

namespace kineo::editor {

/// Opens, saves and closes documents, and asks first wherever work could be lost.
class Session {
public:
    explicit Session(Desk& desk) : desk_{desk} {}

    /// Null with no document open.
    Tab* current();
    void setCurrent(int id) { currentId_ = id; }

    /// A file that won't open gives a message, and changes nothing.
    void open(const Path& path);
    void browse();
    void browseForImage();
    void newClipOnSheet();
    void newController();

    using Then = std::function<void()>;

    /// Asks for a file if there is none yet. `then` runs only if the document was saved.
    void save(int id, const Then& then = {});
    void saveAs(int id, const Then& then = {});
    void saveAll();

    void close(int id);
    void quit();
    bool done() const { return done_; }

private:
    Tab* find(int id);
    Path folder();
    void add(std::unique_ptr<Document> document);
    void write(int id, const Path& target, const Then& then);

    /// Runs `then` once the tab's changes are saved or given up.
    void settle(int id, const Then& then);
    void quitAfter(int lastSettledId);

    Desk& desk_;
    int currentId_ = 0, lastId_ = 0;
    bool done_ = false;
};

} // namespace kineo::editor
