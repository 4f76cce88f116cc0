// Lets one source serve both header-only use and the static library `kineo::compiled`, which defines KINEO_COMPILED for
// all who link it.
//
// A public header only declares. Its definitions lie in a file of `detail/`, which it includes unless KINEO_COMPILED is
// defined. In that case one source file of `kineo/detail/compiled/` includes it instead, and nothing else does.
#pragma once

/// Marks such a function, if it is no template.
#ifdef KINEO_COMPILED
#define KINEO_DETAIL_API
#else
#define KINEO_DETAIL_API inline
#endif
