#include "editor/ui/import_dialog.hpp"

#include "editor/ui/widgets.hpp"

namespace kineo::editor {
namespace {

class ImportDialog : public Dialog {
public:
    ImportDialog(Documents clips, std::function<void(Documents)> done)
        : Dialog{"Which of the " + std::to_string(clips.size()) + " clips?"}, clips_{std::move(clips)},
          chosen_(clips_.size()), done_{std::move(done)} {
        chosen_.front() = true;
    }

    void draw(Keystroke key) override {
        if (bool all = std::count(chosen_.begin(), chosen_.end(), false) == 0; ImGui::Checkbox("All", &all))
            chosen_.assign(chosen_.size(), all);
        drawList();
        const int pressed = drawButtons({"Open", "Cancel"});
        if (pressed == 1) close();
        if ((pressed != 0 && key.key != Key::Enter) || std::count(chosen_.begin(), chosen_.end(), true) == 0) return;
        Documents chosen;
        for (std::size_t index = 0; index < clips_.size(); ++index) {
            if (chosen_[index]) chosen.push_back(std::move(clips_[index]));
        }
        close();
        done_(std::move(chosen));
    }

private:
    void drawList() {
        const Panel panel{"clips", {px(480), px(340)}};
        for (std::size_t index = 0; index < clips_.size(); ++index) {
            const IdScope scope{static_cast<int>(index)};
            if (bool on = chosen_[index]; ImGui::Checkbox(clips_[index]->name().c_str(), &on)) chosen_[index] = on;
        }
    }

    Documents clips_;
    std::vector<bool> chosen_;
    std::function<void(Documents)> done_;
};

} // namespace

void chooseClips(Dialogs& dialogs, Documents clips, std::function<void(Documents)> done) {
    dialogs.show(std::make_unique<ImportDialog>(std::move(clips), std::move(done)));
}

} // namespace kineo::editor
