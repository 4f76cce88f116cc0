#pragma once

#include <kineo/tween/detail/tween_records.hpp>

namespace kineo::detail {

/// What the rest of the engine asks of the code for reversible tweens: those that are kept, sought, played backward or
/// in a composition that repeats. That code is in playback.hpp, and is compiled only into games that use it.
class TweenReverser {
public:
    virtual ~TweenReverser() = default;

    /// Makes a node and its members reversible.
    virtual void adopt(TweenNode node) = 0;

    /// Gives a single tween its time. If it begins or ends in that time, the rest is left to `runNextEvent`. It is
    /// `late` if newer tweens may have written already.
    virtual void step(TweenNode node, const Leftover& given, bool late) = 0;

    /// Runs the earliest beginning or end that is due. When there is none, shows what still moves, and returns false.
    virtual bool runNextEvent() = 0;

    /// Goes on from a node that has run out. Returns the outermost reversible node if that is now over, with `leftover`
    /// then its own; otherwise `noNode`.
    virtual TweenNode arrive(TweenNode node, Leftover& leftover) = 0;

    /// Of a composition, before its own speed.
    virtual FineTime durationOf(TweenNode node) = 0;

    /// These come before a tween shows its start, and before it begins to move.
    virtual void noteTurn(TweenNode node) = 0;
    virtual void noteMove(TweenNode node) = 0;

    /// What the `Incremental` compositions around a tween have added to it.
    virtual Parts shiftOf(TweenNode node) = 0;

    /// Forgets what lasts for one update only.
    virtual void closeUpdate() = 0;
};

} // namespace kineo::detail
