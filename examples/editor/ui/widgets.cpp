#include "editor/ui/widgets.hpp"

#include "editor/documents/lists.hpp"

#include <imgui_internal.h>

#include <cfloat>
#include <cstdio>
#include <cstdlib>

namespace kineo::editor {
namespace {

int growText(ImGuiInputTextCallbackData* data) {
    auto& text = *static_cast<std::string*>(data->UserData);
    text.resize(static_cast<std::size_t>(data->BufTextLen));
    data->Buf = text.data();
    return 0;
}

void dropLastLetter(std::string& text) {
    while (text.size() > 1 && (static_cast<unsigned char>(text.back()) & 0xc0) == 0x80) text.pop_back();
    text.pop_back();
}

} // namespace

Panel::Panel(const char* id, ImVec2 size, ImGuiWindowFlags flags) {
    ImGui::BeginChild(id, size, true, flags);
}

Panel::Panel(const char* id, const Area& area, ImGuiWindowFlags flags) {
    ImGui::SetCursorScreenPos(area.min);
    ImGui::BeginChild(id, {std::max<float>(area.size().x, 1), std::max<float>(area.size().y, 1)}, true, flags);
}

Panel::~Panel() {
    ImGui::EndChild();
}

Gesture currentGesture() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return context.ActiveId != 0 ? context.ActiveId : context.ActiveIdPreviousFrame;
}

void leaveField() {
    ImGui::ClearActiveID();
}

void closeMenus() {
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) ImGui::ClosePopupToLevel(0, true);
}

bool keysAreFree() {
    return currentGesture() == 0 && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

std::string numberText(double number) {
    char text[32];
    std::snprintf(text, sizeof text, "%.7g", number);
    return text;
}

void sectionBreak() {
    ImGui::Spacing();
    ImGui::Separator();
}

void heading(const std::string& text) {
    ImGui::AlignTextToFramePadding();
    ImGui::PushFont(font(Font::Bold));
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopFont();
}

bool headingWithAdd(const std::string& text, const char* tip) {
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    heading(text);
    ImGui::SameLine(right - ImGui::GetFrameHeight());
    return iconButton(Icon::Add, tip);
}

void note(const std::string& text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

void row(const char* name) {
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(left + px(88));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

void inlineLabel(const std::string& name, float fieldWidth) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", name.c_str());
    ImGui::SameLine();
    if (fieldWidth != 0) ImGui::SetNextItemWidth(fieldWidth);
}

void fillBefore(int icons) {
    const float each = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
    ImGui::SetNextItemWidth(-FLT_MIN - static_cast<float>(icons) * each);
}

void tooltip(const std::string& text) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive() || ImGui::GetCurrentContext()->HoveredIdTimer < 0.5f)
        return;
    ImGui::SetTooltip("%s", text.c_str());
}

void drawIcon(Icon icon, ImVec2 centre, float radius, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto place = [&](float x, float y) { return centre + ImVec2{x, y} * radius; };
    const auto bar = [&](float left, float top, float right, float bottom) {
        list.AddRectFilled(rounded(place(left, top)), rounded(place(right, bottom)), color);
    };
    const auto arrow = [&](float x, float y) {
        list.AddTriangleFilled(place(x, y), place(-0.7f * x - y, x - 0.7f * y), place(y - 0.7f * x, -x - 0.7f * y),
                               color);
    };
    switch (icon) {
    case Icon::Play: arrow(1, 0); break;
    case Icon::Up: arrow(0, -0.8f); break;
    case Icon::Down: arrow(0, 0.8f); break;
    case Icon::Pause:
        bar(-0.8f, -1, -0.2f, 1);
        bar(0.2f, -1, 0.8f, 1);
        break;
    case Icon::Previous:
        arrow(-0.8f, 0);
        bar(-1.2f, -0.8f, -0.8f, 0.8f);
        break;
    case Icon::Next:
        arrow(0.8f, 0);
        bar(0.8f, -0.8f, 1.2f, 0.8f);
        break;
    case Icon::Restart:
        list.PathArcTo(centre, radius, -1.6f, 3.4f);
        list.PathStroke(color, 0, radius / 3);
        list.AddTriangleFilled(place(-0.8f, -1), place(0.1f, -1.6f), place(0.1f, -0.4f), color);
        break;
    case Icon::Add:
        bar(-1, -0.2f, 1, 0.2f);
        bar(-0.2f, -1, 0.2f, 1);
        break;
    case Icon::Copy:
        list.AddRect(rounded(place(-1.1f, -1.1f)), rounded(place(0.5f, 0.5f)), color);
        bar(-0.3f, -0.3f, 1.2f, 1.2f);
        break;
    case Icon::Keyframe: list.AddNgonFilled(centre, 1.2f * radius, color, 4); break;
    case Icon::Remove:
        list.AddLine(place(-0.9f, -0.9f), place(0.7f, 0.7f), color, radius / 3);
        list.AddLine(place(-0.9f, 0.7f), place(0.7f, -0.9f), color, radius / 3);
        break;
    }
}

