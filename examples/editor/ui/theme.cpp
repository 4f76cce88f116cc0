#include "editor/ui/theme.hpp"

#include <filesystem>
#include <initializer_list>
#include <string>

namespace kineo::editor {
namespace {

constexpr float designedIndent = 16;

struct FontFamily {
    const char *folder, *regular, *bold;
    float size;
};

constexpr FontFamily fontFamilies[] = {
    {"/usr/share/fonts/truetype/dejavu/", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf", 16},
    {"/usr/share/fonts/dejavu-sans-fonts/", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf", 16},
    {"/usr/share/fonts/TTF/", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf", 16},
    {"/usr/share/fonts/truetype/liberation/", "LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf", 16},
    {"/usr/share/fonts/truetype/noto/", "NotoSans-Regular.ttf", "NotoSans-Bold.ttf", 18},
    {"/System/Library/Fonts/Supplemental/", "Arial.ttf", "Arial Bold.ttf", 16},
    {"C:/Windows/Fonts/", "segoeui.ttf", "segoeuib.ttf", 18}};

/// Latin, Greek and Cyrillic, with dashes and quotes.
constexpr ImWchar glyphRanges[] = {0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2027, 0};

void loadFonts(float scale) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    for (const FontFamily& family : fontFamilies) {
        const std::string regular = std::string{family.folder} + family.regular;
        const std::string bold = std::string{family.folder} + family.bold;
        std::error_code ignored;
        if (!std::filesystem::exists(regular, ignored) || !std::filesystem::exists(bold, ignored)) continue;
        atlas.AddFontFromFileTTF(regular.c_str(), family.size * scale, nullptr, glyphRanges);
        atlas.AddFontFromFileTTF(bold.c_str(), family.size * scale, nullptr, glyphRanges);
        atlas.AddFontFromFileTTF(bold.c_str(), 2 * family.size * scale);
        return;
    }
    for (const float size : {13.f, 13.f, 26.f}) {
        ImFontConfig config;
        config.SizePixels = size * scale;
        atlas.AddFontDefault(&config);
    }
}

void paint(ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) ImGui::GetStyle().Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
}

} // namespace

void applyTheme(float scale) {
    loadFonts(scale);
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 6};
    style.IndentSpacing = designedIndent;
    style.ScrollbarSize = 12;
    style.WindowBorderSize = 0;
    style.ChildRounding = style.PopupRounding = style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
    style.ScaleAllSizes(scale);

    paint(colors::text, {ImGuiCol_Text});
    paint(colors::faint, {ImGuiCol_TextDisabled});
    paint(colors::backdrop, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
    paint(colors::panel, {ImGuiCol_ChildBg, ImGuiCol_Tab});
    paint(IM_COL32(41, 45, 55, 255), {ImGuiCol_PopupBg});
    paint(colors::field, {ImGuiCol_FrameBg});
    paint(colors::raised, {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_Separator,
                           ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(colors::faded(colors::raised, 140), {ImGuiCol_Border});
    paint(colors::hovered,
          {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab});
    paint(colors::accentFill, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TabActive,
                               ImGuiCol_TabUnfocusedActive, ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab});
    paint(colors::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_DragDropTarget});
    paint(0, {ImGuiCol_ScrollbarBg});
    paint(IM_COL32(0, 0, 0, 140), {ImGuiCol_ModalWindowDimBg});
}

ImFont* font(Font which) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)];
}

float px(float length) {
    return length * ImGui::GetStyle().IndentSpacing / designedIndent;
}

} // namespace kineo::editor
