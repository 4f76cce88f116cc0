// The editor's colours, fonts and sizes.
#pragma once

#include <imgui.h>

namespace kineo::editor {
namespace colors {

inline constexpr ImU32 backdrop = IM_COL32(22, 24, 29, 255);
inline constexpr ImU32 canvas = IM_COL32(27, 30, 36, 255);
inline constexpr ImU32 panel = IM_COL32(34, 37, 45, 255);
inline constexpr ImU32 field = IM_COL32(24, 26, 32, 255);
inline constexpr ImU32 raised = IM_COL32(52, 57, 69, 255);
inline constexpr ImU32 hovered = IM_COL32(66, 73, 89, 255);
inline constexpr ImU32 line = IM_COL32(128, 138, 158, 255);
inline constexpr ImU32 text = IM_COL32(226, 229, 236, 255);
inline constexpr ImU32 faint = IM_COL32(146, 154, 170, 255);
inline constexpr ImU32 accent = IM_COL32(96, 165, 250, 255);
inline constexpr ImU32 accentFill = IM_COL32(47, 101, 178, 255);
inline constexpr ImU32 selectedFill = IM_COL32(48, 72, 112, 255);
inline constexpr ImU32 live = IM_COL32(74, 210, 140, 255);
inline constexpr ImU32 liveFill = IM_COL32(31, 94, 68, 255);
inline constexpr ImU32 warning = IM_COL32(245, 190, 80, 255);
inline constexpr ImU32 warningFill = IM_COL32(92, 70, 26, 255);
inline constexpr ImU32 error = IM_COL32(248, 105, 105, 255);
inline constexpr ImU32 label = IM_COL32(192, 150, 250, 255);

constexpr ImU32 faded(ImU32 color, ImU32 alpha) {
    return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

} // namespace colors

enum class Font { Body, Bold, Title };

/// Sets the style and loads the fonts: the first family that the system has, or else Dear ImGui's own.
void applyTheme(float scale);

ImFont* font(Font which);

/// A length as designed, in pixels of this screen.
float px(float length);

} // namespace kineo::editor
