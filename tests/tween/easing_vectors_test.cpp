#include "support/shared.hpp"

#include <kineo/tween/easing.hpp>

#include <nlohmann/json.hpp>

#include <fstream>
#include <map>
#include <string>

namespace kineo::test {
namespace {

TEST_CASE("curves match the reference vectors") {
    const auto path = sharedPath("vectors/easing.jsonl");
    if (!path) return;
    std::map<std::string, EasingType> named{
        {"Linear", EasingType::Linear}, {"Step", EasingType::Step}, {"EaseOutBounce", EasingType::EaseOutBounce}};
    for (const auto& [family, in] : std::map<std::string, EasingType>{{"Quad", EasingType::EaseInQuad},
                                                                      {"Cubic", EasingType::EaseInCubic},
                                                                      {"Back", EasingType::EaseInBack},
                                                                      {"Elastic", EasingType::EaseInElastic}}) {
        int index = static_cast<int>(in);
        for (const char* way : {"EaseIn", "EaseOut", "EaseInOut"})
            named[way + family] = static_cast<EasingType>(index++);
    }
    std::ifstream file{*path};
    int lines = 0;
    for (std::string text; std::getline(file, text); ++lines) {
        const nlohmann::json line = nlohmann::json::parse(text);
        for (std::size_t i = 0; i < line["t"].size(); ++i) {
            const float t = line["t"][i];
            const double expected = line["y"][i];
            CAPTURE(lines, t);
            if (line["kind"] == "named") {
                CHECK(ease(named.at(line["name"]), t) == Approx(expected).epsilon(0).margin(1e-5));
            } else {
                const nlohmann::json& p = line["p"];
                CHECK(CubicBezier{p[0], p[1], p[2], p[3]}(t) == Approx(expected).epsilon(0).margin(1e-5));
            }
        }
    }
    CHECK(lines > 0);
}

} // namespace
} // namespace kineo::test
