// `.esfsm` files.
#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/error.hpp>
#include <kineo/fsm/machine.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace kineo::io {

/// Reads a state machine that passes `validateMachine`. `path` only names it in errors.
KINEO_DETAIL_API Result<MachineDef> parseMachine(std::string_view bytes,
                                                 const std::filesystem::path& path = "<memory>");

/// The same, from a file.
KINEO_DETAIL_API Result<MachineDef> loadMachine(const std::filesystem::path& path);

/// Fails for a machine that could not be read back.
KINEO_DETAIL_API Result<std::string> serializeMachine(const MachineDef& machine);

/// A failure leaves the file as it was.
KINEO_DETAIL_API Result<void> saveMachine(const std::filesystem::path& path, const MachineDef& machine);

} // namespace kineo::io

#ifndef KINEO_COMPILED
#include <kineo/io/detail/documents/machine_json.hpp>
#endif
