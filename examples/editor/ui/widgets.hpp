// The small parts that every panel is made of. A field returns true when it has changed its value.
#pragma once

#include "editor/documents/history.hpp"
#include "editor/documents/lists.hpp"
#include "editor/ui/geometry.hpp"
#include "editor/ui/theme.hpp"

#include <kineo/core/time.hpp>

#include <cfloat>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

namespace kineo::editor {

/// A padded region, for as long as this lives. Sizes are those of `ImGui::BeginChild`.
class Panel {
public:
    Panel(const char* id, ImVec2 size, ImGuiWindowFlags flags = 0);
    Panel(const char* id, const Area& area, ImGuiWindowFlags flags = 0);
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel();
};

inline constexpr ImGuiWindowFlags noScrolling = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// Keeps the widgets of one row of a list apart from those of the others, for as long as this lives.
class IdScope {
public:
    explicit IdScope(int index) { ImGui::PushID(index); }
    explicit IdScope(const char* name) { ImGui::PushID(name); }
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
    ~IdScope() { ImGui::PopID(); }
};

/// Draws the fields of each item of a list, and removes the one for which `drawItem` returns true.
template <class Item, class DrawItem> void editEach(std::vector<Item>& list, const DrawItem& drawItem) {
    int removed = -1;
    for (int index = 0; index < count(list); ++index) {
        const IdScope scope{index};
        if (drawItem(at(list, index))) removed = index;
    }
    eraseAt(list, removed);
}

/// The drag or typing that is going on, or that ended in this frame.
Gesture currentGesture();

/// Takes the keyboard away from whatever field has it.
void leaveField();

/// Closes any menu or drop-down list.
void closeMenus();

/// Whether keys are free to act as shortcuts: nothing is being dragged or typed, and no menu or dialog is open.
bool keysAreFree();

/// A number with no trailing zeros.
std::string numberText(double number);

void sectionBreak();
void heading(const std::string& text);

/// A heading with a + button at its right, which returns true when pressed.
bool headingWithAdd(const std::string& text, const char* tip);

/// Wrapped text.
void note(const std::string& text, ImU32 color = colors::faint);

/// Names the next field, which starts in a column of its own and fills the line.
void row(const char* name);

/// Names the next field, which follows it on the line.
void inlineLabel(const std::string& name, float fieldWidth = 0);

/// Makes the next field fill the line, but for this many icon buttons.
void fillBefore(int icons);

/// Shows when the pointer rests on the last item.
void tooltip(const std::string& text);

enum class Icon { Play, Pause, Previous, Next, Restart, Add, Remove, Up, Down, Copy, Keyframe };

void drawIcon(Icon icon, ImVec2 centre, float radius, ImU32 color);
bool iconButton(Icon icon, const char* tip, bool enabled = true);

/// An icon button for removing, after the last item on its line.
bool removeButton(const char* tip);

bool primaryButton(const char* label, ImVec2 size = {});
bool toggleButton(const char* label, bool on);

bool textField(const char* id, std::string& text, const char* hint = "", ImGuiInputTextFlags flags = 0);

/// Empty is none. Text that is not a number from `least` to `most` is marked, and ignored.
bool optionalField(const char* id, std::optional<double>& value, const std::string& hint, double least, double most);

bool numberField(const char* id, float& value);

/// A number to drag by `step` a pixel, or to double-click and type. It stays from `least` to `most`.
bool dragField(const char* id, float& value, float step, float least = -1e9f, float most = 1e9f);

/// The same for a time in seconds, from `least` to 24 hours.
bool secondsField(const char* id, Time& time, Time least = {});

/// A width and a height to drag, which fill the line.
bool sizeFields(Vec2& size);

/// A drop-down list of the speeds at which a preview can play.
void speedChoice(float& speed);

/// Clamps. With `steps`, it has - and + buttons.
bool integerField(const char* id, int& value, int least, int most, bool steps = true);

/// A drop-down list that shows `current`. Returns the index of the choice made in this frame.
std::optional<int> choose(const char* id, const std::string& current, const std::vector<std::string>& choices);

/// A text field with a list of suggestions at its end. Together they fill the line, but for this many icon buttons.
bool suggestingField(const char* id, std::string& text, const char* hint, const std::vector<std::string>& suggestions,
                     int icons = 0);

/// Named numbers, side by side across the panel.
bool numberFields(std::initializer_list<std::pair<const char*, float*>> numbers);

/// A duration in milliseconds, from `leastMs` to an hour. Empty is none.
bool durationField(const char* id, std::optional<Time>& duration, const std::string& hint, double leastMs);

/// A slider for a preview's value, which reaches a little past the numbers from `least` to `most`.
bool valueSlider(float& value, float least, float most);

/// Text on the draw list, with its middle at `centre`, cut short with dots if it is wider than `room`.
void drawCentred(const std::string& text, ImVec2 centre, ImU32 color, float room = 1e6f, float scale = 1,
                 Font face = Font::Body);

/// The pattern that stands for transparency.
void drawCheckers(const Area& area);

} // namespace kineo::editor
