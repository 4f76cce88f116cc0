// Moments within an update, and a list of what is to happen at them.
#pragma once

#include <kineo/core/detail/pile.hpp>
#include <kineo/ecs/detail/time_spans.hpp>
#include <kineo/tween/detail/tree.hpp>

#include <queue>
#include <vector>

namespace kineo::detail::tweening {

/// When a tween ends, the next member of its composition spends the rest of the update. The two may follow different
/// clocks, so that rest is kept as a moment of the update itself. The greater of two is the earlier. The default is
/// none: what follows waits for the next update.
struct Moment {
    Count units = -1;     ///< The whole time units of the update, before any scale, that are still to come.
    FineTime surplus = 0; ///< What the clock had counted past the end as the first of those began.

    bool any() const { return units >= 0; }
    auto operator<=>(const Moment&) const = default; // NOLINT(modernize-use-nullptr): it mistakes the 0 of orderings
};

/// One clock's view of the update under way. No result depends on where the updates begin and end.
struct Clock {
    TimeShare share;
    Time whole; ///< The `dt` of the update.

    KINEO_DETAIL_INLINE static Clock of(const Node& node, const TimeSpans& spans) {
        const Node& leader = node.leader();
        return {leader.group.empty() ? spans.shareOf(leader.entity) : spans.shareOfGroup(leader.group), spans.whole()};
    }

    bool keepsRealTime() const { return share.rate == normalRate && share.span == whole; }

    /// What it counts from a moment to the end of the update.
    KINEO_DETAIL_INLINE FineTime after(Moment moment) const {
        const Time last = Time::fromUnits(moment.units);
        return moment.any() ? moment.surplus +
                                  fineTime(keepsRealTime() ? last : share.span - share.spanUpTo(whole - last, whole))
                            : 0;
    }

    /// The moment, no earlier than `from`, after which a tween at `rate` counts `local`.
    KINEO_DETAIL_INLINE Moment before(FineTime local, unsigned rate, Moment from) const {
        if (!from.any()) return from;
        if (rate == normalRate && keepsRealTime() && from.surplus == 0 && local >> rateBits < from.units)
            return {local >> rateBits, local & fractionMask};
        const FineTime most = after(from), span = smaller(toOuter(local, rate, most), most);
        Count low = 0;
        for (Count high = from.units; low < high;) {
            const auto middle = high - (high - low) / 2;
            after({middle}) <= span ? low = middle : high = middle - 1;
        }
        return {low, span - after({low})};
    }
};

/// What can be due. Those of one moment run in this order.
enum Act {
    Lose,   ///< A tween has lost its entity or its component.
    Redraw, ///< An entity's tweens are shown again, in order of creation.
    End,
    Begin,
    Play, ///< A clocked composition moves.
    Show,
};

struct Task {
    Moment at;
    Act act;
    Count rank; ///< Of two that are otherwise alike, the lower runs first, and then the older tween.
    Node* node;
    CallKind call = Completion; ///< If it is a call to the game.

    /// The greatest runs first.
    KINEO_DETAIL_INLINE bool operator<(const Task& other) const {
        if (at != other.at) return at < other.at;
        if (act != other.act) return act > other.act;
        return rank != other.rank ? rank > other.rank : node->serial > other.node->serial;
    }
};

/// Gives tasks back in order, however they were added. Most come in order, and pass through a plain queue.
template <class Lazy> class Agenda {
public:
    bool empty() const { return queue_.size() == 0 && heap_.empty(); }

    KINEO_DETAIL_INLINE void add(const Task& task) {
        if (queue_.size() != 0 && !(task < queue_.all().back())) return heap_.push(Task{task});
        queue_.push(
            {{task.at.units, task.at.surplus}, task.act, task.rank, task.node, task.call}); // a whole copy would stall
    }

    /// It must not be empty.
    KINEO_DETAIL_INLINE Task take() {
        const bool queued = heap_.empty() || (queue_.size() != 0 && heap_.top() < queue_[next_]);
        const Task task = queued ? queue_[next_++] : heap_.top();
        if (!queued) heap_.pop();
        if (next_ == queue_.size()) queue_.clear(), next_ = 0;
        return task;
    }

private:
    Pile<Task> queue_;
    std::priority_queue<Task> heap_;
    Index next_ = 0;
};

} // namespace kineo::detail::tweening
