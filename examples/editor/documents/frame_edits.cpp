#include "editor/documents/frame_edits.hpp"

#include "editor/documents/lists.hpp"

#include <iterator>

namespace kineo::editor {
namespace {

Error tooManyFrames() {
    return {"A clip has at most 65,535 frames."};
}

/// `order` lists the old index of each new frame. What marks a frame goes to its first copy, or is dropped.
Result<void> rearrange(Clip& clip, const std::vector<int>& order) {
    constexpr int dropped = -1;
    std::vector<int> places(clip.frames.size(), dropped);
    std::vector<Frame> frames;
    for (const int old : order) {
        if (at(places, old) == dropped) at(places, old) = count(frames);
        frames.push_back(at(clip.frames, old));
    }
    const auto follow = [&](int& frame) { frame = has(places, frame) ? at(places, frame) : frame; };
    for (AnimClipEventData& event : clip.events) follow(event.frame);
    for (auto& [name, frame] : clip.labels) follow(frame);
    std::erase_if(clip.events, [&](const AnimClipEventData& event) { return event.frame == dropped; });
    std::erase_if(clip.labels, [&](const auto& label) { return label.second == dropped; });
    if (clip.loopStart != 0) {
        while (has(places, clip.loopStart) && at(places, clip.loopStart) == dropped) ++clip.loopStart;
        clip.loopStart = has(places, clip.loopStart) ? at(places, clip.loopStart) : 0;
    }
    clip.frames = std::move(frames);
    return {};
}

bool hasAll(const Clip& clip, const FrameSet& frames) {
    return !frames.empty() && has(clip.frames, frames.front()) && has(clip.frames, frames.back());
}

FrameSet otherFrames(const Clip& clip, const FrameSet& frames) {
    const FrameSet all = allFrames(clip);
    FrameSet others;
    std::set_difference(all.begin(), all.end(), frames.begin(), frames.end(), std::back_inserter(others));
    return others;
}

template <class Change> Result<void> changeEach(Clip& clip, const FrameSet& frames, const Change& change) {
    if (!hasAll(clip, frames)) return noSuchFrame();
    for (const int index : frames) {
        Frame frame = at(clip.frames, index);
        change(frame);
        if (Result<void> updated = updateFrame(clip, index, frame); !updated) return updated;
    }
    return {};
}

template <class Mark>
void mergeMarks(std::vector<Mark>& marks, const std::vector<Mark>& copies, Namesakes namesakes,
                const std::string& only) {
    const std::vector<Mark> own = marks;
    std::map<std::string, int> searched;
    for (const Mark& copy : copies) {
        if (!only.empty() && copy.name != only) continue;
        if (namesakes == Namesakes::Keep) {
            if (indexOfName(own, copy.name) < 0) marks.push_back(copy);
            continue;
        }
        int& place = searched[copy.name];
        while (has(marks, place) && at(marks, place).name != copy.name) ++place;
        (has(marks, place) ? at(marks, place) : marks.emplace_back()) = copy;
        ++place;
    }
}

template <class Mark>
Result<void> renameInEach(Clip& clip, int from, const FrameSet& frames, std::vector<Mark> Frame::*list, int index,
                          const std::string& name) {
    if (!has(clip.frames, from) || !has(at(clip.frames, from).*list, index)) return noSuchFrame();
    const std::vector<Mark> source = at(clip.frames, from).*list;
    const auto isNamesake = [&](const Mark& mark) { return mark.name == at(source, index).name; };
    const auto rank = std::count_if(source.begin(), source.begin() + index, isNamesake);
    return changeEach(clip, frames, [&](Frame& frame) {
        auto earlier = rank;
        for (Mark& mark : frame.*list) {
            if (isNamesake(mark) && earlier-- == 0) mark.name = name;
        }
    });
}

} // namespace

FrameSet frameRun(int first, int last) {
    FrameSet frames;
    for (int frame = first; frame <= last; ++frame) frames.push_back(frame);
    return frames;
}

FrameSet allFrames(const Clip& clip) {
    return frameRun(0, count(clip.frames) - 1);
}

Result<void> appendFrames(Clip& clip, const std::vector<Frame>& frames) {
    if (count(clip.frames) + count(frames) > mostFrames) return tooManyFrames();
    clip.frames.insert(clip.frames.end(), frames.begin(), frames.end());
    return {};
}

Result<Clip> excerpt(const Clip& clip, const FrameSet& frames) {
    if (!hasAll(clip, frames)) return noSuchFrame();
    Clip part = clip;
    std::erase_if(part.events, [&](const AnimClipEventData& event) { return !has(clip.frames, event.frame); });
    std::erase_if(part.labels, [&](const auto& label) { return !has(clip.frames, label.second); });
    static_cast<void>(rearrange(part, frames));
    return part;
}

Result<void> insertFrames(Clip& clip, int place, const Clip& part) {
    const int end = count(clip.frames);
    if (place < 0 || place > end || part.frames.empty()) return noSuchFrame();
    if (Result<void> appended = appendFrames(clip, part.frames); !appended) return appended;
    for (const AnimClipEventData& event : part.events) clip.events.emplace_back(event).frame += end;
    for (const auto& [name, frame] : part.labels) clip.labels.try_emplace(name, frame + end);
    return moveFrames(clip, frameRun(end, count(clip.frames) - 1), place);
}

Result<void> duplicateFrames(Clip& clip, const FrameSet& frames) {
    if (!hasAll(clip, frames)) return noSuchFrame();
    if (count(clip.frames) + count(frames) > mostFrames) return tooManyFrames();
    std::vector<int> order = allFrames(clip);
    order.insert(order.begin() + frames.back() + 1, frames.begin(), frames.end());
    return rearrange(clip, order);
}

Result<void> removeFrames(Clip& clip, const FrameSet& frames) {
    return hasAll(clip, frames) ? rearrange(clip, otherFrames(clip, frames)) : noSuchFrame();
}

Result<void> moveFrames(Clip& clip, const FrameSet& frames, int first) {
    std::vector<int> order = otherFrames(clip, frames);
    if (!hasAll(clip, frames) || first < 0 || first > count(order)) return noSuchFrame();
    order.insert(order.begin() + first, frames.begin(), frames.end());
    return rearrange(clip, order);
}

Result<void> reverseFrames(Clip& clip, const FrameSet& frames) {
    if (!hasAll(clip, frames)) return noSuchFrame();
    std::vector<int> order = allFrames(clip);
    auto opposite = frames.rbegin();
    for (const int frame : frames) at(order, frame) = *opposite++;
    return rearrange(clip, order);
}

Result<void> setDuration(Clip& clip, const FrameSet& frames, std::optional<Time> duration) {
    return changeEach(clip, frames, [&](Frame& frame) { frame.duration = duration; });
}

Result<void> setMove(Clip& clip, const FrameSet& frames, Vec2 move) {
    return changeEach(clip, frames, [&](Frame& frame) { frame.move = move; });
}

Result<void> shareBoxes(Clip& clip, int from, const FrameSet& frames, Namesakes namesakes, const std::string& name) {
    if (!has(clip.frames, from)) return noSuchFrame();
    const Frame source = at(clip.frames, from);
    return changeEach(clip, frames, [&](Frame& frame) {
        mergeMarks(frame.boxes, source.boxes, namesakes, name);
        mergeMarks(frame.points, source.points, namesakes, name);
    });
}

Result<void> renameMark(Clip& clip, int from, const FrameSet& frames, MarkKind kind, int index,
                        const std::string& name) {
    if (kind == MarkKind::Box) return renameInEach(clip, from, frames, &Frame::boxes, index, name);
    Clip renamed = clip;
    if (Result<void> done = renameInEach(renamed, from, frames, &Frame::points, index, name); !done) return done;
    for (const int frame : frames) {
        const std::vector<AnimClipPointData>& before = at(clip.frames, frame).points;
        if (at(renamed.frames, frame).points != before && indexOfName(before, name) >= 0)
            return Error{"Frame " + std::to_string(frame) + " has a point called " + name + " already."};
    }
    clip = std::move(renamed);
    return {};
}

} // namespace kineo::editor
