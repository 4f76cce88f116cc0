// What the readers and writers of editable documents share.
#pragma once

#include <kineo/core/geometry.hpp>
#include <kineo/io/detail/files/files.hpp>
#include <kineo/io/detail/json/writer.hpp>

#include <array>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace kineo::io::detail {

/// Gives `value`, which was read from `member`. Writers leave a member out when it has its `usual` value, so one that
/// the file spells out all the same is kept in `extra`, to be saved again.
template <class Value> Value keepIfUsual(Json member, Value value, const std::type_identity_t<Value>& usual = {}) {
    if (value == usual) member.keep();
    return value;
}

/// These read a member that writers leave out when it has its `usual` value.
inline bool optionalMember(Json member, bool usual) {
    return keepIfUsual(member, member.booleanOr(usual), usual);
}

inline float optionalMember(Json member, float usual) {
    return keepIfUsual(member, member.realOr(usual), usual);
}

/// A member whose key the first release did not know. That release kept unknown keys and saved them again, so a file
/// may hold this one with a meaning of its own. A value of another kind therefore stays in `extra`, and reads as
/// absent.
inline Json laterMember(Json object, std::string_view name, JsonKind kind) {
    const Json member = object[name];
    if (!member || member.kind() == kind) return member;
    member.keep();
    return member.absent();
}

/// The same, for an array of `count` numbers.
inline Json laterNumbers(Json object, std::string_view name, std::size_t count) {
    const Json member = laterMember(object, name, JsonKind::Array);
    bool fits = member.size() == count;
    for (const Json& item : member.items()) fits = fits && item.kind() == JsonKind::Number;
    if (fits) return member;
    member.keep();
    return member.absent();
}

inline bool laterFlag(Json object, std::string_view name) {
    return optionalMember(laterMember(object, name, JsonKind::Boolean), false);
}

template <class Read> auto optionalList(Json member, Read read) {
    return keepIfUsual(member, member.list(read));
}

template <class Item, class WriteItem>
void writeOptionalList(JsonWriter& out, std::string_view name, const std::vector<Item>& items, WriteItem writeItem) {
    if (!items.empty()) out.key(name).array(items, writeItem);
}

/// The two items of an array.
inline std::array<Json, 2> pairOf(Json array) {
    const std::vector<Json> items = array.items();
    if (items.size() == 2) return {items[0], items[1]};
    array.fail("expected an array of two numbers");
    return {array, array};
}

template <class Number> void writePair(JsonWriter& out, std::string_view name, Number first, Number second) {
    out.key(name).array(std::array{first, second}, [](JsonWriter& to, Number number) { to.write(number); });
}

/// Reads the file, and hands its bytes to a format's `parse`.
template <class Document>
Result<Document> loadDocument(const std::filesystem::path& path,
                              Result<Document> (*parse)(std::string_view, const std::filesystem::path&)) {
    const Result<std::string> bytes = readFile(path);
    if (!bytes) return bytes.error();
    return parse(*bytes, path);
}

inline Result<void> saveDocument(const std::filesystem::path& path, const Result<std::string>& text) {
    if (!text) return fault(pathText(path), "not saved: " + text.error().message);
    return saveFile(path, *text);
}

} // namespace kineo::io::detail
