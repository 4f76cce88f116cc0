// What the panels of the flipbook editor share.
#pragma once

#include "editor/documents/clip_edits.hpp"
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
    int selected = 0;          ///< A frame, unless there are none.
    bool revealSelected = false;
    bool onionSkin = false;
    bool showingFrame = false; ///< The large view has the selected frame, and not the sheet.
    enum class Naming { Nothing, Event, Label } naming = Naming::Nothing; ///< A new one is to get the keyboard.

    const Clip& clip() const { return document.data(); }
    bool hasSelection() const { return has(clip().frames, selected); }

    /// A paused preview follows the selection.
    void select(int frame) {
        selected = frame;
        revealSelected = true;
    }

    void step(int by) {
        const int frames = count(playable.frames);
        if (frames == 0) return;
        select(((player.playing() ? player.frame() : selected) + by + frames) % frames);
        player.show(selected);
    }

    void togglePlaying() {
        if (player.playing()) return step(0);
        player.setPlaying(true);
    }

    void addEventHere() {
        edit("Add event", addEvent, selected);
        if (hasSelection()) naming = Naming::Event;
    }

    void addLabelHere() {
        edit("Add label", addLabel, selected);
        if (hasSelection()) naming = Naming::Label;
    }

    void duplicateSelected() {
        edit("Duplicate frame", duplicateFrame, selected);
        select(selected + 1);
    }

    void removeSelected() { edit("Delete frame", removeFrames, selected, selected); }
};

std::unique_ptr<View> makeFlipbookView(Desk& desk, ClipDocument& document);

/// The selected frame's duration, pivot, boxes and labels, and the clip's events.
void drawClipInspector(Flipbook& book);

/// A field for a frame's duration in milliseconds.
void drawDurationField(Flipbook& book, int index);

/// The frames before and after this one, faintly.
void drawOnionSkin(const Flipbook& book, int frame, FramePlace place);

/// Boxes of one name have one colour.
ImU32 boxColor(const std::string& name);

} // namespace kineo::editor
