#include "editor/ui/welcome.hpp"

namespace kineo::editor {
namespace {

/// Returns true if its button was pressed.
bool drawCard(const char* title, const char* text, const char* button, bool primary) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{px(20), px(16)});
    const Panel panel{title, {px(290), px(206)}, noScrolling};
    ImGui::PopStyleVar();
    heading(title);
    note(text);
    ImGui::SetCursorPosY(px(154));
    const ImVec2 size{-FLT_MIN, px(34)};
    return primary ? primaryButton(button, size) : ImGui::Button(button, size);
}

} // namespace

void drawWelcome(Session& session) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float left = std::max<float>(std::round((room.x - px(902)) / 2), 1);
    ImGui::Dummy({0, std::max<float>(std::round((room.y - px(420)) / 2), 0)});
    ImGui::Indent(left);
    ImGui::PushFont(font(Font::Title));
    ImGui::TextUnformatted("Kineo editor");
    ImGui::PopFont();
    note("Turn a sprite sheet into clips, and clips into a character.");
    ImGui::Dummy({0, px(16)});

    if (drawCard("1. Make clips",
                 "Open a sprite sheet and drag across its cells to add frames. Save each move, such as idle or walk, "
                 "as a clip.",
                 "Open an image...", true))
        session.browseForImage();
    ImGui::SameLine(0, px(16));
    if (drawCard("2. Make a character",
                 "Lay the clips out as states, and join them with transitions that the game's parameters decide.",
                 "New controller", false))
        session.newController();
    ImGui::SameLine(0, px(16));
    if (drawCard("Or go on from a file",
                 "A clip, a controller, an Aseprite file, a JSON sheet from Aseprite or TexturePacker, or a folder of "
                 "frames.",
                 "Open...", false))
        session.browse();

    if (const Path sample = pathOf(KINEO_EXAMPLES_DIR "/art/cat.png"); isFile(sample)) {
        ImGui::Dummy({0, px(12)});
        inlineLabel("No art at hand?");
        if (ImGui::Button("Try the sample sheet")) session.open(sample);
    }
    ImGui::Unindent(left);
}

} // namespace kineo::editor
