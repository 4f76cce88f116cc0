// Undo and redo by whole copies: documents are small, and no edit needs an inverse.
#pragma once

#include <kineo/core/error.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace kineo::editor {

/// Tells one drag, or one spell of typing, from the next. 0 is none.
using Gesture = std::uint32_t;

template <class Data> class History {
public:
    /// Changes the data, or says why it can't.
    using Edit = std::function<Result<void>(Data&)>;

    explicit History(Data data) : data_{std::move(data)} {}

    const Data& data() const { return data_; }

    /// Differs after every change.
    std::uint64_t revision() const { return revision_; }

    /// Makes one undo step, unless the edit is refused or changes nothing. An edit with the label and gesture of the
    /// one before it *replaces* that one, and so starts from the data as it was when the gesture began.
    Result<void> apply(const std::string& label, const Edit& edit, Gesture gesture = 0) {
        const bool replacing = gesture != 0 && gesture == gesture_ && label == done_.back().label;
        const Data& start = replacing ? done_.back().data : data_;
        Data changed = start;
        Result<void> result = edit(changed);
        if (!result) changed = start;
        if (changed == data_) return result;
        ++revision_;
        if (!replacing) {
            done_.push_back({label, std::move(data_)});
            undoneBeforeGesture_ = std::exchange(undone_, {});
            gesture_ = gesture;
        } else if (changed == start) {
            done_.pop_back();
            undone_ = std::move(undoneBeforeGesture_);
            endGesture();
        }
        data_ = std::move(changed);
        return result;
    }

    void endGesture() {
        gesture_ = 0;
        undoneBeforeGesture_.clear();
    }

    bool undo() { return step(done_, undone_); }
    bool redo() { return step(undone_, done_); }

    /// Empty if there is nothing to undo, or to redo.
    std::string undoLabel() const { return done_.empty() ? "" : done_.back().label; }
    std::string redoLabel() const { return undone_.empty() ? "" : undone_.back().label; }

private:
    struct Step {
        std::string label;
        Data data;
    };

    bool step(std::vector<Step>& from, std::vector<Step>& to) {
        endGesture();
        if (from.empty()) return false;
        to.push_back({from.back().label, std::exchange(data_, std::move(from.back().data))});
        from.pop_back();
        ++revision_;
        return true;
    }

    Data data_;
    std::vector<Step> done_, undone_, undoneBeforeGesture_;
    Gesture gesture_ = 0;
    std::uint64_t revision_ = 1;
};

} // namespace kineo::editor
