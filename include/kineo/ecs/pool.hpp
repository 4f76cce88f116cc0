// Gives the concept `Component`, which `kineo/fwd.hpp` defines.
#pragma once

#include <kineo/fwd.hpp>
