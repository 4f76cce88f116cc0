#include "editor/ui/dialogs.hpp"

#include "editor/documents/lists.hpp"
#include "editor/ui/widgets.hpp"

namespace kineo::editor {
namespace {

class QuestionDialog : public Dialog {
public:
    explicit QuestionDialog(Question question)
        : Dialog{question.title}, text_{std::move(question.text)}, answers_{std::move(question.answers)} {}

    void draw(Keystroke key) override {
        ImGui::Dummy({px(460), 0});
        ImGui::PushTextWrapPos(px(480));
        ImGui::TextUnformatted(text_.c_str());
        ImGui::PopTextWrapPos();
        std::vector<std::string> labels;
        labels.reserve(answers_.size());
        for (const Answer& answer : answers_) labels.push_back(answer.label);
        const int pressed = drawButtons(labels);
        const int chosen = key.key == Key::Enter ? 0 : pressed;
        if (chosen < 0) return;
        close();
        if (at(answers_, chosen).act) at(answers_, chosen).act();
    }

private:
    std::string text_;
    std::vector<Answer> answers_;
};

} // namespace

int Dialog::drawButtons(const std::vector<std::string>& labels) {
    const auto widthOf = [](const std::string& label) {
        return std::max<float>(px(96), ImGui::CalcTextSize(label.c_str()).x + px(24));
    };
    float total = -ImGui::GetStyle().ItemSpacing.x;
    for (const std::string& label : labels) total += widthOf(label) + ImGui::GetStyle().ItemSpacing.x;
    ImGui::Dummy({0, px(6)});
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max<float>(ImGui::GetContentRegionAvail().x - total, 0));
    int pressed = -1;
    for (int index = 0; index < count(labels); ++index) {
        const std::string& label = at(labels, index);
        const ImVec2 size{widthOf(label), px(30)};
        if (index > 0) ImGui::SameLine();
        if (index == 0 ? primaryButton(label.c_str(), size) : ImGui::Button(label.c_str(), size)) pressed = index;
    }
    return pressed;
}

void Dialogs::ask(Question question) {
    show(std::make_unique<QuestionDialog>(std::move(question)));
}

void Dialogs::draw(Keystroke key) {
    if (stack_.empty()) return;
    Dialog& dialog = *stack_.back();
    const bool appearing = std::exchange(lastDrawn_, &dialog) != &dialog;
    if (appearing) key = {}; // The key that opened it does not answer it.
    const std::string name = "dialog " + std::to_string(appearing ? ++shown_ : shown_);
    if (appearing) ImGui::OpenPopup(name.c_str());
    ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize * 0.5f, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{px(20), px(16)});
    const bool open = ImGui::BeginPopupModal(name.c_str(), nullptr,
                                             ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoTitleBar |
                                                 ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (open) {
        heading(dialog.title());
        dialog.draw(key);
        if (key.key == Key::Escape) dialog.close();
        if (dialog.closed()) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    if (!open || dialog.closed()) lastDrawn_ = nullptr;
    std::erase_if(stack_, [](const std::unique_ptr<Dialog>& each) { return each->closed(); });
}

} // namespace kineo::editor
