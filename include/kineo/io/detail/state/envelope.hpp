// The outside of a state file: its version, its sections and their checks.
#pragma once

#include <kineo/io/detail/json/reader.hpp>
#include <kineo/io/detail/state/spelling.hpp>

#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace kineo::io::detail {

constexpr std::uint64_t mixChecks(std::uint64_t first, std::uint64_t second) {
    std::uint64_t hash = std::rotl(first, 23) * 0xbf58'476d'1ce4'e5b9 + second;
    hash = (hash ^ hash >> 32) * 0x94d0'49bb'1331'11eb;
    return hash ^ hash >> 29;
}

/// A hash of a value, which shows damage and edits. The layout of the text, the order of an object's members and the
/// spelling of numbers do not count, so a file may pass through other JSON tools. It is no defence against forgery.
/// Files of every version depend on it, so it must not change.
inline std::uint64_t checkOf(Json value) {
    if (!value) return 1;
    if (value.kind() == JsonKind::Boolean) return value.boolean() ? 3 : 2;
    if (value.isNumber()) return mixChecks(6, value.number() == 0 ? 0 : std::bit_cast<std::uint64_t>(value.number()));
    if (value.isText()) return hashText(value.spelling());
    std::uint64_t check = value.isObject() ? 5 : 4;
    value.each([&](Json item) {
        check =
            value.isObject() ? check + mixChecks(hashText(item.key()), checkOf(item)) : mixChecks(check, checkOf(item));
    });
    return check;
}

/// The text of a file, from that of the members of its "sections". It fails if the reader would refuse its size.
inline std::string closeSections(const std::string& sections, Faults& faults) {
    const Message open{"{\n\"format\":",
                       jsonString(stateFormat),
                       ",\n\"version\":",
                       stateVersion,
                       ",\n\"sections\":{",
                       sections,
                       "\n}"};
    JsonDocument document{open + '}', faults};
    JsonMembers checks;
    Json{document}["sections"].each(
        [&](Json section) { checks.emplace_back(section.key(), hexDigits(checkOf(section), 16)); });
    const Message text{open, ",\n\"checks\":", objectOf(checks).dump(), "\n}\n"};
    if (text.size() > limits::fileBytes) faults.fail(tooManyBytes);
    scanJson(text, faults);
    return text;
}

/// Refuses what is no state file of a version that this Kineo reads. Returns "sections.Sprite: cause" for the first
/// section that does not match its check. That is empty if there is none, or if the file has no checks.
inline std::string openSections(Json root) {
    if (!root.isObject() || root["format"].spelling() != stateFormat)
        root.fail(R"(it is not a state file, which has "format": "kineo-state")");
    const Json version = root["version"].required(), sections = root["sections"].required().object(),
               stated = root["checks"];
    if (version.integer(1) > stateVersion)
        version.fail({"version ", version.json(), " is newer than this Kineo, which reads up to ", stateVersion});
    if (stated.written()) stated.object();
    for (const Json& other : root.unasked()) other.fail("a state file has no such member");
    if (!stated || root.failed()) return {};

    const auto damage = [](std::string_view section, const char* cause) -> Message {
        return {"sections.", shortened(section), ": ", cause, "; the file is damaged or was edited"};
    };
    std::map<std::string_view, std::string_view> checks;
    for (const Json& check : stated.members()) checks[check.key()] = check.spelling();
    for (const Json& section : sections.members()) {
        const auto check = checks.extract(section.key());
        if (!check) return damage(section.key(), "it has no check");
        if (check.mapped() != hexDigits(checkOf(section), 16))
            return damage(section.key(), "it does not match its check");
    }
    return checks.empty() ? "" : damage(checks.begin()->first, "it is missing");
}

} // namespace kineo::io::detail
