// Carries values between a document and its JSON. Each record lists its members once, in a `describe` that serves both
// reading and writing, and keeps the members that Kineo does not know in its `extra`.
#pragma once

#include <kineo/core/detail/visitor.hpp>
#include <kineo/core/geometry.hpp>
#include <kineo/io/detail/json/reader.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// One value, which is read from `json` or else written to `out`.
struct Port {
    Json json; ///< While writing, it lies in an `extra`, and takes the faults.
    JsonTree* out = nullptr;
    std::string_view version{};    ///< That of the file which is being read.
    int least = 0, most = INT_MAX; ///< The range of whole numbers.

    /// The port of a value inside this one. `tree` is null while reading.
    Port inner(Json value, JsonTree* tree = nullptr) const { return {value, tree, version, least, most}; }

    /// Parses JSON text that a document holds. `what` starts the message of a fault.
    Json parse(std::optional<JsonDocument>& storage, const std::string& text, const char* what) const {
        json.faults().place = {what, shown(text), ": "};
        storage.emplace(text, json.faults());
        json.faults().place = {};
        return Json{*storage};
    }

    std::string checked(const std::string& text) const {
        if (!isUtf8(text)) json.fail(shown(text) + " is not UTF-8");
        return text;
    }
};

/// Rounds `value` to the fewest decimals, up to `most`, that `accepts` takes. If it takes none, `value` stays as it is.
double withFewestDecimals(double value, int most, auto accepts) {
    for (double scale = 1; most-- >= 0; scale *= 10) {
        if (const double rounded = std::round(value * scale) / scale; accepts(rounded)) return rounded;
    }
    return value;
}

inline void carry(Port port, bool& value) {
    port.out ? void(*port.out = value) : void(value = port.json.boolean());
}
inline void carry(Port port, int& value) {
    port.out ? void(*port.out = value) : void(value = port.json.integer(port.least, port.most));
}
inline void carry(Port port, std::string& text) {
    port.out ? void(*port.out = port.checked(text)) : void(text = port.json.text());
}

/// What is not finite is written as a word, which the reader then refuses with its place.
template <std::floating_point Real> void carry(Port port, Real& value) {
    if (port.out) *port.out = std::isfinite(value) ? numberOf(value) : "NaN";
    if (!port.out) value = static_cast<Real>(std::same_as<Real, float> ? port.json.real() : port.json.number());
}

/// In seconds.
inline void carry(Port port, Time& time) {
    double seconds =
        time.valid() ? withFewestDecimals(time.seconds(), 5, [&](Time rounded) { return rounded == time; }) : NAN;
    carry(port, seconds);
    time = seconds;
}

/// The words for an enum's values, in their order and with spaces between them.
template <class Enum> inline constexpr std::string_view wordsOf = enumNames(Enum{});

template <class Enum>
requires std::is_enum_v<Enum>
void carry(Port port, Enum& value) {
    if (port.out) *port.out = std::string{wordAt(wordsOf<Enum>, static_cast<std::uint64_t>(value))};
    if (!port.out) value = static_cast<Enum>(port.json.choice(wordsOf<Enum>));
}

/// It must not be written while it is empty.
template <class Value> void carry(Port port, std::optional<Value>& value) {
    carry(port, value ? *value : value.emplace());
}

/// An array of just these numbers.
void carryNumbers(Port port, auto&... numbers) {
    constexpr std::size_t count = sizeof...(numbers);
    const JsonList items = port.out ? std::vector(count, port.json) : port.json.items();
    if (items.size() != count) return port.json.fail({"expected an array of ", count, " numbers"});
    auto item = items.begin();
    (carry(port.inner(*item++, port.out ? &port.out->emplace_back() : nullptr), numbers), ...);
}

inline void carry(Port port, Vec2& vector) {
    carryNumbers(port, vector.x, vector.y);
}

template <class Item> void carry(Port port, std::vector<Item>& items) {
    if (port.out) {
        *port.out = JsonTree::array();
        for (Item& item : items) carry(port.inner(port.json, &port.out->emplace_back()), item);
    } else {
        for (const Json& item : port.json.required().items()) {
            if (!item.failed()) carry(port.inner(item), items.emplace_back());
        }
    }
}

