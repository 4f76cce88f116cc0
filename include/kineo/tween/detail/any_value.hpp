// Values and members with their types erased. This is all of the engine that a game compiles for its own types.
#pragma once

#include <kineo/ecs/detail/field_visitor.hpp>
#include <kineo/ecs/registry.hpp>
#include <kineo/tween/tween_value.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <type_traits>

namespace kineo::detail::tweening {

/// A value of any type. A small, plain one lies in the bytes of `parts`. Any other is const, and shared between copies.
struct AnyValue {
    Parts parts{};
    std::shared_ptr<const void> boxed{};
};

/// `from`, and then `to`.
using Ends = std::array<AnyValue, 2>;
using ValueCallback = std::function<void(const AnyValue&)>;

template <class Value>
inline constexpr bool isSmall = std::is_trivially_copyable_v<Value> && sizeof(Value) <= sizeof(Parts);

template <class Value> AnyValue pack(const Value& value) {
    AnyValue packed;
    if constexpr (isSmall<Value>) {
        std::memcpy(packed.parts.data(), &value, sizeof value);
    } else {
        packed.boxed = std::make_shared<const Value>(value);
    }
    return packed;
}

/// One that was never set gives zeros, or the type's default.
template <class Value> Value unpack(const AnyValue& packed) {
    Value value{};
    if constexpr (isSmall<Value>) {
        std::memcpy(static_cast<void*>(&value), packed.parts.data(), sizeof value);
    } else if (packed.boxed) {
        value = *static_cast<const Value*>(packed.boxed.get());
    }
    return value;
}

/// What the engine can do with the values of one type.
struct ValueType {
    std::uint32_t bytes;
    bool floats, small, addable;
    const ValueType* offsets; ///< The type of what `Overlap::Add` and shakes put on top.

    bool (*finite)(const AnyValue& value);
    AnyValue (*load)(const void* field);
    void (*store)(const AnyValue& value, void* field);
    AnyValue (*mix)(const AnyValue& from, const AnyValue& to, const Weights& weights);
    AnyValue (*resolve)(const AnyValue& end, EndKind kind, const AnyValue& base); ///< As `resolveEnd`.

    /// An end as a value of the type `offsets`, where `current` is zero.
    AnyValue (*toOffset)(const AnyValue& end, EndKind kind);
    AnyValue (*add)(const AnyValue& base, const AnyValue& offset);

    /// The base under an offset that made `shown` of it, with any change that has since led to `now`.
    AnyValue (*rebase)(const AnyValue& base, const AnyValue& shown, const AnyValue& now);

    /// `mix` for `count` pairs of small values. A pair is taken the other way round if it is `swapped`.
    void (*mixMany)(const std::array<Parts, 2>* ends, const std::uint32_t* swapped, const float* heights, Parts* values,
                    std::size_t count);

