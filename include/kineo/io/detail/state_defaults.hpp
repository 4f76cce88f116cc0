// The defaults of Kineo's own types, which a state file leaves out. They are therefore part of the format.
#pragma once

#include <kineo/io/detail/state_visitor.hpp>

#include <cstdint>
#include <cstring>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// What one field holds in a newly made object.
struct DefaultValue {
    std::string label{};
    const FieldType* type = nullptr;
    std::uint64_t bits = 0;             ///< Of a scalar; of a text, its size.
    std::vector<DefaultValue> inside{}; ///< Its fields or items.

    static std::uint64_t bitsOf(const Field& field) {
        return field.type->kind == FieldKind::Text ? field.type->text(field.value).size() : loadInteger(field);
    }

    static bool isScalar(const FieldType& type) {
        return type.kind <= FieldKind::Text && (type.size <= 8 || type.text);
    }

    bool sameScalar(const Field& field) const {
        return isScalar(*type) && bits == bitsOf(field) && (type->kind != FieldKind::Text || bits == 0);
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
    BasicDefaultValues() : FieldVisitor{Purpose::Write} {}

    /// A new item of a list or an optional.
    const DefaultValue& ofItem(const FieldType& list) {
        const auto [entry, isNew] = items_.try_emplace(&list);
        open_ = &entry->second;
        if (isNew) list.visitNewItem(*this);
        return entry->second.inside.front();
    }

private:
    void visit(std::string_view label, const Field& field) override {
        DefaultValue value{std::string{label}, field.type};
        if (DefaultValue::isScalar(*field.type)) value.bits = DefaultValue::bitsOf(field);
        DefaultValue* const outer = std::exchange(open_, &value);
        if (field.type->visit != nullptr) field.type->visit(field.value, *this);
        open_ = outer;
        open_->inside.push_back(std::move(value));
    }

    std::unordered_map<const FieldType*, DefaultValue> items_;
    DefaultValue* open_ = nullptr;
};
using DefaultValues = BasicDefaultValues<>;

} // namespace kineo::io::detail
