// Holds the compiled animator to `evaluateAnimatorPath`.
#include "animator_world.hpp"
#include "support/dice.hpp"

namespace kineo::test {
namespace {

std::string prefixOf(AnimatorParamType type) {
    return type == AnimatorParamType::Float ? "float" : type == AnimatorParamType::Bool ? "bool" : "trigger";
}

constexpr const char* twinNames[] = {"a", "b", "c", "d"};

std::vector<AnimatorTransition> randomTransitions(Dice& dice, int siblings, int most) {
    std::vector<AnimatorTransition> list(static_cast<std::size_t>(dice.between(0, most)));
    for (AnimatorTransition& transition : list) {
        transition.to = twinNames[dice.below(siblings)];
        transition.hasExitTime = dice.oneIn(4);
        if (dice.oneIn(5)) transition.window = FrameWindow{dice.below(3), dice.between(2, 5)};
        for (int left = dice.between(transition.hasExitTime ? 0 : 1, 3); left > 0; --left) {
            const auto op = static_cast<AnimatorOp>(dice.below(7));
            const std::string param =
                prefixOf(op == AnimatorOp::Trigger                           ? AnimatorParamType::Trigger
                         : op == AnimatorOp::True || op == AnimatorOp::False ? AnimatorParamType::Bool
                                                                             : AnimatorParamType::Float) +
                std::to_string(dice.below(2));
            transition.conditions.push_back({param, op, static_cast<float>(dice.below(3))});
        }
    }
    return list;
}

AnimatorSubMachine randomMachine(Dice& dice, int depth) {
    const int count = dice.between(2, 4);
    AnimatorSubMachine machine{twinNames[dice.below(count)], {}, randomTransitions(dice, count, 1)};
    for (int i = 0; i < count; ++i) {
        AnimatorState state{.name = twinNames[i],
                            .motion = AnimatorClip{"clip"},
                            .loop = false,
                            .transitions = randomTransitions(dice, count, 3)};
        if (depth < 3 && dice.oneIn(3)) state.motion = randomMachine(dice, depth + 1);
        machine.states.push_back(std::move(state));
    }
    return machine;
}

TEST_CASE("The compiled animator takes the steps that evaluateAnimatorPath does") {
    int fired = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Dice dice{seed};
        const AnimatorSubMachine top = randomMachine(dice, 0);
        AnimatorControllerDef def{{}, top.initialState, top.states, top.anyStateTransitions};
        for (const AnimatorParamType type :
             {AnimatorParamType::Float, AnimatorParamType::Bool, AnimatorParamType::Trigger}) {
            for (const char* digit : {"0", "1"})
                def.parameters.push_back(
                    {prefixOf(type) + std::string{digit}, type, static_cast<float>(dice.below(2))});
        }
        AnimatorWorld world{def};
        std::string path = world.state();
        world.animators.setState(world.hero, path);
        AnimatorParamValues params;
        AnimatorTriggers triggers;
        for (int step = 0; step < 80 && path == world.state(); ++step) {
            const std::string digit = std::to_string(dice.below(2));
            const int roll = dice.below(6), value = dice.below(3);
            if (roll == 0)
                world.animators.setFloat(world.hero, "float" + digit,
                                         params["float" + digit] = static_cast<float>(value));
            if (roll == 1)
                world.animators.setBool(world.hero, "bool" + digit,
                                        (params["bool" + digit] = static_cast<float>(value % 2)) != 0);
            if (roll == 2) world.animators.setTrigger(world.hero, *triggers.insert("trigger" + digit).first);
            world.anim.sprites(100ms); // one frame at a time, as the twin sees one
            const AnimatorStep expected =
                evaluateAnimatorPath(def, path, params, triggers, world.player().finished, world.player().currentFrame);
            world.animators(100ms);
            fired += expected.nextPath && expected.nextPath != path;
            path = expected.nextPath.value_or(path);
            for (const std::string& used : expected.consumedTriggers) triggers.erase(used);
        }
        INFO("seed " << seed);
        CHECK((world.state() == path && world.errors.empty()));
    }
    CHECK(fired > 300);
}

} // namespace
} // namespace kineo::test
