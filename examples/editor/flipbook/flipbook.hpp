// What the panels of the flipbook editor share.
#pragma once

#include "editor/documents/frame_selection.hpp"
#include "editor/documents/lists.hpp"
#include "editor/documents/players.hpp"
#include "editor/ui/desk.hpp"

namespace kineo::editor {

struct Flipbook {
    Desk& desk;
    ClipDocument& document;
    PendingEdits<ClipDocument, Clip> edit{};
    ClipPlayer player{};
    SpriteAnimClip playable{}; ///< As many frames as the document, or none if they can't be played.
    FrameSelection selection{};
    bool revealSelected = false;
    bool onionSkin = false;
    bool showingFrame = false; ///< The large view has the selected frame, and not the sheet.
    enum class Naming { Nothing, Event, Label } naming = Naming::Nothing; ///< A new one is to get the keyboard.

    const Clip& clip() const { return document.data(); }
    int selected() const { return selection.current(); }
    bool hasSelection() const { return has(clip().frames, selected()); }

    /// A paused preview follows the selection.
    void select(int first, int last) {
        selection.select(first, last);
        revealSelected = true;
    }

    void select(int frame) { select(frame, frame); }

    void step(int by) {
        const int frames = count(playable.frames);
        if (frames == 0) return;
        select(((player.playing() ? player.frame() : selected()) + by + frames) % frames);
        player.show(selected());
    }

    void togglePlaying() {
        if (player.playing()) return step(0);
        if (!playable.loop && player.frame() == count(playable.frames) - 1) player.show(0);
        player.setPlaying(true);
    }

    void addEventHere() {
        edit("Add event", addEvent, selected());
        if (hasSelection()) naming = Naming::Event;
    }

    void addLabelHere() {
        edit("Add label", addLabel, selected());
        if (hasSelection()) naming = Naming::Label;
    }

    void duplicateSelected() {
        const int last = selection.frames().back();
        edit("Duplicate frames", duplicateFrames, selection.frames());
        select(last + 1, last + count(selection.frames()));
    }

    void removeSelected() {
        edit("Delete frames", removeFrames, selection.frames());
        select(selection.frames().front());
    }

    /// What a command that needs several frames acts on: those selected, or else all.
    FrameSet severalOrAll() const { return selection.several() ? selection.frames() : allFrames(clip()); }
};

std::unique_ptr<View> makeFlipbookView(Desk& desk, ClipDocument& document);

/// Such as "3 frames".
inline std::string framesText(int frames) {
    return std::to_string(frames) + (frames == 1 ? " frame" : " frames");
}

/// The selected frame's duration, pivot, boxes and labels, and the clip's events.
void drawClipInspector(Flipbook& book, const Area& area);

/// A field that shows the duration of frame `shown` in milliseconds, and sets that of `frames`.
void drawDurationField(Flipbook& book, int shown, const FrameSet& frames);

/// The frames before and after this one, faintly.
void drawOnionSkin(const Flipbook& book, int frame, FramePlace place);

} // namespace kineo::editor
