// What the calls of a handle do to a tween that has not ended. Bad input is reported, and changes nothing.
#pragma once

#include <kineo/tween/detail/engine.hpp>
#include <kineo/tween/detail/playback.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

namespace kineo::detail {

template <class = void> class BasicTweenControls {
public:
    explicit BasicTweenControls(TweenEngine& engine) : engine_{engine}, store_{engine.store}, tree_{engine.tree} {}

    TweenState state(TweenId id) const {
        const TweenNode node = store_.liveNode(id);
        if (node == noNode) return store_.storedState(id);
        if (store_.has(node, TweenFlags::paused)) return TweenState::Paused;
        const bool over =
            store_.rests(node) && (store_.extra(node).rest == TweenRest::End || tree_.parentOf(node) == noNode);
        return over ? TweenState::Completed : TweenState::Running;
    }

    TweenHandle then(TweenNode node, const TweenHandle& next) { return engine_.then(node, next); }

    void addHandler(TweenNode node, TweenHandlers TweenExtra::*which, std::function<void()> handler) {
        TweenHandlers& handlers = store_.extra(node).*which;
        if (handler) handlers = std::make_shared<const TweenHandler>(TweenHandler{std::move(handler), handlers});
    }

    void notify(TweenNode node, Name notice) { store_.extra(node).notice = notice; }

    void setBezier(TweenNode root, const CubicBezier& points) {
        if (!points.valid()) return refuse("bezier", badCurve);
        tree_.walk(root, Reach::Leading, [&](TweenNode node) {
            if (!store_.isSingle(node)) return;
            store_.shape(node).curve = nullptr;
            TweenBuilder::setEasing(store_, node, points);
        });
    }

    void setCurve(TweenNode root, std::function<float(float)> function) {
        if (!function) return refuse("curve", "the function is empty");
        const auto shared = std::make_shared<const std::function<float(float)>>(std::move(function));
        tree_.walk(root, Reach::Leading, [&](TweenNode node) {
            if (!store_.isSingle(node)) return;
            store_.shape(node).curve = shared;
            store_.set(node, TweenFlags::general);
        });
    }

    void setSpeed(TweenNode node, float speed) {
        if (isFinite(speed) && speed < 0)
            return refuse("setSpeed", "the speed is negative; to go back, call playBackward()");
        store_.extra(node).speed = isFinite(speed) ? speed : 0;
        tree_.spreadPace(node);
        if (!isFinite(speed)) refuse("setSpeed", badSpeed);
    }

    void pause(TweenNode node) { tree_.pause(node); }
    void resume(TweenNode node) { tree_.resume(node); }
    void cancel(TweenNode node) { engine_.cancel(node, {}); }

    /// Jumps to the end. A member that waits in a reversible composition does so when its turn comes.
    void finish(TweenNode node) {
        if (store_.rests(node)) return;
        const TweenNode parent = tree_.parentOf(node);
        const bool waits =
            parent != noNode && store_.has(parent, TweenFlags::reversible) && store_.has(node, TweenFlags::queued);
        engine_.playNow([&](TweenStepper& /*stepper*/) {
            tree_.markFinishing(node);
            if (!waits) tree_.wake(node, {});
        });
    }

    void repeat(TweenNode node, int passes, LoopMode mode) {
        if (const char* fault = repeatFault(node, passes, mode)) return refuse("repeat", fault);
        if (!store_.isSingle(node)) playback().adopt(node);
        TweenExtra& extra = store_.extra(node);
        extra.loop = mode;
        extra.passes = passes > 0 ? std::max<std::uint32_t>(passesOf(mode, passes), passesUpTo(extra.pass)) : 0;
        if (!store_.isSingle(node)) return;
        store_.copyLoopToLane(node);
        if (mode == LoopMode::Incremental) store_.set(node, TweenFlags::general);
    }

    void keep(TweenNode node) {
        playback().adopt(node);
        store_.extra(node).kept = true;
    }

    void seek(TweenNode node, Time time) {
        if (const char* fault = time.valid() ? directionFault(node) : "the time is NaN or infinite")
            return refuse("seek", fault);
        playback().adopt(node);
        engine_.playNow(
            [&](TweenStepper& stepper) { playback().seek(node, fineTime(std::max<Time>(time, Time{})), stepper); });
    }

    void playBackward(TweenNode node) {
        if (const char* fault = directionFault(node)) return refuse("playBackward", fault);
        play(node, true);
    }

    void playForward(TweenNode node) {
        if (!store_.findExtra(node) || !store_.extra(node).rewinding) return resume(node);
        if (tree_.parentOf(node) != noNode) return refuse("playForward", isMember);
        play(node, false);
    }

    Time time(TweenNode node) {
        const NodeTimes times = playback().timesOf(node);
        return nearestUnit(std::clamp<FineTime>(times.time, 0, times.duration));
    }

    Time duration(TweenNode node) { return nearestUnit(playback().timesOf(node).duration); }

private:
    static constexpr const char* isMember = "the tween is a member of a composition; call it on the whole";
    static constexpr const char* hasDropped =
        "the composition has dropped a member that ended; call keep() when you make it";

    /// What a node and its members are made of.
    struct Contents {
        bool spring = false, sequence = false, dropped = false, takesTime = false;
    };

    static Time nearestUnit(FineTime time) { return Time::fromUnits((time + normalRate / 2) >> rateBits); }

    BasicTweenPlayback<>& playback() { return BasicTweenPlayback<>::of(engine_); }
    void refuse(const char* call, const char* problem) { engine_.refuse(call, problem); }

    Contents contentsOf(TweenNode root) {
        Contents contents;
        tree_.walk(root, Reach::All, [&](TweenNode node) {
            const TweenExtra* extra = store_.findExtra(node);
            contents.spring |= store_.has(node, TweenFlags::spring);
            contents.sequence |= tree_.kind(node) == TweenKind::Sequence;
            contents.dropped |= extra && extra->lostMember;
            contents.takesTime |= store_.isSingle(node) && store_.motion(node).length != 0;
            contents.takesTime |= node != root && (extra->delay != 0 || extra->leadIn != 0);
        });
        return contents;
    }

    /// Why a node cannot run backward, or null.
    static const char* reverseFault(const Contents& contents) {
        if (contents.sequence)
            return "a sequence of factories only plays forward; make a chain with then(), and keep() it";
        if (contents.spring) return "a spring only plays forward; call tweens.spring with another target";
        return contents.dropped ? hasDropped : nullptr;
    }

    const char* directionFault(TweenNode node) {
        return tree_.parentOf(node) != noNode ? isMember : reverseFault(contentsOf(node));
    }

    const char* repeatFault(TweenNode node, int passes, LoopMode mode) {
        if (passes < -1) return "the number of passes is below -1; 0 is for ever";
        if (mode == LoopMode::None || mode > LoopMode::Incremental)
            return "it needs a loop mode, such as LoopMode::Restart";
        const TweenExtra* extra = store_.findExtra(node);
        if (extra && extra->pass != 0 && extra->loop != mode) return "the loop mode can change only in the first pass";
        const Contents contents = contentsOf(node);
        if (passes <= 0 && !contents.takesTime && !contents.spring && !contents.sequence) return endlessInstant;
        return goesBack(mode, 1) ? reverseFault(contents) : contents.dropped ? hasDropped : nullptr;
    }

    void play(TweenNode node, bool backward) {
        playback().adopt(node);
        resume(node);
        engine_.playNow([&](TweenStepper& /*stepper*/) { playback().setDirection(node, backward); });
    }

    TweenEngine& engine_;
    TweenStore& store_;
    TweenTree& tree_;
};
using TweenControls = BasicTweenControls<>;

} // namespace kineo::detail
