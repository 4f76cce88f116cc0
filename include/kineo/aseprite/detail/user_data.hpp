// User data, with its typed properties written as JSON, as Aseprite's own export has them.
#pragma once

#include <kineo/aseprite/detail/cursor.hpp>
#include <kineo/io/detail/files/text.hpp>
#include <kineo/io/detail/sheets/tags.hpp>

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::detail::ase {

/// In the order of their numbers in a file. In a list, `Mixed` says that each item has a type of its own.
enum class PropertyType {
    Mixed,
    Bool,
    Int8,
    Uint8,
    Int16,
    Uint16,
    Int32,
    Uint32,
    Int64,
    Uint64,
    Fixed,
    Float,
    Double,
    Text,
    Point,
    Size,
    Rect,
    List,
    Map,
    Uuid,
};

/// Reads typed properties, and spells them as JSON.
class PropertyReader {
public:
    explicit PropertyReader(Cursor& in) : in_{in} {}

    /// One map as a JSON object.
    Result<std::string> readMap() {
        value(PropertyType::Map, 1);
        if (fault_) return Error{fault_};
        return std::move(json_);
    }

private:
    bool canGoOn() const { return fault_ == nullptr && !in_.ranOut(); }
    PropertyType nextType() { return static_cast<PropertyType>(in_.u16()); }

    std::uint64_t u64() {
        const std::uint64_t low = in_.u32();
        return low | std::uint64_t{in_.u32()} << 32;
    }

    void value(PropertyType type, std::size_t depth) {
        switch (type) {
        case PropertyType::Bool: json_ += in_.u8() != 0 ? "true" : "false"; return;
        case PropertyType::Int8: return number(static_cast<std::int8_t>(in_.u8()));
        case PropertyType::Uint8: return number(in_.u8());
        case PropertyType::Int16: return number(in_.i16());
        case PropertyType::Uint16: return number(in_.u16());
        case PropertyType::Int32: return number(in_.i32());
        case PropertyType::Uint32: return number(in_.u32());
        case PropertyType::Int64: return number(static_cast<std::int64_t>(u64()));
        case PropertyType::Uint64: return number(u64());
        case PropertyType::Fixed: return number(in_.i32() / 65536.0);
        case PropertyType::Float: return number(std::bit_cast<float>(in_.u32()));
        case PropertyType::Double: return number(std::bit_cast<double>(u64()));
        case PropertyType::Text: return text(in_.text());
        case PropertyType::Point: return record({"x", "y"});
        case PropertyType::Size: return record({"w", "h"});
        case PropertyType::Rect: return record({"x", "y", "w", "h"});
        case PropertyType::List:
        case PropertyType::Map: return container(type == PropertyType::Map, depth);
        case PropertyType::Uuid: return uuid();
        default: fault_ = "a property is of an unknown type";
        }
    }

    void container(bool isMap, std::size_t depth) {
        if (depth > io::limits::jsonDepth) fault_ = "its properties are nested past the limit of 256 levels";
        const std::uint32_t count = in_.u32();
        const PropertyType shared = isMap ? PropertyType::Mixed : nextType();
        json_ += isMap ? '{' : '[';
        for (std::uint32_t item = 0; item < count && canGoOn(); ++item) {
            if (item > 0) json_ += ',';
            if (isMap) key(in_.text());
            value(shared == PropertyType::Mixed ? nextType() : shared, depth + 1);
            if (json_.size() > io::limits::clipBytes) fault_ = io::detail::tooMuchData.data();
        }
        json_ += isMap ? '}' : ']';
    }

    void record(std::initializer_list<const char*> names) {
        char separator = '{';
        for (const char* name : names) {
            json_ += std::exchange(separator, ',');
            key(name);
            number(in_.i32());
        }
        json_ += '}';
    }

    template <class Number> void number(Number number) {
        std::array<char, 32> digits{};
        std::to_chars(digits.data(), digits.data() + digits.size() - 1, number);
        json_ += std::isfinite(static_cast<double>(number)) ? digits.data() : "null";
    }

    void key(std::string_view name) {
        text(name);
        json_ += ':';
    }

    void text(std::string_view letters) { json_ += io::detail::jsonString(letters); }

    void uuid() {
        std::string digits;
        for (int place = 0; place < 16; ++place) {
            if (place == 4 || place == 6 || place == 8 || place == 10) digits += '-';
            const std::uint8_t byte = in_.u8();
            for (const int digit : {byte >> 4, byte & 15}) digits += "0123456789abcdef"[digit];
        }
        text(digits);
    }

    Cursor& in_;
    std::string json_;
    const char* fault_ = nullptr;
};

/// Reads a user data chunk. The properties that belong to extensions are left out.
inline Result<io::detail::UserData> readUserData(Cursor& in) {
    constexpr std::uint32_t hasText = 1, hasColor = 2, hasProperties = 4, usersOwn = 0;
    io::detail::UserData data;
    const std::uint32_t flags = in.u32();
    if ((flags & hasText) != 0) data.text = in.text();
    if ((flags & hasColor) != 0) in.skip(4);
    if ((flags & hasProperties) == 0) return data;
    in.skip(4);
    for (std::uint32_t maps = in.u32(); maps > 0 && !in.ranOut(); --maps) {
        const bool wanted = in.u32() == usersOwn;
        Result<std::string> json = PropertyReader{in}.readMap();
        if (!json) return json.error();
        if (!wanted) continue;
        if (*json != "{}") data.properties = *std::move(json);
        break;
    }
    return data;
}

} // namespace kineo::detail::ase