bool iconButton(Icon icon, const char* tip, bool enabled) {
    const IdScope scope{tip};
    const float side = ImGui::GetFrameHeight();
    const Area area = Area::at(ImGui::GetCursorScreenPos(), {side, side});
    const bool quiet = icon == Icon::Remove || icon == Icon::Up || icon == Icon::Down || icon == Icon::Copy;
    ImGui::BeginDisabled(!enabled);
    ImGui::PushStyleColor(ImGuiCol_Button, quiet ? 0 : colors::raised);
    const bool pressed = ImGui::Button("##icon", area.size());
    ImGui::PopStyleColor();
    ImGui::EndDisabled();
    tooltip(tip);
    drawIcon(icon, area.centre(), px(5), !enabled ? colors::hovered : quiet ? colors::faint : colors::text);
    return pressed;
}

bool removeButton(const char* tip) {
    ImGui::SameLine();
    return iconButton(Icon::Remove, tip);
}

bool primaryButton(const char* label, ImVec2 size) {
    ImGui::PushStyleColor(ImGuiCol_Button, colors::accentFill);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, IM_COL32(62, 122, 208, 255));
    const bool pressed = ImGui::Button(label, size);
    ImGui::PopStyleColor(2);
    return pressed;
}

bool toggleButton(const char* label, bool on) {
    return on ? primaryButton(label) : ImGui::Button(label);
}

bool textField(const char* id, std::string& text, const char* hint, ImGuiInputTextFlags flags) {
    ImGui::PushStyleColor(ImGuiCol_TextDisabled, colors::faded(colors::faint, 150));
    const bool changed = ImGui::InputTextWithHint(id, hint, text.data(), text.capacity() + 1,
                                                  flags | ImGuiInputTextFlags_CallbackResize, growText, &text);
    ImGui::PopStyleColor();
    return changed;
}

bool optionalField(const char* id, std::optional<double>& value, const std::string& hint, double least, double most) {
    std::string text = value ? numberText(*value) : "";
    if (!textField(id, text, hint.c_str(), ImGuiInputTextFlags_AutoSelectAll)) return false;
    std::replace(text.begin(), text.end(), ',', '.');
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (!text.empty() && (*end != '\0' || !(number >= least && number <= most))) {
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colors::error, px(4));
        return false;
    }
    value = text.empty() ? std::nullopt : std::optional{number};
    return true;
}

bool numberField(const char* id, float& value) {
    std::optional<double> number = value;
    if (!optionalField(id, number, "", -1e9, 1e9) || !number) return false;
    value = static_cast<float>(*number);
    return true;
}

bool dragField(const char* id, float& value, float step, float least, float most) {
    float dragged = value;
    const bool changed = ImGui::DragFloat(id, &dragged, step, 0, 0, "%.6g", ImGuiSliderFlags_NoRoundToFormat);
    tooltip("Drag it, or double-click to type");
    if (!changed || !std::isfinite(dragged)) return false;
    const bool typed = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    value = std::clamp(typed ? dragged : static_cast<float>(std::round(dragged / step) / std::round(1e3 / step) * 1e3),
                       least, most);
    return true;
}

