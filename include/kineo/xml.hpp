// Starling atlases and Tiled's .tsx tilesets. Link `kineo::xml`, which needs pugixml.
#pragma once

#include <kineo/xml/load.hpp>