template <class Value> void carry(Port port, std::map<std::string, Value>& values) {
    if (port.out) {
        JsonMembers members;
        for (auto& [name, value] : values)
            carry(port.inner(port.json, &members.emplace_back(port.checked(name), nullptr).second), value);
        *port.out = objectOf(std::move(members));
    } else {
        for (const Json& member : port.json.members()) carry(port.inner(member), values[std::string{member.key()}]);
    }
}

/// The members of one object, in the order in which they are written. While writing, `json` is the object's `extra`,
/// and asking that for a member leaves it out.
struct Members : Port {
    JsonMembers written{};

    /// The file must have it.
    void need(std::string_view key, auto& value) {
        carry(inner(json[key], out ? &written.emplace_back(key, nullptr).second : nullptr), value);
    }

    /// It is always written, but a file may leave it out.
    void always(std::string_view key, auto& value) {
        if (out || json[key]) need(key, value);
    }

    /// It is written unless it has its `usual` value. If the file spells that out, `extra` keeps it for the next save.
    template <class Value>
    void unless(std::string_view key, Value& value, const std::type_identity_t<Value>& usual = {}) {
        if (!out || value != usual) always(key, value);
        if (!out && value == usual) json[key].keep();
    }

    /// The same, for a key that the first release did not know. That release kept unknown keys and saved them again,
    /// so a file may hold this one with a meaning of its own. A value that cannot be read therefore stays in `extra`.
    template <class Value>
    void later(std::string_view key, Value& value, const std::type_identity_t<Value>& usual = {}) {
        if (out) {
            unless(key, value, usual);
            if (value != usual && std::count(written.back().second.begin(), written.back().second.end(), "NaN") != 0)
                json[key].fail("it is NaN or infinite");
        } else if (!json.attempt([&] { unless(key, value, usual); })) {
            value = usual;
            json[key].keep();
        }
    }

    /// An enum whose format takes any unknown word for the first value. Such a word is kept until another is chosen.
    template <class Enum> void lenient(std::string_view key, Enum& value) {
        if (out && value == Enum{} && json[key]) return stamp(key, "");
        if (!json.attempt([&] { always(key, value); })) json[key].keep();
    }

    /// A text that Kineo writes, such as its version. A file's other value is kept, unless it is `outdated`.
    void stamp(std::string_view key, const char* ours, bool outdated = false) {
        const Json stated = json[key];
        if (out) written.emplace_back(key, stated ? stated.copy() : ours);
        if (!out && !outdated && stated.spelling() != ours) stated.keep();
    }

    /// Any value, as JSON text. It is empty if there is none.
    void raw(std::string_view key, std::string& text) {
        std::optional<JsonDocument> storage;
        if (!out) text = json[key].json();
        if (out && !text.empty()) written.emplace_back(key, parse(storage, text, "data ").copy());
    }

    /// Where an editor draws a state.
    void position(std::optional<Vec2>& place) {
        if (!out && (json["x"] || json["y"])) place.emplace();
        if (place) always("x", place->x), always("y", place->y);
    }
};

/// An object of the members that `describe` lists, and then of those in `extra`.
inline void carryObject(Port port, std::string& extra, Visitor<Members&> describe) {
    std::optional<JsonDocument> storage;
    const Json json = port.out ? port.parse(storage, extra.empty() ? "{}" : extra, "the extra ") : port.json;
    if (port.out && !json.isObject()) json.fail("an extra is not a JSON object: " + shown(extra));
    Members members{{json.required().object(), port.out, port.version}};
    describe(members);
    JsonMembers& all = members.written;
    const std::size_t own = all.size();
    for (const Json& rest : json.unasked()) {
        if (std::ranges::count(std::span{all}.first(own), rest.key(), &JsonMembers::value_type::first) == 0)
            all.emplace_back(rest.key(), rest.copy());
    }
    if (port.out)
        *port.out = objectOf(std::move(all));
    else if (!all.empty())
        extra = objectOf(std::move(all)).dump();
}

template <class Record>
requires requires(Record record) {
    record.extra;
}
void carry(Port port, Record& record) {
    carryObject(port, record.extra, [&](Members& members) { describe(members, record); });
}

} // namespace kineo::io::detail
