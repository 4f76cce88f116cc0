// The two ends of a tween.
#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/tween/lerp.hpp>

#include <cmath>
#include <concepts>
#include <cstdint>
#include <string_view>
#include <utility>

namespace kineo {
namespace detail {

/// How an end's value is meant.
enum class EndKind : std::uint8_t {
    Given,
    Current,
    Plus,
    Minus, ///< It lets an unsigned value go down.
    Shortest,
    NotFinite,
    Read, ///< It depended on the property, which has now been read.
};

constexpr std::string_view enumNames(EndKind /*value*/) {
    return "given current plus minus shortest notFinite read";
}

/// An end that counts from another value.
template <class T> struct Relative {
    T amount;
    EndKind kind;
};

template <class T>
concept Addable = Number<T> || FloatParts<T> || requires(const T& value) {
    { value + value } -> std::convertible_to<T>;
};

/// A `Vec2` may stand for the x and y of a `Vec3`.
template <class Field, class Value>
concept DrivenBy = std::same_as<Field, Value> ||(std::same_as<Field, Vec3>&& std::same_as<Value, Vec2>);

/// Whether no part is NaN or infinite. The game's own types are taken on trust.
template <class Value> constexpr bool allFinite(const Value& value) {
    if constexpr (std::floating_point<Value>) {
        return value * 0 == 0;
    } else if constexpr (FloatParts<Value>) {
        KINEO_DETAIL_UNROLL
        for (const auto part : partsOf<Value>) {
            if (!isFinite(value.*part)) return false;
        }
    }
    return true;
}

/// Keeps the value where `To` can hold it, and otherwise rounds and clamps.
template <Number To, Number From> constexpr To convert(From number) {
    if constexpr (std::integral<To> && std::integral<From>) {
        const auto kept = static_cast<To>(number);
        if (static_cast<From>(kept) == number && (kept > To{}) == (number > From{})) return kept;
    }
    return toNumber<To>(static_cast<double>(number));
}

} // namespace detail

/// As an end of a tween: the property's value when the tween begins to move.
enum CurrentValue : std::uint8_t { current }; // NOLINT(readability-identifier-naming): it reads as a keyword

/// As `to`: this far from `from`. As `from`: this far from the current value.
template <class Amount> constexpr detail::Relative<Amount> by(Amount amount) {
    return {std::move(amount), detail::EndKind::Plus};
}

/// As `to`: this angle in degrees, give or take whole turns, so that the tween turns by at most 180.
constexpr detail::Relative<double> shortest(detail::Number auto degrees) {
    return {static_cast<double>(degrees), detail::EndKind::Shortest};
}

/// An end of a tween: a value, `current`, `by(offset)` or `shortest(angle)`. Any number converts to any other, rounded
/// and clamped.
template <Tweenable Value> struct TweenValue {
    using Kind = detail::EndKind;

    Value value{}; ///< Once the tween moves, the value that this end stands for.
    Kind kind = Kind::Given;
    bool flat = false; ///< It is a `Vec3` that was given only x and y, so the tween leaves z alone.

    constexpr TweenValue() = default;
    constexpr TweenValue(CurrentValue /*tag*/) : kind{Kind::Current} {}
    constexpr TweenValue(Value given) requires(!detail::Number<Value>) : value{std::move(given)} {}

    template <detail::Number Given>
    requires detail::Number<Value>
    constexpr TweenValue(Given given)
        : value{detail::convert<Value>(given)}, kind{detail::allFinite(given) ? Kind::Given : Kind::NotFinite} {}

    /// For `{1, 2}` as a `Vec2`, and so on.
    template <detail::Number... Parts>
    requires(sizeof...(Parts) > 1 && detail::FloatParts<Value>) constexpr TweenValue(Parts... parts)
        : value{static_cast<float>(parts)...}, flat{std::same_as<Value, Vec3> && sizeof...(Parts) == 2} {}

    constexpr TweenValue(Vec2 given) requires std::same_as<Value, Vec3> : TweenValue{given.x, given.y} {}

    template <class Amount>
    requires detail::Addable<Value> &&
        (std::convertible_to<Amount, Value> ||
         detail::DrivenBy<Value, Amount>)constexpr TweenValue(const detail::Relative<Amount>& offset)
        : TweenValue{offset.amount} {
        if (kind == Kind::NotFinite) return;
        kind = offset.kind;
        if constexpr (std::integral<Value> && std::is_signed_v<Amount>) {
            if (offset.amount >= 0 || kind != Kind::Plus) return;
            value = detail::toNumber<Value>(-static_cast<double>(offset.amount));
            kind = Kind::Minus;
        }
    }

    /// For Kineo's own code.
    constexpr Kind checkedKind() const { return detail::allFinite(value) ? kind : Kind::NotFinite; }

    friend void visitFields(const TweenValue& end, auto& field) {
        if constexpr (detail::Hashable<Value>) field("value", end.value);
        field("kind", end.kind);
        if constexpr (std::same_as<Value, Vec3>) field("flat", end.flat);
    }
};

namespace detail {

/// An offset of nothing keeps the very bits of the base.
template <class Value> Value shifted(Value base, [[maybe_unused]] const auto& offset) {
    if constexpr (Number<Value>) {
        return offset == 0 ? base : toNumber<Value>(static_cast<double>(base) + static_cast<double>(offset));
    } else if constexpr (FloatParts<Value>) {
        for (const auto part : partsOf<Value>) base.*part = shifted(base.*part, offset.*part);
    } else if constexpr (Addable<Value>) {
        return base + offset;
    }
    return base;
}

/// The plain value that an end stands for. `base` is the property's value or, for `to`, the resolved `from`.
template <class Value> Value resolveEnd(const Value& end, EndKind kind, const Value& base) {
    using enum EndKind;
    if constexpr (Number<Value>) {
        const auto given = static_cast<double>(end), turn = given - static_cast<double>(base);
        if (kind == Minus) return shifted(base, -given);
        if (kind == Shortest) return toNumber<Value>(given - (turn - std::remainder(turn, 360.0))); // exact
    }
    return kind == Plus ? shifted(base, end) : kind == Current ? base : end;
}

} // namespace detail
} // namespace kineo
