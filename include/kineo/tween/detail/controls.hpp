// What the calls of a handle do to a tween that has not ended. Bad input is reported, and changes nothing.
#pragma once

#include <kineo/tween/detail/composer.hpp>

#include <algorithm>
#include <functional>
#include <utility>

namespace kineo::detail::tweening {

template <class Lazy> class HandleControls final : public TweenControls {
public:
    explicit HandleControls(Engine<Lazy>& engine) : engine_{engine} {}

    TweenHandle handleOf(const Node* node) { return {this, node ? node->id() : refusedTween}; }
    bool owns(const TweenHandle& given) { return given == TweenHandle{this, given.id()}; }

    TweenState state(TweenId id) const override {
        const Node* const node = engine_.nodes.find(id);
        if (node ? node->phase == Cancelled : id == refusedTween) return TweenState::Cancelled;
        if (!node) return TweenState::Expired;
        if (node->live() && node->paused) return TweenState::Paused;
        return node->phase == Completed || node->phase == Resting ? TweenState::Completed : TweenState::Running;
    }

    Node* toChange(TweenId id) override {
        Node* const node = engine_.nodes.find(id);
        return node && node->live() && engine_.mayChange() ? node : nullptr;
    }

    void then(Node& node, TweenHandle next, TweenHandle& chain) override {
        chain = handleOf(&composer_.then(node, next));
    }

    void addHandler(Node& node, std::function<void()> call, bool rewind) override {
        if (call) node.handlers = share(Handler{std::move(call), rewind, node.handlers});
    }

    void notify(Node& node, Name notice) override { node.notice = notice; }

    void setCurve(Node& root, Easing easing, Curve function) override {
        if (!easing.valid()) return refuse("bezier", badCurve);
        if (!function && !easing.bezier()) return refuse("curve", "the function is empty");
        const auto shared = function ? share(std::move(function)) : nullptr;
        root.forLeading([&](Node& node) {
            if (node.single()) node.easing = easing, node.edit().curve = shared;
        });
        turns_.update(root.reelRoot());
    }

    void setSpeed(Node& node, float speed) override {
        if (isFinite(speed) && speed < 0)
            return refuse("setSpeed", "the speed is negative; to go back, call playBackward()");
        if (!node.runsByItself()) scheduler_.loosen(node);
        node.speed = isFinite(speed) ? speed : 0;
        turns_.update(node);
        if (!isFinite(speed)) refuse("setSpeed", badSpeed);
    }

    void setPaused(Node& member, bool paused) override {
        turns_.update(member.reelRoot(), [&](Node& node) { node.paused = paused; });
    }

    void cancel(Node& node) override { engine_.cancel(node); }

    /// A member that waits in a composition that stays jumps when its turn comes, unless that one is clocked.
    void finish(Node& member) override {
        if (member.phase == Resting) return;
        Node& root = member.reelRoot();
        playNow(root, &root != &member, [&] {
            composer_.markFinishing(member);
            if (root.phase == Waiting)
                return root.parent && root.parent->keepsMembers() ? void() : turns_.start(root, {});
            root.forEach([&](Node& node) {
                if (node.inTurn() && node.runsByItself()) scheduler_.advance(node, {});
            });
        });
    }

    void repeat(Node& node, int passes, LoopMode mode) override {
        const Contents contents{node};
        const char* fault = contents.fault(!goesBack(mode, 1));
        if (passes <= 0 && !contents.takesTime && !contents.sequence) fault = endlessInstant;
        if (placeOf(node).pass != 0 && node.loop != mode) fault = "the loop mode can change only in the first pass";
        if (mode == None || mode > Incremental) fault = "it needs a loop mode, such as Restart";
        if (passes < -1) fault = "the number of passes is below -1; 0 is for ever";
        if (fault) return refuse("repeat", fault);
        engine_.builder.split(node);
        scheduler_.loosen(node);
        lift(node);
        node.loop = mode;
        node.passes = passes > 0 ? std::max<unsigned>(passesOf(mode, passes), passesUpTo(node.place)) : 0;
        if (node.unmeasured) node.measureSpring(node.length);
        composer_.makeStay(node);
    }

    void keep(Node& node) override {
        node.kept = true;
        composer_.makeStay(node);
    }

    void seek(Node& node, Time wanted) override {
        if (!wanted.valid()) return refuse("seek", "the time is NaN or infinite");
        if (!makeReversible("seek", node)) return;
        const FineTime whole = extentOf(node).duration, asked = wanted < Time{} ? 0 : fineTime(wanted);
        const FineTime time = asked + normalRate / 2 > whole ? whole : asked; // a duration is told in whole units
        playNow(node, true, [&] {
            lift(node);
            node.single() ? scheduler_.seek(node, time - node.delay) : scheduler_.reelOf(node).seek(time);
            scheduler_.run();
            if (node.kept && time == (node.backward ? 0 : whole)) turns_.rest(node);
        });
    }

    void play(Node& node, bool backward) override {
        if (node.reelRoot().backward != backward || (backward && node.parent)) {
            if (!makeReversible(backward ? "playBackward" : "playForward", node)) return;
            lift(node);
            node.backward = backward;
            if (node.phase == Resting) node.phase = node.single() && !backward ? Opening : Moving;
        }
        setPaused(node, false);
    }

    void measure(Node& node, bool whole, Time& result) override {
        const auto [duration, reached] = extentOf(node);
        result =
            Time::fromUnits(((whole ? duration : lesser(greater(reached, 0), duration)) + normalRate / 2) >> rateBits);
    }

private:
    void refuse(const char* call, const char* problem) { engine_.builder.refuse(call, problem); }

    bool makeReversible(const char* call, Node& node) {
        const char* const fault =
            node.parent ? "the tween is a member of a composition; call it on the whole" : Contents{node}.fault();
        fault ? refuse(call, fault) : composer_.makeStay(node);
        return !fault;
    }

    /// Before its own speed.
    Extent extentOf(Node& node) {
        if (node.driven && node.runsByItself()) {
            const Span& reel = scheduler_.reelOf(node);
            return {reel.whole(), reel.timeAt(placeOf(node))};
        }
        turns_.update(node.reelRoot());
        scheduler_.locate(node);
        return node.measure(1);
    }

    /// Runs `change`, all that follows from it, and the handlers. What is paused shows nothing, so its pause is lifted,
    /// and put back afterwards if it `stays`.
    void playNow(Node& root, bool stays, const auto& change) {
        const Pass pass{engine_.context};
        const bool paused = stays && root.paused;
        if (paused) setPaused(root, false);
        engine_.edit(change);
        if (paused && root.live()) setPaused(root, true);
        engine_.callOut();
    }

    Engine<Lazy>& engine_;
    Composer<Lazy>& composer_ = engine_.composer;
    Scheduler<Lazy>& scheduler_ = engine_.scheduler;
    Turns<Lazy>& turns_ = scheduler_.turns;
};

} // namespace kineo::detail::tweening
