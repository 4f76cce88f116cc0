// JSON in memory. What is read lies in one flat array of nodes, which unlike a nlohmann::json keeps both the order of
// keys and repeated keys, and is built in linear time. What is printed is a nlohmann::ordered_json.
#pragma once

#include <kineo/core/detail/decimal.hpp>
#include <kineo/io/detail/json/scan.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

using JsonTree = nlohmann::ordered_json;
using JsonItems = JsonTree::array_t;
using JsonMembers = std::vector<std::pair<std::string, JsonTree>>;

/// It takes linear time, unlike adding the members one by one.
inline JsonTree objectOf(JsonMembers members) {
    return JsonTree::object_t(std::move_iterator{members.begin()}, std::move_iterator{members.end()});
}

/// A finite number. One that is whole is printed with no point.
inline JsonTree numberOf(double number) {
    const bool whole =
        std::fabs(number) <= 0x1p53 && number == std::trunc(number) && (number != 0 || !std::signbit(number));
    return whole ? JsonTree(static_cast<std::int64_t>(number)) : JsonTree(number);
}

/// The same, with the fewest digits that read back as this float.
inline JsonTree numberOf(float number) {
    const double shortest = parseDecimal(numberText(number)).value_or(0);
    return numberOf(static_cast<float>(shortest) == number ? shortest : double{number});
}

enum class JsonKind : std::uint8_t { Null, Boolean, Number, String, Array, Object };

/// The items of an array or an object follow it, each with its own items.
struct JsonNode {
    double number = 0;       ///< The value of a number or a boolean.
    std::uint32_t start = 0; ///< Where its key starts among the letters of its document. Its text follows the key.
    std::uint32_t keySize = 0;
    std::uint32_t size = 0; ///< The letters of its text, or the count of its items.
    std::uint32_t end = 1;  ///< The first node that is not inside it.
    JsonKind kind = JsonKind::Null;
    bool known = false; ///< A reader has asked for this member.
};

/// A parsed text. If it has a fault, it holds one null.
class JsonDocument {
public:
    /// `sink` must outlive it.
    JsonDocument(std::string_view bytes, Faults& sink, CountLimits countLimits = {}) : faults{sink} {
        parse(bytes, countLimits);
    }

    Faults& faults;
    std::vector<JsonNode> nodes;
    std::size_t faultCount = 0; ///< It counts those after the first too.
    bool lenient = false;       ///< A number may stand in quotes, and "NaN" stands for a number that is not there.

    std::string_view key(const JsonNode& node) const { return {letters_.data() + node.start, node.keySize}; }

    /// The content of a string, or the spelling of a number or a boolean.
    std::string_view text(const JsonNode& node) const {
        return {letters_.data() + node.start + node.keySize, node.size};
    }

    /// Replaces what it holds.
    void parse(std::string_view bytes, CountLimits countLimits = {}) {
        std::string storage, proper;
        const std::string_view written = faults.textOf(bytes, storage, "JSON");
        const JsonScan scan = scanJson(written, faults, countLimits);

        // Aseprite writes the line breaks and tabs of user data as they are, which JSON does not allow.
        const auto escapeAt = [&](std::size_t at) {
            return written.substr(at, 2) == "\r\n" ? "" : escaped(written[at]);
        };
        std::size_t done = 0;
        for (const std::size_t at : scan.rawBreaks) {
            proper.append(written, done, at - done) += escapeAt(at);
            done = at + 1;
        }
        const std::string_view input = done == 0 ? written : proper.append(written, done);

        nodes.clear();
        if (!faults.error) {
            nodes.reserve(scan.values);
            letters_.reserve(input.size());
        }
        if (!faults.error && !JsonTree::sax_parse(input.data(), input.data() + input.size(), this)) {
            const std::string cause = inPlainWords(input);
            for (const std::size_t at : scan.rawBreaks) errorAt_ -= at < errorAt_ ? escapeAt(at).size() - 1 : 0;
            faults.fail(lineAndColumn(written, errorAt_) + cause);
        }
        if (faults.error) nodes.assign(1, {});
    }

    // nlohmann's parser calls these, and dictates their names.
    bool null() { return add(JsonKind::Null); }
    bool boolean(bool value) { return add(JsonKind::Boolean, value ? "true" : "false", value); }
    bool number_integer(auto value) { return add(JsonKind::Number, std::to_string(value), static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return number_integer(value); }
    bool string(const std::string& value) { return add(JsonKind::String, value); }
    bool binary(const JsonTree::binary_t&) { return false; }
    bool start_object(std::size_t) { return add(JsonKind::Object); }
    bool start_array(std::size_t) { return add(JsonKind::Array); }
    bool end_object() { return end_array(); }

    bool end_array() {
        nodes[open_.back()].end = narrow(nodes.size());
        open_.pop_back();
        return true;
    }

    bool number_float(double value, std::string digits) {
        // The parser spells the decimal point as the locale does.
        std::ranges::replace(digits, ',', '.');
        return add(JsonKind::Number, digits, value);
    }

    bool key(const std::string& name) {
        letters_ += name;
        keySize_ = name.size();
        return true;
    }

    bool parse_error(std::size_t lettersRead, const std::string&, const std::exception& cause) {
        std::string_view what = cause.what();
        const std::size_t dash = what.find(" - ");
        what.remove_prefix(dash != what.npos ? dash + 3 : what.find("] ") + 2);
        error_ = shortened(what.substr(0, what.find("; last read")), 200);
        errorAt_ = lettersRead - (lettersRead != 0);
        return false;
    }

private:
    static std::uint32_t narrow(std::size_t size) { return static_cast<std::uint32_t>(size); }

    bool add(JsonKind kind, std::string_view content = {}, double number = 0) {
        if (!open_.empty()) ++nodes[open_.back()].size;
        if (kind >= JsonKind::Array) open_.push_back(nodes.size());
        nodes.push_back({number, narrow(letters_.size() - keySize_), narrow(keySize_), narrow(content.size()),
                         narrow(nodes.size() + 1), kind});
        letters_ += content;
        keySize_ = 0;
        return true;
    }

    /// Rewords the parser's error, to name the slip that most often lies behind it.
    std::string inPlainWords(std::string_view input) const {
        if (errorAt_ >= input.size()) return "it ends too soon, as if cut short (" + error_ + ')';
        if (error_.find("UTF-8") != error_.npos) return error_ + "; save the file as UTF-8";
        const char found = input[errorAt_];
        if ((found == ']' || found == '}') && trimmed(input.substr(0, errorAt_)).ends_with(','))
            return "JSON allows no comma after the last item";
        if (found == '/') return "JSON allows no comments";
        return error_ == "invalid literal" ? "this is not JSON, which has no bare words but true, false and null"
                                           : error_;
    }

    std::string letters_, error_;
    std::vector<std::size_t> open_; ///< The arrays and objects around the place that is being parsed.
    std::size_t keySize_ = 0, errorAt_ = 0;
};

} // namespace kineo::io::detail
