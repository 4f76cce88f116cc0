#pragma once

#include <kineo/core/detail/decimal.hpp>
#include <kineo/core/detail/exact.hpp>
#include <kineo/core/fields.hpp>
#include <kineo/core/name.hpp>
#include <kineo/ecs/detail/name_map.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace kineo {
/// What a blackboard, a guard or an action's parameter holds: nothing, a bool, a number or a text.
class MachineValue {
public:
    enum class Type : std::uint8_t { None, Bool, Number, Text };

    MachineValue() = default;

    template <class Scalar>
    requires std::is_arithmetic_v<Scalar> MachineValue(Scalar scalar)
        : type_{std::same_as<Scalar, bool> ? Type::Bool : Type::Number}, number_{static_cast<double>(scalar)} {}

    MachineValue(std::string text) : type_{Type::Text}, name_{text}, text_{std::move(text)} {
        number_ = text_.empty() ? 0 : detail::parseDecimal(text_).value_or(number_);
    }
    MachineValue(std::string_view text) : MachineValue{std::string{text}} {}
    MachineValue(const char* text) : MachineValue{std::string{text}} {}
    MachineValue(std::nullptr_t) = delete;

    Type type() const { return type_; }

    /// A bool is 0 or 1, and a text is the decimal that it spells (0 if empty). Anything else is NaN.
    double number() const { return number_; }

    /// False for nothing, false, 0, NaN and the empty text.
    bool truthy() const { return type_ == Type::Text ? !text_.empty() : number_ < 0 || number_ > 0; }

    /// Both are empty unless it is a text.
    const std::string& text() const { return text_; }
    Name name() const { return name_; }

    /// Values of different types are never equal: 1 is not true.
    friend bool operator==(const MachineValue& a, const MachineValue& b) {
        return a.type_ == b.type_ && a.name_ == b.name_ &&
               (a.type_ == Type::None || a.type_ == Type::Text || a.number_ == b.number_);
    }

    /// For dumps and state files.
    friend constexpr std::string_view enumNames(Type /*type*/) { return "none bool number text"; }

    friend void visitFields(const MachineValue& value, auto& field) {
        field("type", value.type_);
        if (value.type_ == Type::Bool || value.type_ == Type::Number) field("number", value.number_);
        if (value.type_ == Type::Text) field("text", value.text_);
        detail::whenRead(field, value, [](MachineValue& read) {
            if (read.type_ == Type::Bool) read = read.truthy();
            if (read.type_ == Type::Text) read = MachineValue{std::move(read.text_)};
        });
    }

private:
    Type type_ = Type::None;
    double number_ = std::numeric_limits<double>::quiet_NaN();
    Name name_;
    std::string text_;
};

namespace detail {

/// Nothing, if `key` is absent.
inline const MachineValue& valueIn(const NameMap<MachineValue>& values, Name key) {
    static const MachineValue nothing;
    const MachineValue* value = values.find(key);
    return value ? *value : nothing;
}

} // namespace detail

} // namespace kineo
