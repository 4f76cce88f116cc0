// What the readers and writers of editable documents share.
#pragma once

#include <kineo/core/geometry.hpp>
#include <kineo/io/detail/files.hpp>
#include <kineo/io/detail/json_writer.hpp>

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace kineo::io::detail {

/// What messages call bytes that came with no path.
inline constexpr const char* inMemory = "<memory>";

/// `value`, as read from a member that writers leave out when it is `usual`. If the file spells that out all the same,
/// the member stays in `extra`, and so is saved again.
template <class Value> Value noting(Json member, Value value, const std::type_identity_t<Value>& usual = {}) {
    if (value == usual) member.keep();
    return value;
}

inline bool optionalMember(Json member, bool usual) {
    return noting(member, member.booleanOr(usual), usual);
}

inline float optionalMember(Json member, float usual) {
    return noting(member, member.realOr(usual), usual);
}

template <class Read> auto optionalList(Json member, Read read) {
    return noting(member, member.list(read));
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

template <class Read>
Result<std::invoke_result_t<Read&, Json>> loadDocument(const std::filesystem::path& path, Read read) {
    const Result<std::string> bytes = readFile(path);
    if (!bytes) return bytes.error();
    return readJson(*bytes, pathText(path), read);
}

inline Result<void> saveDocument(const std::filesystem::path& path, const Result<std::string>& text) {
    if (!text) return fault(pathText(path), "not saved: " + text.error().message);
    return saveFile(path, *text);
}

} // namespace kineo::io::detail
