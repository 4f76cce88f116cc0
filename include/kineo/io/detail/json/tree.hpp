// JSON in memory. What is read lies in one flat array of nodes, which unlike a nlohmann::json keeps both the order of
// keys and repeated keys, and is built in linear time. What is printed is a nlohmann::ordered_json.
#pragma once

#include <kineo/fsm/value.hpp>
#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/files/encoding.hpp>
#include <kineo/io/detail/files/files.hpp>
#include <kineo/io/detail/files/text.hpp>
#include <kineo/io/detail/json/scan.hpp>

#include <nlohmann/json.hpp>

#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

using JsonTree = nlohmann::ordered_json;
using JsonMembers = std::vector<std::pair<std::string, JsonTree>>;

enum class JsonKind : std::uint8_t { Null, Boolean, Number, String, Array, Object };

/// The items of an array or an object follow it, each with its own items.
struct JsonNode {
    double number = 0;       ///< The value of a number or a boolean.
    std::uint32_t start = 0; ///< Where its key starts in `FlatJson::letters`. Its text follows the key.
    std::uint32_t keySize = 0;
    std::uint32_t size = 0; ///< The letters of its text, or the count of its items.
    std::uint32_t end = 0;  ///< The first node that is not inside it.
    JsonKind kind = JsonKind::Null;
    bool known = false; ///< A reader has asked for this member.
};

struct FlatJson {
    std::vector<JsonNode> nodes{};
    std::string letters{};

    std::string_view key(const JsonNode& node) const { return {letters.data() + node.start, node.keySize}; }

    /// The content of a string, or the spelling of a number, a boolean or null.
    std::string_view text(const JsonNode& node) const {
        return {letters.data() + node.start + node.keySize, node.size};
    }
};

/// Builds the tree from the calls of nlohmann's parser, which dictates the names of these functions.
struct FlatJsonBuilder {
    FlatJson tree{};
    std::vector<std::size_t> open{};
    std::size_t keySize = 0;
    std::size_t errorAt = 0;
    std::string error{};

    bool add(JsonKind kind, std::string_view text = {}, double number = 0) {
        const auto narrow = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
        if (!open.empty()) ++tree.nodes[open.back()].size;
        if (kind >= JsonKind::Array) open.push_back(tree.nodes.size());
        tree.nodes.push_back({number, narrow(tree.letters.size() - keySize), narrow(keySize), narrow(text.size()),
                              narrow(tree.nodes.size() + 1), kind});
        if (!text.empty()) tree.letters += text;
        keySize = 0;
        return true;
    }

    template <class Integer> bool addInteger(Integer value) {
        std::array<char, 24> digits{};
        char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
        return add(JsonKind::Number, {digits.data(), end}, static_cast<double>(value));
    }

    bool close() {
        tree.nodes[open.back()].end = static_cast<std::uint32_t>(tree.nodes.size());
        open.pop_back();
        return true;
    }