bool secondsField(const char* id, Time& time, Time least) {
    auto seconds = static_cast<float>(time.seconds());
    if (!dragField(id, seconds, 0.01f, 0, 86'400)) return false;
    time = std::max<Time>(Time{std::round(seconds * 1e4) / 1e4}, least);
    return true;
}

bool sizeFields(Vec2& size) {
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    ImGui::SetNextItemWidth(width);
    const bool wider = dragField("##width", size.x, 1, 1, 1e5f);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    return dragField("##height", size.y, 1, 1, 1e5f) || wider;
}

void speedChoice(float& speed) {
    constexpr float speeds[] = {0.1f, 0.25f, 0.5f, 1, 2, 4};
    std::vector<std::string> names;
    for (const float each : speeds) names.push_back(numberText(each) + 'x');
    ImGui::SetNextItemWidth(px(78));
    if (const auto chosen = choose("##speed", numberText(speed) + 'x', names)) speed = speeds[*chosen];
    tooltip("The preview's speed");
}

bool integerField(const char* id, int& value, int least, int most, bool steps) {
    if (!ImGui::InputInt(id, &value, steps ? 1 : 0, 8)) return false;
    value = std::clamp(value, least, most);
    return true;
}

std::optional<int> choose(const char* id, const std::string& current, const std::vector<std::string>& choices) {
    if (!ImGui::BeginCombo(id, current.c_str(), ImGuiComboFlags_HeightLarge)) return std::nullopt;
    std::optional<int> chosen;
    for (int index = 0; index < count(choices); ++index) {
        const IdScope scope{index};
        if (ImGui::Selectable(at(choices, index).c_str(), at(choices, index) == current)) chosen = index;
    }
    ImGui::EndCombo();
    return chosen;
}

bool suggestingField(const char* id, std::string& text, const char* hint, const std::vector<std::string>& suggestions,
                     int icons) {
    const IdScope scope{id};
    fillBefore(icons + 1);
    bool changed = textField("##text", text, hint, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    if (iconButton(Icon::Down, "Choose from a list", !suggestions.empty())) ImGui::OpenPopup("suggestions");
    if (!ImGui::BeginPopup("suggestions")) return changed;
    for (const std::string& suggestion : suggestions) {
        if (!ImGui::MenuItem(suggestion.c_str())) continue;
        text = suggestion;
        changed = true;
    }
    ImGui::EndPopup();
    return changed;
}

bool numberFields(std::initializer_list<std::pair<const char*, float*>> numbers) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float each = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(numbers.size()) - gap;
    bool changed = false;
    for (const auto& [name, number] : numbers) {
        const IdScope scope{name};
        if (number != numbers.begin()->second) ImGui::SameLine();
        inlineLabel(name, each - gap - ImGui::CalcTextSize(name).x);
        changed |= numberField("##number", *number);
    }
    return changed;
}

bool durationField(const char* id, std::optional<Time>& duration, const std::string& hint, double leastMs) {
    std::optional<double> ms;
    if (duration) ms = std::round(duration->seconds() * 1e5) / 100;
    if (!optionalField(id, ms, hint, leastMs, 3'600'000)) return false;
    duration = ms ? std::optional{Time{*ms / 1000}} : std::nullopt;
    return true;
}

bool valueSlider(float& value, float least, float most) {
    const bool changed =
        ImGui::SliderFloat("##value", &value, 2 * least, std::max<float>(2 * most, 1), most > 10 ? "%.0f" : "%.2f");
    tooltip("The preview's value. Ctrl+click to type one.");
    return changed;
}

void drawCentred(const std::string& text, ImVec2 centre, ImU32 color, float room, float scale, Font face) {
    const float height = ImGui::GetFontSize() * scale;
    const auto measure = [&](const std::string& letters) {
        return font(face)->CalcTextSizeA(height, FLT_MAX, 0, letters.c_str());
    };
    std::string shown = text;
    for (std::string kept = text.substr(0, 200); !kept.empty() && measure(shown).x > room; shown = kept + "...")
        dropLastLetter(kept);
    ImGui::GetWindowDrawList()->AddText(font(face), height, rounded(centre - measure(shown) * 0.5f), color,
                                        shown.c_str());
}

void drawCheckers(const Area& area) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(area.min, area.max, true);
    const Area seen{list.GetClipRectMin(), list.GetClipRectMax()};
    list.AddRectFilled(seen.min, seen.max, IM_COL32(58, 62, 72, 255));
    const float side = px(12);
    const ImVec2 squares = seen.size() * (1 / side);
    for (int y = 0; y <= static_cast<int>(squares.y); ++y) {
        for (int x = y % 2; x <= static_cast<int>(squares.x); x += 2) {
            const Area square = Area::at(seen.min + point(x, y) * side, {side, side});
            list.AddRectFilled(square.min, square.max, IM_COL32(65, 69, 80, 255));
        }
    }
    list.PopClipRect();
}

} // namespace kineo::editor
