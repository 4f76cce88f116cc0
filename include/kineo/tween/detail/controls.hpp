// What the calls of a handle do to a tween that has not ended. Bad input is reported, and changes nothing.
#pragma once

#include <kineo/tween/detail/composer.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

namespace kineo::detail::tweening {

template <class Engine> class HandleControls final : public TweenControls {
public:
    explicit HandleControls(Engine& engine) : engine_{engine}, tree_{engine.tree}, turns_{engine.scheduler.turns}, reels_{engine.scheduler.reels} {}

    TweenState state(TweenId id) const override {
        const Index index = tree_.find(id);
        if (index == none) return id == refusedTween ? TweenState::Cancelled : TweenState::Expired;
        const Node& node = tree_[index];
        if (node.live() && node.is(Paused)) return TweenState::Paused;
        if (node.phase == Phase::Cancelled) return TweenState::Cancelled;
        return node.phase == Phase::Completed || node.phase == Phase::Resting ? TweenState::Completed : TweenState::Running;
    }

    bool mayChange(TweenId id) override { return tree_.findLive(id) != none && engine_.mayChange(); }

    TweenHandle then(Index node, TweenHandle next) override {
        const Pass pass{engine_.context};
        return engine_.handleOf(engine_.composer.then(node, next));
    }

    void addHandler(Index node, std::function<void()> call, bool rewind) override {
        engine_.builder.split(node);
        auto& handlers = rewind ? tree_.extra(node).onRewind : tree_.extra(node).onComplete;
        if (call) handlers = std::make_shared<const Handler>(Handler{std::move(call), handlers});
    }

    void notify(Index node, Name notice) override { tree_.extra(node).notice = notice; }

    void setCurve(Index root, const CubicBezier* points, std::function<float(float)> function) override {
        if (points ? !points->valid() : !function)
            return void(points ? engine_.refuse("bezier", badCurve) : engine_.refuse("curve", "the function is empty"));
        const auto shared = points ? nullptr : std::make_shared<const std::function<float(float)>>(std::move(function));
        tree_.forLeading(root, false, [&](Index node) {
            if (!tree_[node].single()) return;
            engine_.builder.setEasing(node, points ? Easing{*points} : Easing{EasingType::CubicBezier});
            tree_.extra(node).curve = shared;
        });
        turns_.update(tree_.clockedRoot(root));
    }

    void setSpeed(Index node, float speed) override {
        if (isFinite(speed) && speed < 0) return void(engine_.refuse("setSpeed", "the speed is negative; to go back, call playBackward()"));
        if (tree_.clockedRoot(node) != node) turns_.loosenAll(node);
        tree_[node].speed = isFinite(speed) ? speed : 0;
        turns_.update(node);
        if (!isFinite(speed)) engine_.refuse("setSpeed", badSpeed);
    }

    void setPaused(Index node, bool paused) override {
        turns_.update(tree_.clockedRoot(node), [&](Node& each) { each.set(Paused, paused); });
    }

    void cancel(Index node) override {
        const Pass pass{engine_.context};
        engine_.cancel(node, {}, false);
    }

    /// A member that waits in a composition that stays jumps when its turn comes, unless that one is clocked.
    void finish(Index node) override {
        if (tree_[node].phase == Phase::Resting) return;
        const Index root = tree_.clockedRoot(node), parent = tree_[root].parent;
        const bool paused = root != node && tree_[root].is(Paused);
        engine_.playNow([&] {
            engine_.composer.markFinishing(node);
            if (tree_[root].phase == Phase::Waiting && parent != none && engine_.painter.keepsMembers(tree_[parent])) return;
            if (root != node) return whileRunning(root, paused, [&] { engine_.scheduler.advance(root, {}); });
            tree_.forEach(root, [&](Index at) {
                if (tree_[at].inTurn() && engine_.runner.runsByItself(at)) engine_.scheduler.advance(at, {});
            });
            if (tree_[root].phase == Phase::Waiting) turns_.start(root, {});
        });
    }

    void repeat(Index index, int passes, LoopMode mode) override {
        engine_.builder.split(index);
        if (const char* fault = repeatFault(index, passes, mode)) return void(engine_.refuse("repeat", fault));
        turns_.loosenAll(index);
        engine_.runner.lift(index);
        Node& node = tree_[index];
        node.loop = mode;
        node.passes = passes > 0 ? static_cast<std::uint32_t>(std::clamp<std::int64_t>(node.place.pass + 1, passes, INT32_MAX)) : 0;
        node.place.pass = passes > 0 ? std::min<std::int64_t>(node.place.pass, node.passes - 1) : node.place.pass;
        engine_.composer.makeStay(index);
    }

    void keep(Index node) override {
        tree_[node].set(Kept);
        engine_.composer.makeStay(node);
    }

    void seek(Index index, Time wanted) override {
        if (const char* fault = wanted.valid() ? directionFault(index) : "the time is NaN or infinite")
            return void(engine_.refuse("seek", fault));
        engine_.composer.makeStay(index);
        const FineTime whole = extentOf(index).duration, asked = fineTime(std::max<Time>(wanted, {}));
        const FineTime time = asked + normalRate / 2 > whole ? whole : asked; // a duration is told in whole units
        engine_.playNow([&] {
            whileRunning(index, tree_[index].is(Paused), [&] {
                Node& node = tree_[index];
                engine_.runner.lift(index);
                if (node.single()) {
                    seekSingle(index, time - tree_.peek(index).delay);
                } else {
                    node.phase = Phase::Moving;
                    reels_.seek(index, time);
                    reels_.drive(index);
                }
                engine_.scheduler.run();
                if (node.is(Kept) && time == (node.is(Backward) ? 0 : whole)) turns_.rest(index);
            });
        });
    }

    void play(Index index, bool backward) override {
        if (tree_[tree_.clockedRoot(index)].is(Backward) == backward && !(backward && tree_[index].parent != none)) return setPaused(index, false);
        if (const char* fault = directionFault(index)) return void(engine_.refuse(backward ? "playBackward" : "playForward", fault));
        engine_.composer.makeStay(index);
        engine_.runner.lift(index);
        Node& node = tree_[index];
        node.set(Backward, backward);
        if (node.phase == Phase::Resting) node.phase = node.single() && !backward ? Phase::Opening : Phase::Moving;
        setPaused(index, false);
    }

    Time time(Index node, bool whole) override {
        const Extent extent = extentOf(node);
        const FineTime time = whole ? extent.duration : std::clamp<FineTime>(extent.reached, 0, extent.duration);
        return Time::fromUnits((time + normalRate / 2) >> rateBits);
    }

private:
    static constexpr const char* hasDropped = "the composition has dropped a member that ended; call keep() when you make it";

    /// Before its own speed.
    Extent extentOf(Index index) {
        const Node& node = tree_[index];
        if (node.is(Driven) && engine_.runner.runsByItself(index))
            return {reels_.spanOf(index).whole(), reels_.spanOf(index).timeAt(engine_.runner.placeOf(index))};
        turns_.update(tree_.clockedRoot(index));
        if (node.is(Driven)) reels_.locate(tree_.clockedRoot(index));
        if (node.is(Unmeasured)) return {std::max<FineTime>(node.length, tree_.peek(index).spring.restingTime(node.from, node.to)), node.place.elapsed};
        const Extent extent = tree_.measure(index, 1);
        return {extent.duration, node.phase == Phase::Resting && !node.is(Backward) ? extent.duration : extent.reached};
    }

    /// What is paused shows nothing, so a call that writes at once lifts the pause meanwhile.
    template <class Work> void whileRunning(Index root, bool paused, Work work) {
        if (paused) setPaused(root, false);
        work();
        engine_.scheduler.run();
        if (paused && tree_[root].live()) setPaused(root, true);
    }

    void seekSingle(Index index, FineTime time) {
        Node& node = tree_[index];
        node.place = node.span().moved({}, time);
        if (node.phase == Phase::Resting) node.phase = Phase::Delayed;
        engine_.runner.relist(index);
        if (time >= 0 && node.phase != Phase::Moving) engine_.scheduler.prepare(index);
        node.phase = time >= 0 ? Phase::Moving : Phase::Delayed;
        if (!node.mustRead()) engine_.painter.show(index, node.place);
        engine_.scheduler.noteWrite(index, false);
        engine_.runner.place(index);
    }

    /// Why a node cannot run backward, or null.
    static const char* reverseFault(const Contents& contents) {
        if (contents.sequence) return "a sequence of factories only plays forward; make a chain with then(), and keep() it";
        if (contents.spring) return "a spring only plays forward; call tweens.spring with another target";
        return contents.dropped ? hasDropped : nullptr;
    }

    const char* directionFault(Index node) const {
        if (tree_[node].parent != none) return "the tween is a member of a composition; call it on the whole";
        return reverseFault(engine_.composer.contentsOf(node));
    }

    const char* repeatFault(Index node, int passes, LoopMode mode) const {
        if (passes < -1) return "the number of passes is below -1; 0 is for ever";
        if (mode == LoopMode::None || mode > LoopMode::Incremental) return "it needs a loop mode, such as LoopMode::Restart";
        if (engine_.runner.placeOf(node).pass != 0 && tree_[node].loop != mode) return "the loop mode can change only in the first pass";
        const Contents contents = engine_.composer.contentsOf(node);
        if (passes <= 0 && !contents.takesTime && !contents.sequence) return endlessInstant;
        return goesBack(mode, 1) ? reverseFault(contents) : contents.dropped ? hasDropped : nullptr;
    }

    Engine& engine_;
    decltype(Engine::tree)& tree_;
    decltype(Engine::scheduler.turns)& turns_;
    decltype(Engine::scheduler.reels)& reels_;
};

} // namespace kineo::detail::tweening
