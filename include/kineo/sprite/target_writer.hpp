// Gives the concept `FrameTarget`, which `kineo/fwd.hpp` defines, and what a target is written with.
#pragma once

#include <kineo/fwd.hpp>
#include <kineo/sprite/detail/target_writer.hpp>
