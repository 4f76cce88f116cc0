// Reading JSON without a check after every step: a step that fails gives a harmless value, and the document keeps the
// first fault with its place, as in "hero.json: meta.frameTags[2].to: expected a whole number, found "x"".
#pragma once

#include <kineo/core/time.hpp>
#include <kineo/io/detail/json/tree.hpp>

#include <climits>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// A parsed file and the first fault that its reader met.
struct JsonDocument {
    FlatJson tree{};
    std::string file{};
    std::optional<Error> error{};
};

/// A value in a document, or a member that is not there. Each getter without a fallback demands its value. A null
/// counts as not there.
class Json {
public:
    explicit Json(JsonDocument& document) : document_{&document} {}

    explicit operator bool() const { return kind() != JsonKind::Null; }
    JsonKind kind() const { return missing_ ? JsonKind::Null : node().kind; }

    /// Whether it is written in the file, if only as a null.
    bool written() const { return !missing_; }

    /// Its place in the document's tree.
    std::uint32_t index() const { return index_; }

    /// Its name in the object that holds it.
    std::string_view key() const { return missing_.value_or(tree().key(node())); }

    /// The last member of that name. Asking for it takes it out of `extra`. `name` must outlive the result.
    Json operator[](std::string_view name) const {
        Json member = *this;
        if (!*this) return member;
        member.missing_ = name;
        if (!expect(JsonKind::Object, "an object")) return member;
        for (std::uint32_t item = index_ + 1; item < node().end; item = tree().nodes[item].end) {
            if (tree().key(tree().nodes[item]) != name) continue;
            member = at(item);
            member.node().known = member.kind() != JsonKind::Null;
        }
        return member;
    }

    /// The items of an array and the members of an object, in file order and with repeats. None if it is not there.
    std::vector<Json> items() const { return children(JsonKind::Array, "an array"); }
    std::vector<Json> members() const { return children(JsonKind::Object, "an object"); }
    std::size_t size() const { return kind() >= JsonKind::Array ? node().size : 0; }

    /// `read(item)` for each item of an array, until one fails.
    template <class Read> std::vector<std::invoke_result_t<Read&, Json>> list(Read read) const {
        std::vector<std::invoke_result_t<Read&, Json>> values;
        for (const Json& item : items()) {
            if (!failed()) values.push_back(read(item));
        }
        return values;
    }

    bool boolean() const { return expect(JsonKind::Boolean, "true or false") && node().number != 0; }
    double number() const { return expect(JsonKind::Number, "a number") ? node().number : 0; }
    std::string text() const { return std::string{textView()}; }
    std::string_view textView() const { return expect(JsonKind::String, "a string") ? tree().text(node()) : ""; }

    /// A number that fits a float.
    float real() const {
        constexpr double tooLarge = 0x1.ffffffp127;
        const double value = number();
        if (value > -tooLarge && value < tooLarge) return static_cast<float>(value);
        failExpecting("a number that fits a float");
        return 0;
    }

