#pragma once

#include <kineo/core/detail/spelling.hpp>
#include <kineo/core/fields.hpp>

#include <array>
#include <charconv>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail {

/// The shortest text that reads back as the same number, in any locale.
template <class Number> std::string numberText(Number number) {
    std::array<char, 48> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

/// One field of saved state: "entity 3.1", "Transform.position.x", "12.5".
struct FieldRow {
    std::string owner, field, value;
};

/// Flattens fields into rows of text.
template <class = void> class BasicDescriber {
public:
    explicit BasicDescriber(const NameBook& names) : names_{names} {}

    std::vector<FieldRow> rows;
    std::string owner; ///< Whose fields come next.
    std::function<const std::string*(PartOf)> partText = [](PartOf) { return nullptr; };

    template <class Value> void operator()(std::string_view label, const Value& value) {
        const std::size_t before = path_.size();
        if (before != 0 && !label.empty() && label.front() != '[') path_ += '.';
        path_ += label;
        add(value);
        path_.resize(before);
    }

private:
    template <class Value> void add(const Value& value) {
        if constexpr (HasFields<Value>) {
            visitFields(value, *this);
        } else if constexpr (std::is_same_v<Value, bool>) {
            row(value ? "true" : "false");
        } else if constexpr (std::is_enum_v<Value>) {
            add(static_cast<std::underlying_type_t<Value>>(value));
        } else if constexpr (std::is_arithmetic_v<Value>) {
            row(numberText(+value));
        } else if constexpr (TextLike<Value>) {
            row(quote(value));
        } else if constexpr (OptionalLike<Value>) {
            value.has_value() ? add(*value) : row("none");
        } else if constexpr (RangeLike<Value>) {
            std::size_t index = 0;
            for (const auto& item : value) (*this)('[' + std::to_string(index++) + ']', item);
        } else if constexpr (Hashable<Value> && !std::is_empty_v<Value>) {
            std::string text = "bytes";
            for (const unsigned char byte : std::bit_cast<std::array<unsigned char, sizeof(Value)>>(value)) {
                text += {' ', "0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
            }
            row(std::move(text));
        } else {
            row("present");
        }
    }

    void add(Name name) { row(quote(names_.text(name))); }
    void add(AssetPath path) { row(quote(fileNameOf(names_.text(path.name)))); }
    void add(PartOf part) {
        const std::string* text = partText(part);
        row(quote(text ? *text : '#' + std::to_string(part.index)));
    }
    template <class Bits> void add(NamedBits<Bits> set) { add(set.bits); }
    void add(Time time) { row(numberText(time.seconds()) + " s"); }

    void row(std::string value) { rows.push_back({owner, path_, std::move(value)}); }

    const NameBook& names_;
    std::string path_;
};
using Describer = BasicDescriber<>;

} // namespace kineo::detail
