// Each source file of `kineo::compiled` includes the headers that it only uses, then this, and then the headers whose
// KINEO_DETAIL_API functions it holds. So each function is defined in one file alone.
#pragma once

#include <kineo/core/detail/linkage.hpp>

#undef KINEO_DETAIL_DEFINITIONS
#define KINEO_DETAIL_DEFINITIONS 1
