#pragma once

#include <kineo/core/spelling.hpp>

namespace kineo::detail {

/// "unknown state 'Chsae'; did you mean 'Chase'?"
inline std::string unknownWord(std::string_view kind, std::string_view name, std::vector<std::string> known) {
    NameBook book;
    return book.unknown(kind, book.add(name), std::move(known));
}

} // namespace kineo::detail