    void (*hash)(const AnyValue& value, Hasher& field);
    void (*visit)(const char* label, const AnyValue& value, FieldVisitor& field);
};

template <class Value> struct ValueCalls {
    /// An offset of an unsigned or a narrow number must be free to leave its range.
    using Amount = std::conditional_t<Number<Value> && !MadeOfFloats<Value>, double, Value>;

    static Value of(const AnyValue& value) { return unpack<Value>(value); }

    static bool finite(const AnyValue& value) { return allFinite(of(value)); }
    static AnyValue load(const void* field) { return pack(*static_cast<const Value*>(field)); }
    static void store(const AnyValue& value, void* field) { *static_cast<Value*>(field) = of(value); }

    static AnyValue mix(const AnyValue& from, const AnyValue& to, const Weights& weights) {
        return pack(detail::mix(of(from), of(to), weights));
    }

    static AnyValue resolve(const AnyValue& end, EndKind kind, const AnyValue& base) {
        return pack(resolveEnd(of(end), kind, of(base)));
    }

    static AnyValue toOffset(const AnyValue& end, EndKind kind) {
        auto amount = static_cast<Amount>(of(end));
        if constexpr (requires { amount = amount - amount; }) {
            const Amount zero = amount - amount; // NOLINT(misc-redundant-expression): a default need not be zero
            if (kind == EndKind::Current || kind == EndKind::Minus) amount = zero - (kind == EndKind::Minus ? amount : zero);
        }
        return MadeOfFloats<Value> && kind == EndKind::Current ? AnyValue{} : pack(amount);
    }

    static AnyValue add(const AnyValue& base, const AnyValue& offset) {
        return pack(shifted(of(base), unpack<Amount>(offset)));
    }

    static AnyValue rebase(const AnyValue& base, const AnyValue& shown, const AnyValue& now) {
        const auto was = static_cast<Amount>(of(shown)), is = static_cast<Amount>(of(now));
        if constexpr (requires { Amount(is - was); }) return pack(shifted(of(base), Amount(is - was)));
        return base;
    }

    static void mixMany(const std::array<Parts, 2>* ends, const std::uint32_t* swapped, const float* heights,
                        Parts* values, std::size_t count) {
        for (std::size_t at = 0; isSmall<Value> && at < count; ++at) {
            const Value from = of({ends[at][swapped[at]]}), to = of({ends[at][1 - swapped[at]]});
            values[at] = pack(detail::mix(from, to, evenly(heights[at]))).parts;
        }
    }

    static void hash(const AnyValue& value, Hasher& field) {
        if constexpr (Hashable<Value>) field.add(of(value));
    }

    static void visit(const char* label, const AnyValue& value, FieldVisitor& field) {
        if constexpr (Hashable<Value>) {
            Value listed = of(value);
            field(label, listed);
            whenRead(field, value, [&](AnyValue& read) { read = pack(listed); });
        }
    }

    static const ValueType type;
};

template <class Value>
constinit const ValueType ValueCalls<Value>::type{
    sizeof(Value), MadeOfFloats<Value>, isSmall<Value>, Addable<Value>, &ValueCalls<Amount>::type, &finite, &load, &store, &mix,
    &resolve,      &toOffset,           &add,           &rebase,        &mixMany,                  &hash, &visit};

/// A member of a component or, with no owner, just the type of a value. It holds nothing of one registry.
struct Member {
    TypeId owner = 0, value = 0;
    std::uint32_t offset = 0;
    std::uint32_t parts = 0;         ///< How many floats it is made of, if any.
    const ValueType* type = nullptr; ///< Null for floats, which the engine knows already.
    AnyPool& (*pool)(void* registry) = nullptr; ///< Null if the pool is known to be there.

    bool operator==(const Member& other) const {
        return owner == other.owner && offset == other.offset && value == other.value;
    }

    /// A `Vec3` without its z.
    Member flattened() const { return {owner, typeId<Vec2>(), offset, 2, nullptr, pool}; }
};

template <class Value> Member valueMember() {
    Member member{.value = typeId<Value>(), .parts = partCount<Value>};
    if constexpr (!MadeOfFloats<Value>) member.type = &ValueCalls<Value>::type;
    return member;
}

template <class AnyRegistry, class Owner, class Value> Member memberOf(std::uint32_t offset) {
    Member member = valueMember<Value>();
    member.owner = typeId<Owner>();
    member.offset = offset;
    member.pool = [](void* registry) -> AnyPool& {
        return Adapter<AnyRegistry>::template pool<Owner>(*static_cast<AnyRegistry*>(registry));
    };
    return member;
}

/// A name in the property table, or else a member.
struct Property {
    Name name{};
    Member member{};

    bool operator==(const Property&) const = default;
};

/// A member's place in memory differs between compilers, so checksums and dumps leave it out, and a state file gives
/// its labels. The code for files translates. It clears the member if that has no labels, or if they lead nowhere.
void visitFields(const Property& property, auto& field) {
    bool isMember = property.member.owner != 0;
    field("isMember", isMember);
    if (!isMember) return field("name", property.name);
    if constexpr (std::derived_from<std::remove_cvref_t<decltype(field)>, FieldVisitor>) {
        if (field.inFile()) field("member", property.member);
    }
}

} // namespace kineo::detail::tweening
