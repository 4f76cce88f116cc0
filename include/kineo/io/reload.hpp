// What `Watcher::poll` tells.
#pragma once

#include <kineo/core/error.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kineo::io {

/// What came of a change to something that is watched.
struct Reload {
    std::filesystem::path path{}; ///< As it was given to `watch`.
    std::optional<Error> error{}; ///< If there is one, the last good data plays on.
    std::vector<std::string> warnings{};
};

} // namespace kineo::io
