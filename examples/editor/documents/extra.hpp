// The editor keeps its own keys among those that Kineo does not know, in a document's `extra`.
#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace kineo::editor {

inline nlohmann::ordered_json objectOf(const std::string& extra) {
    auto object = nlohmann::ordered_json::parse(extra, nullptr, false);
    return object.is_object() ? object : nlohmann::ordered_json::object();
}

inline std::string extraOf(const nlohmann::ordered_json& object) {
    return object.empty() ? "" : object.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

} // namespace kineo::editor
