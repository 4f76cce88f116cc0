// User data, with its typed properties written as JSON, as Aseprite's own export has them.
#pragma once

#include <kineo/aseprite/detail/cursor.hpp>
#include <kineo/io/detail/sheets/tags.hpp>

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace kineo::aseprite::detail {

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
    Uuid
};

/// Reads one typed property, and spells it as JSON.
inline std::string readProperty(Cursor& in, PropertyType type, std::size_t depth = 1) {
    using enum PropertyType;
    const auto real = [](auto number) { return std::isfinite(number) ? numberText(number) : "null"; };
    std::string json;
    switch (type) {
    case Bool: return in.u8() != 0 ? "true" : "false";
    case Int8: return numberText(in.read<std::int8_t>());
    case Uint8: return numberText(in.u8());
    case Int16: return numberText(in.i16());
    case Uint16: return numberText(in.u16());
    case Int32: return numberText(in.i32());
    case Uint32: return numberText(in.u32());
    case Int64: return numberText(in.read<std::int64_t>());
    case Uint64: return numberText(in.read<std::uint64_t>());
    case Fixed: return real(in.i32() / 65536.0);
    case Float: return real(std::bit_cast<float>(in.u32()));
    case Double: return real(std::bit_cast<double>(in.read<std::uint64_t>()));
    case Text: return jsonString(in.text());
    case Point:
    case Size:
    case Rect:
        for (const char axis : std::string_view{type == Point ? "xy" : type == Size ? "wh" : "xywh"})
            json += Message{json.empty() ? "{\"" : ",\"", axis, "\":", in.i32()};
        return json + '}';
    case Uuid:
        for (int place = 0; place < 16; ++place)
            json += (place >= 4 && place <= 10 && place % 2 == 0 ? "-" : "") + hexDigits(in.u8(), 2);
        return jsonString(json);
    case List:
    case Map: break;
    default: in.load.fail("a property is of an unknown type");
    }
    if (depth > limits::jsonDepth) in.load.fail("its properties are nested past the limit of 256 levels");
    std::uint32_t left = in.u32();
    const PropertyType shared = type == Map ? Mixed : PropertyType{in.u16()};
    for (; left > 0 && !in.load.error; --left) {
        json += Message{json.empty() ? "" : ",", type == Map ? jsonString(in.text()) + ':' : "",
                        readProperty(in, shared == Mixed ? PropertyType{in.u16()} : shared, depth + 1)};
        in.load.foresee(json.size());
    }
    return type == Map ? '{' + json + '}' : '[' + json + ']';
}

/// Reads a user data chunk. The properties that belong to extensions are left out.
inline UserData readUserData(Cursor& in) {
    constexpr std::uint32_t hasText = 1, hasColor = 2, hasProperties = 4, usersOwn = 0;
    UserData data;
    const std::uint32_t flags = in.u32();
    if (hasFlag(flags, hasText)) data.text = in.text();
    if (hasFlag(flags, hasColor)) in.skip(4);
    if (!hasFlag(flags, hasProperties)) return data;
    in.skip(4);
    for (std::uint32_t maps = in.u32(); maps > 0 && !in.load.error; --maps) {
        const bool wanted = in.u32() == usersOwn;
        const std::string json = readProperty(in, PropertyType::Map);
        if (wanted) return {data.text, json == "{}" ? "" : json};
    }
    return data;
}

} // namespace kineo::aseprite::detail
