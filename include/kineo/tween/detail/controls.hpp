// The calls that act on tweens which exist: those that make chains, groups and sequences, and those of a handle. Bad
// input is reported, and changes nothing.
#pragma once

#include <kineo/tween/detail/builder.hpp>
#include <kineo/tween/detail/scheduler.hpp>
#include <kineo/tween/handle.hpp>

#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

template <class> class Engine;

/// What a node and its members are made of.
struct Contents {
    bool spring{}, sequence{}, takesTime{}, paused{}, lostMember{};

    explicit Contents(Node& root) {
        root.forEach([&](const Node& node) {
            spring |= node.kind == Springing;
            sequence |= node.kind == Sequence;
            takesTime |= node.length != 0 || (&node != &root && (node.delay | node.leadIn) != 0);
            paused |= node.paused;
            lostMember |= node.lostMember;
        });
    }

    /// Why it cannot be laid out as a reel, or null. If it only plays `forward`, it needs none.
    const char* fault(bool forward = false) const {
        if (sequence && !forward)
            return "a sequence of factories only plays forward; make a chain with then(), and keep() it";
        if (spring && !forward) return "a spring only plays forward; call tweens.spring with another target";
        return lostMember ? "the composition has dropped a member that ended; call keep() when you make it" : nullptr;
    }
};

