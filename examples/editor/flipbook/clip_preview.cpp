#include "editor/flipbook/clip_preview.hpp"

namespace kineo::editor {
namespace {

void drawTransport(Flipbook& book) {
    const bool playable = !book.playable.frames.empty();
    if (iconButton(Icon::Previous, "Previous frame (Left)", playable)) book.step(-1);
    ImGui::SameLine();
    if (iconButton(playable && book.player.playing() ? Icon::Pause : Icon::Play, "Play or pause (Space)", playable))
        book.togglePlaying();
    ImGui::SameLine();
    if (iconButton(Icon::Next, "Next frame (Right)", playable)) book.step(1);
    ImGui::SameLine(0, px(12));
    ImGui::Checkbox("Onion skin", &book.onionSkin);
    ImGui::SameLine();
    ImGui::Checkbox("Boxes", &book.desk.showingBoxes);
    tooltip("Show boxes and points here and on the frames (B)");
}

void drawTiming(Flipbook& book) {
    const Clip& clip = book.clip();
    std::optional<double> fps = clip.fps;
    inlineLabel("FPS", px(52));
    if (optionalField("##fps", fps, "", leastFps, mostFps) && fps) book.edit("Set FPS", setFps, *fps);
    ImGui::SameLine(0, px(16));
    bool loop = clip.loop;
    int start = clip.loopStart;
    bool changed = ImGui::Checkbox("Loop", &loop);
    if (changed && loop) book.player.setPlaying(true);
    if (loop) {
        ImGui::SameLine();
        inlineLabel("from frame", px(46));
        changed |= integerField("##start", start, 0, std::max<int>(count(clip.frames) - 1, 0), false);
        tooltip("The frames before this one are an intro, played once.");
    }
    if (changed) book.edit("Set looping", setLooping, loop, start);
}

} // namespace

void drawOnionSkin(const Flipbook& book, int frame, FramePlace place) {
    const int frames = count(book.playable.frames);
    if (!book.onionSkin || frames < 2) return;
    for (const auto& [step, tint] :
         {std::pair{-1, IM_COL32(255, 90, 110, 160)}, std::pair{1, IM_COL32(90, 190, 255, 160)}}) {
        const int neighbour = book.playable.loop ? (frame + step + frames) % frames : frame + step;
        if (has(book.playable.frames, neighbour))
            book.desk.pictures.draw(spriteOf(at(book.playable.frames, neighbour)), place, tint);
    }
}

void ClipPreview::draw(Flipbook& book, const Area& area) {
    const Panel panel{"preview", area, noScrolling};
    const Area room = box_.begin(2 * ImGui::GetFrameHeightWithSpacing());
    std::vector<std::string> events;
    std::string caption;
    if (has(book.playable.frames, book.selected())) {
        if (std::exchange(selected_, book.selected()) != book.selected() && !book.player.playing())
            book.player.show(book.selected());
        events = book.player.update(book.desk.seconds);
        const FramePlace place = placeToFit(book.desk.pictures.boundsOf(book.playable), room);
        drawOnionSkin(book, book.player.frame(), place);
        box_.drawPlayer(book.desk, book.player, place);
        caption = std::to_string(book.player.frame());
    } else if (book.playable.frames.empty()) {
        drawCentred("Preview", room.centre(), colors::faint);
    }
    box_.end(caption, events, book.desk.seconds);
    drawTransport(book);
    drawTiming(book);
}

} // namespace kineo::editor
