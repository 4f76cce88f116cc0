#pragma once

#include <cstdint>

namespace kineo {

/// Whether a seek or a skip fires the events and markers that it crosses.
enum class Cues : std::uint8_t { Skip, Fire };

} // namespace kineo
