#include "support/shared.hpp"

#include <kineo/timeline/channel.hpp>

#include <nlohmann/json.hpp>

#include <cmath>
#include <fstream>
#include <map>

namespace kineo::test {
namespace {

TEST_CASE("Channels and wrap modes match the reference vectors", "[timeline][vectors]") {
    const auto path = sharedPath("vectors/timeline.jsonl");
    if (!path) return;
    const std::map<std::string, InterpType> curves{
        {"hermite", InterpType::Hermite}, {"linear", InterpType::Linear},   {"step", InterpType::Step},
        {"easeIn", InterpType::EaseIn},   {"easeOut", InterpType::EaseOut}, {"easeInOut", InterpType::EaseInOut}};
    const std::map<std::string, WrapMode> modes{
        {"once", WrapMode::Once}, {"loop", WrapMode::Loop}, {"pingPong", WrapMode::PingPong}};

    std::ifstream file{*path};
    int lines = 0;
    for (std::string line; std::getline(file, line);) {
        INFO("line " << ++lines);
        const nlohmann::json vector = nlohmann::json::parse(line);
        PropertyChannel channel;
        for (const nlohmann::json& key : vector.value("keyframes", nlohmann::json::array())) {
            channel.keyframes.push_back({key["time"].get<double>(), key["value"].get<float>(),
                                         key.value("inTangent", 0.f), key.value("outTangent", 0.f),
                                         curves.at(key.value("interpolation", "hermite"))});
        }
        for (std::size_t i = 0; i < vector["time"].size(); ++i) {
            const Time time = vector["time"][i].get<double>();
            if (vector["kind"] == "channel") {
                CHECK(std::abs(evaluateChannel(channel, time) - vector["value"][i].get<double>()) <= 0.02);
                continue;
            }
            const WrappedTime wrapped =
                applyWrapMode(time, vector["duration"].get<double>(), modes.at(vector["mode"].get<std::string>()));
            CHECK(std::abs(wrapped.time.seconds() - vector["wrapped"][i].get<double>()) <= 1e-4);
            CHECK(wrapped.stopped == vector["stopped"][i].get<bool>());
        }
    }
    CHECK(lines > 100);
}

} // namespace
} // namespace kineo::test
