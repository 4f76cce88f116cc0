#include "editor/ui/session.hpp"

#include "editor/animator/graph.hpp"
#include "editor/flipbook/flipbook.hpp"
#include "editor/ui/file_picker.hpp"
#include "editor/ui/import_dialog.hpp"

namespace kineo::editor {
namespace {

/// A sheet with more clips than this asks which ones to open.
constexpr int mostTabsUnasked = 8;

} // namespace

Tab* Session::find(int id) {
    const auto tab = std::find_if(desk_.tabs.begin(), desk_.tabs.end(), [&](const Tab& each) { return each.id == id; });
    return tab == desk_.tabs.end() ? nullptr : &*tab;
}

Tab* Session::current() {
    return find(currentId_);
}

Path Session::folder() {
    return current() ? current()->document->path().parent_path() : fullPath(".");
}

void Session::add(std::unique_ptr<Document> document) {
    auto* clip = dynamic_cast<ClipDocument*>(document.get());
    std::unique_ptr<View> view =
        clip ? makeFlipbookView(desk_, *clip) : makeAnimatorView(desk_, static_cast<ControllerDocument&>(*document));
    currentId_ = ++lastId_;
    desk_.tabs.push_back({std::move(document), std::move(view), currentId_});
}

void Session::open(const Path& path) {
    if (const Tab* tab = desk_.tabOf(fullPath(path))) return setCurrent(tab->id);
    Result<Opened> opened = openFile(path);
    if (!opened) return desk_.dialogs.tell("Can't open " + textOf(fullPath(path).filename()), opened.error().message);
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

void Session::browse() {
    pickFile(desk_.dialogs, {.title = "Open an image, a clip, a controller or a sheet",
                             .purpose = FileRequest::Purpose::OpenFileOrFolder,
                             .folder = folder(),
                             .extensions = openableExtensions(),
                             .done = [this](const Path& path) { open(path); }});
}

void Session::browseForImage() {
    pickFile(desk_.dialogs, {.title = "Choose a sprite sheet",
                             .folder = folder(),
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

void Session::save(int id, const Then& then) {
    const Document& document = *find(id)->document;
    if (!document.onDisk()) return saveAs(id, then);
    const auto overwrite = [this, id, then, path = document.path()] { write(id, path, then); };
    if (!document.changedOnDisk()) return overwrite();
    desk_.dialogs.ask("Replace " + document.name() + '?', "Another program has changed it since it was opened here.",
                      {{"Replace", overwrite}, {"Save as...", [this, id, then] { saveAs(id, then); }}, {"Cancel"}});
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

void Session::write(int id, const Path& target, const Then& then) {
    Tab& tab = *find(id);
    const std::string title = "Can't save " + textOf(target.filename());
    if (const Tab* holder = desk_.tabOf(target); holder && holder != &tab)
        return desk_.dialogs.tell(title, "That file is open in another tab. Close it first.");
    if (const Result<void> saved = tab.document->saveAs(target); !saved)
        return desk_.dialogs.tell(title, saved.error().message);
    const std::string problem = tab.view->problem();
    desk_.say("Saved " +
                  (problem.empty() ? textOf(target) : tab.document->name() + ", but a game will refuse it. " + problem),
              problem.empty() ? colors::live : colors::warning);
    if (then) then();
}

void Session::settle(int id, const Then& then) {
    const Document& document = *find(id)->document;
    if (!document.modified()) return then();
    setCurrent(id);
    desk_.dialogs.ask("Save the changes to " + document.name() + '?', "They will be lost otherwise.",
                      {{"Save", [this, id, then] { save(id, then); }}, {"Don't save", then}, {"Cancel"}});
}

void Session::close(int id) {
    settle(id, [this, id] {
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