template <class Lazy> class Controls final : public TweenControls {
public:
    explicit Controls(Engine<Lazy>& owner) : engine_{owner} {}

    /// A group whose members start `step` apart. This and the next return null if they are refused.
    Node* group(std::span<const TweenHandle> members, Time step) {
        const char* const call = step == Time{} ? "tweens.parallel" : "tweens.stagger";
        if (step < Time{})
            return builder_.refuse(call, step.valid() ? "the step is negative" : "the step is NaN or infinite");
        bool allCancelled = !members.empty(), anyCompleted = false;
        for (const TweenHandle& member : members) {
            if (const char* fault = joinFault(member, nullptr, 1)) return builder_.refuse(call, fault);
            allCancelled &= member.state() == TweenState::Cancelled;
            anyCompleted |= member.state() == TweenState::Completed;
        }
        if (allCancelled) return nullptr;
        Node& made = engine_.nodes.add(Group, Moving);
        made.lostMember = anyCompleted;
        FineTime leadIn = 0;
        for (const TweenHandle& member : members) {
            if (Node* node = wholeOf(member); node && !node->parent) {
                attach(made, *node);
                if (leadIn != 0) turns_.postpone(*node, node->leadIn = leadIn);
            }
            leadIn = smaller(leadIn + fineTime(step), forever / 2);
        }
        if (!made.first) attach(made, *gap());
        return &made;
    }

    Node* sequence(std::vector<TweenFactory> factories) {
        for (const TweenFactory& factory : factories) {
            if (!factory) return builder_.refuse("tweens.sequence", "a factory is empty");
        }
        Node& node = engine_.nodes.add(Sequence, Moving);
        node.edit().factories = share(std::move(factories));
        turns_.roundOf(node).nesting = nesting_;
        makeStep(node, {});
        return &node;
    }

    void then(Node& node, TweenHandle next, TweenHandle& whole) override {
        const Pass pass{engine_.context};
        Node* const added = wholeOf(next);
        const bool fits = !added || !node.clocked || !Contents{*added}.fault();
        const bool open = fits && isOpen(node);
        if (added && !open && isOpen(*added) && !node.parent && !added->parent && node.untouched() &&
            added->untouched() && added->speed == 1 && node.height() < deepestNesting)
            return void(whole = handleOf(&prepend(node, *added)));
        Node* const chain = open ? &node : &node.wholeChain() != &node ? node.parent : nullptr;
        const char* fault = joinFault(next, &node, (chain ? chain : &node)->depth() + 1);
        if (!chain && node.depth() + node.height() >= deepestNesting) fault = tooDeep;
        if (!fits && !node.runsByItself())
            fault = "a sequence or a spring cannot join what is kept or repeated already";
        for (Node* at = &node; at; at = at->parent) {
            if (at->backward || (at != &node && goesBack(at->loop, 1)))
                fault = "the tween plays backward, or is in a composition that loops back; add to it before that";
        }
        if (fault) return refuse("then", fault);
        if (next.state() == TweenState::Cancelled) engine_.cancel(node);
        if (added) whole = handleOf(&attach(chain ? *chain : wrap(node), *added));
    }

    /// Runs a sequence's next factory, and starts what it made. One that throws is a step that takes no time.
    void makeStep(Node& node, Moment at) {
        if (!node.live() || node.kind != Sequence || node.first) return;
        const int depth = turns_.roundOf(node).nesting, outer = std::exchange(nesting_, depth + 1);
        TweenHandle made;
        if (node.hasStepsLeft())
            engine_.context.guard([&] { made = (*node.extra->factories)[node.edit().nextStep++](); });
        nesting_ = outer;
        const char* const fault = joinFault(made, &node, node.depth() + 1);
        Node* member = fault ? nullptr : wholeOf(made);
        if (!node.live()) return member ? engine_.cancel(*member) : void(); // the factory has cancelled it
        if (fault) refuse("tweens.sequence", fault);
        if (fault || made.state() == TweenState::Cancelled) return engine_.cancel(node, at);

        // A sequence that makes itself again as its last step would nest without end. So a deep one that has nothing
        // else left to do gives way to the sequence around it.
        const bool spent = node.depth() > 32 && node.parent->kind == Sequence && !node.hasStepsLeft() &&
                           !node.heard() && !node.stays && node.speed == 1;
        Node& holder = spent ? *node.leave() : node;
        if (spent) turns_.retire(node, Completed);
        if (depth >= maxLaps) holder.finishing = false, at = {}; // the rest is for the next update
        if (!member) member = gap();
        attach(holder, *member, true);
        turns_.postpone(*member, std::exchange(holder.delay, 0));
        if (holder.inTurn()) engine_.edit([&] { turns_.start(*member, at); });
    }

    TweenHandle handleOf(const Node* node) { return {this, node ? node->id() : refusedTween}; }
    bool owns(const TweenHandle& given) { return given == TweenHandle{this, given.id()}; }

    TweenState state(TweenId id) const override {
        const Node* const node = engine_.nodes.find(id);
        if (node ? node->phase == Cancelled : id == refusedTween) return TweenState::Cancelled;
        if (!node) return TweenState::Expired;
        if (node->live() && node->paused) return TweenState::Paused;
        return node->live() && node->phase != Resting ? TweenState::Running : TweenState::Completed;
    }

    Node* toChange(TweenId id) override {
        Node* const node = engine_.nodes.find(id);
        return node && node->live() && engine_.mayChange() ? node : nullptr;
    }

    void addHandler(Node& node, std::function<void()> call, bool rewind) override {
        if (call) node.handlers = share(Handler{std::move(call), rewind, node.handlers});
    }

    void notify(Node& node, Name notice, bool rewind) override { (rewind ? node.rewindNotice : node.notice) = notice; }

    void destroyAtEnd(Node& node, std::optional<Entity> entity) override {
        if (!entity && node.entity == Entity{}) return refuse("thenDestroy", "the tween has no entity, so name one");
        if (!engine_.context.requireEntity(entity.value_or(node.entity), "thenDestroy")) return;
        node.doomed = entity.value_or(node.entity);
        engine_.anyDoomsAnother |= node.doomsAnother();
    }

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
            markFinishing(member);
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
        builder_.split(node);
        scheduler_.loosen(node);
        lift(node);
        node.loop = mode;
        node.passes = passes > 0 ? larger(passesOf(mode, passes), passesUpTo(node.place)) : 0;
        if (node.unmeasured) node.measureSpring(node.length);
        makeStay(node);
    }

    void keep(Node& node) override {
        node.kept = true;
        makeStay(node);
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
            Time::fromUnits(((whole ? duration : smaller(larger(reached, 0), duration)) + normalRate / 2) >> rateBits);
    }

