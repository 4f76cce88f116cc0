// Writing JSON, with the members that a reader kept as `extra`.
#pragma once

#include <kineo/core/time.hpp>
#include <kineo/io/detail/json.hpp>

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io::detail {

/// Rounds `value` to the fewest decimals, up to `most`, that `accepts` takes. If it takes none, `value` stays as it is.
template <class Accepts> double withFewestDecimals(double value, int most, Accepts accepts) {
    double scale = 1;
    for (int decimals = 0; decimals <= most; ++decimals, scale *= 10) {
        const double rounded = std::round(value * scale) / scale;
        if (accepts(rounded)) return rounded;
    }
    return value;
}

/// Values go out in the order of the calls. The first fault is kept for `finish`.
class JsonWriter {
public:
    /// An object of what `writeMembers()` writes, and then of the members of `extra` that it did not write.
    template <class WriteMembers> void object(const std::string& extra, WriteMembers writeMembers) {
        JsonDocument kept{.tree = extra.empty() ? JsonTree{} : parsed(extra, "extra")};
        const bool usable = !kept.tree.nodes.empty() && kept.tree.nodes[0].kind == JsonKind::Object;
        if (!extra.empty() && !usable) fail("an extra is not a JSON object: " + shown(extra));
        JsonDocument* const outer = std::exchange(kept_, usable ? &kept : nullptr);
        append("{");
        writeMembers();
        if (const std::string rest = usable ? Json{kept}.extra() : ""; !rest.empty())
            append(std::string_view{rest}.substr(1, rest.size() - 2));
        text_ += '}';
        kept_ = outer;
    }

    /// An array of what `writeItem(*this, item)` writes for each item.
    template <class Items, class WriteItem> void array(const Items& items, WriteItem writeItem) {
        append("[");
        for (const auto& item : items) writeItem(*this, item);
        text_ += ']';
    }

    /// Starts a member, whose value comes next.
    JsonWriter& key(std::string_view name) {
        take(name);
        append(jsonString(name) + ':');
        return *this;
    }

    /// Takes a member out of the `extra` of the object being written, and gives it as JSON text.
    std::string take(std::string_view name) {
        if (kept_ == nullptr) return {};
        const std::string json = Json{*kept_}[name].json();
        std::vector<JsonNode>& nodes = kept_->tree.nodes;
        for (std::size_t item = 1; item < nodes.size(); item = nodes[item].end)
            nodes[item].known |= kept_->tree.key(nodes[item]) == name;
        return json;
    }

    template <class Value> void member(std::string_view name, const Value& value) { key(name).write(value); }

    /// Leaves the member out if it has its default.
    template <class Value>
    void member(std::string_view name, const Value& value, const std::type_identity_t<Value>& usual) {
        if (value != usual) member(name, value);
    }

    void write(std::string_view text) { append(jsonString(text)); }
    void write(std::same_as<bool> auto value) { append(value ? "true" : "false"); }
    void write(int value) { append(std::to_string(value)); }

    /// The fewest digits that read back as the same value, whatever the locale.
    void write(std::floating_point auto value) {
        if (!std::isfinite(value)) return write(std::isnan(value) ? "NaN" : "infinity"); // for the reader to refuse
        std::array<char, 32> digits{};
        const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
        append({digits.data(), static_cast<std::size_t>(end - digits.data())});
    }

    /// Writes seconds.
    void write(Time time) {
        if (!time.valid()) return write("NaN");
        write(withFewestDecimals(time.seconds(), 5, [&](double seconds) { return Time{seconds} == time; }));
    }

    /// Writes a value that is JSON text already.
    void writeJson(const std::string& json) {
        const JsonTree tree = parsed(json, "data");
        std::string compact;
        if (!tree.nodes.empty()) printJson(tree, 0, compact);
        append(compact);
    }

    void fail(const std::string& cause) {
        if (!error_) error_ = cause;
    }

    /// The text, laid out for people to read. It fails if `read`, the format's own reader, would refuse that text.
    template <class Read>
    Result<std::string> finish(const std::string& file, Read read, CountLimits countLimits = {}) const {
        if (error_) return fault(file, *error_);
        const Result<JsonTree> tree = parseJsonTree(text_, file);
        if (!tree) return tree.error();
        std::string laidOut;
        printJson(*tree, 0, laidOut, "\n");
        laidOut += '\n';
        if (const auto again = readJson(laidOut, file, read, countLimits); !again) return again.error();
        return laidOut;
    }

private:
    void append(std::string_view json) {
        if (!text_.empty() && text_.back() != '{' && text_.back() != '[' && text_.back() != ':') text_ += ',';
        text_ += json;
    }

    JsonTree parsed(const std::string& json, const char* what) {
        Result<JsonTree> tree = parseJsonTree(json, what + (' ' + shown(json)));
        if (tree) return std::move(*tree);
        fail(tree.error().message);
        return {};
    }

    std::string text_;
    JsonDocument* kept_ = nullptr;
    std::optional<std::string> error_;
};

} // namespace kineo::io::detail
