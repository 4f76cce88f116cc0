// The outside of a state file: its version, its sections and their checks.
#pragma once

#include <kineo/io/detail/json.hpp>
#include <kineo/io/detail/state_spelling.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace kineo::io::detail {

inline std::uint64_t checkOf(const JsonTree& tree, std::uint32_t index) {
    const JsonNode& node = tree.nodes[index];
    switch (node.kind) {
    case JsonKind::Null: return ValueCheck::null;
    case JsonKind::Boolean: return node.number != 0 ? ValueCheck::yes : ValueCheck::no;
    case JsonKind::Number: return ValueCheck::ofNumber(node.number);
    case JsonKind::String: return ValueCheck::ofText(tree.text(node));
    default: break;
    }
    const bool object = node.kind == JsonKind::Object;
    std::uint64_t check = object ? ValueCheck::emptyObject : ValueCheck::emptyArray;
    for (std::uint32_t item = index + 1; item < node.end; item = tree.nodes[item].end) {
        const std::uint64_t inner = checkOf(tree, item);
        check = object ? ValueCheck::withMember(check, tree.key(tree.nodes[item]), inner)
                       : ValueCheck::withItem(check, inner);
    }
    return check;
}

/// Refuses what is no state file of a version that this Kineo reads. Returns its sections.
template <class = void> Json openSections(JsonDocument& document) {
    const Json root{document};
    if (root.kind() != JsonKind::Object || root["format"].json() != jsonString(stateFormat))
        root.fail(R"(it is not a state file, which has "format": "kineo-state")");
    const Json version = root["version"].required();
    if (version.integer(1) > stateVersion)
        version.fail("version " + version.json() + " is newer than this Kineo, which reads up to " +
                     std::to_string(stateVersion));
    const Json sections = root["sections"].required();
    if (sections.kind() != JsonKind::Object) sections.failExpecting("an object");
    if (const Json checks = root["checks"]; checks.written() && checks.kind() != JsonKind::Object)
        checks.failExpecting("an object");
    for (const Json& other : root.unasked()) other.fail("a state file has no such member");
    return sections;
}

/// "sections.Sprite: cause" for the first section that does not match its check. A file with no checks has none.
template <class = void> std::optional<std::string> findDamage(JsonDocument& document) {
    const Json root{document};
    if (!root["checks"]) return std::nullopt;
    const auto damage = [](std::string_view section, const char* cause) {
        return "sections." + shortened(section, 80) + ": " + cause + "; the file is damaged or was edited";
    };
    std::map<std::string_view, Json> checks;
    for (const Json& check : root["checks"].members()) checks.insert_or_assign(check.key(), check);
    for (const Json& section : root["sections"].members()) {
        const auto check = checks.extract(section.key());
        if (!check) return damage(section.key(), "it has no check");
        if (check.mapped().json() != jsonString(hexWord(checkOf(document.tree, section.index()))))
            return damage(section.key(), "it does not match its check");
    }
    return checks.empty() ? std::nullopt : std::optional{damage(checks.begin()->first, "it is missing")};
}

} // namespace kineo::io::detail
