// Reference results and real files, which are kept in a folder beside the project and are not part of it.
#pragma once

#include "catch.hpp"

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>

namespace kineo::test {

/// `relative` inside the folder that `KINEO_SHARED_DIR` names. If it is not there, says that the test is skipped.
inline std::optional<std::filesystem::path> sharedPath(const std::string& relative) {
    if (const char* root = std::getenv("KINEO_SHARED_DIR")) {
        std::filesystem::path path = std::filesystem::path{root} / relative;
        if (std::filesystem::exists(path)) return path;
    }
    WARN("skipped: the shared folder has no " << relative);
    return std::nullopt;
}

} // namespace kineo::test
