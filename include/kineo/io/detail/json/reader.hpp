// Reads the values of a document. A fault has its place, as in
// "hero.json: meta.frameTags[2].to: expected a whole number, found "x"".
#pragma once

#include <kineo/core/time.hpp>
#include <kineo/io/detail/json/tree.hpp>

#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace kineo::io::detail {

class Json;
using JsonList = std::vector<Json>;

/// A value in a document, or a member that is not there. Each getter without a fallback demands its value. A null
/// counts as not there.
class Json {
    using enum JsonKind;

public:
    explicit Json(JsonDocument& document, std::uint32_t index = 0) : document_{&document}, index_{index} {}

    explicit operator bool() const { return kind() != Null; }
    JsonKind kind() const { return missing_ ? Null : node().kind; }
    bool isNumber() const { return kind() == Number; }
    bool isText() const { return kind() == String; }
    bool isObject() const { return kind() == Object; }

    /// Whether it is written in the file, if only as a null.
    bool written() const { return !missing_; }

    /// Its name in the object that holds it.
    std::string_view key() const { return missing_.value_or(document_->key(node())); }

    /// The last member of that name. Asking for it takes it out of `unasked`. `name` must outlive the result.
    Json operator[](std::string_view name) const {
        Json member = *this;
        if (!*this) return member;
        member.missing_ = name;
        if (!expect(Object, "an object")) return member;
        each([&](Json item) {
            if (item.key() != name) return;
            member = item;
            item.node().known = static_cast<bool>(item);
        });
        return member;
    }

    /// Calls `visit(item)` for each item of an array or member of an object, in file order and with repeats.
    void each(auto visit) const {
        for (Json item = firstInside(); !missing_ && item.index_ < node().end; item = item.next()) visit(item);
    }

    /// The same as lists. There are none if the value is not there.
    JsonList items() const { return children(Array, "an array"); }
    JsonList members() const { return children(Object, "an object"); }

    std::size_t size() const { return kind() >= Array ? node().size : 0; }

    /// `read(item)` for each item of an array, until one fails. `read` may be a getter, such as `&Json::text`.
    template <class Read> std::vector<std::invoke_result_t<Read&, Json>> list(Read read) const {
        decltype(list(read)) values;
        for (const Json& item : items()) {
            if (!failed()) values.push_back(std::invoke(read, item));
        }
        return values;
    }

    bool boolean() const { return expect(Boolean, "true or false") && node().number != 0; }
    double number() const { return expectNumber("a number") ? node().number : 0; }
    std::string text() const { return std::string{textView()}; }
    std::string_view textView() const { return expect(String, "a string") ? spelling() : ""; }

    /// A string, a number or a boolean as it is written, without quotes. It is empty for any other value.
    std::string_view spelling() const { return *this && kind() < Array ? document_->text(node()) : ""; }

    /// A number that fits a float.
    float real() const {
        if (std::fabs(number()) < 0x1.ffffffp127) return static_cast<float>(number());
        failExpecting("a number that fits a float");
        return 0;
    }

    /// A number in that range. After a fault it gives `least`, and so does `integer`.
    double number(double least, double most) const {
        if (number() >= least && number() <= most) return number();
        failExpecting({"a number from ", numberText(least), " to ", numberText(most)});
        return least;
    }

    int integer(int least = INT_MIN, int most = INT_MAX) const {
        if (!expectNumber("a whole number")) return least;
        const double value = node().number;
        if (value >= least && value <= most && value == std::trunc(value)) return static_cast<int>(value);
        failExpecting({"a whole number from ", least, " to ", most});
        return least;
    }

    /// The place of a string among `words`, which have spaces between them.
    std::size_t choice(std::string_view words) const {
        if (const auto place = placeOfWord(words, textView())) return *place;
        std::string expected = "one of ";
        for (const char letter : words) expected += letter == ' ' ? ", " : escaped(letter);
        failExpecting(expected);
        return 0;
    }

    bool booleanOr(bool fallback) const { return *this ? boolean() : fallback; }
    double numberOr(double fallback) const { return givesNumber() ? number() : fallback; }
    float realOr(float fallback) const { return givesNumber() ? real() : fallback; }
    std::string textOr(const std::string& fallback = {}) const { return *this ? text() : fallback; }
    int integerOr(int fallback, int least = INT_MIN, int most = INT_MAX) const {
        return givesNumber() ? integer(least, most) : fallback;
    }

    /// Records a fault if the value is not there, and gives the value either way.
    Json required() const {
        if (!*this) fail(missing_ ? "it is missing" : "it is null");
        return *this;
    }

    /// The same, unless it is an object.
    Json object() const {
        expect(Object, "an object");
        return *this;
    }

    /// This value if it is there, and otherwise the other.
    Json orElse(Json other) const { return *this ? *this : other; }

    /// The value as compact JSON text; empty if it is not there.
    std::string json() const { return *this ? copy().dump() : ""; }

