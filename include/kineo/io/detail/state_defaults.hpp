// The defaults of Kineo's own types, which a state file leaves out. They are therefore part of the format.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/io/detail/state_visitor.hpp>

#include <algorithm>
#include <cstring>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// What one field holds in a newly made object.
struct DefaultValue {
    std::string_view label{}; ///< A literal, as all of Kineo's are.
    const FieldType* type = nullptr;
    std::string bytes{};                ///< Set if they are the whole value: no padding, no pointer and no id.
    bool empty = false;                 ///< It is an empty text or optional.
    std::vector<DefaultValue> inside{}; ///< Its fields or items.

    static bool isEmpty(const Field& field) {
        if (field.type->kind == FieldKind::Text) return field.type->text(field.value).empty();
        return field.type->kind == FieldKind::Optional && !field.type->hasValue(field.value);
    }

    /// Whether the field has this value, as far as can be told without visiting what is inside it.
    KINEO_DETAIL_INLINE bool plainlySame(const Field& field) const {
        if (type != field.type) return false;
        switch (bytes.size()) { // a size that is known needs no call
        case 0: return empty && isEmpty(field);
        case 1: return std::memcmp(bytes.data(), field.value, 1) == 0;
        case 4: return std::memcmp(bytes.data(), field.value, 4) == 0;
        case 8: return std::memcmp(bytes.data(), field.value, 8) == 0;
        default: return std::memcmp(bytes.data(), field.value, bytes.size()) == 0;
        }
    }

    /// The default of a field or an item, or null. They mostly come in the same order, so the search starts at `next`.
    const DefaultValue* find(std::string_view wanted, const Field& field, std::size_t& next) const {
        for (std::size_t place = next; place < inside.size(); ++place) {
            if (inside[place].type != field.type || inside[place].label != wanted) continue;
            next = place + 1;
            return &inside[place];
        }
        return nullptr;
    }
};

template <class = void> class BasicDefaultValues final : FieldVisitor {
public:
    explicit BasicDefaultValues(const StateForms& forms) : FieldVisitor{Purpose::Write}, forms_{forms} {}

    /// A new item of a list or an optional.
    const DefaultValue& ofItem(const FieldType& list) {
        const auto [entry, isNew] = items_.try_emplace(&list);
        open_ = &entry->second;
        if (isNew) list.visitNewItem(*this);
        return entry->second.inside.front();
    }

private:
    void visit(std::string_view label, const Field& field) override {
        const FieldType& type = *field.type;
        DefaultValue value{.label = label, .type = &type, .empty = DefaultValue::isEmpty(field)};
        const bool ofGame = type.kind == FieldKind::Record && !type.ofLibrary;
        if (type.visit != nullptr && !ofGame) {
            DefaultValue* const outer = std::exchange(open_, &value);
            type.visit(field.value, *this);
            open_ = outer;
        }
        std::size_t plainBytes = type.kind < FieldKind::Text && type.size <= 8 ? type.size : 0;
        for (const DefaultValue& part : value.inside) plainBytes += part.bytes.size();
        const bool allPlain = std::none_of(value.inside.begin(), value.inside.end(),
                                           [](const DefaultValue& part) { return part.bytes.empty(); });
        if (plainBytes == type.size && allPlain && type.fill == nullptr && !forms_.hasForm(type))
            value.bytes.assign(static_cast<const char*>(field.value), type.size);
        open_->inside.push_back(std::move(value));
    }

    const StateForms& forms_;
    std::unordered_map<const FieldType*, DefaultValue> items_;
    DefaultValue* open_ = nullptr;
};
using DefaultValues = BasicDefaultValues<>;

} // namespace kineo::io::detail
