// Aseprite's own files, with no export step. Link `kineo::aseprite`, which needs zlib.
#pragma once

#include <kineo/aseprite/load.hpp>
