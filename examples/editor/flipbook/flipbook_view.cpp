#include "editor/documents/files.hpp"
#include "editor/flipbook/clip_preview.hpp"
#include "editor/flipbook/frame_canvas.hpp"
#include "editor/flipbook/frame_strip.hpp"
#include "editor/flipbook/sheet_canvas.hpp"

namespace kineo::editor {
namespace {

class FlipbookView : public View {
public:
    FlipbookView(Desk& desk, ClipDocument& document) : book_{desk, document} { catchUp(); }

    void draw() override {
        catchUp();
        Layout& layout = book_.desk.layout;
        Area room = roomLeft();
        Area side = layout.cut(room, Side::Right, "clip side", 0.27f);
        const Area strip = layout.cut(room, Side::Bottom, "clip strip", 0.285f);
        const Area preview = layout.cut(side, Side::Top, "clip preview", 0.405f);
        drawStage(room);
        strip_.draw(book_, strip);
        preview_.draw(book_, preview);
        drawClipInspector(book_, side);
        takeShortcuts();
        book_.edit.applyTo(book_.document, book_.desk);
    }

    std::string hint() const override {
        if (book_.showingFrame)
            return "Drag the pivot, a box, its corner, a point or its arm. Drag on empty space to draw a new box.";
        if (book_.clip().frames.empty()) return "Click a cell, or drag across several, to add frames.";
        if (book_.document.onDisk() && !book_.document.modified())
            return "Ctrl+N starts another clip on this sheet, and Ctrl+Shift+N a controller to play the clips.";
        return "Space plays, the arrows step, and E adds an event. Shift+click or Ctrl+click selects several frames; "
               "drag "
               "them to reorder.";
    }

    std::string problem() override { return parseAnimClipData(book_.document.name(), book_.clip()).error().message; }

    std::vector<Command> commands() override {
        const bool any = book_.hasSelection();
        return {{"Cut frames", "Ctrl+X", {Key::X, true}, any, [this] { cut(); }},
                {"Copy frames", "Ctrl+C", {Key::C, true}, any, [this] { copy(); }},
                {"Paste frames", "Ctrl+V", {Key::V, true}, book_.desk.clipboard.has_value(), [this] { paste(); }},
                {"Duplicate frames", "Ctrl+D", {Key::D, true}, any, [this] { duplicate(); }},
                {"Select all frames", "Ctrl+A", {Key::A, true}, any, [this] { selectAll(); }}};
    }

private:
    void copy() {
        const Result<CopiedFrames> copied = copyFrames(book_.document, book_.selection.frames());
        if (!copied) return book_.desk.say(copied.error().message, colors::error);
        book_.desk.clipboard = *copied;
        book_.desk.say("Copied " + framesText(count(copied->clip.frames)) + ". Ctrl+V pastes into any clip.");
    }

    void cut() {
        copy();
        book_.removeSelected();
        book_.edit.applyTo(book_.document, book_.desk);
    }

    void duplicate() {
        book_.duplicateSelected();
        book_.edit.applyTo(book_.document, book_.desk);
    }

    void paste() {
        const int place = book_.hasSelection() ? book_.selection.frames().back() + 1 : 0;
        const Result<void> pasted = pasteFrames(book_.document, place, *book_.desk.clipboard);
        if (!pasted) return book_.desk.say(pasted.error().message, colors::error);
        book_.select(place, place + count(book_.desk.clipboard->clip.frames) - 1);
    }

    void selectAll() { book_.select(count(book_.clip().frames) - 1, 0); }

    void extendSelection(int by) {
        if (has(book_.clip().frames, book_.selected() + by)) book_.selection.extendTo(book_.selected() + by);
        book_.revealSelected = true;
    }

    void catchUp() {
        book_.selection.fitTo(count(book_.clip().frames));
        const bool edited = std::exchange(revision_, book_.document.revision()) != revision_;
        if (!edited && !book_.desk.diskCheckDue) return;
        book_.desk.pictures.loadFor(book_.document);
        Result<SpriteAnimClip> clip = playableClip(book_.document);
        if (clip && *clip != book_.playable) book_.player.load(*clip);
        book_.playable = clip ? std::move(*clip) : SpriteAnimClip{};
        // A new version of a clip keeps the time and not the frame, which an edit of durations would change.
        if (edited && !book_.player.playing() && has(book_.playable.frames, book_.selected()))
            book_.player.show(book_.selected());
    }

    void drawStage(const Area& area) {
        const Panel panel{"stage", area, noScrolling};
        if (toggleButton("Sheet", !book_.showingFrame)) book_.showingFrame = false;
        ImGui::SameLine();
        if (toggleButton("Pivot and boxes", book_.showingFrame)) book_.showingFrame = true;
        ImGui::SameLine(0, px(20));
        if (book_.showingFrame)
            frame_.draw(book_);
        else
            sheet_.draw(book_);
    }

    void takeShortcuts() {
        const Desk& desk = book_.desk;
        if (!book_.hasSelection()) return;
        if (desk.pressed({Key::Space})) book_.togglePlaying();
        if (desk.pressed({Key::Left})) book_.step(-1);
        if (desk.pressed({Key::Right})) book_.step(1);
        if (desk.pressed({Key::O})) book_.onionSkin = !book_.onionSkin;
        if (desk.pressed({Key::E})) book_.addEventHere();
        if (desk.pressed({Key::L})) book_.addLabelHere();
        if (desk.pressed({Key::B})) book_.desk.showingBoxes = !desk.showingBoxes;
        if (desk.pressed({Key::Left, false, true})) extendSelection(-1);
        if (desk.pressed({Key::Right, false, true})) extendSelection(1);
        if (book_.showingFrame && frame_.takeDelete(book_)) return;
        if (desk.pressed({Key::Delete}) || desk.pressed({Key::Backspace})) book_.removeSelected();
    }

    Flipbook book_;
    SheetCanvas sheet_;
    FrameCanvas frame_;
    FrameStrip strip_;
    ClipPreview preview_;
    std::uint64_t revision_ = 0;
};

} // namespace

std::unique_ptr<View> makeFlipbookView(Desk& desk, ClipDocument& document) {
    return std::make_unique<FlipbookView>(desk, document);
}

} // namespace kineo::editor
