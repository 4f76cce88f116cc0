#pragma once

#include <kineo/io/detail/documents/machine_json.hpp>
#include <kineo/io/machine_file.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace kineo::io {

KINEO_DETAIL_API Result<MachineDef> parseMachine(std::string_view bytes, const std::filesystem::path& path) {
    return detail::readJson(bytes, detail::pathText(path), detail::MachineReader::machine, detail::machineCountLimits);
}

KINEO_DETAIL_API Result<MachineDef> loadMachine(const std::filesystem::path& path) {
    return detail::loadDocument(path, parseMachine);
}

KINEO_DETAIL_API Result<std::string> serializeMachine(const MachineDef& machine) {
    return detail::MachineWriter::machine(machine, "<memory>");
}

KINEO_DETAIL_API Result<void> saveMachine(const std::filesystem::path& path, const MachineDef& machine) {
    const Result<std::string> text = detail::MachineWriter::machine(machine, detail::pathText(path));
    return text ? detail::saveFile(path, *text) : text.error();
}

} // namespace kineo::io
