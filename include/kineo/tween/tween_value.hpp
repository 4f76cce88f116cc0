// The two ends of a tween.
#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/tween/lerp.hpp>

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>

namespace kineo {
namespace detail {

template <class T> struct Offset { T amount; };

struct ShortestTurn {
    double degrees;
};

/// How an end's value is meant.
enum class EndKind : std::uint8_t {
    Given,
    Current,
    Plus,
    Minus, ///< It lets an unsigned value go down.
    NotFinite,
    Shortest,
    Read, ///< It depended on the property, which has now been read.
};

constexpr std::string_view enumNames(EndKind /*value*/) {
    return "given current plus minus notFinite shortest read";
}

template <class T>
concept Addable = Number<T> || FloatParts<T> || requires(const T& value) {
    { value + value } -> std::convertible_to<T>;
};

/// Whether no part is NaN or infinite. The game's own types are taken on trust.
template <class Value> constexpr bool allFinite(const Value& value) {
    if constexpr (std::floating_point<Value>) {
        return value >= std::numeric_limits<Value>::lowest() && value <= (std::numeric_limits<Value>::max)();
    } else if constexpr (FloatParts<Value>) {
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
template <class Amount> constexpr detail::Offset<Amount> by(Amount amount) {
    return {std::move(amount)};
}

/// As `to`: this angle in degrees, give or take whole turns, so that the tween turns by at most 180.
template <detail::Number Degrees> constexpr detail::ShortestTurn shortest(Degrees degrees) {
    return {static_cast<double>(degrees)};
}

/// An end of a tween: a value, `current`, `by(offset)` or `shortest(angle)`. Any number converts to any other, rounded
/// and clamped.
template <Tweenable Value> struct TweenValue {
    Value value{}; ///< Once the tween moves, the value that this end stands for.
    detail::EndKind kind = detail::EndKind::Given;

    constexpr TweenValue() = default;
    constexpr TweenValue(CurrentValue /*tag*/) : kind{detail::EndKind::Current} {}
    constexpr TweenValue(Value given) requires(!detail::Number<Value>) : value{std::move(given)} {}

    template <detail::Number Given>
    requires detail::Number<Value>
    constexpr TweenValue(Given given)
        : value{detail::convert<Value>(given)}, kind{detail::allFinite(given) ? detail::EndKind::Given
                                                                              : detail::EndKind::NotFinite} {}

    /// For `{1, 2}` as a `Vec2`, and so on.
    template <detail::Number... Parts>
    requires(sizeof...(Parts) > 1 && detail::FloatParts<Value>) constexpr TweenValue(Parts... parts)
        : value{static_cast<float>(parts)...} {}

    template <std::convertible_to<Value> Amount>
    requires detail::Addable<Value>
    constexpr TweenValue(const detail::Offset<Amount>& offset) : TweenValue{offset.amount} {
        if (kind == detail::EndKind::NotFinite) return;
        kind = detail::EndKind::Plus;
        if constexpr (std::integral<Value> && std::is_signed_v<Amount>) {
            if (offset.amount >= 0) return;
            value = detail::toNumber<Value>(-static_cast<double>(offset.amount));
            kind = detail::EndKind::Minus;
        }
    }

    constexpr TweenValue(detail::ShortestTurn turn) requires detail::Number<Value> : TweenValue{turn.degrees} {
        if (kind == detail::EndKind::Given) kind = detail::EndKind::Shortest;
    }

    friend void visitFields(const TweenValue& end, auto& field) {
        if constexpr (detail::Hashable<Value>) field("value", end.value);
        field("kind", end.kind);
    }
};

namespace detail {

template <class Value> constexpr bool validEnd(const TweenValue<Value>& end) {
    return end.kind != EndKind::NotFinite && end.kind < EndKind::Read && allFinite(end.value);
}

/// Whether a tween cannot know its ends before it reads its property.
constexpr bool readsProperty(EndKind from, EndKind to) {
    return from != EndKind::Given || to == EndKind::Current;
}

template <Addable Value> Value shifted(Value base, const Value& offset, EndKind kind) {
    if constexpr (Number<Value>) {
        const auto amount = static_cast<double>(offset);
        return toNumber<Value>(static_cast<double>(base) + (kind == EndKind::Minus ? -amount : amount));
    } else if constexpr (FloatParts<Value>) {
        for (const auto part : partsOf<Value>) base.*part += offset.*part;
        return base;
    } else {
        return base + offset;
    }
}

/// The angle that points the same way as `to`, and is at most 180 degrees from `from`. The remainder is exact.
inline double nearestTurn(double from, double to) {
    const double turn = to - from;
    return to - (turn - std::remainder(turn, 360.0));
}

/// Turns both ends into plain values. `now` is the property's value.
template <class Value> void resolveEnds(Value& from, EndKind fromKind, Value& to, EndKind toKind, const Value& now) {
    const auto resolve = [&](Value& end, EndKind kind, const Value& base) {
        if (kind == EndKind::Current) {
            end = now;
        } else if (kind == EndKind::Shortest) {
            if constexpr (Number<Value>)
                end = toNumber<Value>(nearestTurn(static_cast<double>(base), static_cast<double>(end)));
        } else if (kind == EndKind::Plus || kind == EndKind::Minus) {
            if constexpr (Addable<Value>) end = shifted(base, end, kind);
        }
    };
    resolve(from, fromKind, now);
    resolve(to, toKind, from);
}

} // namespace detail
} // namespace kineo
