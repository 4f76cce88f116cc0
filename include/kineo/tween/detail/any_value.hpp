// Values and properties with their types erased. This is all of the engine that a game compiles for its own types.
#pragma once

#include <kineo/ecs/detail/field_visitor.hpp>
#include <kineo/ecs/detail/pool.hpp>
#include <kineo/scene/property_access.hpp>
#include <kineo/tween/detail/rows.hpp>
#include <kineo/tween/detail/timing.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace kineo::detail::tweening {

/// What never changes is shared between the engine and its snapshots.
template <class T> using Shared = std::shared_ptr<const T>;

template <class T> Shared<T> share(T value) {
    return std::make_shared<const T>(std::move(value));
}

/// A value of any type. A small, plain one lies in the bytes of `parts`. Any other is const, and shared between copies.
struct AnyValue {
    Parts parts{};
    Shared<void> boxed{};
};

/// `from`, and then `to`.
using Ends = std::array<AnyValue, 2>;

using ValueCallback = std::function<void(const AnyValue&)>;

template <class Value>
inline constexpr bool isSmall = std::is_trivially_copyable_v<Value> && sizeof(Value) <= sizeof(Parts);

template <class Value> KINEO_DETAIL_INLINE AnyValue pack(const Value& value) {
    AnyValue packed;
    if constexpr (std::same_as<Value, float>) {
        packed.parts = {value}; // unlike a copy of bytes, this stays in a register
    } else if constexpr (isSmall<Value>) {
        std::memcpy(&packed.parts, &value, sizeof value);
    } else {
        packed.boxed = share(value);
    }
    return packed;
}

/// One that was never set gives zeros, or the type's default.
template <class Value> KINEO_DETAIL_INLINE Value unpack(const AnyValue& packed) {
    Value value{};
    if constexpr (isSmall<Value>) std::memcpy(static_cast<void*>(&value), &packed.parts, sizeof value);
    return !isSmall<Value> && packed.boxed ? *static_cast<const Value*>(packed.boxed.get()) : value;
}

/// What the engine can do with the values of one type.
struct ValueType {
    unsigned bytes = 0;
    bool inPlace = false, addable = false;
    const ValueType* offsets = nullptr; ///< The type of what `Overlap::Add` and shakes put on top.

    virtual AnyValue load(const void* field) const = 0;
    virtual void store(const AnyValue& value, void* field) const = 0;
    virtual AnyValue mix(const AnyValue& from, const AnyValue& to, float weight) const = 0;

    /// The same for the first `count` lanes of a small type.
    virtual void mixLanes(const Rows& from, const Rows& to, const Progress& progress, unsigned count,
                          Rows& values) const = 0;

    virtual AnyValue resolve(const AnyValue& end, EndKind kind, const AnyValue& base) const = 0;

    virtual AnyValue add(const AnyValue& base, const AnyValue& offset) const = 0;

    /// The offset that leads from `was` to `now`, or nothing if the type cannot tell.
    virtual AnyValue change(const AnyValue& was, const AnyValue& now) const = 0;

    virtual std::uint64_t hash(const AnyValue& value) const = 0;
    virtual void visit(const char* label, const AnyValue& value, FieldVisitor& field) const = 0;
};

