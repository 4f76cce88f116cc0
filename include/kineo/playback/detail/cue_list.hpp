#pragma once

#include <kineo/playback/detail/playhead.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace kineo::detail {

/// Something that fires when playback reaches its time.
struct Cue {
    std::int64_t time = 0;
    const void* data = nullptr; ///< It lies in the asset that has the cue.
    bool action = false;        ///< It is for the rig itself, and not for the game.
};

/// The cues of a clip or a timeline, in the order of play for both directions. Those of one instant keep the order in
/// which they were added.
class CueList {
public:
    /// Each cue stands for a whole frame, and fires as playback enters that from either side.
    bool framed = false;

    bool empty() const { return forward_.empty(); }
    std::span<const Cue> all() const { return forward_; }

    /// Call `sort` after the last. In reverse, the cue of a frame is reached at the frame's end, `length` later.
    void add(Cue cue, std::int64_t length = 0) {
        forward_.push_back(cue);
        cue.time = -cue.time - length;
        backward_.push_back(cue);
    }

    void sort() {
        for (std::vector<Cue>* cues : {&forward_, &backward_}) std::ranges::stable_sort(*cues, {}, &Cue::time);
    }

    /// Those that a leg reaches. `locked` is the playhead's flag.
    std::span<const Cue> on(const Leg& leg, bool locked = false) const {
        const std::span<const Cue> cues = leg.backward ? backward_ : forward_;
        std::int64_t first = (leg.backward ? -leg.from : leg.from) + (leg.opens ? 0 : 1);
        std::int64_t last = leg.backward ? -leg.to : leg.to;
        if (framed && leg.backward) { // the frame below `to` is entered only if playback goes on into it
            if (locked) first = -leg.from;
            if (locked || leg.end == Leg::Lap) --last;
        }
        const auto begin = std::ranges::lower_bound(cues, first, {}, &Cue::time);
        return {begin, std::ranges::upper_bound(begin, cues.end(), last, {}, &Cue::time)};
    }

private:
    std::vector<Cue> forward_, backward_; ///< The times of the second are negated, so that both rise.
};

} // namespace kineo::detail
