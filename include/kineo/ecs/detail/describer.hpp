#pragma once

#include <kineo/core/detail/spelling.hpp>
#include <kineo/ecs/detail/field_visitor.hpp>

#include <array>
#include <charconv>
#include <functional>
#include <optional>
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
template <class = void> class BasicDescriber final : public FieldVisitor {
public:
    explicit BasicDescriber(const NameBook& names) : FieldVisitor{Purpose::Describe}, names_{names} {}

    std::vector<FieldRow> rows;
    std::string owner; ///< Whose fields come next.
    std::function<const std::string*(PartOf)> partText = [](PartOf) { return nullptr; };

    void visit(std::string_view label, const Field& field) override {
        const std::size_t pathBefore = path_.size(), rowsBefore = rows.size();
        if (nextItem_) path_ += '[' + std::to_string((*nextItem_)++) + ']';
        if (pathBefore != 0 && !label.empty()) path_ += '.';
        path_ += label;
        const FieldType& type = *field.type;
        if (type.visit == nullptr) {
            row(textOf(field));
        } else {
            const auto outer =
                std::exchange(nextItem_, type.kind == FieldKind::List ? std::optional<std::size_t>{0} : std::nullopt);
            type.visit(field.value, *this);
            nextItem_ = outer;
            if (rows.size() == rowsBefore && type.kind == FieldKind::Optional) row("none");
            if (rows.size() == rowsBefore && pathBefore == 0 && !label.empty()) row("present");
        }
        path_.resize(pathBefore);
    }

private:
    std::string textOf(const Field& field) const {
        if (field.is<PartOf>()) {
            const std::string* text = partText(field.as<PartOf>());
            return quote(text ? *text : '#' + std::to_string(field.as<PartOf>().index));
        }
        switch (field.type->kind) {
        case FieldKind::Bool: return field.as<bool>() ? "true" : "false";
        case FieldKind::Signed:
        case FieldKind::Unsigned: return integerText(field);
        case FieldKind::Real: return field.is<float>() ? numberText(field.as<float>()) : numberText(loadReal(field));
        case FieldKind::Name: return quote(names_.text(field.as<Name>()));
        case FieldKind::AssetPath: return quote(fileNameOf(names_.text(field.as<Name>())));
        case FieldKind::Time: return numberText(field.as<Time>().seconds()) + " s";
        case FieldKind::Text: return quote(field.type->text(field.value));
        case FieldKind::Bytes: return bytesText(field);
        default: return "present";
        }
    }

    static std::string integerText(const Field& field) {
        const std::uint64_t bits = loadInteger(field);
        if (!field.bitNames.empty()) return '(' + namesOfBits(field.bitNames, bits) + ')';
        if (const std::string_view name = wordAt(field.type->names, bits); !name.empty()) return std::string{name};
        return field.type->kind == FieldKind::Signed ? std::to_string(static_cast<std::int64_t>(bits))
                                                     : std::to_string(bits);
    }

    static std::string bytesText(const Field& field) {
        std::string text = "bytes";
        for (const char byte : std::string_view{static_cast<const char*>(field.value), field.type->size})
            text += {' ', "0123456789abcdef"[byte >> 4 & 15], "0123456789abcdef"[byte & 15]};
        return text;
    }

    void row(std::string value) { rows.push_back({owner, path_, std::move(value)}); }

    const NameBook& names_;
    std::string path_;
    std::optional<std::size_t> nextItem_; ///< Set while the items of a list are visited.
};
using Describer = BasicDescriber<>;

} // namespace kineo::detail
