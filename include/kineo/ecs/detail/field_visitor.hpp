// The fields of any type, with the type erased. Dumps and state files walk them through one virtual call, so each type
// costs the compiler a few small functions however many walkers there are.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/core/detail/text.hpp>
#include <kineo/core/fields.hpp>
#include <kineo/ecs/detail/type_id.hpp>
#include <kineo/ecs/entity.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace kineo::detail {

/// The words for the bits that are on.
template <class = void> std::string namesOfBits(std::string_view words, std::uint64_t bits) {
    std::string names;
    for (; bits != 0 && !words.empty(); bits >>= 1) {
        const std::string_view word = takeWord(words);
        if ((bits & 1) != 0) names.append(names.empty() ? "" : " ").append(word);
    }
    return names;
}

class FieldVisitor;

namespace tweening {
struct Property;
}

enum class FieldKind : std::uint8_t {
    Bool,
    Signed,   ///< An integer or an enum.
    Unsigned, ///< The same.
    Real,
    Name,
    AssetPath, ///< Its value is a `Name`.
    Time,
    Text,
    Optional,
    List,
    Record, ///< It has a `visitFields`, or is empty.
    Bytes,  ///< It has none, but its bytes are its value.
    Opaque, ///< Only a walker that knows its `id` can read it.
};

struct FieldType {
    FieldKind kind = FieldKind::Opaque;
    std::size_t size = 0;
    TypeId (*id)() = nullptr;
    bool isEnum = false;
    bool ofLibrary = false;   ///< Kineo declares it.
    std::string_view names{}; ///< The `enumNames` of an enum.

    bool fixedList = false;          ///< An array, whose items lie inside it.
    const FieldType* item = nullptr; ///< Of a list or an optional.

    /// Shows the fields of a record, the items of a list, or the value of an optional.
    void (*visit)(const void* value, FieldVisitor& field) = nullptr;

    /// Replaces the items of a list or an optional by `count` new ones, which `field` fills. Returns what is wrong with
    /// them, or null. It is null itself for a list of fixed size, whose items are filled through `visit`.
    const char* (*fill)(void* value, std::size_t count, FieldVisitor& field) = nullptr;

    /// Shows an item as `fill` makes it.
    void (*visitNewItem)(FieldVisitor& field) = nullptr;

    bool (*hasValue)(const void* optional) = nullptr;
    std::string_view (*text)(const void* value) = nullptr;
    bool (*assignText)(void* value, std::string_view text) = nullptr; ///< False if it does not fit.
};

/// A value, for the length of one call to a visitor. Only a reader or an editor writes to it.
struct Field {
    void* value = nullptr;
    const FieldType* type = nullptr;
    std::string_view bitNames{}; ///< Set for `NamedBits`.

    template <class Value> bool is() const { return type->id() == typeId<Value>(); }
    template <class Value> Value& as() const { return *static_cast<Value*>(value); }
};

/// The bits of an integer or an enum, sign-extended if it is signed. Like `storeInteger`, it takes the lowest byte to
/// come first.
inline std::uint64_t loadInteger(const Field& field) {
    const std::size_t size = smaller(field.type->size, 8);
    std::uint64_t bits = 0;
    std::memcpy(&bits, field.value, size);
    const std::uint64_t sign = std::uint64_t{field.type->kind == FieldKind::Signed} << (8 * size - 1);
    return (bits ^ sign) - sign;
}

inline void storeInteger(const Field& field, std::uint64_t bits) {
    std::memcpy(field.value, &bits, smaller(field.type->size, 8));
}

inline double loadReal(const Field& field) {
    if (field.type->size == sizeof(float)) return static_cast<double>(field.as<float>());
    return field.type->size == sizeof(double) ? field.as<double>() : static_cast<double>(field.as<long double>());
}

template <class Value> Field fieldOf(const Value& value);
template <class Bits> Field fieldOf(const NamedBits<Bits>& set);
inline Field fieldOf(const AssetPath& path);

/// The `field` that `visitFields` gets from a dump, from `clone`, or from the writer or the reader of a state file.
class FieldVisitor {
public:
    enum class Purpose : std::uint8_t { Describe, Edit, Write, Read };

    explicit FieldVisitor(Purpose purpose) : purpose_{purpose} {}
    virtual ~FieldVisitor() = default;

    void operator()(std::string_view label, const auto& value) { visit(label, fieldOf(value)); }

    /// The label of an item is empty.
    virtual void visit(std::string_view label, const Field& field) = 0;

