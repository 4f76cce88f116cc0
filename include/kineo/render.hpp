// The draw list, for drawing with any renderer. It needs only the standard library.
#pragma once

#include <kineo/render/draw_list.hpp>
#include <kineo/render/pixels.hpp>
