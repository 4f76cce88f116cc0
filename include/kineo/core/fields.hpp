// A type lists its fields once, for checksums, dumps and state files, in a function found by argument-dependent lookup:
//
//     void visitFields(const Score& score, auto& field) { field("points", score.points); }
//
// A field is a number, an enum, a string, a `Name`, a `Time`, an optional, a range, or a type with its own
// `visitFields`. A state file is read into the very members that are passed, in the order that they are listed.
#pragma once

#include <kineo/core/detail/compiler.hpp>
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

/// Stops the build with one sentence, where a constraint would print pages.
template <class T> constexpr void requireFields() {
    constexpr bool readable = Hashable<T>;
    static_assert(
        readable,
        "this type has floats, pointers or padding, so beside it write "
        "void visitFields(const T& value, auto& field), which calls field(label, value.member) for each member");
}

/// The part of a path's hash that depends on its file name alone.
constexpr std::uint64_t fileNameHashOf(Name path) {
    if ((path.hash() & digestBit) != 0) return path.hash() & fileNameBits;
    std::array<char, spelledRoom> letters{};
    return hashText(spellOut(path.hash(), letters)) & fileNameBits;
}

/// Walks fields by value, so padding and addresses never count. The `Mixer` makes a hash of what it finds.
template <class Mixer> class FieldHasher : public Mixer {
public:
    using Mixer::Mixer;

    template <class Value> KINEO_DETAIL_FLATTENED void operator()(const char* /*label*/, const Value& value) {
        add(value);
    }

    /// A pair counts as a field or as an item of a map, though not as a component.
    template <class Value> KINEO_DETAIL_FLATTENED void add(const Value& value) {
        if constexpr (std::same_as<Value, typename Mixer::TakenAsBytes>) {
            this->addBytes(std::bit_cast<std::array<unsigned char, sizeof(Value)>>(value));
        } else if constexpr (HasFields<Value>) {
            visitFields(value, *this);
        } else if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
            this->addNumber(value);
        } else if constexpr (TextLike<Value>) {
            this->addNumber(hashText(value));
        } else if constexpr (OptionalLike<Value>) {
            add(value.has_value());
            if (value.has_value()) add(*value);
        } else if constexpr (BoolRange<Value>) {
            this->addList(value, [this](const char* /*label*/, bool item) { add(item); });
        } else if constexpr (RangeLike<Value>) {
            this->addList(value, *this);
        } else if constexpr (PairLike<Value>) {
            add(value.first);
            add(value.second);
        } else if constexpr (!Hashable<Value>) {
            requireFields<Value>();
        } else if constexpr (!std::is_empty_v<Value>) {
            this->addBytes(std::bit_cast<std::array<unsigned char, sizeof(Value)>>(value));
        }
    }

    KINEO_DETAIL_FLATTENED void add(Name name) { add(name.hash()); }
    KINEO_DETAIL_FLATTENED void add(Time time) { add(time.units()); }
    KINEO_DETAIL_FLATTENED void add(PartOf part) { add(part.index); }
    template <class Bits> KINEO_DETAIL_FLATTENED void add(NamedBits<Bits> set) { add(set.bits); }
    KINEO_DETAIL_FLATTENED void add(AssetPath path) { this->addPath(path.name); }
};

/// CPUs differ in the bits of a NaN.
constexpr std::uint64_t bitsToHash(double number) {
    return number == number ? std::bit_cast<std::uint64_t>(number) : scatter;
}

/// Mixes one number at a time. State files hold the digests of assets that it makes, so its results must not change.
class DigestMixer {
public:
    std::uint64_t result() const { return hash_; }

protected:
    using TakenAsBytes = void;

    template <class Number> void addNumber(Number number) {
        if constexpr (std::is_floating_point_v<Number>) {
            addNumber(bitsToHash(static_cast<double>(number)));
        } else {
            hash_ = (hash_ ^ static_cast<std::uint64_t>(number)) * scatter;
            hash_ ^= hash_ >> 29;
        }
    }

    void addList(const auto& list, auto&& field) {
        for (const auto& item : list) field("", item);
        addNumber(gather); // marks the end
    }

    void addBytes(const auto& bytes) {
        addList(bytes, [this](const char* /*label*/, unsigned char part) { addNumber(part); });
    }

    void addPath(Name path) { addNumber(fileNameHashOf(path)); }

private:
    std::uint64_t hash_ = gather;
};

using Hasher = FieldHasher<DigestMixer>;

template <class... Values> std::uint64_t hashOf(const Values&... values) {
    Hasher hasher;
    (hasher.add(values), ...);
    return hasher.result();
}

} // namespace detail
} // namespace kineo
