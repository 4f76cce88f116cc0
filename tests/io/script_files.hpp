// What the tests of timeline and state machine files share.
#pragma once

#include "support/catch.hpp"

#include <kineo/io/detail/files/files.hpp>

#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace kineo::test {

inline std::string scriptText(const std::filesystem::path& path) {
    return *io::detail::readFile(std::filesystem::path{KINEO_TESTS_DIR "/io/script"} / path);
}

/// Whether two texts are one JSON value, whatever their layout and order of keys.
inline bool sameDocument(const std::string& a, const std::string& b) {
    return nlohmann::json::parse(a) == nlohmann::json::parse(b);
}

/// Each document must be refused with a message that starts with the file and holds its complaint.
template <class Parse> void checkRefusals(Parse parse, const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [document, complaint] : cases) {
        const std::string message = parse(document, "bad.json").error().message;
        INFO(message << "\nshould hold: " << complaint);
        CHECK((message.starts_with("bad.json") && message.find(complaint) != std::string::npos));
    }
}

} // namespace kineo::test
