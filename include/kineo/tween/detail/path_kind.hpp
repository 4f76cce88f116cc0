#pragma once

#include <string_view>

namespace kineo::detail {

/// How a path joins its points.
enum class PathKind { Lines, Bezier, Through };

constexpr std::string_view enumNames(PathKind /*value*/) {
    return "lines bezier through";
}

class PathShape;

} // namespace kineo::detail