private:
    static constexpr auto tooDeep = "compositions may lie at most 1000 deep inside one another";

    void refuse(const char* call, const char* problem) { builder_.refuse(call, problem); }

    bool makeReversible(const char* call, Node& node) {
        const char* const fault =
            node.parent ? "the tween is a member of a composition; call it on the whole" : Contents{node}.fault();
        fault ? refuse(call, fault) : makeStay(node);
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

    /// Lets a node play again. A composition becomes clocked if it can, and is then paused as a whole or not at all.
    void makeStay(Node& root) {
        const Contents contents{root};
        if (root.single() || root.clocked || contents.fault()) return turns_.update(root);
        turns_.loosen(root);
        if (root.inTurn()) root.phase = Opening;
        turns_.update(root, [&](Node& node) { node.clocked = true, node.paused = contents.paused; });
    }

    /// Makes a node jump to its end when its turn comes. An endless loop goes to the end of its pass.
    void markFinishing(Node& root) {
        turns_.loosen(root);
        turns_.update(root, [](Node& node) {
            node.paused = false;
            node.finishing = true;
            if (node.passes == 0 && !node.backward) node.passes = passesUpTo(node.place);
        });
    }

    Node* gap() { return builder_.add("", {}, {}, {}, Plain, {}); }

    /// What joins a composition when a handle is given: all of its chain. Null if it has ended.
    Node* wholeOf(const TweenHandle& handle) {
        Node* const node = owns(handle) ? engine_.nodes.find(handle.id()) : nullptr;
        return node && node->live() ? &node->wholeChain() : nullptr;
    }

    /// Why a tween cannot join `parent`, where `depth` compositions would lie around it, or null.
    const char* joinFault(const TweenHandle& handle, const Node* parent, int depth) {
        const Node* const node = wholeOf(handle);
        if (node ? node->parent || node->phase == Resting || node->backward || node->holds(parent)
                 : !owns(handle) && handle != TweenHandle{})
            return "the tween is already in a group or a sequence, would hold itself, plays backward or rests, or "
                   "belongs to another registry";
        return node && depth + node->height() > deepestNesting ? tooDeep : nullptr;
    }

    /// A chain with an ending or a loop is closed, so that those stay where they were written.
    static bool isOpen(const Node& node) { return node.kind == Chain && !node.heard() && node.loop == None; }

    /// A chain that grows at its start stays flat.
    Node& prepend(Node& node, Node& chain) {
        Node& second = *chain.first;
        turns_.loosen(second);
        turns_.update(second, [](Node& member) {
            if (member.inTurn()) member.phase = Waiting;
        });
        node.join(chain, &second);
        if (node.entity != Entity{}) chain.entity = node.entity;
        if (node.hasClock()) chain.group = node.group;
        turns_.update(node);
        return chain;
    }

    /// Puts a new chain in a node's place, with the node as its first member.
    Node& wrap(Node& node) {
        Node& chain = engine_.nodes.add(Chain, Moving);
        if (node.parent) {
            turns_.loosen(node);
            chain.leadIn = std::exchange(node.leadIn, 0);
            attach(*node.leave(), chain);
            chain.phase = node.inTurn() ? Moving : node.phase;
        }
        return attach(chain, node);
    }

    /// Adds a last member, which takes on the holder's speed and pause. It `waits` if its turn has not come. Returns
    /// the holder.
    Node& attach(Node& holder, Node& member, bool waits = false) {
        builder_.split(member);
        waits |= holder.phase == Waiting || (holder.kind == Chain && holder.first);
        scheduler_.loosen(holder);
        if (waits || holder.clocked) turns_.loosen(member);
        member.join(holder);
        member.lead();
        turns_.update(member, [&](Node& node) {
            node.paused = holder.paused || (node.paused && !holder.clocked);
            node.clocked |= holder.clocked;
            if (waits && node.inTurn()) node.phase = Waiting;
        });
        if (holder.finishing) markFinishing(member);
        return holder;
    }
    Engine<Lazy>& engine_;
    Scheduler<Lazy>& scheduler_ = engine_.scheduler;
    Turns<Lazy>& turns_ = scheduler_.turns;

    Builder<Lazy>& builder_ = engine_.builder;
    int nesting_ = 0; ///< For the sequences that the running factory makes.
};

} // namespace kineo::detail::tweening
