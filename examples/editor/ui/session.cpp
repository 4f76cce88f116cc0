#include "editor/ui/session.hpp"

#include "editor/animator/controller_graph.hpp"
#include "editor/flipbook/flipbook.hpp"
#include "editor/fsm/machine_graph.hpp"
#include "editor/rig/rig_view.hpp"
#include "editor/timeline/timeline_view.hpp"
#include "editor/ui/file_picker.hpp"
#include "editor/ui/import_dialog.hpp"

namespace kineo::editor {
namespace {

/// A sheet with more clips than this asks which ones to open.
constexpr int mostTabsUnasked = 8;

std::unique_ptr<View> viewOf(Desk& desk, Document& document) {
    if (auto* clip = dynamic_cast<ClipDocument*>(&document)) return makeFlipbookView(desk, *clip);
    if (auto* rigs = dynamic_cast<RigDocument*>(&document)) return makeRigView(desk, *rigs);
    if (auto* timeline = dynamic_cast<TimelineDocument*>(&document)) return makeTimelineView(desk, *timeline);
    if (auto* machine = dynamic_cast<MachineDocument*>(&document))
        return makeGraphView(std::make_unique<MachineGraph>(desk, *machine));
    return makeGraphView(std::make_unique<ControllerGraph>(desk, static_cast<ControllerDocument&>(document)));
}

} // namespace

void Session::start(const std::vector<Path>& files) {
    Recovery recovery = drafts_.empty() ? Recovery{} : recoverDrafts(drafts_);
    for (auto& [document, draft] : recovery.documents) {
        add(std::move(document));
        current()->draft = std::move(draft);
        current()->recovered = current()->document->modified();
    }
    for (const Path& file : files) open(file);
    for (const Tab& tab : desk_.tabs) {
        if (tab.recovered) setCurrent(tab.id);
    }
    for (const std::string& warning : recovery.warnings) desk_.dialogs.tell("Can't recover some unsaved work", warning);
}

void Session::keepDrafts() {
    for (Tab& tab : desk_.tabs) {
        tab.recovered = tab.recovered && tab.document->modified();
        if (done_)
            tab.draft.discard();
        else if (const Result<void> kept = tab.draft.keep(*tab.document); !kept)
            desk_.say("A crash would lose the changes to " + tab.document->name() + ". " + kept.error().message,
                      colors::warning);
    }
}

void Session::checkFiles() {
    for (const Tab& tab : desk_.tabs) {
        if (!tab.document->checkFile()) continue;
        desk_.say("Loaded another program's changes to " + tab.document->name() + ". Ctrl+Z takes them back.");
    }
}

Tab* Session::find(int id) {
    const auto tab = std::find_if(desk_.tabs.begin(), desk_.tabs.end(), [&](const Tab& each) { return each.id == id; });
    return tab == desk_.tabs.end() ? nullptr : &*tab;
}

Tab* Session::current() {
    return find(currentId_);
}

Path Session::folder() {
    return current() ? current()->document->path().parent_path() : desk_.recent.folder();
}

void Session::add(std::unique_ptr<Document> document) {
    std::unique_ptr<View> view = viewOf(desk_, *document);
    currentId_ = ++lastId_;
    desk_.tabs.push_back({std::move(document), std::move(view), currentId_, Draft{drafts_}});
}

void Session::open(const Path& path) {
    const Path file = fullPath(path);
    if (const Tab* tab = desk_.tabOf(file)) {
        desk_.recent.add(file);
        return setCurrent(tab->id);
    }
    Result<Opened> opened = openFile(file);
    if (!opened) {
        if (isFile(file)) desk_.recent.setFolder(file.parent_path());
        return desk_.dialogs.tell("Can't open " + textOf(file.filename()), opened.error().message);
    }
    desk_.recent.add(file);
    if (const int warnings = count(opened->warnings); warnings > 0) {
        desk_.say(opened->warnings.front() + (warnings > 1 ? " (and " + std::to_string(warnings - 1) + " more)" : ""),
                  colors::warning);
    }
    const auto addAll = [this](Documents documents) {
        const int first = lastId_ + 1;
        for (std::unique_ptr<Document>& document : documents) add(std::move(document));
        setCurrent(first);
    };
    if (count(opened->documents) <= mostTabsUnasked) return addAll(std::move(opened->documents));
    chooseClips(desk_.dialogs, std::move(opened->documents), addAll);
}

void Session::show(std::unique_ptr<Document> document) {
    const auto* clip = dynamic_cast<const ClipDocument*>(document.get());
    if (clip == nullptr) return add(std::move(document));
    for (const Tab& tab : desk_.tabs) {
        const auto* other = dynamic_cast<const ClipDocument*>(tab.document.get());
        if (other == nullptr || other->onDisk() != clip->onDisk()) continue;
        if (clip->onDisk() ? other->path() == clip->path()
                           : other->sourceFile == clip->sourceFile && other->sourceClip == clip->sourceClip)
            return setCurrent(tab.id);
    }
    if (!clip->onDisk())
        desk_.say("This is a copy of the sheet's clip. To use changes to it, save it and choose it in the state.");
    add(std::move(document));
}

void Session::browse() {
    pickFile(desk_.dialogs, {.title = "Open an image, a sheet, a clip, a graph, a timeline or a rig",
                             .purpose = FileRequest::Purpose::OpenFileOrFolder,
                             .folder = desk_.recent.folder(),
                             .extensions = openableExtensions(),
                             .done = [this](const Path& path) { open(path); }});
}

void Session::browseForImage() {
    pickFile(desk_.dialogs, {.title = "Choose a sprite sheet",
                             .folder = desk_.recent.folder(),
                             .extensions = imageExtensions(),
                             .done = [this](const Path& path) { open(path); }});
}

void Session::newClipOnSheet() {
    const auto* clip = current() ? dynamic_cast<const ClipDocument*>(current()->document.get()) : nullptr;
    if (clip)
        add(newClipLike(*clip));
    else
        browseForImage();
}

void Session::newController() {
    add(editor::newController(folder()));
}

void Session::newMachine() {
    add(editor::newMachine(folder()));
}

void Session::newTimeline() {
    add(editor::newTimeline(folder()));
}

void Session::save(int id, const Then& then) {
    checkFiles();
    const Document& document = *find(id)->document;
    if (!document.onDisk()) return saveAs(id, then);
    const auto overwrite = [this, id, then, path = document.path()] { write(id, path, then); };
    if (!document.changedOnDisk()) return overwrite();
    setCurrent(id);
    desk_.dialogs.ask(changedFileQuestion(
        document.name(), [this, id, then] { saveAs(id, then); }, overwrite));
}

void Session::saveAs(int id, const Then& then) {
    setCurrent(id);
    const Document& document = *current()->document;
    pickFile(desk_.dialogs, {.title = "Save " + document.name() + " as " + document.extension(),
                             .purpose = FileRequest::Purpose::Save,
                             .folder = folder(),
                             .name = textOf(document.path().filename()),
                             .extensions = {document.extension()},
                             .done = [this, id, then](const Path& path) { write(id, path, then); }});
}

void Session::saveAll() {
    for (const Tab& tab : desk_.tabs) {
        if (tab.document->modified() || !tab.document->onDisk()) return save(tab.id, [this] { saveAll(); });
    }
}

void Session::replaceFile(int id) {
    write(id, find(id)->document->path(), {});
}

void Session::reload(int id) {
    Document& document = *find(id)->document;
    if (const Result<void> loaded = document.reload(); !loaded)
        return desk_.dialogs.tell("Can't load " + document.name(), loaded.error().message);
    desk_.say("Loaded " + document.name() + ". Ctrl+Z brings your version back.");
}

void Session::write(int id, const Path& target, const Then& then) {
    Tab& tab = *find(id);
    const std::string title = "Can't save " + textOf(target.filename());
    if (const Tab* holder = desk_.tabOf(target); holder && holder != &tab)
        return desk_.dialogs.tell(title, "That file is open in another tab. Close it first.");
    if (const Result<void> saved = tab.document->saveAs(target); !saved)
        return desk_.dialogs.tell(title, saved.error().message);
    desk_.recent.add(target);
    const std::string problem = tab.view->problem();
    desk_.say("Saved " +
                  (problem.empty() ? textOf(target) : tab.document->name() + ", but a game will refuse it. " + problem),
              problem.empty() ? colors::live : colors::warning);
    if (then) then();
}

void Session::settle(int id, const Then& then) {
    checkFiles();
    const Document& document = *find(id)->document;
    if (!document.modified()) return then();
    setCurrent(id);
    desk_.dialogs.ask(unsavedQuestion(
        document.name(), [this, id, then] { save(id, then); }, then));
}

void Session::close(int id) {
    settle(id, [this, id] {
        find(id)->draft.discard();
        const auto next = desk_.tabs.erase(desk_.tabs.begin() + (find(id) - desk_.tabs.data()));
        if (!current() && !desk_.tabs.empty()) setCurrent(next == desk_.tabs.end() ? desk_.tabs.back().id : next->id);
    });
}

void Session::quit() {
    desk_.dialogs.closeAll();
    quitAfter(0);
}

void Session::quitAfter(int lastSettledId) {
    for (const Tab& tab : desk_.tabs) {
        if (tab.id > lastSettledId) return settle(tab.id, [this, id = tab.id] { quitAfter(id); });
    }
    done_ = true;
}

} // namespace kineo::editor
