// JSON text as one flat array of nodes. Unlike a nlohmann::json it keeps the order of keys, repeated keys and the
// digits of numbers, and it is built in linear time.
#pragma once

#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/encoding.hpp>
#include <kineo/io/detail/files.hpp>
#include <kineo/io/detail/json_scan.hpp>
#include <kineo/io/detail/text.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io::detail {

enum class JsonKind : std::uint8_t { Null, Boolean, Number, String, Array, Object };

/// The items of an array or an object follow it, each with its own items.
struct JsonNode {
    double number = 0;       ///< The value of a number or a boolean.
    std::uint32_t start = 0; ///< Where its key starts in `JsonTree::letters`. Its text follows the key.
    std::uint32_t keySize = 0;
    std::uint32_t size = 0; ///< The letters of its text, or the count of its items.
    std::uint32_t end = 0;  ///< The first node that is not inside it.
    JsonKind kind = JsonKind::Null;
    bool known = false; ///< A reader has asked for this member.
};

struct JsonTree {
    std::vector<JsonNode> nodes{};
    std::string letters{};

    std::string_view key(const JsonNode& node) const { return {letters.data() + node.start, node.keySize}; }

    /// The content of a string, or the spelling of a number, a boolean or null.
    std::string_view text(const JsonNode& node) const {
        return {letters.data() + node.start + node.keySize, node.size};
    }
};

/// Builds the tree from the calls of nlohmann's parser, which dictates the names of these functions.
struct JsonTreeBuilder {
    JsonTree tree{};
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
    bool binary(const nlohmann::json::binary_t&) { return false; }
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

/// `sax_parse` also instantiates the readers of four binary formats, which slows the compiling of every game. So in the
/// versions that are known to have it, the text parser behind that call is used directly.
inline bool runParser(std::string_view text, JsonTreeBuilder& builder) {
#if NLOHMANN_JSON_VERSION_MAJOR == 3 && NLOHMANN_JSON_VERSION_MINOR >= 11 && NLOHMANN_JSON_VERSION_MINOR <= 12
    using Input = nlohmann::detail::iterator_input_adapter<const char*>;
    nlohmann::detail::parser<nlohmann::json, Input> parser{Input{text.data(), text.data() + text.size()}};
    return parser.sax_parse(&builder);
#else
    return nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &builder);
#endif
}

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

inline Result<JsonTree> parseJsonTree(std::string_view bytes, const std::string& file, CountLimits countLimits = {}) {
    if (bytes.size() > limits::fileBytes) return fault(file, tooManyBytes);
    std::string storage;
    const std::optional<std::string_view> text = toUtf8(bytes, storage);
    if (!text) return fault(file, "it is not JSON, or its UTF-16 is broken or cut short");
    if (text->find_first_not_of(" \t\r\n") == std::string_view::npos) return fault(file, "it is empty");
    const Result<JsonCounts> counts = scanJson(*text, file, countLimits);
    if (!counts) return counts.error();

    const std::string escapedText = counts->rawBreaks > 0 ? withBreaksEscaped(*text) : "";
    const std::string_view proper = counts->rawBreaks > 0 ? escapedText : *text;
    JsonTreeBuilder builder;
    builder.tree.nodes.reserve(counts->values);
    builder.tree.letters.reserve(proper.size());
    if (runParser(proper, builder)) return std::move(builder.tree);
    return fault(file, lineAndColumn(*text, offsetAsWritten(*text, builder.errorAt)) +
                           inPlainWords(builder.error, proper, builder.errorAt));
}

/// Appends a node as JSON. With a `newline` (a line break and the indent so far) it is laid out for people to read.
inline void printJson(const JsonTree& tree, std::uint32_t index, std::string& out, const std::string& newline = {}) {
    const JsonNode& node = tree.nodes[index];
    if (node.kind < JsonKind::Array) {
        out += node.kind == JsonKind::String ? jsonString(tree.text(node)) : std::string{tree.text(node)};
        return;
    }
    constexpr std::uint32_t mostOnALine = 6, deepestIndent = 48;
    const bool laidOut = !newline.empty(), flat = node.end - index - 1 == node.size && node.size <= mostOnALine;
    const bool broken = laidOut && !flat, object = node.kind == JsonKind::Object;
    const std::string inner = !broken ? "" : newline.size() > deepestIndent ? newline : newline + "  ";
    out += object ? '{' : '[';
    for (std::uint32_t item = index + 1; item < node.end; item = tree.nodes[item].end) {
        if (item > index + 1) out += laidOut && flat ? ", " : ",";
        out += inner;
        if (object) out += jsonString(tree.key(tree.nodes[item])) + (laidOut ? ": " : ":");
        printJson(tree, item, out, inner);
    }
    if (broken) out += newline;
    out += object ? '}' : ']';
}

} // namespace kineo::io::detail
