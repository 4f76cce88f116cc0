#include "editor/ui/welcome.hpp"

namespace kineo::editor {
namespace {

/// Returns the index of the button that was pressed, or -1.
int drawCard(const char* title, const char* text, const std::vector<const char*>& buttons, bool primary = false) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{px(20), px(16)});
    const Panel panel{title, {px(290), px(206)}, noScrolling};
    ImGui::PopStyleVar();
    heading(title);
    note(text);
    ImGui::SetCursorPosY(px(154));
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const ImVec2 size{(ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(buttons.size()) - gap, px(34)};
    int pressed = -1;
    for (int index = 0; index < count(buttons); ++index) {
        if (primary ? primaryButton(at(buttons, index), size) : ImGui::Button(at(buttons, index), size))
            pressed = index;
        ImGui::SameLine();
    }
    return pressed;
}

/// Returns the file that was clicked, or an empty path.
Path drawRecentFiles(const std::vector<Path>& recent) {
    constexpr int mostShown = 5;
    Path clicked;
    int shown = 0;
    for (const Path& file : recent) {
        if (!isThere(file) || shown == mostShown) continue;
        if (shown++ == 0) heading("Recent");
        const IdScope scope{shown};
        const float left = ImGui::GetCursorPosX();
        if (ImGui::Selectable(textOf(file.filename()).c_str(), false, 0, {px(902), 0})) clicked = file;
        ImGui::SameLine(left + px(306));
        ImGui::TextDisabled("%s", textOf(file.parent_path()).c_str());
    }
    return clicked;
}

} // namespace

void drawWelcome(Session& session, const std::vector<Path>& recent) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float left = std::max<float>(std::round((room.x - px(902)) / 2), 1);
    ImGui::Dummy({0, std::max<float>(std::round((room.y - px(recent.empty() ? 420 : 560)) / 2), 0)});
    ImGui::Indent(left);
    ImGui::PushFont(font(Font::Title));
    ImGui::TextUnformatted("Kineo editor");
    ImGui::PopFont();
    note("Turn a sprite sheet into clips, and clips into a character.");
    ImGui::Dummy({0, px(16)});

    if (drawCard("1. Make clips",
                 "Open a sprite sheet and drag across its cells to add frames. Save each move, such as idle or walk, "
                 "as a clip.",
                 {"Open an image..."}, true) == 0)
        session.browseForImage();
    ImGui::SameLine(0, px(16));
    const int graph =
        drawCard("2. Make a character",
                 "Lay the clips out as states, and join them with transitions. A controller can blend and "
                 "nest; a state machine runs actions.",
                 {"Controller", "State machine"});
    if (graph == 0) session.newController();
    if (graph == 1) session.newMachine();
    ImGui::SameLine(0, px(16));
    if (drawCard("3. Stage a scene",
                 "Put clips and rigs on a stage, and move them over time, for a cutscene or a menu that slides in.",
                 {"Timeline"}) == 0)
        session.newTimeline();

    ImGui::Dummy({0, px(12)});
    inlineLabel("Or go on from a file:");
    if (ImGui::Button("Open...")) session.browse();
    tooltip("A clip, a graph, a timeline, a sheet from Aseprite, Tiled or a packer, a folder of frames or a rig");
    if (const Path sample = pathOf(KINEO_EXAMPLES_DIR "/art/cat.png"); isFile(sample)) {
        ImGui::SameLine(0, px(32));
        inlineLabel("No art at hand?");
        if (ImGui::Button("Try the sample sheet")) session.open(sample);
    }
    ImGui::Dummy({0, px(12)});
    if (const Path file = drawRecentFiles(recent); !file.empty()) session.open(file);
    ImGui::Unindent(left);
}

} // namespace kineo::editor