    JsonTree copy() const {
        switch (kind()) {
        case Null: return nullptr;
        case Boolean: return boolean();
        case String: return text();
        case Number:
            if (const auto whole = wholeNumber<std::uint64_t>(spelling())) return *whole;
            if (const auto whole = wholeNumber<std::int64_t>(spelling())) return *whole;
            return number();
        default: break;
        }
        JsonMembers named;
        JsonItems listed;
        for (const Json& item : isObject() ? members() : items())
            isObject() ? void(named.emplace_back(item.key(), item.copy())) : listed.push_back(item.copy());
        return isObject() ? objectOf(std::move(named)) : JsonTree(std::move(listed));
    }

    /// The members of an object that nobody has asked for. A null stays among them even so.
    JsonList unasked() const {
        JsonList rest;
        each([&](Json member) {
            if (!member.node().known) rest.push_back(member);
        });
        return rest;
    }

    /// Leaves this member among the `unasked`, though it was asked for.
    void keep() const {
        if (!missing_) node().known = false;
    }

    /// A value that is not there, to stand in for one that is passed over.
    Json absent() const {
        Json nothing = *this;
        nothing.missing_ = "";
        return nothing;
    }

    /// Runs `read()`, whose faults do not count. Returns whether it had none.
    bool attempt(auto read) const {
        const std::optional<Error> before = std::exchange(faults().error, Error{}); // so that none is put into words
        const std::size_t count = document_->faultCount;
        read();
        faults().error = before;
        return document_->faultCount == count;
    }

    /// Records a fault at this value, unless there is one already.
    void fail(const Message& cause) const {
        ++document_->faultCount;
        if (!failed()) faults().fail(place() + cause);
    }

    void failExpecting(const Message& expected) const {
        const std::string found = missing_          ? "nothing"
                                  : !*this          ? "null"
                                  : isObject()      ? "an object"
                                  : kind() == Array ? "an array"
                                  : isText()        ? jsonString(shortened(spelling()))
                                                    : shortened(spelling());
        fail({"expected ", expected, ", found ", found});
    }

    bool failed() const { return faults().error.has_value(); }
    /// From now on, all of its document is `JsonDocument::lenient`.
    void allowQuotedNumbers() const { document_->lenient = true; }

    Faults& faults() const { return document_->faults; }

    /// "frames[2].duration: ", found by a walk down from the root.
    std::string place() const {
        std::string path;
        const auto addKey = [&](std::string_view name) { path += (path.empty() ? "" : ".") + shortened(name); };
        for (Json parent{*document_}; parent.index_ != index_;) {
            Json item = parent.firstInside();
            int count = 0;
            for (; item.node().end <= index_; item = item.next()) ++count;
            parent.isObject() ? addKey(item.key()) : void(path += Message{'[', count, ']'});
            parent = item;
        }
        if (missing_) addKey(*missing_);
        return path.empty() ? path : path + ": ";
    }

private:
    friend class JsonCursor;

    JsonNode& node() const { return document_->nodes[index_]; }
    Json firstInside() const { return Json{*document_, index_ + 1}; }
    Json next() const { return Json{*document_, node().end}; }

    bool expect(JsonKind wanted, const char* expected) const {
        if (kind() != wanted) failExpecting(expected);
        return kind() == wanted;
    }

    bool expectNumber(const char* expected) const {
        const auto quoted = document_->lenient && isText() ? parseDecimal(spelling()) : std::nullopt;
        if (quoted) node().number = *quoted;
        return quoted || expect(Number, expected);
    }

    bool givesNumber() const { return *this && !(document_->lenient && spelling() == "NaN"); }

    JsonList children(JsonKind wanted, const char* expected) const {
        JsonList all;
        all.reserve(size());
        if (*this && expect(wanted, expected)) each([&](Json item) { all.push_back(item); });
        return all;
    }

    JsonDocument* document_;
    std::uint32_t index_;
    std::optional<std::string_view> missing_; ///< The member of node `index_` that is not there.
};

/// Hands out each item of an array, or each member of an object, once. It allocates nothing, and takes no search for
/// members that are asked for in the order of the file.
class JsonCursor {
public:
    /// With `alone`, it hands out the value itself.
    explicit JsonCursor(Json holder, bool alone = false)
        : first_{alone ? holder : holder.firstInside()}, end_{holder.node().end} {}

    /// The first that is left, or the first of those that has this name.
    std::optional<Json> take(std::optional<std::string_view> name = {}) {
        for (Json item = first_; item.index_ < end_; item = item.next()) {
            if (name && (item.key() != name || item.node().known)) continue;
            item.node().known = true;
            while (first_.index_ < end_ && first_.node().known) first_ = first_.next();
            return item;
        }
        return std::nullopt;
    }

private:
    Json first_;
    std::uint32_t end_;
};

} // namespace kineo::io::detail
