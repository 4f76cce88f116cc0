// Drawing with SDL 2 (from 2.0.18) or SDL 3. Link `kineo::sdl`.
#pragma once

#include <kineo/sdl/renderer.hpp>
#include <kineo/sdl/textures.hpp>