    /// A reader refuses its file, at the field that it saw last.
    virtual void refuse(std::string_view /*fault*/) {}
    virtual bool refused() const { return false; }

    /// See `skipField`.
    virtual void skip(std::string_view /*label*/) {}

    /// A writer or a reader adds a warning, which says where it is.
    virtual void warn(std::string_view /*loss*/) {}

    /// A file names a member that a tween drives by its labels, since its place in memory differs between compilers.
    /// A reader sets the property, or makes it none if the labels lead nowhere.
    virtual void visitMember(tweening::Property& /*member*/) {}

    bool inFile() const { return purpose_ >= Purpose::Write; }
    bool editing() const { return purpose_ == Purpose::Edit; }
    bool reading() const { return purpose_ == Purpose::Read; }

    Entity owner{}; ///< Of the component that is being visited.

private:
    Purpose purpose_;
};

/// Calls `visit(item)` for each item of a list.
template <class Visit> void eachItem(const Field& list, Visit visit) {
    struct Items final : FieldVisitor {
        explicit Items(Visit& call) : FieldVisitor{Purpose::Describe}, each{call} {}
        void visit(std::string_view /*label*/, const Field& item) override { each(item); }
        Visit& each;
    } items{visit};
    list.type->visit(list.value, items);
}

template <class List> struct ItemTraits { using Item = std::remove_cvref_t<decltype(*std::declval<List&>().begin())>; };
template <class T>
concept NamesItsItem = requires {
    typename T::value_type;
};
template <NamesItsItem List> struct ItemTraits<List> { using Item = typename List::value_type; };
template <NamesItsItem Map>
requires requires {
    typename Map::mapped_type;
}
struct ItemTraits<Map> {
    using Item = std::pair<typename Map::key_type, typename Map::mapped_type>;
};
template <class Element, std::size_t Size> struct ItemTraits<Element[Size]> { using Item = Element; };

/// The functions that a `FieldType` points to.
template <class T> struct FieldCalls {
    static const T& of(const void* value) { return *static_cast<const T*>(value); }

    static void visitRecord([[maybe_unused]] const void* value, [[maybe_unused]] FieldVisitor& field) {
        if constexpr (HasFields<T>) {
            visitFields(of(value), field);
        } else if constexpr (PairLike<T>) {
            field("first", of(value).first);
            field("second", of(value).second);
        }
    }

    static bool hasValue(const void* value) { return of(value).has_value(); }

    static void visitOptional(const void* value, FieldVisitor& field) {
        if (of(value).has_value()) field({}, *of(value));
    }

    /// A set or a map is made anew for an editor, which may change its keys.
    static void visitList(const void* value, FieldVisitor& field) {
        if constexpr (requires(T list) { list.insert(*list.begin()), list.clear(); }) {
            if (field.editing()) {
                T& list = const_cast<T&>(of(value));
                const T before = list;
                list.clear();
                for (typename ItemTraits<T>::Item item : before) field({}, item), list.insert(std::move(item));
                return;
            }
        }
        for (const auto& item : of(value)) field.operator()<typename ItemTraits<T>::Item>({}, item);
    }

    template <class Item> static void visitNew(FieldVisitor& field) { field({}, Item()); }

    static const char* fillOptional(void* value, std::size_t count, FieldVisitor& field) {
        static_cast<T*>(value)->reset();
        if (count != 0) field({}, static_cast<T*>(value)->emplace());
        return nullptr;
    }

    /// A list that keeps an order of its own restores it in `sortItems`, which returns what is wrong, or null.
    static const char* fillList(void* value, std::size_t count, FieldVisitor& field) {
        T& list = *static_cast<T*>(value);
        if constexpr (requires { list.max_size(); }) {
            if (count > list.max_size()) return "it has too many items";
        }
        list.clear();
        if constexpr (requires { list.reserve(count); }) list.reserve(count < 65'536 ? count : 65'536);
        for (std::size_t made = 0; made < count && !field.refused(); ++made) {
            auto item = typename ItemTraits<T>::Item();
            field({}, item);
            if constexpr (requires { list.push_back(std::move(item)); }) {
                list.push_back(std::move(item));
            } else {
                list.insert(std::move(item));
            }
        }
        if constexpr (requires { list.sortItems(); }) {
            return list.sortItems();
        } else {
            return nullptr;
        }
    }

    static std::string_view text(const void* value) { return of(value); }

    static bool assignText(void* value, std::string_view text) {
        T& letters = *static_cast<T*>(value);
        if constexpr (std::is_array_v<T>) {
            if (text.size() >= sizeof(T)) return false;
            letters[text.copy(letters, text.size())] = 0;
        } else {
            letters.assign(text.data(), text.size());
        }
        return true;
    }
};

