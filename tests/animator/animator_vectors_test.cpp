#include "support/shared.hpp"

#include <kineo/animator/evaluate.hpp>
#include <kineo/io/controller_file.hpp>

#include <nlohmann/json.hpp>

#include <fstream>

namespace kineo::test {
namespace {

std::vector<nlohmann::json> animatorVectors(const std::string& file) {
    std::vector<nlohmann::json> lines;
    if (const auto path = sharedPath("vectors/" + file)) {
        std::ifstream stream{*path};
        for (std::string line; std::getline(stream, line);) lines.push_back(nlohmann::json::parse(line));
        REQUIRE(!lines.empty());
    }
    return lines;
}

TEST_CASE("selectBlendClip agrees with the reference") {
    for (const nlohmann::json& line : animatorVectors("blend.jsonl")) {
        AnimatorBlend1D blend;
        for (const nlohmann::json& stop : line["blend"]["thresholds"])
            blend.thresholds.push_back({stop["value"].get<float>()});
        for (std::size_t i = 0; i < line["value"].size(); ++i) {
            CHECK(selectBlendClip(blend, line["value"][i].get<float>()) - blend.thresholds.data() ==
                  line["index"][i].get<int>());
        }
    }
}

TEST_CASE("evaluateAnimatorPath agrees with the reference") {
    for (const nlohmann::json& line : animatorVectors("animator.jsonl")) {
        const Result<AnimatorControllerDef> def = io::parseAnimatorController(line["controller"].dump());
        REQUIRE(def);
        for (const nlohmann::json& given : line["steps"]) {
            AnimatorParamValues params;
            for (const auto& param : given["params"].items()) params[param.key()] = param.value().get<float>();
            const auto triggers = given["triggers"].get<std::vector<std::string>>();
            const AnimatorStep step =
                evaluateAnimatorPath(*def, given["path"].get<std::string>(), params, {triggers.begin(), triggers.end()},
                                     given["clipFinished"].get<bool>());
            CHECK(step.nextPath.value_or("none") ==
                  (given["nextPath"].is_null() ? "none" : given["nextPath"].get<std::string>()));
            CHECK(step.consumedTriggers == given["consumedTriggers"].get<std::vector<std::string>>());
        }
    }
}

} // namespace
} // namespace kineo::test
