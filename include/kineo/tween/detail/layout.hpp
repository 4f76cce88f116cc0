// Where the members of a composition lie in its time, were they all to follow one clock.
#pragma once

#include <kineo/tween/detail/store.hpp>
#include <kineo/tween/detail/tree.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace kineo::detail {

/// All in the time that passes outside every speed. What never ends lasts `longestFineTime`.
struct NodeTimes {
    FineTime start = 0;    ///< In a pass of its parent.
    FineTime pass = 0;     ///< The length of one pass of a composition.
    FineTime duration = 0; ///< Of all its passes, with its delay.
    FineTime time = 0;     ///< How far it is. Below 0 or beyond the duration while it waits for its parent.
    FineTime inPass = 0;   ///< How far the members of a composition are.
};

/// The times of a single tween in its own time, before its speed.
inline NodeTimes localTimes(const TweenMotion& motion, const TweenSettings& settings) {
    const FineTime behind = saturatedSum(settings.delay, timeOfPasses(motion.length, settings.pass));
    return {.pass = motion.length,
            .duration = saturatedSum(settings.delay, lengthOfPasses(motion.length, settings.passes)),
            .time = saturatedSum(behind, motion.elapsed)};
}

template <class = void> class BasicTweenLayout {
public:
    BasicTweenLayout(TweenStore& store, TweenTree& tree) : store_{store}, tree_{tree} {}

    /// Valid for the nodes under the last that was measured.
    const NodeTimes& operator[](TweenNode node) const { return times_[node]; }

    /// Takes a time that grows with the number of members.
    void measure(TweenNode root) {
        if (times_.size() < store_.slots.size()) times_.resize(store_.slots.size());
        tree_.walk(root, Reach::All, [&](TweenNode node) { order_.push_back(node); });
        for (; !order_.empty(); order_.pop_back())
            store_.isSingle(order_.back()) ? measureSingle(order_.back()) : measureComposition(order_.back());
    }

    FineTime leadInOf(TweenNode member) {
        return outerTime(store_.extra(member).leadIn, rateOf(store_.extra(store_.extra(member).parent).pace));
    }

private:
    void measureSingle(TweenNode node) {
        const TweenMotion motion = store_.motion(node);
        const NodeTimes local = localTimes(motion, store_.extra(node));
        times_[node] = {.duration = outerTime(local.duration, motion.rate), .time = outerTime(local.time, motion.rate)};
    }

    void measureComposition(TweenNode node) {
        const TweenExtra& extra = store_.extra(node);
        const bool isGroup = tree_.kind(node) == TweenKind::Group;
        NodeTimes times{.pass = outerTime(extra.dropped, rateOf(extra.pace))};
        times.inPass = extra.first == noNode ? times.pass : -longestFineTime;
        for (TweenNode at = extra.first; at != noNode; at = store_.extra(at).next) {
            NodeTimes& member = times_[at];
            member.start = isGroup ? leadInOf(at) : times.pass;
            times.pass = std::max<FineTime>(times.pass, saturatedSum(member.start, member.duration));
            if (isGroup ? store_.extra(at).rest == TweenRest::None : at == extra.cursor)
                times.inPass = std::max<FineTime>(times.inPass, saturatedSum(member.start, member.time));
        }
        times.duration = lengthOfPasses(times.pass, extra.passes);
        const FineTime within = goesBack(extra.loop, extra.pass) ? times.pass - times.inPass : times.inPass;
        times.time = saturatedSum(timeOfPasses(times.pass, extra.pass), within);
        if (extra.rest != TweenRest::None) times.time = extra.rest == TweenRest::End ? times.duration : 0;
        times_[node] = times;
    }

    TweenStore& store_;
    TweenTree& tree_;
    std::vector<NodeTimes> times_; ///< By node.
    std::vector<TweenNode> order_;
};
using TweenLayout = BasicTweenLayout<>;

} // namespace kineo::detail
