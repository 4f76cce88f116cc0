// Gives the concept `FrameTarget`, which `kineo/fwd.hpp` defines, and the `FrameWriter` that a target may need.
#pragma once

#include <kineo/fwd.hpp>
#include <kineo/scene/frame_writer.hpp>
