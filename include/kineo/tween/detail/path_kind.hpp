#pragma once

#include <cstdint>
#include <string_view>

namespace kineo::detail {

/// How a path joins its points.
enum class PathKind : std::uint8_t { Lines, Bezier, Through };

constexpr std::string_view enumNames(PathKind /*value*/) {
    return "lines bezier through";
}

class PathShape;

} // namespace kineo::detail