    /// A whole number in that range. After a fault it gives `least`.
    int integer(int least = INT_MIN, int most = INT_MAX) const {
        if (!expect(JsonKind::Number, "a whole number")) return least;
        const double value = node().number;
        if (value >= least && value <= most && value == static_cast<int>(value)) return static_cast<int>(value);
        failExpecting("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
        return least;
    }

    /// The place of a string among `names`, as an enumerator.
    template <class Enum, class Names = std::initializer_list<std::string_view>> Enum choice(const Names& names) const {
        const std::string value = text();
        std::string expected;
        int place = 0;
        for (const std::string_view name : names) {
            if (name == value) return static_cast<Enum>(place);
            expected.append(place++ == 0 ? "one of " : ", ").append(name);
        }
        failExpecting(expected);
        return Enum{};
    }

    bool booleanOr(bool fallback) const { return *this ? boolean() : fallback; }
    double numberOr(double fallback) const { return *this ? number() : fallback; }
    float realOr(float fallback) const { return *this ? real() : fallback; }
    std::string textOr(std::string fallback = {}) const { return *this ? text() : std::move(fallback); }
    int integerOr(int fallback, int least = INT_MIN, int most = INT_MAX) const {
        return *this ? integer(least, most) : fallback;
    }

    /// Records a fault if the value is not there, and gives the value either way.
    Json required() const {
        if (!*this) fail(missing_ ? "it is missing" : "it is null");
        return *this;
    }

    /// The value as compact JSON text; empty if it is not there.
    std::string json() const { return *this ? copy().dump() : ""; }

    JsonTree copy() const { return *this ? treeOf(tree(), index_) : JsonTree(); }

    /// The members of an object that nobody asked for, but for nulls.
    std::vector<Json> unasked() const {
        std::vector<Json> rest;
        for (std::uint32_t item = index_ + 1; *this && item < node().end; item = tree().nodes[item].end) {
            if (!tree().nodes[item].known && at(item)) rest.push_back(at(item));
        }
        return rest;
    }

    /// The members that nobody asked for, as the text of an object; empty if there are none. Call it last.
    std::string extra() const {
        JsonMembers rest;
        addExtra(rest);
        return rest.empty() ? "" : objectOf(std::move(rest)).dump();
    }

    void addExtra(JsonMembers& to) const {
        for (const Json& member : members()) {
            if (!member.node().known) to.emplace_back(member.key(), member.copy());
        }
    }

    /// Leaves this member to its object's `extra`, though it was asked for.
    void keep() const {
        if (!missing_) node().known = false;
    }

    /// A value that is not there, to stand in for one that is passed over.
    Json absent() const {
        Json nothing = *this;
        nothing.missing_ = "";
        return nothing;
    }

    /// Records a fault at this value, unless the document has one already.
    void fail(std::string_view cause) const {
        if (!failed()) document_->error = fault(document_->file, place().append(cause));
    }

    void failExpecting(std::string_view expected) const {
        if (failed()) return;
        const std::string found = missing_                     ? "nothing"
                                  : kind() == JsonKind::Object ? "an object"
                                  : kind() == JsonKind::Array  ? "an array"
                                  : kind() == JsonKind::String ? jsonString(shortened(tree().text(node()), 80))
                                                               : shortened(tree().text(node()), 80);
        fail("expected " + std::string{expected} + ", found " + found);
    }

    bool failed() const { return document_->error.has_value(); }
    const std::string& file() const { return document_->file; }

private:
    friend class JsonCursor;

    FlatJson& tree() const { return document_->tree; }
    JsonNode& node() const { return tree().nodes[index_]; }

    Json at(std::uint32_t index) const {
        Json other{*document_};
        other.index_ = index;
        return other;
    }

    bool expect(JsonKind wanted, std::string_view expected) const {
        if (kind() != wanted) failExpecting(expected);
        return kind() == wanted;
    }

    std::vector<Json> children(JsonKind wanted, std::string_view expected) const {
        std::vector<Json> all;
        if (!*this || !expect(wanted, expected)) return all;
        all.reserve(node().size);
        for (std::uint32_t item = index_ + 1; item < node().end; item = tree().nodes[item].end) all.push_back(at(item));
        return all;
    }

    /// "frames[2].duration: ", found by a walk down from the root.
    std::string place() const {
        std::string path;
        const auto addKey = [&](std::string_view name) { path += (path.empty() ? "" : ".") + shortened(name, 80); };
        for (std::uint32_t parent = 0; parent != index_;) {
            std::uint32_t item = parent + 1, count = 0;
            for (; tree().nodes[item].end <= index_; item = tree().nodes[item].end) ++count;
            if (tree().nodes[parent].kind == JsonKind::Object) {
                addKey(tree().key(tree().nodes[item]));
            } else {
                path += '[' + std::to_string(count) + ']';
            }
            parent = item;
        }
        if (missing_) addKey(*missing_);
        return path.empty() ? path : path + ": ";
    }

    JsonDocument* document_;
    std::uint32_t index_ = 0;
    std::optional<std::string_view> missing_; ///< The member of node `index_` that is not there.
};

/// Hands out each item of an array, or each member of an object, once. It allocates nothing, and takes no search for
/// members that are asked for in the order of the file.
class JsonCursor {
public:
    static JsonCursor inside(Json holder) { return {holder, holder.index_ + 1}; }
    static JsonCursor only(Json value) { return {value, value.index_}; }

    /// The first that is left.
    std::optional<Json> takeNext() { return first_ < end_ ? std::optional{takeAt(first_)} : std::nullopt; }

    /// The first member of that name that is left.
    std::optional<Json> take(std::string_view name) {
        const FlatJson& tree = holder_.tree();
        for (std::uint32_t item = first_; item < end_; item = tree.nodes[item].end) {
            if (tree.key(tree.nodes[item]) == name && !tree.nodes[item].known) return takeAt(item);
        }
        return std::nullopt;
    }

private:
    JsonCursor(Json holder, std::uint32_t first) : holder_{holder}, first_{first}, end_{holder.node().end} {}

    Json takeAt(std::uint32_t item) {
        std::vector<JsonNode>& nodes = holder_.tree().nodes;
        nodes[item].known = true;
        while (first_ < end_ && nodes[first_].known) first_ = nodes[first_].end;
        return holder_.at(item);
    }

    Json holder_;
    std::uint32_t first_, end_;
};

/// Parses `bytes`, which must hold an object, and gives `read(root)`, or the first fault. `file` is for messages.
template <class Read>
Result<std::invoke_result_t<Read&, Json>> readJson(std::string_view bytes, const std::string& file, Read read,
                                                   CountLimits countLimits = {}) {
    Result<FlatJson> tree = parseJson(bytes, file, countLimits);
    if (!tree) return tree.error();
    JsonDocument document{std::move(*tree), file};
    const Json root{document};
    if (root.kind() != JsonKind::Object) root.failExpecting("an object");
    auto value = read(root);
    if (document.error) return *document.error;
    return value;
}

/// Refuses a root whose "version" has a major number above `major`, and names that version. The member stays `extra`.
inline void refuseNewerVersion(Json root, int major) {
    const Json version = root["version"];
    version.keep();
    if (!version) return;
    const std::string text = version.kind() == JsonKind::Number ? version.json() : version.text();
    int found = 0;
    for (std::size_t at = text.starts_with('v') ? 1 : 0; at < text.size() && isDigit(text[at]) && found <= major; ++at)
        found = found * 10 + (text[at] - '0');
    if (found > major) {
        version.fail("version " + shortened(text, 80) + " is newer than this Kineo, which reads up to " +
                     std::to_string(major) + ".x");
    }
}

} // namespace kineo::io::detail
