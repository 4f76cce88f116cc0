// Drawing with SFML 2.5, 2.6 or 3. Link `kineo::sfml`.
#pragma once

#include <kineo/sfml/camera.hpp>
#include <kineo/sfml/color_lerp.hpp>
#include <kineo/sfml/convert.hpp>
#include <kineo/sfml/renderer.hpp>
#include <kineo/sfml/sprite_properties.hpp>
#include <kineo/sfml/sprite_writer.hpp>
#include <kineo/sfml/textures.hpp>