    bool null() { return add(JsonKind::Null, "null"); }
    bool boolean(bool value) { return add(JsonKind::Boolean, value ? "true" : "false", value ? 1 : 0); }
    bool number_integer(std::int64_t value) { return addInteger(value); }
    bool number_unsigned(std::uint64_t value) { return addInteger(value); }
    bool string(const std::string& text) { return add(JsonKind::String, text); }
    bool binary(const JsonTree::binary_t&) { return false; }
    bool start_object(std::size_t) { return add(JsonKind::Object); }
    bool start_array(std::size_t) { return add(JsonKind::Array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool number_float(double value, std::string digits) {
        // The parser spells the decimal point as the locale does.
        if (const auto point = digits.find_first_not_of("0123456789+-eE"); point != std::string::npos)
            digits[point] = '.';
        return add(JsonKind::Number, digits, value);
    }

    bool key(const std::string& text) {
        tree.letters += text;
        keySize = text.size();
        return true;
    }

    bool parse_error(std::size_t lettersRead, const std::string&, const std::exception& cause) {
        std::string_view what = cause.what();
        const std::size_t dash = what.find(" - ");
        what.remove_prefix(dash != std::string_view::npos ? dash + 3 : what.find("] ") + 2);
        error = shortened(what.substr(0, what.find("; last read")), 200);
        errorAt = lettersRead == 0 ? 0 : lettersRead - 1;
        return false;
    }
};

/// Rewords the parser's `error` at `text[at]`, to name the slip that most often lies behind it.
inline std::string inPlainWords(const std::string& error, std::string_view text, std::size_t at) {
    if (at >= text.size()) return "it ends too soon, as if cut short (" + error + ')';
    if (error.find("UTF-8") != std::string::npos) return error + "; save the file as UTF-8";
    const std::string_view before = text.substr(0, at);
    const bool afterComma = before.substr(0, before.find_last_not_of(" \t\r\n") + 1).ends_with(',');
    if (afterComma && (text[at] == ']' || text[at] == '}')) return "JSON allows no comma after the last item";
    if (text[at] == '/') return "JSON allows no comments";
    return error == "invalid literal" ? "this is not JSON, which has no bare words but true, false and null" : error;
}

inline Result<FlatJson> parseJson(std::string_view bytes, const std::string& file, CountLimits countLimits = {}) {
    if (bytes.size() > limits::fileBytes) return fault(file, tooManyBytes);
    std::string storage;
    const std::optional<std::string_view> text = toUtf8(bytes, storage);
    if (!text) return fault(file, "it is not JSON, or its UTF-16 is broken or cut short");
    if (text->find_first_not_of(" \t\r\n") == std::string_view::npos) return fault(file, "it is empty");
    const Result<JsonCounts> counts = scanJson(*text, file, countLimits);
    if (!counts) return counts.error();

    const std::string escapedText = counts->rawBreaks > 0 ? withBreaksEscaped(*text) : "";
    const std::string_view proper = counts->rawBreaks > 0 ? escapedText : *text;
    FlatJsonBuilder builder;
    builder.tree.nodes.reserve(counts->values);
    builder.tree.letters.reserve(proper.size());
    if (JsonTree::sax_parse(proper.data(), proper.data() + proper.size(), &builder)) return std::move(builder.tree);
    return fault(file, lineAndColumn(*text, offsetAsWritten(*text, builder.errorAt)) +
                           inPlainWords(builder.error, proper, builder.errorAt));
}

/// It takes linear time, unlike adding the members one by one.
inline JsonTree objectOf(JsonMembers members) {
    return JsonTree::object_t(std::make_move_iterator(members.begin()), std::make_move_iterator(members.end()));
}

/// A finite number. One that is whole is printed with no point.
inline JsonTree numberOf(double number) {
    const bool whole =
        std::fabs(number) <= 0x1p53 && number == std::trunc(number) && (number != 0 || !std::signbit(number));
    return whole ? JsonTree(static_cast<std::int64_t>(number)) : JsonTree(number);
}

/// The same, with the fewest digits that read back as this float.
inline JsonTree numberOf(float number) {
    std::array<char, 32> digits{};
    const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    const double shortest =
        kineo::detail::parseDecimal({digits.data(), static_cast<std::size_t>(end - digits.data())}).value_or(0);
    return numberOf(static_cast<float>(shortest) == number ? shortest : double{number});
}

inline JsonTree treeOf(const FlatJson& flat, std::uint32_t index) {
    const JsonNode& node = flat.nodes[index];
    switch (node.kind) {
    case JsonKind::Null: return nullptr;
    case JsonKind::Boolean: return node.number != 0;
    case JsonKind::String: return std::string{flat.text(node)};
    case JsonKind::Number:
        if (const auto whole = wholeNumber<std::uint64_t>(flat.text(node))) return *whole;
        if (const auto whole = wholeNumber<std::int64_t>(flat.text(node))) return *whole;
        return node.number;
    default: break;
    }
    JsonMembers members;
    JsonTree::array_t items;
    for (std::uint32_t item = index + 1; item < node.end; item = flat.nodes[item].end) {
        node.kind == JsonKind::Array ? void(items.push_back(treeOf(flat, item)))
                                     : void(members.emplace_back(flat.key(flat.nodes[item]), treeOf(flat, item)));
    }
    return node.kind == JsonKind::Array ? JsonTree(std::move(items)) : objectOf(std::move(members));
}

} // namespace kineo::io::detail
