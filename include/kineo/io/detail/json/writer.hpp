// Writing JSON, with the members that a reader kept as `extra`.
#pragma once

#include <kineo/core/time.hpp>
#include <kineo/io/detail/json/reader.hpp>

#include <cmath>
#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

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
        JsonDocument kept{.tree = extra.empty() ? FlatJson{} : parsed(extra, "extra")};
        const bool usable = !kept.tree.nodes.empty() && kept.tree.nodes[0].kind == JsonKind::Object;
        if (!extra.empty() && !usable) fail("an extra is not a JSON object: " + shown(extra));
        Open inner{.kept = usable ? &kept : nullptr};
        Open* const outer = std::exchange(open_, &inner);
        writeMembers();
        if (usable) Json{kept}.addExtra(inner.members);
        open_ = outer;
        add(objectOf(std::move(inner.members)));
    }

    /// An array of what `writeItem(*this, item)` writes for each item.
    template <class Items, class WriteItem> void array(const Items& items, WriteItem writeItem) {
        Open inner;
        Open* const outer = std::exchange(open_, &inner);
        for (const auto& item : items) writeItem(*this, item);
        open_ = outer;
        add(std::move(inner.items));
    }

    /// Starts a member, whose value comes next.
    JsonWriter& key(std::string_view name) {
        take(name);
        open_->members.emplace_back(checked(name), nullptr);
        return *this;
    }

    /// Takes a member out of the `extra` of the object being written, and gives it as JSON text.
    std::string take(std::string_view name) {
        JsonDocument* const kept = open_->kept;
        if (kept == nullptr) return {};
        const std::string json = Json{*kept}[name].json();
        std::vector<JsonNode>& nodes = kept->tree.nodes;
        for (std::size_t item = 1; item < nodes.size(); item = nodes[item].end)
            nodes[item].known |= kept->tree.key(nodes[item]) == name;
        return json;
    }

    template <class Value> void member(std::string_view name, const Value& value) { key(name).write(value); }

    /// Leaves the member out if it has its default.
    template <class Value>
    void member(std::string_view name, const Value& value, const std::type_identity_t<Value>& usual) {
        if (value != usual) member(name, value);
    }

    void write(std::string_view text) { add(checked(text)); }
    void write(std::same_as<bool> auto value) { add(value); }
    void write(int value) { add(value); }

    /// The fewest digits that read back as the same value, whatever the locale.
    void write(std::floating_point auto value) {
        if (!std::isfinite(value)) return write(std::isnan(value) ? "NaN" : "infinity"); // for the reader to refuse
        add(numberOf(value));
    }

    /// Writes seconds.
    void write(Time time) {
        if (!time.valid()) return write("NaN");
        write(withFewestDecimals(time.seconds(), 5, [&](double seconds) { return Time{seconds} == time; }));
    }

    /// Writes a value that is JSON text already.
    void writeJson(const std::string& json) {
        const FlatJson tree = parsed(json, "data");
        add(tree.nodes.empty() ? JsonTree() : treeOf(tree, 0));
    }

    void fail(const std::string& cause) {
        if (!error_) error_ = cause;
    }

    /// The text, laid out for people to read. It fails if `read`, the format's own reader, would refuse that text.
    template <class Read>
    Result<std::string> finish(const std::string& file, Read read, CountLimits countLimits = {}) const {
        if (error_) return fault(file, *error_);
        const std::string laidOut = root_.items.front().dump(2) + '\n';
        if (const auto again = readJson(laidOut, file, read, countLimits); !again) return again.error();
        return laidOut;
    }

private:
    /// The object or the array that is being written.
    struct Open {
        JsonMembers members{};
        JsonTree::array_t items{};
        JsonDocument* kept = nullptr; ///< An object's `extra`.
    };

    void add(JsonTree value) {
        (open_->members.empty() ? open_->items.emplace_back() : open_->members.back().second) = std::move(value);
    }

    std::string checked(std::string_view text) {
        if (isUtf8(text)) return std::string{text};
        fail(shown(text) + " is not UTF-8");
        return {};
    }

    FlatJson parsed(const std::string& json, const char* what) {
        Result<FlatJson> tree = parseJson(json, what + (' ' + shown(json)));
        if (tree) return std::move(*tree);
        fail(tree.error().message);
        return {};
    }

    Open root_;
    Open* open_ = &root_;
    std::optional<std::string> error_;
};

} // namespace kineo::io::detail
