// A type lists its fields once, for checksums, dumps and state files, in a function found by argument-dependent lookup:
//
//     void visitFields(const Score& score, auto& field) { field("points", score.points); }
//
// A field is a number, an enum, a string, a `Name`, a `Time`, an optional, a range, or a type with its own
// `visitFields`. A state file is read into the very members that are passed, in the order that they are listed.
#pragma once

#include <kineo/core/geometry.hpp>
#include <kineo/core/name.hpp>
#include <kineo/core/time.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace kineo {

void visitFields(const Vec2& vector, auto& field) {
    field("x", vector.x);
    field("y", vector.y);
}

void visitFields(const Vec3& vector, auto& field) {
    field("x", vector.x);
    field("y", vector.y);
    field("z", vector.z);
}

void visitFields(const Color& color, auto& field) {
    field("r", color.r);
    field("g", color.g);
    field("b", color.b);
    field("a", color.a);
}

template <class Number> void visitFields(const Rect<Number>& rect, auto& field) {
    field("left", rect.left);
    field("top", rect.top);
    field("width", rect.width);
    field("height", rect.height);
}

namespace detail {

/// A name that may be a path. Only its file name is hashed and shown, so the install folder does not matter.
struct AssetPath {
    const Name& name;
};

/// A numbered part of an asset, such as a state. Dumps and files give its text.
struct PartOf {
    Name asset;
    const std::uint16_t& index;
};

/// A set of bits. Dumps and files give the `names` of those that are on, which are listed from the lowest bit up, with
/// spaces between. An enum gets names from a `constexpr std::string_view enumNames(Enum)` beside it, in the same form.
template <std::unsigned_integral Bits> struct NamedBits {
    const Bits& bits;
    std::string_view names;
};
template <class Bits> NamedBits(const Bits&, std::string_view) -> NamedBits<Bits>;

/// Whether `field` writes or reads a state file. What a file needs and a checksum must not see is listed under it.
constexpr bool inFile([[maybe_unused]] const auto& field) {
    if constexpr (requires { field.inFile(); }) {
        return field.inFile();
    } else {
        return false;
    }
}

/// Calls `finish(object)` if a file is being read into `object`. This is how Kineo's own types list a value that is
/// not a member: they pass a local variable, which the reader fills, and `finish` stores it.
template <class T>
void whenRead([[maybe_unused]] auto& field, [[maybe_unused]] const T& object, [[maybe_unused]] auto finish) {
    if constexpr (requires { field.reading(); }) {
        if (field.reading()) finish(const_cast<T&>(object));
    }
}

/// The entity whose component is being written to a state file or read from one, as a number. It is 0 otherwise.
std::uint64_t ownerIn([[maybe_unused]] const auto& field) {
    if constexpr (requires { field.owner; }) {
        return static_cast<std::uint64_t>(field.owner);
    } else {
        return 0;
    }
}

/// Has a reader pass over a field that is in the file, and that there is nothing to read into.
void skipField([[maybe_unused]] auto& field, [[maybe_unused]] const char* label) {
    if constexpr (requires { field.reading(); }) field.skip(label);
}

/// Refuses the file that is being read unless `holds`. The error is placed at the field that was listed last.
void expectField([[maybe_unused]] auto& field, [[maybe_unused]] bool holds, [[maybe_unused]] const char* fault) {
    if constexpr (requires { field.reading(); }) {
        if (!holds && field.reading()) field.refuse(fault);
    }
}

struct AnyVisitor {
    template <class Value> void operator()(const char*, const Value&) {}
};

template <class T>
concept HasFields = requires(const T& value, AnyVisitor& field) {
    visitFields(value, field);
};
template <class T>
concept TextLike = std::convertible_to<const T&, std::string_view>;
template <class T>
concept RangeLike = std::is_array_v<T> || requires(const T& value) {
    value.begin() != value.end();
};
/// The items of a `std::vector<bool>` may be proxies, which hold an address.
template <class T>
concept BoolRange = RangeLike<T> && std::same_as<typename T::value_type, bool>;
template <class T>
concept OptionalLike = requires(const T& value) {
    value.has_value() ? &*value : nullptr;
};
template <class T>
concept PairLike = requires(const T& pair) {
    typename T::first_type;
    pair.second;
};

/// Whether a checksum can read a type: by its fields, or else by its bytes if it has no padding and no floats.
template <class T>
concept Hashable = HasFields<T> || std::is_arithmetic_v<T> || std::is_empty_v<T> || TextLike<T> || RangeLike<T> ||
    OptionalLike<T> ||(std::has_unique_object_representations_v<T> && !std::is_pointer_v<T>);

/// Hashes fields by value, so padding and addresses never count.
class Hasher {
public:
    std::uint64_t result() const { return hash_; }

    template <class Value> void operator()(const char* /*label*/, const Value& value) { add(value); }

    /// A pair counts as a field or as an item of a map, though not as a component.
    template <class Value>
    requires Hashable<Value> || PairLike<Value>
    void add(const Value& value) {
        if constexpr (HasFields<Value>) {
            visitFields(value, *this);
        } else if constexpr (std::is_floating_point_v<Value>) {
            const auto wide = static_cast<double>(value);
            mix(wide == wide ? std::bit_cast<std::uint64_t>(wide) : scatter); // CPUs differ in the bits of a NaN
        } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            mix(static_cast<std::uint64_t>(value));
        } else if constexpr (TextLike<Value>) {
            mix(hashText(value));
        } else if constexpr (OptionalLike<Value>) {
            add(value.has_value());
            if (value.has_value()) add(*value);
        } else if constexpr (BoolRange<Value>) {
            for (const bool item : value) add(item);
            mix(gather);
        } else if constexpr (RangeLike<Value>) {
            for (const auto& item : value) add(item);
            mix(gather); // marks the end
        } else if constexpr (PairLike<Value>) {
            add(value.first);
            add(value.second);
        } else if constexpr (!std::is_empty_v<Value>) {
            add(std::bit_cast<std::array<unsigned char, sizeof(Value)>>(value));
        }
    }

    void add(Name name) { mix(name.hash()); }
    void add(Time time) { add(time.units()); }
    void add(PartOf part) { mix(part.index); }
    template <class Bits> void add(NamedBits<Bits> set) { mix(set.bits); }
    void add(AssetPath path) {
        const bool spelled = (path.name.hash() & digestBit) == 0;
        mix((spelled ? hashText(path.name.text()) : path.name.hash()) & fileNameBits);
    }

private:
    void mix(std::uint64_t word) {
        hash_ = (hash_ ^ word) * scatter;
        hash_ ^= hash_ >> 29;
    }

    std::uint64_t hash_ = gather;
};

template <class... Values> std::uint64_t hashOf(const Values&... values) {
    Hasher hasher;
    (hasher.add(values), ...);
    return hasher.result();
}

} // namespace detail
} // namespace kineo
