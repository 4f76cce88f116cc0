// Lets one source serve both header-only use and the static library `kineo::compiled`.
//
// That target defines KINEO_COMPILED for all who link it. Its source files are in `kineo/detail/compiled/`.
#pragma once

/// Marks a function that is declared apart from its definition, and that the static library holds.
#ifdef KINEO_COMPILED
#define KINEO_DETAIL_API
#else
#define KINEO_DETAIL_API inline
#endif

/// Whether this source file needs the definitions of such functions.
#ifdef KINEO_COMPILED
#define KINEO_DETAIL_DEFINITIONS 0
#else
#define KINEO_DETAIL_DEFINITIONS 1
#endif