template <class T> constexpr FieldType describeType();
template <class T> inline constexpr FieldType fieldType = describeType<T>();

template <class T> constexpr void describeList(FieldType& type) {
    using Item = typename ItemTraits<T>::Item;
    type.kind = FieldKind::List;
    type.item = &fieldType<Item>;
    type.visit = &FieldCalls<T>::visitList;
    type.fixedList = std::is_array_v<T> || requires {
        std::tuple_size<T>::value;
    };
    if constexpr (requires(T list) {
                      list.clear();
                      requires requires {
                          list.push_back(Item());
                      } || requires {
                          list.insert(Item());
                      };
                  }) {
        type.fill = &FieldCalls<T>::fillList;
        type.visitNewItem = &FieldCalls<T>::template visitNew<Item>;
    }
}

/// By the compiler's spelling of it. A game may declare types in a namespace of its own inside Kineo's.
constexpr bool isLibraryType(std::string_view name) {
    name.remove_prefix(name.starts_with("struct ") ? 7 : name.starts_with("class ") ? 6 : 0);
    if (!name.starts_with("kineo::")) return false;
    name.remove_prefix(7);
    return (name[0] >= 'A' && name[0] <= 'Z') || name.starts_with("detail::") || name.starts_with("io::");
}

/// It tries the kinds in the order of `FieldHasher::add`.
template <class T> constexpr FieldType describeType() {
    using Calls = FieldCalls<T>;
    FieldType type{.size = sizeof(T), .id = &typeId<T>, .isEnum = std::is_enum_v<T>};
    if constexpr (std::is_same_v<T, Name> || std::is_same_v<T, Time>) {
        type.kind = std::is_same_v<T, Name> ? FieldKind::Name : FieldKind::Time;
    } else if constexpr (HasFields<T> || PairLike<T> || std::is_empty_v<T>) {
        type.kind = FieldKind::Record;
        type.visit = &Calls::visitRecord;
        type.ofLibrary = isLibraryType(typeName<T>());
    } else if constexpr (std::is_enum_v<T>) {
        type.kind = std::is_signed_v<std::underlying_type_t<T>> ? FieldKind::Signed : FieldKind::Unsigned;
        if constexpr (requires { std::string_view{enumNames(T{})}; }) type.names = enumNames(T{});
    } else if constexpr (std::is_floating_point_v<T>) {
        type.kind = FieldKind::Real;
    } else if constexpr (std::is_integral_v<T>) {
        type.kind = std::is_same_v<T, bool> ? FieldKind::Bool
                    : std::is_signed_v<T>   ? FieldKind::Signed
                                            : FieldKind::Unsigned;
    } else if constexpr (TextLike<T>) {
        type.kind = FieldKind::Text;
        type.text = &Calls::text;
        if constexpr (std::is_array_v<T> || requires(T text) { text.assign("", 0); })
            type.assignText = &Calls::assignText;
    } else if constexpr (OptionalLike<T>) {
        type.kind = FieldKind::Optional;
        type.item = &fieldType<std::remove_cvref_t<decltype(*std::declval<T&>())>>;
        type.visit = &Calls::visitOptional;
        type.hasValue = &Calls::hasValue;
        if constexpr (requires(T value) { value.reset(), value.emplace(), typename T::value_type(); }) {
            type.fill = &Calls::fillOptional;
            type.visitNewItem = &Calls::template visitNew<typename T::value_type>;
        }
    } else if constexpr (RangeLike<T>) {
        describeList<T>(type);
    } else if constexpr (Hashable<T>) {
        type.kind = FieldKind::Bytes;
    }
    return type;
}

template <> inline constexpr FieldType fieldType<AssetPath>{FieldKind::AssetPath, sizeof(Name), &typeId<AssetPath>};

template <class Value> Field fieldOf(const Value& value) {
    return {const_cast<Value*>(&value), &fieldType<Value>};
}

inline Field fieldOf(const AssetPath& path) {
    return {const_cast<Name*>(&path.name), &fieldType<AssetPath>};
}

template <class Bits> Field fieldOf(const NamedBits<Bits>& set) {
    return {const_cast<Bits*>(&set.bits), &fieldType<Bits>, set.names};
}

} // namespace kineo::detail
