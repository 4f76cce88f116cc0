#pragma once

#include <kineo/animator/animator.hpp>
#include <kineo/animator/detail/states.hpp>
#include <kineo/animator/evaluate.hpp>
#include <kineo/animator/state_change.hpp>
#include <kineo/clip/detail/clip.hpp>
#include <kineo/core/detail/text.hpp>
#include <kineo/ecs/detail/library.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

namespace kineo::detail {

/// A view of either store of parameters.
struct Params {
    float* floats = nullptr;
    std::uint64_t* flags = nullptr;

    Params() = default;

    template <std::size_t Floats, std::size_t FlagWords>
    explicit Params(ParamStore<Floats, FlagWords>& store) : floats{store.floats.data()}, flags{store.flags.data()} {}

    std::uint64_t& triggers() const { return flags[0]; }
    bool flag(std::uint32_t slot) const { return (flags[slot / 64] >> slot % 64 & 1) != 0; }

    void setFlag(std::uint32_t slot, bool on) const {
        const std::uint64_t bit = std::uint64_t{1} << slot % 64;
        flags[slot / 64] = on ? flags[slot / 64] | bit : flags[slot / 64] & ~bit;
    }
};

/// Null if the leaf has another kind of motion.
template <class Motion> const Motion* motionOf(const auto& leaf) {
    return std::get_if<Motion>(&leaf.path.state->motion);
}

/// A valid controller as flat, read-only tables. `choose` is the twin of `evaluateAnimatorPath`.
template <class = void> class BasicCompiledController final : public Asset {
public:
    static constexpr std::uint32_t unpaced = UINT32_MAX;
    static constexpr float noBorder = std::numeric_limits<float>::infinity();

    struct Param {
        Name name;
        AnimatorParamType type;
        std::uint32_t slot; ///< Among the floats, or among the flags.

        /// What conditions compare a float with. If there are more, or a motion reads it, any change `steers`.
        std::array<float, 4> borders{noBorder, noBorder, noBorder, noBorder};
        bool steers = false;

        /// Whether a decision may depend on this change. A branch on each border would often be mispredicted.
        KINEO_DETAIL_INLINE bool matters(float from, float to) const {
            const float low = smaller(from, to), high = larger(from, to);
            int met = steers;
            for (const float border : borders) met |= (low <= border) & (border <= high);
            return met != 0;
        }
    };

    /// A test of a float, with no branch on its operator.
    struct Comparison {
        std::uint32_t slot;
        std::uint32_t accepts; ///< One bit each for less, equal and greater.
        float value;

        bool holds(float param) const { return (accepts >> ((param >= value) + (param > value)) & 1) != 0; }
    };

    /// Its bools and triggers are masks over the flags, so one test covers them all.
    struct Transition {
        FrameWindow window;
        std::uint16_t target;
        bool hasExitTime, hasWindow;
        bool carries; ///< The new state gets the time that is left over at the exit.
        const AnimatorTransition* source;
        std::uint32_t firstComparison, comparisonCount = 0;
        std::array<std::uint64_t, 2> flagsOn{}, flagsOff{};
        std::uint64_t triggers = 0;
    };

    /// One clip that a state may play.
    struct Stop {
        Name clip;
        float speed;
        bool loop;
    };

    /// One of the controller's lists of transitions, as a range of `transitions_`.
    struct List {
        std::uint32_t first = 0, count = 0;
    };

    /// A state that has no states inside it. An animator is always in one.
    struct Leaf {
        StatePath path;
        Name name;
        std::vector<List> lists;            ///< Those that apply here, by priority.
        std::vector<Stop> stops;            ///< In the order of the blend, if there is one.
        std::uint32_t slotX = 0, slotY = 0; ///< The floats that its blend reads.
        unsigned watch = 0;                 ///< The `watchFlags` for what its transitions need to know of the clip.
        std::uint64_t spine = 0;            ///< A hash of its Spine motion, or 0 if it has none.
        std::uint32_t speedSlot = unpaced;  ///< The float of its `speedParameter`.
        bool keepPhase = false, mirrors = false;
        bool polls = false; ///< A transition may become ready with no call to wake the animator.
    };

    explicit BasicCompiledController(AnimatorControllerDef def) : source{std::move(def)} {
        addParams();
        initial = addLeaves(source, {});
        link(source, {}, {}, {});
        compact = compact && facingSlot + (faces ? 2U : 0U) <= FewParams{}.floats.size();
        parts.insert(parts.end(), paths.begin(), paths.end());
    }

    const Param* param(Name name) const {
        for (const Param& each : params) {
            if (each.name == name) return &each;
        }
        return nullptr;
    }

    /// The leaf that entering the state at a path reaches.
    std::optional<std::uint16_t> leafAt(Name path) const {
        const auto found = entries_.find(path);
        return found == entries_.end() ? std::nullopt : std::optional{found->second};
    }

    const std::string* partText(std::size_t leaf) const override {
        return leaf < leaves.size() ? &leaves[leaf].path : nullptr;
    }

    /// The transition that fires, or null.
    KINEO_DETAIL_INLINE const Transition* choose(const Leaf& leaf, Params values, const ClipProgress& progress) const {
        for (const List list : leaf.lists) {
            for (const Transition& transition : std::span{transitions_}.subspan(list.first, list.count)) {
                if (ready(transition, values, progress)) return &transition;
            }
        }
        return nullptr;
    }

    /// Numbers the transitions from 1. `numbered` gives null for any other number.
    std::uint32_t numberOf(const Transition& transition) const {
        return static_cast<std::uint32_t>(&transition - transitions_.data()) + 1;
    }
    const Transition* numbered(std::uint32_t number) const {
        return number != 0 && number <= transitions_.size() ? &transitions_[number - 1] : nullptr;
    }

    const AnimatorControllerDef source;
    std::vector<Param> params; ///< As declared.
    std::vector<Leaf> leaves;
    Texts paths; ///< Of all states, containers too.
    AllParams defaults;
    std::uint32_t facingSlot = 0; ///< The first of two floats, if it `faces`.
    bool faces = false;           ///< It has a directional blend.
    bool compact = true;          ///< Its parameters fit in `FewParams`.
    std::uint16_t initial = 0;

private:
    using Lists = std::vector<List>;

    KINEO_DETAIL_INLINE bool ready(const Transition& transition, Params values, const ClipProgress& progress) const {
        std::uint64_t unmet = (transition.flagsOn[0] & ~values.flags[0]) | (transition.flagsOff[0] & values.flags[0]);
        if (!compact) unmet |= (transition.flagsOn[1] & ~values.flags[1]) | (transition.flagsOff[1] & values.flags[1]);
        if (unmet != 0 || (transition.hasExitTime && !progress.ended)) return false;
        if (transition.hasWindow && !progress.frames.touches(transition.window.first, transition.window.last))
            return false;
        for (const Comparison& each :
             std::span{comparisons_}.subspan(transition.firstComparison, transition.comparisonCount)) {
            if (!each.holds(values.floats[each.slot])) return false;
        }
        return true;
    }

    /// Gives each parameter its slot, and its default value.
    void addParams() {
        std::uint32_t floats = 0, triggers = 0;
        auto flags = static_cast<std::uint32_t>(
            std::ranges::count(source.parameters, AnimatorParamType::Trigger, &AnimatorParam::type));
        for (const AnimatorParam& declared : source.parameters) {
            const bool isFloat = declared.type == AnimatorParamType::Float;
            const std::uint32_t slot = isFloat                                       ? floats++
                                       : declared.type == AnimatorParamType::Trigger ? triggers++
                                                                                     : flags++;
            params.push_back({declared.name, declared.type, slot});
            parts.push_back(declared.name);
            if (isFloat) defaults.floats[slot] = declared.defaultValue;
            if (declared.type == AnimatorParamType::Bool) Params{defaults}.setFlag(slot, declared.defaultValue != 0);
            note(declared.name, declared.type, declared.defaultValue);
        }
        facingSlot = floats;
        compact = flags <= 64;
    }

    /// Returns the leaf that entering this machine reaches.
    template <AnimatorScope Scope> std::uint16_t addLeaves(const Scope& scope, const std::string& path) {
        for (const AnimatorState& state : scope.states) {
            const std::string own = statePath(path, state.name);
            const AnimatorSubMachine* machine = machineOf(state);
            const std::uint16_t entry = machine ? addLeaves(*machine, own) : addLeaf(state, own);
            entries_[own] = entry;
            paths.push_back(own);
            note(own, entry);
        }
        note(scope.initialState);
        return entries_[statePath(path, scope.initialState)];
    }

    /// The slot of a float that a motion reads.
    std::uint32_t steeredBy(Name name) {
        const_cast<Param*>(param(name))->steers = true;
        return param(name)->slot;
    }

    std::uint16_t addLeaf(const AnimatorState& state, const std::string& path) {
        Leaf& leaf = leaves.emplace_back();
        leaf.name = path;
        leaf.path = {path, &state};

        if (const auto* clip = motionOf<AnimatorClip>(leaf))
            leaf.stops.push_back({clip->clip, state.speed, state.loop});
        if (const auto* spine = motionOf<AnimatorSpineMotion>(leaf)) {
            leaf.spine = hashOf(spine->animation, spine->loop) | 1;
            note(spine->animation, spine->loop, state.speed);
        }
        if (const auto* blend = motionOf<AnimatorBlend1D>(leaf)) {
            leaf.slotX = steeredBy(blend->parameter);
            leaf.keepPhase = blend->keepPhase;
            for (const AnimatorBlendThreshold& stop : blend->thresholds) {
                leaf.stops.push_back({stop.clip, stop.speed.value_or(state.speed), stop.loop.value_or(state.loop)});
                note(stop.value);
            }
        }
        if (const auto* blend = motionOf<AnimatorDirectionalBlend>(leaf)) {
            leaf.slotX = steeredBy(blend->parameterX);
            leaf.slotY = steeredBy(blend->parameterY);
            faces = true;
            leaf.keepPhase = blend->keepPhase;
            for (const AnimatorDirection& each : blend->directions) {
                leaf.stops.push_back({each.clip, state.speed, state.loop});
                leaf.mirrors |= each.flipX;
                note(each.direction, each.flipX);
            }
            if (blend->hysteresis != AnimatorDirectionalBlend{}.hysteresis) note(blend->hysteresis);
        }
        if (const auto* random = motionOf<AnimatorRandom>(leaf)) {
            leaf.watch = Watched;
            for (const AnimatorChoice& choice : random->choices) {
                leaf.stops.push_back({choice.clip, state.speed, state.loop});
                note(choice.weight);
            }
        }
        if (!state.speedParameter.empty()) note(leaf.speedSlot = steeredBy(state.speedParameter));
        if (state.randomStart) note(state.randomStart, path);
        note(state.motion.index(), leaf.slotX, leaf.slotY, leaf.keepPhase);
        for (const Stop& stop : leaf.stops) note(stop.clip, stop.speed, stop.loop);
        return static_cast<std::uint16_t>(leaves.size() - 1);
    }

    /// `anyState` runs from the outermost machine in, and `exits` from the innermost container out.
    template <AnimatorScope Scope>
    void link(const Scope& scope, const std::string& path, Lists anyState, const Lists& exits) {
        anyState.push_back(addList(scope.anyStateTransitions, path));
        for (const AnimatorState& state : scope.states) {
            Lists own{addList(state.transitions, path)};
            own.insert(own.end(), exits.begin(), exits.end());
            if (const AnimatorSubMachine* machine = machineOf(state)) {
                link(*machine, statePath(path, state.name), anyState, own);
                continue;
            }
            Leaf& leaf = leaves[entries_[statePath(path, state.name)]];
            for (const List list : anyState) attach(leaf, list);
            for (const List list : own) attach(leaf, list);
        }
    }

    /// Makes a list apply to a leaf, and notes what its transitions need to know of the motion.
    void attach(Leaf& leaf, List list) {
        if (list.count == 0) return;
        leaf.lists.push_back(list);
        for (const Transition& transition : std::span{transitions_}.subspan(list.first, list.count)) {
            leaf.watch |= (transition.hasExitTime ? Watched : 0U) | (transition.hasWindow ? Traced : 0U);
        }
        leaf.polls = (leaf.watch & Traced) != 0 || (leaf.watch != 0 && leaf.spine != 0);
    }

    List addList(const std::vector<AnimatorTransition>& list, const std::string& machinePath) {
        const List added{static_cast<std::uint32_t>(transitions_.size()), static_cast<std::uint32_t>(list.size())};
        for (const AnimatorTransition& declared : list) {
            Transition& transition = transitions_.emplace_back(Transition{
                declared.window.value_or(FrameWindow{}), entries_[statePath(machinePath, declared.to)],
                declared.hasExitTime, declared.window.has_value(), declared.carryTime && declared.hasExitTime,
                &declared, static_cast<std::uint32_t>(comparisons_.size())});
            for (const AnimatorCondition& condition : declared.conditions) addCondition(transition, condition);
            note(transition.target, transition.hasExitTime, transition.hasWindow, transition.window.first,
                 transition.window.last, transition.carries, declared.fade);
        }
        note(added.count);
        return added;
    }

    void addCondition(Transition& transition, const AnimatorCondition& condition) {
        auto& tested = const_cast<Param&>(*param(condition.param));
        note(condition.param, condition.op, condition.value);
        if (tested.type != AnimatorParamType::Float) {
            const std::uint64_t bit = std::uint64_t{1} << tested.slot % 64;
            (condition.op == AnimatorOp::False ? transition.flagsOff : transition.flagsOn)[tested.slot / 64] |= bit;
            if (condition.op == AnimatorOp::Trigger) transition.triggers |= bit;
            return;
        }
        const auto border = std::ranges::find_if(
            tested.borders, [&](float each) { return each == condition.value || each == noBorder; });
        border == tested.borders.end() ? void(tested.steers = true) : void(*border = condition.value);
        std::uint32_t accepts = 0;
        for (const float param : {2.f, 1.f, 0.f}) accepts = accepts * 2 + compare(condition.op, param, 1);
        comparisons_.push_back({tested.slot, accepts, condition.value});
        ++transition.comparisonCount;
    }

    std::vector<Transition> transitions_;
    std::vector<Comparison> comparisons_;
    std::unordered_map<Name, std::uint16_t> entries_;
};
using CompiledController = BasicCompiledController<>;

} // namespace kineo::detail
