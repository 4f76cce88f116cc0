// Drawing with raylib 5.5 or 6. Link `kineo::raylib`.
#pragma once

#include <kineo/raylib/renderer.hpp>
#include <kineo/raylib/textures.hpp>
