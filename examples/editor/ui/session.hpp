#pragma once

#include "editor/ui/desk.hpp"

namespace kineo::editor {

/// Opens, saves and closes documents, and asks first wherever work could be lost.
class Session {
public:
    /// `drafts` is the folder that keeps unsaved work. If it is empty, none is kept.
    Session(Desk& desk, Path drafts) : desk_{desk}, drafts_{std::move(drafts)} {}

    /// Opens what a crash or a kill left unsaved, and then the files.
    void start(const std::vector<Path>& files);

    /// Brings the drafts up to date.
    void keepDrafts();

    /// Loads the files that other programs have changed, where that loses nothing.
    void checkFiles();

    /// Null with no document open.
    Tab* current();
    void setCurrent(int id) { currentId_ = id; }

    /// A file that won't open gives a message, and changes nothing.
    void open(const Path& path);

    /// Gives a document a tab, unless it is a clip that has one already.
    void show(std::unique_ptr<Document> document);

    void browse();
    void browseForImage();
    void newClipOnSheet();
    void newController();
    void newMachine();
    void newTimeline();

    /// Asks for a file if there is none yet. `then` runs only if the document was saved.
    void save(int id, const Then& then = {});
    void saveAs(int id, const Then& then = {});
    void saveAll();

    /// Saves over whatever the file holds now, and does not ask.
    void replaceFile(int id);

    /// Takes what the file holds. Undo brings back what was there.
    void reload(int id);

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
    Path drafts_;
    int currentId_ = 0, lastId_ = 0;
    bool done_ = false;
};

} // namespace kineo::editor