template <class Value> struct TypeOf final : ValueType {
    /// An offset of an unsigned or a narrow number must be free to leave its range.
    using Amount = std::conditional_t<Number<Value> && !MadeOfFloats<Value>, double, Value>;

    static const TypeOf instance;

    constexpr TypeOf() {
        bytes = sizeof(Value);

        inPlace = isSmall<Value>;
        addable = Addable<Value>;
        offsets = &TypeOf<Amount>::instance;
    }

    AnyValue load(const void* field) const override { return pack(*static_cast<const Value*>(field)); }
    void store(const AnyValue& value, void* field) const override { *static_cast<Value*>(field) = of(value); }

    AnyValue mix(const AnyValue& from, const AnyValue& to, float weight) const override {
        return pack(kineo::lerp(of(from), of(to), weight));
    }

    void mixLanes(const Rows& from, const Rows& to, const Progress& progress, unsigned count,
                  Rows& values) const override {
        for (unsigned lane = 0; lane < count; ++lane) {
            const Value ends[]{of({column(from, lane)}), of({column(to, lane)})};
            const unsigned back = progress.swapped[lane];
            setColumn(values, lane, pack(kineo::lerp(ends[back], ends[back ^ 1], progress.height[lane])).parts);
        }
    }

    AnyValue resolve(const AnyValue& end, EndKind kind, const AnyValue& base) const override {
        return pack(resolveEnd(of(end), kind, of(base)));
    }

    AnyValue add(const AnyValue& base, const AnyValue& offset) const override {
        return pack(shifted(of(base), unpack<Amount>(offset)));
    }

    AnyValue change(const AnyValue& was, const AnyValue& now) const override {
        if (FloatParts<Value>) return {difference(now.parts, was.parts)};
        if constexpr (requires(Amount amount) { Amount(amount - amount); })
            return pack<Amount>(static_cast<Amount>(of(now)) - static_cast<Amount>(of(was)));
        return {};
    }

    std::uint64_t hash([[maybe_unused]] const AnyValue& value) const override {
        if constexpr (Hashable<Value>) return hashOf(of(value));
        return 0;
    }

    void visit([[maybe_unused]] const char* label, const AnyValue& value, FieldVisitor& field) const override {
        Value listed = of(value);
        if constexpr (Hashable<Value>) field(label, listed);
        whenRead(field, value, [&](AnyValue& read) { read = pack(listed); });
    }

private:
    KINEO_DETAIL_INLINE static Value of(const AnyValue& value) { return unpack<Value>(value); }
};

template <class Value> constinit const TypeOf<Value> TypeOf<Value>::instance{};

/// What a tween writes to. A target is a quicker way to say a name. A place is x and y, and a pose has a rotation too.
enum Form : std::uint8_t { ByName, ByMember, Nothing, PathPlace, PathPose, ForCallback, OfTimeScale, ByTarget };

constexpr std::string_view enumNames(Form /*value*/) {
    return "named member none path facingPath value timeScale";
}

inline constexpr auto targetHashes = std::apply([](auto... texts) { return std::array{Name{texts}...}; }, targetNames);

/// A `TweenProperty` without the type of its value.
struct PropertyKey {
    std::uint64_t hash = 0; ///< That of the name or the time group, or the `TypeId` of the member's component.
    unsigned place = 0;     ///< The `TweenTarget`, or the member's offset.
    Form form = Nothing;

    Name name() const {
        return form != ByTarget ? std::bit_cast<Name>(hash) : place < targetNames.size() ? targetHashes[place] : Name{};
    }

    bool operator==(const PropertyKey&) const = default;
};

/// A property, with the type of its value. It holds nothing of one registry.
struct Property : PropertyKey {
    unsigned parts = 0;              ///< How many floats it is made of, if any.
    const ValueType* type = nullptr; ///< Null for floats, which the engine knows already.

    template <class Value> static Property of(PropertyKey key) {
        if constexpr (MadeOfFloats<Value>)
            return {key, sizeof(Value) / 4};
        else
            return {key, 0, &TypeOf<Value>::instance};
    }

    /// Two copies of one type, as in two shared libraries, are the same.
    KINEO_DETAIL_INLINE bool operator==(const Property& other) const {
        return PropertyKey::operator==(other) && parts == other.parts &&
               (type == other.type || (form == ByMember && parts == 0 && type->bytes == other.type->bytes));
    }
};

void visitFields(const Property& property, auto& field) {
    Form form = property.form == ByTarget ? ByName : property.form;
    Name name = property.name();
    field("form", form);
    const bool named = form == ByName || form == OfTimeScale;
    if (named) field("name", name);
    whenRead(field, property, [&](Property& read) {
        read.form = named || form < ForCallback ? form : Nothing;
        read.hash = named ? name.hash() : 0;
        if (form != ByMember) read.parts = named ? 1 : form == PathPlace || form == PathPose ? 3 : 0;
    });
    if constexpr (requires { field.owner; }) {
        if (form == ByMember) field.visitMember(const_cast<Property&>(property));
    }
}

} // namespace kineo::detail::tweening
