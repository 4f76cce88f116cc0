// The outside of a state file: its version, its sections and their checks.
#pragma once

#include <kineo/io/detail/json/reader.hpp>
#include <kineo/io/detail/state/spelling.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io::detail {

inline std::uint64_t checkOf(const FlatJson& tree, std::uint32_t index) {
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

template <class = void> std::uint64_t checkOf(const JsonTree& value) {
    if (value.is_boolean()) return value.get<bool>() ? ValueCheck::yes : ValueCheck::no;
    if (value.is_number()) return ValueCheck::ofNumber(value.get<double>());
    if (value.is_string()) return ValueCheck::ofText(value.get_ref<const std::string&>());
    std::uint64_t check = value.is_object()  ? ValueCheck::emptyObject
                          : value.is_array() ? ValueCheck::emptyArray
                                             : ValueCheck::null;
    for (auto item = value.begin(); item != value.end(); ++item)
        check = value.is_object() ? ValueCheck::withMember(check, item.key(), checkOf(*item))
                                  : ValueCheck::withItem(check, checkOf(*item));
    return check;
}

/// The text of a state file, with a line for each section and for each item of a pool.
template <class = void> class StateText {
public:
    void addSection(const std::string& label, const JsonTree& value) {
        begin(label, value.dump());
        end(label, checkOf(value));
    }

    /// A section that is an array of `row(0)` and so on. Only one of those is in memory at a time.
    template <class Row> void addRows(const std::string& label, std::size_t count, Row row) {
        begin(label, "[");
        std::uint64_t check = ValueCheck::emptyArray;
        for (std::size_t place = 0; place < count; ++place) {
            const JsonTree value = row(place);
            text_.append(place == 0 ? "\n" : ",\n").append(value.dump());
            check = ValueCheck::withItem(check, checkOf(value));
        }
        text_ += ']';
        end(label, check);
    }

    /// It fails if the reader would refuse the text for its size.
    Result<std::string> finish(const std::string& file) && {
        text_ += "\n},\n\"checks\":" + objectOf(std::move(checks_)).dump() + "\n}\n";
        if (text_.size() > limits::fileBytes) return fault(file, "it would be larger than the limit of 256 MiB");
        if (const Result<JsonCounts> counts = scanJson(text_, file, {}); !counts) return counts.error();
        return std::move(text_);
    }

private:
    void begin(const std::string& label, const std::string& value) {
        text_.append(checks_.empty() ? "\n" : ",\n").append(JsonTree(label).dump()).append(":").append(value);
    }

    void end(const std::string& label, std::uint64_t check) { checks_.emplace_back(label, hexWord(check)); }

    std::string text_ = "{\n\"format\":" + jsonString(stateFormat) + ",\n\"version\":" + std::to_string(stateVersion) +
                        ",\n\"sections\":{";
    JsonMembers checks_;
};

/// Refuses what is no state file of a version that this Kineo reads. Returns its sections.
inline Json openSections(JsonDocument& document) {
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
inline std::optional<std::string> findDamage(JsonDocument& document) {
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
