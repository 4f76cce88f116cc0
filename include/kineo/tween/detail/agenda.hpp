// Moments within an update, and a list of what is to happen at them.
#pragma once

#include <kineo/ecs/detail/time_spans.hpp>
#include <kineo/tween/detail/timing.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace kineo::detail::tweening {

/// When a tween ends, the next member of its composition spends the rest of the update. The two may follow different
/// clocks, so that rest is kept as a moment of the update itself. The default is none: what follows waits for the next
/// update.
struct Moment {
    std::int64_t units = -1; ///< The whole time units of the update, before any scale, that are still to come.
    FineTime surplus = 0;    ///< What the clock had counted past the end as the first of those began.

    bool any() const { return units >= 0; }
    bool before(const Moment& other) const {
        return units != other.units ? units > other.units : surplus > other.surplus;
    }
};

/// One clock's view of the update under way. No result depends on where the updates begin and end.
struct Clock {
    TimeShare share;
    Time whole; ///< The `dt` of the update.

    /// What it counts from a moment to the end of the update.
    FineTime after(Moment moment) const {
        if (!moment.any()) return 0;
        return moment.surplus + (keepsRealTime() ? moment.units << rateBits
                                                 : fineTime(share.span - share.spanUpTo(
                                                                             whole - Time::fromUnits(moment.units), whole)));
    }

    /// The moment, no earlier than `from`, after which a tween at `rate` counts `local`.
    Moment before(FineTime local, std::uint32_t rate, Moment from) const {
        if (!from.any()) return from;
        const FineTime most = after(from), span = std::min<FineTime>(toOuter(local, rate, most), most);
        std::int64_t low = keepsRealTime() ? std::min<std::int64_t>(span >> rateBits, from.units) : 0;
        for (std::int64_t high = keepsRealTime() ? low : from.units; low < high;) {
            const std::int64_t middle = high - (high - low) / 2;
            if (after({middle}) <= span) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return {low, span - after({low})};
    }

    bool keepsRealTime() const { return share.rate == normalRate && share.span == whole; }
};

/// What can be due. Those of one moment run in this order.
enum class Act : std::uint8_t {
    Lose,    ///< A tween has lost its entity or its component.
    Contest, ///< The tweens of an entity write the same float, so they are shown again in order of creation.
    End,
    Begin,
    Play, ///< A clocked composition moves.
    Show,
    Redraw, ///< As `Contest`, for the tweens that are newer than one which wrote out of order.
    Call,   ///< Something for the game, such as a handler.
};

struct Task {
    Moment at;
    std::int64_t rank;   ///< Of two that are otherwise alike, the lower runs first.
    std::uint32_t index; ///< Of a node or, for `Contest` and `Redraw`, of an entity.
    Act act;
    std::uint8_t detail = 0;

    /// The greatest runs first.
    bool operator<(const Task& other) const {
        if (other.at.before(at) || at.before(other.at)) return other.at.before(at);
        return act != other.act ? act > other.act : rank != other.rank ? rank > other.rank : index > other.index;
    }
};

/// Gives tasks back in order, however they were added. Most come in order, and pass through a plain queue.
template <class = void> class Agenda {
public:
    bool empty() const { return next_ == queue_.size() && heap_.empty(); }

    void add(const Task& task) {
        if (next_ == queue_.size()) {
            queue_.clear();
            next_ = 0;
        }
        if (queue_.empty() || task < queue_.back()) return queue_.push_back(task);
        heap_.push_back(task);
        std::push_heap(heap_.begin(), heap_.end());
    }

    /// It must not be empty.
    Task take() {
        if (heap_.empty() || (next_ < queue_.size() && heap_.front() < queue_[next_])) return queue_[next_++];
        std::pop_heap(heap_.begin(), heap_.end());
        const Task task = heap_.back();
        heap_.pop_back();
        return task;
    }

private:
    std::vector<Task> queue_, heap_;
    std::size_t next_ = 0;
};

} // namespace kineo::detail::tweening
