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
        const float left = ImGui::GetContentRegionAvail().x - px(346);
        const float gap = ImGui::GetStyle().ItemSpacing.y;
        ImGui::BeginGroup();
        drawStage({left, -FrameStrip::height() - gap});
        strip_.draw(book_, left);
        ImGui::EndGroup();
        ImGui::SameLine();
        ImGui::BeginGroup();
        preview_.draw(book_);
        drawClipInspector(book_);
        ImGui::EndGroup();
        takeShortcuts();
        book_.edit.applyTo(book_.document, book_.desk);
    }

    std::string hint() const override {
        if (book_.showingFrame) return "Drag the pivot, a box or its corner. Drag on empty space to draw a new box.";
        if (book_.clip().frames.empty()) return "Click a cell, or drag across several, to add frames.";
        if (book_.document.onDisk() && !book_.document.modified())
            return "Ctrl+N starts another clip on this sheet, and Ctrl+Shift+N a controller to play the clips.";
        return "Space plays, the arrows step, E adds an event, and Delete removes the frame. Drag frames to reorder.";
    }

    std::string problem() override { return parseAnimClipData(book_.document.name(), book_.clip()).error().message; }

private:
    void catchUp() {
        book_.selected = std::clamp(book_.selected, 0, std::max<int>(count(book_.clip().frames) - 1, 0));
        const bool edited = std::exchange(revision_, book_.document.revision()) != revision_;
        if (!edited && !book_.desk.diskCheckDue) return;
        book_.desk.pictures.loadFor(book_.document);
        Result<SpriteAnimClip> clip = playableClip(book_.document);
        if (clip && *clip != book_.playable) book_.player.load(*clip);
        book_.playable = clip ? std::move(*clip) : SpriteAnimClip{};
    }

    void drawStage(ImVec2 size) {
        const Panel panel{"stage", size, noScrolling};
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
        if (desk.pressed({Key::D, true})) book_.duplicateSelected();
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
