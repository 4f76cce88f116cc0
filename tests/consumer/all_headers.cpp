// A second translation unit with every header, so that a missing `inline` fails to link.
#include <kineo/aseprite.hpp>
#include <kineo/io.hpp>
#include <kineo/kineo.hpp>
#include <kineo/render.hpp>
#include <kineo/sfml.hpp>
#include <kineo/skeleton.hpp>

static_assert(KINEO_VERSION >= 20000);
