#pragma once

#include <kineo/ecs/detail/saved_state.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::detail {

/// One field of saved state: "entity 3.1", "Transform.position.x", "12.5".
struct FieldRow {
    Message owner, field, value;
};

/// Flattens fields into rows of text.
class Describer final : public FieldVisitor {
public:
    Describer(const SavedState& saved, std::vector<FieldRow>& rows, Message whose)
        : FieldVisitor{Purpose::Describe}, saved_{saved}, rows_{rows}, owner_{std::move(whose)} {}

    /// Adds the rows of one value.
    void visit(std::string_view label, const Field& field) override {
        const std::size_t pathBefore = path_.size(), rowsBefore = rows_.size();
        if (nextItem_) path_ += Message{'[', (*nextItem_)++, ']'};
        if (pathBefore != 0 && !label.empty()) path_ += '.';
        path_ += label;
        const FieldType& type = *field.type;
        if (!type.visit) {
            row(textOf(field));
        } else {
            const auto outer =
                std::exchange(nextItem_, type.kind == FieldKind::List ? std::optional<std::size_t>{0} : std::nullopt);
            type.visit(field.value, *this);
            nextItem_ = outer;
            if (rows_.size() == rowsBefore && type.kind == FieldKind::Optional) row("none");
            if (rows_.size() == rowsBefore && pathBefore == 0 && !label.empty()) row("present");
        }
        path_.resize(pathBefore);
    }

private:
    std::string textOf(const Field& field) const {
        if (field.is<PartOf>()) {
            const std::string* text = nullptr;
            for (const SavedState::Entry& entry : saved_.entries) {
                if (!text && entry.inUse) text = entry.part->partText(field.as<PartOf>());
            }
            return quote(text ? *text : Message{'#', field.as<PartOf>().index});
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
            text += ' ' + hexDigits(static_cast<std::uint8_t>(byte), 2);
        return text;
    }

    void row(std::string value) { rows_.push_back({owner_, path_, std::move(value)}); }

    const SavedState& saved_;
    const NameBook& names_ = *saved_.names;
    std::vector<FieldRow>& rows_;

    std::string owner_, path_;
    std::optional<std::size_t> nextItem_; ///< Set while the items of a list are visited.
};

} // namespace kineo::detail
